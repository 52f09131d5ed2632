/* The level: its walls and lamps go into a grid, and its people and places into the runtime. */
#ifndef HEIST_LEVEL_H
#define HEIST_LEVEL_H

#include "state.h"

/* NULL on failure. */
wits_grid *level_build(wits_error *error);

/* False, with the cause in wits_last_error. */
bool level_populate(game *play);

#endif
