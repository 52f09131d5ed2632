/* Setting, clearing and saving the game's overrides of an agent's tuning values. */
#include "core/agent/overrides.h"

#include "core/agent/needs.h"
#include "core/agent/saving.h"
#include "core/agent/state.h"
#include "core/base/document.h"

/* The count, if there is none. */
static uint32_t index_of(const agent_state *agent, symbol name)
{
    uint32_t index = 0;
    while (index < agent->overrides.count && agent->overrides.items[index].name != name)
        index++;
    return index;
}

/* The name of the value or the difficulty is the cause, so the history says what woke the agent. */
static void reconsider(agent_system *agents, agent_state *agent, symbol name)
{
    wits_facts_forget_samples(agents);
    wits_needs_catch_up(agents, agent);
    wits_agents_wake(agents, agent, name, true);
}

wits_status wits_overrides_set(agent_system *agents, agent_state *agent, symbol name, double value)
{
    WITS_ASSERT(!isnan(value));
    uint32_t index = index_of(agent, name);
    if (index < agent->overrides.count && agent->overrides.items[index].value == value)
        return WITS_OK;
    if (index == MAX_TUNING_OVERRIDES)
        return WITS_LIMIT;
    if (index < agent->overrides.count)
        agent->overrides.items[index].value = value;
    else if (!array_push(agents->scene->memory, &agent->overrides, ((tuning_override){name, value})))
        return WITS_OUT_OF_MEMORY;
    reconsider(agents, agent, name);
    return WITS_OK;
}

bool wits_overrides_clear(agent_system *agents, agent_state *agent, symbol name)
{
    uint32_t index = index_of(agent, name);
    if (index == agent->overrides.count)
        return false;
    array_remove(&agent->overrides, index);
    reconsider(agents, agent, name);
    return true;
}

void wits_overrides_note_difficulty(agent_system *agents, symbol former)
{
    symbol difficulty = wits_perception_difficulty(agents->senses);
    const tuning_rules *tuning = &agents->rules->tuning;
    if (wits_tuning_factors(tuning, former)->factors == wits_tuning_factors(tuning, difficulty)->factors)
        return;
    for (uint32_t index = 0; index < agents->slots.count; index++)
        if (agents->slots.items[index].agent)
            reconsider(agents, agents->slots.items[index].agent, difficulty);
}

static void serialize_override(archive *io, tuning_override *override)
{
    wits_serialize_required_name(io, 1, &override->name);
    wits_serialize_number(io, 2, &override->value);
}

void wits_serialize_overrides(archive *io, unsigned field, const agent_system *agents, agent_state *agent)
{
    SERIALIZE_EACH(io, field, &agent->overrides, MAX_TUNING_OVERRIDES, serialize_override);
    for (uint32_t i = 0; archive_is_loading(io) && i < agent->overrides.count; i++) {
        symbol name = agent->overrides.items[i].name;
        if (wits_tuning_index(&agents->rules->tuning, &agents->scene->names, scene_name(agents->scene, name)) < 0)
            wits_document_drop(io, "tuning value", name, "is no longer defined");
    }
}
