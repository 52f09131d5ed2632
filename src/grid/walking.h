/* Where a body can stand. */
#ifndef WITS_GRID_WALKING_H
#define WITS_GRID_WALKING_H

#include "grid/state.h"

/* Walkable cells that are all as near to a point as any is. */
typedef struct nearest_cells {
    cell_index at[DIRECTIONS];
    int count;
} nearest_cells;

/* Those within `radius` metres of a point, which is finite. */
nearest_cells wits_grid_nearest_cells(const grid_cells *cells, wits_vec3 point, double radius);

/* Where a walk from or to a point may begin: its own cell if that is walkable, and nowhere if it is off the grid. */
static inline nearest_cells cells_standing_for(const grid_cells *cells, wits_vec3 point)
{
    cell_index at = cells_index_at(cells, point);
    if (at && !cells_walkable(cells, at))
        return wits_grid_nearest_cells(cells, point, INFINITY);
    return (nearest_cells){{at}, at ? 1 : 0};
}

#endif
