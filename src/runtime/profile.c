/* The public API of profiling. */
#include "runtime/runtime.h"

wits_status wits_set_clock_impl(wits_runtime *runtime, wits_clock_fn clock, void *user)
{
    runtime->timing.clock = clock;
    runtime->timing.user = user;
    return WITS_OK;
}

wits_table *wits_take_profile_impl(wits_runtime *runtime)
{
    wits_table *out = wits_table_new(&runtime->memory);
    wits_profile_take(&runtime->timing, &runtime->systems->scene->names, out);
    return wits_runtime_finish_table(runtime, out, "wits_take_profile");
}
