/* An agent's tables of facts and goals, and copying them when the rules change. */
#include "core/agent/fact_tables.h"

#include "core/agent/needs.h"
#include "core/agent/obstacle.h"
#include "core/agent/parking.h"

bool wits_tables_create(heap *memory, const agent_rules *rules, const character_def *character, agent_tables *tables)
{
    size_t value_count = (size_t)rules->reference_count + character->last_subject_slot + 1;
    size_t size = value_count * sizeof(wits_value) + character->goal_count * sizeof(goal_state) +
                  rules->need_count * sizeof(need_clock) + character->factor_count * sizeof(factor_reading) +
                  (rules->fact_count + 1) * sizeof(int32_t);
    wits_value *block = wits_heap_zalloc(memory, size);
    if (!block)
        return false;
    tables->size = size;
    tables->references = block;
    tables->subjects = block + rules->reference_count;
    tables->goals = (goal_state *)(block + value_count);
    tables->needs = (need_clock *)(tables->goals + character->goal_count);
    tables->factors = (factor_reading *)(tables->needs + rules->need_count);
    tables->facts = (int32_t *)(tables->factors + character->factor_count);
    memcpy(tables->facts, character->start, rules->fact_count * sizeof(int32_t));
    return true;
}

void wits_tables_dispose(heap *memory, const character_def *character, agent_tables *tables)
{
    for (uint32_t i = 0; tables->size && i < character->goal_count; i++)
        wits_obstacle_release(memory, tables->goals[i].obstacle);
    wits_heap_free(memory, tables->references, tables->size);
    *tables = (agent_tables){0};
}

static void carry_facts(agent_system *agents, agent_state *agent, const agent_rules *rules, const agent_tables *old)
{
    if (rules == agents->rules || agents->next_facts.is_same_layout) {
        memcpy(agent->tables.facts, old->facts, rules->fact_count * sizeof *old->facts);
        memcpy(agent->tables.references, old->references, rules->reference_count * sizeof *old->references);
        return;
    }
    for (uint32_t i = 0; i < agents->rules->fact_count; i++) {
        if (!fact_is_stored(&agents->rules->facts[i]))
            continue;
        carried_value value = wits_parking_fact(agents->rules, old, &agents->rules->facts[i]);
        wits_parking_carry(agents, agent, rules, &value);
    }
}

void wits_tables_switch(agent_system *agents, agent_state *agent, const agent_rules *rules,
                        const character_def *character)
{
    wits_needs_catch_up(agents, agent);
    agent_tables old = agent->tables;
    const character_def *was = agent->character;
    tuning_view old_tuning = wits_agent_tuning(agents, agent);
    agent->tables = agent->next_tables;
    agent->next_tables = (agent_tables){0};
    agent->character = character;
    carry_facts(agents, agent, rules, &old);
    for (uint32_t i = 0; i < was->goal_count; i++) {
        if (old.goals[i].cooldown_until <= agents->scene->now)
            continue;
        /* A change of character is meant, so it parks nothing. */
        carried_value value = wits_parking_cooldown(was->goals[i].def, &old_tuning, old.goals[i].cooldown_until);
        if (character->name == was->name || wits_rules_goal(character, value.name))
            wits_parking_carry(agents, agent, rules, &value);
    }
    wits_parking_restore(agents, agent, rules);
    wits_needs_start(agents, agent, rules, &old);
    wits_tables_dispose(agents->scene->memory, was, &old);
}
