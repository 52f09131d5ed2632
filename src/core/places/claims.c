/* Claims: who has reserved a place, an entity, a memory or a point, and who is waiting to. */
#include "core/places/claims.h"

/* An id is its own key. A point's is a hash of its millimetres, with the top bit set, which no id has. */
static inline uint64_t key_of(wits_value reference)
{
    if (reference.type != WITS_VECTOR)
        return reference.type == WITS_ID ? reference.as.id : 0;
    wits_vec3 point = vec_scale(reference.as.vector, 1000);
    return ((uint64_t)round_down(point.x) * UINT64_C(0x9E3779B97F4A7C15) +
            (uint64_t)round_down(point.y) * UINT64_C(0xC2B2AE3D27D4EB4F) +
            (uint64_t)round_down(point.z) * UINT64_C(0x165667B19E3779F9)) |
           UINT64_C(1) << 63;
}

pin *wits_claims_first(const claims *all, wits_value reference)
{
    uint64_t slot = wits_map_get(&all->holders, key_of(reference));
    return slot ? &all->held.slots.items[slot] : NULL;
}

pin *wits_claims_find(const claims *all, wits_value reference, wits_id agent)
{
    pin *claim = wits_claims_first(all, reference);
    while (claim && claim->agent != agent)
        claim = claims_next(all, claim);
    return claim;
}

uint32_t wits_claims_count(const claims *all, wits_value reference)
{
    uint32_t count = 0;
    for (const pin *claim = wits_claims_first(all, reference); claim; claim = claims_next(all, claim))
        count++;
    return count;
}

wits_id wits_claims_holder(const claims *all, wits_value reference)
{
    const pin *claim = wits_claims_first(all, reference);
    return claim ? claim->agent : WITS_NONE;
}

void wits_claims_near(claims *all, wits_id agent, wits_vec3 center, double radius)
{
    const objects *everyone = all->held.all;
    symbol team = objects_find(everyone, agent)->team;
    slot_list *nearby = &all->held.nearby;
    uint32_t kept = 0;
    wits_pins_near(&all->held, 0, center, radius);
    for (uint32_t i = 0, count = nearby->count; i < count; i++) {
        const pin *claim = &all->held.slots.items[nearby->items[i]];
        if (vec_distance_squared(claim->position, center) >= radius * radius)
            continue;
        *all->held.work += 3;
        const object *holder = objects_find(everyone, claim->agent);
        if (holder && claim->agent != agent && wits_objects_relation(everyone, team, holder->team) != WITS_HOSTILE)
            nearby->items[kept++] = nearby->items[i];
    }
    nearby->count = kept;
}

wits_id wits_claims_neighbour(claims *all, wits_id agent, wits_vec3 position, double spacing)
{
    if (spacing <= 0)
        return WITS_NONE;
    wits_id found = WITS_NONE;
    wits_claims_near(all, agent, position, spacing);
    for (uint32_t i = 0; i < all->held.nearby.count; i++) {
        wits_id holder = all->held.slots.items[all->held.nearby.items[i]].agent;
        found = !found || holder < found ? holder : found;
    }
    return found;
}

/* The slot of the last pin on a reference whose agent sorts before this one, or 0. */
static uint32_t slot_before(const claims *all, wits_value reference, wits_id agent)
{
    uint32_t slot = 0;
    for (const pin *claim = wits_claims_first(all, reference); claim && claim->agent < agent;
         claim = claims_next(all, claim))
        slot = (uint32_t)(claim - all->held.slots.items);
    return slot;
}

static uint32_t slot_after(const claims *all, wits_value reference, uint32_t before)
{
    return before ? all->held.slots.items[before].next : (uint32_t)wits_map_get(&all->holders, key_of(reference));
}

/* It can fail only for a reference that had no claim. */
static bool link_after(claims *all, wits_value reference, uint32_t before, uint32_t slot)
{
    if (before)
        all->held.slots.items[before].next = slot;
    else if (slot)
        return wits_map_put(all->held.all->memory, &all->holders, key_of(reference), slot);
    else
        wits_map_remove(&all->holders, key_of(reference));
    return true;
}

bool wits_claims_take(claims *all, wits_value reference, wits_id agent, wits_vec3 position)
{
    if (!key_of(reference))
        return false;
    uint32_t before = slot_before(all, reference, agent);
    uint32_t slot = wits_pins_add(&all->held, (pin){.agent = agent,
                                                    .team = objects_find(all->held.all, agent)->team,
                                                    .next = slot_after(all, reference, before),
                                                    .position = position});
    if (slot && !link_after(all, reference, before, slot)) {
        wits_pins_remove(&all->held, slot);
        return false;
    }
    return slot != 0;
}

void wits_claims_release(claims *all, wits_value reference, wits_id agent)
{
    uint32_t before = slot_before(all, reference, agent);
    uint32_t slot = slot_after(all, reference, before);
    if (!slot || all->held.slots.items[slot].agent != agent)
        return;
    link_after(all, reference, before, all->held.slots.items[slot].next);
    wits_pins_remove(&all->held, slot);
}

void wits_claims_dispose(claims *all)
{
    array_free(all->held.all->memory, &all->waiters);
    wits_map_dispose(all->held.all->memory, &all->holders);
    wits_pins_dispose(&all->held);
}

waiter *wits_claims_waiter(const claims *all, wits_id agent)
{
    for (uint32_t i = 0; i < all->waiters.count; i++)
        if (all->waiters.items[i].agent == agent)
            return &all->waiters.items[i];
    return NULL;
}

static bool is_queuing_for(const waiter *waiting, wits_value reference)
{
    return !waiting->is_paused && key_of(waiting->reference) == key_of(reference);
}

const waiter *wits_claims_next_waiter(const claims *all, wits_value reference, const waiter *after)
{
    for (uint32_t i = after ? (uint32_t)(after - all->waiters.items) + 1 : 0; i < all->waiters.count; i++)
        if (is_queuing_for(&all->waiters.items[i], reference))
            return &all->waiters.items[i];
    return NULL;
}

uint32_t wits_claims_queued_before(const claims *all, wits_value reference, wits_id agent)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->waiters.count; i++) {
        const waiter *other = &all->waiters.items[i];
        if (other->agent == agent && key_of(other->reference) == key_of(reference))
            break;
        count += is_queuing_for(other, reference);
    }
    return count;
}
