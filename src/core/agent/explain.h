/* Explains an agent and its decisions. inspection.h declares the rest of explain.c. */
#ifndef WITS_AGENT_EXPLAIN_H
#define WITS_AGENT_EXPLAIN_H

#include "core/agent/history.h"

/* Writes why one of the decision's goals was not chosen. */
void wits_explain_verdict(const scene_state *scene, const decision *noted, const option_score *option, text *words);

#endif
