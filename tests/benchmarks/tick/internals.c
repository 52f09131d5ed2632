/* The runtime's private names clash with the playground's, so they are used only here. */
#include "benchmarks/tick/internals.h"

#include "benchmarks/tick/meter.h"
#include "runtime/runtime.h"

enum {
    COLLECTIONS = 5
};

/* Steps through whole cycles as Lua itself would, and believes the cycle that was disturbed least. */
double internals_longest_collection_step(wits_runtime *runtime)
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

bool internals_set_watch(wits_runtime *runtime, bool watches)
{
    wits_watch_destroy(runtime->watch);
    runtime->watch = watches ? wits_watch_create(&runtime->memory, &runtime->origin) : NULL;
    return !watches || runtime->watch;
}
