/* One performance of a scenario by `wits run`: the game, with its story, its trace and the questions put to it. */
#ifndef WITS_CLI_RUNNING_SESSION_H
#define WITS_CLI_RUNNING_SESSION_H

#include "cli/running/questions.h"

typedef struct performance {
    const invocation *call;
    game *play;
    story teller;
    inquiry questions;
    FILE *trace;
    uint64_t pictured; /* the game's `redrawings` when its recording was last given the level */
    double seconds;    /* that were asked for, or negative */
    wits_error fault;  /* kept for performance_close to report, when the screen is the shell's again */
} performance;

/* `show` is to be closed either way. The story is told to nobody until its `out` is set. */
exit_status performance_open(performance *show, const invocation *call);
/* Starts again from the files, with the trace emptied; or fails, and changes nothing. */
bool performance_restart(performance *show, wits_error *error);
exit_status performance_step(performance *show);
/* In place of a step, while it is paused: takes up what has been saved. */
exit_status performance_idle(performance *show);
bool performance_is_over(const performance *show);
exit_status performance_fail(performance *show, const char *where, const char *cause);
exit_status performance_close(performance *show);

#endif
