/* Saving and loading memories. */
#include "core/blackboard/saving.h"

void wits_serialize_memory_item(archive *io, memory *known)
{
    wits_serialize_id(io, 1, &known->id);
    wits_serialize_id(io, 2, &known->about);
    wits_serialize_id(io, 3, &known->source);
    wits_serialize_id(io, 4, &known->teller);
    wits_serialize_point(io, 5, &known->position);
    wits_serialize_time(io, 6, &known->sensed_at);
    wits_serialize_share(io, 7, &known->props);
    for (unsigned axis = 0; axis < 3; axis++)
        wits_serialize_float(io, 8 + axis, &known->velocity[axis]);
    wits_serialize_float(io, 11, &known->confidence);
    wits_serialize_float(io, 12, &known->lasts);
    wits_serialize_float(io, 13, &known->priority);
    wits_serialize_float(io, 14, &known->strength);
    wits_serialize_required_name(io, 15, &known->type);
    wits_serialize_name(io, 16, &known->kind);
    wits_serialize_name(io, 17, &known->team);
    wits_serialize_u8(io, 18, &known->category, MEMORY_CLASS_COUNT - 1);
    wits_serialize_bool(io, 19, &known->visible);
    wits_serialize_bool(io, 20, &known->dismissed);
    known->placeless = wits_serialize_count(io, 21, known->placeless, 1) != 0;
    known->own_priority = wits_serialize_count(io, 22, known->own_priority, 1) != 0;
    known->own_lasts = wits_serialize_count(io, 23, known->own_lasts, 1) != 0;
}

void wits_serialize_memory(archive *io, unsigned field, memory *known)
{
    if (!wits_archive_require(io, wits_serialize_record(io, field, true), "a memory is missing"))
        return;
    wits_serialize_memory_item(io, known);
    wits_serialize_end(io);
}

static void write_copy(archive *io, void *known)
{
    wits_serialize_memory_item(io, known);
}

void wits_serialize_board(archive *io, unsigned field, blackboard *board)
{
    uint32_t count = serialize_array(io, field, &board->memories, UINT32_MAX);
    if (wits_serialize_copies_later(io, board->memories.items, count, sizeof(memory), write_copy)) {
        for (uint32_t i = 0; i < count; i++)
            wits_document_hold(io, board->memories.items[i].props);
        return;
    }
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        wits_serialize_memory_item(io, &board->memories.items[i]);
    const memory *known = board->memories.items;
    for (uint32_t i = 0; i < board->memories.count && archive_is_loading(io); i++)
        wits_archive_require(io, known[i].id > (i > 0 ? known[i - 1].id : WITS_NONE), "memories are out of order");
    if (archive_is_loading(io))
        wits_blackboard_reindex(board);
}

void wits_serialize_parked_memories(archive *io, unsigned field, blackboard *board)
{
    SERIALIZE_EACH(io, field, &board->parked, MAX_PARKED_MEMORIES, wits_serialize_memory_item);
}
