/* Ranking: how much each of an agent's goals matters now. */
#ifndef WITS_AGENT_RANKING_H
#define WITS_AGENT_RANKING_H

#include "core/agent/state.h"

/* Rates the intents, and the goals that cannot wait, and gives those that are out of the running their verdicts. */
void wits_ranking_rank(agent_system *agents, agent_state *agent);
/* Then the goal in that place among those in the running, or NULL past the last: by intent, then priority, then the
 * goal in hand, then the character's order. Places are asked for in turn, and an intent's goals are rated as it is
 * reached. */
const character_goal *wits_ranking_at(agent_system *agents, agent_state *agent, uint32_t place);
/* For a tool: a goal's subject, which is asked for now if his last think did not get as far. */
wits_value wits_ranking_subject(agent_system *agents, agent_state *agent, const character_goal *goal);

/* Gives a goal VERDICT_ERROR, for the latest script error. */
void wits_ranking_blame_script(agent_system *agents, goal_state *state);

#endif
