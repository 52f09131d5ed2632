/* Drawing: a picture of every other system, worked out from its state. It keeps none, and changes none. */
#ifndef WITS_DRAWING_DRAWING_H
#define WITS_DRAWING_DRAWING_H

#include "core/systems/systems.h"

#include <wits/drawing.h>

/* The scene is being observed. False if some words were lost for want of memory. */
bool wits_drawing_draw(const system_set *systems, const wits_drawer *drawer);

/* As wits_sight_strength. */
double wits_drawing_sight_strength(const perception *senses, wits_id agent, wits_vec3 point, double light);

#endif
