/* Surroundings: the marks and claims that bear on one agent in one area, collected once for a query's many candidates.
 * They give the same answers as a search for each candidate, as long as no mark or claim changes. */
#ifndef WITS_PLACES_SURROUNDINGS_H
#define WITS_PLACES_SURROUNDINGS_H

#include "core/places/places.h"

enum {
    MAX_PATCH_LISTS = 8
};

/* The patches of the marks of one name, or of the claims with one spacing. */
typedef struct patch_list {
    symbol mark; /* 0 for claims */
    double spacing;
    uint32_t first, end;
} patch_list;

/* It starts zeroed. */
typedef struct surroundings {
    wits_vec3 center;
    double radius;
    uint32_t list_count, most_lists;
    patch_list lists[MAX_PATCH_LISTS];
    ARRAY(struct patch) patches;
    const place_kind *kind; /* the latest that was asked about; may be NULL */
    place_terms terms;      /* of that kind, for the agent */
} surroundings;

/* Forgets everything, for about `count` questions, all about points within `radius` of the center. */
void wits_surroundings_reset(surroundings *around, wits_vec3 center, double radius, uint32_t count);
void wits_surroundings_dispose(surroundings *around, heap *pool);

/* `around` may be NULL in these two. The first is whether the agent knows of such a mark on the position. */
bool wits_surroundings_is_marked(place_system *places, surroundings *around, wits_id agent, symbol mark,
                                 wits_vec3 position);
/* Whether wits_claims_neighbour would find someone. */
bool wits_surroundings_is_crowded(place_system *places, surroundings *around, wits_id agent, double spacing,
                                  wits_vec3 position);

#endif
