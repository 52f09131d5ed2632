/* An agent's facts: reading them, testing conditions, and writing effects. */
#ifndef WITS_AGENT_FACTS_H
#define WITS_AGENT_FACTS_H

#include "core/agent/state.h"

/* Evaluates a function fact, and caches the result until facts_forget_samples. A function that fails counts as
 * false. */
bool wits_facts_sample(agent_system *agents, const agent_state *agent, uint32_t fact);

/* Call whenever anything that a function fact reads may have changed. */
static inline void facts_forget_samples(agent_system *agents)
{
    agents->sample_serial++;
}

bool wits_facts_is_at(const agent_system *agents, const agent_state *agent, uint32_t fact, wits_value reference);

/* The first condition that does not hold, or NULL. */
const plan_condition *wits_facts_first_unmet(agent_system *agents, const agent_state *agent, condition_list conditions,
                                             wits_value argument);

/* Writes a step's effects on stored facts. */
void wits_facts_apply(agent_system *agents, agent_state *agent, const step *done);

/* Makes every outcome false in `facts`, an agent's or a copy of them. */
void wits_facts_clear_outcomes(const agent_rules *rules, int32_t *facts);

/* Whether a reference is to an object that was removed or suspended, or to a memory that has faded. */
bool wits_facts_is_gone(const agent_system *agents, const agent_state *agent, wits_value reference);

/* Sets each reference to a removed object to none. */
void wits_facts_drop_removed(const agent_system *agents, agent_state *agent);

#endif
