/* Values and tables: the plain data that passes between the game and its scripts. */
#ifndef WITS_VALUES_H
#define WITS_VALUES_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A map from integers, strings and ids to values. Entries are ordered by key: integers, then strings, then ids. A
 * list has the keys 1 to n, as in Lua. */
typedef struct wits_table wits_table;

typedef enum wits_value_type {
    WITS_NIL = 0,
    WITS_BOOLEAN,
    WITS_INTEGER,
    WITS_NUMBER,
    WITS_STRING,
    WITS_VECTOR,
    WITS_ID, /* an agent, entity, place or memory */
    WITS_TABLE
} wits_value_type;

/* A value never owns its string or table. The library copies what it is given. */
typedef struct wits_value {
    wits_value_type type; /* says which member of `as` is in use */
    union {
        wits_vec3 vector;
        bool boolean;
        int64_t integer;
        double number;
        const char *string;
        wits_id id;
        const wits_table *table;
    } as;
} wits_value;

/* Making a value: wits_nil, wits_boolean, wits_integer, wits_number, wits_string, wits_vector, wits_reference for an id
 * and wits_nested for a table. */
static inline wits_value wits_nil(void)
{
    wits_value value = {WITS_NIL, {{0, 0, 0}}};
    return value;
}

#define WITS_DEFINE_MAKER(function, tag, c_type, field)                                                                \
    static inline wits_value function(c_type field)                                                                    \
    {                                                                                                                  \
        wits_value value = wits_nil();                                                                                 \
        value.type = (tag);                                                                                            \
        value.as.field = field;                                                                                        \
        return value;                                                                                                  \
    }
WITS_DEFINE_MAKER(wits_boolean, WITS_BOOLEAN, bool, boolean)
WITS_DEFINE_MAKER(wits_integer, WITS_INTEGER, int64_t, integer)
WITS_DEFINE_MAKER(wits_number, WITS_NUMBER, double, number)
WITS_DEFINE_MAKER(wits_string, WITS_STRING, const char *, string)
WITS_DEFINE_MAKER(wits_vector, WITS_VECTOR, wits_vec3, vector)
WITS_DEFINE_MAKER(wits_reference, WITS_ID, wits_id, id)
WITS_DEFINE_MAKER(wits_nested, WITS_TABLE, const wits_table *, table)
#undef WITS_DEFINE_MAKER

/* An integer or a number as a double; `otherwise` for any other value. */
static inline double wits_to_number(wits_value value, double otherwise)
{
    if (value.type == WITS_INTEGER)
        return (double)value.as.integer;
    return value.type == WITS_NUMBER ? value.as.number : otherwise;
}

/* The string in a value, or `otherwise`. */
static inline const char *wits_to_string(wits_value value, const char *otherwise)
{
    return value.type == WITS_STRING ? value.as.string : otherwise;
}

/* The boolean in a value, or `otherwise`. */
static inline bool wits_to_boolean(wits_value value, bool otherwise)
{
    return value.type == WITS_BOOLEAN ? value.as.boolean : otherwise;
}

/* The vector in a value, or `otherwise`. */
static inline wits_vec3 wits_to_vector(wits_value value, wits_vec3 otherwise)
{
    return value.type == WITS_VECTOR ? value.as.vector : otherwise;
}

/* The id in a value, or WITS_NONE. */
static inline wits_id wits_to_id(wits_value value)
{
    return value.type == WITS_ID ? value.as.id : WITS_NONE;
}

/* The table in a value, or NULL. */
static inline const wits_table *wits_to_table(wits_value value)
{
    return value.type == WITS_TABLE ? value.as.table : NULL;
}

/* Reading. NULL reads as an empty table, and whatever is missing reads as nil. Strings and tables in the result last
 * until the table changes or is released. */
WITS_API size_t wits_table_count(const wits_table *table);
WITS_API wits_value wits_table_key(const wits_table *table, size_t index);   /* index counts from 0 */
WITS_API wits_value wits_table_value(const wits_table *table, size_t index); /* index counts from 0 */
WITS_API wits_value wits_table_find(const wits_table *table, wits_value key);
WITS_API wits_value wits_table_get(const wits_table *table, const char *name);
WITS_API size_t wits_table_length(const wits_table *table); /* n, where the keys 1 to n are all present */

/* A new, empty table, or NULL when out of memory. Every `wits_table *` that the library returns is the caller's to
 * release, before the runtime is destroyed; a `const wits_table *` is not. */
WITS_API wits_table *wits_table_create(wits_runtime *runtime);
WITS_API void wits_table_release(wits_table *table);

/* Stores a copy of `value`; nil removes the entry. Tables nest at most WITS_MAX_TABLE_DEPTH deep. A failure
 * here leaves no message in wits_last_error. */
#define WITS_MAX_TABLE_DEPTH 8
WITS_API wits_status wits_table_put(wits_table *table, wits_value key, wits_value value);
WITS_API wits_status wits_table_set(wits_table *table, const char *name, wits_value value);

#ifdef __cplusplus
}
#endif

#endif
