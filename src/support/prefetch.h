/* Asking for memory before it is needed. The state of a crowd does not fit in the processor's cache, and many loads
 * that start together take little longer than one. */
#ifndef WITS_SUPPORT_PREFETCH_H
#define WITS_SUPPORT_PREFETCH_H

#include <stddef.h>

enum {
    CACHE_LINE = 64 /* bytes */
};

/* A hint that changes no result. NULL is allowed, and is skipped: an address that is not mapped is slow to look up. */
static inline void prefetch_line(const void *at)
{
#if defined(__GNUC__)
    if (at)
        __builtin_prefetch(at);
    __asm__ volatile(""); /* or GCC drops every call of a function that only prefetches */
#else
    (void)at;
#endif
}

/* NULL is allowed. */
static inline void prefetch(const void *block, size_t size)
{
    const char *bytes = block;
    if (!block || size == 0)
        return;
    for (size_t at = 0; at < size; at += CACHE_LINE)
        prefetch_line(bytes + at);
    prefetch_line(bytes + size - 1);
}

/* The items of an ARRAY. */
#define array_prefetch(array) prefetch((array)->items, (array)->count * sizeof *(array)->items)

#endif
