/* Explaining: an agent and his decisions, as tables and in sentences. `out` may be NULL where only words are wanted. */
#ifndef WITS_AGENT_EXPLAIN_H
#define WITS_AGENT_EXPLAIN_H

#include "core/agent/history.h"

/* Writes why one of the decision's goals was not taken up. */
void wits_explain_verdict(const scene_state *scene, const decision *noted, const noted_option *option, text *words);

#endif
