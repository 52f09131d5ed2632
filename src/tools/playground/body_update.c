/* One step in the life of a body or a thing. */
#include "playground/internal.h"

static const double flight_height = 1.4; /* metres */

static void advance_conditions(game *play, body *someone)
{
    if (play->time + MOMENT < someone->conditions_due_at)
        return;
    for (int i = 0; someone->conditions >> i; i++) {
        const condition_rule *rule = &play->rules->conditions.items[i];
        if (has_condition(someone, i) && play->time + MOMENT >= someone->condition[i].pulse_at) {
            cause source = cause_of_body(play, someone);
            someone->condition[i].pulse_at += rule->every;
            effects_apply(play, rule->pulse, &source);
        }
        if (has_condition(someone, i) && play->time + MOMENT >= someone->condition[i].ends_at)
            body_set_condition(play, someone, i, false);
    }
    double due_at = INFINITY;
    for (int i = 0; someone->conditions >> i; i++)
        if (has_condition(someone, i))
            due_at = fmin(due_at, fmin(someone->condition[i].pulse_at, someone->condition[i].ends_at));
    someone->conditions_due_at = due_at;
}

/* It is worked out on every step, so that it also follows a reload of the conditions. */
static void update_pause(game *play, body *someone)
{
    bool is_paused = false;
    for (int i = 0; someone->conditions >> i; i++)
        is_paused |= has_condition(someone, i) && play->rules->conditions.items[i].pauses;
    if (is_paused != someone->is_paused && someone->is_agent)
        wits_pause(play->ai, someone->id, is_paused);
    someone->is_paused = is_paused;
    if (!is_paused)
        return;
    someone->walk.closest_at += play->step_seconds;
    someone->walk.paused_till += play->step_seconds;
    someone->act.burst.next_at += play->step_seconds;
}

void body_advance(game *play, body *someone)
{
    point position = someone->position;
    point facing = someone->facing;
    if (someone->life == BODY_DEAD && play->time >= someone->died_at + build_of(play, someone)->corpse_lasts)
        body_remove(play, someone);
    if (someone->life == BODY_ALIVE)
        advance_conditions(play, someone);
    if (someone->life == BODY_ALIVE)
        update_pause(play, someone);
    if (someone->is_paused)
        return;
    if (someone->life == BODY_ALIVE && play->player.body == index_of(play, someone))
        player_advance(play, someone);
    else if (someone->life == BODY_ALIVE && !someone->is_agent)
        intruder_advance(play, someone);
    if (someone->life == BODY_ALIVE && play->rules->turns)
        turn_play(play, someone);
    else if (someone->life == BODY_ALIVE)
        act_advance(play, someone);
    if (someone->life != BODY_ALIVE)
        return;
    if (!play->rules->turns)
        walking_advance(play, someone);
    if (position.x != someone->position.x || position.y != someone->position.y || facing.x != someone->facing.x ||
        facing.y != someone->facing.y)
        wits_set_pose(play->ai, someone->id, game_floor_at(play, someone->position), point_raised(someone->facing, 0));
}

static void set_off(game *play, const thing *something, effects list)
{
    cause source = {.actor = something->owner,
                    .thing = (int)(something - play->things),
                    .target = NO_INDEX,
                    .origin = something->position,
                    .aim = something->position};
    effects_apply(play, list, &source);
}

static void fly(game *play, thing *something)
{
    double stride = something->speed * play->step_seconds;
    point direction = point_direction(something->position, something->landing, (point){1, 0});
    something->in_flight = point_distance(something->position, something->landing) > stride;
    something->position =
        something->in_flight ? point_along(something->position, direction, stride) : something->landing;
    if (something->id != WITS_NONE)
        wits_set_pose(play->ai, something->id,
                      point_raised(something->position, something->in_flight ? flight_height : 0),
                      point_raised(direction, 0));
    thing_shine(play, something);
    if (!something->in_flight)
        set_off(play, something, rule_of(play, something)->landing);
}

/* It vanishes, unless its ending has made it something else. */
static void end(game *play, thing *something)
{
    const thing_rule *rule = rule_of(play, something);
    happening *ending = game_record(play, HAPPENING_ENDING, NO_INDEX);
    ending->thing = (int)(something - play->things);
    ending->name = rule->name.text;
    ending->tells = rule->tells;
    set_off(play, something, rule->ending);
    if (something->exists && rule_of(play, something) == rule && play->time + MOMENT >= something->ends_at)
        thing_remove(play, something);
}

void thing_advance(game *play, thing *something)
{
    if (something->in_flight)
        fly(play, something);
    if (something->exists && play->time + MOMENT >= something->pulse_at) {
        something->pulse_at += rule_of(play, something)->every;
        set_off(play, something, rule_of(play, something)->pulse);
    }
    if (something->exists && play->time + MOMENT >= something->ends_at)
        end(play, something);
    play->is_settled[something - play->things] =
        something->exists && !something->in_flight && isinf(something->pulse_at) && isinf(something->ends_at);
}
