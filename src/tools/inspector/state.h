/* The state of an inspector, and the functions that its files share. */
#ifndef WITS_INSPECTOR_STATE_H
#define WITS_INSPECTOR_STATE_H

#include "common/picture.h"
#include "inspector/past.h"
#include "inspector/timeline.h"

#include <wits/inspector.h>

/* How the page has asked time to pass, in the game or in the past. */
typedef struct playback {
    bool is_paused;
    double speed;
    double stepped;       /* seconds that the step button has let pass, until the poll hands them on */
    double page_silence;  /* real seconds since a page with the token last spoke */
    bool page_in_control; /* a page is in control, and has not timed out */
} playback;

typedef struct costs {
    double unasked; /* real seconds since the page last asked */
    bool is_timing;
    uint64_t polls, nanoseconds; /* the inspector's own, since then */
} costs;

enum {
    MAX_TAKES = 64
};

/* A stretch of game time that was played, and then left by going back in time. */
typedef struct take {
    double from, to;
} take;

struct wits_inspector {
    wits_inspector_config config; /* without its title */
    json_t *title;
    server *http;
    wits_runtime *runtime; /* NULL for a recording */
    wits_grid *grid;
    double time; /* the game's, when last looked at */
    survey level;
    wits_recorder *ring;
    double take_from;      /* where the present take began */
    take takes[MAX_TAKES]; /* the earlier ones, latest first */
    int take_count;
    past earlier;
    wits_replay *reader;       /* goes through a recording once, for its timeline */
    wits_replay *read_through; /* the same once it has finished, for what the scripts printed */
    past searched;             /* the live game's past, while a trace looks through it */
    const void *tracing;       /* the connection of the latest request for a trace of the past */
    double traced_to;          /* the moment that it has got to */
    int64_t steps_read;
    uint32_t rewinds_read;
    timeline log;
    playback pace;
    costs spent;
    projection view;
    packet out; /* scratch */
};

/* The runtime at the moment that the page shows. Call it again after anything that seeks in the past. */
static inline wits_runtime *shown_runtime(const wits_inspector *self)
{
    return self->earlier.replay ? wits_replay_runtime(self->earlier.replay) : self->runtime;
}

static inline double shown_time(const wits_inspector *self)
{
    return self->earlier.replay ? wits_replay_time(self->earlier.replay) : wits_time(self->runtime);
}

/* tracking.c: keeping up with the game. */
void follow_begin(wits_inspector *self, wits_runtime *runtime, wits_grid *grid);
void follow_end(wits_inspector *self);
/* Notices that the game has gone back in time. */
void follow_time(wits_inspector *self);
void follow_poll(wits_inspector *self);
/* The earliest moment that can be shown. */
double follow_earliest(const wits_inspector *self);

/* Each of the rest answers one path. */

/* frames.c */
void answer_frame(wits_inspector *self, exchange *request);
void answer_level(wits_inspector *self, exchange *request);

/* details.c */
void answer_agent(wits_inspector *self, exchange *request);
void answer_why_not(wits_inspector *self, exchange *request);
void answer_senses(wits_inspector *self, exchange *request);
void answer_scripts(wits_inspector *self, exchange *request);
void answer_source(wits_inspector *self, exchange *request);
void answer_world(wits_inspector *self, exchange *request);
void answer_notices(wits_inspector *self, exchange *request);
void answer_offer(wits_inspector *self, exchange *request);

/* callbacks.c */
void answer_prints(wits_inspector *self, exchange *request);
void answer_trace(wits_inspector *self, exchange *request);

/* costs.c */
void answer_costs(wits_inspector *self, exchange *request);
/* Counts a poll, and stops profiling when the page no longer asks for it. */
void costs_note_poll(wits_inspector *self, double seconds, uint64_t nanoseconds);
void costs_stop(wits_inspector *self);

/* controls.c */
void answer_pace(wits_inspector *self, exchange *request);
void answer_step(wits_inspector *self, exchange *request);
void answer_seek(wits_inspector *self, exchange *request);
void answer_present(wits_inspector *self, exchange *request);
void answer_language(wits_inspector *self, exchange *request);
void answer_input(wits_inspector *self, exchange *request);
/* Takes the real seconds that have passed, and returns the game seconds to pass. */
double controls_pass_time(wits_inspector *self, double seconds);

/* routes.c: a server_handler. */
void routes_answer(void *user, exchange *request);

#endif
