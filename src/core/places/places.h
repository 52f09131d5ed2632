/* Places: which ones an agent knows of, whether he is at one, who has claimed it, and how far the walk is. */
#ifndef WITS_PLACES_PLACES_H
#define WITS_PLACES_PLACES_H

#include "core/perception/perception.h"
#include "core/places/claims.h"
#include "core/places/paths.h"

/* Metres within which an agent is at a point, a memory, or an object that says nothing else. */
#define DEFAULT_RADIUS 1.0
#define DEFAULT_TRAITS ((object_traits){.radius = DEFAULT_RADIUS, .exposure = -1})

typedef struct place_kind {
    symbol name;
    object_traits traits;
} place_kind;

typedef struct place_rules {
    const place_kind *kinds;
    uint32_t kind_count;
} place_rules;

typedef struct found_place {
    wits_id id;
    double distance;
} found_place;

typedef struct places {
    scene *stage;
    const perception *senses;
    const place_rules *rules;
    claims claims;
    path_costs paths;
    slot_list nearby;
    ARRAY(found_place) found; /* the answer of the latest wits_places_find */
} places;

void wits_places_init(places *spots, scene *stage, const perception *senses, uint32_t paths_per_tick);
void wits_places_dispose(places *spots);

/* Gives every object its kind's traits. */
void wits_places_set_rules(places *spots, const place_rules *rules);
/* Gives a new object its kind's traits. */
void wits_places_add(const places *spots, object *added);

/* Where an agent believes a reference to be. False for none, and for one that he knows nothing of. */
bool wits_places_locate(const places *spots, wits_id agent, wits_value reference, wits_vec3 *position);
double wits_places_radius(const places *spots, wits_value reference);
bool wits_places_is_at(const places *spots, wits_id agent, wits_value reference);

typedef struct place_query {
    symbol kind; /* 0 for any */
    wits_vec3 centre;
    double radius; /* may be INFINITY */
    uint32_t limit;
} place_query;

/* Fills `found` with the nearest places that the agent knows of, nearest first. False when out of memory. */
bool wits_places_find(places *spots, wits_id agent, const place_query *query);

/* The nearest place that the agent is at, or WITS_NONE. */
wits_id wits_places_current(places *spots, wits_id agent);

#endif
