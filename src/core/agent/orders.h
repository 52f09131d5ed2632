/* The agent's side of an order: it makes one of his goals relevant, and he reports how that went. */
#ifndef WITS_AGENT_ORDERS_H
#define WITS_AGENT_ORDERS_H

#include "core/agent/state.h"

static inline const char *order_status_name(order_status status)
{
    static const char *const names[] = {"none", "waiting", "under_way", "done", "refused", "failed", "cancelled"};
    return names[status];
}

static inline bool order_is_open(const agent_order *order)
{
    return order->status == ORDER_WAITING || order->status == ORDER_UNDER_WAY;
}

/* Replaces his order. */
void wits_orders_give(agent_system *agents, agent_state *agent, symbol goal, wits_value subject);
/* Does nothing unless the order is open. `why` is copied, and may be NULL. */
void wits_orders_settle(agent_system *agents, agent_state *agent, order_status status, const char *why);
/* Refuses an order that has waited behind his own goals for this long. */
void wits_orders_expire(agent_system *agents, agent_state *agent, micros patience);

/* For once every goal has its verdict, and for just before an attempt ends. */
void wits_orders_review(agent_system *agents, agent_state *agent);
void wits_orders_attempt_ended(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);

#endif
