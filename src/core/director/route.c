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

double wits_route_progress(const level_route *route, wits_vec3 position, double before, double moved)
{
    double best = 0;
    double least = INFINITY;
    for (uint32_t i = 1; i < route->corners.count; i++) {
        const route_point *start = &route->corners.items[i - 1];
        const route_point *end = &route->corners.items[i];
        double length = end->progress - start->progress;
        wits_vec3 along = vec_sub(end->position, start->position);
        wits_vec3 offset = vec_sub(position, start->position);
        double share = clamp(length > 0 ? vec_dot(offset, along) / (length * length) : 0, 0, 1);
        double progress = start->progress + share * length;
        double cost = vec_distance(offset, vec_scale(along, share));
        if (before >= 0)
            cost += clamp((fabs(progress - before) - 2 * moved) * LEAP_PENALTY, 0, MOST_LEAP_PENALTY);
        if (cost < least) {
            least = cost;
            best = progress;
        }
    }
    return best;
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
