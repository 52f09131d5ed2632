/* Firing a round: where it goes, which body it hits, and which it narrowly misses. */
#include "playground/internal.h"

/* Metres along the shot at which it enters the body, or INFINITY. Seen from above, a body is a disc. */
static double distance_to_hit(const game *play, point from, point direction, const body *someone)
{
    point offset = point_offset(from, someone->position);
    double along = point_dot(offset, direction);
    bool is_crossed = along > 0 && fabs(point_dot(offset, point_right(direction))) <= build_of(play, someone)->radius;
    return is_crossed ? along : INFINITY;
}

/* A shot to or from a platform slopes, so it can pass over a body's head or under its feet. */
static bool is_level_with_shot(const game *play, const body *shooter, const body *someone, double distance)
{
    const double over_head = 0.5; /* metres from the chest */
    const double under_feet = 1.5;
    point aim = shooter->act.order.aim;
    double start = game_floor_at(play, shooter->position).z;
    double slope = (game_floor_at(play, aim).z - start) / fmax(point_distance(shooter->position, aim), 1);
    double above = start + slope * distance - game_floor_at(play, someone->position).z;
    return above <= over_head && above >= -under_feet;
}

/* The nearest body on the line whose chest is not behind a wall or low cover. `*range` becomes its distance. */
static int find_victim(const game *play, const body *shooter, wits_vec3 muzzle, point direction, double *range)
{
    int victim = NO_INDEX;
    for (uint32_t i = 0; i < play->found.count; i++) {
        const body *each = &play->bodies[play->found.items[i]];
        if (each == shooter || each->life != BODY_ALIVE)
            continue;
        double distance = distance_to_hit(play, shooter->position, direction, each);
        bool is_friend = cast_of(play, each)->team && !bodies_are_enemies(play, shooter, each);
        if (distance >= *range || (is_friend && cast_of(play, shooter)->team && !play->rules->friendly_fire))
            continue;
        if (!is_level_with_shot(play, shooter, each, distance))
            continue;
        point wound = point_along(shooter->position, direction, distance);
        if (game_ray_is_clear(play, WITS_RAY_FIRE, muzzle, point_raised(wound, body_chest(play, each).z)) &&
            wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, muzzle, body_chest(play, each))) {
            victim = index_of(play, each);
            *range = distance;
        }
    }
    return victim;
}

static double unsteadiness(const game *play, const body *shooter)
{
    double factor = 1;
    for (int i = 0; shooter->conditions >> i; i++)
        factor *= shooter->conditions >> i & 1U ? play->rules->conditions.items[i].spread : 1;
    return factor;
}

/* A shot that hits the cover in front of a body counts as a near miss. */
static void pass_by(game *play, const body *shooter, const weapon_rule *weapon, point direction, double length)
{
    for (uint32_t i = 0; weapon->pins != NO_INDEX && i < play->found.count; i++) {
        body *each = &play->bodies[play->found.items[i]];
        if (each->life != BODY_ALIVE || !bodies_are_enemies(play, shooter, each))
            continue;
        double along = point_dot(point_offset(shooter->position, each->position), direction);
        point nearest = point_along(shooter->position, direction, fmin(along, length));
        if (along > 0 && point_distance(nearest, each->position) <= weapon->near_miss)
            body_set_condition(play, each, weapon->pins, true);
    }
}

/* Metres from its line within which a shot may hit a body, or narrowly miss it. */
static double reach_of_shot(const game *play, const weapon_rule *weapon)
{
    double reach = weapon->near_miss;
    for (int i = 0; i < play->rules->bodies.count; i++)
        reach = fmax(reach, play->rules->bodies.items[i].radius);
    return reach;
}

void weapon_fire_round(game *play, body *shooter)
{
    act *current = &shooter->act;
    if (shooter->weapon == NO_INDEX || shooter->rounds == 0) {
        current->burst.rounds = 0;
        return;
    }
    const weapon_rule *weapon = &play->rules->weapons.items[shooter->weapon];
    int who = index_of(play, shooter);
    current->burst.rounds--;
    current->burst.next_at += weapon->interval;
    shooter->rounds--;
    shooter->has_news = true;

    /* The sum of two draws makes a near miss likelier than a wide one. */
    double scatter = random_fraction(&play->random);
    scatter += random_fraction(&play->random) - 1;
    scatter *= unsteadiness(play, shooter);
    point direction = point_turned(point_direction(shooter->position, current->order.aim, shooter->facing),
                                   scatter * weapon->spread * current->burst.spread * RADIANS_PER_DEGREE);
    wits_vec3 muzzle = body_chest(play, shooter);
    muzzle.z = current->burst.height > 0 ? game_floor_at(play, shooter->position).z + current->burst.height : muzzle.z;
    double range = weapon->range;
    crowd_find_along(play, shooter->position, direction, range, reach_of_shot(play, weapon));
    int victim = find_victim(play, shooter, muzzle, direction, &range);

    happening *shot = game_record(play, HAPPENING_SHOT, who);
    shot->from = shooter->position;
    shot->to = point_under(wits_grid_trace(play->grid, WITS_RAY_FIRE, muzzle,
                                           point_raised(point_along(shooter->position, direction, range), muzzle.z)));
    game_make_noise(play, weapon->noise, shooter->position, shooter->id);
    pass_by(play, shooter, weapon, direction, point_distance(shot->from, shot->to));
    if (victim != NO_INDEX && game_hurt(play, victim, weapon->damage, weapon->damage_kind, who))
        current->affected++;
}
