/* Carrying an agent's facts and cooldowns by name, and parking those that do not fit. */
#include "core/agent/parking.h"

enum {
    MAX_PARKED_VALUES = 1024 /* of one agent */
};

carried_value wits_parking_value(const fact_def *fact, int32_t number, wits_value reference)
{
    carried_value value = {.name = fact->name, .type = fact->type};
    if (fact->type == FACT_REFERENCE)
        value.reference = reference;
    else if (fact->type == FACT_ENUM)
        value.label = fact->labels[number];
    else
        value.number = number;
    return value;
}

carried_value wits_parking_fact(const agent_rules *rules, const agent_tables *tables, const fact_def *fact)
{
    return wits_parking_value(fact, tables->facts[rules_fact_index(rules, fact)],
                              fact->type == FACT_REFERENCE ? tables->references[fact->reference_slot] : wits_nil());
}

static micros cooldown_of(const goal_def *goal, const tuning_view *tuning)
{
    return micros_from(tunable_value(&goal->cooldown, tuning));
}

carried_value wits_parking_cooldown(const goal_def *goal, const tuning_view *tuning, micros until)
{
    return (carried_value){
        .name = goal->name, .is_cooldown = true, .until = until, .length = cooldown_of(goal, tuning)};
}

const char *wits_parking_fit(const fact_def *fact, const carried_value *value, int32_t *number)
{
    if (!fact)
        return "is no longer defined";
    if (fact->type != value->type)
        return "is of another type now, and starts afresh";
    if (fact->type == FACT_REFERENCE)
        return NULL;
    if (fact->type != FACT_ENUM) {
        *number = (int32_t)clamp(value->number, fact->min, fact->max);
        return *number == value->number ? NULL : "was outside its new range, and is clamped";
    }
    for (int32_t i = 0; i <= fact->max; i++) {
        if (fact->labels[i] == value->label) {
            *number = i;
            return NULL;
        }
    }
    return "had a value that it can no longer take, and starts afresh";
}

/* A cooldown that is running takes its new length. */
static const char *apply(const agent_system *agents, agent_state *agent, const agent_rules *rules,
                         const carried_value *value)
{
    if (value->is_cooldown) {
        const character_goal *goal = wits_rules_goal(agent->character, value->name);
        if (!goal)
            return "is no longer available";
        tuning_view tuning = agent_tuning_under(agents, agent, rules, agent->character);
        micros length = cooldown_of(goal->def, &tuning);
        goal_state_of(agent, goal)->cooldown_until = value->until - value->length + length;
        return length < value->length ? "has a shorter cooldown" : NULL;
    }
    const fact_def *fact = rules_fact(rules, value->name);
    const char *misfit =
        wits_parking_fit(fact, value, fact ? &agent->tables.facts[rules_fact_index(rules, fact)] : NULL);
    if (fact && !misfit && fact->type == FACT_REFERENCE)
        agent->tables.references[fact->reference_slot] = value->reference;
    return misfit;
}

static carried_value *find_parked(const agent_state *agent, const carried_value *like)
{
    for (uint32_t i = 0; i < agent->parked.count; i++) {
        carried_value *parked = &agent->parked.items[i];
        if (parked->name == like->name && parked->is_cooldown == like->is_cooldown && parked->type == like->type)
            return parked;
    }
    return NULL;
}

static void park(agent_system *agents, agent_state *agent, const carried_value *value)
{
    if (agent->parked.count == MAX_PARKED_VALUES) {
        wits_scene_note_cut(agents->scene, NOWHERE,
                            "reloads have taken away more than %d of an agent's facts and cooldowns, so the oldest, "
                            "such as \"%s\", cannot be restored",
                            MAX_PARKED_VALUES, scene_name(agents->scene, agent->parked.items[0].name));
        array_remove(&agent->parked, 0);
    }
    (void)array_push(agents->scene->memory, &agent->parked, *value);
}

/* An outcome lasts only for one attempt. If the name is parked already, the value in hand is only a stand-in. */
const char *wits_parking_carry(agent_system *agents, agent_state *agent, const agent_rules *rules,
                               const carried_value *value)
{
    const char *misfit = apply(agents, agent, rules, value);
    if (misfit && value->type != FACT_OUTCOME && !find_parked(agent, value))
        park(agents, agent, value);
    return misfit;
}

static bool has_expired(const agent_system *agents, const carried_value *value)
{
    return value->is_cooldown && value->until <= agents->scene->now;
}

void wits_parking_restore(const agent_system *agents, agent_state *agent, const agent_rules *rules)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < agent->parked.count; i++)
        if (!has_expired(agents, &agent->parked.items[i]) && apply(agents, agent, rules, &agent->parked.items[i]))
            agent->parked.items[kept++] = agent->parked.items[i];
    agent->parked.count = kept;
    if (kept == 0)
        array_free(agents->scene->memory, &agent->parked);
}

void wits_parking_discard(agent_state *agent, symbol name, bool is_cooldown)
{
    for (uint32_t i = agent->parked.count; i-- > 0;)
        if (agent->parked.items[i].name == name && agent->parked.items[i].is_cooldown == is_cooldown)
            array_remove(&agent->parked, i);
}

fact_changes wits_parking_compare(const agent_rules *old_rules, const agent_rules *rules)
{
    fact_changes changes = {.is_same_layout = old_rules->fact_count == rules->fact_count};
    for (uint32_t i = 0; i < old_rules->fact_count; i++) {
        const fact_def *old = &old_rules->facts[i];
        const fact_def *fact = rules_fact(rules, old->name);
        changes.misfits +=
            !fact || fact->type != old->type || fact->min != old->min || fact->max != old->max ||
            (old->type == FACT_ENUM && memcmp(fact->labels, old->labels, (size_t)(old->max + 1) * sizeof(symbol)) != 0);
        changes.is_same_layout &= changes.misfits == 0 && rules_fact_index(rules, fact) == i;
    }
    return changes;
}

/* The old scripts' `stop` functions still run after this and may write, so it goes by definitions and not by values. */
bool wits_parking_reserve(agent_system *agents, agent_state *agent, const agent_rules *rules,
                          const character_def *character)
{
    uint32_t room = agent->parked.count + agents->next_facts.misfits;
    tuning_view old_tuning = agent_tuning_under(agents, agent, agents->rules, agent->character);
    tuning_view tuning = agent_tuning_under(agents, agent, rules, character);
    for (uint32_t i = 0; i < agent->character->goal_count; i++) {
        const goal_def *old = agent->character->goals[i].def;
        if (tunable_is(&old->cooldown, 0))
            continue;
        micros length = cooldown_of(old, &old_tuning);
        const character_goal *goal = length > 0 ? wits_rules_goal(character, old->name) : NULL;
        room += length > (goal ? cooldown_of(goal->def, &tuning) : 0);
    }
    return array_reserve(agents->scene->memory, &agent->parked, room < MAX_PARKED_VALUES ? room : MAX_PARKED_VALUES);
}

void wits_serialize_carried_fact(archive *io, carried_value *value)
{
    wits_serialize_required_name(io, 1, &value->name);
    value->type = (fact_type)wits_serialize_count(io, 2, value->type, FACT_OUTCOME);
    wits_serialize_i32(io, 3, &value->number);
    wits_serialize_name(io, 4, &value->label);
    wits_serialize_reference(io, 5, &value->reference);
}

static void serialize_carried(archive *io, carried_value *value)
{
    wits_serialize_carried_fact(io, value);
    wits_serialize_bool(io, 6, &value->is_cooldown);
    wits_serialize_time(io, 7, &value->until);
    wits_serialize_time(io, 8, &value->length);
    wits_serialize_end(io);
}

/* What the save had parked is older than what this load has, so it takes its place. */
static void read_parked(archive *io, unsigned field, agent_system *agents, agent_state *agent)
{
    for (uint32_t left = wits_serialize_list(io, field, 0, MAX_PARKED_VALUES); left > 0; left--) {
        carried_value value = {0};
        serialize_carried(io, &value);
        carried_value *stand_in = find_parked(agent, &value);
        if (stand_in)
            *stand_in = value;
        else if (archive_is_ok(io))
            park(agents, agent, &value);
    }
    if (archive_is_ok(io))
        wits_parking_restore(agents, agent, agents->rules);
}

void wits_serialize_parked(archive *io, unsigned field, agent_system *agents, agent_state *agent)
{
    if (io->reading) {
        read_parked(io, field, agents, agent);
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < agent->parked.count; i++)
        count += !has_expired(agents, &agent->parked.items[i]);
    wits_serialize_list(io, field, count, count);
    for (uint32_t i = 0; i < agent->parked.count; i++)
        if (!has_expired(agents, &agent->parked.items[i]))
            serialize_carried(io, &agent->parked.items[i]);
}
