/* Batches: a goal with a `batch` plans for only a part of each count that it wants, and then plans again.
 *
 * The attempt keeps the goal's real wants, so it lasts from the first batch to the last. Only a search sees the nearer
 * ones. The size of what is left of a batch is read from the plan, so others who change a shared count do not alter it.
 */
#ifndef WITS_AGENT_BATCHES_H
#define WITS_AGENT_BATCHES_H

#include "core/agent/search.h"

/* Brings a search's wants within one batch of its start. */
void wits_batch_narrow(search *work);
/* The same for half of the batch, after the search has failed. False if there is no smaller one. */
bool wits_batch_halve(search *work);

/* Adds a sentence on how far the current goal has to go, if it has a batch. */
void wits_batch_explain(const agent_system *agents, const agent_state *agent, wits_table *out, text *words);

#endif
