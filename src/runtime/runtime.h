/* The runtime's private state, and what the files of the public API share. */
#ifndef WITS_RUNTIME_RUNTIME_H
#define WITS_RUNTIME_RUNTIME_H

#include "api/bodies.h"
#include "record/journal.h"
#include "runtime/locales.h"
#include "script/names/names.h"
#include "script/sources/watch.h"
#include "support/disk.h"

#include <wits/wits.h>

/* The message that wits_report_error uses when it is given NULL. */
#define UNSTATED_ERROR "an error without a message"

typedef struct attachment {
    symbol name;
    archive chunk; /* as a recording holds it */
} attachment;

struct wits_runtime {
    heap memory;
    wits_config config; /* its `scripts` is a counted copy, and its `world` is NULL */
    wits_world world;   /* the game's callbacks, which the scene's world forwards to */
    locales locale;
    system_set *systems; /* replaced by a load */
    game_link game;
    script *scripts; /* the load that is running */
    script_origin origin;
    script_watch *watch;
    bool has_looked; /* the game has called wits_reload_if_changed since the last tick */
    /* While the watch makes sure of a change, the scripts are loaded in advance, a stage in each tick. */
    script *early;
    uint64_t early_version; /* what the watch had seen when that began; 0 for none */
    /* In a replay, this is called in the watch's place, and makes any reload that was recorded there. */
    void (*recorded_reload)(void *user);
    void *recorded_reload_user;
    bool busy;      /* a callback may be running, so nothing may be added, removed or swapped */
    uint64_t loads; /* of the scripts, that were swapped in */
    uint64_t ticks;
    text problem;
    text last_error;
    wits_status last_status;
    text explanation; /* what wits_why last returned */
    archive saved;    /* what wits_save last returned */
    wits_table *load_report;
    journal_writer journal;
    wits_recorder *recorders; /* a list */
    ARRAY(attachment) attachments;
    archive chunk; /* scratch, for recorders */
    /* One snapshot at a time may be written over several steps. */
    struct gradual_snapshot {
        wits_recorder *recorder; /* NULL while there is none */
        document whole;
        bool is_encoded;
        archive bytes;     /* of the latest snapshot of either kind, kept for their memory */
        size_t step_bytes; /* encoded in one step */
    } snapshot;
    profile timing;
};

/* Sets wits_last_error and wits_last_status, and returns `status`. */
wits_status wits_runtime_fail(wits_runtime *runtime, wits_status status, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for a status that says it all, such as WITS_OUT_OF_MEMORY; WITS_OK passes through. `call` is the public
 * function's name. */
wits_status wits_runtime_check(wits_runtime *runtime, wits_status status, const char *call);

/* The same for a file: "PATH: WHAT: the cause". */
wits_status wits_runtime_check_disk(wits_runtime *runtime, disk_result result, const char *path, const char *what);

/* Notes an object's kind and props among the names that the game has given. */
void wits_runtime_mention_object(wits_runtime *runtime, const object *added);

/* NULL for an id that is stale or of the wrong sort, which an entry point has already refused. */
static inline object *runtime_object(const wits_runtime *runtime, wits_id id)
{
    return objects_find(&runtime->systems->scene->objects, id);
}

static inline agent_state *runtime_agent(const wits_runtime *runtime, wits_id id)
{
    return wits_agents_find(runtime->systems->agents, id);
}

/* These give NULL, with wits_last_error set, for an id that is stale or of the wrong sort. */
object *wits_runtime_object(wits_runtime *runtime, wits_id id, const char *call);
agent_state *wits_runtime_agent(wits_runtime *runtime, wits_id id, const char *call);
/* The same for a name that is unknown. */
const fact_def *wits_runtime_fact(wits_runtime *runtime, const char *name, const char *call);
const action_def *wits_runtime_action(wits_runtime *runtime, const agent_state *agent, const char *name,
                                      const char *call);

/* A game whose own values have no ids, as Lua's do not, gives a fact a reference as an integer. */
wits_value wits_runtime_fact_value(const fact_def *fact, wits_value value);

/* Returns a description that was built whole; otherwise releases it, sets wits_last_error and returns NULL. */
wits_table *wits_runtime_finish_table(wits_runtime *runtime, wits_table *table, const char *call);
/* The same, after adding `words` as its `text` and disposing of them. */
wits_table *wits_runtime_finish_words(wits_runtime *runtime, wits_table *table, text *words, const char *call);

/* Refuses a call from inside a callback. Otherwise the runtime is busy, and in the plain locale, until
 * wits_runtime_leave; `observing` also keeps the callbacks that run meanwhile from changing anything. */
wits_status wits_runtime_enter(wits_runtime *runtime, bool observing, const char *call);
void wits_runtime_leave(wits_runtime *runtime);

/* The same for a question that may be asked even from inside a callback. */
typedef struct runtime_mode {
    bool busy, observing, plain;
} runtime_mode;
runtime_mode wits_runtime_observe(wits_runtime *runtime);
void wits_runtime_resume(wits_runtime *runtime, runtime_mode before);

/* Gives an empty text for a core function to write an error in, and then fails the call with that text. */
text *wits_runtime_problem(wits_runtime *runtime);
wits_status wits_runtime_refuse(wits_runtime *runtime, wits_status status, const char *call);

/* ---- callbacks.c ---- */

/* Connects the scene's world and log, and the source of the scripts, to the game's functions. */
void wits_callbacks_connect(wits_runtime *runtime, const wits_world *world);
void wits_callbacks_dispose(wits_runtime *runtime);

/* ---- state.c ---- */

wits_status wits_runtime_write_state(wits_runtime *runtime, archive *bytes);
/* The same up to the point where the document is ended. */
void wits_runtime_begin_state(wits_runtime *runtime, document *whole, archive *bytes, bool is_gradual);
/* Loads all of the state or none of it. The runtime is busy. `name` begins any error message. Takes ownership of
 * `sources`, which replace the scripts unless they are NULL. If the scripts differ from the save's, every agent replans
 * as it does after a reload, unless `carry_on` is set and the agent can continue. */
wits_status wits_runtime_read_state(wits_runtime *runtime, byte_span save, const char *name, script_sources *sources,
                                    bool carry_on);

/* ---- recording.c. Each does nothing while there is no recorder. ---- */

void wits_recording_end_step(wits_runtime *runtime);
/* Call before a load. */
void wits_recording_finish_snapshot(wits_runtime *runtime);
/* Call after a load, because a replay cannot reach the loaded state by itself. */
void wits_recording_start_afresh(wits_runtime *runtime);
/* `failure` is NULL if the scripts were swapped in. */
void wits_recording_note_reload(wits_runtime *runtime, const char *failure, const wits_table *values);
void wits_recording_dispose(wits_runtime *runtime);

/* ---- tracing.c ---- */

/* The full name of the callback that `name` means for this agent, which may be gone. 0 sets wits_last_error. */
symbol wits_runtime_callback(wits_runtime *runtime, wits_id agent, const char *name, const char *call);
bool wits_runtime_is_tactic_callback(const wits_runtime *runtime, symbol name);
void wits_runtime_list_callbacks(const wits_runtime *runtime, wits_table *list);
/* Goes round a question. Meanwhile a refusal has the line that returned it, and not its function's first. */
void wits_runtime_find_refusals(wits_runtime *runtime, bool finds);

/* ---- The rest ---- */

/* Gives a snapshot of some scripts in the runtime's memory; or NULL, with a status and a line in `errors`. */
typedef wits_status (*source_finder)(void *user, wits_runtime *runtime, script_sources **sources, text *errors);

/* As wits_create, with the scripts that `find` gives. */
wits_runtime *wits_runtime_create(const wits_config *given, source_finder find, void *user, wits_error *error);

/* The answer to a spawn, whose `result` is the object that was made. */
wits_status wits_runtime_finish_spawn(wits_runtime *runtime, wits_id spawn, bool succeeded, wits_value result);

/* Carries out the deferred requests. */
void wits_runtime_catch_up(wits_runtime *runtime);

/* Those of config.scripts. */
wits_status wits_runtime_read_sources(void *user, wits_runtime *runtime, script_sources **sources, text *errors);
/* Compiles the scripts, and swaps them in if they are valid. The runtime is busy. */
wits_status wits_runtime_load(wits_runtime *runtime, source_finder find, void *user);
/* The same, and emits an event with the result. */
wits_status wits_runtime_reload(wits_runtime *runtime, source_finder find, void *user);
/* Once a frame, for a busy runtime that has a watch: whether a script has been saved, and it is time to reload. */
bool wits_runtime_poll_watch(wits_runtime *runtime);
void wits_runtime_drop_early_load(wits_runtime *runtime);
/* Emits that event. `failure` is NULL after a success. */
void wits_runtime_announce_reload(wits_runtime *runtime, const char *failure, const wits_table *values);

#endif
