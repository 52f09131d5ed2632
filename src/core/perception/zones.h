/* Zones of sight: their shapes, and how well each shows what stands in it. */
#ifndef WITS_PERCEPTION_ZONES_H
#define WITS_PERCEPTION_ZONES_H

#include "core/base/vector.h"
#include "support/specialised.h"

/* Metres above or below within which the vertical angle does not matter: someone on the next step is level. */
#define LEVEL_WITH 2.0

typedef enum zone_shape {
    ZONE_CONE,
    ZONE_COFFIN /* widens from the eye to `widest`, and narrows again towards its far end */
} zone_shape;

typedef struct sight_zone {
    zone_shape shape;
    double range;                    /* metres */
    double side_cosine;              /* of a cone: the cosine of half its angle */
    double rise_sine;                /* the sine of half the vertical angle */
    double width, widest, end_width; /* of a coffin, in metres */
    double seconds[2];               /* to fill the meter, at the eye and at the far end */
    double edge;                     /* the share of that speed at the side */
    double limit;                    /* how far it can fill the meter */
    double dark;                     /* the share of range and speed that is left without light */
} sight_zone;

/* Where something is relative to an observer, in metres along the observer's own axes. */
typedef struct bearing {
    double ahead, aside, above;
} bearing;

/* Sets the angles, which are in degrees from edge to edge. */
void wits_zones_set_angles(sight_zone *zone, double across, double vertical);

/* A bearing, worked out once for all the zones that it is tried against. */
typedef struct measured_bearing {
    bearing where;
    double distance;
    double cosine; /* of the angle to the side */
} measured_bearing;

static inline measured_bearing measure_bearing(bearing where)
{
    double flat_squared = where.ahead * where.ahead + where.aside * where.aside;
    return (measured_bearing){where, sqrt(flat_squared + where.above * where.above),
                              flat_squared > 0 ? clamp(where.ahead / sqrt(flat_squared), -1, 1) : 1};
}

/* Metres from side to side. */
static inline double coffin_width(const sight_zone *zone, double ahead, double reach)
{
    double along = ahead / reach;
    if (along < zone->widest)
        return zone->width * ahead / zone->widest;
    double tapered = zone->range > zone->widest ? (along - zone->widest) / (zone->range - zone->widest) : 0;
    return reach * (zone->width + (zone->end_width - zone->width) * tapered);
}

static inline double lit_share(const sight_zone *zone, double light)
{
    return zone->dark + (1 - zone->dark) * light;
}

SPECIALISED bool zone_holds(const sight_zone *zone, const measured_bearing *at, double reach, double light)
{
    if (zone->shape == ZONE_CONE ? at->cosine < zone->side_cosine : at->where.ahead < 0)
        return false;
    double range = zone->range * reach * lit_share(zone, light);
    double above = fabs(at->where.above);
    return at->distance <= range && range > 0 && (above <= LEVEL_WITH || above <= at->distance * zone->rise_sine) &&
           (zone->shape == ZONE_CONE || 2 * fabs(at->where.aside) <= coffin_width(zone, at->where.ahead, reach));
}

/* Whether any of the zones holds a bearing. `reach` scales their size, and `light` is from 0 to 1. */
SPECIALISED bool wits_zones_hold(const sight_zone *zones, uint32_t count, bearing where, double reach, double light)
{
    const measured_bearing at = measure_bearing(where);
    for (uint32_t i = 0; i < count; i++)
        if (zone_holds(&zones[i], &at, reach, light))
            return true;
    return false;
}

/* How fast a zone fills a meter, per second: 0 outside it, and huge where detection is instant. */
double wits_zones_speed(const sight_zone *zone, bearing where, double reach, double light);

#endif
