/* Jump point search (Harabor and Grastien), for steps that cut no corner.
 *
 * Among routes of equal length only the one that goes diagonally as early as it can is followed. Such a route leaves a
 * straight line only just past an obstacle's corner, so those cells alone need to be opened. */
#include "grid/jumps.h"

/* A diagonal is followed this far and then opened like any cell, so that a short search stays small on open ground. */
enum {
    DIAGONAL_STRIDE = 12
};

/* Whether a walker who reached `at` by `step` has just passed a corner on one side. */
static inline bool passes_corner(const grid_cells *cells, cell_index at, int32_t step, int32_t side)
{
    return cells_walkable(cells, at + side) && !cells_walkable(cells, at + side - step);
}

/* A cell's table entry is computed from the entry of the next cell in that direction. */
static inline uint16_t jump_from(const grid_jumps *jumps, const grid_cells *cells, cell_index at, int direction)
{
    int32_t step = cells->steps[direction];
    int32_t side = cells->steps[direction_turned(direction, 1)];
    if (!cells_walkable(cells, at) || !cells_walkable(cells, at + step))
        return 0;
    if (passes_corner(cells, at + step, step, side) || passes_corner(cells, at + step, step, -side))
        return 3;
    return (uint16_t)(jumps->table[at + step].toward[direction] + 2);
}

void wits_grid_jumps_build(grid_jumps *jumps, const grid_cells *cells)
{
    for (cell_index at = 0; at < cells->total; at++) {
        cell_index mirrored = cells->total - 1 - at;
        for (int direction = 0; direction < 2 && cells_walkable(cells, mirrored); direction++)
            jumps->table[mirrored].toward[direction] = jump_from(jumps, cells, mirrored, direction);
        for (int direction = 2; direction < STRAIGHT_DIRECTIONS && cells_walkable(cells, at); direction++)
            jumps->table[at].toward[direction] = jump_from(jumps, cells, at, direction);
    }
    jumps->built = true;
}

static void update_line(grid_jumps *jumps, const grid_cells *cells, cell_index at, int direction)
{
    for (;; at -= cells->steps[direction]) {
        uint16_t jump = jump_from(jumps, cells, at, direction);
        if (jumps->table[at].toward[direction] == jump)
            return;
        jumps->table[at].toward[direction] = jump;
    }
}

void wits_grid_jumps_update(grid_jumps *jumps, const grid_cells *cells, cell_index changed)
{
    for (int direction = 0; direction < STRAIGHT_DIRECTIONS && jumps->built; direction++) {
        update_line(jumps, cells, changed, direction);
        for (int around = 0; around < DIRECTIONS; around++)
            update_line(jumps, cells, changed + cells->steps[around], direction);
    }
}

typedef struct jump_search {
    const cell_jumps *table;
    const grid_cells *cells;
    grid_search *search;
    wits_cell goal;
} jump_search;

static inline search_arrival advanced(search_arrival from, wits_cell offset, int32_t step, int32_t count, uint64_t cost)
{
    from.at += step * count;
    from.cell.x += offset.x * count;
    from.cell.y += offset.y * count;
    from.cost += cost * (uint64_t)count;
    return from;
}

static inline void jump_straight(const jump_search *job, search_arrival from, int direction)
{
    wits_cell offset = direction_offset(direction);
    int32_t jump = job->table[from.at].toward[direction];
    int32_t count = jump >> 1;
    bool stops = (jump & 1) != 0;
    if (offset.x ? from.cell.y == job->goal.y : from.cell.x == job->goal.x) {
        int32_t to_goal = (job->goal.x - from.cell.x) * offset.x + (job->goal.y - from.cell.y) * offset.y;
        if (to_goal >= 0 && to_goal <= count) {
            count = to_goal;
            stops = true;
        }
    }
    if (!stops)
        return;
    from.direction = direction;
    search_offer(job->search, advanced(from, offset, job->cells->steps[direction], count, STRAIGHT_COST), &job->goal);
}

static void jump_diagonally(const jump_search *job, search_arrival from, int direction)
{
    const int first = direction_turned(direction, 0);
    const int second = direction_turned(direction, 1);
    const wits_cell offset = direction_offset(direction);
    const int32_t step = job->cells->steps[direction];
    const cell_jumps *here = &job->table[from.at];
    for (int taken = 1; here->toward[first] && here->toward[second] && cells_walkable(job->cells, from.at + step);
         taken++) {
        from = advanced(from, offset, step, 1, DIAGONAL_COST);
        here += step;
        if (taken == DIAGONAL_STRIDE) {
            from.direction = direction;
            search_offer(job->search, from, &job->goal);
            return;
        }
        bool in_line = from.cell.x == job->goal.x || from.cell.y == job->goal.y;
        if (in_line || here->toward[first] & 1)
            jump_straight(job, from, first);
        if (in_line || here->toward[second] & 1)
            jump_straight(job, from, second);
    }
}

/* A bit for each direction in which a shortest route may leave a cell. */
static unsigned successor_directions(const grid_cells *cells, cell_index at, int arrival)
{
    if (arrival == DIRECTIONS)
        return (1U << DIRECTIONS) - 1;
    int left = direction_turned(arrival, 1);
    int right = direction_turned(arrival, 3);
    unsigned ways = 1U << arrival;
    if (arrival >= STRAIGHT_DIRECTIONS)
        return ways | 1U << direction_turned(arrival, 0) | 1U << left;
    if (passes_corner(cells, at, cells->steps[arrival], cells->steps[left]))
        ways |= 1U << left | 1U << (STRAIGHT_DIRECTIONS + arrival);
    if (passes_corner(cells, at, cells->steps[arrival], cells->steps[right]))
        ways |= 1U << right | 1U << (STRAIGHT_DIRECTIONS + right);
    return ways;
}

static void expand(const jump_search *job, open_entry entry)
{
    const search_node *node = &job->search->nodes[entry.at];
    search_arrival from = {entry.at, entry.at, {entry.x, entry.y}, 0, node->cost};
    unsigned ways = successor_directions(job->cells, entry.at, node_direction(node));
    for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
        if (ways >> direction & 1)
            jump_straight(job, from, direction);
        if (ways >> (STRAIGHT_DIRECTIONS + direction) & 1)
            jump_diagonally(job, from, STRAIGHT_DIRECTIONS + direction);
    }
}

/* Whether nothing blocks the way that goes diagonally and then straight. Most short routes need no more. */
static bool is_direct(const grid_cells *cells, cell_index at, wits_cell from, wits_cell to)
{
    int32_t across = abs(to.x - from.x);
    int32_t down = abs(to.y - from.y);
    int32_t step_x = to.x > from.x ? 1 : -1;
    int32_t step_y = to.y > from.y ? cells->stride : -cells->stride;
    for (int32_t left = across < down ? across : down; left > 0; left--, at += step_x + step_y)
        if ((cells->bytes[at + step_x] | cells->bytes[at + step_y] | cells->bytes[at + step_x + step_y]) &
            CELL_IMPASSABLE)
            return false;
    int32_t step = across > down ? step_x : step_y;
    for (int32_t left = abs(across - down); left > 0; left--, at += step)
        if (!cells_walkable(cells, at + step))
            return false;
    return true;
}

uint64_t wits_grid_jumps_search(const grid_jumps *jumps, const grid_cells *cells, grid_search *search, cell_index start,
                                cell_index goal)
{
    const jump_search job = {jumps->table, cells, search, cells_cell(cells, goal)};
    wits_cell from = cells_cell(cells, start);
    wits_grid_search_begin(search, cells, start);
    if (start != goal && is_direct(cells, start, from, job.goal)) {
        search->nodes[goal] = (search_node){open_ground_cost(from, job.goal), start, search->mark};
        return search->nodes[goal].cost;
    }
    for (open_entry entry; wits_grid_search_next(search, &entry); expand(&job, entry))
        if (entry.at == goal)
            return search->nodes[goal].cost;
    return NO_ROUTE;
}
