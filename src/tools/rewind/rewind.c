/* Rewinding the playground's game: a queue of snapshots. */
#include "rewind/rewind.h"

#include "rewind/snapshot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SECONDS_APART 0.5
#define MOMENT 1e-3
#define MOST_BYTES ((size_t)256 << 20)

enum {
    MOST_KEPT = 4096
};

struct rewinder {
    double keep_seconds;
    size_t bytes;
    int count;
    struct kept_snapshot {
        double time;
        void *bytes;
        size_t size;
    } kept[MOST_KEPT]; /* oldest first */
};

rewinder *rewinder_create(double keep_seconds)
{
    rewinder *past = calloc(1, sizeof *past);
    if (past)
        past->keep_seconds = keep_seconds;
    return past;
}

static void drop(rewinder *past, int index)
{
    past->bytes -= past->kept[index].size;
    free(past->kept[index].bytes);
    memmove(&past->kept[index], &past->kept[index + 1], (size_t)(--past->count - index) * sizeof *past->kept);
}

void rewinder_forget(rewinder *past)
{
    while (past->count > 0)
        drop(past, past->count - 1);
}

void rewinder_destroy(rewinder *past)
{
    if (past)
        rewinder_forget(past);
    free(past);
}

bool rewinder_note(rewinder *past, game *play)
{
    if (past->count > 0 && play->time + MOMENT < past->kept[past->count - 1].time + SECONDS_APART)
        return true;
    struct kept_snapshot latest = {.time = play->time};
    if (!(latest.bytes = snapshot_take(play, &latest.size)))
        return false;
    while (past->count > 0 && (past->count == MOST_KEPT || past->bytes + latest.size > MOST_BYTES ||
                               play->time - past->kept[0].time > past->keep_seconds + SECONDS_APART))
        drop(past, 0);
    past->bytes += latest.size;
    past->kept[past->count++] = latest;
    return true;
}

double rewinder_earliest(const rewinder *past)
{
    return past->count > 0 ? past->kept[0].time : INFINITY;
}

bool rewinder_go_back(rewinder *past, game *play, double seconds)
{
    int index = past->count - 1;
    while (index > 0 && past->kept[index].time > seconds + MOMENT)
        index--;
    if (index < 0)
        play->fault = "there is nothing to go back to";
    if (index < 0 || !snapshot_restore(play, past->kept[index].bytes, past->kept[index].size))
        return false;
    while (past->count > index + 1)
        drop(past, past->count - 1);
    return true;
}
