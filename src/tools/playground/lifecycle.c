/* Making a game, and the order of its step. */
#include "playground/directing.h"
#include "playground/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_events(game *play)
{
    for (const wits_event *event; (event = wits_next_event(play->ai)) != NULL;) {
        const wits_event **items =
            game_with_room(play, play->events.items, play->events.count, &play->event_capacity, sizeof *items);
        if (items) {
            play->events.items = items;
            items[play->events.count++] = event;
        }
        orders_take(play, event);
        directing_take(play, event);
    }
}

/* ---- Stepping ---- */

static bool has_enemies(const game *play, bool counting_the_fallen)
{
    const body *first = NULL;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        if ((each->life != BODY_ALIVE && !counting_the_fallen) || !cast_of(play, each)->team)
            continue;
        if (first && bodies_are_enemies(play, first, each))
            return true;
        first = each;
    }
    return false;
}

/* An agent hears what has become of him, and decides on the level as the others have left it. */
static void ask(game *play, body *someone)
{
    if (wits_grid_sync(play->grid, play->ai) != WITS_OK)
        play->fault = wits_grid_last_error(play->grid);
    else if (wits_think(play->ai, someone->id) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    read_events(play);
}

static void play_round(game *play)
{
    if (wits_tick(play->ai, 1) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    read_events(play);
    for (body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        if (each->life == BODY_ALIVE && each->is_agent)
            ask(play, each);
        body_advance(play, each);
        for (int i = 0; i < play->body_count; i++)
            readings_publish(play, &play->bodies[i], false);
    }
}

static void advance_world(game *play)
{
    team_signal_beacons(play);
    crowd_index(play);
    if (play->rules->turns)
        play_round(play);
    for (int i = 0; i < play->body_count && !play->rules->turns; i++)
        body_advance(play, &play->bodies[i]);
    for (int i = 0; i < play->thing_count; i++)
        if (play->things[i].exists)
            thing_advance(play, &play->things[i]);
    if (play->rules->director.name.text)
        directing_judge(play);
    else if (has_enemies(play, false))
        play->decided_at = INFINITY;
    else if (isinf(play->decided_at) && has_enemies(play, true))
        play->decided_at = play->time;
}

bool game_step(game *play)
{
    play->events.count = 0;
    play->happenings.count = 0;
    play->fault = NULL;
    play->time = (double)++play->tick * play->step_seconds;
    advance_world(play);
    if (play->rules->turns)
        return !play->fault;
    if (wits_grid_sync(play->grid, play->ai) != WITS_OK)
        play->fault = wits_grid_last_error(play->grid);
    else if (wits_tick(play->ai, play->step_seconds) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    read_events(play);
    /* Only now, so that an action ends on its command's answer before the agent hears that its work is done. */
    for (int i = 0; i < play->body_count; i++)
        readings_publish(play, &play->bodies[i], false);
    return !play->fault;
}

bool game_is_over(const game *play)
{
    return play->time + MOMENT >= fmin(play->rules->seconds, play->decided_at + play->rules->linger);
}

/* ---- Making ---- */

static bool start_runtime(game *play, const game_options *options, wits_error *error)
{
    wits_config config = wits_default_config();
    snprintf(play->scripts, sizeof play->scripts, "%s",
             options->scripts ? options->scripts : play->rules->scripts_path);
    config.scripts = play->scripts;
    config.world = wits_grid_world(play->grid);
    config.seed = options->seed;
    config.turn_based = play->rules->turns;
    config.watch = options->watch;
    play->ai = wits_create(&config, error);
    if (!play->ai)
        return false;
    mention difficulty = play->rules->difficulty;
    if (difficulty.text && wits_set_difficulty(play->ai, difficulty.text) != WITS_OK)
        return game_refuse(error, difficulty.where, "%s", wits_last_error(play->ai));
    return true;
}

static bool set_up(game *play, const game_options *options, wits_error *error)
{
    play->rules = scenario_load(options->scenario, error);
    if (!play->rules)
        return false;
    play->random = options->seed;
    play->player = nobody_playing();
    play->decided_at = INFINITY;
    /* The runtime counts whole microseconds, and the two clocks have to agree. */
    play->step_seconds = play->rules->turns ? 1 : floor(1e6 / play->rules->ticks_per_second) / 1e6;
    return populate_marks(play, options->map, error) && start_runtime(play, options, error) &&
           populate_level(play, error) && directing_start(play, error);
}

game *game_create(const game_options *options, wits_error *error)
{
    *error = (wits_error){WITS_OUT_OF_MEMORY, "out of memory"};
    game *play = calloc(1, sizeof *play);
    if (play && set_up(play, options, error))
        return play;
    game_destroy(play);
    return NULL;
}

void game_destroy(game *play)
{
    if (!play)
        return;
    wits_destroy(play->ai);
    level_dispose(&play->level);
    scenario_destroy(play->rules);
    free(play->marks);
    free(play->bodies);
    free(play->things);
    free(play->crowd);
    free(play->events.items);
    free(play->happenings.items);
    free(play);
}
