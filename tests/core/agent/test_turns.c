/* Turn-based games: one agent is asked at a time, and time is counted in turns. */
#include "helpers/game.h"

#include <math.h>
#include <stdio.h>

#define SENTRY                                                                                                         \
    "wits.facts { done = wits.outcome }\n"                                                                             \
    "wits.action 'shout' { effects = { done = true }, run = function(a) a:animate('shout') end }\n"                    \
    "wits.action 'pace' { effects = { done = true }, cost = 0, check = function(a) return not a.target end,\n"         \
    "  run = function(a) a:animate('pace'); return 'again' end }\n"                                                    \
    "wits.goal 'alarm' { wants = { done = true }, priority = function(a) return a.target and 2 end }\n"                \
    "wits.goal 'idle' { wants = { done = true } }\n"                                                                   \
    "wits.barks 'sentry' { { on = 'saw_enemy', say = 'Halt!' } }\n"                                                    \
    "wits.character 'sentry' { goals = { 'alarm', 'idle' }, actions = { 'shout', 'pace' }, barks = { 'sentry' },\n"    \
    "  on = { heard_noise = function(a) a:emit('heard') end, poke = function(a) a:emit('poked') end } }\n"

static test_game *start_turns(const char *script)
{
    wits_config config = wits_default_config();
    config.turn_based = true;
    config.rays_per_tick = config.paths_per_tick = config.thinks_per_tick = config.expansions_per_tick = 1;
    return game_start(script, &config);
}

static void ask(test_game *game, wits_id agent)
{
    assert_int_equal(wits_think(game->ai, agent), WITS_OK);
    game_read_events(game);
}

static void pass(test_game *game, double turns)
{
    assert_int_equal(wits_tick(game->ai, turns), WITS_OK);
    game_read_events(game);
}

TEST(nobody_decides_until_he_is_asked_and_then_only_he_does)
{
    test_game *game = start_turns(SENTRY);
    wits_id first = game_agent(game, "a", "sentry");
    game_agent(game, "b", "sentry");
    pass(game, 1);
    pass(game, 0);
    assert_string_equal(game->log, "");
    ask(game, first);
    assert_logged(game, "a animate pace", 1);
    assert_logged(game, "b goal", 0);
    game_end(game);
}

TEST(he_sees_reacts_and_speaks_in_the_one_call_whatever_the_budgets)
{
    test_game *game = start_turns(SENTRY);
    wits_id sentry = game_agent(game, "a", "sentry");
    game_entity(game, "thief", "blue", 15, 0);
    ask(game, sentry);
    assert_log(game, "a awareness combat", "a animate shout", "a bark saw_enemy");
    game_end(game);
}

TEST(he_takes_in_a_whole_crowd_at_one_look)
{
    test_game *game = start_turns("wits.sensor 'count' { run = function(a) a.vars.seen = #a:memories('ally') end }\n"
                                  "wits.character 'man' { senses = { sensors = { 'count' } } }\n");
    wits_id man = game_agent(game, "a", "man");
    for (int i = 0; i < 12; i++)
        game_entity(game, "friend", "red", 3 + i, 0);
    ask(game, man);
    assert_true(wits_to_number(game_var(game, man, "seen"), 0) == 12);
    game_end(game);
}

TEST(a_noise_and_a_signal_wait_for_each_agents_own_turn)
{
    test_game *game = start_turns(SENTRY);
    wits_id first = game_agent(game, "a", "sentry");
    wits_id second = game_agent(game, "b", "sentry");
    wits_noise_def noise = wits_default_noise_def();
    noise.position = wits_vec(-3, 0, 0);
    wits_noise(game->ai, &noise);
    wits_signal(game->ai, second, "poke", NULL);
    ask(game, first);
    assert_logged(game, "a custom heard", 1);
    assert_logged(game, "b custom", 0);
    ask(game, second);
    assert_log(game, "b custom poked", "b custom heard");
    game_end(game);
}

TEST(a_change_of_mind_comes_before_the_next_stage_so_a_turn_has_one_command)
{
    test_game *game = start_turns(SENTRY);
    wits_id sentry = game_agent(game, "a", "sentry");
    for (int turn = 0; turn < 3; turn++) {
        ask(game, sentry);
        assert_int_equal(game->command_count, 1);
        game_answer(game, true);
        pass(game, 1);
    }
    game_entity(game, "thief", "blue", 5, 0);
    ask(game, sentry);
    assert_logged(game, "a animate pace", 3);
    assert_logged(game, "a animate shout", 1);
    assert_logged(game, "cancel", 0);
    game_end(game);
}

TEST(a_step_that_fails_at_once_does_not_cost_him_the_turn)
{
    test_game *game = start_turns(
        SENTRY "wits.action 'trip' { effects = { done = true }, cost = 0, run = function() return 'failed' end }\n"
               "wits.character 'oaf' { goals = { 'idle' }, actions = { 'trip', 'shout' } }\n");
    ask(game, game_agent(game, "a", "oaf"));
    assert_log(game, "action_stop trip failed", "a animate shout");
    game_end(game);
}

/* The turn on which the log first holds `part`, for a watcher with these senses who has a thief 5 m ahead. */
static int turn_of(const char *senses, const char *part, int asks_a_turn)
{
    char script[2048];
    snprintf(script, sizeof script, SENTRY "wits.character 'watcher' { extends = 'sentry', senses = { %s } }", senses);
    test_game *game = start_turns(script);
    wits_id watcher = game_agent(game, "a", "watcher");
    game_entity(game, "thief", "blue", 5, 0);
    int turn = 0;
    while (game_count(game, part) == 0 && ++turn < 20) {
        pass(game, 1);
        for (int i = 0; i < asks_a_turn; i++)
            ask(game, watcher);
    }
    game_end(game);
    return turn;
}

TEST(detection_builds_by_the_turn_however_often_he_is_asked)
{
    const char *slow =
        "sight = { zones = { { range = 9, seconds = 4 } } }, awareness = { levels = { { name = 'calm' } } }";
    assert_int_equal(turn_of(slow, "goal alarm", 1), 4);
    assert_int_equal(turn_of(slow, "goal alarm", 5), 4);
}

TEST(a_reaction_delay_is_in_turns_and_less_than_one_is_none)
{
#define DELAYED(delay)                                                                                                 \
    "awareness = { levels = { { name = 'calm' }, { name = 'roused', enter = 0.5, delay = " delay " } } }"
    assert_int_equal(turn_of(DELAYED("0.9"), "awareness roused", 1), 1);
    assert_int_equal(turn_of(DELAYED("2"), "awareness roused", 1), 3);
}

TEST(memories_age_in_turns_and_not_by_being_asked)
{
    test_game *game = start_turns(
        SENTRY
        "wits.memory 'noise' { lasts = 5 }\n"
        "wits.sensor 'ear' { run = function(a) local n = a:recall('noise'); a.vars.age = n and n.age or -1 end }\n"
        "wits.character 'listener' { extends = 'sentry', senses = { sensors = { 'ear' } } }\n");
    wits_id listener = game_agent(game, "a", "listener");
    wits_noise_def noise = wits_default_noise_def();
    wits_noise(game->ai, &noise);
    for (int turn = 0; turn <= 5; turn++) {
        ask(game, listener);
        ask(game, listener);
        assert_true(wits_to_number(game_var(game, listener, "age"), NAN) == (turn < 5 ? turn : -1));
        pass(game, 1);
    }
    game_end(game);
}

TEST(timeouts_and_bars_are_in_turns)
{
    test_game *game = start_turns("wits.facts { done = false }\n"
                                  "wits.action 'act' { effects = { done = true }, timeout = 3, retry_after = 2, run = "
                                  "function(a) a:animate('x') end }\n"
                                  "wits.goal 'goal' { wants = { done = true } }\n"
                                  "wits.character 'man' { goals = { 'goal' }, actions = { 'act' } }\n");
    wits_id man = game_agent(game, "a", "man");
    for (int turn = 0; turn <= 5; turn++) {
        ask(game, man);
        assert_logged(game, "action_stop act failed: timed out", turn >= 3);
        assert_logged(game, "action_start act", turn >= 5 ? 2 : 1);
        pass(game, 1);
    }
    game_end(game);
}

TEST(a_monster_who_dies_stops_as_the_turn_passes)
{
    test_game *game = start_turns(SENTRY);
    wits_id sentry = game_agent(game, "a", "sentry");
    ask(game, sentry);
    wits_set_aspect(game->ai, sentry, WITS_ASPECT_BODY);
    pass(game, 1);
    assert_log(game, "cancel", "action_stop pace interrupted");
    game_end(game);
}

static void wind_about(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    (void)user;
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        query->cost = 3 * fabs(query->to.x - query->from.x);
    }
}

TEST(a_path_cost_is_never_a_guess_or_an_old_answer)
{
    wits_world world = wits_default_world();
    world.find_path_costs = wind_about;
    wits_config config = wits_default_config();
    config.turn_based = true;
    config.world = &world;
    test_game *game =
        game_start("wits.sensor 'map' { run = function(a) a.vars.cost = a:path_cost(wits.vector(9, 0)) end }\n"
                   "wits.character 'man' { senses = { sensors = { 'map' } } }\n",
                   &config);
    wits_id man = game_agent(game, "a", "man");
    for (int x = 0; x < 9; x++) {
        game_move(game, man, x, 0);
        ask(game, man);
        assert_true(wits_to_number(game_var(game, man, "cost"), NAN) == 3 * (9 - x));
    }
    game_end(game);
}

TEST(on_open_ground_the_way_out_leads_straight_away)
{
    test_game *game = start_turns("wits.sensor 'out' { run = function(a)\n"
                                  "  a.vars.route = a:find_escape({ wits.vector(1, 1) }, { steps = 6 })\n"
                                  "  a.vars.ringed = a:find_escape({ wits.vector(1, 0), wits.vector(-1, 0) }) == nil\n"
                                  "  a.vars.fault = select(2, pcall(a.find_escape, a, wits.vector(1, 0))) end }\n"
                                  "wits.character 'man' { senses = { sensors = { 'out' } } }\n");
    wits_id man = game_agent(game, "a", "man");
    ask(game, man);
    const wits_table *route = wits_to_table(game_var(game, man, "route"));
    assert_true(table_at(route, "first").as.vector.x == -1 && table_at(route, "first").as.vector.y == -1);
    assert_true(table_at(route, "last").as.vector.x == -6 && table_at(route, "last").as.vector.y == -6);
    assert_true(table_at(route, "open").as.boolean);
    assert_true(game_var(game, man, "ringed").as.boolean);
    const char *fault = wits_to_string(game_var(game, man, "fault"), "");
    assert_contains(fault, "needs the threats as a list, not a vector");
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_decides_until_he_is_asked_and_then_only_he_does),
        cmocka_unit_test(he_sees_reacts_and_speaks_in_the_one_call_whatever_the_budgets),
        cmocka_unit_test(he_takes_in_a_whole_crowd_at_one_look),
        cmocka_unit_test(a_noise_and_a_signal_wait_for_each_agents_own_turn),
        cmocka_unit_test(a_change_of_mind_comes_before_the_next_stage_so_a_turn_has_one_command),
        cmocka_unit_test(a_step_that_fails_at_once_does_not_cost_him_the_turn),
        cmocka_unit_test(detection_builds_by_the_turn_however_often_he_is_asked),
        cmocka_unit_test(a_reaction_delay_is_in_turns_and_less_than_one_is_none),
        cmocka_unit_test(memories_age_in_turns_and_not_by_being_asked),
        cmocka_unit_test(timeouts_and_bars_are_in_turns),
        cmocka_unit_test(a_monster_who_dies_stops_as_the_turn_passes),
        cmocka_unit_test(a_path_cost_is_never_a_guess_or_an_old_answer),
        cmocka_unit_test(on_open_ground_the_way_out_leads_straight_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
