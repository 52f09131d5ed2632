/* Zones of sight: their shapes, and how well each shows what stands in it. */
#ifndef WITS_PERCEPTION_ZONES_H
#define WITS_PERCEPTION_ZONES_H

#include <wits/types.h>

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

/* Whether any of the zones holds a bearing. `reach` scales their size, and `light` is from 0 to 1. */
bool wits_zones_hold(const sight_zone *zones, uint32_t count, bearing where, double reach, double light);

/* How fast a zone fills a meter, per second: 0 outside it, and huge where detection is instant. */
double wits_zones_speed(const sight_zone *zone, bearing where, double reach, double light);

#endif
