/* Turn-based play: each body in order decides, and does one thing. A step goes to a neighbouring cell, and no two
 * living bodies share a cell. */
#include "playground/internal.h"

static int occupant_of(const game *play, point spot)
{
    double apart = wits_grid_cell_size(play->grid) / 2;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE && point_distance(each->position, spot) < apart)
            return index_of(play, each);
    return NO_INDEX;
}

/* Of the free neighbours that bring the body nearer, picks the one on the shortest path. False if it must wait. */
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
        if (rest < left && whole < shortest - MOMENT && occupant_of(play, point_under(steps[i])) == NO_INDEX) {
            shortest = whole;
            *chosen = point_under(steps[i]);
        }
    }
    return !isinf(shortest);
}

static void enter(game *play, body *someone, point to)
{
    someone->facing = point_direction(someone->position, to, someone->facing);
    crowd_put(play, someone, to);
    game_make_noise(play, play->rules->paces.items[someone->walk.order.pace].noise, to, someone->id);
}

/* A closed door opens as the body steps into it. Returns NULL, or the reason for failure. */
static const char *step_to(game *play, body *someone, point to)
{
    const char *failure = walking_open_door(play, someone, cell_under(play, to));
    if (!failure && someone->walk.active)
        enter(play, someone, to);
    return failure;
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

/* ---- The player's step ---- */

static point neighbour_toward(const game *play, const body *someone, point heading)
{
    const double slant = 0.3827; /* the sine of half the angle between two neighbours */
    wits_cell cell = cell_under(play, someone->position);
    cell.x += (heading.x > slant) - (heading.x < -slant);
    cell.y += (heading.y > slant) - (heading.y < -slant);
    return middle_of(play, cell);
}

static act_order blow_at(const game *play, const body *someone, int foe)
{
    act_order blow = game_act_order(cast_of(play, someone)->fights.melee);
    blow.target = foe;
    return blow;
}

const char *turn_obstacle(const game *play, const body *someone, point heading)
{
    point to = neighbour_toward(play, someone, heading);
    int other = occupant_of(play, to);
    if (someone->act.active || body_is_down(play, someone))
        return someone->act.active ? "busy" : "down";
    if (other != NO_INDEX) {
        act_order blow = blow_at(play, someone, other);
        bool can_strike = blow.animation != NO_INDEX && bodies_are_enemies(play, someone, &play->bodies[other]);
        return can_strike ? act_obstacle(play, someone, &blow) : "someone is in the way";
    }
    const wits_world *world = wits_grid_world(play->grid);
    wits_vec3 steps[WITS_MAX_STEPS];
    size_t count =
        world->find_steps(world->user, someone->id, point_raised(someone->position, 0), steps, WITS_MAX_STEPS);
    for (size_t i = 0; i < count; i++)
        if (share_a_cell(play, point_under(steps[i]), to))
            return NULL;
    return "the way is blocked";
}

/* Earlier bodies in the round have moved since the player chose, so the cell is checked again. */
void turn_steer(game *play, body *someone, point heading)
{
    if (turn_obstacle(play, someone, heading))
        return;
    point to = neighbour_toward(play, someone, heading);
    act_order blow = blow_at(play, someone, occupant_of(play, to));
    if (blow.target != NO_INDEX)
        game_act(play, index_of(play, someone), &blow);
    else if (!walking_open_door(play, someone, cell_under(play, to)))
        enter(play, someone, to);
}
