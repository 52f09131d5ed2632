/* Counted strings. */
#include "core/base/strings.h"

#include <string.h>

/* Sits just before the characters of a counted string. */
typedef struct string_header {
    uint32_t owners, size;
} string_header;

static string_header *header_of(const char *string)
{
    return (string_header *)(void *)string - 1;
}

const char *wits_string_copy(heap *memory, const char *string)
{
    size_t length = string ? strlen(string) + 1 : 0;
    if (length == 0 || length > UINT32_MAX / 2)
        return NULL;
    string_header *header = wits_heap_alloc(memory, sizeof *header + length);
    if (!header)
        return NULL;
    *header = (string_header){1, (uint32_t)(sizeof *header + length)};
    return memcpy(header + 1, string, length);
}

const char *wits_string_share(const char *string)
{
    if (string)
        header_of(string)->owners++;
    return string;
}

void wits_string_release(heap *memory, const char *string)
{
    if (string && --header_of(string)->owners == 0)
        wits_heap_free(memory, header_of(string), header_of(string)->size);
}
