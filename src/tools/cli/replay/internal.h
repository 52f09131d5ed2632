/* What the files of `wits replay` have in common. */
#ifndef WITS_CLI_REPLAY_INTERNAL_H
#define WITS_CLI_REPLAY_INTERNAL_H

#include "cli/questions.h"

enum {
    MOST_QUESTIONS = 32
};

/* One --why or --why-not, and how it stands. */
typedef struct posed_question {
    question asked;
    wits_id agent;  /* who was last found to have the name, or WITS_NONE */
    bool is_known;  /* someone has had it at some time */
    bool has_news;  /* he has made a plan in this step */
    double put_off; /* the time that it was due at, while the replay was astray; or negative */
    char plan[512]; /* his latest that was recorded, in words */
} posed_question;

typedef struct viewing {
    const invocation *call;
    wits_replay *replay;
    wits_runtime *ai;
    inquiry questions;
    posed_question posed[MOST_QUESTIONS];
    size_t posed_count;
    double time; /* of the step before */
} viewing;

/* narration.c */
/* What the runtime calls an agent; NULL for none. It lasts until the next call on the runtime. */
const char *telling_name(const viewing *show, wits_id agent);
/* "GOAL: STEP(ARG) > STEP". */
void telling_plan(const viewing *show, const wits_event *plan, char *words, size_t size);
/* Prints a line for an event, if it is one that a reader would want to know of. */
void telling_tell(const viewing *show, const wits_event *event);

/* questions.c. Each status is a fault that has been reported. */
exit_status asking_begin(viewing *show);
void asking_hear(viewing *show, const wits_event *event);
/* After each step, and after the last. */
exit_status asking_ask(viewing *show);
exit_status asking_end(viewing *show);

/* extract.c: writes the project's scripts as they are at this step. */
exit_status extract_scripts(const viewing *show, const char *folder);

#endif
