/* The cells that an agent can see, hear and shoot. */
#ifndef WITS_INSPECTOR_CELLS_H
#define WITS_INSPECTOR_CELLS_H

#include "inspector/packet.h"

#include <wits/grid.h>

/* Adds a record for each cell of a sense, with a value above 0. `light` has a byte for each of the grid's cells.
 *
 *     "see"    how fast the agent's detection meter would fill, per second
 *     "hear"   the metres that a noise there has to carry
 *     "shoot"  1 where the agent could hit someone standing, and 2 where also crouching */
void cells_add(packet *out, wits_runtime *runtime, wits_id agent, const char *sense, wits_grid *grid,
               const unsigned char *light);

#endif
