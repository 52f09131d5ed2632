/* Showing an earlier moment, by replaying a recording up to it. */
#include "inspector/past.h"

#include "common/picture.h"
#include "support/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAY_NANOSECONDS 8000000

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

static bool read_rewinds(past *self, const wits_table *list)
{
    bool fits = list != NULL;
    for (size_t i = 0; fits && i < wits_table_count(list); i++) {
        const wits_table *row = wits_to_table(wits_table_value(list, i));
        rewind_mark mark = {wits_to_number(wits_table_get(row, "time"), 0), wits_table_get(row, "steps").as.integer};
        fits = array_push(NULL, &self->rewinds, mark);
    }
    return fits;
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
    self->is_turn_based = wits_to_boolean(wits_table_get(about, "turn_based"), false);
    bool fits = read_rewinds(self, wits_to_table(wits_table_get(about, "rewinds")));
    wits_table_release(about);
    take_picture(self);
    if (!fits) {
        past_close(self);
        *error = (wits_error){WITS_OUT_OF_MEMORY, "out of memory"};
    }
    return fits;
}

static double time_shown(const past *self)
{
    return wits_replay_time(self->replay);
}

/* A seek finds the last visit to a time, so seeking to a rewind's moment skips the take that it abandoned. */
static bool step_on(past *self)
{
    double before = time_shown(self);
    if (!wits_replay_step(self->replay))
        return false;
    double fork = INFINITY;
    for (uint32_t i = 0; i < self->rewinds.count; i++)
        if (self->rewinds.items[i].time > before + MOMENT)
            fork = fmin(fork, self->rewinds.items[i].time);
    if (fork < time_shown(self) + MOMENT)
        wits_replay_seek(self->replay, fork);
    return true;
}

bool past_open_file(past *self, const char *path, wits_error *error)
{
    wits_replay_config config = wits_default_replay_config();
    config.path = path;
    if (!open_replay(self, &config, error))
        return false;
    /* Before the first step, the replay may have no objects and no level. */
    wits_replay_seek(self->replay, self->from);
    step_on(self);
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
    array_free(NULL, &self->rewinds);
    *self = (past){0};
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
        has_more = step_on(self);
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
