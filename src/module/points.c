/* Points and cells: plain tables of x, y and z, which can also be read as lists. */
#include "host.h"

#define POINT_TYPE "wits.point"

static const char *const axes[] = {"x", "y", "z"};

/* Replaces a key of 1, 2 or 3, at index 2, with the name of its axis. */
static void name_axis(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer axis = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
    if (axis >= 1 && axis <= 3) {
        lua_pushstring(lua, axes[axis - 1]);
        lua_replace(lua, 2);
    }
}

static int get_axis(lua_State *lua)
{
    lua_settop(lua, 2);
    name_axis(lua);
    lua_rawget(lua, 1);
    return 1;
}

static int set_axis(lua_State *lua)
{
    lua_settop(lua, 3);
    name_axis(lua);
    lua_rawset(lua, 1);
    return 0;
}

static int count_axes(lua_State *lua)
{
    lua_pushinteger(lua, lua_getfield(lua, 1, "z") == LUA_TNIL ? 2 : 3);
    return 1;
}

static int point_to_string(lua_State *lua)
{
    const char *written[3];
    bool is_cell = false;
    for (int axis = 0; axis < 3; axis++) {
        is_cell = lua_getfield(lua, 1, axes[axis]) == LUA_TNIL;
        written[axis] = luaL_tolstring(lua, -1, NULL);
    }
    lua_pushfstring(lua, is_cell ? "(%s, %s)" : "(%s, %s, %s)", written[0], written[1], written[2]);
    return 1;
}

void host_define_points(lua_State *lua)
{
    static const luaL_Reg members[] = {{"__index", get_axis},
                                       {"__newindex", set_axis},
                                       {"__len", count_axes},
                                       {"__tostring", point_to_string},
                                       {NULL, NULL}};
    luaL_newmetatable(lua, POINT_TYPE);
    luaL_setfuncs(lua, members, 0);
    lua_pop(lua, 1);
}

/* Pushes the coordinates. A game's own vector type serves, if it has these fields. */
static void fetch_axes(host_call *call, int index, const char *field, int count)
{
    lua_State *lua = call->lua;
    const char *wanted =
        count == 3 ? "a point, { 1, 2, 3 } or { x = 1, y = 2, z = 3 }" : "a cell, { 1, 2 } or { x = 1, y = 2 }";
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index)) {
        if (!lua_isuserdata(lua, index) || luaL_getmetafield(lua, index, "__index") == LUA_TNIL)
            host_mistyped(call, index, field, wanted);
        lua_pop(lua, 1);
    }
    bool is_named = lua_getfield(lua, index, "x") != LUA_TNIL;
    lua_pop(lua, 1);
    for (int axis = 0; axis < count; axis++)
        if ((is_named ? lua_getfield(lua, index, axes[axis]) : lua_geti(lua, index, axis + 1)) != LUA_TNUMBER)
            host_raise(call, "%s must be %s, but has no number for %s", field, wanted, axes[axis]);
}

wits_vec3 host_point(host_call *call, int index, const char *field)
{
    lua_State *lua = call->lua;
    fetch_axes(call, index, field, 3);
    wits_vec3 point = wits_vec(lua_tonumber(lua, -3), lua_tonumber(lua, -2), lua_tonumber(lua, -1));
    lua_pop(lua, 3);
    return point;
}

const wits_vec3 *host_point_pointer(host_call *call, int index, const char *field)
{
    wits_vec3 point = host_point(call, index, field);
    wits_vec3 *room = lua_newuserdatauv(call->lua, sizeof point, 0);
    *room = point;
    return room;
}

wits_cell host_cell(host_call *call, int index, const char *field)
{
    fetch_axes(call, index, field, 2);
    int32_t x = (int32_t)host_integer(call, -2, field, INT32_MIN, INT32_MAX);
    int32_t y = (int32_t)host_integer(call, -1, field, INT32_MIN, INT32_MAX);
    lua_pop(call->lua, 2);
    return wits_cell_of(x, y);
}

wits_hazard host_hazard(host_call *call, int index, const char *field)
{
    static const char *const keys[] = {"position", "radius", NULL};
    host_check_keys(call, index, field, keys);
    lua_getfield(call->lua, index, "position");
    lua_getfield(call->lua, index, "radius");
    wits_hazard hazard = {host_point(call, lua_absindex(call->lua, -2), "a hazard's position"),
                          host_number(call, -1, "a hazard's radius")};
    lua_pop(call->lua, 2);
    return hazard;
}

const wits_vec3 *host_points(host_call *call, int index, const char *field, size_t *count)
{
    wits_vec3 *points = host_list_room(call, index, field, sizeof *points, count);
    const char *item = lua_pushfstring(call->lua, "each of %s", field);
    for (size_t i = 0; i < *count; i++) {
        lua_geti(call->lua, index, (lua_Integer)i + 1);
        points[i] = host_point(call, -1, item);
        lua_pop(call->lua, 1);
    }
    return points;
}

void host_push_point(lua_State *lua, wits_vec3 point)
{
    const double coordinates[] = {point.x, point.y, point.z};
    lua_createtable(lua, 0, 3);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, coordinates[axis]);
        lua_setfield(lua, -2, axes[axis]);
    }
    luaL_setmetatable(lua, POINT_TYPE);
}

void host_push_cell(lua_State *lua, wits_cell cell)
{
    lua_createtable(lua, 0, 2);
    lua_pushinteger(lua, cell.x);
    lua_setfield(lua, -2, "x");
    lua_pushinteger(lua, cell.y);
    lua_setfield(lua, -2, "y");
    luaL_setmetatable(lua, POINT_TYPE);
}
