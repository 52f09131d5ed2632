/* The order of a table's keys, which owes nothing to hashes or addresses: numbers rising, strings by their bytes,
 * false, true, userdata by `__rank`, and then whatever else in the order that it was made. */
#ifndef WITS_SANDBOX_KEYS_H
#define WITS_SANDBOX_KEYS_H

#include "script/sandbox/state.h"

typedef enum key_class {
    KEY_INTEGER,
    KEY_FLOAT,
    KEY_STRING,
    KEY_BOOLEAN,
    KEY_USERDATA,
    KEY_OBJECT
} key_class;

typedef struct sort_key {
    key_class kind;
    uint32_t slot; /* in the table that holds the keys of a sorted_keys */
    union {
        lua_Integer integer; /* also a boolean, or a rank */
        double number;
        const char *characters;
    } as;
    uint64_t extra; /* the length of a string, or the birth of an object */
} sort_key;

typedef struct sorted_keys {
    uint64_t call; /* the one that it was made in */
    uint32_t count, position;
    sort_key keys[];
} sorted_keys;

/* It is valid while the value at `index` is alive. */
sort_key wits_keys_describe(lua_State *lua, int index);
/* Below zero if `a` comes first. */
int wits_keys_compare(const sort_key *a, const sort_key *b);

/* Raises an error for the second key of a table that has no birth to be ordered by. */
void wits_keys_check_orderable(lua_State *lua, const sort_key *key, bool *seen_birthless);

/* `is_list` may be NULL, and tells whether the keys are exactly those from 1 to the count. */
uint32_t wits_keys_count(lua_State *lua, int index, bool *is_list);

/* Pushes a userdata with the `count` keys of the table at `index`, and then the table that its slots refer to, which is
 * also its user value. May raise an error. */
sorted_keys *wits_keys_push_sorted(lua_State *lua, int index, uint32_t count);

#endif
