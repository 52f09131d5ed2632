/* Raycasts in grid space. */
#ifndef WITS_GRID_RAYS_H
#define WITS_GRID_RAYS_H

#include "grid/cells.h"

/* An end in the integer units that rays use. It is measured from the corner of the ring of wall, so it is never
 * negative along the floor. */
typedef struct ray_end {
    int32_t x, y;
    double height; /* metres */
} ray_end;

/* As wits_grid_ray_is_clear. */
bool wits_grid_line_is_clear(const grid_cells *cells, wits_ray_kind kind, wits_vec3 from, wits_vec3 to);

/* For many rays from one eye. The first returns false for a point that is off the grid, from which nothing is seen. The
 * second casts a ray of sight to the middle of a cell, at a height in the game's coordinates. */
bool wits_grid_place_eye(const grid_cells *cells, wits_vec3 point, ray_end *eye);
bool wits_grid_sees_cell(const grid_cells *cells, const ray_end *eye, wits_cell cell, double height);

/* The grid's `cast_rays`, whose rays are in the game's coordinates. */
void wits_grid_cast_rays(const grid_cells *cells, wits_ray *rays, size_t count, size_t stride);

#endif
