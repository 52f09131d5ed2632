/* Places: their kinds, and finding the ones that an agent knows of. */
#include "core/places/places.h"

void wits_places_init(places *spots, scene *stage, const perception *senses, uint32_t paths_per_tick)
{
    *spots = (places){
        .stage = stage,
        .senses = senses,
        .claims = {.memory = stage->memory},
        .paths = {.stage = stage, .per_tick = paths_per_tick, .allowance = paths_per_tick},
    };
}

void wits_places_dispose(places *spots)
{
    wits_claims_dispose(&spots->claims);
    wits_paths_dispose(&spots->paths);
    array_free(spots->stage->memory, &spots->nearby);
    array_free(spots->stage->memory, &spots->found);
}

void wits_places_add(const places *spots, object *added)
{
    added->traits = DEFAULT_TRAITS;
    for (uint32_t i = 0; i < spots->rules->kind_count; i++)
        if (spots->rules->kinds[i].name == added->kind)
            added->traits = spots->rules->kinds[i].traits;
    if (added->radius > 0)
        added->traits.radius = added->radius;
}

void wits_places_set_rules(places *spots, const place_rules *rules)
{
    spots->rules = rules;
    objects *all = &spots->stage->objects;
    for (uint32_t slot = 1; slot < all->slots.count; slot++)
        if (all->slots.items[slot].id)
            wits_places_add(spots, &all->slots.items[slot]);
}

bool wits_places_locate(const places *spots, wits_id agent, wits_value reference, wits_vec3 *position)
{
    belief known;
    if (reference.type == WITS_VECTOR)
        *position = reference.as.vector;
    else if (reference.type == WITS_ID && wits_perception_recall(spots->senses, agent, reference.as.id, &known))
        *position = known.position;
    else
        return false;
    return true;
}

double wits_places_radius(const places *spots, wits_value reference)
{
    const object *found = reference.type == WITS_ID ? objects_find(&spots->stage->objects, reference.as.id) : NULL;
    return found ? found->traits.radius : DEFAULT_RADIUS;
}

bool wits_places_is_at(const places *spots, wits_id agent, wits_value reference)
{
    wits_vec3 position;
    return wits_places_locate(spots, agent, reference, &position) &&
           vec_distance(objects_find(&spots->stage->objects, agent)->position, position) <=
               wits_places_radius(spots, reference);
}

static bool comes_before(found_place a, found_place b)
{
    return a.distance != b.distance ? a.distance < b.distance : a.id < b.id;
}

/* Inserts into the sorted answer, which has room for `limit`, dropping the farthest when it is full. */
static void offer(places *spots, found_place candidate, uint32_t limit)
{
    uint32_t at = spots->found.count;
    if (at < limit)
        spots->found.count++;
    for (; at > 0 && comes_before(candidate, spots->found.items[at - 1]); at--)
        if (at < limit)
            spots->found.items[at] = spots->found.items[at - 1];
    if (at < limit)
        spots->found.items[at] = candidate;
}

static bool find_within(places *spots, wits_id agent, const place_query *query, double radius)
{
    const objects *all = &spots->stage->objects;
    spots->found.count = 0;
    if (!wits_objects_places_near(all, query->centre, radius, &spots->nearby))
        return false;
    for (uint32_t i = 0; i < spots->nearby.count; i++) {
        const object *place = &all->slots.items[spots->nearby.items[i]];
        belief known;
        if ((!query->kind || place->kind == query->kind) &&
            wits_perception_recall(spots->senses, agent, place->id, &known))
            offer(spots, (found_place){place->id, vec_distance(query->centre, known.position)}, query->limit);
    }
    return true;
}

bool wits_places_find(places *spots, wits_id agent, const place_query *query)
{
    if (!array_reserve(spots->stage->memory, &spots->found, query->limit))
        return false;
    /* Widening in steps keeps a query cheap in a large level, where the nearest few are usually close by. */
    static const double reaches[] = {24, 96, 384, INFINITY};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        if (!find_within(spots, agent, query, fmin(reaches[i], query->radius)))
            return false;
        if (reaches[i] >= query->radius || spots->found.count == query->limit ||
            spots->nearby.count == spots->stage->objects.places.count)
            break;
    }
    return true;
}

wits_id wits_places_current(places *spots, wits_id agent)
{
    place_query query = {0, objects_find(&spots->stage->objects, agent)->position, INFINITY, 8};
    if (!wits_places_find(spots, agent, &query))
        return WITS_NONE;
    for (uint32_t i = 0; i < spots->found.count; i++)
        if (wits_places_is_at(spots, agent, wits_reference(spots->found.items[i].id)))
            return spots->found.items[i].id;
    return WITS_NONE;
}
