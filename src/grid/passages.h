/* Passages: which steps between neighbouring cells a body can take, once ledges and its width count. A flat grid with
 * a narrow body has no need of them, and uses the jump table and the regions instead. */
#ifndef WITS_GRID_PASSAGES_H
#define WITS_GRID_PASSAGES_H

#include "grid/cells.h"
#include "support/heap.h"

/* In cells. A body that only touches an obstacle does not overlap it, whatever the rounding. */
#define SLACK 1e-6

/* Bits 0 and 1 of a cell's byte say that the body can step in straight directions 0 and 1, and so also back. */
enum {
    PASSAGE_FITS = 4,
    PASSAGE_KNOWN = 8
};

typedef struct grid_passages {
    uint8_t *ways; /* by cell, for a body of `radius`; each is worked out when it is first needed */
    double radius; /* metres */
} grid_passages;

static inline bool cells_are_plain(const grid_cells *cells, double radius)
{
    return !cells->uneven && radius <= cells->size / 2;
}

/* Makes the table serve a body of this radius. False when out of memory. */
bool wits_grid_passages_open(heap *memory, grid_passages *passages, const grid_cells *cells, double radius);
/* Forgets what a change to one cell may have altered. */
void wits_grid_passages_forget(grid_passages *passages, const grid_cells *cells, wits_cell changed);
/* For passages_at. */
uint8_t wits_grid_passages_find(const grid_cells *cells, cell_index at, double radius);

/* Whether a round body can go straight between two points in grid space. */
bool wits_grid_sweep_is_clear(const grid_cells *cells, wits_vec3 from, wits_vec3 to, double radius);

static inline uint8_t passages_at(const grid_passages *passages, const grid_cells *cells, cell_index at)
{
    if (!passages->ways[at])
        passages->ways[at] = wits_grid_passages_find(cells, at, passages->radius);
    return passages->ways[at];
}

/* In these, `passages` is NULL where the cells are plain. */
static inline bool passages_fit(const grid_passages *passages, const grid_cells *cells, cell_index at)
{
    return passages ? (passages_at(passages, cells, at) & PASSAGE_FITS) != 0 : cells_walkable(cells, at);
}

static inline bool passages_go_straight(const grid_passages *passages, const grid_cells *cells, cell_index at, int way)
{
    return passages_at(passages, cells, way < 2 ? at : at + cells->steps[way]) >> (way & 1) & 1;
}

/* A diagonal step needs both ways round it to be open. Whatever is near the diagonal is nearer to one of those. */
static inline bool passages_can_step(const grid_passages *passages, const grid_cells *cells, cell_index at,
                                     int direction)
{
    if (!passages)
        return cells_can_step(cells, at, direction);
    if (direction < STRAIGHT_DIRECTIONS)
        return passages_go_straight(passages, cells, at, direction);
    int first = direction_turned(direction, 0);
    int second = direction_turned(direction, 1);
    return passages_go_straight(passages, cells, at, first) && passages_go_straight(passages, cells, at, second) &&
           passages_go_straight(passages, cells, at + cells->steps[first], second) &&
           passages_go_straight(passages, cells, at + cells->steps[second], first);
}

#endif
