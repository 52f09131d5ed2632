/* Whether an agent can fire without hitting the level or an ally. */
#include "core/places/clear_shot.h"

#include "core/perception/beliefs.h"
#include "support/portable_math.h"

#define BODY_HEIGHT 1.9 /* metres */
/* An ally who is out of sight counts for this long, at the place where it was last expected to be. */
#define ALLY_REMEMBERED_FOR (2 * MICROS_PER_SECOND)
/* Seconds for which an ally is expected to keep its velocity after it was seen. */
#define LONGEST_GUESS 0.6

enum {
    SHOT_WORK = 20,
    ALLY_WORK = 10
};

const shot_def wits_default_shot = {.eye.number = DEFAULT_EYE,
                                    .height.number = 1,
                                    .spread.number = 5,
                                    .clearance.number = 0.7,
                                    .overshoot.number = 20,
                                    .seconds.number = 0.6};

/* A shot's cone, with axes that lie in the ground plane. */
typedef struct cone {
    wits_vec3 origin, ahead, aside, up;
    double length, reach; /* metres to the target, and to the end */
    double slope;         /* metres that the aim rises for each metre ahead */
    double widening;      /* the tangent of the spread */
    double clearance;
} cone;

static inline cone cone_of(const shot_request *shot, wits_vec3 up, wits_vec3 from, wits_vec3 to, double widening)
{
    cone made = {.up = up, .widening = widening, .clearance = shot->clearance};
    made.origin = vec_add(from, vec_scale(up, shot->line.from_height));
    wits_vec3 offset = vec_sub(vec_add(to, vec_scale(up, shot->line.to_height)), made.origin);
    double rise = vec_dot(offset, up);
    wits_vec3 level = vec_sub(offset, vec_scale(up, rise));
    made.length = clamp(vec_length(level), 1e-3, INFINITY);
    made.reach = made.length + shot->overshoot;
    made.ahead = vec_scale(level, 1 / made.length);
    made.aside = vec_cross(up, made.ahead);
    made.slope = rise / made.length;
    return made;
}

/* Narrows the times from `span[0]` to `span[1]` to those at which `value + rate * time` is positive. False if none are
 * left. */
static inline bool keep_positive(double span[2], double value, double rate)
{
    if (rate == 0)
        return value > 0;
    double crossing = -value / rate;
    if (rate > 0 && crossing > span[0])
        span[0] = crossing;
    else if (rate < 0 && crossing < span[1])
        span[1] = crossing;
    return span[0] <= span[1];
}

/* Seconds until a body that moves in a straight line is inside the cone; INFINITY if not within `seconds`. The sides
 * come first, since they rule out the most. */
static inline double time_to_enter(const cone *danger, wits_vec3 feet, wits_vec3 velocity, double seconds)
{
    wits_vec3 offset = vec_sub(feet, danger->origin);
    double ahead = vec_dot(offset, danger->ahead), ahead_rate = vec_dot(velocity, danger->ahead);
    double aside = vec_dot(offset, danger->aside), aside_rate = vec_dot(velocity, danger->aside);
    double radius = danger->clearance + danger->widening * ahead, radius_rate = danger->widening * ahead_rate;
    double span[2] = {0, seconds};
    if (!keep_positive(span, radius - aside, radius_rate - aside_rate) ||
        !keep_positive(span, radius + aside, radius_rate + aside_rate) || !keep_positive(span, ahead, ahead_rate) ||
        !keep_positive(span, danger->reach - ahead, -ahead_rate))
        return INFINITY;
    double above = vec_dot(offset, danger->up) + BODY_HEIGHT / 2 - danger->slope * ahead;
    double above_rate = vec_dot(velocity, danger->up) - danger->slope * ahead_rate;
    double half_height = BODY_HEIGHT / 2 + danger->widening * ahead;
    bool enters = keep_positive(span, half_height - above, radius_rate - above_rate) &&
                  keep_positive(span, half_height + above, radius_rate + above_rate);
    return enters ? span[0] : INFINITY;
}

static wits_vec3 velocity_of(const memory *known)
{
    return wits_vec(known->velocity[0], known->velocity[1], known->velocity[2]);
}

static inline wits_vec3 expected_position(const memory *known, micros now)
{
    double seconds = clamp(seconds_from(now - known->sensed_at), -INFINITY, LONGEST_GUESS);
    return vec_add(known->position, vec_scale(velocity_of(known), seconds));
}

static bool is_present_ally(const memory *known, micros now)
{
    return known->category == MEMORY_ALLY && memory_age(known, now) <= ALLY_REMEMBERED_FOR &&
           memory_is_held(known, now);
}

static wits_vec3 aim_of(const place_system *places, wits_id agent, const shot_request *shot)
{
    const memory *target = shot->lead > 0 ? wits_perception_memory(places->senses, agent, shot->line.to.id) : NULL;
    wits_vec3 at = shot->line.to.position;
    return target && target->visible ? vec_add(at, vec_scale(velocity_of(target), shot->lead)) : at;
}

static shot_verdict judge_allies(place_system *places, wits_id agent, const shot_request *shot, wits_vec3 aim)
{
    const blackboard *board = wits_perception_board(places->senses, agent);
    micros now = places->scene->now;
    cone danger = cone_of(shot, places->scene->objects.up, shot->line.from.position, aim,
                          wits_math_tan(shot->spread * RADIANS_PER_DEGREE));
    places->work += SHOT_WORK + board->memories.count / 4;
    EACH_MASKED (i, board, wits_perception_of_class(places->senses, board, MEMORY_ALLY)) {
        const memory *known = &board->memories.items[i];
        if (!is_present_ally(known, now) || known->id == shot->line.to.id)
            continue;
        places->work += ALLY_WORK;
        wits_vec3 feet = expected_position(known, now);
        bool is_tracked = seconds_from(now - known->sensed_at) <= LONGEST_GUESS;
        double seconds = time_to_enter(&danger, feet, velocity_of(known), is_tracked ? shot->seconds : 0);
        if (isinf(seconds))
            continue;
        const char *obstacle = "an ally is in the line of fire";
        if (seconds > 0)
            obstacle = "an ally is about to cross the line of fire";
        else if (vec_dot(vec_sub(feet, danger.origin), danger.ahead) > danger.length)
            obstacle = "an ally is behind the target";
        return (shot_verdict){.obstacle = obstacle, .ally = known->id};
    }
    return (shot_verdict){0};
}

shot_verdict wits_shots_judge(place_system *places, wits_id agent, const shot_request *shot)
{
    wits_vec3 aim = aim_of(places, agent, shot);
    if (shot->line.from.id == agent)
        wits_perception_watch_line(places->senses, agent, aim);
    bool known = true;
    if (!shot->allies_only && !wits_lines_is_clear(&places->lines, agent, &shot->line, &known))
        return (shot_verdict){.obstacle = "the line of fire is blocked", .pending = !known};
    shot_verdict verdict = judge_allies(places, agent, shot, aim);
    verdict.pending = !known && !verdict.obstacle;
    return verdict;
}

wits_id wits_shots_blocked_ally(place_system *places, wits_id agent, const shot_request *shot)
{
    const blackboard *board = wits_perception_board(places->senses, agent);
    micros now = places->scene->now;
    double widening = wits_math_tan(shot->spread * RADIANS_PER_DEGREE);
    places->work += SHOT_WORK + board->memories.count / 4;
    EACH_MASKED (i, board, wits_perception_of_class(places->senses, board, MEMORY_ALLY)) {
        const memory *known = &board->memories.items[i];
        if (known->category != MEMORY_ALLY || !memory_is_held(known, now))
            continue;
        places->work += 2 * ALLY_WORK;
        cone danger =
            cone_of(shot, places->scene->objects.up, expected_position(known, now), shot->line.to.position, widening);
        if (time_to_enter(&danger, shot->line.from.position, wits_vec(0, 0, 0), 0) == 0)
            return known->id;
    }
    return WITS_NONE;
}
