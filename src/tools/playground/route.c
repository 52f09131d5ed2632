/* The level as a director needs it: the shortest way from start to finish, and the floor round it as spawn points. */
#include "playground/route.h"

#include "playground/internal.h"

#include <stdlib.h>

static const double sampling = 0.4; /* cells between the points of the route from which the floor is flooded */

/* Cells in the order that the flood reached them. Each has the progress of the part of the route that it was reached
 * from, so a room counts as being where its door is, whatever lies behind its walls. */
typedef struct flood {
    game *play;
    struct flooded {
        wits_vec3 position;
        double progress;
        int steps;
    } * cells;
    size_t count;
    bool *is_reached; /* by cell */
} flood;

static void reach(flood *water, wits_cell cell, double progress, int steps)
{
    const wits_grid *grid = water->play->grid;
    if (!wits_grid_is_walkable(grid, cell) || water->count == WITS_MAX_SPAWN_POINTS)
        return;
    bool *is_reached = &water->is_reached[(size_t)cell.y * (size_t)wits_grid_width(grid) + (size_t)cell.x];
    if (!*is_reached)
        water->cells[water->count++] = (struct flooded){wits_grid_center(grid, cell), progress, steps};
    *is_reached = true;
}

static wits_cell neighbour(wits_cell cell, int side)
{
    return wits_cell_of(cell.x + (side == 0) - (side == 1), cell.y + (side == 2) - (side == 3));
}

static void flood_from(flood *water, const wits_vec3 *route, size_t corners)
{
    const game *play = water->play;
    double cell_size = wits_grid_cell_size(play->grid);
    double progress = 0;
    for (size_t i = 1; i < corners; i++) {
        point from = point_under(route[i - 1]);
        point direction = point_direction(from, point_under(route[i]), (point){1, 0});
        double length = point_distance(from, point_under(route[i]));
        for (int k = 0; k * sampling * cell_size <= length; k++)
            reach(water, cell_under(play, point_along(from, direction, k * sampling * cell_size)),
                  progress + k * sampling * cell_size, 0);
        progress += length;
    }
    for (size_t i = 0; i < water->count; i++) {
        struct flooded from = water->cells[i];
        for (int side = 0; side < 4 && from.steps * cell_size < play->rules->director.breadth; side++)
            reach(water, neighbour(wits_grid_cell_at(play->grid, from.position), side), from.progress, from.steps + 1);
    }
}

static bool is_open_ground(const game *play, wits_vec3 position)
{
    double safe = play->rules->director.safe;
    return wits_grid_terrain(play->grid, wits_grid_cell_at(play->grid, position)) == WITS_TERRAIN_FLOOR &&
           point_distance(point_under(position), play->route.start) > safe &&
           point_distance(point_under(position), play->route.finish) > safe;
}

static bool is_by_a_wall(const game *play, wits_vec3 position)
{
    for (int side = 0; side < 4; side++)
        if (!wits_grid_is_walkable(play->grid, neighbour(wits_grid_cell_at(play->grid, position), side)))
            return true;
    return false;
}

/* Drops the cells that do not fit, and gives the rest to the runtime. */
static bool offer(flood *water, const char *kind, bool (*fits)(const game *play, wits_vec3 position))
{
    size_t kept = 0;
    for (size_t i = 0; i < water->count; i++)
        if (fits(water->play, water->cells[i].position))
            water->cells[kept++] = water->cells[i];
    water->count = kept;
    return wits_set_spawn_points(water->play->ai, kind, &water->cells->position, kept, sizeof *water->cells,
                                 &water->cells->progress, sizeof *water->cells) == WITS_OK;
}

/* NULL, or what went wrong. */
static const char *describe_level(flood *water, const wits_path *path, wits_vec3 *route)
{
    game *play = water->play;
    route[0] = point_raised(play->route.start, 0);
    for (size_t i = 0; i < path->point_count; i++)
        route[i + 1] = path->points[i];
    flood_from(water, route, path->point_count + 1);
    bool told = wits_set_route(play->ai, route, path->point_count + 1, sizeof *route) == WITS_OK &&
                offer(water, "ground", is_open_ground) && offer(water, "item", is_by_a_wall);
    return told ? NULL : wits_last_error(play->ai);
}

static bool find_mark(const game *play, mention name, point *found, wits_error *error)
{
    for (int i = 0; i < play->mark_count; i++) {
        *found = play->marks[i].position;
        if (mark_answers_to(play, &play->marks[i], name.text))
            return true;
    }
    return game_refuse(error, name.where, "the director's route needs \"%s\", but the level has no such marker",
                       name.text);
}

bool route_lay(game *play, wits_error *error)
{
    const struct scenario_director *rules = &play->rules->director;
    if (!find_mark(play, rules->from, &play->route.start, error) ||
        !find_mark(play, rules->to, &play->route.finish, error))
        return false;
    wits_path_request request = wits_default_path_request();
    request.from = point_raised(play->route.start, 0);
    request.to = point_raised(play->route.finish, 0);
    const wits_path *path = NULL;
    if (wits_grid_find_path(play->grid, &request, &path) != WITS_OK)
        return game_refuse(error, rules->to.where, "%s", wits_grid_last_error(play->grid));
    if (isinf(path->length) || path->point_count == 0)
        return game_refuse(error, rules->to.where, "the level has no route from \"%s\" to \"%s\"", rules->from.text,
                           rules->to.text);
    size_t cells = (size_t)wits_grid_width(play->grid) * (size_t)wits_grid_height(play->grid);
    flood water = {play, calloc(WITS_MAX_SPAWN_POINTS, sizeof *water.cells), 0, calloc(cells, sizeof(bool))};
    wits_vec3 *route = calloc(path->point_count + 1, sizeof *route);
    const char *fault =
        water.cells && water.is_reached && route ? describe_level(&water, path, route) : "out of memory";
    free(water.cells);
    free(water.is_reached);
    free(route);
    return !fault || game_refuse(error, rules->to.where, "%s", fault);
}
