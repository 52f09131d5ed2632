/* Painting a map's tiles and shapes into its grid. Lengths are in cells. */
#include "level/tiled.h"

#include <math.h>
#include <stdlib.h>

static bool spend_cells(tiled_map *map, const tree_node *at, double cells)
{
    map->cells += cells;
    return map->cells <= TILED_MAX_CELLS ||
           tree_fail(&map->store, WITS_LIMIT, at, "a level's layers and shapes may cover %d cells in all",
                     TILED_MAX_CELLS);
}

bool tiled_add_stroke(tiled_map *map, const tiled_stroke *stroke)
{
    double tiles = (double)stroke->width * (double)stroke->height;
    if (tiles > WITS_GRID_MAX_CELLS)
        return tree_fail(&map->store, WITS_LIMIT, stroke->node,
                         "%.0f by %.0f tiles is over the limit of %d for a layer", (double)stroke->width,
                         (double)stroke->height, WITS_GRID_MAX_CELLS);
    tiled_stroke *copy = spend_cells(map, stroke->node, tiles) ? tree_allocate(&map->store, sizeof *copy) : NULL;
    if (!copy)
        return false;
    *copy = *stroke;
    *map->stroke_end = copy;
    map->stroke_end = &copy->next;
    return true;
}

/* By Tiled's column and row. What is off the grid is dropped. */
static void paint_cell(const level *loaded, int64_t column, int64_t row, wits_terrain terrain)
{
    int64_t x = column - loaded->origin.x;
    int64_t y = row - loaded->origin.y;
    if (x >= 0 && y >= 0 && x < wits_grid_width(loaded->grid) && y < wits_grid_height(loaded->grid))
        wits_grid_set_terrain(loaded->grid, wits_cell_of((int32_t)x, (int32_t)y), terrain);
}

static bool paint_gids(const tiled_map *map, const tiled_stroke *stroke, const uint32_t *gids, size_t count)
{
    level_layer *layer = &map->loaded->layers[stroke->layer];
    uint32_t known = 0;
    bool paints = false;
    wits_terrain terrain = WITS_TERRAIN_FLOOR;
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = gids[i] & ~TILED_FLIP_BITS;
        if (gid == 0)
            continue;
        layer->count++;
        layer->flipped += gid != gids[i];
        if (gid != known) {
            const tiled_tile *tile = tiled_find_tile(map, stroke->node, &map->numbering, gid, NULL);
            if (!tile)
                return false;
            known = gid;
            paints = tiled_terrain_in(tile->meaning, stroke->meaning, &terrain);
        }
        if (paints)
            paint_cell(map->loaded, stroke->x + (int64_t)i % stroke->width, stroke->y + (int64_t)i / stroke->width,
                       terrain);
    }
    return true;
}

static bool paint_tiles(const tiled_map *map, const tiled_stroke *stroke)
{
    size_t count = (size_t)(stroke->width * stroke->height);
    uint32_t *gids = malloc(count * sizeof *gids);
    if (!gids)
        return level_out_of_memory(map->store.reader);
    bool painted = tiled_decode(&map->store, stroke->node, gids, count) && paint_gids(map, stroke, gids, count);
    free(gids);
    return painted;
}

/* Each cell shares a side with the last, so that nothing sees or shoots through a slanting wall. */
static bool paint_line(tiled_map *map, const tiled_stroke *stroke, tiled_point from, tiled_point to)
{
    int64_t x = (int64_t)floor(from.x);
    int64_t y = (int64_t)floor(from.y);
    int64_t last_x = (int64_t)floor(to.x);
    int64_t last_y = (int64_t)floor(to.y);
    if (!spend_cells(map, stroke->node, (double)(llabs(last_x - x) + llabs(last_y - y) + 1)))
        return false;
    for (;;) {
        paint_cell(map->loaded, x, y, stroke->meaning.terrain);
        if (x == last_x && y == last_y)
            return true;
        double to_side = fabs((double)(x + (last_x > x)) - from.x) * fabs(to.y - from.y);
        double to_row = fabs((double)(y + (last_y > y)) - from.y) * fabs(to.x - from.x);
        if (y == last_y || (x != last_x && to_side < to_row))
            x += last_x > x ? 1 : -1;
        else
            y += last_y > y ? 1 : -1;
    }
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* A shape is scanned along the middle of each row, and then of each column, for which x and y change places. */
typedef struct scan {
    const tiled_stroke *stroke;
    bool is_down;
    wits_cell first, end; /* the grid, in Tiled's columns and rows */
    double *crossings;    /* room for one on each edge */
} scan;

static tiled_point scanned_point(const scan *across, size_t index)
{
    tiled_point point = across->stroke->points[index < across->stroke->point_count ? index : 0];
    return across->is_down ? (tiled_point){point.y, point.x} : point;
}

static void paint_scanned(const tiled_map *map, const scan *across, int64_t x, int64_t y)
{
    paint_cell(map->loaded, across->is_down ? y : x, across->is_down ? x : y, across->stroke->meaning.terrain);
}

/* The first column or row whose middle is at or past `at`, from `first` to `end`. */
static int64_t first_from(double at, int32_t first, int32_t end)
{
    return (int64_t)fmin(fmax(ceil(at - 0.5), first), end);
}

/* Where a shape slips between two middles it paints the cell that it is most in, so that a thin wall has no holes. */
static bool scan_line(tiled_map *map, const scan *across, int64_t line)
{
    double *crossings = across->crossings;
    double y = (double)line + 0.5;
    size_t count = 0;
    for (size_t i = 0; i < across->stroke->point_count; i++) {
        tiled_point a = scanned_point(across, i);
        tiled_point b = scanned_point(across, i + 1);
        if ((a.y <= y) != (b.y <= y))
            crossings[count++] = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    qsort(crossings, count, sizeof *crossings, compare_numbers);
    size_t work = across->stroke->point_count + 8 * count; /* sorting one costs about eight cells */
    for (size_t i = 0; i + 1 < count; i += 2) {
        int64_t x = first_from(crossings[i], across->first.x, across->end.x);
        int64_t end = first_from(crossings[i + 1], across->first.x, across->end.x);
        if (x == end && crossings[i + 1] > crossings[i])
            paint_scanned(map, across, (int64_t)floor((crossings[i] + crossings[i + 1]) / 2), line);
        for (; !across->is_down && x < end; x++, work++)
            paint_scanned(map, across, x, line);
    }
    return spend_cells(map, across->stroke->node, (double)work);
}

static bool scan_lines(tiled_map *map, const scan *across)
{
    double top = INFINITY;
    double bottom = -INFINITY;
    for (size_t i = 0; i < across->stroke->point_count; i++) {
        top = fmin(top, scanned_point(across, i).y);
        bottom = fmax(bottom, scanned_point(across, i).y);
    }
    int64_t end = first_from(bottom, across->first.y, across->end.y);
    for (int64_t line = first_from(top, across->first.y, across->end.y); line < end; line++)
        if (!scan_line(map, across, line))
            return false;
    return true;
}

/* Paints the cells whose middles are inside. */
static bool fill(tiled_map *map, const tiled_stroke *stroke)
{
    wits_cell first = map->loaded->origin;
    wits_cell end = {first.x + wits_grid_width(map->loaded->grid), first.y + wits_grid_height(map->loaded->grid)};
    double *crossings = malloc((stroke->point_count + 1) * sizeof *crossings);
    if (!crossings)
        return level_out_of_memory(map->store.reader);
    bool filled = scan_lines(map, &(scan){stroke, false, first, end, crossings}) &&
                  scan_lines(map, &(scan){stroke, true, {first.y, first.x}, {end.y, end.x}, crossings});
    free(crossings);
    return filled;
}

static bool paint_shape(tiled_map *map, const tiled_stroke *stroke)
{
    if (stroke->is_closed)
        return fill(map, stroke);
    for (size_t i = 0; i < stroke->point_count; i++)
        if (!paint_line(map, stroke, stroke->points[i], stroke->points[i + (i + 1 < stroke->point_count)]))
            return false;
    return true;
}

bool tiled_paint(tiled_map *map)
{
    for (const tiled_stroke *stroke = map->strokes; stroke; stroke = stroke->next)
        if (!(stroke->points ? paint_shape(map, stroke) : paint_tiles(map, stroke)))
            return false;
    return true;
}
