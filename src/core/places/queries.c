/* Queries: finding the best few places, or points of unmarked cover.
 *
 * Candidates are ranked by distance, and then validated in that order only until there are enough, so that the
 * expensive tests run on few. */
#include "core/places/queries.h"

#include "support/sort.h"

enum {
    RARE_KIND = 128, /* up to this many places of a kind, a linear scan beats the spatial index */
    QUERY_WORK = 60,
    LISTING_WORK = 5, /* for each candidate */
    JUDGING_WORK = 30,
    PROP_WORK = 6,
    SPARE_PLACES = 4, /* extra candidates to raycast, in case better ones turn out to be exposed */
    SPARE_POINTS = 48 /* the same for points, most of which do */
};

static void spend(place_system *places, uint32_t count)
{
    /* Finding nothing is free, as is a kind that is no symbol: which names are symbols differs after a load. */
    places->work += count ? QUERY_WORK + (uint64_t)count * LISTING_WORK : 0;
    if (places->scene->observing)
        return;
    places->weighed += count;
    places->allowance -= count < places->allowance ? count : places->allowance;
}

/* The candidates are a binary heap, the best on top. */
static int comes_before(const void *first, const void *second)
{
    const found_place *a = first, *b = second;
    return a->cost != b->cost ? a->cost < b->cost : a->tie_break < b->tie_break;
}

static void rank_candidates(place_system *places)
{
    binary_heap_make(places->candidates.items, places->candidates.count, sizeof(found_place), comes_before);
}

static found_place take_best(place_system *places)
{
    places->work += JUDGING_WORK;
    binary_heap_pop(places->candidates.items, places->candidates.count, sizeof(found_place), comes_before);
    return places->candidates.items[--places->candidates.count];
}

/* There is room for it. */
static void add_candidate(place_system *places, const place_query *query, located where, uint64_t tie_break)
{
    double cost = vec_distance(query->centre, where.position);
    if (query->judge && query->range_weight > 0)
        cost += query->range_weight * fabs(vec_distance(where.position, query->judge->threat.position) - query->range);
    places->candidates.items[places->candidates.count++] = (found_place){where, cost, tie_break};
}

static void note_fault(place_fault *chief, place_fault found)
{
    if (chief && found > *chief)
        *chief = found;
}

/* ---- Places ---- */

static bool has_props(place_system *places, wits_id agent, wits_id place, const wits_table *wanted)
{
    belief known;
    if (!wits_perception_recall(places->senses, agent, place, &known))
        return false;
    for (uint32_t i = 0; wanted && i < wanted->entries.count; i++) {
        const table_entry *entry = &wanted->entries.items[i];
        places->work += PROP_WORK;
        wits_value value = wits_table_find(known.props, entry->key);
        if (value_is_true(entry->value) ? !wits_value_equal(value, entry->value) : value_is_true(value))
            return false;
    }
    return true;
}

static bool gather_places(place_system *places, const place_query *query)
{
    const objects *all = &places->scene->objects;
    places->candidates.count = 0;
    if (!array_reserve(all->memory, &places->candidates, places->nearby.count))
        return false;
    spend(places, places->nearby.count);
    for (uint32_t i = 0; i < places->nearby.count; i++) {
        const object *place = &all->slots.items[places->nearby.items[i]];
        if (!query->kind || place->kind == query->kind)
            add_candidate(places, query, (located){place->id, place->position}, place->id);
    }
    rank_candidates(places);
    return true;
}

static void judge_places(place_system *places, wits_id agent, const place_query *query, place_fault *chief)
{
    uint32_t certain = 0;
    uint32_t passed = 0;
    places->found.count = 0;
    while (places->candidates.count > 0 && certain < query->limit && passed < query->limit + SPARE_PLACES) {
        found_place next = take_best(places);
        bool sure = true;
        /* Validating a place also checks whether the agent knows of it. */
        if ((query->props || !query->judge) && !has_props(places, agent, next.where.id, query->props))
            continue;
        place_fault found = query->judge ? wits_validity_of(places, query->judge, next.where.id, &sure) : PLACE_VALID;
        note_fault(chief, found == PLACE_UNKNOWN ? PLACE_VALID : found);
        if (found)
            continue;
        certain += sure;
        if (passed++ < query->limit)
            places->found.items[places->found.count++] = next;
    }
}

bool wits_places_find(place_system *places, wits_id agent, const place_query *query, place_fault *chief)
{
    const objects *all = &places->scene->objects;
    if (!array_reserve(all->memory, &places->found, query->limit) || !wits_kinds_update(&places->by_kind, all))
        return false;
    uint32_t total = query->kind ? kinds_size(&places->by_kind, query->kind) : all->places.count;
    bool rare = query->kind && total <= RARE_KIND;
    /* Widening in steps keeps a query cheap in a large level, where the best few are usually close by. No place costs
     * less than its distance, so none that lies beyond the reach can beat one that costs less than the reach. */
    static const double reaches[] = {24, 48, 96, 384, INFINITY};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        double reach = rare ? query->radius : fmin(reaches[i], query->radius);
        bool listed = rare ? wits_kinds_near(&places->by_kind, all, query->kind, query->centre, reach, &places->nearby)
                           : wits_objects_places_near(all, query->centre, reach, &places->nearby);
        if (!listed || !gather_places(places, query))
            return false;
        bool saw_all = reach >= query->radius || places->candidates.count == total;
        judge_places(places, agent, query, chief);
        if (saw_all || (places->found.count == query->limit && places->found.items[query->limit - 1].cost <= reach))
            break;
    }
    return true;
}

/* ---- Points ---- */

/* The points lie on a lattice that is fixed to the world, so they and their rays stay the same as the agent moves. */
static bool gather_points(place_system *places, const place_query *query, double step)
{
    bool z_is_up = places->scene->objects.up.z != 0;
    int steps = (int)ceil(query->radius / step);
    uint32_t side = 2 * (uint32_t)steps + 1;
    places->candidates.count = 0;
    if (!array_reserve(places->scene->memory, &places->candidates, (size_t)side * side))
        return false;
    double first_x = floor(query->centre.x / step) + 0.5 - steps;
    double first_depth = floor((z_is_up ? query->centre.y : query->centre.z) / step) + 0.5 - steps;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double x = (first_x + column) * step;
            double depth = (first_depth + row) * step;
            wits_vec3 point = z_is_up ? wits_vec(x, depth, query->centre.z) : wits_vec(x, query->centre.y, depth);
            if (vec_distance_squared(point, query->centre) <= query->radius * query->radius)
                add_candidate(places, query, (located){WITS_NONE, point}, places->candidates.count);
        }
    }
    spend(places, places->candidates.count);
    rank_candidates(places);
    return true;
}

place_fault wits_places_judge_cover(place_system *places, const place_judge *judge, const cover_query *cover,
                                    wits_vec3 point)
{
    located spot = {WITS_NONE, point};
    places->work += JUDGING_WORK / 2;
    place_fault found = wits_validity_of_layout(places, judge, &cover->terms, point, wits_vec(0, 0, 0));
    if (found || (found = wits_validity_of_ground(places, judge, &cover->terms, spot)))
        return found;
    /* Most points fail the raycast to the first shoulder, so the second raycast and the path query wait for its
     * answer. */
    line_request line = {judge->threat, spot, DEFAULT_EYE, cover->terms.hides, cover->width / 2, cover->ray, true};
    bool known;
    if (wits_lines_is_clear(&places->lines, judge->agent, &line, &known))
        return known ? PLACE_EXPOSED : PLACE_PENDING;
    line.aside = -line.aside;
    bool exposed = wits_lines_is_clear(&places->lines, judge->agent, &line, &known);
    if (exposed && known)
        return PLACE_EXPOSED;
    /* A point inside the obstacle is hidden too, so it must be reachable. An unanswered path query does not reject
     * it. */
    if (isinf(wits_paths_cost(&places->paths, judge->agent, &(path_request){.to = point}, &known)))
        return PLACE_UNREACHABLE;
    return exposed ? PLACE_PENDING : PLACE_VALID;
}

bool wits_places_find_cover(place_system *places, const place_query *query, const cover_query *cover,
                            place_fault *chief)
{
    if (!array_reserve(places->scene->memory, &places->found, query->limit) ||
        !gather_points(places, query, cover->step))
        return false;
    uint32_t pending = 0;
    places->found.count = 0;
    while (places->candidates.count > 0 && places->found.count < query->limit && pending < SPARE_POINTS) {
        found_place next = take_best(places);
        place_fault found = wits_places_judge_cover(places, query->judge, cover, next.where.position);
        note_fault(chief, found);
        pending += found == PLACE_PENDING;
        if (!found)
            places->found.items[places->found.count++] = next;
    }
    /* Even if every ray comes back as guessed, there are more points to try. */
    if (pending == SPARE_POINTS && places->found.count == 0 && !places->scene->observing)
        wits_questions_surprise(&places->lines.asked, query->judge->agent);
    return true;
}

wits_id wits_places_current(place_system *places, wits_id agent)
{
    place_query query = {
        .centre = objects_find(&places->scene->objects, agent)->position, .radius = INFINITY, .limit = 8};
    if (!wits_places_find(places, agent, &query, NULL))
        return WITS_NONE;
    for (uint32_t i = 0; i < places->found.count; i++)
        if (wits_places_is_at(places, agent, wits_reference(places->found.items[i].where.id)))
            return places->found.items[i].where.id;
    return WITS_NONE;
}
