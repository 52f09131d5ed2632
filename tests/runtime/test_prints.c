/* What a callback is doing: its prints, the tracebacks of its errors, and its share of the profile. */
#include "helpers/game.h"
#include "support/array.h"

#include <stdio.h>
#include <string.h>

/* Its function runs once for each signal "poke", and starts on line 3. */
static test_game *start_with_handler(const char *before, const char *body)
{
    char script[2000];
    snprintf(script, sizeof script, "%s\nwits.character 'guard' { on = { poke = function(agent)\n%s\nend } }\n", before,
             body);
    return game_start(script, NULL);
}

static void poke(test_game *game, wits_id agent, int times)
{
    for (int i = 0; i < times; i++) {
        assert_int_equal(wits_signal(game->ai, agent, "poke", NULL), WITS_OK);
        game_ticks(game, 1);
    }
}

/* The new prints, as "name text xcount;". Moves `*after` on. */
static const char *read_prints(test_game *game, uint64_t *after)
{
    static char lines[4000];
    wits_table *answer = wits_prints(game->ai, *after);
    const wits_table *list = wits_to_table(table_at(answer, "prints"));
    lines[0] = '\0';
    for (size_t i = 0; i < wits_table_count(list); i++) {
        const wits_table *row = wits_to_table(wits_table_value(list, i));
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%s %s x%.0f;",
                 wits_to_string(table_at(row, "name"), "-"), text_at(row, "text"), number_at(row, "count"));
    }
    *after = (uint64_t)number_at(answer, "latest");
    wits_table_release(answer);
    return lines;
}

static void print_has_its_agent_time_and_line(void **state)
{
    (void)state;
    test_game *game = start_with_handler("print('loading')", "print('ammo', 3)");
    wits_id adams = game_agent(game, "Adams", "guard");
    game_ticks(game, 59);
    poke(game, adams, 1);
    wits_table *answer = wits_prints(game->ai, 0);
    assert_string_equal(text_at(answer, "prints.1.text"), "loading");
    assert_int_equal(table_at(answer, "prints.1.agent").type, WITS_NIL);
    assert_string_equal(text_at(answer, "prints.2.text"), "ammo\t3");
    assert_string_equal(text_at(answer, "prints.2.name"), "Adams");
    assert_true(wits_to_id(table_at(answer, "prints.2.agent")) == adams);
    assert_non_null(strstr(text_at(answer, "prints.2.file"), "main.lua"));
    assert_int_equal(number_at(answer, "prints.2.line"), 4);
    assert_true(number_at(answer, "prints.2.time") == wits_time(game->ai));
    wits_table_release(answer);
    game_end(game);
}

static void repeats_are_counted_and_are_news_at_each_power_of_ten(void **state)
{
    (void)state;
    test_game *game = start_with_handler("", "for _, arg in ipairs { 'a', 'b' } do print(arg) end");
    wits_id adams = game_agent(game, "Adams", "guard");
    uint64_t after = 0;
    poke(game, adams, 1);
    assert_string_equal(read_prints(game, &after), "Adams a x1;Adams b x1;");
    poke(game, adams, 8);
    assert_string_equal(read_prints(game, &after), "");
    poke(game, adams, 1);
    assert_string_equal(read_prints(game, &after), "Adams a x10;Adams b x10;");
    poke(game, adams, 2);
    poke(game, game_agent(game, "Brook", "guard"), 1);
    assert_string_equal(read_prints(game, &after), "Brook a x1;Brook b x1;");
    assert_string_equal(read_prints(game, &(uint64_t){0}), "Adams a x12;Adams b x12;Brook a x1;Brook b x1;");
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    poke(game, adams, 1);
    assert_string_equal(read_prints(game, &after), "Adams a x1;Adams b x1;");
    game_end(game);
}

static void value_that_comes_back_is_not_a_repeat(void **state)
{
    (void)state;
    test_game *game = start_with_handler("", "print(agent.vars.mood)");
    wits_id adams = game_agent(game, "Adams", "guard");
    const char *moods[] = {"calm", "calm", "angry", "calm"};
    for (size_t i = 0; i < COUNT_OF(moods); i++) {
        wits_set_var(game->ai, adams, "mood", wits_string(moods[i]));
        poke(game, adams, 1);
    }
    assert_string_equal(read_prints(game, &(uint64_t){0}), "Adams calm x2;Adams angry x1;Adams calm x1;");
    game_end(game);
}

static void flood_keeps_the_newest_and_counts_the_rest(void **state)
{
    (void)state;
    test_game *game = start_with_handler("", "for i = 1, 1500 do print(i) end print(('\\u{e9}'):rep(900))");
    poke(game, game_agent(game, "Adams", "guard"), 1);
    wits_table *answer = wits_prints(game->ai, 7);
    assert_int_equal(number_at(answer, "missed"), 1501 - 1024 - 7);
    assert_string_equal(text_at(answer, "prints.1.text"), "478");
    assert_int_equal(strlen(text_at(answer, "prints.1024.text")), 1003);
    wits_table_release(answer);
    answer = wits_prints(game->ai, UINT64_MAX);
    assert_int_equal(wits_table_count(wits_to_table(table_at(answer, "prints"))), 0);
    wits_table_release(answer);
    game_end(game);
}

static void load_drops_the_prints_of_the_abandoned_future(void **state)
{
    (void)state;
    test_game *game = start_with_handler("", "agent.vars.n = (agent.vars.n or 0) + 1 print(agent.vars.n)");
    wits_id adams = game_agent(game, "Adams", "guard");
    poke(game, adams, 1);
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(game->ai, &bytes, &length), WITS_OK);
    poke(game, adams, 2);
    assert_int_equal(wits_load(game->ai, bytes, length), WITS_OK);
    poke(game, adams, 1);
    assert_string_equal(read_prints(game, &(uint64_t){0}), "Adams 1 x1;Adams 2 x1;");
    game_end(game);
}

static void question_prints_nothing_but_a_planning_problem_does(void **state)
{
    (void)state;
    test_game *game = game_start("wits.facts { done = false }\n"
                                 "wits.action 'act' { effects = { done = true }, cost = function() print('priced') "
                                 "return 1 end }\nwits.character 'guard' { actions = { 'act' } }",
                                 NULL);
    wits_id adams = game_agent(game, "Adams", "guard");
    wits_problem *problem = wits_problem_create(game->ai, adams);
    wits_problem_want(problem, "done", WITS_EQUAL, wits_boolean(true));
    assert_non_null(wits_problem_solve(problem, 0));
    wits_table_release(wits_why_not(game->ai, adams, "act"));
    assert_string_equal(read_prints(game, &(uint64_t){0}), "Adams priced x1;");
    wits_problem_destroy(problem);
    game_end(game);
}

/* The first error's traceback, without the folder. */
static const char *traceback_of(test_game *game)
{
    static char lines[4000];
    wits_table *errors = wits_errors(game->ai);
    lines[0] = '\0';
    for (const char *at = text_at(errors, "1.traceback"); *at; at += strcspn(at, "\n"), at += *at != '\0') {
        const char *file = *at == '.' && at[1] == '.' ? at : strstr(at, "main.lua");
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%.*s|", (int)strcspn(file, "\n"), file);
    }
    wits_table_release(errors);
    return lines;
}

static void traceback_leads_from_the_error_to_the_callback(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"local function half(n) return n / 2 end", "local n = half(nil)",
         "main.lua:2: in function half|main.lua:4: in guard.on.poke|"},
        {"local function half(n) return n / 2 end", "return half(nil)",
         "main.lua:2: in the function that starts on line 2|main.lua:3: in guard.on.poke|"},
        {"local function spin() while true do end end", "spin()",
         "main.lua:2: in function spin|main.lua:4: in guard.on.poke|"},
        {"", "error({})", "main.lua:4: in guard.on.poke|"},
        {"local function dig(n) if n == 0 then error('deep') end dig(n - 1) end", "dig(40)",
         "main.lua:2: in function dig|...|main.lua:3: in guard.on.poke|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_game *game = start_with_handler(cases[i][0], cases[i][1]);
        game->expects_errors = true;
        poke(game, game_agent(game, "Adams", "guard"), 1);
        const void *bytes;
        size_t length;
        assert_int_equal(wits_save(game->ai, &bytes, &length), WITS_OK);
        assert_int_equal(wits_load(game->ai, bytes, length), WITS_OK);
        const char *lines = traceback_of(game);
        assert_string_equal(strstr(lines, "...") ? lines + 15 * strlen("main.lua:2: in function dig|") : lines,
                            cases[i][2]);
        game_end(game);
    }
}

static void error_event_carries_the_traceback(void **state)
{
    (void)state;
    test_game *game = start_with_handler("", "error('no')");
    wits_signal(game->ai, game_agent(game, "Adams", "guard"), "poke", NULL);
    wits_tick(game->ai, 0.1);
    const wits_event *event = wits_next_event(game->ai);
    assert_int_equal(event->type, WITS_EVENT_ERROR);
    assert_non_null(strstr(text_at(event->values, "traceback"), "main.lua:4: in guard.on.poke"));
    game_end(game);
}

static void load_error_names_its_callers(void **state)
{
    (void)state;
    const char *errors = game_load_errors("local function half(n) return n / 2 end\nlocal x = half(nil)\n");
    assert_non_null(strstr(errors, "main.lua:2: attempt to perform arithmetic"));
    assert_non_null(strstr(strstr(errors, "; called from "), "main.lua:3"));
    assert_null(strstr(game_load_errors("local function f() error('no', 2) end\nf()\n"), "called from"));
}

static uint64_t stopped_clock(void *user)
{
    (void)user;
    return 0;
}

static void profile_shares_out_every_instruction_once(void **state)
{
    (void)state;
    test_game *game = start_with_handler("wits.facts { lit = function() for _ = 1, 5000 do end return true end }",
                                         "for _ = 1, 1000 do end return agent.facts.lit");
    wits_id adams = game_agent(game, "Adams", "guard");
    double before = game_statistic(game, "script_instructions");
    wits_set_clock(game->ai, stopped_clock, NULL);
    poke(game, adams, 3);
    wits_table *profile = wits_take_profile(game->ai);
    const wits_table *list = wits_to_table(table_at(profile, "callbacks"));
    double total = 0;
    assert_int_equal(wits_table_count(list), 2);
    for (size_t i = 0; i < 2; i++) {
        const wits_table *row = wits_to_table(wits_table_value(list, i));
        bool is_fact = strcmp(text_at(row, "name"), "facts.lit") == 0;
        assert_true(is_fact || strcmp(text_at(row, "name"), "guard.on.poke") == 0);
        assert_in_range(number_at(row, "instructions") / number_at(row, "calls"), is_fact ? 4900 : 900,
                        is_fact ? 5300 : 1400);
        total += number_at(row, "instructions");
    }
    assert_true(total == game_statistic(game, "script_instructions") - before);
    wits_table_release(profile);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(print_has_its_agent_time_and_line),
        cmocka_unit_test(repeats_are_counted_and_are_news_at_each_power_of_ten),
        cmocka_unit_test(value_that_comes_back_is_not_a_repeat),
        cmocka_unit_test(flood_keeps_the_newest_and_counts_the_rest),
        cmocka_unit_test(load_drops_the_prints_of_the_abandoned_future),
        cmocka_unit_test(question_prints_nothing_but_a_planning_problem_does),
        cmocka_unit_test(traceback_leads_from_the_error_to_the_callback),
        cmocka_unit_test(error_event_carries_the_traceback),
        cmocka_unit_test(load_error_names_its_callers),
        cmocka_unit_test(profile_shares_out_every_instruction_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
