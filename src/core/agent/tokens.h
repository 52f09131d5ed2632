/* Tokens: the limits that a squad puts on how many use an action at once, as an agent sees them. */
#ifndef WITS_AGENT_TOKENS_H
#define WITS_AGENT_TOKENS_H

#include "core/agent/state.h"

/* Why an action's token is not to be had, in the scratch sentence; NULL if it is, or if it needs none. */
const char *wits_tokens_objection(agent_system *agents, const agent_state *agent, const action_def *action);

#endif
