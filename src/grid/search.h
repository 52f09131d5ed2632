/* What every search over the cells shares: costs, a node for each cell, and the open list. */
#ifndef WITS_GRID_SEARCH_H
#define WITS_GRID_SEARCH_H

#include "grid/cells.h"
#include "support/array.h"
#include "support/specialised.h"

#include <stdlib.h>

/* Costs are whole numbers, so that equal routes compare equal. These two are within 1e-11 of 1 : sqrt 2. */
#define STRAIGHT_COST UINT64_C(195025)
#define DIAGONAL_COST UINT64_C(275807)
#define NO_ROUTE UINT64_MAX

/* A node's mark holds these, and above them the number of the search that last touched it. */
enum {
    MARK_EXPOSED = 1, /* to the threat */
    MARK_HAZARDOUS = 2,
    MARK_RATINGS = 4, /* the combinations of those two */
    MARK_RATED = 4,   /* they have been worked out */
    MARK_CLOSED = 8,
    MARK_DIRECTION_SHIFT = 4,
    MARK_DIRECTION = 15 << MARK_DIRECTION_SHIFT,
    MARK_NEXT_SEARCH = 256
};

/* The low bits of an open entry's key break ties in favour of the cell nearest the goal. */
enum {
    TIE_BITS = 14,
    TIE_SHIFT = 17
};

typedef struct search_node {
    uint64_t cost;
    cell_index parent; /* the way from it is diagonal first, then straight; 0 at the start */
    uint32_t mark;
} search_node;

typedef struct open_entry {
    uint64_t key;
    cell_index at;
    int16_t x, y;
} open_entry;

typedef struct grid_search {
    heap *memory;
    search_node *nodes;     /* by cell */
    ARRAY(open_entry) open; /* a binary heap; a superseded entry stays until it is popped */
    uint32_t mark;          /* of a node that this search has touched and no more */
    bool out_of_memory;     /* the open list could not grow, so this search's result is invalid */
} grid_search;

/* Forgets the last search, and opens `start` at no cost. */
void wits_grid_search_begin(grid_search *search, const grid_cells *cells, cell_index start);
/* Closes the cheapest open cell. False when there is none. */
bool wits_grid_search_next(grid_search *search, open_entry *next);
/* For search_offer. */
void wits_grid_search_push(grid_search *search, open_entry entry);

static inline uint64_t step_cost(int direction)
{
    return direction < STRAIGHT_DIRECTIONS ? STRAIGHT_COST : DIAGONAL_COST;
}

/* The cost between two cells when nothing is in the way. */
static inline uint64_t open_ground_cost(wits_cell a, wits_cell b)
{
    uint64_t across = (uint64_t)abs(a.x - b.x);
    uint64_t down = (uint64_t)abs(a.y - b.y);
    uint64_t shorter = across < down ? across : down;
    return (across + down) * STRAIGHT_COST - shorter * (2 * STRAIGHT_COST - DIAGONAL_COST);
}

static inline double cost_in_metres(const grid_cells *cells, uint64_t cost)
{
    return cost == NO_ROUTE ? INFINITY : (double)cost / (double)STRAIGHT_COST * cells->size;
}

/* Of the step that arrived; DIRECTIONS at the start. */
static inline int node_direction(const search_node *node)
{
    return (int)((node->mark & MARK_DIRECTION) >> MARK_DIRECTION_SHIFT);
}

static inline search_node *search_touch(grid_search *search, cell_index at)
{
    search_node *node = &search->nodes[at];
    if (node->mark < search->mark)
        *node = (search_node){NO_ROUTE, 0, search->mark};
    return node;
}

/* One way to reach a cell. */
typedef struct search_arrival {
    cell_index at, parent;
    wits_cell cell;
    int direction;
    uint64_t cost;
} search_arrival;

/* Opens a cell unless it has been reached as cheaply. `goal` is NULL in a search that has none. */
SPECIALISED void search_offer(grid_search *search, search_arrival arrival, const wits_cell *goal)
{
    search_node *node = search_touch(search, arrival.at);
    if (arrival.cost >= node->cost)
        return;
    uint32_t mark = (node->mark & ~(uint32_t)MARK_DIRECTION) | (uint32_t)arrival.direction << MARK_DIRECTION_SHIFT;
    *node = (search_node){arrival.cost, arrival.parent, mark};
    uint64_t left = goal ? open_ground_cost(arrival.cell, *goal) : 0;
    uint64_t key = (arrival.cost + left) << TIE_BITS | left >> TIE_SHIFT;
    wits_grid_search_push(search, (open_entry){key, arrival.at, (int16_t)arrival.cell.x, (int16_t)arrival.cell.y});
}

/* The arrival at a neighbour of a closed cell, for `cost` more. */
static inline search_arrival search_step(const grid_search *search, const grid_cells *cells, open_entry from,
                                         int direction, uint64_t cost)
{
    wits_cell offset = direction_offset(direction);
    return (search_arrival){from.at + cells->steps[direction],
                            from.at,
                            {from.x + offset.x, from.y + offset.y},
                            direction,
                            search->nodes[from.at].cost + cost};
}

#endif
