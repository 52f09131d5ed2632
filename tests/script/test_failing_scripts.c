/* A script that fails, in any callback and in any way, hurts only whoever ran it and is reported once with a count. */
#include "helpers/game.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const callbacks[] = {
    "fact",        "cost",          "own_cost",        "check",         "choose",         "run",
    "update",      "stop",          "place_score",     "wants",         "priority",       "subject",
    "goal_stop",   "consideration", "intent",          "handler",       "sensor",         "target_score",
    "bark_check",  "bark_spoken",   "tactic_priority", "tactic_keep",   "tactic_stop",    "suits",
    "stage_start", "stage_finish",  "order_subject",   "director_ends", "director_spawn", "director_check"};

static const struct {
    const char *name, *message;
} ways[] = {
    {"loop", "main.lua:6: ran past the budget"},
    {"pcall", "ran past the budget"},
    {"handler", "main.lua:6: ran past the budget"},
    {"coroutine", "ran past the budget"},
    {"close", "main.lua:6: ran past the budget"},
    {"finalizer", "__gc"},
    {"doubling", "main.lua:15: "},
    {"repeating", "main.lua:16: "},
    {"recursion", "main.lua:7: "},
    {"pattern", "main.lua:18: ran past the budget"},
    {"table", "main.lua:19: "},
};

enum {
    CALLBACKS = sizeof callbacks / sizeof *callbacks,
    WAYS = sizeof ways / sizeof *ways
};

static const char *script_for(const char *where, const char *how, const char *last_line)
{
    static char script[8192];
    FILE *file = fopen("tests/script/failing.lua", "rb");
    assert_non_null(file);
    size_t length = (size_t)snprintf(script, sizeof script, "WHERE, HOW = '%s', '%s' ", where, how);
    length += fread(script + length, 1, sizeof script - 200, file);
    fclose(file);
    snprintf(script + length, sizeof script - length, "%s", last_line);
    return script;
}

/* Two squads of two, far apart, each with an enemy in view and a post; and a player for the director. */
static test_game *play(const char *where, const char *how)
{
    static const wits_vec3 route[] = {{0, 500, 0}, {100, 500, 0}};
    static const wits_vec3 spawn_points[] = {{50, 500, 0}, {60, 500, 0}, {70, 500, 0}};
    wits_config config = wits_default_config();
    config.script_memory = 1 << 20;
    config.instructions_per_callback = 10000;
    test_game *game = game_start(script_for(where, how, ""), &config);
    game->expects_errors = game->obliging = true;
    wits_id men[4];
    for (int i = 0; i < 4; i++) {
        double x = i < 2 ? 0 : 1000;
        game_move(game, men[i] = game_agent(game, i < 2 ? "well" : "sick", "man"), x, i % 2);
        game_entity(game, "spy", "blue", x + 4, i % 2);
        game_place(game, "post", "post", x, 3);
    }
    wits_set_player(game->ai, game_entity(game, "player", "blue", 0, 500), true);
    wits_set_route(game->ai, route, 2, sizeof *route);
    wits_set_spawn_points(game->ai, NULL, spawn_points, 3, sizeof *spawn_points, NULL, 0);
    assert_int_equal(wits_set_director(game->ai, "pace"), WITS_OK);
    for (int round = 0; round < 7; round++) {
        for (int i = 0; i < 4; i++)
            wits_signal(game->ai, men[i], "bell", NULL);
        game_run(game, 1);
    }
    return game;
}

/* The caller frees it. */
static char *story_of_the_well(const test_game *game)
{
    char *story = calloc(game->log_length + 1, 1);
    assert_non_null(story);
    char *out = story;
    for (const char *line = game->log, *end; (end = strchr(line, '\n')) != NULL; line = end + 1)
        if (strncmp(line, "well ", 5) == 0)
            out = (char *)memcpy(out, line, (size_t)(end + 1 - line)) + (end + 1 - line);
    return story;
}

static void check_failure(const char *where, size_t way, const char *healthy)
{
    test_game *game = play(where, ways[way].name);
    char *story = story_of_the_well(game);
    wits_table *errors = wits_errors(game->ai);
    int events = game_count(game, "sick error: ") + game_count(game, "\nerror: ");
    const char *fault = events != 1 || wits_table_count(errors) != 1 ? "is not reported once"
                        : number_at(errors, "1.count") < 2           ? "is not counted"
                        : strcmp(story, healthy) != 0                ? "hurts the others"
                        : game_count(game, "spawn sound") < 10       ? "stops the director"
                                                                     : NULL;
    if (fault)
        fail_msg("%s, in %s, %s", ways[way].name, where, fault);
    assert_contains(text_at(errors, "1.message"), ways[way].message);
    assert_logged(game, "sick error: main.lua:", strncmp(where, "director", 8) != 0);
    wits_table_release(errors);
    free(story);
    game_end(game);
}

/* Each callback loops, and fails in two of the other ways. With WITS_ROUNDS set it fails in all of them. */
TEST(the_others_do_just_what_they_would_have_and_the_error_is_reported_once_with_a_count)
{
    test_game *game = play("nowhere", "loop");
    assert_logged(game, "error", 0);
    assert_log(game, "well tactic drill", "well action_start obey");
    assert_log(game, "well bark busy");
    assert_log(game, "spawn frail");
    char *healthy = story_of_the_well(game);
    game_end(game);
    for (size_t where = 0; where < CALLBACKS; where++)
        for (size_t way = 0; way < WAYS; way++)
            if (way == 0 || way % 5 == where % 5 || getenv("WITS_ROUNDS"))
                check_failure(callbacks[where], way, healthy);
    free(healthy);
}

TEST(a_file_that_fails_in_any_way_as_it_loads_is_refused_with_its_line)
{
    wits_config config = wits_default_config();
    config.script_memory = 1 << 20;
    config.instructions_per_load = 10000;
    test_game *game = game_start(script_for("nowhere", "loop", ""), &config);
    for (size_t way = 0; way < WAYS; way++) {
        assert_int_equal(game_reload(game, script_for("nowhere", ways[way].name, "ways[HOW]()")), WITS_SCRIPT_ERROR);
        assert_contains(wits_last_error(game->ai), ways[way].message);
    }
    game_end(game);
}

/* ---- What a script has the runtime keep is outside the cap on its own memory. ---- */

/* Runs `code` once a tick, and gives the most bytes that the runtime grew by. */
static double growth_from(const char *code, int ticks, const char *error)
{
    char script[1024];
    snprintf(script, sizeof script,
             "local big, long, n = {}, ('x'):rep(1 << 20), 0 for i = 1, 500 do big[i] = ('y'):rep(400) .. i end\n"
             "wits.character 'man' { on = { go = function(agent) %s end } }",
             code);
    test_game *game = game_start(script, NULL);
    game->expects_errors = true;
    wits_id man = game_agent(game, "a", "man");
    double before = game_statistic(game, "memory");
    double most = before;
    for (int i = 0; i < ticks; i++) {
        wits_signal(game->ai, man, "go", NULL);
        assert_int_equal(wits_tick(game->ai, 0.1), WITS_OK);
        most = fmax(most, game_statistic(game, "memory"));
    }
    wits_table *errors = wits_errors(game->ai);
    assert_int_equal(wits_table_count(errors), error != NULL);
    if (error)
        assert_contains(text_at(errors, "1.message"), error);
    wits_table_release(errors);
    game_end(game);
    return most - before;
}

TEST(a_loop_that_hands_over_large_values_runs_out_of_budget_before_the_game_runs_out_of_memory)
{
    static const char *const loops[] = {
        "while true do agent:emit('e', big) end",
        "while true do agent:emit(long) end",
        "agent.vars.a = big while true do agent:emit('e', agent.vars.a) end",
        "agent.vars.a = big while true do agent.vars.b = agent.vars.a end",
    };
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++)
        assert_true(growth_from(loops[i], 2, "ran past the budget") < 16e6);
}

TEST(the_copies_of_a_large_table_that_is_stored_on_every_tick_do_not_pile_up)
{
    assert_true(growth_from("agent.vars.a = big", 200, NULL) < 8e6); /* of 50 MB */
}

TEST(names_that_a_script_makes_up_have_a_limit)
{
    const char *code = "for _ = 1, 1000 do n = n + 1 agent:mark('mark' .. n) end";
    assert_true(growth_from(code, 70, "already 65536 different names") < 16e6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_others_do_just_what_they_would_have_and_the_error_is_reported_once_with_a_count),
        cmocka_unit_test(a_file_that_fails_in_any_way_as_it_loads_is_refused_with_its_line),
        cmocka_unit_test(a_loop_that_hands_over_large_values_runs_out_of_budget_before_the_game_runs_out_of_memory),
        cmocka_unit_test(the_copies_of_a_large_table_that_is_stored_on_every_tick_do_not_pile_up),
        cmocka_unit_test(names_that_a_script_makes_up_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
