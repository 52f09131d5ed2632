/* Tables of options that are passed to a method. */
#include "script/bindings/bindings.h"

bool wits_bind_options(lua_State *lua, int index, const char *method, const char *const *keys)
{
    if (lua_isnoneornil(lua, index))
        return false;
    luaL_checktype(lua, index, LUA_TTABLE);
    /* Of several unknown keys the first in the alphabet is named, since Lua's own order differs between processes. */
    spelling guess = {0};
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *given = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "(not a name)";
        const char *const *key = keys;
        while (*key && strcmp(*key, given) != 0)
            key++;
        if (!*key && (!guess.typed || strcmp(given, guess.typed) < 0))
            guess.typed = given;
    }
    if (!guess.typed)
        return true;
    for (const char *const *key = keys; *key; key++)
        wits_spelling_offer(&guess, *key);
    text *message = wits_bind_message(lua);
    wits_text_add(message, "%s has no option `%s`", method, guess.typed);
    wits_spelling_suggest(&guess, message);
    return wits_bind_raise(lua);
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
