/* Checked arguments. */
#include "host.h"

#include <math.h>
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

int32_t host_int(host_call *call, int index, const char *field)
{
    return (int32_t)host_integer(call, index, field, INT32_MIN, INT32_MAX);
}

size_t host_size(host_call *call, int index, const char *field)
{
    return (size_t)host_integer(call, index, field, 0, PTRDIFF_MAX);
}

double host_path_cost(host_call *call, int index, const char *field)
{
    return lua_toboolean(call->lua, index) ? host_number(call, index, field) : INFINITY;
}

const void *host_bytes(host_call *call, int index, const char *field, size_t *length)
{
    host_check_type(call, index, field, LUA_TSTRING);
    return lua_tolstring(call->lua, index, length);
}

wits_id host_id(host_call *call, int index, const char *field)
{
    return (wits_id)host_integer(call, index, field, LUA_MININTEGER, LUA_MAXINTEGER);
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

static HOST_NORETURN void raise_unknown(host_call *call, const char *message, const char *const *names, const char *end)
{
    luaL_Buffer list;
    luaL_buffinit(call->lua, &list);
    for (; *names; names++) {
        luaL_addstring(&list, *names);
        luaL_addstring(&list, names[1] ? ", " : end);
    }
    luaL_pushresult(&list);
    host_raise(call, "%s %s", message, lua_tostring(call->lua, -1));
}

int host_choice(host_call *call, int index, const char *field, const char *const *choices)
{
    const char *chosen = host_string(call, index, field);
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], chosen) == 0)
            return i;
    raise_unknown(call, lua_pushfstring(call->lua, "%s is \"%s\", which is not one of", field, chosen), choices, "");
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

void host_check_length(host_call *call, const char *field, size_t length, const char *other, size_t wanted)
{
    if (length != wanted)
        host_raise(call, "%s has %I items, but %s has %I", field, (lua_Integer)length, other, (lua_Integer)wanted);
}

void host_check_keys(host_call *call, int index, const char *field, const char *const *keys)
{
    lua_State *lua = call->lua;
    host_check_type(call, index, field, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        const char *const *known = keys;
        while (*known && strcmp(*known, key) != 0)
            known++;
        if (!*known)
            raise_unknown(call, lua_pushfstring(lua, "unknown key \"%s\" (the keys are", luaL_tolstring(lua, -2, NULL)),
                          keys, ")");
    }
}

bool host_has_key(host_call *call, int index, const char *key)
{
    luaL_checkstack(call->lua, LUA_MINSTACK, NULL);
    return lua_getfield(call->lua, index, key) != LUA_TNIL;
}
