/* The bound on travel: the least cost in distance of having an atom while standing at a place.
 *
 * A place is a reference, or 0 for where the agent starts. The steps are applied in turn until no cost falls. */
#include "core/planner/walks.h"

#include <math.h>

enum {
    MOST_CELLS = 1 << 18, /* of the table, and of the legs that fill it */
    LEGS_PER_EXPANSION = 16,
    PLACES_PER_EXPANSION = 64 /* for a step that does not move */
};

static double *costs_at(const travel_bounds *travel, const plan_task *task, size_t place)
{
    return travel->costs.items + place * (task->atom_count + 1);
}

bool wits_plan_travel_open(travel_bounds *travel, const plan_bounds *bounds, const plan_task *task)
{
    size_t places = 1;
    size_t movers = 0;
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        const task_step *step = &task->steps.items[bounds->usable.items[i]];
        movers += step_moves(task, step);
        if (step_moves(task, step) && (size_t)step->argument >= places)
            places = (size_t)step->argument + 1;
    }
    size_t cells = places * (task->atom_count + 1);
    travel->places = travel->next = travel->quiet = 0;
    if (cells > MOST_CELLS || places * movers > MOST_CELLS)
        return true;
    if (!array_reserve(task->memory, &travel->costs, cells) ||
        !array_reserve(task->memory, &travel->held, places * task->words))
        return false;
    travel->places = (uint32_t)places;
    for (size_t i = 0; i < cells; i++)
        travel->costs.items[i] = INFINITY;
    bits_clear(travel->held.items, places * task->words);
    bits_copy(travel->held.items, task->start, task->words);
    travel->costs.items[task->atom_count] = 0;
    EACH_BIT (atom, w, task->words, task->start[w])
        travel->costs.items[atom] = 0;
    return true;
}

static double cost_of_all(const travel_bounds *travel, const plan_task *task, size_t place, const uint64_t *atoms)
{
    if (!bits_within(atoms, travel->held.items + place * task->words, task->words))
        return INFINITY;
    const double *costs = costs_at(travel, task, place);
    double most = costs[task->atom_count];
    EACH_BIT (atom, w, task->words, atoms[w])
        most = costs[atom] > most ? costs[atom] : most;
    return most;
}

static void lower(travel_bounds *travel, const plan_task *task, size_t place, size_t atom, double cost)
{
    double *known = &costs_at(travel, task, place)[atom];
    if (cost >= *known)
        return;
    *known = cost;
    travel->quiet = 0;
    if (atom < task->atom_count)
        bits_add(travel->held.items + place * task->words, atom);
}

static void take_step(travel_bounds *travel, plan_task *task, uint32_t index, size_t from)
{
    size_t words = task->words;
    const task_step *step = &task->steps.items[index];
    double ready = cost_of_all(travel, task, from, task_role(task, index, NEEDS, words));
    if (ready == INFINITY)
        return;
    size_t to = step_moves(task, step) ? (size_t)step->argument : from;
    double leg = wits_plan_walks_cost(task, step, (plan_reference)from);
    EACH_BIT (atom, w, words, task_role(task, index, ADDS, words)[w])
        lower(travel, task, to, atom, ready + leg);
    if (to == from)
        return;
    const double *before = costs_at(travel, task, from);
    lower(travel, task, to, task->atom_count, ready + leg);
    EACH_BIT (atom, w, words, travel->held.items[from * words + w] & ~task_role(task, index, FORBIDS, words)[w])
        lower(travel, task, to, atom, (before[atom] > ready ? before[atom] : ready) + leg);
}

bool wits_plan_travel_spread(travel_bounds *travel, const plan_bounds *bounds, plan_task *task, uint32_t *owed)
{
    if (travel->places == 0 || travel->quiet++ >= bounds->usable.count)
        return false;
    uint32_t index = bounds->usable.items[travel->next];
    travel->next = (travel->next + 1) % bounds->usable.count;
    for (size_t from = 0; from < travel->places; from++)
        take_step(travel, task, index, from);
    *owed += travel->places / (step_moves(task, &task->steps.items[index]) ? LEGS_PER_EXPANSION : PLACES_PER_EXPANSION);
    return true;
}

double wits_plan_travel_bound(const travel_bounds *travel, plan_task *task, const uint64_t *subgoal)
{
    size_t place = (size_t)wits_plan_walks_place(task, subgoal);
    if (place)
        return place < travel->places ? cost_of_all(travel, task, place, subgoal) : INFINITY;
    uint64_t open = subgoal[task->walks.word];
    double least = INFINITY;
    for (; place < travel->places && least > 0; place++) {
        double cost = cost_of_all(travel, task, place, subgoal);
        if (open && cost < least)
            cost += wits_plan_walks_cost(task, &task->steps.items[open - 1], (plan_reference)place);
        least = cost < least ? cost : least;
    }
    return least;
}
