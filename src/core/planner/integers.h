/* Integer facts in a search: a range for each, regressed through clamped sums. */
#ifndef WITS_PLANNER_INTEGERS_H
#define WITS_PLANNER_INTEGERS_H

#include "core/planner/task.h"

static inline integer_range subgoal_range(const plan_task *task, const uint64_t *subgoal, uint32_t integer)
{
    integer_range range;
    memcpy(&range, &subgoal[task->words + integer], sizeof range);
    return range;
}

/* Gives the steps their terms, and the steps and the goal their integer atoms. False when out of memory. */
bool wits_plan_integers_build(plan_task *task);

/* Brings each integer's `free`, `rise` and `fall` up to date with the costs of the steps. */
void wits_plan_integers_rate(plan_task *task);

/* As wits_plan_task_atom. */
uint32_t wits_plan_integers_atom(const plan_task *task, const plan_condition *condition);

/* Changes a subgoal's ranges, and their atoms, from those after a step to those before it. False if no value before
 * the step would do. */
bool wits_plan_integers_regress(const plan_task *task, const task_step *step, uint64_t *subgoal);

/* A lower bound on the cost of bringing every integer within its range. */
double wits_plan_integers_bound(const plan_task *task, const uint64_t *subgoal);

#endif
