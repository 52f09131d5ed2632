/* A search's transcript: what the planner was told, so that a load can tell it the same again. */
#ifndef WITS_AGENT_TRANSCRIPT_H
#define WITS_AGENT_TRANSCRIPT_H

#include "core/agent/search.h"

typedef enum planner_question {
    ASKED_SAMPLE,
    ASKED_IS_AT,
    ASKED_CHOICES,
    ASKED_COST
} planner_question;

/* `index` is a fact's or an action's. */
static inline uint64_t transcript_question(planner_question kind, uint32_t index, plan_reference reference)
{
    return (uint64_t)(uint32_t)reference << 16 | index << 2 | kind;
}

/* Gives `answer` back. Only an agent's own searches, which are those that roll, can outlast a tick. */
static inline double transcript_note(search *work, uint64_t asked, double answer)
{
    if (work->request.rolls)
        work->out_of_memory |=
            !array_push(work->agents->scene->memory, &work->transcript, ((search_answer){asked, answer}));
    return answer;
}

/* The next answer. If that is to another question, or is out of range, the search has gone astray and gets `low`. */
double wits_transcript_recall(search *work, uint64_t asked, double low, double high);
uint32_t wits_transcript_recall_choices(search *work, uint64_t asked, plan_reference *choices);

#endif
