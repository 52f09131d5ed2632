/* Tracing a callback: what it shows, and that it disturbs nothing. */
#include "helpers/game.h"
#include "runtime/runtime.h"
#include "script/tracing/tracer.h"

#include <stdio.h>
#include <stdlib.h>

/* Line 1 requires wits. */
static const char workshop[] =
    "wits.facts { done = wits.outcome, at = wits.location, coins = wits.int(0, 9) }\n"
    "local PRICE = 3\n"
    "local function doubled(n)\n"
    "  return n * 2\n"
    "end\n"
    "wits.action 'buy' { effects = { done = true }, check = function(agent)\n"
    "  local price = doubled(PRICE)\n"
    "  if agent.facts.coins < price then\n"
    "    return false, 'too poor'\n" /* 10 */
    "  end\n"
    "  return true\n"
    "end, cost = function() return 1 end }\n"
    "wits.action 'work' { cost = 5, effects = { done = true }, requires = { at = wits.arg },\n"
    "  choose = function(agent) return agent:places('bench') end,\n"
    "  run = { function(agent) agent:wait(0.5) end, function(agent, bench)\n"
    "    agent.vars.shifts = (agent.vars.shifts or 0) + 1\n"
    "    agent:wait(100)\n"
    "  end } }\n"
    "wits.action 'go_to' { effects = { at = wits.arg }, cost = function(agent, place)\n" /* 20 */
    "  return place.position.x end, run = function(agent, place) agent:move_to(place) end }\n"
    "wits.goal 'earn' { wants = { done = true }, priority = function() return 0.5 end }\n"
    "wits.character 'smith' { goals = { 'earn' }, actions = { 'buy', 'work', 'go_to' } }\n"
    "wits.character 'lord' { extends = 'smith', costs = { work = function() return 77 end } }\n"
    "wits.action 'haggle' { extends = 'buy', check = function() return true end }\n"
    "wits.character 'trader' { goals = { 'earn' }, actions = { 'haggle' } }\n";

static wits_table *trace(test_game *game, wits_id agent, const char *name)
{
    wits_table *answer = wits_trace(game->ai, agent, name);
    if (!answer)
        fail_msg("%s", wits_last_error(game->ai));
    return answer;
}

static size_t count_at(const wits_table *table, const char *path)
{
    return wits_table_count(wits_to_table(table_at(table, path)));
}

static wits_replay *open_at(wits_recorder *recorder, double seconds)
{
    wits_replay_config config = wits_default_replay_config();
    assert_int_equal(wits_recorder_bytes(recorder, &config.bytes, &config.length), WITS_OK);
    wits_replay *replay = wits_replay_open(&config, NULL);
    assert_int_equal(wits_replay_seek(replay, seconds), WITS_OK);
    return replay;
}

TEST(trace_has_the_lines_that_ran_and_their_values)
{
    test_game *game = game_start(workshop, NULL);
    wits_id ada = game_agent(game, "Ada", "smith");
    game_set(game, ada, "coins", wits_integer(2));
    wits_table *answer = trace(game, ada, "buy.check");
    assert_string_equal(text_at(answer, "calls.1.result"), "false, \"too poor\"");
    assert_int_equal(number_at(answer, "calls.1.line"), 10);
    const wits_table *lines = wits_to_table(table_at(answer, "calls.1.functions.1.lines"));
    static const struct {
        int count;
        const char *values;
    } expected[] = {{1, "agent = Ada; PRICE = 3"},
                    {1, "price = 6"},
                    {1, "agent.facts.coins = 2"},
                    {1, "returns false, \"too poor\""},
                    {0, ""},
                    {0, ""},
                    {0, ""}};
    assert_int_equal(wits_table_count(lines), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const wits_table *line = wits_to_table(wits_table_value(lines, i));
        assert_int_equal(number_at(line, "line"), 7 + i);
        assert_int_equal(number_at(line, "count"), expected[i].count);
        assert_string_equal(wits_to_string(table_at(line, "values"), ""), expected[i].values);
    }
    assert_string_equal(text_at(answer, "calls.1.functions.2.name"), "doubled");
    assert_string_equal(text_at(answer, "calls.1.functions.2.lines.2.source"), "  return n * 2");
    assert_string_equal(text_at(answer, "calls.1.functions.2.lines.2.values"), "returns 6");
    wits_table_release(answer);
    game_end(game);
}

TEST(callback_runs_with_the_arguments_and_only_when_a_think_would)
{
    test_game *game = game_start(workshop, NULL);
    game_place(game, "near", "bench", 2, 0);
    game_place(game, "far", "bench", 9, 0);
    wits_id ada = game_agent(game, "Ada", "smith");
    game_ticks(game, 1);
    static const char *const expected[][2] = {
        {"go_to.cost", "go_to.cost(Ada, near) returns 2 "},
        {"go_to.cost", "go_to.cost(Ada, far) returns 9 "},
        {"work.choose", "returns {near, far}"},
        {"earn", "earn.priority(Ada) returns 0.5"},
        {"buy.cost", "cannot be run now"},
        {"work.run.2", "cannot be run now"},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        wits_table *answer = trace(game, ada, expected[i][0]);
        assert_contains(text_at(answer, "text"), expected[i][1]);
        assert_int_equal(count_at(answer, "calls"), i < 2 ? 2 : i < 4);
        wits_table_release(answer);
    }
    wits_table *answer = trace(game, game_agent(game, "Cy", "lord"), "work.cost");
    assert_string_equal(text_at(answer, "calls.1.result"), "77");
    wits_table_release(answer);
    answer = trace(game, game_agent(game, "Di", "trader"), "haggle.check");
    assert_int_equal(number_at(answer, "calls.1.line"), 10);
    wits_table_release(answer);
    assert_null(wits_trace(game->ai, ada, "buy.chek"));
    assert_contains(wits_last_error(game->ai), "did you mean \"buy.check\"");
    assert_null(wits_trace(game->ai, ada, "work.run"));
    assert_contains(wits_last_error(game->ai), "work.run.1, work.run.2");
    game_end(game);
}

TEST(goal_and_action_of_one_name_keep_their_callbacks_apart)
{
    test_game *game = game_start("wits.facts { done = false }\n"
                                 "wits.action 'rest' { effects = { done = true }, stop = function() end }\n"
                                 "wits.goal 'rest' { wants = { done = true }, stop = function() end }\n"
                                 "wits.character 'any' { goals = { 'rest' }, actions = { 'rest' } }",
                                 NULL);
    wits_table *scripts = wits_describe_scripts(game->ai);
    assert_int_equal(count_at(scripts, "callbacks"), 2);
    assert_string_equal(text_at(scripts, "callbacks.1.name"), "rest.stop");
    assert_string_equal(text_at(scripts, "callbacks.1.kind"), "action");
    assert_string_equal(text_at(scripts, "callbacks.2.name"), "goal.rest.stop");
    wits_table_release(scripts);
    game_end(game);
}

TEST(any_member_of_a_squad_finds_its_tactics_callback)
{
    test_game *game =
        game_start("wits.tactic 'huddle' { priority = function() return 0 end,\n"
                   "  roles = { { name = 'all', min = 2, max = 2 } }, stages = { { name = 'wait', lasts = 1 } } }\n"
                   "wits.character 'any' { tactics = { 'huddle' } }",
                   NULL);
    wits_recorder_config config = wits_default_recorder_config();
    wits_recorder *recorder = wits_record(game->ai, &config);
    wits_id members[] = {game_agent(game, "Ada", "any"), game_agent(game, "Bo", "any")};
    game_run(game, 3);
    wits_replay *replay = open_at(recorder, INFINITY);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        wits_table *answer = wits_replay_trace(replay, members[i], "huddle.priority", 0, INFINITY);
        assert_contains(text_at(answer, "text"), "huddle.priority(Ada) returns 0");
        wits_table_release(answer);
    }
    wits_replay_close(replay);
    game_end(game);
}

TEST(why_not_names_the_line_that_refused)
{
    test_game *game = game_start(workshop, NULL);
    const char *const cases[][2] = {{"smith", "buy"}, {"trader", "haggle"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wits_id agent = game_agent(game, cases[i][0], cases[i][0]);
        game_ticks(game, 1);
        wits_table *answer = wits_why_not(game->ai, agent, cases[i][1]);
        assert_int_equal(number_at(answer, "goals.1.obstacle.line"), 10);
        wits_table_release(answer);
    }
    game_end(game);
}

/* The text of the trace of a fact's function with this body. It lasts until the next. */
static const char *trace_body(const char *body)
{
    static char words[1 << 16];
    char source[2000];
    snprintf(source, sizeof source, "wits.facts { probe = function(agent)\n%s\nend }\nwits.character 'any' {}", body);
    test_game *game = game_start(source, NULL);
    wits_table *answer = trace(game, game_agent(game, "Ada", "any"), "facts.probe");
    wits_format(words, sizeof words, "%s", text_at(answer, "text"));
    wits_table_release(answer);
    game_end(game);
    return words;
}

TEST(values_are_short_and_on_one_line)
{
    static const char *const cases[][2] = {
        {"local s = 'a\\n\\27[2J\\0\"'\nreturn s", "-- s = \"a\\n\\027[2J\\000\\\"\"\n"},
        {"local s = ('x'):rep(9999)\nreturn 1", "xxx...\"\n"},
        {"local t = { 1, 2, z = 1, a = { b = { 1 } } }\nreturn 1", "t = {1, 2, a = {b = {...}}, z = 1}\n"},
        {"local t = { 1, 2, 3, 4, 5, 6, 7 }\nreturn 1", "t = {1, 2, 3, 4, 5, 6, ...}\n"},
        {"local t = {}\nt.t = t\nreturn 1", "t = {t = {t = {...}}}\n"},
        {"local t = setmetatable({}, { __index = error, __tostring = error })\nreturn 1", "t = {}\n"},
        {"local n = 0\nfor i = 1, 9 do\nn = n + i\nend\nreturn n",
         "9x n = n + i\n             -- n = 1\n             -- n = 3\n             -- n = 6\n             -- ...\n"
         "             -- n = 45\n"},
        {"local ok = pcall(function()\nerror('no')\nend)\nlocal after = 1\nreturn after", "-- after = 1\n"},
        {"local n = coroutine.wrap(function() coroutine.yield(4) end)()\nreturn n", "-- n = 4\n"},
        {"local a = nil\nreturn a.b", "fails: "},
        {"while true do\nlocal x = 1\nend", "some of what it ran is not shown"},
        {"local function dig(n) return n > 0 and 1 + dig(n - 1) or 0 end\nreturn dig(100)", "probe(Ada) returns 100"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(trace_body(cases[i][0]), cases[i][1]);
}

TEST(replay_shows_a_stage_as_it_last_ran_and_stays_where_it_is)
{
    test_game *game = game_start(workshop, NULL);
    wits_recorder_config ring = wits_default_recorder_config();
    ring.snapshot_every = 1;
    wits_recorder *recorder = wits_record(game->ai, &ring);
    game->obliging = true;
    game_place(game, "near", "bench", 2, 0);
    wits_id ada = game_agent(game, "Ada", "smith");
    game_run(game, 5);
    wits_replay *replay = open_at(recorder, INFINITY);
    wits_table *answer = wits_replay_trace(replay, ada, "work.run.2", 0, INFINITY);
    assert_contains(text_at(answer, "text"), "agent.vars.shifts = nil; agent.vars.shifts becomes 1");
    assert_in_range(number_at(answer, "calls.1.time") * 100, 50, 80);
    assert_true(wits_replay_time(replay) == wits_time(game->ai));
    assert_int_equal(game_var(game, ada, "shifts").as.integer, 1);
    wits_table_release(answer);

    answer = wits_replay_trace(replay, ada, "work.run.2", 3.5, INFINITY);
    assert_int_equal(count_at(answer, "calls"), 0);
    assert_in_range(number_at(answer, "from") * 10, 25, 35);
    assert_false(table_at(answer, "is_first").as.boolean);
    wits_table_release(answer);
    for (int pass = 0; pass < 2; pass++) {
        answer = wits_replay_trace(replay, ada, "work.run.2", 0, pass ? INFINITY : 0.4);
        assert_int_equal(count_at(answer, "calls"), 0);
        assert_true(table_at(answer, "is_first").as.boolean);
        wits_table_release(answer);
        wits_replay_seek(replay, 0.4);
    }
    assert_null(wits_replay_trace(replay, ada, "nothing", 0, INFINITY));
    assert_null(wits_replay_trace(replay, ada, NULL, 0, INFINITY));
    wits_replay_close(replay);
    game_end(game);
}

TEST(traces_that_go_on_from_each_other_say_what_each_would_alone)
{
    test_game *game = game_start(workshop, NULL);
    wits_recorder_config ring = wits_default_recorder_config();
    ring.snapshot_every = 1;
    wits_recorder *recorder = wits_record(game->ai, &ring);
    game->obliging = true;
    game_place(game, "near", "bench", 2, 0);
    wits_id smiths[] = {game_agent(game, "Ada", "smith"), game_agent(game, "Bo", "smith")};
    game_run(game, 3);
    wits_replay *replay = open_at(recorder, INFINITY);
    size_t calls = 0;
    for (int i = 0; i < 40; i++) {
        double to = i % 16 * 0.1 - (i % 7 == 6 ? 0.4 : 0);
        wits_id agent = smiths[i / 9 % 2];
        const char *name = i / 13 % 2 ? "work.run.1" : "work.run.2";
        wits_replay *fresh = open_at(recorder, INFINITY);
        wits_table *alone = wits_replay_trace(fresh, agent, name, 0, to);
        wits_table *continued = wits_replay_trace(replay, agent, name, 0, to);
        assert_string_equal(text_at(continued, "text"), text_at(alone, "text"));
        calls += (size_t)count_at(continued, "calls");
        wits_table_release(alone);
        wits_table_release(continued);
        wits_replay_close(fresh);
    }
    assert_true(calls > 5);
    wits_replay_close(replay);
    game_end(game);
}

/* The handler counts until the budget stops it, and the next one tells how far it got. Each agent wastes a different
 * number of instructions first, so that the budget runs out at every point of the loop. */
static const char racing[] =
    "local function step(...) return select('#', ...) end\n"
    "wits.facts { lit = function(agent)\n  local n = step(1, 2)\n  return n > 1\nend }\n"
    "wits.character 'racer' { on = {\n"
    "  race = function(agent)\n"
    "    for _ = 1, agent.vars.waste do end\n"
    "    local lit = agent.facts.lit\n"
    "    local next_lap = coroutine.wrap(function() while true do coroutine.yield(1) end end)\n"
    "    for lap = 1, agent.vars.laps do\n"
    "      pcall(error, 'caught')\n"
    "      agent.vars.lap = lap + step() * next_lap()\n"
    "    end\n"
    "    agent:emit('finished')\n"
    "  end,\n"
    "  tell = function(agent) agent:emit('lap_' .. tostring(agent.vars.lap)) end } }\n";

enum {
    RACERS = 60
};

/* Gives the log without the folder's name, for the caller to free. `name` is of the callback to trace, or NULL. */
static char *race(const char *name, double *instructions)
{
    wits_config config = wits_default_config();
    config.instructions_per_callback = 2000;
    test_game *game = game_start(racing, &config);
    tracer *follower = game->ai->game.tracer = name ? wits_tracer_create(&game->ai->memory, name, WITS_NONE) : NULL;
    game->expects_errors = true;
    for (int i = 0; i < RACERS; i++) {
        wits_id racer = game_agent(game, "racer", "racer");
        wits_set_var(game->ai, racer, "waste", wits_integer(i * 7));
        wits_set_var(game->ai, racer, "laps", wits_integer(84));
        wits_signal(game->ai, racer, "race", NULL);
        wits_signal(game->ai, racer, "tell", NULL);
        game_ticks(game, 1);
    }
    assert_logged_between(game, "finished", 5, RACERS - 5);
    assert_true(!follower || wits_tracer_has_calls(follower));
    *instructions = game_statistic(game, "script_instructions");
    char *log = calloc(game->log_length + 1, 1);
    for (const char *line = game->log; *line; line += strcspn(line, "\n") + 1) {
        const char *file = strstr(line, "main.lua");
        const char *start = file && file < line + strcspn(line, "\n") ? file : line;
        memcpy(log + strlen(log), start, strcspn(start, "\n") + 1);
    }
    game->ai->game.tracer = NULL;
    wits_tracer_destroy(follower);
    game_end(game);
    return log;
}

TEST(traced_game_gives_the_same_events_even_at_the_edge_of_the_budget)
{
    double plain_instructions, traced_instructions;
    char *plain = race(NULL, &plain_instructions);
    assert_contains(plain, "ran past the budget");
    const char *const names[] = {"racer.on.race", "facts.lit"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *traced = race(names[i], &traced_instructions);
        assert_string_equal(traced, plain);
        assert_true(traced_instructions == plain_instructions);
        free(traced);
    }
    free(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trace_has_the_lines_that_ran_and_their_values),
        cmocka_unit_test(callback_runs_with_the_arguments_and_only_when_a_think_would),
        cmocka_unit_test(goal_and_action_of_one_name_keep_their_callbacks_apart),
        cmocka_unit_test(any_member_of_a_squad_finds_its_tactics_callback),
        cmocka_unit_test(why_not_names_the_line_that_refused),
        cmocka_unit_test(values_are_short_and_on_one_line),
        cmocka_unit_test(replay_shows_a_stage_as_it_last_ran_and_stays_where_it_is),
        cmocka_unit_test(traces_that_go_on_from_each_other_say_what_each_would_alone),
        cmocka_unit_test(traced_game_gives_the_same_events_even_at_the_edge_of_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
