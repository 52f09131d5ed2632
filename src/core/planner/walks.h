/* Walks: steps whose cost depends on where the earlier steps leave the agent.
 *
 * A backward search meets a walk before it knows where the walk starts. So a subgoal has one more word, the *open
 * walk*: a later step whose distance has not been paid for yet. It is paid as soon as its start is certain: at an
 * earlier step that moves the agent, at a subgoal that needs the agent at a place, or at the start of the plan.
 *
 * A search uses the lengths that the advisor already holds. Only the legs of a plan that it finds are asked for, and if
 * one differs the search runs again. So a route is asked for only when it is part of the best plan so far.
 *
 * Ordering many errands is the travelling salesman's problem. A search that runs out of budget on it starts again with
 * the walks unchained: each is costed from where the agent stands. */
#ifndef WITS_PLANNER_WALKS_H
#define WITS_PLANNER_WALKS_H

#include "core/planner/bounds.h"

/* walks.c. Finds the task's walks, and widens its subgoals if there are any. False when out of memory. */
bool wits_plan_walks_open(plan_task *task);
/* What it costs to walk from a reference, or from the start for 0, to a step's argument. */
double wits_plan_walks_cost(plan_task *task, const task_step *step, plan_reference from);
/* The place that a subgoal needs an earlier step to bring the agent to, or 0. */
plan_reference wits_plan_walks_place(const plan_task *task, const uint64_t *subgoal);
/* Writes the open walk of the subgoal before a step, whose atoms are already there. Returns the cost of the legs that
 * this settles. With `is_first`, the step begins the plan. */
double wits_plan_walks_regress(plan_task *task, uint32_t index, const uint64_t *after, uint64_t *before, bool is_first);
/* Appends the steps that are worth taking only to shorten a subgoal's open walk, and returns the new count. */
uint32_t wits_plan_walks_shortcuts(const plan_task *task, const plan_bounds *bounds, const uint64_t *subgoal,
                                   uint32_t *candidates, uint32_t count);

typedef enum walks_verdict {
    WALKS_AS_HELD,
    WALKS_DIFFER,
    WALKS_BLOCKED /* a leg has no route */
} walks_verdict;

/* Asks for the legs of a plan, adds their costs to its steps, and notes their lengths. */
walks_verdict wits_plan_walks_confirm(plan_task *task, plan_step *steps, uint32_t count);
/* Adds to a step, whose own cost is known, the cost of walking to it from the start. */
void wits_plan_walks_unchain(plan_task *task, task_step *step);
/* Whether a leg is already known to have no route. It asks nothing. */
bool wits_plan_walks_is_blocked(const plan_task *task, const task_step *step, plan_reference from);
void wits_plan_walks_dispose(task_walks *walks, heap *memory);

static inline bool step_moves(const plan_task *task, const task_step *step)
{
    return step->argument && bits_has(task->domain->movers, step->action);
}

/* What each metre costs. Only for a task that has walks. */
static inline double step_rate(const plan_task *task, const task_step *step)
{
    return step->argument ? task->walks.rates.items[step->action] : 0;
}

/* A lower bound on the cost of the distance that a subgoal needs, which adds to the bounds on the steps' own costs. It
 * is h-max over pairs of an atom and a place, so it is consistent, and needs no triangle inequality. */
typedef struct travel_bounds {
    ARRAY(double) costs; /* by place, then by atom: of having the atom while there. The last is of just being there */
    word_array held;     /* by place: the atoms that have a cost */
    uint32_t places;     /* 0 while there is no bound */
    uint32_t next;       /* of the usable steps */
    uint32_t quiet;      /* steps in a row that have lowered no cost */
} travel_bounds;

/* travel.c. Starts computing the bound, unless the task is too large for it. False when out of memory. */
bool wits_plan_travel_open(travel_bounds *travel, const plan_bounds *bounds, const plan_task *task);
/* Applies one more step, and adds its work to `*owed`. False once the bound is complete. */
bool wits_plan_travel_spread(travel_bounds *travel, const plan_bounds *bounds, plan_task *task, uint32_t *owed);
double wits_plan_travel_bound(const travel_bounds *travel, plan_task *task, const uint64_t *subgoal);

#endif
