/* The `table` of scripts: every loop is paid for, and sorting is stable. */
#include "script/sandbox/budget.h"
#include "script/sandbox/keys.h"
#include "script/sandbox/libraries.h"

#include <limits.h>
#include <lualib.h>

/* A userdata of ours may stand in for a list. */
static void check_list(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TUSERDATA)
        luaL_checktype(lua, index, LUA_TTABLE);
}

static lua_Integer checked_length(lua_State *lua)
{
    check_list(lua, 1);
    lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "length out of range");
    return length;
}

/* Pays for visiting each index from `first` to `last`, and returns how many there are. */
static lua_Integer charge_for_range(lua_State *lua, lua_Integer first, lua_Integer last)
{
    if (first > last)
        return 0;
    uint64_t span = (uint64_t)last - (uint64_t)first;
    wits_budget_charge(lua, span < UINT64_MAX ? span + 1 : span);
    return (lua_Integer)span + 1;
}

/* From the first argument to the table at `target`. The two ranges may overlap. */
static void copy_range(lua_State *lua, lua_Integer first, lua_Integer last, int target, lua_Integer to)
{
    lua_Integer count = charge_for_range(lua, first, last);
    luaL_argcheck(lua, count == 0 || to <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
    bool backwards = to > first && to <= last;
    for (lua_Integer i = 0; i < count; i++) {
        lua_Integer offset = backwards ? count - 1 - i : i;
        lua_geti(lua, 1, first + offset);
        lua_seti(lua, target, to + offset);
    }
}

static int script_insert(lua_State *lua)
{
    lua_Integer length = checked_length(lua);
    lua_Integer position = length + 1;
    if (lua_gettop(lua) == 3) {
        position = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, position >= 1 && position <= length + 1, 2, "position out of bounds");
        if (position <= length)
            copy_range(lua, position, length, 1, position + 1);
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_seti(lua, 1, position);
    return 0;
}

static int script_remove(lua_State *lua)
{
    lua_Integer length = checked_length(lua);
    lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2, "position out of bounds");
    lua_geti(lua, 1, position);
    if (position < length)
        copy_range(lua, position + 1, length, 1, position);
    lua_pushnil(lua);
    lua_seti(lua, 1, position < length ? length : position);
    return 1;
}

static int script_move(lua_State *lua)
{
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    check_list(lua, 1);
    check_list(lua, target);
    lua_Integer first = luaL_checkinteger(lua, 2);
    lua_Integer last = luaL_checkinteger(lua, 3);
    copy_range(lua, first, last, target, luaL_checkinteger(lua, 4));
    lua_pushvalue(lua, target);
    return 1;
}

static lua_Integer optional_last(lua_State *lua, int index)
{
    check_list(lua, 1);
    return lua_isnoneornil(lua, index) ? luaL_len(lua, 1) : luaL_checkinteger(lua, index);
}

static int script_concat(lua_State *lua)
{
    size_t length;
    lua_Integer last = optional_last(lua, 4);
    wits_budget_pay_for_number(lua, 2);
    const char *separator = luaL_optlstring(lua, 2, "", &length);
    lua_Integer first = luaL_optinteger(lua, 3, 1);
    lua_Integer count = charge_for_range(lua, first, last);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    for (lua_Integer i = 0; i < count; i++) {
        if (i > 0)
            luaL_addlstring(&result, separator, length);
        int type = lua_geti(lua, 1, first + i);
        if (type == LUA_TNUMBER)
            wits_budget_pay_for_number(lua, -1);
        else if (type != LUA_TSTRING)
            luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'", lua_typename(lua, type), first + i);
        luaL_addvalue(&result);
    }
    luaL_pushresult(&result);
    return 1;
}

/* The last index is settled first, so that the original does what was paid for. */
static int script_unpack(lua_State *lua)
{
    lua_Integer last = optional_last(lua, 3);
    charge_for_range(lua, luaL_optinteger(lua, 2, 1), last);
    lua_settop(lua, 2);
    lua_pushinteger(lua, last);
    return call_original(lua);
}

/* Whether the value on top of the stack sorts before the one below it. */
static bool top_sorts_first(lua_State *lua)
{
    if (!lua_isnil(lua, 2)) {
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -4);
        lua_call(lua, 2, 1);
        bool first = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
        return first;
    }
    if (lua_type(lua, -1) != LUA_TSTRING || lua_type(lua, -2) != LUA_TSTRING)
        return lua_compare(lua, -1, -2, LUA_OPLT);
    /* Lua's own comparison of strings follows the locale. */
    sort_key top = wits_keys_describe(lua, -1);
    sort_key below = wits_keys_describe(lua, -2);
    return wits_keys_compare(&top, &below) < 0;
}

/* Merges two neighbouring runs of the table at `from` into the one at `to`. The left run wins ties. */
static void merge(lua_State *lua, int from, int to, lua_Integer left, lua_Integer middle, lua_Integer end)
{
    lua_Integer right = middle;
    for (lua_Integer out = left; out < end; out++) {
        bool from_right = left == middle;
        if (left < middle && right < end) {
            lua_rawgeti(lua, from, left);
            lua_rawgeti(lua, from, right);
            from_right = top_sorts_first(lua);
            lua_pop(lua, 2);
        }
        lua_rawgeti(lua, from, from_right ? right++ : left++);
        lua_rawseti(lua, to, out);
    }
}

static lua_Integer least(lua_Integer a, lua_Integer b)
{
    return a < b ? a : b;
}

/* It works on copies, so an error or an inconsistent order never loses an element. */
static int script_sort(lua_State *lua)
{
    lua_Integer count = checked_length(lua);
    if (!lua_isnoneornil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (count < 2)
        return 0;
    luaL_argcheck(lua, count < INT_MAX, 1, "array too big");
    charge_for_range(lua, 1, count);
    lua_settop(lua, 2);
    int from = 3;
    int to = 4;
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, 1, i);
        lua_rawseti(lua, from, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        charge_for_range(lua, 1, count);
        for (lua_Integer left = 1; left <= count; left += 2 * width)
            merge(lua, from, to, left, least(left + width, count + 1), least(left + 2 * width, count + 1));
        int merged = to;
        to = from;
        from = merged;
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, from, i);
        lua_seti(lua, 1, i);
    }
    return 0;
}

void wits_library_open_tables(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"concat", script_concat}, {"insert", script_insert},
        {"move", script_move},     {"pack", wits_library_pay_for_arguments},
        {"remove", script_remove}, {"sort", script_sort},
        {"unpack", script_unpack}, {NULL, NULL},
    };
    wits_library_open(lua, "table", luaopen_table, functions);
    for (const luaL_Reg *entry = functions; entry->name; entry++)
        wits_library_count_frame(lua, entry->name, entry->func == script_concat ? FRAME_LARGE : FRAME_SMALL);
    lua_pop(lua, 1);
}
