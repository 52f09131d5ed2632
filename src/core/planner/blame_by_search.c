/* Blame by searching again, with the steps that are ruled out allowed as a last resort.
 *
 * It explains a case such as this: food and money are both wanted, buying spends the money, and mining is refused. */
#include "core/planner/blame_links.h"

enum {
    RETRIAL_BUDGET = 500 /* expansions; it is not time-sliced, and PLAN_CONFLICT is also a true answer */
};

#define PLAIN_STEP_COST (TROUBLE_RULED_OUT / 1024)

static bool has_ruled_out_step(const plan_task *task)
{
    for (uint32_t i = 0; i < task->steps.count; i++)
        if (task->steps.items[i].cost == INFINITY)
            return true;
    for (uint32_t i = 0; task->walks.exist && i < task->walks.legs.count; i++)
        if (task->walks.legs.items[i].metres == INFINITY)
            return true;
    return false;
}

/* `retrial` gets steps and roles of its own, and borrows the rest of the task. */
static bool copy_task(plan_search *retrial, const plan_search *search)
{
    const plan_task *task = &search->task;
    plan_task own = {.memory = task->memory};
    size_t size = (size_t)task->steps.count * ROLE_COUNT * task->words;
    bool ok = array_reserve(own.memory, &own.steps, task->steps.count) && array_reserve(own.memory, &own.sets, size) &&
              array_reserve(own.memory, &own.integers, task->integers.count);
    plan_task *copy = &retrial->task;
    *copy = *task;
    copy->advisor.is_single_use = NULL;
    copy->walks = (task_walks){0};
    copy->steps = own.steps;
    copy->sets = own.sets;
    copy->integers = own.integers;
    if (!ok)
        return false;

    bits_copy(copy->sets.items, task->roles, size);
    copy->roles = copy->sets.items;
    wits_plan_mutexes_undo(&search->bounds, copy);
    for (uint32_t i = 0; i < task->integers.count; i++)
        copy->integers.items[copy->integers.count++] = task->integers.items[i];
    for (uint32_t i = 0; i < task->steps.count; i++) {
        task_step step = task->steps.items[i];
        step.cost = own_trouble(&step) + PLAIN_STEP_COST;
        step.state = STEP_PRICED;
        copy->steps.items[copy->steps.count++] = step;
    }
    return true;
}

static void return_task(plan_search *retrial)
{
    plan_task *copy = &retrial->task;
    *copy = (plan_task){.memory = copy->memory, .steps = copy->steps, .sets = copy->sets, .integers = copy->integers};
}

/* The node after this one in the plan whose step it serves, or 0 if it serves only the goal. */
static uint32_t next_served(const plan_task *task, const search_node *nodes, uint32_t node, plan_condition *served)
{
    for (uint32_t user = nodes[node].parent; user > 0; user = nodes[user].parent)
        if (wits_plan_blame_served_need(task, nodes[node].step, nodes[user].step, served))
            return user;
    wits_plan_blame_served_want(task, nodes[node].step, served);
    return 0;
}

static plan_obstacle trace(const plan_task *task, const plan_search *retrial, plan_blame *blame)
{
    const search_node *nodes = retrial->nodes.items;
    uint32_t node = retrial->first_node;
    plan_obstacle obstacle = PLAN_CONFLICT;
    for (blame->origin = 0; node > 0; node = nodes[node].parent) {
        const task_step *step = &task->steps.items[nodes[node].step];
        if (own_trouble(step) > 0 || wits_plan_walks_is_blocked(task, step, blame->origin)) {
            obstacle = own_trouble(step) > 0 ? obstacle_at(step) : PLAN_NO_ROUTE;
            break;
        }
        blame->origin = step_moves(task, step) ? step->argument : blame->origin;
    }
    if (node == 0)
        return PLAN_CONFLICT;
    while (node > 0) {
        plan_condition served;
        uint32_t user = next_served(task, nodes, node, &served);
        wits_plan_blame_link(blame, served, &task->steps.items[nodes[node].step]);
        node = user;
    }
    for (uint32_t low = 0, high = blame->link_count - 1; low < high; low++, high--) {
        plan_link link = blame->links[low];
        blame->links[low] = blame->links[high];
        blame->links[high] = link;
    }
    return obstacle;
}

/* Finds a ruled-out step that would resolve a conflict, or else says PLAN_CONFLICT. */
static plan_obstacle blame_retrial(const plan_search *search, plan_blame *blame)
{
    plan_search *retrial = has_ruled_out_step(&search->task) ? wits_plan_search_create(search->task.memory) : NULL;
    if (!retrial)
        return PLAN_CONFLICT;
    plan_obstacle obstacle = PLAN_CONFLICT;
    if (copy_task(retrial, search)) {
        uint32_t allowance = UINT32_MAX;
        retrial->status = wits_plan_search_task(retrial, RETRIAL_BUDGET, RETRIAL_BUDGET / 2);
        if (wits_plan_continue(retrial, &allowance) == PLAN_FOUND)
            obstacle = trace(&search->task, retrial, blame);
    }
    return_task(retrial);
    wits_plan_search_destroy(retrial);
    return obstacle;
}

void wits_plan_blame(plan_search *search, plan_blame *blame)
{
    blame->link_count = blame->links_left_out = 0;
    blame->obstacle = PLAN_CONFLICT;
    blame->ran_out = search->status == PLAN_IMPOSSIBLE && search->task.use_words > 0;
    if (search->status != PLAN_IMPOSSIBLE)
        return;
    blame->obstacle = wits_plan_blame_trouble(search, blame);
    if (blame->obstacle == PLAN_CONFLICT)
        blame->obstacle = blame_retrial(search, blame);
}
