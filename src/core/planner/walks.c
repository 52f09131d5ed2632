/* Costing each walk from where the plan's earlier steps leave the agent. */
#include "core/planner/walks.h"

#include <math.h>

/* The holder of the one location fact that every moving step sets, or NO_BIT. */
static uint32_t common_holder(const plan_task *task)
{
    const plan_domain *domain = task->domain;
    uint32_t fact = NO_BIT;
    EACH_BIT (index, w, domain->action_words, task->scope.relevant_actions[w] & domain->movers[w]) {
        const plan_action *action = &domain->actions[index];
        for (uint32_t i = 0; i < action->effect_count; i++) {
            if (!effect_moves(domain->types, &action->effects[i]))
                continue;
            if (fact != NO_BIT && fact != action->effects[i].fact)
                return NO_BIT;
            fact = action->effects[i].fact;
        }
    }
    return task_holder_of(task, fact);
}

bool wits_plan_walks_open(plan_task *task)
{
    const plan_domain *domain = task->domain;
    task_walks *walks = &task->walks;
    if (!array_reserve(task->memory, &walks->rates, domain->action_count))
        return false;
    double *rates = walks->rates.items;
    EACH_BIT (action, w, domain->action_words, task->scope.relevant_actions[w])
        rates[action] = domain->actions[action].walks ? -1 : 0;
    walks->has_shortcuts = false;
    for (uint32_t i = 0; i < task->steps.count; i++) {
        const task_step *step = &task->steps.items[i];
        if (!step->argument || rates[step->action] >= 0)
            continue;
        rates[step->action] = task->advisor.rate(task->advisor.user, step->action);
        walks->exist |= rates[step->action] > 0;
        walks->has_shortcuts |= domain->actions[step->action].is_shortcut;
    }
    if (!walks->exist)
        return true;
    walks->are_chained = true;
    walks->holder = common_holder(task);
    walks->word = task->width++;
    walks->legs.count = 0;
    wits_map_clear(&walks->by_ends);
    return true;
}

static uint64_t key_of(plan_reference from, plan_reference to)
{
    return (uint64_t)(uint32_t)from << 32 | (uint32_t)to;
}

/* Asks the advisor what it holds the first time. NULL when out of memory. It lasts until the next call. */
static task_leg *leg_between(plan_task *task, plan_reference from, plan_reference to)
{
    task_walks *walks = &task->walks;
    uint64_t found = wits_map_get(&walks->by_ends, key_of(from, to));
    if (found)
        return &walks->legs.items[found - 1];
    if (walks->out_of_memory || !array_reserve(task->memory, &walks->legs, walks->legs.count + 1) ||
        !wits_map_put(task->memory, &walks->by_ends, key_of(from, to), walks->legs.count + 1)) {
        walks->out_of_memory = true;
        return NULL;
    }
    task_leg *leg = &walks->legs.items[walks->legs.count++];
    *leg = (task_leg){task->advisor.metres(task->advisor.user, from, to, false), false};
    return leg;
}

double wits_plan_walks_cost(plan_task *task, const task_step *step, plan_reference from)
{
    double rate = step_rate(task, step);
    if (rate == 0 || from == step->argument)
        return 0;
    const task_leg *leg = leg_between(task, from, step->argument);
    return leg ? rate * leg->metres : INFINITY;
}

plan_reference wits_plan_walks_place(const plan_task *task, const uint64_t *subgoal)
{
    if (task->walks.holder == NO_BIT)
        return 0;
    const uint64_t *family = task->families + task->walks.holder * task->words;
    EACH_BIT (atom, w, task->words, subgoal[w] & family[w] & ~task->start[w])
        return task->bindings.items[atom - task->first_binding].reference;
    return 0;
}

double wits_plan_walks_regress(plan_task *task, uint32_t index, const uint64_t *after, uint64_t *before, bool is_first)
{
    const task_step *steps = task->steps.items;
    uint64_t open = after[task->walks.word];
    double cost = 0;
    if (step_moves(task, &steps[index])) {
        cost = open ? wits_plan_walks_cost(task, &steps[open - 1], steps[index].argument) : 0;
        open = step_rate(task, &steps[index]) > 0 ? index + 1 : 0;
    }
    plan_reference from = open ? wits_plan_walks_place(task, before) : 0;
    if (open && (from || is_first)) {
        cost += wits_plan_walks_cost(task, &steps[open - 1], from);
        open = 0;
    }
    before[task->walks.word] = open;
    return cost;
}

uint32_t wits_plan_walks_shortcuts(const plan_task *task, const plan_bounds *bounds, const uint64_t *subgoal,
                                   uint32_t *candidates, uint32_t count)
{
    uint64_t open = subgoal[task->walks.word];
    for (uint32_t i = 0; open && i < bounds->usable.count; i++) {
        uint32_t index = bounds->usable.items[i];
        const task_step *step = &task->steps.items[index];
        if (task->domain->actions[step->action].is_shortcut &&
            step_rate(task, step) < step_rate(task, &task->steps.items[open - 1]) &&
            !bits_meet(task_role(task, index, SERVES, task->words), subgoal, task->words) &&
            !bits_meet(task_role(task, index, FORBIDS, task->words), subgoal, task->words))
            candidates[count++] = index;
    }
    return count;
}

/* Asks for a leg's route the first time, and sets `*differs` if that changes it. */
static double confirmed_metres(plan_task *task, plan_reference from, plan_reference to, bool *differs)
{
    task_leg *leg = leg_between(task, from, to);
    if (!leg)
        return 0;
    if (!leg->was_asked) {
        double metres = task->advisor.metres(task->advisor.user, from, to, true);
        *differs |= metres != leg->metres;
        task->walks.has_shrunk |= metres < leg->metres;
        *leg = (task_leg){metres, true};
    }
    return leg->metres;
}

walks_verdict wits_plan_walks_confirm(plan_task *task, plan_step *steps, uint32_t count)
{
    task_walks *walks = &task->walks;
    if (!array_reserve(task->memory, &walks->metres, count)) {
        walks->out_of_memory = true;
        return WALKS_AS_HELD;
    }
    bool differs = false;
    plan_reference from = 0;
    for (uint32_t i = 0; i < count; i++) {
        task_step step = {.action = steps[i].action, .argument = steps[i].argument};
        double rate = step_rate(task, &step);
        double metres = rate > 0 && from != step.argument ? confirmed_metres(task, from, step.argument, &differs) : 0;
        if (metres == INFINITY)
            return WALKS_BLOCKED;
        walks->metres.items[i] = metres;
        if (!walks->are_chained)
            steps[i].cost = fmax(steps[i].cost - wits_plan_walks_cost(task, &step, 0), 0);
        steps[i].cost += rate * metres;
        from = step_moves(task, &step) ? step.argument : from;
    }
    return differs ? WALKS_DIFFER : WALKS_AS_HELD;
}

void wits_plan_walks_unchain(plan_task *task, task_step *step)
{
    bool differs = false;
    if (step_rate(task, step) > 0 && step->cost < INFINITY)
        step->cost += step_rate(task, step) * confirmed_metres(task, 0, step->argument, &differs);
}

bool wits_plan_walks_is_blocked(const plan_task *task, const task_step *step, plan_reference from)
{
    bool is_walk = task->walks.exist && step_rate(task, step) > 0;
    uint64_t found = is_walk ? wits_map_get(&task->walks.by_ends, key_of(from, step->argument)) : 0;
    return found && task->walks.legs.items[found - 1].metres == INFINITY;
}

void wits_plan_walks_dispose(task_walks *walks, heap *memory)
{
    array_free(memory, &walks->rates);
    array_free(memory, &walks->legs);
    array_free(memory, &walks->metres);
    wits_map_dispose(memory, &walks->by_ends);
}
