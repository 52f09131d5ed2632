/* Views: tables that C holds, made to look like Lua's own; and values on their way in and out of a script. */
#include "script/bindings/vectors.h"

/* These tables are outside the Lua state and its cap, so they have limits of their own. */
enum {
    MAX_VALUES = 4096, /* in one agent's vars, or in one table that is handed over, counting those further in */
    MAX_STRING = 4096,
    BYTES_PER_VALUE = 64, /* the same on every platform, since budgets go by it */
    VIEW_WORK = 15,
    RECENT_PROPS = 1024
};

typedef struct view_userdata {
    uint32_t sort;
    bool is_vars;      /* it shows the vars of whichever agent is running */
    wits_id writer;    /* the agent whose vars it is part of, or WITS_NONE when it is read-only */
    wits_table *table; /* shared; NULL reads as empty */
} view_userdata;

static view_userdata *push_view(lua_State *lua, const wits_table *table, wits_id writer)
{
    view_userdata *view = wits_sandbox_new_owner(lua, sizeof *view);
    wits_bind_set_sort(lua, view, USERDATA_VIEW);
    view->table = wits_table_share(table);
    view->writer = writer;
    return view;
}

static wits_table *running_vars(lua_State *lua)
{
    const agent_state *agent = wits_agents_find(bindings_of(lua)->systems->agents, bindings_of(lua)->agent);
    return agent ? wits_agent_vars(agent) : NULL;
}

static wits_table *table_of(lua_State *lua, const view_userdata *view)
{
    return view->is_vars ? running_vars(lua) : view->table;
}

static wits_id writer_of(lua_State *lua, const view_userdata *view)
{
    return view->is_vars ? bindings_of(lua)->agent : view->writer;
}

static void push_value(lua_State *lua, wits_value value, wits_id writer)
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
        wits_sandbox_pay(lua, 3);
        break;
    case WITS_VECTOR:
        wits_bind_push_vector(lua, value.as.vector);
        break;
    case WITS_ID:
        wits_bind_push_id(lua, value.as.id);
        break;
    case WITS_TABLE:
        wits_sandbox_pay(lua, VIEW_WORK);
        push_view(lua, value.as.table, writer);
        break;
    default:
        lua_pushnil(lua);
    }
}

void wits_bind_push_value(lua_State *lua, wits_value value)
{
    push_value(lua, value, WITS_NONE);
}

/* Scripts read the props of the same few things again and again, so their views are kept. */
void wits_bind_push_props(lua_State *lua, wits_id owner, const wits_table *props)
{
    lua_Integer place = id_slot(owner) % RECENT_PROPS + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->recent_props);
    lua_rawgeti(lua, -1, place);
    const view_userdata *view = lua_touserdata(lua, -1);
    if (view && view->table == props)
        return;
    push_view(lua, props, WITS_NONE);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, place);
}

void wits_bind_push_writable(lua_State *lua, wits_table *table)
{
    wits_sandbox_pay(lua, VIEW_WORK);
    push_view(lua, table, bindings_of(lua)->agent);
}

bool wits_bind_to_typed_value(lua_State *lua, int index, int type, wits_value *value)
{
    const view_userdata *view;
    const wits_vec3 *vector;
    wits_id id;
    *value = wits_nil();
    switch (type) {
    case LUA_TNUMBER:
        *value =
            lua_isinteger(lua, index) ? wits_integer(lua_tointeger(lua, index)) : wits_number(lua_tonumber(lua, index));
        return true;
    case LUA_TSTRING:
        *value = wits_string(lua_tostring(lua, index));
        return true;
    case LUA_TUSERDATA:
        if ((id = wits_bind_to_id(lua, index)))
            *value = wits_reference(id);
        else if ((vector = wits_bind_to_vector(lua, index)))
            *value = wits_vector(*vector);
        else if ((view = wits_bind_to_userdata(lua, index, USERDATA_VIEW)))
            *value = wits_nested(table_of(lua, view));
        return value->type != WITS_NIL;
    default:
        return false;
    }
}

static size_t count_values(const wits_table *table)
{
    size_t count = wits_table_count(table);
    for (uint32_t i = 0; i < wits_table_count(table); i++)
        if (table_value_at(table, i).type == WITS_TABLE)
            count += count_values(table_value_at(table, i).as.table);
    return count;
}

static size_t bytes_of(wits_value value)
{
    size_t bytes = value.type == WITS_STRING ? strlen(value.as.string) : 0;
    for (uint32_t i = 0; value.type == WITS_TABLE && i < wits_table_count(value.as.table); i++)
        bytes +=
            BYTES_PER_VALUE + bytes_of(table_key_at(value.as.table, i)) + bytes_of(table_value_at(value.as.table, i));
    return bytes;
}

const char *wits_bind_check_text(lua_State *lua, int index)
{
    const char *words = luaL_checkstring(lua, index);
    wits_sandbox_pay_for_copy(lua, (size_t)lua_rawlen(lua, index));
    return words;
}

/* The value at `index` is a string. */
static inline wits_value check_string(lua_State *lua, int index)
{
    size_t length;
    const char *string = lua_tolstring(lua, index, &length);
    if (length > 64)
        wits_sandbox_pay(lua, length / 64);
    if (length > MAX_STRING || strlen(string) != length)
        luaL_error(lua, "a string that is kept or passed on has at most %d bytes, and no zero byte", (int)MAX_STRING);
    return wits_string(string);
}

/* Anything but a Lua table. */
static wits_value check_simple(lua_State *lua, int index)
{
    wits_value value;
    if (!wits_bind_to_value(lua, index, &value))
        luaL_error(lua,
                   "%s cannot be kept or passed on: only booleans, numbers, strings, vectors, references and "
                   "tables of them can",
                   wits_bind_type_name(lua, index));
    return value.type == WITS_STRING ? check_string(lua, index) : value;
}

/* Nil for what cannot be a key. */
static inline wits_value to_key(lua_State *lua, int index)
{
    const known_name *known = bindings_name(lua, index);
    if (known)
        return wits_string(known->text);
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING)
        return check_string(lua, index);
    int is_integer = 0;
    lua_Integer integer = type == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_integer) : 0;
    return is_integer ? wits_integer(integer) : value_from_id(wits_bind_to_id(lua, index));
}

static wits_value check_key(lua_State *lua, int index)
{
    wits_value key = to_key(lua, index);
    if (key.type == WITS_NIL)
        luaL_error(lua, "a key here has to be a string, a whole number or a reference, not %s",
                   wits_bind_type_name(lua, index));
    return key;
}

static void put(lua_State *lua, wits_table *table, wits_value key, wits_value value)
{
    wits_status status = wits_table_put(table, key, value);
    if (status == WITS_LIMIT)
        luaL_error(lua, "tables that are kept or passed on nest at most %d deep, and cannot contain themselves",
                   WITS_MAX_TABLE_DEPTH);
    if (status != WITS_OK)
        luaL_error(lua, "out of memory");
}

static void check_size(lua_State *lua, size_t count)
{
    if (count > MAX_VALUES)
        luaL_error(lua, "agent.vars, and any table that is passed on, holds at most %d values", (int)MAX_VALUES);
}

/* It comes first, since the copy may fail part of the way. A key that comes out of order moves those after it. */
static void pay_for_entries(lua_State *lua, int index)
{
    uint64_t count = 0;
    uint64_t named = 0;
    for (lua_pushnil(lua); count <= MAX_VALUES && lua_next(lua, index); lua_pop(lua, 1), count++)
        named += !lua_isinteger(lua, -2);
    named = count > MAX_VALUES ? MAX_VALUES : named;
    wits_sandbox_pay(lua, 20 * (count + named) + named * named / 12);
}

static void fill(lua_State *lua, int index, wits_table *table, size_t *count)
{
    luaL_checkstack(lua, 4, NULL);
    pay_for_entries(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        wits_value key = check_key(lua, -2);
        wits_value value = lua_istable(lua, -1) ? wits_nested(NULL) : check_simple(lua, -1);
        check_size(lua, *count += 1 + count_values(wits_to_table(value)));
        put(lua, table, key, value);
        if (lua_istable(lua, -1))
            fill(lua, lua_gettop(lua), (wits_table *)wits_table_find(table, key).as.table, count);
    }
}

/* Pushes a view that owns a copy of `original`, which is then freed whatever errors follow. */
static view_userdata *push_owner(lua_State *lua, const wits_table *original)
{
    wits_sandbox_pay(lua, 3 * VIEW_WORK);
    view_userdata *view = push_view(lua, NULL, WITS_NONE);
    if (!(view->table = wits_table_copy(bindings_of(lua)->systems->scene->memory, original)))
        luaL_error(lua, "out of memory");
    if (original)
        wits_sandbox_pay_for_copy(lua, bytes_of(wits_nested(original)));
    return view;
}

wits_value wits_bind_check_value(lua_State *lua, int index)
{
    if (!lua_istable(lua, index))
        return check_simple(lua, index);
    index = lua_absindex(lua, index);
    view_userdata *view = push_owner(lua, NULL);
    fill(lua, index, view->table, &(size_t){0});
    wits_sandbox_pay_for_copy(lua, bytes_of(wits_nested(view->table)));
    lua_replace(lua, index);
    return wits_nested(view->table);
}

const wits_table *wits_bind_optional_table(lua_State *lua, int index)
{
    const view_userdata *view = wits_bind_to_userdata(lua, index, USERDATA_VIEW);
    if (!view && !lua_istable(lua, index) && !lua_isnoneornil(lua, index))
        luaL_error(lua, "expected a table of values, not %s", wits_bind_type_name(lua, index));
    if (view && writer_of(lua, view)) {
        index = lua_absindex(lua, index);
        push_owner(lua, table_of(lua, view));
        lua_replace(lua, index);
    }
    return wits_to_table(wits_bind_check_value(lua, index));
}

void wits_bind_push_copy(lua_State *lua, wits_value value)
{
    if (value.type == WITS_TABLE)
        push_owner(lua, value.as.table);
    else
        wits_bind_push_value(lua, value);
}

static view_userdata *check_view(lua_State *lua)
{
    view_userdata *view = wits_bind_to_userdata(lua, 1, USERDATA_VIEW);
    luaL_argexpected(lua, view != NULL, 1, "table");
    return view;
}

static int view_index(lua_State *lua)
{
    const view_userdata *view = check_view(lua);
    wits_sandbox_pay(lua, 12);
    push_value(lua, wits_table_find(table_of(lua, view), to_key(lua, 2)), writer_of(lua, view));
    return 1;
}

/* Counting takes as long as the vars are large, so the count is kept while one callback adds to one table. */
static void check_room(lua_State *lua, const wits_table *table, size_t added, size_t removed)
{
    bindings *bound = bindings_of(lua);
    if (bound->counted.table != table || bound->counted.values + added > MAX_VALUES + removed) {
        size_t own = count_values(table);
        size_t all = table != running_vars(lua) ? count_values(running_vars(lua)) : 0;
        bound->counted.table = table;
        bound->counted.values = own > all ? own : all;
        wits_sandbox_pay(lua, (own + all) / 3);
    }
    if (added > removed)
        check_size(lua, bound->counted.values + added - removed);
    /* What is removed may have been part of only one of the two counts. */
    bound->counted.values += added > removed ? added - removed : 0;
}

static int view_assign(lua_State *lua)
{
    const view_userdata *view = check_view(lua);
    const bindings *bound = bindings_of(lua);
    if (!bound->agent || writer_of(lua, view) != bound->agent)
        return luaL_error(lua, "this table is read-only; keep your own data in agent.vars");
    if (bound->access == SCRIPT_READS)
        return luaL_error(lua, "agent.vars cannot be written here: callbacks that decide, such as cost, check and "
                               "priority, only read");
    wits_table *table = table_of(lua, view);
    wits_value key = check_key(lua, 2);
    if (wits_bind_to_userdata(lua, 3, USERDATA_VIEW))
        wits_sandbox_pay_for_copy(lua, bytes_of(check_simple(lua, 3)));
    wits_value value = wits_bind_check_value(lua, 3);
    wits_value old = wits_table_find(table, key);
    if (value.type == WITS_TABLE || (old.type == WITS_NIL && value.type != WITS_NIL))
        check_room(lua, table, (old.type == WITS_NIL) + count_values(wits_to_table(value)),
                   count_values(wits_to_table(old)));
    /* A new key, or one that is removed, moves those after it. */
    bool shifts = (old.type == WITS_NIL) != (value.type == WITS_NIL);
    wits_sandbox_pay(lua, 15 + (shifts ? (wits_table_count(table) - wits_table_index_after(table, key)) / 4 : 0));
    put(lua, table, key, value);
    return 0;
}

static int view_length(lua_State *lua)
{
    wits_sandbox_pay(lua, 8);
    lua_pushinteger(lua, (lua_Integer)wits_table_length(table_of(lua, check_view(lua))));
    return 1;
}

static int view_next(lua_State *lua)
{
    const view_userdata *view = check_view(lua);
    const wits_table *table = table_of(lua, view);
    wits_sandbox_pay(lua, 30);
    size_t index = wits_table_index_after(table, to_key(lua, 2));
    push_value(lua, wits_table_key(table, index), WITS_NONE);
    push_value(lua, wits_table_value(table, index), writer_of(lua, view));
    return 2;
}

static int view_pairs(lua_State *lua)
{
    lua_pushcfunction(lua, view_next);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int view_equal(lua_State *lua)
{
    const view_userdata *other = wits_bind_to_userdata(lua, 2, USERDATA_VIEW);
    const view_userdata *view = wits_bind_to_userdata(lua, 1, USERDATA_VIEW);
    lua_pushboolean(lua, view && other && table_of(lua, view) == table_of(lua, other));
    return 1;
}

void wits_bind_release_view(void *view)
{
    wits_table_release(((view_userdata *)view)->table);
}

void wits_bind_views(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", view_index},
                                         {"__newindex", view_assign},
                                         {"__len", view_length},
                                         {"__next", view_next},
                                         {"__pairs", view_pairs},
                                         {"__eq", view_equal},
                                         {NULL, NULL}};
    wits_bind_metatable(lua, USERDATA_VIEW, "table", functions);
    push_view(lua, NULL, WITS_NONE)->is_vars = true;
    bindings_of(lua)->vars_view = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_createtable(lua, RECENT_PROPS, 0);
    bindings_of(lua)->recent_props = luaL_ref(lua, LUA_REGISTRYINDEX);
}
