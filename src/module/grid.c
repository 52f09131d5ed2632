/* A grid as a Lua object: making it, changing its terrain and lights, and serving a runtime. */
#include "host.h"

int host_new_grid(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_grid_config, width, FIELD_INT32),
        HOST_FIELD(wits_grid_config, height, FIELD_INT32),
        HOST_FIELD(wits_grid_config, cell_size, FIELD_NUMBER),
        HOST_FIELD(wits_grid_config, low_cover_height, FIELD_NUMBER),
        HOST_FIELD(wits_grid_config, ambient_light, FIELD_NUMBER),
        {NULL, FIELD_OTHER, 0},
    };
    wits_grid_config config = wits_default_grid_config();
    host_read_record(call, 1, "the configuration", fields, &config);
    config.allocate = lua_getallocf(call->lua, &config.user);
    host_grid *self = host_new_object(call, &host_grid_class, sizeof *self, 0);
    wits_error error;
    wits_grid *grid = wits_grid_create(&config, &error);
    if (!grid)
        return host_fail(call, error.message);
    *self = (host_grid){{.type = &host_grid_class, .open = true}, grid, 1};
    return 1;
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

static int save(host_call *call)
{
    const void *bytes = NULL;
    size_t length = 0;
    wits_status status = wits_grid_save(call->grid, &bytes, &length);
    return host_bytes_result(call, status, bytes, length);
}

static int load(host_call *call)
{
    size_t length;
    const void *bytes = host_bytes(call, 2, "bytes", &length);
    return host_result(call, wits_grid_load(call->grid, bytes, length));
}

static int width(host_call *call)
{
    lua_pushinteger(call->lua, wits_grid_width(call->grid));
    return 1;
}

static int height(host_call *call)
{
    lua_pushinteger(call->lua, wits_grid_height(call->grid));
    return 1;
}

static int cell_size(host_call *call)
{
    lua_pushnumber(call->lua, wits_grid_cell_size(call->grid));
    return 1;
}

static int cell_at(host_call *call)
{
    wits_cell cell = wits_grid_cell_at(call->grid, host_point(call, 2, "point"));
    if (cell.x < 0)
        return host_fail(call, "the point is off the grid");
    host_push_cell(call->lua, cell);
    return 1;
}

static int center(host_call *call)
{
    host_push_point(call->lua, wits_grid_center(call->grid, host_cell(call, 2, "cell")));
    return 1;
}

static int terrain(host_call *call)
{
    lua_pushstring(call->lua, host_terrains[wits_grid_terrain(call->grid, host_cell(call, 2, "cell"))]);
    return 1;
}

static int set_terrain(host_call *call)
{
    wits_cell cell = host_cell(call, 2, "cell");
    wits_terrain chosen = (wits_terrain)host_choice(call, 3, "terrain", host_terrains);
    return host_result(call, wits_grid_set_terrain(call->grid, cell, chosen));
}

static int prepare(host_call *call)
{
    return host_result(call, wits_grid_prepare(call->grid));
}

static int sync_runtime(host_call *call)
{
    host_use_object(call, 2, HOST_RUNTIME, "runtime");
    return host_result(call, wits_grid_sync(call->grid, call->runtime));
}

static int reset_sync(host_call *call)
{
    wits_grid_reset_sync(call->grid);
    return host_result(call, WITS_OK);
}

static wits_light read_light(host_call *call, int index)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_light, position, FIELD_POINT),
        HOST_FIELD(wits_light, radius, FIELD_NUMBER),
        HOST_FIELD(wits_light, brightness, FIELD_NUMBER),
        {NULL, FIELD_OTHER, 0},
    };
    wits_light light = wits_default_light();
    host_read_record(call, index, "the light", fields, &light);
    return light;
}

static int add_light(host_call *call)
{
    wits_light light = read_light(call, 2);
    uint32_t number;
    wits_status status = wits_grid_add_light(call->grid, &light, &number);
    if (status != WITS_OK)
        return host_result(call, status);
    lua_pushinteger(call->lua, number);
    return 1;
}

static int set_light(host_call *call)
{
    uint32_t number = host_count(call, 2, "number");
    wits_light light = read_light(call, 3);
    return host_result(call, wits_grid_set_light(call->grid, number, &light));
}

static int switch_light(host_call *call)
{
    uint32_t number = host_count(call, 2, "number");
    return host_result(call, wits_grid_switch_light(call->grid, number, host_boolean(call, 3, "on")));
}

static int light_is_on(host_call *call)
{
    lua_pushboolean(call->lua, wits_grid_light_is_on(call->grid, host_count(call, 2, "number")));
    return 1;
}

static int set_ambient_light(host_call *call)
{
    return host_result(call, wits_grid_set_ambient_light(call->grid, host_number(call, 2, "level")));
}

static int light_at(host_call *call)
{
    lua_pushnumber(call->lua, wits_grid_light_at(call->grid, host_point(call, 2, "point")));
    return 1;
}

static const host_method grid_methods[] = {
    {"grid:save", save},
    {"grid:load", load},
    {"grid:width", width},
    {"grid:height", height},
    {"grid:cell_size", cell_size},
    {"grid:cell_at", cell_at},
    {"grid:center", center},
    {"grid:terrain", terrain},
    {"grid:set_terrain", set_terrain},
    {"grid:prepare", prepare},
    {"grid:sync", sync_runtime},
    {"grid:reset_sync", reset_sync},
    {"grid:add_light", add_light},
    {"grid:set_light", set_light},
    {"grid:switch_light", switch_light},
    {"grid:light_is_on", light_is_on},
    {"grid:set_ambient_light", set_ambient_light},
    {"grid:light_at", light_at},
    {NULL, NULL},
};

static const host_method *const grid_groups[] = {grid_methods, host_grid_query_methods, NULL};

const host_class host_grid_class = {HOST_GRID, grid_groups, enter_grid, release_grid};
