/* Queries: finding the best few places, or points of unmarked cover. Cheap tests come first, and raycasts last. */
#ifndef WITS_PLACES_QUERIES_H
#define WITS_PLACES_QUERIES_H

#include "core/places/validity.h"

enum {
    MAX_COVER_STEPS = 32 /* from the centre of a search for cover to its edge */
};

/* ---- What every query is made of ---- */

/* Lists the places round a point, in widening steps, since the best few in a large level are usually close by. */
typedef struct place_sweep {
    symbol kind; /* 0 for any */
    wits_vec3 centre;
    double radius; /* may be INFINITY */
    bool at_once;  /* the first step covers the whole radius */
    /* The rest starts zeroed. */
    uint32_t steps;
    double reach; /* of the latest step */
    bool finished;
} place_sweep;

/* These replace `out` with candidates whose cost is their distance from the centre, and are false when out of memory.
 * The first lists all the places within the sweep's next reach, whether or not an agent knows of them. */
bool wits_places_widen(place_system *places, place_sweep *sweep, found_list *out);
/* The points lie on a lattice that is fixed to the world, so they and their rays stay the same as the centre moves. */
bool wits_places_lattice(place_system *places, wits_vec3 centre, double radius, double step, found_list *out);
/* Counts so many candidates against the tick's budget, as those two do. */
void wits_places_spend(place_system *places, uint32_t count);

typedef enum candidate_verdict {
    CANDIDATE_REJECTED,
    CANDIDATE_PASSED,
    CANDIDATE_ASSUMED, /* it passes on a guess at the game's answer */
    CANDIDATE_WAITING, /* it is left out until the game has answered */
    CANDIDATE_DEMOTED, /* its cost has been raised, and it is to be judged further when its turn comes again */
    CANDIDATE_ABORTED  /* the selection ends */
} candidate_verdict;

enum {
    SPARE_PLACES = 4, /* extra candidates to ask the game about, in case a guess about better ones is wrong */
    SPARE_POINTS = 48 /* how many may be left waiting; most points turn out to be exposed */
};

typedef struct selection {
    candidate_verdict (*judge)(void *user, found_place *candidate);
    void *user;
    uint32_t limit, spare, most_waiting;
    uint32_t certain, passed, waiting; /* so far; they start at zero */
} selection;

/* Judges candidates, the lowest cost first, only until there are enough. `found` gains those that pass, and has room
 * for the limit. */
void wits_places_select(place_system *places, selection *how, found_list *candidates, found_list *found);

/* ---- agent:places and agent:find_cover ---- */

typedef struct place_query {
    symbol kind; /* 0 for any */
    wits_vec3 centre;
    double radius; /* may be INFINITY */
    uint32_t limit;
    const wits_table *props;  /* that a place has to have; false also matches a missing one. May be NULL */
    const place_judge *judge; /* leaves out what is not valid; may be NULL */
    double range;             /* the preferred distance to the threat, in metres */
    double range_weight;      /* the cost of each metre by which a place misses `range` */
    bool by_route;            /* leaves out what cannot be reached */
    bool adds_detours;        /* with `by_route`: ranks by the walk from the agent */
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
