/* Saving and loading the barks. */
#ifndef WITS_BARKS_SAVING_H
#define WITS_BARKS_SAVING_H

#include "core/barks/barks.h"
#include "core/base/document.h"

/* Loading comes after the scene's, and leaves every agent without a voice until he is given his. */
void wits_barks_keep(bark_system *barks, archive *io);

#endif
