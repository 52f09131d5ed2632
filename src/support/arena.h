/* An arena: many allocations that all end together. */
#ifndef WITS_SUPPORT_ARENA_H
#define WITS_SUPPORT_ARENA_H

#include "support/heap.h"

/* Start one as (arena){.memory = ...}. */
typedef struct arena {
    heap *memory;
    struct arena_block *blocks;
    size_t used; /* of the newest block */
} arena;

/* Zeroed room for `count` items, or NULL when out of memory. A count of zero is allowed. */
void *wits_arena_alloc(arena *pool, size_t count, size_t item_size);
/* A terminated copy of `length` bytes. */
char *wits_arena_copy_text(arena *pool, const char *characters, size_t length);
void wits_arena_dispose(arena *pool);

#endif
