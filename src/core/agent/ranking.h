/* Ranking: scores the utility (`priority`) of each of an agent's goals. */
#ifndef WITS_AGENT_RANKING_H
#define WITS_AGENT_RANKING_H

#include "core/agent/state.h"

/* What all the scores of one think share. */
typedef struct ranking {
    agent_system *agents;
    agent_state *agent;
    tuning_view tuning;
    ranked_intent *waiting; /* has the best goals that are not scored yet; NULL if there are none */
    uint64_t target_serial; /* `target` is valid while this is the sample serial */
    double target[INPUT_TARGET_VISIBLE + 1];
} ranking;

/* Scores the intents, and the goals that cannot be scored lazily. Each goal that is excluded gets its verdict. */
void wits_ranking_rank(ranking *ranks, agent_system *agents, agent_state *agent);
/* The candidate goal at this position, or NULL past the last. The order is by intent, then priority, then the current
 * goal first, then the character's list. Ask for positions in order: an intent's goals are scored when it is
 * reached. */
const character_goal *wits_ranking_at(ranking *ranks, uint32_t place);
/* For a tool: a goal's subject. It is evaluated now if the agent's last think did not reach this goal. */
wits_value wits_ranking_subject(agent_system *agents, agent_state *agent, const character_goal *goal);

/* For a tool: scores the priority of a goal, or of an intent with NULL, and keeps nothing. A goal that a think would
 * not score gets 0. */
double wits_ranking_rate_again(agent_system *agents, agent_state *agent, const character_goal *goal,
                               const priority_def *priority, wits_value *subject);

/* Gives a goal VERDICT_ERROR, for the latest script error. */
void wits_ranking_blame_script(agent_system *agents, goal_state *state);
/* The subject that the goal would have if it were scored now. */
wits_value wits_ranking_fresh_subject(agent_system *agents, agent_state *agent, const character_goal *goal);
/* Sets the priority and rank in `state` to those that the goal would have now. False if a script failed. */
bool wits_ranking_preview(agent_system *agents, agent_state *agent, const character_goal *goal, goal_state *state);

#endif
