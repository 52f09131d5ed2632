/* Turning the runtime's commands into orders for bodies. */
#include "playground/internal.h"

#include <stdio.h>
#include <string.h>

/* A name that the scenario lacks is the designer's mistake. It is reported, and the body continues without it. */
static int find_named(game *play, rule_kind kind, const char *name)
{
    int index = name ? scenario_find(play->rules, kind, name) : NO_INDEX;
    if (name && index == NO_INDEX) {
        char unknown[256];
        wits_error error;
        scenario_describe_unknown(play->rules, kind, name, unknown, sizeof unknown);
        game_refuse(&error, play->rules->level.where, "the scripts ask this scenario for an %s", unknown);
        wits_report_error(play->ai, error.message);
    }
    return index;
}

static int read_rule(game *play, const wits_event *event, const char *key, rule_kind kind)
{
    return find_named(play, kind, wits_to_string(wits_table_get(event->values, key), NULL));
}

/* A point is given as a vector, or as a body or a thing. */
static bool read_point(const game *play, const wits_event *event, const char *key, point *found)
{
    wits_value value = wits_table_get(event->values, key);
    int who = value.type == WITS_ID ? game_body_of(play, value.as.id) : NO_INDEX;
    int what = value.type == WITS_ID ? game_thing_of(play, value.as.id) : NO_INDEX;
    if (who != NO_INDEX || what != NO_INDEX) {
        *found = who != NO_INDEX ? play->bodies[who].position : play->things[what].position;
        return true;
    }
    if (value.type != WITS_VECTOR || !(fabs(value.as.vector.x) + fabs(value.as.vector.y) <= 2 * WITS_MAX_COORDINATE))
        return false;
    *found = point_under(value.as.vector);
    return true;
}

static void read_hazards(const wits_event *event, move_order *order)
{
    const wits_table *list = wits_to_table(wits_table_get(event->values, "hazards"));
    for (size_t i = 0; i < wits_table_count(list) && order->hazard_count < WITS_MAX_HAZARDS; i++) {
        const wits_table *hazard = wits_to_table(wits_table_value(list, i));
        wits_value position = wits_table_get(hazard, "position");
        if (position.type == WITS_VECTOR)
            order->hazards[order->hazard_count++] =
                (wits_hazard){position.as.vector, wits_to_number(wits_table_get(hazard, "radius"), 0)};
    }
}

static const char *take_move(game *play, int who, const wits_event *event)
{
    move_order order = game_move_order(point_under(event->position));
    int destination = game_thing_of(play, event->object);
    double stop_at = destination == NO_INDEX ? 0 : rule_of(play, &play->things[destination])->stop_at;
    order.command = event->command;
    order.within = wits_to_number(wits_table_get(event->values, "within"), stop_at);
    order.steps = (int)fmin(fmax(wits_to_number(wits_table_get(event->values, "steps"), 0), 0), 1e6);
    order.pace = read_rule(play, event, "pace", RULE_PACE);
    order.stance = read_rule(play, event, "stance", RULE_STANCE);
    order.faces = read_point(play, event, "face", &order.face);
    order.avoids = read_point(play, event, "avoid", &order.threat);
    read_hazards(event, &order);
    return game_walk(play, who, &order);
}

static const char *take_act(game *play, int who, const wits_event *event)
{
    act_order order = game_act_order(find_named(play, RULE_ANIMATION, event->name));
    wits_value target = wits_table_get(event->values, "target");
    order.command = event->command;
    order.target = target.type == WITS_ID ? game_body_of(play, target.as.id) : NO_INDEX;
    order.aims = read_point(play, event, "aim", &order.aim);
    order.seconds = wits_to_number(wits_table_get(event->values, "seconds"), -1);
    if (event->type == WITS_EVENT_USE) {
        order.thing = game_thing_of(play, event->object);
        if (order.thing == NO_INDEX)
            return wits_exists(play->ai, event->object) ? "it is no thing to use" : "it is gone";
        const thing_rule *rule = rule_of(play, &play->things[order.thing]);
        if (wits_table_get(event->values, "animation").type != WITS_NIL)
            order.animation = read_rule(play, event, "animation", RULE_ANIMATION);
        else if (rule->uses.count && !event->name)
            order.animation = rule->uses.items[0];
    }
    return game_act(play, who, &order);
}

static void cancel(body *someone, wits_id command)
{
    if (someone->walk.active && someone->walk.order.command == command)
        someone->walk.active = false;
    if (someone->act.active && someone->act.order.command == command)
        someone->act = (act){0};
}

void orders_take(game *play, const wits_event *event)
{
    int who = (int)event->key - 1;
    if (event->type == WITS_EVENT_RELOAD && event->ok)
        readings_doubt_all(play);
    if (event->key == 0 || event->key & THING_KEY || play->bodies[who].id != event->agent)
        return;
    const char *refusal = NULL;
    if (event->type == WITS_EVENT_MOVE)
        refusal = take_move(play, who, event);
    else if (event->type == WITS_EVENT_ANIMATE || event->type == WITS_EVENT_USE)
        refusal = take_act(play, who, event);
    else if (event->type == WITS_EVENT_CANCEL)
        cancel(&play->bodies[who], event->command);
    else if (event->type == WITS_EVENT_ACTION_STOP)
        play->bodies[who].is_doubtful = true;
    play->bodies[who].failed_moves += refusal && event->type == WITS_EVENT_MOVE;
    if (refusal)
        wits_finish_with(play->ai, event->command, false, wits_string(refusal));
}
