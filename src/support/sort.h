/* Sorting in place. Unlike qsort it never allocates, and it leaves equal items in the same order everywhere. */
#ifndef WITS_SUPPORT_SORT_H
#define WITS_SUPPORT_SORT_H

#include <stddef.h>

/* As qsort. It is not stable. */
void wits_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *a, const void *b));

#endif
