/* Where a body can stand, and where it can walk in a straight line. */
#include "grid/walking.h"

#include "core/base/vector.h"

bool wits_grid_is_walkable(const wits_grid *grid, wits_cell cell)
{
    return grid && cells_walkable(&grid->cells, cells_index(&grid->cells, cell));
}

bool wits_grid_can_walk_straight(const wits_grid *grid, wits_vec3 from, wits_vec3 to, double radius)
{
    if (!grid || !is_between(radius, 0, WITS_MAX_COORDINATE))
        return false;
    const grid_cells *cells = &grid->cells;
    return wits_grid_sweep_is_clear(cells, cells_from_game(cells, from), cells_from_game(cells, to), radius);
}

bool wits_grid_passages_for(wits_grid *grid, double radius, const grid_passages **passages)
{
    grid_passages *table = radius > grid->cells.body_radius ? &grid->wider : &grid->passages;
    *passages = cells_are_plain(&grid->cells, radius) ? NULL : table;
    return !*passages || wits_grid_passages_open(&grid->memory, table, &grid->cells, radius);
}

typedef struct nearest_search {
    wits_vec3 point; /* in cells */
    double limit;    /* cells to the nearest so far, or the radius */
    nearest_cells found;
} nearest_search;

static void consider(nearest_search *search, const grid_cells *cells, wits_cell cell)
{
    cell_index at = cells_index(cells, cell);
    if (!cells_walkable(cells, at))
        return;
    double distance = vec_distance(search->point, wits_vec(cell.x + 0.5, cell.y + 0.5, 0));
    if (distance < search->limit - SLACK) {
        search->limit = distance;
        search->found.count = 0;
    }
    if (distance <= search->limit + SLACK && search->found.count < (int)COUNT_OF(search->found.at))
        search->found.at[search->found.count++] = at;
}

nearest_cells wits_grid_nearest_cells(const grid_cells *cells, wits_vec3 point, double radius)
{
    nearest_search search = {{point.x / cells->size, point.y / cells->size, 0}, radius / cells->size, {{0}, 0}};
    wits_cell middle = cells_around(cells, point, 0).low;
    int32_t rings = cells->width > cells->height ? cells->width : cells->height;
    consider(&search, cells, middle);
    for (int32_t ring = 1; ring < rings && ring - 0.5 <= search.limit + SLACK; ring++)
        for (int32_t along = -ring; along < ring; along++) {
            consider(&search, cells, wits_cell_of(middle.x + along, middle.y - ring));
            consider(&search, cells, wits_cell_of(middle.x + ring, middle.y + along));
            consider(&search, cells, wits_cell_of(middle.x - along, middle.y + ring));
            consider(&search, cells, wits_cell_of(middle.x - ring, middle.y - along));
        }
    return search.found;
}

bool wits_grid_nearest_walkable(const wits_grid *grid, wits_vec3 point, double radius, wits_cell *found)
{
    if (!grid || !vec_is_valid(point) || !(radius >= 0))
        return false;
    nearest_cells nearest = wits_grid_nearest_cells(&grid->cells, cells_from_game(&grid->cells, point), radius);
    if (nearest.count > 0 && found)
        *found = cells_cell(&grid->cells, nearest.at[0]);
    return nearest.count > 0;
}

/* A cell has one height, so someone beside a ledge may be inside a cell whose floor is on the other side of it. */
static cell_index cell_at_same_level(const grid_cells *cells, wits_vec3 point, cell_index at)
{
    if (!cells->uneven || !cells_exceed_step(cells, point.z, cells_floor(cells, at)))
        return at;
    cell_index best = at;
    double least = INFINITY;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        cell_index next = at + cells->steps[direction];
        double distance = vec_distance(point, cells_center(cells, cells_cell(cells, next), point.z));
        if (cells_walkable(cells, next) && !cells_exceed_step(cells, point.z, cells_floor(cells, next)) &&
            distance < least) {
            best = next;
            least = distance;
        }
    }
    return best;
}

/* The nearest cell that the body fits in and that is in plain reach of a walkable one, or 0. The limit is enough to get
 * out of a corner, and too little to get out of a passage that is narrower than the body. */
static cell_index cell_with_room(const grid_passages *passages, const grid_cells *cells, cell_index at)
{
    if (passages_fit(passages, cells, at))
        return at;
    wits_vec3 middle = cells_center(cells, cells_cell(cells, at), 0);
    double limit = 1.5 * (passages->radius + cells->size / 2);
    cell_box box = cells_around(cells, middle, limit);
    cell_index best = 0;
    for (int32_t y = box.low.y; y <= box.high.y; y++)
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            wits_vec3 there = cells_center(cells, wits_cell_of(x, y), 0);
            cell_index next = cells_index(cells, wits_cell_of(x, y));
            if (vec_distance(middle, there) < limit - SLACK * cells->size && passages_fit(passages, cells, next) &&
                wits_grid_sweep_is_clear(cells, middle, there, 0)) {
                best = next;
                limit = vec_distance(middle, there);
            }
        }
    return best;
}

nearest_cells wits_grid_cells_fitting(const grid_passages *passages, const grid_cells *cells, wits_vec3 point)
{
    cell_index at = cells_index_at(cells, point);
    cell_index level = at ? cell_at_same_level(cells, point, at) : 0;
    nearest_cells walkable =
        level != at && cells_walkable(cells, at) ? (nearest_cells){{level}, 1} : cells_walkable_for(cells, point);
    nearest_cells fitting = {{0}, 0};
    for (int i = 0; i < walkable.count; i++) {
        fitting.at[fitting.count] = cell_with_room(passages, cells, walkable.at[i]);
        fitting.count += fitting.at[fitting.count] != 0;
    }
    return fitting;
}

bool wits_grid_components_update(wits_grid *grid)
{
    const grid_passages *passages;
    return grid->regions.joined || (wits_grid_passages_for(grid, grid->cells.body_radius, &passages) &&
                                    wits_grid_regions_update(&grid->memory, &grid->regions, &grid->cells, passages));
}

uint32_t wits_grid_component(wits_grid *grid, wits_cell cell)
{
    if (!grid || !wits_grid_components_update(grid))
        return 0;
    return regions_component(&grid->regions, &grid->cells, cells_index(&grid->cells, cell));
}
