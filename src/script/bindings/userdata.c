/* Our userdata: making it, telling its sorts apart, and raising errors about it. */
#include "script/bindings/bindings.h"

/* Sets our userdata apart from any of the sandbox's own. */
#define SORT_TAG 0x57495400U

void wits_bind_metatable(lua_State *lua, userdata_sort sort, const char *name, const luaL_Reg *functions)
{
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__type");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    bindings_of(lua)->metatables[sort] = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void *wits_bind_new_userdata(lua_State *lua, userdata_sort sort, size_t size, int user_values)
{
    uint32_t *block = memset(lua_newuserdatauv(lua, size, user_values), 0, size);
    *block = SORT_TAG + sort;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->metatables[sort]);
    lua_setmetatable(lua, -2);
    return block;
}

void *wits_bind_to_userdata(lua_State *lua, int index, userdata_sort sort)
{
    uint32_t *block = lua_touserdata(lua, index);
    return block && lua_rawlen(lua, index) >= sizeof *block && *block == SORT_TAG + sort ? block : NULL;
}

const char *wits_bind_type_name(lua_State *lua, int index)
{
    static const char *const sorts[USERDATA_SORTS] = {
        "a vector", "a reference", "a table", "agent.facts", "a marker such as wits.arg", "a squad", "the director"};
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
    return luaL_error(lua, "%s", text_string(&bindings_of(lua)->message));
}
