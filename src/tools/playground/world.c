/* What the runtime is told about the level. It is the grid's world, unless game_options.world makes it more like that
 * of a real engine. */
#include "playground/internal.h"

static const double window_probe = 0.1; /* cells between the points at which a shot looks for a window */

static bool crosses_window(const game *play, point from, point to)
{
    point direction = point_direction(from, to, (point){1, 0});
    double stride = window_probe * wits_grid_cell_size(play->grid);
    int count = (int)(point_distance(from, to) / stride);
    for (int i = 1; i <= count; i++) {
        wits_cell cell = cell_under(play, point_along(from, direction, i * stride));
        if (wits_grid_terrain(play->grid, cell) == WITS_TERRAIN_WINDOW)
            return true;
    }
    return false;
}

bool game_ray_is_clear(const game *play, wits_ray_kind kind, wits_vec3 from, wits_vec3 to)
{
    return wits_grid_ray_is_clear(play->grid, kind, from, to) &&
           !(kind == WITS_RAY_FIRE && play->world.options.bulletproof_windows &&
             crosses_window(play, point_under(from), point_under(to)));
}

/* False if the answer is to be given at once. */
static bool hold_back(game *play, late_answer answer)
{
    answer.due = play->tick + play->world.options.late_ticks;
    return answer.due > play->tick && array_push(NULL, &play->world.late, answer);
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        bool is_clear = game_ray_is_clear(user, ray->kind, ray->from, ray->to);
        if (!hold_back(user, (late_answer){.ticket = ray->ticket, .is_ray = true, .is_clear = is_clear}))
            ray->answer = is_clear ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
}

static const wits_world *grid_world(void *user)
{
    return wits_grid_world(((game *)user)->grid);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    grid_world(user)->find_path_costs(grid_world(user)->user, queries, count, stride);
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        if (hold_back(user, (late_answer){.ticket = query->ticket, .cost = query->cost}))
            query->cost = WITS_PATH_PENDING;
    }
}

static double light_at(void *user, wits_vec3 at)
{
    return grid_world(user)->light_at(grid_world(user)->user, at);
}

static uint32_t room_at(void *user, wits_vec3 at)
{
    return grid_world(user)->room_at(grid_world(user)->user, at);
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    return grid_world(user)->find_steps(grid_world(user)->user, agent, from, steps, capacity);
}

wits_world world_start(game *play, world_options options)
{
    wits_world world = *grid_world(play);
    play->world.options = options;
    if (options.late_ticks > 0 || options.bulletproof_windows)
        world = (wits_world){sizeof world, play, cast_rays, find_path_costs, light_at, room_at, find_steps};
    if (options.no_path_costs)
        world.find_path_costs = NULL;
    return world;
}

void world_give_answers(game *play)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < play->world.late.count; i++) {
        late_answer answer = play->world.late.items[i];
        if (answer.due > play->tick)
            play->world.late.items[kept++] = answer;
        else if (answer.is_ray)
            wits_answer_ray(play->ai, answer.ticket, answer.is_clear);
        else
            wits_answer_path(play->ai, answer.ticket, answer.cost);
    }
    play->world.late.count = kept;
}
