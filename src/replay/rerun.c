/* A rerun: making its runtime, putting that in a snapshot's state, and playing a step on it. */
#include "replay/rerun.h"

#include "record/sources.h"
#include "replay/calls.h"
#include "script/sources/sheets.h"

/* Edited scripts get the recorded stock cast too, so that the edit is all that differs. */
static wits_status find_sources(void *user, wits_runtime *runtime, script_sources **sources, text *errors)
{
    const rerun *run = user;
    archive io = archive_for_reading(&runtime->memory, run->next_scripts);
    wits_archive_afford(&io, (*sources = wits_sources_create(&runtime->memory)) != NULL);
    for (uint32_t i = 0; run->edited && i < wits_sources_count(run->edited) && archive_is_ok(&io); i++)
        wits_archive_afford(&io, wits_sources_add(*sources, wits_sources_file(run->edited, i)));
    if (run->edited && archive_is_ok(&io))
        wits_sources_sheets(*sources)->original = wits_sources_sheets(run->edited);
    if (archive_is_ok(&io))
        wits_record_read_sources(&io, *sources, !run->edited);
    if (archive_is_ok(&io))
        return WITS_OK;
    wits_text_add(errors, "the recorded scripts cannot be read: %s\n", io.fault);
    wits_sources_destroy(*sources);
    *sources = NULL;
    return io.status;
}

static void reload(rerun *run)
{
    const recorded_step *taken = run->playing;
    if (taken->reload_failure)
        wits_runtime_announce_reload(run->runtime, taken->reload_failure, taken->reload_values);
    else if (wits_runtime_reload(run->runtime, find_sources, run) == WITS_OK)
        run->scripts = run->next_scripts;
}

static void reload_in_tick(void *user)
{
    rerun *run = user;
    if (run->playing && run->playing->has_reload)
        reload(run);
}

static void witness(void *user, const wits_event *event)
{
    rerun *run = user;
    run->out_of_memory |= !wits_events_append(&run->produced, event);
}

static bool create_runtime(rerun *run, const reel_setup *setup, wits_error *error)
{
    wits_world world = wits_answers_world(run, setup->world);
    wits_config config = setup->config;
    config.scripts = setup->scripts;
    config.world = &world;
    config.allocate = run->memory->allocate;
    config.user = run->memory->user;
    wits_runtime *runtime = run->runtime = wits_runtime_create(&config, find_sources, run, error);
    if (!runtime)
        return false;
    run->scripts = run->next_scripts;
    run->produced.memory = run->unanswered.words.memory = run->memory;
    runtime->systems->scene->log = wits_answers_log;
    runtime->systems->scene->witness = witness;
    runtime->game.intercept = wits_answers_function;
    runtime->recorded_reload = reload_in_tick;
    runtime->systems->scene->log_user = runtime->systems->scene->witness_user = run;
    runtime->game.intercept_user = runtime->recorded_reload_user = run;
    return true;
}

static void register_functions(wits_runtime *runtime, archive names)
{
    wits_callbacks_dispose(runtime);
    for (uint32_t left = wits_serialize_list(&names, 7, 0, UINT32_MAX); left > 0; wits_serialize_end(&names), left--) {
        const char *name = NULL;
        wits_serialize_string(&names, 1, &name);
        wits_replay_call(runtime, CALL_REGISTER, (const wits_value[]){value_from_string(name), wits_boolean(true)}, 2);
    }
}

static bool spans_match(byte_span a, byte_span b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static wits_status read_snapshot(rerun *run, byte_span snapshot)
{
    wits_runtime *runtime = run->runtime;
    script_sources *sources = NULL;
    wits_status status = WITS_OK;
    if (!spans_match(run->scripts, run->next_scripts) &&
        (status = find_sources(run, runtime, &sources, wits_runtime_problem(runtime))) != WITS_OK)
        return wits_runtime_refuse(runtime, status, "the replay");
    wits_runtime_enter(runtime, false, "the replay");
    status = wits_runtime_read_state(runtime, snapshot, "the recording's snapshot", sources, true);
    wits_runtime_leave(runtime);
    if (status == WITS_OK)
        run->scripts = run->next_scripts;
    return status;
}

wits_status wits_rerun_restore(rerun *run, const reel *whole, const reel_segment *segment, wits_error *error)
{
    for (uint32_t i = segment->first; i < segment->snapshot; i++)
        if (whole->chunks.items[i].type == CHUNK_SCRIPTS)
            run->next_scripts = whole->chunks.items[i].contents;
    if (!run->runtime && !create_runtime(run, &segment->setup, error))
        return error->status;
    wits_status status = read_snapshot(run, whole->chunks.items[segment->snapshot].contents);
    if (status != WITS_OK) {
        wits_error_set(error, status, wits_last_error(run->runtime));
        return status;
    }
    register_functions(run->runtime, segment->setup.functions);
    wits_answers_forget(run);
    return WITS_OK;
}

static bool begin_step(rerun *run, const recorded_step *taken)
{
    run->produced.read = run->produced.events.count;
    wits_events_begin_tick(&run->produced);
    wits_text_clear(&run->unanswered.words);
    run->cursor = 0;
    run->out_of_memory = !array_reserve(run->memory, &run->taken, taken->answers.count + 1) ||
                         !array_reserve(run->memory, &run->done, taken->entries.count + 1);
    if (run->out_of_memory)
        return false;
    memset(run->taken.items, 0, taken->answers.count * sizeof(bool));
    memset(run->done.items, 0, taken->entries.count * sizeof(bool));
    return true;
}

void wits_rerun_play(rerun *run, const recorded_step *taken, byte_span scripts)
{
    if (!begin_step(run, taken))
        return;
    wits_runtime *runtime = run->runtime;
    run->playing = taken;
    run->next_scripts = scripts;
    for (uint32_t i = 0; i < taken->entries.count; i++) {
        const step_entry *entry = &taken->entries.items[i];
        if (entry->depth > 0)
            continue;
        if (entry->call == CALL_RELOAD && taken->has_reload &&
            wits_runtime_enter(runtime, false, "the replay") == WITS_OK) {
            reload(run);
            wits_runtime_leave(runtime);
        }
        wits_answers_make_call(run, i);
    }
    wits_answers_conclude(run);
    run->playing = NULL;
    while (wits_next_event(runtime))
        continue;
}

void wits_rerun_dispose(rerun *run)
{
    wits_answers_forget(run);
    if (run->runtime) {
        wits_events_dispose(&run->produced);
        wits_text_dispose(&run->unanswered.words);
    }
    wits_destroy(run->runtime);
    array_free(run->memory, &run->results);
    array_free(run->memory, &run->taken);
    array_free(run->memory, &run->done);
}
