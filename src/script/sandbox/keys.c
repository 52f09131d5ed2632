/* The order of a table's keys. */
#include "script/sandbox/keys.h"

#include "script/sandbox/budget.h"
#include "support/sort.h"

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static lua_Integer rank_of(lua_State *lua, int index)
{
    wits_sandbox_pay(lua, 25);
    if (!luaL_callmeta(lua, index, "__rank"))
        return 0;
    lua_Integer rank = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return rank;
}

sort_key wits_keys_describe(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index))
            return (sort_key){.kind = KEY_INTEGER, .as.integer = lua_tointeger(lua, index)};
        return (sort_key){.kind = KEY_FLOAT, .as.number = lua_tonumber(lua, index)};
    case LUA_TSTRING: {
        size_t length;
        const char *characters = lua_tolstring(lua, index, &length);
        if (length >= COMPARED_BYTES_PER_WORK)
            wits_sandbox_pay(lua, length / COMPARED_BYTES_PER_WORK / 2); /* the other key pays the rest */
        return (sort_key){.kind = KEY_STRING, .as.characters = characters, .extra = length};
    }
    case LUA_TBOOLEAN:
        return (sort_key){.kind = KEY_BOOLEAN, .as.integer = lua_toboolean(lua, index)};
    case LUA_TUSERDATA: {
        lua_Integer rank = rank_of(lua, index);
        return (sort_key){.kind = KEY_USERDATA, .as.integer = rank, .extra = wits_budget_birth(lua, index)};
    }
    default:
        return (sort_key){.kind = KEY_OBJECT, .extra = wits_budget_birth(lua, index)};
    }
}

/* Exact, though not every integer is a double. */
static int compare_mixed(lua_Integer integer, double number)
{
    if (!(number < 0x1p63))
        return -1;
    if (number < -0x1p63)
        return 1;
    lua_Integer whole = (lua_Integer)number;
    return integer != whole ? ORDER_OF(integer, whole) : ORDER_OF((double)whole, number);
}

static int compare_strings(const sort_key *a, const sort_key *b)
{
    int order = memcmp(a->as.characters, b->as.characters, (size_t)(a->extra < b->extra ? a->extra : b->extra));
    return order ? order : ORDER_OF(a->extra, b->extra);
}

int wits_keys_compare(const sort_key *a, const sort_key *b)
{
    if (a->kind == KEY_INTEGER && b->kind == KEY_FLOAT)
        return compare_mixed(a->as.integer, b->as.number);
    if (a->kind == KEY_FLOAT && b->kind == KEY_INTEGER)
        return -compare_mixed(b->as.integer, a->as.number);
    if (a->kind != b->kind)
        return ORDER_OF(a->kind, b->kind);
    if (a->kind == KEY_FLOAT)
        return ORDER_OF(a->as.number, b->as.number);
    if (a->kind == KEY_STRING)
        return compare_strings(a, b);
    return a->as.integer != b->as.integer ? ORDER_OF(a->as.integer, b->as.integer) : ORDER_OF(a->extra, b->extra);
}

static int compare_keys(const void *a, const void *b)
{
    return wits_keys_compare(a, b);
}

void wits_keys_check_orderable(lua_State *lua, const sort_key *key, bool *seen_birthless)
{
    if (key->kind != KEY_OBJECT || key->extra != 0)
        return;
    if (*seen_birthless)
        luaL_error(lua, "this table cannot be traversed in a fixed order: several keys are functions of Wits itself");
    *seen_birthless = true;
}

sorted_keys *wits_keys_push_sorted(lua_State *lua, int index, uint32_t count)
{
    index = lua_absindex(lua, index);
    sorted_keys *sorted = lua_newuserdatauv(lua, sizeof *sorted + count * sizeof(sort_key), 1);
    sorted->call = sandbox_of(lua)->calls;
    sorted->count = sorted->position = 0;
    lua_createtable(lua, (int)count, 0);
    int slots = lua_gettop(lua);
    lua_pushvalue(lua, slots);
    lua_setiuservalue(lua, slots - 1, 1);
    bool seen_birthless = false;
    uint64_t pass_work = 0;
    for (lua_pushnil(lua); sorted->count < count && lua_next(lua, index);) {
        sort_key *key = &sorted->keys[sorted->count++];
        *key = wits_keys_describe(lua, -2);
        key->slot = sorted->count;
        pass_work += 4 + (key->kind == KEY_STRING ? key->extra / COMPARED_BYTES_PER_WORK : 0);
        wits_keys_check_orderable(lua, key, &seen_birthless);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, slots, key->slot);
    }
    lua_settop(lua, slots);
    for (uint32_t left = sorted->count; left > 1; left /= 2)
        wits_sandbox_pay(lua, pass_work);
    wits_sort(sorted->keys, sorted->count, sizeof(sort_key), compare_keys);
    return sorted;
}

uint32_t wits_keys_count(lua_State *lua, int index, bool *is_list)
{
    index = lua_absindex(lua, index);
    uint32_t count = 0;
    lua_Unsigned highest = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        count++;
        lua_Unsigned offset = lua_isinteger(lua, -2) ? (lua_Unsigned)lua_tointeger(lua, -2) - 1 : ~(lua_Unsigned)0;
        if (offset > highest)
            highest = offset;
    }
    if (is_list)
        *is_list = count == 0 || highest == count - 1;
    return count;
}
