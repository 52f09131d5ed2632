/* Loading files, the wording of errors, and the state that callbacks may not keep. */
#include "script/sandbox_fixture.h"

#include <stdio.h>

static void check_load(const char *const *files, const char *errors, const char *printed)
{
    sandbox_fixture fixture = {0};
    assert_int_equal(fixture_open(&fixture, files), *errors ? WITS_SCRIPT_ERROR : WITS_OK);
    assert_string_equal(text_string(&fixture.errors), errors);
    assert_string_equal(text_string(&fixture.printed), printed);
    fixture_close(&fixture);
}

TEST(each_file_runs_once_whoever_requires_it)
{
    check_load(FILES("z.lua", "assert(require 'squad' == true and require 'a' == false)", "a.lua",
                     "assert(require 'squad.roles' == require 'squad/roles') return false", "squad/roles.lua",
                     "print(..., 1, nil) return {}", "squad/init.lua", "\nprint 'init'"),
               "", "ai/squad/roles.lua:1: squad.roles\t1\tnil\nai/squad/init.lua:2: init\n");
}

TEST(a_broken_file_is_reported_once_and_the_others_still_run)
{
    check_load(FILES("a.lua", "require 'm' print 'a'", "b.lua", "pcall(require, 'a') print 'b'", "m.lua", "\nx = = 1",
                     "y.lua", "error 'own fault'", "z.lua", "print 'z'"),
               "ai/m.lua:2: unexpected symbol near '='\nai/y.lua:1: own fault\n", "ai/z.lua:1: z\n");
}

TEST(a_circle_of_requires_is_spelled_out)
{
    check_load(FILES("a.lua", "require 'b'", "b.lua", "require 'c'", "c.lua", "\nrequire 'b'"),
               "ai/c.lua:2: circular require: \"b\" requires \"c\" requires \"b\"\n", "");
}

TEST(an_unknown_module_gets_the_nearest_spelling)
{
    check_load(FILES("a.lua", "require 'helpres'", "b.lua", "require 'roles'", "c.lua", "require 'prob'", "d.lua",
                     "assert(not pcall(require, 'optional'))", "helpers.lua", "", "squad/roles.lua", ""),
               "ai/a.lua:1: unknown module \"helpres\" (did you mean \"helpers\"?)\n"
               "ai/b.lua:1: unknown module \"roles\" (did you mean \"squad.roles\"?)\n"
               "ai/c.lua:1: unknown module \"prob\" (did you mean \"probe\"?)\n",
               "");
}

TEST(requires_nest_to_the_limit_and_no_further)
{
    for (size_t count = 48; count <= 49; count++) {
        char texts[2 * 49][32];
        const char *files[2 * 49 + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            snprintf(texts[2 * i], sizeof texts[0], "m%02d.lua", (int)i);
            snprintf(texts[2 * i + 1], sizeof texts[0], i + 1 < count ? "require 'm%02d'" : "-- %d", (int)i + 1);
            files[2 * i] = texts[2 * i];
            files[2 * i + 1] = texts[2 * i + 1];
        }
        check_load(files,
                   count == 48 ? "" : "ai/m47.lua:1: requires are nested more than 48 deep, which is the limit\n", "");
    }
}

TEST(every_error_value_becomes_one_line_with_a_position)
{
    assert_fails("\nerror({})", 2, "error was given a table value instead of a message");
    assert_fails("error()", 1, "error was given a nil value");
    assert_fails("error({message = 'no ammo'})", 1, "1: no ammo");
    assert_fails("error(setmetatable({}, {__tostring = function() return 'no ammo' end}))", 1, "1: no ammo");
    assert_fails("error(setmetatable({}, {__tostring = error}))", 1, "a table value");
    assert_fails("error(42)", 1, "1: 42");
    assert_fails("\nerror('bare', 0)", 2, "2: bare");
    assert_fails("assert(false, 'at 10:30: lunch')", 1, "1: at 10:30: lunch");
    assert_fails("error('two\\nlines \\xFF é')", 1, "two lines ? é");
    assert_fails("error(('x'):rep(100000))", 1, "xxx");
    assert_fails("\ntable.sort({1, 'a'})", 2, "attempt to compare");
    assert_fails("local function check() error('blamed', 2) end\ncheck()", 2, "2: blamed");
    assert_fails("coroutine.wrap(function()\nerror('inside') end)()", 2, "ai/main.lua:2: inside");
}

TEST(long_paths_are_whole_in_messages)
{
    char root[400] = {0};
    for (size_t length = 45; length < sizeof root; length += length < 60 ? 1 : 300) {
        memset(root, 'd', length);
        sandbox_fixture fixture = {.root = root};
        fixture_open(&fixture, FILES("a.lua", "x = = 1", "b.lua", "\nreturn #nil", "c.lua", "require('d')()", "d.lua",
                                     "return function() error('blamed', 2) end"));
        char expected[2048];
        snprintf(expected, sizeof expected,
                 "%s/a.lua:1: unexpected symbol near '='\n%s/b.lua:2: attempt to get length of a nil "
                 "value\n%s/c.lua:1: blamed\n",
                 root, root, root);
        assert_string_equal(text_string(&fixture.errors), expected);
        fixture_close(&fixture);
    }
}

TEST(a_call_leaves_its_results_and_nothing_else)
{
    sandbox_fixture fixture = {0};
    assert_int_equal(fixture_open(&fixture, FILES("a.lua", "\nfunction divide(a, b) return a // b, a % b end")),
                     WITS_OK);
    lua_State *lua = wits_sandbox_state(fixture.box);
    lua_getglobal(lua, "divide");
    const script_file *file;
    uint32_t line;
    assert_true(wits_sandbox_function_source(lua, 1, &file, &line));
    assert_string_equal(file->path, "ai/a.lua");
    assert_int_equal(line, 2);
    for (int results = LUA_MULTRET; results <= 3; results++) {
        for (int divisor = 0; divisor <= 5; divisor += 5) {
            lua_settop(lua, 1);
            lua_pushvalue(lua, 1);
            lua_pushinteger(lua, 17);
            lua_pushinteger(lua, divisor);
            assert_int_equal(wits_sandbox_call(fixture.box, 2, results), divisor != 0);
            int count = divisor == 0 ? 0 : results < 0 ? 2 : results;
            assert_int_equal(lua_gettop(lua), 1 + count);
            assert_int_equal(lua_tointeger(lua, 2), count >= 1 ? 3 : 0);
            assert_int_equal(lua_tointeger(lua, 3), count >= 2 ? 2 : 0);
        }
    }
    fixture_close(&fixture);
}

TEST(a_callback_cannot_assign_a_global)
{
    sandbox_fixture fixture = {0};
    const char *script = "speed = 1 speed = 2 rawset(_G, 'range', 3)\n"
                         "function fresh() count = 1 end\n"
                         "function existing() speed = 9 end\n"
                         "function raw() rawset(_ENV, 'speed', 9) end\n"
                         "function through_pairs() local _, t = pairs(_G) t.speed = 9 end\n"
                         "function read() assert(speed == 2 and rawget(_G, 'range') == 3 and next(_G) == '_G') end";
    assert_int_equal(fixture_open(&fixture, FILES("a.lua", script)), WITS_OK);
    assert_false(fixture_call(&fixture, "fresh"));
    assert_string_equal(
        wits_sandbox_error(fixture.box),
        "ai/a.lua:2: a callback cannot assign the global \"count\": declare it local, or keep it in agent.vars");
    const char *const others[] = {"existing", "raw", "through_pairs"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(fixture_call(&fixture, others[i]));
        assert_contains(wits_sandbox_error(fixture.box), "the global \"speed\"");
    }
    assert_true(fixture_call(&fixture, "read"));
    fixture_close(&fixture);
}

#define CHANGED(position, what)                                                                                        \
    position ": a callback changed the " what ", which a reload or a save does not keep; use agent.vars\n"

TEST(changed_locals_are_named_where_they_are_declared)
{
    const char *script =
        "local RANGE, calls = 10, 0\n"
        "local tuning = {speed = 1} tuning.self = tuning\n"
        "local memory = {seen = {}}\n"
        "local flipped, probe = false, require 'probe'\n"
        "scores = {}\n"
        "function callback()\n"
        "  calls = calls + RANGE * tuning.speed; memory.seen.x = true; scores[1] = 1; probe.cache = 1\n"
        "  flipped = not flipped; flipped = not flipped; require_result.bump()\n"
        "end require_result = require 'b'";
    sandbox_fixture fixture = {0};
    assert_int_equal(fixture_open(&fixture, FILES("a.lua", script, "b.lua",
                                                  "\nlocal n = 0\nreturn {bump = function() n = n + 1 end}")),
                     WITS_OK);
    assert_true(fixture_note_locals(&fixture));
    wits_sandbox_changed_locals(fixture.box, "a reload or a save does not keep; use agent.vars", &fixture.errors);
    assert_string_equal(text_string(&fixture.errors), "");
    assert_true(fixture_call(&fixture, "callback"));
    for (int asked = 0; asked < 2; asked++) {
        wits_text_clear(&fixture.errors);
        wits_sandbox_changed_locals(fixture.box, "a reload or a save does not keep; use agent.vars", &fixture.errors);
        assert_string_equal(text_string(&fixture.errors),
                            CHANGED("ai/a.lua:1", "file local \"calls\"") CHANGED("ai/a.lua:3", "file local \"memory\"")
                                CHANGED("ai/a.lua:5", "global \"scores\"") CHANGED("ai/b.lua:2", "file local \"n\""));
    }
    fixture_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_runs_once_whoever_requires_it),
        cmocka_unit_test(a_broken_file_is_reported_once_and_the_others_still_run),
        cmocka_unit_test(a_circle_of_requires_is_spelled_out),
        cmocka_unit_test(an_unknown_module_gets_the_nearest_spelling),
        cmocka_unit_test(requires_nest_to_the_limit_and_no_further),
        cmocka_unit_test(every_error_value_becomes_one_line_with_a_position),
        cmocka_unit_test(long_paths_are_whole_in_messages),
        cmocka_unit_test(a_call_leaves_its_results_and_nothing_else),
        cmocka_unit_test(a_callback_cannot_assign_a_global),
        cmocka_unit_test(changed_locals_are_named_where_they_are_declared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
