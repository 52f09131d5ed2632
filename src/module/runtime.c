/* A runtime as a Lua object: creating, ticking and closing it, and reading its events. */
#include "host.h"

#include <string.h>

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

static const host_method *const runtime_groups[] = {
    host_runtime_methods,  host_explain_methods,
    host_object_methods,   host_agent_methods,
    host_world_methods,    host_perception_methods,
    host_planning_methods, host_squad_methods,
    host_director_methods, host_drawing_methods,
    host_saving_methods,   host_recording_methods,
    host_profile_methods,  NULL,
};

const host_class host_runtime_class = {HOST_RUNTIME, runtime_groups, enter_runtime, release_runtime};

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    const host_runtime *ai = user;
    return ai->allocate(ai->allocator, block, old_size, new_size);
}

static void read_config(host_call *call, wits_config *config)
{
    static const char *const axes[] = {[WITS_UP_Z] = "z", [WITS_UP_Y] = "y", NULL};
    static const host_field fields[] = {
        HOST_FIELD(wits_config, scripts, FIELD_STRING),
        HOST_FIELD(wits_config, world, FIELD_OTHER),
        HOST_FIELD(wits_config, seed, FIELD_BITS),
        HOST_FIELD(wits_config, watch, FIELD_BOOLEAN),
        HOST_FIELD(wits_config, turn_based, FIELD_BOOLEAN),
        HOST_FIELD(wits_config, up, FIELD_OTHER),
        HOST_FIELD(wits_config, log, FIELD_OTHER),
        HOST_FIELD(wits_config, read_scripts, FIELD_OTHER),
        HOST_FIELD(wits_config, rays_per_tick, FIELD_UINT32),
        HOST_FIELD(wits_config, paths_per_tick, FIELD_UINT32),
        HOST_FIELD(wits_config, script_rays_per_tick, FIELD_UINT32),
        HOST_FIELD(wits_config, places_per_tick, FIELD_UINT32),
        HOST_FIELD(wits_config, thinks_per_tick, FIELD_UINT32),
        HOST_FIELD(wits_config, expansions_per_tick, FIELD_UINT32),
        HOST_FIELD(wits_config, expansions_per_plan, FIELD_UINT32),
        HOST_FIELD(wits_config, instructions_per_callback, FIELD_UINT32),
        HOST_FIELD(wits_config, instructions_per_load, FIELD_UINT32),
        HOST_FIELD(wits_config, history_length, FIELD_UINT32),
        HOST_FIELD(wits_config, script_memory, FIELD_SIZE),
        HOST_FIELD(wits_config, reserved_memory, FIELD_SIZE),
        {NULL, FIELD_OTHER, 0},
    };
    host_read_record(call, 1, "the configuration", fields, config);
    host_read_config_callbacks(call, 1, config);
    if (lua_getfield(call->lua, 1, "up") != LUA_TNIL)
        config->up = (wits_up_axis)host_choice(call, -1, "up", axes);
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

int host_new_runtime(host_call *call)
{
    lua_State *lua = call->lua;
    host_runtime *ai = host_blank_runtime(call);
    wits_config config = wits_default_config();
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

static int tick(host_call *call)
{
    return host_result(call, wits_tick(call->runtime, host_number(call, 2, "seconds")));
}

static int read_time(host_call *call)
{
    lua_pushnumber(call->lua, wits_time(call->runtime));
    return 1;
}

static int reload(host_call *call)
{
    return host_result(call, wits_reload(call->runtime));
}

static int reload_if_changed(host_call *call)
{
    return host_result(call, wits_reload_if_changed(call->runtime));
}

static int script_text(host_call *call)
{
    const char *found = wits_script_text(call->runtime, host_string(call, 2, "file"));
    return host_bytes_result(call, found ? WITS_OK : WITS_UNKNOWN_NAME, found, found ? strlen(found) : 0);
}

static int report_error(host_call *call)
{
    wits_report_error(call->runtime, host_string(call, 2, "message"));
    return host_result(call, WITS_OK);
}

static int next_event(host_call *call)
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

static int events(host_call *call)
{
    lua_pushvalue(call->lua, 1);
    lua_getfield(call->lua, 1, "next_event");
    lua_pushcclosure(call->lua, iterate_events, 2);
    return 1;
}

const host_method host_runtime_methods[] = {
    {"ai:tick", tick},
    {"ai:time", read_time},
    {"ai:reload", reload},
    {"ai:reload_if_changed", reload_if_changed},
    {"ai:script_text", script_text},
    {"ai:report_error", report_error},
    {"ai:register", host_register},
    {"ai:next_event", next_event},
    {"ai:events", events},
    {NULL, NULL},
};
