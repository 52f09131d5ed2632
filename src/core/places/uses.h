/* Using things: the animation that an object carries, and what has to be used before it. */
#ifndef WITS_PLACES_USES_H
#define WITS_PLACES_USES_H

#include "core/places/places.h"

/* Metres within which `after` looks for a name or a kind. */
#define AFTER_METRES 10.0

enum {
    MAX_CHAIN = 8 /* of things that wait for each other */
};

/* Its prop `animation` as the agent last perceived it, or its kind's, or NULL. */
const char *wits_uses_animation(const place_system *places, wits_id agent, wits_id used);
/* Whether its kind is `once`. */
bool wits_uses_is_once(const place_system *places, wits_id id);

/* A `use` command has succeeded. False when out of memory. */
bool wits_uses_note(place_system *places, wits_id used);

/* Sets `*first` to what the agent believes has to be used next before a place can be, or to WITS_NONE if it is ready.
 * False if it can never be used: a prerequisite is missing, or the chain is too long or is a cycle. */
bool wits_uses_next(place_system *places, wits_id agent, wits_id place, wits_id *first);

#endif
