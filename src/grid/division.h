/* The working state of dividing the open space into rooms, and the stages of that work. */
#ifndef WITS_GRID_DIVISION_H
#define WITS_GRID_DIVISION_H

#include "grid/rooms.h"

/* Clearance, for a straight and a diagonal step. */
enum {
    STRAIGHT_STEP = 5,
    DIAGONAL_STEP = 7
};

/* Marks a cell's number while it is in the queue, or once a pass has dealt with it. */
#define VISITED UINT32_C(0x80000000)

typedef struct watershed {
    const grid_cells *cells;
    heap *memory;
    uint32_t *numbers;
    ARRAY(uint16_t) clearance; /* by cell: the distance to the nearest wall or opening */
    ARRAY(uint16_t) body;      /* by cell: above 0 in the broad part of a room */
    ARRAY(cell_index) order;   /* the cells with any clearance, in descending order of it */
    ARRAY(cell_index) queue;
    ARRAY(uint32_t) hills; /* union-find; hills are numbered as they appear, so a root is the highest of its set */
    ARRAY(uint16_t) peaks; /* by hill */
} watershed;

static inline void enqueue(watershed *shed, cell_index at)
{
    shed->queue.items[shed->queue.count++] = at;
}

/* The four neighbours that a pass over the cells has already been to, when it moves by `way`. */
static inline void neighbours_behind(const grid_cells *cells, int32_t way, int32_t offsets[4])
{
    offsets[0] = -way;
    offsets[1] = -way * cells->stride;
    offsets[2] = -way * cells->stride - 1;
    offsets[3] = -way * cells->stride + 1;
}

/* Clearance is from a cell's middle to a wall's middle, so this is the width of the space in the same units. */
static inline int width_at(int clearance)
{
    return 2 * clearance - STRAIGHT_STEP;
}

/* Fills in clearance and order. False when out of memory. */
bool wits_grid_measure_clearance(watershed *shed);
/* Turns the hills into rooms and corridors, numbered from 1 in reading order, and counts them. */
uint32_t wits_grid_number_rooms(watershed *shed);

#endif
