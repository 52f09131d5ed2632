/* A runtime as a Lua object: creating, ticking, timing and closing it, and reading its events. */
#include "host.h"
#include "support/clock.h"

enum {
    /* Roughly what a runtime holds. The collector is told, since it sees only a small userdata. */
    RUNTIME_KILOBYTES = 512
};

static void enter_runtime(host_call *call, int index)
{
    call->ai = lua_touserdata(call->lua, index);
    call->ai_index = index;
    call->runtime = call->ai->runtime;
    call->outer = call->ai->call;
    call->ai->call = call;
}

static void release_runtime(host_object *object)
{
    host_runtime *ai = (host_runtime *)object;
    host_close_problems(ai);
    wits_table_release(ai->answer);
    if (ai->replay)
        wits_replay_close(ai->replay);
    else
        wits_destroy(ai->runtime);
    if (ai->grid)
        host_release_grid(ai->grid);
    *ai = (host_runtime){0};
}

const host_class host_runtime_class = {HOST_RUNTIME, host_ai_methods, enter_runtime, release_runtime};

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    const host_runtime *ai = user;
    return ai->allocate(ai->allocator, block, old_size, new_size);
}

static void read_config(host_call *call, wits_config *config)
{
    *config = host_read_config(call, 1, "the configuration");
    host_read_config_callbacks(call, 1, config);
    call->ai->allocate = lua_getallocf(call->lua, &call->ai->allocator);
    config->allocate = allocate;
    config->user = call->ai;
}

/* The grid's, or `own` with the game's callbacks. */
static const wits_world *read_world(host_call *call, wits_world *own)
{
    int type = lua_getfield(call->lua, 1, "world");
    if (type != LUA_TUSERDATA) {
        if (type != LUA_TNIL)
            host_read_world(call, lua_gettop(call->lua), own);
        return own;
    }
    host_grid *shared = host_use_object(call, -1, HOST_GRID, "world");
    lua_setiuservalue(call->lua, call->ai_index, RUNTIME_GRID);
    shared->owners++;
    call->ai->grid = shared;
    wits_grid_reset_sync(shared->grid);
    return wits_grid_world(shared->grid);
}

host_runtime *host_blank_runtime(host_call *call)
{
    lua_State *lua = call->lua;
    if (lua_gc(lua, LUA_GCISRUNNING) == 1)
        lua_gc(lua, LUA_GCSTEP, (int)RUNTIME_KILOBYTES);
    host_runtime *ai = host_new_object(call, &host_runtime_class, sizeof *ai, RUNTIME_VALUES);
    ai->object.open = true;
    host_use_object(call, -1, HOST_RUNTIME, "self");
    lua_newtable(lua);
    lua_setiuservalue(lua, call->ai_index, RUNTIME_FUNCTIONS);
    lua_newtable(lua);
    lua_setiuservalue(lua, call->ai_index, RUNTIME_RECORDERS);
    return ai;
}

int host_module_new(host_call *call)
{
    lua_State *lua = call->lua;
    host_runtime *ai = host_blank_runtime(call);
    wits_config config;
    wits_world world = wits_default_world();
    read_config(call, &config);
    config.world = read_world(call, &world);
    wits_error error;
    ai->runtime = wits_create(&config, &error);
    if (ai->runtime) {
        lua_pushvalue(lua, call->ai_index);
        return 1;
    }
    if (lua_getiuservalue(lua, call->ai_index, RUNTIME_ANSWER) == LUA_TSTRING)
        return host_fail(call, lua_pushfstring(lua, "%s\n%s", error.message, lua_tostring(lua, -1)));
    return host_fail(call, error.message);
}

int host_ai_next_event(host_call *call)
{
    return host_event_result(call, wits_next_event(call->runtime));
}

/* A loop that closes the runtime simply ends. */
static int iterate_events(lua_State *lua)
{
    const host_runtime *ai = lua_touserdata(lua, lua_upvalueindex(1));
    if (!ai->object.open)
        return 0;
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_call(lua, 1, 1);
    return 1;
}

int host_ai_events(host_call *call)
{
    lua_pushvalue(call->lua, 1);
    lua_getfield(call->lua, 1, "next_event");
    lua_pushcclosure(call->lua, iterate_events, 2);
    return 1;
}

int host_ai_key(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    if (!wits_exists(call->runtime, object))
        return host_fail(call, lua_pushfstring(call->lua, "there is no object with id %I", (lua_Integer)object));
    lua_pushinteger(call->lua, (lua_Integer)wits_key(call->runtime, object));
    return 1;
}

int host_ai_set_clock(host_call *call)
{
    return host_result(call, wits_set_clock(call->runtime, host_boolean(call, 2, "on") ? clock_callback : NULL, NULL));
}
