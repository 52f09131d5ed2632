/* Saving and loading the squads. */
#ifndef WITS_SQUAD_SAVING_H
#define WITS_SQUAD_SAVING_H

#include "core/base/document.h"
#include "core/squad/state.h"

/* Loading comes after the agents', and runs no script. A tactic that cannot continue stops, with the reason
 * "reload". */
void wits_squads_serialize(squad_system *all, archive *io);

#endif
