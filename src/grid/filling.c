/* Filling a grid from the game's own collision. The samples are gathered first, so that a failure changes nothing. */
#include "grid/state.h"

#include "core/base/sized.h"
#include "core/base/vector.h"
#include "support/enum_counts.h"

#include <stdio.h>

typedef struct cell_sample {
    double height;
    wits_terrain terrain;
    bool is_taken;
} cell_sample;

typedef struct filling {
    wits_grid *grid;
    wits_grid_sampler sampler;
    cell_sample *samples;    /* by cell */
    ARRAY(cell_index) queue; /* the sampled cells that are not wall; it has room for every cell */
    bool is_uneven;
    wits_status status;
} filling;

/* `height` is that of the point which the cell was reached from. */
static void take_sample(filling *fill, wits_cell cell, double height)
{
    const grid_cells *cells = &fill->grid->cells;
    const wits_grid_sampler *sampler = &fill->sampler;
    cell_index at = cells_index(cells, cell);
    if (!at || fill->samples[at].is_taken || fill->status != WITS_OK)
        return;
    double ground = cells->corner.z;
    if (sampler->floor_at)
        ground = sampler->floor_at(sampler->user, cells_to_game(cells, cells_center(cells, cell, height)));
    wits_terrain terrain = fabs(ground) <= WITS_MAX_COORDINATE ? WITS_TERRAIN_FLOOR : WITS_TERRAIN_WALL;
    if (terrain == WITS_TERRAIN_FLOOR && sampler->terrain_at)
        terrain = sampler->terrain_at(sampler->user, cells_to_game(cells, cells_center(cells, cell, ground)));
    if ((unsigned)terrain >= TERRAIN_COUNT) {
        char message[96];
        (void)snprintf(message, sizeof message, "sampler.terrain_at gave no wits_terrain for cell (%ld, %ld)",
                       (long)cell.x, (long)cell.y);
        fill->status = wits_grid_fail(fill->grid, WITS_INVALID, message);
    }
    fill->samples[at] = (cell_sample){ground, terrain, true};
    if (terrain != WITS_TERRAIN_WALL) {
        fill->queue.items[fill->queue.count++] = at;
        fill->is_uneven = fill->is_uneven || ground != cells->corner.z;
    }
}

static void spread_from_starts(filling *fill)
{
    const grid_cells *cells = &fill->grid->cells;
    for (size_t i = 0; i < fill->sampler.start_count; i++) {
        wits_vec3 start = cells_from_game(cells, fill->sampler.starts[i]);
        take_sample(fill, cells_cell(cells, cells_index_at(cells, start)), start.z);
    }
    if (fill->status == WITS_OK && fill->queue.count == 0)
        fill->status = wits_grid_fail(fill->grid, WITS_INVALID, "every one of sampler.starts is in a wall");
    for (uint32_t i = 0; i < fill->queue.count; i++) {
        cell_index at = fill->queue.items[i];
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++)
            take_sample(fill, cells_cell(cells, at + cells->steps[direction]), fill->samples[at].height);
    }
}

static void sample_every_cell(filling *fill)
{
    const grid_cells *cells = &fill->grid->cells;
    for (cell_index at = 0; at < cells->total; at++)
        take_sample(fill, cells_cell(cells, at), cells->corner.z);
}

static void set_cells(const filling *fill)
{
    const grid_cells *cells = &fill->grid->cells;
    fill->grid->jumps.built = false; /* building it afresh is quicker than updating it for each cell */
    for (int32_t y = 0; y < cells->height; y++)
        for (int32_t x = 0; x < cells->width; x++) {
            wits_cell cell = {x, y};
            cell_sample sample = fill->samples[cells_index(cells, cell)];
            bool is_wall = !sample.is_taken || sample.terrain == WITS_TERRAIN_WALL;
            wits_grid_set_terrain(fill->grid, cell, is_wall ? WITS_TERRAIN_WALL : sample.terrain);
            wits_grid_set_floor_height(fill->grid, cell, is_wall ? cells->corner.z : sample.height);
        }
}

static bool starts_are_on_grid(const grid_cells *cells, const wits_grid_sampler *sampler)
{
    for (size_t i = 0; i < sampler->start_count; i++)
        if (!sampler->starts || !vec_is_valid(sampler->starts[i]) ||
            !cells_index_at(cells, cells_from_game(cells, sampler->starts[i])))
            return false;
    return true;
}

wits_status wits_grid_fill(wits_grid *grid, const wits_grid_sampler *sampler)
{
    filling fill = {.grid = grid, .sampler = wits_default_grid_sampler()};
    if (!grid || !sized_read(&fill.sampler, sizeof fill.sampler, sampler))
        return wits_grid_fail(grid, WITS_INVALID, "sampler must come from wits_default_grid_sampler()");
    if (!starts_are_on_grid(&grid->cells, &fill.sampler))
        return wits_grid_fail(grid, WITS_INVALID, "sampler.starts must each be a point on the grid");
    size_t total = (size_t)grid->cells.total;
    fill.samples = wits_heap_zalloc(&grid->memory, total * sizeof *fill.samples);
    if (!fill.samples || !array_reserve(&grid->memory, &fill.queue, total))
        fill.status = grid_out_of_memory(grid);
    else if (fill.sampler.start_count > 0)
        spread_from_starts(&fill);
    else
        sample_every_cell(&fill);
    if (fill.status == WITS_OK && fill.is_uneven && !wits_grid_reserve_floors(grid))
        fill.status = grid_out_of_memory(grid);
    if (fill.status == WITS_OK)
        set_cells(&fill);
    wits_heap_free(&grid->memory, fill.samples, total * sizeof *fill.samples);
    array_free(&grid->memory, &fill.queue);
    return fill.status;
}
