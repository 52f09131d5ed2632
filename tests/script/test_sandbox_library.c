/* The library that scripts get: the same in every process, and otherwise as Lua's own. */
#include "script/sandbox_fixture.h"
#include "support/portable_math.h"

#include <lualib.h>
#include <stdio.h>

#define KEYS_OF                                                                                                        \
    "local function keys(...) local t = {} for k in ... do t[#t + 1] = tostring(k) end return table.concat(t, ' ') "   \
    "end "

TEST(pairs_and_next_go_through_keys_in_order)
{
    assert_runs(
        KEYS_OF
        "local t = {'x', 'y', b = 1, ab = 1, a = 1, B = 1, [true] = 1, [false] = 1, [1.5] = 1, [-3] = 1, [10] = 1}\n"
        "assert(keys(pairs(t)) == '-3 1 1.5 2 10 B a ab b false true' and keys(next, t) == keys(pairs(t)))\n"
        "assert(keys(pairs {z = 1, y = 1}) == 'y z' and keys(pairs {[3] = 1, [1] = 1, [2] = 1}) == '1 2 3')\n"
        "assert(keys(pairs {}) == '' and next {} == nil)\n"
        "assert(next {[2^63] = 1, [math.maxinteger] = 1} == math.maxinteger)");
}

TEST(objects_as_keys_come_in_the_order_that_they_were_made)
{
    assert_runs("local made, t, token = {}, {}, require('probe').token\n"
                "for i = 1, 20 do made[i] = token(i // 5, i % 4) end\n"
                "for i = 21, 80 do made[i] = ({{}, function() end, coroutine.create(print)})[i % 3 + 1] end\n"
                "for i = 80, 1, -1 do t[made[i]] = i end\n"
                "local n = 0 for _, i in pairs(t) do n = n + 1 assert(i == n) end assert(n == 80)\n"
                "local late, early = token(2), token(1) assert(next {[late] = 1, [early] = 1} == early)\n"
                "assert(next {[math.min] = 1, [math.max] = 1} == math.max)");
    assert_fails("local probe = require 'probe' pairs {[probe.token] = 1, [probe.nested] = 1, 1, 2}", 1, "fixed order");
}

TEST(keys_may_be_assigned_and_cleared_during_a_traversal)
{
    assert_runs("for _, walk in ipairs {pairs, function(t) return next, t end} do for size = 0, 24 do\n"
                "  for _, form in ipairs {tonumber, function(i) return ('k%02d'):format(i) end} do\n"
                "    local t, n = {}, 0\n"
                "    for i = 1, size do t[form(i)] = i end\n"
                "    for k, i in walk(t) do\n"
                "      assert(i == 2 * n + 1) n = n + 1\n"
                "      t[form(i + 1)] = nil\n"
                "      if n % 2 == 0 then t[k] = nil else t[k] = -i end\n"
                "      next(t)\n"
                "    end\n"
                "    assert(n == (size + 1) // 2)\n"
                "end end end");
}

TEST(a_new_traversal_sees_new_keys)
{
    assert_runs("local t, n = {}, 0 for i = 1, 20 do t['k' .. i] = i end\n"
                "next(t, next(t)) t.z = 0 for _ in next, t do n = n + 1 end assert(n == 21)");
}

TEST(a_large_table_is_traversed_within_one_budget)
{
    assert_runs("local t, n = {}, 0 for i = 1, 5000 do t[-i] = i end\n"
                "for _ in next, t do n = n + 1 end for _ in pairs(t) do n = n + 1 end assert(n == 10000)");
}

TEST(our_userdata_takes_part_through_its_metatable)
{
    assert_runs(KEYS_OF
                "local token = require('probe').token(1)\n"
                "assert(type(token) == 'token' and select(2, next(token)) == 'only' and keys(pairs(token)) == '1')\n"
                "assert(keys(pairs(setmetatable({}, {__pairs = function() return next, {a = 1} end}))) == 'a')");
}

TEST(sorting_keeps_ties_in_their_order)
{
    assert_runs(
        "local t = {} for i = 1, 1000 do t[i] = {key = math.random(5), at = i} end\n"
        "table.sort(t, function(a, b) return a.key < b.key end)\n"
        "for i = 2, 1000 do local a, b = t[i - 1], t[i] assert(a.key < b.key or a.key == b.key and a.at < b.at) end");
}

TEST(no_text_holds_an_address)
{
    assert_runs(
        "local a, b = {}, print\n"
        "assert(tostring(a) == 'table: #1' and tostring(b) == 'function: #2' and tostring(a) == 'table: #1')\n"
        "assert(('%%%5d %s %-3p| %p'):format(1, a, b, 0) == '%    1 table: #1 #2 | (null)')\n"
        "assert(tostring(require('probe').token(1)) == 'token: #3')\n"
        "assert(tostring(0/0) == 'nan' and tostring(-(0/0)) == 'nan' and ('%f%g'):format(0/0, -(0/0)) == 'nannan')");
}

TEST(math_is_the_portable_one)
{
    char code[1024];
    snprintf(code, sizeof code,
             "assert(math.sin(0.3) == %a and math.cos(0.3) == %a and math.tan(0.3) == %a and math.asin(0.3) == %a)\n"
             "assert(math.acos(0.3) == %a and math.atan(0.3) == %a and math.atan(0.3, -2) == %a)\n"
             "assert(math.exp(0.3) == %a and math.log(0.3) == %a and math.pow(0.3, 1.7) == %a)\n"
             "assert(math.log(1000, 10) == 3 and math.log(1 << 29, 2) == 29 and math.log(0, 2) == -math.huge)",
             wits_math_sin(0.3), wits_math_cos(0.3), wits_math_tan(0.3), wits_math_asin(0.3), wits_math_acos(0.3),
             wits_math_atan2(0.3, 1), wits_math_atan2(0.3, -2), wits_math_exp(0.3), wits_math_log(0.3),
             wits_math_pow(0.3, 1.7));
    assert_runs(code);
}

TEST(random_integers_cover_their_range_evenly)
{
    assert_runs("local counts = {[-1] = 0, [0] = 0, 0}\n"
                "for _ = 1, 3000 do local n = math.random(-1, 1) counts[n] = counts[n] + 1 end\n"
                "for _, count in pairs(counts) do assert(count > 900) end\n"
                "assert(math.random(1) == 1 and math.random(math.mininteger, math.maxinteger))");
    assert_runs("assert(math.random(0) ~= math.random(0))");
    assert_fails("math.random(2, 1)", 1, "interval is empty");
}

static double drawn_while_loading(uint64_t seed, const char *other_file)
{
    sandbox_fixture fixture = {.seed = seed};
    assert_int_equal(fixture_open(&fixture, FILES("a.lua", other_file, "b.lua", "drawn = math.random()")), WITS_OK);
    lua_State *lua = wits_sandbox_state(fixture.box);
    lua_getglobal(lua, "drawn");
    double drawn = lua_tonumber(lua, -1);

    random_stream stream = random_start(5, 5);
    random_stream copy = stream;
    wits_sandbox_use_random(fixture.box, &stream);
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "random");
    assert_true(wits_sandbox_call(fixture.box, 0, 1));
    assert_near(lua_tonumber(lua, -1), random_fraction(&copy), 0);
    assert_int_equal(stream.state, copy.state);
    fixture_close(&fixture);
    return drawn;
}

TEST(random_numbers_follow_the_seed_and_the_stream_alone)
{
    assert_true(drawn_while_loading(1, "") == drawn_while_loading(1, "math.random() require 'b'"));
    assert_true(drawn_while_loading(1, "") != drawn_while_loading(2, ""));
}

/* `trial(seed)` is run in the sandbox and in a plain Lua state, and must give the same text in both. */
static void check_against_lua(const char *trial, int seeds)
{
    char script[4096];
    snprintf(
        script, sizeof script,
        "local state\n"
        "local function draw(n) state = state * 6364136223846793005 + 1442695040888963407 return (state >> 33) %% n "
        "end\n"
        "local function pick(list) return list[draw(#list) + 1] end\n"
        "local function join(parts, most) local s = '' for _ = 1, draw(most) do s = s .. pick(parts) end return s end\n"
        "local function show(ok, ...)\n"
        "  local s = tostring(ok) for i = 1, ok and select('#', ...) or 0 do s = s .. '|' .. tostring((select(i, "
        "...))) end\n"
        "  return s .. ';'\n"
        "end\n"
        "local function try(...) return show(pcall(...)) end\n"
        "function trial(seed) state = seed %s end",
        trial);
    sandbox_fixture fixture = {0};
    assert_int_equal(fixture_open(&fixture, FILES("main.lua", script)), WITS_OK);
    lua_State *ours = wits_sandbox_state(fixture.box);
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    assert_false(luaL_dostring(plain, script));
    for (int seed = 0; seed < seeds; seed++) {
        lua_State *states[] = {ours, plain};
        for (size_t i = 0; i < COUNT_OF(states); i++) {
            lua_settop(states[i], 0);
            lua_getglobal(states[i], "trial");
            lua_pushinteger(states[i], seed);
        }
        lua_call(plain, 1, 1);
        assert_true(wits_sandbox_call(fixture.box, 1, 1));
        assert_string_equal(lua_tostring(ours, 1), lua_tostring(plain, 1));
        assert_memory_equal(lua_tostring(ours, 1), lua_tostring(plain, 1), (size_t)lua_rawlen(plain, 1) + 1);
    }
    lua_close(plain);
    fixture_close(&fixture);
}

TEST(patterns_match_as_in_lua)
{
    check_against_lua(
        "local s = join({'a', 'a', 'b', 'B', ' ', '1', '(', ')', '-', ']', '^', '\\0'}, 10)\n"
        "local p = join({'a', 'b', '.', '.', '*', '+', '-', '?', '(', ')', '()', '(.)', '(a*)', '^', '$', '%a', '%S', "
        "'%',\n"
        "  '%1', '%b()', '%baa', '%f[%w]', '%f[^a]', '[a-b]', '[^a ]', '[%d-]', '[]]', '[', ']', '\\0'}, 6)\n"
        "local from, all = pick {1, 1, 1, 0, 3, -2, -20, 11}, ''\n"
        "local ok = pcall(function() for a, b in s:gmatch(p, from) do all = all .. show(true, a, b) end end)\n"
        "return s .. ' ' .. p .. show(ok, all) .. try(s.find, s, p, from) .. try(s.find, s, p, from, true) ..\n"
        "  try(s.match, s, p, from) .. try(s.gsub, s, p, pick {'', '<%0>', '%1%%', '%2', '%', 7, {a = 'x', b = false, "
        "B = {}},\n"
        "  function(a, b) return b or a ~= 'a' and '#' end}, pick {99, 99, 1, 0})",
        30000);
}

TEST(classes_of_characters_are_as_in_lua)
{
    check_against_lua(
        "local c, s = string.char(seed), ''\n"
        "for name in ('acdglpsuwxzACDGLPSUWXZ.q'):gmatch('.') do s = s .. try(c.find, c, '%' .. name) end\n"
        "return s .. c:upper() .. c:lower()",
        256);
}

TEST(table_functions_work_as_in_lua)
{
    check_against_lua(
        "local t, s = {}, '' for i = 1, draw(9) do t[i] = draw(20) end\n"
        "local a, b, c = draw(9) - 1, draw(9) - 1, draw(9) - 1\n"
        "s = try(table.concat, t, ',') .. try(table.concat, t, ',', a, b) .. try(table.unpack, t, a)\n"
        "s = s .. pick {function() return try(table.insert, t, a, 50) end,\n"
        "  function() return try(table.insert, t, 50) end, function() return try(table.remove, t, a) end,\n"
        "  function() return try(table.remove, t) end, function() return try(table.sort, t) end,\n"
        "  function() table.move(t, a, b, c) return '' end,\n"
        "  function() t = table.move(t, a, b, c, {}) return '' end} ()\n"
        "return s .. try(table.unpack, t, -1, 16)",
        4000);
}

TEST(protected_calls_and_coroutines_work_as_in_lua)
{
    check_against_lua("local log = ''\n"
                      "local function body(a)\n"
                      "  local guard <close> = setmetatable({}, {__close = function() log = log .. 'closed' end})\n"
                      "  local b = coroutine.yield(a + 1)\n"
                      "  log = log .. show(true, pcall(function() coroutine.yield(b) error('caught', 0) end))\n"
                      "  return 'done', nil\n"
                      "end\n"
                      "local co, step = coroutine.create(body), coroutine.wrap(body)\n"
                      "for i = 1, seed do local s = try(coroutine.resume, co, i) .. try(step, i) log = log .. s .. "
                      "coroutine.status(co) end\n"
                      "local s = try(coroutine.close, co) .. try(xpcall, error, string.upper, 'x', 0) .. try(xpcall, "
                      "math.max, print, 1, 2)\n"
                      "return s .. try(pcall) .. try(coroutine.close, coroutine.running()) .. log",
                      6);
}

TEST(the_iterator_of_pairs_is_a_function_of_its_table_and_key)
{
    assert_runs("for _, t in ipairs {{}, {7}, {7, 8, 9, 10}, {a = 1}, {a = 1, b = 2, c = 3, d = 4, [0] = 5}} do\n"
                "  local step, other, count, met = pairs(t), {[0] = 1, 2, z = 3}, 0, 0\n"
                "  for key in next, t do count = count + 1 assert(step(t, key) == next(t, key)) end\n"
                "  for key in step, t do met = met + 1 assert(step(t, key) == next(t, key)) end\n"
                "  assert(met == count and step(other) == 0 and step(other, 1) == 'z')\n"
                "end");
    assert_runs("local t = {b = 1, c = 2, d = 3, e = 4} local step = pairs(t)\n"
                "for _ in step, t do end t.a = 0 assert(step(t) == 'a' and step(t, 'a') == 'b')");
}

TEST(pairs_may_yield_and_tostring_uses_a_name)
{
    assert_runs(
        "local t = setmetatable({}, {__name = 'Thing', __pairs = function() return next, coroutine.yield(1) end})\n"
        "local walk = coroutine.wrap(function() for key in pairs(t) do return key end end)\n"
        "assert(walk() == 1 and walk {found = true} == 'found' and tostring(t):find '^Thing: #')");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_iterator_of_pairs_is_a_function_of_its_table_and_key),
        cmocka_unit_test(pairs_may_yield_and_tostring_uses_a_name),
        cmocka_unit_test(pairs_and_next_go_through_keys_in_order),
        cmocka_unit_test(objects_as_keys_come_in_the_order_that_they_were_made),
        cmocka_unit_test(keys_may_be_assigned_and_cleared_during_a_traversal),
        cmocka_unit_test(a_new_traversal_sees_new_keys),
        cmocka_unit_test(a_large_table_is_traversed_within_one_budget),
        cmocka_unit_test(our_userdata_takes_part_through_its_metatable),
        cmocka_unit_test(sorting_keeps_ties_in_their_order),
        cmocka_unit_test(no_text_holds_an_address),
        cmocka_unit_test(math_is_the_portable_one),
        cmocka_unit_test(random_integers_cover_their_range_evenly),
        cmocka_unit_test(random_numbers_follow_the_seed_and_the_stream_alone),
        cmocka_unit_test(patterns_match_as_in_lua),
        cmocka_unit_test(classes_of_characters_are_as_in_lua),
        cmocka_unit_test(table_functions_work_as_in_lua),
        cmocka_unit_test(protected_calls_and_coroutines_work_as_in_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
