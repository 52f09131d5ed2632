/* Blame: the two ways of finding why there is no plan, and what they share. */
#ifndef WITS_PLANNER_BLAME_LINKS_H
#define WITS_PLANNER_BLAME_LINKS_H

#include "core/planner/search.h"

#include <math.h>

/* Trouble measures how much would have to be fixed. One fault of each kind outweighs any likely number of the kind
 * before. */
#define TROUBLE_RULED_OUT 1.0
#define TROUBLE_UNCHOSEN 1e2
#define TROUBLE_UNPROVIDED 1e4
#define TROUBLE_CIRCULAR 1e8

static inline double own_trouble(const task_step *step)
{
    if (step->state == STEP_UNCHOSEN)
        return TROUBLE_UNCHOSEN;
    return step->cost == INFINITY ? TROUBLE_RULED_OUT : 0;
}

/* For a step that is ruled out. */
static inline plan_obstacle obstacle_at(const task_step *step)
{
    if (step->state == STEP_UNCHOSEN)
        return PLAN_NO_CHOICE;
    return step->state == STEP_BARRED ? PLAN_BARRED : PLAN_REFUSED;
}

/* blame_links.c. `step` may be NULL. */
void wits_plan_blame_link(plan_blame *blame, plan_condition condition, const task_step *step);
/* Writes one of a step's conditions with its argument in place. False if it takes an argument that was never found. */
bool wits_plan_blame_condition(const plan_task *task, const task_step *step, uint32_t index, plan_condition *condition);
/* Find a want, or a condition of step `user`, that `step` serves. */
bool wits_plan_blame_served_want(const plan_task *task, uint32_t step, plan_condition *served);
bool wits_plan_blame_served_need(const plan_task *task, uint32_t step, uint32_t user, plan_condition *served);

/* blame_by_relaxation.c. Finds a fault that remains in the delete relaxation, where no effect is ever undone; or else
 * says PLAN_CONFLICT. */
plan_obstacle wits_plan_blame_trouble(plan_search *search, plan_blame *blame);

#endif
