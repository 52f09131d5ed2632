/* Parsing a recorded step. */
#include "replay/step.h"

void wits_step_clear(recorded_step *taken)
{
    while (taken->values.count > 0)
        wits_value_release(taken->memory, &taken->values.items[--taken->values.count]);
    while (taken->events.count > 0)
        wits_loaded_event_release(taken->memory, &taken->events.items[--taken->events.count]);
    wits_table_release(taken->reload_values);
    taken->reload_values = NULL;
    taken->has_reload = false;
    taken->entries.count = taken->answers.count = 0;
}

void wits_step_dispose(recorded_step *taken)
{
    wits_step_clear(taken);
    array_free(taken->memory, &taken->entries);
    array_free(taken->memory, &taken->answers);
    array_free(taken->memory, &taken->values);
    array_free(taken->memory, &taken->events);
}

/* Takes ownership of the value. */
static void add_value(recorded_step *taken, archive *io, wits_value value)
{
    if (array_push(taken->memory, &taken->values, value))
        return;
    wits_value_release(taken->memory, &value);
    wits_archive_afford(io, false);
}

static void add_answer(recorded_step *taken, archive *io, step_answer given)
{
    given.entry = taken->entries.count;
    wits_archive_afford(io, array_push(taken->memory, &taken->answers, given));
}

static void read_call(recorded_step *taken, archive *io, step_entry *entry)
{
    entry->call = (call_type)serialize_enum(io, 3, 0, CALL_TYPES);
    for (uint32_t left = wits_serialize_list(io, 4, 0, UINT32_MAX); left > 0; wits_serialize_end(io), left--) {
        wits_value value;
        wits_serialize_value_item(io, &value);
        add_value(taken, io, value);
    }
}

static void read_pose(recorded_step *taken, archive *io)
{
    add_value(taken, io, wits_reference(wits_serialize_count(io, 3, 0, UINT64_MAX)));
    for (unsigned field = 4; field <= 5; field++) {
        wits_vec3 vector;
        wits_serialize_vector(io, field, &vector);
        add_value(taken, io, wits_vector(vector));
    }
}

static void read_event(recorded_step *taken, archive *io)
{
    if (!wits_serialize_record(io, 3, true) ||
        !wits_archive_afford(io, array_push(taken->memory, &taken->events, (wits_event){0})))
        return;
    wits_serialize_event(io, &taken->events.items[taken->events.count - 1]);
    wits_serialize_end(io);
}

static void read_reload(recorded_step *taken, archive *io)
{
    if (!wits_archive_require(io, !taken->has_reload, "a step has two reloads"))
        return;
    taken->has_reload = true;
    wits_serialize_string(io, 3, &taken->reload_failure);
    wits_serialize_table(io, 4, &taken->reload_values);
}

static uint64_t take_fixed(archive *io, byte_span *batch, size_t size)
{
    if (!wits_archive_require(io, batch->length >= size, "a batch of answers is not whole"))
        return 0;
    batch->bytes += size;
    batch->length -= size;
    return fixed_read(batch->bytes - size, size);
}

static void read_batch(recorded_step *taken, archive *io, entry_type type)
{
    byte_span batch;
    wits_serialize_bytes(io, 4, &batch);
    while (batch.length > 0 && archive_is_ok(io)) {
        step_answer given = {.type = type, .question = (uint32_t)take_fixed(io, &batch, QUESTION_SIZE)};
        if (type == ENTRY_RAYS) {
            given.number = given.question & RAY_ANSWER_MASK;
            given.question &= ~(uint32_t)RAY_ANSWER_MASK;
        } else {
            uint64_t bits = take_fixed(io, &batch, sizeof bits);
            memcpy(&given.number, &bits, sizeof bits);
        }
        if (type == ENTRY_RAYS ? given.number == WITS_RAY_PENDING : !(given.number >= 0))
            given.ticket = take_fixed(io, &batch, sizeof given.ticket);
        add_answer(taken, io, given);
    }
}

static void read_answer(recorded_step *taken, archive *io, entry_type type)
{
    step_answer given = {.type = type, .question = (uint32_t)wits_serialize_count(io, 3, 0, UINT32_MAX)};
    wits_value value = wits_nil();
    if (type == ENTRY_LIGHT)
        wits_serialize_bits(io, 4, &given.number);
    if (type == ENTRY_ROOM)
        wits_serialize_within(io, 4, &given.number, 0, UINT32_MAX);
    for (uint32_t left = type == ENTRY_STEPS ? wits_serialize_list(io, 4, 0, WITS_MAX_STEPS) : 0; left > 0; left--) {
        wits_serialize_vector(io, 1, &value.as.vector);
        wits_serialize_end(io);
        add_value(taken, io, wits_vector(value.as.vector));
    }
    if (type == ENTRY_FUNCTION) {
        wits_serialize_value(io, 4, &value);
        add_value(taken, io, value);
        given.number = (double)wits_serialize_count(io, 5, 0, 1);
    }
    add_answer(taken, io, given);
}

static void read_entry(recorded_step *taken, archive *io)
{
    step_entry entry = {.type = (entry_type)serialize_enum(io, 1, 0, ENTRY_TYPE_COUNT), .first = taken->values.count};
    wits_serialize_u32(io, 2, &entry.depth);
    if (entry.type == ENTRY_CALL)
        read_call(taken, io, &entry);
    else if (entry.type == ENTRY_POSE)
        read_pose(taken, io);
    else if (entry.type == ENTRY_EVENT)
        read_event(taken, io);
    else if (entry.type == ENTRY_RELOAD)
        read_reload(taken, io);
    else if (entry.type == ENTRY_RAYS || entry.type == ENTRY_PATHS)
        read_batch(taken, io, entry.type);
    else if (wits_archive_require(io, entry.type >= ENTRY_LIGHT, "an entry has no type"))
        read_answer(taken, io, entry.type);
    wits_serialize_end(io);
    entry.count = taken->values.count - entry.first;
    if (entry.type != ENTRY_EVENT && entry.type != ENTRY_RELOAD)
        wits_archive_afford(io, array_push(taken->memory, &taken->entries, entry));
}

wits_status wits_step_read(recorded_step *taken, byte_span contents)
{
    archive io = archive_for_reading(taken->memory, contents);
    wits_step_clear(taken);
    while (io.at < io.end)
        read_entry(taken, &io);
    if (!archive_is_ok(&io))
        wits_step_clear(taken);
    return io.status;
}
