/* Symbols: names as small numbers. */
#include "core/base/symbols.h"

#include "support/hash.h"

enum {
    MOST_NAMES = 65536,
    LONGEST_NAME = 255
};

void wits_symbols_init(symbols *table, heap *memory)
{
    *table = (symbols){.characters = {.memory = memory}};
}

void wits_symbols_dispose(symbols *table)
{
    array_free(table->characters.memory, &table->names);
    array_free(table->characters.memory, &table->hashes);
    wits_map_dispose(table->characters.memory, &table->by_hash);
    wits_arena_dispose(&table->characters);
}

/* Returns the name's symbol or 0, and its key in the map. Names whose hashes collide take the following odd numbers. */
static symbol look_up(const symbols *table, const char *name, uint64_t *key)
{
    for (*key = hash_bytes(name, strlen(name)) | 1;; *key += 2) {
        symbol found = (symbol)wits_map_get(&table->by_hash, *key);
        if (!found || strcmp(symbol_name(table, found), name) == 0)
            return found;
    }
}

symbol wits_symbols_find(const symbols *table, const char *name)
{
    uint64_t key;
    return name ? look_up(table, name, &key) : 0;
}

const char *wits_symbols_objection(const symbols *table, const char *name)
{
    if (name && strlen(name) > LONGEST_NAME)
        return "a name has at most 255 bytes";
    if (name && table->names.count >= MOST_NAMES && !wits_symbols_find(table, name))
        return "there are already 65536 different names, and each is kept for good; put what varies in props";
    return NULL;
}

symbol wits_symbols_intern(symbols *table, const char *name)
{
    uint64_t key = 0;
    symbol found = name ? look_up(table, name, &key) : 0;
    if (found || !name)
        return found;
    heap *memory = table->characters.memory;
    const char *copy = wits_arena_copy_text(&table->characters, name, strlen(name));
    if (!copy || !array_reserve(memory, &table->names, table->names.count + 1) ||
        !array_reserve(memory, &table->hashes, table->names.count + 1) ||
        !wits_map_put(memory, &table->by_hash, key, table->names.count + 1))
        return 0;
    table->names.items[table->names.count] = copy;
    table->hashes.items[table->hashes.count++] = hash_bytes(name, strlen(name));
    return ++table->names.count;
}
