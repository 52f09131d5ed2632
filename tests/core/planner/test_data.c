/* The planner on the outside data, whose optimal costs are known. */
#include "data_set.h"
#include "helpers/testing.h"
#include "oracle.h"
#include "trial.h"

#include <stdlib.h>

static void open_or_skip(data_set *set, const char *name)
{
    if (!getenv("WITS_DATA"))
        skip();
    assert_true(data_set_open(set, name));
}

/* Returns the mean number of questions. */
static double assert_optimal(const char *name, uint32_t budget, bool asks)
{
    data_set set;
    open_or_skip(&set, name);
    set.game->budget = budget;
    for (uint32_t i = 0; asks && i < set.game->action_count; i++)
        puzzle_answer(set.game, i, set.game->actions[i].cost);
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    plan_domain *domain = puzzle_compile(set.game, &memory);
    plan_search *search = wits_plan_search_create(&memory);
    double questions = 0;
    assert_true(set.case_count > 0);
    for (size_t i = 0; i < set.case_count; i++) {
        trial outcome;
        double optimal = data_set_pose(&set, i);
        trial_run(&outcome, set.game, domain, search, UINT32_MAX);
        assert_int_equal(outcome.status, optimal < INFINITY ? PLAN_FOUND : PLAN_IMPOSSIBLE);
        assert_near(outcome.cost, optimal, 0);
        questions += set.game->questions / (double)set.case_count;
    }
    wits_plan_search_destroy(search);
    wits_plan_domain_destroy(domain);
    wits_heap_dispose(&memory);
    data_set_close(&set);
    return questions;
}

TEST(every_combat_case_is_optimal_and_few_of_its_checks_are_asked)
{
    assert_true(assert_optimal("combat-10k", 20000, true) < 4);
}

TEST(every_crafting_case_is_optimal_well_within_the_default_budget)
{
    assert_optimal("crafting", 2000, false);
}

TEST(every_competition_task_is_at_its_published_optimum)
{
    for (size_t i = 0; competition_tasks[i]; i++)
        assert_optimal(competition_tasks[i], 200000, false);
}

TEST(every_recipe_is_optimal_within_the_default_budget)
{
    if (!getenv("WITS_DATA"))
        skip();
    data_set set;
    size_t count = 0;
    for (; data_set_open_recipe(&set, count); count++) {
        trial outcome;
        double optimal = data_set_pose(&set, 0);
        trial_run_alone(&outcome, set.game);
        assert_near(outcome.cost, optimal, 0);
        data_set_close(&set);
    }
    assert_int_equal(count, 32);
}

TEST(the_oracle_itself_agrees_with_the_data)
{
    data_set set;
    open_or_skip(&set, "combat");
    for (size_t i = 0; i < set.case_count; i++) {
        double optimal = data_set_pose(&set, i);
        assert_near(oracle_solve(set.game), optimal, 0);
    }
    data_set_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combat_case_is_optimal_and_few_of_its_checks_are_asked),
        cmocka_unit_test(every_crafting_case_is_optimal_well_within_the_default_budget),
        cmocka_unit_test(every_competition_task_is_at_its_published_optimum),
        cmocka_unit_test(every_recipe_is_optimal_within_the_default_budget),
        cmocka_unit_test(the_oracle_itself_agrees_with_the_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
