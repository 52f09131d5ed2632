/* A run of bytes that grows. A zeroed one is empty. What does not fit in memory is left out, and `failed` is set. */
#ifndef WITS_COMMON_BYTES_H
#define WITS_COMMON_BYTES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct bytes {
    unsigned char *data; /* from malloc */
    size_t length, capacity;
    bool failed;
} bytes;

void bytes_add(bytes *run, const void *data, size_t length);
/* With its zero; NULL is "". */
void bytes_add_string(bytes *run, const char *string);
void bytes_dispose(bytes *run);

static inline void bytes_clear(bytes *run)
{
    run->length = 0;
    run->failed = false;
}

#endif
