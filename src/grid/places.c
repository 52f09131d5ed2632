/* Adding the grid's cover, rooms and chokepoints to a runtime, as the places that the stock cast looks for. */
#include "grid/state.h"

#include "core/base/sized.h"

#include <wits/objects.h>

/* `facing` may be NULL. `place_ids` has room for the new one. */
static wits_id add_place(wits_grid *grid, wits_runtime *runtime, const char *kind, wits_vec3 position,
                         const wits_vec3 *facing)
{
    wits_object_def def = wits_default_object_def();
    def.kind = kind;
    def.position = position;
    def.facing = facing ? *facing : def.facing;
    wits_id place = wits_add_place(runtime, &def);
    if (place)
        grid->place_ids.items[grid->place_ids.count++] = place;
    return place;
}

/* Each returns false when the runtime refuses. */
static bool add_cover(wits_grid *grid, wits_runtime *runtime)
{
    for (uint32_t i = 0; i < grid->cover.count; i++) {
        const wits_cover_info *cover = &grid->cover.items[i];
        wits_id place = add_place(grid, runtime, "cover", cover->position, &cover->direction);
        if (!place || wits_set_prop(runtime, place, "low", wits_boolean(cover->low)) != WITS_OK ||
            wits_set_prop(runtime, place, "peek", wits_vector(cover->peek)) != WITS_OK)
            return false;
    }
    return true;
}

static bool add_rooms(wits_grid *grid, wits_runtime *runtime, double min_area)
{
    for (uint32_t i = 0; i < grid->rooms.count; i++) {
        const wits_room_info *room = &grid->rooms.rooms.items[i];
        if (room->area < min_area || !wits_grid_component(grid, wits_grid_cell_at(grid, room->center)))
            continue;
        wits_id place = add_place(grid, runtime, "room", room->center, NULL);
        if (!place || wits_set_prop(runtime, place, "area", wits_number(room->area)) != WITS_OK)
            return false;
    }
    return true;
}

static bool add_chokepoints(wits_grid *grid, wits_runtime *runtime)
{
    for (uint32_t i = 0; i < grid->rooms.portals.count; i++) {
        const wits_portal_info *portal = &grid->rooms.portals.items[i];
        if (!wits_grid_component(grid, wits_grid_cell_at(grid, portal->position)))
            continue;
        wits_id place = add_place(grid, runtime, "chokepoint", portal->position, NULL);
        if (!place || wits_set_prop(runtime, place, "width", wits_number(portal->width)) != WITS_OK)
            return false;
    }
    return true;
}

wits_status wits_grid_add_places(wits_grid *grid, wits_runtime *runtime, const wits_place_options *options,
                                 const wits_place_list **added)
{
    if (!grid || !runtime)
        return wits_grid_fail(grid, WITS_INVALID, "runtime is NULL");
    grid->places = (wits_place_list){0};
    grid->place_ids.count = 0;
    if (added)
        *added = &grid->places;
    wits_place_options ours = wits_default_place_options();
    if (options && !sized_read(&ours, sizeof ours, options))
        return wits_grid_fail(grid, WITS_INVALID, "options must come from wits_default_place_options()");
    if (!(ours.min_room_area >= 0))
        return wits_grid_fail(grid, WITS_INVALID, "options.min_room_area must be 0 or more");
    if (wits_grid_prepare(grid) != WITS_OK ||
        !array_reserve(&grid->memory, &grid->place_ids,
                       (size_t)grid->cover.count + grid->rooms.count + grid->rooms.portals.count))
        return grid_out_of_memory(grid);
    if ((!ours.cover || add_cover(grid, runtime)) && (!ours.rooms || add_rooms(grid, runtime, ours.min_room_area)) &&
        (!ours.chokepoints || add_chokepoints(grid, runtime))) {
        grid->places = (wits_place_list){grid->place_ids.items, grid->place_ids.count};
        return WITS_OK;
    }
    wits_status status = wits_grid_fail(grid, wits_last_status(runtime), wits_last_error(runtime));
    while (grid->place_ids.count > 0)
        wits_remove(runtime, grid->place_ids.items[--grid->place_ids.count]);
    return status;
}
