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

/* A point's own cell if that is walkable, or else the nearest that are. None if it is off the grid. */
static inline nearest_cells cells_walkable_for(const grid_cells *cells, wits_vec3 point)
{
    cell_index at = cells_index_at(cells, point);
    if (at && !cells_walkable(cells, at))
        return wits_grid_nearest_cells(cells, point, INFINITY);
    return (nearest_cells){{at}, at ? 1 : 0};
}

/* For cells_standing_for. */
nearest_cells wits_grid_cells_fitting(const grid_passages *passages, const grid_cells *cells, wits_vec3 point);

/* Where a walk from or to a point may begin. */
static inline nearest_cells cells_standing_for(const grid_passages *passages, const grid_cells *cells, wits_vec3 point)
{
    return passages ? wits_grid_cells_fitting(passages, cells, point) : cells_walkable_for(cells, point);
}

/* Gives the passages for the grid's body or a wider one, or NULL where the cells are plain. Both return false when out
 * of memory. */
bool wits_grid_passages_for(wits_grid *grid, double radius, const grid_passages **passages);
bool wits_grid_components_update(wits_grid *grid);

#endif
