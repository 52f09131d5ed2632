/* The public API for one agent: its facts, vars, commands and signals. */
#include "runtime/checks.h"

/* False, with the error set, for the id of an object that has been removed. */
static bool is_live(wits_runtime *runtime, wits_value value, const char *call)
{
    return value.type != WITS_ID || id_is(value.as.id, ID_MEMORY) || wits_runtime_object(runtime, value.as.id, call);
}

wits_status wits_set_fact_impl(wits_runtime *runtime, wits_id id, const char *name, wits_value value)
{
    agent_state *agent = runtime_agent(runtime, id);
    const fact_def *fact = wits_runtime_fact(runtime, name, "wits_set_fact");
    if (!fact)
        return WITS_UNKNOWN_NAME;
    value = wits_runtime_fact_value(fact, value);
    if (!is_live(runtime, value, "wits_set_fact"))
        return WITS_STALE_ID;
    if (!wits_facts_set(runtime->systems->agents, agent, fact, value, wits_runtime_problem(runtime)))
        return wits_runtime_refuse(runtime, WITS_INVALID, "wits_set_fact");
    return WITS_OK;
}

wits_status wits_get_fact(wits_runtime *runtime, wits_id id, const char *name, wits_value *value)
{
    *value = wits_nil();
    const agent_state *agent = wits_runtime_agent(runtime, id, "wits_get_fact");
    if (!agent)
        return WITS_STALE_ID;
    const fact_def *fact = wits_runtime_fact(runtime, name, "wits_get_fact");
    if (!fact)
        return WITS_UNKNOWN_NAME;
    runtime_mode before = wits_runtime_observe(runtime);
    *value = wits_facts_get(runtime->systems->agents, agent, fact);
    wits_runtime_resume(runtime, before);
    return WITS_OK;
}

static wits_status find_shared_fact(wits_runtime *runtime, const char *name, const char *call, const fact_def **fact)
{
    if (!(*fact = wits_runtime_fact(runtime, name, call)))
        return WITS_UNKNOWN_NAME;
    if ((*fact)->scope != SCOPE_AGENT)
        return WITS_OK;
    return wits_runtime_fail(runtime, WITS_INVALID,
                             "%s: each agent has its own fact \"%s\": declare it with wits.shared", call, name);
}

wits_status wits_set_shared_fact_impl(wits_runtime *runtime, const char *team, const char *name, wits_value value)
{
    const char *call = "wits_set_shared_fact";
    const fact_def *fact;
    wits_status status = find_shared_fact(runtime, name, call, &fact);
    if (status != WITS_OK)
        return status;
    value = wits_runtime_fact_value(fact, value);
    if (!is_live(runtime, value, call))
        return WITS_STALE_ID;
    symbol side = wits_symbols_intern(&runtime->systems->scene->names, team);
    status = team && !side
                 ? WITS_OUT_OF_MEMORY
                 : wits_shared_set(runtime->systems->agents, fact, side, value, wits_runtime_problem(runtime));
    return status == WITS_INVALID ? wits_runtime_refuse(runtime, status, call)
                                  : wits_runtime_check(runtime, status, call);
}

wits_status wits_get_shared_fact(wits_runtime *runtime, const char *team, const char *name, wits_value *value)
{
    const symbols *names = &runtime->systems->scene->names;
    const fact_def *fact;
    *value = wits_nil();
    wits_status status = find_shared_fact(runtime, name, "wits_get_shared_fact", &fact);
    if (status != WITS_OK)
        return status;
    symbol side = team ? wits_symbols_find(names, team) : 0;
    if (side || !team || fact->scope == SCOPE_WORLD)
        *value = wits_shared_get(runtime->systems->agents, fact, side);
    else if (fact->type != FACT_REFERENCE)
        *value = wits_rules_decode(fact, names, fact->start);
    return WITS_OK;
}

wits_status wits_set_var_impl(wits_runtime *runtime, wits_id id, const char *name, wits_value value)
{
    agent_state *agent = runtime_agent(runtime, id);
    return wits_runtime_check(runtime, wits_table_set(wits_agent_vars(agent), name, value), "wits_set_var");
}

wits_status wits_get_var(wits_runtime *runtime, wits_id id, const char *name, wits_value *value)
{
    const agent_state *agent = wits_runtime_agent(runtime, id, "wits_get_var");
    *value = wits_table_get(agent ? wits_agent_vars(agent) : NULL, name);
    return agent ? WITS_OK : WITS_STALE_ID;
}

wits_status wits_set_think_rate_impl(wits_runtime *runtime, wits_id id, double rate)
{
    agent_state *agent = runtime_agent(runtime, id);
    wits_agents_set_think_rate(runtime->systems->agents, agent, rate);
    return WITS_OK;
}

wits_status wits_finish_with_impl(wits_runtime *runtime, wits_id finished, bool succeeded, wits_value result)
{
    wits_status status = id_is(finished, ID_DIRECTOR)
                             ? wits_runtime_finish_spawn(runtime, finished, succeeded, result)
                             : wits_acting_finish(runtime->systems->agents, finished, succeeded, result);
    if (status == WITS_OK)
        wits_events_settle(&runtime->systems->scene->events, finished);
    if (status == WITS_STALE_ID)
        return wits_runtime_fail(runtime, status,
                                 "wits_finish: command %llu is stale: it was cancelled, or already answered",
                                 (unsigned long long)finished);
    return wits_runtime_check(runtime, status, "wits_finish");
}

wits_status wits_finish_impl(wits_runtime *runtime, wits_id finished, bool succeeded)
{
    return wits_finish_with_impl(runtime, finished, succeeded, wits_nil());
}

wits_status wits_signal_impl(wits_runtime *runtime, wits_id id, const char *name, const wits_table *values)
{
    scene_state *scene = runtime->systems->scene;
    symbol topic = wits_symbols_intern(&scene->names, name);
    wits_mentions_note(&runtime->game.mentions, MENTION_SIGNAL_SENT, name);
    wits_table *copy = values ? wits_table_copy(scene->memory, values) : NULL;
    bool fits = topic && (copy || !values) && array_reserve(scene->memory, &scene->notices, scene->notices.count + 1);
    if (fits)
        scene->notices.items[scene->notices.count++] =
            (notice){id, topic, WITS_NONE, true, true, 0, wits_table_share(copy)};
    wits_table_release(copy);
    return wits_runtime_check(runtime, fits ? WITS_OK : WITS_OUT_OF_MEMORY, "wits_signal");
}

/* Other agents' notices keep their order. Notices that this agent's handlers cause wait for the next delivery. */
static void deliver_own_notices(wits_runtime *runtime, agent_state *agent)
{
    scene_state *scene = runtime->systems->scene;
    for (uint32_t i = 0, left = scene->notices.count; left > 0; left--) {
        notice heard = scene->notices.items[i];
        if (heard.agent != wits_agent_id(agent)) {
            i++;
            continue;
        }
        array_remove(&scene->notices, i);
        wits_barks_hear(runtime->systems->barks, &heard);
        wits_agents_hear(runtime->systems->agents, agent, &heard);
        wits_table_release(heard.context);
    }
}

bool wits_think_check(call_checks *checks, wits_id id)
{
    if (runtime_object(checks->runtime, id)->suspended)
        return REFUSE(checks, WITS_INVALID, "the agent is %s", "suspended");
    if (wits_agent_is_paused(runtime_agent(checks->runtime, id)))
        return REFUSE(checks, WITS_INVALID, "the agent is %s", "paused");
    return !wits_perception_is_body(checks->runtime->systems->senses, id) ||
           REFUSE(checks, WITS_INVALID, "the agent is %s", "a body");
}

wits_status wits_think_impl(wits_runtime *runtime, wits_id id)
{
    agent_state *agent = runtime_agent(runtime, id);
    wits_runtime_enter(runtime, false, "wits_think");
    wits_perception_sense_now(runtime->systems->senses, id);
    deliver_own_notices(runtime, agent);
    wits_turns_take(runtime->systems->agents, agent);
    wits_barks_update(runtime->systems->barks);
    wits_recording_end_step(runtime);
    wits_runtime_leave(runtime);
    return WITS_OK;
}
