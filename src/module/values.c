/* Plain data between the game's Lua and the library's values and tables. */
#include "host.h"

#define ID_TYPE "wits.id"

void host_define_ids(lua_State *lua)
{
    luaL_newmetatable(lua, ID_TYPE);
    lua_pop(lua, 1);
}

int host_module_id(host_call *call)
{
    wits_id id = host_id(call, 1, "id");
    *(wits_id *)lua_newuserdatauv(call->lua, sizeof id, 0) = id;
    luaL_setmetatable(call->lua, ID_TYPE);
    return 1;
}

void host_push_id(lua_State *lua, wits_id id)
{
    if (id == WITS_NONE)
        lua_pushnil(lua);
    else
        lua_pushinteger(lua, (lua_Integer)id);
}

static void push_table(lua_State *lua, const wits_table *table)
{
    size_t count = wits_table_count(table);
    size_t length = wits_table_length(table);
    luaL_checkstack(lua, 5, NULL);
    lua_createtable(lua, (int)length, (int)(count - length));
    for (size_t i = 0; i < count; i++) {
        host_push_value(lua, wits_table_key(table, i));
        host_push_value(lua, wits_table_value(table, i));
        lua_rawset(lua, -3);
    }
}

void host_push_value(lua_State *lua, wits_value value)
{
    switch (value.type) {
    case WITS_BOOLEAN:
        lua_pushboolean(lua, value.as.boolean);
        break;
    case WITS_INTEGER:
        lua_pushinteger(lua, value.as.integer);
        break;
    case WITS_NUMBER:
        lua_pushnumber(lua, value.as.number);
        break;
    case WITS_STRING:
        lua_pushstring(lua, value.as.string);
        break;
    case WITS_VECTOR:
        host_push_point(lua, value.as.vector);
        break;
    case WITS_ID:
        lua_pushinteger(lua, (lua_Integer)value.as.id);
        break;
    case WITS_TABLE:
        push_table(lua, value.as.table);
        break;
    default:
        lua_pushnil(lua);
    }
}

static wits_table *new_table(host_call *call)
{
    wits_table *table = wits_table_create(call->runtime);
    if (!table)
        host_raise(call, "not enough memory");
    return host_hold_table(call, table);
}

static void drop_newest_table(host_call *call)
{
    wits_table_release(call->tables[--call->table_count]);
}

static void put(host_call *call, wits_table *table, wits_value key, wits_value value)
{
    if (wits_table_put(table, key, value) != WITS_OK)
        host_raise(call, "not enough memory");
}

/* A table is copied first, for the reason given at host_copy. A string is read before any finaliser can run. */
void host_push_lent_value(host_call *call, wits_value value)
{
    if (value.type != WITS_TABLE) {
        host_push_value(call->lua, value);
        return;
    }
    wits_table *copy = new_table(call);
    for (size_t i = 0; i < wits_table_count(value.as.table); i++)
        put(call, copy, wits_table_key(value.as.table, i), wits_table_value(value.as.table, i));
    push_table(call->lua, copy);
    drop_newest_table(call);
}

/* Whether the table holds the numbers x, y and z, and nothing else. */
static bool is_point(lua_State *lua, int index)
{
    int top = lua_gettop(lua);
    int axes = 0;
    bool fits = true;
    for (lua_pushnil(lua); fits && lua_next(lua, index); lua_pop(lua, 1), axes++) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING && lua_rawlen(lua, -2) == 1 ? lua_tostring(lua, -2) : "";
        fits = *key >= 'x' && *key <= 'z' && lua_type(lua, -1) == LUA_TNUMBER;
    }
    lua_settop(lua, top);
    return fits && axes == 3;
}

static wits_value read_value(host_call *call, int index, const char *field, int depth);

/* Pushes the name of the entry whose key is at `index`, for messages, and reads the key. */
static wits_value read_key(host_call *call, int index, const char *field)
{
    lua_State *lua = call->lua;
    const wits_id *id = luaL_testudata(lua, index, ID_TYPE);
    if (lua_type(lua, index) == LUA_TSTRING) {
        lua_pushfstring(lua, "%s.%s", field, lua_tostring(lua, index));
        return wits_string(host_string(call, index, lua_tostring(lua, -1)));
    }
    if (!id && !lua_isinteger(lua, index))
        host_raise(call, "%s has a key that is a %s, and keys are strings, integers or host.id", field,
                   lua_type(lua, index) == LUA_TNUMBER ? "fraction" : luaL_typename(lua, index));
    lua_pushfstring(lua, "%s[%I]", field, id ? (lua_Integer)*id : lua_tointeger(lua, index));
    return id ? wits_reference(*id) : wits_integer(lua_tointeger(lua, index));
}

static const wits_table *read_table(host_call *call, int index, const char *field, int depth)
{
    lua_State *lua = call->lua;
    if (depth == WITS_MAX_TABLE_DEPTH)
        host_raise(call, "%s is a table inside %d others, or inside itself", field, depth);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    wits_table *table = new_table(call);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 2)) {
        int top = lua_gettop(lua);
        wits_value key = read_key(call, top - 1, field);
        wits_value value = read_value(call, top, lua_tostring(lua, -1), depth + 1);
        put(call, table, key, value);
        if (value.type == WITS_TABLE)
            drop_newest_table(call);
    }
    return table;
}

static wits_value read_value(host_call *call, int index, const char *field, int depth)
{
    lua_State *lua = call->lua;
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        return wits_nil();
    case LUA_TBOOLEAN:
        return wits_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? wits_integer(lua_tointeger(lua, index))
                                         : wits_number(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return wits_string(host_string(call, index, field));
    case LUA_TTABLE:
        return is_point(lua, index) ? wits_vector(host_point(call, index, field))
                                    : wits_nested(read_table(call, index, field, depth));
    default:
        if (!luaL_testudata(lua, index, ID_TYPE))
            host_mistyped(call, index, field, "a boolean, number, string, point, host.id or table of them");
        return wits_reference(*(const wits_id *)lua_touserdata(lua, index));
    }
}

wits_value host_value(host_call *call, int index, const char *field)
{
    return read_value(call, lua_absindex(call->lua, index), field, 0);
}

const wits_table *host_table(host_call *call, int index, const char *field)
{
    host_check_type(call, index, field, LUA_TTABLE);
    return read_table(call, lua_absindex(call->lua, index), field, 0);
}

wits_value host_fact_value(host_call *call, int index, const char *field)
{
    return lua_istable(call->lua, index) ? wits_vector(host_point(call, index, field)) : host_value(call, index, field);
}

wits_value host_labelled_value(host_call *call, int index, const char *field)
{
    return lua_isinteger(call->lua, index) ? wits_reference(host_id(call, index, field))
                                           : host_value(call, index, field);
}

int host_table_result(host_call *call, wits_table *table)
{
    if (!table)
        return host_fail(call, wits_last_error(call->runtime));
    host_push_value(call->lua, wits_nested(host_hold_table(call, table)));
    return 1;
}

int host_event_result(host_call *call, const wits_event *event)
{
    if (event)
        return host_table_result(call, wits_describe_event(call->runtime, event));
    lua_pushnil(call->lua);
    return 1;
}
