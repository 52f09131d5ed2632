/* Records: Lua tables that stand for the structs of the C API. */
#include "host.h"

#include <string.h>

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
            known = host_list_name(lua, field->name);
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
