/* Saving and loading the director. */
#ifndef WITS_DIRECTOR_SAVING_H
#define WITS_DIRECTOR_SAVING_H

#include "core/base/document.h"
#include "core/director/director.h"

/* Loading is refused if the director that was running is no longer defined. */
void wits_director_serialize(director_system *director, archive *io);

#endif
