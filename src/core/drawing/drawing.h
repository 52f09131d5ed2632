/* Debug drawing of every other system, computed from its state. It keeps no state, and changes none. */
#ifndef WITS_DRAWING_DRAWING_H
#define WITS_DRAWING_DRAWING_H

#include "core/systems/systems.h"

#include <wits/drawing.h>

/* Call with `scene.observing` set. Returns false if some text was lost because memory ran out. */
bool wits_drawing_draw(const system_set *systems, const wits_drawer *drawer);

/* As wits_sight_strength. */
double wits_drawing_sight_strength(const perception *senses, wits_id agent, wits_vec3 point, double light);

#endif
