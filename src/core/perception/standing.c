/* Sweeping up the memories that no longer stand. */
#include "core/perception/state.h"

static bool has_lapsed(const memory *known, const void *senses)
{
    return !standing_holds(senses, known);
}

void wits_standing_sweep(const perception *senses, blackboard *board)
{
    wits_blackboard_sweep(board, has_lapsed, senses);
}
