/* Offers: the arguments that an action's `choose` gives, asked for once however many goals a think plans for. */
#ifndef WITS_AGENT_CHOICES_H
#define WITS_AGENT_CHOICES_H

#include "core/agent/state.h"

/* Gives at most PLAN_MAX_CHOICES, which stand until the samples are next forgotten. False if the script failed. */
bool wits_offers_ask(agent_system *agents, const agent_state *agent, uint32_t action, wits_value *offered,
                     uint32_t *count);

#endif
