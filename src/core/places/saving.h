/* Saving and loading the claims, the marks and the cached world queries. */
#ifndef WITS_PLACES_SAVING_H
#define WITS_PLACES_SAVING_H

#include "core/base/document.h"
#include "core/places/places.h"

void wits_places_serialize(place_system *places, archive *io);

/* One claim. Each agent saves the claims that it holds, so that none can outlive it. */
void wits_places_serialize_claim(place_system *places, archive *io, wits_id agent, wits_value *reference);

#endif
