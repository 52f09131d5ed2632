/* References that are used up, such as a bush that can be picked once.
 *
 * A step uses its argument if its action chooses it and does more than go there. Two steps may not use the same
 * single-use reference, unless their actions differ and one provides what the other requires, as unlocking does for
 * opening.
 *
 * A search ignores all this at first. Only if its plan breaks the rule does it start again, with each subgoal widened
 * by the set of uses that come after it. The bounds still ignore the rule, so they stay admissible and consistent. */
#ifndef WITS_PLANNER_SINGLE_USE_H
#define WITS_PLANNER_SINGLE_USE_H

#include "core/planner/bounds.h"

/* Those that return bool are false when out of memory, unless they say otherwise. */

/* Sets `*broken` if the plan uses a single-use reference twice. */
bool wits_plan_uses_check(plan_task *task, const plan_result *plan, bool *broken);
/* Widens the task's subgoals. */
bool wits_plan_uses_track(plan_task *task);
/* Symmetry breaking: orders the references that differ only in cost, so that a search tries one order of them instead
 * of every subset. The costs of all their usable steps must be known. */
void wits_plan_uses_order(plan_task *task, const plan_bounds *bounds);
/* Adds a step to a subgoal's uses. False if the rule or the order forbids that. */
bool wits_plan_uses_regress(const plan_task *task, uint32_t step, uint64_t *subgoal);
/* A backward search takes the cheapest of a line last. This makes the plan take it first, which costs the same. */
void wits_plan_uses_cheapest_first(const plan_task *task, plan_step *steps, uint32_t count);

/* Only once the uses are tracked. */
static inline bool task_is_single_use(const plan_task *task, plan_reference reference)
{
    return task->use_words > 0 && (uint32_t)reference < task->references.count &&
           task->references.items[reference].is_single_use;
}

#endif
