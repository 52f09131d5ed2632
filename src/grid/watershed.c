/* Dividing the open space into rooms.
 *
 * With clearance taken as height, each room is a hill and each chokepoint a pass. Hills grow from the top down, and two
 * that meet are one room unless the pass is well below both. */
#include "grid/division.h"

#include "grid/sets.h"

enum {
    PASS_PERCENT = 70 /* a gap narrower than this much of the smaller room is a chokepoint */
};

static bool has_hill(const watershed *shed, cell_index at)
{
    return shed->numbers[at] != 0 && shed->numbers[at] != VISITED;
}

/* The hill of the neighbour with the most clearance, or 0 if no neighbour has a hill. */
static uint32_t hill_above(const watershed *shed, cell_index at)
{
    cell_index best = 0;
    for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
        cell_index next = at + shed->cells->steps[direction];
        if (has_hill(shed, next) && shed->clearance.items[next] > shed->clearance.items[best])
            best = next;
    }
    return shed->numbers[best];
}

static void meet(watershed *shed, uint32_t a, uint32_t b, int pass)
{
    a = set_root(shed->hills.items, a);
    b = set_root(shed->hills.items, b);
    int lower_peak = shed->peaks.items[a > b ? a : b];
    if (lower_peak - pass < STRAIGHT_STEP || width_at(pass) * 100 >= width_at(lower_peak) * PASS_PERCENT)
        set_join(shed->hills.items, a, b);
}

/* Gives a hill to each queued cell, and to the level ground beyond. Breadth first, so that hills share it fairly. */
static void grow_hills(watershed *shed)
{
    for (uint32_t i = 0; i < shed->queue.count; i++) {
        cell_index at = shed->queue.items[i];
        uint16_t level = shed->clearance.items[at];
        if (!has_hill(shed, at))
            shed->numbers[at] = hill_above(shed, at);
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            cell_index next = at + shed->cells->steps[direction];
            if (has_hill(shed, next) && shed->numbers[next] != shed->numbers[at])
                meet(shed, shed->numbers[at], shed->numbers[next], level);
            if (!shed->numbers[next] && shed->clearance.items[next] == level) {
                shed->numbers[next] = VISITED;
                enqueue(shed, next);
            }
        }
    }
    shed->queue.count = 0;
}

static bool add_hill(watershed *shed, uint16_t peak)
{
    uint32_t hill = shed->hills.count;
    return array_push(shed->memory, &shed->hills, hill) && array_push(shed->memory, &shed->peaks, peak);
}

/* Cells of one clearance: those that no hill reaches are new peaks. */
static bool cover_level(watershed *shed, const cell_index *level, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (hill_above(shed, level[i])) {
            shed->numbers[level[i]] = VISITED;
            enqueue(shed, level[i]);
        }
    grow_hills(shed);
    for (uint32_t i = 0; i < count; i++) {
        if (shed->numbers[level[i]])
            continue;
        shed->numbers[level[i]] = shed->hills.count;
        if (!add_hill(shed, shed->clearance.items[level[i]]))
            return false;
        enqueue(shed, level[i]);
        grow_hills(shed);
    }
    return true;
}

/* Gives each cell the root of its hill. Pillars, which the hills have grown over, become wall again. */
static void settle_hills(watershed *shed)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shed->order.count; i++) {
        cell_index at = shed->order.items[i];
        shed->numbers[at] = cells_is_wall(shed->cells, at) ? 0 : set_root(shed->hills.items, shed->numbers[at]);
        if (shed->numbers[at])
            shed->order.items[kept++] = at;
    }
    shed->order.count = kept;
}

static bool find_hills(watershed *shed)
{
    const cell_index *order = shed->order.items;
    const uint16_t *clearance = shed->clearance.items;
    shed->queue.count = 0;
    if (!add_hill(shed, 0))
        return false;
    for (uint32_t first = 0, end = 0; first < shed->order.count; first = end) {
        while (end < shed->order.count && clearance[order[end]] == clearance[order[first]])
            end++;
        if (!cover_level(shed, order + first, end - first))
            return false;
    }
    settle_hills(shed);
    return true;
}

bool wits_grid_rooms_divide(heap *memory, grid_rooms *rooms, const grid_cells *cells)
{
    size_t total = (size_t)cells->total;
    watershed shed = {.cells = cells, .memory = memory, .numbers = rooms->numbers};
    memset(rooms->numbers, 0, total * sizeof *rooms->numbers);
    bool fits = array_reserve(memory, &shed.clearance, total) && array_reserve(memory, &shed.body, total) &&
                array_reserve(memory, &shed.order, total) && array_reserve(memory, &shed.queue, total);
    fits = fits && wits_grid_measure_clearance(&shed) && find_hills(&shed);
    if (fits)
        rooms->count = wits_grid_number_rooms(&shed);
    array_free(memory, &shed.clearance);
    array_free(memory, &shed.body);
    array_free(memory, &shed.order);
    array_free(memory, &shed.queue);
    array_free(memory, &shed.hills);
    array_free(memory, &shed.peaks);
    return fits;
}
