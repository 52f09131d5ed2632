/* Comparing what a rerun did in a step with what was recorded. */
#ifndef WITS_REPLAY_COMPARING_H
#define WITS_REPLAY_COMPARING_H

#include "replay/rerun.h"

/* Where two runs diverge. An event is NULL if that run had no more events. */
typedef struct parting {
    wits_id agent; /* WITS_NONE for the director, and for what concerns nobody */
    const wits_event *was, *now;
    uint32_t was_at, now_at; /* among the step's events and the rerun's; their counts for none */
} parting;

/* Under the recorded scripts: any difference in the events or their order, except in a message. False for none. */
bool wits_compare_exactly(const recorded_step *taken, const rerun *run, parting *found);
/* Under edited scripts: a difference in what one agent is told to do. Costs, wording and the order of the agents are
 * ignored. */
bool wits_compare_decisions(const recorded_step *taken, const rerun *run, parting *found);

/* Whether the rerun has asked for every answer that was recorded. The log gives none. */
bool wits_compare_questions(const recorded_step *taken, const rerun *run);
/* Two lists of steps, as in a plan event: the same actions with the same arguments. */
bool wits_compare_plans(const wits_table *a, const wits_table *b);

#endif
