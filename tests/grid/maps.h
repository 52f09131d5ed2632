/* Grids for tests: drawn, random, or from the outside data. */
#ifndef WITS_TESTS_GRID_MAPS_H
#define WITS_TESTS_GRID_MAPS_H

#include "helpers/folder.h"
#include "helpers/testing.h"
#include "level/level.h"
#include "support/hash.h"

#include <stdio.h>

static inline wits_grid *grid_alone(level *loaded)
{
    wits_grid *grid = loaded->grid;
    loaded->grid = NULL;
    level_dispose(loaded);
    return grid;
}

/* `config` may be NULL. */
static inline wits_grid *drawn_with(const char *drawing, const wits_grid_config *config)
{
    level loaded;
    assert_true(level_parse(&loaded, "drawing", drawing, strlen(drawing), config, NULL));
    return grid_alone(&loaded);
}

static inline wits_grid *drawn(const char *drawing)
{
    return drawn_with(drawing, NULL);
}

static inline const char *map_file(const char *name, const char *ending)
{
    char file[128];
    snprintf(file, sizeof file, "grids/%s%s", name, ending);
    return data_path(file);
}

static inline wits_grid *game_map(const char *name)
{
    level loaded;
    assert_true(level_load(&loaded, map_file(name, ".map"), NULL, NULL));
    return grid_alone(&loaded);
}

/* Half the time a wall, and otherwise anything. */
static inline wits_terrain random_terrain(random_stream *random)
{
    if (random_below(random, 2))
        return WITS_TERRAIN_WALL;
    return (wits_terrain)random_below(random, WITS_TERRAIN_LOCKED_DOOR + 1);
}

static inline wits_cell random_cell(random_stream *random, const wits_grid *grid)
{
    int32_t x = (int32_t)random_below(random, (uint32_t)wits_grid_width(grid));
    return wits_cell_of(x, (int32_t)random_below(random, (uint32_t)wits_grid_height(grid)));
}

/* Anywhere on the grid, up to 2.5 m high. */
static inline wits_vec3 random_point(random_stream *random, const wits_grid *grid)
{
    double x = random_fraction(random) * wits_grid_width(grid) * wits_grid_cell_size(grid);
    double y = random_fraction(random) * wits_grid_height(grid) * wits_grid_cell_size(grid);
    return wits_vec(x, y, random_fraction(random) * 2.5);
}

#define RANDOM_COVER_HEIGHT 1.25 /* exact in binary, for oracles that use whole numbers */

/* `clutter` is the share of cells that are not floor, roughly. */
static inline wits_grid *random_grid(random_stream *random, int32_t width, int32_t height, double cell_size,
                                     double clutter)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = width;
    config.height = height;
    config.cell_size = cell_size;
    config.low_cover_height = RANDOM_COVER_HEIGHT;
    wits_grid *grid = wits_grid_create(&config, NULL);
    assert_non_null(grid);
    for (int32_t i = 0; i < width * height; i++)
        if (random_fraction(random) < clutter)
            wits_grid_set_terrain(grid, wits_cell_of(i % width, i / width), random_terrain(random));
    return grid;
}

/* Above the middle of a cell of one metre. */
static inline wits_vec3 above(int32_t x, int32_t y, double height)
{
    return wits_vec(x + 0.5, y + 0.5, height);
}

static inline void set_cell(wits_grid *grid, int32_t x, int32_t y, wits_terrain terrain)
{
    assert_int_equal(wits_grid_set_terrain(grid, wits_cell_of(x, y), terrain), WITS_OK);
}

#define assert_point(point, expected_x, expected_y)                                                                    \
    (assert_near((point).x, expected_x, 1e-9), assert_near((point).y, expected_y, 1e-9))

#endif
