/* The bound on counts, against the oracle on random workshops. */
#include "helpers/testing.h"
#include "oracle.h"
#include "random_puzzle.h"
#include "support/hash.h"
#include "trial.h"

#include <math.h>
#include <stdlib.h>

/* Its facts are the goods, then two booleans, then a location. */
typedef struct workshop {
    puzzle *game;
    random_stream stream;
    int32_t goods;
    bool has_places, has_whole_costs;
} workshop;

static int32_t between(workshop *shop, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(&shop->stream, (uint32_t)(high - low + 1));
}

static bool chance(workshop *shop, int32_t percent)
{
    return between(shop, 1, 100) <= percent;
}

/* Mostly an ingredient, but it may be a tool, a waste product, or something that is emptied. */
static void add_input(workshop *shop, uint32_t good)
{
    int32_t amount = between(shop, 1, 3);
    int32_t kind = between(shop, 0, 19);
    if (kind == 0)
        puzzle_require(shop->game, (plan_condition){good, false, -PLAN_MAX_INTEGER, amount + 1});
    else if (kind != 1)
        puzzle_require(shop->game, (plan_condition){good, false, amount + (kind == 2), PLAN_MAX_INTEGER});
    if (kind == 3)
        puzzle_affect(shop->game, (plan_effect){good, PLAN_SET, amount - 1});
    else if (kind != 4 && kind != 5)
        puzzle_affect(shop->game, (plan_effect){good, PLAN_ADD, kind == 0 ? 1 : -amount});
}

static void add_recipe(workshop *shop, int32_t product)
{
    puzzle *game = shop->game;
    double cost = shop->has_whole_costs ? between(shop, 0, 4) : 0.2 + 3 * random_fraction(&shop->stream);
    uint32_t action = puzzle_add_action(game, cost);
    bool is_good = product < shop->goods;
    puzzle_affect(game,
                  (plan_effect){(uint32_t)product, is_good ? PLAN_ADD : PLAN_SET, is_good ? between(shop, 1, 4) : 1});
    for (int32_t good = 0; good < shop->goods; good++) {
        if (good != product && chance(shop, good < product ? 50 : 4))
            add_input(shop, (uint32_t)good);
        else if (good != product && chance(shop, 8))
            puzzle_affect(game, (plan_effect){(uint32_t)good, PLAN_ADD, 1});
    }
    if (is_good && chance(shop, 6))
        puzzle_require(game, (plan_condition){(uint32_t)product, false, 1, PLAN_MAX_INTEGER});
    for (uint32_t flag = (uint32_t)shop->goods; flag < (uint32_t)shop->goods + 2; flag++) {
        if (flag == (uint32_t)product || !chance(shop, action < (uint32_t)shop->goods ? 8 : 35))
            continue;
        int32_t value = chance(shop, 85);
        puzzle_require(game, (plan_condition){flag, false, value, value});
        if (chance(shop, 25))
            puzzle_affect(game, (plan_effect){flag, PLAN_SET, !value});
    }
    if (!shop->has_places || !chance(shop, 50))
        return;
    game->actions[action].chooses = true;
    game->choices[action] = (uint32_t)between(shop, 1, 6) << 1;
    puzzle_require(game, (plan_condition){(uint32_t)shop->goods + 2, true, 0, 0});
    game->actions[action].asks = true;
    for (uint32_t place = 0; place <= game->reference_count; place++)
        game->costs[action][place] = cost + between(shop, 0, 1);
}

static void random_workshop(puzzle *game, uint64_t seed)
{
    workshop shop = {game, random_start(seed, 1), 3 + (int32_t)(seed % 2), seed % 3 == 0, seed % 5 < 3};
    puzzle_clear(game);
    for (int32_t i = 0; i < shop.goods; i++) {
        plan_fact good = {PLAN_INTEGER, chance(&shop, 10) ? -2 : 0, between(&shop, 4, 14), chance(&shop, 20)};
        puzzle_add_fact(game, good, chance(&shop, 30) ? between(&shop, 1, 4) : 0);
    }
    for (int i = 0; i < 2; i++)
        puzzle_add_fact(game, (plan_fact){PLAN_BOOLEAN, 0, 1, false}, chance(&shop, 15));
    uint32_t at = puzzle_add_fact(game, (plan_fact){PLAN_LOCATION, 0, 1, true}, chance(&shop, 50) ? 2 : 0);
    for (int32_t i = 0, more = between(&shop, 0, 4); i < shop.goods + 2 + more; i++)
        add_recipe(&shop, i < shop.goods + 2 ? i : between(&shop, 0, shop.goods - 1));
    if (shop.has_places) {
        puzzle_add_action(game, between(&shop, 1, 3));
        puzzle_affect(game, (plan_effect){at, PLAN_SET_ARGUMENT, 0});
    }
    for (uint32_t good = 0; good < (uint32_t)shop.goods; good++) {
        int32_t amount = between(&shop, 2, game->facts[good].max);
        if (good == (uint32_t)shop.goods - 1 || chance(&shop, 25))
            puzzle_want(game, (plan_condition){good, false, amount, chance(&shop, 10) ? amount : PLAN_MAX_INTEGER});
    }
}

TEST(workshops_agree_with_the_oracle_and_many_take_far_fewer_expansions)
{
    puzzle *game = puzzle_create();
    uint32_t tally[PLAN_GAVE_UP + 1] = {0};
    uint32_t quicker = 0;
    for (uint64_t seed = 0; seed < 1200; seed++) {
        trial plain;
        trial counted;
        random_workshop(game, seed);
        game->budget = 4000;
        game->count_after = 0;
        trial_run_alone(&plain, game);
        game->count_after = 1;
        trial_run_alone(&counted, game);
        if (counted.spent == plain.spent)
            continue;
        tally[counted.status]++;
        quicker += counted.expansions * 2 < plain.expansions;
        if (counted.status == PLAN_GAVE_UP)
            assert_int_equal(plain.status, PLAN_GAVE_UP);
        else
            assert_near(counted.cost, oracle_solve(game), 1e-9);
    }
    assert_in_range(tally[PLAN_FOUND], 200, UINT32_MAX);
    assert_in_range(tally[PLAN_IMPOSSIBLE], 10, UINT32_MAX);
    assert_in_range(quicker, 100, UINT32_MAX);
    free(game);
}

/* These have every kind of condition and effect, references, and steps that are ruled out. */
TEST(puzzles_of_any_kind_agree_with_the_oracle)
{
    puzzle *game = puzzle_create();
    uint32_t changed = 0;
    for (uint64_t seed = 0; seed < 6000; seed++) {
        trial plain;
        trial counted;
        random_puzzle(game, seed);
        trial_run_alone(&plain, game);
        game->count_after = 1;
        trial_run_alone(&counted, game);
        if (counted.spent == plain.spent)
            continue;
        changed++;
        assert_near(counted.cost, oracle_solve(game), 1e-9);
    }
    assert_in_range(changed, 20, UINT32_MAX);
    free(game);
}

TEST(slices_change_nothing_and_a_smaller_budget_changes_no_cost)
{
    puzzle *game = puzzle_create();
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    plan_search *search = wits_plan_search_create(&memory);
    for (uint64_t seed = 0; seed < 150; seed++) {
        trial whole;
        trial other;
        random_workshop(game, seed);
        game->count_after = 1;
        game->budget = 2000;
        plan_domain *domain = puzzle_compile(game, &memory);
        trial_run_alone(&whole, game);
        trial_run(&other, game, domain, search, 1 + (uint32_t)seed % 7);
        assert_int_equal(other.expansions, whole.expansions);
        assert_int_equal(other.spent, whole.spent);
        assert_int_equal(other.step_count, whole.step_count);
        assert_memory_equal(other.steps, whole.steps, whole.step_count * sizeof *whole.steps);
        game->budget = 1 + whole.expansions / 2;
        trial_run(&other, game, domain, search, UINT32_MAX);
        if (whole.status != PLAN_GAVE_UP && other.status != PLAN_GAVE_UP)
            assert_near(other.cost, whole.cost, 1e-9);
        wits_plan_domain_destroy(domain);
    }
    wits_plan_search_destroy(search);
    wits_heap_dispose(&memory);
    free(game);
}

/* Ore `a` becomes bars `b`, and bars become nails `c`. */
static puzzle *smithy(double mining_cost, int32_t ore)
{
    puzzle *game = puzzle_create();
    puzzle_use_letters(game);
    for (uint32_t fact = 0; fact < 3; fact++)
        game->facts[fact] = (plan_fact){PLAN_INTEGER, 0, 10000, false};
    game->start[0] = ore;
    puzzle_write_action(game, mining_cost, "", "a+1");
    puzzle_write_action(game, 0.1, "a>3", "a-3 b+2");
    puzzle_write_action(game, 0.7, "b>1", "b-1 c+1");
    return game;
}

TEST(a_plan_of_thousands_of_steps_is_found_although_its_costs_round)
{
    trial outcome;
    puzzle *game = smithy(0.3, 0);
    puzzle_write_wants(game, "c>999");
    trial_run_alone(&outcome, game);
    assert_near(outcome.cost, 1500 * 0.3 + 500 * 0.1 + 999 * 0.7, 1e-6);
    free(game);
}

TEST(too_little_stock_is_proved_and_blamed_on_the_step_that_would_add_to_it)
{
    trial outcome;
    puzzle *game = smithy(1, 74);
    game->barred[game->barred_count++] = (plan_step){0, 0, 0};
    puzzle_write_wants(game, "c>49");
    trial_run_alone(&outcome, game);
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
    assert_int_equal(outcome.blame.obstacle, PLAN_BARRED);
    free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workshops_agree_with_the_oracle_and_many_take_far_fewer_expansions),
        cmocka_unit_test(puzzles_of_any_kind_agree_with_the_oracle),
        cmocka_unit_test(slices_change_nothing_and_a_smaller_budget_changes_no_cost),
        cmocka_unit_test(a_plan_of_thousands_of_steps_is_found_although_its_costs_round),
        cmocka_unit_test(too_little_stock_is_proved_and_blamed_on_the_step_that_would_add_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
