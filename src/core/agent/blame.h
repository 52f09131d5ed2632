/* Explains a search's result in words. */
#ifndef WITS_AGENT_BLAME_H
#define WITS_AGENT_BLAME_H

#include "core/agent/obstacle.h"
#include "core/agent/search.h"

/* Why a search found no plan. NULL when out of memory. */
obstacle *wits_blame_search(const search *work);

/* Writes "go_to(rack)". */
void wits_write_step(const agent_system *agents, const agent_state *agent, const action_def *action,
                     wits_value argument, text *out);

/* For a search that had to use an action and found that impossible: whether nothing is known against that action or
 * its preconditions, so that the obstacle is in another part of the plan. */
bool wits_blame_lies_elsewhere(const search *work);

/* Adds a step's `cost`, and its `metres` if it walks. Writes " [1.3 for 3 m]". */
void wits_describe_cost(double cost, double metres, wits_table *row, text *words);

#endif
