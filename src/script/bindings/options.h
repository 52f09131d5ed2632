/* Tables of options that are passed to a method. */
#ifndef WITS_BINDINGS_OPTIONS_H
#define WITS_BINDINGS_OPTIONS_H

#include "script/bindings/bindings.h"

enum {
    MAX_OPTIONS = 13 /* of one method */
};

/* The options that were given, which are few of those that could be. Their values are on the stack. */
typedef struct options {
    lua_State *lua;
    int count;
    const char *keys[MAX_OPTIONS];
    int indices[MAX_OPTIONS]; /* of their values */
} options;

/* Reads argument `index`, which may be left out, and leaves its values on the stack. A key that is not among `keys`,
 * which ends in NULL, is an error. */
void wits_options_read(options *given, lua_State *lua, int index, const char *method, const char *const *keys);

static inline bool option_keys_match(const char *a, const char *b)
{
    return a[0] == b[0] && (a == b || strcmp(a, b) == 0);
}

/* Where an option's value is on the stack, or 0 if it was not given. */
static inline int option_at(const options *given, const char *key)
{
    for (int i = 0; i < given->count; i++)
        if (option_keys_match(given->keys[i], key))
            return given->indices[i];
    return 0;
}

/* Whether it was given, and is not false. */
static inline bool option_is_true(const options *given, const char *key)
{
    int at = option_at(given, key);
    return at && lua_toboolean(given->lua, at);
}

void wits_options_refuse_number(lua_State *lua, const char *key, double low, double high);

static inline double wits_options_check_number(lua_State *lua, int at, const char *key, double low, double high)
{
    double number = lua_tonumber(lua, at);
    if (lua_type(lua, at) != LUA_TNUMBER || !(number >= low && number <= high))
        wits_options_refuse_number(lua, key, low, high);
    return number;
}

static inline double option_number(const options *given, const char *key, double otherwise, double low, double high)
{
    int at = option_at(given, key);
    return at ? wits_options_check_number(given->lua, at, key, low, high) : otherwise;
}

/* Where the running agent believes the reference at `index` to be. False for nil, for wits.none, and for a handle on
 * something whose whereabouts it does not know. */
bool wits_bind_locate(lua_State *lua, int index, located *found);
/* The same for an option. */
bool wits_bind_locate_option(const options *given, const char *key, located *found);

#endif
