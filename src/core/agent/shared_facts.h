/* Shared facts: one value for a team or for the world.
 *
 * The value lives in a pool. Every agent that shares it has a copy in its own tables, so it is read like any fact. */
#ifndef WITS_AGENT_SHARED_FACTS_H
#define WITS_AGENT_SHARED_FACTS_H

#include "core/agent/state.h"

/* Makes the pools that an agent of this team needs under these rules, so that writing cannot fail. False when out of
 * memory. */
bool wits_shared_prepare(agent_system *agents, const agent_rules *rules, symbol team);
/* Copies the shared values into the tables of an agent whose pools are prepared. */
void wits_shared_join(agent_system *agents, agent_state *agent);
/* After a reload or a load. A fact that has become shared takes the value of the first agent that shares it. */
void wits_shared_settle(agent_system *agents);
void wits_shared_dispose(agent_system *agents);

/* Writes a fact that the agent shares. `effect` is that of the agent's own step, or NULL for a write from outside. */
void wits_shared_store(agent_system *agents, const agent_state *agent, const fact_def *fact, int32_t number,
                       wits_value reference, const plan_effect *effect);

/* After the agents. */
struct archive;
void wits_shared_serialize(agent_system *agents, struct archive *io, unsigned field);

#endif
