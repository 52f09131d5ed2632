/* Drawing: a picture of every other system, worked out from its state. It keeps none, and changes none. */
#ifndef WITS_DRAWING_DRAWING_H
#define WITS_DRAWING_DRAWING_H

#include "core/barks/barks.h"
#include "core/director/director.h"
#include "core/squad/squads.h"

#include <wits/drawing.h>

typedef struct drawn_systems {
    scene_state *scene;
    const perception *senses;
    place_system *places;
    const bark_system *barks;
    const agent_system *agents;
    const squad_system *squads;
    const director_system *director;
} drawn_systems;

/* The scene is being observed. False if some words were lost for want of memory. */
bool wits_drawing_draw(const drawn_systems *systems, const wits_drawer *drawer);

/* As wits_sight_strength. */
double wits_drawing_sight_strength(const perception *senses, wits_id agent, wits_vec3 point, double light);

#endif
