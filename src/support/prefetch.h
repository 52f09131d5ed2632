/* Asking for memory before it is needed. The state of a crowd does not fit in the processor's cache, and many loads
 * that start together take little longer than one. */
#ifndef WITS_SUPPORT_PREFETCH_H
#define WITS_SUPPORT_PREFETCH_H

#include <stddef.h>

enum {
    CACHE_LINE = 64, /* bytes */
    FOUR_LINES = 4 * CACHE_LINE
};

/* These are hints, which change no result. NULL is allowed. */
static inline void prefetch_line(const void *at)
{
#if defined(__GNUC__)
    __builtin_prefetch(at);
    __asm__ volatile(""); /* or GCC drops every call of a function that only prefetches */
#else
    (void)at;
#endif
}

static inline void prefetch(const void *block, size_t size)
{
    const char *bytes = block;
    if (!block || size == 0)
        return;
    const char *last = bytes + size - 1;
    for (; last - bytes >= FOUR_LINES; bytes += FOUR_LINES) {
        prefetch_line(bytes);
        prefetch_line(bytes + CACHE_LINE);
        prefetch_line(bytes + CACHE_LINE + CACHE_LINE);
        prefetch_line(bytes + FOUR_LINES - CACHE_LINE);
    }
    for (ptrdiff_t at = 0; at < last - bytes; at += CACHE_LINE)
        prefetch_line(bytes + at);
    prefetch_line(last);
}

/* The items of an ARRAY. */
#define array_prefetch(array) prefetch((array)->items, (array)->count * sizeof *(array)->items)

#endif
