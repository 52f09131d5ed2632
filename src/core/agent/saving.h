/* Saving and loading the agents. Anything that the scripts define is saved by name. */
#ifndef WITS_AGENT_SAVING_H
#define WITS_AGENT_SAVING_H

#include "core/agent/obstacle.h"
#include "core/agent/state.h"
#include "core/base/document.h"

/* saving_history.c */
void wits_serialize_obstacle(archive *io, unsigned field, obstacle **found);
void wits_serialize_history(archive *io, unsigned field, agent_system *agents, agent_state *agent);
/* Before the agent's goals, whose cooldowns may depend on them. */
void wits_serialize_overrides(archive *io, unsigned field, const agent_system *agents, agent_state *agent);

/* saving_search.c. A search that cannot be restored is dropped, and the agent's next think starts it again. */
void wits_serialize_search(archive *io, unsigned field, agent_system *agents, agent_state *agent);

#endif
