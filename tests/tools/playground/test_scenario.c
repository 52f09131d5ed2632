/* Reading scenario.lua: what it may say, and how each mistake is reported. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "playground/game.h"

#include <stdio.h>

/* The rules under test start on line 3. */
static const char preamble[] = "local game = require 'game.common'\n"
                               "game.scenario { level = 'level.txt', markers = { g = 'guard', x = 'waypoint' } }\n";
static const char guard[] = "\ngame.cast 'guard' { body = 'human' }";

static game *create(const char *text, size_t length, const char *level_text, wits_error *error)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write_bytes(&folder, "scenario.lua", text, length);
    folder_write(&folder, "level.txt", level_text);
    folder_write(&folder, "ai/idle.lua", "require('wits').character 'idler' {}");
    game *play = game_create(&(game_options){.scenario = folder.path}, error);
    folder_delete(&folder);
    return play;
}

static game *create_with(const char *rules, const char *level_text, wits_error *error)
{
    char text[2048];
    snprintf(text, sizeof text, "%s%s%s", preamble, rules, strstr(rules, "cast 'guard'") ? "" : guard);
    return create(text, strlen(text), level_text, error);
}

static void assert_refused(const char *rules, const char *message)
{
    wits_error error;
    assert_null(create_with(rules, "g.x", &error));
    assert_contains(error.message, message);
}

TEST(an_unknown_key_or_name_is_reported_on_its_own_line_with_the_nearest_spelling)
{
    assert_refused("game.weapon 'gun' {\n  damage = 1, -- magazin = 2\n  magazin = 3,\n}",
                   "/scenario.lua:5: weapon \"gun\" has unknown key `magazin` (did you mean \"magazine\"?)");
    assert_refused("game.cast 'guard' {\n  body = 'humna' }",
                   "scenario.lua:4: cast \"guard\" names unknown body \"humna\" (did you mean \"human\"?)");
    assert_refused("game.cast 'guard' { body = 'human', items = {\n clip = 1 } }",
                   "scenario.lua:4: cast \"guard\" names unknown item \"clip\" (did you mean \"clips\"?)");
    assert_refused("game.wepon 'gun' {}", "scenario.lua:3: there is no game.wepon (did you mean \"game.weapon\"?)");
    assert_refused("game.body 'b' { extends = 'humen' }", "scenario.lua:3: \"extends\" names no body defined above: "
                                                          "\"humen\" (did you mean \"human\"?)");
    assert_refused("game.cast 'guard' { body = 'human', character = 'idlr' }", "(did you mean \"idler\"?)");
}

TEST(a_mistake_in_a_list_is_reported_on_the_line_of_that_entry)
{
    assert_refused("game.animation 'a' { seconds = 1, effects = {\n{ 'hurt' },\n{ 'hurt', thing = 'fire' } } }",
                   "scenario.lua:5: animation \"a\" has unknown key `effects[2].thing`");
    assert_refused("game.animation 'a' { seconds = 1, effects = {\n{ 'drop' },\n{ 'spawn' } } }",
                   "scenario.lua:5: animation \"a\" has no `thing` in `effects[2]`");
    assert_refused("game.cast 'guard' { body = 'human', steps = {\n{ 'walk', to = 'x' },\n{ 'walk', to = 'x2' } } }",
                   "scenario.lua:5: nothing in the level is called \"x2\" (did you mean \"x1\"?)");
    assert_refused("game.cast 'guard' { body = 'human', steps = {\n{ 'throw_lur' } } }",
                   "scenario.lua:4: cast \"guard\" has unknown value \"throw_lur\" for `steps[1][1]` (did you mean "
                   "\"throw_lure\"?)");
    assert_refused("game.cast 'guard' { body = 'human', steps = { { 'repeat' } } }", "which is not before it");
}

TEST(a_value_of_the_wrong_type_or_size_is_refused)
{
    assert_refused("game.pace 'p' { speed = '3' }", "needs a number for `speed`, not \"3\"");
    assert_refused("game.pace 'p' { speed = 0/0 }", "needs a number from 0.01 to 30 for `speed`");
    assert_refused("game.item 'i' { most = 1.5 }", "needs a whole number for `most`");
    assert_refused("game.thing 't' { symbol = 'ab' }", "one printable ASCII character");
    assert_refused("game.thing 't' { uses = { use = 'look' } }", "has the key `use` in `uses`, which is a list");
    assert_refused("game.thing 't' { uses = { [2] = 'look' } }", "not a list with a nil in it");
    assert_refused("game.thing 't' { props = { a = {} } }", "a boolean, a number or a string");
    assert_refused("game.thing 't' { 'door' }", "has an entry without a key");
    assert_refused("game.thing 't' {}\ngame.thing 't' {}", "scenario.lua:4: thing \"t\" is already defined, on line 3");
    assert_refused("for i = 1, 15 do game.item('i' .. i) {} end", "at most 16 of game.item");
}

TEST(a_scenario_cannot_reach_the_system_or_run_for_ever)
{
    assert_refused("os.remove('x')", "scenario.lua:3: attempt to index a nil value (global 'os')");
    assert_refused("io.open('x')", "(global 'io')");
    assert_refused("require 'os'", "scenario.lua:3: unknown module \"os\"; a scenario can require");
    assert_refused("while true do end", "scenario.lua:3: ran past the budget of 10000000 instructions");
    assert_refused("local s = 'x' while true do s = s .. s end", "scenario.lua:3: out of memory");
    assert_refused("error({})", "scenario.lua:3: error was given a table value instead of a message");
}

TEST(a_marker_without_a_meaning_is_reported_in_the_level)
{
    wits_error error;
    assert_null(create_with("", "g..\n..q", &error));
    assert_contains(error.message, "level.txt:2: the marker \"q\" has no meaning");
}

TEST(a_rule_replaces_a_common_one_and_false_drops_what_it_would_inherit)
{
    wits_error error;
    game *play = create_with("game.weapon 'rifle' { extends = 'rifle', damage = 99, ammunition = false }", "g", &error);
    assert_non_null(play);
    const weapon_rule *rifle = &play->rules->weapons.items[scenario_find(play->rules, RULE_WEAPON, "rifle")];
    assert_near(rifle->damage, 99, 0);
    assert_int_equal(rifle->magazine, 15);
    assert_int_equal(rifle->ammunition, NO_INDEX);
    game_destroy(play);
}

TEST(a_file_with_a_byte_order_mark_and_crlf_keeps_its_line_numbers)
{
    static const char text[] = "\xEF\xBB\xBF#!/usr/bin/env lua\r\nlocal game = require 'game'\r\ngame.scenario {\r\n"
                               "  -- levle = 1\r\n  levle = 'level.txt' }";
    wits_error error;
    assert_null(create(text, strlen(text), ".", &error));
    assert_contains(error.message, "scenario.lua:5: game.scenario has unknown key `levle`");
    assert_null(create("l\0o\0c\0", 6, ".", &error));
    assert_contains(error.message, "UTF-16");
    assert_null(create("\nx = \xE2\x80\x9C", 8, ".", &error));
    assert_contains(error.message, "scenario.lua:2: unexpected symbol near '<\\226>' (a curly quote");
    assert_null(create("", 0, ".", &error));
    assert_contains(error.message, "scenario.lua:1: there is no game.scenario");
}

TEST(every_mistake_is_reported_at_once)
{
    const char *rules = "game.pace 'p' {}\ngame.item 'i' { mots = 1 }";
    assert_refused(rules, "scenario.lua:3: pace \"p\" has no `speed`\n");
    assert_refused(rules, "scenario.lua:4: item \"i\" has unknown key `mots`");
}

TEST(a_long_string_that_is_named_many_times_is_refused_at_the_limit)
{
    assert_refused("local s, props = ('x'):rep(1 << 20), {} for i = 1, 999 do props['p' .. i] = s end\n"
                   "game.thing 't' { props = props }",
                   "loading a scenario may take 256 MiB");
}

TEST(whole_numbers_and_text_in_an_older_encoding_are_kept_as_written)
{
    wits_error error;
    game *play = create_with("game.thing 't' { props = { a = 2, b = 2.0, c = 'caf\xE9' } }", "g", &error);
    assert_non_null(play);
    const named_value *props = play->rules->things.items[scenario_find(play->rules, RULE_THING, "t")].props.items;
    assert_int_equal(props[0].value.type, WITS_INTEGER);
    assert_int_equal(props[1].value.type, WITS_NUMBER);
    assert_string_equal(props[2].value.as.string, "caf\xE9");
    game_destroy(play);
}

TEST(a_scenario_requires_its_own_modules_which_are_followed_for_changes)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "scenario.lua", "require('game').scenario { level = 'a.txt', seconds = require 'rules' }");
    folder_write(&folder, "rules/init.lua", "require 'rules.items'; require 'rules/items'; return 7");
    folder_write(&folder, "rules/items.lua", "require('game').item 'coin' { most = 3 }");
    folder_write(&folder, "unused.lua", "error 'never run'");
    wits_error error;
    file_stamps opened = {0};
    scenario *rules = scenario_load_with(folder.path, &(scenario_options){.opened = &opened}, &error);
    assert_non_null(rules);
    assert_near(rules->seconds, 7, 0);
    assert_int_equal(rules->items.items[0].most, 3);
    assert_contains(opened.items[opened.count - 1].path, "/rules/items.lua");

    folder_write(&folder, "rules/items.lua", "require('game').item 'coin' { most = 4 }");
    scenario *edited = scenario_load(folder.path, &error);
    assert_int_equal(edited->items.items[0].most, 4);

    folder_write(&folder, "rules/items.lua", "require('game').item 'coin' {\n most = 'all' }");
    assert_null(scenario_load(folder.path, &error));
    assert_contains(error.message, "/rules/items.lua:2: item \"coin\" needs a whole number");
    folder_write(&folder, "rules/items.lua", "require 'scenario'");
    assert_null(scenario_load(folder.path, &error));
    assert_contains(error.message, "/rules/items.lua:1: circular require");
    scenario_destroy(edited);
    scenario_destroy(rules);
    stamps_dispose(&opened);
    folder_delete(&folder);
}

TEST(the_sample_in_the_manual_loads_and_plays)
{
    static char page[32768];
    FILE *file = fopen("docs/tools/scenarios.md", "rb");
    assert_non_null(file);
    assert_true(fread(page, 1, sizeof page - 1, file) > 0);
    fclose(file);
    const char *sample = strstr(page, "local game = require");
    assert_non_null(sample);
    scratch_folder folder;
    folder_create(&folder);
    folder_write_bytes(&folder, "scenario.lua", sample, (size_t)(strstr(sample, "```") - sample));
    folder_write(&folder, "yard.txt", "g....1\n2....x\n....#i");
    folder_write(&folder, "ai/cast.lua", "require 'wits.soldier'");
    wits_error error;
    game *play = game_create(&(game_options){.scenario = folder.path}, &error);
    assert_string_equal(play ? "" : error.message, "");
    while (!game_is_over(play))
        assert_true(game_step(play));
    assert_true(play->decided_at < play->time);
    game_destroy(play);
    folder_delete(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_key_or_name_is_reported_on_its_own_line_with_the_nearest_spelling),
        cmocka_unit_test(a_mistake_in_a_list_is_reported_on_the_line_of_that_entry),
        cmocka_unit_test(a_value_of_the_wrong_type_or_size_is_refused),
        cmocka_unit_test(a_scenario_cannot_reach_the_system_or_run_for_ever),
        cmocka_unit_test(a_marker_without_a_meaning_is_reported_in_the_level),
        cmocka_unit_test(a_rule_replaces_a_common_one_and_false_drops_what_it_would_inherit),
        cmocka_unit_test(a_file_with_a_byte_order_mark_and_crlf_keeps_its_line_numbers),
        cmocka_unit_test(every_mistake_is_reported_at_once),
        cmocka_unit_test(a_long_string_that_is_named_many_times_is_refused_at_the_limit),
        cmocka_unit_test(whole_numbers_and_text_in_an_older_encoding_are_kept_as_written),
        cmocka_unit_test(a_scenario_requires_its_own_modules_which_are_followed_for_changes),
        cmocka_unit_test(the_sample_in_the_manual_loads_and_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
