/* What a query's tests and scores can read about a candidate. */
#include "core/query/run.h"

#include "core/perception/beliefs.h"
#include "support/portable_math.h"

#define SAME_BEARING_DEGREES 0.01

enum {
    PROP_WORK = 6,
    ANGLE_WORK = 20,
    ASKING_WORK = 25, /* for a callback, or a test of validity */
    MEMORY_WORK = 1
};

static double read_nothing(query_run *run, step_state *state, candidate *measured)
{
    (void)run, (void)state, (void)measured;
    return NAN;
}

/* ---- Geometry ---- */

static double read_distance(query_run *run, step_state *state, candidate *measured)
{
    (void)run;
    return vec_distance(measured->where.position, state->anchor.position);
}

static double read_height(query_run *run, step_state *state, candidate *measured)
{
    return vec_dot(vec_sub(measured->where.position, state->anchor.position), run->places->scene->objects.up);
}

static double read_approach(query_run *run, step_state *state, candidate *measured)
{
    return state->with.number - read_distance(run, state, measured);
}

static double read_retreat(query_run *run, step_state *state, candidate *measured)
{
    return read_distance(run, state, measured) - state->with.number;
}

/* In degrees, from -180 to 180, as seen from above. */
static double turn_between(const query_run *run, wits_vec3 a, wits_vec3 b)
{
    wits_vec3 up = run->places->scene->objects.up;
    run->places->work += ANGLE_WORK;
    double along = vec_dot(a, b) - vec_dot(a, up) * vec_dot(b, up);
    double across = vec_dot(vec_cross(a, b), up);
    return along == 0 && across == 0 ? 0 : copysign(wits_math_atan2(fabs(across), along), across) * DEGREES_PER_RADIAN;
}

/* From the agent to the position. */
static double turn_round_anchor(const query_run *run, const step_state *state, wits_vec3 position)
{
    wits_vec3 centre = state->anchor.position;
    return turn_between(run, vec_sub(run->body->position, centre), vec_sub(position, centre));
}

static double read_angle(query_run *run, step_state *state, candidate *measured)
{
    return fabs(turn_round_anchor(run, state, measured->where.position));
}

static double read_bearing(query_run *run, step_state *state, candidate *measured)
{
    (void)state;
    return fabs(turn_between(run, run->body->facing, vec_sub(measured->where.position, run->body->position)));
}

/* The agent cannot know the facing of anything but a place. */
static double read_facing(query_run *run, step_state *state, candidate *measured)
{
    const object *truth = objects_find(&run->places->scene->objects, measured->where.id);
    wits_vec3 toward = vec_scale(vec_sub(measured->where.position, state->anchor.position), -1);
    state->why = truth && truth->type == OBJECT_PLACE ? NULL : "only a place has a facing";
    return state->why ? NAN : fabs(turn_between(run, truth->facing, toward));
}

/* ---- Beliefs ---- */

static double read_belief(query_run *run, step_state *state, candidate *measured)
{
    (void)run;
    if (state->step->measure == MEASURE_AGE)
        return seconds_from(measured->known.age);
    return state->step->measure == MEASURE_VISIBLE ? measured->known.visible : measured->known.confidence;
}

static double read_prop(query_run *run, step_state *state, candidate *measured)
{
    const query_step *step = state->step;
    wits_value value = wits_table_get(measured->known.props, scene_name(run->places->scene, step->key));
    run->places->work += PROP_WORK;
    state->why = NULL;
    if (step->is.type != WITS_NIL && step->is.type != WITS_BOOLEAN)
        return wits_value_equal(value, step->is);
    if (value.type == WITS_BOOLEAN || (!step->is_score && !step->has_range))
        return value_is_true(value);
    double number = wits_to_number(value, NAN);
    state->why = isnan(number) ? "it has no such number" : NULL;
    return number;
}

static void list_others(query_run *run, step_state *state, const memory_query *wanted)
{
    const memory *found[MAX_MEMORIES];
    uint32_t count = wits_perception_select(run->places->senses, run->body->id, wanted, found);
    run->places->work +=
        wits_perception_memory_count(run->places->senses, run->body->id, BOARD_OWN) + count * MEMORY_WORK;
    run->out_of_memory |= !array_reserve(run->places->scene->memory, &state->others, count);
    state->others.count = run->out_of_memory ? 0 : count;
    for (uint32_t i = 0; i < state->others.count; i++)
        state->others.items[i] = (located){found[i]->id, found[i]->position};
}

/* Metres to the nearest memory of a type, other than the candidate itself. */
static double read_nearest(query_run *run, step_state *state, candidate *measured)
{
    located spot = measured->where;
    double nearest = INFINITY;
    run->places->work += state->others.count / 3;
    for (uint32_t i = 0; i < state->others.count; i++) {
        double apart = vec_distance_squared(state->others.items[i].position, spot.position);
        if (apart < nearest && state->others.items[i].id != spot.id)
            nearest = apart;
    }
    return sqrt(nearest);
}

/* How far the agent has to go round the anchor for it and its allies to be evenly spaced, in the order that they are in
 * already and with the least squared turning. That is the mean of how far each ally is past the opposite side, so
 * agents that believe the same positions agree on the slots without any shared state. */
static double turn_to_slot(query_run *run, step_state *state)
{
    const query_step *step = state->step;
    list_others(run, state,
                &(memory_query){.type = step->key,
                                .kind = step->ally_kind,
                                .by_age = true,
                                .max_age = micros_from(query_number(run, &step->max_age))});
    double sum = 0;
    uint32_t sharers = 1;
    for (uint32_t i = 0; i < state->others.count; i++) {
        located ally = state->others.items[i];
        if (vec_distance(ally.position, state->anchor.position) > query_number(run, &step->within))
            continue;
        double turn = turn_round_anchor(run, state, ally.position);
        /* Two agents on one line have to part in opposite directions. */
        bool is_ahead = fabs(turn) < SAME_BEARING_DEGREES ? ally.id > run->body->id : turn > 0;
        sum += is_ahead ? turn - 180 : turn + 180;
        sharers++;
    }
    return sum / sharers;
}

static double read_slot_angle(query_run *run, step_state *state, candidate *measured)
{
    double apart = fabs(turn_round_anchor(run, state, measured->where.position) - state->with.number);
    return fmin(apart, 360 - apart);
}

static double call_function(query_run *run, step_state *state, candidate *measured)
{
    const query_step *step = state->step;
    scene_state *scene = run->places->scene;
    wits_value args[] = {located_value(measured->where), run->request.subject};
    script_call call = {&step->function, run->body->id, SCRIPT_READS, args, args[1].type == WITS_NIL ? 1 : 2};
    script_answer answer;
    run->places->work += ASKING_WORK;
    query_collect_work(run);
    state->why = NULL;
    if (!scene->scripts.call(scene->scripts.user, &call, &answer)) {
        run->failed = true;
        return NAN;
    }
    state->why = wits_to_string(answer.second, NULL);
    if ((!step->is_score && !step->has_range) || answer.first.type == WITS_BOOLEAN)
        return value_is_true(answer.first);
    double number = wits_to_number(answer.first, NAN);
    if (isnan(number) && answer.first.type != WITS_NIL) {
        wits_scene_report_at(scene, run->body->id, step->function.where,
                             "\"%s\" in query \"%s\" needs a number, not %s", scene_name(scene, step->name),
                             scene_name(scene, run->request.query->name),
                             answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
        run->failed = true;
    }
    return number;
}

/* ---- Claims, marks and validity ---- */

static double read_claim(query_run *run, step_state *state, candidate *measured)
{
    return wits_surroundings_is_crowded(run->places, &run->around, run->body->id, state->with.number,
                                        measured->where.position) ||
           wits_places_rival(run->places, run->body->id, located_value(measured->where));
}

static double read_mark(query_run *run, step_state *state, candidate *measured)
{
    return wits_surroundings_is_marked(run->places, &run->around, run->body->id, state->step->key,
                                       measured->where.position);
}

/* A point is judged on the terms of the kind that the step names. */
static void prepare_ground(query_run *run, step_state *state)
{
    const query_step *step = state->step;
    cover_query *cover = &state->with.ground.cover;
    state->with.ground.judge =
        (place_judge){run->body->id, run->body->position, state->has_anchor, state->anchor, &run->around};
    if (step->measure == MEASURE_EXPOSURE)
        return;
    cover->terms = wits_places_terms(run->places, wits_places_kind(run->places, step->key), run->body->id);
    cover->terms.least_cosine = -INFINITY;
    if (step->measure == MEASURE_USABLE)
        return;
    double height = query_number(run, &step->height);
    if (height >= 0 || cover->terms.hides <= 0)
        cover->terms.hides = height >= 0 ? height : 1;
    cover->width = query_number(run, &step->width);
    cover->ray = step->ray;
}

static double validity_reading(step_state *state, place_fault found, bool sure)
{
    state->pending = !sure;
    state->why = wits_validity_name(found);
    return !found;
}

static double read_validity(query_run *run, step_state *state, candidate *measured)
{
    place_system *places = run->places;
    const place_judge *judge = &state->with.ground.judge;
    const place_terms *terms = &state->with.ground.cover.terms;
    double hides = terms->hides;
    place_fault found;
    if (measured->where.id) {
        found = wits_validity_before_raycast(places, judge, measured->where.id, &measured->known, &hides);
    } else {
        places->work += ASKING_WORK;
        found = wits_validity_of_layout(places, judge, terms, measured->where.position, wits_vec(0, 0, 0));
        found = found ? found : wits_validity_of_ground(places, judge, terms, measured->where);
    }
    measured->hides = hides > measured->hides ? hides : measured->hides;
    return validity_reading(state, found, true);
}

static double read_exposure(query_run *run, step_state *state, candidate *measured)
{
    bool sure;
    place_fault found = wits_validity_of_exposure(run->places, &state->with.ground.judge, measured->where,
                                                  state->has_anchor ? measured->hides : 0, &sure);
    return validity_reading(state, found, sure);
}

static double read_hidden(query_run *run, step_state *state, candidate *measured)
{
    place_fault found = wits_places_judge_cover(run->places, &state->with.ground.judge, &state->with.ground.cover,
                                                measured->where.position);
    return validity_reading(state, found, found != PLACE_PENDING);
}

/* ---- Lines and routes ---- */

/* The agent is not at the candidate yet, so a shot takes no time: only allies who stay where they are count. */
static void prepare_line(query_run *run, step_state *state, bool hope)
{
    const query_step *step = state->step;
    shot_request *shot = &state->with.shot;
    shot->line = (line_request){.to = state->anchor,
                                .from_height = query_number(run, &step->eye),
                                .to_height = query_number(run, &step->height),
                                .kind = step->measure == MEASURE_LINE ? step->ray : WITS_RAY_FIRE,
                                .guess = hope};
    if (step->measure == MEASURE_LINE || step->allies_tested)
        return;
    shot->spread = query_number(run, &step->spread);
    shot->clearance = query_number(run, &step->clearance);
    shot->overshoot = query_number(run, &step->overshoot);
    run->out_of_memory |= !(step->measure == MEASURE_BLOCKS_ALLY ? wits_shots_survey_lanes : wits_shots_survey_allies)(
        run->places, run->body->id, shot, &state->allies);
}

/* A line from a place starts at a bare point, and so shares its answer with agent:can_shoot from there. */
static inline located line_start(const query_run *run, const step_state *state, const candidate *measured)
{
    const scene_state *scene = run->places->scene;
    if (state->step->key) {
        wits_value via = wits_table_get(measured->known.props, scene_name(scene, state->step->key));
        if (via.type == WITS_VECTOR && vec_is_valid(via.as.vector))
            return (located){WITS_NONE, via.as.vector};
    }
    const object *truth = objects_find(&scene->objects, measured->where.id);
    return (located){truth && truth->type == OBJECT_PLACE ? WITS_NONE : measured->where.id, measured->where.position};
}

static double read_line(query_run *run, step_state *state, candidate *measured)
{
    bool known;
    state->with.shot.line.from = line_start(run, state, measured);
    bool clear = wits_lines_is_clear(&run->places->lines, run->body->id, &state->with.shot.line, &known);
    state->pending = !known;
    state->why = clear ? "the line is clear" : "the line is blocked";
    return clear;
}

static double read_allies(query_run *run, step_state *state, candidate *measured)
{
    shot_request *shot = &state->with.shot;
    shot->line.from = line_start(run, state, measured);
    if (shot->line.from.id == run->body->id)
        wits_perception_watch_line(run->places->senses, run->body->id, shot->line.to.position);
    state->why = wits_shots_ally_obstacle(run->places, shot, &state->allies);
    return !state->why;
}

/* The game is not asked about a shot that an ally is in the way of. */
static double read_shot(query_run *run, step_state *state, candidate *measured)
{
    state->pending = false;
    if (!state->step->allies_tested && read_allies(run, state, measured) == 0)
        return 0;
    double clear = read_line(run, state, measured);
    state->why = clear != 0 ? "the shot is clear" : LINE_OF_FIRE_BLOCKED;
    return clear;
}

static double read_blocking(query_run *run, step_state *state, candidate *measured)
{
    bool blocks = wits_shots_blocks_ally(run->places, &state->allies, line_start(run, state, measured).position);
    state->why = blocks ? "it is in an ally's line of fire" : NULL;
    return blocks;
}

static void prepare_path(query_run *run, step_state *state)
{
    state->with.path = (path_request){0};
    if (!state->has_anchor)
        return;
    state->with.path.threat = vec_add(state->anchor.position, vec_scale(run->places->scene->objects.up, DEFAULT_EYE));
    state->with.path.penalty = query_number(run, &state->step->penalty);
}

/* A route never counts as shorter than the straight line, which therefore bounds a score before the game is asked. */
static double read_path(query_run *run, step_state *state, candidate *measured)
{
    located spot = measured->where;
    bool wants_cost = state->step->measure == MEASURE_PATH_COST;
    reach_answer answer =
        wits_reach_judge(&run->places->reach, run->body->id, spot, wants_cost ? REACH_SILENT : REACH_ASKING);
    double cost = answer.verdict ? INFINITY : answer.cost;
    state->with.path.to = spot.position;
    if (wants_cost && !answer.verdict)
        cost = wits_paths_cost(&run->places->paths, run->body->id, &state->with.path, &answer.known);
    state->pending = !answer.known;
    state->why = wits_reach_reason(isinf(cost) && !answer.verdict ? REACH_NO_ROUTE : answer.verdict);
    if (!wants_cost)
        return isfinite(cost) != 0;
    return isinf(cost) ? NAN : fmax(cost, vec_distance(run->body->position, spot.position));
}

void wits_query_prepare_measure(query_run *run, step_state *state, bool hope)
{
    static const char *const absences[] = {[ANCHOR_TARGET] = "the agent has no target",
                                           [ANCHOR_SUBJECT] = "there is no subject that the agent knows of",
                                           [ANCHOR_FUNCTION] = "there is nothing to measure against",
                                           [ANCHOR_NONE] = "there is nothing to measure against"};
    static const struct {
        measure_fn read;
        bool needs_anchor;
    } measures[] = {
        [MEASURE_DISTANCE] = {read_distance, true},
        [MEASURE_HEIGHT] = {read_height, true},
        [MEASURE_APPROACH] = {read_approach, true},
        [MEASURE_RETREAT] = {read_retreat, true},
        [MEASURE_CONFIDENCE] = {read_belief, false},
        [MEASURE_AGE] = {read_belief, false},
        [MEASURE_VISIBLE] = {read_belief, false},
        [MEASURE_PROP] = {read_prop, false},
        [MEASURE_ANGLE] = {read_angle, true},
        [MEASURE_BEARING] = {read_bearing, false},
        [MEASURE_FACING] = {read_facing, true},
        [MEASURE_NEAREST] = {read_nearest, false},
        [MEASURE_SLOT_ANGLE] = {read_slot_angle, true},
        [MEASURE_CLAIMED] = {read_claim, false},
        [MEASURE_MARK] = {read_mark, false},
        [MEASURE_BLOCKS_ALLY] = {read_blocking, true},
        [MEASURE_MISSES_ALLIES] = {read_allies, true},
        [MEASURE_USABLE] = {read_validity, false},
        [MEASURE_FUNCTION] = {call_function, false},
        [MEASURE_EXPOSURE] = {read_exposure, false},
        [MEASURE_HIDDEN] = {read_hidden, true},
        [MEASURE_LINE] = {read_line, true},
        [MEASURE_CLEAR_SHOT] = {read_shot, true},
        [MEASURE_REACHABLE] = {read_path, false},
        [MEASURE_PATH_COST] = {read_path, false},
    };
    const query_step *step = state->step;
    bool is_absent = measures[step->measure].needs_anchor && !state->has_anchor;
    state->measure = is_absent ? read_nothing : measures[step->measure].read;
    state->why = is_absent ? absences[step->to.type] : NULL;
    state->pending = false;
    if (is_absent)
        return;
    switch (step->measure) {
    case MEASURE_APPROACH:
    case MEASURE_RETREAT:
        state->with.number = vec_distance(run->body->position, state->anchor.position);
        break;
    case MEASURE_NEAREST:
        list_others(run, state, &(memory_query){.type = step->key});
        break;
    case MEASURE_SLOT_ANGLE:
        state->with.number = turn_to_slot(run, state);
        break;
    case MEASURE_CLAIMED:
        state->with.number = query_number(run, &step->spacing);
        break;
    case MEASURE_USABLE:
    case MEASURE_EXPOSURE:
    case MEASURE_HIDDEN:
        prepare_ground(run, state);
        break;
    case MEASURE_BLOCKS_ALLY:
    case MEASURE_MISSES_ALLIES:
    case MEASURE_LINE:
    case MEASURE_CLEAR_SHOT:
        prepare_line(run, state, hope);
        break;
    case MEASURE_REACHABLE:
    case MEASURE_PATH_COST:
        prepare_path(run, state);
        break;
    default:
        break;
    }
}
