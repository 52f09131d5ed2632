/* The scene: what every system shares. It holds the objects, the time, and the interfaces to the game and the
 * scripts. */
#ifndef WITS_BASE_SCENE_H
#define WITS_BASE_SCENE_H

#include "core/base/events.h"
#include "core/base/objects.h"
#include "core/base/script_budget.h"
#include "core/base/scripts.h"

#include <wits/runtime.h>

/* Something that has just happened to an agent, such as saw_enemy. Later stages of the tick wake the agent for it, and
 * may choose a bark. */
typedef struct notice {
    wits_id agent;
    symbol topic;
    wits_id about;       /* an object or a memory, or WITS_NONE */
    bool wakes;          /* whether the agent should think at once */
    bool is_signal;      /* it was sent to the agent, rather than raised by its senses */
    uint8_t hops;        /* of an agent's signal: 1, plus that of the signal whose handler sent it; otherwise 0 */
    wits_table *context; /* owned; may be NULL */
} notice;

enum {
    MAX_SIGNAL_HOPS = 16,
    MAX_SIGNALS_PER_TICK = 4096,
    MAX_FAULTS = 256,
    MAX_CUTS = 32,
    CUT_TEXT_SIZE = 240
};

/* A script error, with how often it has happened. Errors on one line of one file are one fault. */
typedef struct fault {
    uint64_t key;
    const char *message; /* reference-counted */
    uint64_t count;
    const char *traceback; /* of the first time; reference-counted, or NULL */
} fault;

/* A limit that play has passed, so that something was dropped or ignored. */
typedef struct cut_report {
    uint64_t key;       /* the hash of its format, which with `where` tells one report from another */
    const char *format; /* the literal itself, which saves hashing it again; NULL after a load */
    source_line where;
    char text[CUT_TEXT_SIZE];
} cut_report;

typedef struct scene_state {
    heap *memory;
    symbols names;
    objects objects;
    wits_world world;
    script_gate scripts;
    script_budget budget;
    event_queue events;
    ARRAY(notice) notices;
    uint32_t signals_sent; /* by agents, since the tick began */
    uint8_t hops;          /* of the notice whose handler is running */
    ARRAY(fault) faults;
    text last_fault;     /* the latest script error, for the explanation of what it broke */
    text last_traceback; /* of that error; may be empty */
    cut_report
        cuts[MAX_CUTS]; /* since the last reload; they need no allocation, because they may tell of its failure */
    uint32_t cut_count, cuts_logged;
    micros now;
    uint64_t seed;
    bool turn_based; /* a second stands for a turn, and agents sense and think only when they are asked */
    wits_log_fn log;
    void *log_user;
    /* Called with each event as it is queued, for a recording or a replay; may be NULL. */
    void (*witness)(void *user, const wits_event *event);
    void *witness_user;
    /* Read-only mode, set while a tool asks a question. Callbacks may run, but nothing that affects the future may
     * change: no event, no fault, no random draw, no world query, no cache. */
    bool observing;
} scene_state;

void wits_scene_init(scene_state *scene, heap *memory, wits_vec3 up);
void wits_scene_dispose(scene_state *scene);

static inline const char *scene_name(const scene_state *scene, symbol name)
{
    return symbol_name(&scene->names, name);
}

/* Stamps the event with the time and its agent's key, and queues it. False when out of memory. */
bool wits_scene_emit(scene_state *scene, wits_event event);

/* Queues a notice, sharing `context`. One that does not fit in memory is dropped. */
void wits_scene_notify(scene_state *scene, wits_id agent, symbol topic, wits_id about, bool wakes,
                       const wits_table *context);
/* Queues a signal from one agent to another. One that passes a limit, or does not fit in memory, is dropped. */
void wits_scene_signal(scene_state *scene, wits_id sender, wits_id agent, symbol topic, const wits_table *values);
/* Drops the oldest `count`, or all. */
void wits_scene_drop_notices(scene_state *scene, uint32_t count);
static inline void wits_scene_clear_notices(scene_state *scene)
{
    wits_scene_drop_notices(scene, scene->notices.count);
}

/* Reports "file:line: message" as an event and to the log the first time, and counts it afterwards. */
void wits_scene_report(scene_state *scene, wits_id agent, const char *message);
/* The same for an error that was raised. `traceback` has a line for each function that was running; it may be NULL. */
void wits_scene_report_raised(scene_state *scene, wits_id agent, const char *message, const char *traceback);
void wits_scene_report_at(scene_state *scene, wits_id agent, source_line where, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Forgets the script errors and the cuts. */
void wits_scene_clear_faults(scene_state *scene);
/* How much of a message is its "file:line:"; zero when it has none. */
size_t wits_scene_location_length(const char *message);

/* Notes that a limit was passed, unless the same format has been noted for that line; `where` may be NOWHERE. The words
 * name the limit and what was lost. It calls nothing and allocates nothing, so it is safe anywhere. */
void wits_scene_note_cut(scene_state *scene, source_line where, const char *format, ...) PRINTF_LIKE(3, 4);
#define NOWHERE ((source_line){0})
/* Adds a line for each cut. */
void wits_scene_write_cuts(const scene_state *scene, text *out);
/* Gives the log those that it has not had; not for a question. The log may change nothing meanwhile, so no recording
 * has to hold this. */
void wits_scene_log_cuts(scene_state *scene);

/* Calls a function with the agent and at most one more argument; `argument` may be NULL. */
static inline bool scene_call(scene_state *scene, const callback *function, wits_id agent, script_access access,
                              const wits_value *argument, script_answer *answer)
{
    script_call call = {function, agent, access, argument, argument ? 1 : 0};
    return scene->scripts.call(scene->scripts.user, &call, answer);
}

/* Writes a value as a designer would know it: an object by its name or kind, a point by its coordinates. */
void wits_scene_write_value(const scene_state *scene, wits_value value, text *out);

#endif
