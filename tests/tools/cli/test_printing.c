/* Whatever a script, a scenario or a level says, every command prints valid UTF-8 with no control character, and a
 * newline in a name or a spoken line starts no line. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "support/utf8.h"
#include "tools/cli/console.h"

#include <stdio.h>

/* A definition's name cannot hold a newline. */
#define ODD "local odd = '\\27]0;x\\7\\u{9B}\\127\\233'; local broken = odd .. '\\nFORGED'\n"

static scratch_folder folder;
static char take[1024];

static int make_scenario(void **state)
{
    (void)state;
    folder_create(&folder);
    snprintf(take, sizeof take, "%s", folder_path(&folder, "take"));
    folder_write(&folder, "level.txt", "g.h\n");
    folder_write(&folder, "ai/main.lua",
                 ODD "local wits = require 'wits'\n"
                     "wits.facts { done = wits.outcome, rested = wits.outcome, won = wits.outcome }\n"
                     "wits.goal('talk' .. odd) { priority = 1, wants = { done = true } }\n"
                     "wits.goal 'rest' { priority = 2, wants = { rested = true } }\n"
                     "wits.goal 'win' { priority = 3, wants = { won = true } }\n"
                     "wits.action('speak' .. odd) { effects = { done = true }, run = function(agent)\n"
                     "  agent:say 'hello'; assert(not agent.name:find '^abc', broken); agent:wait(9) end }\n"
                     "wits.action 'nap' { effects = { rested = true }, check = function() return false, broken end }\n"
                     "wits.action 'try' { effects = { won = true },\n"
                     "  check = function() return false, 'xy' .. ('\\u{1F642}'):rep(200) end }\n"
                     "wits.action('idle' .. odd) {}\n"
                     "wits.barks 'lines' { { on = 'hello', say = broken }, { on = 'bye', say = '\\27=1' } }\n"
                     "wits.character 'odd' { goals = { 'talk' .. odd, 'rest', 'win' }, barks = { 'lines' },\n"
                     "  actions = { 'speak' .. odd, 'nap', 'try', 'idle' .. odd } }");
    folder_write(&folder, "scenario.lua",
                 ODD "local game = require 'game'; require 'game.common'\n"
                     "game.scenario { title = broken, level = 'level.txt', markers = { g = 'one', h = 'two' } }\n"
                     "game.cast 'one' { character = 'odd', body = 'human', team = broken, names = { broken } }\n"
                     "game.cast 'two' { character = 'odd', body = 'human', team = broken,\n"
                     "  names = { 'abcdefghijklmnopqrstuvwx\\u{1F642}\\u{1F642}' } }");
    folder_write(
        &folder, "tests/odd.lua",
        ODD "local test = require 'wits.test'\n"
            "test.case(broken, function() print(odd); test.given { room = 'g..' }:within(1, { death = true }) end)");
    folder_write(&folder, "odd.tmj",
                 "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{\"type\":\"objectgroup\","
                 "\"name\":\"\\u001b\\u009b\\nFORGED\",\"objects\":[{\"name\":\"\\u001b\\u009b\\nFORGED\"}]}]}");
    return 0;
}

static int delete_scenario(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

static void assert_clean(const char *characters)
{
    uint32_t code = 0;
    for (size_t size = 0; *characters; characters += size) {
        size = wits_utf8_read(characters, &code);
        if (size == 0 || (utf8_is_control(code) && code != '\n'))
            fail_msg("U+%04X is printed before: %.60s", (unsigned)code, characters + 1);
    }
}

/* `sign` shows that the command got as far as the odd text. */
static printed check(printed result, const char *sign)
{
    if (!strstr(result.out, sign))
        fail_msg("no %s in:\n%s%s", sign, result.out, result.err);
    assert_clean(result.out);
    assert_clean(result.err);
    assert_null(strstr(result.out, "\nFORGED"));
    assert_null(strstr(result.err, "\nFORGED"));
    return result;
}

TEST(no_command_passes_on_a_control_character_or_a_newline)
{
    const char *yard = folder.path;
    check(WITS("run", yard, "--seconds=2", "--record", take), "\" ]0;x   ? FORGED\"");
    check(WITS("run", yard, "--seconds=2", "--why", "\033]0;x\7\xC2\x9B\177\xE9\nFORGED"), "why?");
    check(WITS("run", yard, "--seconds=2", "--why", "\033]0;x\7\xC2\x9B\177\xE9\nFORGED", "--json"), "\\u009B\\u007F");
    check(WITS("run", yard, "--seconds=2", "--seeds=2"), "FORGED");
    check(WITS("run", yard, "--seconds=2", "--seeds=2", "--json"), "\\u009B");
    check(WITS("replay", take, "--story"), "\" ]0;x   ? FORGED\"");
    check(WITS("check", yard), "idle ]0;x");
    check(WITS("plan", yard, "--character=odd", "--why-not=nap"), "? FORGED");
    check(WITS("plan", yard, "--character=odd", "--dot"), "speak ]0;x");
    check(WITS("test", yard), "\" ]0;x   ? FORGED\"");
    check(WITS("test", yard, "--tap"), "not ok 1");
    check(WITS("level", folder_path(&folder, "odd.tmj")), "\"   FORGED\"");
    check(WITS("level", folder_path(&folder, "odd.tmj"), "--json"), "\\u001B\\u009B\\nFORGED");
    assert_contains(check(WITS("level", "\033\nFORGED"), "").err, "  FORGED");
    assert_contains(check(WITS("\033\nFORGED"), "").err, "  FORGED");
}

TEST(long_reasons_and_names_are_cut_between_characters)
{
    const char *plan = WITS("plan", folder.path, "--character=odd", "--goal=win", "--json").out;
    assert_contains(plan, "\xF0\x9F\x99\x82");
    assert_null(strstr(plan, "\xEF\xBF\xBD"));
    const char *story = WITS("run", folder.path, "--seconds=1").out;
    assert_contains(story, "\xF0\x9F\x99\x82 ");
    assert_null(strstr(story, "\x82?"));
}

TEST(the_barks_csv_is_valid_utf8_and_keeps_its_line_breaks)
{
    printed result = WITS("barks", folder.path);
    assert_clean(result.out);
    assert_contains(result.out, ",\" ]0;x   \xEF\xBF\xBD\nFORGED\",");
    assert_contains(result.out, ",\"' =1\",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_passes_on_a_control_character_or_a_newline),
        cmocka_unit_test(long_reasons_and_names_are_cut_between_characters),
        cmocka_unit_test(the_barks_csv_is_valid_utf8_and_keeps_its_line_breaks),
    };
    return cmocka_run_group_tests(tests, make_scenario, delete_scenario);
}
