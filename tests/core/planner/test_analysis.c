/* Static findings about actions and goals. */
#include "core/planner/analysis.h"
#include "letters.h"

#include <stdio.h>

static bool changes[26];

static void describe(void *user, const plan_finding *finding)
{
    char *end = (char *)user + strlen(user);
    int provider = finding->provider == PLAN_NO_ACTION ? -1 : (int)finding->provider;
    if (finding->kind == PLAN_GOAL_UNREACHABLE)
        (void)snprintf(end, 40, "want %u by %d;", finding->condition, provider);
    else if (finding->kind == PLAN_ACTION_UNUSABLE)
        (void)snprintf(end, 40, "unusable %u.%u by %d;", finding->action, finding->condition, provider);
    else if (finding->kind == PLAN_ACTION_UNWANTED)
        (void)snprintf(end, 40, "unwanted %u;", finding->action);
    else
        (void)snprintf(end, 40, "%u beats %u;", finding->rival, finding->action);
}

/* `wants` is NULL for a dynamic goal. */
static void assert_findings(const char *wants, const char *expected)
{
    heap memory;
    char text[512] = "";
    wits_heap_init(&memory, NULL, NULL);
    puzzle_write_wants(game, wants ? wants : "");
    plan_goal goal = {game->wants, game->want_count, !wants};
    plan_subject subject = {game->facts,      game->start,        changes, game->actions, &goal,
                            game->fact_count, game->action_count, 1};
    assert_true(wits_plan_analyse(&memory, &subject, describe, text));
    wits_heap_dispose(&memory);
    assert_string_equal(text, expected);
}

TEST(a_fact_that_nothing_provides_is_found_with_all_that_hangs_on_it)
{
    action(1, "!c b", "a");
    action(1, "z", "b");
    assert_findings("!c a", "want 1 by 0;unusable 0.1 by 1;unusable 1.0 by -1;");
}

TEST(a_fact_that_changes_by_other_means_raises_no_alarm)
{
    retype('l', PLAN_LOCATION, 0, 0);
    game->facts[LETTER('s')].sampled = true;
    changes[LETTER('y')] = true;
    game->actions[action(1, "s y l=?", "a")].chooses = true;
    assert_findings("a", "");
}

TEST(an_integer_reaches_only_as_far_as_its_effects_take_it)
{
    retype('n', PLAN_INTEGER, 9, 2);
    action(1, "", "n=4");
    assert_findings("n>4", "");
    assert_findings("n>5", "want 0 by -1;");
    action(1, "", "n+1");
    assert_findings("n>9", "");
    assert_findings("n>1 n<1", "want 1 by -1;");
}

TEST(an_action_that_serves_no_goal_is_found_only_if_every_goal_is_known)
{
    retype('n', PLAN_INTEGER, 9, 2);
    action(1, "b n>1", "a");
    action(1, "", "b");
    action(1, "", "!b");
    action(1, "", "n-1");
    assert_findings("a", "unwanted 2;unwanted 3;");
    assert_findings(NULL, "");
}

TEST(an_action_is_beaten_only_by_one_that_is_surely_as_good_and_cheaper)
{
    game->start[LETTER('b')] = game->start[LETTER('c')] = 1;
    action(3, "b", "a");
    action(3, "", "a");
    action(1, "c", "a");
    action(1, "", "a !c");
    puzzle_answer(game, action(1, "", "a"), 1);
    assert_findings("a", "");
    action(2, "b", "a");
    assert_findings("a", "5 beats 0;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LETTERED(a_fact_that_nothing_provides_is_found_with_all_that_hangs_on_it),
        LETTERED(a_fact_that_changes_by_other_means_raises_no_alarm),
        LETTERED(an_integer_reaches_only_as_far_as_its_effects_take_it),
        LETTERED(an_action_that_serves_no_goal_is_found_only_if_every_goal_is_known),
        LETTERED(an_action_is_beaten_only_by_one_that_is_surely_as_good_and_cheaper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
