/* The public API of explanations. Each system explains its own decisions. */
#include "runtime/runtime.h"

#include "core/agent/inspection.h"

const char *wits_why(wits_runtime *runtime, wits_id id)
{
    const agent_state *agent = wits_runtime_agent(runtime, id, "wits_why");
    if (!agent)
        return NULL;
    wits_text_clear(&runtime->explanation);
    wits_explain_present(runtime->systems->agents, agent, NULL, &runtime->explanation);
    wits_perception_explain(runtime->systems->senses, id, &runtime->explanation);
    bool may_run_scripts = !runtime->busy && wits_runtime_enter(runtime, true, "wits_why") == WITS_OK;
    wits_squads_describe_member(runtime->systems->squads, id, NULL, &runtime->explanation);
    if (may_run_scripts)
        wits_runtime_leave(runtime);
    if (runtime->explanation.failed) {
        wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_why");
        return NULL;
    }
    return text_string(&runtime->explanation);
}

wits_table *wits_history(wits_runtime *runtime, wits_id id)
{
    const agent_state *agent = wits_runtime_agent(runtime, id, "wits_history");
    if (!agent)
        return NULL;
    wits_table *list = wits_table_new(&runtime->memory);
    wits_explain_history(runtime->systems->agents, agent, list);
    return wits_runtime_finish_table(runtime, list, "wits_history");
}

wits_table *wits_why_not_impl(wits_runtime *runtime, wits_id id, const char *name)
{
    agent_state *agent = runtime_agent(runtime, id);
    const symbols *names = &runtime->systems->scene->names;
    const query_def *query = wits_rules_action(wits_agent_character(agent), wits_symbols_find(names, name))
                                 ? NULL
                                 : wits_rules_query(wits_agents_rules(runtime->systems->agents), names, name, NULL);
    const action_def *action = query ? NULL : wits_runtime_action(runtime, agent, name, "wits_why_not");
    if (!action && !query)
        return NULL;
    wits_runtime_enter(runtime, true, "wits_why_not");
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_runtime_find_refusals(runtime, true);
    if (query)
        wits_why_not_query(runtime->systems->agents, agent, query, out, &words);
    else
        wits_why_not_action(runtime->systems->agents, agent, action, out, &words);
    wits_runtime_find_refusals(runtime, false);
    wits_runtime_leave(runtime);
    return wits_runtime_finish_words(runtime, out, &words, "wits_why_not");
}

static bool has_game(const wits_runtime *runtime)
{
    return !runtime->recorded_reload;
}

wits_table *wits_explain_sight_impl(wits_runtime *runtime, wits_id observer, wits_id subject)
{
    if (observer == subject) {
        wits_runtime_fail(runtime, WITS_INVALID, "wits_explain_sight: the subject is the observer itself");
        return NULL;
    }
    wits_runtime_enter(runtime, true, "wits_explain_sight");
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_perception_explain_sight(runtime->systems->senses, observer, subject, has_game(runtime), out, &words);
    wits_runtime_leave(runtime);
    return wits_runtime_finish_words(runtime, out, &words, "wits_explain_sight");
}

wits_table *wits_explain_hearing_impl(wits_runtime *runtime, wits_id listener, wits_id source)
{
    wits_runtime_enter(runtime, true, "wits_explain_hearing");
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_perception_explain_hearing(runtime->systems->senses, listener, source, has_game(runtime), out, &words);
    wits_runtime_leave(runtime);
    return wits_runtime_finish_words(runtime, out, &words, "wits_explain_hearing");
}

wits_table *wits_explain_noise_impl(wits_runtime *runtime, wits_id listener, const wits_noise_def *noise)
{
    wits_runtime_enter(runtime, true, "wits_explain_noise");
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_perception_explain_noise(runtime->systems->senses, listener, noise, has_game(runtime), out, &words);
    wits_runtime_leave(runtime);
    return wits_runtime_finish_words(runtime, out, &words, "wits_explain_noise");
}

static void describe_object(const scene_state *scene, const object *found, wits_table *out)
{
    static const char *const types[] = {[OBJECT_AGENT] = "agent", [OBJECT_ENTITY] = "entity", [OBJECT_PLACE] = "place"};
    wits_table_add(out, "id", wits_reference(found->id));
    wits_table_add(out, "type", wits_string(types[found->type]));
    wits_table_add(out, "name", value_from_string(found->name));
    wits_table_add(out, "kind", value_from_string(scene_name(scene, found->kind)));
    wits_table_add(out, "team", value_from_string(scene_name(scene, found->team)));
    wits_table_add(out, "position", wits_vector(found->position));
    wits_table_add(out, "facing", wits_vector(found->facing));
    wits_table_add(out, "radius", wits_number(found->traits.radius));
    wits_table_add(out, "suspended", wits_boolean(found->suspended));
    wits_table_add(out, "props", wits_nested(found->props));
}

wits_table *wits_describe(wits_runtime *runtime, wits_id id)
{
    const object *found = wits_runtime_object(runtime, id, "wits_describe");
    if (!found)
        return NULL;
    wits_table *out = wits_table_new(&runtime->memory);
    const agent_state *agent = wits_agents_find(runtime->systems->agents, id);
    text words = {.memory = &runtime->memory};
    runtime_mode before = wits_runtime_observe(runtime);
    describe_object(runtime->systems->scene, found, out);
    wits_table_add(out, "claimant",
                   value_from_id(wits_claims_holder(&runtime->systems->places->claims, wits_reference(id))));
    wits_perception_describe(runtime->systems->senses, id, out);
    if (agent) {
        wits_barks_describe(runtime->systems->barks, id, out);
        wits_explain_state(runtime->systems->agents, agent, out);
        wits_explain_present(runtime->systems->agents, agent, out, &words);
        wits_perception_explain(runtime->systems->senses, id, &words);
        wits_squads_describe_member(runtime->systems->squads, id, out, &words);
    } else {
        wits_scene_write_value(runtime->systems->scene, wits_reference(id), &words);
    }
    wits_runtime_resume(runtime, before);
    return wits_runtime_finish_words(runtime, out, &words, "wits_describe");
}

wits_table *wits_describe_scripts(wits_runtime *runtime)
{
    wits_table *out = wits_table_new(&runtime->memory);
    wits_review_describe(wits_agents_rules(runtime->systems->agents), runtime->systems->scene, out);
    wits_squads_describe_rules(runtime->systems->squads, out);
    wits_barks_describe_languages(runtime->systems->barks, out);
    wits_runtime_list_callbacks(runtime, wits_table_add_table(out, "callbacks"));
    wits_table *sheets = wits_table_add_table(out, "sheets");
    for (const script_file *file = NULL; (file = wits_script_next_file(runtime->scripts, file));)
        if (file->sheet)
            wits_table_add(sheets, file->module, wits_string(file->path));
    text scratch = {.memory = &runtime->memory};
    wits_names_list_game_typos(runtime->scripts, wits_table_add_table(out, "game_typos"), &scratch);
    wits_text_dispose(&scratch);
    return wits_runtime_finish_table(runtime, out, "wits_describe_scripts");
}

wits_table *wits_warnings_impl(wits_runtime *runtime)
{
    wits_runtime_enter(runtime, true, "wits_warnings");
    text warnings = {.memory = &runtime->memory};
    wits_script_warn(runtime->scripts, &warnings);
    wits_runtime_leave(runtime);
    wits_table *list = warnings.failed ? NULL : wits_table_new(&runtime->memory);
    for (char *line = warnings.characters, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        wits_table_add(list, NULL, wits_string(line));
    }
    wits_text_dispose(&warnings);
    return wits_runtime_finish_table(runtime, list, "wits_warnings");
}

wits_table *wits_errors(wits_runtime *runtime)
{
    wits_table *list = wits_table_new(&runtime->memory);
    for (uint32_t i = 0; i < runtime->systems->scene->faults.count; i++) {
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "message", wits_string(runtime->systems->scene->faults.items[i].message));
        wits_table_add(row, "count", wits_integer((int64_t)runtime->systems->scene->faults.items[i].count));
        wits_table_add(row, "traceback", value_from_string(runtime->systems->scene->faults.items[i].traceback));
    }
    return wits_runtime_finish_table(runtime, list, "wits_errors");
}

wits_table *wits_prints(wits_runtime *runtime, uint64_t after)
{
    wits_table *out = wits_table_new(&runtime->memory);
    wits_prints_describe(&runtime->game.prints, after, out);
    return wits_runtime_finish_table(runtime, out, "wits_prints");
}

wits_table *wits_statistics(wits_runtime *runtime)
{
    const agent_counts *counts = wits_agents_counts(runtime->systems->agents);
    const struct {
        const char *name;
        uint64_t count;
    } figures[] = {
        {"ticks", runtime->ticks},
        {"reloads", runtime->loads - 1},
        {"memory", runtime->memory.live_bytes},
        {"spare_memory", runtime->memory.spare_size},
        {"thinks", counts->thinks},
        {"searches", counts->searches},
        {"expansions", counts->expansions},
        {"path_queries", runtime->systems->places->paths.asked.sent},
        {"script_rays", runtime->systems->places->lines.asked.sent},
        {"places_weighed", runtime->systems->places->weighed},
        {"script_instructions", runtime->systems->scene->budget.spent},
        {"runaway_callbacks", runtime->systems->scene->budget.runaways.count},
        {"marks", runtime->systems->places->marks.left.index.count},
        {"claims", runtime->systems->places->claims.held.index.count},
        {"squads", runtime->systems->squads->count},
        {"squad_turns", runtime->systems->squads->turns},
        {"lost_events", runtime->systems->scene->events.overflow},
    };
    wits_table *out = wits_table_new(&runtime->memory);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        wits_table_add(out, figures[i].name, wits_integer((int64_t)figures[i].count));
    wits_table_add(out, "worst_think_delay", wits_number(seconds_from(counts->worst_delay)));
    wits_perception_statistics(runtime->systems->senses, out);
    wits_barks_statistics(runtime->systems->barks, out);
    return wits_runtime_finish_table(runtime, out, "wits_statistics");
}
