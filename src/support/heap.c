/* The heap: size classes carved from chunks, over the game's allocator. */
#include "support/heap.h"

#include "support/assertions.h"
#include "support/prefetch.h"
#include "support/specialised.h"

#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define POOLED false
#elif defined(__has_feature)
#define POOLED (!__has_feature(address_sanitizer))
#else
#define POOLED true
#endif

/* Classes go up by GRAIN to EVEN_LIMIT, then by quarters of each power of two to LARGEST_CLASS. */
enum {
    GRAIN = 16,
    EVEN_LIMIT = 256,
    LARGEST_CARVED = 4096,       /* a larger block that does not fit in what is spare gets a chunk of its own */
    LARGEST_POOLED = 256 * 1024, /* without a reserve; larger ones are mostly lists that grow, and leave waste behind */
    LARGEST_CLASS = 1024 * 1024 * 1024,
    SMALLEST_CHUNK = 64 * 1024,
    LARGEST_CHUNK = 8 * 1024 * 1024,
    LONGEST_RUN = 32 * 1024,
    RUN_SHARE = 256, /* a run is at most this fraction of what is in use, so a small heap wastes little */
    CHUNK_SHARE = 4  /* a new chunk is this fraction of what is in use, so a heap that creeps up seldom asks for more */
};

typedef struct heap_chunk {
    struct heap_chunk *next;
    size_t size;
} heap_chunk;

static void *standard_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void *call_allocator(heap *memory, void *block, size_t old_size, size_t new_size)
{
    void *given = memory->allocate(memory->user, block, old_size, new_size);
    memory->refusals += !given && new_size > 0;
    return given;
}

void wits_heap_init(heap *memory, wits_allocate_fn allocate, void *user)
{
    *memory = (heap){.allocate = allocate ? allocate : standard_allocate,
                     .user = user,
                     .pooled = POOLED,
                     .largest_pooled = LARGEST_POOLED};
}

void wits_heap_dispose(heap *memory)
{
    while (memory->chunks) {
        heap_chunk *chunk = memory->chunks;
        memory->chunks = chunk->next;
        call_allocator(memory, chunk, chunk->size, 0);
    }
}

static bool is_pooled(const heap *memory, size_t size)
{
    return memory->pooled && size <= memory->largest_pooled;
}

/* Of a size from 1 to EVEN_LIMIT. */
static size_t even_class_of(size_t size)
{
    return (size - 1) / GRAIN;
}

/* Rounds `*size` up to its class. */
static size_t class_of(size_t *size)
{
    if (*size <= EVEN_LIMIT) {
        size_t even = even_class_of(*size ? *size : 1);
        *size = (even + 1) * GRAIN;
        return even;
    }
    size_t first = EVEN_LIMIT / GRAIN;
    size_t floor = EVEN_LIMIT;
    for (; floor * 2 < *size; floor *= 2)
        first += 4;
    size_t step = floor / 4;
    size_t steps = (*size - floor + step - 1) / step;
    *size = floor + steps * step;
    return first + steps - 1;
}

static char *new_chunk(heap *memory, size_t size)
{
    heap_chunk *chunk = call_allocator(memory, NULL, 0, size + GRAIN);
    if (!chunk)
        return NULL;
    *chunk = (heap_chunk){memory->chunks, size + GRAIN};
    memory->chunks = chunk;
    return (char *)chunk + GRAIN;
}

bool wits_heap_reserve(heap *memory, size_t size)
{
    if (size == 0 || !memory->pooled)
        return true;
    if (size > SIZE_MAX / 2 || !(memory->spare = new_chunk(memory, size)))
        return false;
    memory->spare_size = size;
    memory->largest_pooled = LARGEST_CLASS;
    return true;
}

/* Takes a block from what is spare. A large heap takes a whole run, and puts the rest in the empty `list`: blocks of
 * one size mostly serve one purpose, so a pass over them then touches fewer pages. */
static void *carve(heap *memory, size_t size, void **list)
{
    size_t room = memory->live_bytes / RUN_SHARE;
    room = room < LONGEST_RUN ? room : LONGEST_RUN;
    room = room < memory->spare_size ? room : memory->spare_size;
    size_t length = room > size ? room - room % size : size;
    char *run = memory->spare;
    memory->spare += length;
    memory->spare_size -= length;
    for (size_t at = length - size; at > 0; at -= size) {
        *(void **)(void *)(run + at) = *list;
        *list = run + at;
    }
    return run;
}

static void *take_block(heap *memory, size_t size)
{
    void **list = &memory->free_blocks[class_of(&size)];
    void *block = *list;
    if (block) {
        *list = *(void **)block;
        return block;
    }
    if (memory->spare_size < size) {
        if (size > LARGEST_CARVED)
            return new_chunk(memory, size);
        size_t wanted = memory->live_bytes / CHUNK_SHARE / GRAIN * GRAIN;
        wanted = wanted < SMALLEST_CHUNK ? SMALLEST_CHUNK : wanted < LARGEST_CHUNK ? wanted : LARGEST_CHUNK;
        char *spare = new_chunk(memory, wanted);
        if (!spare)
            return NULL;
        memory->spare = spare;
        memory->spare_size = wanted;
    }
    return carve(memory, size, list);
}

/* Nearly all blocks are. */
static bool is_small(size_t size)
{
    return size - 1 < EVEN_LIMIT;
}

OUT_OF_LINE static void *alloc_any(heap *memory, size_t size)
{
    if (!memory)
        return malloc(size);
    void *block = is_pooled(memory, size) ? take_block(memory, size) : call_allocator(memory, NULL, 0, size);
    if (block)
        memory->live_bytes += size;
    return block;
}

void *wits_heap_alloc(heap *memory, size_t size)
{
    void *block = memory && is_small(size) ? memory->free_blocks[even_class_of(size)] : NULL;
    if (!block)
        return alloc_any(memory, size);
    void *next = memory->free_blocks[even_class_of(size)] = *(void **)block;
    prefetch_line(next); /* a block that was freed long ago has left the cache */
    memory->live_bytes += size;
    return block;
}

void *wits_heap_zalloc(heap *memory, size_t size)
{
    void *block = wits_heap_alloc(memory, size);
    return block ? memset(block, 0, size) : NULL;
}

static void keep_block(heap *memory, void *block, size_t size_class)
{
    *(void **)block = memory->free_blocks[size_class];
    memory->free_blocks[size_class] = block;
}

OUT_OF_LINE static void free_any(heap *memory, void *block, size_t size)
{
    if (!memory) {
        free(block);
        return;
    }
    memory->live_bytes -= size;
    if (is_pooled(memory, size))
        keep_block(memory, block, class_of(&size));
    else
        call_allocator(memory, block, size, 0);
}

void wits_heap_free(heap *memory, void *block, size_t size)
{
    if (!block)
        return;
    WITS_ASSERT(!memory || size <= memory->live_bytes);
    if (!memory || !is_small(size) || !memory->pooled) {
        free_any(memory, block, size);
        return;
    }
    memory->live_bytes -= size;
    keep_block(memory, block, even_class_of(size));
}

void *wits_heap_resize(heap *memory, void *block, size_t old_size, size_t new_size)
{
    if (!memory)
        return realloc(block, new_size);
    if (!block)
        return wits_heap_alloc(memory, new_size);
    void *moved = NULL;
    size_t old_rounded = old_size;
    size_t new_rounded = new_size;
    if (!is_pooled(memory, old_size) && !is_pooled(memory, new_size))
        moved = call_allocator(memory, block, old_size, new_size);
    else if (class_of(&old_rounded) == class_of(&new_rounded))
        moved = block;
    else {
        moved = wits_heap_alloc(memory, new_size);
        if (moved) {
            memcpy(moved, block, old_size < new_size ? old_size : new_size);
            wits_heap_free(memory, block, old_size);
        }
        return moved;
    }
    if (moved)
        memory->live_bytes += new_size - old_size;
    return moved;
}
