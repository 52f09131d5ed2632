/* Saving and loading a grid: its terrain, floor heights and lights, and the changes that are not yet synced to the
 * runtime. */
#include "grid/state.h"

#include "core/base/document.h"
#include "core/base/vector.h"

#include <stdio.h>

#define GRID_MAGIC "WITSGRID"

/* A stretch of cells of one terrain, row after row. */
typedef struct terrain_run {
    uint32_t terrain, length;
} terrain_run;

/* Likewise, of one floor height. */
typedef struct floor_run {
    double height;
    uint32_t length;
} floor_run;

typedef struct saved_grid {
    int32_t width, height;
    ARRAY(terrain_run) runs;
    ARRAY(floor_run) floors; /* none when every floor is at `base` */
    double base;             /* the height of the origin */
    grid_lights lights;
    grid_changes news;
} saved_grid;

static void serialize_run(archive *io, terrain_run *run)
{
    run->terrain = (uint32_t)serialize_enum(io, 1, run->terrain, TERRAIN_COUNT);
    wits_serialize_u32(io, 2, &run->length);
}

static void serialize_floor(archive *io, floor_run *run)
{
    wits_serialize_within(io, 1, &run->height, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE);
    wits_serialize_u32(io, 2, &run->length);
}

static void serialize_light(archive *io, grid_light *light)
{
    wits_serialize_point(io, 1, &light->position);
    wits_serialize_within(io, 2, &light->radius, 0, WITS_MAX_COORDINATE);
    wits_serialize_within(io, 3, &light->brightness, 0, 100);
    wits_serialize_bool(io, 4, &light->on);
}

static void serialize_told(archive *io, wits_portal *portal)
{
    wits_serialize_within(io, 1, &portal->openness, 0, 1);
}

static void serialize_cell(archive *io, unsigned field, wits_cell *cell)
{
    cell->x = (int32_t)wits_serialize_count(io, field, (uint64_t)cell->x, WITS_GRID_MAX_SIDE);
    cell->y = (int32_t)wits_serialize_count(io, field + 1, (uint64_t)cell->y, WITS_GRID_MAX_SIDE);
}

static void serialize_grid(document *whole, saved_grid *saved)
{
    archive *io = wits_serialize_chunk(whole, "GRID");
    grid_changes *news = &saved->news;
    wits_serialize_i32(io, 1, &saved->width);
    wits_serialize_i32(io, 2, &saved->height);
    SERIALIZE_EACH(io, 3, &saved->runs, WITS_GRID_MAX_CELLS, serialize_run);
    wits_serialize_within(io, 4, &saved->lights.ambient, 0, 1);
    SERIALIZE_EACH(io, 5, &saved->lights.all, WITS_GRID_MAX_LIGHTS, serialize_light);
    wits_serialize_bool(io, 6, &news->rooms);
    news->box_count = wits_serialize_list(io, 7, news->box_count, MAX_CHANGED_BOXES);
    for (cell_box *box = news->boxes; box < news->boxes + news->box_count; wits_serialize_end(io), box++) {
        serialize_cell(io, 1, &box->low);
        serialize_cell(io, 3, &box->high);
        wits_archive_require(io, box->low.x <= box->high.x && box->low.y <= box->high.y, "a box is inside out");
    }
    SERIALIZE_EACH(io, 8, &news->told, UINT32_MAX, serialize_told);
    SERIALIZE_EACH(io, 9, &saved->floors, WITS_GRID_MAX_CELLS, serialize_floor);
    wits_serialize_within(io, 10, &saved->base, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE);
    wits_serialize_chunk_end(whole);
}

static bool gather_runs(wits_grid *grid, saved_grid *saved)
{
    for (int32_t y = 0; y < saved->height; y++) {
        for (int32_t x = 0; x < saved->width; x++) {
            uint32_t terrain = wits_grid_terrain(grid, wits_cell_of(x, y));
            if (saved->runs.count > 0 && saved->runs.items[saved->runs.count - 1].terrain == terrain)
                saved->runs.items[saved->runs.count - 1].length++;
            else if (!array_push(&grid->memory, &saved->runs, ((terrain_run){terrain, 1})))
                return false;
        }
    }
    return true;
}

static bool gather_floors(wits_grid *grid, saved_grid *saved)
{
    for (int32_t at = 0; grid->cells.uneven && at < saved->width * saved->height; at++) {
        double height = wits_grid_floor_height(grid, wits_cell_of(at % saved->width, at / saved->width));
        if (saved->floors.count > 0 && saved->floors.items[saved->floors.count - 1].height == height)
            saved->floors.items[saved->floors.count - 1].length++;
        else if (!array_push(&grid->memory, &saved->floors, ((floor_run){height, 1})))
            return false;
    }
    return true;
}

wits_status wits_grid_save(wits_grid *grid, const void **bytes, size_t *length)
{
    if (!grid || !bytes || !length)
        return wits_grid_fail(grid, WITS_INVALID, "bytes or length is NULL");
    saved_grid saved = {.width = grid->cells.width,
                        .height = grid->cells.height,
                        .base = grid->cells.corner.z,
                        .lights = grid->lights,
                        .news = grid->news};
    document whole;
    wits_document_begin(&whole, GRID_MAGIC, NULL, &grid->saved);
    wits_archive_afford(&whole.io, gather_runs(grid, &saved) && gather_floors(grid, &saved));
    serialize_grid(&whole, &saved);
    array_free(&grid->memory, &saved.runs);
    array_free(&grid->memory, &saved.floors);
    bool fits = wits_document_finish(&whole, &grid->saved) == WITS_OK;
    *bytes = fits ? grid->saved.bytes : NULL;
    *length = fits ? grid->saved.length : 0;
    return fits ? WITS_OK : grid_out_of_memory(grid);
}

/* A save that is loaded into a grid with another origin moves with the origin. */
static double moved_height(const grid_cells *cells, const saved_grid *saved, double height)
{
    return clamp(height + (cells->corner.z - saved->base), -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE);
}

static void check_fit(wits_grid *grid, archive *io, saved_grid *saved)
{
    const grid_cells *cells = &grid->cells;
    if (saved->width != cells->width || saved->height != cells->height)
        wits_document_refuse(io, WITS_INVALID, "is of a grid of %ld by %ld cells, and this one is %ld by %ld",
                             (long)saved->width, (long)saved->height, (long)cells->width, (long)cells->height);
    uint64_t total = 0;
    for (uint32_t i = 0; i < saved->runs.count; i++)
        total += saved->runs.items[i].length;
    wits_archive_require(io, total == (uint64_t)cells->width * (uint64_t)cells->height, "its cells do not fill it");
    for (uint32_t i = 0; i < saved->floors.count; i++)
        total -= saved->floors.items[i].length;
    wits_archive_require(io, saved->floors.count == 0 || total == 0, "its floors do not fill it");
    for (uint32_t i = 0; i < saved->lights.all.count; i++)
        if (!cells_index_at(cells, saved->lights.all.items[i].position))
            wits_document_refuse(io, WITS_INVALID, "has a light that is off this grid: is its cell_size another?");
    if (archive_is_ok(io))
        wits_archive_afford(io, wits_grid_lights_file(grid, &saved->lights) &&
                                    (saved->floors.count == 0 || wits_grid_reserve_floors(grid)));
}

static void take_floors(wits_grid *grid, const saved_grid *saved)
{
    const grid_cells *cells = &grid->cells;
    floor_run flat = {saved->base, (uint32_t)(saved->width * saved->height)};
    const floor_run *run = saved->floors.count > 0 ? saved->floors.items : &flat;
    for (int32_t at = 0; cells->floors && at < saved->width * saved->height; run++) {
        double height = run->height == saved->base ? cells->corner.z : moved_height(cells, saved, run->height);
        for (uint32_t i = 0; i < run->length; i++, at++)
            wits_grid_set_floor_height(grid, wits_cell_of(at % saved->width, at / saved->width), height);
    }
}

/* Nothing here can fail. `saved` is left with the old lights and unsynced changes. */
static void take_over(wits_grid *grid, saved_grid *saved)
{
    int32_t at = 0;
    for (const terrain_run *run = saved->runs.items; run != END_OF(saved->runs.items, saved->runs.count); run++)
        for (uint32_t i = 0; i < run->length; i++, at++)
            wits_grid_set_terrain(grid, wits_cell_of(at % saved->width, at / saved->width), (wits_terrain)run->terrain);
    take_floors(grid, saved);
    for (uint32_t i = 0; i < saved->lights.all.count; i++)
        saved->lights.all.items[i].position.z =
            moved_height(&grid->cells, saved, saved->lights.all.items[i].position.z);
    saved_grid old = {.runs = saved->runs, .floors = saved->floors, .lights = grid->lights, .news = grid->news};
    grid->lights = saved->lights;
    grid->news = saved->news;
    *saved = old;
}

wits_status wits_grid_load(wits_grid *grid, const void *bytes, size_t length)
{
    if (!grid || (!bytes && length > 0))
        return wits_grid_fail(grid, WITS_INVALID, "bytes is NULL");
    saved_grid saved = {0};
    document whole;
    wits_document_open(&whole, GRID_MAGIC, "saved grid", &grid->memory, NULL, (byte_span){bytes, length});
    serialize_grid(&whole, &saved);
    check_fit(grid, &whole.io, &saved);
    wits_status status = wits_document_verdict(&whole);
    if (status == WITS_OK)
        take_over(grid, &saved);
    else
        (void)snprintf(grid->message, sizeof grid->message, "what was given %s", text_string(&whole.problem));
    array_free(&grid->memory, &saved.runs);
    array_free(&grid->memory, &saved.floors);
    array_free(&grid->memory, &saved.news.told);
    wits_grid_lights_dispose(&grid->memory, &saved.lights);
    wits_document_dispose(&whole);
    return status;
}
