/* Moves the agents from one load of the scripts to the next. agents.h declares the steps. */
#ifndef WITS_AGENT_RELOADING_H
#define WITS_AGENT_RELOADING_H

#include "core/agent/state.h"

/* Makes the agent replan, but lets its running step finish. */
void wits_reloading_forget_plan(agent_system *agents, agent_state *agent);

#endif
