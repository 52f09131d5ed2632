/* Connected components. No step cuts a corner, so cells that share only a corner are not connected. */
#include "grid/regions.h"

#include "grid/sets.h"

static bool is_floor(const grid_cells *cells, cell_index at)
{
    return !(cells->bytes[at] & (CELL_IMPASSABLE | CELL_OPENING));
}

/* The patch of the floor to the west or north, which this cell shows to be touching; or 0. */
static uint32_t patch_behind(grid_regions *regions, const grid_cells *cells, cell_index at)
{
    uint32_t west = is_floor(cells, at - 1) ? regions->patches[at - 1] : 0;
    uint32_t north = is_floor(cells, at - cells->stride) ? regions->patches[at - cells->stride] : 0;
    if (west && north && west != north)
        return set_join(regions->touching.items, west, north);
    return west ? west : north;
}

static bool label(heap *memory, grid_regions *regions, const grid_cells *cells)
{
    regions->touching.count = regions->openings.count = 0;
    if (!array_push(memory, &regions->touching, 0))
        return false;
    memset(regions->patches, 0, (size_t)cells->total * sizeof *regions->patches);
    for (cell_index at = 0; at < cells->total; at++) {
        bool opening = cells_is_opening(cells, at);
        if (!opening && !cells_walkable(cells, at))
            continue;
        if (opening && !array_push(memory, &regions->openings, at))
            return false;
        uint32_t patch = opening ? 0 : patch_behind(regions, cells, at);
        if (!patch) {
            patch = regions->touching.count;
            if (!array_push(memory, &regions->touching, patch))
                return false;
        }
        regions->patches[at] = patch;
    }
    return array_reserve(memory, &regions->components, regions->touching.count);
}

/* A door can decide whether a body fits in the cells round it, so here doors are not patches of their own. */
static bool label_passages(heap *memory, grid_regions *regions, const grid_cells *cells, const grid_passages *passages)
{
    regions->touching.count = regions->openings.count = 0;
    if (!array_push(memory, &regions->touching, 0))
        return false;
    for (cell_index at = 0; at < cells->total; at++) {
        regions->patches[at] = 0;
        if (!passages_fit(passages, cells, at))
            continue;
        uint32_t west = passages_go_straight(passages, cells, at, 2) ? regions->patches[at - 1] : 0;
        uint32_t north = passages_go_straight(passages, cells, at, 3) ? regions->patches[at - cells->stride] : 0;
        uint32_t patch = west && north ? set_join(regions->touching.items, west, north) : west | north;
        regions->patches[at] = patch ? patch : regions->touching.count;
        if (!patch && !array_push(memory, &regions->touching, regions->patches[at]))
            return false;
    }
    return array_reserve(memory, &regions->components, regions->touching.count);
}

static void join(grid_regions *regions, const grid_cells *cells)
{
    uint32_t *components = regions->components.items;
    memcpy(components, regions->touching.items, regions->touching.count * sizeof *components);
    for (uint32_t i = 0; i < regions->openings.count; i++) {
        cell_index at = regions->openings.items[i];
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS && cells_walkable(cells, at); direction++)
            if (cells_can_step(cells, at, direction))
                set_join(components, regions->patches[at], regions->patches[at + cells->steps[direction]]);
    }
    /* A parent comes before its children, so it already holds its component's number when they ask. */
    uint32_t count = 0;
    for (uint32_t patch = 1; patch < regions->touching.count; patch++)
        components[patch] = components[patch] == patch ? ++count : components[components[patch]];
}

bool wits_grid_regions_update(heap *memory, grid_regions *regions, const grid_cells *cells,
                              const grid_passages *passages)
{
    if (regions->joined)
        return true;
    if (passages ? !label_passages(memory, regions, cells, passages)
                 : !regions->labelled && !label(memory, regions, cells))
        return false;
    join(regions, cells);
    regions->labelled = !passages;
    regions->joined = true;
    return true;
}
