/* A hash map from 64-bit keys to 64-bit values. Zero is neither a key nor a value. A zeroed map is empty. */
#ifndef WITS_SUPPORT_MAP_H
#define WITS_SUPPORT_MAP_H

#include "support/heap.h"

typedef struct map_entry {
    uint64_t key, content;
} map_entry;

typedef struct map {
    map_entry *entries; /* an empty one has no key */
    uint32_t count, capacity;
} map;

/* Zero when the key is absent. */
uint64_t wits_map_get(const map *table, uint64_t key);
/* False when out of memory, which cannot happen for a key that is present. */
bool wits_map_put(heap *memory, map *table, uint64_t key, uint64_t content);
void wits_map_remove(map *table, uint64_t key);
/* Empties it, and keeps its memory. */
void wits_map_clear(map *table);
void wits_map_dispose(heap *memory, map *table);

#endif
