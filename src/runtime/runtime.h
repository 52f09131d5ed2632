/* The runtime's insides, and what the files of the public API have in common. */
#ifndef WITS_RUNTIME_RUNTIME_H
#define WITS_RUNTIME_RUNTIME_H

#include "script/script.h"
#include "script/sources/watch.h"

#include <wits/wits.h>

/* Something that the game asked for from inside a callback, which waits for the next tick. */
typedef struct deferred_request {
    enum {
        DEFERRED_REMOVE,
        DEFERRED_SUSPEND,
        DEFERRED_RESUME,
        DEFERRED_CHARACTER
    } what;
    wits_id object;
    symbol character;
} deferred_request;

struct wits_runtime {
    heap memory;
    wits_config config; /* its `scripts` is a counted copy, and its `world` is NULL: see the scene's */
    scene stage;
    script_systems systems;
    script *scripts; /* the load that is running */
    script_origin origin;
    script_watch *watch;
    ARRAY(deferred_request) deferred;
    bool busy; /* a callback may be running, so nothing may be added, removed or swapped */
    text last_error;
    text explanation; /* what wits_why last returned */
};

/* Sets wits_last_error, and returns `status`. */
wits_status wits_runtime_fail(wits_runtime *runtime, wits_status status, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for a status that says it all, such as WITS_OUT_OF_MEMORY; WITS_OK passes through. `call` is the public
 * function's name. */
wits_status wits_runtime_check(wits_runtime *runtime, wits_status status, const char *call);

/* These give NULL, with wits_last_error set, for an id that is stale or of the wrong sort. */
object *wits_runtime_object(wits_runtime *runtime, wits_id id, const char *call);
agent *wits_runtime_agent(wits_runtime *runtime, wits_id id, const char *call);

/* Refuses a vector that is not finite or is too far out, naming `field`. */
wits_status wits_runtime_check_vector(wits_runtime *runtime, wits_vec3 vector, const char *call, const char *field);

/* Returns a description that was built whole; otherwise releases it, sets wits_last_error and returns NULL. */
wits_table *wits_runtime_finish_table(wits_runtime *runtime, wits_table *table, const char *call);

/* Carries out the deferred requests. */
void wits_runtime_catch_up(wits_runtime *runtime);

/* Reads and compiles the scripts, and swaps them in if they are sound. */
wits_status wits_runtime_load(wits_runtime *runtime);

#endif
