/* `pairs` and `next`, in the order that keys.h gives.
 *
 * A list is walked by counting, and a small table by searching it for each key, so neither allocates. Any other table
 * has its keys sorted once for each traversal, and a key whose value has been cleared since is passed over. */
#include "script/sandbox/budget.h"
#include "script/sandbox/keys.h"
#include "script/sandbox/libraries.h"

enum {
    PAIRS_SEARCHES_UP_TO = 3, /* keys */
    NEXT_SEARCHES_UP_TO = 8,
    NEXT_WORK = 25,
    SORTING_PRICE = 4 /* instructions for each key */
};

static int return_end(lua_State *lua)
{
    lua_pushnil(lua);
    return 1;
}

/* The arguments of an iterator: a table, and the latest key or nil. */
static void settle_arguments(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    wits_library_unguard(lua, 1);
}

/* Finds the least key after the latest by looking at every one. */
static int search_step(lua_State *lua)
{
    settle_arguments(lua);
    bool started = !lua_isnil(lua, 2);
    sort_key latest = started ? wits_keys_describe(lua, 2) : (sort_key){0};
    bool after_integer = started && latest.kind == KEY_INTEGER;
    sort_key least = {0};
    bool found = false;
    bool seen_birthless = false;
    uint32_t count = 0;
    lua_settop(lua, 5); /* the least key, its value, and the key being looked at */
    for (; lua_next(lua, 1); lua_pop(lua, 1), count++) {
        /* A short cut for the search that ends every list. */
        if (after_integer && lua_isinteger(lua, 5) && lua_tointeger(lua, 5) <= latest.as.integer)
            continue;
        sort_key key = wits_keys_describe(lua, 5);
        wits_keys_check_orderable(lua, &key, &seen_birthless);
        if ((started && wits_keys_compare(&key, &latest) <= 0) || (found && wits_keys_compare(&key, &least) > 0))
            continue;
        least = key;
        found = true;
        lua_copy(lua, 5, 3);
        lua_copy(lua, 6, 4);
    }
    wits_budget_charge(lua, count);
    return found ? 2 : return_end(lua);
}

/* Returns the first key from the position on that still has a value. `slots` is the index of the table of keys. */
static int return_sorted(lua_State *lua, sorted_keys *sorted, int slots)
{
    while (sorted->position < sorted->count) {
        lua_rawgeti(lua, slots, sorted->keys[sorted->position++].slot);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
        wits_budget_charge(lua, 1);
    }
    return return_end(lua);
}

static sorted_keys *push_paid_keys(lua_State *lua, uint32_t count)
{
    wits_budget_charge(lua, (uint64_t)count * SORTING_PRICE);
    return wits_keys_push_sorted(lua, 1, count);
}

static uint32_t position_after(const sorted_keys *sorted, sort_key latest)
{
    uint32_t low = 0;
    for (uint32_t high = sorted->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (wits_keys_compare(&sorted->keys[middle], &latest) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Pops a value, and keeps it as the traversal of the first argument. The third slot holds the traversals. */
static void keep_traversal(lua_State *lua)
{
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_rawset(lua, 3);
}

/* Sorted keys serve until the traversal starts again or the call ends, whichever is first. */
static int next_in_table(lua_State *lua)
{
    settle_arguments(lua);
    push_private(lua, TABLE_TRAVERSALS);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, 3);
    sorted_keys *sorted = lua_touserdata(lua, 4);
    if (sorted && (lua_isnil(lua, 2) || sorted->call != sandbox_of(lua)->calls)) {
        sorted = NULL;
        lua_pushnil(lua);
        keep_traversal(lua);
    }
    if (sorted) {
        lua_getiuservalue(lua, 4, 1);
    } else {
        uint32_t count = lua_isnil(lua, 2) ? 0 : wits_keys_count(lua, 1, NULL);
        if (count <= NEXT_SEARCHES_UP_TO)
            return search_step(lua);
        sorted = push_paid_keys(lua, count);
        lua_pushvalue(lua, -2);
        keep_traversal(lua);
    }
    sorted->position = position_after(sorted, wits_keys_describe(lua, 2));
    return return_sorted(lua, sorted, lua_gettop(lua));
}

static bool push_own_next(lua_State *lua)
{
    return lua_type(lua, 1) == LUA_TUSERDATA && luaL_getmetafield(lua, 1, "__next") != LUA_TNIL;
}

static int script_next(lua_State *lua)
{
    wits_sandbox_pay(lua, NEXT_WORK);
    if (!push_own_next(lua))
        return next_in_table(lua);
    lua_insert(lua, 1);
    lua_settop(lua, 3);
    lua_call(lua, 2, 2);
    return 2;
}

/* The iterators below are `next`, with a short cut for the table in their first upvalue. */
static bool is_own_table(lua_State *lua)
{
    return lua_rawequal(lua, 1, lua_upvalueindex(1));
}

/* The search at the end finds whatever lies beyond an element that was cleared on the way. */
static int list_step(lua_State *lua)
{
    if (!is_own_table(lua))
        return script_next(lua);
    bool started = lua_isinteger(lua, 2);
    lua_Integer latest = started ? lua_tointeger(lua, 2) : 0;
    if (latest == LUA_MAXINTEGER || !(started || lua_isnoneornil(lua, 2)))
        return search_step(lua);
    if (!started)
        lua_settop(lua, 2);
    lua_pushinteger(lua, latest + 1);
    return lua_rawgeti(lua, 1, latest + 1) != LUA_TNIL ? 2 : search_step(lua);
}

/* Its other upvalues are the sorted keys and their table. They serve one traversal, since keys may be added later. */
static int sorted_step(lua_State *lua)
{
    if (!is_own_table(lua))
        return script_next(lua);
    sorted_keys *sorted = lua_touserdata(lua, lua_upvalueindex(2));
    lua_settop(lua, 2);
    if (sorted->position > 0)
        lua_rawgeti(lua, lua_upvalueindex(3), sorted->keys[sorted->position - 1].slot);
    else
        lua_pushnil(lua);
    if (!lua_rawequal(lua, 2, 3)) {
        if (lua_isnil(lua, 2)) {
            /* From here on its own table is one that no script has. */
            lua_copy(lua, lua_upvalueindex(3), lua_upvalueindex(1));
            return script_next(lua);
        }
        wits_sandbox_pay(lua, NEXT_WORK);
        sorted->position = position_after(sorted, wits_keys_describe(lua, 2));
    }
    wits_library_unguard(lua, 1);
    return return_sorted(lua, sorted, lua_upvalueindex(3));
}

static void push_iterator(lua_State *lua)
{
    lua_pushvalue(lua, 1);
    settle_arguments(lua);
    bool is_list;
    uint32_t count = wits_keys_count(lua, 1, &is_list);
    if (count <= PAIRS_SEARCHES_UP_TO && (count == 0 || !is_list)) {
        wits_budget_charge(lua, count);
        lua_pushvalue(lua, lua_upvalueindex(1));
    } else if (is_list) {
        wits_budget_charge(lua, count);
        lua_pushcclosure(lua, list_step, 1);
    } else {
        push_paid_keys(lua, count);
        lua_pushcclosure(lua, sorted_step, 3);
    }
}

static int return_three(lua_State *lua, int status, lua_KContext context)
{
    (void)lua, (void)status, (void)context;
    return 3;
}

/* Its upvalue is `next`. */
static int script_pairs(lua_State *lua)
{
    wits_sandbox_pay(lua, 25);
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        wits_sandbox_enter(lua, FRAME_SMALL);
        lua_callk(lua, 1, 3, 0, return_three);
        wits_sandbox_leave(lua, FRAME_SMALL);
        return 3;
    }
    /* What was passed is handed back, and never the table behind the guard of the globals. */
    bool is_guard = lua_topointer(lua, 1) == sandbox_of(lua)->globals_guard;
    if (!push_own_next(lua))
        push_iterator(lua);
    if (is_guard)
        lua_pushglobaltable(lua);
    else
        lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void wits_library_open_traversal(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"next", script_next}, {NULL, NULL}};
    wits_library_add(lua, -1, functions);
    lua_getfield(lua, -1, "next");
    lua_pushcclosure(lua, script_pairs, 1);
    lua_setfield(lua, -2, "pairs");
}
