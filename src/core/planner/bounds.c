/* h-max, the cost of each atom if nothing is ever undone: Dijkstra's algorithm, where a step waits for all its
 * preconditions. */
#include "core/planner/bounds.h"

#include <math.h>

bool wits_plan_bounds_open(plan_bounds *bounds, const plan_task *task)
{
    heap *memory = task->memory;
    uint32_t count = task->steps.count;
    if (!array_reserve(memory, &bounds->atoms, task->atom_count) || !array_reserve(memory, &bounds->steps, count) ||
        !array_reserve(memory, &bounds->usable, count) || !array_reserve(memory, &bounds->queue, count) ||
        !array_reserve(memory, &bounds->sets, 2 * task->words))
        return false;
    bounds->reached = bounds->sets.items;
    bounds->scratch = bounds->reached + task->words;
    uint32_t *usable = bounds->usable.items;
    for (uint32_t i = 0; i < count; i++)
        usable[i] = i;
    bounds->usable.count = count;
    bounds->forbidden.count = 0;
    return true;
}

/* A copy of what one sweep works on, which the compiler can keep in registers. */
typedef struct sweep {
    size_t words;
    const uint64_t *roles;
    atom_bound *atoms;
    step_bound *steps;
    plan_queue *queue; /* the steps that have been taken, by when they end */
    uint64_t *reached;
    uint64_t *awaited; /* the atoms whose `waiting` is set */
} sweep;

/* Makes a step wait for its next unmet precondition, or takes it. */
SPECIALISED void advance(sweep work, uint32_t index, double now)
{
    const uint64_t *roles = work.roles + (size_t)index * ROLE_COUNT * work.words;
    step_bound *step = &work.steps[index];
    if (!bits_within(roles + NEEDS * work.words, work.reached, work.words)) {
        uint32_t lacking = bits_first_outside(roles + NEEDS * work.words, work.reached, work.words);
        uint32_t waiting = work.atoms[lacking].waiting;
        step->next_waiting = bits_has_within(work.awaited, lacking, work.words) ? waiting : NO_BIT;
        step->last_need = lacking;
        work.atoms[lacking].waiting = index;
        bits_add_within(work.awaited, lacking, work.words);
    } else if (!bits_within(roles + ADDS * work.words, work.reached, work.words))
        queue_push(work.queue, queue_entry_of(now + step->spare_cost, 0, index));
}

SPECIALISED void reach(sweep work, size_t index, double now)
{
    work.atoms[index].spare_cost = now;
    bits_add_within(work.reached, index, work.words);
    if (!bits_has_within(work.awaited, index, work.words))
        return;
    for (uint32_t step = work.atoms[index].waiting, next; step != NO_BIT; step = next) {
        next = work.steps[step].next_waiting;
        advance(work, step, now);
    }
}

SPECIALISED void run_sweep(plan_bounds *bounds, const plan_task *task, uint64_t *reached, uint64_t *awaited,
                           size_t words)
{
    sweep work = {words, task->roles, bounds->atoms.items, bounds->steps.items, &bounds->queue, reached, awaited};
    bits_copy(reached, task->start, words);
    bits_clear(awaited, words);
    queue_clear(work.queue);
    const uint32_t *usable = bounds->usable.items;
    for (size_t i = 0, count = bounds->usable.count; i < count; i++) {
        work.steps[usable[i]].last_need = NO_BIT;
        advance(work, usable[i], 0);
    }
    while (work.queue->count) {
        queue_entry entry = queue_pop(work.queue);
        const uint64_t *adds = work.roles + ((size_t)queue_item(entry) * ROLE_COUNT + ADDS) * words;
        EACH_BIT (atom, w, words, adds[w] & ~reached[w])
            reach(work, atom, queue_cost(entry));
    }
}

void wits_plan_bounds_measure_spare(plan_bounds *bounds, const plan_task *task)
{
    if (task->words > 1) {
        run_sweep(bounds, task, bounds->reached, bounds->scratch, task->words);
        return;
    }
    uint64_t reached;
    uint64_t awaited;
    run_sweep(bounds, task, &reached, &awaited, 1);
    *bounds->reached = reached;
    *bounds->scratch = awaited;
}

static void drop_ruled_out(plan_bounds *bounds, const plan_task *task)
{
    uint32_t *usable = bounds->usable.items;
    size_t kept = 0;
    for (size_t i = 0, count = bounds->usable.count; i < count; i++) {
        uint32_t step = usable[kept] = usable[i];
        double cost = bounds->steps.items[step].spare_cost = task->steps.items[step].cost;
        kept += cost < INFINITY;
    }
    bounds->usable.count = (uint32_t)kept;
}

static void drop_unreached(plan_bounds *bounds)
{
    uint32_t *usable = bounds->usable.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t last_need = bounds->steps.items[usable[i]].last_need;
        if (last_need == NO_BIT || bits_has(bounds->reached, last_need))
            usable[kept++] = usable[i];
    }
    bounds->usable.count = kept;
}

void wits_plan_bounds_measure(plan_bounds *bounds, const plan_task *task)
{
    bounds->landmark_count = 0;
    drop_ruled_out(bounds, task);
    wits_plan_bounds_measure_spare(bounds, task);
    EACH_BIT (index, w, task->words, bounds->reached[w] & ~task->start[w]) {
        atom_bound *atom = &bounds->atoms.items[index];
        atom->cost = atom->spare_cost;
        atom->landmarks = 0;
    }
    if (!bits_within(bounds->scratch, bounds->reached, task->words))
        drop_unreached(bounds);
}

void wits_plan_bounds_dispose(plan_bounds *bounds, heap *memory)
{
    array_free(memory, &bounds->atoms);
    array_free(memory, &bounds->steps);
    array_free(memory, &bounds->usable);
    array_free(memory, &bounds->queue);
    array_free(memory, &bounds->sets);
    array_free(memory, &bounds->partners);
    array_free(memory, &bounds->forbidden);
}
