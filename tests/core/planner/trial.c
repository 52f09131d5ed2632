/* Running the planner on a puzzle. */
#include "trial.h"

#include "helpers/testing.h"
#include "oracle.h"

#include <stdio.h>

static void keep_plan(trial *outcome, const puzzle *game, const plan_result *result)
{
    double sum = 0;
    assert_in_range(result->step_count, 0, TRIAL_STEPS);
    for (uint32_t i = 0; i < result->step_count; i++) {
        outcome->steps[i] = result->steps[i];
        sum += result->steps[i].cost;
    }
    outcome->step_count = result->step_count;
    outcome->cost = result->cost;
    assert_true(result->cost < INFINITY);
    assert_near(sum, result->cost, 0);
    assert_near(oracle_follow(game, result->steps, result->step_count), result->cost, 0);
}

void trial_run(trial *outcome, puzzle *game, const plan_domain *domain, plan_search *search, uint32_t slice)
{
    plan_request request = puzzle_request(game, domain);
    outcome->spent = outcome->step_count = 0;
    outcome->cost = INFINITY;
    outcome->status = wits_plan_begin(search, &request);
    while (outcome->status == PLAN_SEARCHING) {
        uint32_t allowance = slice;
        uint32_t before = wits_plan_result(search)->expansions;
        outcome->status = wits_plan_continue(search, &allowance);
        assert_true(wits_plan_result(search)->expansions - before <= slice - allowance);
        assert_true(allowance == 0 || outcome->status != PLAN_SEARCHING);
        outcome->spent += slice - allowance;
    }
    outcome->expansions = wits_plan_result(search)->expansions;
    assert_true(outcome->expansions <=
                game->budget * (game->count_after && game->budget > game->count_after ? 2.0 : 1));
    assert_int_equal(game->repeats, 0);
    if (outcome->status == PLAN_FOUND)
        keep_plan(outcome, game, wits_plan_result(search));
    if (outcome->status == PLAN_IMPOSSIBLE) {
        uint32_t questions = game->questions;
        wits_plan_blame(search, &outcome->blame);
        assert_int_equal(game->questions, questions);
    }
}

void trial_run_alone(trial *outcome, puzzle *game)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    plan_domain *domain = puzzle_compile(game, &memory);
    plan_search *search = wits_plan_search_create(&memory);
    assert_non_null(domain);
    trial_run(outcome, game, domain, search, UINT32_MAX);
    wits_plan_search_destroy(search);
    wits_plan_domain_destroy(domain);
    assert_int_equal(memory.live_bytes, 0);
    wits_heap_dispose(&memory);
}

void assert_plan(const trial *outcome, const char *expected)
{
    char text[256] = "";
    size_t length = 0;
    assert_int_equal(outcome->status, PLAN_FOUND);
    for (uint32_t i = 0; i < outcome->step_count && length < sizeof text - 32; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, i ? " %u" : "%u", outcome->steps[i].action);
        if (outcome->steps[i].argument)
            length += (size_t)snprintf(text + length, sizeof text - length, "(%d)", outcome->steps[i].argument);
    }
    assert_string_equal(text, expected);
}
