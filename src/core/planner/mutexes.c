/* Mutexes: pairs of atoms that can never hold together (h-squared), which rule out any subgoal that has both.
 *
 * They are found from this search's own start and steps, so nothing is assumed about what states are sensible. */
#include "core/planner/bounds.h"

static uint64_t *partners_of(const plan_bounds *bounds, size_t atom, size_t words)
{
    return bounds->partners.items + atom * words;
}

bool wits_plan_mutexes_open(plan_bounds *bounds, const plan_task *task)
{
    size_t words = task->words;
    if (!array_reserve(task->memory, &bounds->partners, task->atom_count * words) ||
        !array_reserve(task->memory, &bounds->forbidden, task->steps.count * words))
        return false;
    for (uint32_t step = 0; step < task->steps.count; step++)
        bits_copy(bounds->forbidden.items + step * words, task_role(task, step, FORBIDS, words), words);
    bounds->forbidden.count = (uint32_t)(task->steps.count * words);
    bits_clear(bounds->partners.items, task->atom_count * words);
    bits_copy(bounds->reached, task->start, words);
    EACH_BIT (atom, w, words, task->start[w])
        bits_copy(partners_of(bounds, atom, words), task->start, words);
    return true;
}

/* Leaves in `scratch` the atoms that can hold with each of `atoms`. False if those cannot all hold together. */
SPECIALISED bool find_compatible(plan_bounds *bounds, const uint64_t *atoms, size_t words)
{
    uint64_t *restrict company = bounds->scratch;
    bits_copy(company, bounds->reached, words);
    EACH_BIT (atom, w, words, atoms[w])
        for (size_t i = 0; i < words; i++)
            company[i] &= partners_of(bounds, atom, words)[i];
    return bits_within(atoms, company, words);
}

SPECIALISED bool pair_with_all(plan_bounds *bounds, size_t atom, const uint64_t *others, size_t words)
{
    uint64_t *partners = partners_of(bounds, atom, words);
    if (bits_within(others, partners, words))
        return false;
    EACH_BIT (other, w, words, others[w] & ~partners[w])
        bits_add(partners_of(bounds, other, words), atom);
    bits_unite(partners, others, words);
    bits_add(bounds->reached, atom);
    return true;
}

SPECIALISED bool spread(plan_bounds *bounds, const plan_task *task, size_t words)
{
    bool grew = false;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t step = bounds->usable.items[i];
        if (!find_compatible(bounds, task_role(task, step, NEEDS, words), words))
            continue;
        const uint64_t *adds = task_role(task, step, ADDS, words);
        uint64_t *after = bounds->scratch;
        for (size_t w = 0; w < words; w++)
            after[w] = (after[w] & ~task_role(task, step, FORBIDS, words)[w]) | adds[w];
        EACH_BIT (atom, w, words, adds[w])
            grew |= pair_with_all(bounds, atom, after, words);
    }
    return grew;
}

bool wits_plan_mutexes_spread(plan_bounds *bounds, const plan_task *task)
{
    return task->words == 1 ? spread(bounds, task, 1) : spread(bounds, task, task->words);
}

bool wits_plan_mutexes_apply(plan_bounds *bounds, plan_task *task)
{
    size_t words = task->words;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        uint32_t step = bounds->usable.items[i];
        if (!find_compatible(bounds, task_role(task, step, NEEDS, words), words))
            continue;
        for (size_t w = 0; w < words; w++)
            task_role(task, step, FORBIDS, words)[w] |= ~bounds->scratch[w] & ~task_role(task, step, ADDS, words)[w];
        bounds->usable.items[kept++] = step;
    }
    bounds->usable.count = kept;
    return find_compatible(bounds, task->goal, words);
}

void wits_plan_mutexes_undo(const plan_bounds *bounds, plan_task *copy)
{
    size_t words = copy->words;
    for (size_t step = 0; step * words < bounds->forbidden.count; step++)
        bits_copy(task_role(copy, step, FORBIDS, words), bounds->forbidden.items + step * words, words);
}
