/* Acting: running the steps of a plan, stage by stage. */
#ifndef WITS_AGENT_ACTING_H
#define WITS_AGENT_ACTING_H

#include "core/agent/state.h"

/* Starts the next step, and continues through any steps that take no time. */
void wits_acting_start(agent_system *agents, agent_state *agent);
/* Handles answered commands and expired timers. A step that ends wakes the agent. */
void wits_acting_advance(agent_system *agents, agent_state *agent);
/* On every think: checks that the running step can continue, and calls its `update`. */
void wits_acting_update(agent_system *agents, agent_state *agent);
/* Ends the running step from outside, if there is one, and the rest of the plan with it. */
void wits_acting_stop(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);

#endif
