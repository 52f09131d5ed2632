/* Making a grid, and changing its terrain. */
#include "grid/walking.h"

#include "core/base/sized.h"
#include "core/base/vector.h"
#include "support/enum_counts.h"
#include "support/text.h"

#include <stdio.h>

static uint8_t byte_of(wits_terrain terrain)
{
    static const uint8_t bits[] = {
        [WITS_TERRAIN_FLOOR] = 0,
        [WITS_TERRAIN_WALL] = CELL_IMPASSABLE | CELL_OPAQUE,
        [WITS_TERRAIN_LOW_COVER] = CELL_IMPASSABLE | CELL_LOW,
        [WITS_TERRAIN_PIT] = CELL_IMPASSABLE,
        [WITS_TERRAIN_WINDOW] = CELL_OPENING | CELL_IMPASSABLE,
        [WITS_TERRAIN_OPEN_WINDOW] = CELL_OPENING,
        [WITS_TERRAIN_OPEN_DOOR] = CELL_OPENING,
        [WITS_TERRAIN_CLOSED_DOOR] = CELL_OPENING | CELL_OPAQUE,
        [WITS_TERRAIN_LOCKED_DOOR] = CELL_OPENING | CELL_OPAQUE | CELL_IMPASSABLE,
    };
    return (uint8_t)((unsigned)terrain << CELL_TERRAIN_SHIFT | bits[terrain]);
}

static wits_status set_error(wits_error *error, wits_status status, const char *message)
{
    wits_error_set(error, status, message);
    return status;
}

static wits_status read_config(wits_grid_config *config, const wits_grid_config *given, wits_error *error)
{
    if (!sized_read(config, sizeof *config, given))
        return set_error(error, WITS_INVALID, "config must come from wits_default_grid_config()");
    if (config->width < 1 || config->height < 1)
        return set_error(error, WITS_INVALID, "config.width and config.height must be at least 1");
    if (config->width > WITS_GRID_MAX_SIDE || config->height > WITS_GRID_MAX_SIDE ||
        config->width * config->height > WITS_GRID_MAX_CELLS) {
        char message[128];
        (void)snprintf(message, sizeof message, "%ld by %ld cells is over the limit of %d a side and %d in all",
                       (long)config->width, (long)config->height, WITS_GRID_MAX_SIDE, WITS_GRID_MAX_CELLS);
        return set_error(error, WITS_LIMIT, message);
    }
    if (!is_between(config->cell_size, 0.01, 100))
        return set_error(error, WITS_INVALID, "config.cell_size must be from 0.01 to 100 metres");
    if (!is_between(config->low_cover_height, 0, 100))
        return set_error(error, WITS_INVALID, "config.low_cover_height must be from 0 to 100 metres");
    if (!is_between(config->ambient_light, 0, 1))
        return set_error(error, WITS_INVALID, "config.ambient_light must be from 0 to 1");
    if ((unsigned)config->up >= UP_AXIS_COUNT)
        return set_error(error, WITS_INVALID, "config.up is not a wits_up_axis");
    if (!vec_is_valid(config->origin))
        return set_error(error, WITS_INVALID, "config.origin is not a finite point");
    if (!is_between(config->step_height, 0, 100))
        return set_error(error, WITS_INVALID, "config.step_height must be from 0 to 100 metres");
    if (!is_between(config->body_radius, 0, WITS_GRID_MAX_BODY_CELLS * config->cell_size))
        return set_error(error, WITS_INVALID, "config.body_radius must be from 0 to 16 times cell_size");
    return set_error(error, WITS_OK, "");
}

static bool lay_floor(wits_grid *grid, const wits_grid_config *config)
{
    grid_cells *cells = &grid->cells;
    *cells = (grid_cells){.width = config->width,
                          .height = config->height,
                          .stride = config->width + 2,
                          .total = (config->width + 2) * (config->height + 2),
                          .size = config->cell_size,
                          .low_cover_height = config->low_cover_height,
                          .step_height = config->step_height,
                          .body_radius = config->body_radius,
                          .up = config->up,
                          .y_is_up = wits_y_is_up(config->up)};
    cells->corner = cells_upright(cells, config->origin);
    cells->is_moved = cells->y_is_up || cells->corner.x != 0 || cells->corner.y != 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        cells->steps[direction] = direction_offset(direction).y * cells->stride + direction_offset(direction).x;

    size_t total = (size_t)cells->total;
    cells->bytes = wits_heap_alloc(&grid->memory, total);
    grid->search.nodes = wits_heap_zalloc(&grid->memory, total * sizeof(search_node));
    grid->jumps.table = wits_heap_zalloc(&grid->memory, total * sizeof(cell_jumps));
    grid->regions.patches = wits_heap_alloc(&grid->memory, total * sizeof(uint32_t));
    grid->rooms.numbers = wits_heap_alloc(&grid->memory, total * sizeof(uint32_t));
    if (!cells->bytes || !grid->search.nodes || !grid->jumps.table || !grid->regions.patches || !grid->rooms.numbers)
        return false;
    memset(cells->bytes, byte_of(WITS_TERRAIN_WALL), total);
    for (int32_t y = 0; y < cells->height; y++)
        memset(cells->bytes + cells_index(cells, wits_cell_of(0, y)), byte_of(WITS_TERRAIN_FLOOR),
               (uint32_t)cells->width);
    return true;
}

wits_grid *wits_grid_create(const wits_grid_config *config, wits_error *error)
{
    wits_grid_config ours = wits_default_grid_config();
    if (read_config(&ours, config, error) != WITS_OK)
        return NULL;
    heap memory;
    wits_heap_init(&memory, ours.allocate, ours.user);
    wits_grid *grid = wits_heap_zalloc(&memory, sizeof *grid);
    if (grid) {
        grid->memory = memory;
        grid->search.memory = grid->saved.memory = &grid->memory;
        grid->lights.ambient = ours.ambient_light;
        if (lay_floor(grid, &ours)) {
            wits_grid_reset_sync(grid);
            return grid;
        }
    }
    wits_grid_destroy(grid);
    set_error(error, WITS_OUT_OF_MEMORY, "out of memory");
    return NULL;
}

static void free_by_cell(wits_grid *grid, void *block, size_t item_size)
{
    wits_heap_free(&grid->memory, block, (size_t)grid->cells.total * item_size);
}

void wits_grid_destroy(wits_grid *grid)
{
    if (!grid)
        return;
    free_by_cell(grid, grid->cells.bytes, 1);
    free_by_cell(grid, grid->cells.floors, sizeof(double));
    free_by_cell(grid, grid->passages.ways, 1);
    free_by_cell(grid, grid->wider.ways, 1);
    free_by_cell(grid, grid->search.nodes, sizeof(search_node));
    free_by_cell(grid, grid->jumps.table, sizeof(cell_jumps));
    free_by_cell(grid, grid->regions.patches, sizeof(uint32_t));
    free_by_cell(grid, grid->rooms.numbers, sizeof(uint32_t));
    wits_archive_dispose(&grid->saved);
    heap memory = grid->memory;
    wits_grid_lights_dispose(&memory, &grid->lights);
    array_free(&memory, &grid->search.open);
    array_free(&memory, &grid->regions.touching);
    array_free(&memory, &grid->regions.components);
    array_free(&memory, &grid->regions.openings);
    array_free(&memory, &grid->rooms.rooms);
    array_free(&memory, &grid->rooms.portals);
    array_free(&memory, &grid->rooms.edges);
    array_free(&memory, &grid->cover);
    array_free(&memory, &grid->place_ids);
    array_free(&memory, &grid->news.told);
    array_free(&memory, &grid->path_cells);
    array_free(&memory, &grid->path_points);
    array_free(&memory, &grid->area_cells);
    array_free(&memory, &grid->area_distances);
    wits_heap_free(&memory, grid, sizeof *grid);
    wits_heap_dispose(&memory);
}

int32_t wits_grid_width(const wits_grid *grid)
{
    return grid ? grid->cells.width : 0;
}

int32_t wits_grid_height(const wits_grid *grid)
{
    return grid ? grid->cells.height : 0;
}

double wits_grid_cell_size(const wits_grid *grid)
{
    return grid ? grid->cells.size : 0;
}

wits_vec3 wits_grid_origin(const wits_grid *grid)
{
    return grid ? cells_upright(&grid->cells, grid->cells.corner) : wits_vec(0, 0, 0);
}

wits_up_axis wits_grid_up(const wits_grid *grid)
{
    return grid ? grid->cells.up : WITS_UP_Z;
}

wits_cell wits_grid_cell_at(const wits_grid *grid, wits_vec3 point)
{
    return grid ? cells_cell(&grid->cells, cells_index_at(&grid->cells, cells_from_game(&grid->cells, point)))
                : wits_cell_of(-1, -1);
}

wits_vec3 wits_grid_center(const wits_grid *grid, wits_cell cell)
{
    return grid ? cells_position(&grid->cells, cell) : wits_vec(0, 0, 0);
}

wits_terrain wits_grid_terrain(const wits_grid *grid, wits_cell cell)
{
    return grid ? cells_terrain(&grid->cells, cells_index(&grid->cells, cell)) : WITS_TERRAIN_WALL;
}

/* A cell beside a box widens it, and so does any cell once there is no room for another box. */
static void note_change(grid_changes *news, wits_cell cell)
{
    for (uint32_t i = 0; i < news->box_count; i++) {
        cell_box *box = &news->boxes[i];
        bool beside = cell.x >= box->low.x - 1 && cell.x <= box->high.x + 1 && cell.y >= box->low.y - 1 &&
                      cell.y <= box->high.y + 1;
        if (beside || i == MAX_CHANGED_BOXES - 1) {
            *box = box_including(*box, cell);
            return;
        }
    }
    news->boxes[news->box_count++] = (cell_box){cell, cell};
}

static void forget_passages(wits_grid *grid, cell_index at)
{
    wits_cell cell = cells_cell(&grid->cells, at);
    wits_grid_passages_forget(&grid->passages, &grid->cells, cell);
    wits_grid_passages_forget(&grid->wider, &grid->cells, cell);
    grid->rooms.measured = grid->cover_found = false;
}

/* Changes a cell, and marks as stale only what depends on the difference. */
static void change_cell(wits_grid *grid, cell_index at, wits_terrain terrain)
{
    grid_cells *cells = &grid->cells;
    cell_fixture old_fixture = cells_fixture(cells, at);
    bool was_wall = cells_is_wall(cells, at);
    bool was_walkable = cells_walkable(cells, at);
    cells->bytes[at] = byte_of(terrain);

    grid->rooms.inspected = false;
    if (cells_walkable(cells, at) != was_walkable) {
        grid->regions.joined = false;
        wits_grid_jumps_update(&grid->jumps, cells, at);
        if (cells->floors || cells->body_radius > 0)
            forget_passages(grid, at);
    }
    if (old_fixture != FIXTURE_NONE && old_fixture == cells_fixture(cells, at))
        return;
    grid->regions.labelled = grid->regions.joined = false;
    grid->rooms.measured = grid->cover_found = false;
    if (was_wall || cells_is_wall(cells, at) || old_fixture != cells_fixture(cells, at)) {
        grid->rooms.divided = false;
        grid->news.rooms = true;
    }
}

wits_status wits_grid_set_terrain(wits_grid *grid, wits_cell cell, wits_terrain terrain)
{
    cell_index at = grid ? cells_index(&grid->cells, cell) : 0;
    if (!at)
        return wits_grid_fail(grid, WITS_INVALID, "cell is off the grid");
    if ((unsigned)terrain >= TERRAIN_COUNT)
        return wits_grid_fail(grid, WITS_INVALID, "terrain is not a wits_terrain");
    if (cells_terrain(&grid->cells, at) != terrain) {
        change_cell(grid, at, terrain);
        note_change(&grid->news, cell);
    }
    return WITS_OK;
}

double wits_grid_floor_height(const wits_grid *grid, wits_cell cell)
{
    return grid ? cells_floor(&grid->cells, cells_index(&grid->cells, cell)) : 0;
}

bool wits_grid_reserve_floors(wits_grid *grid)
{
    grid_cells *cells = &grid->cells;
    if (cells->floors)
        return true;
    cells->floors = wits_heap_alloc(&grid->memory, (size_t)cells->total * sizeof *cells->floors);
    for (cell_index at = 0; cells->floors && at < cells->total; at++)
        cells->floors[at] = cells->corner.z;
    return cells->floors != NULL;
}

wits_status wits_grid_set_floor_height(wits_grid *grid, wits_cell cell, double height)
{
    cell_index at = grid ? cells_index(&grid->cells, cell) : 0;
    if (!at)
        return wits_grid_fail(grid, WITS_INVALID, "cell is off the grid");
    if (!(fabs(height) <= WITS_MAX_COORDINATE))
        return wits_grid_fail(grid, WITS_INVALID, "height is not finite");
    grid_cells *cells = &grid->cells;
    if (cells_floor(cells, at) == height)
        return WITS_OK;
    if (!wits_grid_reserve_floors(grid))
        return grid_out_of_memory(grid);
    cells->uneven += (height != cells->corner.z) - (cells->floors[at] != cells->corner.z);
    cells->floors[at] = height;
    forget_passages(grid, at);
    grid->regions.joined = grid->rooms.inspected = false;
    grid->news.rooms = true; /* a portal may stand on it */
    note_change(&grid->news, cell);
    return WITS_OK;
}

wits_status wits_grid_prepare(wits_grid *grid)
{
    if (!grid)
        return WITS_INVALID;
    if (!grid->jumps.built)
        wits_grid_jumps_build(&grid->jumps, &grid->cells);
    bool ready = wits_grid_components_update(grid) &&
                 wits_grid_rooms_measure(&grid->memory, &grid->rooms, &grid->cells) && wits_grid_cover_update(grid);
    return ready ? WITS_OK : grid_out_of_memory(grid);
}

void wits_grid_reset_sync(wits_grid *grid)
{
    if (!grid)
        return;
    grid->news.rooms = true;
    grid->news.boxes[0] = (cell_box){{0, 0}, {grid->cells.width - 1, grid->cells.height - 1}};
    grid->news.box_count = 1;
}
