/* Explaining: an agent and his decisions, as tables and in sentences. `out` may be NULL where only words are wanted. */
#ifndef WITS_AGENT_EXPLAIN_H
#define WITS_AGENT_EXPLAIN_H

#include "core/agent/history.h"

/* What he is doing now, and what his latest think made of each goal. */
void wits_explain_present(agent_system *agents, const agent_state *agent, wits_table *out, text *words);
/* Appends each kept decision to a list. */
void wits_explain_history(agent_system *agents, const agent_state *agent, wits_table *list);
/* Writes why one of the decision's goals was not taken up. */
void wits_explain_verdict(const scene_state *scene, const decision *noted, const noted_option *option, text *words);
/* Adds his character, facts, vars, claims and bars. It calls function facts. */
void wits_explain_state(agent_system *agents, const agent_state *agent, wits_table *out);

#endif
