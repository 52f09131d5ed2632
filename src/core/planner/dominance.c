/* Dominance pruning: dropping the references that another can replace. */
#include "core/planner/dominance.h"

#include "core/planner/single_use.h"
#include "core/planner/walks.h"

#include <math.h>

static bool list_rivals(plan_rivals *rivals, const plan_bounds *bounds, const plan_task *task)
{
    uint32_t count = task->latest_binding.count;
    if (!array_reserve(task->memory, &rivals->references, count) ||
        !array_reserve(task->memory, &rivals->next_step, task->steps.count))
        return false;
    plan_rival *references = rivals->references.items;
    rivals->references.count = count;
    for (uint32_t i = 0; i < count; i++)
        references[i] =
            (plan_rival){0, NO_BIT, i && !task_is_single_use(task, (plan_reference)i) ? RIVAL_WAITING : RIVAL_KEPT};
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t index = bounds->usable.items[i];
        const task_step *step = &task->steps.items[index];
        if ((uint32_t)step->argument >= count)
            continue;
        rivals->next_step.items[index] = references[step->argument].first_step;
        references[step->argument].first_step = index;
        references[step->argument].cost += step->cost;
        /* Where a place is matters to the walks to it and from it. */
        if (task->walks.are_chained && step_moves(task, step))
            references[step->argument].standing = RIVAL_KEPT;
    }
    /* A reference that the start or the goal names cannot be replaced. */
    for (uint32_t i = 0; i < task->bindings.count; i++)
        if (bits_has(task->start, task->first_binding + i) || bits_has(task->goal, task->first_binding + i))
            references[task->bindings.items[i].reference].standing = RIVAL_KEPT;
    return true;
}

/* Whether two references have steps of the same actions, and with `by_cost`, whether none of the first's costs more. */
static bool matches(const plan_rivals *rivals, const plan_task *task, const plan_rival *first, const plan_rival *second,
                    bool by_cost)
{
    const task_step *steps = task->steps.items;
    uint32_t one = first->first_step;
    uint32_t other = second->first_step;
    for (; one != NO_BIT && other != NO_BIT; one = rivals->next_step.items[one], other = rivals->next_step.items[other])
        if (steps[one].action != steps[other].action || (by_cost && steps[one].cost > steps[other].cost))
            return false;
    return one == other;
}

/* False if there was nothing to ask. */
static bool price_rival(const plan_rivals *rivals, plan_task *task, plan_rival *rival, uint32_t *questions)
{
    uint32_t before = *questions;
    rival->cost = 0;
    for (uint32_t index = rival->first_step; index != NO_BIT; index = rivals->next_step.items[index]) {
        task_step *step = &task->steps.items[index];
        if (step->state == STEP_UNPRICED) {
            wits_plan_task_price(task, step);
            ++*questions;
        }
        rival->cost += step->cost;
    }
    return *questions > before;
}

/* NULL if every one has a step that is ruled out. */
static plan_rival *best_rival(plan_rival *first, const plan_rival *end)
{
    plan_rival *best = NULL;
    for (plan_rival *rival = first; rival < end; rival++)
        if (rival->standing == RIVAL_COMPETING && rival->cost < (best ? best->cost : INFINITY))
            best = rival;
    return best;
}

/* Compares a reference with the later ones that are interchangeable with it, and drops those that are dominated. */
static void compete(plan_rivals *rivals, plan_task *task, plan_rival *first, uint32_t *questions)
{
    const plan_rival *end = rivals->references.items + rivals->references.count;
    uint32_t entrants = 0;
    for (plan_rival *rival = first; rival < end; rival++)
        if (rival->standing == RIVAL_WAITING && matches(rivals, task, first, rival, false)) {
            rival->standing = RIVAL_COMPETING;
            entrants++;
        }
    plan_rival *winner = entrants > 1 ? best_rival(first, end) : NULL;
    while (winner && price_rival(rivals, task, winner, questions))
        winner = best_rival(first, end);
    for (plan_rival *rival = first; rival < end; rival++)
        if (rival->standing == RIVAL_COMPETING)
            rival->standing =
                winner && rival != winner && matches(rivals, task, winner, rival, true) ? RIVAL_BEATEN : RIVAL_KEPT;
}

bool wits_plan_rivals_thin(plan_rivals *rivals, plan_bounds *bounds, plan_task *task, uint32_t *questions)
{
    if (!list_rivals(rivals, bounds, task))
        return false;
    plan_rival *references = rivals->references.items;
    for (uint32_t i = 0; i < rivals->references.count; i++)
        if (references[i].standing == RIVAL_WAITING)
            compete(rivals, task, &references[i], questions);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t step = bounds->usable.items[kept] = bounds->usable.items[i];
        uint32_t argument = (uint32_t)task->steps.items[step].argument;
        kept += argument >= rivals->references.count || references[argument].standing != RIVAL_BEATEN;
    }
    bounds->usable.count = kept;
    return true;
}

void wits_plan_rivals_dispose(plan_rivals *rivals, heap *memory)
{
    array_free(memory, &rivals->references);
    array_free(memory, &rivals->next_step);
}
