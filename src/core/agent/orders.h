/* The agent's side of a squad order: the order makes one of its goals relevant, and the agent reports the outcome. */
#ifndef WITS_AGENT_ORDERS_H
#define WITS_AGENT_ORDERS_H

#include "core/agent/state.h"

/* Call the first once every goal has its verdict, and the second just before an attempt ends. */
void wits_orders_review(agent_system *agents, agent_state *agent);
void wits_orders_attempt_ended(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);

static inline bool order_binds_to(const agent_order *order, const character_goal *goal)
{
    return order->binding && order->goal == goal->def->name;
}

#endif
