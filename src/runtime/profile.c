/* The public API of profiling. */
#include "runtime/runtime.h"

wits_status wits_set_clock(wits_runtime *runtime, wits_clock_fn clock, void *user)
{
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, "wits_set_clock");
    runtime->timing.clock = clock;
    runtime->timing.user = user;
    return WITS_OK;
}

wits_table *wits_take_profile(wits_runtime *runtime)
{
    if (wits_runtime_check(runtime, runtime->busy ? WITS_BUSY : WITS_OK, "wits_take_profile") != WITS_OK)
        return NULL;
    wits_table *out = wits_table_new(&runtime->memory);
    wits_profile_take(&runtime->timing, &runtime->systems->scene->names, out);
    return wits_runtime_finish_table(runtime, out, "wits_take_profile");
}
