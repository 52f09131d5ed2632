/* The basic functions, and the guard that closes the globals once the files have run. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"

#include <lualib.h>
#include <math.h>

#define NO_WEAK_TABLES "scripts cannot use __mode, because a weak table's contents depend on when the collector runs"

void wits_library_add(lua_State *lua, int originals, const luaL_Reg *functions)
{
    for (const luaL_Reg *entry = functions; entry->name; entry++) {
        lua_getfield(lua, originals, entry->name);
        lua_CFunction function = entry->func ? entry->func : lua_tocfunction(lua, -1);
        if (function)
            lua_pushcclosure(lua, function, 1);
        lua_setfield(lua, -2, entry->name);
    }
}

/* Its upvalues are the original, the function and the size of its frame. */
static int call_counted(lua_State *lua)
{
    frame_size size = (frame_size)lua_tointeger(lua, lua_upvalueindex(3));
    wits_sandbox_enter(lua, size);
    wits_sandbox_pay(lua, 10);
    int count = lua_tocfunction(lua, lua_upvalueindex(2))(lua);
    wits_sandbox_leave(lua, size);
    return count;
}

void wits_library_count_frame(lua_State *lua, const char *name, frame_size size)
{
    lua_getfield(lua, -1, name);
    lua_getupvalue(lua, -1, 1);
    lua_insert(lua, -2);
    lua_pushinteger(lua, size);
    lua_pushcclosure(lua, call_counted, 3);
    lua_setfield(lua, -2, name);
}

int wits_library_pay_for_arguments(lua_State *lua)
{
    int count = lua_gettop(lua);
    if (count > 4)
        wits_sandbox_pay(lua, 2 * (uint64_t)count);
    return call_original(lua);
}

/* For a function that does no more with its arguments than the call itself does. */
static int pay_for_passing(lua_State *lua)
{
    wits_sandbox_pay(lua, (uint64_t)lua_gettop(lua) / 4);
    return call_original(lua);
}

static int script_rawequal(lua_State *lua)
{
    if (lua_type(lua, 1) == LUA_TSTRING && lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 1) == lua_rawlen(lua, 2))
        wits_sandbox_pay(lua, lua_rawlen(lua, 1) / COMPARED_BYTES_PER_WORK);
    return call_original(lua);
}

static int push_originals(lua_State *lua, lua_CFunction open)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    return lua_gettop(lua);
}

void wits_library_open(lua_State *lua, const char *name, lua_CFunction open, const luaL_Reg *functions)
{
    int originals = push_originals(lua, open);
    lua_newtable(lua);
    wits_library_add(lua, originals, functions);
    lua_copy(lua, -1, originals);
    lua_setfield(lua, originals - 1, name);
}

/* Pushes the name that `type` gives. */
static void push_type(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TUSERDATA || luaL_getmetafield(lua, index, "__type") == LUA_TNIL)
        lua_pushstring(lua, luaL_typename(lua, index));
}

const char *wits_library_check_string(lua_State *lua, int index, size_t *length)
{
    wits_budget_pay_for_number(lua, index);
    return luaL_checklstring(lua, index, length);
}

/* Objects are numbered as they are first asked about. */
void wits_library_push_identity(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    push_private(lua, TABLE_NUMBERS);
    lua_pushvalue(lua, index);
    lua_Integer number = lua_rawget(lua, -2) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
    if (number == 0) {
        number = ++sandbox_of(lua)->numbered_objects;
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, number);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 2);
    lua_pushfstring(lua, "#%I", number);
}

const char *wits_library_push_text(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    wits_budget_pay_for_number(lua, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index)))
        return lua_pushliteral(lua, "nan"); /* whose sign differs between processors */
    if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING)
        return luaL_tolstring(lua, index, NULL);
    if (luaL_callmeta(lua, index, "__tostring")) {
        if (!lua_isstring(lua, -1))
            luaL_error(lua, "'__tostring' must return a string");
        return lua_tostring(lua, -1);
    }
    wits_sandbox_pay(lua, 100);
    int name = type == LUA_TTABLE ? luaL_getmetafield(lua, index, "__name") : LUA_TNIL;
    if (name != LUA_TSTRING) {
        lua_pop(lua, name != LUA_TNIL);
        push_type(lua, index);
    }
    lua_pushliteral(lua, ": ");
    wits_library_push_identity(lua, index);
    lua_concat(lua, 3);
    return lua_tostring(lua, -1);
}

static int script_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    wits_library_push_text(lua, 1);
    return 1;
}

static int script_tonumber(lua_State *lua)
{
    if (lua_type(lua, 1) == LUA_TSTRING) {
        wits_budget_charge(lua, lua_rawlen(lua, 1) / BYTES_PER_INSTRUCTION);
        wits_sandbox_pay(lua, 25 + lua_rawlen(lua, 1) / 2);
    }
    return call_original(lua);
}

static int script_type(lua_State *lua)
{
    luaL_checkany(lua, 1);
    push_type(lua, 1);
    return 1;
}

static int script_print(lua_State *lua)
{
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    wits_errors_push_position(lua);
    luaL_addvalue(&line);
    size_t text_at = luaL_bufflen(&line) + (count > 0);
    for (int i = 1; i <= count; i++) {
        luaL_addchar(&line, i == 1 ? ' ' : '\t');
        wits_library_push_text(lua, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    /* The log is slow, and the price does not depend on how long the path is. */
    wits_budget_charge(lua, HOOK_INTERVAL + (uint64_t)count);
    const sandbox_settings *settings = &sandbox_of(lua)->settings;
    if (settings->print)
        settings->print(settings->owner, lua_tostring(lua, -1), text_at);
    return 0;
}

static int script_getmetatable(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (lua_istable(lua, 1))
        return call_original(lua);
    lua_pushnil(lua);
    return 1;
}

static bool has_field(lua_State *lua, int index, const char *name)
{
    index = lua_absindex(lua, index);
    lua_pushstring(lua, name);
    bool present = lua_rawget(lua, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return present;
}

/* Stores the running position in a private table, under the key at `key`. */
static void record_position(lua_State *lua, private_table table, int key)
{
    push_private(lua, table);
    lua_pushvalue(lua, key);
    wits_errors_push_position(lua);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static int script_setmetatable(lua_State *lua)
{
    wits_sandbox_pay(lua, 20);
    if (lua_istable(lua, 2)) {
        if (has_field(lua, 2, "__gc"))
            return luaL_error(lua, "scripts cannot use __gc, because a finalizer runs outside any budget");
        if (has_field(lua, 2, "__mode"))
            return luaL_error(lua, NO_WEAK_TABLES);
        if (sandbox_of(lua)->loading)
            record_position(lua, TABLE_METATABLES, 2);
    }
    return call_original(lua);
}

void wits_library_check_metatables(lua_State *lua)
{
    const char *first = NULL;
    push_private(lua, TABLE_METATABLES);
    int metatables = lua_gettop(lua);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->tables[TABLE_METATABLES]);
    for (lua_pushnil(lua); lua_next(lua, metatables); lua_pop(lua, 1))
        if (has_field(lua, -2, "__mode") && (!first || strcmp(lua_tostring(lua, -1), first) < 0))
            first = lua_tostring(lua, -1);
    if (first) {
        lua_pushfstring(lua, "%s " NO_WEAK_TABLES, first);
        lua_error(lua);
    }
    lua_pop(lua, 1);
}

static bool is_guard(lua_State *lua, int index)
{
    return lua_topointer(lua, index) == sandbox_of(lua)->globals_guard;
}

void wits_library_unguard(lua_State *lua, int index)
{
    if (is_guard(lua, index)) {
        push_private(lua, TABLE_GLOBALS);
        lua_replace(lua, index);
    }
}

/* Takes the guard, a name and a value. */
static int assign_global(lua_State *lua)
{
    if (!sandbox_of(lua)->loading)
        return luaL_error(lua, "a callback cannot assign the global \"%s\": declare it local, or keep it in agent.vars",
                          wits_library_push_text(lua, 2));
    lua_settop(lua, 3);
    record_position(lua, TABLE_GLOBAL_PLACES, 2);
    push_private(lua, TABLE_GLOBALS);
    lua_insert(lua, 2);
    lua_rawset(lua, 2);
    lua_settop(lua, 1);
    return 1;
}

static int script_rawset(lua_State *lua)
{
    luaL_checkany(lua, 3);
    return is_guard(lua, 1) ? assign_global(lua) : call_original(lua);
}

static int script_rawget(lua_State *lua)
{
    wits_library_unguard(lua, 1);
    return call_original(lua);
}

/* Takes the globals and a name that they lack. */
static int read_unset_global(lua_State *lua)
{
    lua_settop(lua, 2);
    push_private(lua, TABLE_UNSET_GLOBALS);
    lua_pushvalue(lua, 2);
    if (!sandbox_of(lua)->loading || lua_type(lua, 2) != LUA_TSTRING || lua_rawget(lua, 3) != LUA_TNIL)
        return 0;
    record_position(lua, TABLE_UNSET_GLOBALS, 2);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, 3, (lua_Integer)lua_rawlen(lua, 3) + 1);
    return 0;
}

void wits_sandbox_unset_globals(sandbox *box, text *warnings)
{
    lua_State *lua = box->lua;
    if (!lua_checkstack(lua, 6))
        return;
    int top = lua_gettop(lua);
    push_private(lua, TABLE_UNSET_GLOBALS);
    push_private(lua, TABLE_GLOBAL_PLACES);
    for (lua_Integer i = 1; lua_rawgeti(lua, top + 1, i) == LUA_TSTRING; i++, lua_settop(lua, top + 2)) {
        lua_pushvalue(lua, top + 3);
        lua_rawget(lua, top + 1);
        lua_pushvalue(lua, top + 3);
        bool set_later = lua_rawget(lua, top + 2) == LUA_TSTRING;
        const char *place = lua_tostring(lua, top + 4);
        /* `X = X or 1` reads it on the line that sets it, and means to. */
        if (lua_rawequal(lua, -1, -2))
            continue;
        wits_text_add(warnings, "%s warning: the global \"%s\" is nil here: %s\n", place, lua_tostring(lua, top + 3),
                      set_later ? "it is set only later, so `require` the file that sets it" : "is it misspelt?");
    }
    lua_settop(lua, top);
}

/* The guard stays empty, so that assigning a global that exists goes through __newindex too. */
static void guard_globals(lua_State *lua, int globals)
{
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, read_unset_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, globals);
    lua_newtable(lua);
    sandbox_of(lua)->globals_guard = lua_topointer(lua, -1);
    lua_createtable(lua, 0, 3);
    lua_pushvalue(lua, globals);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, assign_global);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, globals, "_G");
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

void wits_library_open_basics(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"_VERSION", NULL},
        {"assert", pay_for_passing},
        {"error", NULL},
        {"getmetatable", script_getmetatable},
        {"ipairs", NULL},
        {"print", script_print},
        {"rawequal", script_rawequal},
        {"rawget", script_rawget},
        {"rawlen", NULL},
        {"rawset", script_rawset},
        {"select", pay_for_passing},
        {"setmetatable", script_setmetatable},
        {"tonumber", script_tonumber},
        {"tostring", script_tostring},
        {"type", script_type},
        {NULL, NULL},
    };
    int globals = lua_gettop(lua);
    int originals = push_originals(lua, luaopen_base);
    lua_pushvalue(lua, globals);
    wits_library_add(lua, originals, functions);
    wits_library_count_frame(lua, "print", FRAME_LARGE);
    wits_library_count_frame(lua, "tostring", FRAME_SMALL);
    guard_globals(lua, globals);
    lua_settop(lua, globals);
}
