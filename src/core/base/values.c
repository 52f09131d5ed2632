/* Counted strings, and copying and comparing values. */
#include "core/base/values.h"

#include "core/base/vector.h"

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

wits_status wits_value_copy(heap *memory, wits_value value, wits_value *copy)
{
    *copy = wits_nil();
    if ((unsigned)value.type > WITS_TABLE || (value.type == WITS_STRING && !value.as.string))
        return WITS_INVALID;
    if (value.type == WITS_STRING && !(value.as.string = wits_string_copy(memory, value.as.string)))
        return WITS_OUT_OF_MEMORY;
    if (value.type == WITS_TABLE && !(value.as.table = wits_table_copy(memory, value.as.table)))
        return WITS_OUT_OF_MEMORY;
    *copy = value;
    return WITS_OK;
}

void wits_value_release(heap *memory, wits_value *value)
{
    if (value->type == WITS_STRING)
        wits_string_release(memory, value->as.string);
    else if (value->type == WITS_TABLE)
        wits_table_release((wits_table *)value->as.table);
    *value = wits_nil();
}

static bool tables_equal(const wits_table *a, const wits_table *b)
{
    if (a == b)
        return true;
    if (wits_table_count(a) != wits_table_count(b))
        return false;
    for (size_t i = 0; i < wits_table_count(a); i++)
        if (!wits_value_equal(wits_table_key(a, i), wits_table_key(b, i)) ||
            !wits_value_equal(wits_table_value(a, i), wits_table_value(b, i)))
            return false;
    return true;
}

bool wits_value_equal(wits_value a, wits_value b)
{
    if (a.type != b.type)
        return wits_to_number(a, NAN) == wits_to_number(b, NAN);
    switch (a.type) {
    case WITS_BOOLEAN:
        return a.as.boolean == b.as.boolean;
    case WITS_INTEGER:
        return a.as.integer == b.as.integer;
    case WITS_NUMBER:
        return a.as.number == b.as.number;
    case WITS_STRING:
        return strcmp(a.as.string, b.as.string) == 0;
    case WITS_VECTOR:
        return vec_equal(a.as.vector, b.as.vector);
    case WITS_ID:
        return a.as.id == b.as.id;
    case WITS_TABLE:
        return tables_equal(a.as.table, b.as.table);
    default:
        return true;
    }
}

const char *wits_value_type_name(wits_value_type type)
{
    static const char *const names[] = {"nil",      "a boolean", "an integer",  "a number",
                                        "a string", "a vector",  "a reference", "a table"};
    return (size_t)type < COUNT_OF(names) ? names[type] : "a value of no known type";
}
