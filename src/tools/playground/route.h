/* The route of a scenario that has a director. */
#ifndef WITS_PLAYGROUND_ROUTE_H
#define WITS_PLAYGROUND_ROUTE_H

#include "playground/game.h"

/* Gives the runtime the route and the spawn points. */
bool route_lay(game *play, wits_error *error);

#endif
