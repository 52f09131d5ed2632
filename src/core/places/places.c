/* Places: their kinds, where an agent believes them to be, and their part in a tick. */
#include "core/places/places.h"

void wits_places_init(places *spots, scene *stage, const perception *senses, place_budgets budgets)
{
    *spots = (places){
        .stage = stage,
        .senses = senses,
        .claims = {.held = {.all = &stage->objects}},
        .marks = {.left = {.all = &stage->objects}},
        .per_tick = budgets.places_per_tick,
        .allowance = budgets.places_per_tick,
    };
    wits_paths_init(&spots->paths, stage, budgets.paths_per_tick);
    wits_lines_init(&spots->lines, stage, budgets.rays_per_tick);
}

void wits_places_dispose(places *spots)
{
    wits_kinds_dispose(&spots->by_kind, spots->stage->memory);
    wits_claims_dispose(&spots->claims);
    wits_pins_dispose(&spots->marks.left);
    wits_paths_dispose(&spots->paths);
    wits_lines_dispose(&spots->lines);
    array_free(spots->stage->memory, &spots->nearby);
    array_free(spots->stage->memory, &spots->candidates);
    array_free(spots->stage->memory, &spots->found);
}

const place_kind *wits_places_kind(const places *spots, symbol name)
{
    static const place_kind plain = {.traits = {.radius = DEFAULT_RADIUS, .exposure = -1},
                                     .terms = {.max_range = INFINITY, .least_cosine = -INFINITY}};
    for (uint32_t i = 0; i < spots->rules->kind_count; i++)
        if (spots->rules->kinds[i].name == name)
            return &spots->rules->kinds[i];
    return &plain;
}

void wits_places_add(places *spots, object *added)
{
    if (added->type == OBJECT_PLACE)
        spots->by_kind.current = false;
    added->traits = wits_places_kind(spots, added->kind)->traits;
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

wits_id wits_places_rival(places *spots, wits_id agent, wits_value reference)
{
    wits_id holder = wits_claims_holder(&spots->claims, reference);
    if (holder)
        return holder == agent ? WITS_NONE : holder;
    const object *found = reference.type == WITS_ID ? objects_find(&spots->stage->objects, reference.as.id) : NULL;
    double spacing = found ? wits_places_kind(spots, found->kind)->terms.spacing : 0;
    wits_vec3 position;
    return spacing > 0 && wits_places_locate(spots, agent, reference, &position)
               ? wits_claims_neighbour(&spots->claims, agent, position, spacing)
               : WITS_NONE;
}

bool wits_places_claim(places *spots, wits_id agent, wits_value reference)
{
    wits_vec3 position = objects_find(&spots->stage->objects, agent)->position;
    wits_places_locate(spots, agent, reference, &position);
    return !wits_places_rival(spots, agent, reference) && wits_claims_take(&spots->claims, reference, agent, position);
}

void wits_places_begin_tick(places *spots)
{
    spots->allowance = spots->per_tick;
    wits_questions_begin_tick(&spots->paths.asked);
    wits_questions_begin_tick(&spots->lines.asked);
    wits_marks_sweep(&spots->marks, spots->stage->now);
}

void wits_places_ask_game(places *spots)
{
    wits_lines_send(&spots->lines);
    wits_paths_send(&spots->paths);
}

void wits_places_invalidate(places *spots, wits_vec3 low, wits_vec3 high)
{
    wits_lines_invalidate(&spots->lines, low, high);
    wits_paths_invalidate(&spots->paths, low, high);
}

static bool has_surprised(const questions *asked, wits_id agent)
{
    for (uint32_t i = asked->surprised.count; i-- > 0;)
        if (asked->surprised.items[i] == agent)
            return true;
    return false;
}

bool wits_places_have_surprised(const places *spots, wits_id agent)
{
    return has_surprised(&spots->paths.asked, agent) || has_surprised(&spots->lines.asked, agent);
}
