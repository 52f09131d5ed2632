/* Past a limit that drops or ignores something, the user is told which limit it was. */
#include "helpers/game.h"

#include <stdio.h>

static char told[8192]; /* what the log has had */

static void listen(void *user, wits_log_level level, const char *message)
{
    (void)user;
    if (level == WITS_LOG_PRINT)
        snprintf(told + strlen(told), sizeof told - strlen(told), "%s\n", message);
}

static test_game *start_with(const char *script, wits_config config)
{
    told[0] = '\0';
    config.log = listen;
    return game_start(script, &config);
}

static test_game *start(const char *script)
{
    return start_with(script, wits_default_config());
}

/* The log and wits_warnings each say it exactly once. */
static void assert_told(test_game *game, const char *words)
{
    assert_contains(told, words);
    assert_null(strstr(strstr(told, words) + 1, words));
    wits_table *warnings = wits_warnings(game->ai);
    int count = 0;
    for (size_t i = 0; i < wits_table_count(warnings); i++)
        count += strstr(wits_table_value(warnings, i).as.string, words) != NULL;
    wits_table_release(warnings);
    assert_int_equal(count, 1);
}

#define ONE_GOAL(action)                                                                                               \
    "wits.facts { done = wits.outcome } wits.goal 'finish' { wants = { done = true } }\n"                              \
    "wits.action 'try' { effects = { done = true }, " action " }\n"                                                    \
    "wits.character 'c' { goals = { 'finish' }, actions = { 'try' } }\n"

#define CHOOSER(count)                                                                                                 \
    ONE_GOAL("check = function(_, point) return point.x > 64 end, choose = function() local all = {} "                 \
             "for i = 1, " #count " do all[i] = wits.vector(i, 0, 0) end return all end")

TEST(the_65th_choice_is_named_in_the_reason_and_in_a_warning_until_the_next_reload)
{
    test_game *game = start(CHOOSER(65));
    wits_id ada = game_agent(game, "ada", "c");
    wits_table *answer = wits_why_not(game->ai, ada, "try");
    assert_contains(text_at(answer, "text"), "only the first 64 results of the `choose` of try were tried");
    wits_table_release(answer);
    assert_string_equal(told, "");
    game_run(game, 2);
    assert_contains(wits_why(game->ai, ada), "only the first 64 results of the `choose` of try were tried");
    assert_told(game, "main.lua:3: warning: the `choose` of action \"try\" gave more than 64 results");

    assert_int_equal(game_reload(game, CHOOSER(64)), WITS_OK);
    game_run(game, 2);
    assert_null(strstr(wits_why(game->ai, ada), "only the first"));
    wits_table *warnings = wits_warnings(game->ai);
    assert_int_equal(wits_table_count(warnings), 0);
    wits_table_release(warnings);
    game_end(game);
}

TEST(a_list_of_load_errors_that_does_not_fit_says_how_many_are_left_out)
{
    const char *errors = game_load_errors("for i = 1, 150 do wits.goal('g' .. i) { wants = { nothing = true } } end");
    int listed = 0;
    for (const char *at = errors; (at = strstr(at, "nothing")); at++)
        listed++;
    char rest[64];
    snprintf(rest, sizeof rest, "\nand %d more, which the 2048 bytes", 150 - listed);
    assert_in_range(listed, 5, 100);
    assert_contains(errors, rest);
}

TEST(a_search_that_gives_up_names_its_limit)
{
    wits_config config = wits_default_config();
    config.expansions_per_plan = 10;
    test_game *game = start_with("wits.facts { n = wits.int(0, 99) } wits.goal 'count' { wants = { n = 99 } }\n"
                                 "wits.action 'add' { effects = { n = wits.add(1) } }\n"
                                 "wits.character 'counter' { goals = { 'count' }, actions = { 'add' } }\n"
                                 "wits.facts { done = wits.outcome } wits.goal 'finish' { wants = { done = true } }\n"
                                 "local points, names = {}, {} for i = 1, 64 do points[i] = wits.vector(i, 0, 0) end\n"
                                 "for i = 1, 257 do names[i] = 'a' .. i\n"
                                 "  wits.action(names[i]) { effects = { done = true },\n"
                                 "    choose = function() return points end } end\n"
                                 "wits.character 'chooser' { goals = { 'finish' }, actions = names }\n",
                                 config);
    wits_id counter = game_agent(game, "ada", "counter");
    wits_id chooser = game_agent(game, "bob", "chooser");
    game_ticks(game, 5);
    assert_contains(wits_why(game->ai, counter), "its whole budget (`expansions_per_plan`)");
    assert_contains(wits_why(game->ai, chooser), "more than 16384 relevant actions");
    game_end(game);
}

TEST(a_long_chain_of_blame_says_how_many_links_it_leaves_out)
{
    test_game *game = start("local names = {} for i = 1, 21 do wits.facts { ['f' .. i] = false } end\n"
                            "for i = 1, 20 do names[i] = 'a' .. i wits.action(names[i]) {\n"
                            "  requires = { ['f' .. i + 1] = true }, effects = { ['f' .. i] = true } } end\n"
                            "wits.goal 'g' { wants = { f1 = true } }\n"
                            "wits.character 'c' { goals = { 'g' }, actions = names }\n");
    wits_id ada = game_agent(game, "ada", "c");
    game_ticks(game, 2);
    assert_contains(wits_why(game->ai, ada),
                    "a8 would provide that, and so on through 5 more actions, the last of which requires f14 = true");
    game_end(game);
}

TEST(what_one_agents_script_overdoes_is_told)
{
    static const char *const cases[][2] = {
        {ONE_GOAL("cost = function() return 1e16 end"), "the cost of action \"try\" is over 1e+15"},
        {ONE_GOAL("check = function() return false, ('x'):rep(501) end"), "a string of more than 500 bytes"},
        {ONE_GOAL("run = function(a) for i = 1, 17 do a:say('hi', { n = i }) end end") "wits.barks 'b' {"
                                                                                       "{ on = 'hi', say = 'Hi' } } "
                                                                                       "wits.character 'd' { extends = "
                                                                                       "'c', barks = { 'b' } }",
         "more than 16 bark requests waiting"},
        {ONE_GOAL("run = function(a) local all = {} for i = 1, 65 do all[i] = wits.vector(i, 9, 0) end "
                  "a:find_escape(all, { steps = 1 }) a:wait(9) end"),
         "more than 64 points as the threats"},
        {ONE_GOAL("run = function(a) a.vars.n = (a.vars.n or 0) + 1 for i = 1, 500 do "
                  "a:mark('seen', wits.vector(i, a.vars.n, 0), { lasts = 99 }) end end"),
         "more than 4096 marks"},
        {ONE_GOAL("retry_after = 99, run = function(a) a:wait_for('no', 0.1) end, choose = function(a) "
                  "return wits.vector(a.time * 600, 0, 0) end"),
         "more than 64 failed steps barred"},
        {ONE_GOAL("choose = 'q'") "wits.tuning { far = 3 } wits.difficulty 'normal' { tuning = { far = 11 } } "
                                  "wits.query 'q' { from = { grid = 'far', step = 1 } }",
         "the grid of query \"q\" would reach more than 32 steps"},
        {ONE_GOAL("choose = 'q'") "wits.query 'q' { from = function() local all = {} "
                                  "for i = 1, 257 do all[i] = wits.vector(i, 0, 0) end return all end }",
         "the `from` of query \"q\" gave more than 256 candidates"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_game *game = start(cases[i][0]);
        game_agent(game, "ada", strstr(cases[i][0], "'d'") ? "d" : "c");
        for (int second = 0; second < 60 && !*told; second++)
            game_run(game, 1);
        assert_told(game, cases[i][1]);
        game_end(game);
    }
}

TEST(a_fixed_cost_past_the_limit_is_a_warning)
{
    test_game *game = start(ONE_GOAL("cost = 1e20"));
    wits_table *warnings = wits_warnings(game->ai);
    assert_contains(text_at(warnings, "1"), "main.lua:3: warning: action \"try\" costs 1e+15 or more");
    wits_table_release(warnings);
    game_end(game);
}

TEST(a_tenth_noise_at_once_is_told_and_a_ninth_is_not)
{
    test_game *game = start("wits.character 'c' {}");
    game_agent(game, "ada", "c");
    for (int count = 9; count <= 10; count++) {
        assert_string_equal(told, "");
        for (int i = 0; i < count; i++) {
            wits_noise_def noise = wits_default_noise_def();
            noise.position = wits_vec(1, 5 * i, 0);
            noise.radius = 100;
            assert_int_equal(wits_noise(game->ai, &noise), WITS_OK);
        }
        game_run(game, 1);
    }
    assert_told(game, "more than 9 noises, reports and hits reached an agent at once");
    game_end(game);
}

TEST(script_errors_past_the_limit_are_told)
{
    test_game *game = start("wits.character 'c' {}");
    game->expects_errors = true;
    for (int line = 1; line <= 257; line++) {
        char message[32];
        snprintf(message, sizeof message, "game.lua:%d: broken", line);
        assert_string_equal(told, "");
        wits_report_error(game->ai, message);
        game_ticks(game, 1);
    }
    assert_told(game, "more than 256 lines have script errors");
    game_end(game);
}

#define TALKER(reply)                                                                                                  \
    "wits.barks 'b' { cooldown = 0, { on = 'hi', reply = '" reply "', say = { { 'Hi', duration = 0.1 } } },\n"         \
    "  { on = 'ho', reply = 'hi', say = { { 'Ho', duration = 0.1 } } }, { on = 'bye', say = 'Bye' } }\n"               \
    "wits.character 'c' { barks = { 'b' } }"

TEST(an_endless_exchange_and_too_many_who_could_reply_are_told)
{
    static const struct {
        const char *script, *words;
        int allies;
    } cases[] = {{TALKER("ho"), "an exchange reached 8 lines", 1},
                 {TALKER("bye"), "more than 16 allies could reply to \"bye\"", 17}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_game *game = start(cases[i].script);
        for (int ally = 0; ally < cases[i].allies; ally++)
            game_agent(game, "bob", "c");
        assert_int_equal(wits_say(game->ai, game_agent(game, "ada", "c"), "hi", WITS_NONE, NULL), WITS_OK);
        game_run(game, 10);
        assert_told(game, cases[i].words);
        game_end(game);
    }
}

TEST(facts_that_cannot_be_parked_are_told)
{
    test_game *game = start("wits.character 'c' {}");
    wits_id ada = game_agent(game, "ada", "c");
    for (int round = 0; round < 7; round++) {
        char script[128];
        assert_string_equal(told, "");
        snprintf(script, sizeof script,
                 "for i = 0, 199 do wits.facts { ['f%d_' .. i] = false } end wits.character 'c' {}", round);
        assert_int_equal(game_reload(game, script), WITS_OK);
        for (int i = 0; i < 200; i++) {
            snprintf(script, sizeof script, "f%d_%d", round, i);
            game_set(game, ada, script, wits_boolean(true));
        }
        game_ticks(game, 1);
    }
    assert_told(game, "more than 1024 of an agent's facts and cooldowns");
    game_end(game);
}

TEST(a_turn_whose_plans_all_fail_at_once_is_told)
{
    wits_config config = wits_default_config();
    config.turn_based = true;
    test_game *game = start_with(ONE_GOAL("run = function() return 'failed' end, choose = function() local all = {} "
                                          "for i = 1, 20 do all[i] = wits.vector(i, 0, 0) end return all end"),
                                 config);
    assert_int_equal(wits_think(game->ai, game_agent(game, "ada", "c")), WITS_OK);
    game_ticks(game, 1);
    assert_told(game, "8 plans in one turn failed before they gave a command");
    game_end(game);
}

TEST(places_that_wait_for_each_other_are_told)
{
    test_game *game = start(ONE_GOAL(
        "run = function(a) a.vars.needs = a:places('hen')[1].needs end") "wits.place_kind 'hen' { after = 'egg' } "
                                                                         "wits.place_kind 'egg' { after = 'hen' }");
    game_place(game, "hen", "hen", 1, 0);
    game_place(game, "egg", "egg", 2, 0);
    game_agent(game, "ada", "c");
    game_run(game, 1);
    assert_told(game, "more than 8 places wait for each other");
    game_end(game);
}

static void leave_pending(void *user, wits_ray *rays, size_t count, size_t stride)
{
    (void)user, (void)rays, (void)count, (void)stride;
}

static size_t offer_too_many_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    (void)user, (void)agent;
    for (size_t i = 0; i < capacity; i++)
        steps[i] = wits_vec(from.x + 1, from.y + (double)i, 0);
    return capacity + 1;
}

TEST(a_world_that_never_answers_or_offers_too_many_steps_is_told)
{
    wits_world world = wits_default_world();
    wits_config config = wits_default_config();
    world.cast_rays = leave_pending;
    world.find_steps = offer_too_many_steps;
    config.world = &world;
    test_game *game = start_with(
        ONE_GOAL("run = function(a) a:find_escape({ wits.vector(-1, 0, 0) }, { steps = 1 }) a:wait(9) end"), config);
    game_agent(game, "ada", "c");
    game_entity(game, "foe", "blue", 5, 0);
    game_run(game, 4);
    assert_told(game, "the world gave more than 32 steps from one point");
    assert_told(game, "the game left a ray unanswered for 3 s");
    game_end(game);
}

TEST(a_full_shared_board_is_told)
{
    test_game *game =
        start(ONE_GOAL("run = function(a) a.vars.n = (a.vars.n or 0) + 1 "
                       "a:report(a:remember('clue', { kind = 'k' .. a.vars.n, priority = a.vars.n }), 'team') "
                       "a:wait(0.1) end") "wits.memory 'clue' { lasts = 999 }");
    game_agent(game, "ada", "c");
    game_run(game, 30);
    assert_told(game, "shares more than 64 memories");
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_65th_choice_is_named_in_the_reason_and_in_a_warning_until_the_next_reload),
        cmocka_unit_test(a_list_of_load_errors_that_does_not_fit_says_how_many_are_left_out),
        cmocka_unit_test(a_search_that_gives_up_names_its_limit),
        cmocka_unit_test(a_long_chain_of_blame_says_how_many_links_it_leaves_out),
        cmocka_unit_test(what_one_agents_script_overdoes_is_told),
        cmocka_unit_test(a_fixed_cost_past_the_limit_is_a_warning),
        cmocka_unit_test(a_tenth_noise_at_once_is_told_and_a_ninth_is_not),
        cmocka_unit_test(script_errors_past_the_limit_are_told),
        cmocka_unit_test(an_endless_exchange_and_too_many_who_could_reply_are_told),
        cmocka_unit_test(facts_that_cannot_be_parked_are_told),
        cmocka_unit_test(a_turn_whose_plans_all_fail_at_once_is_told),
        cmocka_unit_test(places_that_wait_for_each_other_are_told),
        cmocka_unit_test(a_world_that_never_answers_or_offers_too_many_steps_is_told),
        cmocka_unit_test(a_full_shared_board_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
