/* References that can be used once. */
#include "oracle.h"
#include "trial.h"

#include "helpers/testing.h"
#include "support/array.h"
#include "support/hash.h"

static puzzle *game;
static trial outcome;

/* `a` is where the agent is, `b` its berries and `w` its wood. Action 0 walks, at a cost of the bush's number. */
static void plant(uint32_t bushes)
{
    puzzle_use_letters(game);
    game->reference_count = bushes;
    game->single_use = (2U << bushes) - 2;
    game->facts[LETTER('a')] = (plan_fact){PLAN_LOCATION, 0, 1, true};
    game->facts[LETTER('b')] = game->facts[LETTER('w')] = (plan_fact){PLAN_INTEGER, 0, 30, false};
    puzzle_answer(game, puzzle_write_action(game, 0, "", "a=?"), 0);
    for (uint32_t i = 0; i <= bushes; i++)
        game->costs[0][i] = i;
}

static uint32_t add_chooser(const char *conditions, const char *effects)
{
    uint32_t action = puzzle_write_action(game, 1, conditions, effects);
    game->actions[action].chooses = true;
    game->choices[action] = (2U << game->reference_count) - 2;
    return action;
}

static void solve(const char *wants)
{
    puzzle_write_wants(game, wants);
    trial_run_alone(&outcome, game);
}

TEST(three_berries_take_the_three_nearest_bushes_nearest_first)
{
    plant(5);
    add_chooser("a=?", "b+1");
    solve("b>3");
    assert_plan(&outcome, "0(1) 1(1) 0(2) 1(2) 0(3) 1(3)");
    game->single_use &= ~(1U << 2);
    solve("b>3");
    assert_plan(&outcome, "0(2) 1(2) 1(2) 1(2)");
}

TEST(the_search_grows_with_the_plan_and_not_with_the_subsets_of_bushes)
{
    plant(23);
    add_chooser("a=?", "b+1");
    solve("b>20");
    assert_near(outcome.cost, 20 + 20 * 21 / 2.0, 0);
    assert_in_range(outcome.expansions, 40, 400);
    solve("b>24");
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
    assert_true(outcome.blame.ran_out);
}

TEST(two_actions_share_a_reference_only_if_one_prepares_the_other)
{
    plant(2);
    add_chooser("a=?", "b+1");
    add_chooser("a=?", "w+1");
    add_chooser("a=?", "u");
    add_chooser("a=? u", "o");
    solve("b>1 w>1");
    assert_near(outcome.cost, 5, 0);
    solve("o");
    assert_plan(&outcome, "0(1) 3(1) 4(1)");
}

static void make_random_grove(random_stream *dice)
{
    static const char *const choosers[][2] = {{"a=?", "b+1"},   {"a=?", "b+1"},     {"a=?", "b+2"}, {"a=?", "w+1"},
                                              {"", "w+1"},      {"a=? u", "b+1"},   {"a=?", "u"},   {"", "a=? b+1"},
                                              {"a=? w>1", "o"}, {"a=?", "b+1 w+1"}, {"", "a=?"}};
    static const char *const wants[] = {"b>2", "b>3", "b>4", "b>2 w>1", "b>2 o", "w>3", "b>2 a=2"};
    plant(3 + random_below(dice, 3));
    game->facts[LETTER('b')].max = game->facts[LETTER('w')].max = 4;
    game->budget = 1000000;
    game->single_use &= random_below(dice, 4) ? UINT32_MAX : (uint32_t)random_bits(dice);
    game->start[LETTER('a')] = random_below(dice, 3) ? 0 : 2 << random_below(dice, 3);
    for (uint32_t left = 1 + random_below(dice, 3); left > 0; left--) {
        const char *const *terms = choosers[random_below(dice, COUNT_OF(choosers))];
        uint32_t action = add_chooser(terms[0], terms[1]);
        game->choices[action] &= random_below(dice, 3) ? UINT32_MAX : (uint32_t)random_bits(dice);
    }
    if (random_below(dice, 4) == 0)
        puzzle_write_action(game, 7, "", "b+1");
    for (uint32_t action = 0; action < game->action_count; action++) {
        game->actions[action].asks = true;
        for (uint32_t i = 0; i <= game->reference_count; i++)
            game->costs[action][i] =
                random_below(dice, 12) ? game->actions[action].cost + random_below(dice, 6) : INFINITY;
    }
    puzzle_write_wants(game, wants[random_below(dice, COUNT_OF(wants))]);
}

TEST(costs_and_impossibility_agree_with_the_oracle)
{
    uint32_t costlier = 0;
    uint32_t ran_out = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        random_stream dice = random_start(seed, 0);
        make_random_grove(&dice);
        trial_run_alone(&outcome, game);
        assert_int_not_equal(outcome.status, PLAN_GAVE_UP);
        assert_near(outcome.cost, oracle_solve(game), 0);
        game->single_use = 0;
        double unrestricted = oracle_solve(game);
        costlier += outcome.status == PLAN_FOUND && outcome.cost > unrestricted;
        ran_out += outcome.status == PLAN_IMPOSSIBLE && unrestricted < INFINITY;
    }
    assert_in_range(costlier, 300, UINT32_MAX);
    assert_in_range(ran_out, 100, UINT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_berries_take_the_three_nearest_bushes_nearest_first),
        cmocka_unit_test(the_search_grows_with_the_plan_and_not_with_the_subsets_of_bushes),
        cmocka_unit_test(two_actions_share_a_reference_only_if_one_prepares_the_other),
        cmocka_unit_test(costs_and_impossibility_agree_with_the_oracle),
    };
    game = puzzle_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(game);
    return failures;
}
