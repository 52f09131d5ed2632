/* The cost of each atom if nothing is ever undone: Dijkstra's algorithm, where a step waits for all that it needs. */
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

/* Has a step wait for the next atom that it lacks, or takes it. `scratch` is the atoms that something waits for. */
SPECIALISED void advance(plan_bounds *bounds, const plan_task *task, uint32_t index, double now, size_t words)
{
    step_bound *step = &bounds->steps.items[index];
    uint32_t lacking = bits_first_outside(task_role(task, index, NEEDS, words), bounds->reached, words);
    if (lacking != NO_BIT) {
        atom_bound *atom = &bounds->atoms.items[lacking];
        step->next_waiting = bits_has(bounds->scratch, lacking) ? atom->waiting : NO_BIT;
        step->last_need = lacking;
        atom->waiting = index;
        bits_add(bounds->scratch, lacking);
    } else if (!bits_within(task_role(task, index, ADDS, words), bounds->reached, words))
        queue_push(&bounds->queue, queue_entry_of(now + step->spare_cost, 0, index));
}

SPECIALISED void reach(plan_bounds *bounds, const plan_task *task, size_t index, double now, size_t words)
{
    atom_bound *atom = &bounds->atoms.items[index];
    atom->spare_cost = now;
    bits_add(bounds->reached, index);
    for (uint32_t step = bits_has(bounds->scratch, index) ? atom->waiting : NO_BIT; step != NO_BIT;) {
        uint32_t next = bounds->steps.items[step].next_waiting;
        advance(bounds, task, step, now, words);
        step = next;
    }
}

SPECIALISED void measure_spare(plan_bounds *bounds, const plan_task *task, size_t words)
{
    bits_copy(bounds->reached, task->start, words);
    bits_clear(bounds->scratch, words);
    queue_clear(&bounds->queue);
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t step = bounds->usable.items[i];
        bounds->steps.items[step].last_need = NO_BIT;
        advance(bounds, task, step, 0, words);
    }
    while (bounds->queue.count) {
        queue_entry entry = queue_pop(&bounds->queue);
        const uint64_t *adds = task_role(task, queue_item(entry), ADDS, words);
        EACH_BIT (atom, w, words, adds[w] & ~bounds->reached[w])
            reach(bounds, task, atom, queue_cost(entry), words);
    }
}

void wits_plan_bounds_measure_spare(plan_bounds *bounds, const plan_task *task)
{
    if (task->words == 1)
        measure_spare(bounds, task, 1);
    else
        measure_spare(bounds, task, task->words);
}

static void drop_ruled_out(plan_bounds *bounds, const plan_task *task)
{
    uint32_t *usable = bounds->usable.items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = bounds->usable.count; i < count; i++) {
        uint32_t step = usable[kept] = usable[i];
        bounds->steps.items[step].spare_cost = task->steps.items[step].cost;
        kept += task->steps.items[step].cost < INFINITY;
    }
    bounds->usable.count = kept;
}

SPECIALISED void drop_unreached(plan_bounds *bounds, const plan_task *task, size_t words)
{
    uint32_t *usable = bounds->usable.items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = bounds->usable.count; i < count; i++) {
        uint32_t step = usable[kept] = usable[i];
        kept += bits_within(task_role(task, step, NEEDS, words), bounds->reached, words);
    }
    bounds->usable.count = kept;
}

SPECIALISED void measure(plan_bounds *bounds, const plan_task *task, size_t words)
{
    bounds->landmark_count = 0;
    drop_ruled_out(bounds, task);
    wits_plan_bounds_measure_spare(bounds, task);
    EACH_BIT (index, w, words, bounds->reached[w] & ~task->start[w]) {
        atom_bound *atom = &bounds->atoms.items[index];
        atom->cost = atom->spare_cost;
        atom->landmarks = 0;
    }
    drop_unreached(bounds, task, words);
}

void wits_plan_bounds_measure(plan_bounds *bounds, const plan_task *task)
{
    if (task->words == 1)
        measure(bounds, task, 1);
    else
        measure(bounds, task, task->words);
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
