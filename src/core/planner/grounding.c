/* Writing a task's steps, start and goal as sets of atoms. */
#include "core/planner/task.h"

#include "core/planner/integers.h"
#include "core/planner/walks.h"

#include <math.h>

static bool list_steps(plan_task *task)
{
    const plan_domain *domain = task->domain;
    if (!array_reserve(task->memory, &task->steps, domain->action_count))
        return false;
    task_step *step = task->steps.items;
    uint32_t count = 0;
    EACH_BIT (action, w, domain->action_words, task->scope.relevant_actions[w] & ~domain->with_argument[w])
        step[count++] = task_step_of(task, action, 0);
    task->steps.count = count;
    task->bindings.count = task->latest_binding.count = task->offers.count = task->choices.count = 0;
    if (task->holders.count || bits_meet(task->scope.relevant_actions, domain->with_argument, domain->action_words))
        return wits_plan_task_bind(task);
    return true;
}

static bool bar_steps(plan_task *task, const plan_step *barred, uint32_t count)
{
    task->barred.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (task_is_lazy(task, barred[i].action) && !array_push(task->memory, &task->barred, barred[i]))
            return false;
        for (uint32_t j = 0; j < task->steps.count; j++) {
            task_step *step = &task->steps.items[j];
            if (step->action != barred[i].action || step->argument != barred[i].argument ||
                step->state == STEP_UNCHOSEN)
                continue;
            step->state = STEP_BARRED;
            step->cost = INFINITY;
        }
    }
    return true;
}

/* One more than the greatest member. */
static uint32_t extent_of(const uint64_t *set, size_t words)
{
    while (words > 0 && !set[words - 1])
        words--;
    return words ? (uint32_t)(words - 1) * 64 + highest_bit(set[words - 1]) + 1 : 0;
}

static bool lay_out(plan_task *task)
{
    task->never = extent_of(task->scope.atoms, task->domain->atom_words);
    task->used = task->never + 1;
    task->first_binding = task->used + 1;
    task->atom_count = task->first_binding + task->bindings.count + 2 * task->integers.count;
    size_t words = task->words = words_for(task->atom_count);
    task->width = words + task->integers.count;
    if (task->domain->has_walks && !wits_plan_walks_open(task))
        return false;
    size_t head = words + task->width + task->holders.count * words;
    /* Blame may add a step for each action, and cannot fail. */
    size_t most_steps = (size_t)task->steps.count + task->domain->action_count;
    if (!array_reserve(task->memory, &task->steps, most_steps) ||
        !array_reserve(task->memory, &task->sets, head + most_steps * ROLE_COUNT * words))
        return false;
    task->start = task->sets.items;
    task->goal = task->start + words;
    task->families = task->goal + task->width;
    task->roles = task->start + head;
    bits_clear(task->start, head);
    return true;
}

/* Copies only the atoms in `kept`. The domain's sets may be wider than the task's, or narrower. */
SPECIALISED void copy_roles(plan_task *task, size_t first_step, const uint64_t *restrict kept, size_t words,
                            size_t domain_words)
{
    const uint64_t *restrict source = task->domain->roles;
    const task_step *steps = task->steps.items;
    uint64_t *restrict roles = task_role(task, first_step, 0, words);
    for (size_t step = first_step, count = task->steps.count; step < count; step++, roles += ROLE_COUNT * words) {
        const uint64_t *from = source + (size_t)steps[step].action * ROLE_COUNT * domain_words;
        for (size_t w = 0; w < words; w++) {
            uint64_t mask = w < domain_words ? kept[w] : 0;
            size_t at = w < domain_words ? w : 0;
            roles[NEEDS * words + w] = from[NEEDS * domain_words + at] & mask;
            roles[ADDS * words + w] = from[ADDS * domain_words + at] & mask;
            roles[FORBIDS * words + w] = from[FORBIDS * domain_words + at] & mask;
            roles[SERVES * words + w] = from[SERVES * domain_words + at] & mask;
        }
    }
}

/* An atom that was never evaluated counts as true, so that it is not blamed. */
static void write_start(plan_task *task)
{
    const task_scope *scope = &task->scope;
    for (size_t w = 0; w < task->words && w < task->domain->atom_words; w++)
        task->start[w] = (scope->initial[w] | (scope->maybe_true[w] & ~scope->relevant_atoms[w])) & scope->atoms[w];
}

static void read_bindings(plan_task *task)
{
    for (uint32_t i = 0; i < task->bindings.count; i++) {
        const task_binding *binding = &task->bindings.items[i];
        uint32_t holder = task_holder_of(task, binding->fact);
        bits_add(task->families + holder * task->words, task->first_binding + i);
        if (task->domain->types[binding->fact].kind == PLAN_LOCATION
                ? wits_plan_task_is_at(task, binding->fact, binding->reference)
                : task->holders.items[holder].value == binding->reference)
            bits_add(task->start, task->first_binding + i);
    }
}

static uint32_t binding_atom(const plan_task *task, uint32_t fact, plan_reference reference)
{
    uint32_t binding = wits_plan_task_binding(task, fact, reference);
    return binding == NO_BIT ? NO_BIT : task->first_binding + binding;
}

/* Makes a step forbid every binding of a fact but `kept`, which may be NO_BIT. A step that only needs a location does
 * not forbid the others that hold together with it at the start. */
static void forbid_family(plan_task *task, uint64_t *forbids, uint32_t fact, uint32_t kept, bool only_needs)
{
    uint32_t holder = task_holder_of(task, fact);
    if (holder == NO_BIT)
        return;
    const uint64_t *family = task->families + holder * task->words;
    bool spares_start = only_needs && kept != NO_BIT && bits_has(task->start, kept);
    for (size_t w = 0; w < task->words; w++)
        forbids[w] |= spares_start ? family[w] & ~task->start[w] : family[w];
    if (kept != NO_BIT)
        bits_remove(forbids, kept);
}

static void write_bindings(plan_task *task, uint32_t index)
{
    const task_step *step = &task->steps.items[index];
    const plan_action *action = &task->domain->actions[step->action];
    uint64_t *forbids = task_role(task, index, FORBIDS, task->words);
    for (uint32_t i = 0; i < action->condition_count; i++) {
        const plan_condition *condition = &action->conditions[i];
        if (!is_referential(task->domain->types[condition->fact].kind))
            continue;
        uint32_t atom = condition->is_argument ? binding_atom(task, condition->fact, step->argument) : NO_BIT;
        forbid_family(task, forbids, condition->fact, atom, true);
        if (atom != NO_BIT)
            bits_add(task_role(task, index, NEEDS, task->words), atom);
    }
    for (uint32_t i = 0; i < action->effect_count; i++) {
        const plan_effect *effect = &action->effects[i];
        if (!is_referential(task->domain->types[effect->fact].kind))
            continue;
        bool binds = effect->operation == PLAN_SET_ARGUMENT;
        uint32_t atom = binds ? binding_atom(task, effect->fact, step->argument) : NO_BIT;
        forbid_family(task, forbids, effect->fact, atom, false);
        if (atom == NO_BIT)
            continue;
        bits_add(task_role(task, index, ADDS, task->words), atom);
        bits_add(task_role(task, index, SERVES, task->words), atom);
    }
}

uint32_t wits_plan_task_atom(const plan_task *task, const plan_condition *condition)
{
    plan_fact_kind kind = task->domain->types[condition->fact].kind;
    if (kind == PLAN_INTEGER)
        return wits_plan_integers_atom(task, condition);
    if (is_referential(kind) && condition->low)
        return binding_atom(task, condition->fact, condition->low);
    return domain_fact_of(task->domain, condition->fact)->atoms[condition->low];
}

uint32_t wits_plan_task_wanted_atom(const plan_task *task, const task_want *want)
{
    if (domain_fact_of(task->domain, want->condition.fact)->slot_count)
        return wits_plan_task_atom(task, &want->condition);
    return condition_admits(&want->condition, want->value) ? NO_BIT : task->never;
}

static void write_goal(plan_task *task)
{
    for (uint32_t i = 0; i < task->wants.count; i++) {
        uint32_t atom = wits_plan_task_wanted_atom(task, &task->wants.items[i]);
        if (atom != NO_BIT && (atom >= task->never || bits_has(task->scope.relevant_atoms, atom)))
            bits_add(task->goal, atom);
    }
    if (task->must_use == PLAN_NO_ACTION)
        return;
    bits_add(task->goal, task->used);
    for (uint32_t i = 0; i < task->steps.count; i++)
        if (task->steps.items[i].action == task->must_use)
            bits_add(task_role(task, i, ADDS, task->words), task->used);
}

bool wits_plan_task_build(plan_task *task, const plan_request *request)
{
    if (!list_steps(task) || !lay_out(task) || !bar_steps(task, request->barred, request->barred_count))
        return false;
    if (task->words == 1 && task->domain->atom_words == 1)
        copy_roles(task, 0, task->scope.relevant_atoms, 1, 1);
    else
        copy_roles(task, 0, task->scope.relevant_atoms, task->words, task->domain->atom_words);
    write_start(task);
    read_bindings(task);
    for (uint32_t i = 0; task->bindings.count && i < task->steps.count; i++)
        if (bits_has(task->domain->with_particulars, task->steps.items[i].action))
            write_bindings(task, i);
    if (task->integers.count && !wits_plan_integers_build(task))
        return false;
    write_goal(task);
    return true;
}

void wits_plan_task_add_unreachable(plan_task *task)
{
    const task_scope *scope = &task->scope;
    uint32_t first = task->steps.count;
    EACH_BIT (action, w, task->domain->action_words, scope->unreachable_actions[w] & ~scope->relevant_actions[w])
        task->steps.items[task->steps.count++] = task_step_of(task, action, 0);
    copy_roles(task, first, scope->atoms, task->words, task->domain->atom_words);
}

static bool is_barred(const plan_task *task, uint32_t action, plan_reference argument)
{
    for (uint32_t i = 0; i < task->barred.count; i++)
        if (task->barred.items[i].action == action && task->barred.items[i].argument == argument)
            return true;
    return false;
}

/* Of equal choices it takes the first, which is also the one to blame if all are ruled out. */
static void take_cheapest_choice(plan_task *task, task_step *step)
{
    plan_reference choices[PLAN_MAX_CHOICES];
    uint32_t count = task->advisor.choose(task->advisor.user, step->action, choices);
    double least = step->cost;
    step->cost = INFINITY;
    step->state = STEP_UNCHOSEN;
    for (uint32_t i = 0; i < count && step->cost > least; i++) {
        bool barred = is_barred(task, step->action, choices[i]);
        double cost = barred ? INFINITY : task->advisor.cost(task->advisor.user, step->action, choices[i]);
        if (i == 0 || cost < step->cost) {
            step->cost = cost;
            step->argument = choices[i];
            step->state = barred ? STEP_BARRED : STEP_PRICED;
        }
    }
}

void wits_plan_task_price(plan_task *task, task_step *step)
{
    if (task_is_lazy(task, step->action)) {
        take_cheapest_choice(task, step);
        return;
    }
    step->state = STEP_PRICED;
    step->cost = task->advisor.cost(task->advisor.user, step->action, step->argument);
}

void wits_plan_task_dispose(plan_task *task)
{
    array_free(task->memory, &task->wants);
    array_free(task->memory, &task->scope_sets);
    array_free(task->memory, &task->steps);
    array_free(task->memory, &task->barred);
    array_free(task->memory, &task->holders);
    array_free(task->memory, &task->bindings);
    array_free(task->memory, &task->latest_binding);
    array_free(task->memory, &task->offers);
    array_free(task->memory, &task->choices);
    array_free(task->memory, &task->integers);
    array_free(task->memory, &task->terms);
    array_free(task->memory, &task->references);
    array_free(task->memory, &task->uses);
    array_free(task->memory, &task->sets);
    wits_plan_walks_dispose(&task->walks, task->memory);
}
