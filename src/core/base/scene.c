/* The scene: events, notices and script errors on their way out of the core. */
#include "core/base/scene.h"

#include "support/format.h"
#include "support/hash.h"

#include <stdio.h>

enum {
    MAX_MESSAGE = 1024
};

void wits_scene_init(scene_state *scene, heap *memory, wits_vec3 up)
{
    *scene = (scene_state){.memory = memory, .events = {.memory = memory}, .last_fault = {.memory = memory}};
    scene->last_traceback.memory = memory;
    wits_symbols_init(&scene->names, memory);
    wits_objects_init(&scene->objects, memory, up);
}

void wits_scene_dispose(scene_state *scene)
{
    wits_scene_drop_notices(scene, scene->notices.count);
    wits_scene_clear_faults(scene);
    array_free(scene->memory, &scene->notices);
    array_free(scene->memory, &scene->faults);
    wits_text_dispose(&scene->last_fault);
    wits_text_dispose(&scene->last_traceback);
    wits_events_dispose(&scene->events);
    wits_objects_dispose(&scene->objects);
    wits_symbols_dispose(&scene->names);
}

bool wits_scene_emit(scene_state *scene, wits_event event)
{
    const object *agent = objects_find(&scene->objects, event.agent);
    event.time = seconds_from(scene->now);
    event.key = agent ? agent->key : 0;
    if (!wits_events_push(&scene->events, &event))
        return false;
    if (scene->witness)
        scene->witness(scene->witness_user, &event);
    return true;
}

void wits_scene_notify(scene_state *scene, wits_id agent, symbol topic, wits_id about, bool wakes,
                       const wits_table *context)
{
    if (array_reserve(scene->memory, &scene->notices, scene->notices.count + 1))
        scene->notices.items[scene->notices.count++] =
            (notice){agent, topic, about, wakes, false, 0, wits_table_share(context)};
}

void wits_scene_signal(scene_state *scene, wits_id sender, wits_id agent, symbol topic, const wits_table *values)
{
    if (scene->hops >= MAX_SIGNAL_HOPS) {
        wits_scene_note_cut(scene, NOWHERE,
                            "handlers answered one another %d times in a row, so signal \"%s\" was dropped",
                            MAX_SIGNAL_HOPS, scene_name(scene, topic));
        return;
    }
    if (scene->signals_sent >= MAX_SIGNALS_PER_TICK) {
        wits_scene_note_cut(scene, NOWHERE,
                            "agents sent more than %d signals in one tick, so signal \"%s\" was dropped",
                            MAX_SIGNALS_PER_TICK, scene_name(scene, topic));
        return;
    }
    if (!array_reserve(scene->memory, &scene->notices, scene->notices.count + 1))
        return;
    scene->signals_sent++;
    scene->notices.items[scene->notices.count++] =
        (notice){agent, topic, sender, true, true, (uint8_t)(scene->hops + 1), wits_table_share(values)};
}

void wits_scene_drop_notices(scene_state *scene, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        table_prefetch_entries(scene->notices.items[i].context);
    for (uint32_t i = 0; i < count; i++)
        wits_table_release(scene->notices.items[i].context);
    scene->notices.count -= count;
    if (count > 0)
        memmove(scene->notices.items, scene->notices.items + count, scene->notices.count * sizeof(notice));
}

size_t wits_scene_location_length(const char *message)
{
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && colon[digits + 1] == ':')
            return (size_t)(colon - message) + digits + 2;
    }
    return 0;
}

void wits_scene_report(scene_state *scene, wits_id agent, const char *message)
{
    wits_scene_report_raised(scene, agent, message, NULL);
}

void wits_scene_report_raised(scene_state *scene, wits_id agent, const char *message, const char *traceback)
{
    wits_text_clear(&scene->last_traceback);
    if (traceback)
        wits_text_add(&scene->last_traceback, "%s", traceback);
    wits_text_clear(&scene->last_fault);
    wits_text_add(&scene->last_fault, "%s", message);
    if (scene->observing)
        return;
    /* What follows the location often holds numbers that change. */
    size_t located = wits_scene_location_length(message);
    uint64_t key = hash_bytes(message, located ? located : strlen(message));
    for (uint32_t i = 0; i < scene->faults.count; i++) {
        if (scene->faults.items[i].key == key) {
            scene->faults.items[i].count++;
            return;
        }
    }
    if (scene->faults.count == MAX_FAULTS) {
        wits_scene_note_cut(scene, NOWHERE, "more than %d lines have script errors, and the rest are not reported",
                            MAX_FAULTS);
        return;
    }
    if (!array_reserve(scene->memory, &scene->faults, scene->faults.count + 1))
        return;
    const char *kept = wits_string_copy(scene->memory, message);
    if (!kept)
        return;
    scene->faults.items[scene->faults.count++] = (fault){key, kept, 1, wits_string_copy(scene->memory, traceback)};
    wits_table *values = traceback ? wits_table_new(scene->memory) : NULL;
    wits_table_add(values, "traceback", value_from_string(traceback));
    wits_scene_emit(scene,
                    (wits_event){.type = WITS_EVENT_ERROR, .agent = agent, .message = message, .values = values});
    wits_table_release(values);
    if (scene->log)
        scene->log(scene->log_user, WITS_LOG_ERROR, message);
}

void wits_scene_report_at(scene_state *scene, wits_id agent, source_line where, const char *format, ...)
{
    char message[MAX_MESSAGE];
    int used = wits_format(message, sizeof message, "%.600s:%u: ", where.file ? scene_name(scene, where.file) : "?",
                           (unsigned)where.line);
    va_list arguments;
    va_start(arguments, format);
    wits_format_list(message + used, sizeof message - (size_t)used, format, arguments);
    va_end(arguments);
    wits_scene_report(scene, agent, message);
}

void wits_scene_clear_faults(scene_state *scene)
{
    while (scene->faults.count > 0) {
        const fault *last = &scene->faults.items[--scene->faults.count];
        wits_string_release(scene->memory, last->message);
        wits_string_release(scene->memory, last->traceback);
    }
    scene->cut_count = scene->cuts_logged = 0;
    wits_runaways_clear(&scene->budget, scene->memory);
}

void wits_scene_note_cut(scene_state *scene, source_line where, const char *format, ...)
{
    if (scene->observing || scene->cut_count == MAX_CUTS)
        return;
    for (cut_report *cut = scene->cuts; cut < scene->cuts + scene->cut_count; cut++) {
        if (!cut->format && cut->key == hash_bytes(format, strlen(format)))
            cut->format = format;
        if (cut->format == format && cut->where.file == where.file && cut->where.line == where.line)
            return;
    }
    cut_report *cut = &scene->cuts[scene->cut_count++];
    if (scene->cut_count == MAX_CUTS) {
        *cut = (cut_report){.text = "more limits were passed, which are not listed"};
        return;
    }
    *cut = (cut_report){.key = hash_bytes(format, strlen(format)), .format = format, .where = where};
    va_list arguments;
    va_start(arguments, format);
    wits_format_list(cut->text, sizeof cut->text, format, arguments);
    va_end(arguments);
}

static void phrase_cut(const scene_state *scene, const cut_report *cut, char message[MAX_MESSAGE])
{
    if (cut->where.file)
        snprintf(message, MAX_MESSAGE, "%.600s:%u: warning: %s", scene_name(scene, cut->where.file),
                 (unsigned)cut->where.line, cut->text);
    else
        snprintf(message, MAX_MESSAGE, "warning: %s", cut->text);
}

void wits_scene_write_cuts(const scene_state *scene, text *out)
{
    char message[MAX_MESSAGE];
    for (uint32_t i = 0; i < scene->cut_count; i++) {
        phrase_cut(scene, &scene->cuts[i], message);
        wits_text_add(out, "%s\n", message);
    }
}

void wits_scene_log_cuts(scene_state *scene)
{
    char message[MAX_MESSAGE];
    scene->observing = true;
    while (scene->cuts_logged < scene->cut_count) {
        phrase_cut(scene, &scene->cuts[scene->cuts_logged++], message);
        if (scene->log)
            scene->log(scene->log_user, WITS_LOG_PRINT, message);
    }
    scene->observing = false;
}

static void write_id(const scene_state *scene, wits_id id, text *out)
{
    static const char *const type_names[] = {"agent", "entity", "place"};
    const object *found = objects_find(&scene->objects, id);
    if (!found)
        wits_text_add(out, "%s", id_is(id, ID_MEMORY) ? "a memory" : "something that is gone");
    else if (found->name)
        wits_text_add(out, "%s", found->name);
    else
        wits_text_add(out, "%s %llu", found->kind ? scene_name(scene, found->kind) : type_names[found->type],
                      (unsigned long long)id);
}

void wits_scene_write_value(const scene_state *scene, wits_value value, text *out)
{
    switch (value.type) {
    case WITS_NIL:
        wits_text_add(out, "none");
        break;
    case WITS_BOOLEAN:
        wits_text_add(out, "%s", value.as.boolean ? "true" : "false");
        break;
    case WITS_INTEGER:
        wits_text_add(out, "%lld", (long long)value.as.integer);
        break;
    case WITS_NUMBER:
        wits_text_add(out, "%g", value.as.number);
        break;
    case WITS_STRING:
        wits_text_add(out, "\"%s\"", value.as.string);
        break;
    case WITS_VECTOR:
        wits_text_add(out, "(%.1f, %.1f, %.1f)", value.as.vector.x, value.as.vector.y, value.as.vector.z);
        break;
    case WITS_ID:
        write_id(scene, value.as.id, out);
        break;
    default:
        wits_text_add(out, "%s", wits_value_type_name(value.type));
    }
}
