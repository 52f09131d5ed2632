/* The geometry of zones of sight. */
#include "core/perception/zones.h"

#include "core/base/portable_math.h"
#include "core/base/vector.h"

#define HALF_DEGREE 0.008726646259971648
/* Metres above or below within which the vertical angle does not matter: someone on the next step is level. */
#define LEVEL_WITH 2.0
#define SHORTEST_DETECTION 1e-6

void wits_zones_set_angles(sight_zone *zone, double across, double vertical)
{
    zone->side_cosine = across >= 360 ? -1 : wits_math_cos(across * HALF_DEGREE);
    zone->rise_sine = vertical >= 180 ? 1 : wits_math_sin(vertical * HALF_DEGREE);
}

/* These two give 0 on the middle line and 1 at the side; anything more is outside. */
static double off_cone(const sight_zone *zone, bearing where)
{
    double flat = sqrt(where.ahead * where.ahead + where.aside * where.aside);
    return flat > 0 ? (1 - clamp(where.ahead / flat, -1, 1)) / (1 - zone->side_cosine) : 0;
}

static double off_coffin(const sight_zone *zone, bearing where, double reach)
{
    double ahead = where.ahead / reach;
    if (ahead < 0)
        return INFINITY;
    double width = zone->width;
    if (ahead < zone->widest)
        width *= ahead / zone->widest;
    else if (zone->range > zone->widest)
        width += (zone->end_width - zone->width) * (ahead - zone->widest) / (zone->range - zone->widest);
    double across = 2 * fabs(where.aside) / reach;
    if (across > width)
        return INFINITY;
    return across > 0 ? across * across / (width * width) : 0;
}

double wits_zones_speed(const sight_zone *zone, bearing where, double reach, double light)
{
    double lit = zone->dark + (1 - zone->dark) * light;
    double range = zone->range * reach * lit;
    double squared = where.ahead * where.ahead + where.aside * where.aside + where.above * where.above;
    if (squared > range * range || range <= 0)
        return 0;
    double off = zone->shape == ZONE_CONE ? off_cone(zone, where) : off_coffin(zone, where, reach);
    if (off > 1)
        return 0;
    double distance = sqrt(squared);
    if (fabs(where.above) > LEVEL_WITH && fabs(where.above) > distance * zone->rise_sine)
        return 0;
    double seconds = zone->seconds[0] + (zone->seconds[1] - zone->seconds[0]) * distance / (zone->range * reach);
    return lit * (1 + (zone->edge - 1) * off) / (seconds > SHORTEST_DETECTION ? seconds : SHORTEST_DETECTION);
}
