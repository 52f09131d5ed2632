/* The timeline: a ring of what agents and the director did, and a short list of reloads and errors. */
#ifndef WITS_INSPECTOR_TIMELINE_H
#define WITS_INSPECTOR_TIMELINE_H

#include "inspector/packet.h"

#include <wits/events.h>

/* Start one as (timeline){.most = ...}. */
typedef struct timeline {
    size_t most; /* entries; beyond this the oldest are dropped */
    struct timeline_entry **entries;
    uint32_t capacity;
    uint64_t first, end; /* entries are numbered as they come */
    uint64_t edition;    /* incremented by each cut, after which a reader starts again */
    double sampled_at;
    bool is_directed;
    json_t *notices;         /* may be NULL */
    uint64_t notice_edition; /* a notice's `id` is the edition that it began */
    uint64_t latest_reload;  /* its id, which is the value of each plan's entry */
    json_t *abilities;       /* of the scripts as last loaded: see notices.h; may be NULL */
    text words;              /* scratch */
} timeline;

/* Notes the scripts with which the first reload will be compared. */
void timeline_begin(timeline *self, wits_runtime *runtime);
/* Whatever does not fit in memory is left out. */
void timeline_note(timeline *self, wits_runtime *runtime, const wits_event *event);
/* Notes the director's intensity, a few times a second. */
void timeline_sample(timeline *self, wits_runtime *runtime);
/* Forgets what came after `time`. */
void timeline_cut(timeline *self, double time);
void timeline_dispose(timeline *self);

/* Adds some of the entries from number `from` on, and gives the number to go on from. */
uint64_t timeline_pack(const timeline *self, uint64_t from, packet *out);

#endif
