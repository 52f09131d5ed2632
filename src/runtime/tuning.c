/* Reading and overriding one agent's tuning values. */
#include "runtime/checks.h"

#include "core/agent/overrides.h"

/* -1 for an unknown name, which is refused. */
static int32_t find_value(wits_runtime *runtime, const char *name, const char *call)
{
    spelling guess = {.typed = name ? name : ""};
    int32_t index =
        wits_tuning_find(&wits_agents_rules(runtime->systems->agents)->tuning, &runtime->systems->scene->names, &guess);
    if (index >= 0)
        return index;
    text *problem = wits_runtime_problem(runtime);
    wits_text_add(problem, "unknown tuning value \"%s\"", guess.typed);
    wits_spelling_suggest(&guess, problem);
    wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
    return -1;
}

wits_status wits_set_tuning_impl(wits_runtime *runtime, wits_id id, const char *name, wits_value value)
{
    agent_system *agents = runtime->systems->agents;
    agent_state *agent = runtime_agent(runtime, id);
    symbol key = wits_symbols_find(&runtime->systems->scene->names, name);
    /* A parked override can be cleared, although its name is unknown. */
    if (value.type == WITS_NIL && wits_overrides_clear(agents, agent, key))
        return WITS_OK;
    if (find_value(runtime, name, "wits_set_tuning") < 0)
        return WITS_UNKNOWN_NAME;
    if (value.type == WITS_NIL)
        return WITS_OK;
    double number = wits_to_number(value, NAN);
    if (isnan(number))
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_set_tuning: \"%s\" takes a number or nil, not %s", name,
                                 value.type == WITS_NUMBER ? "NaN" : wits_value_type_name(value.type));
    wits_status status = wits_overrides_set(agents, agent, key, number);
    wits_script_note_tuning(runtime->scripts);
    if (status == WITS_LIMIT)
        return wits_runtime_fail(runtime, status, "wits_set_tuning: an agent has at most %d overrides",
                                 MAX_TUNING_OVERRIDES);
    return wits_runtime_check(runtime, status, "wits_set_tuning");
}

wits_status wits_get_tuning(wits_runtime *runtime, wits_id id, const char *name, wits_value *value)
{
    *value = wits_nil();
    const agent_state *agent = wits_runtime_agent(runtime, id, "wits_get_tuning");
    if (!agent)
        return WITS_STALE_ID;
    int32_t index = find_value(runtime, name, "wits_get_tuning");
    if (index < 0)
        return WITS_UNKNOWN_NAME;
    tuning_view view = wits_agent_tuning(runtime->systems->agents, agent);
    *value = wits_tuning_to_value(wits_tuning_value(&view, (uint32_t)index));
    return WITS_OK;
}
