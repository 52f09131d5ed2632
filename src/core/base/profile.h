/* The profile: where a tick's time goes, by the game's clock. No decision ever reads it. */
#ifndef WITS_BASE_PROFILE_H
#define WITS_BASE_PROFILE_H

#include "core/base/symbols.h"
#include "core/base/values.h"

#include <wits/profile.h>

/* In the order of a tick. */
typedef enum profile_system {
    PROFILE_INPUTS,
    PROFILE_PERCEPTION,
    PROFILE_NOTICES,
    PROFILE_SQUADS,
    PROFILE_AGENTS,
    PROFILE_BARKS,
    PROFILE_DIRECTOR,
    PROFILE_RECORDING,
    PROFILE_SYSTEMS
} profile_system;

typedef struct callback_cost {
    source_line where;
    uint64_t calls, nanoseconds;
} callback_cost;

/* Start one as (profile){.memory = ...}. */
typedef struct profile {
    heap *memory;
    wits_clock_fn clock;
    void *user;
    bool is_running;     /* there is a clock, and a tick is being timed */
    uint64_t began, lap; /* the clock as the tick began, and as its last system ended */
    uint64_t inside;     /* spent in callbacks nested in the running one */
    uint64_t ticks, worst;
    uint64_t systems[PROFILE_SYSTEMS];
    ARRAY(callback_cost) callbacks;
    map by_line; /* a callback's index in the list, plus one */
} profile;

typedef struct profile_mark {
    uint64_t time, inside;
} profile_mark;

void wits_profile_begin(profile *timing);
/* Charges the time since the last lap to a system. */
void wits_profile_lap(profile *timing, profile_system system);
void wits_profile_end(profile *timing);

/* Call these before and after a callback. A callback that does not fit in memory is left out. */
profile_mark wits_profile_enter(profile *timing);
void wits_profile_leave(profile *timing, profile_mark began, source_line where);

/* Describes what has been timed, and resets the profile. */
void wits_profile_take(profile *timing, const symbols *names, wits_table *out);
void wits_profile_dispose(profile *timing);

#endif
