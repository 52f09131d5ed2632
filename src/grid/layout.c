/* Keeping rooms and portals up to date, and handing them out. */
#include "grid/state.h"

#include "core/base/vector.h"

/* An edge's openness is the lower of its two cells'. A portal's is the highest of its edges'. */
static void inspect_portals(grid_rooms *rooms, const grid_cells *cells)
{
    for (uint32_t i = 0; i < rooms->portals.count; i++)
        rooms->portals.items[i].openness = -1;
    for (uint32_t i = 0; i < rooms->edges.count; i++) {
        const room_edge *edge = &rooms->edges.items[i];
        bool second_decides = !cells_is_opening(cells, edge->first) ||
                              cells_openness(cells, edge->second) < cells_openness(cells, edge->first);
        cell_index at = second_decides ? edge->second : edge->first;
        wits_portal_info *portal = &rooms->portals.items[edge->portal];
        if (cells_openness(cells, at) > portal->openness) {
            portal->openness = cells_openness(cells, at);
            portal->terrain = cells_is_opening(cells, at) ? cells_terrain(cells, at) : WITS_TERRAIN_FLOOR;
        }
    }
    for (uint32_t i = 0; cells->floors && i < rooms->portals.count; i++) {
        wits_vec3 *position = &rooms->portals.items[i].position;
        double height = cells_floor(cells, cells_index_at(cells, cells_from_game(cells, *position)));
        *(cells->y_is_up ? &position->y : &position->z) = height;
    }
}

bool wits_grid_rooms_update(heap *memory, grid_rooms *rooms, const grid_cells *cells)
{
    if (!rooms->divided &&
        !(wits_grid_rooms_divide(memory, rooms, cells) && wits_grid_rooms_find_portals(memory, rooms, cells)))
        return false;
    if (!rooms->inspected)
        inspect_portals(rooms, cells);
    rooms->divided = rooms->inspected = true;
    return true;
}

typedef struct room_tally {
    wits_vec3 sum; /* of its cells' middles */
    double cells;
    double best; /* how far its centre so far is from the mean */
} room_tally;

/* The centre is the cell nearest to the mean, preferring floor cells that the body fits in to all others. */
static void place_centers(grid_rooms *rooms, const grid_cells *cells, room_tally *tallies)
{
    for (cell_index at = 0; at < cells->total; at++) {
        if (!rooms->numbers[at])
            continue;
        room_tally *tally = &tallies[rooms->numbers[at] - 1];
        wits_vec3 middle = cells_center(cells, cells_cell(cells, at), 0);
        double distance = vec_distance(middle, vec_scale(tally->sum, 1 / tally->cells));
        if (cells_terrain(cells, at) != WITS_TERRAIN_FLOOR)
            distance += 2 * WITS_GRID_MAX_SIDE * cells->size;
        if (distance < tally->best && cells->body_radius > cells->size / 2 &&
            !wits_grid_sweep_is_clear(cells, middle, middle, cells->body_radius))
            distance += 2 * WITS_GRID_MAX_SIDE * cells->size;
        if (distance < tally->best) {
            tally->best = distance;
            rooms->rooms.items[rooms->numbers[at] - 1] = (wits_room_info){cells_position(cells, cells_cell(cells, at)),
                                                                          tally->cells * cells->size * cells->size};
        }
    }
}

bool wits_grid_rooms_measure(heap *memory, grid_rooms *rooms, const grid_cells *cells)
{
    if (!wits_grid_rooms_update(memory, rooms, cells) || !array_reserve(memory, &rooms->rooms, rooms->count))
        return false;
    if (rooms->measured || rooms->count == 0)
        return true;
    room_tally *tallies = wits_heap_zalloc(memory, rooms->count * sizeof *tallies);
    if (!tallies)
        return false;
    for (cell_index at = 0; at < cells->total; at++)
        if (rooms->numbers[at]) {
            room_tally *tally = &tallies[rooms->numbers[at] - 1];
            wits_vec3 middle = cells_center(cells, cells_cell(cells, at), 0);
            *tally = (room_tally){vec_add(tally->sum, middle), tally->cells + 1, INFINITY};
        }
    place_centers(rooms, cells, tallies);
    wits_heap_free(memory, tallies, rooms->count * sizeof *tallies);
    rooms->measured = true;
    return true;
}

static bool has_rooms(wits_grid *grid)
{
    return grid && wits_grid_rooms_update(&grid->memory, &grid->rooms, &grid->cells);
}

uint32_t wits_grid_room_count(wits_grid *grid)
{
    return has_rooms(grid) ? grid->rooms.count : 0;
}

const wits_room_info *wits_grid_room(wits_grid *grid, uint32_t number)
{
    bool exists = number >= 1 && number <= wits_grid_room_count(grid) &&
                  wits_grid_rooms_measure(&grid->memory, &grid->rooms, &grid->cells);
    return exists ? &grid->rooms.rooms.items[number - 1] : NULL;
}

uint32_t wits_grid_room_at(wits_grid *grid, wits_vec3 point)
{
    return has_rooms(grid) ? grid->rooms.numbers[cells_index_at(&grid->cells, cells_from_game(&grid->cells, point))]
                           : 0;
}

uint32_t wits_grid_portal_count(wits_grid *grid)
{
    return has_rooms(grid) ? grid->rooms.portals.count : 0;
}

const wits_portal_info *wits_grid_portal(wits_grid *grid, uint32_t number)
{
    return number >= 1 && number <= wits_grid_portal_count(grid) ? &grid->rooms.portals.items[number - 1] : NULL;
}
