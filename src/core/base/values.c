/* Values, and the tables that hold them. Entries are kept sorted by key, so that their order is the same everywhere. */
#include "core/base/values.h"

#include "core/base/vector.h"
#include "support/enum_counts.h"
#include "support/hash.h"

enum {
    FIRST_ENTRIES = 4 /* most tables are the few values of an event or a notice */
};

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

/* Ranks rise with keys. Three letters and the top five bits of a fourth fit beneath the type. */
static inline uint32_t rank_of_name(const char *name)
{
    const unsigned char *letters = (const unsigned char *)name;
    uint32_t second = letters[0] ? letters[1] : 0;
    uint32_t third = second ? letters[2] : 0;
    uint32_t fourth = third ? letters[3] : 0;
    return (uint32_t)WITS_STRING << RANK_TYPE_SHIFT | (uint32_t)letters[0] << 21 | second << 13 | third << 5 |
           fourth >> 3;
}

static inline packed_value pack(const wits_value *value)
{
    packed_value packed;
    memcpy(&packed, &value->as, sizeof packed);
    return packed;
}

/* An entry with a borrowed key and no value. */
static inline table_entry entry_for(const wits_value *key)
{
    uint32_t rank = key->type == WITS_STRING ? rank_of_name(key->as.string) : (uint32_t)key->type << RANK_TYPE_SHIFT;
    return (table_entry){.key = pack(key), .rank = rank};
}

static inline bool has_name(const table_entry *entry)
{
    return entry->rank >> RANK_TYPE_SHIFT == WITS_STRING;
}

static inline int compare_keys(const table_entry *a, const table_entry *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (has_name(b))
        return strcmp(a->key.string, b->key.string);
    if (b->rank >> RANK_TYPE_SHIFT == WITS_ID)
        return (a->key.bits > b->key.bits) - (a->key.bits < b->key.bits);
    return (a->key.integer > b->key.integer) - (a->key.integer < b->key.integer);
}

/* Returns the key's entry, or NULL. `*index` is where it is, or where it would go. */
static inline table_entry *locate(const wits_table *table, const table_entry *sought, uint32_t *index)
{
    uint32_t low = 0;
    uint32_t high = table ? table->entries.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_keys(&table->entries.items[middle], sought);
        if (order == 0)
            return &table->entries.items[*index = middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return NULL;
}

size_t wits_table_count(const wits_table *table)
{
    return table ? table->entries.count : 0;
}

wits_value wits_table_key(const wits_table *table, size_t index)
{
    return index < wits_table_count(table) ? table_key_at(table, (uint32_t)index) : wits_nil();
}

wits_value wits_table_value(const wits_table *table, size_t index)
{
    return index < wits_table_count(table) ? table_value_at(table, (uint32_t)index) : wits_nil();
}

static inline wits_value find(const wits_table *table, table_entry sought)
{
    uint32_t index;
    const table_entry *found = locate(table, &sought, &index);
    return found ? value_unpack(found->type, found->value) : wits_nil();
}

wits_value wits_table_find(const wits_table *table, wits_value key)
{
    return is_key(key) ? find(table, entry_for(&key)) : wits_nil();
}

wits_value wits_table_get(const wits_table *table, const char *name)
{
    return name && table ? find(table, (table_entry){.key.string = name, .rank = rank_of_name(name)}) : wits_nil();
}

size_t wits_table_index_after(const wits_table *table, wits_value key)
{
    if (!is_key(key))
        return 0;
    uint32_t index;
    table_entry sought = entry_for(&key);
    return locate(table, &sought, &index) ? (size_t)index + 1 : index;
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

static inline void release_value(heap *memory, const table_entry *entry)
{
    if (entry->type == WITS_STRING)
        wits_string_release(memory, entry->value.string);
    else if (entry->type == WITS_TABLE)
        wits_table_release(entry->value.table);
    else if (entry->type == WITS_VECTOR)
        wits_heap_free(memory, entry->value.vector, sizeof(wits_vec3));
}

static inline void release_entry(heap *memory, const table_entry *entry)
{
    if (has_name(entry))
        wits_string_release(memory, entry->key.string);
    release_value(memory, entry);
}

static void destroy(wits_table *table)
{
    for (uint32_t i = 0; i < table->entries.count; i++)
        release_entry(table->memory, &table->entries.items[i]);
    if (table->entries.items)
        array_free(table->memory, &table->entries);
    wits_heap_free(table->memory, table, sizeof *table);
}

void wits_table_release(wits_table *table)
{
    WITS_ASSERT(!table || table->owners > 0);
    if (table && --table->owners == 0)
        destroy(table);
}

/* Sets the nesting level of a fresh copy, and of the tables in it. False if that is too deep. */
static bool settle_at(const table_entry *entry, unsigned level)
{
    if (entry->type != WITS_TABLE)
        return true;
    wits_table *table = entry->value.table;
    table->level = (uint8_t)level;
    bool fits = level < WITS_MAX_TABLE_DEPTH;
    for (uint32_t i = 0; fits && i < table->entries.count; i++)
        fits = settle_at(&table->entries.items[i], level + 1);
    return fits;
}

/* Gives an entry that has no value a deep copy of `value`. It still has none after a failure. */
static inline wits_status copy_into(heap *memory, table_entry *entry, const wits_value *value)
{
    packed_value packed = pack(value);
    if ((unsigned)value->type >= VALUE_TYPE_COUNT || (value->type == WITS_STRING && !packed.string))
        return WITS_INVALID;
    if ((value->type == WITS_STRING && !(packed.string = wits_string_name(memory, packed.string))) ||
        (value->type == WITS_TABLE && !(packed.table = wits_table_copy(memory, packed.table))) ||
        (value->type == WITS_VECTOR && !(packed.vector = wits_heap_alloc(memory, sizeof(wits_vec3)))))
        return WITS_OUT_OF_MEMORY;
    if (value->type == WITS_VECTOR)
        *packed.vector = value->as.vector;
    entry->value = packed;
    entry->type = (uint8_t)value->type;
    return WITS_OK;
}

/* Strings are shared with the original if it is in the same heap, so that a snapshot of props costs only its entries.
 */
static bool append_copy(wits_table *copy, const wits_table *original, uint32_t index)
{
    bool shares = original->memory == copy->memory;
    table_entry entry = original->entries.items[index];
    if (has_name(&entry) && !(entry.key.string = shares ? wits_string_share(entry.key.string)
                                                        : wits_string_copy(copy->memory, entry.key.string)))
        return false;
    table_entry *added = &copy->entries.items[copy->entries.count++];
    *added = entry;
    if (entry.type == WITS_STRING && shares)
        return wits_string_share(entry.value.string) != NULL;
    if (entry.type != WITS_STRING && entry.type != WITS_VECTOR && entry.type != WITS_TABLE)
        return true;
    wits_value value = table_value_at(original, index);
    added->type = WITS_NIL;
    return copy_into(copy->memory, added, &value) == WITS_OK && settle_at(added, 1);
}

/* Gives a table that has no room its first. */
static bool make_room(wits_table *table, uint32_t count)
{
    table->entries.items = wits_heap_alloc(table->memory, count * sizeof(table_entry));
    table->entries.capacity = table->entries.items ? count : 0;
    return table->entries.items != NULL;
}

wits_table *wits_table_copy(heap *memory, const wits_table *table)
{
    uint32_t count = table ? table->entries.count : 0;
    wits_table *copy = wits_table_new(memory);
    bool whole = copy && (count == 0 || make_room(copy, count));
    for (uint32_t i = 0; whole && i < count; i++)
        whole = append_copy(copy, table, i);
    if (whole)
        return copy;
    wits_table_release(copy);
    return NULL;
}

wits_table *wits_table_with_keys(const wits_table *keys, const wits_value *const *values)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < keys->entries.count; i++)
        count += values[i] != NULL;
    wits_table *table = wits_table_new(keys->memory);
    bool whole = table && make_room(table, count);
    for (uint32_t i = 0; whole && table->entries.count < count; i++) {
        if (!values[i])
            continue;
        const table_entry *model = &keys->entries.items[i];
        table_entry *added = &table->entries.items[table->entries.count++];
        *added = (table_entry){.key.string = wits_string_share(model->key.string), .rank = model->rank};
        whole = copy_into(table->memory, added, values[i]) == WITS_OK;
    }
    if (whole)
        return table;
    wits_table_release(table);
    return NULL;
}

/* Copies the entry's key, and takes over its value if it succeeds. */
static inline bool insert(wits_table *table, uint32_t index, table_entry entry)
{
    WITS_ASSERT(index <= table->entries.count);
    bool has_room = table->entries.items ? array_reserve(table->memory, &table->entries, table->entries.count + 1)
                                         : make_room(table, FIRST_ENTRIES);
    if (!has_room || (has_name(&entry) && !(entry.key.string = wits_string_name(table->memory, entry.key.string))))
        return false;
    table_entry *at = table->entries.items + index;
    if (index < table->entries.count)
        memmove(at + 1, at, (table->entries.count - index) * sizeof *at);
    table->entries.count++;
    *at = entry;
    return true;
}

/* Puts the entry in the place of any other with its key, and takes over its value whether or not it succeeds. */
static inline bool store(wits_table *table, table_entry entry)
{
    uint32_t index;
    table_entry *found = locate(table, &entry, &index);
    if (found) {
        release_value(table->memory, found);
        found->value = entry.value;
        found->type = entry.type;
    } else if (!insert(table, index, entry)) {
        release_value(table->memory, &entry);
        return false;
    }
    return true;
}

wits_status wits_table_append(wits_table *table, wits_value key, wits_value value)
{
    if (!is_key(key) || value.type == WITS_NIL)
        return WITS_DAMAGED;
    uint32_t count = table->entries.count;
    table_entry entry = entry_for(&key);
    if (count > 0 && compare_keys(&table->entries.items[count - 1], &entry) >= 0)
        return WITS_DAMAGED;
    if (value.type == WITS_VECTOR)
        return copy_into(table->memory, &entry, &value) == WITS_OK && store(table, entry) ? WITS_OK
                                                                                          : WITS_OUT_OF_MEMORY;
    entry.value = pack(&value);
    entry.type = (uint8_t)value.type;
    return insert(table, count, entry) ? WITS_OK : WITS_OUT_OF_MEMORY;
}

wits_status wits_table_put(wits_table *table, wits_value key, wits_value value)
{
    if (!table || !is_key(key))
        return WITS_INVALID;
    table_entry entry = entry_for(&key);
    if (value.type == WITS_NIL || value.type == WITS_TABLE) {
        uint32_t index;
        const table_entry *found = locate(table, &entry, &index);
        if (found && value.type == WITS_NIL) {
            release_entry(table->memory, found);
            array_remove(&table->entries, index);
        }
        if (value.type == WITS_NIL || (found && found->type == WITS_TABLE && found->value.table == value.as.table))
            return WITS_OK;
    }
    wits_status status = copy_into(table->memory, &entry, &value);
    if (status != WITS_OK)
        return status;
    if (!settle_at(&entry, table->level + 1U)) {
        release_value(table->memory, &entry);
        return WITS_LIMIT;
    }
    return store(table, entry) ? WITS_OK : WITS_OUT_OF_MEMORY;
}

wits_status wits_table_set(wits_table *table, const char *name, wits_value value)
{
    return wits_table_put(table, wits_string(name), value);
}

/* A description wraps the game's own tables in a few more, so the limit on depth does not apply to it. Returns the
 * copy of a table. */
static wits_table *add_copy(wits_table *table, const char *name, const wits_value *value)
{
    if (!table || value->type == WITS_NIL)
        return NULL;
    wits_value key = name ? wits_string(name) : wits_integer((int64_t)wits_table_length(table) + 1);
    table_entry entry = entry_for(&key);
    if (copy_into(table->memory, &entry, value) == WITS_OK && store(table, entry))
        return entry.type == WITS_TABLE ? entry.value.table : NULL;
    table->failed = true;
    return NULL;
}

void wits_table_add(wits_table *table, const char *name, wits_value value)
{
    add_copy(table, name, &value);
}

wits_table *wits_table_add_table(wits_table *table, const char *name)
{
    return add_copy(table, name, &(wits_value){.type = WITS_TABLE});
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
        const wits_table *inner = wits_to_table(table_value_at(table, i));
        if (inner && !wits_table_is_whole(inner))
            return false;
    }
    return true;
}
