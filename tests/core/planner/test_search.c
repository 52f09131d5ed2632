/* Plans for puzzles whose answers are known. */
#include "letters.h"

static plan_condition is(uint32_t fact, bool value)
{
    return (plan_condition){fact, false, value, value};
}

static uint32_t new_boolean(void)
{
    return puzzle_add_fact(game, (plan_fact){PLAN_BOOLEAN, 0, 1, false}, 0);
}

/* Adds booleans with a free action to turn each on and another to turn it off, and returns the first. */
static uint32_t add_free_toggles(uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t fact = new_boolean();
        for (int on = 0; on < 2; on++) {
            puzzle_add_action(game, 0);
            puzzle_require(game, is(fact, !on));
            puzzle_affect(game, (plan_effect){fact, PLAN_SET, on});
        }
    }
    return game->fact_count - count;
}

static void want_all(uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        puzzle_want(game, is(first + i, true));
    trial_run_alone(&outcome, game);
}

TEST(a_step_that_meets_many_wants_is_not_overestimated)
{
    action(2, "", "a");
    action(1, "", "a b");
    action(1, "a !b", "a b c d e f");
    action(5, "a b", "a b c d e f");
    solve("a b c d e f");
    assert_plan(&outcome, "0 2");
    assert_near(outcome.cost, 3, 0);
}

TEST(a_want_that_a_later_step_undoes_is_met_again)
{
    action(10, "", "m");
    action(2, "m", "!m f");
    solve("m f");
    assert_plan(&outcome, "0 1 0");
    assert_near(outcome.cost, 22, 0);
}

TEST(a_want_that_holds_now_is_restored_after_it_is_spent)
{
    game->start[LETTER('m')] = 1;
    action(10, "", "m");
    action(2, "m", "!m f");
    solve("m f");
    assert_plan(&outcome, "1 0");
}

TEST(wants_that_are_met_need_no_steps_and_no_other_questions)
{
    game->facts[LETTER('a')].sampled = game->facts[LETTER('b')].sampled = true;
    action(1, "b", "!a");
    solve("!a !a !z");
    assert_plan(&outcome, "");
    assert_int_equal(game->questions, 1);
}

TEST(of_two_equal_actions_the_first_is_taken)
{
    action(3, "", "a");
    action(2, "", "a");
    action(2, "", "a");
    solve("a");
    assert_plan(&outcome, "1");
}

TEST(a_cycle_that_costs_nothing_is_not_taken)
{
    game->start[LETTER('a')] = 1;
    action(0, "a", "!a b");
    action(0, "b", "!b a");
    action(1, "a", "c");
    solve("c");
    assert_plan(&outcome, "2");
    solve("a b");
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
}

TEST(thirty_free_toggles_do_not_hide_that_a_goal_is_impossible)
{
    action(1, "", "a !b");
    action(1, "", "b !a");
    uint32_t first = add_free_toggles(30);
    puzzle_write_wants(game, "z");
    want_all(first, 30);
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
    puzzle_write_wants(game, "a b");
    want_all(first, 30);
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
    puzzle_write_wants(game, "a");
    want_all(first, 30);
    assert_int_equal(outcome.step_count, 31);
}

/* Any two of a, b and c can hold, but never all three. The toggles make that too long to prove. */
TEST(a_search_that_proves_nothing_gives_up_within_its_budget)
{
    action(1, "!b", "a");
    action(1, "!c", "b");
    action(1, "!a", "c");
    action(1, "d", "a b !c");
    action(1, "", "d !a !b !c");
    action(1, "a b", "e");
    action(1, "e c", "f !c");
    uint32_t first = add_free_toggles(30);
    game->budget = 2000;
    puzzle_write_wants(game, "a b c f");
    want_all(first, 30);
    assert_int_equal(outcome.status, PLAN_GAVE_UP);
}

TEST(a_refusal_is_proof_even_among_thirty_free_toggles)
{
    puzzle_answer(game, action(50, "", "a"), INFINITY);
    uint32_t first = add_free_toggles(30);
    puzzle_write_wants(game, "a");
    want_all(first, 30);
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
}

TEST(sums_are_clamped_at_both_ends)
{
    retype('n', PLAN_INTEGER, 5, 1);
    action(1, "", "n+3");
    action(1, "", "n-4");
    solve("n=5");
    assert_plan(&outcome, "0 0");
    solve("n=3");
    assert_plan(&outcome, "1 0");
    solve("n=2");
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
}

TEST(a_long_count_is_not_searched_for_blindly)
{
    retype('g', PLAN_INTEGER, PLAN_MAX_INTEGER, 0);
    action(1, "", "g+1");
    action(5, "", "g+7");
    action(1, "g>700", "s g-700");
    solve("s");
    assert_near(outcome.cost, 501, 0);
    assert_in_range(outcome.expansions, 0, 300);
}

TEST(the_widest_integers_do_not_overflow)
{
    game->facts[LETTER('n')] = (plan_fact){PLAN_INTEGER, -PLAN_MAX_INTEGER, PLAN_MAX_INTEGER, false};
    game->start[LETTER('n')] = -PLAN_MAX_INTEGER;
    action(1, "", "n+2000000000");
    action(1, "", "n-1999999999");
    solve("n=-999999999");
    assert_plan(&outcome, "0 1");
}

static void add_weapons(void)
{
    retype('l', PLAN_LOCATION, 0, 0);
    puzzle_answer(game, action(0, "", "l=?"), 9);
    game->actions[action(1, "l=?", "w")].chooses = true;
    game->choices[1] = 1 << 1 | 1 << 2 | 1 << 3;
    game->costs[0][2] = 4;
    game->costs[0][3] = 5;
}

TEST(the_cheapest_choice_is_walked_to)
{
    add_weapons();
    solve("w");
    assert_plan(&outcome, "0(2) 1(2)");
    game->barred[game->barred_count++] = (plan_step){1, 2, 0};
    solve("w");
    assert_plan(&outcome, "0(3) 1(3)");
}

TEST(of_twenty_places_only_the_walks_are_compared)
{
    add_weapons();
    game->reference_count = 20;
    game->choices[1] = (1 << 21) - 2;
    puzzle_answer(game, 1, 1);
    game->costs[1][2] = INFINITY;
    solve("w");
    assert_plan(&outcome, "0(3) 1(3)");
    assert_int_equal(game->cost_asked[1], 1 << 1 | 1 << 2 | 1 << 3);
    assert_in_range(outcome.expansions, 2, 4);
}

TEST(a_farther_place_is_kept_if_it_is_cheaper_to_use_twice)
{
    retype('n', PLAN_INTEGER, 5, 0);
    add_weapons();
    game->choices[1] = 0;
    uint32_t dig = action(0, "l=?", "n+1");
    game->actions[dig].chooses = true;
    game->choices[dig] = 1 << 1 | 1 << 2 | 1 << 3;
    puzzle_answer(game, dig, 2);
    game->costs[dig][3] = 1.25;
    solve("n>1");
    assert_plan(&outcome, "0(2) 2(2)");
    solve("n>2");
    assert_plan(&outcome, "0(3) 2(3) 2(3)");
}

TEST(a_location_holds_for_several_places_only_until_a_move)
{
    add_weapons();
    game->start[LETTER('l')] = 1 << 1 | 1 << 3;
    solve("w l=1 l=3");
    assert_plan(&outcome, "1(1)");
    solve("l=1 l=2");
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
}

TEST(an_argument_is_bound_only_by_a_condition_that_it_serves)
{
    retype('l', PLAN_LOCATION, 0, 0);
    action(1, "", "l=? t");
    action(9, "", "t");
    game->actions[action(20, "l=?", "t")].chooses = true;
    game->choices[2] = 1 << 1;
    solve("t");
    assert_plan(&outcome, "1");
    solve("t l=2");
    assert_plan(&outcome, "0(2)");
}

TEST(a_reference_is_put_down_before_another_is_picked_up)
{
    retype('c', PLAN_REFERENCE, 0, 1);
    action(1, "c=0", "c=?");
    action(1, "", "c=0");
    solve("c=3");
    assert_plan(&outcome, "1 0(3)");
}

TEST(nothing_is_asked_that_cannot_matter)
{
    game->facts[LETTER('s')].sampled = game->facts[LETTER('t')].sampled = true;
    puzzle_answer(game, action(1, "", "a"), 1);
    puzzle_answer(game, action(5, "", "a"), 5);    /* dearer even at its best */
    puzzle_answer(game, action(0, "s", "b"), 0);   /* for another goal */
    puzzle_answer(game, action(0, "t z", "a"), 0); /* it can never be taken */
    game->actions[action(0, "z", "a")].chooses = true;
    solve("a");
    assert_plan(&outcome, "0");
    assert_int_equal(game->questions, 1);
}

TEST(an_answer_above_the_lower_bound_changes_the_plan)
{
    puzzle_answer(game, action(0, "", "a"), 7);
    puzzle_answer(game, action(5, "", "a"), 6);
    solve("a");
    assert_plan(&outcome, "1");
    assert_near(outcome.steps[0].cost, 6, 0);
}

TEST(insisting_on_an_action_gives_the_best_plan_that_it_serves)
{
    action(1, "", "a");
    action(2, "b", "a");
    action(3, "", "b");
    action(1, "", "c");
    game->must_use = 2;
    solve("a");
    assert_plan(&outcome, "2 1");
    game->must_use = 3;
    solve("a");
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
}

/* Each action needs the fact of the one before it. */
static void add_chain(uint32_t length)
{
    puzzle_clear(game);
    for (uint32_t i = 0; i < length; i++) {
        puzzle_add_action(game, 1);
        if (i > 0)
            puzzle_require(game, is(i - 1, true));
        puzzle_affect(game, (plan_effect){new_boolean(), PLAN_SET, 1});
    }
}

TEST(domains_on_either_side_of_a_word_and_at_the_limit_are_solved)
{
    static const uint32_t lengths[] = {31, 32, 33, 62, 63, 64, 65, 256, 1024, PLAN_MAX_ACTIONS};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        add_chain(lengths[i]);
        want_all(lengths[i] - 1, 1);
        assert_int_equal(outcome.step_count, lengths[i]);
    }
}

TEST(one_fact_or_action_over_the_limit_is_refused)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    /* Each action may add one fact to the scripts' own, for its cooldown. */
    static const plan_fact facts[PLAN_MAX_FACTS + PLAN_MAX_ACTIONS + 1];
    uint32_t most = PLAN_MAX_FACTS + PLAN_MAX_ACTIONS;
    plan_domain *largest = wits_plan_domain_create(&memory, facts, most, NULL, 0);
    assert_non_null(largest);
    wits_plan_domain_destroy(largest);
    assert_null(wits_plan_domain_create(&memory, facts, most + 1, NULL, 0));
    add_chain(PLAN_MAX_ACTIONS);
    puzzle_add_action(game, 1);
    assert_null(puzzle_compile(game, &memory));
    wits_heap_dispose(&memory);
}

TEST(one_value_over_the_limit_is_refused)
{
    retype('e', PLAN_ENUM, PLAN_MAX_VALUES - 1, 0);
    action(1, "", "e=65535");
    solve("e=65535");
    assert_plan(&outcome, "0");
    game->facts[LETTER('e')].max++;
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    assert_null(puzzle_compile(game, &memory));
    wits_heap_dispose(&memory);
}

TEST(more_steps_than_the_limit_give_up)
{
    for (uint32_t count = 0; count < PLAN_MAX_STEPS; count += 16) {
        game->choices[action(1, "", "a")] = 0x1FFFE;
        game->actions[game->action_count - 1].chooses = true;
    }
    solve("a");
    assert_plan(&outcome, "0(1)");
    action(1, "", "a");
    solve("a");
    assert_int_equal(outcome.status, PLAN_GAVE_UP);
}

TEST(a_character_without_actions_can_only_find_things_as_they_are)
{
    solve("!a");
    assert_plan(&outcome, "");
    solve("a");
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
}

TEST(preparing_a_large_search_is_taken_from_the_allowance)
{
    for (int i = 0; i < 1000; i++)
        action(1, "", "a");
    solve("a");
    assert_int_equal(outcome.expansions, 1);
    assert_in_range(outcome.spent, 100, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LETTERED(a_step_that_meets_many_wants_is_not_overestimated),
        LETTERED(a_want_that_a_later_step_undoes_is_met_again),
        LETTERED(a_want_that_holds_now_is_restored_after_it_is_spent),
        LETTERED(wants_that_are_met_need_no_steps_and_no_other_questions),
        LETTERED(of_two_equal_actions_the_first_is_taken),
        LETTERED(a_cycle_that_costs_nothing_is_not_taken),
        LETTERED(thirty_free_toggles_do_not_hide_that_a_goal_is_impossible),
        LETTERED(a_search_that_proves_nothing_gives_up_within_its_budget),
        LETTERED(a_refusal_is_proof_even_among_thirty_free_toggles),
        LETTERED(sums_are_clamped_at_both_ends),
        LETTERED(a_long_count_is_not_searched_for_blindly),
        LETTERED(the_widest_integers_do_not_overflow),
        LETTERED(the_cheapest_choice_is_walked_to),
        LETTERED(of_twenty_places_only_the_walks_are_compared),
        LETTERED(a_farther_place_is_kept_if_it_is_cheaper_to_use_twice),
        LETTERED(a_location_holds_for_several_places_only_until_a_move),
        LETTERED(an_argument_is_bound_only_by_a_condition_that_it_serves),
        LETTERED(a_reference_is_put_down_before_another_is_picked_up),
        LETTERED(nothing_is_asked_that_cannot_matter),
        LETTERED(an_answer_above_the_lower_bound_changes_the_plan),
        LETTERED(insisting_on_an_action_gives_the_best_plan_that_it_serves),
        LETTERED(domains_on_either_side_of_a_word_and_at_the_limit_are_solved),
        LETTERED(one_fact_or_action_over_the_limit_is_refused),
        LETTERED(one_value_over_the_limit_is_refused),
        LETTERED(more_steps_than_the_limit_give_up),
        LETTERED(a_character_without_actions_can_only_find_things_as_they_are),
        LETTERED(preparing_a_large_search_is_taken_from_the_allowance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
