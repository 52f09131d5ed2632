/* Sweeping a round body over the cells, and the table of the steps that it can take. */
#include "grid/passages.h"

#include "core/base/vector.h"

#include <string.h>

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

/* Whether the body meets the side of a cell that starts at its lowest corner and runs along x or y. */
static bool sweep_meets_side(const sweep *body, wits_cell cell, bool along_x)
{
    sweep side = {wits_vec(cell.x, cell.y, 0), wits_vec(cell.x + along_x, cell.y + !along_x, 0), 0};
    double limit = body->radius * body->radius;
    if (squared_gap_to_line(side.from, body) < limit || squared_gap_to_line(side.to, body) < limit ||
        squared_gap_to_line(body->from, &side) < limit || squared_gap_to_line(body->to, &side) < limit)
        return true;
    wits_vec3 from = vec_sub(body->from, side.from);
    wits_vec3 to = vec_sub(body->to, side.from);
    double before = along_x ? from.y : from.x;
    double after = along_x ? to.y : to.x;
    if (before * after >= 0)
        return false;
    wits_vec3 crossing = vec_add(from, vec_scale(vec_sub(to, from), before / (before - after)));
    return fabs((along_x ? crossing.x : crossing.y) - 0.5) <= 0.5;
}

/* Looks at two sides of a walkable cell. The other two belong to its neighbours. */
static bool sweep_meets_ledge(const grid_cells *cells, const sweep *body, cell_index at, wits_cell cell)
{
    return (cells_have_ledge(cells, at, at - 1) && sweep_meets_side(body, cell, false)) ||
           (cells_have_ledge(cells, at, at - cells->stride) && sweep_meets_side(body, cell, true));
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
    int32_t first = line_or_ring(west, cells->width);
    cell_index row = (y + 1) * cells->stride + 1;
    for (int32_t x = first; x <= last; x++)
        if (!cells_walkable(cells, row + x) && sweep_meets_cell(body, wits_cell_of(x, y)))
            return false;
    for (int32_t x = first; cells->uneven && x <= last; x++)
        if (cells_walkable(cells, row + x) && sweep_meets_ledge(cells, body, row + x, wits_cell_of(x, y)))
            return false;
    return true;
}

bool wits_grid_sweep_is_clear(const grid_cells *cells, wits_vec3 from, wits_vec3 to, double radius)
{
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

uint8_t wits_grid_passages_find(const grid_cells *cells, cell_index at, double radius)
{
    wits_cell cell = cells_cell(cells, at);
    wits_vec3 middle = cells_center(cells, cell, 0);
    if (!cells_walkable(cells, at) || !wits_grid_sweep_is_clear(cells, middle, middle, radius))
        return PASSAGE_KNOWN;
    bool along_x = wits_grid_sweep_is_clear(cells, middle, wits_vec(middle.x + cells->size, middle.y, 0), radius);
    bool along_y = wits_grid_sweep_is_clear(cells, middle, wits_vec(middle.x, middle.y + cells->size, 0), radius);
    return (uint8_t)(PASSAGE_KNOWN | PASSAGE_FITS | along_x | along_y << 1);
}

bool wits_grid_passages_open(heap *memory, grid_passages *passages, const grid_cells *cells, double radius)
{
    if (!passages->ways)
        passages->ways = wits_heap_zalloc(memory, (size_t)cells->total);
    else if (passages->radius != radius)
        memset(passages->ways, 0, (size_t)cells->total);
    passages->radius = radius;
    return passages->ways != NULL;
}

void wits_grid_passages_forget(grid_passages *passages, const grid_cells *cells, wits_cell changed)
{
    if (!passages->ways)
        return;
    cell_box box = cells_around(cells, cells_center(cells, changed, 0), passages->radius + 2 * cells->size);
    for (int32_t y = box.low.y; y <= box.high.y; y++)
        memset(passages->ways + cells_index(cells, wits_cell_of(box.low.x, y)), 0,
               (size_t)box.high.x - (size_t)box.low.x + 1);
}
