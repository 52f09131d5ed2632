/* One parsed step of a recording: the game's calls, its answers, and the events that it got. */
#ifndef WITS_REPLAY_STEP_H
#define WITS_REPLAY_STEP_H

#include "record/format.h"

/* A call, or the end of one of the game's callbacks. */
typedef struct step_entry {
    entry_type type;
    uint32_t depth; /* of callbacks */
    call_type call;
    uint32_t first, count; /* among the values: a call's arguments, the steps from a point, or a function's result */
} step_entry;

typedef struct step_answer {
    entry_type type;
    uint32_t question;
    uint32_t entry; /* the callback that gave it */
    double number;  /* a ray's answer, a cost, a light, a room, or whether a function succeeded */
    wits_id ticket; /* of one that is to come later */
} step_answer;

typedef ARRAY(wits_event) event_list;

/* Start one as (recorded_step){.memory = ...}. Its strings are borrowed from the reel. */
typedef struct recorded_step {
    heap *memory;
    ARRAY(step_entry) entries;
    ARRAY(step_answer) answers;
    ARRAY(wits_value) values;
    event_list events;
    bool has_reload;
    const char *reload_failure; /* NULL if it succeeded */
    wits_table *reload_values;
} recorded_step;

/* Replaces its contents. On failure it is empty. */
wits_status wits_step_read(recorded_step *taken, byte_span contents);
void wits_step_clear(recorded_step *taken);
void wits_step_dispose(recorded_step *taken);

#endif
