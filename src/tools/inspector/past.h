/* The past: a recording, or the live game's own last minutes, replayed to the moment that the page shows. */
#ifndef WITS_INSPECTOR_PAST_H
#define WITS_INSPECTOR_PAST_H

#include "support/array.h"
#include "support/text.h"

#include <wits/wits.h>

#define MOMENT 1e-5 /* seconds within which two times are the same */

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
    bool is_turn_based;
    text picture;    /* of the level at that moment; may be empty */
    wits_grid *grid; /* made from it when it is first needed, with `light` */
    unsigned char *light;
} past;

/* Each replaces any earlier replay. On failure it returns false, with the cause in `error`. */
bool past_open_file(past *self, const char *path, wits_error *error);
bool past_open_ring(past *self, wits_recorder *ring, wits_error *error);
void past_close(past *self);

/* Goes to the recorded moment that is nearest to `time`. */
wits_status past_seek(past *self, double time);
/* Plays on through the takes that were kept, for a few milliseconds at most. False at the end. */
bool past_play(past *self, double seconds);

/* NULL when the recording has no picture of its level. */
wits_grid *past_grid(past *self);

#endif
