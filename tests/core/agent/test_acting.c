/* Acting: the life of a step, and what happens when the world does not go along with the plan. */
#include "helpers/game.h"

#define WALKER                                                                                                         \
    "wits.facts { at = wits.location, through = false, locked = false, alarm = false, calm = wits.outcome }\n"         \
    "wits.action 'go_to' { effects = { at = wits.arg },\n"                                                             \
    "  cost = function(agent, place) return 1 + agent:path_cost(place) end,\n"                                         \
    "  run = function(agent, place) agent:move_to(place) end,\n"                                                       \
    "  stop = function(agent, reason, place) agent:emit('stopped ' .. reason, { x = place.position.x }) end }\n"       \
    "local function doors(agent) return agent:places('door') end\n"                                                    \
    "local function use(agent, door) agent:use(door) end\n"                                                            \
    "wits.action 'open' { choose = doors, claim = true, requires = { at = wits.arg, locked = false },\n"               \
    "  effects = { through = true }, run = use }\n"                                                                    \
    "wits.action 'kick' { cost = 3, choose = doors, requires = { at = wits.arg }, effects = { through = true },\n"     \
    "  run = use }\n"                                                                                                  \
    "wits.action 'duck' { effects = { calm = true, alarm = false }, run = function(a) a:animate('duck') end }\n"       \
    "wits.goal 'leave' { wants = { through = true } }\n"                                                               \
    "wits.goal 'hide' { wants = { calm = true }, priority = function(a) return a.facts.alarm and 5 end }\n"            \
    "wits.character 'polite' { goals = { 'leave', 'hide' }, actions = { 'go_to', 'open', 'duck' } }\n"                 \
    "wits.character 'rough' { extends = 'polite', actions = { 'kick' } }\n"

/* One action, whose keys are given, for one goal. */
#define SOLO(keys)                                                                                                     \
    "wits.facts { done = false, ready = true, count = wits.int(0, 3) }\n"                                              \
    "wits.action 'act' { effects = { done = true, count = wits.add(2) }, " keys " }\n"                                 \
    "wits.goal 'goal' { wants = { done = true } }\n"                                                                   \
    "wits.character 'man' { goals = { 'goal' }, actions = { 'act' } }\n"

TEST(a_door_that_is_locked_on_the_way_is_never_opened)
{
    test_game *game = game_start(WALKER, NULL);
    wits_id man = game_agent(game, "a", "polite");
    game_place(game, "door", "door", 9, 0);
    game_run(game, 0.5);
    game_set(game, man, "locked", wits_boolean(true));
    game_run(game, 0.5);
    game_answer(game, true);
    game_run(game, 1);
    assert_logged(game, "action_start open", 0);
    assert_log(game, "goal_stop leave no_plan", "open would provide that, but requires locked = false");
    game_end(game);
}

TEST(check_is_tested_again_as_the_step_starts)
{
    test_game *game = game_start(
        WALKER "wits.action 'pick' { choose = doors, requires = { at = wits.arg }, cost = 0,\n"
               "  effects = { through = true }, check = function(a) return not a.vars.jammed, 'jammed' end }\n"
               "wits.character 'thief' { extends = 'polite', actions = { 'pick' } }\n",
        NULL);
    wits_id man = game_agent(game, "a", "thief");
    game_place(game, "door", "door", 9, 0);
    game_run(game, 0.5);
    wits_set_var(game->ai, man, "jammed", wits_boolean(true));
    game_answer(game, true);
    game_run(game, 0.5);
    assert_logged(game, "action_start pick", 0);
    assert_log(game, "plan leave: go_to(door) pick(door)", "plan leave: open(door)");
    wits_table *history = wits_history(game->ai, man);
    assert_string_equal(text_at(history, "1.ending.message"), "pick could not start: jammed");
    wits_table_release(history);
    game_end(game);
}

TEST(interrupted_at_a_place_and_now_elsewhere_he_walks_back_before_using_it)
{
    test_game *game = game_start(WALKER, NULL);
    wits_id man = game_agent(game, "a", "polite");
    game_place(game, "door", "door", 9, 0);
    game_ticks(game, 1);
    game_answer(game, true);
    game_ticks(game, 1);
    game_set(game, man, "alarm", wits_boolean(true));
    game_ticks(game, 1);
    assert_near(game_statistic(game, "claims"), 1, 0);
    game_move(game, man, 3, 3);
    game_run(game, 0.2);
    assert_near(game_statistic(game, "claims"), 0, 0);
    game->obliging = true;
    game_run(game, 0.5);
    assert_log(game, "use(door)", "open(door) interrupted", "animate duck", "move(door)", "use(door)",
               "goal_stop leave done");
    game_end(game);
}

TEST(a_follower_follows_more_than_once)
{
    test_game *game = game_start(WALKER "wits.goal 'follow' { subject = function(a) return a:places('flag')[1] end,\n"
                                        "  wants = { at = wits.arg } }\n"
                                        "wits.character 'dog' { goals = { 'follow' }, actions = { 'go_to' } }\n",
                                 NULL);
    game_agent(game, "a", "dog");
    wits_id flag = game_place(game, "flag", "flag", 5, 0);
    game->obliging = true;
    for (int i = 1; i <= 3; i++) {
        game_run(game, 1);
        assert_logged(game, "goal_stop follow(flag) done", i);
        game_move(game, flag, 5, 5.0 * i);
    }
    game->obliging = false;
    game_run(game, 0.2);
    wits_remove(game->ai, flag);
    game_read_events(game);
    assert_logged(game, "interrupted: the goal's subject is gone", 1);
    game_end(game);
}

TEST(a_replan_with_the_same_first_step_does_not_restart_it)
{
    test_game *game = game_start(WALKER, NULL);
    wits_id man = game_agent(game, "a", "rough");
    game_place(game, "door", "door", 9, 0);
    game_run(game, 0.5);
    game_set(game, man, "locked", wits_boolean(true));
    game_run(game, 0.5);
    assert_log(game, "plan leave: go_to(door) open(door)", "plan leave: go_to(door) kick(door)");
    assert_logged(game, "action_start", 1);
    assert_logged(game, "cancel", 0);
    game_end(game);
}

TEST(when_opening_always_fails_he_kicks_after_one_replan)
{
    test_game *game = game_start(WALKER, NULL);
    game_agent(game, "a", "rough");
    game_place(game, "door", "door", 0.5, 0);
    game_ticks(game, 1);
    game_answer(game, false);
    game_run(game, 8);
    game_answer(game, true);
    game_ticks(game, 1);
    assert_log(game, "open(door) failed", "action_start kick(door)", "goal_stop leave done");
    assert_logged(game, "a plan", 2);
    game_end(game);
}

TEST(a_failed_step_is_barred_for_its_retry_time_and_only_for_its_argument)
{
    test_game *game = game_start(WALKER, NULL);
    game_agent(game, "a", "polite");
    game_place(game, "one", "door", 0.5, 0);
    game_place(game, "two", "door", 0, 0.6);
    game_ticks(game, 1);
    game_answer(game, false);
    game_ticks(game, 1);
    assert_int_equal(wits_finish_with(game->ai, game->commands[0].id, false, wits_string("it is welded")), WITS_OK);
    game_run(game, 4.8);
    assert_log(game, "open(one) failed", "open(two) failed: it is welded", "no_plan", "it failed a moment ago");
    assert_logged(game, "action_start", 2);
    game_run(game, 0.4);
    assert_logged(game, "action_start", 3);
    game_end(game);
}

TEST(with_no_plan_at_first_he_acts_unprompted_once_a_place_appears)
{
    test_game *game = game_start(WALKER, NULL);
    game_agent(game, "a", "polite");
    game_run(game, 2);
    assert_logged(game, "its `choose` offers nothing that fits", 1);
    game_place(game, "door", "door", 9, 0);
    game_run(game, 1.2);
    assert_logged(game, "move(door)", 1);
    game_end(game);
}

TEST(removing_the_destination_ends_the_walk_and_frees_the_claim)
{
    test_game *game = game_start(WALKER, NULL);
    game_agent(game, "a", "polite");
    wits_id door = game_place(game, "door", "door", 9, 0);
    game_run(game, 0.2);
    assert_int_equal(wits_remove(game->ai, door), WITS_OK);
    game_run(game, 0.2);
    assert_log(game, "cancel", "failed: its argument is gone", "custom stopped failed");
    assert_near(game_statistic(game, "claims"), 0, 0);
    game_end(game);
}

TEST(a_step_outlives_an_argument_that_the_game_used_up)
{
    test_game *game =
        game_start(SOLO("choose = function(a) return a:places('box') end,"
                        "run = { function(a, box) a:use(box) end, function(a) a:commit(); a:wait(0.3) end }"),
                   NULL);
    game_agent(game, "a", "man");
    wits_id box = game_place(game, "box", "box", 0, 0);
    game_ticks(game, 1);
    wits_remove(game->ai, box);
    game_run(game, 0.5);
    game_answer(game, true);
    game_run(game, 0.5);
    assert_log(game, "use(box)", "action_stop act(?) done", "goal_stop goal done");
    game_end(game);
}

TEST(a_walk_that_the_game_finishes_without_moving_him_is_soon_barred_and_explained)
{
    test_game *game = game_start(WALKER, NULL);
    game_agent(game, "a", "polite");
    game_place(game, "door", "door", 9, 0);
    for (int tick = 0; tick < 120; tick++) {
        game_ticks(game, 1);
        for (; game->command_count > 0; game->command_count--)
            wits_finish(game->ai, game->commands[0].id, true);
    }
    assert_logged(game, "move(door)", 3);
    assert_log(game, "no_plan",
               "without bringing about at = door, and the agent has not moved: is the game setting its pose?");
    game_end(game);
}

TEST(a_quick_step_whose_prediction_never_comes_true_gives_way_but_a_slow_one_is_repeated)
{
    for (int slow = 0; slow < 2; slow++) {
        test_game *game = game_start(
            "wits.facts { dead = function(a) return a.vars.dead end }\n"
            "wits.action 'poke' { effects = { dead = true }, run = function(a) a:wait(a.vars.seconds) end }\n"
            "wits.action 'shoot' { cost = 2, effects = { dead = true }, run = function(a) a.vars.dead = true end }\n"
            "wits.goal 'kill' { wants = { dead = true } }\n"
            "wits.character 'man' { goals = { 'kill' }, actions = { 'poke', 'shoot' } }\n",
            NULL);
        wits_set_var(game->ai, game_agent(game, "a", "man"), "seconds", wits_number(slow ? 0.2 : 0.01));
        game_run(game, 4);
        assert_logged_between(game, "action_start poke", slow ? 18 : 10, slow ? 21 : 10);
        assert_logged(game, "goal_stop kill done", !slow);
        game_end(game);
    }
}

TEST(removal_suspension_and_a_new_character_each_stop_the_step_once_and_leave_no_claim)
{
    static const char *const endings[] = {"custom stopped removed", "custom stopped interrupted",
                                          "custom stopped interrupted"};
    for (int way = 0; way < 3; way++) {
        test_game *game = game_start(WALKER "wits.character 'statue' {}\n", NULL);
        wits_id man = game_agent(game, "a", "polite");
        game_place(game, "door", "door", 9, 0);
        game_run(game, 0.2);
        wits_id walk = game->commands[0].id;
        assert_near(game_statistic(game, "claims"), 1, 0);
        if (way == 0)
            assert_int_equal(wits_remove(game->ai, man), WITS_OK);
        else
            assert_int_equal(way == 1 ? wits_suspend(game->ai, man, true) : wits_set_character(game->ai, man, "statue"),
                             WITS_OK);
        game_run(game, 1);
        assert_log(game, "cancel", endings[way]);
        assert_logged(game, "custom stopped", 1);
        assert_logged(game, "action_start", 1);
        assert_near(game_statistic(game, "claims"), 0, 0);
        assert_int_equal(wits_finish(game->ai, walk, true), WITS_STALE_ID);
        assert_int_equal(wits_suspend(game->ai, man, false), way == 0 ? WITS_STALE_ID : WITS_OK);
        game_ticks(game, 1);
        assert_logged(game, "action_start", way == 1 ? 2 : 1);
        game_end(game);
    }
}

TEST(an_old_command_is_not_mistaken_for_one_of_the_next_agent_in_the_slot)
{
    test_game *game = game_start(SOLO("run = function(a) a:animate('x') end"), NULL);
    wits_id first = game_agent(game, "a", "man");
    game_ticks(game, 1);
    wits_id old = game->commands[0].id;
    wits_remove(game->ai, first);
    wits_id second = game_agent(game, "b", "man");
    game_ticks(game, 1);
    assert_int_not_equal(first, second);
    assert_int_equal(wits_finish(game->ai, old, true), WITS_STALE_ID);
    assert_int_equal(wits_set_pose(game->ai, first, wits_vec(0, 0, 0), wits_vec(1, 0, 0)), WITS_STALE_ID);
    game_ticks(game, 1);
    assert_logged(game, "b action_stop", 0);
    game_end(game);
}

static bool remove_caller(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)args;
    (void)count;
    wits_runtime *ai = user;
    assert_int_equal(wits_tick(ai, 1), WITS_BUSY);
    assert_int_equal(wits_reload(ai), WITS_BUSY);
    assert_int_equal(wits_destroy(ai), WITS_BUSY);
    *result = wits_boolean(wits_remove(ai, agent) == WITS_OK && wits_exists(ai, agent));
    return true;
}

TEST(an_agent_removed_from_inside_his_own_callback_goes_on_the_next_tick)
{
    test_game *game = game_start(SOLO("run = function(a) assert(wits.game.die()); a:animate('x') end,"
                                      "stop = function(a, reason) a:emit(reason) end"),
                                 NULL);
    wits_register(game->ai, "die", remove_caller, game->ai);
    wits_id man = game_agent(game, "a", "man");
    game_ticks(game, 2);
    assert_false(wits_exists(game->ai, man));
    assert_log(game, "animate x", "cancel", "action_stop act removed", "custom removed");
    game_end(game);
}

TEST(a_command_that_is_never_answered_times_out_unless_it_is_a_move_that_gets_somewhere)
{
    test_game *game = game_start(SOLO("timeout = 2, run = function(a) a:move_to(wits.vector(99, 0)) end"), NULL);
    wits_id walking = game_agent(game, "walker", "man");
    game_agent(game, "stuck", "man");
    for (int second = 1; second <= 5; second++) {
        game_move(game, walking, second, 0);
        game_run(game, 1);
    }
    assert_log(game, "stuck cancel",
               "stuck action_stop act failed: timed out: the game did not answer its move command within 2 s");
    assert_logged(game, "walker action_stop", 0);
    game_end(game);
}

TEST(a_stage_waits_for_all_its_commands_and_fails_with_any)
{
    test_game *game = game_start(SOLO("retry_after = 0, run = { function(a) a:animate('x'); a:animate('y') end,"
                                      "function(a) a:emit('got ' .. tostring(a.result)) end }"),
                                 NULL);
    game_agent(game, "a", "man");
    game_ticks(game, 1);
    game_answer(game, false);
    game_run(game, 0.5);
    assert_log(game, "a cancel", "act failed: the game said that its animate command failed", "animate x");
    game_answer(game, true);
    game_run(game, 0.5);
    assert_logged(game, "custom got", 0);
    wits_finish_with(game->ai, game->commands[0].id, true, wits_integer(7));
    game_ticks(game, 1);
    assert_log(game, "custom got 7", "act done");
    game_end(game);
}

TEST(effects_are_written_once_whether_by_commit_or_by_success)
{
    test_game *game = game_start(
        SOLO("run = { function(a) a:commit(); a:commit(); a:wait(1) end, function(a) a:commit() end }"), NULL);
    wits_id man = game_agent(game, "a", "man");
    game_run(game, 0.9);
    assert_int_equal(game_fact(game, man, "count").as.integer, 2);
    assert_logged(game, "action_stop", 0);
    game_run(game, 0.2);
    assert_log(game, "action_stop act done", "goal_stop goal done");
    assert_int_equal(game_fact(game, man, "count").as.integer, 2);
    game_set(game, man, "done", wits_boolean(false));
    game_ticks(game, 1);
    assert_int_equal(game_fact(game, man, "count").as.integer, 3);
    game_end(game);
}

TEST(stages_and_update_can_repeat_finish_and_fail)
{
    static const struct {
        const char *script, *ending;
    } cases[] = {
        {SOLO(""), "action_start act\na action_stop act done"},
        {SOLO("run = function(a) a.vars.n = (a.vars.n or 0) + 1; if a.vars.n < 3 then return 'again' end; a:emit('n' "
              ".. a.vars.n) end"),
         "custom n3\na action_stop act done"},
        {SOLO("run = { function(a) a:animate('x'); return 'done' end, function() error('unreached') end }"),
         "cancel\na action_stop act done"},
        {SOLO("run = function() return 'failed', 'no luck' end"), "action_stop act failed: no luck"},
        {SOLO("run = function(a) a:wait(math.huge) end, update = function(a) if a.time > 0.5 then return 'done' end "
              "end"),
         "action_stop act done"},
        {SOLO("run = function(a) a:animate('x') end, update = function() return 'failed', 'bored' end"),
         "cancel\na action_stop act failed: bored"},
        {SOLO("run = function(a) a:wait_for('bell', 0.5) end"), "failed: timed out: the signal \"bell\" did not come"},
        {SOLO("run = function() return 'finished' end"), "act error: main.lua:3: action \"act\" returned \"finished\""},
        {SOLO("run = function(a) a:animate('x'); error('oops') end"),
         "cancel\na action_stop act error: main.lua:3: oops"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_game *game = game_start(cases[i].script, NULL);
        game->expects_errors = strstr(cases[i].ending, "error") != NULL;
        game_agent(game, "a", "man");
        game_run(game, 1);
        assert_logged(game, cases[i].ending, 1);
        game_end(game);
    }
}

TEST(requires_holds_only_at_the_start_but_keep_holds_throughout)
{
    static const char *const scripts[] = {SOLO("requires = { ready = true }, run = function(a) a:animate('x') end"),
                                          SOLO("keep = { ready = true }, run = function(a) a:animate('x') end")};
    for (int keeps = 0; keeps < 2; keeps++) {
        test_game *game = game_start(scripts[keeps], NULL);
        wits_id man = game_agent(game, "a", "man");
        game_ticks(game, 1);
        game_set(game, man, "ready", wits_boolean(false));
        game_run(game, 1);
        assert_logged(game, "act interrupted: it keeps ready = true, which does not hold now", keeps);
        assert_logged(game, "action_stop", keeps);
        assert_logged(game, "action_start", 1);
        game_end(game);
    }
}

TEST(a_signal_ends_a_wait_and_reaches_the_handler)
{
    test_game *game = game_start(SOLO("run = { function(a) a:wait_for('bell') end, function(a) a:emit('rang ' .. "
                                      "a.result.times) end }") "wits.character 'porter' { extends = 'man', on = { bell "
                                                               "= function(a, v) a.vars.heard = v.times end } }\n",
                                 NULL);
    wits_id man = game_agent(game, "a", "porter");
    game_run(game, 1);
    wits_table *values = wits_table_create(game->ai);
    wits_table_set(values, "times", wits_integer(3));
    assert_int_equal(wits_signal(game->ai, man, "bell", values), WITS_OK);
    wits_table_release(values);
    game_ticks(game, 1);
    assert_log(game, "custom rang 3", "act done");
    assert_int_equal(game_var(game, man, "heard").as.integer, 3);
    game_end(game);
}

TEST(an_outcome_lasts_across_replans_and_ends_with_its_goal)
{
    test_game *game = game_start(
        "wits.facts { aimed = wits.outcome, hit = wits.outcome }\n"
        "local function play(a) a:animate('x') end\n"
        "wits.action 'aim' { effects = { aimed = true }, run = play }\n"
        "wits.action 'fire' { requires = { aimed = true }, effects = { hit = true }, run = play }\n"
        "wits.action 'throw' { cost = 2, requires = { aimed = true }, effects = { hit = true }, run = play }\n"
        "wits.goal 'kill' { wants = { hit = true }, cooldown = 9 }\n"
        "wits.character 'man' { goals = { 'kill' }, actions = { 'aim', 'fire', 'throw' } }\n",
        NULL);
    wits_id man = game_agent(game, "a", "man");
    for (int answer = 0; answer < 3; answer++) {
        game_ticks(game, 1);
        assert_int_equal(game_fact(game, man, "aimed").as.boolean, answer > 0);
        game_answer(game, answer != 1);
    }
    game_ticks(game, 1);
    assert_log(game, "plan kill: aim fire", "plan kill: throw", "goal_stop kill done");
    assert_false(game_fact(game, man, "aimed").as.boolean);
    game_end(game);
}

TEST(a_function_fact_that_comes_true_cuts_the_step_that_was_to_bring_it_about)
{
    test_game *game =
        game_start("wits.facts { sees = function(a) return a.vars.sees end, hit = wits.outcome }\n"
                   "wits.action 'chase' { effects = { sees = true }, run = function(a) a:animate('chase') end }\n"
                   "wits.action 'fire' { requires = { sees = true }, effects = { hit = true }, run = function(a) "
                   "a:animate('fire') end }\n"
                   "wits.goal 'kill' { wants = { hit = true } }\n"
                   "wits.character 'man' { goals = { 'kill' }, actions = { 'chase', 'fire' } }\n",
                   NULL);
    wits_id man = game_agent(game, "a", "man");
    game_ticks(game, 1);
    game_answer(game, true);
    game_run(game, 0.2);
    assert_false(game_fact(game, man, "sees").as.boolean);
    assert_logged(game, "animate chase", 2);
    wits_set_var(game->ai, man, "sees", wits_boolean(true));
    game_run(game, 0.2);
    assert_log(game, "chase interrupted", "animate fire");
    game_end(game);
}

TEST(unread_commands_outlast_any_number_of_ticks_and_other_events_do_not)
{
    test_game *game = game_start(SOLO("timeout = 1, run = function(a) a:animate('x') end"), NULL);
    game_agent(game, "a", "man");
    for (int tick = 0; tick < 120; tick++)
        wits_tick(game->ai, 1.0 / 60);
    game_read_events(game);
    assert_string_equal(game->log, "a animate x\na cancel\n");
    game_end(game);
}

TEST(one_agent_can_be_told_to_think_now_and_a_tick_of_zero_ages_nothing)
{
    test_game *game = game_start(SOLO("run = { function(a) a:animate('x') end, function(a) a:wait(0.01) end }"), NULL);
    wits_id asked = game_agent(game, "asked", "man");
    game_agent(game, "other", "man");
    assert_int_equal(wits_think(game->ai, asked), WITS_OK);
    game_read_events(game);
    assert_logged(game, "asked animate", 1);
    assert_logged(game, "other", 0);
    game_answer(game, true);
    for (int tick = 0; tick < 5; tick++)
        assert_int_equal(wits_tick(game->ai, 0), WITS_OK);
    game_read_events(game);
    assert_logged(game, "other animate", 1);
    assert_logged(game, "action_stop", 0);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_that_is_locked_on_the_way_is_never_opened),
        cmocka_unit_test(check_is_tested_again_as_the_step_starts),
        cmocka_unit_test(interrupted_at_a_place_and_now_elsewhere_he_walks_back_before_using_it),
        cmocka_unit_test(a_follower_follows_more_than_once),
        cmocka_unit_test(a_replan_with_the_same_first_step_does_not_restart_it),
        cmocka_unit_test(when_opening_always_fails_he_kicks_after_one_replan),
        cmocka_unit_test(a_failed_step_is_barred_for_its_retry_time_and_only_for_its_argument),
        cmocka_unit_test(with_no_plan_at_first_he_acts_unprompted_once_a_place_appears),
        cmocka_unit_test(removing_the_destination_ends_the_walk_and_frees_the_claim),
        cmocka_unit_test(a_step_outlives_an_argument_that_the_game_used_up),
        cmocka_unit_test(a_walk_that_the_game_finishes_without_moving_him_is_soon_barred_and_explained),
        cmocka_unit_test(a_quick_step_whose_prediction_never_comes_true_gives_way_but_a_slow_one_is_repeated),
        cmocka_unit_test(removal_suspension_and_a_new_character_each_stop_the_step_once_and_leave_no_claim),
        cmocka_unit_test(an_old_command_is_not_mistaken_for_one_of_the_next_agent_in_the_slot),
        cmocka_unit_test(an_agent_removed_from_inside_his_own_callback_goes_on_the_next_tick),
        cmocka_unit_test(a_command_that_is_never_answered_times_out_unless_it_is_a_move_that_gets_somewhere),
        cmocka_unit_test(a_stage_waits_for_all_its_commands_and_fails_with_any),
        cmocka_unit_test(effects_are_written_once_whether_by_commit_or_by_success),
        cmocka_unit_test(stages_and_update_can_repeat_finish_and_fail),
        cmocka_unit_test(requires_holds_only_at_the_start_but_keep_holds_throughout),
        cmocka_unit_test(a_signal_ends_a_wait_and_reaches_the_handler),
        cmocka_unit_test(an_outcome_lasts_across_replans_and_ends_with_its_goal),
        cmocka_unit_test(a_function_fact_that_comes_true_cuts_the_step_that_was_to_bring_it_about),
        cmocka_unit_test(unread_commands_outlast_any_number_of_ticks_and_other_events_do_not),
        cmocka_unit_test(one_agent_can_be_told_to_think_now_and_a_tick_of_zero_ages_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
