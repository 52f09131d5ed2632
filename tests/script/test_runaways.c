/* A callback that runs away is held back for its agent, and all script work in a tick has a budget. */
#include "helpers/game.h"

enum {
    ONE_CALLBACK = 200000,
    CROWD = 40
};

#define SPIN "while true do end"
#define SCRIPT(priority)                                                                                               \
    "wits.facts { done = wits.outcome, sick = true }\n"                                                                \
    "wits.goal 'job' { wants = { done = true }, priority = function(agent) " priority " return 1 end }\n"              \
    "wits.action 'work' { effects = { done = true }, run = function(agent) agent:wait(1000) end }\n"                   \
    "wits.character 'c' { goals = { 'job' }, actions = { 'work' } }"
#define SPINS_WHILE_SICK SCRIPT("while agent.facts.sick do end")

static test_game *start(const char *script, uint64_t per_tick, int count, wits_id *agents)
{
    wits_config config = wits_default_config();
    config.instructions_per_tick = per_tick;
    config.script_memory = 1 << 20;
    test_game *game = game_start(script, &config);
    game->expects_errors = true;
    for (int i = 0; i < count; i++)
        game_move(game, agents[i] = game_agent(game, "agent", "c"), 100 * i, 0);
    return game;
}

static double spent_in(test_game *game, int ticks)
{
    double before = game_statistic(game, "script_instructions");
    game_ticks(game, ticks);
    return game_statistic(game, "script_instructions") - before;
}

TEST(a_fault_that_a_crowd_shares_is_retried_once_a_second_and_explained)
{
    wits_id agents[CROWD];
    test_game *game = start(SCRIPT(SPIN), 0, CROWD, agents);
    game_run(game, 1);
    assert_int_equal(game_statistic(game, "runaway_callbacks"), CROWD);
    assert_in_range(spent_in(game, 600) / ONE_CALLBACK, 8, 10);
    assert_logged(game, "error: main.lua:3: ran past the budget", 1);
    assert_contains(wits_why(game->ai, agents[0]), "the callback fails for this agent without running");
    game_end(game);
}

TEST(a_callback_that_runs_out_of_memory_is_held_back_too)
{
    wits_id agent;
    test_game *game = start(SCRIPT("local s = 'x' while s do s = s .. s end"), 0, 1, &agent);
    game_run(game, 0.5);
    assert_log(game, "main.lua:3: out of memory", "without running");
    assert_true(spent_in(game, 20) == 0);
    game_end(game);
}

TEST(an_agent_whose_fault_passes_gets_its_retry_among_those_whose_fault_stays)
{
    wits_id agents[8];
    test_game *game = start(SPINS_WHILE_SICK, 0, 8, agents);
    game_run(game, 20);
    for (int i = 0; i < 4; i++)
        game_set(game, agents[2 * i + 1], "sick", wits_boolean(false));
    game_run(game, 12);
    assert_logged(game, "action_start work", 4);
    assert_int_equal(game_statistic(game, "runaway_callbacks"), 4);
    game_end(game);
}

TEST(a_reload_clears_the_runaways)
{
    wits_id agents[CROWD];
    test_game *game = start(SPINS_WHILE_SICK, 0, CROWD, agents);
    game_run(game, 0.3);
    for (int i = 0; i < CROWD; i++)
        game_set(game, agents[i], "sick", wits_boolean(false));
    game_run(game, 0.3);
    assert_logged(game, "action_start work", 0);
    assert_int_equal(game_reload(game, SPINS_WHILE_SICK), WITS_OK);
    game_run(game, 0.2);
    assert_logged(game, "action_start work", CROWD);
    game_end(game);
}

TEST(runaways_of_removed_agents_do_not_pile_up)
{
    wits_config config = wits_default_config();
    config.instructions_per_callback = 1000;
    test_game *game = game_start(SCRIPT(SPIN), &config);
    game->expects_errors = true;
    for (int i = 0; i < 200; i++) {
        wits_id agent = game_agent(game, "agent", "c");
        game_run(game, 0.2);
        wits_remove(game->ai, agent);
    }
    assert_in_range(game_statistic(game, "runaway_callbacks"), 1, 4);
    game_end(game);
}

TEST(a_save_keeps_who_is_held_back_and_whose_retry_is_next)
{
    wits_id agents[8];
    test_game *games[] = {start(SPINS_WHILE_SICK, 300000, 8, agents), start(SPINS_WHILE_SICK, 300000, 0, NULL)};
    game_run(games[0], 3.5);
    game_set(games[0], agents[5], "sick", wits_boolean(false));
    size_t size;
    const void *bytes;
    assert_int_equal(wits_save(games[0]->ai, &bytes, &size), WITS_OK);
    assert_int_equal(wits_load(games[1]->ai, bytes, size), WITS_OK);
    for (int tick = 0; tick < 600; tick++)
        assert_true(spent_in(games[0], 1) == spent_in(games[1], 1));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(game_statistic(games[i], "runaway_callbacks"), 7);
        game_end(games[i]);
    }
}

TEST(thinks_past_the_budget_of_a_tick_wait_and_all_get_their_turn)
{
    wits_id agents[CROWD];
    test_game *game = start(SCRIPT("for _ = 1, 50000 do end"), 100000, CROWD, agents);
    for (int tick = 0; tick < 60; tick++)
        assert_in_range(spent_in(game, 1), 1, 160000);
    assert_logged(game, "action_start work", CROWD);
    assert_logged(game, "error", 0);
    wits_table *warnings = wits_warnings(game->ai);
    assert_contains(text_at(warnings, "1"), "config.instructions_per_tick");
    wits_table_release(warnings);
    game_end(game);
}

TEST(signals_past_the_budget_wait_in_order_and_none_is_lost)
{
    wits_id agents[CROWD];
    test_game *game = start("wits.character 'c' { on = { bell = function(agent)\n"
                            "  for _ = 1, 50000 do end agent.vars.heard = agent.time end } }",
                            100000, CROWD, agents);
    for (int i = 0; i < CROWD; i++)
        wits_signal(game->ai, agents[i], "bell", NULL);
    game_ticks(game, CROWD / 2);
    for (int i = 0; i < CROWD; i++)
        assert_int_equal(wits_to_number(game_var(game, agents[i], "heard"), 0) * 60 + 0.5, i / 2 + 1);
    game_end(game);
}

TEST(callbacks_that_cannot_wait_are_cut_short_far_past_the_budget_and_thinking_goes_on)
{
    wits_id agents[100];
    test_game *game = start("wits.sensor 'nose' { every = 0.01, run = function() for _ = 1, 190000 do end end }\n"
                            "wits.facts { done = wits.outcome } wits.goal 'job' { wants = { done = true } }\n"
                            "wits.action 'work' { effects = { done = true }, run = function(a) a:wait(100) end }\n"
                            "wits.character 'c' { goals = { 'job' }, actions = { 'work' },\n"
                            "  senses = { sensors = { 'nose' } } }",
                            ONE_CALLBACK, 100, agents);
    for (int tick = 0; tick < 12; tick++)
        assert_true(spent_in(game, 1) < 24 * ONE_CALLBACK);
    assert_log(game, "main.lua:2: was stopped after 2000 instructions", "config.instructions_per_tick");
    assert_int_equal(game_statistic(game, "runaway_callbacks"), 0);
    assert_logged(game, "action_start work", 100);
    game_end(game);
}

TEST(the_longest_search_for_an_escape_fits_in_a_callback)
{
    wits_id agent;
    test_game *game = start("wits.character 'c' { on = { go = function(agent)\n"
                            "  agent.vars.steps = agent:find_escape({ { 20, 0, 0 } }, { steps = 64 }).steps end } }",
                            0, 1, &agent);
    wits_signal(game->ai, agent, "go", NULL);
    game_ticks(game, 1);
    assert_int_equal(wits_to_number(game_var(game, agent, "steps"), 0), 64);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_that_a_crowd_shares_is_retried_once_a_second_and_explained),
        cmocka_unit_test(a_callback_that_runs_out_of_memory_is_held_back_too),
        cmocka_unit_test(an_agent_whose_fault_passes_gets_its_retry_among_those_whose_fault_stays),
        cmocka_unit_test(a_reload_clears_the_runaways),
        cmocka_unit_test(runaways_of_removed_agents_do_not_pile_up),
        cmocka_unit_test(a_save_keeps_who_is_held_back_and_whose_retry_is_next),
        cmocka_unit_test(thinks_past_the_budget_of_a_tick_wait_and_all_get_their_turn),
        cmocka_unit_test(signals_past_the_budget_wait_in_order_and_none_is_lost),
        cmocka_unit_test(callbacks_that_cannot_wait_are_cut_short_far_past_the_budget_and_thinking_goes_on),
        cmocka_unit_test(the_longest_search_for_an_escape_fits_in_a_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
