/* Raycasts. Both ends are snapped to integer units and the rest is exact, so a ray meets the same cells from either
 * end. No end lies on a cell's side, so a ray never runs along one: it crosses sides, or passes through corners. */
#include "grid/state.h"

#include "core/base/vector.h"
#include "support/specialised.h"

enum {
    UNIT = 1024 /* units per cell horizontally, and per metre vertically */
};

#define MAX_HEIGHT 1e6 /* metres; keeps every product within 64 bits */

/* Metres. A ray along the ground is not stopped by it, even if the game's positions are a little off. */
#define FLOOR_MARGIN (8.0 / UNIT)

/* Measured from the corner of the ring of wall, so never negative along the floor. */
typedef struct ray_end {
    int32_t x, y;
    double height;
} ray_end;

typedef struct ray {
    const grid_cells *cells;
    ray_end from, to;
} ray;

/* To the nearest unit inside the cell, so that the middle of a cell is exact at any cell size. */
static inline int32_t snap(int32_t line, double position)
{
    int32_t within = (int32_t)((position - line) * UNIT + 0.5);
    return (line + 1) * UNIT + within + (within == 0) - (within == UNIT);
}

static inline bool place_end(const grid_cells *cells, wits_vec3 point, ray_end *end)
{
    double x = point.x / cells->size;
    double y = point.y / cells->size;
    if (!cells_cover(cells, x, y) || !(fabs(point.z) <= WITS_MAX_COORDINATE))
        return false;
    *end = (ray_end){snap((int32_t)x, x), snap((int32_t)y, y), point.z};
    return true;
}

static inline const uint8_t *cell_of_end(const grid_cells *cells, const ray_end *end)
{
    return cells->bytes + (uint32_t)end->y / UNIT * (uint32_t)cells->stride + (uint32_t)end->x / UNIT;
}

static int64_t height_in_units(double height)
{
    return (int64_t)(clamp(height, -MAX_HEIGHT, MAX_HEIGHT) * UNIT);
}

/* Whether a ray that rises by `rise` from `from` to `to` has risen less than `limit` on reaching a column or row. */
static bool enters_below(int32_t from, int32_t to, int32_t line, int64_t rise, int64_t limit)
{
    int64_t run = to > from ? line * UNIT - from : from - (line + 1) * UNIT;
    return run <= 0 || run * rise < limit * abs(to - from);
}

/* The height under which a cell that is not opaque stops a ray. */
static double top_of(const grid_cells *cells, const uint8_t *cell)
{
    return cells_floor(cells, (cell_index)(cell - cells->bytes)) +
           (*cell & CELL_LOW ? cells->low_cover_height : -FLOOR_MARGIN);
}

/* The ray's lowest point over a cell is where it comes in from its lower end. */
static bool passes_low(const ray *line, const uint8_t *cell)
{
    bool rising = line->from.height <= line->to.height;
    const ray_end *lower = rising ? &line->from : &line->to;
    const ray_end *upper = rising ? &line->to : &line->from;
    int64_t base = height_in_units(lower->height);
    int64_t rise = height_in_units(upper->height) - base;
    int64_t limit = height_in_units(top_of(line->cells, cell)) - base;
    cell_index at = (cell_index)(cell - line->cells->bytes);
    return limit > 0 && enters_below(lower->x, upper->x, at % line->cells->stride, rise, limit) &&
           enters_below(lower->y, upper->y, at / line->cells->stride, rise, limit);
}

static inline bool blocks(const ray *line, const uint8_t *cell, bool is_uneven)
{
    return (is_uneven || *cell & (CELL_OPAQUE | CELL_LOW)) && (*cell & CELL_OPAQUE || passes_low(line, cell));
}

/* A ray through a corner touches two cells. One is enough to stop a shot; it takes both to stop sight. */
static inline const uint8_t *corner_blocker(const ray *line, wits_ray_kind kind, const uint8_t *a, const uint8_t *b,
                                            bool is_uneven)
{
    if (blocks(line, a, is_uneven))
        return kind != WITS_RAY_SIGHT || blocks(line, b, is_uneven) ? a : NULL;
    return kind != WITS_RAY_SIGHT && blocks(line, b, is_uneven) ? b : NULL;
}

/* The first cell between the ends' own that stops the ray, or NULL. */
SPECIALISED const uint8_t *follow_ray(const ray *line, wits_ray_kind kind, bool is_uneven)
{
    const uint8_t *cell = cell_of_end(line->cells, &line->from);
    const uint8_t *last = cell_of_end(line->cells, &line->to);
    if (cell == last)
        return NULL;
    int32_t across = line->to.x - line->from.x;
    int32_t down = line->to.y - line->from.y;
    ptrdiff_t step_x = across > 0 ? 1 : -1;
    ptrdiff_t step_y = down > 0 ? line->cells->stride : -line->cells->stride;
    int64_t to_column = (across > 0 ? -line->from.x : line->from.x) & (UNIT - 1);
    int64_t to_row = (down > 0 ? -line->from.y : line->from.y) & (UNIT - 1);
    int64_t per_column = (int64_t)abs(down) * UNIT;
    int64_t per_row = (int64_t)abs(across) * UNIT;
    /* How much later the ray meets the next column than the next row. */
    int64_t lag = to_column * abs(down) - to_row * abs(across);
    do {
        if (lag < 0) {
            cell += step_x;
            lag += per_column;
        } else if (lag > 0) {
            cell += step_y;
            lag -= per_row;
        } else {
            const uint8_t *blocker = corner_blocker(line, kind, cell + step_x, cell + step_y, is_uneven);
            if (blocker)
                return blocker;
            cell += step_x + step_y;
            lag = per_column - per_row;
        }
    } while (cell != last && !blocks(line, cell, is_uneven));
    return cell == last ? NULL : cell;
}

/* Each call has a constant, so that the loop over flat ground is compiled with no test for floors. */
static const uint8_t *first_blocker(const ray *line, wits_ray_kind kind)
{
    return line->cells->uneven ? follow_ray(line, kind, true) : follow_ray(line, kind, false);
}

static inline bool is_clear(const grid_cells *cells, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    ray line;
    line.cells = cells;
    return place_end(cells, from, &line.from) && place_end(cells, to, &line.to) && !first_blocker(&line, kind);
}

bool wits_grid_line_is_clear(const grid_cells *cells, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    return is_clear(cells, kind, from, to);
}

bool wits_grid_ray_is_clear(const wits_grid *grid, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    if (!grid)
        return false;
    const grid_cells *cells = &grid->cells;
    if (cells->is_moved)
        return wits_grid_line_is_clear(cells, kind, cells_from_game(cells, from), cells_from_game(cells, to));
    return is_clear(cells, kind, from, to);
}

/* The fraction of the segment at which a coordinate first lies between `low` and `high`. */
static double share_to_enter(double from, double to, double low, double high)
{
    if (from == to || is_between(from, low, high))
        return 0;
    return clamp(((from < low ? low : high) - from) / (to - from), 0, 1);
}

static wits_vec3 part_way(wits_vec3 from, wits_vec3 to, double share)
{
    return vec_add(from, vec_scale(vec_sub(to, from), share));
}

/* Cuts a ray short in the ring of wall, if it goes that far. */
static wits_vec3 clipped(const grid_cells *cells, wits_vec3 from, wits_vec3 to)
{
    double margin = cells->size / 2;
    double beyond_x = share_to_enter(to.x, from.x, -margin, cells->width * cells->size + margin);
    double beyond_y = share_to_enter(to.y, from.y, -margin, cells->height * cells->size + margin);
    double beyond = beyond_x > beyond_y ? beyond_x : beyond_y;
    return beyond > 0 ? part_way(from, to, 1 - beyond) : to;
}

/* Stops a few units short of the cell, so that what lands there is not inside it. */
static wits_vec3 point_of_impact(const grid_cells *cells, wits_vec3 from, wits_vec3 to, const uint8_t *blocker)
{
    wits_vec3 middle = cells_center(cells, cells_cell(cells, (cell_index)(blocker - cells->bytes)), 0);
    double reach = cells->size * (0.5 + 4.0 / UNIT);
    double share = share_to_enter(from.x, to.x, middle.x - reach, middle.x + reach);
    share = clamp(share_to_enter(from.y, to.y, middle.y - reach, middle.y + reach), share, 1);
    if (!(*blocker & CELL_OPAQUE))
        share = clamp(share_to_enter(from.z, to.z, -INFINITY, top_of(cells, blocker)), share, 1);
    return part_way(from, to, share);
}

wits_vec3 wits_grid_trace(const wits_grid *grid, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    ray line;
    if (!grid || !vec_is_valid(to) || !place_end(&grid->cells, cells_from_game(&grid->cells, from), &line.from))
        return from;
    const grid_cells *cells = line.cells = &grid->cells;
    wits_vec3 target = to;
    from = cells_from_game(cells, from);
    to = clipped(cells, from, cells_from_game(cells, to));
    double x = to.x / cells->size;
    double y = to.y / cells->size;
    line.to = (ray_end){snap((int32_t)floor(x), x), snap((int32_t)floor(y), y), to.z};
    const uint8_t *blocker = first_blocker(&line, kind);
    const uint8_t *last = cell_of_end(cells, &line.to);
    if (!blocker && last != cell_of_end(cells, &line.from) && blocks(&line, last, cells->uneven))
        blocker = last;
    if (!blocker && vec_equal(to, cells_from_game(cells, target)))
        return target;
    return cells_to_game(cells, blocker ? point_of_impact(cells, from, to, blocker) : to);
}
