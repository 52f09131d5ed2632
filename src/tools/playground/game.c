/* Making a game, and the order of its step. */
#include "playground/directing.h"
#include "playground/parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool game_refuse(wits_error *error, const char *where, const char *format, ...)
{
    size_t used = (size_t)snprintf(error->message, sizeof error->message, "%.1000s: ", where);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, values);
    va_end(values);
    error->status = WITS_INVALID;
    return false;
}

/* ---- What a step brings ---- */

/* The list, with room for one more; or NULL, with the list as it was. */
static void *with_room(game *play, void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    int larger = *capacity ? *capacity * 2 : 64;
    void *grown = realloc(items, (size_t)larger * size);
    if (grown)
        *capacity = larger;
    else
        play->fault = "out of memory";
    return grown;
}

happening *game_record(game *play, happening_type type, int who)
{
    happening *items =
        with_room(play, play->happenings.items, play->happenings.count, &play->happening_capacity, sizeof *items);
    if (items)
        play->happenings.items = items;
    happening *last = items ? &items[play->happenings.count++] : &play->unrecorded;
    *last = (happening){.type = type, .body = who, .other = NO_INDEX, .thing = NO_INDEX};
    return last;
}

void game_read_events(game *play)
{
    for (const wits_event *event; (event = wits_next_event(play->ai)) != NULL;) {
        const wits_event **items =
            with_room(play, play->events.items, play->events.count, &play->event_capacity, sizeof *items);
        if (items) {
            play->events.items = items;
            items[play->events.count++] = event;
        }
        orders_take(play, event);
        directing_take(play, event);
    }
}

void game_make_noise(game *play, sound noise, point at, wits_id source)
{
    if (!noise.kind)
        return;
    wits_noise_def def = wits_default_noise_def();
    def.kind = noise.kind;
    def.radius = noise.radius;
    def.position = point_raised(at, 0);
    def.source = source;
    wits_noise(play->ai, &def);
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

static void advance_world(game *play)
{
    team_signal_beacons(play);
    crowd_index(play);
    if (play->rules->turns)
        turns_play_round(play);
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
    game_read_events(play);
    /* Only now, so that an action ends on its command's answer before the agent hears that its work is done. */
    for (int i = 0; i < play->body_count; i++)
        readings_publish(play, &play->bodies[i], false);
    return !play->fault;
}

bool game_is_over(const game *play)
{
    return play->time + MOMENT >= fmin(play->rules->seconds, play->decided_at + play->rules->linger);
}

/* ---- Finding ---- */

int game_body_named(const game *play, const char *name)
{
    for (int i = 0; i < play->body_count; i++)
        if (strcmp(play->bodies[i].name, name) == 0)
            return i;
    return NO_INDEX;
}

int game_body_of(const game *play, wits_id id)
{
    uint64_t key = wits_key(play->ai, id);
    return key & THING_KEY ? NO_INDEX : (int)key - 1;
}

int game_thing_of(const game *play, wits_id id)
{
    uint64_t key = wits_key(play->ai, id);
    return key & THING_KEY ? (int)(key - THING_KEY) - 1 : NO_INDEX;
}

/* A free slot keeps its name and id until it is used again, so what was removed a moment ago can still be named. */
const char *game_name_of(const game *play, wits_id id)
{
    int index = game_body_of(play, id);
    if (index != NO_INDEX)
        return play->bodies[index].name;
    for (int i = 0; id != WITS_NONE && i < play->thing_count; i++)
        if (play->things[i].id == id)
            return play->things[i].name;
    for (int i = 0; id != WITS_NONE && i < play->body_count; i++)
        if (play->bodies[i].id == id)
            return play->bodies[i].name;
    return NULL;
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
