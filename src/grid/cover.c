/* Cover found from the shape of the map. It does not depend on whether a door or window is open. */
#include "grid/state.h"

static bool is_floor(const grid_cells *cells, cell_index at)
{
    return cells_terrain(cells, at) == WITS_TERRAIN_FLOOR;
}

/* Asking for two cells passes over a crate that stands against a wall, and the steps of a slanting wall. */
static bool has_field_of_fire(const grid_cells *cells, cell_index at, int32_t ahead)
{
    return !cells_is_wall(cells, at + ahead) && !cells_is_wall(cells, at + 2 * ahead);
}

/* Where someone who hides at a cell would shoot from; 0 if it is no cover in that direction. */
static cell_index peek_from(const grid_cells *cells, cell_index at, int direction)
{
    int32_t ahead = cells->steps[direction];
    if (cells->bytes[at + ahead] & CELL_LOW)
        return has_field_of_fire(cells, at, ahead) ? at : 0;
    for (int quarters = 1; quarters <= 3 && cells_is_wall(cells, at + ahead); quarters += 2) {
        cell_index aside = at + cells->steps[direction_turned(direction, quarters)];
        if (is_floor(cells, aside) && has_field_of_fire(cells, aside, ahead))
            return aside;
    }
    return 0;
}

bool wits_grid_cover_update(wits_grid *grid)
{
    if (grid->cover_found)
        return true;
    const grid_cells *cells = &grid->cells;
    grid->cover.count = 0;
    for (cell_index at = 0; at < cells->total; at++)
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS && is_floor(cells, at); direction++) {
            cell_index peek = peek_from(cells, at, direction);
            if (!peek)
                continue;
            wits_cover_info spot = {.position = cells_center(cells, cells_cell(cells, at), 0),
                                    .direction = {direction_offset(direction).x, direction_offset(direction).y, 0},
                                    .peek = cells_center(cells, cells_cell(cells, peek), 0),
                                    .low = peek == at};
            if (!array_push(&grid->memory, &grid->cover, spot))
                return false;
        }
    grid->cover_found = true;
    return true;
}

uint32_t wits_grid_cover_count(wits_grid *grid)
{
    return grid && wits_grid_cover_update(grid) ? grid->cover.count : 0;
}

const wits_cover_info *wits_grid_cover(wits_grid *grid, uint32_t number)
{
    return number >= 1 && number <= wits_grid_cover_count(grid) ? &grid->cover.items[number - 1] : NULL;
}
