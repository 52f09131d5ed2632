/* What the sandbox costs: callbacks beside the same ones in a plain Lua state, and the longest call while collecting.
 *
 * Usage: benchmark_sandbox [NAME [plain]]. A name makes only that callback's calls, in the sandbox or in the plain
 * state. To count their instructions, run it under valgrind --tool=callgrind --toggle-collect='mean_time*' */
#include "helpers/system.h"
#include "script/sandbox_fixture.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CALLS = 100000
};

static const char script[] =
    "local list, record = {1, 2, 3, 4, 5, 6, 7, 8}, {a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8}\n"
    "local kept = {} for i = 1, 50000 do kept[i] = {i} end\n"
    "function empty() end\n"
    "function priority() return record.a > 0 and math.min(record.b / 10, 1) or 0 end\n"
    "function pairs_list() for _ in pairs(list) do end end\n"
    "function pairs_record() for _ in pairs(record) do end end\n"
    "function litter() return {kept, 2, 3} end\n";

static double nanoseconds(void)
{
    return test_seconds() * 1e9;
}

/* Calls the function at the bottom of the stack. `box` is NULL for a plain state. */
static void call(sandbox *box, lua_State *lua)
{
    lua_pushvalue(lua, 1);
    if (box ? !wits_sandbox_call(box, 0, 1) : lua_pcall(lua, 0, 1, 0) != LUA_OK)
        abort();
    lua_settop(lua, 1);
}

static double mean_time(sandbox *box, lua_State *lua, const char *name)
{
    lua_settop(lua, 0);
    lua_getglobal(lua, name);
    double start = nanoseconds();
    for (int i = 0; i < CALLS; i++)
        call(box, lua);
    return (nanoseconds() - start) / CALLS;
}

/* The least over several rounds, each with whole cycles of the collector, so that noise is left out. */
static double longest_time(sandbox *box, lua_State *lua)
{
    double least = INFINITY;
    for (int round = 0; round < 5; round++) {
        double longest = 0;
        for (int i = 0; i < 2 * CALLS; i++) {
            double start = nanoseconds();
            call(box, lua);
            longest = fmax(longest, nanoseconds() - start);
        }
        least = fmin(least, longest);
    }
    return least;
}

static lua_State *open_plain(void)
{
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    if (luaL_dostring(plain, script))
        abort();
    return plain;
}

static void compare(sandbox *box, lua_State *ours, lua_State *plain)
{
    static const char *const names[] = {"empty", "priority", "pairs_list", "pairs_record", "litter"};
    printf("%-16s %12s %12s\n", "nanoseconds", "sandbox", "plain Lua");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        printf("%-16s %12.0f %12.0f\n", names[i], mean_time(box, ours, names[i]), mean_time(NULL, plain, names[i]));
    printf("%-16s %12.0f %12.0f\n", "longest litter", longest_time(box, ours), longest_time(NULL, plain));
}

int main(int count, char **arguments)
{
    sandbox_fixture fixture = {0};
    if (fixture_open(&fixture, FILES("main.lua", script)) != WITS_OK)
        abort();
    lua_State *plain = open_plain();
    if (count > 2)
        mean_time(NULL, plain, arguments[1]);
    else if (count > 1)
        mean_time(fixture.box, wits_sandbox_state(fixture.box), arguments[1]);
    else
        compare(fixture.box, wits_sandbox_state(fixture.box), plain);
    lua_close(plain);
    fixture_close(&fixture);
    return 0;
}
