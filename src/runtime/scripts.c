/* The runtime's scripts: loading them, and swapping a new load in. */
#include "runtime/runtime.h"
#include "script/sources/sheets.h"

/* Nothing here can fail. The old scripts' last callbacks run first, and their definitions stay valid until every system
 * has switched. */
static void swap_in(wits_runtime *runtime, script *fresh)
{
    wits_systems_retire(runtime->systems, wits_script_rules(fresh));
    wits_script_install(fresh, runtime->systems);
    wits_script_destroy(runtime->scripts);
    runtime->scripts = fresh;
    runtime->loads++;
}

/* Gives each line to the log, and takes the last newline off. */
static void log_lines(const scene_state *scene, text *errors)
{
    for (char *line = errors->characters, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (scene->log)
            scene->log(scene->log_user, WITS_LOG_ERROR, line);
        if (end[1])
            *end = '\n';
    }
}

wits_status wits_runtime_read_sources(void *user, wits_runtime *runtime, script_sources **sources, text *errors)
{
    (void)user;
    const script_sources *running = runtime->scripts ? runtime->scripts->sources : NULL;
    return wits_sources_read(&runtime->memory, &runtime->origin, running, sources, errors);
}

static void quote_if_named(const script_file *file, const text *errors, wits_table *quoted)
{
    if (strstr(text_string(errors), file->path))
        wits_table_add(quoted, file->path, wits_string(file->text));
}

/* Adds the text of the files that the errors name, as it was just read. The running scripts do not have that text. */
static void quote_sources(const script_sources *sources, const text *errors, wits_table *values)
{
    wits_table *quoted = wits_table_add_table(values, "sources");
    for (uint32_t i = 0; sources && i < wits_sources_count(sources); i++)
        quote_if_named(wits_sources_file(sources, i), errors, quoted);
    for (const script_file *file = NULL; sources && (file = wits_sheets_next(wits_sources_sheets(sources), file));)
        quote_if_named(file, errors, quoted);
}

/* Sets `*sources`, and on success `*fresh`, which owns them. */
static wits_status begin_load(wits_runtime *runtime, source_finder find, void *user, script_sources **sources,
                              script **fresh, text *errors)
{
    wits_status status = find(user, runtime, sources, errors);
    if (status == WITS_OK && !(*fresh = wits_script_begin(runtime->systems, &runtime->game, *sources)))
        return WITS_OUT_OF_MEMORY;
    return status;
}

/* It goes on from the early load, if there is one. `values`, which may be NULL, gets what has changed, or where it went
 * wrong. */
static wits_status load(wits_runtime *runtime, source_finder find, void *user, wits_table *values)
{
    text errors = {.memory = &runtime->memory};
    script *fresh = runtime->early;
    script_sources *sources = fresh ? fresh->sources : NULL;
    runtime->early = NULL;
    runtime->early_version = 0;
    wits_prints_start_over(&runtime->game.prints, runtime->systems->scene->now);
    wits_status status = fresh ? WITS_OK : begin_load(runtime, find, user, &sources, &fresh, &errors);
    while (status == WITS_OK && fresh->stage != LOAD_DONE)
        status = wits_script_advance(fresh, &runtime->config, &errors);
    if (sources && runtime->watch && !wits_watch_follow_sheets(runtime->watch, wits_sources_sheets(sources)))
        status = WITS_OUT_OF_MEMORY;
    if (status == WITS_OK)
        status = wits_systems_prepare_rules(runtime->systems, wits_script_rules(fresh), &errors);
    if (status == WITS_OK) {
        if (runtime->scripts)
            wits_catalogue_compare(&runtime->scripts->declared, &fresh->declared, values);
        swap_in(runtime, fresh);
    } else {
        quote_sources(sources, &errors, values);
        if (!fresh)
            wits_sources_destroy(sources);
        wits_script_destroy(fresh);
        log_lines(runtime->systems->scene, &errors);
        wits_runtime_fail(runtime, status, "%s",
                          errors.length > 0 ? text_string(&errors) : "out of memory while loading the scripts");
    }
    wits_text_dispose(&errors);
    return status;
}

wits_status wits_runtime_load(wits_runtime *runtime, source_finder find, void *user)
{
    return load(runtime, find, user, NULL);
}

void wits_runtime_announce_reload(wits_runtime *runtime, const char *failure, const wits_table *values)
{
    wits_scene_emit(runtime->systems->scene, (wits_event){.type = WITS_EVENT_RELOAD,
                                                          .ok = !failure,
                                                          .message = failure ? failure : "the scripts were reloaded",
                                                          .values = values});
}

wits_status wits_runtime_reload(wits_runtime *runtime, source_finder find, void *user)
{
    wits_table *values = wits_table_new(&runtime->memory);
    wits_status status = load(runtime, find, user, values);
    const char *failure = status == WITS_OK ? NULL : wits_last_error(runtime);
    wits_recording_note_reload(runtime, failure, values);
    wits_runtime_announce_reload(runtime, failure, values);
    wits_table_release(values);
    return status;
}

void wits_runtime_drop_early_load(wits_runtime *runtime)
{
    wits_script_destroy(runtime->early);
    runtime->early = NULL;
    runtime->early_version = 0;
}

/* Nothing may show that a load was begun early, since a replay does all of it in the tick of the swap. So one that
 * fails or prints is thrown away, and is done again then. */
static void load_early(wits_runtime *runtime)
{
    text errors = {.memory = &runtime->memory};
    script_sources *sources = NULL;
    script *fresh = runtime->early;
    if (!runtime->early_version &&
        begin_load(runtime, wits_runtime_read_sources, NULL, &sources, &fresh, &errors) != WITS_OK)
        wits_sources_destroy(sources);
    runtime->early_version = wits_watch_version(runtime->watch);
    if (fresh && fresh->stage != LOAD_DONE) {
        bool was_observing = runtime->systems->scene->observing;
        runtime->systems->scene->observing = false;
        fresh->is_muted = true;
        bool is_usable = wits_script_advance(fresh, &runtime->config, &errors) == WITS_OK && !fresh->has_printed;
        fresh->is_muted = false;
        runtime->systems->scene->observing = was_observing;
        runtime->early = is_usable ? fresh : NULL;
        wits_script_destroy(is_usable ? NULL : fresh);
    }
    wits_text_dispose(&errors);
}

static void drop_outdated_load(wits_runtime *runtime)
{
    if (runtime->early_version != wits_watch_version(runtime->watch))
        wits_runtime_drop_early_load(runtime);
}

bool wits_runtime_poll_watch(wits_runtime *runtime)
{
    bool is_saved = wits_watch_poll(runtime->watch, runtime->systems->scene->now);
    drop_outdated_load(runtime);
    if (wits_watch_is_unsure(runtime->watch))
        load_early(runtime);
    return is_saved;
}

wits_status wits_reload_impl(wits_runtime *runtime)
{
    wits_runtime_enter(runtime, false, "wits_reload");
    if (runtime->watch) {
        wits_watch_catch_up(runtime->watch);
        drop_outdated_load(runtime);
    }
    wits_status status = wits_runtime_reload(runtime, wits_runtime_read_sources, NULL);
    wits_recording_end_step(runtime);
    wits_runtime_leave(runtime);
    return status;
}

wits_status wits_reload_if_changed_impl(wits_runtime *runtime)
{
    /* Checking for changes may call config.read_scripts. */
    wits_runtime_enter(runtime, true, "wits_reload_if_changed");
    bool changed = runtime->watch && wits_runtime_poll_watch(runtime);
    runtime->has_looked = true;
    wits_runtime_leave(runtime);
    return changed ? wits_reload(runtime) : WITS_OK;
}

const char *wits_script_text(wits_runtime *runtime, const char *file)
{
    const script_file *found = file ? wits_sources_find_path(runtime->scripts->sources, file) : NULL;
    if (!found)
        wits_runtime_fail(runtime, WITS_UNKNOWN_NAME, "wits_script_text: there is no script \"%s\"", file ? file : "");
    return found ? found->text : NULL;
}

wits_table *wits_describe_definition_impl(wits_runtime *runtime, const char *name)
{
    static const char call[] = "wits_describe_definition";
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_runtime_enter(runtime, true, call);
    wits_status status =
        wits_script_show(runtime->scripts, &runtime->config, name, wits_table_add_table(out, "definitions"), &words);
    wits_runtime_leave(runtime);
    if (status == WITS_OK)
        return wits_runtime_finish_words(runtime, out, &words, call);
    if (status == WITS_OUT_OF_MEMORY || words.failed)
        wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call);
    else
        wits_runtime_fail(runtime, status, "%s: %s", call, text_string(&words));
    wits_text_dispose(&words);
    wits_table_release(out);
    return NULL;
}

void wits_report_error_impl(wits_runtime *runtime, const char *message)
{
    wits_scene_report(runtime->systems->scene, WITS_NONE, message ? message : UNSTATED_ERROR);
}

wits_table *wits_contract_impl(wits_runtime *runtime)
{
    wits_runtime_enter(runtime, true, "wits_contract");
    wits_table *contract = wits_table_new(&runtime->memory);
    if (contract && !wits_names_contract(runtime->scripts, contract))
        contract->failed = true;
    wits_runtime_leave(runtime);
    return wits_runtime_finish_table(runtime, contract, "wits_contract");
}
