/* Passing the grid's changes to a runtime. A change is cleared only once the runtime has accepted it, so a failed call
 * can be repeated. */
#include "grid/state.h"

#include <wits/objects.h>
#include <wits/runtime.h>

static wits_status checked(wits_grid *grid, const wits_runtime *runtime, wits_status status)
{
    return status == WITS_OK ? WITS_OK : wits_grid_fail(grid, status, wits_last_error(runtime));
}

static wits_status sync_rooms(wits_grid *grid, wits_runtime *runtime)
{
    grid_changes *news = &grid->news;
    if (!array_reserve(&grid->memory, &news->told, grid->rooms.portals.count))
        return grid_out_of_memory(grid);
    news->told.count = grid->rooms.portals.count;
    for (uint32_t i = 0; i < news->told.count; i++) {
        const wits_portal_info *portal = &grid->rooms.portals.items[i];
        news->told.items[i] = (wits_portal){sizeof(wits_portal), portal->room_a, portal->room_b,
                                            portal->position,    portal->width,  portal->openness};
    }
    wits_status status =
        wits_set_rooms(runtime, grid->rooms.count, news->told.items, news->told.count, sizeof(wits_portal));
    news->rooms = status != WITS_OK;
    return checked(grid, runtime, status);
}

static wits_status sync_openness(wits_grid *grid, wits_runtime *runtime)
{
    for (uint32_t i = 0; i < grid->news.told.count; i++) {
        double openness = grid->rooms.portals.items[i].openness;
        if (grid->news.told.items[i].openness == openness)
            continue;
        wits_status status = wits_set_portal_openness(runtime, i + 1, openness);
        if (status != WITS_OK)
            return checked(grid, runtime, status);
        grid->news.told.items[i].openness = openness;
    }
    return WITS_OK;
}

/* Each box is widened by one cell. The runtime uses a route's cost to tell whether it may have crossed a box. Costs are
 * measured between cell centres, so one can be less than the distance between the points that were asked about. A wide
 * body needs more: it is stopped from further off, and the ends of its route may be moved to where it fits. */
static wits_status sync_boxes(wits_grid *grid, wits_runtime *runtime)
{
    double size = grid->cells.size;
    int32_t margin =
        cells_are_plain(&grid->cells, grid->cells.body_radius) ? 1 : 2 + (int32_t)(3 * grid->cells.body_radius / size);
    for (; grid->news.box_count > 0; grid->news.box_count--) {
        cell_box box = grid->news.boxes[grid->news.box_count - 1];
        wits_vec3 low = {(box.low.x - margin) * size, (box.low.y - margin) * size, -WITS_MAX_COORDINATE};
        wits_vec3 high = {(box.high.x + 1 + margin) * size, (box.high.y + 1 + margin) * size, WITS_MAX_COORDINATE};
        wits_status status =
            wits_invalidate(runtime, cells_to_game(&grid->cells, low), cells_to_game(&grid->cells, high));
        if (status != WITS_OK)
            return checked(grid, runtime, status);
    }
    return WITS_OK;
}

wits_status wits_grid_sync(wits_grid *grid, wits_runtime *runtime)
{
    if (!grid || !runtime)
        return wits_grid_fail(grid, WITS_INVALID, "runtime is NULL");
    /* Every change leaves a box, and the boxes are synced last. */
    if (grid->news.box_count == 0)
        return WITS_OK;
    if (!wits_grid_rooms_update(&grid->memory, &grid->rooms, &grid->cells))
        return grid_out_of_memory(grid);
    bool has_other_rooms = grid->news.rooms || grid->news.told.count != grid->rooms.portals.count;
    wits_status status = has_other_rooms ? sync_rooms(grid, runtime) : sync_openness(grid, runtime);
    return status == WITS_OK ? sync_boxes(grid, runtime) : status;
}
