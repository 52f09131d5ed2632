/* An attempt at a goal: its beginning and end, its plan, and the claims and bars that go with it. */
#ifndef WITS_AGENT_GOAL_ATTEMPT_H
#define WITS_AGENT_GOAL_ATTEMPT_H

#include "core/agent/search.h"

void wits_attempt_begin(agent_system *agents, agent_state *agent, const character_goal *goal, wits_value subject);
/* Does nothing when there is no attempt. The running action is the caller's to stop first. */
void wits_attempt_end(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);
/* Tells the game and the goal's `stop` that a goal has ended, or could not begin. */
void wits_attempt_announce_stop(agent_system *agents, agent_state *agent, const goal_def *goal, wits_value subject,
                                stop_reason reason, const char *message);

/* Makes room for a plan, so that adopting it cannot fail, and sees that nobody has claimed what it needs. */
bool wits_attempt_can_adopt(agent_system *agents, agent_state *agent, const search *work, uint32_t want_count);
/* Takes up the plan, whose first step is the running one if that still runs. False if it is the plan that he had. */
bool wits_attempt_adopt(agent_system *agents, agent_state *agent, const search *work, const fact_want *wants,
                        uint32_t want_count);

/* Whether all that the attempt wants holds now. */
bool wits_attempt_is_met(agent_system *agents, const agent_state *agent);

/* Gives back the claims that the plan does not need and that he is not at; or every one. */
void wits_attempt_release_claims(agent_system *agents, agent_state *agent, bool all);

void wits_attempt_bar(agent_system *agents, agent_state *agent, const step *failed, const char *why);
/* Lifts the bars that have run their time; or every one. True if there were any. */
bool wits_attempt_lift_bars(agent_system *agents, agent_state *agent, bool all);

#endif
