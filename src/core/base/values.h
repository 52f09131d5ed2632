/* Owned values. An owned value is a wits_value that holds a reference count on its string or table; any other is
 * borrowed. */
#ifndef WITS_BASE_VALUES_H
#define WITS_BASE_VALUES_H

#include "support/array.h"
#include "support/prefetch.h"
#include "support/strings.h"
#include "support/text.h"

#include <wits/values.h>

/* What a value holds, apart from its type. Tables are a large part of an agent's memory, so the rare vector is kept in
 * a block of its own. */
typedef union packed_value {
    uint64_t bits;
    int64_t integer;
    const char *string;
    wits_table *table;
    wits_vec3 *vector;
} packed_value;

typedef struct table_entry {
    packed_value key, value; /* both owned */
    uint32_t rank;           /* the key's type, and then a string's first letters: this orders most keys alone */
    uint8_t type;            /* of the value */
} table_entry;

enum {
    RANK_TYPE_SHIFT = 29
};

/* Storing a table in another copies it, so tables form trees. Sharing one is for snapshots that nobody writes. */
struct wits_table {
    heap *memory;
    uint32_t owners;
    uint8_t level; /* how many tables it sits inside */
    bool failed;   /* a table_add_* call ran out of memory, here or in a nested table */
    ARRAY(table_entry) entries;
};

static inline wits_value value_unpack(unsigned type, packed_value packed)
{
    wits_value value = {.type = (wits_value_type)type};
    if (type == WITS_VECTOR)
        value.as.vector = *packed.vector;
    else
        memcpy(&value.as, &packed, sizeof packed);
    return value;
}

/* The same as wits_table_key and wits_table_value, for an index that is in range. */
static inline wits_value table_key_at(const wits_table *table, uint32_t index)
{
    return value_unpack(table->entries.items[index].rank >> RANK_TYPE_SHIFT, table->entries.items[index].key);
}

static inline wits_value table_value_at(const wits_table *table, uint32_t index)
{
    return value_unpack(table->entries.items[index].type, table->entries.items[index].value);
}

/* NULL is allowed. It reads the table itself, so that is best prefetched earlier. */
static inline void table_prefetch_entries(const wits_table *table)
{
    if (table)
        array_prefetch(&table->entries);
}

/* Makes `*copy` an owned, deep copy of `value`, or nil on failure. */
wits_status wits_value_copy(heap *memory, wits_value value, wits_value *copy);
/* Releases an owned value and makes it nil. */
void wits_value_release(heap *memory, wits_value *value);
/* Deep equality, in which 1 equals 1.0. */
bool wits_value_equal(wits_value a, wits_value b);
/* The same on every platform, for values that are the same to the bit. */
uint64_t wits_value_hash(wits_value value);
/* "a boolean", "a string" and so on, for messages. */
const char *wits_value_type_name(wits_value_type type);

/* False only for nil and false, as in Lua. */
static inline bool value_is_true(wits_value value)
{
    return value.type == WITS_BOOLEAN ? value.as.boolean : value.type != WITS_NIL;
}

/* An id, a point, or nil for none. */
static inline bool value_is_reference(wits_value value)
{
    return value.type == WITS_NIL || value.type == WITS_ID || value.type == WITS_VECTOR;
}

/* NULL when out of memory. */
wits_table *wits_table_new(heap *memory);
wits_table *wits_table_copy(heap *memory, const wits_table *table);
/* A quick way to make many tables with the same few keys. The new one has key i of `keys`, which are all names, with a
 * copy of `*values[i]` unless that pointer is NULL. There is at least one value, and none is nil or a table. NULL when
 * out of memory. */
wits_table *wits_table_with_keys(const wits_table *keys, const wits_value *const *values);
/* Adds an owner, who calls wits_table_release. NULL is allowed. */
wits_table *wits_table_share(const wits_table *table);
/* The index of the first entry whose key comes after `key`; nil comes before all. */
size_t wits_table_index_after(const wits_table *table, wits_value key);

/* For loading: adds an entry after the others, and takes over `value` if it succeeds. WITS_DAMAGED for nil, or for a
 * key that is invalid or out of order. */
wits_status wits_table_append(wits_table *table, wits_value key, wits_value value);

/* Building a description. A NULL name appends to the list, a NULL table is ignored, and a failure is remembered in
 * `failed`, so that the builder checks once, with wits_table_is_whole. */
void wits_table_add(wits_table *table, const char *name, wits_value value);
/* A new table inside `table`, which owns it. */
wits_table *wits_table_add_table(wits_table *table, const char *name);
/* The text as a string. */
void wits_table_add_text(wits_table *table, const char *name, const text *content);
bool wits_table_is_whole(const wits_table *table);

/* Nil for NULL. */
static inline wits_value value_from_string(const char *string)
{
    return string ? wits_string(string) : wits_nil();
}

/* Nil for WITS_NONE. */
static inline wits_value value_from_id(wits_id id)
{
    return id ? wits_reference(id) : wits_nil();
}

#endif
