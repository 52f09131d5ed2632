/* Vector arithmetic. It uses only operations that IEEE 754 rounds exactly, so every platform agrees. */
#ifndef WITS_BASE_VECTOR_H
#define WITS_BASE_VECTOR_H

#include <wits/objects.h>

#include <math.h>

static inline wits_vec3 vec_add(wits_vec3 a, wits_vec3 b)
{
    return wits_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline wits_vec3 vec_sub(wits_vec3 a, wits_vec3 b)
{
    return wits_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline wits_vec3 vec_scale(wits_vec3 a, double factor)
{
    return wits_vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline double vec_dot(wits_vec3 a, wits_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wits_vec3 vec_cross(wits_vec3 a, wits_vec3 b)
{
    return wits_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(wits_vec3 a)
{
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance_squared(wits_vec3 a, wits_vec3 b)
{
    return vec_dot(vec_sub(a, b), vec_sub(a, b));
}

static inline double vec_distance(wits_vec3 a, wits_vec3 b)
{
    return sqrt(vec_distance_squared(a, b));
}

/* The same direction at unit length, or `otherwise` when there is no direction. */
static inline wits_vec3 vec_unit(wits_vec3 a, wits_vec3 otherwise)
{
    double length = vec_length(a);
    return length > 1e-12 ? vec_scale(a, 1 / length) : otherwise;
}

static inline bool vec_equal(wits_vec3 a, wits_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* To the bit, so that zero and minus zero differ. */
static inline bool vec_is_same(wits_vec3 a, wits_vec3 b)
{
    return vec_equal(a, b) && !signbit(a.x) == !signbit(b.x) && !signbit(a.y) == !signbit(b.y) &&
           !signbit(a.z) == !signbit(b.z);
}

/* False for NaN, infinity and anything too far out to be a place in a game. */
static inline bool vec_is_valid(wits_vec3 a)
{
    return fabs(a.x) <= WITS_MAX_COORDINATE && fabs(a.y) <= WITS_MAX_COORDINATE && fabs(a.z) <= WITS_MAX_COORDINATE;
}

/* As floor, without a call to the C library. The result has to fit. */
static inline int64_t round_down(double number)
{
    int64_t whole = (int64_t)number;
    return whole - ((double)whole > number);
}

/* NaN gives `low`. */
static inline double clamp(double number, double low, double high)
{
    return number > low ? (number < high ? number : high) : low;
}

#endif
