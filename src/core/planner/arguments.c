/* Binding arguments: which references each action is tried with.
 *
 * Goal conditions and steps need bindings, and each new binding adds a step for every action that could provide it. */
#include "core/planner/task.h"

#include <math.h>

uint32_t wits_plan_task_binding(const plan_task *task, uint32_t fact, plan_reference reference)
{
    if ((uint32_t)reference >= task->latest_binding.count)
        return NO_BIT;
    uint32_t index = task->latest_binding.items[reference];
    while (index != NO_BIT && task->bindings.items[index].fact != fact)
        index = task->bindings.items[index].next;
    return index;
}

static bool need_binding(plan_task *task, uint32_t fact, plan_reference reference)
{
    if (wits_plan_task_binding(task, fact, reference) != NO_BIT)
        return true;
    while (task->latest_binding.count <= (uint32_t)reference)
        if (!array_push(task->memory, &task->latest_binding, NO_BIT))
            return false;
    task_binding binding = {fact, reference, task->latest_binding.items[reference]};
    if (task->bindings.count == PLAN_MAX_BINDINGS)
        task->limit = PLAN_LIMIT_BINDINGS;
    if (task->bindings.count == PLAN_MAX_BINDINGS || !array_push(task->memory, &task->bindings, binding))
        return false;
    task->latest_binding.items[reference] = task->bindings.count - 1;
    return true;
}

static bool append_step(plan_task *task, task_step step)
{
    if (task->steps.count == PLAN_MAX_STEPS)
        task->limit = PLAN_LIMIT_STEPS;
    return task->steps.count < PLAN_MAX_STEPS && array_push(task->memory, &task->steps, step);
}

static bool add_unchosen_step(plan_task *task, uint32_t action, plan_reference argument)
{
    return append_step(task, (task_step){INFINITY, action, argument, STEP_UNCHOSEN, 0, 0, 0});
}

static bool add_step(plan_task *task, uint32_t index, plan_reference argument)
{
    const plan_action *action = &task->domain->actions[index];
    for (uint32_t i = 0; argument && i < action->condition_count; i++)
        if (action->conditions[i].is_argument && !need_binding(task, action->conditions[i].fact, argument))
            return false;
    return append_step(task, task_step_of(task, index, argument));
}

/* Asks the advisor the first time. NULL when out of memory. */
static const task_offer *offer_for(plan_task *task, uint32_t action)
{
    for (uint32_t i = 0; i < task->offers.count; i++)
        if (task->offers.items[i].action == action)
            return &task->offers.items[i];
    if (!array_reserve(task->memory, &task->offers, task->offers.count + 1) ||
        !array_reserve(task->memory, &task->choices, task->choices.count + PLAN_MAX_CHOICES))
        return NULL;
    task_offer *offer = &task->offers.items[task->offers.count++];
    *offer = (task_offer){.action = action, .first = task->choices.count};
    offer->count = task->advisor.choose(task->advisor.user, action, task->choices.items + offer->first);
    task->choices.count += offer->count;
    return offer;
}

/* An action that can never be taken is not worth a `choose`. Its steps are still listed, for blame. */
static bool is_worth_choosing(const plan_task *task, uint32_t action)
{
    return task->domain->actions[action].chooses && !bits_has(task->scope.unreachable_actions, action);
}

bool wits_plan_task_serves_with_any_argument(const plan_task *task, uint32_t action)
{
    const plan_domain *domain = task->domain;
    EACH_BIT (atom, w, domain->atom_words, domain_role(domain, action, SERVES)[w] & task->scope.relevant_atoms[w])
        if (!is_referential(domain->types[domain->atoms[atom].fact].kind) || domain->atoms[atom].slot == SLOT_NONE)
            return true;
    return domain->actions[action].is_shortcut;
}

static bool add_every_choice(plan_task *task, uint32_t action)
{
    if (!is_worth_choosing(task, action) || task_is_lazy(task, action))
        return add_step(task, action, 0);
    const task_offer *offer = offer_for(task, action);
    if (!offer)
        return false;
    for (uint32_t i = 0; i < offer->count; i++)
        if (!add_step(task, action, task->choices.items[offer->first + i]))
            return false;
    return offer->count > 0 || add_unchosen_step(task, action, 0);
}

static bool is_offered(const plan_task *task, const task_offer *offer, plan_reference reference)
{
    for (uint32_t i = 0; i < offer->count; i++)
        if (task->choices.items[offer->first + i] == reference)
            return true;
    return false;
}

/* Whether an earlier binding of the same reference has already added the action. */
static bool was_called_for(const plan_task *task, const plan_action *action, uint32_t binding)
{
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].operation == PLAN_SET_ARGUMENT &&
            wits_plan_task_binding(task, action->effects[i].fact, task->bindings.items[binding].reference) < binding)
            return true;
    return false;
}

static bool add_provider(plan_task *task, uint32_t action, uint32_t binding)
{
    plan_reference reference = task->bindings.items[binding].reference;
    if (task->bindings.items[binding].next != NO_BIT && was_called_for(task, &task->domain->actions[action], binding))
        return true;
    if (!is_worth_choosing(task, action))
        return add_step(task, action, reference);
    const task_offer *offer = offer_for(task, action);
    if (!offer)
        return false;
    if (!is_offered(task, offer, reference))
        return add_unchosen_step(task, action, reference);
    return wits_plan_task_serves_with_any_argument(task, action) || add_step(task, action, reference);
}

static bool bind_wants(plan_task *task)
{
    for (uint32_t i = 0; i < task->wants.count; i++) {
        const plan_condition *want = &task->wants.items[i].condition;
        const domain_fact *fact = domain_fact_of(task->domain, want->fact);
        if (is_referential(task->domain->types[want->fact].kind) && fact->slot_count && want->low &&
            !need_binding(task, want->fact, want->low))
            return false;
    }
    return true;
}

bool wits_plan_task_bind(plan_task *task)
{
    const plan_domain *domain = task->domain;
    if (!bind_wants(task))
        return false;
    EACH_BIT (action, w, domain->action_words, task->scope.relevant_actions[w] & domain->with_argument[w])
        if (wits_plan_task_serves_with_any_argument(task, (uint32_t)action) &&
            !add_every_choice(task, (uint32_t)action))
            return false;
    for (uint32_t i = 0; i < task->bindings.count; i++) {
        uint32_t atom = domain_fact_of(domain, task->bindings.items[i].fact)->atoms[SLOT_SOME];
        EACH_BIT (action, w, domain->action_words, domain->providers[atom * domain->action_words + w])
            if (!add_provider(task, (uint32_t)action, i))
                return false;
    }
    return true;
}
