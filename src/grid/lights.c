/* Lights. Each is listed in the blocks of cells that it may reach, so a point asks only those nearby. */
#include "grid/state.h"

#include "core/base/sized.h"
#include "core/base/vector.h"

enum {
    BLOCK_SIDE = 16 /* cells */
};

void wits_grid_lights_dispose(heap *memory, grid_lights *lights)
{
    for (uint32_t i = 0; i < lights->blocks.count; i++)
        array_free(memory, &lights->blocks.items[i]);
    array_free(memory, &lights->blocks);
    array_free(memory, &lights->all);
}

static uint32_t block_index(const grid_cells *cells, int32_t column, int32_t row)
{
    return (uint32_t)(row * (cells->width / BLOCK_SIDE + 1) + column);
}

typedef enum block_change {
    MAKE_ROOM,
    ENTER,
    LEAVE
} block_change;

/* Lists stay in order, so that the sum at a point does not depend on which light moved last. */
static bool change_block(heap *memory, light_list *list, block_change change, uint32_t index)
{
    if (change == MAKE_ROOM)
        return array_reserve(memory, list, (size_t)list->count + 1);
    uint32_t place = list->count;
    while (place > 0 && list->items[place - 1] >= index)
        place--;
    if (change == LEAVE) {
        array_remove(list, place);
        return true;
    }
    memmove(list->items + place + 1, list->items + place, (list->count++ - place) * sizeof *list->items);
    list->items[place] = index;
    return true;
}

/* Only MAKE_ROOM can fail. */
static bool change_blocks(wits_grid *grid, grid_lights *lights, const grid_light *light, block_change change,
                          uint32_t index)
{
    cell_box box = cells_around(&grid->cells, light->position, light->radius);
    for (int32_t row = box.low.y / BLOCK_SIDE; row <= box.high.y / BLOCK_SIDE; row++)
        for (int32_t column = box.low.x / BLOCK_SIDE; column <= box.high.x / BLOCK_SIDE; column++)
            if (!change_block(&grid->memory, &lights->blocks.items[block_index(&grid->cells, column, row)], change,
                              index))
                return false;
    return true;
}

static bool file_light(wits_grid *grid, grid_lights *lights, const grid_light *light, uint32_t index)
{
    uint32_t block_count = block_index(&grid->cells, 0, grid->cells.height / BLOCK_SIDE + 1);
    if (!array_reserve(&grid->memory, &lights->blocks, block_count))
        return false;
    lights->blocks.count = block_count;
    return change_blocks(grid, lights, light, MAKE_ROOM, index) && change_blocks(grid, lights, light, ENTER, index);
}

bool wits_grid_lights_file(wits_grid *grid, grid_lights *lights)
{
    bool fits = true;
    for (uint32_t i = 0; fits && i < lights->all.count; i++)
        fits = file_light(grid, lights, &lights->all.items[i], i);
    return fits;
}

static wits_status read_light(wits_grid *grid, const wits_light *given, grid_light *light)
{
    wits_light ours = wits_default_light();
    if (!sized_read(&ours, sizeof ours, given))
        return wits_grid_fail(grid, WITS_INVALID, "light must come from wits_default_light()");
    ours.position = cells_from_game(&grid->cells, ours.position);
    if (!vec_is_valid(ours.position) || !cells_index_at(&grid->cells, ours.position))
        return wits_grid_fail(grid, WITS_INVALID, "light.position is not on the grid");
    if (!is_between(ours.radius, 0, WITS_MAX_COORDINATE))
        return wits_grid_fail(grid, WITS_INVALID, "light.radius must be finite, and 0 or more");
    if (!is_between(ours.brightness, 0, 100))
        return wits_grid_fail(grid, WITS_INVALID, "light.brightness must be from 0 to 100");
    *light = (grid_light){ours.position, ours.radius, ours.brightness, true};
    return WITS_OK;
}

wits_status wits_grid_add_light(wits_grid *grid, const wits_light *light, uint32_t *number)
{
    grid_light added = {0};
    if (!grid || read_light(grid, light, &added) != WITS_OK)
        return WITS_INVALID;
    grid_lights *lights = &grid->lights;
    uint32_t index = lights->all.count;
    if (index == WITS_GRID_MAX_LIGHTS)
        return wits_grid_fail(grid, WITS_LIMIT, "the grid already has WITS_GRID_MAX_LIGHTS lights");
    if (!array_reserve(&grid->memory, &lights->all, index + 1) || !file_light(grid, lights, &added, index))
        return grid_out_of_memory(grid);
    lights->all.items[lights->all.count++] = added;
    if (number)
        *number = index + 1;
    return WITS_OK;
}

static bool has_light(const wits_grid *grid, uint32_t number)
{
    return grid && number >= 1 && number <= grid->lights.all.count;
}

wits_status wits_grid_set_light(wits_grid *grid, uint32_t number, const wits_light *light)
{
    if (!has_light(grid, number))
        return wits_grid_fail(grid, WITS_INVALID, "number names no light");
    grid_light *old = &grid->lights.all.items[number - 1];
    grid_light changed = {0};
    if (read_light(grid, light, &changed) != WITS_OK)
        return WITS_INVALID;
    if (!change_blocks(grid, &grid->lights, &changed, MAKE_ROOM, number - 1))
        return grid_out_of_memory(grid);
    change_blocks(grid, &grid->lights, old, LEAVE, number - 1);
    change_blocks(grid, &grid->lights, &changed, ENTER, number - 1);
    changed.on = old->on;
    *old = changed;
    return WITS_OK;
}

wits_status wits_grid_switch_light(wits_grid *grid, uint32_t number, bool on)
{
    if (!has_light(grid, number))
        return wits_grid_fail(grid, WITS_INVALID, "number names no light");
    grid->lights.all.items[number - 1].on = on;
    return WITS_OK;
}

bool wits_grid_light_is_on(const wits_grid *grid, uint32_t number)
{
    return has_light(grid, number) && grid->lights.all.items[number - 1].on;
}

wits_status wits_grid_set_ambient_light(wits_grid *grid, double level)
{
    if (!grid || !is_between(level, 0, 1))
        return wits_grid_fail(grid, WITS_INVALID, "level must be from 0 to 1");
    grid->lights.ambient = level;
    return WITS_OK;
}

double wits_grid_light_at(const wits_grid *grid, wits_vec3 point)
{
    if (!grid)
        return 0;
    point = cells_from_game(&grid->cells, point);
    cell_index at = cells_index_at(&grid->cells, point);
    if (!at)
        return 0;
    double level = grid->lights.ambient;
    if (grid->lights.blocks.count == 0)
        return level;
    wits_cell cell = cells_cell(&grid->cells, at);
    const light_list *nearby =
        &grid->lights.blocks.items[block_index(&grid->cells, cell.x / BLOCK_SIDE, cell.y / BLOCK_SIDE)];
    for (uint32_t i = 0; i < nearby->count && level < 1; i++) {
        const grid_light *light = &grid->lights.all.items[nearby->items[i]];
        double distance = vec_length(wits_vec(point.x - light->position.x, point.y - light->position.y, 0));
        if (light->on && distance < light->radius &&
            wits_grid_line_is_clear(&grid->cells, WITS_RAY_SIGHT, light->position, point))
            level += light->brightness * (1 - distance / light->radius);
    }
    return clamp(level, 0, 1);
}
