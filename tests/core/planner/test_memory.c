/* The planner's use of memory: when it runs out, once it is warm, and at its most. */
#include "core/planner/analysis.h"
#include "helpers/testing.h"
#include "random_puzzle.h"
#include "trial.h"

#include <stdlib.h>

typedef struct ration {
    size_t calls;
    size_t failing; /* the call that fails, from 1 */
} ration;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    ration *supply = user;
    if (new_size > 0)
        return ++supply->calls == supply->failing ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

static void ignore(void *user, const plan_finding *finding)
{
    (void)user;
    (void)finding;
}

/* False if no allocation had to fail. */
static bool survives_failure(puzzle *game, const trial *expected, size_t failing)
{
    ration supply = {.failing = failing};
    heap memory;
    wits_heap_init(&memory, allocate, &supply);
    memory.pooled = false;
    plan_subject subject = {game->facts,      game->start,        NULL, game->actions, NULL,
                            game->fact_count, game->action_count, 0};
    bool analysed = wits_plan_analyse(&memory, &subject, ignore, NULL);
    assert_int_equal(analysed, supply.calls < failing);
    plan_domain *domain = puzzle_compile(game, &memory);
    plan_search *search = wits_plan_search_create(&memory);
    for (int attempt = 0; domain && search && attempt < 2; attempt++) {
        trial outcome;
        bool may_fail = supply.calls < failing;
        trial_run(&outcome, game, domain, search, UINT32_MAX);
        if (outcome.status == PLAN_GAVE_UP && may_fail && supply.calls >= failing)
            continue;
        assert_int_equal(outcome.status, expected->status);
        assert_near(outcome.cost, expected->cost, 0);
    }
    wits_plan_search_destroy(search);
    wits_plan_domain_destroy(domain);
    assert_int_equal(memory.live_bytes, 0);
    wits_heap_dispose(&memory);
    return supply.calls >= failing;
}

TEST(any_allocation_may_fail_and_the_next_search_is_unharmed)
{
    puzzle *game = puzzle_create();
    uint32_t long_searches = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        trial expected;
        random_puzzle(game, seed);
        game->count_after = seed < 500 ? 1 : 0;
        trial_run_alone(&expected, game);
        bool is_long = expected.expansions > 100;
        long_searches += is_long;
        if (seed >= 150 && !is_long)
            continue;
        for (size_t failing = 1; survives_failure(game, &expected, failing);)
            failing++;
    }
    assert_true(long_searches > 0);
    free(game);
}

TEST(a_warm_search_allocates_nothing)
{
    ration supply = {0};
    heap memory;
    wits_heap_init(&memory, allocate, &supply);
    memory.pooled = false;
    puzzle *game = puzzle_create();
    plan_search *search = wits_plan_search_create(&memory);
    for (uint64_t seed = 0; seed < 200; seed++) {
        trial outcome;
        random_puzzle(game, seed);
        plan_domain *domain = puzzle_compile(game, &memory);
        trial_run(&outcome, game, domain, search, UINT32_MAX);
        size_t calls = supply.calls;
        plan_request request = puzzle_request(game, domain);
        uint32_t allowance = UINT32_MAX;
        wits_plan_begin(search, &request);
        assert_int_equal(wits_plan_continue(search, &allowance), outcome.status);
        assert_int_equal(supply.calls, calls);
        wits_plan_domain_destroy(domain);
    }
    wits_plan_search_destroy(search);
    wits_heap_dispose(&memory);
    free(game);
}

/* Each of 2,000 actions subtracts a different amount, so that almost every subgoal is a new one. */
TEST(memory_is_bounded_by_the_budget_however_wide_the_search)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    puzzle *game = puzzle_create();
    uint32_t fact = puzzle_add_fact(game, (plan_fact){PLAN_INTEGER, 0, PLAN_MAX_INTEGER, false}, 0);
    for (int32_t i = 1; i <= 2000; i++) {
        puzzle_add_action(game, 0);
        puzzle_affect(game, (plan_effect){fact, PLAN_ADD, 2 * i * i});
    }
    puzzle_want(game, (plan_condition){fact, false, PLAN_MAX_INTEGER - 1, PLAN_MAX_INTEGER - 1});
    game->budget = 1000;
    plan_domain *domain = puzzle_compile(game, &memory);
    size_t before = memory.live_bytes;
    plan_search *search = wits_plan_search_create(&memory);
    trial outcome;
    trial_run(&outcome, game, domain, search, UINT32_MAX);
    assert_int_equal(outcome.status, PLAN_GAVE_UP);
    assert_in_range(memory.live_bytes - before, 0, 100 * (1000 * PLAN_SUBGOALS_PER_EXPANSION + PLAN_MAX_STEPS));
    wits_plan_search_destroy(search);
    wits_plan_domain_destroy(domain);
    wits_heap_dispose(&memory);
    free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_the_next_search_is_unharmed),
        cmocka_unit_test(a_warm_search_allocates_nothing),
        cmocka_unit_test(memory_is_bounded_by_the_budget_however_wide_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
