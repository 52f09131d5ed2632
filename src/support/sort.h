/* Binary heaps, and sorting in place. Unlike qsort, the sort never allocates, and it leaves equal items in the same
 * order everywhere. They are inline so that the compiler can fit them to each type. */
#ifndef WITS_SUPPORT_SORT_H
#define WITS_SUPPORT_SORT_H

#include <string.h>

/* Above zero when `a` belongs nearer the top of a binary heap than `b`, or later in a sorted list. */
typedef int (*compare_fn)(const void *a, const void *b);

static inline void swap_items(char *a, char *b, size_t size)
{
    char held[64];
    for (size_t done = 0; done < size; done += sizeof held) {
        size_t part = size - done < sizeof held ? size - done : sizeof held;
        memcpy(held, a + done, part);
        memcpy(a + done, b + done, part);
        memcpy(b + done, held, part);
    }
}

static inline void binary_heap_sift_down(void *top, size_t count, size_t size, compare_fn compare, size_t at)
{
    char *items = top;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && compare(items + (child + 1) * size, items + child * size) > 0;
        if (compare(items + child * size, items + at * size) <= 0)
            return;
        swap_items(items + at * size, items + child * size, size);
    }
}

static inline void binary_heap_make(void *items, size_t count, size_t size, compare_fn compare)
{
    for (size_t at = count / 2; at-- > 0;)
        binary_heap_sift_down(items, count, size, compare, at);
}

/* Takes in the last of `count` items, when those before it are a binary heap. */
static inline void binary_heap_push(void *items, size_t count, size_t size, compare_fn compare)
{
    char *first = items;
    for (size_t at = count - 1; at > 0 && compare(first + at * size, first + (at - 1) / 2 * size) > 0;
         at = (at - 1) / 2)
        swap_items(first + at * size, first + (at - 1) / 2 * size, size);
}

/* Moves the top to the last of `count` places, and leaves those before it a binary heap. */
static inline void binary_heap_pop(void *items, size_t count, size_t size, compare_fn compare)
{
    if (count < 2)
        return;
    swap_items(items, (char *)items + (count - 1) * size, size);
    binary_heap_sift_down(items, count - 1, size, compare, 0);
}

/* As qsort. It is not stable. */
static inline void wits_sort(void *items, size_t count, size_t size, compare_fn compare)
{
    binary_heap_make(items, count, size, compare);
    for (; count > 1; count--)
        binary_heap_pop(items, count, size, compare);
}

#endif
