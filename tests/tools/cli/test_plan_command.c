/* `wits check` and `wits plan`. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <stdio.h>

static const char *const rules =
    "local wits = require 'wits'\n"
    "wits.facts { money = false, food = false, clips = wits.int(0, 9), stance = wits.enum { 'stand', 'crouch' },\n"
    "  at = wits.location, armed = false, sees = function(a) return a.target ~= nil end, odd = false }\n"
    "wits.action 'mine' { cost = 10, effects = { money = true } }\n"
    "wits.action 'buy' { cost = 2, requires = { money = true }, effects = { money = false, food = true } }\n"
    "wits.action 'loot' { cost = 0.5, requires = { stance = 'crouch' }, effects = { clips = wits.add(2) } }\n"
    "wits.action 'go' { effects = { at = wits.arg }, cost = function(a, place) return a:distance(place) end }\n"
    "wits.action 'arm' { choose = function(a) return a:places('weapon') end, requires = { at = wits.arg, sees = true "
    "},\n"
    "  effects = { armed = true }, check = function(a) return not a.vars.burning, 'on fire' end }\n"
    "wits.action 'say \"hi\\\\\" & <go>' { effects = { odd = true }, cost = function() return -1 end }\n"
    "wits.goal 'arm' { wants = { armed = true } }\n"
    "wits.character 'man' { goals = { 'arm' }, actions = { 'mine', 'buy', 'loot', 'go', 'arm', 'say \"hi\\\\\" & <go>' "
    "} }\n";

static scratch_folder folder;
static char cases_path[1100];

static int make_folder(void **state)
{
    (void)state;
    folder_create(&folder);
    folder_write(&folder, "rules.lua", rules);
    snprintf(cases_path, sizeof cases_path, "%s", folder_path(&folder, "cases.jsonl"));
    return 0;
}

static int delete_folder(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

#define PLAN(...) WITS("plan", folder.path, "--character", "man", __VA_ARGS__)

static printed solve(const char *cases)
{
    folder_write(&folder, "cases.jsonl", cases);
    return PLAN("--cases", cases_path);
}

TEST(cases_are_answered_line_for_line_however_the_file_was_saved)
{
    printed result =
        solve("\xEF\xBB\xBF{\"state\": {}, \"wants\": {\"money\": true, \"food\": true}}\r\n"
              "\r\n"
              "{\"state\": {\"stance\": \"crouch\", \"clips\": 1}, \"wants\": {\"clips\": {\"at_least\": 2}}}\r"
              "{\"state\": {\"clips\": 3}, \"wants\": {\"clips\": 3}, \"note\": 1}\n"
              "{\"wants\": {\"clips\": 1}}");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "{\"status\":\"found\",\"cost\":22,\"plan\":[\"mine\",\"buy\",\"mine\"]}\n"
                                    "{\"status\":\"found\",\"cost\":0.5,\"plan\":[\"loot\"]}\n"
                                    "{\"status\":\"found\",\"cost\":0,\"plan\":[]}\n"
                                    "{\"status\":\"impossible\",\"cost\":null,\"plan\":[]}\n");
}

TEST(a_small_budget_gives_up_and_repeating_prints_once)
{
    solve("{\"state\": {}, \"wants\": {\"money\": true, \"food\": true}}\n");
    printed result = PLAN("--cases", cases_path, "--budget", "1", "--repeat", "3");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "{\"status\":\"gave_up\",\"cost\":null,\"plan\":[]}\n");
    assert_contains(result.err, "microseconds a plan");
}

TEST(a_bad_case_is_refused_with_its_line_before_anything_is_printed)
{
    static const char *const cases[][2] = {
        {"{\"state\": {\"mony\": true}, \"wants\": {}}",
         "cases.jsonl:2: unknown fact \"mony\" (did you mean \"money\"?)"},
        {"{\"state\": {\"money\": 1}, \"wants\": {}}", "cases.jsonl:2: fact \"money\" takes true or false, not 1"},
        {"{\"state\": {}, \"wants\": {\"clips\": [1]}}", "cases.jsonl:2: fact \"clips\" needs a boolean, a number"},
        {"{\"stat\": {}, \"wants\": {}}", "cases.jsonl:2: a case is {\"state\""},
        {"{\"state\": {\"clips\": 10}, \"wants\": {}}",
         "cases.jsonl:2: fact \"clips\" is from 0 to 9, so it cannot be 10"},
        {"[1]", "cases.jsonl:2: a case is {\"state\""},
        {"{\"state\": {}, \"wants\": {", "cases.jsonl:2: each line has to be one JSON object"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "{\"wants\": {}}\n%s\n", cases[i][0]);
        printed result = solve(text);
        assert_int_equal(result.status, 1);
        assert_string_equal(result.out, "");
        assert_contains(result.err, cases[i][1]);
    }
    folder_write_bytes(&folder, "cases.jsonl", "\xFF\xFE{\0}\0", 6);
    assert_contains(PLAN("--cases", cases_path).err, "cases.jsonl:1: this is not UTF-8");
    assert_contains(PLAN("--cases", "/no/such/file").err, "/no/such/file: cannot be read");
}

TEST(a_callback_that_fails_is_reported_beside_the_answer)
{
    printed result = solve("{\"wants\": {\"odd\": true}}\n");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "impossible");
    assert_contains(result.err, "rules.lua:10: the cost of action");
}

TEST(a_plan_shows_its_steps_with_their_arguments_costs_and_lines)
{
    printed result =
        PLAN("--enemy", "9,9", "--place", "weapon@30,40", "--place", "rack:weapon@3,4", "--why-not", "mine");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "arm: found, at a cost of 6\n");
    assert_contains(result.out, "1. go(rack)");
    assert_contains(result.out, "rules.lua:8\n");
    assert_contains(result.out, "why not mine? it does nothing towards that");
    result = PLAN("--state", "sees", "--state", "at=rack", "--place", "rack:weapon@3,4", "--goal", "arm", "--json");
    assert_contains(result.out, "\"cost\":1");
    assert_contains(result.out, "\"text\":\"arm(rack)\"");
    result = PLAN("--state", "sees", "--place", "weapon@3,4", "--var", "burning");
    assert_contains(
        result.out,
        "arm: impossible: it wants armed = true; arm(weapon) would provide that, but its check refuses: on fire");
    assert_contains(PLAN("--state", "stance=crouch", "--wants", "clips >= 5").out, "at a cost of 1.5");
}

TEST(wrong_usage_is_told_from_wrong_input)
{
    assert_int_equal(WITS("plan", folder.path).status, 2);
    assert_int_equal(PLAN("--state", "clips>=1").status, 2);
    assert_int_equal(PLAN("--place", "weapon").status, 2);
    assert_int_equal(PLAN("--repeat", "2").status, 2);
    assert_int_equal(PLAN("--dot", "--goal", "arm").status, 2);
    assert_int_equal(PLAN("--budget", "0").status, 2);
    printed result = PLAN("--state", "stance=crouhc");
    assert_int_equal(result.status, 1);
    assert_contains(result.err,
                    "--state stance=crouhc: fact \"stance\" has no value \"crouhc\" (did you mean \"crouch\"?)");
    assert_contains(PLAN("--goal", "army").err, "character \"man\" has no goal \"army\" (did you mean \"arm\"?)");
    assert_int_equal(WITS("plan", folder.path, "--character", "nobody").status, 1);
}

TEST(the_graph_joins_actions_to_goals_through_facts_and_keeps_names_as_text)
{
    printed result = PLAN("--dot");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "\"action arm\" -> \"fact armed\"");
    assert_contains(result.out, "\"fact armed\" -> \"goal arm\"");
    assert_contains(result.out, "label=\" +2\"");
    assert_contains(result.out, "label=\"say \\\"hi\\\\\\\" &amp; <go>\\ncost from a function\"");
}

TEST(check_passes_with_warnings_unless_strict_and_fails_with_every_error)
{
    printed result = WITS("check", folder.path);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "rules.lua:4: warning: character \"man\" never uses action \"mine\"");
    assert_int_equal(WITS("check", folder.path, "--strict").status, 1);
    assert_contains(WITS("check", "examples/warehouse", "--strict").out, "ok: ");

    folder_write(&folder, "many.lua", "for i = 1, 150 do require('wits').action('a' .. i) { cots = 1 } end");
    result = WITS("check", folder.path);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "many.lua:1: action \"a1\" has unknown key `cots` (did you mean \"cost\"?)\n");
    assert_contains(result.out, "action \"a99\"");
    assert_int_equal(remove(folder_path(&folder, "many.lua")), 0);
    result = WITS("check", "/no/such/folder");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "/no/such/folder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_are_answered_line_for_line_however_the_file_was_saved),
        cmocka_unit_test(a_small_budget_gives_up_and_repeating_prints_once),
        cmocka_unit_test(a_bad_case_is_refused_with_its_line_before_anything_is_printed),
        cmocka_unit_test(a_callback_that_fails_is_reported_beside_the_answer),
        cmocka_unit_test(a_plan_shows_its_steps_with_their_arguments_costs_and_lines),
        cmocka_unit_test(wrong_usage_is_told_from_wrong_input),
        cmocka_unit_test(the_graph_joins_actions_to_goals_through_facts_and_keeps_names_as_text),
        cmocka_unit_test(check_passes_with_warnings_unless_strict_and_fails_with_every_error),
    };
    return cmocka_run_group_tests(tests, make_folder, delete_folder);
}
