/* Dominance pruning, among references that are interchangeable, such as twenty places to take cover in.
 *
 * If every step with one reference has a twin with another that costs no more, the other can replace it in any plan. So
 * all but the best few are dropped before they multiply the subgoals. */
#ifndef WITS_PLANNER_DOMINANCE_H
#define WITS_PLANNER_DOMINANCE_H

#include "core/planner/bounds.h"

typedef enum rival_standing {
    RIVAL_WAITING,
    RIVAL_COMPETING,
    RIVAL_KEPT,
    RIVAL_BEATEN
} rival_standing;

typedef struct plan_rival {
    double cost;         /* of all its steps, as far as is known */
    uint32_t first_step; /* of the usable ones that have it as their argument, or NO_BIT */
    rival_standing standing;
} plan_rival;

typedef struct plan_rivals {
    ARRAY(plan_rival) references;
    index_array next_step; /* by step: the next with the same argument, or NO_BIT */
} plan_rivals;

/* Narrows the usable steps. It asks for the costs of the best candidates' steps, and counts those in `*questions`.
 * False when out of memory. */
bool wits_plan_rivals_thin(plan_rivals *rivals, plan_bounds *bounds, plan_task *task, uint32_t *questions);
void wits_plan_rivals_dispose(plan_rivals *rivals, heap *memory);

#endif
