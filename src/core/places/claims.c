/* Claims: who has reserved a place, an entity, a memory or a point. */
#include "core/places/claims.h"

#include "support/hash.h"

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

pin *wits_claims_find(const claims *all, wits_value reference)
{
    uint64_t slot = wits_map_get(&all->holders, key_of(reference));
    return slot ? &all->held.slots.items[slot] : NULL;
}

wits_id wits_claims_holder(const claims *all, wits_value reference)
{
    const pin *claim = wits_claims_find(all, reference);
    return claim ? claim->agent : WITS_NONE;
}

wits_id wits_claims_neighbour(claims *all, wits_id agent, wits_vec3 position, double spacing)
{
    if (spacing <= 0)
        return WITS_NONE;
    const objects *everyone = all->held.all;
    symbol team = objects_find(everyone, agent)->team;
    wits_id found = WITS_NONE;
    wits_pins_near(&all->held, 0, position, spacing);
    for (uint32_t i = 0; i < all->held.nearby.count; i++) {
        const pin *claim = &all->held.slots.items[all->held.nearby.items[i]];
        if (vec_distance_squared(claim->position, position) >= spacing * spacing)
            continue;
        *all->held.work += 3;
        const object *holder = objects_find(everyone, claim->agent);
        if (holder && claim->agent != agent && (!found || claim->agent < found) &&
            wits_objects_relation(everyone, team, holder->team) != WITS_HOSTILE)
            found = claim->agent;
    }
    return found;
}

bool wits_claims_take(claims *all, wits_value reference, wits_id agent, wits_vec3 position)
{
    wits_id holder = wits_claims_holder(all, reference);
    if (holder || !key_of(reference))
        return holder == agent;
    pin claim = {.agent = agent, .team = objects_find(all->held.all, agent)->team, .position = position};
    uint32_t slot = wits_pins_add(&all->held, claim);
    if (slot && !wits_map_put(all->held.all->memory, &all->holders, key_of(reference), slot)) {
        wits_pins_remove(&all->held, slot);
        return false;
    }
    return slot != 0;
}

void wits_claims_release(claims *all, wits_value reference)
{
    uint32_t slot = (uint32_t)wits_map_get(&all->holders, key_of(reference));
    if (slot)
        wits_pins_remove(&all->held, slot);
    wits_map_remove(&all->holders, key_of(reference));
}

void wits_claims_dispose(claims *all)
{
    wits_map_dispose(all->held.all->memory, &all->holders);
    wits_pins_dispose(&all->held);
}
