/* Areas: the cells that can be reached, heard, seen or shot from a point. */
#include "grid/walking.h"

#include "core/base/sized.h"
#include "core/base/vector.h"
#include "support/enum_counts.h"
#include "support/portable_math.h"

#define PI 3.14159265358979323846
#define MAX_SOUND_RANGE 1e5 /* metres; keeps costs within a key of the open list */
#define EDGE_SLACK 1e-9     /* a cell right on the edge of a range or a view is inside it */

/* Sets the result to an empty area, which is what a failed call leaves. */
static wits_status begin_area(wits_grid *grid, const wits_area **area)
{
    if (!grid || !area)
        return wits_grid_fail(grid, WITS_INVALID, "area is NULL");
    grid->area = (wits_area){0};
    grid->area_cells.count = grid->area_distances.count = 0;
    *area = &grid->area;
    return WITS_OK;
}

static bool add_cell(wits_grid *grid, wits_cell cell, double distance)
{
    return array_push(&grid->memory, &grid->area_cells, cell) &&
           array_push(&grid->memory, &grid->area_distances, distance);
}

static wits_status end_area(wits_grid *grid)
{
    grid->area = (wits_area){grid->area_cells.items, grid->area_distances.items, grid->area_cells.count};
    return WITS_OK;
}

/* What spreads from a point: a walker, or a sound. */
typedef struct spreading {
    double range; /* metres */
    bool is_sound;
    double muffling;               /* metres that a shut door adds */
    const grid_passages *passages; /* of a walker */
} spreading;

/* Half of a door's muffling is met going in and half coming out, so that sound is the same both ways. */
static uint64_t sound_cost(const grid_cells *cells, cell_index at, int direction, double muffling)
{
    cell_index next = at + cells->steps[direction];
    if (cells_is_wall(cells, next))
        return NO_ROUTE;
    for (int side = 0; side < 2 && direction >= STRAIGHT_DIRECTIONS; side++)
        if (cells_openness(cells, at + cells->steps[direction_turned(direction, side)]) < 1)
            return NO_ROUTE;
    double shut = 1 - (cells_openness(cells, at) + cells_openness(cells, next)) / 2;
    return step_cost(direction) + (uint64_t)(shut * muffling / cells->size * (double)STRAIGHT_COST);
}

/* NO_ROUTE where there is no such step. */
static uint64_t cost_of(const spreading *spread, const grid_cells *cells, cell_index at, int direction)
{
    if (spread->is_sound)
        return sound_cost(cells, at, direction, spread->muffling);
    return passages_can_step(spread->passages, cells, at, direction) ? step_cost(direction) : NO_ROUTE;
}

/* Dijkstra's search. */
static wits_status flood(wits_grid *grid, nearest_cells starts, spreading spread)
{
    const grid_cells *cells = &grid->cells;
    grid_search *search = &grid->search;
    if (starts.count == 0)
        return WITS_OK;
    wits_grid_search_begin(search, cells, starts.at[0]);
    for (int i = 1; i < starts.count; i++)
        search_offer(search, (search_arrival){starts.at[i], 0, cells_cell(cells, starts.at[i]), DIRECTIONS, 0}, NULL);
    for (open_entry entry; wits_grid_search_next(search, &entry);) {
        double distance = cost_in_metres(cells, search->nodes[entry.at].cost);
        if (distance > spread.range + EDGE_SLACK)
            break;
        if (!add_cell(grid, wits_cell_of(entry.x, entry.y), distance))
            return grid_out_of_memory(grid);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            uint64_t cost = cost_of(&spread, cells, entry.at, direction);
            if (cost != NO_ROUTE)
                search_offer(search, search_step(search, cells, entry, direction, cost), NULL);
        }
    }
    return search->out_of_memory ? grid_out_of_memory(grid) : end_area(grid);
}

static wits_status begin_flood(wits_grid *grid, wits_vec3 from, double range, const wits_area **area)
{
    if (begin_area(grid, area) != WITS_OK)
        return WITS_INVALID;
    if (!vec_is_valid(from))
        return wits_grid_fail(grid, WITS_INVALID, "from is not a finite point");
    return range >= 0 ? WITS_OK : wits_grid_fail(grid, WITS_INVALID, "range must be 0 or more");
}

wits_status wits_grid_reachable_cells(wits_grid *grid, wits_vec3 from, double range, const wits_area **area)
{
    if (begin_flood(grid, from, range, area) != WITS_OK)
        return WITS_INVALID;
    spreading walker = {.range = range};
    if (!wits_grid_passages_for(grid, grid->cells.body_radius, &walker.passages))
        return grid_out_of_memory(grid);
    return flood(grid, cells_standing_for(walker.passages, &grid->cells, cells_from_game(&grid->cells, from)), walker);
}

wits_status wits_grid_audible_cells(wits_grid *grid, wits_vec3 from, double range, double muffle,
                                    const wits_area **area)
{
    if (begin_flood(grid, from, range, area) != WITS_OK)
        return WITS_INVALID;
    if (range > MAX_SOUND_RANGE)
        return wits_grid_fail(grid, WITS_INVALID, "range must be at most 100000 metres");
    if (!is_between(muffle, 0, 1))
        return wits_grid_fail(grid, WITS_INVALID, "muffle must be from 0 to 1");
    from = cells_from_game(&grid->cells, from);
    cell_index at = cells_index_at(&grid->cells, from);
    nearest_cells starts = {{at}, 1};
    if (cells_is_wall(&grid->cells, at))
        starts = cells_walkable_for(&grid->cells, from);
    return flood(grid, starts, (spreading){range, true, range * muffle, NULL});
}

static const char *fault_in(const wits_view *view)
{
    if (!vec_is_valid(view->eye))
        return "view.eye is not a finite point";
    if (!is_between(view->field_of_view, 0, 360))
        return "view.field_of_view must be from 0 to 360 degrees";
    if (!vec_is_valid(view->facing) || (view->field_of_view < 360 && view->facing.x == 0 && view->facing.y == 0))
        return "view.facing is not a direction along the floor";
    if (!(view->range >= 0))
        return "view.range must be 0 or more";
    return fabs(view->target_height) <= WITS_MAX_COORDINATE ? NULL : "view.target_height is not finite";
}

static wits_status look(wits_grid *grid, wits_ray_kind kind, const wits_view *view)
{
    wits_vec3 ahead = vec_unit(wits_vec(view->facing.x, view->facing.y, 0), wits_default_view().facing);
    double least_cosine = wits_math_cos(view->field_of_view / 360 * PI) - EDGE_SLACK;
    cell_box box = cells_around(&grid->cells, view->eye, view->range);
    for (int32_t y = box.low.y; y <= box.high.y; y++)
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            wits_vec3 target = cells_above(&grid->cells, wits_cell_of(x, y), view->target_height);
            wits_vec3 offset = {target.x - view->eye.x, target.y - view->eye.y, 0};
            double distance = vec_length(offset);
            bool inside = distance <= view->range + EDGE_SLACK && vec_dot(offset, ahead) >= least_cosine * distance;
            if (inside && wits_grid_line_is_clear(&grid->cells, kind, view->eye, target) &&
                !add_cell(grid, wits_cell_of(x, y), distance))
                return grid_out_of_memory(grid);
        }
    return end_area(grid);
}

wits_status wits_grid_cells_in_view(wits_grid *grid, wits_ray_kind kind, const wits_view *view, const wits_area **area)
{
    if (begin_area(grid, area) != WITS_OK)
        return WITS_INVALID;
    wits_view ours = wits_default_view();
    if (!sized_read(&ours, sizeof ours, view))
        return wits_grid_fail(grid, WITS_INVALID, "view must come from wits_default_view()");
    ours.eye = cells_from_game(&grid->cells, ours.eye);
    ours.facing = cells_upright(&grid->cells, ours.facing);
    const char *fault = (unsigned)kind >= RAY_KIND_COUNT ? "kind is not a wits_ray_kind" : fault_in(&ours);
    return fault ? wits_grid_fail(grid, WITS_INVALID, fault) : look(grid, kind, &ours);
}
