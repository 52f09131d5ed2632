/* The whole game as bytes: its own state, the grid and the runtime. The game's state and the runtime store the guards'
 * commands under the same ids, so a guard that was saved while walking keeps walking after a load. */
#ifndef HEIST_SNAPSHOT_H
#define HEIST_SNAPSHOT_H

#include "state.h"

/* Bytes to free, or NULL when out of memory. */
void *snapshot_take(game *play, size_t *length);

/* Returns NULL, or an error message. After an error the game is unchanged. */
const char *snapshot_restore(game *play, const void *bytes, size_t length);

#endif
