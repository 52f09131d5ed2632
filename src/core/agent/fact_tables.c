/* An agent's tables: the block that is shaped by the rules, and carrying its contents over when they change. */
#include "core/agent/fact_tables.h"

#include "core/agent/obstacle.h"

bool wits_tables_create(heap *memory, const agent_rules *rules, const character_def *character, agent_tables *tables)
{
    size_t size = rules->reference_count * sizeof(wits_value) + character->goal_count * sizeof(goal_state) +
                  character->factor_count * sizeof(factor_reading) + (rules->fact_count + 1) * sizeof(int32_t);
    wits_value *block = wits_heap_zalloc(memory, size);
    if (!block)
        return false;
    tables->size = size;
    tables->references = block;
    tables->goals = (goal_state *)(block + rules->reference_count);
    tables->factors = (factor_reading *)(tables->goals + character->goal_count);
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

static int32_t carried_number(const fact_def *old, const fact_def *fact, int32_t number, int32_t start)
{
    if (fact->type != FACT_ENUM)
        return (int32_t)clamp(number, fact->min, fact->max);
    for (int32_t i = 0; i <= fact->max; i++)
        if (fact->labels[i] == old->labels[number])
            return i;
    return start;
}

void wits_tables_switch(agent_system *agents, agent_state *agent, const agent_rules *rules,
                        const character_def *character)
{
    const agent_tables *from = &agent->tables;
    const agent_tables *to = &agent->next_tables;
    for (uint32_t i = 0; i < rules->fact_count; i++) {
        const fact_def *fact = &rules->facts[i];
        const fact_def *old = rules_fact(agents->rules, fact->name);
        if (!old || old->type != fact->type)
            continue;
        if (fact->type == FACT_REFERENCE)
            to->references[fact->reference_slot] = from->references[old->reference_slot];
        else
            to->facts[i] = carried_number(old, fact, from->facts[rules_fact_index(agents->rules, old)], to->facts[i]);
    }
    for (uint32_t i = 0; i < character->goal_count; i++) {
        const goal_def *goal = character->goals[i].def;
        const character_goal *old = wits_rules_goal(agent->character, goal->name);
        micros ended = old ? goal_state_of(agent, old)->cooldown_until - old->def->cooldown : 0;
        /* A cooldown that is running takes its new length. */
        if (old && goal_state_of(agent, old)->cooldown_until > agents->scene->now)
            to->goals[i].cooldown_until = ended + goal->cooldown;
    }
    wits_tables_dispose(agents->scene->memory, agent->character, &agent->tables);
    agent->tables = agent->next_tables;
    agent->next_tables = (agent_tables){0};
    agent->character = character;
}
