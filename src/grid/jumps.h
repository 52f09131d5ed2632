/* Shortest routes by jump point search, with the straight jumps looked up in a table. */
#ifndef WITS_GRID_JUMPS_H
#define WITS_GRID_JUMPS_H

#include "grid/search.h"

/* For each straight direction: twice the steps to the next place where a shortest route may turn, plus one; or, when
 * there is no such place, twice the steps that can be taken. */
typedef struct cell_jumps {
    uint16_t toward[STRAIGHT_DIRECTIONS];
} cell_jumps;

typedef struct grid_jumps {
    cell_jumps *table; /* by cell */
    bool built;        /* not until the first search, so that filling a new grid is cheap */
} grid_jumps;

void wits_grid_jumps_build(grid_jumps *jumps, const grid_cells *cells);
/* Updates the table after one cell has become walkable or unwalkable. */
void wits_grid_jumps_update(grid_jumps *jumps, const grid_cells *cells, cell_index changed);

/* The cost between two walkable cells, or NO_ROUTE. The route is left in the nodes' parents. The table must be built
 * first. */
uint64_t wits_grid_jumps_search(const grid_jumps *jumps, const grid_cells *cells, grid_search *search, cell_index start,
                                cell_index goal);

#endif
