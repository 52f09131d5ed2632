/* The agent's side of a squad order: the order makes one of its goals relevant, and the agent reports the outcome. */
#include "core/agent/orders.h"

#include "core/agent/explain.h"

void wits_orders_give(agent_system *agents, agent_state *agent, symbol goal, wits_value subject)
{
    const character_goal *known = wits_rules_goal(agent->character, goal);
    wits_string_release(agents->scene->memory, agent->order.why);
    agent->order = (agent_order){goal, ORDER_WAITING, subject, agents->scene->now, NULL, agent->order.binding, false};
    if (known)
        goal_state_of(agent, known)->failures = 0;
}

void wits_orders_bind(agent_state *agent, bool binding)
{
    agent->order.binding = binding;
    agent->order.deserted = false;
}

void wits_orders_settle(agent_system *agents, agent_state *agent, order_status status, const char *why)
{
    WITS_ASSERT(status != ORDER_NONE || !order_is_open(&agent->order));
    if (!order_is_open(&agent->order))
        return;
    agent->order.status = status;
    agent->order.why = wits_string_copy(agents->scene->memory, why);
    agents->teamwork.order_settled(agents->teamwork.squads, agent->id);
}

/* Settles the order for the reason that its goal's verdict gives. */
static void decline(agent_system *agents, agent_state *agent, const character_goal *goal)
{
    const goal_state *state = goal_state_of(agent, goal);
    bool has_obstacle =
        state->verdict == VERDICT_NO_PLAN || state->verdict == VERDICT_ERROR || state->verdict == VERDICT_NO_SUBJECT;
    decision noted = {.goal = agent->attempt.goal ? agent->attempt.goal->def->name : 0};
    option_score option = {.verdict = state->verdict, .obstacle = has_obstacle ? state->obstacle : NULL};
    text why = {.memory = agents->scene->memory};
    if (state->verdict == VERDICT_NO_ORDER)
        option.verdict = VERDICT_UNRANKED;
    wits_explain_verdict(agents->scene, &noted, &option, &why);
    wits_orders_settle(agents, agent, agent->order.status == ORDER_UNDER_WAY ? ORDER_FAILED : ORDER_REFUSED,
                       text_string(&why));
    wits_text_dispose(&why);
}

/* The goal of the agent's open order. The order is refused if the character does not have that goal. */
static const character_goal *ordered_goal(agent_system *agents, agent_state *agent)
{
    const character_goal *goal =
        order_is_open(&agent->order) ? wits_rules_goal(agent->character, agent->order.goal) : NULL;
    if (!goal)
        wits_orders_settle(agents, agent, ORDER_REFUSED, "the agent's character does not have that goal");
    return goal;
}

void wits_orders_expire(agent_system *agents, agent_state *agent, micros patience)
{
    const character_goal *goal = ordered_goal(agents, agent);
    if (!goal || agent->order.status != ORDER_WAITING || agents->scene->now - agent->order.since <= patience)
        return;
    if (agent->paused)
        wits_orders_settle(agents, agent, ORDER_REFUSED, "the agent is paused");
    else
        decline(agents, agent, goal);
}

static void set_aside(const agent_system *agents, agent_order *order)
{
    if (order->status != ORDER_UNDER_WAY)
        return;
    order->status = ORDER_WAITING;
    order->since = agents->scene->now;
}

static void note_desertion(agent_system *agents, agent_state *agent)
{
    const character_goal *ordered = wits_rules_goal(agent->character, agent->order.goal);
    agent->order.deserted = agent->attempt.goal && !agent->attempt.goal->def->ordered &&
                            !(ordered && goal_state_of(agent, ordered)->verdict == VERDICT_SEARCHING);
    if (agent->order.deserted)
        agents->teamwork.order_settled(agents->teamwork.squads, agent->id);
}

void wits_orders_review(agent_system *agents, agent_state *agent)
{
    if (agent->order.binding)
        note_desertion(agents, agent);
    const character_goal *goal = ordered_goal(agents, agent);
    if (!goal)
        return;
    verdict given = goal_state_of(agent, goal)->verdict;
    if (given == VERDICT_CHOSEN)
        agent->order.status = ORDER_UNDER_WAY;
    else if (given == VERDICT_MET)
        wits_orders_settle(agents, agent, ORDER_DONE, NULL);
    else if (given <= VERDICT_NO_PLAN)
        decline(agents, agent, goal);
    else if (goal != agent->attempt.goal)
        set_aside(agents, &agent->order);
}

void wits_orders_attempt_ended(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    if (agent->order.status != ORDER_UNDER_WAY || agent->attempt.goal->def->name != agent->order.goal)
        return;
    if (reason == STOP_DONE)
        wits_orders_settle(agents, agent, ORDER_DONE, NULL);
    else if (reason == STOP_NO_PLAN || reason == STOP_ERROR)
        wits_orders_settle(agents, agent, ORDER_FAILED, message);
    else
        set_aside(agents, &agent->order);
}
