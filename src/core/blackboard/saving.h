/* Saving and loading memories. */
#ifndef WITS_BLACKBOARD_SAVING_H
#define WITS_BLACKBOARD_SAVING_H

#include "core/base/document.h"
#include "core/blackboard/blackboard.h"

/* A memory's own fields, and the same as a field of another record. */
void wits_serialize_memory_item(archive *io, memory *known);
void wits_serialize_memory(archive *io, unsigned field, memory *known);
void wits_serialize_board(archive *io, unsigned field, blackboard *board);
void wits_serialize_parked_memories(archive *io, unsigned field, blackboard *board);

#endif
