/* An attempt at a goal: its start and end, its plan, and the blacklist of steps that failed. */
#ifndef WITS_AGENT_GOAL_ATTEMPT_H
#define WITS_AGENT_GOAL_ATTEMPT_H

#include "core/agent/search.h"

void wits_attempt_begin(agent_system *agents, agent_state *agent, const character_goal *goal, wits_value subject);
/* Does nothing when there is no attempt. The caller stops the running action first. */
void wits_attempt_end(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);
/* Tells the game and the goal's `stop` that a goal has ended, or could not begin. */
void wits_attempt_announce_stop(agent_system *agents, agent_state *agent, const goal_def *goal, wits_value subject,
                                stop_reason reason, const char *message);

/* Reserves memory and claims for a plan, so that adopting it cannot fail. False if another agent holds a claim that it
 * needs, or when out of memory. */
bool wits_attempt_can_adopt(agent_system *agents, agent_state *agent, const search *work, uint32_t want_count);
/* Adopts the plan. If a step is still running, it is the plan's first. False if the plan is the same as before. */
bool wits_attempt_adopt(agent_system *agents, agent_state *agent, const search *work, const fact_want *wants,
                        uint32_t want_count);

/* Whether all of the attempt's goal conditions hold now. */
bool wits_attempt_is_met(agent_system *agents, const agent_state *agent);

void wits_attempt_blacklist(agent_system *agents, agent_state *agent, const step *failed, const char *why);
/* Removes the expired entries from the blacklist, or all of them. True if any was removed. */
bool wits_attempt_prune_blacklist(agent_system *agents, agent_state *agent, bool all);

#endif
