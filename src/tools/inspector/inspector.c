/* The inspector's public API. */
#include "inspector/state.h"

#include "common/json.h"
#include "support/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LIVE_ENTRIES = 1 << 17, /* of the timeline */
    RECORDED_ENTRIES = 1 << 20,
    LARGEST_CONFIG = 4096
};

#define HOUR 3600.0

static const wits_inspector_config defaults = {
    .size = sizeof defaults, .step_seconds = 1.0 / 60, .time_scale = 1, .keep_seconds = 120, .page_timeout = 5};

void wits_init_inspector_config(wits_inspector_config *config, size_t size)
{
    if (!config || size < sizeof size)
        return;
    memset(config, 0, size);
    memcpy(config, &defaults, size < sizeof defaults ? size : sizeof defaults);
    config->size = size;
}

/* Returns what is wrong with the config, or NULL. */
static const char *read_config(wits_inspector_config *config, const wits_inspector_config *given)
{
    *config = defaults;
    if (given && (given->size < sizeof given->size || given->size > LARGEST_CONFIG))
        return "config has to come from wits_default_inspector_config";
    if (given)
        memcpy(config, given, given->size < sizeof *config ? given->size : sizeof *config);
    if (config->port > UINT16_MAX)
        return "port has to be from 0 to 65535";
    if (!(config->step_seconds > 0 && config->step_seconds <= HOUR))
        return "step_seconds has to be above 0, and at most an hour";
    if (!(config->time_scale > 0 && config->time_scale <= HOUR))
        return "time_scale has to be above 0, and at most 3600";
    if (!(config->page_timeout > 0))
        return "page_timeout has to be above 0";
    return config->keep_seconds >= 0 && config->keep_seconds <= HOUR ? NULL
                                                                     : "keep_seconds has to be from 0 to an hour";
}

static wits_inspector *refuse(wits_error *error, wits_status status, const char *why)
{
    error->status = status;
    snprintf(error->message, sizeof error->message, "wits_inspector_open: %s", why);
    return NULL;
}

static wits_inspector *start(const wits_inspector_config *given, size_t entries, wits_error *error)
{
    wits_inspector_config config;
    const char *objection = read_config(&config, given);
    if (objection)
        return refuse(error, WITS_INVALID, objection);
    wits_inspector *inspector = calloc(1, sizeof *inspector);
    json_t *title = inspector ? json_from_text(config.title ? config.title : "") : NULL;
    if (!title) {
        free(inspector);
        return refuse(error, WITS_OUT_OF_MEMORY, "out of memory");
    }
    config.title = NULL;
    *inspector = (wits_inspector){.config = config,
                                  .title = title,
                                  .log = {.most = entries},
                                  .pace = {.speed = 1, .is_paused = config.paused},
                                  .out = {.view = &inspector->view}};
    inspector->http = server_start(config.port, routes_answer, inspector, error);
    if (inspector->http)
        return inspector;
    wits_inspector_close(inspector);
    return NULL;
}

wits_inspector *wits_inspector_open(wits_runtime *runtime, wits_grid *grid, const wits_inspector_config *config,
                                    wits_error *error)
{
    wits_error unread;
    error = error ? error : &unread;
    wits_inspector *inspector =
        runtime ? start(config, LIVE_ENTRIES, error) : refuse(error, WITS_INVALID, "runtime is NULL");
    if (inspector)
        follow_begin(inspector, runtime, grid);
    return inspector;
}

wits_inspector *wits_inspector_open_recording(const char *path, const wits_inspector_config *config, wits_error *error)
{
    wits_error unread;
    error = error ? error : &unread;
    wits_inspector *inspector =
        path ? start(config, RECORDED_ENTRIES, error) : refuse(error, WITS_INVALID, "path is NULL");
    wits_replay_config reading = wits_default_replay_config();
    reading.path = path;
    if (inspector && past_open_file(&inspector->earlier, path, error) &&
        (inspector->reader = wits_replay_open(&reading, error))) {
        inspector->pace.is_paused = true;
        if (inspector->earlier.is_turn_based)
            inspector->config.step_seconds = 1;
        timeline_begin(&inspector->log, wits_replay_runtime(inspector->reader));
        return inspector;
    }
    wits_inspector_close(inspector);
    return NULL;
}

void wits_inspector_close(wits_inspector *inspector)
{
    if (!inspector)
        return;
    server_stop(inspector->http);
    costs_stop(inspector);
    follow_end(inspector);
    timeline_dispose(&inspector->log);
    packet_dispose(&inspector->out);
    json_decref(inspector->title);
    free(inspector);
}

const char *wits_inspector_address(const wits_inspector *inspector)
{
    return inspector ? server_address(inspector->http) : "";
}

void wits_inspector_watch(wits_inspector *inspector, wits_runtime *runtime, wits_grid *grid)
{
    if (!inspector || !inspector->runtime || !runtime)
        return;
    if (runtime != inspector->runtime)
        costs_stop(inspector);
    follow_begin(inspector, runtime, grid);
}

wits_status wits_inspector_configure(wits_inspector *inspector, const wits_inspector_config *given)
{
    wits_inspector_config config;
    if (read_config(&config, given))
        return WITS_INVALID;
    if (!inspector)
        return WITS_OK;
    json_t *title = json_from_text(config.title ? config.title : "");
    if (!title)
        return WITS_OUT_OF_MEMORY;
    json_decref(inspector->title);
    inspector->title = title;
    inspector->config.step_seconds = config.step_seconds;
    inspector->config.time_scale = config.time_scale;
    return WITS_OK;
}

void wits_inspector_note(wits_inspector *inspector, const wits_event *event)
{
    if (!inspector || !inspector->runtime || !event)
        return;
    if (wits_time(inspector->runtime) < inspector->time)
        follow_time(inspector);
    timeline_note(&inspector->log, inspector->runtime, event);
}

double wits_inspector_poll(wits_inspector *inspector, double seconds)
{
    if (!inspector)
        return seconds;
    uint64_t began = wits_clock_nanoseconds();
    seconds = seconds > 0 ? seconds : 0;
    follow_poll(inspector);
    server_poll(inspector->http);
    double passing = controls_pass_time(inspector, seconds);
    costs_note_poll(inspector, seconds, wits_clock_nanoseconds() - began);
    return passing;
}

wits_status wits_inspector_attach_level(wits_runtime *runtime, const wits_grid *grid)
{
    return runtime && grid ? picture_attach(runtime, grid) : WITS_INVALID;
}
