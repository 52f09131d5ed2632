/* "Why not this action?", answered by having the planner try it. The scene has to be observing. */
#ifndef WITS_AGENT_WHY_NOT_H
#define WITS_AGENT_WHY_NOT_H

#include "core/agent/search.h"

/* For one set of conditions. Adds `verdict`, and for it the action's best plan or its obstacle. False if the action
 * does nothing towards them. */
bool wits_why_not_for(agent_system *agents, agent_state *agent, const action_def *action, search_request request,
                      wits_table *out, text *words);

/* For each of the agent's goals that the action could serve. */
void wits_why_not_action(agent_system *agents, agent_state *agent, const action_def *action, wits_table *out,
                         text *words);

#endif
