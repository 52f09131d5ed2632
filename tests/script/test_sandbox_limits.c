/* No script can hang the game, exhaust it, or reach outside. */
#include "script/sandbox_fixture.h"

#include <stdio.h>

#define SPIN "function() while true do end end"
#define SPINS_ON_CLOSE "local x <close> = setmetatable({}, {__close = " SPIN "}) "

static void assert_stopped(const char *code)
{
    assert_fails(code, 1, "ran past the budget");
}

TEST(an_endless_loop_is_stopped_at_its_line)
{
    assert_fails("local n = 0\n\nwhile true do n = n + 1 end", 3, "is there an endless loop?");
    assert_stopped("::again:: goto again");
    assert_stopped("local function f() return f() end f()");
}

TEST(pcall_and_xpcall_cannot_swallow_the_stop)
{
    assert_stopped("while true do pcall(" SPIN ") end");
    assert_stopped("return pcall(" SPIN ")");
    assert_stopped("return pcall(pcall, pcall, " SPIN ")");
    assert_stopped("return xpcall(" SPIN ", " SPIN ")");
    assert_stopped("return xpcall(error, " SPIN ")");
    assert_stopped("error(setmetatable({}, {__tostring = " SPIN "}))");
}

TEST(coroutines_spend_the_same_budget)
{
    assert_stopped("return coroutine.resume(coroutine.create(" SPIN "))");
    assert_stopped("while true do pcall(coroutine.wrap(" SPIN ")) end");
    assert_stopped(
        "local step = coroutine.wrap(function() while true do coroutine.yield() end end) while true do step() end");
    assert_stopped("local function f(n) for _ = 1, n > 0 and 3 or 0 do coroutine.wrap(f)(n - 1) end end f(30)");
}

TEST(close_handlers_cannot_outlast_the_stop)
{
    assert_stopped(SPINS_ON_CLOSE);
    assert_stopped(SPINS_ON_CLOSE "while true do end");
    assert_stopped(SPINS_ON_CLOSE "error('first')");
    assert_stopped("coroutine.wrap(function() " SPINS_ON_CLOSE "while true do end end)()");
    assert_stopped("local co = coroutine.create(function() " SPINS_ON_CLOSE "coroutine.yield() end) "
                   "coroutine.resume(co) return coroutine.close(co)");
}

TEST(a_stopped_coroutine_runs_nothing_when_closed_later)
{
    sandbox_fixture fixture = {0};
    const char *script = "local co = coroutine.create(function() " SPINS_ON_CLOSE "while true do end end)\n"
                         "function start() coroutine.resume(co) end function finish() coroutine.close(co) end";
    assert_int_equal(fixture_open(&fixture, FILES("main.lua", script)), WITS_OK);
    assert_false(fixture_call(&fixture, "start"));
    assert_true(fixture_call(&fixture, "finish"));
    fixture_close(&fixture);
}

TEST(a_chain_of_coroutines_that_close_each_other_is_an_error)
{
    assert_fails("local function link(inner) return coroutine.create(function()\n"
                 "local _ <close> = setmetatable({}, {__close = function() coroutine.close(inner) end})\n"
                 "coroutine.yield() end) end\n"
                 "local last = coroutine.create(print) for _ = 1, 500 do last = link(last) coroutine.resume(last) end\n"
                 "coroutine.close(last)",
                 2, "stack overflow");
    assert_runs("local log = {} local co = coroutine.create(function()\n"
                "local _ <close> = setmetatable({}, {__close = function(_, why) log[#log + 1] = tostring(why) end})\n"
                "pcall(coroutine.yield) log[#log + 1] = 'went on' end)\n"
                "coroutine.resume(co) assert(coroutine.close(co) and table.concat(log) == 'nil')");
}

TEST(errors_and_yields_give_back_the_nesting_that_they_unwind)
{
    assert_runs("local step = coroutine.wrap(function() while true do\n"
                "  pcall(function() coroutine.yield() string.gsub('x', 'x', error) end) end end)\n"
                "for _ = 1, 100 do step() pcall(string.gsub, 'x', 'x', error) end\n"
                "local function nest(n) return n == 0 or select(2, assert(pcall(nest, n - 1))) end assert(nest(30))");
}

TEST(a_nested_call_spends_the_outer_budget)
{
    assert_stopped(
        "local probe = require 'probe' for _ = 1, 100 do probe.nested(function() for _ = 1, 50000 do end end) end");
    assert_runs("assert(not require('probe').nested(error)) assert(require('probe').nested(function() end))");
}

TEST(each_call_and_each_file_has_a_whole_budget)
{
    sandbox_fixture fixture = {0};
    assert_int_equal(
        fixture_open(&fixture, FILES("a.lua", "for _ = 1, 450000 do end require 'b' for _ = 1, 450000 do end", "b.lua",
                                     "for _ = 1, 900000 do end function work() for _ = 1, 190000 do end end")),
        WITS_OK);
    for (int i = 0; i < 3; i++)
        assert_true(fixture_call(&fixture, "work"));
    fixture_close(&fixture);
}

TEST(library_functions_pay_for_their_loops)
{
    assert_stopped("string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')");
    assert_stopped("string.gsub(('a'):rep(100000), '.-b', '')");
    assert_stopped("string.find(('a'):rep(1000000), ('a'):rep(1000) .. 'b', 1, true)");
    assert_stopped("string.match(('('):rep(100000), '%b()')");
    assert_stopped("table.move({}, 1, 1 << 60, 2)");
    assert_stopped("table.unpack({}, math.mininteger, math.maxinteger)");
    assert_stopped("table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 50)");
    assert_stopped("table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)");
    assert_stopped("table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)");
    assert_stopped("table.sort(setmetatable({}, {__len = function() return 1 << 30 end}))");
    assert_stopped("local s = ('a'):rep(1 << 10):rep(1 << 10) while true do local _ = s .. 'b' end");
    assert_runs("assert((''):rep(1 << 60) == '')");
}

TEST(running_out_of_memory_names_the_line)
{
    assert_fails("local s = 'x'\nwhile true do s = s .. s end", 2, "out of memory: scripts may hold 65536 KiB");
    assert_fails("\n\nlocal s = ('x'):rep(1 << 30)", 3, "out of memory");
    assert_fails("\nreturn pcall(string.rep, 'x', 1 << 62, 'yy')", 2, "out of memory");
    assert_fails("local s = 'x'\nreturn pcall(function()\nwhile true do s = s .. s end end)", 3, "out of memory");
    assert_fails("local s = 'x'\ncoroutine.resume(coroutine.create(function()\nwhile true do s = s .. s end end))", 3,
                 "out of memory");
    assert_fails(
        "local s = ('x'):rep(1 << 10):rep(1 << 10)\nlocal t = {} for i = 1, 99 do t[i] = s end\nreturn table.concat(t)",
        3, "out of memory");
}

static void check_hoard(const char *item)
{
    char script[256];
    snprintf(script, sizeof script,
             "local hoard = {}\nfunction keep() for _ = 1, 1000 do hoard[#hoard + 1] = %s end end\n"
             "function idle() end function free() hoard = nil end function work() return {{}, {}} end",
             item);
    sandbox_fixture fixture = {.memory_cap = 1 << 20};
    assert_int_equal(fixture_open(&fixture, FILES("main.lua", script)), WITS_OK);
    for (int i = 0; i < 200; i++) {
        fixture_call(&fixture, "keep");
        assert_true(fixture.memory.live_bytes < fixture.memory_cap + 32768);
    }
    assert_contains(wits_sandbox_error(fixture.box), "ai/main.lua:2: out of memory");
    assert_false(wits_sandbox_out_of_memory(fixture.box));
    assert_true(fixture_call(&fixture, "idle") && fixture_call(&fixture, "free"));
    for (int tick = 0; tick < 200; tick++)
        wits_sandbox_collect(fixture.box);
    assert_true(fixture_call(&fixture, "work"));
    fixture_close(&fixture);
}

TEST(a_hoard_is_held_to_the_cap_and_its_room_comes_back)
{
    check_hoard("{}");
    check_hoard("true");
}

TEST(garbage_never_counts_against_the_cap)
{
    sandbox_fixture fixture = {.memory_cap = 1 << 20};
    const char *script = "kept = {} for i = 1, 9000 do kept[i] = {} end\n"
                         "function litter() for i = 1, 5000 do local _ = {i, i} end end\n"
                         "function burst() local t while true do t = {t} end end";
    assert_int_equal(fixture_open(&fixture, FILES("main.lua", script)), WITS_OK);
    for (int i = 0; i < 10; i++) {
        assert_true(fixture_call(&fixture, "litter"));
        assert_false(fixture_call(&fixture, "burst"));
        assert_contains(wits_sandbox_error(fixture.box), "ai/main.lua:3: out of memory");
    }
    fixture_close(&fixture);
}

TEST(garbage_is_freed_a_little_at_a_time)
{
    sandbox_fixture fixture = {0};
    const char *script = "kept = {} for i = 1, 20000 do kept[i] = {} end function litter() return {1, 2, 3} end";
    assert_int_equal(fixture_open(&fixture, FILES("main.lua", script)), WITS_OK);
    size_t loaded = fixture.memory.live_bytes;
    for (int i = 0; i < 100000; i++) {
        size_t before = fixture.memory.live_bytes;
        assert_true(fixture_call(&fixture, "litter"));
        assert_true(fixture.memory.live_bytes + loaded / 20 > before);
        assert_true(fixture.memory.live_bytes < 3 * loaded);
    }
    fixture_close(&fixture);
}

TEST(unbounded_recursion_is_an_error_with_a_line)
{
    assert_fails("\nlocal function f() return 1 + f() end f()", 2, "ran past the budget");
    assert_fails("\nlocal function f() return (('x'):gsub('x', f)) end f()", 2, "stack overflow");
    assert_fails("\nlocal function f() coroutine.wrap(f)() end f()", 2, "stack overflow");
    assert_fails("\nlocal t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x", 2,
                 "stack overflow");
}

TEST(recursion_that_outlasts_the_stack_or_the_memory_has_a_line_too)
{
    for (size_t mebibytes = 1; mebibytes <= 256; mebibytes *= 4) {
        sandbox_fixture fixture = {.memory_cap = mebibytes << 20, .file_budget = 20000000};
        fixture_open(&fixture, FILES("a.lua", "\nlocal function f() return 1 + f() end\nf()", "b.lua", "print {}"));
        assert_contains(text_string(&fixture.errors), mebibytes < 64 ? "ai/a.lua:2: out of memory" : "ai/a.lua:2: ");
        assert_contains(text_string(&fixture.printed), "ai/b.lua:1: table");
        if (mebibytes == 256)
            assert_contains(text_string(&fixture.errors), "stack overflow");
        fixture_close(&fixture);
    }
}

TEST(finalizers_and_weak_tables_are_refused)
{
    assert_fails("setmetatable({}, {__gc = " SPIN "})", 1, "cannot use __gc");
    assert_fails("setmetatable({}, {__gc = false})", 1, "cannot use __gc");
    assert_fails("setmetatable({}, {__mode = 'v'})", 1, "cannot use __mode");
    assert_runs("local events = {} setmetatable({}, events) events.__gc = " SPIN);

    sandbox_fixture fixture = {0};
    fixture_open(&fixture,
                 FILES("a.lua", "local events = {}\nsetmetatable({}, events)\nevents.__mode = 'k'", "b.lua", ""));
    assert_contains(text_string(&fixture.errors), "ai/a.lua:2: scripts cannot use __mode");
    assert_null(strstr(text_string(&fixture.errors), "b.lua"));
    fixture_close(&fixture);
}

TEST(nothing_reaches_the_machine_or_the_collector)
{
    assert_runs("assert(not (io or os or debug or package or load or loadfile or dofile or collectgarbage or warn))");
    assert_runs("assert(not (string.dump or ('').dump or math.randomseed))");
    assert_fails("require 'os'", 1, "unknown module \"os\"");
    assert_fails("os.exit()", 1, "scripts cannot reach the system");
}

TEST(our_metatables_are_out_of_reach)
{
    assert_runs(
        "assert(not getmetatable('') and not getmetatable(require('probe').token(1)) and not getmetatable(_G))");
    assert_fails("setmetatable(_G, nil)", 1, "protected metatable");
    assert_fails("setmetatable('', {})", 1, "table expected");
    assert_runs("local events = {} assert(getmetatable(setmetatable({}, events)) == events)");
}

TEST(any_allocation_may_fail_without_a_leak)
{
    const char *const *files =
        FILES("a.lua",
              "local b = require 'b' local t = {}\n"
              "function callback() for k, v in pairs(b) do t[#t + 1] = ('%s=%s'):format(k, v):gsub('=', ': ') end\n"
              "table.sort(t) coroutine.wrap(function() pcall(error, {}) end)() end",
              "b.lua", "return setmetatable({a = 1, b = 2, c = 3, d = {}}, {})");
    bool worked = false;
    for (long failing = 1; !worked; failing++) {
        sandbox_fixture fixture = {.failing_allocation = failing};
        wits_status status = fixture_open(&fixture, files);
        assert_true(status == WITS_OK || status == WITS_OUT_OF_MEMORY);
        worked = status == WITS_OK && fixture_note_locals(&fixture) && fixture_call(&fixture, "callback");
        if (status == WITS_OK && !worked) {
            assert_true(wits_sandbox_out_of_memory(fixture.box));
            fixture.failing_allocation = 0;
            assert_true(fixture_call(&fixture, "callback"));
        }
        fixture_close(&fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_loop_is_stopped_at_its_line),
        cmocka_unit_test(pcall_and_xpcall_cannot_swallow_the_stop),
        cmocka_unit_test(coroutines_spend_the_same_budget),
        cmocka_unit_test(close_handlers_cannot_outlast_the_stop),
        cmocka_unit_test(a_stopped_coroutine_runs_nothing_when_closed_later),
        cmocka_unit_test(a_chain_of_coroutines_that_close_each_other_is_an_error),
        cmocka_unit_test(errors_and_yields_give_back_the_nesting_that_they_unwind),
        cmocka_unit_test(a_nested_call_spends_the_outer_budget),
        cmocka_unit_test(each_call_and_each_file_has_a_whole_budget),
        cmocka_unit_test(library_functions_pay_for_their_loops),
        cmocka_unit_test(running_out_of_memory_names_the_line),
        cmocka_unit_test(a_hoard_is_held_to_the_cap_and_its_room_comes_back),
        cmocka_unit_test(garbage_never_counts_against_the_cap),
        cmocka_unit_test(garbage_is_freed_a_little_at_a_time),
        cmocka_unit_test(unbounded_recursion_is_an_error_with_a_line),
        cmocka_unit_test(recursion_that_outlasts_the_stack_or_the_memory_has_a_line_too),
        cmocka_unit_test(finalizers_and_weak_tables_are_refused),
        cmocka_unit_test(nothing_reaches_the_machine_or_the_collector),
        cmocka_unit_test(our_metatables_are_out_of_reach),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
