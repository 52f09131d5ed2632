/* Rooms, and the portals between them. Low cover and pits are part of a room, since sound passes over them. */
#ifndef WITS_GRID_ROOMS_H
#define WITS_GRID_ROOMS_H

#include "grid/cells.h"
#include "support/array.h"

/* The side that two cells of different rooms share. */
typedef struct room_edge {
    cell_index first, second; /* the second is east or south of the first */
    uint32_t portal;          /* from 0 */
} room_edge;

typedef struct grid_rooms {
    uint32_t *numbers; /* by cell; 0 in a wall */
    uint32_t count;
    ARRAY(wits_room_info) rooms;
    ARRAY(wits_portal_info) portals;
    ARRAY(room_edge) edges; /* in order of their cells */
    bool divided;           /* numbers, count, edges and the portals' shapes are up to date */
    bool measured;          /* so are rooms */
    bool inspected;         /* so are the portals' openness and terrain */
} grid_rooms;

/* Each returns false when out of memory. */

/* Numbers the cells that are neither wall nor opening, and sets the count. */
bool wits_grid_rooms_divide(heap *memory, grid_rooms *rooms, const grid_cells *cells);
/* Then numbers the openings, which may add rooms, and finds the edges and portals. */
bool wits_grid_rooms_find_portals(heap *memory, grid_rooms *rooms, const grid_cells *cells);
/* Updates everything but the rooms' measurements, which only wits_grid_room needs. */
bool wits_grid_rooms_update(heap *memory, grid_rooms *rooms, const grid_cells *cells);
bool wits_grid_rooms_measure(heap *memory, grid_rooms *rooms, const grid_cells *cells);

#endif
