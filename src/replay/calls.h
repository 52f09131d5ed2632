/* Making a recorded call again, which is generated from src/api/description. */
#ifndef WITS_REPLAY_CALLS_H
#define WITS_REPLAY_CALLS_H

#include "record/format.h"

/* Any but CALL_RELOAD. An argument of the wrong type counts as zero, and a missing one takes its default. Whether the
 * call succeeds is no concern of the replay's: the events tell whether it has gone as it did. */
void wits_replay_call(wits_runtime *runtime, call_type type, const wits_value *given, uint32_t count);

static inline int64_t recorded_integer(wits_value value)
{
    return value.type == WITS_INTEGER ? value.as.integer : 0;
}

static inline const wits_vec3 *recorded_point(const wits_value *value)
{
    return value->type == WITS_VECTOR ? &value->as.vector : NULL;
}

/* It is never called: the replay stands in front of it. */
static inline bool recorded_function(void *user, wits_id agent, const wits_value *args, size_t count,
                                     wits_value *result)
{
    (void)user, (void)agent, (void)args, (void)count, (void)result;
    return false;
}

#endif
