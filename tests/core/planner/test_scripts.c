/* The planner with real scripts as its advisor. */
#include "helpers/game.h"

#include <stdio.h>

/* `odd` asks for its cost, and `plain` costs 5. */
static void solve_with_cost(const char *answer, const char *step, const char *error)
{
    char script[512];
    (void)snprintf(script, sizeof script,
                   "wits.facts { done = false }\n"
                   "wits.action 'odd' { effects = { done = true }, cost = function() return %s end }\n"
                   "wits.action 'plain' { effects = { done = true }, cost = 5 }\n"
                   "wits.character 'worker' { actions = { 'odd', 'plain' } }\n",
                   answer);
    test_game *game = game_start(script, NULL);
    wits_problem *problem = wits_problem_create(game->ai, game_agent(game, "ann", "worker"));
    assert_int_equal(wits_problem_want(problem, "done", WITS_EQUAL, wits_boolean(true)), WITS_OK);
    const wits_solution *solution = wits_problem_solve(problem, 0);
    assert_int_equal(solution->status, WITS_PLAN_FOUND);
    assert_string_equal(wits_problem_step(problem, 0), step);
    if (error) {
        assert_contains(solution->error, "main.lua:3:");
        assert_contains(solution->error, error);
    } else
        assert_null(solution->error);
    wits_problem_destroy(problem);
    game_end(game);
}

TEST(a_cost_function_may_answer_from_zero_to_infinity)
{
    solve_with_cost("0", "odd", NULL);
    solve_with_cost("-0.0", "odd", NULL);
    solve_with_cost("5.5", "plain", NULL);
    solve_with_cost("1e308", "plain", NULL);
    solve_with_cost("math.huge", "plain", NULL);
}

TEST(a_cost_that_is_no_such_number_is_an_error_and_rules_out_only_its_step)
{
    solve_with_cost("0 / 0", "plain", "is NaN");
    solve_with_cost("-1", "plain", "is -1");
    solve_with_cost("'cheap'", "plain", "cheap");
    solve_with_cost("nil", "plain", "is nil");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_function_may_answer_from_zero_to_infinity),
        cmocka_unit_test(a_cost_that_is_no_such_number_is_an_error_and_rules_out_only_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
