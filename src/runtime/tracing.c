/* The public API of tracing a callback in the present, and finding one by its name. */
#include "runtime/runtime.h"

#include "core/agent/inspection.h"
#include "script/tracing/tracer.h"

enum {
    MOST_NAMED = 12 /* in a message */
};

/* A character may give an action a cost of its own, which is then the action's for this agent. */
static symbol own_cost(const wits_runtime *runtime, wits_id id, const char *name)
{
    const agent_state *agent = runtime_agent(runtime, id);
    const character_def *character = agent ? wits_agent_character(agent) : NULL;
    for (uint32_t i = 0; character && i < character->action_count; i++) {
        const char *action = scene_name(runtime->systems->scene, character->actions[i].name);
        if (strncmp(name, action, strlen(action)) == 0 && strcmp(name + strlen(action), ".cost") == 0)
            return character->actions[i].cost_function.name;
    }
    return 0;
}

symbol wits_runtime_callback(wits_runtime *runtime, wits_id agent, const char *name, const char *call)
{
    const scene_state *scene = runtime->systems->scene;
    symbol found = own_cost(runtime, agent, name);
    if (found)
        return found;
    spelling guess = {.typed = name};
    text *below = wits_runtime_problem(runtime);
    uint32_t count = 0;
    size_t length = strlen(name);
    for (const named_callback *each = runtime->scripts->callbacks; each; each = each->next) {
        const char *other = scene_name(scene, each->function.name);
        if (strcmp(other, name) == 0)
            return each->function.name;
        wits_spelling_offer(&guess, other);
        if (strncmp(other, name, length) != 0 || other[length] != '.')
            continue;
        found = each->function.name;
        if (++count <= MOST_NAMED + 1)
            wits_text_add(below, "%s%s", count > 1 ? ", " : "", count > MOST_NAMED ? "..." : other);
    }
    if (count == 1)
        return found;
    if (count > 1)
        wits_runtime_fail(runtime, WITS_UNKNOWN_NAME, "%s: \"%s\" has several callbacks: %s", call, name,
                          text_string(below));
    else
        wits_runtime_fail(runtime, WITS_UNKNOWN_NAME, "%s: there is no callback \"%s\"%s", call, name,
                          guess.nearest ? wits_spelling_hint(&guess).text : "; name a function, as in \"shoot.check\"");
    return 0;
}

bool wits_runtime_is_tactic_callback(const wits_runtime *runtime, symbol name)
{
    for (const named_callback *each = runtime->scripts->callbacks; each; each = each->next)
        if (each->function.name == name && strcmp(each->kind, "tactic") == 0)
            return true;
    return false;
}

void wits_runtime_list_callbacks(const wits_runtime *runtime, wits_table *list)
{
    for (const named_callback *each = runtime->scripts->callbacks; each; each = each->next) {
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "name", wits_string(scene_name(runtime->systems->scene, each->function.name)));
        wits_table_add(row, "kind", wits_string(each->kind));
        wits_describe_source(runtime->systems->scene, each->function.where, row);
    }
}

wits_table *wits_trace_impl(wits_runtime *runtime, wits_id agent, const char *name)
{
    symbol function = wits_runtime_callback(runtime, agent, name, "wits_trace");
    if (!function)
        return NULL;
    name = scene_name(runtime->systems->scene, function);
    tracer *follower = wits_tracer_create(&runtime->memory, name, agent);
    if (!follower)
        return wits_runtime_finish_table(runtime, NULL, "wits_trace");
    uint32_t refusals = runtime->memory.refusals;
    wits_runtime_enter(runtime, true, "wits_trace");
    runtime->game.tracer = follower;
    wits_agent_run_again(runtime->systems->agents, runtime_agent(runtime, agent), function);
    runtime->game.tracer = NULL;
    wits_runtime_leave(runtime);
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory, .failed = runtime->memory.refusals != refusals};
    wits_tracer_describe(follower, out, &words);
    if (!wits_tracer_has_calls(follower))
        wits_text_add(&words, "%s cannot be run now: it may change things, or a think would not call it.\n", name);
    wits_tracer_destroy(follower);
    return wits_runtime_finish_words(runtime, out, &words, "wits_trace");
}

void wits_runtime_find_refusals(wits_runtime *runtime, bool finds)
{
    wits_tracer_destroy(runtime->game.tracer);
    runtime->game.tracer = finds ? wits_tracer_create(&runtime->memory, NULL, WITS_NONE) : NULL;
}
