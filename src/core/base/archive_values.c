/* Serializes values, tables and events. */
#include "core/base/archive_values.h"

#include "core/base/vector.h"

enum {
    /* An event may wrap one of the game's tables in a few of its own. */
    DEEPEST_TABLE = 2 * WITS_MAX_TABLE_DEPTH
};

void wits_serialize_text(archive *io, unsigned field, const char **counted)
{
    const char *borrowed = *counted;
    wits_serialize_string(io, field, &borrowed);
    if (io->reading && borrowed)
        wits_archive_afford(io, (*counted = wits_string_copy(io->memory, borrowed)) != NULL);
}

static void serialize_entries(archive *io, unsigned field, wits_table *table, unsigned level);

static void serialize_nested(archive *io, wits_value *value, unsigned level)
{
    if (io->reading) {
        bool fits = wits_archive_require(io, level < DEEPEST_TABLE, "tables are nested too deeply");
        wits_table *made = fits ? wits_table_new(io->memory) : NULL;
        *value = made ? wits_nested(made) : wits_nil();
        if (!wits_archive_afford(io, made != NULL) || !made)
            return;
        made->level = (uint8_t)level;
    }
    if (value->as.table)
        serialize_entries(io, 2, (wits_table *)value->as.table, level);
}

static void serialize_value(archive *io, wits_value *value, unsigned level)
{
    if (io->reading)
        *value = wits_nil();
    value->type = (wits_value_type)serialize_enum(io, 1, value->type, VALUE_TYPE_COUNT);
    switch (value->type) {
    case WITS_BOOLEAN:
        wits_serialize_bool(io, 2, &value->as.boolean);
        break;
    case WITS_INTEGER:
        wits_serialize_i64(io, 2, &value->as.integer);
        break;
    case WITS_NUMBER:
        wits_serialize_bits(io, 2, &value->as.number);
        break;
    case WITS_STRING:
        wits_serialize_text(io, 2, &value->as.string);
        if (io->reading && !wits_archive_require(io, value->as.string != NULL, "a string is missing"))
            wits_value_release(io->memory, value);
        break;
    case WITS_VECTOR:
        wits_serialize_vector(io, 2, &value->as.vector);
        break;
    case WITS_ID:
        wits_serialize_u64(io, 2, &value->as.id);
        break;
    case WITS_TABLE:
        serialize_nested(io, value, level);
        break;
    default:
        break;
    }
}

static void serialize_field(archive *io, unsigned field, wits_value *value, unsigned level)
{
    if (wits_serialize_record(io, field, value->type != WITS_NIL)) {
        serialize_value(io, value, level);
        wits_serialize_end(io);
    }
}

static void read_entry(archive *io, wits_table *table, unsigned level)
{
    wits_value key = wits_nil();
    wits_value value = wits_nil();
    serialize_field(io, 1, &key, level + 1);
    serialize_field(io, 2, &value, level + 1);
    wits_status status = archive_is_ok(io) ? wits_table_append(table, key, value) : io->status;
    wits_value_release(io->memory, &key);
    if (status == WITS_OK)
        return;
    wits_value_release(io->memory, &value);
    wits_archive_fail(io, status, status == WITS_DAMAGED ? "a table is out of order" : "out of memory");
}

static void serialize_entries(archive *io, unsigned field, wits_table *table, unsigned level)
{
    uint32_t count = wits_serialize_list(io, field, table->entries.count, UINT32_MAX);
    if (io->reading)
        wits_archive_afford(io, array_reserve(io->memory, &table->entries, count));
    for (uint32_t i = 0; i < count && archive_is_ok(io); wits_serialize_end(io), i++) {
        if (io->reading) {
            read_entry(io, table, level);
            continue;
        }
        wits_value key = table_key_at(table, i);
        wits_value value = table_value_at(table, i);
        serialize_field(io, 1, &key, level + 1);
        serialize_field(io, 2, &value, level + 1);
    }
}

void wits_serialize_value(archive *io, unsigned field, wits_value *value)
{
    serialize_field(io, field, value, 0);
}

void wits_serialize_value_item(archive *io, wits_value *value)
{
    serialize_value(io, value, 0);
}

void wits_serialize_reference(archive *io, unsigned field, wits_value *reference)
{
    serialize_field(io, field, reference, 0);
    if (!io->reading)
        return;
    bool is_point = reference->type == WITS_VECTOR;
    bool fits = value_is_reference(*reference) && (!is_point || vec_is_valid(reference->as.vector));
    if (!wits_archive_require(io, fits, "a reference is of the wrong type"))
        wits_value_release(io->memory, reference);
}

void wits_serialize_entries(archive *io, unsigned field, wits_table *table)
{
    serialize_entries(io, field, table, 0);
}

void wits_serialize_table(archive *io, unsigned field, wits_table **table)
{
    if (!wits_serialize_record(io, field, *table != NULL))
        return;
    if (io->reading)
        *table = wits_table_new(io->memory);
    if (*table)
        serialize_entries(io, 1, *table, 0);
    wits_archive_afford(io, *table != NULL);
    wits_serialize_end(io);
}

void wits_serialize_event(archive *io, wits_event *event)
{
    wits_table *values = (wits_table *)event->values;
    event->type = (wits_event_type)serialize_enum(io, 1, event->type, EVENT_TYPE_COUNT);
    wits_serialize_bool(io, 2, &event->ok);
    wits_serialize_number(io, 3, &event->time);
    wits_serialize_id(io, 4, &event->agent);
    wits_serialize_u64(io, 5, &event->key);
    wits_serialize_id(io, 6, &event->command);
    wits_serialize_id(io, 7, &event->object);
    wits_serialize_point(io, 8, &event->position);
    wits_serialize_value(io, 9, &event->subject);
    wits_serialize_string(io, 10, &event->name);
    wits_serialize_string(io, 11, &event->reason);
    wits_serialize_string(io, 12, &event->message);
    wits_serialize_string(io, 13, &event->text);
    wits_serialize_table(io, 14, &values);
    event->values = values;
}

void wits_loaded_event_release(heap *memory, wits_event *event)
{
    wits_value_release(memory, &event->subject);
    wits_table_release((wits_table *)event->values);
    event->values = NULL;
}
