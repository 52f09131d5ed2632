/* Clearance: how far each open cell is from a wall, a door or a window. */
#include "grid/division.h"

enum {
    MAX_CLEARANCE = STRAIGHT_STEP * WITS_GRID_MAX_SIDE,
    PILLAR_SIDE = 4 /* cells: a free-standing wall up to this size does not divide rooms */
};

static bool is_open(const grid_cells *cells, cell_index at)
{
    return !cells_is_wall(cells, at) && !cells_is_opening(cells, at);
}

static bool is_queued(const watershed *shed, cell_index at)
{
    for (uint32_t i = 0; i < shed->queue.count; i++)
        if (shed->queue.items[i] == at)
            return true;
    return false;
}

/* Whether the wall at a cell is small and touches no other. If so, its cells are left in the queue. */
static bool gather_pillar(watershed *shed, cell_index first)
{
    const grid_cells *cells = shed->cells;
    cell_box box = {cells_cell(cells, first), cells_cell(cells, first)};
    shed->queue.count = 0;
    enqueue(shed, first);
    for (uint32_t i = 0; i < shed->queue.count; i++) {
        cell_index at = shed->queue.items[i];
        box = box_including(box, cells_cell(cells, at));
        if (!cells_index(cells, cells_cell(cells, at)) || cells_is_opening(cells, at) ||
            box.high.x - box.low.x >= PILLAR_SIDE || box.high.y - box.low.y >= PILLAR_SIDE)
            return false;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            if (!is_open(cells, at + cells->steps[direction]) && !is_queued(shed, at + cells->steps[direction]))
                enqueue(shed, at + cells->steps[direction]);
    }
    return true;
}

static void spread_clearance(watershed *shed, int32_t way)
{
    uint16_t *clearance = shed->clearance.items;
    int32_t behind[4];
    neighbours_behind(shed->cells, way, behind);
    for (cell_index at = way > 0 ? 0 : shed->cells->total - 1; at >= 0 && at < shed->cells->total; at += way)
        for (int i = 0; i < 4 && clearance[at] > 0; i++) {
            int through = clearance[at + behind[i]] + (i < 2 ? STRAIGHT_STEP : DIAGONAL_STEP);
            if (through < clearance[at])
                clearance[at] = (uint16_t)through;
        }
}

/* A counting sort. */
static bool sort_by_clearance(watershed *shed)
{
    const grid_cells *cells = shed->cells;
    size_t levels = (size_t)STRAIGHT_STEP * (size_t)cells->stride;
    uint32_t *places = wits_heap_zalloc(shed->memory, levels * sizeof *places);
    if (!places)
        return false;
    for (cell_index at = 0; at < cells->total; at++)
        places[shed->clearance.items[at]] += shed->clearance.items[at] > 0;
    for (size_t level = levels; level-- > 0;) {
        uint32_t count = places[level];
        places[level] = shed->order.count;
        shed->order.count += count;
    }
    for (cell_index at = 0; at < cells->total; at++)
        if (shed->clearance.items[at] > 0)
            shed->order.items[places[shed->clearance.items[at]]++] = at;
    wits_heap_free(shed->memory, places, levels * sizeof *places);
    return true;
}

bool wits_grid_measure_clearance(watershed *shed)
{
    const grid_cells *cells = shed->cells;
    for (cell_index at = cells->stride; at < cells->total; at++) {
        if (is_open(cells, at))
            shed->clearance.items[at] = MAX_CLEARANCE;
        else if (is_open(cells, at - 1) && is_open(cells, at - cells->stride) && gather_pillar(shed, at))
            for (uint32_t i = 0; i < shed->queue.count; i++)
                shed->clearance.items[shed->queue.items[i]] = MAX_CLEARANCE;
    }
    spread_clearance(shed, 1);
    spread_clearance(shed, -1);
    return sort_by_clearance(shed);
}
