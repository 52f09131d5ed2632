/* Profiling: where the time of a tick goes. It changes no decision, since nothing that decides reads the clock. */
#ifndef WITS_PROFILE_H
#define WITS_PROFILE_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Nanoseconds since any fixed moment. It is read twice for each script callback, and may not call the library. */
typedef uint64_t (*wits_clock_fn)(void *user);

/* Starts timing ticks, or with NULL stops. Refused from inside a callback. */
WITS_API wits_status wits_set_clock(wits_runtime *runtime, wits_clock_fn clock, void *user);

/* What has been timed since the last call: `ticks`; their `seconds` in all, and the `worst` one's; `systems`, a list of
 * name and seconds in the order of a tick; and `callbacks`, the 64 most expensive first, a list of name, file, line,
 * calls, instructions (as config.instructions_per_tick counts them) and seconds. The caller releases it. NULL when out
 * of memory, and from inside a callback. */
WITS_API wits_table *wits_take_profile(wits_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
