/* The steps that a subgoal can be regressed through: those that serve one of its atoms and forbid none. */
#ifndef WITS_PLANNER_CANDIDATES_H
#define WITS_PLANNER_CANDIDATES_H

#include "core/planner/bounds.h"

enum {
    MOST_STEPS_TO_SCAN = 64 /* with more, an index is quicker than trying each */
};

typedef struct plan_candidates {
    index_array steps; /* the latest that were found, in order */

    /* The index. The steps that serve an atom are `servers` from its entry in `starts` up to the next atom's. */
    index_array starts, servers;
    word_array marks; /* a set of steps, empty between calls */
} plan_candidates;

/* Prepares for the steps that are usable now. False when out of memory. */
bool wits_plan_candidates_open(plan_candidates *candidates, const plan_task *task, const plan_bounds *bounds);
/* For candidates_find. */
uint32_t wits_plan_candidates_look_up(plan_candidates *candidates, const plan_task *task, const uint64_t *subgoal);
void wits_plan_candidates_dispose(plan_candidates *candidates, heap *memory);

/* Writes them to `steps`, and returns how many. */
SPECIALISED uint32_t candidates_find(plan_candidates *candidates, const plan_task *task, const plan_bounds *bounds,
                                     const uint64_t *restrict subgoal, size_t words)
{
    if (bounds->usable.count > MOST_STEPS_TO_SCAN)
        return wits_plan_candidates_look_up(candidates, task, subgoal);
    uint32_t *restrict found = candidates->steps.items;
    size_t count = 0;
    for (const uint32_t *step = bounds->usable.items, *end = step + bounds->usable.count; step != end; step++) {
        const uint64_t *roles = task_role(task, *step, 0, words);
        found[count] = *step;
        count += bits_meet(roles + SERVES * words, subgoal, words) > bits_meet(roles + FORBIDS * words, subgoal, words);
    }
    return (uint32_t)count;
}

#endif
