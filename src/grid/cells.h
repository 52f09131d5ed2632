/* Cells: the terrain, one byte each, inside a ring of wall so that no step to a neighbour needs a bounds check.
 *
 * Inside the grid's code a point is in grid space: x and y are metres along the columns and rows from the origin, and z
 * is the game's own height. Public calls convert what they take and give. */
#ifndef WITS_GRID_CELLS_H
#define WITS_GRID_CELLS_H

#include <wits/grid.h>

#include <math.h>

/* A cell's byte holds these bits, and its wits_terrain above them. */
enum {
    CELL_IMPASSABLE = 1,
    CELL_OPAQUE = 2,
    CELL_LOW = 4,
    CELL_OPENING = 8, /* a door or a window, in any state */
    CELL_TERRAIN_SHIFT = 4
};

/* Straight directions come first, each a quarter turn from the last. Diagonal 4 + d lies between d and the next. */
enum {
    STRAIGHT_DIRECTIONS = 4,
    DIRECTIONS = 8
};

/* A cell's place in an array that includes the ring. 0 is in the ring, so it also stands for "off the grid". */
typedef int32_t cell_index;

typedef struct grid_cells {
    uint8_t *bytes;
    int32_t width, height;
    int32_t stride, total; /* with the ring */
    int32_t steps[DIRECTIONS];
    double size;             /* metres */
    double low_cover_height; /* metres */
    double step_height;      /* metres */
    double body_radius;      /* metres */
    wits_up_axis up;
    bool y_is_up;
    bool is_moved;    /* grid space differs from the game's */
    wits_vec3 corner; /* the origin, with its height as z */
    double *floors;   /* by cell; NULL until a height is set */
    int32_t uneven;   /* the number of floors that are not at the origin's height */
} grid_cells;

/* Puts the up axis of a point or direction in z. It is its own inverse. */
static inline wits_vec3 cells_upright(const grid_cells *cells, wits_vec3 vector)
{
    return cells->y_is_up ? wits_vec(vector.x, vector.z, vector.y) : vector;
}

static inline wits_vec3 cells_from_game(const grid_cells *cells, wits_vec3 point)
{
    if (!cells->is_moved)
        return point;
    point = cells_upright(cells, point);
    return wits_vec(point.x - cells->corner.x, point.y - cells->corner.y, point.z);
}

static inline wits_vec3 cells_to_game(const grid_cells *cells, wits_vec3 point)
{
    if (!cells->is_moved)
        return point;
    return cells_upright(cells, wits_vec(point.x + cells->corner.x, point.y + cells->corner.y, point.z));
}

static inline double cells_floor(const grid_cells *cells, cell_index at)
{
    return cells->uneven ? cells->floors[at] : cells->corner.z;
}

/* Whether two heights are more than a step apart. A step of exactly step_height can be climbed, whatever the
 * rounding. */
static inline bool cells_exceed_step(const grid_cells *cells, double a, double b)
{
    return fabs(a - b) > cells->step_height + 1e-6;
}

static inline bool cells_have_ledge(const grid_cells *cells, cell_index a, cell_index b)
{
    return cells_exceed_step(cells, cells_floor(cells, a), cells_floor(cells, b));
}

static inline wits_cell direction_offset(int direction)
{
    static const wits_cell offsets[DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    return offsets[direction];
}

/* The straight direction that many quarter turns on from a direction; of a diagonal, 0 and 1 give its two sides. */
static inline int direction_turned(int direction, int quarters)
{
    return (direction + quarters) & 3;
}

static inline cell_index cells_index(const grid_cells *cells, wits_cell cell)
{
    bool inside = cell.x >= 0 && cell.x < cells->width && cell.y >= 0 && cell.y < cells->height;
    return inside ? (cell.y + 1) * cells->stride + cell.x + 1 : 0;
}

static inline wits_cell cells_cell(const grid_cells *cells, cell_index at)
{
    return wits_cell_of(at % cells->stride - 1, at / cells->stride - 1);
}

/* Whether a position that is measured in cells is on the grid. False for NaN. */
static inline bool cells_cover(const grid_cells *cells, double x, double y)
{
    return x >= 0 && x < cells->width && y >= 0 && y < cells->height;
}

static inline cell_index cells_index_at(const grid_cells *cells, wits_vec3 point)
{
    double x = point.x / cells->size;
    double y = point.y / cells->size;
    return cells_cover(cells, x, y) ? ((int32_t)y + 1) * cells->stride + (int32_t)x + 1 : 0;
}

static inline wits_vec3 cells_center(const grid_cells *cells, wits_cell cell, double height)
{
    return wits_vec((cell.x + 0.5) * cells->size, (cell.y + 0.5) * cells->size, height);
}

/* The point that is `height` metres above the middle of a cell's floor. */
static inline wits_vec3 cells_above(const grid_cells *cells, wits_cell cell, double height)
{
    return cells_center(cells, cell, cells_floor(cells, cells->uneven ? cells_index(cells, cell) : 0) + height);
}

/* The middle of a cell's floor, in the game's coordinates. */
static inline wits_vec3 cells_position(const grid_cells *cells, wits_cell cell)
{
    return cells_to_game(cells, cells_above(cells, cell, 0));
}

/* The cells from `low` to `high`, both included. */
typedef struct cell_box {
    wits_cell low, high;
} cell_box;

static inline cell_box box_including(cell_box box, wits_cell cell)
{
    return (cell_box){{cell.x < box.low.x ? cell.x : box.low.x, cell.y < box.low.y ? cell.y : box.low.y},
                      {cell.x > box.high.x ? cell.x : box.high.x, cell.y > box.high.y ? cell.y : box.high.y}};
}

/* The column or row of a position that is measured in cells, kept below `count`. */
static inline int32_t line_within(double position, int32_t count)
{
    return position > 0 ? (position < count ? (int32_t)position : count - 1) : 0;
}

/* Holds every cell within `reach` metres of a point. */
static inline cell_box cells_around(const grid_cells *cells, wits_vec3 point, double reach)
{
    return (cell_box){{line_within((point.x - reach) / cells->size, cells->width),
                       line_within((point.y - reach) / cells->size, cells->height)},
                      {line_within((point.x + reach) / cells->size, cells->width),
                       line_within((point.y + reach) / cells->size, cells->height)}};
}

static inline wits_terrain cells_terrain(const grid_cells *cells, cell_index at)
{
    return (wits_terrain)(cells->bytes[at] >> CELL_TERRAIN_SHIFT);
}

static inline bool cells_walkable(const grid_cells *cells, cell_index at)
{
    return !(cells->bytes[at] & CELL_IMPASSABLE);
}

static inline bool cells_is_wall(const grid_cells *cells, cell_index at)
{
    return cells_terrain(cells, at) == WITS_TERRAIN_WALL;
}

static inline bool cells_is_opening(const grid_cells *cells, cell_index at)
{
    return (cells->bytes[at] & CELL_OPENING) != 0;
}

/* A diagonal step needs both cells beside it to be walkable too. */
static inline bool cells_can_step(const grid_cells *cells, cell_index at, int direction)
{
    return cells_walkable(cells, at + cells->steps[direction]) &&
           (direction < STRAIGHT_DIRECTIONS ||
            (cells_walkable(cells, at + cells->steps[direction_turned(direction, 0)]) &&
             cells_walkable(cells, at + cells->steps[direction_turned(direction, 1)])));
}

/* What a cell is regardless of whether it is open or shut: a door, a window or neither. */
typedef enum cell_fixture {
    FIXTURE_NONE,
    FIXTURE_WINDOW,
    FIXTURE_DOOR
} cell_fixture;

static inline cell_fixture cells_fixture(const grid_cells *cells, cell_index at)
{
    if (!cells_is_opening(cells, at))
        return FIXTURE_NONE;
    return cells_terrain(cells, at) <= WITS_TERRAIN_OPEN_WINDOW ? FIXTURE_WINDOW : FIXTURE_DOOR;
}

/* How open a cell is to sound. The cell is not a wall. */
static inline double cells_openness(const grid_cells *cells, cell_index at)
{
    if (cells_terrain(cells, at) == WITS_TERRAIN_WINDOW)
        return 0.5;
    return cells->bytes[at] & CELL_OPAQUE ? 0 : 1;
}

#endif
