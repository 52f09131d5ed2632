/* Marks: named patches of ground, such as "someone was just hurt here", that a team knows of until they expire. */
#ifndef WITS_PLACES_MARKS_H
#define WITS_PLACES_MARKS_H

#include "core/base/scene.h"
#include "core/places/pins.h"

#define MAX_MARK_RADIUS 100.0

enum {
    /* Beyond this many per body, within the two bounds, the mark with the least time left is evicted. */
    MARKS_PER_BODY = 4,
    LEAST_MARK_LIMIT = 4096,
    MAX_MARKS = 1 << 18,
    MARK_WIDTHS = 64
};

/* Start one as (marks){.left = {.all = ...}}. */
typedef struct marks {
    pins left;
    double widest[MARK_WIDTHS]; /* by symbol modulo MARK_WIDTHS: the largest radius of such a mark */
    uint32_t swept;             /* the slot that the sweep for expired ones has reached */
} marks;

/* After a load: adds the marks in their slots to the spatial index. False when out of memory. */
bool wits_marks_index_all(marks *all);
/* Leaves a mark, or renews the team's mark of that name on that spot. False when out of memory. */
bool wits_marks_leave(scene_state *scene, marks *all, pin mark);
/* Leaves in `left.nearby` the marks of this name that the agent knows of, and that cover any point within `radius` of
 * the center. Some may have expired. */
void wits_marks_near(marks *all, wits_id agent, symbol name, wits_vec3 center, double radius);
/* When the last of the marks of this name that cover the position, and that the agent knows of, expires; or 0. */
micros wits_marks_until(marks *all, wits_id agent, symbol name, wits_vec3 position);
/* Frees some of those that have expired. */
void wits_marks_sweep(marks *all, micros now);

#endif
