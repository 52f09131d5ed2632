/* The runtime's scripts: swapping a new load in, and what the game offers them. */
#include "runtime/runtime.h"

#include "core/agent/reloading.h"
#include "script/bindings/gate.h"

/* Nothing here can fail. The old scripts get their last word first, and their definitions outlast every switch. */
static void swap_in(wits_runtime *runtime, script *fresh)
{
    script_systems *systems = &runtime->systems;
    const definitions *rules = &fresh->rules;
    wits_squads_retire(systems->bands, &rules->squads);
    wits_reloading_retire(systems->minds, &rules->agents);
    wits_scene_clear_faults(systems->stage);
    systems->stage->scripts = wits_gate_for(&fresh->bound);
    wits_reloading_commit(systems->minds, &rules->agents);
    wits_squads_set_rules(systems->bands, &rules->squads);
    wits_places_set_rules(systems->spots, &rules->places);
    wits_perception_set_rules(systems->senses, rules->perception);
    wits_barks_set_rules(systems->voices, rules->barks);
    wits_director_set_rules(systems->pacing, &rules->directors);
    for (uint32_t slot = 0; slot < systems->minds->slots.count; slot++)
        if (systems->minds->slots.items[slot].mind)
            wits_runtime_equip(runtime, systems->minds->slots.items[slot].mind);
    wits_script_destroy(runtime->scripts);
    runtime->scripts = fresh;
    runtime->loads++;
}

/* Gives each line to the log, and takes the last newline off. */
static void log_lines(const scene *stage, text *errors)
{
    for (char *line = errors->characters, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (stage->log)
            stage->log(stage->log_user, WITS_LOG_ERROR, line);
        if (end[1])
            *end = '\n';
    }
}

wits_status wits_runtime_load(wits_runtime *runtime)
{
    text errors = {.memory = &runtime->memory};
    script *fresh;
    wits_status status =
        wits_script_load(&runtime->systems, &runtime->config, &runtime->origin, runtime->scripts, &fresh, &errors);
    if (status == WITS_OK)
        status = wits_director_prepare_rules(&runtime->pacing, &fresh->rules.directors, &errors);
    if (status == WITS_OK)
        status = wits_reloading_prepare(&runtime->minds, &fresh->rules.agents, &errors);
    if (status == WITS_OK) {
        swap_in(runtime, fresh);
    } else {
        wits_script_destroy(fresh);
        log_lines(&runtime->stage, &errors);
        wits_runtime_fail(runtime, status, "%s",
                          errors.length > 0 ? text_string(&errors) : "out of memory while loading the scripts");
    }
    wits_text_dispose(&errors);
    return status;
}

wits_status wits_runtime_reload(wits_runtime *runtime)
{
    wits_status status = wits_runtime_load(runtime);
    wits_scene_emit(&runtime->stage, (wits_event){.type = WITS_EVENT_RELOAD,
                                                  .ok = status == WITS_OK,
                                                  .message = status == WITS_OK ? "the scripts were reloaded"
                                                                               : wits_last_error(runtime)});
    return status;
}

wits_status wits_reload(wits_runtime *runtime)
{
    if (wits_runtime_enter(runtime, false, "wits_reload") != WITS_OK)
        return WITS_BUSY;
    if (runtime->watch)
        wits_watch_catch_up(runtime->watch);
    wits_status status = wits_runtime_reload(runtime);
    wits_runtime_leave(runtime);
    return status;
}

void wits_report_error(wits_runtime *runtime, const char *message)
{
    wits_scene_report(&runtime->stage, WITS_NONE, message ? message : "an error without a message");
}

wits_status wits_register(wits_runtime *runtime, const char *name, wits_function function, void *user)
{
    script_systems *systems = &runtime->systems;
    if (!name || !*name)
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_register: name is missing");
    game_function entry = {wits_symbols_intern(&runtime->stage.names, name), function, user};
    if (!entry.name || !array_reserve(&runtime->memory, &systems->functions, systems->functions.count + 1))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_register");
    for (uint32_t i = systems->functions.count; i-- > 0;)
        if (systems->functions.items[i].name == entry.name)
            array_remove(&systems->functions, i);
    if (function)
        systems->functions.items[systems->functions.count++] = entry;
    return WITS_OK;
}
