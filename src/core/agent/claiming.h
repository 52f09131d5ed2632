/* An agent's claims: those that last for a plan, those that last for a step, and waiting in a queue for one. */
#ifndef WITS_AGENT_CLAIMING_H
#define WITS_AGENT_CLAIMING_H

#include "core/agent/state.h"

/* How many agents the planner counts ahead of this one, for a step that queues. Queues change faster than agents walk,
 * so a replan of the current goal has hysteresis: it favours the place that the agent is heading for. */
uint32_t wits_claiming_ahead(const agent_system *agents, const agent_state *agent, const step *visit, bool is_replan);

static inline bool step_claims(const step *planned, claim_span span)
{
    return planned->action && planned->action->claim == span && planned->argument.type != WITS_NIL;
}

/* True if the agent holds it already. False when there is no free slot, or when out of memory. */
bool wits_claiming_take(agent_system *agents, agent_state *agent, wits_value reference);

/* Takes the claim of a step that is about to start, if it needs one. If there is no free slot, the agent joins the
 * queue, or stays in it, and the result is false. */
bool wits_claiming_begin_step(agent_system *agents, agent_state *agent, const step *next);
/* For the running step, as it ends. */
void wits_claiming_end_step(agent_system *agents, agent_state *agent);
/* For an agent that has been paused or unpaused. */
void wits_claiming_pause(agent_system *agents, const agent_state *agent);
/* Whether the agent waits for others that are all waiting too, while it holds a claim that someone waits for. */
bool wits_claiming_is_deadlocked(const agent_system *agents, const agent_state *agent, wits_value awaited);

/* Releases the claims that the plan does not need and that the agent is not standing at, and leaves a queue that the
 * plan no longer waits in. With `all`, it releases and leaves whatever the plan says. */
void wits_claiming_release(agent_system *agents, agent_state *agent, bool all);

/* Writes who holds a reference: "Ann and Bo". */
void wits_claiming_write_holders(const agent_system *agents, wits_value reference, text *out);
/* If the agent is in a queue, adds `queue`, continues a sentence about the agent, and returns true. */
bool wits_claiming_explain(const agent_system *agents, const agent_state *agent, wits_table *out, text *words);

#endif
