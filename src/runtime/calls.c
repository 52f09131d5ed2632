/* What the public functions have in common: checking arguments, and saying what was wrong. */
#include "runtime/runtime.h"

wits_status wits_runtime_fail(wits_runtime *runtime, wits_status status, const char *format, ...)
{
    /* The arguments may point into the old message. */
    text message = {.memory = &runtime->memory};
    va_list arguments;
    va_start(arguments, format);
    wits_text_add_list(&message, format, arguments);
    va_end(arguments);
    wits_text_dispose(&runtime->last_error);
    runtime->last_error = message;
    runtime->last_status = status;
    return status;
}

text *wits_runtime_problem(wits_runtime *runtime)
{
    wits_text_clear(&runtime->problem);
    return &runtime->problem;
}

wits_status wits_runtime_refuse(wits_runtime *runtime, wits_status status, const char *call)
{
    return wits_runtime_fail(runtime, status, "%s: %s", call, text_string(&runtime->problem));
}

wits_status wits_runtime_check(wits_runtime *runtime, wits_status status, const char *call)
{
    static const char *const meanings[] = {
        [WITS_INVALID] = "an argument is not valid",    [WITS_STALE_ID] = "the id is stale",
        [WITS_UNKNOWN_NAME] = "the name is unknown",    [WITS_SCRIPT_ERROR] = "a script failed",
        [WITS_FILE_ERROR] = "a file could not be read", [WITS_OUT_OF_MEMORY] = "out of memory",
        [WITS_LIMIT] = "a limit would be passed",       [WITS_BUSY] = "not allowed from inside a callback",
        [WITS_DAMAGED] = "the data is damaged",         [WITS_TOO_NEW] = "the data is from a later release",
    };
    return status == WITS_OK ? status : wits_runtime_fail(runtime, status, "%s: %s", call, meanings[status]);
}

wits_status wits_runtime_check_disk(wits_runtime *runtime, disk_result result, const char *path, const char *what)
{
    if (result == DISK_OK)
        return WITS_OK;
    return wits_runtime_fail(runtime, result == DISK_OUT_OF_MEMORY ? WITS_OUT_OF_MEMORY : WITS_FILE_ERROR, "%s: %s: %s",
                             path, what, disk_result_words(result));
}

wits_status wits_last_status(const wits_runtime *runtime)
{
    return runtime->last_status;
}

const char *wits_last_error(const wits_runtime *runtime)
{
    return runtime->last_error.failed ? "out of memory" : text_string(&runtime->last_error);
}

object *wits_runtime_object(wits_runtime *runtime, wits_id id, const char *call)
{
    object *found = objects_find(&runtime->systems->scene->objects, id);
    if (!found)
        wits_runtime_fail(runtime, WITS_STALE_ID, "%s: id %llu is stale, or is not an agent, an entity or a place",
                          call, (unsigned long long)id);
    return found;
}

agent_state *wits_runtime_agent(wits_runtime *runtime, wits_id id, const char *call)
{
    agent_state *found = wits_agents_find(runtime->systems->agents, id);
    if (!found)
        wits_runtime_fail(runtime, WITS_STALE_ID, "%s: id %llu is %s", call, (unsigned long long)id,
                          objects_find(&runtime->systems->scene->objects, id) ? "not an agent"
                                                                              : "stale, or is not an agent");
    return found;
}

const fact_def *wits_runtime_fact(wits_runtime *runtime, const char *name, const char *call)
{
    const fact_def *fact = wits_rules_find_fact(wits_agents_rules(runtime->systems->agents),
                                                &runtime->systems->scene->names, name, wits_runtime_problem(runtime));
    if (!fact)
        wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
    return fact;
}

const action_def *wits_runtime_action(wits_runtime *runtime, const agent_state *agent, const char *name,
                                      const char *call)
{
    const action_def *action = wits_rules_find_action(wits_agent_character(agent), &runtime->systems->scene->names,
                                                      name, wits_runtime_problem(runtime));
    if (!action)
        wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
    return action;
}

wits_value wits_runtime_fact_value(const fact_def *fact, wits_value value)
{
    return fact_takes_reference(fact) && value.type == WITS_INTEGER ? value_from_id((wits_id)value.as.integer) : value;
}

wits_table *wits_runtime_finish_table(wits_runtime *runtime, wits_table *table, const char *call)
{
    if (wits_table_is_whole(table))
        return table;
    wits_table_release(table);
    wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call);
    return NULL;
}

wits_table *wits_runtime_finish_words(wits_runtime *runtime, wits_table *table, text *words, const char *call)
{
    wits_table_add_text(table, "text", words);
    wits_text_dispose(words);
    return wits_runtime_finish_table(runtime, table, call);
}

wits_status wits_runtime_enter(wits_runtime *runtime, bool observing, const char *call)
{
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, call);
    runtime->busy = true;
    runtime->systems->scene->observing = observing;
    wits_locales_use_plain(&runtime->locale, true);
    wits_facts_forget_samples(runtime->systems->agents);
    return WITS_OK;
}

void wits_runtime_leave(wits_runtime *runtime)
{
    if (!runtime->systems->scene->observing)
        wits_scene_log_cuts(runtime->systems->scene);
    /* Until the first tick, the game may still be adding the names that the scripts ask for. */
    if (!runtime->systems->scene->observing && runtime->ticks > 0)
        wits_names_log(runtime->scripts);
    runtime->busy = runtime->systems->scene->observing = false;
    wits_locales_use_plain(&runtime->locale, false);
}

runtime_mode wits_runtime_observe(wits_runtime *runtime)
{
    runtime_mode before = {runtime->busy, runtime->systems->scene->observing,
                           wits_locales_use_plain(&runtime->locale, true)};
    runtime->busy = runtime->systems->scene->observing = true;
    wits_facts_forget_samples(runtime->systems->agents);
    return before;
}

void wits_runtime_resume(wits_runtime *runtime, runtime_mode before)
{
    runtime->busy = before.busy;
    runtime->systems->scene->observing = before.observing;
    wits_locales_use_plain(&runtime->locale, before.plain);
    wits_facts_forget_samples(runtime->systems->agents);
}

wits_table *wits_table_create(wits_runtime *runtime)
{
    return wits_runtime_finish_table(runtime, wits_table_new(&runtime->memory), "wits_table_create");
}
