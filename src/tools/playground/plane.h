/* Geometry on the floor, and random numbers. Only exact operations are used, so every platform agrees. */
#ifndef WITS_PLAYGROUND_PLANE_H
#define WITS_PLAYGROUND_PLANE_H

#include "support/portable_math.h"

#include <wits/types.h>

#include <math.h>

/* A point or a direction. y grows down the page. */
typedef struct point {
    double x, y;
} point;

static inline point point_under(wits_vec3 vector)
{
    return (point){vector.x, vector.y};
}

static inline wits_vec3 point_raised(point at, double height)
{
    return wits_vec(at.x, at.y, height);
}

/* Whether the runtime would take it: not NaN, nor absurdly far. */
static inline bool point_is_sane(point at)
{
    return fabs(at.x) <= 1e9 && fabs(at.y) <= 1e9;
}

/* By quarter turns from east to south. */
static inline point compass_point(int quarters)
{
    static const point compass[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return compass[quarters];
}

static inline point point_along(point from, point direction, double distance)
{
    return (point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline point point_offset(point from, point to)
{
    return (point){to.x - from.x, to.y - from.y};
}

static inline double point_dot(point a, point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double point_distance(point from, point to)
{
    point offset = point_offset(from, to);
    return sqrt(point_dot(offset, offset));
}

/* Of unit length; `otherwise` when the two are as good as the same. */
static inline point point_direction(point from, point to, point otherwise)
{
    double distance = point_distance(from, to);
    return distance > 1e-6 ? (point){(to.x - from.x) / distance, (to.y - from.y) / distance} : otherwise;
}

static inline point point_right(point direction)
{
    return (point){-direction.y, direction.x};
}

/* Turns a unit vector to the right by 2 atan(radians / 2): within 2% of `radians` up to 28 degrees. */
static inline point point_turned(point direction, double radians)
{
    double half = radians / 2;
    point ahead = point_along((point){0, 0}, direction, 1 - half * half);
    return point_direction((point){0, 0}, point_along(ahead, point_right(direction), radians), direction);
}

#endif
