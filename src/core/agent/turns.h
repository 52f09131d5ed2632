/* Turns: one agent is asked for his decision now. */
#ifndef WITS_AGENT_TURNS_H
#define WITS_AGENT_TURNS_H

#include "core/agent/state.h"

/* Has him decide, and take his action one stage further. */
void wits_turns_take(agent_system *agents, agent_state *agent);

/* Stands for wits_agents_update in a turn-based scene, where nobody thinks or acts in a tick. */
void wits_turns_pass(agent_system *agents);

#endif
