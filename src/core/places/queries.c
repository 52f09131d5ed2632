/* Queries: finding the best few places, or points of unmarked cover.
 *
 * Candidates are ranked by distance, and then validated in that order only until there are enough, so that the
 * expensive tests run on few. */
#include "core/places/queries.h"

enum {
    RARE_KIND = 128, /* up to this many places of a kind, a linear scan beats the spatial index */
    QUERY_WORK = 60,
    LISTING_WORK = 5, /* for each candidate */
    JUDGING_WORK = 30,
    ROUTE_WORK = 40,
    PROP_WORK = 6
};

void wits_places_spend(place_system *places, uint32_t count)
{
    /* Finding nothing is free, as is a kind that is no symbol: which names are symbols differs after a load. */
    places->work += count ? QUERY_WORK + (uint64_t)count * LISTING_WORK : 0;
    if (places->scene->observing)
        return;
    places->weighed += count;
    places->allowance -= count < places->allowance ? count : places->allowance;
}

bool wits_places_widen(place_system *places, place_sweep *sweep, found_list *out)
{
    static const double reaches[] = {24, 48, 96, 384, INFINITY};
    const objects *all = &places->scene->objects;
    WITS_ASSERT(!sweep->finished && sweep->steps < COUNT_OF(reaches));
    if (!wits_kinds_update(&places->by_kind, all))
        return false;
    uint32_t total = sweep->kind ? kinds_size(&places->by_kind, sweep->kind) : all->places.count;
    bool rare = sweep->kind && total <= RARE_KIND;
    sweep->reach = rare || sweep->at_once ? sweep->radius : fmin(reaches[sweep->steps++], sweep->radius);
    bool listed =
        rare ? wits_kinds_near(&places->by_kind, all, sweep->kind, sweep->centre, sweep->reach, &places->nearby)
             : wits_objects_places_near(all, sweep->centre, sweep->reach, &places->nearby);
    out->count = 0;
    if (!listed || !array_reserve(all->memory, out, places->nearby.count))
        return false;
    wits_places_spend(places, places->nearby.count);
    for (uint32_t i = 0; i < places->nearby.count; i++) {
        const object *place = &all->slots.items[places->nearby.items[i]];
        if (!sweep->kind || place->kind == sweep->kind)
            out->items[out->count++] =
                (found_place){{place->id, place->position}, vec_distance(sweep->centre, place->position), place->id, 0};
    }
    sweep->finished = sweep->reach >= sweep->radius || out->count == total;
    return true;
}

bool wits_places_lattice(place_system *places, wits_vec3 centre, double radius, double step, found_list *out)
{
    bool z_is_up = places->scene->objects.up.z != 0;
    int steps = (int)ceil(radius / step);
    uint32_t side = 2 * (uint32_t)steps + 1;
    out->count = 0;
    if (!array_reserve(places->scene->memory, out, (size_t)side * side))
        return false;
    double first_x = floor(centre.x / step) + 0.5 - steps;
    double first_depth = floor((z_is_up ? centre.y : centre.z) / step) + 0.5 - steps;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double x = (first_x + column) * step;
            double depth = (first_depth + row) * step;
            wits_vec3 point = z_is_up ? wits_vec(x, depth, centre.z) : wits_vec(x, centre.y, depth);
            if (vec_distance_squared(point, centre) > radius * radius)
                continue;
            out->items[out->count] = (found_place){{WITS_NONE, point}, vec_distance(centre, point), out->count, 0};
            out->count++;
        }
    }
    wits_places_spend(places, out->count);
    return true;
}

static inline bool comes_before(const found_place *a, const found_place *b)
{
    return a->cost < b->cost || (a->cost == b->cost && a->tie_break < b->tie_break);
}

/* The candidates are a binary heap, the best on top. They are large, so this moves a gap down instead of swapping. */
static inline void sink(found_place *items, size_t count, size_t gap, found_place sinking)
{
    for (size_t child; (child = 2 * gap + 1) < count; gap = child) {
        if (child + 1 < count && comes_before(&items[child + 1], &items[child]))
            child++;
        if (!comes_before(&items[child], &sinking))
            break;
        items[gap] = items[child];
    }
    items[gap] = sinking;
}

void wits_places_select(place_system *places, selection *how, found_list *candidates, found_list *found)
{
    found_place *best = candidates->items;
    for (uint32_t at = candidates->count / 2; at-- > 0;)
        sink(best, candidates->count, at, best[at]);
    while (candidates->count > 0 && how->certain < how->limit && how->passed < how->limit + how->spare &&
           how->waiting < how->most_waiting) {
        places->work += JUDGING_WORK;
        candidate_verdict verdict = how->judge(how->user, best);
        if (verdict == CANDIDATE_ABORTED)
            return;
        how->waiting += verdict == CANDIDATE_WAITING;
        how->certain += verdict == CANDIDATE_PASSED;
        if ((verdict == CANDIDATE_PASSED || verdict == CANDIDATE_ASSUMED) && how->passed++ < how->limit)
            found->items[found->count++] = *best;
        uint32_t replacement = verdict == CANDIDATE_DEMOTED ? 0 : --candidates->count;
        sink(best, candidates->count, 0, best[replacement]);
    }
}

/* One call of wits_places_find or wits_places_find_cover. */
typedef struct place_search {
    place_system *places;
    wits_id agent;
    const place_query *query;
    const cover_query *cover;
    place_fault *chief;
    selection *how;
} place_search;

/* Adds the preferred range to the candidates' costs, and leaves the best in `found`. */
static selection select_best(place_search *search, candidate_verdict (*judge)(void *user, found_place *candidate))
{
    place_system *places = search->places;
    const place_query *query = search->query;
    for (uint32_t i = 0; query->judge && query->range_weight > 0 && i < places->candidates.count; i++) {
        found_place *each = &places->candidates.items[i];
        each->cost += query->range_weight *
                      fabs(vec_distance(each->where.position, query->judge->threat.position) - query->range);
    }
    selection how = {
        .judge = judge, .user = search, .limit = query->limit, .spare = SPARE_PLACES, .most_waiting = SPARE_POINTS};
    places->found.count = 0;
    search->how = &how;
    wits_places_select(places, &how, &places->candidates, &places->found);
    search->how = NULL;
    return how;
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
        wits_value asked = table_value_at(wanted, i);
        places->work += PROP_WORK;
        wits_value value = wits_table_find(known.props, table_key_at(wanted, i));
        if (value_is_true(asked) ? !wits_value_equal(value, asked) : value_is_true(value))
            return false;
    }
    return true;
}

/* A candidate's `index` holds its verdict, once its detour has been added to its cost. */
static candidate_verdict judge_route(const place_search *search, found_place *candidate, bool sure)
{
    place_system *places = search->places;
    places->work += ROUTE_WORK;
    reach_answer answer = wits_reach_judge(&places->reach, search->agent, candidate->where, REACH_ASKING);
    if (answer.verdict) {
        /* The more that have no route, the more are worth asking about at once. */
        search->how->spare += search->how->spare < SPARE_POINTS;
        note_fault(search->chief, PLACE_UNREACHABLE);
        return CANDIDATE_REJECTED;
    }
    candidate->index = sure && answer.known ? CANDIDATE_PASSED : CANDIDATE_ASSUMED;
    if (!search->query->adds_detours)
        return (candidate_verdict)candidate->index;
    path_request request = {.to = candidate->where.position};
    double cost = wits_paths_cost(&places->paths, search->agent, &request, &answer.known);
    candidate->cost += fmax(cost - vec_distance(search->query->centre, request.to), 0);
    return CANDIDATE_DEMOTED;
}

static candidate_verdict judge_place(void *user, found_place *candidate)
{
    const place_search *search = user;
    if (candidate->index)
        return (candidate_verdict)candidate->index;
    const place_query *query = search->query;
    wits_id place = candidate->where.id;
    bool sure = true;
    /* Validating a place also checks whether the agent knows of it. */
    if ((query->props || !query->judge) && !has_props(search->places, search->agent, place, query->props))
        return CANDIDATE_REJECTED;
    place_fault found = query->judge ? wits_validity_of(search->places, query->judge, place, &sure) : PLACE_VALID;
    note_fault(search->chief, found == PLACE_UNKNOWN ? PLACE_VALID : found);
    if (found)
        return CANDIDATE_REJECTED;
    if (query->by_route)
        return judge_route(search, candidate, sure);
    return sure ? CANDIDATE_PASSED : CANDIDATE_ASSUMED;
}

bool wits_places_find(place_system *places, wits_id agent, const place_query *query, place_fault *chief)
{
    place_search search = {.places = places, .agent = agent, .query = query};
    place_sweep sweep = {.kind = query->kind, .centre = query->centre, .radius = query->radius};
    search.chief = chief;
    if (!array_reserve(places->scene->memory, &places->found, query->limit))
        return false;
    /* No place costs less than its distance, so none beyond the reach can beat one that costs less than the reach. */
    do {
        if (!wits_places_widen(places, &sweep, &places->candidates))
            return false;
        select_best(&search, judge_place);
    } while (!sweep.finished &&
             (places->found.count < query->limit || places->found.items[query->limit - 1].cost > sweep.reach));
    return true;
}

/* ---- Points ---- */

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

static candidate_verdict judge_point(void *user, found_place *candidate)
{
    const place_search *search = user;
    place_system *places = search->places;
    const place_judge *judge = search->query->judge;
    bool is_barred = search->query->by_route &&
                     wits_reach_judge(&places->reach, judge->agent, candidate->where, REACH_SILENT).verdict;
    place_fault found = is_barred ? PLACE_UNREACHABLE
                                  : wits_places_judge_cover(places, judge, search->cover, candidate->where.position);
    note_fault(search->chief, found);
    if (found == PLACE_PENDING)
        return CANDIDATE_WAITING;
    return found ? CANDIDATE_REJECTED : CANDIDATE_PASSED;
}

bool wits_places_find_cover(place_system *places, const place_query *query, const cover_query *cover,
                            place_fault *chief)
{
    place_search search = {.places = places, .query = query, .cover = cover, .agent = query->judge->agent};
    search.chief = chief;
    if (!array_reserve(places->scene->memory, &places->found, query->limit) ||
        !wits_places_lattice(places, query->centre, query->radius, cover->step, &places->candidates))
        return false;
    uint32_t pending = select_best(&search, judge_point).waiting;
    /* Even if every ray comes back as guessed, there are more points to try. */
    if (pending == SPARE_POINTS && places->found.count == 0 && !places->scene->observing)
        wits_questions_surprise(&places->lines.asked, search.agent);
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
