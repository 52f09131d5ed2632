/* What the files of `wits replay` have in common. */
#ifndef WITS_CLI_REPLAY_INTERNAL_H
#define WITS_CLI_REPLAY_INTERNAL_H

#include "cli/narrator.h"
#include "cli/questions.h"

/* One --why or --why-not, and how it stands. */
typedef struct posed_question {
    question asked;
    wits_id agent;  /* who was last found to have the name, or WITS_NONE */
    bool is_known;  /* someone has had it at some time */
    bool has_news;  /* the agent has made a plan in this step */
    double put_off; /* when it was due, if the replay had diverged then; or negative */
    phrase plan;    /* the latest that was recorded */
} posed_question;

typedef struct viewing {
    const invocation *call;
    wits_replay *replay;
    wits_runtime *ai;
    inquiry questions;
    posed_question posed[MOST_QUESTIONS];
    size_t posed_count;
    double time;           /* of the step before */
    uint64_t prints_shown; /* for wits_prints */
} viewing;

/* What the runtime calls an agent; NULL for none. It lasts until the next call on the runtime. */
static inline const char *agent_label(const viewing *show, wits_id agent)
{
    return agent ? wits_label(show->ai, WITS_NONE, wits_reference(agent)) : NULL;
}

/* questions.c. Each status is a fault that has been reported. */
exit_status asking_begin(viewing *show);
void asking_hear(viewing *show, const wits_event *event);
/* After each step, and after the last. */
exit_status asking_ask(viewing *show);
exit_status asking_end(viewing *show);

/* extract.c: writes the project's scripts as they are at this step. */
exit_status extract_scripts(const viewing *show, const char *folder);

#endif
