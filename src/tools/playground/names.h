/* The names that a scenario gives the scripts, such as kinds and props, for finding those that are misspelt. */
#ifndef WITS_PLAYGROUND_NAMES_H
#define WITS_PLAYGROUND_NAMES_H

#include "playground/game.h"

/* The "file:line" at which the scenario or its level gives this name, or NULL. */
const char *names_where(const game *play, const char *name);

/* Tells the runtime every name that the scenario could give in play, by making each noise, sending each signal and
 * adding each thing. The game is not fit to be played afterwards. */
void names_give_all(game *play);

#endif
