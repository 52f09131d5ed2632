/* Our userdata: making it, telling its sorts apart, and raising errors about it. */
#include "script/bindings/bindings.h"

/* The first key of a table that never grows stays where Lua looks first, so __index is always set first. */
enum {
    METATABLE_SLOTS = 16
};

void wits_bind_metatable(lua_State *lua, userdata_sort sort, const char *name, const luaL_Reg *functions)
{
    lua_createtable(lua, 0, METATABLE_SLOTS);
    luaL_setfuncs(lua, functions, 0);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__type");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    bindings_of(lua)->metatables[sort] = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void wits_bind_push_cache_metatable(lua_State *lua, userdata_sort sort)
{
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_createtable(lua, 0, METATABLE_SLOTS);
    int copy = lua_gettop(lua);
    lua_pushboolean(lua, false);
    lua_setfield(lua, copy, "__index");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->metatables[sort]);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, copy)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pop(lua, 1);
    lua_pushvalue(lua, copy - 1);
    lua_setfield(lua, copy, "__index");
}

void wits_bind_set_sort(lua_State *lua, void *userdata, userdata_sort sort)
{
    *(uint32_t *)userdata = SORT_TAG + sort;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->metatables[sort]);
    lua_setmetatable(lua, -2);
}

void *wits_bind_new_userdata(lua_State *lua, userdata_sort sort, size_t size, int user_values)
{
    void *block = memset(lua_newuserdatauv(lua, size, user_values), 0, size);
    wits_bind_set_sort(lua, block, sort);
    return block;
}

known_name *wits_bind_learn_name(lua_State *lua, int index)
{
    bindings *bound = bindings_of(lua);
    size_t length = 0;
    const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : NULL;
    if (!name || length > LONGEST_SHORT_STRING || strlen(name) != length)
        return NULL;
    const void *address = lua_topointer(lua, index);
    size_t slot = slot_of_address(address, KNOWN_NAMES);
    lua_pushvalue(lua, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bound->known_strings);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)slot + 1);
    lua_pop(lua, 1);
    bound->known_names[slot] = (known_name){.address = address, .text = name};
    return &bound->known_names[slot];
}

static void pay_for_long_name(lua_State *lua, const char *name)
{
    size_t length = name ? strlen(name) : 0;
    if (length > 32)
        wits_sandbox_pay(lua, length / 4);
}

const char *wits_bind_key_text(lua_State *lua, int index)
{
    wits_sandbox_enter(lua, FRAME_MEDIUM);
    const char *key = luaL_tolstring(lua, index, NULL);
    wits_sandbox_leave(lua, FRAME_MEDIUM);
    wits_sandbox_pay(lua, 12);
    return key;
}

symbol wits_bind_symbol(lua_State *lua, const char *name)
{
    bindings *bound = bindings_of(lua);
    const symbols *names = &bound->systems->scene->names;
    pay_for_long_name(lua, name);
    symbol *recent = &bound->recent_symbols[((uintptr_t)name >> 4) % RECENT_SYMBOLS];
    const char *guess = symbol_name(names, *recent);
    if (!name || !guess || strcmp(guess, name) != 0)
        *recent = wits_symbols_find(names, name);
    return *recent;
}

const char *wits_bind_check_name(lua_State *lua, const char *name)
{
    pay_for_long_name(lua, name);
    const char *objection = wits_symbols_objection(&bindings_of(lua)->systems->scene->names, name);
    if (objection)
        luaL_error(lua, "%s", objection);
    return name;
}

void wits_bind_mention(lua_State *lua, mention_role role, const char *name)
{
    bindings *bound = bindings_of(lua);
    uint32_t known = bound->mentions.entries.count;
    if (!name || bound->systems->scene->observing)
        return;
    mention_entry *entry = wits_mentions_add(&bound->mentions, role, name, strlen(name));
    if (bound->mentions.entries.count == known)
        return;
    const script_file *file = NULL;
    uint32_t line = 0;
    wits_sandbox_caller(lua, &file, &line);
    wits_mentions_locate(entry, file ? file->path : NULL, line, !file || file->stock);
}

const char *wits_bind_type_name(lua_State *lua, int index)
{
    static const char *const sorts[USERDATA_SORTS] = {
        "a vector", "a reference",  "a table",     "agent.facts", "a marker such as wits.arg",
        "a squad",  "the director", "agent.tuning"};
    static const char *const types[] = {[LUA_TNIL] = "nil",
                                        [LUA_TBOOLEAN] = "a boolean",
                                        [LUA_TLIGHTUSERDATA] = "userdata",
                                        [LUA_TNUMBER] = "a number",
                                        [LUA_TSTRING] = "a string",
                                        [LUA_TTABLE] = "a table",
                                        [LUA_TFUNCTION] = "a function",
                                        [LUA_TUSERDATA] = "userdata",
                                        [LUA_TTHREAD] = "a coroutine"};
    for (int sort = 0; sort < USERDATA_SORTS; sort++)
        if (wits_bind_to_userdata(lua, index, (userdata_sort)sort))
            return sorts[sort];
    return lua_isnone(lua, index) ? "nothing" : types[lua_type(lua, index)];
}

text *wits_bind_message(lua_State *lua)
{
    wits_text_clear(&bindings_of(lua)->message);
    return &bindings_of(lua)->message;
}

int wits_bind_raise(lua_State *lua)
{
    /* Most of these messages end in a hint, chosen from a few names. */
    wits_sandbox_pay(lua, 300 + bindings_of(lua)->message.length / 4);
    return luaL_error(lua, "%s", text_string(&bindings_of(lua)->message));
}
