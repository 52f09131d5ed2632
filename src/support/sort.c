/* Heapsort. */
#include "support/sort.h"

#include <string.h>

static void swap(char *a, char *b, size_t size)
{
    char held[64];
    for (size_t done = 0; done < size; done += sizeof held) {
        size_t part = size - done < sizeof held ? size - done : sizeof held;
        memcpy(held, a + done, part);
        memcpy(a + done, b + done, part);
        memcpy(b + done, held, part);
    }
}

static void sift_down(char *items, size_t at, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0)
            child++;
        if (compare(items + at * size, items + child * size) >= 0)
            return;
        swap(items + at * size, items + child * size, size);
    }
}

void wits_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *a, const void *b))
{
    for (size_t at = count / 2; at-- > 0;)
        sift_down(items, at, count, item_size, compare);
    while (count-- > 1) {
        swap(items, (char *)items + count * item_size, item_size);
        sift_down(items, 0, count, item_size, compare);
    }
}
