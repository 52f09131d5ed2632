/* The agent's side of an order: it makes one of his goals relevant, and he reports how that went. */
#include "core/agent/orders.h"

#include "core/agent/explain.h"

void wits_orders_give(agents *minds, agent_state *mind, symbol goal, wits_value subject)
{
    const character_goal *known = wits_rules_goal(mind->character, goal);
    wits_string_release(minds->stage->memory, mind->order.why);
    mind->order = (agent_order){goal, ORDER_WAITING, subject, minds->stage->now, NULL};
    if (known)
        goal_state_of(mind, known)->failures = 0;
}

void wits_orders_settle(agents *minds, agent_state *mind, order_status status, const char *why)
{
    if (!order_is_open(&mind->order))
        return;
    mind->order.status = status;
    mind->order.why = wits_string_copy(minds->stage->memory, why);
    minds->teamwork.order_settled(minds->teamwork.user, mind->id);
}

/* Settles the order for the reason that its goal's verdict gives. */
static void decline(agents *minds, agent_state *mind, const character_goal *goal)
{
    const goal_state *state = goal_state_of(mind, goal);
    bool has_obstacle = state->verdict == VERDICT_NO_PLAN || state->verdict == VERDICT_ERROR;
    decision noted = {.goal = mind->attempt.goal ? mind->attempt.goal->def->name : 0};
    noted_option option = {.verdict = (uint8_t)state->verdict, .obstacle = has_obstacle ? state->obstacle : NULL};
    text why = {.memory = minds->stage->memory};
    if (state->verdict == VERDICT_NO_ORDER)
        option.verdict = VERDICT_UNRANKED;
    wits_explain_verdict(minds->stage, &noted, &option, &why);
    wits_orders_settle(minds, mind, mind->order.status == ORDER_UNDER_WAY ? ORDER_FAILED : ORDER_REFUSED,
                       text_string(&why));
    wits_text_dispose(&why);
}

/* The goal of his open order. He refuses one that his character does not have. */
static const character_goal *ordered_goal(agents *minds, agent_state *mind)
{
    const character_goal *goal =
        order_is_open(&mind->order) ? wits_rules_goal(mind->character, mind->order.goal) : NULL;
    if (!goal)
        wits_orders_settle(minds, mind, ORDER_REFUSED, "his character does not have that goal");
    return goal;
}

void wits_orders_expire(agents *minds, agent_state *mind, micros patience)
{
    const character_goal *goal = ordered_goal(minds, mind);
    if (goal && mind->order.status == ORDER_WAITING && minds->stage->now - mind->order.since > patience)
        decline(minds, mind, goal);
}

static void set_aside(const agents *minds, agent_order *order)
{
    if (order->status != ORDER_UNDER_WAY)
        return;
    order->status = ORDER_WAITING;
    order->since = minds->stage->now;
}

void wits_orders_review(agents *minds, agent_state *mind)
{
    const character_goal *goal = ordered_goal(minds, mind);
    if (!goal)
        return;
    verdict given = goal_state_of(mind, goal)->verdict;
    if (given == VERDICT_CHOSEN)
        mind->order.status = ORDER_UNDER_WAY;
    else if (given == VERDICT_MET)
        wits_orders_settle(minds, mind, ORDER_DONE, NULL);
    else if (given <= VERDICT_NO_PLAN)
        decline(minds, mind, goal);
    else if (goal != mind->attempt.goal)
        set_aside(minds, &mind->order);
}

void wits_orders_attempt_ended(agents *minds, agent_state *mind, stop_reason reason, const char *message)
{
    if (mind->order.status != ORDER_UNDER_WAY || mind->attempt.goal->def->name != mind->order.goal)
        return;
    if (reason == STOP_DONE)
        wits_orders_settle(minds, mind, ORDER_DONE, NULL);
    else if (reason == STOP_NO_PLAN || reason == STOP_ERROR)
        wits_orders_settle(minds, mind, ORDER_FAILED, message);
    else
        set_aside(minds, &mind->order);
}
