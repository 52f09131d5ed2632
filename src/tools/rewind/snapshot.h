/* A snapshot of the playground's game: its bodies and things, its grid and its runtime.
 *
 * The game's own part is a copy of its structs, so the bytes are for the same build alone, and a game of the same
 * scenario and level. */
#ifndef WITS_REWIND_SNAPSHOT_H
#define WITS_REWIND_SNAPSHOT_H

#include "playground/game.h"

/* One block, for the caller to free; NULL when out of memory. Take it between steps. */
void *snapshot_take(game *play, size_t *size);
/* The current scripts stay loaded, as with any save. On failure, returns false with the cause in the game's `fault`,
 * and leaves the game as it was. */
bool snapshot_restore(game *play, const void *snapshot, size_t size);

#endif
