/* Values, and the tables that hold them. Entries are kept sorted by key, so that their order is the same everywhere. */
#include "core/base/values.h"

#include "core/base/vector.h"
#include "support/enum_counts.h"
#include "support/hash.h"

wits_status wits_value_copy(heap *memory, wits_value value, wits_value *copy)
{
    *copy = wits_nil();
    if ((unsigned)value.type >= VALUE_TYPE_COUNT || (value.type == WITS_STRING && !value.as.string))
        return WITS_INVALID;
    if (value.type == WITS_STRING && !(value.as.string = wits_string_copy(memory, value.as.string)))
        return WITS_OUT_OF_MEMORY;
    if (value.type == WITS_TABLE && !(value.as.table = wits_table_copy(memory, value.as.table)))
        return WITS_OUT_OF_MEMORY;
    *copy = value;
    return WITS_OK;
}

void wits_value_release(heap *memory, wits_value *value)
{
    if (value->type == WITS_STRING)
        wits_string_release(memory, value->as.string);
    else if (value->type == WITS_TABLE)
        wits_table_release((wits_table *)value->as.table);
    *value = wits_nil();
}

static bool tables_equal(const wits_table *a, const wits_table *b)
{
    if (a == b)
        return true;
    if (wits_table_count(a) != wits_table_count(b))
        return false;
    for (size_t i = 0; i < wits_table_count(a); i++)
        if (!wits_value_equal(wits_table_key(a, i), wits_table_key(b, i)) ||
            !wits_value_equal(wits_table_value(a, i), wits_table_value(b, i)))
            return false;
    return true;
}

bool wits_value_equal(wits_value a, wits_value b)
{
    if (a.type != b.type)
        return wits_to_number(a, NAN) == wits_to_number(b, NAN);
    switch (a.type) {
    case WITS_BOOLEAN:
        return a.as.boolean == b.as.boolean;
    case WITS_INTEGER:
        return a.as.integer == b.as.integer;
    case WITS_NUMBER:
        return a.as.number == b.as.number;
    case WITS_STRING:
        return strcmp(a.as.string, b.as.string) == 0;
    case WITS_VECTOR:
        return vec_equal(a.as.vector, b.as.vector);
    case WITS_ID:
        return a.as.id == b.as.id;
    case WITS_TABLE:
        return tables_equal(a.as.table, b.as.table);
    default:
        return true;
    }
}

uint64_t wits_value_hash(wits_value value)
{
    uint64_t hash = value.type;
    switch (value.type) {
    case WITS_BOOLEAN:
        return hash_combine(hash, value.as.boolean);
    case WITS_INTEGER:
        return hash_combine(hash, (uint64_t)value.as.integer);
    case WITS_NUMBER:
        return hash_mix(hash_number(hash, value.as.number));
    case WITS_STRING:
        return hash_bytes(value.as.string, strlen(value.as.string));
    case WITS_VECTOR:
        return hash_mix(hash_point(hash, value.as.vector));
    case WITS_ID:
        return hash_combine(hash, value.as.id);
    default:
        for (size_t i = 0; i < wits_table_count(wits_to_table(value)); i++)
            hash = hash_combine(hash + wits_value_hash(wits_table_key(value.as.table, i)),
                                wits_value_hash(wits_table_value(value.as.table, i)));
        return hash;
    }
}

const char *wits_value_type_name(wits_value_type type)
{
    static const char *const names[] = {"nil",      "a boolean", "an integer",  "a number",
                                        "a string", "a vector",  "a reference", "a table"};
    return (size_t)type < COUNT_OF(names) ? names[type] : "a value of no known type";
}

static bool is_key(wits_value key)
{
    return key.type == WITS_INTEGER || key.type == WITS_ID || (key.type == WITS_STRING && key.as.string);
}

static int compare_keys(const wits_value *a, const wits_value *b)
{
    if (a->type != b->type)
        return a->type < b->type ? -1 : 1;
    if (a->type == WITS_STRING)
        return *a->as.string != *b->as.string ? (unsigned char)*a->as.string - (unsigned char)*b->as.string
                                              : strcmp(a->as.string, b->as.string);
    if (a->type == WITS_ID)
        return (a->as.id > b->as.id) - (a->as.id < b->as.id);
    return (a->as.integer > b->as.integer) - (a->as.integer < b->as.integer);
}

/* Where the key is, or where it would go. */
static uint32_t locate(const wits_table *table, const wits_value *key, bool *found)
{
    uint32_t low = 0;
    uint32_t high = table ? table->entries.count : 0;
    *found = false;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_keys(&table->entries.items[middle].key, key);
        if (order == 0) {
            *found = true;
            return middle;
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t wits_table_count(const wits_table *table)
{
    return table ? table->entries.count : 0;
}

wits_value wits_table_key(const wits_table *table, size_t index)
{
    return index < wits_table_count(table) ? table->entries.items[index].key : wits_nil();
}

wits_value wits_table_value(const wits_table *table, size_t index)
{
    return index < wits_table_count(table) ? table->entries.items[index].value : wits_nil();
}

wits_value wits_table_find(const wits_table *table, wits_value key)
{
    bool found = false;
    uint32_t index = is_key(key) ? locate(table, &key, &found) : 0;
    return found ? table->entries.items[index].value : wits_nil();
}

wits_value wits_table_get(const wits_table *table, const char *name)
{
    return wits_table_find(table, wits_string(name));
}

size_t wits_table_index_after(const wits_table *table, wits_value key)
{
    bool found = false;
    uint32_t index = is_key(key) ? locate(table, &key, &found) : 0;
    return (size_t)index + found;
}

bool wits_table_is_in_order(const wits_table *table)
{
    const table_entry *entries = table->entries.items;
    for (uint32_t i = 0; i < table->entries.count; i++)
        if (!is_key(entries[i].key) || entries[i].value.type == WITS_NIL ||
            (i > 0 && compare_keys(&entries[i - 1].key, &entries[i].key) >= 0))
            return false;
    return true;
}

size_t wits_table_length(const wits_table *table)
{
    /* After the first gap, each sorted integer key is greater than its position, so a binary search finds the gap. */
    size_t first = wits_table_index_after(table, wits_integer(0));
    size_t low = 0;
    size_t high = wits_table_count(table) - first;
    while (low < high) {
        size_t length = low + (high - low + 1) / 2;
        wits_value key = wits_table_key(table, first + length - 1);
        if (key.type == WITS_INTEGER && key.as.integer == (int64_t)length)
            low = length;
        else
            high = length - 1;
    }
    return low;
}

wits_table *wits_table_new(heap *memory)
{
    wits_table *table = wits_heap_alloc(memory, sizeof *table);
    if (table)
        *table = (wits_table){.memory = memory, .owners = 1};
    return table;
}

wits_table *wits_table_share(const wits_table *table)
{
    wits_table *shared = (wits_table *)table;
    if (shared)
        shared->owners++;
    return shared;
}

static void release_entry(heap *memory, table_entry *entry)
{
    wits_value_release(memory, &entry->key);
    wits_value_release(memory, &entry->value);
}

void wits_table_release(wits_table *table)
{
    WITS_ASSERT(!table || table->owners > 0);
    if (!table || --table->owners > 0)
        return;
    for (uint32_t i = 0; i < table->entries.count; i++)
        release_entry(table->memory, &table->entries.items[i]);
    array_free(table->memory, &table->entries);
    wits_heap_free(table->memory, table, sizeof *table);
}

/* Sets the nesting level of a fresh copy, and of the tables in it. False if that is too deep. */
static bool settle_at(wits_value value, unsigned level)
{
    if (value.type != WITS_TABLE)
        return true;
    wits_table *table = (wits_table *)value.as.table;
    table->level = (uint8_t)level;
    bool fits = level < WITS_MAX_TABLE_DEPTH;
    for (uint32_t i = 0; fits && i < table->entries.count; i++)
        fits = settle_at(table->entries.items[i].value, level + 1);
    return fits;
}

/* Keys are shared with the original if it is in the same heap, so that a snapshot of props costs only its entries. */
static bool append_copy(wits_table *copy, const wits_table *original, const table_entry *entry)
{
    table_entry *added = &copy->entries.items[copy->entries.count++];
    added->key = entry->key;
    if (entry->key.type == WITS_STRING && original->memory == copy->memory)
        wits_string_share(entry->key.as.string);
    else if (wits_value_copy(copy->memory, entry->key, &added->key) != WITS_OK)
        return false;
    return wits_value_copy(copy->memory, entry->value, &added->value) == WITS_OK && settle_at(added->value, 1);
}

wits_table *wits_table_copy(heap *memory, const wits_table *table)
{
    wits_table *copy = wits_table_new(memory);
    bool whole = copy && array_reserve(memory, &copy->entries, wits_table_count(table));
    for (size_t i = 0; whole && i < wits_table_count(table); i++)
        whole = append_copy(copy, table, &table->entries.items[i]);
    if (whole)
        return copy;
    wits_table_release(copy);
    return NULL;
}

/* Takes over `value` if it succeeds. */
static bool insert(wits_table *table, uint32_t index, wits_value key, wits_value value)
{
    WITS_ASSERT(index <= table->entries.count);
    table_entry entry = {key, value};
    if (!array_reserve(table->memory, &table->entries, table->entries.count + 1) ||
        (key.type == WITS_STRING && !(entry.key.as.string = wits_string_name(table->memory, key.as.string))))
        return false;
    table_entry *at = table->entries.items + index;
    memmove(at + 1, at, (table->entries.count++ - index) * sizeof *at);
    *at = entry;
    return true;
}

wits_status wits_table_put(wits_table *table, wits_value key, wits_value value)
{
    if (!table || !is_key(key))
        return WITS_INVALID;
    bool found;
    uint32_t index = locate(table, &key, &found);
    if (value.type == WITS_NIL) {
        if (found) {
            release_entry(table->memory, &table->entries.items[index]);
            array_remove(&table->entries, index);
        }
        return WITS_OK;
    }
    if (found && wits_to_table(value) && wits_to_table(table->entries.items[index].value) == value.as.table)
        return WITS_OK;
    wits_value copy;
    wits_status status = wits_value_copy(table->memory, value, &copy);
    if (status == WITS_OK && !settle_at(copy, table->level + 1U))
        status = WITS_LIMIT;
    if (status == WITS_OK && !found && !insert(table, index, key, copy))
        status = WITS_OUT_OF_MEMORY;
    if (status != WITS_OK) {
        wits_value_release(table->memory, &copy);
    } else if (found) {
        wits_value_release(table->memory, &table->entries.items[index].value);
        table->entries.items[index].value = copy;
    }
    return status;
}

wits_status wits_table_set(wits_table *table, const char *name, wits_value value)
{
    return wits_table_put(table, wits_string(name), value);
}

static wits_value key_for(const wits_table *table, const char *name)
{
    return name ? wits_string(name) : wits_integer((int64_t)wits_table_length(table) + 1);
}

/* A description wraps the game's own tables in a few more, so the limit on depth does not apply to it. */
static wits_value add_copy(wits_table *table, const char *name, wits_value value)
{
    if (!table || value.type == WITS_NIL)
        return wits_nil();
    wits_value key = key_for(table, name);
    wits_value copy;
    bool found;
    uint32_t index = locate(table, &key, &found);
    if (found)
        wits_table_put(table, key, wits_nil());
    if (wits_value_copy(table->memory, value, &copy) != WITS_OK || !insert(table, index, key, copy)) {
        wits_value_release(table->memory, &copy);
        table->failed = true;
    }
    return copy;
}

void wits_table_add(wits_table *table, const char *name, wits_value value)
{
    add_copy(table, name, value);
}

wits_table *wits_table_add_table(wits_table *table, const char *name)
{
    return (wits_table *)wits_to_table(add_copy(table, name, wits_nested(NULL)));
}

void wits_table_add_text(wits_table *table, const char *name, const text *content)
{
    wits_table_add(table, name, wits_string(text_string(content)));
    if (table && content->failed)
        table->failed = true;
}

bool wits_table_is_whole(const wits_table *table)
{
    if (!table || table->failed)
        return false;
    for (uint32_t i = 0; i < table->entries.count; i++) {
        const wits_table *inner = wits_to_table(table->entries.items[i].value);
        if (inner && !wits_table_is_whole(inner))
            return false;
    }
    return true;
}
