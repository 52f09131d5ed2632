/* An arena: a list of blocks, filled one after another. */
#include "support/arena.h"

#include <string.h>

enum {
    ALIGNMENT = 16,
    BLOCK_SIZE = 16 * 1024
};

/* Sits in the first ALIGNMENT bytes of its block. */
typedef struct arena_block {
    struct arena_block *next;
    size_t size;
} arena_block;

void *wits_arena_alloc(arena *pool, size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!pool->blocks || pool->blocks->size - pool->used < size) {
        size_t block_size = size + ALIGNMENT > BLOCK_SIZE ? size + ALIGNMENT : BLOCK_SIZE;
        arena_block *block = wits_heap_alloc(pool->memory, block_size);
        if (!block)
            return NULL;
        *block = (arena_block){pool->blocks, block_size};
        pool->blocks = block;
        pool->used = ALIGNMENT;
    }
    char *room = (char *)pool->blocks + pool->used;
    pool->used += size;
    return memset(room, 0, size);
}

char *wits_arena_copy_text(arena *pool, const char *characters, size_t length)
{
    char *copy = wits_arena_alloc(pool, length + 1, 1);
    return copy ? memcpy(copy, characters, length) : NULL;
}

void wits_arena_dispose(arena *pool)
{
    while (pool->blocks) {
        arena_block *block = pool->blocks;
        pool->blocks = block->next;
        wits_heap_free(pool->memory, block, block->size);
    }
}
