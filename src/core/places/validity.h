/* Validity: whether a place is of use to an agent against the threat that it believes in, and if not, why not. */
#ifndef WITS_PLACES_VALIDITY_H
#define WITS_PLACES_VALIDITY_H

#include "core/places/surroundings.h"

/* In the order that they are tested, the cheapest first. */
typedef enum place_fault {
    PLACE_VALID,
    PLACE_UNKNOWN,
    PLACE_TOO_NEAR,
    PLACE_TOO_FAR,
    PLACE_FLANKED,
    PLACE_CROSSES_THREAT,
    PLACE_USED,
    PLACE_TAKEN,
    PLACE_CROWDED,
    PLACE_MARKED,
    PLACE_UNREADY,
    PLACE_EXPOSED,
    PLACE_UNREACHABLE,
    PLACE_PENDING, /* the game has yet to say whether it is hidden */
    PLACE_FAULTS
} place_fault;

const char *wits_validity_name(place_fault found);

/* The agent that asks, and the threat. */
typedef struct place_judge {
    wits_id agent;
    wits_vec3 position; /* the agent's */
    bool threatened;
    located threat;
    surroundings *around; /* may be NULL */
} place_judge;

/* The cosine that an `arc` of so many degrees allows. */
double wits_validity_least_cosine(double arc);

/* The tests that need nothing but arithmetic. `facing` is of unit length. */
place_fault wits_validity_of_layout(const place_system *places, const place_judge *judge, const place_terms *terms,
                                    wits_vec3 position, wits_vec3 facing);
/* The tests of claims and marks. What the agent holds already is never crowded. */
place_fault wits_validity_of_ground(place_system *places, const place_judge *judge, const place_terms *terms,
                                    located spot);

/* The tests that need no raycast, of something that the agent knows of. `*hides` is the height that
 * wits_validity_of_exposure has still to test, or 0. */
place_fault wits_validity_before_raycast(place_system *places, const place_judge *judge, wits_id place,
                                         const belief *known, double *hides);
place_fault wits_validity_of_exposure(place_system *places, const place_judge *judge, located spot, double hides,
                                      bool *sure);
/* Every test, of a place, an entity or a memory. An unanswered raycast counts in its favour, and clears `*sure`. */
place_fault wits_validity_of(place_system *places, const place_judge *judge, wits_id place, bool *sure);

#endif
