/* Landmarks, by cutting between the start and the goal (after Helmert and Domshlak's LM-cut).
 *
 * Each cut takes a share of its steps' costs that no other has, so the costs of the landmarks that a subgoal cannot do
 * without add up to a lower bound. */
#include "core/planner/bounds.h"

#include <math.h>

/* The one among `atoms` with the greatest spare cost, or NO_BIT if that is zero. */
static uint32_t most_expensive_of(const plan_bounds *bounds, const plan_task *task, const uint64_t *atoms)
{
    uint32_t costliest = NO_BIT;
    double most = 0;
    EACH_BIT (atom, w, task->words, atoms[w] & ~task->start[w])
        if (bounds->atoms.items[atom].spare_cost > most) {
            most = bounds->atoms.items[atom].spare_cost;
            costliest = (uint32_t)atom;
        }
    return costliest;
}

/* Leaves in `scratch` the atoms from which `target` follows at no spare cost. */
SPECIALISED void find_zone(plan_bounds *bounds, const plan_task *task, uint32_t target, size_t words)
{
    uint64_t *zone = bounds->scratch;
    bits_clear(zone, words);
    bits_add(zone, target);
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = bounds->usable.count; i-- > 0;) {
            uint32_t index = bounds->usable.items[i];
            const step_bound *step = &bounds->steps.items[index];
            if (!bits_meet(task_role(task, index, ADDS, words), zone, words) || step->spare_cost > 0 ||
                bits_has(zone, step->last_need))
                continue;
            bits_add(zone, step->last_need);
            grew = true;
        }
    }
}

/* Leaves in `reached` all that can be reached without entering the zone. */
SPECIALISED void reach_outside_zone(plan_bounds *bounds, const plan_task *task, size_t words)
{
    uint64_t *restrict reached = bounds->reached;
    bits_copy(reached, task->start, words);
    for (uint64_t gained = 1; gained;) {
        gained = 0;
        for (uint32_t i = 0; i < bounds->usable.count; i++) {
            const uint64_t *adds = task_role(task, bounds->usable.items[i], ADDS, words);
            if (!bits_within(task_role(task, bounds->usable.items[i], NEEDS, words), reached, words) ||
                bits_meet(adds, bounds->scratch, words))
                continue;
            for (size_t w = 0; w < words; w++)
                gained |= adds[w] & ~reached[w];
            bits_unite(reached, adds, words);
        }
    }
}

SPECIALISED bool enters_zone(const plan_bounds *bounds, const plan_task *task, uint32_t step, size_t words)
{
    return bits_meet(task_role(task, step, ADDS, words), bounds->scratch, words) &&
           bits_within(task_role(task, step, NEEDS, words), bounds->reached, words);
}

SPECIALISED void cut(plan_bounds *bounds, const plan_task *task, uint32_t target, size_t words)
{
    find_zone(bounds, task, target, words);
    reach_outside_zone(bounds, task, words);
    double share = INFINITY;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t step = bounds->usable.items[i];
        if (enters_zone(bounds, task, step, words) && bounds->steps.items[step].spare_cost < share)
            share = bounds->steps.items[step].spare_cost;
    }
    bool only_binds = true;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t step = bounds->usable.items[i];
        if (!enters_zone(bounds, task, step, words))
            continue;
        bounds->steps.items[step].spare_cost -= share;
        only_binds = only_binds && step_only_binds(task, &task->steps.items[step]);
    }
    bits_put(&bounds->binding_landmarks, bounds->landmark_count, only_binds);
    for (uint32_t atom = 0; atom < task->atom_count; atom++)
        bounds->atoms.items[atom].landmarks |= (uint64_t)!bits_has(bounds->reached, atom) << bounds->landmark_count;
    bounds->landmark_costs[bounds->landmark_count++] = share;
}

bool wits_plan_landmarks_cut(plan_bounds *bounds, const plan_task *task)
{
    uint32_t target = most_expensive_of(bounds, task, task->goal);
    if (target == NO_BIT || bounds->landmark_count == MAX_LANDMARKS)
        return false;
    if (task->words == 1)
        cut(bounds, task, target, 1);
    else
        cut(bounds, task, target, task->words);
    wits_plan_bounds_measure_spare(bounds, task);
    return true;
}
