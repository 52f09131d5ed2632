/* Caches the arguments that an action's `choose` returns, so that one think calls it once for all its goals. */
#ifndef WITS_AGENT_CHOICES_H
#define WITS_AGENT_CHOICES_H

#include "core/agent/state.h"

enum {
    OFFER_ROOM = PLAN_MAX_CHOICES + 1 /* the last only shows that there were too many */
};

/* Gives at most OFFER_ROOM, which stand until the samples are next forgotten. False if the script failed. */
bool wits_offers_ask(agent_system *agents, const agent_state *agent, uint32_t action, wits_value *offered,
                     uint32_t *count);

#endif
