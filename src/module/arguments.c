/* Checked arguments. */
#include "host.h"

#include <string.h>

enum {
    MAX_LIST = 1 << 24
};

void host_check_type(host_call *call, int index, const char *field, int type)
{
    index = lua_absindex(call->lua, index);
    if (lua_type(call->lua, index) != type)
        host_mistyped(call, index, field, lua_pushfstring(call->lua, "a %s", lua_typename(call->lua, type)));
}

bool host_boolean(host_call *call, int index, const char *field)
{
    host_check_type(call, index, field, LUA_TBOOLEAN);
    return lua_toboolean(call->lua, index);
}

double host_number(host_call *call, int index, const char *field)
{
    host_check_type(call, index, field, LUA_TNUMBER);
    return lua_tonumber(call->lua, index);
}

lua_Integer host_integer(host_call *call, int index, const char *field, lua_Integer low, lua_Integer high)
{
    if (lua_type(call->lua, index) != LUA_TNUMBER)
        host_mistyped(call, index, field, "an integer");
    int is_whole;
    lua_Integer integer = lua_tointegerx(call->lua, index, &is_whole);
    if (!is_whole)
        host_raise(call, "%s must be an integer, not %f", field, lua_tonumber(call->lua, index));
    if (integer < low || integer > high)
        host_raise(call, "%s must be from %I to %I, not %I", field, low, high, integer);
    return integer;
}

uint32_t host_count(host_call *call, int index, const char *field)
{
    return (uint32_t)host_integer(call, index, field, 0, UINT32_MAX);
}

wits_id host_id(host_call *call, int index, const char *field)
{
    return (wits_id)host_integer(call, index, field, LUA_MININTEGER, LUA_MAXINTEGER);
}

wits_id host_optional_id(host_call *call, int index, const char *field)
{
    return lua_isnil(call->lua, index) ? WITS_NONE : host_id(call, index, field);
}

const char *host_string(host_call *call, int index, const char *field)
{
    host_check_type(call, index, field, LUA_TSTRING);
    size_t length;
    const char *string = lua_tolstring(call->lua, index, &length);
    if (strlen(string) != length)
        host_raise(call, "%s must not hold a zero byte", field);
    return string;
}

const char *host_optional_string(host_call *call, int index, const char *field)
{
    return lua_isnil(call->lua, index) ? NULL : host_string(call, index, field);
}

const char *host_list_name(lua_State *lua, const char *name)
{
    lua_pushfstring(lua, "%s%s", lua_rawlen(lua, -1) > 0 ? ", " : "", name);
    lua_concat(lua, 2);
    return lua_tostring(lua, -1);
}

int host_choice(host_call *call, int index, const char *field, const char *const *choices)
{
    const char *chosen = host_string(call, index, field);
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], chosen) == 0)
            return i;
    const char *known = lua_pushliteral(call->lua, "");
    for (; *choices; choices++)
        known = host_list_name(call->lua, *choices);
    host_raise(call, "%s is \"%s\", which is not one of %s", field, chosen, known);
}

void *host_list_room(host_call *call, int index, const char *field, size_t item_size, size_t *count)
{
    host_check_type(call, index, field, LUA_TTABLE);
    lua_Integer length = luaL_len(call->lua, index);
    if (length < 0 || length > MAX_LIST)
        host_raise(call, "%s has %I items, and the limit is %d", field, length, (int)MAX_LIST);
    *count = (size_t)length;
    return lua_newuserdatauv(call->lua, *count * item_size, 0);
}

/* The names that a game gives for the values of enums. */

const char *const host_ray_kinds[] = {[WITS_RAY_SIGHT] = "sight", [WITS_RAY_FIRE] = "fire", NULL};

const char *const host_terrains[] = {
    [WITS_TERRAIN_FLOOR] = "floor",
    [WITS_TERRAIN_WALL] = "wall",
    [WITS_TERRAIN_LOW_COVER] = "low_cover",
    [WITS_TERRAIN_PIT] = "pit",
    [WITS_TERRAIN_WINDOW] = "window",
    [WITS_TERRAIN_OPEN_WINDOW] = "open_window",
    [WITS_TERRAIN_OPEN_DOOR] = "open_door",
    [WITS_TERRAIN_CLOSED_DOOR] = "closed_door",
    [WITS_TERRAIN_LOCKED_DOOR] = "locked_door",
    NULL,
};
