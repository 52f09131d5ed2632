/* Tables of options that are passed to a method. */
#include "script/bindings/bindings.h"

bool wits_bind_options(lua_State *lua, int index, const char *method, const char *const *keys)
{
    if (lua_isnoneornil(lua, index))
        return false;
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        spelling guess = {.typed = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "(not a name)"};
        const char *const *key = keys;
        while (*key && strcmp(*key, guess.typed) != 0)
            key++;
        if (*key)
            continue;
        for (key = keys; *key; key++)
            wits_spelling_offer(&guess, *key);
        text *message = wits_bind_message(lua);
        wits_text_add(message, "%s has no option `%s`", method, guess.typed);
        wits_spelling_suggest(&guess, message);
        wits_bind_raise(lua);
    }
    return true;
}

double wits_bind_number_option(lua_State *lua, int index, const char *key, double otherwise, double low, double high)
{
    int type = lua_getfield(lua, index, key);
    double number = type == LUA_TNIL ? otherwise : lua_tonumber(lua, -1);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !(number >= low && number <= high))) {
        wits_text_add(wits_bind_message(lua), "`%s` has to be a number from %g to %g", key, low, high);
        wits_bind_raise(lua);
    }
    lua_pop(lua, 1);
    return number;
}
