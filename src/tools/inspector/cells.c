/* The cells that an agent can see, hear and shoot. */
#include "inspector/cells.h"

#include "common/picture.h"

#include <wits/wits.h>

#include <math.h>
#include <string.h>

/* Metres. */
#define LOUDEST 20.0
#define SHOT_RANGE 30.0
#define STANDING 1.5
#define CROUCHING 0.9
/* A limit in cells, so that a fine grid or very long sight does not stall the game. */
#define WIDEST 64
/* The `muffle` of a stimulus that does not set one. */
#define MUFFLE 0.5

/* A ray reaches the wall that it ends in, but nobody stands there. */
static void add_cell(packet *out, const wits_grid *grid, wits_cell cell, double value)
{
    if (wits_grid_terrain(grid, cell) != WITS_TERRAIN_WALL)
        packet_add(out, RECORD_CELL, (const double[]){cell.x, cell.y, value}, 3);
}

static void add_seen(packet *out, wits_runtime *runtime, wits_id agent, wits_grid *grid, const unsigned char *light,
                     const wits_view *view)
{
    const wits_area *area;
    if (wits_grid_cells_in_view(grid, WITS_RAY_SIGHT, view, &area) != WITS_OK)
        return;
    for (const wits_cell *cell = area->cells; cell && cell < area->cells + area->count; cell++) {
        double lit = light[(size_t)cell->y * (size_t)wits_grid_width(grid) + (size_t)cell->x] / 255.0;
        double strength = wits_sight_strength(runtime, agent, wits_grid_center(grid, *cell), lit);
        if (strength > 0)
            add_cell(out, grid, *cell, strength);
    }
}

static void add_heard(packet *out, wits_grid *grid, wits_vec3 ear, double keenness, double widest)
{
    const wits_area *area;
    if (keenness <= 0 || wits_grid_audible_cells(grid, ear, fmin(LOUDEST * keenness, widest), MUFFLE, &area) != WITS_OK)
        return;
    for (size_t i = 0; i < area->count; i++)
        add_cell(out, grid, area->cells[i], fmax(area->distances[i] / keenness, 0.01));
}

static void add_shot(packet *out, wits_grid *grid, const wits_view *view)
{
    const wits_area *area;
    if (wits_grid_cells_in_view(grid, WITS_RAY_FIRE, view, &area) != WITS_OK)
        return;
    for (const wits_cell *cell = area->cells; cell && cell < area->cells + area->count; cell++) {
        wits_vec3 low = picture_raise(grid, wits_grid_center(grid, *cell), CROUCHING);
        add_cell(out, grid, *cell, 1 + wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, view->eye, low));
    }
}

void cells_add(packet *out, wits_runtime *runtime, wits_id agent, const char *sense, wits_grid *grid,
               const unsigned char *light)
{
    if (!*sense || !grid || !light || !wits_exists(runtime, agent))
        return;
    wits_table *described = wits_describe(runtime, agent);
    wits_value eye = wits_table_get(described, "eye");
    if (eye.type != WITS_NIL) {
        double widest = WIDEST * wits_grid_cell_size(grid);
        bool sees = strcmp(sense, "see") == 0;
        wits_view view = wits_default_view();
        view.eye = picture_raise(grid, wits_table_get(described, "position").as.vector, wits_to_number(eye, 0));
        view.range = fmin(sees ? wits_to_number(wits_table_get(described, "sight_range"), 0) : SHOT_RANGE, widest);
        view.target_height = STANDING;
        if (sees)
            add_seen(out, runtime, agent, grid, light, &view);
        else if (strcmp(sense, "hear") == 0)
            add_heard(out, grid, view.eye, wits_to_number(wits_table_get(described, "hearing"), 0), widest);
        else if (strcmp(sense, "shoot") == 0)
            add_shot(out, grid, &view);
    }
    wits_table_release(described);
}
