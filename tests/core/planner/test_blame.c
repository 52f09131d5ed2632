/* What is blamed when there is no plan. */
#include "letters.h"

#include <stdio.h>

/* Each link is written as its fact's letter, its action's number, and any argument in brackets: "a0 l1(2) z". */
static void assert_blame(const char *wants, plan_obstacle obstacle, const char *expected)
{
    solve(wants);
    assert_int_equal(outcome.status, PLAN_IMPOSSIBLE);
    char text[256] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < outcome.blame.link_count; i++) {
        const plan_link *link = &outcome.blame.links[i];
        length += (size_t)snprintf(text + length, 3, i ? " %c" : "%c", 'a' + link->condition.fact);
        if (link->action != PLAN_NO_ACTION)
            length +=
                (size_t)snprintf(text + length, 12, link->argument ? "%u(%d)" : "%u", link->action, link->argument);
    }
    assert_string_equal(text, expected);
    assert_int_equal(outcome.blame.obstacle, obstacle);
}

TEST(the_chain_ends_at_the_fact_that_nothing_provides)
{
    action(1, "c b", "a");
    action(1, "", "c");
    action(1, "z", "b");
    assert_blame("c a", PLAN_NO_PROVIDER, "a0 b2 z");
    assert_blame("c y", PLAN_NO_PROVIDER, "y");
}

TEST(the_chain_passes_through_sampled_facts)
{
    game->facts[LETTER('s')].sampled = game->facts[LETTER('t')].sampled = true;
    action(1, "s", "a");
    action(1, "t z", "s");
    assert_blame("a", PLAN_NO_PROVIDER, "a0 s1 z");
}

TEST(a_refusal_on_a_workable_chain_is_blamed_before_a_missing_provider)
{
    action(1, "z", "a");
    action(9, "b", "a");
    puzzle_answer(game, action(1, "", "b"), INFINITY);
    assert_blame("a", PLAN_REFUSED, "a1 b2");
}

TEST(a_bar_is_not_blamed_when_lifting_it_would_not_help)
{
    game->facts[LETTER('s')].sampled = true;
    action(1, "s", "a");
    game->barred[game->barred_count++] = (plan_step){0, 0, 0};
    assert_blame("a", PLAN_NO_PROVIDER, "a0 s");
    game->start[LETTER('s')] = 1;
    assert_blame("a", PLAN_BARRED, "a0");
}

TEST(an_empty_choice_and_an_unreachable_one_are_told_apart)
{
    retype('l', PLAN_LOCATION, 0, 0);
    game->actions[action(1, "l=?", "w")].chooses = true;
    puzzle_answer(game, action(0, "", "l=?"), INFINITY);
    assert_blame("w", PLAN_NO_CHOICE, "w0");
    game->choices[0] = 1 << 2;
    assert_blame("w", PLAN_REFUSED, "w0(2) l1(2)");
    game->actions[1].chooses = true;
    game->choices[1] = 1 << 3;
    assert_blame("w", PLAN_NO_CHOICE, "w0(2) l1(2)");
}

TEST(an_integer_that_nothing_raises_far_enough_has_no_provider)
{
    retype('n', PLAN_INTEGER, 9, 0);
    action(1, "n>5", "a");
    action(1, "", "n=3");
    assert_blame("a", PLAN_NO_PROVIDER, "a0 n");
    action(1, "z", "n+1");
    assert_blame("a", PLAN_NO_PROVIDER, "a0 n2 z");
}

TEST(a_lesser_amount_of_the_same_integer_is_no_circle)
{
    retype('n', PLAN_INTEGER, 9, 0);
    action(1, "n>3", "n+1");
    puzzle_answer(game, action(1, "", "n=3"), INFINITY);
    assert_blame("n>5", PLAN_REFUSED, "n0 n1");
}

TEST(a_key_behind_its_own_door_is_circular)
{
    action(1, "k", "o");
    action(1, "o", "k");
    assert_blame("o", PLAN_CIRCULAR, "o0 k1");
}

TEST(wants_that_exclude_each_other_are_a_conflict)
{
    retype('n', PLAN_INTEGER, 9, 0);
    action(1, "", "a !b");
    action(1, "", "b !a");
    action(1, "", "n+1");
    assert_blame("a b", PLAN_CONFLICT, "");
    assert_blame("n>5 n<3", PLAN_CONFLICT, "");
}

TEST(a_refusal_that_would_settle_a_conflict_is_blamed_for_it)
{
    game->start[LETTER('m')] = 1;
    action(2, "m", "!m f");
    action(10, "p", "m");
    puzzle_answer(game, action(1, "", "p"), INFINITY);
    assert_blame("m f", PLAN_REFUSED, "m1 p2");
}

TEST(an_action_that_is_insisted_on_gets_its_own_chain)
{
    action(1, "", "a");
    action(1, "z", "a");
    action(1, "", "b");
    game->must_use = 1;
    assert_blame("a", PLAN_NO_PROVIDER, "a1 z");
    game->must_use = 2;
    assert_blame("a", PLAN_DOES_NOT_SERVE, "");
}

TEST(a_long_chain_keeps_both_of_its_ends)
{
    for (int letter = 'a'; letter < 'z'; letter++)
        action(1, (char[]){(char)(letter + 1), 0}, (char[]){(char)letter, 0});
    assert_blame("a", PLAN_NO_PROVIDER, "a0 b1 c2 d3 e4 f5 g6 h7 s18 t19 u20 v21 w22 x23 y24 z");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LETTERED(the_chain_ends_at_the_fact_that_nothing_provides),
        LETTERED(the_chain_passes_through_sampled_facts),
        LETTERED(a_refusal_on_a_workable_chain_is_blamed_before_a_missing_provider),
        LETTERED(a_bar_is_not_blamed_when_lifting_it_would_not_help),
        LETTERED(an_empty_choice_and_an_unreachable_one_are_told_apart),
        LETTERED(an_integer_that_nothing_raises_far_enough_has_no_provider),
        LETTERED(a_lesser_amount_of_the_same_integer_is_no_circle),
        LETTERED(a_key_behind_its_own_door_is_circular),
        LETTERED(wants_that_exclude_each_other_are_a_conflict),
        LETTERED(a_refusal_that_would_settle_a_conflict_is_blamed_for_it),
        LETTERED(an_action_that_is_insisted_on_gets_its_own_chain),
        LETTERED(a_long_chain_keeps_both_of_its_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
