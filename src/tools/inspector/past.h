/* The past: a recording, or the live game's own last minutes, replayed to the moment that the page shows. */
#ifndef WITS_INSPECTOR_PAST_H
#define WITS_INSPECTOR_PAST_H

#include "support/array.h"
#include "support/text.h"

#include <wits/wits.h>

#define MOMENT 1e-5                /* seconds within which two times are the same */
#define REPLAY_NANOSECONDS 8000000 /* after which a poll starts no further step of a replay */

/* A moment to which the game went back. What it had played after that moment is an abandoned take. */
typedef struct rewind_mark {
    double time;
    int64_t steps; /* that were recorded before it */
} rewind_mark;

/* A zeroed one shows nothing. */
typedef struct past {
    wits_replay *replay; /* NULL while the present is shown */
    double from, to;     /* the seconds that it spans */
    double wanted;       /* the moment to show, which the replay may still be on its way to */
    ARRAY(rewind_mark) rewinds;
    ARRAY(double) snapshots; /* their times, in the order that they were taken */

    /* The live game's past is opened one excerpt at a time. */
    wits_recorder *ring; /* NULL for a file */
    double until;        /* the time from which a later excerpt takes over, or INFINITY */
    bool is_first;       /* no excerpt leads up to it */

    /* A seek restores a snapshot, and then replays a few steps in each poll. */
    bool is_seeking;
    struct {
        double from, reached, to;
    } seek;

    bool is_turn_based;
    text picture;    /* of the level at that moment; may be empty */
    wits_grid *grid; /* made from it when it is first needed, with `light` */
    unsigned char *light;
} past;

/* Each replaces any earlier replay. On failure it returns false, with the cause in `error`. */
bool past_open_file(past *self, const char *path, wits_error *error);
/* Opens the excerpt that holds `time`. */
bool past_open_ring(past *self, wits_recorder *ring, double time, wits_error *error);
void past_close(past *self);
/* The earliest moment that a ring buffer holds. */
double past_earliest(wits_recorder *ring);

/* Sets out for the recorded moment that is nearest to `time`, in place of any earlier seek. */
wits_status past_seek(past *self, double time);
/* Goes on with a seek, if there is one: by a step, and then until `deadline` on wits_clock_nanoseconds. */
void past_seek_on(past *self, uint64_t deadline);
/* Plays on through the takes that were kept, for a few milliseconds at most. False at the end. */
bool past_play(past *self, double seconds);

/* NULL when the recording has no picture of its level. */
wits_grid *past_grid(past *self);

#endif
