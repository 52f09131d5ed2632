/* Cover found from the shape of the map. For a narrow body on flat ground, it does not depend on whether a door or
 * window is open. */
#include "grid/walking.h"

/* Something higher than the floor hides a crouching body when its top is within this share of low_cover_height. */
#define LOW_COVER_TOLERANCE 0.25

typedef struct cover_finder {
    const grid_cells *cells;
    const grid_passages *passages;
    int32_t reach; /* cells from the middle of a body to the nearest obstacle that it fits beside */
} cover_finder;

static bool is_floor(const grid_cells *cells, cell_index at)
{
    return cells_terrain(cells, at) == WITS_TERRAIN_FLOOR;
}

/* Metres by which the top of `other` is above the floor of `at`, beyond the height of low cover. */
static double excess_height(const grid_cells *cells, cell_index at, cell_index other)
{
    return cells_floor(cells, other) - cells_floor(cells, at) -
           (cells->bytes[other] & CELL_LOW ? 0 : cells->low_cover_height);
}

static inline bool is_tall(const grid_cells *cells, cell_index at, cell_index other)
{
    return cells_is_wall(cells, other) ||
           (cells->uneven && cells_have_ledge(cells, at, other) &&
            excess_height(cells, at, other) > LOW_COVER_TOLERANCE * cells->low_cover_height);
}

static inline bool is_low(const grid_cells *cells, cell_index at, cell_index other)
{
    if (!cells->uneven)
        return (cells->bytes[other] & CELL_LOW) != 0;
    return (cells->bytes[other] & CELL_LOW || (!cells_is_wall(cells, other) && cells_have_ledge(cells, at, other))) &&
           fabs(excess_height(cells, at, other)) <= LOW_COVER_TOLERANCE * cells->low_cover_height;
}

/* Asking for a cell beyond the obstacle passes over a crate that stands against a wall, and the steps of a slanting
 * wall. */
static bool has_field_of_fire(const cover_finder *finder, cell_index at, int32_t ahead)
{
    for (int32_t i = 1; i <= finder->reach + 1; i++)
        if (is_tall(finder->cells, at, at + i * ahead))
            return false;
    return true;
}

/* The cell at which a body that is just hidden by a corner can see past it, or 0. */
static cell_index step_aside(const cover_finder *finder, cell_index at, int32_t ahead, int side)
{
    const grid_cells *cells = finder->cells;
    for (int32_t i = 0; i < finder->reach; i++, at += cells->steps[side])
        if (!is_tall(cells, at, at + finder->reach * ahead) || !passages_can_step(finder->passages, cells, at, side))
            return 0;
    return is_floor(cells, at) && has_field_of_fire(finder, at, ahead) ? at : 0;
}

/* Where someone who hides at a cell would shoot from; 0 if it is no cover in that direction. The body fits in the cell,
 * so whatever is within reach is on the grid or its ring. */
static cell_index peek_from(const cover_finder *finder, cell_index at, int direction)
{
    const grid_cells *cells = finder->cells;
    int32_t ahead = cells->steps[direction];
    cell_index obstacle = at + finder->reach * ahead;
    if (cells_walkable(cells, obstacle) && !(cells->uneven && cells_have_ledge(cells, obstacle - ahead, obstacle)))
        return 0; /* level ground, or a slope */
    if (is_low(cells, at, obstacle)) {
        /* Places along a low wall are a body's width apart. */
        wits_cell cell = cells_cell(cells, at);
        bool is_spaced = (direction & 1 ? cell.x : cell.y) % (2 * finder->reach - 1) == 0;
        return is_spaced && has_field_of_fire(finder, at, ahead) ? at : 0;
    }
    cell_index aside = 0;
    for (int quarters = 1; quarters <= 3 && !aside && is_tall(cells, at, obstacle); quarters += 2)
        aside = step_aside(finder, at, ahead, direction_turned(direction, quarters));
    return aside;
}

bool wits_grid_cover_update(wits_grid *grid)
{
    if (grid->cover_found)
        return true;
    const grid_cells *cells = &grid->cells;
    cover_finder finder = {cells, NULL, (int32_t)(cells->body_radius / cells->size + 1.5 - SLACK)};
    if (!wits_grid_passages_for(grid, cells->body_radius, &finder.passages))
        return false;
    grid->cover.count = 0;
    for (cell_index at = 0; at < cells->total; at++) {
        if (!is_floor(cells, at) || !passages_fit(finder.passages, cells, at))
            continue;
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            cell_index peek = peek_from(&finder, at, direction);
            if (!peek)
                continue;
            wits_cell toward = direction_offset(direction);
            wits_cover_info spot = {.position = cells_position(cells, cells_cell(cells, at)),
                                    .direction = cells_upright(cells, wits_vec(toward.x, toward.y, 0)),
                                    .peek = cells_position(cells, cells_cell(cells, peek)),
                                    .low = peek == at};
            if (!array_push(&grid->memory, &grid->cover, spot))
                return false;
        }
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
