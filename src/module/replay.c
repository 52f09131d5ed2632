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

int host_module_open_replay(host_call *call)
{
    lua_State *lua = call->lua;
    wits_replay_config config = host_read_replay_config(call, 1, "the configuration");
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

int host_replay_runtime(host_call *call)
{
    lua_pushvalue(call->lua, call->ai_index);
    return 1;
}

int host_replay_next_event(host_call *call)
{
    return host_event_result(call, wits_replay_next_event(call->ai->replay));
}

const host_class host_replay_class = {HOST_REPLAY, host_replay_methods, enter_replay, release_replay};
