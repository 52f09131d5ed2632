/* The grid as a wits_world. It answers every query at once. */
#include "grid/walking.h"

#include <stddef.h>

static void cast_rays(void *grid, wits_ray *rays, size_t count, size_t stride)
{
    wits_grid_cast_rays(&((const wits_grid *)grid)->cells, rays, count, stride);
}

static void find_path_costs(void *grid, wits_path_query *queries, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        /* A game that was compiled with a shorter query may pass its own to the grid. */
        wits_path_query whole = {0};
        memcpy(&whole, query, stride < sizeof whole ? offsetof(wits_path_query, hazards) : sizeof whole);
        query->cost = wits_grid_query_cost(grid, &whole);
    }
}

static double light_at(void *grid, wits_vec3 point)
{
    return wits_grid_light_at(grid, point);
}

static uint32_t room_at(void *grid, wits_vec3 point)
{
    return wits_grid_room_at(grid, point);
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    wits_grid *grid = user;
    const grid_cells *cells = &grid->cells;
    const grid_passages *passages;
    if (!wits_grid_passages_for(grid, cells->body_radius, &passages))
        return 0;
    from = cells_from_game(cells, from);
    cell_index at = passages ? wits_grid_cells_fitting(passages, cells, from).at[0] : cells_index_at(cells, from);
    wits_cell cell = cells_cell(cells, at);
    size_t count = 0;
    (void)agent;
    for (int direction = 0; direction < DIRECTIONS && count < capacity && cell.x >= 0; direction++) {
        wits_cell offset = direction_offset(direction);
        if (passages_can_step(passages, cells, at, direction))
            steps[count++] = wits_grid_center(grid, wits_cell_of(cell.x + offset.x, cell.y + offset.y));
    }
    return count;
}

const wits_world *wits_grid_world(wits_grid *grid)
{
    if (!grid)
        return NULL;
    grid->world = (wits_world){sizeof grid->world, grid, cast_rays, find_path_costs, light_at, room_at, find_steps};
    return &grid->world;
}
