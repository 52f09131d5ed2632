/* Showing an earlier moment, by replaying a recording up to it. */
#include "inspector/past.h"

#include "common/picture.h"
#include "support/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAY_NANOSECONDS 8000000
#define MOMENT 1e-5 /* seconds within which two times are the same */

static void forget_grid(past *self)
{
    wits_grid_destroy(self->grid);
    free(self->light);
    self->grid = NULL;
    self->light = NULL;
}

static void take_picture(past *self)
{
    const void *picture = NULL;
    size_t length = 0;
    if (!wits_replay_attachment(self->replay, PICTURE_ATTACHMENT, &picture, &length))
        length = 0;
    if (length == self->picture.length && (length == 0 || memcmp(picture, self->picture.characters, length) == 0))
        return;
    forget_grid(self);
    wits_text_clear(&self->picture);
    wits_text_add_bytes(&self->picture, picture, length);
}

static bool open_replay(past *self, const wits_replay_config *config, wits_error *error)
{
    wits_replay *opened = wits_replay_open(config, error);
    if (!opened)
        return false;
    past_close(self);
    wits_table *about = wits_replay_describe(opened);
    self->replay = opened;
    self->from = self->wanted = wits_to_number(wits_table_get(about, "from"), 0);
    self->to = wits_to_number(wits_table_get(about, "to"), self->from);
    wits_table_release(about);
    take_picture(self);
    return true;
}

bool past_open_file(past *self, const char *path, wits_error *error)
{
    wits_replay_config config = wits_default_replay_config();
    config.path = path;
    if (!open_replay(self, &config, error))
        return false;
    /* Before the first step, the replay may have no objects and no level. */
    wits_replay_step(self->replay);
    self->from = self->wanted = wits_replay_time(self->replay);
    take_picture(self);
    return true;
}

bool past_open_ring(past *self, wits_recorder *ring, wits_error *error)
{
    wits_replay_config config = wits_default_replay_config();
    if (ring && wits_recorder_bytes(ring, &config.bytes, &config.length) == WITS_OK)
        return open_replay(self, &config, error);
    *error = (wits_error){WITS_INVALID, "the past is not being recorded"};
    return false;
}

void past_close(past *self)
{
    wits_replay_close(self->replay);
    forget_grid(self);
    wits_text_dispose(&self->picture);
    *self = (past){0};
}

static double time_shown(const past *self)
{
    return wits_replay_time(self->replay);
}

wits_status past_seek(past *self, double time)
{
    wits_status status = wits_replay_seek(self->replay, fmax(self->from, fmin(time, self->to)));
    self->wanted = time_shown(self);
    take_picture(self);
    return status;
}

/* A machine that cannot keep up plays slower, and does not try to catch up later. */
bool past_play(past *self, double seconds)
{
    uint64_t deadline = wits_clock_nanoseconds() + PLAY_NANOSECONDS;
    bool has_more = true;
    self->wanted += seconds;
    while (has_more && time_shown(self) < self->wanted - MOMENT) {
        has_more = wits_replay_step(self->replay);
        if (!has_more || wits_clock_nanoseconds() > deadline)
            self->wanted = fmin(self->wanted, time_shown(self));
    }
    take_picture(self);
    return has_more;
}

wits_grid *past_grid(past *self)
{
    if (!self->grid)
        self->grid = picture_rebuild(self->picture.characters, self->picture.length, &self->light);
    return self->grid;
}
