/* Turn-based play: each body in order is asked what he does, and does one thing. A step goes to a neighbouring cell,
 * and no two living bodies share one. */
#include "playground/parts.h"

static bool is_free(const game *play, wits_vec3 spot)
{
    double apart = wits_grid_cell_size(play->grid) / 2;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE && point_distance(each->position, point_under(spot)) < apart)
            return false;
    return true;
}

/* The free neighbour on the shortest way among those that bring him nearer. False when he has to wait. */
static bool choose_step(game *play, const body *someone, double left, point *chosen)
{
    const wits_world *world = wits_grid_world(play->grid);
    wits_vec3 steps[WITS_MAX_STEPS];
    size_t count =
        world->find_steps(world->user, someone->id, point_raised(someone->position, 0), steps, WITS_MAX_STEPS);
    double shortest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double rest = wits_grid_path_cost(play->grid, steps[i], point_raised(someone->walk.order.to, 0));
        double whole = rest + point_distance(someone->position, point_under(steps[i]));
        if (rest < left && whole < shortest - MOMENT && is_free(play, steps[i])) {
            shortest = whole;
            *chosen = point_under(steps[i]);
        }
    }
    return !isinf(shortest);
}

/* A shut door opens as he steps into it. Returns NULL, or why he cannot. */
static const char *step_to(game *play, body *someone, point to)
{
    const char *failure = walking_open_door(play, someone, cell_under(play, to));
    if (failure || !someone->walk.active)
        return failure;
    someone->facing = point_direction(someone->position, to, someone->facing);
    someone->position = to;
    game_make_noise(play, play->rules->paces.items[someone->walk.order.pace].noise, to, someone->id);
    return NULL;
}

static double way_left(game *play, const body *someone)
{
    return wits_grid_path_cost(play->grid, point_raised(someone->position, 0), point_raised(someone->walk.order.to, 0));
}

static void walk_one_step(game *play, body *someone)
{
    move_order *order = &someone->walk.order;
    double left = way_left(play, someone);
    const char *failure = isinf(left) ? "no route" : NULL;
    point next = someone->position;
    if (!failure && left > order->within && choose_step(play, someone, left, &next))
        failure = step_to(play, someone, next);
    if (failure || (order->steps > 0 && --order->steps == 0) || way_left(play, someone) <= order->within)
        walking_end(play, someone, failure);
}

void turn_play(game *play, body *someone)
{
    if (someone->act.active) {
        if (someone->act.order.aims)
            someone->facing = point_direction(someone->position, someone->act.order.aim, someone->facing);
        act_advance(play, someone);
    } else if (someone->walk.active) {
        walk_one_step(play, someone);
    }
}
