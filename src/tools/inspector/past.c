/* Showing an earlier moment, by replaying a recording up to it. */
#include "inspector/past.h"

#include "common/picture.h"
#include "support/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_STRIDE (1.0 / 256) /* seconds */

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

static bool read_snapshots(past *self, const wits_table *list)
{
    bool fits = true;
    for (size_t i = 0; fits && i < wits_table_count(list); i++)
        fits = array_push(NULL, &self->snapshots, wits_to_number(wits_table_value(list, i), 0));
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
    self->until = INFINITY;
    self->from = self->wanted = wits_to_number(wits_table_get(about, "from"), 0);
    self->to = wits_to_number(wits_table_get(about, "to"), self->from);
    self->is_turn_based = wits_to_boolean(wits_table_get(about, "turn_based"), false);
    bool fits = read_rewinds(self, wits_to_table(wits_table_get(about, "rewinds"))) &&
                read_snapshots(self, wits_to_table(wits_table_get(about, "snapshot_times")));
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

/* Goes on to the ring buffer's next excerpt. False if there is none. */
static bool turn_over(past *self)
{
    wits_error unread;
    double wanted = self->wanted;
    if (isinf(self->until) || !past_open_ring(self, self->ring, self->until, &unread))
        return false;
    self->wanted = fmax(wanted, self->from);
    return true;
}

/* A seek finds the last visit to a time, so seeking to a rewind's moment skips the take that it abandoned. */
static bool step_on(past *self)
{
    double before = time_shown(self);
    if (!wits_replay_step(self->replay))
        return turn_over(self);
    if (time_shown(self) > self->until - MOMENT)
        return turn_over(self);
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

static wits_value field_of(const wits_table *snapshots, size_t index, const char *name)
{
    return wits_table_get(wits_to_table(wits_table_value(snapshots, index)), name);
}

double past_earliest(wits_recorder *ring)
{
    wits_table *snapshots = wits_recorder_snapshots(ring);
    double earliest = snapshots ? INFINITY : 0;
    for (size_t i = 0; i < wits_table_count(snapshots); i++)
        earliest = fmin(earliest, field_of(snapshots, i, "time").as.number);
    wits_table_release(snapshots);
    return earliest;
}

bool past_open_ring(past *self, wits_recorder *ring, double time, wits_error *error)
{
    wits_replay_config config = wits_default_replay_config();
    bool is_read =
        ring && wits_recorder_excerpt(ring, fmax(time, past_earliest(ring)), &config.bytes, &config.length) == WITS_OK;
    wits_table *snapshots = is_read ? wits_recorder_snapshots(ring) : NULL;
    *error = (wits_error){WITS_INVALID, "the past is not being recorded"};
    bool is_open = snapshots && open_replay(self, &config, error);
    if (is_open) {
        size_t at = wits_table_count(snapshots) - 1;
        for (; at > 0 && field_of(snapshots, at, "time").as.number != self->from; at--)
            self->until = fmin(self->until, field_of(snapshots, at, "time").as.number);
        self->is_first = at == 0 || !field_of(snapshots, at, "follows_on").as.boolean;
        self->ring = ring;
    }
    wits_table_release(snapshots);
    return is_open;
}

void past_close(past *self)
{
    wits_replay_close(self->replay);
    forget_grid(self);
    wits_text_dispose(&self->picture);
    array_free(NULL, &self->rewinds);
    array_free(NULL, &self->snapshots);
    *self = (past){0};
}

/* The index of the snapshot from which wits_replay_seek reaches a time. */
static uint32_t snapshot_before(const past *self, double time)
{
    uint32_t at = self->snapshots.count - 1;
    while (at > 0 && self->snapshots.items[at] > time)
        at--;
    return at;
}

static bool is_faithful(const past *self)
{
    return wits_replay_state(self->replay) == WITS_REPLAY_FAITHFUL;
}

wits_status past_seek(past *self, double time)
{
    time = round(fmax(self->from, fmin(time, self->to)) * 1e6) / 1e6; /* a replay counts microseconds */
    uint32_t snapshot = snapshot_before(self, time);
    bool is_on_the_way =
        is_faithful(self) && time_shown(self) <= time && snapshot_before(self, time_shown(self)) == snapshot;
    self->seek.from = self->seek.reached = is_on_the_way ? time_shown(self) : self->snapshots.items[snapshot];
    self->seek.to = self->wanted = time;
    wits_status status = wits_replay_seek(self->replay, self->seek.from);
    self->is_seeking = status == WITS_OK;
    return status;
}

/* The time of the next step is not known, so the stride grows until it takes one in. A replay that has gone astray
 * would start again at each seek, and only passes over its steps. */
static void take_stride(past *self)
{
    double before = time_shown(self);
    if (!is_faithful(self)) {
        self->seek.reached = wits_replay_step(self->replay) ? time_shown(self) : self->seek.to;
        return;
    }
    double stride = SHORTEST_STRIDE;
    while (time_shown(self) == before && self->seek.reached < self->seek.to && is_faithful(self)) {
        self->seek.reached = fmin(self->seek.reached + stride, self->seek.to);
        wits_replay_seek(self->replay, self->seek.reached);
        stride += stride / 2;
    }
}

void past_seek_on(past *self, uint64_t deadline)
{
    if (!self->is_seeking)
        return;
    do {
        if (self->seek.reached >= self->seek.to) {
            self->is_seeking = false;
            self->wanted = time_shown(self);
            take_picture(self);
            return;
        }
        take_stride(self);
    } while (self->seek.reached >= self->seek.to || wits_clock_nanoseconds() < deadline);
}

/* A machine that cannot keep up plays slower, and does not try to catch up later. */
bool past_play(past *self, double seconds)
{
    uint64_t deadline = wits_clock_nanoseconds() + REPLAY_NANOSECONDS;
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
