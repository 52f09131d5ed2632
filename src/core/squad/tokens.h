/* Tokens: limits on how many agents do one thing at once, and a queue that shares the turns fairly. */
#ifndef WITS_SQUAD_TOKENS_H
#define WITS_SQUAD_TOKENS_H

#include "core/squad/state.h"

/* For the agents' teamwork_gate. An agent that is refused joins the queue. */
bool wits_tokens_is_free(squad_system *all, wits_id agent, symbol token, text *why);
void wits_tokens_return(squad_system *all, wits_id agent, symbol token);
/* Takes a token out of use for a time. WITS_BUSY if none is free, and WITS_INVALID if there is no such token. */
wits_status wits_tokens_borrow(squad_system *all, wits_id agent, symbol token, micros lasts);

/* Offers free tokens to those who wait for them. */
void wits_tokens_update(squad_system *all);
/* Indexes one of `pools`. False when out of memory. */
bool wits_tokens_index(squad_system *all, uint32_t index);
void wits_tokens_dispose(squad_system *all);

#endif
