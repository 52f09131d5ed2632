/* An agent's tables: the block that is shaped by the rules, and carrying its contents over when they change. */
#ifndef WITS_AGENT_FACT_TABLES_H
#define WITS_AGENT_FACT_TABLES_H

#include "core/agent/state.h"

/* With every fact at its starting value. False when out of memory. */
bool wits_tables_create(heap *memory, const agent_rules *rules, const character_def *character, agent_tables *tables);
/* `character` is the one that they were made for. Zeroed tables are allowed. */
void wits_tables_dispose(heap *memory, const character_def *character, agent_tables *tables);

/* Makes the agent's next_tables his tables and `character` his character, keeping facts and cooldowns by name. The
 * agents' rules are still the old ones. */
void wits_tables_switch(agent_system *agents, agent_state *agent, const agent_rules *rules,
                        const character_def *character);

#endif
