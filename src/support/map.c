/* A hash map with linear probing, at most half full. */
#include "support/map.h"

/* Keys are hashes, ids, counts or addresses. One multiplication spreads any of them over the middle bits. */
static uint32_t home_of(const map *table, uint64_t key)
{
    return (uint32_t)((key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (table->capacity - 1);
}

/* The key's entry, or the empty one where it would go. */
static inline map_entry *probe(const map *table, uint64_t key)
{
    uint32_t at = home_of(table, key);
    while (table->entries[at].key && table->entries[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->entries[at];
}

uint64_t wits_map_get(const map *table, uint64_t key)
{
    return table->count ? probe(table, key)->content : 0;
}

static bool grow(heap *memory, map *table)
{
    if (table->capacity > UINT32_MAX / 4)
        return false;
    map grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 16};
    grown.entries = wits_heap_zalloc(memory, grown.capacity * sizeof(map_entry));
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key)
            *probe(&grown, table->entries[i].key) = table->entries[i];
    wits_map_dispose(memory, table);
    *table = grown;
    return true;
}

bool wits_map_put(heap *memory, map *table, uint64_t key, uint64_t content)
{
    if (table->count * 2 >= table->capacity && !wits_map_get(table, key) && !grow(memory, table))
        return false;
    map_entry *entry = probe(table, key);
    table->count += !entry->key;
    *entry = (map_entry){key, content};
    return true;
}

void wits_map_remove(map *table, uint64_t key)
{
    const map_entry *found = table->count ? probe(table, key) : NULL;
    if (!found || !found->key)
        return;
    uint32_t mask = table->capacity - 1;
    uint32_t hole = (uint32_t)(found - table->entries);
    /* Later entries of the same run move back, so that no probe stops early at the hole. */
    for (uint32_t at = (hole + 1) & mask; table->entries[at].key; at = (at + 1) & mask) {
        if (((at - home_of(table, table->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            table->entries[hole] = table->entries[at];
            hole = at;
        }
    }
    table->entries[hole] = (map_entry){0, 0};
    table->count--;
}

void wits_map_clear(map *table)
{
    for (uint32_t i = 0; table->count > 0 && i < table->capacity; i++)
        table->entries[i] = (map_entry){0};
    table->count = 0;
}

void wits_map_dispose(heap *memory, map *table)
{
    wits_heap_free(memory, table->entries, table->capacity * sizeof(map_entry));
    *table = (map){0};
}
