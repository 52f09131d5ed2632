/* An agent's tables of facts and goals. Their layout depends on the rules, so a reload copies them to new ones. */
#ifndef WITS_AGENT_FACT_TABLES_H
#define WITS_AGENT_FACT_TABLES_H

#include "core/agent/state.h"

/* With every fact at its starting value. False when out of memory. */
bool wits_tables_create(heap *memory, const agent_rules *rules, const character_def *character, agent_tables *tables);
/* `character` is the one that they were made for. Zeroed tables are allowed. */
void wits_tables_dispose(heap *memory, const character_def *character, agent_tables *tables);

/* Switches the agent to its next_tables and to `character`, keeping facts and cooldowns by name. agents->rules is still
 * the old set. */
void wits_tables_switch(agent_system *agents, agent_state *agent, const agent_rules *rules,
                        const character_def *character);

#endif
