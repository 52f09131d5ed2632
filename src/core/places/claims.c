/* Claims: who has reserved a place, an entity, a memory or a point. */
#include "core/places/claims.h"

#include "core/base/hash.h"

#include <math.h>

/* An id is its own key. A point's is a hash of its millimetres, with the top bit set, which no id has. */
static uint64_t key_of(wits_value reference)
{
    if (reference.type != WITS_VECTOR)
        return reference.type == WITS_ID ? reference.as.id : 0;
    const double coordinates[] = {reference.as.vector.x, reference.as.vector.y, reference.as.vector.z};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = hash_combine(key, (uint64_t)(int64_t)floor(coordinates[axis] * 1000));
    return key | UINT64_C(1) << 63;
}

wits_id wits_claims_holder(const claims *all, wits_value reference)
{
    return wits_map_get(&all->holders, key_of(reference));
}

bool wits_claims_take(claims *all, wits_value reference, wits_id agent)
{
    wits_id holder = wits_claims_holder(all, reference);
    if (holder)
        return holder == agent;
    return key_of(reference) && wits_map_put(all->memory, &all->holders, key_of(reference), agent);
}

void wits_claims_release(claims *all, wits_value reference)
{
    wits_map_remove(&all->holders, key_of(reference));
}

void wits_claims_dispose(claims *all)
{
    wits_map_dispose(all->memory, &all->holders);
}
