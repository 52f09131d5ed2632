/* Claims: who has reserved a place, an entity, a memory or a point. */
#ifndef WITS_PLACES_CLAIMS_H
#define WITS_PLACES_CLAIMS_H

#include "core/base/map.h"

#include <wits/values.h>

/* Start one as (claims){.memory = ...}. Each agent keeps the list of what he holds, and gives it back himself. */
typedef struct claims {
    heap *memory;
    map holders;
} claims;

/* WITS_NONE when it is free. */
wits_id wits_claims_holder(const claims *all, wits_value reference);
/* False when someone else holds it, or when out of memory. */
bool wits_claims_take(claims *all, wits_value reference, wits_id agent);
void wits_claims_release(claims *all, wits_value reference);
void wits_claims_dispose(claims *all);

#endif
