/* Caches the arguments that an action's `choose` returns, so that one think calls it once for all its goals. */
#ifndef WITS_AGENT_CHOICES_H
#define WITS_AGENT_CHOICES_H

#include "core/agent/state.h"

enum {
    OFFER_ROOM = PLAN_MAX_CHOICES + 1 /* the last only shows that there were too many */
};

/* The argument that the agent's plan has for an action, or nil. */
static inline wits_value offers_current(const agent_state *agent, const action_def *action)
{
    if (agent->activity.step.action == action)
        return agent->activity.step.argument;
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        if (agent->attempt.plan.items[i].action == action)
            return agent->attempt.plan.items[i].argument;
    return wits_nil();
}

/* Asks an action's `choose`, for a goal with this subject. The answer stands until the samples are next forgotten.
 * False if a script failed. */
bool wits_offers_ask(agent_system *agents, agent_state *agent, uint32_t action, wits_value subject, selected *offered);
void wits_offers_dispose(agent_system *agents);

#endif
