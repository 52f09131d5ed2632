/* The heap: every allocation of one runtime, over the game's allocator.
 *
 * Freed blocks are kept by size class and handed out again, so a runtime calls the game only to pass its old peak, and
 * for the few large blocks unless it has a reserve. Sanitizer builds keep nothing, so that every block is checked.
 *
 * Wherever the support layer allocates, a NULL heap means malloc, realloc and free. The tools use that. */
#ifndef WITS_SUPPORT_HEAP_H
#define WITS_SUPPORT_HEAP_H

#include <wits/types.h>

enum {
    HEAP_RECENT_NAMES = 256,
    HEAP_CLASSES = 104
};

typedef struct heap {
    wits_allocate_fn allocate;
    void *user;
    bool pooled; /* may be cleared before the first allocation, so that a test sees each one */
    size_t largest_pooled;
    size_t live_bytes; /* asked for and not yet freed */
    uint32_t refusals; /* by the allocator, so far; it may wrap */
    void *free_blocks[HEAP_CLASSES];
    struct heap_chunk *chunks;
    char *spare; /* the part of the newest chunk that has not been handed out */
    size_t spare_size;
    const char *recent_names[HEAP_RECENT_NAMES]; /* counted strings that are alive, but not owned; see strings.c */
} heap;

/* `allocate` may be NULL, for the C library's. */
void wits_heap_init(heap *memory, wits_allocate_fn allocate, void *user);
/* Takes `size` bytes now, and serves blocks of any size from them until they are used up. It has to come before the
 * first allocation. False when out of memory. */
bool wits_heap_reserve(heap *memory, size_t size);
/* Every block must have been freed. */
void wits_heap_dispose(heap *memory);

/* These return NULL when out of memory, leaving any old block as it was. Sizes are above zero. */
void *wits_heap_alloc(heap *memory, size_t size);
void *wits_heap_zalloc(heap *memory, size_t size);
void *wits_heap_resize(heap *memory, void *block, size_t old_size, size_t new_size);

/* `size` is what the block was allocated with. NULL is allowed. */
void wits_heap_free(heap *memory, void *block, size_t size);

#endif
