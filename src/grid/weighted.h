/* Cheapest routes where cells differ in cost, because a threat sees some and hazards cover others. */
#ifndef WITS_GRID_WEIGHTED_H
#define WITS_GRID_WEIGHTED_H

#include "grid/passages.h"
#include "grid/rays.h"
#include "grid/search.h"

/* One request's costs. */
typedef struct route_weights {
    const grid_cells *cells;
    grid_search *search;
    const wits_path_request *request; /* in grid space, except for its hazards */
    bool has_threat;
    ray_end eye;
    uint64_t steps[MARK_RATINGS][2]; /* into a cell, by its rating; straight and diagonal */
} route_weights;

/* In the units of STRAIGHT_COST. */
typedef struct route_measures {
    uint64_t cost; /* with the penalties, or NO_ROUTE */
    uint64_t length, exposed, hazardous;
} route_measures;

void wits_grid_weights_init(route_weights *weights, const grid_cells *cells, grid_search *search,
                            const wits_path_request *request);

/* A cell's MARK_EXPOSED and MARK_HAZARDOUS. It casts at most one ray for a cell in each search. */
uint32_t wits_grid_rating_of(const route_weights *weights, cell_index at);

/* The route is left in the nodes' parents, unless only its measures are wanted. `passages` is NULL where the cells are
 * plain. */
route_measures wits_grid_weighted_search(const route_weights *weights, const grid_passages *passages, cell_index start,
                                         cell_index goal, bool only_measures);

#endif
