/* A run of bytes that grows. */
#include "common/bytes.h"

#include <stdlib.h>
#include <string.h>

void bytes_add(bytes *run, const void *data, size_t length)
{
    if (length == 0)
        return;
    if (length > run->capacity - run->length) {
        size_t capacity = 2 * run->capacity + length;
        unsigned char *grown = realloc(run->data, capacity);
        run->failed |= !grown;
        if (!grown)
            return;
        run->data = grown;
        run->capacity = capacity;
    }
    memcpy(run->data + run->length, data, length);
    run->length += length;
}

void bytes_add_string(bytes *run, const char *string)
{
    bytes_add(run, string ? string : "", string ? strlen(string) + 1 : 1);
}

void bytes_dispose(bytes *run)
{
    free(run->data);
    *run = (bytes){0};
}
