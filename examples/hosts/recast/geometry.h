/* The engine's own geometry: y is up, lengths are metres, and everything solid is a box. */
#ifndef RECAST_HOST_GEOMETRY_H
#define RECAST_HOST_GEOMETRY_H

#include <wits/types.h>

#include <algorithm>
#include <cmath>
#include <vector>

using vec3 = wits_vec3;

inline vec3 operator+(vec3 a, vec3 b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline vec3 operator-(vec3 a, vec3 b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline vec3 operator*(vec3 a, double factor)
{
    return {a.x * factor, a.y * factor, a.z * factor};
}

inline double dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline double length(vec3 a)
{
    return std::sqrt(dot(a, a));
}

/* Zero stays zero. */
inline vec3 unit(vec3 a)
{
    return length(a) > 0 ? a * (1 / length(a)) : a;
}

inline vec3 flat(vec3 a)
{
    return {a.x, 0, a.z};
}

inline vec3 above(vec3 point, double metres)
{
    return {point.x, point.y + metres, point.z};
}

struct box {
    vec3 low, high;
};

inline bool contains(const box &space, vec3 point)
{
    return point.x >= space.low.x && point.x < space.high.x && point.y >= space.low.y && point.y < space.high.y &&
           point.z >= space.low.z && point.z < space.high.z;
}

/* The fraction of the segment at which it enters the box, or 1 if it does not. */
inline double entry(const box &solid, vec3 from, vec3 to)
{
    double enters = 0, leaves = 1;
    for (double vec3::*axis : {&vec3::x, &vec3::y, &vec3::z}) {
        const double start = from.*axis, span = to.*axis - start;
        if (span == 0) {
            if (start <= solid.low.*axis || start >= solid.high.*axis)
                return 1;
            continue;
        }
        const double a = (solid.low.*axis - start) / span, b = (solid.high.*axis - start) / span;
        enters = std::max(enters, std::min(a, b));
        leaves = std::min(leaves, std::max(a, b));
    }
    return enters < leaves ? enters : 1;
}

/* The fraction of the segment that is clear before it hits a solid. */
inline double trace(const std::vector<box> &solids, vec3 from, vec3 to)
{
    double share = 1;
    for (const box &solid : solids)
        share = std::min(share, entry(solid, from, to));
    return share;
}

#endif
