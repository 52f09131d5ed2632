/* Places: their kinds, where an agent believes them to be, and their part in a tick. */
#include "core/places/places.h"

void wits_places_init(place_system *places, scene_state *scene, const perception *senses, place_budgets budgets)
{
    *places = (place_system){
        .scene = scene,
        .senses = senses,
        .claims = {.held = {.all = &scene->objects, .work = &places->work}},
        .marks = {.left = {.all = &scene->objects, .work = &places->work}},
        .reach = {.paths = &places->paths, .sentence = {.memory = scene->memory}},
        .per_tick = budgets.places_per_tick,
        .allowance = budgets.places_per_tick,
    };
    wits_paths_init(&places->paths, scene, senses, budgets.paths_per_tick);
    wits_lines_init(&places->lines, scene, budgets.rays_per_tick);
}

void wits_places_dispose(place_system *places)
{
    wits_kinds_dispose(&places->by_kind, places->scene->memory);
    wits_claims_dispose(&places->claims);
    wits_pins_dispose(&places->marks.left);
    wits_reach_dispose(&places->reach);
    wits_paths_dispose(&places->paths);
    wits_lines_dispose(&places->lines);
    array_free(places->scene->memory, &places->nearby);
    array_free(places->scene->memory, &places->candidates);
    array_free(places->scene->memory, &places->found);
}

const place_kind *wits_places_kind(const place_system *places, symbol name)
{
    static const place_kind plain = {.traits = {.radius = DEFAULT_RADIUS, .exposure = -1},
                                     .terms = {.max_range = INFINITY, .least_cosine = -INFINITY},
                                     .capacity = 1};
    for (uint32_t i = 0; i < places->rules->kind_count; i++)
        if (places->rules->kinds[i].name == name)
            return &places->rules->kinds[i];
    return &plain;
}

place_terms wits_places_terms(const place_system *places, const place_kind *kind, wits_id agent)
{
    place_terms terms = kind->terms;
    if (kind->min_range.source || kind->max_range.source) {
        tuning_view tuning = places->tuning_of(places->agents, agent);
        terms.min_range = tunable_value(&kind->min_range, &tuning);
        terms.max_range = tunable_value(&kind->max_range, &tuning);
    }
    return terms;
}

void wits_places_add(place_system *places, object *added)
{
    if (added->type == OBJECT_PLACE)
        places->by_kind.current = false;
    added->traits = wits_places_kind(places, added->kind)->traits;
    if (added->radius > 0)
        added->traits.radius = added->radius;
}

void wits_places_set_rules(place_system *places, const place_rules *rules)
{
    places->rules = rules;
    objects *all = &places->scene->objects;
    for (uint32_t slot = 1; slot < all->slots.count; slot++)
        if (all->slots.items[slot].id)
            wits_places_add(places, &all->slots.items[slot]);
}

bool wits_places_locate(const place_system *places, wits_id agent, wits_value reference, wits_vec3 *position)
{
    belief known;
    if (reference.type == WITS_VECTOR)
        *position = reference.as.vector;
    else if (reference.type == WITS_ID && wits_perception_recall(places->senses, agent, reference.as.id, &known))
        *position = known.position;
    else
        return false;
    return true;
}

double wits_places_radius(const place_system *places, wits_value reference)
{
    const object *found = reference.type == WITS_ID ? objects_find(&places->scene->objects, reference.as.id) : NULL;
    return found ? found->traits.radius : DEFAULT_RADIUS;
}

bool wits_places_is_at(const place_system *places, wits_id agent, wits_value reference)
{
    wits_vec3 position;
    return wits_places_locate(places, agent, reference, &position) &&
           vec_distance(objects_find(&places->scene->objects, agent)->position, position) <=
               wits_places_radius(places, reference);
}

uint32_t wits_places_capacity(const place_system *places, wits_value reference)
{
    const object *found = reference.type == WITS_ID ? objects_find(&places->scene->objects, reference.as.id) : NULL;
    return found ? wits_places_kind(places, found->kind)->capacity : 1;
}

uint32_t wits_places_ahead(const place_system *places, wits_id agent, wits_value reference)
{
    const claims *all = &places->claims;
    uint32_t others = wits_claims_count(all, reference) + wits_claims_queued_before(all, reference, agent);
    if (others == 0 || wits_claims_find(all, reference, agent))
        return 0;
    uint32_t capacity = wits_places_capacity(places, reference);
    return others < capacity ? 0 : others - capacity + 1;
}

wits_id wits_places_rival(place_system *places, wits_id agent, wits_value reference)
{
    wits_id holder = wits_claims_holder(&places->claims, reference);
    if ((holder || places->claims.waiters.count > 0) && wits_places_ahead(places, agent, reference) > 0)
        return holder ? holder : wits_claims_next_waiter(&places->claims, reference, NULL)->agent;
    if (holder)
        return WITS_NONE;
    const object *found = reference.type == WITS_ID ? objects_find(&places->scene->objects, reference.as.id) : NULL;
    double spacing = found ? wits_places_kind(places, found->kind)->terms.spacing : 0;
    wits_vec3 position;
    return spacing > 0 && wits_places_locate(places, agent, reference, &position)
               ? wits_claims_neighbour(&places->claims, agent, position, spacing)
               : WITS_NONE;
}

bool wits_places_claim(place_system *places, wits_id agent, wits_value reference)
{
    wits_vec3 position = objects_find(&places->scene->objects, agent)->position;
    wits_places_locate(places, agent, reference, &position);
    return !wits_places_rival(places, agent, reference) &&
           wits_claims_take(&places->claims, reference, agent, position);
}

void wits_places_begin_tick(place_system *places)
{
    places->allowance = places->per_tick;
    places->paths.awaited = 0;
    wits_questions_begin_tick(&places->paths.asked);
    wits_questions_begin_tick(&places->lines.asked);
    wits_marks_sweep(&places->marks, places->scene->now);
}

void wits_places_ask_game(place_system *places)
{
    wits_lines_send(&places->lines);
    wits_paths_send(&places->paths);
}

void wits_places_invalidate(place_system *places, wits_vec3 low, wits_vec3 high)
{
    wits_lines_invalidate(&places->lines, low, high);
    wits_paths_invalidate(&places->paths, low, high);
    wits_reach_reopen(&places->reach);
}

static bool has_surprised(const questions *asked, wits_id agent)
{
    for (uint32_t i = asked->contradicted.count; i-- > 0;)
        if (asked->contradicted.items[i] == agent)
            return true;
    return false;
}

bool wits_places_contradicted(const place_system *places, wits_id agent)
{
    return has_surprised(&places->paths.asked, agent) || has_surprised(&places->lines.asked, agent);
}
