/* Growable arrays. */
#include "support/array.h"

/* Every agent has several short arrays of large items, so those get little spare room. The blocks that they outgrow
 * serve other agents. */
enum {
    LARGE_ITEM = 48,
    SHORT_ARRAY = 4096 /* bytes */
};

bool wits_array_grow(heap *memory, void *items, uint32_t *capacity, size_t wanted, size_t most, size_t item_size)
{
    bool is_tight = item_size >= LARGE_ITEM && *capacity * item_size < SHORT_ARRAY;
    size_t grown = (size_t)*capacity + (is_tight ? *capacity / 4 + 1 : *capacity / 2 + 2);
    if (grown > most)
        grown = most;
    if (grown < wanted)
        grown = wanted;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size)
        return false;
    char *block;
    memcpy(&block, items, sizeof block);
    block = wits_heap_resize(memory, block, *capacity * item_size, grown * item_size);
    if (!block)
        return false;
    memset(block + *capacity * item_size, 0, (grown - *capacity) * item_size);
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
