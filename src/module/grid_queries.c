/* Asking a grid: rays, routes, areas, and what is derived from its map. */
#include "host.h"

#include <math.h>

static wits_ray_kind ray_kind(host_call *call)
{
    return (wits_ray_kind)host_choice(call, 2, "kind", host_ray_kinds);
}

static int ray_is_clear(host_call *call)
{
    wits_ray_kind kind = ray_kind(call);
    wits_vec3 from = host_point(call, 3, "from");
    lua_pushboolean(call->lua, wits_grid_ray_is_clear(call->grid, kind, from, host_point(call, 4, "to")));
    return 1;
}

static int trace(host_call *call)
{
    wits_ray_kind kind = ray_kind(call);
    wits_vec3 from = host_point(call, 3, "from");
    host_push_point(call->lua, wits_grid_trace(call->grid, kind, from, host_point(call, 4, "to")));
    return 1;
}

/* ---- Walking ---- */

/* Nil is no limit. */
static double reach_at(host_call *call, int index, const char *field)
{
    return lua_isnil(call->lua, index) ? INFINITY : host_number(call, index, field);
}

static int is_walkable(host_call *call)
{
    lua_pushboolean(call->lua, wits_grid_is_walkable(call->grid, host_cell(call, 2, "cell")));
    return 1;
}

static int can_walk_straight(host_call *call)
{
    wits_vec3 from = host_point(call, 2, "from");
    wits_vec3 to = host_point(call, 3, "to");
    lua_pushboolean(call->lua, wits_grid_can_walk_straight(call->grid, from, to, host_number(call, 4, "radius")));
    return 1;
}

static int nearest_walkable(host_call *call)
{
    wits_vec3 point = host_point(call, 2, "point");
    wits_cell found;
    if (!wits_grid_nearest_walkable(call->grid, point, reach_at(call, 3, "radius"), &found))
        return host_fail(call, "no walkable cell is within the radius");
    host_push_cell(call->lua, found);
    return 1;
}

/* The library's 0 for none is nil. */
static int numbered(host_call *call, uint32_t number)
{
    host_push_id(call->lua, number);
    return 1;
}

static int component(host_call *call)
{
    return numbered(call, wits_grid_component(call->grid, host_cell(call, 2, "cell")));
}

static int path_cost(host_call *call)
{
    wits_vec3 from = host_point(call, 2, "from");
    lua_pushnumber(call->lua, wits_grid_path_cost(call->grid, from, host_point(call, 3, "to")));
    return 1;
}

static void set_cells(lua_State *lua, const wits_cell *cells, size_t count)
{
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        host_push_cell(lua, cells[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, "cells");
}

static int find_path(host_call *call)
{
    static const host_field request_fields[] = {
        HOST_FIELD(wits_path_request, from, FIELD_POINT),
        HOST_FIELD(wits_path_request, to, FIELD_POINT),
        HOST_FIELD(wits_path_request, body_radius, FIELD_NUMBER),
        HOST_FIELD(wits_path_request, threat, FIELD_POINT),
        HOST_FIELD(wits_path_request, threat_penalty, FIELD_NUMBER),
        HOST_FIELD(wits_path_request, threat_range, FIELD_NUMBER),
        HOST_FIELD(wits_path_request, body_height, FIELD_NUMBER),
        {NULL, FIELD_OTHER, 0},
    };
    static const host_field path_fields[] = {
        HOST_FIELD(wits_path, length, FIELD_NUMBER),
        HOST_FIELD(wits_path, exposed_length, FIELD_NUMBER),
        {NULL, FIELD_OTHER, 0},
    };
    wits_path_request request = wits_default_path_request();
    host_read_record(call, 2, "the request", request_fields, &request);
    const wits_path *lent;
    wits_status status = wits_grid_find_path(call->grid, &request, &lent);
    if (status != WITS_OK)
        return host_result(call, status);
    wits_path path = *lent;
    path.cells = host_copy(call, path.cells, path.cell_count * sizeof *path.cells);
    path.points = host_copy(call, path.points, path.point_count * sizeof *path.points);
    host_push_record(call->lua, path_fields, &path);
    set_cells(call->lua, path.cells, path.cell_count);
    lua_createtable(call->lua, (int)path.point_count, 0);
    for (size_t i = 0; i < path.point_count; i++) {
        host_push_point(call->lua, path.points[i]);
        lua_rawseti(call->lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(call->lua, -2, "points");
    return 1;
}

/* ---- Areas ---- */

static int area_result(host_call *call, wits_status status, const wits_area *lent)
{
    if (status != WITS_OK)
        return host_result(call, status);
    size_t count = lent->count;
    const wits_cell *cells = host_copy(call, lent->cells, count * sizeof *cells);
    const double *distances = host_copy(call, lent->distances, count * sizeof *distances);
    lua_newtable(call->lua);
    set_cells(call->lua, cells, count);
    lua_createtable(call->lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(call->lua, distances[i]);
        lua_rawseti(call->lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(call->lua, -2, "distances");
    return 1;
}

static int reachable_cells(host_call *call)
{
    wits_vec3 from = host_point(call, 2, "from");
    const wits_area *area = NULL;
    wits_status status = wits_grid_reachable_cells(call->grid, from, reach_at(call, 3, "range"), &area);
    return area_result(call, status, area);
}

static int audible_cells(host_call *call)
{
    wits_vec3 from = host_point(call, 2, "from");
    double range = host_number(call, 3, "range");
    const wits_area *area = NULL;
    wits_status status = wits_grid_audible_cells(call->grid, from, range, host_number(call, 4, "muffle"), &area);
    return area_result(call, status, area);
}

static int cells_in_view(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_view, eye, FIELD_POINT),
        HOST_FIELD(wits_view, facing, FIELD_POINT),
        HOST_FIELD(wits_view, field_of_view, FIELD_NUMBER),
        HOST_FIELD(wits_view, range, FIELD_NUMBER),
        HOST_FIELD(wits_view, target_height, FIELD_NUMBER),
        {NULL, FIELD_OTHER, 0},
    };
    wits_ray_kind kind = ray_kind(call);
    wits_view view = wits_default_view();
    host_read_record(call, 3, "the view", fields, &view);
    const wits_area *area = NULL;
    wits_status status = wits_grid_cells_in_view(call->grid, kind, &view, &area);
    return area_result(call, status, area);
}

/* ---- What is derived from the map ---- */

static int counted(host_call *call, uint32_t count)
{
    lua_pushinteger(call->lua, count);
    return 1;
}

static int derived(host_call *call, const host_field *fields, const void *lent, size_t size)
{
    if (!lent)
        return host_fail(call, "the grid has none with that number");
    host_push_record(call->lua, fields, host_copy(call, lent, size));
    return 1;
}

static int room_count(host_call *call)
{
    return counted(call, wits_grid_room_count(call->grid));
}

static int room(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_room_info, center, FIELD_POINT),
        HOST_FIELD(wits_room_info, area, FIELD_NUMBER),
        {NULL, FIELD_OTHER, 0},
    };
    return derived(call, fields, wits_grid_room(call->grid, host_count(call, 2, "number")), sizeof(wits_room_info));
}

static int room_at(host_call *call)
{
    return numbered(call, wits_grid_room_at(call->grid, host_point(call, 2, "point")));
}

static int portal_count(host_call *call)
{
    return counted(call, wits_grid_portal_count(call->grid));
}

static int portal(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_portal_info, room_a, FIELD_UINT32),   HOST_FIELD(wits_portal_info, room_b, FIELD_UINT32),
        HOST_FIELD(wits_portal_info, position, FIELD_POINT),  HOST_FIELD(wits_portal_info, width, FIELD_NUMBER),
        HOST_FIELD(wits_portal_info, openness, FIELD_NUMBER), {NULL, FIELD_OTHER, 0},
    };
    const wits_portal_info *lent = wits_grid_portal(call->grid, host_count(call, 2, "number"));
    const char *terrain = lent ? host_terrains[lent->terrain] : NULL;
    int results = derived(call, fields, lent, sizeof *lent);
    if (terrain) {
        lua_pushstring(call->lua, terrain);
        lua_setfield(call->lua, -2, "terrain");
    }
    return results;
}

static int cover_count(host_call *call)
{
    return counted(call, wits_grid_cover_count(call->grid));
}

static int cover(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_cover_info, position, FIELD_POINT),
        HOST_FIELD(wits_cover_info, direction, FIELD_POINT),
        HOST_FIELD(wits_cover_info, peek, FIELD_POINT),
        HOST_FIELD(wits_cover_info, low, FIELD_BOOLEAN),
        {NULL, FIELD_OTHER, 0},
    };
    const wits_cover_info *lent = wits_grid_cover(call->grid, host_count(call, 2, "number"));
    return derived(call, fields, lent, sizeof *lent);
}

const host_method host_grid_query_methods[] = {
    {"grid:ray_is_clear", ray_is_clear},
    {"grid:trace", trace},
    {"grid:is_walkable", is_walkable},
    {"grid:can_walk_straight", can_walk_straight},
    {"grid:nearest_walkable", nearest_walkable},
    {"grid:component", component},
    {"grid:path_cost", path_cost},
    {"grid:find_path", find_path},
    {"grid:reachable_cells", reachable_cells},
    {"grid:audible_cells", audible_cells},
    {"grid:cells_in_view", cells_in_view},
    {"grid:room_count", room_count},
    {"grid:room", room},
    {"grid:room_at", room_at},
    {"grid:portal_count", portal_count},
    {"grid:portal", portal},
    {"grid:cover_count", cover_count},
    {"grid:cover", cover},
    {NULL, NULL},
};
