/* The game's overrides of one agent's tuning values. They go by name, so one whose name the scripts lack is parked
 * until the name is declared again. */
#ifndef WITS_AGENT_OVERRIDES_H
#define WITS_AGENT_OVERRIDES_H

#include "core/agent/agents.h"

/* A change has the agent plan again. WITS_LIMIT past MAX_TUNING_OVERRIDES. `value` is not NaN. */
wits_status wits_overrides_set(agent_system *agents, agent_state *agent, symbol name, double value);
/* False if the agent has none of that name. */
bool wits_overrides_clear(agent_system *agents, agent_state *agent, symbol name);

/* Has every agent plan again, if the difficulty that is now set gives other tuning values than `former` did. */
void wits_overrides_note_difficulty(agent_system *agents, symbol former);

#endif
