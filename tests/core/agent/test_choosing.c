/* Choosing goals: who wins, when the goal in hand is let go, and what keeps an agent from dithering. */
#include "helpers/game.h"

/* Every goal's priority is a var, and every action waits for the game. */
#define ERRANDS                                                                                                        \
    "wits.facts { walked = wits.outcome, dodged = wits.outcome, loaded = false, grenade = false, key = false,\n"       \
    "             opened = wits.outcome }\n"                                                                           \
    "local function act(name, def)\n"                                                                                  \
    "  def.run = def.run or function(agent) agent:animate(name) end\n"                                                 \
    "  wits.action(name)(def)\n"                                                                                       \
    "end\n"                                                                                                            \
    "local function goal(name, fact, def)\n"                                                                           \
    "  def = def or {}\n"                                                                                              \
    "  def.wants = { [fact] = true }\n"                                                                                \
    "  def.priority = def.priority or function(agent) return agent.vars[name] end\n"                                   \
    "  wits.goal(name)(def)\n"                                                                                         \
    "end\n"                                                                                                            \
    "act('walk', { effects = { walked = true } })\n"                                                                   \
    "act('dodge', { effects = { dodged = true } })\n"                                                                  \
    "act('reload', { effects = { loaded = true }, interruptible = false })\n"                                          \
    "act('unlock', { requires = { key = true }, effects = { opened = true } })\n"                                      \
    "wits.action_set 'all' { 'walk', 'dodge', 'reload', 'unlock' }\n"

#define PLAIN_ERRANDS                                                                                                  \
    ERRANDS "goal('travel', 'walked') goal('load', 'loaded') goal('enter', 'opened')\n"                                \
            "goal('survive', 'dodged', { priority = function(agent) return agent.facts.grenade and 9 or "              \
            "agent.vars.survive end })\n"                                                                              \
            "wits.character 'man' { goals = { 'travel', 'survive', 'load', 'enter' }, actions = { 'all' } }\n"

static void rank(test_game *game, wits_id agent, const char *goal, double priority)
{
    assert_int_equal(wits_set_var(game->ai, agent, goal, wits_number(priority)), WITS_OK);
}

TEST(a_grenade_during_a_long_walk_starts_the_dodge_on_the_next_tick)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    rank(game, man, "travel", 0.5);
    game_run(game, 1);
    game_set(game, man, "grenade", wits_boolean(true));
    game_ticks(game, 1);
    assert_log(game, "animate walk", "cancel", "action_stop walk interrupted: survive took over",
               "goal_stop travel interrupted", "goal survive", "animate dodge");
    game_end(game);
}

TEST(a_grenade_during_an_uninterruptible_reload_starts_the_dodge_right_after)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    rank(game, man, "load", 0.5);
    game_run(game, 0.5);
    game_set(game, man, "grenade", wits_boolean(true));
    game_run(game, 1);
    assert_logged(game, "dodge", 0);
    assert_contains(wits_why(game->ai, man), "it has to wait for an uninterruptible step of load");
    game_answer(game, true);
    game_ticks(game, 1);
    assert_log(game, "action_stop reload done", "animate dodge");
    game_end(game);
}

TEST(two_goals_that_swap_a_hair_of_priority_do_not_keep_a_plan_from_completing)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    for (int tick = 0; tick < 200; tick++) {
        rank(game, man, "travel", tick % 7 < 3 ? 0.50 : 0.51);
        rank(game, man, "survive", tick % 7 < 3 ? 0.51 : 0.50);
        assert_int_equal(wits_signal(game->ai, man, "nudge", NULL), WITS_OK);
        game_ticks(game, 1);
    }
    assert_logged(game, "action_start", 1);
    game_answer(game, true);
    game_ticks(game, 1);
    assert_logged(game, "goal_stop survive done", 1);
    game_end(game);
}

TEST(a_challenger_without_a_plan_unseats_nobody_and_says_so_once)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    rank(game, man, "travel", 0.5);
    game_run(game, 0.5);
    rank(game, man, "enter", 5);
    game_run(game, 10);
    assert_logged(game, "action_stop", 0);
    assert_logged(game, "goal_stop enter no_plan", 1);
    assert_in_range(game_statistic(game, "searches"), 8, 16);
    game_set(game, man, "key", wits_boolean(true));
    game_ticks(game, 1);
    assert_log(game, "action_stop walk interrupted", "animate unlock");
    game_end(game);
}

TEST(a_goal_that_is_already_met_does_not_block_lower_ones)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    game_set(game, man, "loaded", wits_boolean(true));
    rank(game, man, "load", 5);
    rank(game, man, "travel", 0.1);
    game_ticks(game, 1);
    assert_log(game, "goal travel", "animate walk");
    assert_logged(game, "goal load", 0);
    game_end(game);
}

TEST(a_goal_that_stops_mattering_is_dropped_even_with_nothing_to_replace_it)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    rank(game, man, "travel", 1);
    game_run(game, 0.2);
    rank(game, man, "travel", 0);
    game_run(game, 0.2);
    assert_log(game, "action_stop walk interrupted: the goal no longer matters", "goal_stop travel interrupted");
    game_end(game);
}

TEST(a_goal_held_back_by_the_margin_gets_its_turn_when_the_one_in_hand_loses_its_plan)
{
    test_game *game = game_start(PLAIN_ERRANDS, NULL);
    wits_id man = game_agent(game, "a", "man");
    rank(game, man, "travel", 1);
    game_run(game, 0.2);
    rank(game, man, "survive", 1.01);
    game_run(game, 0.2);
    assert_contains(wits_why(game->ai, man), "its lead is within the margin of travel");
    game_answer(game, false);
    game_ticks(game, 1);
    assert_log(game, "action_stop walk failed", "goal_stop travel no_plan", "animate dodge");
    game_end(game);
}

TEST(commitment_holds_off_all_but_a_greater_interrupt_and_a_lesser_one_waits)
{
    test_game *game =
        game_start(ERRANDS "goal('travel', 'walked', { commitment = 2 }) goal('load', 'loaded')\n"
                           "goal('survive', 'dodged', { interrupt = 1 })\n"
                           "wits.character 'man' { goals = { 'travel', 'survive', 'load' }, actions = { 'all' } }\n",
                   NULL);
    wits_id patient = game_agent(game, "a", "man");
    wits_id startled = game_agent(game, "b", "man");
    rank(game, patient, "travel", 1);
    rank(game, startled, "travel", 1);
    game_run(game, 0.5);
    rank(game, patient, "load", 5);
    rank(game, startled, "survive", 1.001);
    game_run(game, 1.3);
    assert_logged(game, "a goal load", 0);
    assert_logged(game, "b goal survive", 1);
    assert_contains(wits_why(game->ai, patient), "the agent is still committed to travel");
    rank(game, startled, "load", 5);
    game_run(game, 0.5);
    assert_logged(game, "a goal load", 1);
    assert_logged(game, "b goal load", 0);
    assert_contains(wits_why(game->ai, startled), "its `interrupt` is too low to break in on survive");
    game_end(game);
}

TEST(a_goal_rests_for_its_cooldown_after_it_ends)
{
    test_game *game = game_start(ERRANDS "goal('travel', 'walked', { cooldown = 2, priority = 1 })\n"
                                         "wits.character 'man' { goals = { 'travel' }, actions = { 'all' } }\n",
                                 NULL);
    wits_id man = game_agent(game, "a", "man");
    game->obliging = true;
    game_run(game, 5);
    assert_logged(game, "goal travel", 3);
    assert_contains(wits_why(game->ai, man), "it is cooling down");
    game_end(game);
}

TEST(intents_rank_before_their_goals_but_any_goal_can_still_win)
{
    test_game *game = game_start(
        ERRANDS
        "goal('travel', 'walked', { priority = 100 }) goal('load', 'loaded', { priority = 0.1 })\n"
        "goal('enter', 'opened', { priority = 0.2 })\n"
        "wits.intent 'idle' { priority = 0.1, goals = { 'travel' } }\n"
        "wits.intent 'fight' { priority = function(agent) return agent.vars.fight end, goals = { 'load', 'enter' } }\n"
        "wits.character 'man' { intents = { 'idle', 'fight' }, actions = { 'all' } }\n"
        "wits.character 'pacifist' { extends = 'man', without = { 'fight' } }\n",
        NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_id pacifist = game_agent(game, "p", "pacifist");
    game_run(game, 0.2);
    assert_contains(wits_why(game->ai, man), "under fight, priority 0: its intent is irrelevant");
    rank(game, man, "fight", 0.5);
    rank(game, pacifist, "fight", 0.5);
    game_run(game, 0.2);
    assert_log(game, "a goal travel", "a goal_stop enter no_plan", "a goal load");
    assert_null(strstr(wits_why(game->ai, pacifist), "load"));
    game->obliging = true;
    game_run(game, 0.2);
    assert_log(game, "a goal_stop load done", "a goal travel");
    game_end(game);
}

TEST(considerations_multiply_their_curves)
{
    test_game *game = game_start(
        "wits.facts { done = wits.outcome, clips = wits.int(0, 4, 1), sure = function() return true end }\n"
        "wits.goal 'g' { wants = { done = true }, subject = function() return wits.vector(6, 8) end, priority = {\n"
        "  weight = 2,\n"
        "  { input = 'subject_distance', from = 50, to = 0 },\n"
        "  { input = 'facts.clips', to = 4, curve = 'ease_in' },\n"
        "  { input = 'facts.clips', to = 4, curve = 'ease_out' },\n"
        "  { input = 'facts.clips', to = 4, curve = 'smooth' },\n"
        "  { input = 'facts.clips', to = 4, curve = 'bell' },\n"
        "  { input = 'facts.clips', to = 4, curve = { 0, 1, 0.5 } },\n"
        "  { input = 'facts.sure', curve = 'step' },\n"
        "  { input = 'target_distance', floor = 0.5 },\n"
        "  { name = 'hurt', input = 'vars.health', from = 100, to = 0 },\n"
        "  { name = 'mine', input = function(_, subject) return subject.x end, to = 8 },\n"
        "} }\n"
        "wits.character 'man' { goals = { 'g' } }\n",
        NULL);
    wits_id man = game_agent(game, "a", "man");
    rank(game, man, "health", 30);
    game_ticks(game, 1);
    const double expected[] = {0.8, 0.0625, 0.4375, 0.15625, 0.5625, 0.5, 1, 0.5, 0.7, 0.75};
    wits_table *described = wits_describe(game->ai, man);
    const wits_table *factors = wits_to_table(table_at(described, "goals.1.factors"));
    double product = 2;
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_near(number_at(wits_to_table(wits_table_value(factors, i)), "value"), expected[i], 1e-6);
        product *= expected[i];
    }
    assert_near(number_at(described, "goals.1.priority"), product, 1e-8);
    assert_contains(text_at(described, "text"), "hurt 0.7 from 30");
    wits_table_release(described);
    game_end(game);
}

#define INVESTIGATOR                                                                                                   \
    "wits.facts { looked = wits.outcome }\n"                                                                           \
    "wits.action 'look' { effects = { looked = true }, run = function(agent) agent:move_to(agent.subject) end }\n"     \
    "wits.goal 'investigate' { wants = { looked = true }, subject = function(agent) return agent:recall('noise') "     \
    "end,\n"                                                                                                           \
    "  stop = function(agent, reason, noise) agent:emit(reason .. ' ' .. noise.kind) end }\n"                          \
    "wits.character 'man' { goals = { 'investigate' }, actions = { 'look' } }\n"

TEST(the_same_goal_with_a_louder_noise_redirects_the_agent)
{
    test_game *game = game_start(INVESTIGATOR, NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_noise_def noise = wits_default_noise_def();
    noise.kind = "cup";
    noise.position = wits_vec(4, 0, 0);
    wits_noise(game->ai, &noise);
    game_run(game, 0.5);
    noise.kind = "crash";
    noise.priority = 9;
    noise.position = wits_vec(0, 5, 0);
    wits_noise(game->ai, &noise);
    game_run(game, 0.5);
    assert_log(game, "move(4,0)", "cancel", "the goal has a new subject", "custom interrupted cup", "move(0,5)");
    assert_logged(game, "a move", 2);
    assert_contains(wits_why(game->ai, man), "the agent chose investigate(crash at (0.0, 5.0, 0.0))");
    game_end(game);
}

TEST(a_stage_does_not_run_once_its_goals_subject_is_forgotten)
{
    test_game *game =
        game_start("wits.facts { looked = wits.outcome }\n"
                   "local function walk(agent) agent:move_to(agent.subject) end\n"
                   "wits.action 'look' { effects = { looked = true }, run = { walk, walk } }\n"
                   "wits.goal 'g' { wants = { looked = true }, subject = function(a) return a:recall('noise') end }\n"
                   "wits.character 'man' { goals = { 'g' }, actions = { 'look' } }\n",
                   NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_noise_def noise = wits_default_noise_def();
    wits_noise(game->ai, &noise);
    game_run(game, 0.5);
    wits_forget(game->ai, man, WITS_NONE);
    game_answer(game, true);
    game_ticks(game, 1);
    assert_log(game, "action_stop look interrupted: the goal's subject is gone");
    game_end(game);
}

TEST(thinks_are_spread_evenly_over_the_ticks_at_ten_a_second)
{
    test_game *game = game_start("wits.facts { done = false }\n"
                                 "wits.goal 'g' { wants = { done = true }, priority = function() return 0 end }\n"
                                 "wits.character 'man' { goals = { 'g' } }\n",
                                 NULL);
    for (int i = 0; i < 600; i++)
        game_agent(game, "a", "man");
    game_run(game, 0.5);
    double before = -1;
    for (int tick = 0; tick < 60; tick++) {
        game_ticks(game, 1);
        double thinks = game_statistic(game, "thinks");
        if (before >= 0)
            assert_in_range(thinks - before, 90, 110);
        before = thinks;
    }
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grenade_during_a_long_walk_starts_the_dodge_on_the_next_tick),
        cmocka_unit_test(a_grenade_during_an_uninterruptible_reload_starts_the_dodge_right_after),
        cmocka_unit_test(two_goals_that_swap_a_hair_of_priority_do_not_keep_a_plan_from_completing),
        cmocka_unit_test(a_challenger_without_a_plan_unseats_nobody_and_says_so_once),
        cmocka_unit_test(a_goal_that_is_already_met_does_not_block_lower_ones),
        cmocka_unit_test(a_goal_that_stops_mattering_is_dropped_even_with_nothing_to_replace_it),
        cmocka_unit_test(a_goal_held_back_by_the_margin_gets_its_turn_when_the_one_in_hand_loses_its_plan),
        cmocka_unit_test(commitment_holds_off_all_but_a_greater_interrupt_and_a_lesser_one_waits),
        cmocka_unit_test(a_goal_rests_for_its_cooldown_after_it_ends),
        cmocka_unit_test(intents_rank_before_their_goals_but_any_goal_can_still_win),
        cmocka_unit_test(considerations_multiply_their_curves),
        cmocka_unit_test(the_same_goal_with_a_louder_noise_redirects_the_agent),
        cmocka_unit_test(a_stage_does_not_run_once_its_goals_subject_is_forgotten),
        cmocka_unit_test(thinks_are_spread_evenly_over_the_ticks_at_ten_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
