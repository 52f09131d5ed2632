/* What a query's tests and scores can read about a candidate. */
#include "core/query/run.h"

#include "core/perception/beliefs.h"
#include "core/places/clear_shot.h"
#include "support/portable_math.h"

#define SAME_BEARING_DEGREES 0.01

enum {
    STEP_WORK = 6,
    ANGLE_WORK = 20,
    ASKING_WORK = 25, /* for a raycast, a path cost or a callback */
    MEMORY_WORK = 16
};

static reading number_reading(double number)
{
    return (reading){.number = number};
}

static reading nothing_to_read(const char *reason)
{
    return (reading){.number = NAN, .reason = reason};
}

static reading validity_reading(place_fault found, bool sure)
{
    return (reading){.number = !found, .pending = !sure, .reason = wits_validity_name(found)};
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

static reading angle_between(const query_run *run, wits_vec3 a, wits_vec3 b)
{
    return number_reading(fabs(turn_between(run, a, b)));
}

/* How far the agent has to go round the centre for it and its allies to be evenly spaced, in the order that they are in
 * already and with the least squared turning. That is the mean of how far each ally is past the opposite side, so
 * agents that believe the same positions agree on the slots without any shared state. */
static double turn_to_slot(const query_run *run, const query_step *step, wits_vec3 centre)
{
    const perception *senses = run->places->senses;
    memory_query allies = {.type = step->key,
                           .kind = step->ally_kind,
                           .by_age = true,
                           .max_age = micros_from(query_number(run, &step->max_age))};
    wits_id ids[MAX_MEMORIES];
    uint32_t count = wits_perception_list(senses, run->body->id, &allies, ids, MAX_MEMORIES);
    run->places->work +=
        2 * wits_perception_memory_count(senses, run->body->id, BOARD_OWN) + count * (MEMORY_WORK + count / 32);
    double sum = 0;
    uint32_t sharers = 1;
    for (uint32_t i = 0; i < count; i++) {
        wits_vec3 offset = vec_sub(wits_perception_memory(senses, run->body->id, ids[i])->position, centre);
        if (vec_length(offset) > query_number(run, &step->within))
            continue;
        double turn = turn_between(run, vec_sub(run->body->position, centre), offset);
        /* Two agents on one line have to part in opposite directions. */
        bool is_ahead = fabs(turn) < SAME_BEARING_DEGREES ? ids[i] > run->body->id : turn > 0;
        sum += is_ahead ? turn - 180 : turn + 180;
        sharers++;
    }
    return sum / sharers;
}

static reading read_slot_angle(const query_run *run, const query_step *step, step_state *state, located spot)
{
    wits_vec3 centre = state->anchor.position;
    if (!state->has_slot)
        state->slot = turn_to_slot(run, step, centre);
    state->has_slot = true;
    double turn = turn_between(run, vec_sub(run->body->position, centre), vec_sub(spot.position, centre));
    double apart = fabs(turn - state->slot);
    return number_reading(fmin(apart, 360 - apart));
}

static reading read_prop(const query_run *run, const query_step *step, const candidate *measured)
{
    wits_value value = wits_table_get(measured->known.props, scene_name(run->places->scene, step->key));
    run->places->work += STEP_WORK;
    if (step->is.type != WITS_NIL && step->is.type != WITS_BOOLEAN)
        return number_reading(wits_value_equal(value, step->is));
    if (value.type == WITS_BOOLEAN || (!step->is_score && !step->has_range))
        return number_reading(value_is_true(value));
    double number = wits_to_number(value, NAN);
    return isnan(number) ? nothing_to_read("it has no such number") : number_reading(number);
}

/* Metres to the nearest memory of a type, other than the candidate itself. */
static reading read_nearest(const query_run *run, const query_step *step, located spot)
{
    const perception *senses = run->places->senses;
    wits_id ids[MAX_MEMORIES];
    uint32_t count = wits_perception_list(senses, run->body->id, &(memory_query){.type = step->key}, ids, MAX_MEMORIES);
    double nearest = INFINITY;
    run->places->work +=
        2 * wits_perception_memory_count(senses, run->body->id, BOARD_OWN) + count * (MEMORY_WORK + count / 32);
    for (uint32_t i = 0; i < count; i++)
        if (ids[i] != spot.id)
            nearest = fmin(
                nearest, vec_distance(wits_perception_memory(senses, run->body->id, ids[i])->position, spot.position));
    return number_reading(nearest);
}

static reading read_claim(const query_run *run, const query_step *step, located spot)
{
    double spacing = query_number(run, &step->spacing);
    wits_id rival = wits_places_rival(run->places, run->body->id, located_value(spot));
    return number_reading(
        rival || (spacing > 0 && wits_claims_neighbour(&run->places->claims, run->body->id, spot.position, spacing)));
}

static reading call_function(query_run *run, const query_step *step, located spot)
{
    scene_state *scene = run->places->scene;
    wits_value args[] = {located_value(spot), run->request.subject};
    script_call call = {&step->function, run->body->id, SCRIPT_READS, args, args[1].type == WITS_NIL ? 1 : 2};
    script_answer answer;
    run->places->work += ASKING_WORK;
    query_collect_work(run);
    if (!scene->scripts.call(scene->scripts.user, &call, &answer)) {
        run->failed = true;
        return nothing_to_read(NULL);
    }
    reading result = {.number = value_is_true(answer.first), .reason = wits_to_string(answer.second, NULL)};
    if (!step->is_score && !step->has_range)
        return result;
    if (answer.first.type != WITS_BOOLEAN)
        result.number = wits_to_number(answer.first, NAN);
    if (isnan(result.number) && answer.first.type != WITS_NIL) {
        wits_scene_report_at(scene, run->body->id, step->function.where,
                             "\"%s\" in query \"%s\" needs a number, not %s", scene_name(scene, step->name),
                             scene_name(scene, run->request.query->name),
                             answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
        run->failed = true;
    }
    return result;
}

/* A point is judged on the terms of the kind that the step names. */
static reading read_validity(const query_run *run, const query_step *step, const place_judge *judge,
                             candidate *measured)
{
    place_system *places = run->places;
    if (measured->where.id) {
        double hides;
        place_fault found = wits_validity_before_raycast(places, judge, measured->where.id, &measured->known, &hides);
        measured->hides = fmax(measured->hides, hides);
        return validity_reading(found, true);
    }
    place_terms terms = wits_places_terms(places, wits_places_kind(places, step->key), judge->agent);
    terms.least_cosine = -INFINITY;
    places->work += ASKING_WORK;
    measured->hides = fmax(measured->hides, terms.hides);
    place_fault found = wits_validity_of_layout(places, judge, &terms, measured->where.position, wits_vec(0, 0, 0));
    return validity_reading(found ? found : wits_validity_of_ground(places, judge, &terms, measured->where), true);
}

static reading read_hidden(const query_run *run, const query_step *step, const place_judge *judge, located spot)
{
    cover_query cover = {.terms =
                             wits_places_terms(run->places, wits_places_kind(run->places, step->key), judge->agent),
                         .width = query_number(run, &step->width),
                         .ray = step->ray};
    double height = query_number(run, &step->height);
    cover.terms.least_cosine = -INFINITY;
    if (height >= 0 || cover.terms.hides <= 0)
        cover.terms.hides = height >= 0 ? height : 1;
    place_fault found = wits_places_judge_cover(run->places, judge, &cover, spot.position);
    return validity_reading(found, found != PLACE_PENDING);
}

/* The agent is not there yet, so only allies who stay where they are count. */
static reading read_shot(const query_run *run, const query_step *step, const line_request *line)
{
    shot_request shot = {.line = *line,
                         .spread = query_number(run, &step->spread),
                         .clearance = query_number(run, &step->clearance),
                         .overshoot = query_number(run, &step->overshoot)};
    if (step->measure == MEASURE_BLOCKS_ALLY) {
        bool blocks = wits_shots_blocked_ally(run->places, run->body->id, &shot) != WITS_NONE;
        return (reading){.number = blocks, .reason = blocks ? "it is in an ally's line of fire" : NULL};
    }
    shot.line.kind = WITS_RAY_FIRE;
    shot_verdict verdict = wits_shots_judge(run->places, run->body->id, &shot);
    return (reading){.number = !verdict.obstacle,
                     .pending = verdict.pending,
                     .reason = verdict.obstacle ? verdict.obstacle : "the shot is clear"};
}

/* A line from a place starts at a bare point, and so shares its answer with agent:can_shoot from there. */
static reading read_line(const query_run *run, const query_step *step, located to, const candidate *measured, bool hope)
{
    const scene_state *scene = run->places->scene;
    const object *truth = objects_find(&scene->objects, measured->where.id);
    line_request line = {.from = measured->where,
                         .to = to,
                         .from_height = query_number(run, &step->eye),
                         .to_height = query_number(run, &step->height),
                         .kind = step->ray,
                         .guess = hope};
    wits_value via = step->key ? wits_table_get(measured->known.props, scene_name(scene, step->key)) : wits_nil();
    if (via.type == WITS_VECTOR && vec_is_valid(via.as.vector))
        line.from = (located){WITS_NONE, via.as.vector};
    else if (truth && truth->type == OBJECT_PLACE)
        line.from.id = WITS_NONE;
    if (step->measure != MEASURE_LINE)
        return read_shot(run, step, &line);
    bool known;
    bool clear = wits_lines_is_clear(&run->places->lines, run->body->id, &line, &known);
    return (reading){.number = clear, .pending = !known, .reason = clear ? "the line is clear" : "the line is blocked"};
}

/* A route never counts as shorter than the straight line, which therefore bounds a score before the game is asked. */
static reading read_path(const query_run *run, const query_step *step, const step_state *state, located spot)
{
    path_request request = {.to = spot.position};
    if (state->has_anchor) {
        request.threat = vec_add(state->anchor.position, vec_scale(run->places->scene->objects.up, DEFAULT_EYE));
        request.penalty = query_number(run, &step->penalty);
    }
    bool wants_cost = step->measure == MEASURE_PATH_COST;
    reach_answer answer =
        wits_reach_judge(&run->places->reach, run->body->id, spot, wants_cost ? REACH_SILENT : REACH_ASKING);
    double cost = answer.verdict ? INFINITY : answer.cost;
    if (wants_cost && !answer.verdict)
        cost = wits_paths_cost(&run->places->paths, run->body->id, &request, &answer.known);
    reading result = {.number = isfinite(cost),
                      .pending = !answer.known,
                      .reason = wits_reach_reason(isinf(cost) && !answer.verdict ? REACH_NO_ROUTE : answer.verdict)};
    if (wants_cost)
        result.number = isinf(cost) ? NAN : fmax(cost, vec_distance(run->body->position, spot.position));
    return result;
}

static reading read_against_anchor(const query_run *run, const query_step *step, located to, const candidate *measured,
                                   bool hope)
{
    wits_vec3 offset = vec_sub(measured->where.position, to.position);
    const object *truth;
    switch (step->measure) {
    case MEASURE_DISTANCE:
        return number_reading(vec_length(offset));
    case MEASURE_HEIGHT:
        return number_reading(vec_dot(offset, run->places->scene->objects.up));
    case MEASURE_APPROACH:
        return number_reading(vec_distance(run->body->position, to.position) - vec_length(offset));
    case MEASURE_RETREAT:
        return number_reading(vec_length(offset) - vec_distance(run->body->position, to.position));
    case MEASURE_ANGLE:
        return angle_between(run, vec_sub(run->body->position, to.position), offset);
    case MEASURE_FACING:
        /* The agent cannot know the facing of anything but a place. */
        truth = objects_find(&run->places->scene->objects, measured->where.id);
        return truth && truth->type == OBJECT_PLACE ? angle_between(run, truth->facing, vec_scale(offset, -1))
                                                    : nothing_to_read("only a place has a facing");
    case MEASURE_HIDDEN:
        return read_hidden(run, step, &(place_judge){run->body->id, run->body->position, true, to}, measured->where);
    default:
        return read_line(run, step, to, measured, hope);
    }
}

reading wits_query_measure(query_run *run, uint32_t index, candidate *measured, bool hope)
{
    static const char *const absences[] = {[ANCHOR_TARGET] = "the agent has no target",
                                           [ANCHOR_SUBJECT] = "there is no subject that the agent knows of",
                                           [ANCHOR_FUNCTION] = "there is nothing to measure against",
                                           [ANCHOR_NONE] = "there is nothing to measure against"};
    const query_step *step = &run->request.query->steps[index];
    step_state *state = &run->steps[index];
    place_system *places = run->places;
    places->work += step->measure >= MEASURE_EXPOSURE ? ASKING_WORK : STEP_WORK;
    switch (step->measure) {
    case MEASURE_CONFIDENCE:
        return number_reading(measured->known.confidence);
    case MEASURE_AGE:
        return number_reading(seconds_from(measured->known.age));
    case MEASURE_VISIBLE:
        return number_reading(measured->known.visible);
    case MEASURE_PROP:
        return read_prop(run, step, measured);
    case MEASURE_BEARING:
        return angle_between(run, run->body->facing, vec_sub(measured->where.position, run->body->position));
    case MEASURE_NEAREST:
        return read_nearest(run, step, measured->where);
    case MEASURE_SLOT_ANGLE:
        return state->has_anchor ? read_slot_angle(run, step, state, measured->where)
                                 : nothing_to_read(absences[step->to.type]);
    case MEASURE_CLAIMED:
        return read_claim(run, step, measured->where);
    case MEASURE_MARK:
        return number_reading(wits_marks_until(&places->marks, run->body->id, step->key, measured->where.position) >
                              places->scene->now);
    case MEASURE_USABLE:
    case MEASURE_EXPOSURE: {
        place_judge judge = {run->body->id, run->body->position, state->has_anchor, state->anchor};
        if (step->measure == MEASURE_USABLE)
            return read_validity(run, step, &judge, measured);
        bool sure;
        place_fault found =
            wits_validity_of_exposure(places, &judge, measured->where, judge.threatened ? measured->hides : 0, &sure);
        return validity_reading(found, sure);
    }
    case MEASURE_FUNCTION:
        return call_function(run, step, measured->where);
    case MEASURE_REACHABLE:
    case MEASURE_PATH_COST:
        return read_path(run, step, state, measured->where);
    default:
        return state->has_anchor ? read_against_anchor(run, step, state->anchor, measured, hope)
                                 : nothing_to_read(absences[step->to.type]);
    }
}
