/* Forward A*. A state is the value of every fact, then whether `must_use` has been taken, and then for each
 * single-use reference a bit for each action that has used it. The estimate is the
 * cheapest action's cost for any state that is not a goal. */
#include "oracle.h"

#include "support/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct open_state {
    double total, cost;
    size_t state;
} open_state;

typedef struct forward_search {
    const puzzle *game;
    size_t width;
    double least_cost;
    int32_t *states;
    double *costs; /* by state: the least so far */
    size_t *slots; /* twice as many as there is room for states: a state's number plus one */
    size_t state_count, state_room;
    open_state *open; /* a binary heap, from index 1 */
    size_t open_count, open_room;
} forward_search;

static void *resized(void *block, size_t size)
{
    void *moved = realloc(block, size);
    if (!moved)
        abort();
    return moved;
}

static bool all_hold(const puzzle *game, const int32_t *state, const plan_condition *conditions, uint32_t count,
                     plan_reference argument)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t value = state[conditions[i].fact];
        int32_t low = conditions[i].is_argument ? argument : conditions[i].low;
        int32_t high = conditions[i].is_argument ? argument : conditions[i].high;
        if (game->facts[conditions[i].fact].kind == PLAN_LOCATION ? !(value >> low & 1) : value < low || value > high)
            return false;
    }
    return true;
}

static bool is_goal(const puzzle *game, const int32_t *state)
{
    return all_hold(game, state, game->wants, game->want_count, 0) &&
           (game->must_use == PLAN_NO_ACTION || state[game->fact_count]);
}

/* A bit for each argument that an action can take. */
static uint32_t arguments_of(const puzzle *game, uint32_t index)
{
    const plan_action *action = &game->actions[index];
    if (action->chooses)
        return game->choices[index];
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].operation == PLAN_SET_ARGUMENT)
            return (2U << game->reference_count) - 2;
    return 1;
}

static size_t width_of(const puzzle *game)
{
    return game->fact_count + 1 + (game->single_use ? game->reference_count : 0);
}

static bool uses_up(const puzzle *game, uint32_t index, plan_reference argument)
{
    const plan_action *action = &game->actions[index];
    uint32_t moves = 0;
    for (uint32_t i = 0; i < action->effect_count; i++)
        moves += action->effects[i].operation == PLAN_SET_ARGUMENT &&
                 game->facts[action->effects[i].fact].kind == PLAN_LOCATION;
    return (game->single_use >> argument & 1) && action->chooses && moves < action->effect_count;
}

/* It knows only the conditions that puzzles with single-use references have: true, at least, and the argument. */
static bool provides_for(const puzzle *game, uint32_t index, uint32_t other)
{
    for (uint32_t i = 0; i < game->actions[index].effect_count; i++) {
        const plan_effect *effect = &game->actions[index].effects[i];
        for (uint32_t j = 0; j < game->actions[other].condition_count; j++)
            if (game->actions[other].conditions[j].fact == effect->fact &&
                (effect->amount > 0 || effect->operation == PLAN_SET_ARGUMENT))
                return true;
    }
    return false;
}

static bool is_used_up(const puzzle *game, const int32_t *state, uint32_t index, plan_reference argument)
{
    for (uint32_t other = 0; uses_up(game, index, argument) && other < game->action_count; other++)
        if ((state[game->fact_count + (uint32_t)argument] >> other & 1) &&
            (other == index || !(provides_for(game, index, other) || provides_for(game, other, index))))
            return true;
    return false;
}

static double cost_in(const puzzle *game, const int32_t *state, uint32_t index, plan_reference argument)
{
    const plan_action *action = &game->actions[index];
    if (!all_hold(game, state, action->conditions, action->condition_count, argument) ||
        is_used_up(game, state, index, argument))
        return INFINITY;
    for (uint32_t i = 0; i < game->barred_count; i++)
        if (game->barred[i].action == index && game->barred[i].argument == argument)
            return INFINITY;
    return action->asks ? game->costs[index][argument] : action->cost;
}

static void apply(const puzzle *game, int32_t *state, uint32_t index, plan_reference argument)
{
    for (uint32_t i = 0; i < game->actions[index].effect_count; i++) {
        const plan_effect *effect = &game->actions[index].effects[i];
        const plan_fact *fact = &game->facts[effect->fact];
        int64_t value = effect->amount;
        if (effect->operation == PLAN_SET_ARGUMENT)
            value = fact->kind == PLAN_LOCATION ? 1 << argument : argument;
        if (effect->operation == PLAN_ADD) {
            value += state[effect->fact];
            value = value < fact->min ? fact->min : value;
            value = value > fact->max ? fact->max : value;
        }
        state[effect->fact] = (int32_t)value;
    }
    state[game->fact_count] |= index == game->must_use;
    if (uses_up(game, index, argument))
        state[game->fact_count + (uint32_t)argument] |= 1 << index;
}

static size_t *slot_of(const forward_search *search, const int32_t *state)
{
    size_t size = search->width * sizeof *state;
    uint64_t hash = 0;
    for (size_t i = 0; i < search->width; i++)
        hash = hash * 31 + (uint32_t)state[i];
    for (size_t at = (size_t)hash_mix(hash);; at++) {
        size_t *slot = &search->slots[at & (2 * search->state_room - 1)];
        if (!*slot || memcmp(search->states + (*slot - 1) * search->width, state, size) == 0)
            return slot;
    }
}

static void grow_states(forward_search *search)
{
    search->state_room = search->state_room ? search->state_room * 2 : 64;
    search->states = resized(search->states, search->state_room * search->width * sizeof *search->states);
    search->costs = resized(search->costs, search->state_room * sizeof *search->costs);
    search->slots = resized(search->slots, 2 * search->state_room * sizeof *search->slots);
    memset(search->slots, 0, 2 * search->state_room * sizeof *search->slots);
    for (size_t i = 0; i < search->state_count; i++)
        *slot_of(search, search->states + i * search->width) = i + 1;
}

static void push(forward_search *search, open_state entry)
{
    if (++search->open_count >= search->open_room) {
        search->open_room = search->open_count * 4;
        search->open = resized(search->open, search->open_room * sizeof *search->open);
    }
    size_t at = search->open_count;
    for (; at > 1 && search->open[at / 2].total > entry.total; at /= 2)
        search->open[at] = search->open[at / 2];
    search->open[at] = entry;
}

static open_state pop(forward_search *search)
{
    open_state best = search->open[1];
    open_state last = search->open[search->open_count--];
    size_t at = 1;
    for (size_t child = 2; child <= search->open_count; at = child, child *= 2) {
        if (child < search->open_count && search->open[child + 1].total < search->open[child].total)
            child++;
        if (search->open[child].total >= last.total)
            break;
        search->open[at] = search->open[child];
    }
    search->open[at] = last;
    return best;
}

static void visit(forward_search *search, const int32_t *state, double cost)
{
    if (search->state_count == search->state_room)
        grow_states(search);
    size_t *slot = slot_of(search, state);
    if (*slot && search->costs[*slot - 1] <= cost)
        return;
    if (!*slot) {
        memcpy(search->states + search->state_count * search->width, state, search->width * sizeof *state);
        *slot = ++search->state_count;
    }
    search->costs[*slot - 1] = cost;
    push(search, (open_state){cost + (is_goal(search->game, state) ? 0 : search->least_cost), cost, *slot - 1});
}

static void expand(forward_search *search, open_state entry, int32_t *next)
{
    const puzzle *game = search->game;
    for (uint32_t action = 0; action < game->action_count; action++) {
        uint32_t arguments = arguments_of(game, action);
        for (plan_reference argument = 0; arguments >> argument; argument++) {
            const int32_t *state = search->states + entry.state * search->width;
            double cost = arguments >> argument & 1 ? cost_in(game, state, action, argument) : INFINITY;
            if (cost == INFINITY)
                continue;
            memcpy(next, state, search->width * sizeof *state);
            apply(game, next, action, argument);
            visit(search, next, entry.cost + cost);
        }
    }
}

static int32_t *starting_state(const puzzle *game)
{
    int32_t *state = resized(NULL, width_of(game) * sizeof *state);
    memset(state, 0, width_of(game) * sizeof *state);
    memcpy(state, game->start, game->fact_count * sizeof *state);
    return state;
}

double oracle_solve(const puzzle *game)
{
    forward_search search = {.game = game, .width = width_of(game), .least_cost = INFINITY};
    for (uint32_t i = 0; i < game->action_count; i++)
        search.least_cost = fmin(search.least_cost, game->actions[i].cost);
    int32_t *scratch = starting_state(game);
    double best = INFINITY;
    visit(&search, scratch, 0);
    while (search.open_count && best == INFINITY) {
        open_state entry = pop(&search);
        if (is_goal(game, search.states + entry.state * search.width))
            best = entry.cost;
        else if (entry.cost == search.costs[entry.state])
            expand(&search, entry, scratch);
    }
    free(scratch);
    free(search.states);
    free(search.costs);
    free(search.slots);
    free(search.open);
    return best;
}

double oracle_follow(const puzzle *game, const plan_step *steps, uint32_t step_count)
{
    int32_t *state = starting_state(game);
    double cost = 0;
    for (uint32_t i = 0; i < step_count; i++) {
        bool allowed = arguments_of(game, steps[i].action) >> steps[i].argument & 1;
        cost += allowed ? cost_in(game, state, steps[i].action, steps[i].argument) : INFINITY;
        apply(game, state, steps[i].action, steps[i].argument);
    }
    bool met = is_goal(game, state);
    free(state);
    return met ? cost : INFINITY;
}
