/* `wits new` and `wits test`, as a designer meets them. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <stdio.h>
#include <stdlib.h>

static scratch_folder folder;

static int make_starter(void **state)
{
    (void)state;
    folder_create(&folder);
    return WITS("new", folder.path).status;
}

static int delete_starter(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

/* The body is line 4, and has `scene`, in which Adams sees the intruder. */
static printed run_case(const char *body)
{
    char text[2048];
    snprintf(text, sizeof text,
             "local test = require 'wits.test'\ntest.case('mine', function()\n"
             "  local scene = test.given { room = 'g......@..#..' }\n%s\nend)\n",
             body);
    folder_write(&folder, "tests/mine.lua", text);
    return WITS("test", folder.path, "--only", "MINE");
}

TEST(the_starter_plays_passes_and_has_no_warning)
{
    printed result = WITS("test", folder.path, "--strict", "--seeds", "3");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "2 passed, 0 failed");
    assert_int_equal(WITS("check", folder.path, "--strict").status, 0);
    assert_contains(WITS("run", folder.path, "--seconds", "30").out, "opens fire");
}

/* The editor's own list is turned off, so a function that is missing here would be flagged in working scripts. */
TEST(the_starter_declares_exactly_the_global_functions_that_scripts_have)
{
    char *types = console_read_file(folder_path(&folder, "types/sandbox.lua"));
    char script[8192];
    snprintf(script, sizeof script,
             "local declared = {}\n"
             "for name in ([==[%s]==]):gmatch '\\nfunction (%%w+)' do declared[name] = assert(_G[name], name) end\n"
             "for name, value in pairs(_G) do assert(type(value) ~= 'function' or declared[name], name) end\n"
             "assert(declared.pairs)",
             types);
    free(types);
    folder_write(&folder, "globals.lua", script);
    assert_string_equal(WITS("check", folder_path(&folder, "globals.lua")).out, "ok: 0 characters\n");
}

TEST(new_writes_nothing_where_one_of_its_files_exists)
{
    folder_write(&folder, "other/types/wits.lua", "mine");
    printed result = WITS("new", folder_path(&folder, "other"));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "types/wits.lua: it exists already");
    assert_null(fopen(folder_path(&folder, "other/scenario.lua"), "rb"));
    assert_contains(WITS("new", folder_path(&folder, "level.txt/inside")).err, "cannot be written");
    assert_int_equal(WITS("new", folder_path(&folder, "a b/c/")).status, 0);
    assert_int_equal(WITS("test", folder_path(&folder, "a b")).status, 0);
}

TEST(every_kind_of_expectation_can_pass)
{
    static const char *const bodies[] = {
        "scene:in_order(3, { { bark = 'saw_enemy', about = 'Intruder' }, { shot = true, who = 'Adams' } })",
        "scene:set('Adams', { facts = { clips = 7 } }); scene:wait(9); scene:expect { who = 'Adams', facts = { clips = "
        "6 } }",
        "scene:set('Adams', { vars = { mood = 'grim' } }); scene:expect { who = 'Adams', vars = { mood = 'grim' } }",
        "scene:at(1, function() scene:hurt('Adams', 500) end)\n"
        "test.between(scene:within(2, { who = 'Adams', alive = false }).time, 1, 1.03); scene:times(1, { death = true "
        "})",
        "scene:move('Intruder', { 12, 0.5 }); scene:expect { who = 'Intruder', hidden_from = 'Adams' }",
        "scene:turn('Adams', { 0, 0.5 }); scene:never { bark = true }; scene:wait(3)",
        "scene:remove('Intruder'); scene:never { shot = true }; scene:wait(2)",
        "scene:within(0, { who = scene:spawn('guard', { 3, 0.5 }), near = 'Adams', metres = 3 })",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        assert_contains(run_case(bodies[i]).out, "1 passed, 0 failed, 2 left out");
}

TEST(every_kind_of_failure_and_mistake_has_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"scene:within(1, { action = 'reload' })",
         "expected { action = \"reload\" } within 1 s, but it did not happen"},
        {"scene:within(1, { action = 'shoot', who = 'Intruder' })", "expected { who = \"Intruder\""},
        {"scene:within(1, { bark = true, text = 'Hello' })", "expected { bark = true"},
        {"scene:within(1, { bark = true, about = 'Adams' })", "expected { about"},
        {"scene:within(2, { action_stop = true, reason = 'failed' })", "expected { action_stop"},
        {"scene:in_order(3, { { shot = true }, { bark = true } })", "expected { bark = true } within 3 s, as number 2"},
        {"scene:wait(1); scene:hurt('Intruder', 1); scene:within(1, { bark = true })", "expected { bark = true }"},
        {"scene:never { shot = true }\nscene:wait(3)", "expected never { shot = true }, but at 0."},
        {"scene:wait(3); scene:never { shot = true }", "expected never"},
        {"scene:never { who = 'Adams', facts = { loaded = false } }\nscene:wait(9)", "expected never"},
        {"scene:wait(1); scene:times(2, { bark = true })",
         "expected { bark = true } 2 times by 1.00 s, but the count is 1"},
        {"scene:expect { who = 'Adams', near = '@' }",
         "expected { who = \"Adams\", near = \"@\" } by 0.00 s, but it is 7.00 m"},
        {"scene:expect { who = 'Adams', far_from = '@', metres = 8 }", "expected"},
        {"scene:expect { who = 'Adams', hidden_from = '@' }", "expected"},
        {"scene:expect { who = 'Adams', alive = false }", "expected"},
        {"scene:expect { who = 'Adams', vars = { mood = 1 } }", "expected"},
        {"scene:within(1, function() end)", "expected the function to return true"},
        {"test.check(false, 'why')", "a check failed: why"},
        {"test.equal(1, 2)", "expected 2, but it is 1"},
        {"test.between(nil, 1, 2)", "expected from 1 to 2, but it is nil"},
        {"scene:never { action = 'shot' }\nscene:wait(1)",
         "there is no action \"shot\" in this scene (did you mean \"shoot\"?)"},
        {"scene:times(0, { who = 'Adam', shot = true })", "there is no body \"Adam\""},
        {"scene:never { shot = true }", "no time passed"},
        {"scene:at(5, print); test.check(true)", "the test ended at 0.00 s"},
        {"scene:expect { acton = 'shoot' }", "an expectation has no key \"acton\" (did you mean \"action\"?)"},
        {"scene:expect { who = 'Adams', facts = {} }", "an expectation names either one event"},
        {"scene:expect { shot = false }", "\"shot\" takes true"},
        {"scene:within({ shot = true })", "the time has to be a number"},
        {"scene.wait(1)", "write scene:wait, with a colon"},
        {"scene:move('Adams', { 10.5, 0.5 })", "nobody can stand there"},
        {"scene:move('Adams', { 0 / 0, 1 })", "a point is two numbers"},
        {"scene:set('Adams', { facts = { clip = 1 } })", "unknown fact \"clip\""},
        {"test.given { cast = { guard = { wepon = 1 } } }", "cast \"guard\" has unknown key `wepon`"},
        {"test.given { room = 'g\\nq' }", "the room:2: the marker \"q\" has no meaning"},
        {"local t = {}; t.t = t; test.given { cast = { guard = t } }", "the rules of test.given are plain data"},
        {"local nothing; nothing()", "attempt to call a nil value"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char line[256];
        snprintf(line, sizeof line, "tests/mine.lua:4: %s", cases[i][1]);
        printed result = run_case(cases[i][0]);
        assert_contains(result.out, line);
        assert_int_equal(result.status, 1);
    }
    assert_contains(run_case("scene:wait(1)").out, "mine.lua:2: this test expects nothing");
}

TEST(a_failure_gives_his_reasons_and_its_seed)
{
    folder_write(
        &folder, "tests/deep/mine.lua",
        "\xEF\xBB\xBFlocal test = require 'wits.test'\r\ntest.case('x', { seeds = { 4, 9 } }, function(seed)\r\n"
        "test.given { room = 'g..@', facts = { Adams = { loaded = seed == 4, clips = 0 } } }"
        ":within(1, { action = 'shoot' }) end)");
    printed result = WITS("test", folder_path(&folder, "tests/deep/mine.lua"));
    assert_contains(result.out, "FAIL  x (seed 9)");
    assert_contains(result.out, "Why Adams is not using shoot:");
    assert_contains(result.out, "Adams stands still");
    assert_contains(result.out, "0 passed, 1 failed");
    assert_int_equal(WITS("test", folder.path, "--seed", "4").status, 0);
}

TEST(script_errors_fail_and_changed_locals_are_named)
{
    const char *script =
        "local wits = require 'wits'\nlocal count = 0\n"
        "wits.goal 'idle' { wants = { patrolled = true }, priority = function(agent)\n"
        "  count = count + 1; return agent.vars.broken and agent.vars.nothing.x or 0 end }\n"
        "wits.character 'guard' { goals = { 'idle', 'patrol', 'kill_enemy' }, actions = { 'guarding' },\n"
        "  barks = { 'guard' } }\n";
    folder_write(&folder, "ai/characters.lua", script);
    printed result = WITS("test", folder.path);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "characters.lua:");
    assert_contains(result.out, "count");
    assert_int_equal(WITS("test", folder.path, "--strict").status, 1);
    result = run_case("scene:set('Adams', { vars = { broken = true } }); scene:wait(1); test.check(true)");
    assert_contains(result.out, "a script failed at 0.");
    assert_contains(result.out, "characters.lua:4:");
}

TEST(nothing_to_run_is_a_fault)
{
    assert_contains(WITS("test", folder_path(&folder, "ai")).err, "there is no test here");
    assert_contains(WITS("test", folder_path(&folder, "missing")).err, "no such file or folder");
    assert_int_equal(WITS("test", folder.path, "--only", "zebra").status, 1);
    assert_int_equal(WITS("test", folder.path, "--seed", "1", "--seeds", "2").status, 2);
    assert_int_equal(WITS("test", folder.path, "--seeds", "1..10001").status, 2);
    folder_write(&folder, "tests/broken.lua", "\x1B[31mx = 1");
    assert_contains(WITS("test", folder.path).out, "broken.lua:1: this file is compiled bytecode, or is not text");
    folder_write(&folder, "tests/broken.lua", "\n\xC2\xA0x = 1");
    assert_contains(WITS("test", folder.path).out, "broken.lua:2: unexpected symbol near '<\\194>' (a curly quote or");
    folder_write(&folder, "ai/pasted.lua", "\nx = \xE2\x80\x9C");
    assert_contains(WITS("check", folder.path).out, "pasted.lua:2: unexpected symbol near '<\\226>' (a curly quote");
    assert_int_equal(remove(folder_path(&folder, "ai/pasted.lua")), 0);
    folder_write(&folder, "tests/broken.lua", "\nx = = 1");
    printed result = WITS("test", folder.path);
    assert_contains(result.out, "broken.lua:2: unexpected symbol");
    assert_contains(result.out, "2 passed, 1 failed");
}

TEST(junit_keeps_the_designers_text_as_text)
{
    folder_write(&folder, "tests/mine.lua",
                 "local test = require 'wits.test'\n"
                 "test.case('<a> & \"b\" \\1 \\xFF \\u{E9}', function() test.check(false, ']]></failure>') end)\n"
                 "test.case('c', function() error 'oops' end)");
    char path[1024];
    snprintf(path, sizeof path, "%s", folder_path(&folder, "results.xml"));
    assert_int_equal(WITS("test", folder.path, "--junit", path).status, 1);
    char *xml = console_read_file(path);
    assert_contains(xml, "<testsuites tests=\"4\" failures=\"1\" errors=\"1\"");
    assert_contains(xml, "name=\"&lt;a&gt; &amp; &quot;b&quot; \xEF\xBF\xBD \xEF\xBF\xBD \xC3\xA9\"");
    assert_contains(xml, "]]&gt;&lt;/failure&gt;");
    assert_contains(xml, ".tests.mine\" file=\"");
    free(xml);
    assert_int_equal(WITS("test", folder.path, "--only", "calls out", "--junit", folder.path).status, 1);
}

TEST(tests_can_run_in_a_language)
{
    folder_write(&folder, "ai/french.lua", "require 'wits'.language 'fr' { sheet = 'fr.csv' }");
    folder_write(&folder, "ai/fr.csv", "concept,text,fr\nsaw_enemy,Contact!,Halte !\nsaw_enemy,There he is!,Halte !\n");
    assert_int_equal(run_case("scene:within(5, { bark = 'saw_enemy', text = 'Halte !' })").status, 1);
    assert_int_equal(WITS("test", folder.path, "--only", "mine", "--language", "fr").status, 0);
    assert_contains(WITS("test", folder.path, "--only", "mine", "--language", "de").out, "unknown language \"de\"");
}

TEST(a_name_that_is_cut_is_a_warning)
{
    for (int length = 31; length <= 32; length++) {
        char text[512];
        snprintf(text, sizeof text,
                 "local game = require 'game' require 'game.common' game.scenario { level = 'cell.txt', seconds = 1,"
                 " markers = { g = 'guard' } } game.cast 'guard' { body = 'human', names = { ('x'):rep(%d) } }",
                 length);
        folder_write(&folder, "scenario.lua", text);
        folder_write(&folder, "cell.txt", "#####\n#.g.#\n#####\n");
        printed told = WITS("run", folder.path);
        assert_int_equal(told.status, 0);
        assert_int_equal(strstr(told.out, "xxx\", since a name has at most 31 bytes") != NULL, length == 32);
    }
}

#define IN_STARTER(name) cmocka_unit_test_setup_teardown(name, make_starter, delete_starter)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_STARTER(the_starter_plays_passes_and_has_no_warning),
        IN_STARTER(the_starter_declares_exactly_the_global_functions_that_scripts_have),
        IN_STARTER(new_writes_nothing_where_one_of_its_files_exists),
        IN_STARTER(every_kind_of_expectation_can_pass),
        IN_STARTER(every_kind_of_failure_and_mistake_has_its_line_and_cause),
        IN_STARTER(a_failure_gives_his_reasons_and_its_seed),
        IN_STARTER(script_errors_fail_and_changed_locals_are_named),
        IN_STARTER(tests_can_run_in_a_language),
        IN_STARTER(a_name_that_is_cut_is_a_warning),
        IN_STARTER(nothing_to_run_is_a_fault),
        IN_STARTER(junit_keeps_the_designers_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
