/* Whether an agent can fire without hitting the level or an ally. */
#include "core/places/clear_shot.h"

#include "core/perception/beliefs.h"
#include "support/portable_math.h"
#include "support/specialised.h"

#define BODY_HEIGHT 1.9 /* metres */
/* An ally who is out of sight counts for this long, at the place where it was last expected to be. */
#define ALLY_REMEMBERED_FOR (2 * MICROS_PER_SECOND)
/* Seconds for which an ally is expected to keep its velocity after it was seen. */
#define LONGEST_GUESS 0.6
/* Covers rounding, in the quick test of whether a body is far from a cone. */
#define SLACK_METRES 0.001

enum {
    SHOT_WORK = 20,
    ALLY_WORK = 10,
    SURVEYED_ALLY_WORK = 3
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

static inline double widening_of(place_system *places, double degrees)
{
    size_t at = (unsigned)degrees % COUNT_OF(places->spreads);
    if (places->spreads[at].degrees != degrees) {
        places->spreads[at].degrees = degrees;
        places->spreads[at].tangent = wits_math_tan(degrees * RADIANS_PER_DEGREE);
    }
    return places->spreads[at].tangent;
}

SPECIALISED cone cone_of(const shot_request *shot, wits_vec3 up, wits_vec3 from, wits_vec3 to, double widening)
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
static double time_to_enter(const cone *danger, wits_vec3 feet, wits_vec3 velocity, double seconds)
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

/* False for most bodies that cannot get into the cone by moving `drift` metres, and never for one that can. */
static inline bool is_near(const cone *danger, wits_vec3 feet, double drift)
{
    wits_vec3 offset = vec_sub(feet, danger->origin);
    double ahead = vec_dot(offset, danger->ahead) + (drift + SLACK_METRES);
    return ahead >= 0 && fabs(vec_dot(offset, danger->aside)) - (drift + SLACK_METRES) <=
                             danger->clearance + danger->widening * ahead;
}

static inline wits_vec3 velocity_of(const memory *known)
{
    return wits_vec(known->velocity[0], known->velocity[1], known->velocity[2]);
}

static inline wits_vec3 expected_position(const memory *known, micros now)
{
    double seconds = clamp(seconds_from(now - known->sensed_at), -INFINITY, LONGEST_GUESS);
    return vec_add(known->position, vec_scale(velocity_of(known), seconds));
}

static inline bool is_present_ally(const memory *known, micros now, const shot_request *shot)
{
    return known->category == MEMORY_ALLY && memory_age(known, now) <= ALLY_REMEMBERED_FOR &&
           memory_is_held(known, now) && known->id != shot->line.to.id;
}

static wits_vec3 aim_of(const place_system *places, wits_id agent, const shot_request *shot)
{
    const memory *target = shot->lead > 0 ? wits_perception_memory(places->senses, agent, shot->line.to.id) : NULL;
    wits_vec3 at = shot->line.to.position;
    return target && target->visible ? vec_add(at, vec_scale(velocity_of(target), shot->lead)) : at;
}

/* NULL if the ally stays out of the cone. */
static const char *obstacle_of(const cone *danger, wits_vec3 feet, wits_vec3 velocity, double seconds)
{
    double until = time_to_enter(danger, feet, velocity, seconds);
    if (until > 0)
        return isinf(until) ? NULL : "an ally is about to cross the line of fire";
    bool is_behind = vec_dot(vec_sub(feet, danger->origin), danger->ahead) > danger->length;
    return is_behind ? "an ally is behind the target" : "an ally is in the line of fire";
}

static shot_verdict judge_allies(place_system *places, wits_id agent, const shot_request *shot, wits_vec3 aim)
{
    const blackboard *board = wits_perception_board(places->senses, agent);
    micros now = places->scene->now;
    cone danger =
        cone_of(shot, places->scene->objects.up, shot->line.from.position, aim, widening_of(places, shot->spread));
    places->work += SHOT_WORK + board->memories.count / 4;
    EACH_MASKED (i, board, wits_perception_of_class(places->senses, board, MEMORY_ALLY)) {
        const memory *known = &board->memories.items[i];
        if (!is_present_ally(known, now, shot))
            continue;
        places->work += ALLY_WORK;
        wits_vec3 feet = expected_position(known, now), velocity = velocity_of(known);
        double seconds = seconds_from(now - known->sensed_at) <= LONGEST_GUESS ? shot->seconds : 0;
        if (!is_near(&danger, feet, seconds * (fabs(velocity.x) + fabs(velocity.y) + fabs(velocity.z)))) {
            WITS_ASSERT(!obstacle_of(&danger, feet, velocity, seconds));
            continue;
        }
        const char *obstacle = obstacle_of(&danger, feet, velocity, seconds);
        if (obstacle)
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
        return (shot_verdict){.obstacle = LINE_OF_FIRE_BLOCKED, .pending = !known};
    shot_verdict verdict = judge_allies(places, agent, shot, aim);
    verdict.pending = !known && !verdict.obstacle;
    return verdict;
}

/* ---- Surveys ---- */

bool wits_shots_survey_allies(place_system *places, wits_id agent, const shot_request *shot, shot_survey *survey)
{
    const blackboard *board = wits_perception_board(places->senses, agent);
    micros now = places->scene->now;
    survey->allies.count = 0;
    EACH_MASKED (i, board, wits_perception_of_class(places->senses, board, MEMORY_ALLY)) {
        const memory *known = &board->memories.items[i];
        if (is_present_ally(known, now, shot) &&
            !array_push(places->scene->memory, &survey->allies, expected_position(known, now)))
            return false;
    }
    places->work += board->memories.count / 4 + survey->allies.count * ALLY_WORK;
    return true;
}

const char *wits_shots_ally_obstacle(place_system *places, const shot_request *shot, const shot_survey *survey)
{
    cone danger = cone_of(shot, places->scene->objects.up, shot->line.from.position, shot->line.to.position,
                          widening_of(places, shot->spread));
    places->work += SHOT_WORK / 2 + survey->allies.count * SURVEYED_ALLY_WORK;
    for (uint32_t i = 0; i < survey->allies.count; i++) {
        wits_vec3 feet = survey->allies.items[i];
        const char *obstacle = is_near(&danger, feet, 0) ? obstacle_of(&danger, feet, wits_vec(0, 0, 0), 0) : NULL;
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

bool wits_shots_survey_lanes(place_system *places, wits_id agent, const shot_request *shot, shot_survey *survey)
{
    const blackboard *board = wits_perception_board(places->senses, agent);
    micros now = places->scene->now;
    double widening = widening_of(places, shot->spread);
    survey->lanes.count = 0;
    EACH_MASKED (i, board, wits_perception_of_class(places->senses, board, MEMORY_ALLY)) {
        const memory *known = &board->memories.items[i];
        if (known->category == MEMORY_ALLY && memory_is_held(known, now) &&
            !array_push(places->scene->memory, &survey->lanes,
                        cone_of(shot, places->scene->objects.up, expected_position(known, now), shot->line.to.position,
                                widening)))
            return false;
    }
    places->work += board->memories.count / 4 + survey->lanes.count * 2 * ALLY_WORK;
    return true;
}

bool wits_shots_blocks_ally(place_system *places, const shot_survey *survey, wits_vec3 feet)
{
    places->work += (uint64_t)survey->lanes.count * SURVEYED_ALLY_WORK;
    for (uint32_t i = 0; i < survey->lanes.count; i++) {
        const cone *lane = &survey->lanes.items[i];
        if (is_near(lane, feet, 0) && time_to_enter(lane, feet, wits_vec(0, 0, 0), 0) == 0)
            return true;
    }
    return false;
}

void wits_shots_dispose_survey(shot_survey *survey, heap *pool)
{
    array_free(pool, &survey->allies);
    array_free(pool, &survey->lanes);
}
