/* The picture of a level: each cell's terrain and light, as bytes that the page draws and that recordings carry.
 *
 * They are a line, "wits level WIDTH HEIGHT MICROMETRES", and then runs of cells in reading order: a count, a
 * wits_terrain and a light from 0 to 255, a byte each. */
#ifndef WITS_COMMON_PICTURE_H
#define WITS_COMMON_PICTURE_H

#include "support/text.h"

#include <wits/grid.h>

/* Its name as an attachment. */
#define PICTURE_ATTACHMENT "wits.level"

/* Follows a grid, which does not say when it changes, by looking at some of it on every poll. */
typedef struct survey {
    const wits_grid *grid; /* may be NULL, and the picture is then empty */
    unsigned char *terrain, *light;
    size_t count, terrain_at, light_at;
    bool has_changed; /* since `picture` was written */
    text picture;
} survey;

/* Looks at all of a grid. `self` is zeroed or in use. Without the memory for it, there is no picture. */
void survey_begin(survey *self, const wits_grid *grid);
/* True when there is a new picture. */
bool survey_continue(survey *self);
void survey_dispose(survey *self);

/* Has the runtime's recordings carry a picture of the grid as it is now. */
wits_status picture_attach(wits_runtime *runtime, const wits_grid *grid);

/* A picture as a grid again, with its light in `*light`, which the caller frees. NULL when the bytes are no picture. */
wits_grid *picture_rebuild(const void *picture, size_t length, unsigned char **light);

#endif
