/* Counted strings. */
#include "support/strings.h"

#include "support/assertions.h"

#include <string.h>

/* Sits just before the characters of a counted string. */
typedef struct string_header {
    uint32_t owners;
    uint32_t size : 31, is_name : 1;
} string_header;

static string_header *header_of(const char *string)
{
    return (string_header *)(void *)string - 1;
}

/* `length` leaves out the terminator. */
static const char *copy_of(heap *memory, const char *string, size_t length, bool is_name)
{
    size_t size = sizeof(string_header) + length + 1;
    string_header *header = length < UINT32_MAX / 4 ? wits_heap_alloc(memory, size) : NULL;
    if (!header)
        return NULL;
    *header = (string_header){1, (uint32_t)size & INT32_MAX, is_name};
    return memcpy(header + 1, string, length + 1);
}

const char *wits_string_copy(heap *memory, const char *string)
{
    return string ? copy_of(memory, string, strlen(string), false) : NULL;
}

/* The length and three letters tell most strings apart. */
static const char **recent_name(heap *memory, const char *name, size_t length)
{
    const unsigned char *letters = (const unsigned char *)name;
    size_t hash = ((length * 33 + letters[0]) * 33 + letters[length / 2]) * 33 + letters[length - (length > 0)];
    return &memory->recent_names[hash % HEAP_RECENT_NAMES];
}

const char *wits_string_name(heap *memory, const char *name)
{
    if (!memory || !name)
        return wits_string_copy(memory, name);
    size_t length = strlen(name);
    const char **recent = recent_name(memory, name, length);
    if (*recent && strcmp(*recent, name) == 0)
        return wits_string_share(*recent);
    return *recent = copy_of(memory, name, length, true);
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
    size_t size = header_of(string)->size;
    const char **recent =
        header_of(string)->is_name ? recent_name(memory, string, size - sizeof(string_header) - 1) : NULL;
    if (recent && *recent == string)
        *recent = NULL;
    wits_heap_free(memory, header_of(string), size);
}
