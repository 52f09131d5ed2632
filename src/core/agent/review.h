/* Reviewing the rules without running them: describing them, and warning of what would leave a character idle. */
#ifndef WITS_AGENT_REVIEW_H
#define WITS_AGENT_REVIEW_H

#include "core/agent/rules.h"

/* Adds `facts` and `characters`. */
void wits_review_describe(const agent_rules *rules, const scene_state *scene, wits_table *out);

/* Adds a line, "file:line: warning: message", for each finding. `changes` is by fact: whether anything but an action
 * sets it. */
void wits_review_warn(const agent_rules *rules, const scene_state *scene, const bool *changes, text *warnings);

#endif
