/* Checked arguments, and records: Lua tables that stand for the structs of the C API. */
#include "host.h"

#include <string.h>

enum {
    MAX_LIST = 1 << 24
};

void host_mistyped(host_call *call, int index, const char *field, const char *wanted)
{
    const char *found = luaL_typename(call->lua, index);
    host_raise(call, "%s must be %s, not %s%s", field, wanted, lua_isnil(call->lua, index) ? "" : "a ", found);
}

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

/* Adds a name to the list that is the string on top of the stack. */
static const char *list_name(lua_State *lua, const char *name)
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
        known = list_name(call->lua, *choices);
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

static void check_keys(host_call *call, int index, const host_field *fields)
{
    lua_State *lua = call->lua;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        const host_field *field = fields;
        while (field->name && strcmp(field->name, key) != 0)
            field++;
        if (field->name)
            continue;
        key = luaL_tolstring(lua, -2, NULL);
        const char *known = lua_pushliteral(lua, "");
        for (field = fields; field->name; field++)
            known = list_name(lua, field->name);
        host_raise(call, "unknown key \"%s\" (the keys are %s)", key, known);
    }
}

static void read_field(host_call *call, int index, const host_field *field, void *member)
{
    switch (field->type) {
    case FIELD_BOOLEAN:
        *(bool *)member = host_boolean(call, index, field->name);
        break;
    case FIELD_NUMBER:
        *(double *)member = host_number(call, index, field->name);
        break;
    case FIELD_INT32:
        *(int32_t *)member = (int32_t)host_integer(call, index, field->name, INT32_MIN, INT32_MAX);
        break;
    case FIELD_UINT32:
        *(uint32_t *)member = host_count(call, index, field->name);
        break;
    case FIELD_SIZE:
        *(size_t *)member = (size_t)host_integer(call, index, field->name, 0, PTRDIFF_MAX);
        break;
    case FIELD_BITS:
    case FIELD_ID:
        *(uint64_t *)member = host_id(call, index, field->name);
        break;
    case FIELD_STRING:
        *(const char **)member = host_string(call, index, field->name);
        break;
    case FIELD_POINT:
        *(wits_vec3 *)member = host_point(call, index, field->name);
        break;
    case FIELD_TABLE:
        *(const wits_table **)member = host_optional_table(call, index, field->name);
        break;
    case FIELD_OTHER:
        break;
    }
}

void host_read_record(host_call *call, int index, const char *field, const host_field *fields, void *record)
{
    lua_State *lua = call->lua;
    index = lua_absindex(lua, index);
    host_check_type(call, index, field, LUA_TTABLE);
    check_keys(call, index, fields);
    for (; fields->name; fields++) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        if (lua_getfield(lua, index, fields->name) != LUA_TNIL)
            read_field(call, lua_gettop(lua), fields, (char *)record + fields->offset);
    }
}

static void push_field(lua_State *lua, host_field_type type, const void *member)
{
    switch (type) {
    case FIELD_BOOLEAN:
        lua_pushboolean(lua, *(const bool *)member);
        break;
    case FIELD_NUMBER:
        lua_pushnumber(lua, *(const double *)member);
        break;
    case FIELD_UINT32:
        lua_pushinteger(lua, *(const uint32_t *)member);
        break;
    case FIELD_ID:
        host_push_id(lua, *(const wits_id *)member);
        break;
    case FIELD_STRING:
        lua_pushstring(lua, *(const char *const *)member);
        break;
    case FIELD_POINT:
        host_push_point(lua, *(const wits_vec3 *)member);
        break;
    default:
        lua_pushnil(lua);
    }
}

void host_push_record(lua_State *lua, const host_field *fields, const void *record)
{
    lua_newtable(lua);
    for (; fields->name; fields++) {
        push_field(lua, fields->type, (const char *)record + fields->offset);
        lua_setfield(lua, -2, fields->name);
    }
}
