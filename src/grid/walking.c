/* Where a body can stand, and where it can walk in a straight line. */
#include "grid/walking.h"

#include "core/base/vector.h"

/* In cells. A body that only touches an obstacle does not overlap it, whatever the rounding. */
#define SLACK 1e-6

bool wits_grid_is_walkable(const wits_grid *grid, wits_cell cell)
{
    return grid && cells_walkable(&grid->cells, cells_index(&grid->cells, cell));
}

/* Measured in cells, with z at 0. */
typedef struct sweep {
    wits_vec3 from, to;
    double radius;
} sweep;

static double squared_gap_to_cell(wits_vec3 point, wits_cell cell)
{
    wits_vec3 nearest = {clamp(point.x, cell.x, cell.x + 1), clamp(point.y, cell.y, cell.y + 1), 0};
    return vec_distance_squared(point, nearest);
}

static double squared_gap_to_line(wits_vec3 point, const sweep *body)
{
    wits_vec3 along = vec_sub(body->to, body->from);
    double squared_length = vec_dot(along, along);
    double share = squared_length > 0 ? clamp(vec_dot(vec_sub(point, body->from), along) / squared_length, 0, 1) : 0;
    return vec_distance_squared(point, vec_add(body->from, vec_scale(along, share)));
}

/* A separating axis test: along x, along y, and across the line. */
static bool line_meets_cell(const sweep *body, wits_cell cell)
{
    wits_vec3 half = vec_scale(vec_sub(body->to, body->from), 0.5);
    wits_vec3 apart = vec_sub(vec_add(body->from, half), wits_vec(cell.x + 0.5, cell.y + 0.5, 0));
    return fabs(apart.x) <= 0.5 + fabs(half.x) && fabs(apart.y) <= 0.5 + fabs(half.y) &&
           fabs(vec_cross(half, apart).z) <= 0.5 * (fabs(half.x) + fabs(half.y));
}

static bool sweep_meets_cell(const sweep *body, wits_cell cell)
{
    double limit = body->radius * body->radius;
    if (line_meets_cell(body, cell) || squared_gap_to_cell(body->from, cell) < limit ||
        squared_gap_to_cell(body->to, cell) < limit)
        return true;
    for (int32_t y = cell.y; y <= cell.y + 1; y++)
        for (int32_t x = cell.x; x <= cell.x + 1; x++)
            if (squared_gap_to_line(wits_vec(x, y, 0), body) < limit)
                return true;
    return false;
}

/* As line_within, but with the ring of wall. */
static int32_t line_or_ring(double position, int32_t count)
{
    return line_within(position + 1, count + 2) - 1;
}

/* Looks only at the stretch of the row that the body comes near. It moves toward greater y. */
static bool row_is_clear(const grid_cells *cells, const sweep *body, int32_t y)
{
    wits_vec3 along = vec_sub(body->to, body->from);
    double enters = along.y > 0 ? clamp((y - body->radius - body->from.y) / along.y, 0, 1) : 0;
    double leaves = along.y > 0 ? clamp((y + 1 + body->radius - body->from.y) / along.y, 0, 1) : 1;
    double west = body->from.x + along.x * (along.x > 0 ? enters : leaves) - body->radius;
    double east = body->from.x + along.x * (along.x > 0 ? leaves : enters) + body->radius;
    int32_t last = line_or_ring(east, cells->width);
    for (int32_t x = line_or_ring(west, cells->width); x <= last; x++)
        if (!cells_walkable(cells, (y + 1) * cells->stride + x + 1) && sweep_meets_cell(body, wits_cell_of(x, y)))
            return false;
    return true;
}

bool wits_grid_can_walk_straight(const wits_grid *grid, wits_vec3 from, wits_vec3 to, double radius)
{
    if (!grid || !is_between(radius, 0, WITS_MAX_COORDINATE))
        return false;
    const grid_cells *cells = &grid->cells;
    if (!cells_index_at(cells, from) || !cells_index_at(cells, to))
        return false;
    wits_vec3 a = {from.x / cells->size, from.y / cells->size, 0};
    wits_vec3 b = {to.x / cells->size, to.y / cells->size, 0};
    /* Even a body of no size does not slip between two cells that share a corner. */
    sweep body = {a.y <= b.y ? a : b, a.y <= b.y ? b : a, clamp(radius / cells->size - SLACK, SLACK, INFINITY)};
    int32_t last = line_or_ring(body.to.y + body.radius, cells->height);
    for (int32_t y = line_or_ring(body.from.y - body.radius, cells->height); y <= last; y++)
        if (!row_is_clear(cells, &body, y))
            return false;
    return true;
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
    nearest_cells nearest = wits_grid_nearest_cells(&grid->cells, point, radius);
    if (nearest.count > 0 && found)
        *found = cells_cell(&grid->cells, nearest.at[0]);
    return nearest.count > 0;
}

uint32_t wits_grid_component(wits_grid *grid, wits_cell cell)
{
    if (!grid || !wits_grid_regions_update(&grid->memory, &grid->regions, &grid->cells))
        return 0;
    return regions_component(&grid->regions, &grid->cells, cells_index(&grid->cells, cell));
}
