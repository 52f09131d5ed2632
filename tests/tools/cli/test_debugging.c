/* Every command shows what the scripts print, and where their errors came from. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <stdio.h>
#include <string.h>

static scratch_folder folder;
static char root[1024], take[1024];

static int make_scenario(void **state)
{
    (void)state;
    folder_create(&folder);
    snprintf(root, sizeof root, "%s", folder_path(&folder, "."));
    snprintf(take, sizeof take, "%s", folder_path(&folder, "take.wits"));
    folder_write(&folder, "level.txt", "g..\n");
    folder_write(&folder, "ai/main.lua",
                 "local wits = require 'wits'; print('loading')\n"
                 "wits.facts { done = wits.outcome }\n"
                 "local function half(n) return n / 2 end\n"
                 "wits.goal 'work' { priority = 1, wants = { done = true } }\n"
                 "wits.action 'dig' { effects = { done = true }, check = function(agent)\n"
                 "  print('checking\\27[2J\\nFORGED'); return half(nil) > 0 end }\n"
                 "wits.action 'rake' { effects = { done = true }, run = function(agent)\n"
                 "  local seconds = 0.25\n"
                 "  agent:wait(seconds) end }\n"
                 "wits.character 'worker' { goals = { 'work' }, actions = { 'dig', 'rake' } }");
    folder_write(&folder, "scenario.lua",
                 "local game = require 'game'; require 'game.common'\n"
                 "game.scenario { level = 'level.txt', seconds = 5, markers = { g = 'one' } }\n"
                 "game.cast 'one' { character = 'worker', body = 'human', names = { 'Ada' } }");
    folder_write(&folder, "tests/work.lua",
                 "local test = require 'wits.test'\n"
                 "test.case('works', function() test.given { room = 'g..' }:within(1, { death = true }) end)");
    return 0;
}

static int delete_scenario(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

static void assert_has(const char *whole, const char *part)
{
    if (!strstr(whole, part))
        fail_msg("\"%s\" is not in:\n%s", part, whole);
}

static void assert_shows_both(const char *prints, const char *errors)
{
    assert_has(prints, "main.lua:1: loading");
    assert_has(prints, "main.lua:6: checking [2J FORGED");
    assert_has(errors, "main.lua:3: in function half");
    assert_has(errors, "main.lua:6: in dig.check");
}

static void every_command_shows_prints_and_tracebacks(void **state)
{
    (void)state;
    printed said = WITS("run", root, "--record", take);
    assert_shows_both(said.out, said.out);
    assert_has(said.out, "(10 times since 0.0)");
    said = WITS("replay", take);
    assert_shows_both(said.out, said.out);
    said = WITS("test", root);
    assert_shows_both(said.out, said.out);
    said = WITS("plan", root, "--character", "worker");
    assert_shows_both(said.err, said.out);
    assert_has(WITS("check", root).out, "main.lua:1: loading");
    assert_has(WITS("barks", root).err, "main.lua:1: loading");
}

static void prints_stay_out_of_json(void **state)
{
    (void)state;
    printed said = WITS("run", root, "--why", "Ada", "--at", "1", "--json", "--record", take);
    assert_shows_both(said.err, said.err);
    assert_null(strstr(said.out, "checking"));
    said = WITS("replay", take, "--json");
    assert_has(said.err, "checking");
    assert_null(strstr(said.out, "checking"));
}

static void profile_names_each_callback(void **state)
{
    (void)state;
    assert_has(strstr(WITS("run", root, "--profile").out, "Profile: 250 ticks"), "rake.run (");
    assert_null(strstr(WITS("run", root).out, "Profile"));
}

static void callback_is_traced_in_a_run_and_in_its_recording(void **state)
{
    (void)state;
    const char *stage = "Ada:rake.run";
    const char *check = "Ada:dig.check";
    for (int is_replay = 0; is_replay < 2; is_replay++) {
        printed said = is_replay
                           ? WITS("replay", take, "--at", "1", "--callback", stage, "--callback", check)
                           : WITS("run", root, "--at", "1", "--callback", stage, "--callback", check, "--record", take);
        assert_has(said.out, "|    8     >   local seconds = 0.25\n");
        assert_has(said.out, "-- seconds = 0.25\n");
        assert_has(said.out, "At 1.00 s, dig.check(Ada) fails: ");
    }
    assert_has(WITS("replay", take, "--at", "1", "--callback", stage, "--json").out, "\"values\":\"seconds = 0.25\"");
    assert_has(WITS("run", root, "--callback", "Ada:dig.chek").err, "did you mean \"dig.check\"");
    assert_int_equal(WITS("run", root, "--callback", "Ada").status, 2);
}

static void sight_and_hearing_are_told_as_they_change_in_a_run_and_in_its_recording(void **state)
{
    (void)state;
    for (int is_replay = 0; is_replay < 2; is_replay++) {
        printed said = is_replay ? WITS("replay", take, "--sight=Cole:Intruder", "--hearing=Adams")
                                 : WITS("run", "examples/stealth", "--sight=Cole:Intruder", "--hearing=Adams",
                                        "--seconds=8", "--record", take);
        const char *first = strstr(said.out, "Cole does not see Intruder: out of view");
        assert_non_null(first);
        assert_null(strstr(first + 1, "Cole does not see Intruder: out of view"));
        assert_has(first, "Cole does not see Intruder: too far");
        assert_has(said.out, "Adams heard \"clatter\"");
    }
    assert_has(WITS("replay", take, "--sight=Cole:Intruder", "--at=1", "--json").out, "\"verdict\":\"out_of_view\"");
    assert_has(WITS("replay", take, "--sight=Cole:Intrudr", "--at=1").out, "did you mean \"Intruder\"");
    assert_has(WITS("run", "examples/stealth", "--hearing=Cole:Intrudr").err, "did you mean \"Intruder\"");
    assert_int_equal(WITS("run", root, "--sight=Ada").status, 2);
}

static void failing_test_says_why_the_agent_did_not_see(void **state)
{
    (void)state;
    const char *yard = folder_path(&folder, "yard");
    char project[1024];
    snprintf(project, sizeof project, "%s", yard);
    assert_int_equal(WITS("new", project).status, 0);
    folder_write(&folder, "yard/tests/guard.lua",
                 "local test = require 'wits.test'\n"
                 "test.case('wakes', function()\n"
                 "  test.given { room = 'g..#..@' }:within(1, { who = 'Adams', awareness = true }) end)");
    assert_has(WITS("test", project).out, "What Adams sees and hears:\n    Adams does not see Intruder: blocked.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_shows_prints_and_tracebacks),
        cmocka_unit_test(prints_stay_out_of_json),
        cmocka_unit_test(profile_names_each_callback),
        cmocka_unit_test(callback_is_traced_in_a_run_and_in_its_recording),
        cmocka_unit_test(sight_and_hearing_are_told_as_they_change_in_a_run_and_in_its_recording),
        cmocka_unit_test(failing_test_says_why_the_agent_did_not_see),
    };
    return cmocka_run_group_tests(tests, make_scenario, delete_scenario);
}
