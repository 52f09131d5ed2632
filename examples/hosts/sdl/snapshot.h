/* The whole game as bytes: its own state, the grid and the runtime. The guards' commands are in the first and the last,
 * under the same ids, so a guard who is loaded in mid-stride walks on. */
#ifndef HEIST_SNAPSHOT_H
#define HEIST_SNAPSHOT_H

#include "state.h"

/* Bytes to free, or NULL when out of memory. */
void *snapshot_take(game *play, size_t *length);

/* NULL, or why the game is still as it was. */
const char *snapshot_restore(game *play, const void *bytes, size_t length);

#endif
