/* run_lua SCRIPT ARGUMENTS: runs the generator on the build machine, which need have no Lua program. */
#include <lauxlib.h>
#include <lualib.h>

int main(int count, char **arguments)
{
    lua_State *lua = luaL_newstate();
    if (!lua || count < 2)
        return 2;
    luaL_openlibs(lua);
    lua_newtable(lua);
    for (int i = 1; i < count; i++) {
        lua_pushstring(lua, arguments[i]);
        lua_rawseti(lua, -2, i - 1);
    }
    lua_setglobal(lua, "arg");
    int failed = luaL_dofile(lua, arguments[1]);
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return failed;
}
