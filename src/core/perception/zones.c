/* The geometry of zones of sight. */
#include "core/perception/zones.h"

#include "core/base/vector.h"
#include "support/portable_math.h"

#define HALF_DEGREE 0.008726646259971648
/* Metres above or below within which the vertical angle does not matter: someone on the next step is level. */
#define LEVEL_WITH 2.0
#define SHORTEST_DETECTION 1e-6

void wits_zones_set_angles(sight_zone *zone, double across, double vertical)
{
    zone->side_cosine = across >= 360 ? -1 : wits_math_cos(across * HALF_DEGREE);
    zone->rise_sine = vertical >= 180 ? 1 : wits_math_sin(vertical * HALF_DEGREE);
}

/* A bearing, worked out once for all the zones that it is tried against. */
typedef struct measured {
    bearing where;
    double distance;
    double cosine; /* of the angle to the side */
} measured;

static inline measured measure(bearing where)
{
    double flat_squared = where.ahead * where.ahead + where.aside * where.aside;
    return (measured){where, sqrt(flat_squared + where.above * where.above),
                      flat_squared > 0 ? clamp(where.ahead / sqrt(flat_squared), -1, 1) : 1};
}

/* Metres from side to side. */
static double coffin_width(const sight_zone *zone, double ahead, double reach)
{
    double along = ahead / reach;
    if (along < zone->widest)
        return zone->width * ahead / zone->widest;
    double tapered = zone->range > zone->widest ? (along - zone->widest) / (zone->range - zone->widest) : 0;
    return reach * (zone->width + (zone->end_width - zone->width) * tapered);
}

static double lit_share(const sight_zone *zone, double light)
{
    return zone->dark + (1 - zone->dark) * light;
}

static inline bool holds(const sight_zone *zone, const measured *at, double reach, double light)
{
    if (zone->shape == ZONE_CONE ? at->cosine < zone->side_cosine : at->where.ahead < 0)
        return false;
    double range = zone->range * reach * lit_share(zone, light);
    double above = fabs(at->where.above);
    return at->distance <= range && range > 0 && (above <= LEVEL_WITH || above <= at->distance * zone->rise_sine) &&
           (zone->shape == ZONE_CONE || 2 * fabs(at->where.aside) <= coffin_width(zone, at->where.ahead, reach));
}

bool wits_zones_hold(const sight_zone *zones, uint32_t count, bearing where, double reach, double light)
{
    const measured at = measure(where);
    for (uint32_t i = 0; i < count; i++)
        if (holds(&zones[i], &at, reach, light))
            return true;
    return false;
}

/* From 0 on the middle line to 1 at the side, growing slowly at first. */
static double off_centre(const sight_zone *zone, const measured *at, double reach)
{
    if (zone->shape == ZONE_CONE)
        return (1 - at->cosine) / (1 - zone->side_cosine);
    double share = at->where.aside != 0 ? 2 * at->where.aside / coffin_width(zone, at->where.ahead, reach) : 0;
    return share * share;
}

double wits_zones_speed(const sight_zone *zone, bearing where, double reach, double light)
{
    const measured at = measure(where);
    if (!holds(zone, &at, reach, light))
        return 0;
    double seconds = zone->seconds[0] + (zone->seconds[1] - zone->seconds[0]) * at.distance / (zone->range * reach);
    return lit_share(zone, light) * (1 + (zone->edge - 1) * off_centre(zone, &at, reach)) /
           (seconds > SHORTEST_DETECTION ? seconds : SHORTEST_DETECTION);
}
