#include "game.h"

#include "bodies.h"
#include "guards.h"
#include "level.h"

#include <stdio.h>

#define STRIDE 1.4 /* metres between footsteps */

bool game_open(game *play, const char *scripts, wits_error *error)
{
    *play = (game){.grid = level_build(error)};
    if (!play->grid)
        return false;
    wits_config config = wits_default_config();
    config.scripts = scripts;
    config.watch = true;
    config.world = wits_grid_world(play->grid);
    play->ai = wits_create(&config, error);
    if (play->ai && level_populate(play))
        return true;
    if (play->ai)
        snprintf(error->message, sizeof error->message, "%s", wits_last_error(play->ai));
    game_close(play);
    return false;
}

void game_close(game *play)
{
    wits_destroy(play->ai); /* first, since it uses the grid */
    wits_grid_destroy(play->grid);
}

static void move_thief(game *play, body *thief, const controls *held)
{
    body_crouch(play, thief, held->crouch);
    if (distance(thief->position, held->aim) > 0)
        thief->facing = direction(thief->position, held->aim);
    wits_vec3 before = thief->position;
    double speed = held->crouch ? 1.5 : held->run ? 4.8 : 2.6;
    body_step(play, thief, direction(wits_vec(0, 0, 0), held->steer), speed * STEP_SECONDS);
    play->now.stride += distance(before, thief->position);
    if (play->now.stride >= STRIDE) {
        play->now.stride = 0;
        if (!held->crouch)
            make_noise(play, "footstep", thief->position, held->run ? 10 : 3, thief);
    }
}

static void use_hands(game *play, body *thief, const controls *held)
{
    if (wits_time(play->ai) < play->now.ready_at || !(held->shoot || held->throw_coin))
        return;
    play->now.ready_at = wits_time(play->ai) + 0.35;
    if (held->shoot) {
        body_shoot(play, thief, held->aim, 0.02);
        return;
    }
    wits_vec3 hand = wits_vec(thief->position.x, thief->position.y, 1.5);
    wits_vec3 stop = wits_grid_trace(play->grid, WITS_RAY_FIRE, hand, wits_vec(held->aim.x, held->aim.y, 1.5));
    stop.z = 0;
    make_noise(play, "coin", along(stop, thief->facing, -BODY_RADIUS), 9, NULL);
}

static void play_thief(game *play, const controls *held)
{
    game_state *now = &play->now;
    body *thief = &now->bodies[THIEF];
    if (thief->health == 0 || now->escaped)
        return;
    move_thief(play, thief, held);
    use_hands(play, thief, held);
    if (!now->has_ledger && distance(thief->position, now->ledger) < 1) {
        now->has_ledger = true;
        wits_set_prop(play->ai, thief->id, "loot", wits_boolean(true));
    }
    if (now->has_ledger && distance(thief->position, now->way_out) < 1) {
        now->escaped = true;
        wits_suspend(play->ai, thief->id, true);
    }
}

void game_step(game *play, const controls *held, void (*hear)(void *user, const wits_event *event), void *user)
{
    body *bodies = play->now.bodies;
    play_thief(play, held);
    for (size_t i = THIEF + 1; i < play->now.body_count; i++)
        guard_advance(play, &bodies[i]);

    wits_set_poses(play->ai, &bodies->id, play->now.body_count, sizeof *bodies, &bodies->position, sizeof *bodies,
                   &bodies->facing, sizeof *bodies);
    wits_grid_sync(play->grid, play->ai);
    wits_tick(play->ai, STEP_SECONDS);
    for (const wits_event *event; (event = wits_next_event(play->ai));) {
        guard_obey(play, event);
        if (hear)
            hear(user, event);
    }
}
