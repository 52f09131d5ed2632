/* Options are read in one pass over those that are there, since asking Lua for each that might be costs far more. */
#include "script/bindings/options.h"

/* The key under the top of the stack. */
static const char *typed_key(lua_State *lua)
{
    return lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "(not a name)";
}

/* Its position in the list, or -1. */
static int known_key(lua_State *lua, const char *const *keys)
{
    known_name *known = bindings_name(lua, -2);
    if (known && known->options == keys)
        return known->option;
    const char *typed = known ? known->text : typed_key(lua);
    int at = 0;
    while (keys[at] && !option_keys_match(keys[at], typed))
        at++;
    if (known && keys[at]) {
        known->options = keys;
        known->option = at;
    }
    return keys[at] ? at : -1;
}

static void add_option(options *given, const char *key, int index)
{
    given->keys[given->count] = key;
    given->indices[given->count++] = index;
}

static void refuse_key(lua_State *lua, const char *method, const char *const *keys, const char *typed)
{
    spelling guess = {.typed = typed};
    wits_sandbox_pay_for_hint(lua, typed, MAX_OPTIONS);
    for (const char *const *key = keys; *key; key++)
        wits_spelling_offer(&guess, *key);
    text *message = wits_bind_message(lua);
    wits_text_add(message, "%s has no option `%s`", method, typed);
    wits_spelling_suggest(&guess, message);
    wits_bind_raise(lua);
}

/* Those that the table has by way of its metatable. */
static void read_inherited(options *given, int index, const char *const *keys)
{
    for (const char *const *key = keys; *key; key++) {
        if (option_at(given, *key))
            continue;
        if (lua_getfield(given->lua, index, *key) == LUA_TNIL)
            lua_pop(given->lua, 1);
        else
            add_option(given, *key, lua_gettop(given->lua));
    }
}

void wits_options_read(options *given, lua_State *lua, int index, const char *method, const char *const *keys)
{
    int type = lua_type(lua, index);
    given->lua = lua;
    given->count = 0;
    if (type == LUA_TNONE || type == LUA_TNIL)
        return;
    if (type != LUA_TTABLE)
        luaL_checktype(lua, index, LUA_TTABLE);
    luaL_checkstack(lua, 2 * MAX_OPTIONS + LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    uint32_t seen = 0; /* by position; two keys can differ only after a zero byte */
    /* Of several unknown keys the first in the alphabet is named, since Lua's own order differs between processes. */
    const char *unknown = NULL;
    uint64_t work = 10;
    for (lua_pushnil(lua); lua_next(lua, index);) {
        int key = known_key(lua, keys);
        work += 10;
        if (key >= 0 && !(seen >> key & 1)) {
            seen |= UINT32_C(1) << key;
            add_option(given, keys[key], top += 2);
            lua_pushvalue(lua, -2);
            continue;
        }
        const char *typed = typed_key(lua);
        unknown = !unknown || strcmp(typed, unknown) < 0 ? typed : unknown;
        lua_pop(lua, 1);
    }
    wits_sandbox_pay(lua, work);
    if (unknown)
        refuse_key(lua, method, keys, unknown);
    if (lua_getmetatable(lua, index)) {
        lua_pop(lua, 1);
        wits_sandbox_pay(lua, 80);
        read_inherited(given, index, keys);
    }
}

void wits_options_refuse_number(lua_State *lua, const char *key, double low, double high)
{
    wits_text_add(wits_bind_message(lua), "`%s` has to be a number from %g to %g", key, low, high);
    wits_bind_raise(lua);
}

bool wits_bind_locate(lua_State *lua, int index, located *found)
{
    const bindings *bound = bindings_of(lua);
    if (!lua_toboolean(lua, index))
        return false;
    found->id = wits_bind_to_id(lua, index);
    if (found->id)
        return wits_places_locate(bound->systems->places, bound->agent, wits_reference(found->id), &found->position);
    found->position = wits_bind_check_point(lua, index);
    return true;
}

bool wits_bind_locate_option(const options *given, const char *key, located *found)
{
    int at = option_at(given, key);
    return at && wits_bind_locate(given->lua, at, found);
}
