/* The level as the director knows it: the route through it, and the points where things may spawn. */
#ifndef WITS_DIRECTOR_ROUTE_H
#define WITS_DIRECTOR_ROUTE_H

#include "core/base/symbols.h"
#include "core/base/vector.h"

typedef struct route_point {
    wits_vec3 position;
    double progress; /* metres along the route */
    uint32_t order;  /* as the game gave it */
    bool given;      /* the progress is the game's own */
} route_point;

typedef ARRAY(route_point) route_points;

typedef struct spawn_set {
    symbol kind;
    route_points points; /* by progress */
} spawn_set;

typedef struct level_route {
    route_points corners; /* none, or at least two */
    ARRAY(spawn_set) sets;
} level_route;

void wits_route_dispose(heap *memory, level_route *route);

/* These take ownership of the points, and leave `*points` empty. When out of memory, the second returns false and takes
 * nothing. */
void wits_route_set_corners(heap *memory, level_route *route, route_points *points);
bool wits_route_set_spawn_points(heap *memory, level_route *route, symbol kind, route_points *points);

static inline double route_length(const level_route *route)
{
    return route->corners.count > 0 ? route->corners.items[route->corners.count - 1].progress : 0;
}

/* The progress of something that has moved `moved` metres since its progress was `before`. `before` is negative for the
 * first measurement. */
double wits_route_progress(const level_route *route, wits_vec3 position, double before, double moved);

/* NULL for a kind with no points. */
const route_points *wits_route_spawn_points(const level_route *route, symbol kind);
/* The index of the first point with at least this much progress. */
uint32_t wits_route_first_from(const route_points *points, double progress);

#endif
