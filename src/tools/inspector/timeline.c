/* The timeline. */
#include "inspector/timeline.h"

#include "inspector/notices.h"
#include "support/array.h"

#include <wits/wits.h>

#include <stdlib.h>
#include <string.h>

enum {
    ENTRIES_PER_PACKET = 4096,
    MAX_NOTICES = 100
};

#define SAMPLE_SECONDS 0.25

typedef struct timeline_entry {
    double time, value;
    wits_id agent;
    size_t length;
    char words[]; /* the strings of its record */
} timeline_entry;

/* The ring only wraps once it has reached its full size, so until then it can grow in place. */
static timeline_entry **place_of(const timeline *self, uint64_t number)
{
    return &self->entries[number % self->most];
}

static bool make_room(timeline *self)
{
    if (self->end - self->first == self->most)
        free(*place_of(self, self->first++));
    size_t wanted = self->end < self->most ? (size_t)self->end + 1 : self->most;
    return items_reserve(NULL, self->entries, self->capacity, wanted, self->most);
}

/* Its strings have been written. */
static void add_entry(timeline *self, double time, wits_id agent, double value)
{
    timeline_entry *entry = !self->words.failed && make_room(self) ? malloc(sizeof *entry + self->words.length) : NULL;
    if (!entry)
        return;
    *entry = (timeline_entry){time, value, agent, self->words.length};
    memcpy(entry->words, self->words.characters, entry->length);
    *place_of(self, self->end++) = entry;
}

static void begin_words(timeline *self, const char *type, const char *who, const char *name)
{
    wits_text_clear(&self->words);
    packet_add_string(&self->words, type);
    packet_add_string(&self->words, who);
    packet_add_string(&self->words, name);
}

/* A line for each. */
static void write_steps(text *words, const wits_table *plan)
{
    const wits_table *steps = wits_to_table(wits_table_get(plan, "steps"));
    for (size_t i = 0; i < wits_table_count(steps); i++) {
        const char *name = wits_to_string(wits_table_get(wits_to_table(wits_table_value(steps, i)), "name"), "");
        wits_text_add_bytes(words, "\n", i > 0);
        wits_text_add_bytes(words, name, strlen(name));
    }
    packet_add_string(words, NULL);
}

static void write_detail(text *words, wits_runtime *runtime, const wits_event *event)
{
    if (event->type == WITS_EVENT_PLAN) {
        write_steps(words, event->values);
    } else if (event->type == WITS_EVENT_BARK) {
        packet_add_string(words, event->text);
    } else if (event->type == WITS_EVENT_PHASE) {
        packet_add_string(words, event->message);
    } else if (event->reason) {
        wits_text_add_bytes(words, event->reason, strlen(event->reason));
        wits_text_add_bytes(words, ": ", event->message ? 2 : 0);
        packet_add_string(words, event->message);
    } else {
        packet_add_string(words, event->subject.type ? wits_label(runtime, event->agent, event->subject) : NULL);
    }
}

static void add_notice(timeline *self, json_t *notice)
{
    if (!self->notices)
        self->notices = json_array();
    if (json_array_size(self->notices) == MAX_NOTICES)
        json_array_remove(self->notices, 0);
    json_object_set_new(notice, "id", json_integer((json_int_t)++self->notice_edition));
    json_array_append_new(self->notices, notice);
}

void timeline_begin(timeline *self, wits_runtime *runtime)
{
    json_decref(self->abilities);
    self->abilities = notice_list_abilities(runtime);
}

static void add_reload(timeline *self, wits_runtime *runtime, json_t *notice)
{
    json_t *before = self->abilities;
    self->abilities = notice_list_abilities(runtime);
    json_object_set_new(notice, "gained", notice_compare_abilities(self->abilities, before));
    json_object_set_new(notice, "lost", notice_compare_abilities(before, self->abilities));
    json_decref(before);
    add_notice(self, notice);
    self->latest_reload = self->notice_edition;
}

void timeline_note(timeline *self, wits_runtime *runtime, const wits_event *event)
{
    switch (event->type) {
    case WITS_EVENT_RELOAD:
    case WITS_EVENT_ERROR:
        if (event->type == WITS_EVENT_RELOAD && event->ok)
            add_reload(self, runtime, notice_from_event(runtime, event));
        else
            add_notice(self, notice_from_event(runtime, event));
        return;
    case WITS_EVENT_PHASE:
        self->is_directed = true;
        break;
    case WITS_EVENT_GOAL:
    case WITS_EVENT_GOAL_STOP:
    case WITS_EVENT_PLAN:
    case WITS_EVENT_ACTION_START:
    case WITS_EVENT_ACTION_STOP:
    case WITS_EVENT_BARK:
        break;
    default:
        return;
    }
    bool is_named = event->agent && wits_exists(runtime, event->agent);
    begin_words(self, wits_event_name(event->type),
                is_named ? wits_label(runtime, WITS_NONE, wits_reference(event->agent)) : NULL, event->name);
    write_detail(&self->words, runtime, event);
    double duration = wits_to_number(wits_table_get(event->values, "duration"), 0);
    add_entry(self, event->time, event->agent, event->type == WITS_EVENT_PLAN ? (double)self->latest_reload : duration);
}

void timeline_sample(timeline *self, wits_runtime *runtime)
{
    double now = wits_time(runtime);
    if (now < self->sampled_at + SAMPLE_SECONDS)
        return;
    double intensity = wits_intensity(runtime, WITS_NONE);
    self->sampled_at = now;
    self->is_directed |= intensity > 0;
    if (!self->is_directed)
        return;
    begin_words(self, "intensity", NULL, NULL);
    packet_add_string(&self->words, NULL);
    add_entry(self, now, WITS_NONE, intensity);
}

/* Rewinding does not undo a save. So a reload moves back to `time`, as does a refused one that still applies. */
static void cut_notices(timeline *self, double time)
{
    bool is_superseded = time < 0;
    for (size_t i = json_array_size(self->notices); i-- > 0;) {
        json_t *notice = json_array_get(self->notices, i);
        const char *type = json_string_value(json_object_get(notice, "type"));
        if (json_number_value(json_object_get(notice, "time")) <= time)
            break;
        bool stands = strcmp(type, "reload") == 0 ? time >= 0 : !is_superseded && strcmp(type, "refused") == 0;
        is_superseded |= strcmp(type, "error") != 0;
        if (stands)
            json_real_set(json_object_get(notice, "time"), time);
        else
            json_array_remove(self->notices, i);
    }
}

void timeline_cut(timeline *self, double time)
{
    while (self->end > self->first && (*place_of(self, self->end - 1))->time > time)
        free(*place_of(self, --self->end));
    cut_notices(self, time);
    self->is_directed &= self->end > self->first;
    self->sampled_at = time;
    self->edition++;
    self->notice_edition++;
}

void timeline_dispose(timeline *self)
{
    timeline_cut(self, -1);
    free(self->entries);
    json_decref(self->notices);
    json_decref(self->abilities);
    wits_text_dispose(&self->words);
}

uint64_t timeline_pack(const timeline *self, uint64_t from, packet *out)
{
    uint64_t at = from < self->first ? self->first : from;
    for (int i = 0; i < ENTRIES_PER_PACKET && at < self->end; i++, at++) {
        const timeline_entry *entry = *place_of(self, at);
        packet_add(out, RECORD_ENTRY, (const double[]){entry->time, (double)entry->agent, entry->value}, 3);
        wits_text_add_bytes(&out->text, entry->words, entry->length);
    }
    return at;
}
