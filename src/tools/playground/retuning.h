/* Taking a saved scenario's numbers, words and functions into the game in play. */
#ifndef WITS_PLAYGROUND_RETUNING_H
#define WITS_PLAYGROUND_RETUNING_H

#include "playground/game.h"

/* The first difference that needs a restart. Without a key, a definition of that kind has come or gone. */
typedef struct retuning_obstacle {
    const char *kind, *name, *key; /* as in game.KIND "NAME" { KEY = ... }; the last two may be NULL */
} retuning_obstacle;

/* Whether `fresh` differs from the game's rules only in what can change in play. */
bool retuning_is_possible(const game *play, const scenario *fresh, retuning_obstacle *obstacle);
/* Only when it is possible. Returns how many numbers changed. The two swap their Lua states. */
int retuning_apply(game *play, scenario *fresh);

#endif
