/* The picture of a level: each cell's terrain and light, as bytes that the page draws and that recordings carry.
 *
 * They are a line, "wits level WIDTH HEIGHT MICROMETRES [LEFT TOP FLOOR UP]", and then runs of cells in reading order:
 * a count, a wits_terrain and a light from 0 to 255, a byte each. The part in brackets is the origin in micrometres,
 * along the columns, along the rows and upward, and the wits_up_axis. It is left out when all four are 0. */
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

/* The point that is some metres above another, along a grid's up axis. */
static inline wits_vec3 picture_raise(const wits_grid *grid, wits_vec3 position, double metres)
{
    *(wits_y_is_up(wits_grid_up(grid)) ? &position.y : &position.z) += metres;
    return position;
}

/* A picture as a flat grid again, with its light in `*light`, which the caller frees. NULL when the bytes are no
 * picture. */
wits_grid *picture_rebuild(const void *picture, size_t length, unsigned char **light);

#endif
