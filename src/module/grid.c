/* A grid as a Lua object: making it, filling it, and sharing it with the runtimes whose world it is. */
#include "host.h"

#include <math.h>

int host_module_new_grid(host_call *call)
{
    wits_grid_config config = host_read_grid_config(call, 1, "the configuration");
    config.allocate = lua_getallocf(call->lua, &config.user);
    host_grid *self = host_new_object(call, &host_grid_class, sizeof *self, 0);
    wits_error error;
    wits_grid *grid = wits_grid_create(&config, &error);
    if (!grid)
        return host_fail(call, error.message);
    *self = (host_grid){{.type = &host_grid_class, .open = true}, grid, 1};
    return 1;
}

/* The stack slots of grid:fill. */
enum {
    SAMPLER = 2,
    FLOOR_FUNCTION,
    TERRAIN_FUNCTION,
    FAILURE /* nil until one of them raises an error */
};

typedef struct sample {
    host_call *call;
    bool of_floor;
    wits_vec3 point;
    double height;
    wits_terrain terrain;
} sample;

/* Runs in protected mode, with the game's function and the sample as arguments. */
static int ask_game(lua_State *lua)
{
    sample *asked = lua_touserdata(lua, 2);
    lua_pushvalue(lua, 1);
    host_push_point(lua, asked->point);
    lua_call(lua, 1, 1);
    if (!asked->of_floor)
        asked->terrain = host_read_terrain(asked->call, 3, "the result of terrain_at");
    else if (lua_toboolean(lua, 3))
        asked->height = host_number(asked->call, 3, "the result of floor_at");
    return 0;
}

/* After an error, each sample has a floor and no valid terrain, which makes the fill fail and change nothing. */
static sample take_sample(host_call *call, int function, wits_vec3 point)
{
    lua_State *lua = call->lua;
    sample asked = {call, function == FLOOR_FUNCTION, point, NAN, WITS_TERRAIN_FLOOR};
    if (lua_isnil(lua, FAILURE) && !lua_isnil(lua, function)) {
        lua_pushcfunction(lua, ask_game);
        lua_pushvalue(lua, function);
        lua_pushlightuserdata(lua, &asked);
        if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
            if (lua_isnil(lua, -1))
                lua_copy(lua, SAMPLER, -1);
            lua_replace(lua, FAILURE);
        }
    }
    return lua_isnil(lua, FAILURE) ? asked : (sample){.terrain = (wits_terrain)(WITS_TERRAIN_LOCKED_DOOR + 1)};
}

static double floor_at(void *call, wits_vec3 point)
{
    return take_sample(call, FLOOR_FUNCTION, point).height;
}

static wits_terrain terrain_at(void *call, wits_vec3 point)
{
    return take_sample(call, TERRAIN_FUNCTION, point).terrain;
}

int host_grid_fill(host_call *call)
{
    static const char *const keys[] = {"floor_at", "terrain_at", "starts", NULL};
    lua_State *lua = call->lua;
    host_check_keys(call, SAMPLER, "the sampler", keys);
    for (int i = 0; i < 2; i++) {
        int type = lua_getfield(lua, SAMPLER, keys[i]);
        if (type != LUA_TNIL && type != LUA_TFUNCTION)
            host_mistyped(call, lua_gettop(lua), keys[i], "a function");
        lua_replace(lua, FLOOR_FUNCTION + i);
    }
    lua_pushnil(lua);
    lua_replace(lua, FAILURE);
    wits_grid_sampler sampler = wits_default_grid_sampler();
    sampler.user = call;
    sampler.floor_at = lua_isnil(lua, FLOOR_FUNCTION) ? NULL : floor_at;
    sampler.terrain_at = terrain_at;
    if (host_has_key(call, SAMPLER, "starts")) {
        int list = lua_gettop(lua);
        wits_vec3 *starts = host_list_room(call, list, "starts", sizeof *starts, &sampler.start_count);
        for (size_t i = 0; i < sampler.start_count; lua_settop(lua, list + 1), i++) {
            lua_geti(lua, list, (lua_Integer)i + 1);
            starts[i] = host_point(call, list + 2, "each of starts");
        }
        sampler.starts = starts;
    }
    wits_status status = wits_grid_fill(call->grid, &sampler);
    if (lua_isnil(lua, FAILURE))
        return host_result(call, status);
    lua_pushvalue(lua, FAILURE);
    return lua_error(lua);
}

void host_release_grid(host_grid *shared)
{
    if (--shared->owners == 0)
        wits_grid_destroy(shared->grid);
}

static void release_grid(host_object *object)
{
    host_release_grid((host_grid *)object);
}

static void enter_grid(host_call *call, int index)
{
    call->grid = ((host_grid *)lua_touserdata(call->lua, index))->grid;
}

const host_class host_grid_class = {HOST_GRID, host_grid_methods, enter_grid, release_grid};
