/* Making random puzzles. */
#include "random_puzzle.h"

#include "support/array.h"
#include "support/hash.h"

#include <math.h>

typedef struct maker {
    puzzle *game;
    random_stream stream;
    uint32_t fact_count; /* of those that actions name at random */
    bool deep;           /* it has more actions, which need less, and more wants, so its plans are longer */
    bool crowded;        /* it has more references, which are chosen in kinds as places are, and fewer facts */
} maker;

static int32_t between(maker *make, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(&make->stream, (uint32_t)(high - low + 1));
}

static bool chance(maker *make, int32_t percent)
{
    return between(make, 1, 100) <= percent;
}

static int32_t some_references(maker *make)
{
    static const int32_t kinds[] = {0, 0x02, 0x0E, 0x70, 0x70, 0x7E};
    if (make->crowded)
        return kinds[between(make, 0, COUNT_OF(kinds) - 1)];
    return between(make, 0, (1 << make->game->reference_count) - 1) << 1;
}

static void add_fact(maker *make)
{
    static const plan_fact_kind kinds[] = {PLAN_BOOLEAN, PLAN_BOOLEAN, PLAN_BOOLEAN,   PLAN_BOOLEAN,
                                           PLAN_ENUM,    PLAN_INTEGER, PLAN_REFERENCE, PLAN_LOCATION};
    plan_fact fact = {.kind = kinds[between(make, 0, COUNT_OF(kinds) - 1)], .max = 1};
    if (make->crowded && make->game->fact_count == 0)
        fact.kind = PLAN_LOCATION;
    fact.sampled = chance(make, 25) || fact.kind >= PLAN_REFERENCE;
    if (fact.kind == PLAN_INTEGER)
        fact.min = between(make, -3, 2);
    if (fact.kind == PLAN_INTEGER || fact.kind == PLAN_ENUM)
        fact.max = fact.min + between(make, 0, fact.kind == PLAN_ENUM ? 3 : 6);
    int32_t start =
        between(make, fact.min, fact.kind == PLAN_REFERENCE ? (int32_t)make->game->reference_count : fact.max);
    puzzle_add_fact(make->game, fact, fact.kind == PLAN_LOCATION ? some_references(make) : start);
}

/* On a reference or a location it is a want. */
static plan_condition some_condition(maker *make, uint32_t index)
{
    const plan_fact *fact = &make->game->facts[index];
    int32_t value = between(make, fact->min, fact->max + (fact->kind == PLAN_INTEGER && chance(make, 5)));
    if (fact->kind >= PLAN_REFERENCE)
        value = between(make, fact->kind == PLAN_LOCATION, (int32_t)make->game->reference_count);
    int32_t shape = fact->kind == PLAN_INTEGER ? between(make, 0, 2) : 0;
    return (plan_condition){index, false, shape == 1 ? -PLAN_MAX_INTEGER : value, shape == 2 ? fact->max : value};
}

static void add_effect(maker *make, uint32_t index, bool binds, bool chooses)
{
    const plan_fact *fact = &make->game->facts[index];
    plan_effect effect = {index, PLAN_SET, fact->kind >= PLAN_REFERENCE ? 0 : between(make, fact->min, fact->max)};
    if (fact->kind == PLAN_INTEGER && chance(make, 75))
        effect = (plan_effect){index, PLAN_ADD, between(make, -3, 3)};
    if (fact->kind >= PLAN_REFERENCE && (binds || (chooses && chance(make, 70))))
        effect.operation = PLAN_SET_ARGUMENT;
    /* Nothing wants a location to be none, so that effect can only do harm. */
    if (binds && fact->kind == PLAN_LOCATION && make->game->actions[make->game->action_count - 1].effect_count &&
        chance(make, 30))
        effect.operation = PLAN_SET;
    if (!binds || fact->kind >= PLAN_REFERENCE)
        puzzle_affect(make->game, effect);
}

static void add_condition(maker *make, uint32_t index, bool has_argument)
{
    plan_fact_kind kind = make->game->facts[index].kind;
    if (kind < PLAN_REFERENCE)
        puzzle_require(make->game, some_condition(make, index));
    else if (has_argument && (kind == PLAN_LOCATION || chance(make, 70)))
        puzzle_require(make->game, (plan_condition){index, true, 0, 0});
    else if (kind == PLAN_REFERENCE)
        puzzle_require(make->game, (plan_condition){index, false, 0, 0});
}

static double some_cost(maker *make)
{
    if (chance(make, 20))
        return 0;
    return chance(make, 50) ? between(make, 1, 4) : random_fraction(&make->stream) * 5;
}

static void add_action(maker *make)
{
    puzzle *game = make->game;
    uint32_t index = puzzle_add_action(game, chance(make, 2) ? INFINITY : some_cost(make));
    plan_action *action = &game->actions[index];
    action->chooses = chance(make, make->crowded ? 60 : 25);
    game->choices[index] = (uint32_t)some_references(make);
    bool binds = !action->chooses && chance(make, make->crowded ? 50 : 25);
    int32_t each = 120 / ((int32_t)make->fact_count + 1); /* in a hundred, so about one fact in all */
    for (uint32_t fact = 0; fact < make->fact_count; fact++)
        if (chance(make, binds ? 60 : each * 2))
            add_effect(make, fact, binds, action->chooses);
    for (uint32_t fact = 0; fact < make->fact_count; fact++)
        if (chance(make, make->deep ? each : each * 3 / 2) || (make->crowded && action->chooses && fact == 0))
            add_condition(make, fact, action->chooses || (binds && action->effect_count));
    action->asks = chance(make, 40);
    for (uint32_t argument = 0; argument <= game->reference_count; argument++) {
        game->costs[index][argument] = action->cost + (chance(make, 50) ? some_cost(make) : 0);
        if (chance(make, make->crowded ? 3 : 10))
            game->costs[index][argument] = INFINITY;
        if (chance(make, 3) && game->barred_count < COUNT_OF(game->barred))
            game->barred[game->barred_count++] = (plan_step){index, (plan_reference)argument, 0};
    }
}

/* Facts that hold throughout and that one action needs, which push the other atoms past the first word. */
static void add_padding(maker *make)
{
    puzzle_add_action(make->game, 1);
    for (int32_t i = between(make, 20, 130); i > 0; i--) {
        uint32_t fact = puzzle_add_fact(make->game, (plan_fact){PLAN_BOOLEAN, 0, 1, false}, 1);
        puzzle_require(make->game, (plan_condition){fact, false, 1, 1});
    }
    add_effect(make, 0, false, false);
}

void random_puzzle(puzzle *game, uint64_t seed)
{
    maker make = {game, random_start(seed, 0), 0, seed % 3 == 0, seed % 3 == 1};
    puzzle_clear(game);
    game->budget = 1000000;
    game->reference_count = make.crowded ? 6 : 3;
    make.fact_count = (uint32_t)between(&make, make.deep ? 6 : 2, make.crowded ? 5 : 8);
    for (uint32_t i = 0; i < make.fact_count; i++)
        add_fact(&make);
    if (chance(&make, 15))
        add_padding(&make);
    for (int32_t i = between(&make, 1, 24) + (seed % 30 == 0 ? 60 : 16 * make.deep); i > 0; i--)
        add_action(&make);
    for (uint32_t fact = 0; fact < make.fact_count; fact++)
        for (int32_t percent = make.deep ? 90 : 55; chance(&make, percent); percent = 5)
            puzzle_want(game, some_condition(&make, fact));
}
