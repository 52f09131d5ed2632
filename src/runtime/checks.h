/* The checks of a public call, which its generated entry point makes before the call is recorded and its body runs. */
#ifndef WITS_RUNTIME_CHECKS_H
#define WITS_RUNTIME_CHECKS_H

#include "core/base/sized.h"
#include "core/perception/acoustics.h"
#include "core/perception/inputs.h"
#include "runtime/runtime.h"

#include <float.h>

#define LONGEST_TICK_SECONDS 3600
/* Scripts and some games keep a group's or a squad's number as a double. */
#define MAX_EXACT_INTEGER 9007199254740991.0

/* After the first check that fails the rest do nothing, so they can be listed one after another. */
struct call_checks {
    wits_runtime *runtime;
    const char *call; /* the public function's name */
    wits_status status;
};

/* Fails the call with a message. It is false, for a wits_NAME_check to return. */
#define REFUSE(checks, failure, format, ...)                                                                           \
    (((checks)->status = wits_runtime_fail((checks)->runtime, failure, "%s: " format, (checks)->call, __VA_ARGS__)) == \
     WITS_OK)

/* For a call that no callback may make. */
static inline call_checks begin_outside_callbacks(wits_runtime *runtime, const char *call)
{
    return (call_checks){runtime, call, runtime->busy ? wits_runtime_check(runtime, WITS_BUSY, call) : WITS_OK};
}

/* For a change that a callback may make, except during a question such as wits_why_not. */
static inline call_checks begin_change(wits_runtime *runtime, const char *call)
{
    call_checks checks = {runtime, call, WITS_OK};
    if (runtime->systems->scene->observing)
        (void)REFUSE(&checks, WITS_BUSY, "%s",
                     "not allowed from inside a callback that serves a question, which may change nothing");
    return checks;
}

/* Copies the game's struct over `ours`, which holds the defaults. */
static inline void check_sized(call_checks *checks, void *ours, size_t size, const void *theirs, const char *maker)
{
    if (checks->status == WITS_OK && !sized_read(ours, size, theirs))
        (void)REFUSE(checks, WITS_INVALID, "size is wrong: start from %s()", maker);
}

static inline void check_given(call_checks *checks, const char *field, const void *pointer)
{
    if (checks->status == WITS_OK && !pointer)
        (void)REFUSE(checks, WITS_INVALID, "%s is missing", field);
}

static inline void check_range(call_checks *checks, const char *field, double number, double low, double high)
{
    if (checks->status != WITS_OK || (number >= low && number <= high))
        return;
    if (high < DBL_MAX)
        (void)REFUSE(checks, WITS_INVALID, "%s must be from %.16g to %.16g, not %.16g", field, low, high, number);
    else
        (void)REFUSE(checks, WITS_INVALID, "%s must be %s%g or more, not %g", field, isinf(high) ? "" : "finite and ",
                     low, number);
}

static inline void check_point(call_checks *checks, const char *field, wits_vec3 point)
{
    if (checks->status == WITS_OK && !vec_is_valid(point))
        (void)REFUSE(checks, WITS_INVALID, "%s is (%g, %g, %g), but has to be finite and within 1e9", field, point.x,
                     point.y, point.z);
}

static inline void check_agent(call_checks *checks, wits_id id)
{
    if (checks->status == WITS_OK && !wits_runtime_agent(checks->runtime, id, checks->call))
        checks->status = WITS_STALE_ID;
}

static inline void check_object(call_checks *checks, const char *field, wits_id id)
{
    if (checks->status == WITS_OK && !runtime_object(checks->runtime, id))
        (void)REFUSE(checks, WITS_STALE_ID, "%s id %llu is stale, or is not an agent, an entity or a place", field,
                     (unsigned long long)id);
}

static inline void check_agent_or_entity(call_checks *checks, const char *field, wits_id id)
{
    check_object(checks, field, id);
    if (checks->status == WITS_OK && runtime_object(checks->runtime, id)->type == OBJECT_PLACE)
        (void)REFUSE(checks, WITS_STALE_ID, "%s is a place, not an agent or an entity", field);
}

static inline void check_object_or_memory(call_checks *checks, const char *field, wits_id id)
{
    if (!id_is(id, ID_MEMORY))
        check_object(checks, field, id);
}

#endif
