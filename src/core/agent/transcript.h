/* A search's transcript: the answers that the planner got, so that a load can replay them. */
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

/* Records `answer` and returns it. Only a think's searches (those with `rolls`) can outlast a tick, and need this. */
static inline double transcript_note(search *work, uint64_t asked, double answer)
{
    if (work->request.rolls)
        work->out_of_memory |=
            !array_push(work->agents->scene->memory, &work->transcript, ((search_answer){asked, answer}));
    return answer;
}

/* The next recorded answer. If it is for another question or is out of range, the replay has diverged, and gets
 * `low`. */
double wits_transcript_recall(search *work, uint64_t asked, double low, double high);
uint32_t wits_transcript_recall_choices(search *work, uint64_t asked, plan_reference *choices);

#endif
