/* Keeping up with what is inspected: the game's level, clock and last minutes, or a recording's events. */
#include "inspector/state.h"

#include "support/clock.h"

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
    wits_recorder_stop(self->ring);
    self->ring = NULL;
}

/* Restarts the ring buffer, which would otherwise hold some moments twice. */
static void restart_history(wits_inspector *self, double kept_until)
{
    wits_recorder_config def = wits_default_recorder_config();
    def.keep_seconds = self->config.keep_seconds;
    def.snapshot_every = SNAPSHOT_SECONDS;
    def.most_bytes = MOST_KEPT_BYTES;
    stop_ring(self);
    timeline_cut(&self->log, kept_until);
    attach_picture(self);
    self->ring = def.keep_seconds > 0 ? wits_record(self->runtime, &def) : NULL;
    self->time = self->ring_from = wits_time(self->runtime);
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
        restart_history(self, -1);
    else
        attach_picture(self);
}

void follow_end(wits_inspector *self)
{
    stop_ring(self);
    survey_dispose(&self->level);
    wits_replay_close(self->reader);
}

void follow_time(wits_inspector *self)
{
    double now = wits_time(self->runtime);
    if (now < self->time)
        restart_history(self, now);
    self->time = now;
}

static void read_on(wits_inspector *self)
{
    for (uint64_t deadline = wits_clock_nanoseconds() + READING_NANOSECONDS; wits_clock_nanoseconds() < deadline;) {
        if (!wits_replay_step(self->reader)) {
            wits_replay_close(self->reader);
            self->reader = NULL;
            return;
        }
        wits_runtime *runtime = wits_replay_runtime(self->reader);
        double now = wits_replay_time(self->reader);
        if (now < self->time)
            timeline_cut(&self->log, now);
        for (const wits_event *event; (event = wits_replay_next_event(self->reader));)
            timeline_note(&self->log, runtime, event);
        timeline_sample(&self->log, runtime);
        self->time = now;
    }
}

void follow_poll(wits_inspector *self)
{
    if (self->reader)
        read_on(self);
    if (!self->runtime)
        return;
    follow_time(self);
    timeline_sample(&self->log, self->runtime);
    if (survey_continue(&self->level))
        attach_picture(self);
}
