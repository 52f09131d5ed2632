/* Keeping up with what is inspected: the game's level, clock and last minutes, or a recording's events. */
#include "inspector/state.h"

#include "support/clock.h"

#include <math.h>
#include <string.h>

#define SNAPSHOT_SECONDS 2.0
#define MOST_KEPT_BYTES ((uint64_t)128 << 20)
#define READING_NANOSECONDS 6000000

static void attach_picture(wits_inspector *self)
{
    if (self->level.picture.length > 0)
        wits_attach(self->runtime, PICTURE_ATTACHMENT, self->level.picture.characters, self->level.picture.length);
}

static void stop_ring(wits_inspector *self)
{
    past_close(&self->earlier);
    past_close(&self->searched);
    wits_recorder_stop(self->ring);
    self->ring = NULL;
}

static void restart_history(wits_inspector *self)
{
    wits_recorder_config def = wits_default_recorder_config();
    def.keep_seconds = self->config.keep_seconds;
    def.snapshot_every = SNAPSHOT_SECONDS;
    def.most_bytes = MOST_KEPT_BYTES;
    stop_ring(self);
    timeline_cut(&self->log, -1);
    timeline_begin(&self->log, self->runtime);
    attach_picture(self);
    self->ring = def.keep_seconds > 0 ? wits_record(self->runtime, &def) : NULL;
    self->time = self->take_from = wits_time(self->runtime);
    self->take_count = 0;
}

void follow_begin(wits_inspector *self, wits_runtime *runtime, wits_grid *grid)
{
    bool is_new = runtime != self->runtime;
    if (!is_new && grid == self->grid)
        return;
    self->runtime = runtime;
    self->grid = grid;
    survey_begin(&self->level, grid);
    if (is_new)
        restart_history(self);
    else
        attach_picture(self);
}

void follow_end(wits_inspector *self)
{
    stop_ring(self);
    survey_dispose(&self->level);
    wits_replay_close(self->reader);
    wits_replay_close(self->read_through);
}

void follow_time(wits_inspector *self)
{
    double now = wits_time(self->runtime);
    if (now < self->time) {
        self->take_count += self->take_count < MAX_TAKES;
        memmove(self->takes + 1, self->takes, (size_t)(self->take_count - 1) * sizeof *self->takes);
        self->takes[0] = (take){self->take_from, self->time};
        self->take_from = now;
        past_close(&self->earlier);
        timeline_cut(&self->log, now);
    }
    self->time = now;
}

/* Abandoned takes use up the ring buffer too. */
double follow_earliest(const wits_inspector *self)
{
    if (!self->runtime || !self->ring)
        return self->runtime ? self->time : self->earlier.from;
    double earliest = self->time;
    double left = self->config.keep_seconds;
    for (int i = -1; i < self->take_count && left > 0; i++) {
        take played = i < 0 ? (take){self->take_from, self->time} : self->takes[i];
        earliest = fmin(earliest, fmax(played.from, played.to - left));
        left -= played.to - played.from;
    }
    /* A full ring buffer holds less time than was asked for. */
    return fmax(earliest, past_earliest(self->ring));
}

static void cut_abandoned_takes(wits_inspector *self)
{
    const past *file = &self->earlier;
    while (self->rewinds_read < file->rewinds.count &&
           file->rewinds.items[self->rewinds_read].steps == self->steps_read)
        timeline_cut(&self->log, file->rewinds.items[self->rewinds_read++].time);
}

static void read_on(wits_inspector *self)
{
    for (uint64_t deadline = wits_clock_nanoseconds() + READING_NANOSECONDS; wits_clock_nanoseconds() < deadline;) {
        cut_abandoned_takes(self);
        if (!wits_replay_step(self->reader)) {
            self->read_through = self->reader;
            self->reader = NULL;
            return;
        }
        wits_runtime *runtime = wits_replay_runtime(self->reader);
        self->steps_read++;
        for (const wits_event *event; (event = wits_replay_next_event(self->reader));)
            timeline_note(&self->log, runtime, event);
        timeline_sample(&self->log, runtime);
    }
}

void follow_poll(wits_inspector *self)
{
    past *replaying = self->earlier.is_seeking ? &self->earlier : &self->searched;
    if (replaying->is_seeking)
        past_seek_on(replaying, wits_clock_nanoseconds() + REPLAY_NANOSECONDS);
    else if (self->reader)
        read_on(self);
    if (!self->runtime)
        return;
    follow_time(self);
    timeline_sample(&self->log, self->runtime);
    if (survey_continue(&self->level))
        attach_picture(self);
}
