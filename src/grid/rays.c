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

typedef struct ray {
    const grid_cells *cells;
    ray_end from, to;
} ray;

/* Takes a position in cells, times 2 * UNIT and rounded down. It goes to the nearest unit inside the cell, so that the
 * middle of a cell is exact at any cell size. */
static inline int32_t snap(int32_t half_units)
{
    int32_t nearest = (half_units + 2 * UNIT + 1) >> 1;
    if (nearest & (UNIT - 1))
        return nearest;
    return half_units & 1 ? nearest - 1 : nearest + 1;
}

SPECIALISED bool place_end(const grid_cells *cells, wits_vec3 point, ray_end *end)
{
    double x = point.x / cells->size;
    double y = point.y / cells->size;
    if (!cells_cover(cells, x, y) || !(fabs(point.z) <= WITS_MAX_COORDINATE))
        return false;
    *end = (ray_end){snap((int32_t)(x * (2 * UNIT))), snap((int32_t)(y * (2 * UNIT))), point.z};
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

/* A quick test that most cells fail. It takes the bytes of one cell, or of several combined with `|`. */
static inline bool may_block(uint8_t bits, bool is_uneven)
{
    return is_uneven || bits & (CELL_OPAQUE | CELL_LOW);
}

static inline bool blocks(const ray *line, const uint8_t *cell, bool is_uneven)
{
    return may_block(*cell, is_uneven) && (*cell & CELL_OPAQUE || passes_low(line, cell));
}

/* A ray that leaves a cell through its corner touches two others. One is enough to stop a shot; it takes both to stop
 * sight. */
static const uint8_t *corner_blocker(const ray *line, wits_ray_kind kind, const uint8_t *cell)
{
    bool is_uneven = line->cells->uneven;
    const uint8_t *a = cell + (line->to.x > line->from.x ? 1 : -1);
    const uint8_t *b = cell + (line->to.y > line->from.y ? line->cells->stride : -line->cells->stride);
    if (blocks(line, a, is_uneven))
        return kind != WITS_RAY_SIGHT || blocks(line, b, is_uneven) ? a : NULL;
    return kind != WITS_RAY_SIGHT && blocks(line, b, is_uneven) ? b : NULL;
}

/* A ray's course along x or y. */
typedef struct ray_axis {
    ptrdiff_t step;  /* to the next cell */
    int64_t length;  /* units */
    int64_t to_side; /* units from the start to the first side that it crosses */
    int32_t sides;   /* that it crosses */
} ray_axis;

static inline ray_axis axis_between(int32_t from, int32_t to, ptrdiff_t step)
{
    int32_t cells = (int32_t)((uint32_t)to / UNIT) - (int32_t)((uint32_t)from / UNIT);
    return to > from ? (ray_axis){step, to - from, -from & (UNIT - 1), cells}
                     : (ray_axis){-step, from - to, from & (UNIT - 1), -cells};
}

/* The ray crosses at most one side of the minor axis between two of the major axis. One that it crosses after the last
 * of those leads into the last cell, which never blocks. */
SPECIALISED const uint8_t *follow_ray(const ray *line, wits_ray_kind kind, ray_axis major, ray_axis minor,
                                      bool is_uneven)
{
    const uint8_t *cell = cell_of_end(line->cells, &line->from);
    /* How much later the ray meets the next side of the major axis than that of the minor. */
    int64_t lag = major.to_side * minor.length - minor.to_side * major.length;
    for (int32_t left = major.sides; left > 0; left--) {
        if (lag >= 0) {
            if (lag > 0) {
                if (blocks(line, cell + minor.step, is_uneven))
                    return cell + minor.step;
            } else if (may_block(cell[major.step] | cell[minor.step], is_uneven)) {
                const uint8_t *blocker = corner_blocker(line, kind, cell);
                if (blocker)
                    return blocker;
            }
            cell += minor.step;
            lag -= major.length * UNIT;
        }
        cell += major.step;
        lag += minor.length * UNIT;
        if (blocks(line, cell, is_uneven))
            return cell == cell_of_end(line->cells, &line->to) ? NULL : cell;
    }
    return NULL;
}

/* The first cell between the ends' own that stops the ray, or NULL. Each call of follow_ray has a constant, so that the
 * loop over flat ground is compiled with no test for floors. */
SPECIALISED const uint8_t *first_blocker(const ray *line, wits_ray_kind kind)
{
    ray_axis x = axis_between(line->from.x, line->to.x, 1);
    ray_axis y = axis_between(line->from.y, line->to.y, line->cells->stride);
    bool is_steep = y.length > x.length;
    if (line->cells->uneven)
        return follow_ray(line, kind, is_steep ? y : x, is_steep ? x : y, true);
    return is_steep ? follow_ray(line, kind, y, x, false) : follow_ray(line, kind, x, y, false);
}

bool wits_grid_line_is_clear(const grid_cells *cells, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    ray line;
    line.cells = cells;
    return place_end(cells, from, &line.from) && place_end(cells, to, &line.to) && !first_blocker(&line, kind);
}

bool wits_grid_ray_is_clear(const wits_grid *grid, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    return grid && wits_grid_line_is_clear(&grid->cells, kind, cells_from_game(&grid->cells, from),
                                           cells_from_game(&grid->cells, to));
}

bool wits_grid_place_eye(const grid_cells *cells, wits_vec3 point, ray_end *eye)
{
    return place_end(cells, point, eye);
}

bool wits_grid_sees_cell(const grid_cells *cells, const ray_end *eye, wits_cell cell, double height)
{
    const ray line = {cells, *eye, {(cell.x + 1) * UNIT + UNIT / 2, (cell.y + 1) * UNIT + UNIT / 2, height}};
    return fabs(height) <= WITS_MAX_COORDINATE && !first_blocker(&line, WITS_RAY_SIGHT);
}

/* An observer's rays come one after another, so they share the work on their start. */
void wits_grid_cast_rays(const grid_cells *cells, wits_ray *rays, size_t count, size_t stride)
{
    ray line = {.cells = cells};
    wits_vec3 start = {NAN, NAN, NAN};
    bool starts_inside = false;
    for (size_t i = 0; i < count; i++) {
        wits_ray *asked = WITS_AT(wits_ray, rays, stride, i);
        if (!vec_equal(asked->from, start)) {
            start = asked->from;
            starts_inside = place_end(cells, cells_from_game(cells, start), &line.from);
        }
        bool is_clear = starts_inside && place_end(cells, cells_from_game(cells, asked->to), &line.to) &&
                        !first_blocker(&line, asked->kind);
        asked->answer = is_clear ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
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
    line.to = (ray_end){snap((int32_t)floor(x * (2 * UNIT))), snap((int32_t)floor(y * (2 * UNIT))), to.z};
    const uint8_t *blocker = first_blocker(&line, kind);
    const uint8_t *last = cell_of_end(cells, &line.to);
    if (!blocker && last != cell_of_end(cells, &line.from) && blocks(&line, last, cells->uneven))
        blocker = last;
    if (!blocker && vec_equal(to, cells_from_game(cells, target)))
        return target;
    return cells_to_game(cells, blocker ? point_of_impact(cells, from, to, blocker) : to);
}
