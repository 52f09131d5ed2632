/* The profile: where a tick's time goes, by the game's clock. No decision ever reads it. */
#ifndef WITS_BASE_PROFILE_H
#define WITS_BASE_PROFILE_H

#include "core/base/scripts.h"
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
    symbol name;
    uint64_t calls, nanoseconds, instructions;
} callback_cost;

/* Two readings, or the differences between two pairs of them. */
typedef struct profile_mark {
    uint64_t time, instructions;
} profile_mark;

/* Start one as (profile){.memory = ...}. */
typedef struct profile {
    heap *memory;
    wits_clock_fn clock;
    void *user;
    bool is_running;     /* there is a clock, and a tick is being timed */
    uint64_t began, lap; /* the clock as the tick began, and as its last system ended */
    profile_mark inside; /* spent in callbacks nested in the running one */
    uint64_t ticks, worst;
    uint64_t systems[PROFILE_SYSTEMS];
    ARRAY(callback_cost) callbacks;
    map by_callback; /* a callback's index in the list, plus one */
} profile;

typedef struct profile_entry {
    profile_mark began, inside;
} profile_entry;

void wits_profile_begin(profile *timing);
/* Charges the time since the last lap to a system. */
void wits_profile_lap(profile *timing, profile_system system);
void wits_profile_end(profile *timing);

/* Call these before and after a callback. A callback that does not fit in memory is left out. `instructions` is what
 * the outermost callback has spent so far. */
profile_entry wits_profile_enter(profile *timing, uint64_t instructions);
void wits_profile_leave(profile *timing, profile_entry entered, const callback *function, uint64_t instructions);

/* Describes what has been timed, and resets the profile. */
void wits_profile_take(profile *timing, const symbols *names, wits_table *out);
void wits_profile_dispose(profile *timing);

#endif
