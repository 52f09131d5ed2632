/* Move commands: holding back those that are known to be in vain, telling the game of hazards, and following what
 * moves. */
#ifndef WITS_AGENT_MOVES_H
#define WITS_AGENT_MOVES_H

#include "core/agent/state.h"

/* For path_costs.rules_of. */
const route_rules *wits_moves_rules(const agent_system *agents, wits_id agent);
bool wits_moves_is_under_way(const activity *doing);
/* Why a move is not to be sent to the game, in the scratch sentence; or NULL. It may ask the game for a route. */
const char *wits_moves_objection(agent_system *agents, const agent_state *agent, const wits_event *move);
/* A copy of a move's values with the agent's `hazards` added, which the caller releases. NULL when there are none to
 * add, and when out of memory. */
wits_table *wits_moves_add_hazards(const agent_system *agents, const agent_state *agent, const wits_table *values);

/* Makes the activity follow a move's subject, if the move asks for that. NULL stops any following. */
void wits_moves_follow(activity *doing, const wits_event *move);
/* For a move that follows: whether it has to be given again, and if so where to. It stops following once it is over. */
bool wits_moves_has_fallen_behind(const agent_system *agents, agent_state *agent, wits_vec3 *destination);

#endif
