/* An agent's facts: reading them, testing conditions, and writing effects. */
#include "core/agent/facts.h"

#include "core/agent/needs.h"
#include "core/agent/parking.h"
#include "core/agent/shared_facts.h"
#include "core/places/queries.h"

bool wits_facts_sample(agent_system *agents, const agent_state *agent, uint32_t fact)
{
    if (agent->tables.facts[fact])
        return agent->tables.facts[fact] > 1;
    cached_sample *cached = &agents->samples.items[fact];
    if (cached->serial != agents->sample_serial || cached->agent != agent->id) {
        script_answer answer;
        bool holds =
            scene_call(agents->scene, &agents->rules->facts[fact].sample, agent->id, SCRIPT_READS, NULL, &answer) &&
            value_is_true(answer.first);
        *cached = (cached_sample){agents->sample_serial, agent->id, holds};
    }
    return cached->holds;
}

static wits_value *reference_of(const agent_system *agents, const agent_state *agent, uint32_t fact)
{
    return &agent->tables.references[agents->rules->facts[fact].reference_slot];
}

bool wits_facts_is_at(const agent_system *agents, const agent_state *agent, uint32_t fact, wits_value reference)
{
    if (agent->tables.facts[fact])
        return wits_value_equal(*reference_of(agents, agent, fact), reference);
    return wits_places_is_at(agents->places, agent->id, reference);
}

static int32_t number_of(const agent_system *agents, const agent_state *agent, uint32_t fact)
{
    const fact_def *def = &agents->rules->facts[fact];
    return def->need_number ? wits_needs_value(agents, agent, def) : agent->tables.facts[fact];
}

bool wits_facts_hold(agent_system *agents, const agent_state *agent, const fact_want *want)
{
    int32_t number = number_of(agents, agent, want->fact);
    switch (agents->rules->facts[want->fact].type) {
    case FACT_LOCATION:
        return wits_facts_is_at(agents, agent, want->fact, want->reference);
    case FACT_REFERENCE:
        return wits_value_equal(*reference_of(agents, agent, want->fact), want->reference);
    case FACT_FUNCTION:
        number = wits_facts_sample(agents, agent, want->fact);
        break;
    default:
        break;
    }
    return want->low <= number && number <= want->high;
}

const plan_condition *wits_facts_first_unmet(agent_system *agents, const agent_state *agent, condition_list conditions,
                                             wits_value argument)
{
    for (uint32_t i = 0; i < conditions.count; i++) {
        fact_want want = want_from(&conditions.items[i], argument);
        if (!wits_facts_hold(agents, agent, &want))
            return &conditions.items[i];
    }
    return NULL;
}

wits_value wits_facts_get(agent_system *agents, const agent_state *agent, const fact_def *fact)
{
    uint32_t index = rules_fact_index(agents->rules, fact);
    if (fact->type == FACT_FUNCTION)
        return wits_boolean(wits_facts_sample(agents, agent, index));
    if (fact->type == FACT_LOCATION && !agent->tables.facts[index])
        return value_from_id(wits_places_current(agents->places, agent->id));
    if (fact_takes_reference(fact))
        return *reference_of(agents, agent, index);
    return wits_rules_decode(fact, &agents->scene->names, number_of(agents, agent, index));
}

/* True if that changed it. */
static bool store(agent_system *agents, agent_state *agent, uint32_t fact, int32_t number, wits_value reference)
{
    fact_type type = agents->rules->facts[fact].type;
    bool changed;
    if (agents->rules->facts[fact].need_number)
        wits_needs_catch_up(agents, agent);
    if (type == FACT_REFERENCE) {
        changed = !wits_value_equal(*reference_of(agents, agent, fact), reference);
        *reference_of(agents, agent, fact) = reference;
    } else {
        changed = agent->tables.facts[fact] != number;
        agent->tables.facts[fact] = number;
    }
    wits_parking_discard(agent, agents->rules->facts[fact].name, false);
    agent->has_outcomes |= type == FACT_OUTCOME;
    facts_forget_samples(agents);
    return changed;
}

bool wits_facts_set(agent_system *agents, agent_state *agent, const fact_def *fact, wits_value value, text *problem)
{
    int32_t number;
    if (!fact_is_stored(fact)) {
        wits_text_add(problem, "fact \"%s\" is a %s, so it is worked out and cannot be set",
                      scene_name(agents->scene, fact->name), fact->type == FACT_FUNCTION ? "function" : "location");
        return false;
    }
    if (!wits_rules_encode(fact, &agents->scene->names, value, &number, problem))
        return false;
    if (fact->scope != SCOPE_AGENT) {
        wits_shared_store(agents, agent, fact, number, reference_from(value), NULL);
    } else if (store(agents, agent, rules_fact_index(agents->rules, fact), number, reference_from(value))) {
        agent->attempt.stale = true;
        agent_wake(agents, agent, agents->wake_causes[WAKE_FACT_CHANGED]);
    }
    return true;
}

void wits_facts_apply(agent_system *agents, agent_state *agent, const step *done)
{
    for (uint32_t i = 0; i < done->action->effect_count; i++) {
        const plan_effect *effect = &done->action->effects[i];
        const fact_def *fact = &agents->rules->facts[effect->fact];
        if (!fact_is_stored(fact))
            continue;
        int32_t number = effect->amount;
        if (effect->operation == PLAN_ADD)
            number = (int32_t)clamp((double)number_of(agents, agent, effect->fact) + number, fact->min, fact->max);
        wits_value reference = effect->operation == PLAN_SET_ARGUMENT ? done->argument : wits_nil();
        if (fact->scope == SCOPE_AGENT)
            store(agents, agent, effect->fact, number, reference);
        else
            wits_shared_store(agents, agent, fact, number, reference, effect);
    }
}

void wits_facts_clear_outcomes(const agent_rules *rules, int32_t *facts)
{
    for (uint32_t i = 0; i < rules->fact_count; i++)
        if (rules->facts[i].type == FACT_OUTCOME)
            facts[i] = 0;
}

bool wits_facts_is_gone(const agent_system *agents, const agent_state *agent, wits_value reference)
{
    if (reference.type != WITS_ID)
        return false;
    belief known;
    if (id_is(reference.as.id, ID_MEMORY))
        return !wits_perception_recall(agents->senses, agent->id, reference.as.id, &known);
    const object *found = objects_find(&agents->scene->objects, reference.as.id);
    return !found || found->suspended;
}

void wits_facts_drop_removed(const agent_system *agents, agent_state *agent)
{
    for (uint32_t slot = 0; slot < agents->rules->reference_count; slot++) {
        wits_value *reference = &agent->tables.references[slot];
        if (reference->type == WITS_ID && id_is(reference->as.id, ID_OBJECT) &&
            !objects_find(&agents->scene->objects, reference->as.id)) {
            *reference = wits_nil();
            agent->attempt.stale = true;
        }
    }
}

bool wits_facts_assume(agent_system *agents, agent_state *agent, const fact_want *assumed, uint32_t count)
{
    const agent_rules *rules = agents->rules;
    if (!array_reserve(agents->scene->memory, &agents->assumed_facts, rules->fact_count + 1) ||
        !array_reserve(agents->scene->memory, &agents->assumed_references, rules->reference_count + 1))
        return false;
    agent_tables *tables = &agent->tables;
    agents->own_tables = *tables;
    memcpy(agents->assumed_facts.items, tables->facts, rules->fact_count * sizeof *tables->facts);
    for (uint32_t i = 0; i < rules->need_count; i++)
        agents->assumed_facts.items[rules->needs[i]] = number_of(agents, agent, rules->needs[i]);
    tables->facts = agents->assumed_facts.items;
    tables->references = memcpy(agents->assumed_references.items, tables->references,
                                rules->reference_count * sizeof *tables->references);
    for (uint32_t i = 0; i < count; i++) {
        const fact_def *fact = &rules->facts[assumed[i].fact];
        tables->facts[assumed[i].fact] = assumed[i].low + !fact_is_stored(fact);
        if (fact_takes_reference(fact))
            tables->references[fact->reference_slot] = assumed[i].reference;
    }
    return true;
}

void wits_facts_stop_assuming(const agent_system *agents, agent_state *agent)
{
    WITS_ASSERT(agent->tables.facts == agents->assumed_facts.items);
    agent->tables = agents->own_tables;
}
