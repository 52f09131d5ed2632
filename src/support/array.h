/* Growable arrays. A zeroed one is empty; macros evaluate their arguments more than once. */
#ifndef WITS_SUPPORT_ARRAY_H
#define WITS_SUPPORT_ARRAY_H

#include "support/assertions.h"
#include "support/heap.h"

#include <string.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))
/* Just past the last item. An empty list may be NULL, to which C does not allow even zero to be added. */
#define END_OF(items, count) ((count) ? (items) + (count) : (items))

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be put in brackets */                        \
        uint32_t count, capacity;                                                                                      \
    }

/* `items` is the address of the array's pointer. New room is zeroed. */
bool wits_array_grow(heap *memory, void *items, uint32_t *capacity, size_t wanted, size_t most, size_t item_size);

/* These four are false when out of memory, with the array as it was. The first is for a pointer and a uint32_t
 * capacity that are not an ARRAY. It and the second leave no spare room past `most`. */
#define items_reserve(memory, items, capacity, wanted, most)                                                           \
    ((size_t)(wanted) <= (capacity) || wits_array_grow(memory, &(items), &(capacity), wanted, most, sizeof *(items)))
#define array_reserve_within(memory, array, wanted, most)                                                              \
    items_reserve(memory, (array)->items, (array)->capacity, wanted, most)
#define array_reserve(memory, array, wanted) array_reserve_within(memory, array, wanted, SIZE_MAX)
#define array_push(memory, array, item)                                                                                \
    (array_reserve(memory, array, (size_t)(array)->count + 1) &&                                                       \
     ((array)->items[(array)->count] = (item), ++(array)->count))

/* Removes one item and keeps the order of the rest. */
#define array_remove(array, index)                                                                                     \
    (WITS_ASSERT((size_t)(index) < (array)->count),                                                                    \
     memmove((array)->items + (index), (array)->items + (index) + 1,                                                   \
             ((array)->count - (index)-1) * sizeof *(array)->items),                                                   \
     (void)(array)->count--)

#define array_free(memory, array)                                                                                      \
    (wits_heap_free(memory, (void *)(array)->items, (array)->capacity * sizeof *(array)->items),                       \
     (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

#endif
