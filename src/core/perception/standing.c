/* Whether a memory still stands: it has not faded, and what it is of is still there. */
#include "core/perception/state.h"

bool wits_standing_holds(const perception *senses, const memory *known)
{
    return memory_confidence(known, senses->stage->now) > 0 &&
           (id_is(known->id, ID_MEMORY) || objects_find(&senses->stage->objects, known->id));
}

memory *wits_standing_find(const perception *senses, const blackboard *board, wits_id id)
{
    memory *known = board ? wits_blackboard_find(board, id) : NULL;
    return known && wits_standing_holds(senses, known) ? known : NULL;
}

static bool has_lapsed(const memory *known, const void *senses)
{
    return !wits_standing_holds(senses, known);
}

void wits_standing_sweep(const perception *senses, blackboard *board)
{
    wits_blackboard_sweep(board, has_lapsed, senses);
}
