/* Steps through whole cycles as Lua itself would, and believes the cycle that was disturbed least. */
#include "benchmarks/tick/collector.h"

#include "benchmarks/tick/meter.h"
#include "runtime/runtime.h"

enum {
    COLLECTIONS = 5
};

double collector_longest_step(wits_runtime *runtime)
{
    lua_State *lua = wits_sandbox_state(runtime->scripts->bound.box);
    double least = INFINITY;
    while (!lua_gc(lua, LUA_GCSTEP, 0))
        continue;
    for (int cycle = 0; cycle < COLLECTIONS; cycle++) {
        double longest = 0;
        for (bool is_over = false; !is_over;) {
            int64_t before = meter_thread_time();
            is_over = lua_gc(lua, LUA_GCSTEP, 0);
            longest = fmax(longest, (double)(meter_thread_time() - before) / 1e6);
        }
        least = fmin(least, longest);
    }
    return least;
}
