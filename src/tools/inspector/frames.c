/* What the page asks for on every frame: the shapes, new timeline entries, and the playback state. */
#include "inspector/state.h"

#include "inspector/cells.h"

#include <math.h>

#define ALL_LAYERS 4294967295.0
#define MAX_COUNT 9e15

static const text *shown_picture(const wits_inspector *self)
{
    return self->earlier.replay ? &self->earlier.picture : &self->level.picture;
}

/* An FNV-1a hash, by which the page detects that the level's picture has changed. 0 for none. */
static json_int_t fingerprint(const text *picture)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < picture->length; i++)
        hash = (hash ^ (unsigned char)picture->characters[i]) * 16777619U;
    return picture->length ? (json_int_t)hash + 1 : 0;
}

static json_t *describe_moment(const wits_inspector *self, uint64_t next_entry)
{
    bool is_live = self->runtime != NULL;
    double to = is_live ? self->time : self->earlier.to;
    const char *mode = !is_live ? "recording" : self->earlier.replay ? "past" : "live";
    return json_pack("{sO ss sf sf sf sf sb sf sI sI sI sI sb sb sb}", "title", self->title, "mode", mode, "time",
                     shown_time(self), "from", follow_earliest(self), "to", to, "step", self->config.step_seconds,
                     "paused", self->pace.is_paused, "speed", self->pace.speed, "level",
                     fingerprint(shown_picture(self)), "edition", (json_int_t)self->log.edition, "next",
                     (json_int_t)next_entry, "notices", (json_int_t)self->log.notice_edition, "behind",
                     next_entry < self->log.end || self->reader, "astray",
                     self->earlier.replay && wits_replay_state(self->earlier.replay) != WITS_REPLAY_FAITHFUL, "clipped",
                     self->out.is_clipped);
}

static void add_cells(wits_inspector *self, wits_id agent, const char *sense)
{
    bool is_past = self->earlier.replay != NULL;
    wits_grid *grid = !*sense ? NULL : is_past ? past_grid(&self->earlier) : self->grid;
    cells_add(&self->out, shown_runtime(self), agent, sense, grid, is_past ? self->earlier.light : self->level.light);
}

/* During a seek, a frame that is asked for with `wait=0` has only how far that has got. */
static void answer_progress(wits_inspector *self, exchange *request)
{
    const past *earlier = &self->earlier;
    double length = earlier->seek.to - earlier->seek.from;
    double share = length > 0 ? (earlier->seek.reached - earlier->seek.from) / length : 1;
    packet_send(&self->out, json_pack("{s{sf sf}}", "seeking", "time", earlier->seek.to, "share", share), request);
}

static double read_edge(exchange *request, const char *name, double otherwise)
{
    return exchange_number(request, name, -MAX_COUNT, MAX_COUNT, otherwise);
}

void answer_frame(wits_inspector *self, exchange *request)
{
    wits_drawer drawer = packet_drawer(&self->out);
    self->view.has_level = shown_picture(self)->length > 0;
    drawer.layers = (uint64_t)exchange_number(request, "layers", 0, ALL_LAYERS, ALL_LAYERS);
    drawer.selected_layers = (uint64_t)exchange_number(request, "selected_layers", 0, ALL_LAYERS, ALL_LAYERS);
    drawer.selected = exchange_id(request, "selected");
    bool is_same_edition = exchange_number(request, "edition", 0, MAX_COUNT, 0) == (double)self->log.edition;
    uint64_t from = (uint64_t)exchange_number(request, "next", 0, MAX_COUNT, 0);
    page_box window = {read_edge(request, "left", -INFINITY), read_edge(request, "top", -INFINITY),
                       read_edge(request, "right", INFINITY), read_edge(request, "bottom", INFINITY)};
    bool waits = exchange_number(request, "wait", 0, 1, 1) != 0;
    if (request->bad_argument)
        return;
    if (self->earlier.is_seeking) {
        request->waits = waits;
        if (!waits)
            answer_progress(self, request);
        return;
    }
    self->out.window = window;
    self->out.has_window = *exchange_text(request, "left") != '\0';
    self->out.favourite = drawer.selected;
    add_cells(self, drawer.selected, exchange_text(request, "cells"));
    wits_draw(shown_runtime(self), &drawer);
    if (!self->earlier.replay && self->config.draw)
        self->config.draw(self->config.user, &drawer);
    uint64_t next = timeline_pack(&self->log, is_same_edition ? from : 0, &self->out);
    packet_send(&self->out, describe_moment(self, next), request);
}

void answer_level(wits_inspector *self, exchange *request)
{
    request->type = "application/octet-stream";
    wits_text_add_bytes(&request->body, shown_picture(self)->characters, shown_picture(self)->length);
}
