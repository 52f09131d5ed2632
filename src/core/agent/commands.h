/* What a running step waits for: commands to the game, timers and signals. agents.h has the calls that start them. */
#ifndef WITS_AGENT_COMMANDS_H
#define WITS_AGENT_COMMANDS_H

#include "core/agent/state.h"

void wits_commands_cancel_all(agent_system *agents, agent_state *agent);
/* Sets when the agent's action next needs attention. */
void wits_commands_schedule(agent_system *agents, agent_state *agent);
/* What the step has waited too long for, in the scratch sentence; or NULL. */
const char *wits_commands_overdue(agent_system *agents, agent_state *agent);
/* For a move that follows: sends it on to where its subject is believed to be, if that has drifted. */
void wits_commands_follow(agent_system *agents, agent_state *agent);

/* Ends a wait for this notice. A signal that ends none is kept for a later wait. */
void wits_acting_signal(agent_system *agents, agent_state *agent, const notice *heard);

#endif
