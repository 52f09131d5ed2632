/* Moving the agents from one load of the scripts to the next, in steps of which only the first can fail. */
#ifndef WITS_AGENT_RELOADING_H
#define WITS_AGENT_RELOADING_H

#include "core/agent/state.h"

/* Has one agent make the rest of his plan anew, and lets his running step finish. */
void wits_reloading_forget_plan(agent_system *agents, agent_state *agent);

#endif
