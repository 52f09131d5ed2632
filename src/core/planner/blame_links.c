/* The links of a chain of blame: conditions, and the steps that serve them. */
#include "core/planner/blame_links.h"

void wits_plan_blame_link(plan_blame *blame, plan_condition condition, const task_step *step)
{
    if (blame->link_count == PLAN_MAX_LINKS) {
        plan_link *middle = &blame->links[PLAN_MAX_LINKS / 2];
        memmove(middle, middle + 1, (PLAN_MAX_LINKS / 2 - 1) * sizeof *middle);
        blame->link_count--;
        blame->links_left_out++;
    }
    blame->links[blame->link_count++] =
        (plan_link){condition, step ? step->action : PLAN_NO_ACTION, step ? step->argument : 0};
}

bool wits_plan_blame_condition(const plan_task *task, const task_step *step, uint32_t index, plan_condition *condition)
{
    *condition = task->domain->actions[step->action].conditions[index];
    if (!condition->is_argument)
        return true;
    *condition = (plan_condition){condition->fact, false, step->argument, step->argument};
    return step->argument != 0;
}

static bool serves(const plan_task *task, uint32_t step, const plan_condition *condition)
{
    const domain_fact *fact = domain_fact_of(task->domain, condition->fact);
    const uint64_t *served = task_role(task, step, SERVES, task->words);
    if (!fact->slot_count)
        return false;
    if (task->domain->types[condition->fact].kind != PLAN_INTEGER) {
        uint32_t atom = wits_plan_task_atom(task, condition);
        return atom != NO_BIT && bits_has(served, atom);
    }
    int32_t slots[2];
    for (uint32_t i = slots_of_condition(&task->domain->types[condition->fact], condition, slots); i-- > 0;)
        if (bits_has(served, fact->atoms[slots[i]]))
            return true;
    return false;
}

bool wits_plan_blame_served_want(const plan_task *task, uint32_t step, plan_condition *served)
{
    for (uint32_t i = 0; i < task->wants.count; i++) {
        *served = task->wants.items[i].condition;
        if (serves(task, step, served))
            return true;
    }
    return false;
}

bool wits_plan_blame_served_need(const plan_task *task, uint32_t step, uint32_t user, plan_condition *served)
{
    const task_step *needy = &task->steps.items[user];
    for (uint32_t i = 0; i < task->domain->actions[needy->action].condition_count; i++)
        if (wits_plan_blame_condition(task, needy, i, served) && serves(task, step, served))
            return true;
    return false;
}
