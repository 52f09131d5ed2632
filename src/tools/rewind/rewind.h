/* Rewinding the playground's game, to play on from an earlier moment under the scripts as they are now. */
#ifndef WITS_REWIND_REWIND_H
#define WITS_REWIND_REWIND_H

#include "playground/game.h"

typedef struct rewinder rewinder;

/* It keeps two snapshots a second, for up to `keep_seconds` and 256 MiB. NULL when out of memory. */
rewinder *rewinder_create(double keep_seconds);
void rewinder_destroy(rewinder *past);
/* Drops every snapshot. Call it for a new game, or when the walls have changed. */
void rewinder_forget(rewinder *past);

/* Call before the first step and after each. False when a snapshot was due and did not fit in memory. */
bool rewinder_note(rewinder *past, game *play);

/* The time of the earliest snapshot, or infinity. */
double rewinder_earliest(const rewinder *past);
/* Goes back to the latest snapshot at or before `seconds` on the game's clock, or else the earliest, and drops the
 * later ones. False, with the cause in the game's `fault`, leaves the game as it was. */
bool rewinder_go_back(rewinder *past, game *play, double seconds);

#endif
