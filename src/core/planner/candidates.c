/* An index from atoms to the steps that serve them, so that an expansion does not slow with the size of the task. */
#include "core/planner/candidates.h"

static bool build_index(plan_candidates *candidates, const plan_task *task, const plan_bounds *bounds)
{
    size_t mark_words = words_for(task->steps.count);
    if (!array_reserve(task->memory, &candidates->starts, task->atom_count + 1) ||
        !array_reserve(task->memory, &candidates->marks, mark_words))
        return false;
    bits_clear(candidates->marks.items, mark_words);

    /* A counting sort: each atom's entry is first where its steps end, and moves back as they are written. */
    uint32_t *starts = memset(candidates->starts.items, 0, (task->atom_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < bounds->usable.count; i++)
        EACH_BIT (atom, w, task->words, task_role(task, bounds->usable.items[i], SERVES, task->words)[w])
            starts[atom]++;
    for (uint32_t atom = 0; atom < task->atom_count; atom++)
        starts[atom + 1] += starts[atom];
    if (!array_reserve(task->memory, &candidates->servers, starts[task->atom_count]))
        return false;
    for (uint32_t i = 0; i < bounds->usable.count; i++)
        EACH_BIT (atom, w, task->words, task_role(task, bounds->usable.items[i], SERVES, task->words)[w])
            candidates->servers.items[--starts[atom]] = bounds->usable.items[i];
    return true;
}

bool wits_plan_candidates_open(plan_candidates *candidates, const plan_task *task, const plan_bounds *bounds)
{
    return array_reserve(task->memory, &candidates->steps, bounds->usable.count + 1) &&
           (bounds->usable.count <= MOST_STEPS_TO_SCAN || build_index(candidates, task, bounds));
}

uint32_t wits_plan_candidates_look_up(plan_candidates *candidates, const plan_task *task, const uint64_t *subgoal)
{
    size_t words = task->words;
    size_t mark_words = words_for(task->steps.count);
    uint64_t *restrict marks = candidates->marks.items;
    const uint32_t *starts = candidates->starts.items;
    EACH_BIT (atom, w, words, subgoal[w])
        for (uint32_t i = starts[atom]; i < starts[atom + 1]; i++)
            bits_add(marks, candidates->servers.items[i]);
    uint32_t count = 0;
    EACH_BIT (step, w, mark_words, marks[w]) {
        candidates->steps.items[count] = (uint32_t)step;
        count += !bits_meet(task_role(task, step, FORBIDS, words), subgoal, words);
    }
    bits_clear(marks, mark_words);
    return count;
}

void wits_plan_candidates_dispose(plan_candidates *candidates, heap *memory)
{
    array_free(memory, &candidates->steps);
    array_free(memory, &candidates->starts);
    array_free(memory, &candidates->servers);
    array_free(memory, &candidates->marks);
}
