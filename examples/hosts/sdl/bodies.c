#include "bodies.h"

#define SHOT_RANGE 40.0
#define MUZZLE_HEIGHT 1.45
#define CROUCHED_HEIGHT 0.85

void make_noise(game *play, const char *kind, wits_vec3 position, double radius, const body *source)
{
    wits_noise_def noise = wits_default_noise_def();
    noise.kind = kind;
    noise.position = position;
    noise.radius = radius;
    noise.source = source ? source->id : WITS_NONE;
    wits_noise(play->ai, &noise);
}

static wits_vec3 nearest_in_cell(wits_cell cell, wits_vec3 point)
{
    return wits_vec(fmin(fmax(point.x, cell.x), cell.x + 1), fmin(fmax(point.y, cell.y), cell.y + 1), 0);
}

static bool touches(const body *someone, wits_cell cell)
{
    return distance(nearest_in_cell(cell, someone->position), someone->position) < BODY_RADIUS;
}

static void open_doors(game *play, const body *mover)
{
    for (size_t i = 0; i < play->now.door_count; i++) {
        const door *way = &play->now.doors[i];
        if (wits_grid_terrain(play->grid, way->cell) != WITS_TERRAIN_CLOSED_DOOR || !touches(mover, way->cell))
            continue;
        wits_grid_set_terrain(play->grid, way->cell, WITS_TERRAIN_OPEN_DOOR);
        wits_mark_change(play->ai, way->id, "door_opened", mover->id);
        make_noise(play, "door", wits_grid_center(play->grid, way->cell), 4, mover);
    }
}

bool shut_door(game *play, wits_id id)
{
    for (size_t i = 0; i < play->now.door_count; i++) {
        const door *way = &play->now.doors[i];
        if (way->id != id)
            continue;
        for (size_t j = 0; j < play->now.body_count; j++)
            if (touches(&play->now.bodies[j], way->cell))
                return false;
        wits_grid_set_terrain(play->grid, way->cell, WITS_TERRAIN_CLOSED_DOOR);
        wits_mark_change(play->ai, id, NULL, WITS_NONE);
        return true;
    }
    return false;
}

static bool keep_away(body *mover, wits_vec3 point, double metres)
{
    double gap = distance(point, mover->position);
    if (gap < metres)
        mover->position = along(mover->position, direction(point, mover->position), metres - gap);
    return gap < metres;
}

void body_step(game *play, body *mover, wits_vec3 way, double metres)
{
    mover->position = along(mover->position, way, metres);
    for (size_t i = 0; i < play->now.body_count; i++) {
        const body *other = &play->now.bodies[i];
        /* Guards squeeze past each other, or two would jam a door. */
        bool is_solid = other != mover && other->health > 0 && (i == THIEF || mover == &play->now.bodies[THIEF]);
        if (is_solid && keep_away(mover, other->position, 2 * BODY_RADIUS))
            mover->position = along(mover->position, wits_vec(-way.y, way.x, 0), metres / 2); /* and slides off */
    }
    open_doors(play, mover);
    wits_cell middle = wits_grid_cell_at(play->grid, mover->position);
    for (int y = middle.y - 1; y <= middle.y + 1; y++)
        for (int x = middle.x - 1; x <= middle.x + 1; x++)
            if (!wits_grid_is_walkable(play->grid, wits_cell_of(x, y)))
                keep_away(mover, nearest_in_cell(wits_cell_of(x, y), mover->position), BODY_RADIUS);
}

void body_crouch(game *play, body *mover, bool crouched)
{
    if (mover->crouched != crouched)
        wits_set_stance(play->ai, mover->id, crouched ? "crouch" : "stand");
    mover->crouched = crouched;
}

void body_hurt(game *play, body *victim, const body *attacker, int amount)
{
    victim->health = victim->health > amount ? victim->health - amount : 0;
    if (victim->health == 0)
        wits_set_aspect(play->ai, victim->id, WITS_ASPECT_BODY);
    if (victim == &play->now.bodies[THIEF])
        return;

    wits_set_fact(play->ai, victim->id, "health", wits_integer(victim->health));
    wits_damage_def damage = wits_default_damage_def();
    damage.amount = amount;
    damage.source = attacker->id;
    damage.from = &attacker->position;
    if (victim->health > 0)
        wits_damage(play->ai, victim->id, &damage);
    else
        wits_signal(play->ai, victim->id, "died", NULL);
}

/* From -1 to 1. */
static double wobble(game_state *now)
{
    now->dice = now->dice * 1664525U + 1013904223U;
    return (now->dice >> 8) / (double)(1U << 23) - 1;
}

/* The first enemy on the line whose chest is not behind a wall or a crate. */
static body *first_hit(game *play, const body *shooter, wits_vec3 muzzle, wits_vec3 way)
{
    body *hit = NULL;
    double nearest = SHOT_RANGE;
    for (size_t i = 0; i < play->now.body_count; i++) {
        body *other = &play->now.bodies[i];
        bool is_enemy = (i == THIEF) != (shooter == &play->now.bodies[THIEF]);
        wits_vec3 offset = between(muzzle, other->position), chest = other->position;
        double ahead = offset.x * way.x + offset.y * way.y, aside = offset.x * way.y - offset.y * way.x;
        chest.z = other->crouched ? CROUCHED_HEIGHT : MUZZLE_HEIGHT;
        if (is_enemy && other->health > 0 && ahead > 0 && ahead < nearest && fabs(aside) < BODY_RADIUS &&
            wits_grid_ray_is_clear(play->grid, WITS_RAY_FIRE, muzzle, chest)) {
            nearest = ahead;
            hit = other;
        }
    }
    return hit;
}

void body_shoot(game *play, body *shooter, wits_vec3 aim, double spread)
{
    wits_vec3 muzzle = shooter->position, way = direction(muzzle, aim);
    muzzle.z = MUZZLE_HEIGHT;
    double aside = wobble(&play->now) * spread * distance(muzzle, aim);
    way = direction(muzzle, along(aim, wits_vec(-way.y, way.x, 0), aside));

    body *victim = first_hit(play, shooter, muzzle, way);
    wits_vec3 end = wits_grid_trace(play->grid, WITS_RAY_FIRE, muzzle, along(muzzle, way, SHOT_RANGE));
    play->now.tracers[play->now.next_tracer++ % MOST_TRACERS] =
        (tracer){muzzle, victim ? victim->position : end, wits_time(play->ai) + 0.1};
    make_noise(play, "shot", shooter->position, 50, shooter);
    if (victim)
        body_hurt(play, victim, shooter, victim == &play->now.bodies[THIEF] ? 8 : 34);
}
