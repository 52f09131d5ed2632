/* Keeping a plan from using a single-use reference twice. */
#include "core/planner/single_use.h"

#include "core/planner/walks.h"

#include <math.h>

static bool uses_argument(const plan_domain *domain, uint32_t index, plan_reference argument)
{
    const plan_action *action = &domain->actions[index];
    for (uint32_t i = 0; argument && action->chooses && i < action->effect_count; i++)
        if (action->effects[i].operation != PLAN_SET_ARGUMENT ||
            domain->types[action->effects[i].fact].kind != PLAN_LOCATION)
            return true;
    return false;
}

static bool prepares(const plan_domain *domain, uint32_t action, uint32_t other)
{
    return bits_meet(domain_role(domain, action, SERVES), domain_role(domain, other, NEEDS), domain->atom_words);
}

static bool compete(const plan_domain *domain, uint32_t action, uint32_t other)
{
    return action == other || !(prepares(domain, action, other) || prepares(domain, other, action));
}

/* Asks the advisor the first time. NULL when out of memory. */
static task_reference *look_up(plan_task *task, plan_reference reference)
{
    while (task->references.count <= (uint32_t)reference)
        if (!array_push(task->memory, &task->references, ((task_reference){.last_use = NO_BIT})))
            return NULL;
    task_reference *known = &task->references.items[reference];
    if (!known->was_asked)
        known->is_single_use = task->advisor.is_single_use(task->advisor.user, reference);
    known->was_asked = true;
    return known;
}

static bool is_used_again(const plan_domain *domain, const plan_step *step, const plan_step *end)
{
    for (const plan_step *later = step + 1; later < end; later++)
        if (later->argument == step->argument && uses_argument(domain, later->action, later->argument) &&
            compete(domain, step->action, later->action))
            return true;
    return false;
}

bool wits_plan_uses_check(plan_task *task, const plan_result *plan, bool *broken)
{
    *broken = false;
    task->references.count = 0;
    for (uint32_t i = 0; i < plan->step_count && !*broken; i++) {
        const plan_step *step = &plan->steps[i];
        if (!uses_argument(task->domain, step->action, step->argument) ||
            !is_used_again(task->domain, step, plan->steps + plan->step_count))
            continue;
        const task_reference *known = look_up(task, step->argument);
        if (!known)
            return false;
        *broken = known->is_single_use;
    }
    return true;
}

bool wits_plan_uses_track(plan_task *task)
{
    task->uses.count = 0;
    for (uint32_t i = 0; i < task->steps.count; i++) {
        task_step *step = &task->steps.items[i];
        if (step->state == STEP_UNPRICED && task_is_lazy(task, step->action) &&
            !bits_has(task->scope.unreachable_actions, step->action))
            wits_plan_task_price(task, step);
        if (!uses_argument(task->domain, step->action, step->argument))
            continue;
        task_reference *known = look_up(task, step->argument);
        if (!known)
            return false;
        if (!known->is_single_use)
            continue;
        if (!array_push(task->memory, &task->uses, ((task_use){step->action, known->last_use})))
            return false;
        known->last_use = task->uses.count - 1;
        step->use = task->uses.count;
    }
    task->use_words = words_for(task->uses.count);
    task->width += task->use_words;
    return true;
}

/* Whether a step is good for nothing but letting `use` be taken, so that a plan has it once for each use. */
static bool only_leads_to(const plan_task *task, uint32_t step, uint32_t use)
{
    const plan_action *action = &task->domain->actions[task->steps.items[step].action];
    for (uint32_t i = 0; i < action->condition_count; i++)
        if (action->conditions[i].is_argument)
            return false;
    if (task->steps.items[step].use || wits_plan_task_serves_with_any_argument(task, task->steps.items[step].action))
        return false;
    EACH_BIT (atom, w, task->words,
              task_role(task, step, ADDS, task->words)[w] & task_role(task, use, NEEDS, task->words)[w])
        if (task_is_binding(task, atom))
            return true;
    return false;
}

/* A reference can join a line if its steps are one use and at most one way of getting to it. */
static void find_line(const plan_task *task, task_reference *known)
{
    if (known->step_count == 0 || known->step_count > 2)
        return;
    uint32_t user = known->step_count == 2 && task->steps.items[known->steps[1]].use ? 1 : 0;
    const task_step *use = &task->steps.items[known->steps[user]];
    if (!use->use || (known->step_count == 2 && !only_leads_to(task, known->steps[!user], known->steps[user])))
        return;
    const task_step *approach = known->step_count == 2 ? &task->steps.items[known->steps[!user]] : NULL;
    if (task->walks.are_chained && (step_moves(task, use) || (approach && step_moves(task, approach))))
        return;
    known->line = (use->action + 1) * (PLAN_MAX_ACTIONS + 1) + (approach ? approach->action + 1 : 0);
    known->cost = use->cost + (approach ? approach->cost : 0);
    known->use = use->use;
}

static bool comes_before(const task_reference *first, const task_reference *second)
{
    return first->cost < second->cost || (first->cost == second->cost && first < second);
}

void wits_plan_uses_order(plan_task *task, const plan_bounds *bounds)
{
    task_reference *references = task->references.items;
    for (uint32_t i = 0; i < task->references.count; i++)
        references[i].step_count = references[i].line = 0;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        const task_step *step = &task->steps.items[bounds->usable.items[i]];
        if (step->cost == INFINITY || !task_is_single_use(task, step->argument))
            continue;
        task_reference *known = &references[step->argument];
        if (known->step_count < COUNT_OF(known->steps))
            known->steps[known->step_count] = bounds->usable.items[i];
        known->step_count++;
    }
    /* Nothing can take the place of a reference that the start or the goal names. */
    for (uint32_t i = 0; i < task->bindings.count; i++)
        if (task_is_single_use(task, task->bindings.items[i].reference) &&
            (bits_has(task->start, task->first_binding + i) || bits_has(task->goal, task->first_binding + i)))
            references[task->bindings.items[i].reference].step_count = 0;
    const task_reference *end = references + task->references.count;
    for (task_reference *known = references; known < end; known++)
        find_line(task, known);
    for (task_reference *known = references; known < end; known++) {
        const task_reference *ahead = NULL;
        for (const task_reference *other = references; known->line && other < end; other++)
            if (other->line == known->line && comes_before(other, known) && (!ahead || comes_before(ahead, other)))
                ahead = other;
        known->use_ahead = ahead ? ahead->use : 0;
    }
}

bool wits_plan_uses_regress(const plan_task *task, uint32_t index, uint64_t *subgoal)
{
    const task_step *step = &task->steps.items[index];
    const task_reference *known = &task->references.items[step->argument];
    uint64_t *taken = subgoal + task->width - task->use_words;
    if (known->use_ahead && !bits_has(taken, known->use_ahead - 1))
        return false;
    for (uint32_t use = known->last_use; use != NO_BIT; use = task->uses.items[use].previous)
        if (bits_has(taken, use) && compete(task->domain, step->action, task->uses.items[use].action))
            return false;
    bits_add(taken, step->use - 1);
    return true;
}

static uint32_t line_of(const plan_task *task, const plan_step *step)
{
    bool is_use = uses_argument(task->domain, step->action, step->argument);
    return is_use && task_is_single_use(task, step->argument) ? task->references.items[step->argument].line : 0;
}

/* Two references of one line have one step each of the same actions. */
static void swap_references(plan_step *steps, uint32_t count, plan_reference one, plan_reference other)
{
    for (uint32_t i = 0; i < count; i++) {
        if (steps[i].argument != one && steps[i].argument != other)
            continue;
        for (uint32_t j = i + 1; j < count; j++) {
            if (steps[j].action == steps[i].action && steps[j].argument == (steps[i].argument == one ? other : one)) {
                plan_step held = steps[i];
                steps[i] = steps[j];
                steps[j] = held;
                break;
            }
        }
    }
}

void wits_plan_uses_cheapest_first(const plan_task *task, plan_step *steps, uint32_t count)
{
    const task_reference *references = task->references.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t line = line_of(task, &steps[i]);
        plan_reference cheapest = steps[i].argument;
        for (uint32_t j = i + 1; line && j < count; j++)
            if (line_of(task, &steps[j]) == line && comes_before(&references[steps[j].argument], &references[cheapest]))
                cheapest = steps[j].argument;
        if (cheapest != steps[i].argument)
            swap_references(steps, count, steps[i].argument, cheapest);
    }
}
