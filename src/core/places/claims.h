/* Claims: who has reserved a place, an entity, a memory or a point, and who is waiting to. */
#ifndef WITS_PLACES_CLAIMS_H
#define WITS_PLACES_CLAIMS_H

#include "core/places/pins.h"

enum {
    MAX_CAPACITY = 1024 /* claims on one place */
};

typedef struct waiter {
    wits_id agent;
    wits_value reference;
    micros review_at; /* when the agent next looks for a better plan */
    bool is_paused;   /* it keeps its position, but those behind it go first */
} waiter;

/* Initialize as (claims){.held = {.all = ...}}. Each agent keeps its own list of claims, and releases them itself. */
typedef struct claims {
    pins held;
    map holders;           /* the slot of each reference's first pin; its pins are linked in order of agent */
    ARRAY(waiter) waiters; /* of all the queues, in order of arrival; an agent is in one at most */
} claims;

/* The claims on a reference. Each is NULL when there is none. */
pin *wits_claims_first(const claims *all, wits_value reference);
static inline pin *claims_next(const claims *all, const pin *claim)
{
    return claim->next ? &all->held.slots.items[claim->next] : NULL;
}
pin *wits_claims_find(const claims *all, wits_value reference, wits_id agent);

uint32_t wits_claims_count(const claims *all, wits_value reference);
/* The first of its holders, or WITS_NONE. */
wits_id wits_claims_holder(const claims *all, wits_value reference);
/* Leaves in `held.nearby` the claims of other agents, not enemies, that are less than `radius` from the center. */
void wits_claims_near(claims *all, wits_id agent, wits_vec3 center, double radius);
/* Another agent, not an enemy, that has a claim less than `spacing` from the position; or WITS_NONE. */
wits_id wits_claims_neighbour(claims *all, wits_id agent, wits_vec3 position, double spacing);
/* For an agent that does not hold it yet. The caller checks the capacity. False when out of memory. */
bool wits_claims_take(claims *all, wits_value reference, wits_id agent, wits_vec3 position);
void wits_claims_release(claims *all, wits_value reference, wits_id agent);
void wits_claims_dispose(claims *all);

/* NULL if the agent is in no queue. */
waiter *wits_claims_waiter(const claims *all, wits_id agent);
/* The next in a reference's queue, or the first if `after` is NULL. NULL at its end. It skips paused agents. */
const waiter *wits_claims_next_waiter(const claims *all, wits_value reference, const waiter *after);
/* How many are in the queue before the agent. If the agent is not in it, that is all of them. */
uint32_t wits_claims_queued_before(const claims *all, wits_value reference, wits_id agent);

#endif
