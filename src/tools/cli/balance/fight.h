/* One fight, played without a story and counted. */
#ifndef WITS_CLI_BALANCE_FIGHT_H
#define WITS_CLI_BALANCE_FIGHT_H

#include "playground/game.h"

#include <jansson.h>

/* Asked now and then during a fight. */
typedef bool (*fight_stop_fn)(void *user);

/* Plays for `seconds`, or to its end when that is negative, and gives the sections of a record's fight. NULL when it
 * was stopped, or when out of memory. */
json_t *fight_play(game *play, double seconds, fight_stop_fn should_stop, void *user);
/* The same for a fight that could not be set up. */
json_t *fight_refused(const char *cause);

#endif
