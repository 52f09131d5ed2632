/* A replay as a Lua object. Its user value is its runtime, which owns the wits_replay: closing either closes both. */
#include "host.h"

typedef struct host_replay {
    host_object object;
    host_runtime *ai;
} host_replay;

static void enter_replay(host_call *call, int index)
{
    lua_getiuservalue(call->lua, index, 1);
    host_use_object(call, -1, HOST_RUNTIME, "its runtime");
}

/* The runtime was made first, so the collector comes to it second. One that is in use is left to the collector. */
static void release_replay(host_object *object)
{
    host_object *runtime = &((host_replay *)object)->ai->object;
    if (runtime->open && runtime->calls == 0)
        runtime->type->release(runtime);
}

int host_open_replay(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_replay_config, path, FIELD_STRING),
        HOST_FIELD(wits_replay_config, bytes, FIELD_OTHER),
        HOST_FIELD(wits_replay_config, scripts, FIELD_STRING),
        {NULL, FIELD_OTHER, 0},
    };
    lua_State *lua = call->lua;
    wits_replay_config config = wits_default_replay_config();
    host_read_record(call, 1, "the configuration", fields, &config);
    if (lua_getfield(lua, 1, "bytes") != LUA_TNIL)
        config.bytes = host_bytes(call, lua_gettop(lua), "bytes", &config.length);
    config.allocate = lua_getallocf(lua, &config.user);
    host_runtime *ai = host_blank_runtime(call);
    host_replay *self = host_new_object(call, &host_replay_class, sizeof *self, 1);
    lua_pushvalue(lua, call->ai_index);
    lua_setiuservalue(lua, -2, 1);
    wits_error error;
    if (!(ai->replay = wits_replay_open(&config, &error)))
        return host_fail(call, error.message);
    ai->runtime = wits_replay_runtime(ai->replay);
    *self = (host_replay){{.type = &host_replay_class, .open = true}, ai};
    return 1;
}

static int runtime(host_call *call)
{
    lua_pushvalue(call->lua, call->ai_index);
    return 1;
}

static int step(host_call *call)
{
    lua_pushboolean(call->lua, wits_replay_step(call->ai->replay));
    return 1;
}

static int seek(host_call *call)
{
    return host_result(call, wits_replay_seek(call->ai->replay, host_number(call, 2, "seconds")));
}

static int read_time(host_call *call)
{
    lua_pushnumber(call->lua, wits_replay_time(call->ai->replay));
    return 1;
}

static int next_event(host_call *call)
{
    return host_event_result(call, wits_replay_next_event(call->ai->replay));
}

static int state(host_call *call)
{
    static const char *const states[] = {[WITS_REPLAY_FAITHFUL] = "faithful",
                                         [WITS_REPLAY_ASTRAY] = "astray",
                                         [WITS_REPLAY_DIFFERS] = "differs",
                                         [WITS_REPLAY_UNANSWERED] = "unanswered"};
    lua_pushstring(call->lua, states[wits_replay_state(call->ai->replay)]);
    return 1;
}

static int describe(host_call *call)
{
    return host_table_result(call, wits_replay_describe(call->ai->replay));
}

static int attachment(host_call *call)
{
    const void *bytes;
    size_t length;
    if (wits_replay_attachment(call->ai->replay, host_string(call, 2, "name"), &bytes, &length))
        return host_bytes_result(call, WITS_OK, bytes, length);
    lua_pushnil(call->lua);
    return 1;
}

static const host_method replay_methods[] = {
    {"replay:runtime", runtime},
    {"replay:step", step},
    {"replay:seek", seek},
    {"replay:time", read_time},
    {"replay:state", state},
    {"replay:next_event", next_event},
    {"replay:describe", describe},
    {"replay:attachment", attachment},
    {NULL, NULL},
};

static const host_method *const replay_groups[] = {replay_methods, NULL};

const host_class host_replay_class = {HOST_REPLAY, replay_groups, enter_replay, release_replay};
