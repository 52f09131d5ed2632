/* A grid's state. Only the cells and the lights are primary data. The rest is derived from the cells on first use. */
#ifndef WITS_GRID_STATE_H
#define WITS_GRID_STATE_H

#include "core/base/archive.h"
#include "grid/jumps.h"
#include "grid/rays.h"
#include "grid/regions.h"
#include "grid/rooms.h"

typedef struct grid_light {
    wits_vec3 position; /* in grid space */
    double radius, brightness;
    bool on;
} grid_light;

typedef ARRAY(uint32_t) light_list;

typedef struct grid_lights {
    ARRAY(grid_light) all;
    ARRAY(light_list) blocks; /* for each square of cells, the lights that may reach it, in order; or none at all */
    double ambient;
} grid_lights;

enum {
    MAX_CHANGED_BOXES = 16
};

/* The changes that wits_grid_sync has not yet passed to the runtime. */
typedef struct grid_changes {
    bool rooms;
    cell_box boxes[MAX_CHANGED_BOXES];
    uint32_t box_count;
    ARRAY(wits_portal) told; /* the portals as the runtime has them */
} grid_changes;

struct wits_grid {
    heap memory;
    grid_cells cells;
    grid_lights lights;

    grid_search search;
    grid_jumps jumps;
    grid_passages passages; /* for the grid's own body */
    grid_passages wider;    /* for the latest request with a wider one */
    grid_regions regions;
    grid_rooms rooms;
    ARRAY(wits_cover_info) cover;
    bool cover_found;

    wits_world world;
    grid_changes news;

    /* The results of the last queries, which the caller may still be reading. */
    wits_path path;
    ARRAY(wits_cell) path_cells;
    ARRAY(wits_vec3) path_points;
    wits_area area;
    ARRAY(wits_cell) area_cells;
    ARRAY(double) area_distances;
    wits_place_list places;
    ARRAY(wits_id) place_ids;
    archive saved;
    char message[160];
};

/* Stores the message for wits_grid_last_error, and returns `status`. */
wits_status wits_grid_fail(wits_grid *grid, wits_status status, const char *message);

static inline wits_status grid_out_of_memory(wits_grid *grid)
{
    return wits_grid_fail(grid, WITS_OUT_OF_MEMORY, "out of memory");
}

/* False for NaN. */
static inline bool is_between(double number, double low, double high)
{
    return number >= low && number <= high;
}

/* Makes room for floor heights, after which setting one cannot fail. False when out of memory. */
bool wits_grid_reserve_floors(wits_grid *grid);
/* The cheapest route's metres plus its penalties, with the request's defaults for what a query does not give. */
double wits_grid_query_cost(wits_grid *grid, const wits_path_query *query);

void wits_grid_lights_dispose(heap *memory, grid_lights *lights);
/* Adds lights that are in no block yet to their blocks. Both return false when out of memory. */
bool wits_grid_lights_file(wits_grid *grid, grid_lights *lights);
bool wits_grid_cover_update(wits_grid *grid);

#endif
