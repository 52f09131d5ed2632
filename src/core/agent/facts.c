/* An agent's facts: reading them, testing conditions, and writing effects. */
#include "core/agent/facts.h"

#include "core/places/queries.h"

bool wits_facts_sample(agents *minds, const agent_state *mind, uint32_t fact)
{
    if (mind->tables.facts[fact])
        return mind->tables.facts[fact] > 1;
    cached_sample *cached = &minds->samples.items[fact];
    if (cached->serial != minds->sample_serial || cached->agent != mind->id) {
        script_answer answer;
        bool holds =
            scene_call(minds->stage, &minds->rules->facts[fact].sample, mind->id, SCRIPT_READS, NULL, &answer) &&
            value_is_true(answer.first);
        *cached = (cached_sample){minds->sample_serial, mind->id, holds};
    }
    return cached->holds;
}

static wits_value *reference_of(const agents *minds, const agent_state *mind, uint32_t fact)
{
    return &mind->tables.references[minds->rules->facts[fact].reference_slot];
}

bool wits_facts_is_at(const agents *minds, const agent_state *mind, uint32_t fact, wits_value reference)
{
    if (mind->tables.facts[fact])
        return wits_value_equal(*reference_of(minds, mind, fact), reference);
    return wits_places_is_at(minds->spots, mind->id, reference);
}

bool wits_facts_hold(agents *minds, const agent_state *mind, const fact_want *want)
{
    int32_t number = mind->tables.facts[want->fact];
    switch (minds->rules->facts[want->fact].type) {
    case FACT_LOCATION:
        return wits_facts_is_at(minds, mind, want->fact, want->reference);
    case FACT_REFERENCE:
        return wits_value_equal(*reference_of(minds, mind, want->fact), want->reference);
    case FACT_FUNCTION:
        number = wits_facts_sample(minds, mind, want->fact);
        break;
    default:
        break;
    }
    return want->low <= number && number <= want->high;
}

const plan_condition *wits_facts_first_unmet(agents *minds, const agent_state *mind, condition_list conditions,
                                             wits_value argument)
{
    for (uint32_t i = 0; i < conditions.count; i++) {
        fact_want want = want_from(&conditions.items[i], argument);
        if (!wits_facts_hold(minds, mind, &want))
            return &conditions.items[i];
    }
    return NULL;
}

wits_value wits_facts_get(agents *minds, const agent_state *mind, const fact_def *fact)
{
    uint32_t index = rules_fact_index(minds->rules, fact);
    if (fact->type == FACT_FUNCTION)
        return wits_boolean(wits_facts_sample(minds, mind, index));
    if (fact->type == FACT_LOCATION && !mind->tables.facts[index])
        return value_from_id(wits_places_current(minds->spots, mind->id));
    if (fact_takes_reference(fact))
        return *reference_of(minds, mind, index);
    return wits_rules_decode(fact, &minds->stage->names, mind->tables.facts[index]);
}

/* True if that changed it. */
static bool store(agents *minds, agent_state *mind, uint32_t fact, int32_t number, wits_value reference)
{
    fact_type type = minds->rules->facts[fact].type;
    bool changed;
    if (type == FACT_REFERENCE) {
        changed = !wits_value_equal(*reference_of(minds, mind, fact), reference);
        *reference_of(minds, mind, fact) = reference;
    } else {
        changed = mind->tables.facts[fact] != number;
        mind->tables.facts[fact] = number;
    }
    mind->has_outcomes |= type == FACT_OUTCOME;
    facts_forget_samples(minds);
    return changed;
}

bool wits_facts_set(agents *minds, agent_state *mind, const fact_def *fact, wits_value value, text *problem)
{
    int32_t number;
    if (!fact_is_stored(fact)) {
        wits_text_add(problem, "fact \"%s\" is a %s, so it is worked out and cannot be set",
                      scene_name(minds->stage, fact->name), fact->type == FACT_FUNCTION ? "function" : "location");
        return false;
    }
    if (!wits_rules_encode(fact, &minds->stage->names, value, &number, problem))
        return false;
    if (store(minds, mind, rules_fact_index(minds->rules, fact), number, reference_from(value))) {
        mind->attempt.stale = true;
        agent_wake(minds, mind, minds->wake_causes[WAKE_FACT_CHANGED]);
    }
    return true;
}

void wits_facts_apply(agents *minds, agent_state *mind, const step *done)
{
    for (uint32_t i = 0; i < done->action->effect_count; i++) {
        const plan_effect *effect = &done->action->effects[i];
        const fact_def *fact = &minds->rules->facts[effect->fact];
        if (!fact_is_stored(fact))
            continue;
        int32_t number = effect->amount;
        if (effect->operation == PLAN_ADD)
            number = (int32_t)clamp((double)mind->tables.facts[effect->fact] + number, fact->min, fact->max);
        store(minds, mind, effect->fact, number, effect->operation == PLAN_SET_ARGUMENT ? done->argument : wits_nil());
    }
}

void wits_facts_clear_outcomes(const agent_rules *rules, int32_t *facts)
{
    for (uint32_t i = 0; i < rules->fact_count; i++)
        if (rules->facts[i].type == FACT_OUTCOME)
            facts[i] = 0;
}

bool wits_facts_is_gone(const agents *minds, const agent_state *mind, wits_value reference)
{
    if (reference.type != WITS_ID)
        return false;
    belief known;
    if (id_is(reference.as.id, ID_MEMORY))
        return !wits_perception_recall(minds->senses, mind->id, reference.as.id, &known);
    const object *found = objects_find(&minds->stage->objects, reference.as.id);
    return !found || found->suspended;
}

void wits_facts_drop_removed(const agents *minds, agent_state *mind)
{
    for (uint32_t slot = 0; slot < minds->rules->reference_count; slot++) {
        wits_value *reference = &mind->tables.references[slot];
        if (reference->type == WITS_ID && id_is(reference->as.id, ID_OBJECT) &&
            !objects_find(&minds->stage->objects, reference->as.id)) {
            *reference = wits_nil();
            mind->attempt.stale = true;
        }
    }
}
