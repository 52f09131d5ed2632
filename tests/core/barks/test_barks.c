/* Barks as a designer and a game meet them: written in Lua, and heard through the public API. */
#include "bark_game.h"

#include <stdio.h>

/* ---- Choosing ---- */

TEST(the_most_specific_rule_speaks_and_falls_back_by_tiers)
{
    start("cooldown = 60, { on = 'odd', say = 'up' }, { on = 'odd', context = { what = 'light' }, say = 'light' },"
          "{ on = 'odd', context = { what = 'light', room = 'office' }, say = 'office' }");
    wits_id guard = grunt_at(0);
    static const char *const tiers[] = {"office", "light", "up", ""};
    for (int i = 0; i < 4; i++)
        assert_string_equal(answer_with(guard, "odd", "room", wits_string("office")), tiers[i]);
    assert_string_equal(outcome(guard), "cooling");
}

TEST(rules_match_facts_bounds_and_missing_values)
{
    start("{ on = 'x', context = { n = { wits.at_least(1.5), wits.at_most(3) }, loud = false }, say = 'mid' },"
          "{ on = 'x', context = { n = 7 }, say = 'seven' }, { on = 'x', when = { clips = wits.at_least(2) },"
          "say = 'rich' }, { on = 'x', check = function(_, _, context) return context.n == 9 end, say = 'nine' }");
    wits_id guard = grunt_at(0);
    assert_string_equal(answer_with(guard, "x", "n", wits_integer(2)), "mid");
    assert_string_equal(answer_with(guard, "x", "n", wits_number(7.0)), "seven");
    assert_string_equal(answer_with(guard, "x", "n", wits_integer(9)), "nine");
    assert_string_equal(answer_with(guard, "x", "n", wits_string("2")), "");
    assert_string_equal(answer(guard, "x"), "");
    assert_string_equal(outcome(guard), "no_match");
    wits_set_fact(game.ai, guard, "clips", wits_integer(2));
    assert_string_equal(answer(guard, "x"), "rich");
    assert_string_equal(game.error, "");
}

TEST(rules_match_what_is_believed_and_not_what_is_true)
{
    start("{ on = 'x', target = false, say = 'none' }, { on = 'x', target = { kind = 'intruder', visible = true },"
          "say = 'seen' }, { on = 'x', target = { visible = false, distance = wits.at_most(6) }, say = 'close' },"
          "{ on = 'y', about = { props = { armed = true } }, say = 'gun' }, { on = 'y', about = false, say = 'who' }");
    wits_id guard = grunt_at(0);
    wits_id intruder = add(NULL, "blue", -100, 0);
    wits_set_prop(game.ai, intruder, "armed", wits_boolean(true));
    assert_string_equal(answer(guard, "x"), "none");
    wits_say(game.ai, guard, "y", intruder, NULL);
    assert_heard(1, "who");
    move(intruder, 4, 0);
    run(2);
    assert_string_equal(answer(guard, "x"), "seen");
    move(intruder, -100, 0);
    run(1);
    wits_set_prop(game.ai, intruder, "armed", wits_boolean(false));
    assert_string_equal(answer(guard, "x"), "close");
    wits_say(game.ai, guard, "y", intruder, NULL);
    assert_heard(1, "gun");
}

TEST(a_rule_can_ask_for_the_kind_of_a_noise)
{
    start("{ on = 'heard_noise', about = { kind = 'shot' }, say = 'gun' }, { on = 'heard_noise', say = 'what' }");
    grunt_at(0);
    wits_noise_def noise = wits_default_noise_def();
    noise.position = wits_vec(-3, 0, 0);
    noise.kind = "step";
    wits_noise(game.ai, &noise);
    assert_heard(2, "what");
    noise.kind = "shot";
    wits_noise(game.ai, &noise);
    assert_heard(2, "gun");
}

TEST(among_equals_the_childs_table_speaks_and_then_the_first_written)
{
    assert_string_equal(try_start("cooldown = 60, { on = 'x', say = 'a' }, { on = 'x', say = 'b' },"
                                  "{ on = 'x', specificity = 1, say = 'first' }",
                                  "wits.barks 'alpha' { { on = 'x', say = 'own', cooldown = 60 } }\n"
                                  "wits.character 'veteran' { extends = 'grunt', barks = { 'alpha' } }",
                                  1),
                        "");
    wits_id veteran = add("veteran", "red", 0, 0);
    static const char *const order[] = {"first", "own", "a", "b"};
    for (int i = 0; i < 4; i++)
        assert_string_equal(answer(veteran, "x"), order[i]);
}

TEST(chance_gives_a_rule_its_share_of_requests)
{
    start("{ on = 'x', chance = 0.25, say = 'r' }, { on = 'x', say = 'c' }");
    wits_id guard = grunt_at(0);
    int rare = 0;
    for (int i = 0; i < 400; i++)
        rare += *answer(guard, "x") == 'r';
    assert_in_range(rare, 70, 130);
}

static void draw_lines(const char *rules, uint64_t seed, char *drawn, int count)
{
    assert_string_equal(try_start(rules, "", seed), "");
    wits_id guard = grunt_at(0);
    for (int i = 0; i < count; i++)
        drawn[i] = *answer(guard, "x");
}

TEST(a_bag_gives_every_line_its_weight_before_any_comes_round_again)
{
    char drawn[60];
    draw_lines("{ on = 'x', say = { { 'a', weight = 3 }, 'b', 'c', 'b' } }", 1, drawn, 60);
    for (int bag = 0; bag < 60; bag += 6) {
        int counts[3] = {0};
        for (int i = 0; i < 6; i++)
            counts[drawn[bag + i] - 'a']++;
        assert_true(counts[0] == 3 && counts[1] == 2 && counts[2] == 1);
    }
}

TEST(a_line_does_not_follow_itself_and_the_order_comes_from_the_seed)
{
    char drawn[3][60];
    for (uint64_t i = 0; i < 3; i++)
        draw_lines("{ on = 'x', say = { 'a', 'b', 'c' } }", i / 2, drawn[i], 60);
    for (int i = 1; i < 60; i++)
        assert_int_not_equal(drawn[0][i], drawn[0][i - 1]);
    assert_memory_equal(drawn[0], drawn[1], 60);
    assert_memory_not_equal(drawn[0], drawn[2], 60);
}

TEST(when_the_best_rule_is_used_up_the_next_best_speaks)
{
    char drawn[5] = {0};
    draw_lines("{ on = 'x', say = 'c' }, { on = 'x', when = { hurt = false }, once = true, say = { 'a', 'b' } }", 1,
               drawn, 4);
    assert_true(strcmp(drawn, "abcc") == 0 || strcmp(drawn, "bacc") == 0);
}

TEST(a_once_only_line_is_spent_when_spoken_not_when_chosen)
{
    start("{ on = 'long', say = { { 'long', duration = 5 } } }, { on = 'x', say = { { 'once', once = true } } }");
    wits_id guard = grunt_at(0);
    say(grunt_at(1), "long");
    say(guard, "x");
    assert_heard(6, "long");
    assert_string_equal(outcome(guard), "expired");
    assert_string_equal(answer(guard, "x"), "once");
    assert_string_equal(answer(grunt_at(500), "x"), "");
}

/* ---- Cooldowns ---- */

/* After one has spoken: whether he, an ally beside him, one far off in his group, a stranger and an enemy may. */
static void check_scope(const char *rule, const char *allowed)
{
    for (int asker = 0; asker < 5; asker++) {
        start(rule);
        wits_id cast[] = {grunt_at(0), grunt_at(19), grunt_at(500), grunt_at(21), add("grunt", "blue", 0, 1)};
        wits_set_group(game.ai, cast[0], 7);
        wits_set_group(game.ai, cast[2], 7);
        assert_string_equal(answer(cast[0], "x"), "y");
        assert_int_equal(*answer(cast[asker], "x") == 'y', allowed[asker] == 'y');
        run(8);
        assert_string_equal(answer(cast[0], "x"), "y");
    }
}

TEST(a_cooldown_is_shared_by_allies_in_earshot_unless_the_rule_says_otherwise)
{
    check_scope("{ on = 'x', say = 'y', cooldown = 8 }", "--yyy");
    check_scope("{ on = 'x', say = 'y', cooldown = 8, earshot = 5 }", "-yyyy");
    check_scope("{ on = 'x', say = 'y', cooldown = 8, scope = 'speaker' }", "-yyyy");
    check_scope("{ on = 'x', say = 'y', cooldown = 8, scope = 'squad' }", "-y-yy");
    check_scope("{ on = 'x', say = 'y', cooldown = 8, scope = 'world' }", "-----");
}

TEST(a_cooldown_travels_with_its_speaker_and_outlives_him)
{
    start("{ on = 'x', say = 'y', cooldown = 30 }");
    wits_id first = grunt_at(0);
    assert_string_equal(answer(first, "x"), "y");
    move(first, 0, 100);
    assert_string_equal(answer(grunt_at(101), "x"), "");
    wits_remove(game.ai, first);
    assert_string_equal(answer(grunt_at(1), "x"), "");
}

/* ---- The game and the scripts ---- */

TEST(the_game_can_end_a_line_early_or_hold_it)
{
    start("{ on = 'ask', say = { { 'ask', duration = 2 } }, reply = 'ok' }, { on = 'ok', say = 'ok' }");
    wits_id asker = grunt_at(0);
    grunt_at(1);
    assert_int_equal(wits_finish_bark(game.ai, asker, NULL), WITS_STALE_ID);
    answer(asker, "ask");
    assert_int_equal(wits_finish_bark(game.ai, asker, "another"), WITS_STALE_ID);
    assert_int_equal(wits_hold_bark(game.ai, asker, NULL, NAN), WITS_INVALID);
    assert_int_equal(wits_hold_bark(game.ai, asker, game.line, INFINITY), WITS_OK);
    assert_heard(20, "");
    assert_int_equal(wits_finish_bark(game.ai, asker, game.line), WITS_OK);
    assert_int_equal(wits_finish_bark(game.ai, asker, game.line), WITS_STALE_ID);
    assert_heard(0.1, "ok");
    assert_int_equal(wits_say(game.ai, asker, NULL, WITS_NONE, NULL), WITS_INVALID);
    assert_int_equal(wits_say(game.ai, asker, "ask", 12345, NULL), WITS_STALE_ID);
    assert_int_equal(wits_say(game.ai, 12345, "ask", WITS_NONE, NULL), WITS_STALE_ID);
}

TEST(a_spoken_line_can_write_memory_and_ask_for_more)
{
    assert_string_equal(
        try_start("{ on = 'a', say = 'a', spoken = function(agent) local told = agent:remember('told')\n"
                  "  agent:say('b', told, { n = 1 }); agent:say('c', { n = 2 }); agent:say('d', nil, { n = 3 })\n"
                  "  agent:say('e', agent); agent:say('no such concept') end },"
                  "{ on = 'b', about = true, context = { n = 1 }, say = 'b' }, { on = 'c', context = { n = 2 },"
                  "say = 'c' }, { on = 'd', about = false, context = { n = 3 }, say = 'd' },"
                  "{ on = 'e', check = function(agent, about) return about == agent end, say = 'e' }",
                  "wits.memory 'told' { lasts = 60 }", 1),
        "");
    say(grunt_at(0), "a");
    assert_heard(5, "abcde");
    assert_string_equal(game.error, "");
}

TEST(a_check_that_fails_is_reported_and_the_next_rule_speaks)
{
    start("{ on = 'x', check = function(agent) agent:say('x') end, say = 'bad' }, { on = 'x', say = 'good' }");
    assert_string_equal(answer(grunt_at(0), "x"), "good");
    assert_contains(game.error, "barks.lua:2:");
    assert_contains(game.error, "agent:say");
}

TEST(cooldowns_spent_lines_and_waiting_lines_survive_a_reload)
{
    start("{ on = 'a', say = 'a', cooldown = 60 }, { on = 'b', say = 'b', once = true }, { on = 'd', say = 'old' },"
          "{ on = 'c', id = 'kept', say = 'c', cooldown = 60 }, { on = 'e', say = { { 'e', duration = 2 } } }");
    wits_id guard = grunt_at(0);
    for (char topic[] = "a"; *topic <= 'c'; ++*topic)
        assert_string_equal(answer(guard, topic), topic);
    say(guard, "e");
    assert_string_equal(answer(guard, "d"), "e");
    reload(
        "{ on = 'd', say = 'new' }, { on = 'c', id = 'kept', when = { hurt = false }, say = 'c', cooldown = 60 },"
        "{ on = 'b', when = { hurt = false }, say = 'b', once = true }, { on = 'a', say = 'edited', cooldown = 20 }");
    assert_heard(2, "new");
    for (char topic[] = "a"; *topic <= 'c'; ++*topic)
        assert_string_equal(answer(guard, topic), "");
    run(12);
    assert_string_equal(answer(guard, "a"), "edited");
}

TEST(every_line_is_listed_once_under_the_id_that_its_event_has)
{
    start("earshot = 9, { on = 'x', say = { 'H\\u{e9}!' } },\n{ on = 'x', when = { hurt = true },"
          "say = { 'H\\u{e9}!', { '=1+1', id = 'sum', duration = 2, note = 'drily' } } }");
    answer(grunt_at(0), "x");
    wits_table *lines = wits_list_barks(game.ai);
    assert_int_equal(wits_table_length(lines), 2);
    const wits_table *first = wits_to_table(wits_table_value(lines, 0));
    const wits_table *second = wits_to_table(wits_table_value(lines, 1));
    /* Studios name recordings by these, so the way that they are made never changes. */
    assert_string_equal(game.line, "grunt.x.4530d9bf0d");
    assert_string_equal(wits_table_get(first, "id").as.string, game.line);
    assert_near(wits_table_get(first, "duration").as.number, 0.58, 1e-9);
    assert_string_equal(wits_table_get(second, "id").as.string, "sum");
    assert_string_equal(wits_table_get(second, "text").as.string, "=1+1");
    assert_string_equal(wits_table_get(second, "note").as.string, "drily");
    assert_string_equal(wits_table_get(second, "table").as.string, "grunt");
    assert_string_equal(wits_table_get(second, "concept").as.string, "x");
    assert_contains(wits_table_get(second, "file").as.string, "barks.lua");
    assert_int_equal(wits_table_get(first, "line").as.integer, 2);
    assert_int_equal(wits_table_get(second, "line").as.integer, 3);
    wits_table_release(lines);
}

TEST(a_mistake_in_a_table_is_a_load_error_that_names_it)
{
    static const char *const cases[][2] = {
        {"{ say = 'x' }", "on"},
        {"{ on = 'x' }", "say"},
        {"on = 'x', say = 'y'", "braces of its own"},
        {"'Contact!'", "table"},
        {"{ on = 'x', say = {} }", "0 lines"},
        {"{ on = 'x', say = '' }", "not empty"},
        {"{ on = 'x', say = { 3 } }", "string"},
        {"{ on = 'x', say = { { 'a', 'b' } } }", "one string"},
        {"{ on = 'x', say = { 'a', once = true } }", "once"},
        {"{ on = 'x', say = { { 'a', weight = 101 } } }", "weight"},
        {"{ on = 'x', say = 'a', cooldwon = 1 }", "did you mean \"cooldown\""},
        {"{ on = 'x', say = 'a', cooldown = -1 }", "cooldown"},
        {"{ on = 'x', say = 'a', scope = 'sqad' }", "squad"},
        {"{ on = 'x', say = 'a', when = { hrut = true } }", "did you mean \"hurt\""},
        {"{ on = 'x', say = 'a', about = { visble = true } }", "did you mean \"visible\""},
        {"{ on = 'x', say = 'a', about = { distance = 'far' } }", "wits.at_most"},
        {"{ on = 'x', say = 'a', context = { room = { 'a', 'b' } } }", "wits.at_least"},
        {"{ on = 'copy', say = 'a', reply = 'cpoy' }", "did you mean \"copy\""},
        {"{ on = 'x', say = { { 'a', id = 'one' }, { 'b', id = 'one' } } }", "other words"},
        {"{ on = 'x', say = 'a', id = 'one' }, { on = 'y', say = 'a', id = 'one' }", "has given it to another"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error = try_start(cases[i][0], "", 1);
        assert_contains(error, "barks.lua:2: ");
        assert_contains(error, cases[i][1]);
    }
}

TEST(the_limits_of_a_rule_are_reached_and_not_passed)
{
    static const char format[] = "(function() local rule = { on = 'x', say = {}, context = {} }\n"
                                 "for i = 1, %d do rule.say[i] = 'line ' .. i end\n"
                                 "for i = 1, %d do rule.context['k' .. i] = false end return rule end)()";
    char rules[512];
    snprintf(rules, sizeof rules, format, 1000, 64);
    start(rules);
    assert_contains(answer(grunt_at(0), "x"), "line ");
    snprintf(rules, sizeof rules, format, 1001, 64);
    assert_contains(try_start(rules, "", 1), "1001 lines");
    snprintf(rules, sizeof rules, format, 1000, 65);
    assert_contains(try_start(rules, "", 1), "65 conditions");
}

static size_t size_of_save(void)
{
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(game.ai, &bytes, &length), WITS_OK);
    return length;
}

TEST(lines_and_rules_that_are_edited_away_are_forgotten_past_a_limit)
{
    start("{ on = 'kept', say = 'kept', cooldown = 1e6 }");
    wits_id guard = grunt_at(0);
    assert_string_equal(answer(guard, "kept"), "kept");
    size_t early = 0;
    /* Each edition leaves a rule and two lines behind, so the 1,366th reload after the first passes 4,096. */
    for (int edition = 1000; edition <= 1000 + 1366; edition++) {
        char rules[200];
        snprintf(rules, sizeof rules,
                 "{ on = 'a', say = '%d' }, { on = 'b', id = '%d', say = 'b' }, { on = 'kept', say = 'kept', cooldown "
                 "= 1e6 }",
                 edition, edition);
        reload(rules);
        assert_int_equal(strlen(answer(guard, "a")), 4);
        assert_string_equal(answer(guard, "b"), "b");
        early = edition == 1010 ? size_of_save() : early;
    }
    assert_true(size_of_save() < early);
    assert_string_equal(answer(guard, "kept"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_specific_rule_speaks_and_falls_back_by_tiers),
        cmocka_unit_test(rules_match_facts_bounds_and_missing_values),
        cmocka_unit_test(rules_match_what_is_believed_and_not_what_is_true),
        cmocka_unit_test(a_rule_can_ask_for_the_kind_of_a_noise),
        cmocka_unit_test(among_equals_the_childs_table_speaks_and_then_the_first_written),
        cmocka_unit_test(chance_gives_a_rule_its_share_of_requests),
        cmocka_unit_test(a_bag_gives_every_line_its_weight_before_any_comes_round_again),
        cmocka_unit_test(a_line_does_not_follow_itself_and_the_order_comes_from_the_seed),
        cmocka_unit_test(when_the_best_rule_is_used_up_the_next_best_speaks),
        cmocka_unit_test(a_once_only_line_is_spent_when_spoken_not_when_chosen),
        cmocka_unit_test(a_cooldown_is_shared_by_allies_in_earshot_unless_the_rule_says_otherwise),
        cmocka_unit_test(a_cooldown_travels_with_its_speaker_and_outlives_him),
        cmocka_unit_test(the_game_can_end_a_line_early_or_hold_it),
        cmocka_unit_test(a_spoken_line_can_write_memory_and_ask_for_more),
        cmocka_unit_test(a_check_that_fails_is_reported_and_the_next_rule_speaks),
        cmocka_unit_test(cooldowns_spent_lines_and_waiting_lines_survive_a_reload),
        cmocka_unit_test(every_line_is_listed_once_under_the_id_that_its_event_has),
        cmocka_unit_test(a_mistake_in_a_table_is_a_load_error_that_names_it),
        cmocka_unit_test(the_limits_of_a_rule_are_reached_and_not_passed),
        cmocka_unit_test(lines_and_rules_that_are_edited_away_are_forgotten_past_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, stop);
}
