/* A rerun: one runtime that is driven by the recording instead of the game. */
#ifndef WITS_REPLAY_RERUN_H
#define WITS_REPLAY_RERUN_H

#include "replay/recording_reader.h"
#include "replay/step.h"
#include "runtime/runtime.h"

/* Something that the runtime has asked, and that the step has no answer to. */
typedef struct open_question {
    wits_id agent;          /* or WITS_NONE */
    text words;             /* empty for none */
    uint32_t events_before; /* how many events the step had produced when it was asked */
} open_question;

typedef struct known_result {
    bool succeeded;
    wits_value value; /* owned */
} known_result;

/* Start one as (rerun){.memory = ...}. It must not move. */
typedef struct rerun {
    heap *memory;
    wits_runtime *runtime;
    const script_sources *edited; /* the project's files to run in place of the recorded ones, or NULL */
    byte_span scripts;            /* the current CHUNK_SCRIPTS, and the next one */
    byte_span next_scripts;

    /* Of the step that is being played, or was last. */
    const recorded_step *playing; /* NULL between steps */
    ARRAY(bool) taken;            /* by answer */
    ARRAY(bool) done;             /* by entry */
    uint32_t cursor;              /* among the answers */
    event_queue produced;
    open_question unanswered; /* the first that cannot be left for later */
    bool out_of_memory;

    /* Under edited scripts. A script's ray or path cost may be left pending, as a slow game would leave it. */
    map tickets;      /* from the recorded one of an answer that is to come, to this runtime's or NO_TICKET */
    map left_pending; /* by agent: how many */

    /* What each call of a registered function last gave, for the callbacks that a question of why runs. */
    ARRAY(known_result) results;
    map result_index; /* by question, plus one */
} rerun;

/* ---- answers.c ---- */

/* The world that `flags` describes, and the hooks for the registered functions and the log. */
wits_world wits_answers_world(rerun *run, unsigned flags);
bool wits_answers_function(void *user, const game_function *called, wits_id agent, const wits_value *args, size_t count,
                           wits_value *result);
void wits_answers_log(void *user, wits_log_level level, const char *message);
/* Makes one of the step's calls, unless it has been made. */
void wits_answers_make_call(rerun *run, uint32_t index);
/* After a step: drops the answers that nothing asked for, and makes the calls that came with them. */
void wits_answers_conclude(rerun *run);
void wits_answers_forget(rerun *run);

/* ---- rerun.c ---- */

/* Puts it in the state of a segment's snapshot, first making its runtime if it has none. */
wits_status wits_rerun_restore(rerun *run, const reel *whole, const reel_segment *segment, wits_error *error);
/* `scripts` is the latest CHUNK_SCRIPTS before the step. */
void wits_rerun_play(rerun *run, const recorded_step *taken, byte_span scripts);
void wits_rerun_dispose(rerun *run);

#endif
