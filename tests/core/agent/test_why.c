/* Why: history, explanations and warnings. */
#include "helpers/game.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const rules =
    "wits.facts { armed = wits.external(false), loaded = false, hit = wits.outcome, rested = false, waved = false }\n"
    "local function play(a) a:animate('x') end\n"
    "wits.action 'reload' { requires = { armed = true }, effects = { loaded = true }, run = play,\n"
    "  check = function(a) return not a.vars.burning, 'on fire' end }\n"
    "wits.action 'shoot' { requires = { loaded = true }, effects = { hit = true }, run = play,\n"
    "  cost = function() return 1 + math.random() * 0 end }\n"
    "wits.action 'club' { cost = 5, requires = { armed = true }, effects = { hit = true }, run = play, check = "
    "function(a) return not a.vars.burning end }\n"
    "wits.action 'sleep' { effects = { rested = true }, run = play }\n"
    "wits.action 'wave' { effects = { waved = true } }\n"
    "wits.goal 'kill' { wants = { hit = true }, priority = function() return 0.5 + math.random() / 100 end }\n"
    "wits.goal 'rest' { wants = { rested = true }, priority = 0 }\n"
    "wits.character 'man' { goals = { 'kill', 'rest' }, actions = { 'reload', 'shoot', 'club', 'sleep', 'wave' } }\n";

TEST(a_soldier_who_stands_still_names_the_fact_that_nothing_provides)
{
    test_game *game = game_start(rules, NULL);
    wits_id man = game_agent(game, "Ada", "man");
    assert_contains(wits_why(game->ai, man), "Ada has yet to think");
    game_run(game, 1);
    const char *why = wits_why(game->ai, man);
    assert_contains(why, "Ada stands still, because there is no goal that it can pursue");
    assert_contains(why, "requires armed = true, which does not hold now and which no action of \"man\" provides");
    assert_contains(why, "priority 0: it is irrelevant");
    wits_table *described = wits_describe(game->ai, man);
    assert_string_equal(text_at(described, "goals.1.verdict"), "no_plan");
    assert_string_equal(text_at(described, "goals.1.obstacle.kind"), "no_provider");
    assert_string_equal(text_at(described, "goals.1.obstacle.fact"), "armed");
    assert_near(number_at(described, "goals.1.obstacle.line"), 2, 0);
    assert_near(number_at(described, "goals.1.line"), 11, 0);
    wits_table_release(described);
    game_end(game);
}

TEST(a_check_that_refuses_is_quoted_with_its_line)
{
    test_game *game = game_start(rules, NULL);
    wits_id man = game_agent(game, "a", "man");
    game_set(game, man, "armed", wits_boolean(true));
    wits_set_var(game->ai, man, "burning", wits_boolean(true));
    game_ticks(game, 1);
    wits_table *answer = wits_why_not(game->ai, man, "shoot");
    assert_string_equal(text_at(answer, "goals.1.verdict"), "blocked");
    assert_string_equal(text_at(answer, "goals.1.obstacle.action"), "reload");
    assert_string_equal(text_at(answer, "goals.1.obstacle.reason"), "on fire");
    assert_near(number_at(answer, "goals.1.obstacle.line"), 5, 0);
    assert_contains(text_at(answer, "text"), "but its check refuses: on fire");
    wits_table_release(answer);
    game_end(game);
}

TEST(why_not_tells_dearer_from_planned_from_serving_another_goal_from_useless)
{
    static const char *const cases[][3] = {
        {"reload", "running", "is running now"},
        {"shoot", "planned", "comes later in the plan"},
        {"club", "unused",
         "for kill: its best plan costs 3 more: club [5]; cost 5 in all, against reload [1], shoot [1]"},
        {"sleep", "unused",
         "for rest, which is not the current goal because it is irrelevant: it is in the best plan: sleep [1]"},
        {"wave", "unused", "it serves none of the goals"},
    };
    test_game *game = game_start(rules, NULL);
    wits_id man = game_agent(game, "a", "man");
    game_set(game, man, "armed", wits_boolean(true));
    game_ticks(game, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wits_table *answer = wits_why_not(game->ai, man, cases[i][0]);
        assert_string_equal(text_at(answer, "status"), cases[i][1]);
        assert_contains(text_at(answer, "text"), cases[i][2]);
        if (strcmp(cases[i][0], "club") == 0)
            assert_near(number_at(answer, "goals.1.extra_cost"), 3, 0);
        wits_table_release(answer);
    }
    assert_null(wits_why_not(game->ai, man, "shot"));
    assert_contains(wits_last_error(game->ai), "has no action \"shot\" (did you mean \"shoot\"?)");
    game_end(game);
}

static size_t history_length(test_game *game, wits_id agent)
{
    wits_table *history = wits_history(game->ai, agent);
    size_t length = wits_table_count(history);
    wits_table_release(history);
    return length;
}

TEST(a_thousand_ticks_with_no_change_add_no_history_and_repeats_are_counted)
{
    test_game *game = game_start(rules, NULL);
    wits_id man = game_agent(game, "a", "man");
    game_ticks(game, 1000);
    assert_int_equal(history_length(game, man), 1);
    game_set(game, man, "armed", wits_boolean(true));
    game_ticks(game, 1000);
    assert_int_equal(history_length(game, man), 2);
    game->obliging = true;
    game_ticks(game, 1000);
    wits_table *history = wits_history(game->ai, man);
    assert_int_equal(wits_table_count(history), 3);
    assert_string_equal(text_at(history, "1.woken_by"), "start");
    assert_string_equal(text_at(history, "2.woken_by"), "fact_changed");
    assert_string_equal(text_at(history, "2.steps.1.name"), "reload");
    assert_near(number_at(history, "2.steps.2.cost"), 1, 0);
    assert_string_equal(text_at(history, "2.ending.reason"), "done");
    assert_near(number_at(history, "3.repeats"), game_count(game, "a plan kill: shoot") - 1, 0);
    wits_table_release(history);
    game_end(game);
}

TEST(history_is_bounded_and_outlives_the_rules_that_it_names)
{
    test_game *game = game_start(rules, NULL);
    wits_id man = game_agent(game, "a", "man");
    game_set(game, man, "armed", wits_boolean(true));
    game->obliging = true;
    for (int i = 0; i < 50; i++) {
        game_set(game, man, "loaded", wits_boolean(false));
        game_ticks(game, 5);
    }
    assert_int_equal(history_length(game, man), 8);
    assert_int_equal(game_reload(game, "wits.character 'man' {}"), WITS_OK);
    wits_table *history = wits_history(game->ai, man);
    assert_contains(text_at(history, "7.text"), "the agent chose kill");
    wits_table_release(history);
    game_end(game);
}

static char *play(uint32_t kept_decisions, bool asking)
{
    wits_config config = wits_default_config();
    config.history_length = kept_decisions;
    test_game *game =
        game_start("wits.facts { done = wits.outcome, lucky = function() return math.random() < 0.7 end }\n"
                   "for _, name in ipairs { 'x', 'y', 'z' } do\n"
                   "  wits.action(name) { requires = { lucky = true }, effects = { done = true }, chance = 0.8,\n"
                   "    cost = function() return math.random() end, run = function(a) a:wait(math.random()) end }\n"
                   "end\n"
                   "wits.goal 'g' { wants = { done = true } }\n"
                   "wits.character 'man' { goals = { 'g' }, actions = { 'x', 'y', 'z' } }\n",
                   &config);
    wits_id man = game_agent(game, "a", "man");
    for (int tick = 0; tick < 600; tick++) {
        game_ticks(game, 1);
        if (!asking)
            continue;
        assert_non_null(wits_why(game->ai, man));
        wits_table_release(wits_why_not(game->ai, man, "z"));
        wits_table_release(wits_describe(game->ai, man));
        wits_table_release(wits_warnings(game->ai));
        game_fact(game, man, "lucky");
    }
    assert_logged_between(game, "action_start z", 2, 600);
    char *log = game->log;
    game->log = NULL;
    game_end(game);
    return log;
}

TEST(keeping_history_and_asking_why_change_no_event)
{
    char *quiet = play(0, false);
    char *questioned = play(8, true);
    assert_string_equal(quiet, questioned);
    free(quiet);
    free(questioned);
}

static const char *warnings_of(const char *script)
{
    static char joined[4096];
    test_game *game = game_start(script, NULL);
    game_agent(game, "a", "man");
    game_run(game, 0.2);
    wits_table *warnings = wits_warnings(game->ai);
    joined[0] = '\0';
    for (size_t i = 0; i < wits_table_count(warnings); i++)
        snprintf(joined + strlen(joined), sizeof joined - strlen(joined), "%s\n",
                 strstr(wits_table_value(warnings, i).as.string, "main.lua"));
    wits_table_release(warnings);
    game_end(game);
    return joined;
}

#define WITH(facts, more, actions)                                                                                     \
    "wits.facts { done = wits.outcome, " facts " }\n"                                                                  \
    "wits.goal 'g' { wants = { done = true } }\n" more "\n"                                                            \
    "wits.character 'man' { goals = { 'g' }, actions = { " actions " } }\n"
#define NEEDS_KEY "wits.action 'open' { requires = { key = true }, effects = { done = true } }"

TEST(warnings_name_what_would_leave_a_character_standing_still)
{
    static const char *const cases[][2] = {
        {WITH("", "", ""),
         "main.lua:3: warning: character \"man\" can never meet goal \"g\": it wants done = true, which none"},
        {WITH("key = false", NEEDS_KEY, "'open'"),
         "main.lua:4: warning: character \"man\" can never use action \"open\": it requires key = true, which none"},
        {WITH("",
              "wits.action 'a' { effects = { done = true } }\nwits.action 'b' { cost = 2, effects = { done = true } }",
              "'a', 'b'"),
         "main.lua:5: warning: character \"man\" uses action \"b\" only after \"a\" has failed: it is always beaten"},
        {WITH("x = false", "wits.action 'a' { effects = { done = true } }\nwits.action 'b' { effects = { x = true } }",
              "'a', 'b'"),
         "main.lua:5: warning: character \"man\" never uses action \"b\": it serves none of its goals"},
        {WITH("", "wits.action 'a' { effects = { done = true } }", ""),
         "action \"a\" can never be used: no character has it"},
        {WITH("", "wits.action 'a' { effects = { done = true }, update = function() end }", "'a'"),
         "`update` is never called"},
        {WITH("", "local n = 0\nwits.action 'a' { effects = { done = true }, run = function() n = n + 1 end }", "'a'"),
         "\"n\""},
        {WITH("key = false", NEEDS_KEY, "'open'"),
         "it wants done = true, which in the end needs key = true, which none"},
        {WITH("", "wits.action 'a' { effects = { done = true }, run = relaod }", "'a'"),
         "main.lua:4: warning: the global \"relaod\" is nil here: is it misspelt?"},
        {WITH("", "wits.action 'a' { effects = { done = true }, cost = COST }\nCOST = 9", "'a'"),
         "it is set only later"},
        {"wits.character 'man' {}", "main.lua:2: warning: character \"man\" has no goals"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(warnings_of(cases[i][0]), cases[i][1]);
}

TEST(a_fact_that_something_else_can_set_draws_no_warning)
{
    assert_string_equal(warnings_of(WITH("key = wits.external(false)", NEEDS_KEY, "'open'")), "");
    assert_string_equal(warnings_of(WITH("key = function() return false end", NEEDS_KEY, "'open'")), "");
    assert_string_equal(warnings_of(WITH("key = true", NEEDS_KEY " SCALE = SCALE or 1", "'open'")), "");
    assert_string_equal(
        warnings_of(WITH("key = false", NEEDS_KEY " local function _(a) a.facts.key = true end", "'open'")), "");
}

TEST(a_base_may_hold_an_action_for_the_goals_of_those_that_extend_it)
{
#define BASE                                                                                                           \
    WITH("x = false", "wits.action 'a' { effects = { done = true } }\nwits.action 'b' { effects = { x = true } }",     \
         "'a', 'b'")
    assert_string_equal(warnings_of(BASE "wits.goal 'h' { wants = { x = true } }\n"
                                         "wits.character 'heir' { extends = 'man', goals = { 'h' } }"),
                        "");
    assert_contains(warnings_of(BASE "wits.character 'heir' { extends = 'man' }"),
                    "character \"heir\" never uses action \"b\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soldier_who_stands_still_names_the_fact_that_nothing_provides),
        cmocka_unit_test(a_check_that_refuses_is_quoted_with_its_line),
        cmocka_unit_test(why_not_tells_dearer_from_planned_from_serving_another_goal_from_useless),
        cmocka_unit_test(a_thousand_ticks_with_no_change_add_no_history_and_repeats_are_counted),
        cmocka_unit_test(history_is_bounded_and_outlives_the_rules_that_it_names),
        cmocka_unit_test(keeping_history_and_asking_why_change_no_event),
        cmocka_unit_test(warnings_name_what_would_leave_a_character_standing_still),
        cmocka_unit_test(a_fact_that_something_else_can_set_draws_no_warning),
        cmocka_unit_test(a_base_may_hold_an_action_for_the_goals_of_those_that_extend_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
