/* Queries: finding the best few places, or points of unmarked cover. Cheap tests come first, and raycasts last. */
#ifndef WITS_PLACES_QUERIES_H
#define WITS_PLACES_QUERIES_H

#include "core/places/validity.h"

enum {
    MAX_COVER_STEPS = 32 /* from the centre of a search for cover to its edge */
};

typedef struct place_query {
    symbol kind; /* 0 for any */
    wits_vec3 centre;
    double radius; /* may be INFINITY */
    uint32_t limit;
    const wits_table *props;  /* that a place has to have; false also matches a missing one. May be NULL */
    const place_judge *judge; /* leaves out what is not valid; may be NULL */
    double range;             /* the preferred distance to the threat, in metres */
    double range_weight;      /* the cost of each metre by which a place misses `range` */
} place_query;

/* A search for cover where the level marks none. */
typedef struct cover_query {
    place_terms terms;
    double step;  /* metres between the points that are tried */
    double width; /* metres across the body that has to be hidden */
    wits_ray_kind ray;
} cover_query;

/* These fill `found`, the best first, and are false when out of memory. `*chief`, which may be NULL, gets the failure
 * of the candidates that came closest to passing, or PLACE_VALID if there was no candidate. */
bool wits_places_find(place_system *places, wits_id agent, const place_query *query, place_fault *chief);
/* The query must have a finite radius, and a `judge` with a threat. */
bool wits_places_find_cover(place_system *places, const place_query *query, const cover_query *cover,
                            place_fault *chief);

/* Whether one point is hidden from the threat, and can be walked to. */
place_fault wits_places_judge_cover(place_system *places, const place_judge *judge, const cover_query *cover,
                                    wits_vec3 point);

/* The nearest place that the agent is at, or WITS_NONE. */
wits_id wits_places_current(place_system *places, wits_id agent);

#endif
