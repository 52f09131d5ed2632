/* Hashes of what a runtime says. */
#include "record/trace_hash.h"

#include "helpers/testing.h"

static uint64_t add_bits(uint64_t hash, uint64_t bits)
{
    for (int shift = 0; shift < 64; shift += 8)
        hash = (hash ^ (bits >> shift & 0xFF)) * UINT64_C(0x100000001B3);
    return hash;
}

static uint64_t add_number(uint64_t hash, double number)
{
    uint64_t bits = 1;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    return add_bits(hash, bits);
}

uint64_t trace_value(uint64_t hash, wits_value value)
{
    hash = add_bits(hash, value.type);
    switch (value.type) {
    case WITS_BOOLEAN:
        return add_bits(hash, value.as.boolean);
    case WITS_INTEGER:
        return add_bits(hash, (uint64_t)value.as.integer);
    case WITS_NUMBER:
        return add_number(hash, value.as.number);
    case WITS_STRING:
        for (const char *letter = value.as.string; *letter; letter++)
            hash = (hash ^ (unsigned char)*letter) * UINT64_C(0x100000001B3);
        return hash;
    case WITS_VECTOR:
        return add_number(add_number(add_number(hash, value.as.vector.x), value.as.vector.y), value.as.vector.z);
    case WITS_ID:
        return add_bits(hash, value.as.id);
    default:
        for (size_t i = 0; i < wits_table_count(wits_to_table(value)); i++)
            hash =
                trace_value(trace_value(hash, wits_table_key(value.as.table, i)), wits_table_value(value.as.table, i));
        return hash;
    }
}

uint64_t trace_event(uint64_t hash, wits_runtime *ai, const wits_event *event)
{
    wits_table *described = wits_describe_event(ai, event);
    assert_non_null(described);
    hash = trace_value(hash, wits_nested(described));
    wits_table_release(described);
    return hash;
}
