/* Saving and loading the claims, the marks, and what the game has been asked. */
#ifndef WITS_PLACES_SAVING_H
#define WITS_PLACES_SAVING_H

#include "core/base/document.h"
#include "core/places/places.h"

void wits_places_keep(place_system *places, archive *io);

/* One claim. Each agent keeps those that he holds, so that none can outlast him. */
void wits_places_keep_claim(place_system *places, archive *io, wits_id agent, wits_value *reference);

#endif
