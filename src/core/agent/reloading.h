/* Moving the agents from one load of the scripts to the next, in steps of which only the first can fail. */
#ifndef WITS_AGENT_RELOADING_H
#define WITS_AGENT_RELOADING_H

#include "core/agent/state.h"

/* Sees that every agent can live under the new rules, and takes the memory for it. On failure nothing has changed, and
 * `errors` has a line for each character that is in use and no longer defined. */
wits_status wits_reloading_prepare(agent_system *agents, const agent_rules *rules, text *errors);

/* While the old scripts can still be called: stops the actions and goals that cannot carry on. */
void wits_reloading_retire(agent_system *agents, const agent_rules *rules);

/* While the old rules can still be read: switches to the new ones. */
void wits_reloading_commit(agent_system *agents, const agent_rules *rules);

/* Has one agent make the rest of his plan anew, and lets his running step finish. */
void wits_reloading_forget_plan(agent_system *agents, agent_state *agent);

#endif
