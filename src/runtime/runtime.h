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
    bool busy;      /* a callback may be running, so nothing may be added, removed or swapped */
    uint64_t loads; /* of the scripts, that were swapped in */
    uint64_t ticks;
    places spots;
    agents minds;
    squads bands;
    director pacing;
    ARRAY(int32_t) assumed_facts; /* an agent's, as a problem supposes them */
    ARRAY(wits_value) assumed_references;
    text problem;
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
agent_state *wits_runtime_agent(wits_runtime *runtime, wits_id id, const char *call);
/* The same for a name that is unknown. */
const fact_def *wits_runtime_fact(wits_runtime *runtime, const char *name, const char *call);
const action_def *wits_runtime_action(wits_runtime *runtime, const agent_state *mind, const char *name,
                                      const char *call);

/* A game whose own values have no ids, as Lua's do not, gives a fact a reference as an integer. */
wits_value wits_runtime_fact_value(const fact_def *fact, wits_value value);

/* Refuses a vector that is not finite or is too far out, naming `field`. */
wits_status wits_runtime_check_vector(wits_runtime *runtime, wits_vec3 vector, const char *call, const char *field);

/* Returns a description that was built whole; otherwise releases it, sets wits_last_error and returns NULL. */
wits_table *wits_runtime_finish_table(wits_runtime *runtime, wits_table *table, const char *call);
/* The same, after adding `words` as its `text` and disposing of them. */
wits_table *wits_runtime_finish_words(wits_runtime *runtime, wits_table *table, text *words, const char *call);

/* Refuses a call from inside a callback. Otherwise marks the runtime busy until wits_runtime_leave; `observing` also
 * keeps the callbacks that run meanwhile from changing anything. */
wits_status wits_runtime_enter(wits_runtime *runtime, bool observing, const char *call);
void wits_runtime_leave(wits_runtime *runtime);

/* The same for a question that may be asked even from inside a callback. */
typedef struct runtime_mode {
    bool busy, observing;
} runtime_mode;
runtime_mode wits_runtime_observe(wits_runtime *runtime);
void wits_runtime_resume(wits_runtime *runtime, runtime_mode before);

/* An empty text for a function of the core to write its objection in, and failing with what it wrote. */
text *wits_runtime_problem(wits_runtime *runtime);
wits_status wits_runtime_refuse(wits_runtime *runtime, wits_status status, const char *call);

/* Gives an agent the senses and the voice of his character. */
void wits_runtime_equip(wits_runtime *runtime, const agent_state *mind);

/* The answer to a spawn, whose `result` is the object that was made. */
wits_status wits_runtime_finish_spawn(wits_runtime *runtime, wits_id spawn, bool succeeded, wits_value result);

/* Carries out the deferred requests. */
void wits_runtime_catch_up(wits_runtime *runtime);

/* Reads and compiles the scripts, and swaps them in if they are sound. The runtime is busy. */
wits_status wits_runtime_load(wits_runtime *runtime);
/* The same, with an event that says how it went. */
wits_status wits_runtime_reload(wits_runtime *runtime);

#endif
