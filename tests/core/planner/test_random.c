/* The planner against the oracle, on random puzzles. */
#include "core/planner/analysis.h"
#include "helpers/testing.h"
#include "oracle.h"
#include "random_puzzle.h"
#include "trial.h"

#include <stdlib.h>

#define TOLERANCE 1e-9

/* One search serves every puzzle, so that anything left over from the last would show. */
typedef struct bench {
    heap memory;
    puzzle *game;
    plan_domain *domain;
    plan_search *search;
    trial outcome;
    uint32_t tally[8]; /* of what a test has met, which shows that it was not idle */
} bench;

static void run(bench *on, trial *outcome, uint32_t slice)
{
    trial_run(outcome, on->game, on->domain, on->search, slice);
}

/* Runs a check on each puzzle once it is solved, then asserts that the first `kinds` tallies reach `least`. */
static void check_puzzles(uint64_t count, void (*check)(bench *), size_t kinds, uint32_t least)
{
    bench on = {.game = puzzle_create()};
    wits_heap_init(&on.memory, NULL, NULL);
    on.search = wits_plan_search_create(&on.memory);
    for (uint64_t seed = 0; seed < count; seed++) {
        random_puzzle(on.game, seed);
        on.domain = puzzle_compile(on.game, &on.memory);
        run(&on, &on.outcome, UINT32_MAX);
        assert_int_not_equal(on.outcome.status, PLAN_GAVE_UP);
        check(&on);
        wits_plan_domain_destroy(on.domain);
    }
    wits_plan_search_destroy(on.search);
    assert_int_equal(on.memory.live_bytes, 0);
    wits_heap_dispose(&on.memory);
    free(on.game);
    for (size_t i = 0; i < kinds; i++)
        assert_in_range(on.tally[i], least, UINT32_MAX);
}

static void check_cost(bench *on)
{
    assert_near(on->outcome.cost, oracle_solve(on->game), TOLERANCE);
    bool long_search = on->outcome.expansions > 60;
    on->tally[2 * long_search + (on->outcome.status == PLAN_FOUND)]++;
}

TEST(costs_and_impossibility_agree_with_the_oracle)
{
    check_puzzles(6000, check_cost, 4, 10);
}

static void check_slices(bench *on)
{
    uint64_t transcript = on->game->transcript;
    trial sliced;
    run(on, &sliced, 1 + on->game->action_count % 3);
    assert_int_equal(sliced.status, on->outcome.status);
    assert_int_equal(sliced.expansions, on->outcome.expansions);
    assert_int_equal(sliced.step_count, on->outcome.step_count);
    assert_memory_equal(sliced.steps, on->outcome.steps, sliced.step_count * sizeof *sliced.steps);
    assert_int_equal(on->game->transcript, transcript);
    on->tally[0] += sliced.expansions > 60;
}

TEST(slicing_changes_neither_the_plan_nor_the_questions)
{
    check_puzzles(10000, check_slices, 1, 20);
}

static void check_budget(bench *on)
{
    trial limited;
    if (on->outcome.expansions == 0)
        return;
    /* A search that drops the bound on counts has its budget twice. */
    on->game->count_after = 0;
    if (on->outcome.expansions > PLAN_COUNT_AFTER)
        run(on, &on->outcome, UINT32_MAX);
    on->game->budget = on->outcome.expansions - 1;
    run(on, &limited, 7);
    assert_int_equal(limited.status, PLAN_GAVE_UP);
    on->game->budget = on->outcome.expansions + 1;
    run(on, &limited, 7);
    assert_int_equal(limited.status, on->outcome.status);
    on->tally[limited.status == PLAN_FOUND]++;
}

TEST(a_budget_that_is_too_small_gives_up_and_proves_nothing)
{
    check_puzzles(5000, check_budget, 2, 100);
}

/* Any step of the best plan can be insisted on for nothing. Any other action costs at least what the oracle says. */
static void check_must_use(bench *on)
{
    trial forced;
    for (uint32_t i = 0; i < on->outcome.step_count; i++) {
        on->game->must_use = on->outcome.steps[i].action;
        run(on, &forced, UINT32_MAX);
        assert_near(forced.cost, on->outcome.cost, TOLERANCE);
    }
    on->game->must_use = on->game->action_count - 1;
    run(on, &forced, UINT32_MAX);
    assert_int_not_equal(forced.status, PLAN_GAVE_UP);
    assert_true(forced.cost >= on->outcome.cost - TOLERANCE);
    if (forced.status == PLAN_FOUND)
        assert_true(forced.cost >= oracle_solve(on->game) - TOLERANCE);
    on->tally[0] += forced.status == PLAN_FOUND && forced.cost > on->outcome.cost + TOLERANCE;
}

TEST(a_plan_that_must_use_an_action_does_and_is_no_cheaper)
{
    check_puzzles(2000, check_must_use, 1, 100);
}

static bool is_among(plan_condition condition, const plan_condition *list, uint32_t count, plan_reference argument)
{
    for (uint32_t i = 0; i < count; i++)
        if (list[i].fact == condition.fact && (list[i].is_argument ? argument : list[i].low) == condition.low &&
            (list[i].is_argument ? argument : list[i].high) == condition.high)
            return true;
    return false;
}

static bool affects(const plan_action *action, uint32_t fact)
{
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].fact == fact)
            return true;
    return false;
}

static bool is_barred(const puzzle *game, const plan_link *link)
{
    for (uint32_t i = 0; i < game->barred_count; i++)
        if (game->barred[i].action == link->action && game->barred[i].argument == link->argument)
            return true;
    return false;
}

static void check_last_link(puzzle *game, plan_obstacle obstacle, const plan_link *last)
{
    assert_int_equal(obstacle == PLAN_NO_PROVIDER, last->action == PLAN_NO_ACTION);
    if (obstacle == PLAN_NO_PROVIDER) {
        game->want_count = 0;
        puzzle_want(game, last->condition);
        assert_true(oracle_solve(game) == INFINITY);
    } else if (obstacle == PLAN_NO_CHOICE) {
        uint32_t choices = game->choices[last->action];
        assert_true(game->actions[last->action].chooses);
        assert_int_equal(choices & (last->argument ? 1U << last->argument : ~0U), 0);
    } else if (obstacle == PLAN_REFUSED) {
        const plan_action *action = &game->actions[last->action];
        assert_true((action->asks ? game->costs[last->action][last->argument] : action->cost) == INFINITY);
    } else if (obstacle == PLAN_BARRED)
        assert_true(is_barred(game, last));
}

static void check_blame(bench *on)
{
    const plan_blame *blame = &on->outcome.blame;
    puzzle *game = on->game;
    if (on->outcome.status != PLAN_IMPOSSIBLE)
        return;
    on->tally[blame->obstacle]++;
    assert_int_equal(blame->link_count == 0, blame->obstacle == PLAN_CONFLICT);
    if (blame->link_count == 0)
        return;
    assert_true(is_among(blame->links[0].condition, game->wants, game->want_count, 0));
    for (uint32_t i = 1; i < blame->link_count; i++) {
        const plan_link *link = &blame->links[i - 1];
        const plan_action *action = &game->actions[link->action];
        assert_true(affects(action, link->condition.fact));
        assert_true(is_among(blame->links[i].condition, action->conditions, action->condition_count, link->argument));
    }
    check_last_link(game, blame->obstacle, &blame->links[blame->link_count - 1]);
}

TEST(blame_is_a_true_chain_from_a_want_to_its_obstacle)
{
    check_puzzles(6000, check_blame, PLAN_CONFLICT + 1, 10);
}

static void check_finding(void *user, const plan_finding *finding)
{
    bench *on = user;
    puzzle *game = on->game;
    on->tally[finding->kind]++;
    if (finding->kind == PLAN_GOAL_UNREACHABLE) {
        assert_int_equal(on->outcome.status, PLAN_IMPOSSIBLE);
        return;
    }
    if (finding->kind == PLAN_ACTION_BEATEN && game->barred_count)
        return;
    for (uint32_t i = 0; i < on->outcome.step_count; i++)
        assert_int_not_equal(on->outcome.steps[i].action, finding->action);
}

static void check_analysis(bench *on)
{
    const puzzle *game = on->game;
    plan_goal goal = {game->wants, game->want_count, false};
    plan_subject subject = {game->facts,      game->start,        NULL, game->actions, &goal,
                            game->fact_count, game->action_count, 1};
    assert_true(wits_plan_analyse(&on->memory, &subject, check_finding, on));
}

TEST(no_static_finding_is_belied_by_a_plan)
{
    check_puzzles(10000, check_analysis, PLAN_ACTION_BEATEN + 1, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_and_impossibility_agree_with_the_oracle),
        cmocka_unit_test(slicing_changes_neither_the_plan_nor_the_questions),
        cmocka_unit_test(a_budget_that_is_too_small_gives_up_and_proves_nothing),
        cmocka_unit_test(a_plan_that_must_use_an_action_does_and_is_no_cheaper),
        cmocka_unit_test(blame_is_a_true_chain_from_a_want_to_its_obstacle),
        cmocka_unit_test(no_static_finding_is_belied_by_a_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
