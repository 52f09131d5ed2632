/* Needs: integer facts that change steadily with time. Nothing is done for them in a tick. The stored value catches up
 * when the agent next runs, and a read in between adds what is due. */
#ifndef WITS_AGENT_NEEDS_H
#define WITS_AGENT_NEEDS_H

#include "core/agent/state.h"
#include "core/base/archive.h"

/* The present value of a fact that is a need. */
int32_t wits_needs_value(const agent_system *agents, const agent_state *agent, const fact_def *need);
/* Stores each need's present value, and takes up its present rate. The agent plans again if that changes the truth of a
 * precondition of one of its actions. */
void wits_needs_catch_up(agent_system *agents, agent_state *agent);
/* For tables that are new, and shaped by `rules`: starts each need's clock. A need that `old` has too, under the
 * system's present rules, keeps its fraction of a unit. `old` may be NULL. */
void wits_needs_start(const agent_system *agents, agent_state *agent, const agent_rules *rules,
                      const agent_tables *old);

/* After the facts and the tuning overrides. */
void wits_serialize_needs(archive *io, unsigned field, const agent_system *agents, agent_state *agent);

#endif
