/* Saving and loading the barks. */
#ifndef WITS_BARKS_SAVING_H
#define WITS_BARKS_SAVING_H

#include "core/barks/barks.h"
#include "core/base/document.h"

/* Load this after the scene. Agents have no voice afterwards, until wits_barks_set_voice is called for them. */
void wits_barks_serialize(bark_system *barks, archive *io);

#endif
