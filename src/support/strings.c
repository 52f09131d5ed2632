/* Counted strings. */
#include "support/strings.h"

#include "support/assertions.h"

#include <string.h>

enum {
    HASHED_LETTERS = 5
};

/* Sits just before the characters of a counted string. */
typedef struct string_header {
    uint32_t owners;
    uint32_t size : 31, is_name : 1;
} string_header;

static string_header *header_of(const char *string)
{
    return (string_header *)(void *)string - 1;
}

const char *wits_string_copy(heap *memory, const char *string)
{
    size_t length = string ? strlen(string) + 1 : 0;
    if (length == 0 || length > UINT32_MAX / 4)
        return NULL;
    string_header *header = wits_heap_alloc(memory, sizeof *header + length);
    if (!header)
        return NULL;
    *header = (string_header){1, (uint32_t)(sizeof *header + length) & INT32_MAX, false};
    return memcpy(header + 1, string, length);
}

static const char **recent_name(heap *memory, const char *name)
{
    size_t hash = 0;
    for (int i = 0; i < HASHED_LETTERS && name[i]; i++)
        hash = hash * 31 + (unsigned char)name[i];
    return &memory->recent_names[hash % HEAP_RECENT_NAMES];
}

const char *wits_string_name(heap *memory, const char *name)
{
    const char **recent = recent_name(memory, name);
    if (*recent && strcmp(*recent, name) == 0)
        return wits_string_share(*recent);
    const char *copy = wits_string_copy(memory, name);
    if (copy)
        header_of(copy)->is_name = true;
    return *recent = copy;
}

const char *wits_string_share(const char *string)
{
    if (string)
        header_of(string)->owners++;
    return string;
}

void wits_string_release(heap *memory, const char *string)
{
    WITS_ASSERT(!string || header_of(string)->owners > 0);
    if (!string || --header_of(string)->owners > 0)
        return;
    if (header_of(string)->is_name && *recent_name(memory, string) == string)
        *recent_name(memory, string) = NULL;
    wits_heap_free(memory, header_of(string), header_of(string)->size);
}
