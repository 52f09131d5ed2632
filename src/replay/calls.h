/* Making a recorded call again, which is generated from src/api/description. */
#ifndef WITS_REPLAY_CALLS_H
#define WITS_REPLAY_CALLS_H

#include "record/format.h"

/* Replays any call except CALL_RELOAD. An argument of the wrong type counts as zero, and a missing one takes its
 * default. The call's status is ignored, because the events show whether the replay still matches. */
void wits_replay_call(wits_runtime *runtime, call_type type, const wits_value *given, uint32_t count);

static inline int64_t recorded_integer(wits_value value)
{
    return value.type == WITS_INTEGER ? value.as.integer : 0;
}

static inline const wits_vec3 *recorded_point(const wits_value *value)
{
    return value->type == WITS_VECTOR ? &value->as.vector : NULL;
}

/* A placeholder that is never called, because the replay intercepts registered functions. */
static inline bool recorded_function(void *user, wits_id agent, const wits_value *args, size_t count,
                                     wits_value *result)
{
    (void)user, (void)agent, (void)args, (void)count, (void)result;
    return false;
}

#endif
