/* The geometry of zones of sight. */
#include "core/perception/zones.h"

#include "support/portable_math.h"

#define HALF_DEGREE 0.008726646259971648
#define SHORTEST_DETECTION 1e-6

void wits_zones_set_angles(sight_zone *zone, double across, double vertical)
{
    zone->side_cosine = across >= 360 ? -1 : wits_math_cos(across * HALF_DEGREE);
    zone->rise_sine = vertical >= 180 ? 1 : wits_math_sin(vertical * HALF_DEGREE);
}

/* From 0 on the middle line to 1 at the side, growing slowly at first. */
static double off_centre(const sight_zone *zone, const measured_bearing *at, double reach)
{
    if (zone->shape == ZONE_CONE)
        return (1 - at->cosine) / (1 - zone->side_cosine);
    double share = at->where.aside != 0 ? 2 * at->where.aside / coffin_width(zone, at->where.ahead, reach) : 0;
    return share * share;
}

double wits_zones_speed(const sight_zone *zone, bearing where, double reach, double light)
{
    const measured_bearing at = measure_bearing(where);
    if (!zone_holds(zone, &at, reach, light))
        return 0;
    double seconds = zone->seconds[0] + (zone->seconds[1] - zone->seconds[0]) * at.distance / (zone->range * reach);
    return lit_share(zone, light) * (1 + (zone->edge - 1) * off_centre(zone, &at, reach)) /
           (seconds > SHORTEST_DETECTION ? seconds : SHORTEST_DETECTION);
}
