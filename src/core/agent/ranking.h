/* Ranking: how much each of an agent's goals matters now. */
#ifndef WITS_AGENT_RANKING_H
#define WITS_AGENT_RANKING_H

#include "core/agent/state.h"

/* Rates every goal, and gives those that are out of the running their verdicts. The rest are left VERDICT_UNRANKED and
 * listed in minds->order, best first: by intent, then priority, then the goal in hand, then the character's order. */
void wits_ranking_rank(agents *minds, agent_state *mind);

/* Gives a goal VERDICT_ERROR, for the latest script error. */
void wits_ranking_blame_script(agents *minds, goal_state *state);

#endif
