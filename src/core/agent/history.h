/* History: snapshots of what an agent decided. */
#ifndef WITS_AGENT_HISTORY_H
#define WITS_AGENT_HISTORY_H

#include "core/agent/decision.h"

/* The agent's latest think and the rest of its plan. NULL when out of memory. */
decision *wits_history_snapshot(agent_system *agents, const agent_state *agent);

/* The outline that the character's decisions share. It is borrowed. NULL when out of memory. */
outline *wits_history_outline(agent_system *agents, const character_def *character);
/* Call when the rules change, and before the agents are destroyed. */
void wits_history_forget_rules(agent_system *agents);

/* After a think: keeps a snapshot if there is a new plan, or a new reason for not having a better one. */
void wits_history_record(agent_system *agents, agent_state *agent, bool planned);
/* Records how the latest plan ended, unless that is already recorded. */
void wits_history_end(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);
/* A hint that wits_history_record is about to be called. */
void wits_history_prefetch(const agent_state *agent);
void wits_history_dispose(heap *memory, agent_state *agent);

#endif
