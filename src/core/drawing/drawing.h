/* Drawing: a picture of every other system, worked out from its state. It keeps none, and changes none. */
#ifndef WITS_DRAWING_DRAWING_H
#define WITS_DRAWING_DRAWING_H

#include "core/barks/barks.h"
#include "core/director/director.h"
#include "core/squad/squads.h"

#include <wits/drawing.h>

typedef struct drawn_systems {
    scene *stage;
    const perception *senses;
    places *spots;
    const barks *voices;
    const agents *minds;
    const squads *bands;
    const director *pacing;
} drawn_systems;

/* The scene is being observed. False if some words were lost for want of memory. */
bool wits_drawing_draw(const drawn_systems *systems, const wits_drawer *drawer);

/* As wits_sight_strength. */
double wits_drawing_sight_strength(const perception *senses, wits_id agent, wits_vec3 point, double light);

#endif
