/* Every call of the grid, on a floor of square rooms with a door in each wall and a light in each room. */
#include "benchmarks/growth/rows.h"

#include <wits/grid.h>

enum {
    ROOM = 8, /* cells, with one wall */
    USUAL_ROOMS_ACROSS = 6,
    MANY_ROOMS_ACROSS = 19
};

#define EACH_ROOM(expression) REPEAT(across *across, expression)
#define MIDDLE middle_of(across, i)
#define CELL wits_grid_cell_at(grid, MIDDLE)

static wits_vec3 middle_of(uint32_t across, uint32_t room)
{
    uint32_t row = room / across;
    return wits_vec((room % across + 0.5) * ROOM + 0.5, (row + 0.5) * ROOM + 0.5, 0);
}

static wits_cell cell_numbered(uint32_t across, uint32_t number)
{
    return wits_cell_of((int32_t)(number % (across * ROOM)), (int32_t)(number / (across * ROOM)));
}

static wits_terrain terrain_of(wits_cell cell)
{
    if (cell.x % ROOM && cell.y % ROOM)
        return WITS_TERRAIN_FLOOR;
    bool is_door = cell.x % ROOM + cell.y % ROOM == ROOM / 2 && cell.x > 0 && cell.y > 0;
    return is_door ? WITS_TERRAIN_CLOSED_DOOR : WITS_TERRAIN_WALL;
}

static void count_reading(wits_grid *grid, uint32_t across)
{
    wits_cell cell;
    wits_view view;
    wits_path_request request;
    const wits_path *path;
    const wits_area *area;
    wits_vec3 last = middle_of(across, across * across - 1);
    ONCE_VOID(wits_init_view(&view, sizeof view));
    ONCE_VOID(wits_init_path_request(&request, sizeof request));
    view.range = 4;
    request.from = middle_of(across, 0);
    request.to = last;
    ONCE(wits_grid_width(grid));
    ONCE(wits_grid_height(grid));
    ONCE(wits_grid_cell_size(grid) > 0);
    ONCE(wits_grid_origin(grid).x == 0);
    ONCE(wits_grid_up(grid) == WITS_UP_Z);
    ONCE(wits_grid_last_error(grid));
    ONCE(wits_grid_world(grid));
    ONCE(wits_grid_path_cost(grid, request.from, last) < INFINITY);
    ONCE(!wits_grid_find_path(grid, &request, &path));
    EACH_ROOM(wits_grid_cell_at(grid, MIDDLE).x > 0);
    EACH_ROOM(wits_grid_center(grid, CELL).x > 0);
    EACH_ROOM(wits_grid_terrain(grid, CELL) == WITS_TERRAIN_FLOOR);
    EACH_ROOM(wits_grid_is_walkable(grid, CELL));
    EACH_ROOM(wits_grid_component(grid, CELL));
    EACH_ROOM(wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, MIDDLE, last) || i + 1 < across * across);
    EACH_ROOM(wits_grid_trace(grid, WITS_RAY_FIRE, MIDDLE, last).x > 0);
    EACH_ROOM(wits_grid_can_walk_straight(grid, MIDDLE, MIDDLE, 0.3));
    EACH_ROOM(wits_grid_nearest_walkable(grid, MIDDLE, INFINITY, &cell));
    EACH_ROOM(!wits_grid_reachable_cells(grid, MIDDLE, 6, &area));
    EACH_ROOM(!wits_grid_audible_cells(grid, MIDDLE, 6, 0.5, &area));
    EACH_ROOM((view.eye = MIDDLE, !wits_grid_cells_in_view(grid, WITS_RAY_SIGHT, &view, &area)));
    EACH_ROOM(wits_grid_light_at(grid, MIDDLE) > 0);
    EACH_ROOM(wits_grid_light_is_on(grid, i + 1));
    EACH_ROOM(wits_grid_room_count(grid));
    EACH_ROOM(wits_grid_room(grid, i + 1));
    EACH_ROOM(wits_grid_room_at(grid, MIDDLE));
    EACH_ROOM(wits_grid_portal_count(grid));
    EACH_ROOM(wits_grid_portal(grid, i + 1));
    EACH_ROOM(wits_grid_cover_count(grid));
    EACH_ROOM(wits_grid_cover(grid, i + 1));
}

static bool open_west_door(wits_grid *grid, wits_vec3 middle)
{
    wits_cell door = wits_grid_cell_at(grid, wits_vec(middle.x - ROOM / 2.0, middle.y, 0));
    return door.x == 0 || !wits_grid_set_terrain(grid, door, WITS_TERRAIN_OPEN_DOOR);
}

void play_grid_calls(uint32_t scale)
{
    uint32_t across = scale == 1 ? USUAL_ROOMS_ACROSS : MANY_ROOMS_ACROSS;
    wits_grid_config config;
    wits_light light;
    wits_grid *grid = NULL;
    const void *bytes = NULL;
    size_t length = 0;
    crowd_game *game = crowd_begin("");
    crowd_load(game);
    ONCE_VOID(wits_init_grid_config(&config, sizeof config));
    ONCE_VOID(wits_init_light(&light, sizeof light));
    config.width = config.height = (int32_t)across * ROOM;
    config.ambient_light = 0;
    ONCE(grid = wits_grid_create(&config, NULL));
    REPEAT(across * across * ROOM * ROOM,
           !wits_grid_set_terrain(grid, cell_numbered(across, i), terrain_of(cell_numbered(across, i))));
    EACH_ROOM((light.position = MIDDLE, !wits_grid_add_light(grid, &light, NULL)));
    EACH_ROOM((light.position = MIDDLE, !wits_grid_set_light(grid, i + 1, &light)));
    EACH_ROOM(!wits_grid_switch_light(grid, i + 1, true));
    ONCE(!wits_grid_set_ambient_light(grid, 0));
    ONCE(!wits_grid_prepare(grid));
    ONCE(!wits_grid_sync(grid, game->ai));
    count_reading(grid, across);
    EACH_ROOM(open_west_door(grid, MIDDLE) && (i + 1 < across * across || !wits_grid_sync(grid, game->ai)));
    ONCE_VOID(wits_grid_reset_sync(grid));
    ONCE(!wits_grid_save(grid, &bytes, &length));
    ONCE(!wits_grid_load(grid, bytes, length));
    wits_grid_sampler sampler;
    wits_place_options options;
    ONCE_VOID(wits_init_grid_sampler(&sampler, sizeof sampler));
    ONCE_VOID(wits_init_place_options(&options, sizeof options));
    ONCE(!wits_grid_add_places(grid, game->ai, &options, NULL));
    EACH_ROOM(!wits_grid_set_floor_height(grid, CELL, 1));
    EACH_ROOM(wits_grid_floor_height(grid, CELL) == 1);
    ONCE(!wits_grid_fill(grid, &sampler));
    ONCE_VOID(wits_grid_destroy(grid));
    crowd_end(game);
}
