/* Deciding: one think, from ranking the goals to starting the next step. */
#ifndef WITS_AGENT_DECIDING_H
#define WITS_AGENT_DECIDING_H

#include "core/agent/state.h"

/* A search gets up to `slice` expansions from agents->allowance. One that needs more is left pending, and a later think
 * uses its result. */
void wits_deciding_think(agent_system *agents, agent_state *agent, uint32_t slice);

/* Whether a goal, with the priority and rank in its state, would replace the current one. */
bool wits_deciding_would_switch(agent_system *agents, agent_state *agent, const character_goal *goal);

/* Gives a pending search more expansions, and wakes the agent if it ends. False while it is unfinished. */
bool wits_deciding_search_on(agent_system *agents, agent_state *agent, uint32_t slice);
void wits_deciding_drop_search(agent_system *agents, agent_state *agent);

/* Stops whatever the agent is doing, and releases its claims. */
void wits_deciding_halt(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);

#endif
