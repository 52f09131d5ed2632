/* The route, progress along it, and the spawn points in its order. */
#include "core/director/route.h"

#include "support/sort.h"

/* A route may double back behind a thin wall, so the nearest segment can be the wrong one. A segment that is further
 * along than the walker could have come gets this much extra distance for each metre of the jump. The penalty has a
 * limit, so that a real short cut is still followed. */
#define LEAP_PENALTY 0.5
#define MOST_LEAP_PENALTY 10.0

void wits_route_dispose(heap *memory, level_route *route)
{
    array_free(memory, &route->corners);
    for (uint32_t i = 0; i < route->sets.count; i++)
        array_free(memory, &route->sets.items[i].points);
    array_free(memory, &route->sets);
}

enum {
    FEW_SEGMENTS = 4
};

/* A search for the segment that best accounts for a position. Of equals, the earliest wins. */
typedef struct route_search {
    const route_point *corners;
    wits_vec3 position;
    double before, moved;
    double least, progress; /* of the best so far */
    uint32_t segment;       /* the corner that it starts at */
} route_search;

static void try_segment(route_search *search, uint32_t segment)
{
    const route_point *start = &search->corners[segment];
    const route_point *end = start + 1;
    double length = end->progress - start->progress;
    wits_vec3 along = vec_sub(end->position, start->position);
    wits_vec3 offset = vec_sub(search->position, start->position);
    double share = clamp(length > 0 ? vec_dot(offset, along) / (length * length) : 0, 0, 1);
    double progress = start->progress + share * length;
    double cost = vec_distance(offset, vec_scale(along, share));
    if (search->before >= 0)
        cost += clamp((fabs(progress - search->before) - 2 * search->moved) * LEAP_PENALTY, 0, MOST_LEAP_PENALTY);
    if (cost < search->least || (cost == search->least && segment < search->segment)) {
        search->least = cost;
        search->progress = progress;
        search->segment = segment;
    }
}

/* No part of the route between two corners is nearer than this: it could not get there and back in its length. A little
 * is taken off for rounding. */
static double least_distance(const route_search *search, uint32_t first, uint32_t last)
{
    const route_point *a = &search->corners[first];
    const route_point *b = &search->corners[last];
    double detour = vec_distance(a->position, search->position) + vec_distance(b->position, search->position);
    return (detour - (b->progress - a->progress)) / 2 - 1e-9 * (detour + b->progress);
}

/* Branch and bound, with the more promising half first. */
static void search_between(route_search *search, uint32_t first, uint32_t last)
{
    if (last - first <= FEW_SEGMENTS) {
        for (uint32_t segment = first; segment < last; segment++)
            try_segment(search, segment);
        return;
    }
    const uint32_t ends[] = {first, first + (last - first) / 2, last};
    const double bounds[] = {least_distance(search, first, ends[1]), least_distance(search, ends[1], last)};
    for (int turn = 0; turn < 2; turn++) {
        int half = turn ^ (bounds[1] < bounds[0]);
        if (bounds[half] <= search->least)
            search_between(search, ends[half], ends[half + 1]);
    }
}

double wits_route_progress(const level_route *route, wits_vec3 position, double before, double moved)
{
    route_search search = {route->corners.items, position, before, moved, INFINITY, 0, 0};
    if (route->corners.count > 0)
        search_between(&search, 0, route->corners.count - 1);
    return search.progress;
}

static int compare_progress(const void *a, const void *b)
{
    const route_point *first = a;
    const route_point *second = b;
    if (first->progress != second->progress)
        return first->progress < second->progress ? -1 : 1;
    return first->order < second->order ? -1 : first->order > second->order;
}

static void measure_and_sort(const level_route *route, route_points *points)
{
    for (uint32_t i = 0; i < points->count; i++)
        if (!points->items[i].given)
            points->items[i].progress = wits_route_progress(route, points->items[i].position, -1, 0);
    wits_sort(points->items, points->count, sizeof *points->items, compare_progress);
}

static void take_over(heap *memory, route_points *kept, route_points *given)
{
    array_free(memory, kept);
    *kept = *given;
    *given = (route_points){0};
}

void wits_route_set_corners(heap *memory, level_route *route, route_points *points)
{
    take_over(memory, &route->corners, points);
    route_point *corners = route->corners.items;
    for (uint32_t i = 1; i < route->corners.count; i++)
        corners[i].progress = corners[i - 1].progress + vec_distance(corners[i - 1].position, corners[i].position);
    for (uint32_t i = 0; i < route->sets.count; i++)
        measure_and_sort(route, &route->sets.items[i].points);
}

bool wits_route_set_spawn_points(heap *memory, level_route *route, symbol kind, route_points *points)
{
    uint32_t index = 0;
    while (index < route->sets.count && route->sets.items[index].kind != kind)
        index++;
    if (index == route->sets.count && !array_push(memory, &route->sets, ((spawn_set){.kind = kind})))
        return false;
    take_over(memory, &route->sets.items[index].points, points);
    measure_and_sort(route, &route->sets.items[index].points);
    return true;
}

const route_points *wits_route_spawn_points(const level_route *route, symbol kind)
{
    for (uint32_t i = 0; i < route->sets.count; i++)
        if (route->sets.items[i].kind == kind && route->sets.items[i].points.count > 0)
            return &route->sets.items[i].points;
    return NULL;
}

uint32_t wits_route_first_from(const route_points *points, double progress)
{
    uint32_t low = 0;
    uint32_t high = points->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (points->items[middle].progress < progress)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
