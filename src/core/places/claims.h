/* Claims: who has reserved a place, an entity, a memory or a point. */
#ifndef WITS_PLACES_CLAIMS_H
#define WITS_PLACES_CLAIMS_H

#include "core/places/pins.h"

/* Initialize as (claims){.held = {.all = ...}}. Each agent keeps its own list of claims, and releases them itself. */
typedef struct claims {
    pins held;
    map holders; /* the slot of each reference's pin */
} claims;

/* NULL and WITS_NONE when it is free. */
pin *wits_claims_find(const claims *all, wits_value reference);
wits_id wits_claims_holder(const claims *all, wits_value reference);
/* Another agent, not an enemy, that has a claim less than `spacing` from the position; or WITS_NONE. */
wits_id wits_claims_neighbour(claims *all, wits_id agent, wits_vec3 position, double spacing);
/* False when someone else holds it, or when out of memory. */
bool wits_claims_take(claims *all, wits_value reference, wits_id agent, wits_vec3 position);
void wits_claims_release(claims *all, wits_value reference);
void wits_claims_dispose(claims *all);

#endif
