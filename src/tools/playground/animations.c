/* Acts. An act is an animation that is playing, alone or on a thing. The body turns to face its aim, the time passes,
 * and the effects are applied. */
#include "playground/internal.h"

static const double facing_enough = 0.9; /* the animation starts at this cosine of the angle to the aim */

act_order game_act_order(int animation)
{
    return (act_order){.animation = animation, .thing = NO_INDEX, .target = NO_INDEX, .seconds = -1};
}

static const animation_rule *animation_of(const game *play, const act_order *order)
{
    static const animation_rule standing = {.seconds = 0.5, .at = -1, .reach = INFINITY, .stance = NO_INDEX};
    return order->animation == NO_INDEX ? &standing : &play->rules->animations.items[order->animation];
}

const char *act_obstacle(const game *play, const body *someone, const act_order *order)
{
    const animation_rule *animation = animation_of(play, order);
    for (int i = 0; i < animation->spends.count; i++)
        if (someone->items[animation->spends.items[i].item] < animation->spends.items[i].amount)
            return "none left";
    if (animation->needs_target &&
        (order->target == NO_INDEX ||
         !effects_reach(play, someone->position, &play->bodies[order->target], animation->reach)))
        return "nobody is within reach";
    if (order->thing != NO_INDEX) {
        const thing *used = &play->things[order->thing];
        const thing_rule *rule = rule_of(play, used);
        bool is_offered = rule->uses.count == 0 && order->animation == NO_INDEX;
        for (int i = 0; i < rule->uses.count; i++)
            is_offered = is_offered || rule->uses.items[i] == order->animation;
        if (!used->exists || !is_offered)
            return used->exists ? "it cannot be used that way" : "it is gone";
        if (point_distance(someone->position, used->position) > animation->reach)
            return "too far away";
    }
    return effects_check(play, animation->effects, someone);
}

const char *game_act(game *play, int who, const act_order *order)
{
    body *someone = &play->bodies[who];
    const char *refusal = someone->life == BODY_ALIVE ? act_obstacle(play, someone, order) : "dead";
    if (refusal)
        return refusal;
    act_end(play, someone, "replaced by another animation");
    someone->act = (act){.active = true, .order = *order};
    if (!order->aims && (order->thing != NO_INDEX || order->target != NO_INDEX)) {
        someone->act.order.aims = true;
        someone->act.order.aim =
            order->thing != NO_INDEX ? play->things[order->thing].position : play->bodies[order->target].position;
    }
    body_set_stance(play, someone, animation_of(play, order)->stance);
    return NULL;
}

const char *act_land(game *play, body *someone, int animation, const cause *source)
{
    const animation_rule *rule = &play->rules->animations.items[animation];
    for (int i = 0; i < rule->spends.count; i++)
        someone->items[rule->spends.items[i].item] -= rule->spends.items[i].amount;
    someone->has_news = true;
    happening *landed = game_record(play, HAPPENING_ANIMATION, index_of(play, someone));
    landed->thing = source->thing;
    landed->other = source->target;
    landed->name = rule->name.text;
    landed->tells = rule->tells;
    return effects_apply(play, rule->effects, source);
}

static const char *land(game *play, body *someone)
{
    const act_order *order = &someone->act.order;
    someone->act.has_landed = true;
    const char *failure = act_obstacle(play, someone, order);
    if (!failure && order->thing != NO_INDEX)
        failure = rule_of(play, &play->things[order->thing])->resists;
    if (failure || order->animation == NO_INDEX)
        return failure;
    cause source = cause_of_body(play, someone);
    source.thing = order->thing;
    source.target = order->target;
    source.reach = animation_of(play, order)->reach;
    if (order->aims)
        source.aim = order->aim;
    return act_land(play, someone, order->animation, &source);
}

static void follow_through(game *play, body *someone)
{
    act *current = &someone->act;
    while (current->active && current->burst.rounds > 0 && play->time + MOMENT >= current->burst.next_at)
        weapon_fire_round(play, someone);
    if (current->dash.distance > 0) {
        double stride = fmin(current->dash.speed * play->step_seconds, current->dash.distance);
        current->dash.distance -= stride;
        crowd_move(play, someone, current->dash.direction, stride, current->dash.distance);
    }
}

static double length_of(const game *play, const act_order *order)
{
    return order->seconds >= 0 ? order->seconds : animation_of(play, order)->seconds;
}

double game_landing_time(const game *play, const act_order *order)
{
    double at = animation_of(play, order)->at;
    return at >= 0 ? fmin(at, length_of(play, order)) : length_of(play, order);
}

void act_advance(game *play, body *someone)
{
    act *current = &someone->act;
    if (!current->active)
        return;
    if (current->order.aims && !current->has_landed && !play->rules->turns) {
        point direction = point_direction(someone->position, current->order.aim, someone->facing);
        body_turn_toward(play, someone, direction);
        if (current->elapsed == 0 && point_dot(someone->facing, direction) < facing_enough)
            return;
    }
    double seconds = length_of(play, &current->order);
    double landing = game_landing_time(play, &current->order);
    current->elapsed += play->step_seconds;
    const char *failure = !current->has_landed && current->elapsed + MOMENT >= landing ? land(play, someone) : NULL;
    follow_through(play, someone);
    if (failure || (current->elapsed + MOMENT >= seconds && current->burst.rounds == 0 && current->dash.distance <= 0))
        act_end(play, someone, failure);
}
