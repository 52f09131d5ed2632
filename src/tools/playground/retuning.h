/* Taking a saved scenario's numbers and functions into the game in play. */
#ifndef WITS_PLAYGROUND_RETUNING_H
#define WITS_PLAYGROUND_RETUNING_H

#include "playground/game.h"

/* Whether `fresh` differs from the game's rules only in functions, and in numbers that can change in play. */
bool retuning_is_possible(const game *play, const scenario *fresh);
/* Only when it is possible. Returns how many numbers changed. The two swap their Lua states. */
int retuning_apply(game *play, scenario *fresh);

#endif
