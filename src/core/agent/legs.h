/* Legs: the walks of a plan, for actions that have a `distance_cost`. */
#ifndef WITS_AGENT_LEGS_H
#define WITS_AGENT_LEGS_H

#include "core/agent/search.h"

/* The advisor's `rate` and `metres`. `user` is the search. */
double wits_legs_rate(void *user, uint32_t action);
double wits_legs_metres(void *user, plan_reference from, plan_reference to, bool asks);

/* Whether the running step should go on, rather than give way to a plan with a leg that the game is about to answer. */
bool wits_legs_are_awaited(const search *work);
/* Whether the plan has walks, and its search went on without some answer. */
bool wits_legs_were_guessed(const search *work);

#endif
