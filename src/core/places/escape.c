/* Escape: two breadth-first flood fills. The first counts the threats' steps to each spot. The second takes the agent
 * only through spots that it reaches before they do. Everyone is assumed to be equally fast. */
#include "core/places/escape.h"

#include "core/base/vector.h"
#include "support/map.h"

/* Points in one cube of a centimetre are one spot. */
#define SPOTS_PER_METRE 100
#define UNREACHED UINT32_MAX

enum {
    STEP_WORK = 5,
    MAX_SPOTS = 65536 /* in one flood, which then ends early */
};

typedef struct spot {
    wits_vec3 position;
    uint32_t steps;
    uint32_t first; /* the first spot on the path to this one */
} spot;

typedef struct flood {
    scene_state *scene;
    wits_id walker;
    ARRAY(spot) spots; /* in the order reached */
    map steps_to;      /* plus one */
    uint64_t work;
} flood;

/* It rounds down without a call of floor, which would take most of a flood's time. */
static inline uint64_t cell_of(double coordinate)
{
    double scaled = coordinate * SPOTS_PER_METRE + 0.5;
    int64_t whole = (int64_t)scaled;
    return (uint64_t)(whole - (scaled < (double)whole));
}

static inline uint64_t key_of(wits_vec3 point)
{
    return (cell_of(point.x) * UINT64_C(0x9E3779B97F4A7C15) + cell_of(point.y) * UINT64_C(0xBF58476D1CE4E5B9) +
            cell_of(point.z) * UINT64_C(0x94D049BB133111EB))
               << 1 |
           1;
}

static uint32_t steps_to(const flood *spread, wits_vec3 point)
{
    uint64_t found = wits_map_get(&spread->steps_to, key_of(point));
    return found ? (uint32_t)(found - 1) : UNREACHED;
}

static inline bool reach(flood *spread, spot reached)
{
    heap *memory = spread->scene->memory;
    if (spread->spots.count == MAX_SPOTS)
        wits_scene_note_cut(spread->scene, NOWHERE, "agent:find_escape looked at %d points, and ignored the rest",
                            MAX_SPOTS);
    if (spread->spots.count == MAX_SPOTS || !vec_is_valid(reached.position))
        return true;
    uint64_t key = key_of(reached.position);
    return wits_map_get(&spread->steps_to, key) ||
           (wits_map_put(memory, &spread->steps_to, key, (uint64_t)reached.steps + 1) &&
            array_push(memory, &spread->spots, reached));
}

/* Without find_steps the world is open ground, with a step of a metre along either axis or both. */
static size_t list_steps(const flood *spread, wits_vec3 from, wits_vec3 *steps)
{
    const wits_world *world = &spread->scene->world;
    size_t count = 0;
    if (world->find_steps) {
        count = world->find_steps(world->user, spread->walker, from, steps, WITS_MAX_STEPS);
        if (count > WITS_MAX_STEPS)
            wits_scene_note_cut(spread->scene, NOWHERE,
                                "the world gave more than %d steps from one point, and the rest are ignored",
                                WITS_MAX_STEPS);
        return count < WITS_MAX_STEPS ? count : WITS_MAX_STEPS;
    }
    wits_vec3 side = vec_cross(spread->scene->objects.up, wits_vec(1, 0, 0));
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            if (x != 0 || y != 0)
                steps[count++] = vec_add(from, vec_add(wits_vec(x, 0, 0), vec_scale(side, y)));
    return count;
}

/* There are none once the work has passed the request's limit, which ends the flood. */
static size_t steps_from(flood *spread, const escape_request *request, wits_vec3 from, wits_vec3 *steps)
{
    size_t count = spread->work > request->most_work ? 0 : list_steps(spread, from, steps);
    spread->work += (count + 1) * STEP_WORK;
    return count;
}

/* The fill goes as far past the agent as the agent can run. No spot beyond that matters. */
static bool flood_with_threats(flood *chase, const escape_request *request, wits_vec3 start)
{
    for (uint32_t i = 0; i < request->threat_count; i++)
        if (!reach(chase, (spot){.position = request->threats[i]}))
            return false;
    uint32_t lead = UNREACHED;
    for (uint32_t i = 0; i < chase->spots.count; i++) {
        spot from = chase->spots.items[i];
        lead = lead == UNREACHED ? steps_to(chase, start) : lead;
        if (from.steps >= request->horizon + (lead < request->horizon ? lead : request->horizon))
            break;
        wits_vec3 steps[WITS_MAX_STEPS];
        for (size_t k = 0, count = steps_from(chase, request, from.position, steps); k < count; k++)
            if (!reach(chase, (spot){steps[k], from.steps + 1, 0}))
                return false;
    }
    return true;
}

static bool is_taken(const escape_request *request, wits_vec3 point)
{
    for (uint32_t i = 0; i < request->taken_count; i++)
        if (key_of(request->taken[i]) == key_of(point))
            return true;
    return false;
}

/* The agent moves first, so it is safe at a spot that every threat needs more steps to reach. */
static bool flood_with_agent(flood *flight, const flood *chase, const escape_request *request, wits_vec3 start)
{
    flight->work = chase->work;
    if (!reach(flight, (spot){.position = start}))
        return false;
    for (uint32_t i = 0; i < flight->spots.count && flight->spots.items[i].steps < request->horizon; i++) {
        spot from = flight->spots.items[i];
        wits_vec3 steps[WITS_MAX_STEPS];
        for (size_t k = 0, count = steps_from(flight, request, from.position, steps); k < count; k++) {
            spot next = {steps[k], from.steps + 1, i == 0 ? flight->spots.count : from.first};
            bool is_safe = vec_is_valid(next.position) && steps_to(flight, next.position) == UNREACHED &&
                           steps_to(chase, next.position) > next.steps;
            if (is_safe && !(i == 0 && is_taken(request, next.position)) && !reach(flight, next))
                return false;
        }
    }
    return true;
}

/* A spot's score as the end of a route, the most important field first. */
typedef struct spot_score {
    bool is_open;
    uint32_t threat_steps;
    double clearance; /* squared metres from the nearest threat */
} spot_score;

static spot_score score_of(const flood *chase, const escape_request *request, const spot *end)
{
    spot_score rated = {end->steps == request->horizon, steps_to(chase, end->position), INFINITY};
    for (uint32_t i = 0; i < request->threat_count; i++)
        rated.clearance = fmin(rated.clearance, vec_distance_squared(request->threats[i], end->position));
    return rated;
}

/* Clearance only chooses between routes: it is no reason to move. */
static bool is_better(spot_score candidate, spot_score best, bool best_is_a_route)
{
    if (candidate.is_open != best.is_open)
        return candidate.is_open;
    if (candidate.threat_steps != best.threat_steps)
        return candidate.threat_steps > best.threat_steps;
    return best_is_a_route && candidate.clearance > best.clearance;
}

static escape_route best_route(const flood *flight, const flood *chase, const escape_request *request)
{
    const spot *spots = flight->spots.items;
    const spot *end = &spots[0];
    spot_score best = score_of(chase, request, end);
    for (uint32_t i = 1; i < flight->spots.count; i++) {
        spot_score candidate = score_of(chase, request, &spots[i]);
        if (is_better(candidate, best, end->steps > 0)) {
            best = candidate;
            end = &spots[i];
        }
    }
    return (escape_route){end->steps, spots[end->first].position, end->position, best.is_open, 0};
}

static void dispose(flood *spread)
{
    array_free(spread->scene->memory, &spread->spots);
    wits_map_dispose(spread->scene->memory, &spread->steps_to);
}

bool wits_escape_find(scene_state *scene, const escape_request *request, escape_route *route)
{
    wits_vec3 start = objects_find(&scene->objects, request->agent)->position;
    flood chase = {.scene = scene};
    flood flight = {.scene = scene, .walker = request->agent};
    bool fits = flood_with_threats(&chase, request, start) && flood_with_agent(&flight, &chase, request, start);
    *route = fits && flight.spots.count > 0 ? best_route(&flight, &chase, request) : (escape_route){0};
    route->work = flight.work + (uint64_t)flight.spots.count * (STEP_WORK + request->threat_count);
    dispose(&chase);
    dispose(&flight);
    return fits;
}
