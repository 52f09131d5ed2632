/* The order of a game's step. */
#include "playground/director.h"
#include "playground/internal.h"

static void read_events(game *play)
{
    for (const wits_event *event; (event = wits_next_event(play->ai)) != NULL;) {
        if (items_reserve(NULL, play->events.items, play->event_capacity, (size_t)play->events.count + 1, SIZE_MAX))
            play->events.items[play->events.count++] = event;
        else
            play->fault = "out of memory";
        if (event->type == WITS_EVENT_RELOAD && event->ok && play->news.kind == NEWS_BROKEN)
            play->watch.is_worth_retrying = true;
        orders_take(play, event);
        directing_take(play, event);
    }
}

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

/* The agent learns what has happened to it, and decides on the level as the other bodies have left it. */
static void ask(game *play, body *someone)
{
    if (wits_grid_sync(play->grid, play->ai) != WITS_OK)
        play->fault = wits_grid_last_error(play->grid);
    else if (wits_think(play->ai, someone->id) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    read_events(play);
}

static void publish_all(game *play)
{
    for (int i = 0; i < play->body_count; i++)
        readings_publish(play, &play->bodies[i], false);
}

static void play_round(game *play)
{
    if (wits_tick(play->ai, 1) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    read_events(play);
    for (body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        if (each->life == BODY_ALIVE && each->is_agent && !each->is_paused)
            ask(play, each);
        body_advance(play, each);
        publish_all(play);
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
    for (int i = thing_next_unsettled(play, 0); i < play->thing_count; i = thing_next_unsettled(play, i + 1))
        if (play->things[i].exists)
            thing_advance(play, &play->things[i]);
    if (play->rules->director.name.text)
        directing_judge(play);
    else if (has_enemies(play, false))
        play->decided_at = INFINITY;
    else if (isinf(play->decided_at) && has_enemies(play, true))
        play->decided_at = play->time;
}

static void forget_last_step(game *play)
{
    play->events.count = 0;
    play->happenings.count = 0;
    wits_arena_dispose(&play->texts);
}

/* Saved scripts are reloaded here and not inside the tick, so that a fact which they declare has its value before
 * anyone decides by it. */
static void reload_scripts(game *play)
{
    if (!play->watch.options.watch)
        return;
    wits_reload_if_changed(play->ai);
    wits_table *statistics = wits_statistics(play->ai);
    double reloads = wits_to_number(wits_table_get(statistics, "reloads"), play->reloads_seen);
    wits_table_release(statistics);
    if (reloads == play->reloads_seen)
        return;
    play->reloads_seen = reloads;
    readings_doubt_all(play);
    publish_all(play);
}

bool game_step(game *play)
{
    forget_last_step(play);
    reload_scripts(play);
    play->fault = NULL;
    play->time = (double)++play->tick * play->step_seconds;
    reloading_advance(play);
    world_give_answers(play);
    advance_world(play);
    functions_tell_prints(play);
    if (play->rules->turns)
        return !play->fault;
    if (wits_grid_sync(play->grid, play->ai) != WITS_OK)
        play->fault = wits_grid_last_error(play->grid);
    else if (wits_tick(play->ai, play->step_seconds) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    read_events(play);
    /* Only now, so that an action ends on its command's answer before the agent hears that its work is done. */
    publish_all(play);
    return !play->fault;
}

/* A reload that fails is an event too. */
void game_idle(game *play)
{
    forget_last_step(play);
    reloading_look(play);
    reload_scripts(play);
    read_events(play);
}

bool game_is_over(const game *play)
{
    return play->time + MOMENT >= fmin(play->rules->seconds, play->decided_at + play->rules->linger);
}
