/* Running a query.
 *
 * The cheap steps run for every candidate. The rest run best first: a candidate is ranked by the
 * highest score that it could still get, and goes back in the queue whenever a step lowers that. The first to finish
 * are therefore the best, and the game is asked only about candidates that could still win. */
#include "core/query/run.h"

enum {
    RUN_WORK = 40,
    STEP_WORK = 4,
    ASKING_WORK = 25 /* of a step that may ask the game */
};

static bool has_stopped(const query_run *run)
{
    return run->failed || run->out_of_memory;
}

static inline double factor_for(const step_state *state, double number)
{
    const query_step *step = state->step;
    if (!step->is_score)
        return number >= state->min && number <= state->max;
    return curve_at(&step->curve, &state->curve, step->has_ideal ? fabs(number - state->ideal) : number);
}

static void prepare(query_run *run, step_state *state)
{
    const query_step *step = state->step;
    if (step->is_score) {
        state->curve = curve_numbers_of(&step->curve, &run->request.tuning);
        state->ideal = query_number(run, &step->ideal);
    } else if (step->has_range) {
        state->min = query_number(run, &step->min);
        state->max = query_number(run, &step->max);
    } else {
        state->min = state->max = step->is.type != WITS_BOOLEAN || step->is.as.boolean;
    }
    if (step->to.type != ANCHOR_FUNCTION)
        state->has_anchor = wits_query_locate(run, &step->to, &state->anchor);
    /* A line gets the benefit of the doubt, unless the query waits. */
    bool hope =
        step->measure == MEASURE_LINE && (factor_for(state, 1) >= factor_for(state, 0)) != run->request.query->waits;
    wits_query_prepare_measure(run, state, hope);
}

static inline step_state *prepared(query_run *run, uint32_t index)
{
    step_state *state = &run->steps.items[index];
    if (!state->measure)
        prepare(run, state);
    return state;
}

/* No factor is above 1, and one that falls with the cost of a path is highest for the straight line. */
static inline double best_possible(query_run *run, const candidate *judged)
{
    double score = judged->score;
    for (uint32_t i = judged->step > run->first_path ? judged->step : run->first_path; i < run->steps.count; i++) {
        const step_state *state = prepared(run, i);
        if (state->step->is_score && !state->step->has_ideal && curve_only_falls(&state->step->curve, &state->curve))
            score *= factor_for(state, vec_distance(run->body->position, judged->where.position));
    }
    return score;
}

static void keep_reason(query_run *run, step_state *state, const candidate *judged)
{
    heap *memory = run->places->scene->memory;
    bool is_copied = state->step->measure == MEASURE_FUNCTION;
    if (is_copied)
        wits_string_release(memory, state->reason);
    state->reason = is_copied ? wits_string_copy(memory, state->why) : state->why;
    state->reason_order = judged->tie_break;
}

static void keep_reading(query_run *run, const step_state *state, const candidate *judged, double number, double factor)
{
    size_t row = (size_t)(judged - run->candidates.items) * run->steps.count;
    run->readings.items[row + judged->step] = (reading){number, factor, state->pending};
}

/* CANDIDATE_DEMOTED means that it goes on to the next step. */
static inline candidate_verdict apply_factor(query_run *run, step_state *state, candidate *judged, double factor)
{
    if (factor > 0) {
        judged->score *= factor;
        judged->step++;
        return CANDIDATE_DEMOTED;
    }
    state->rejected++;
    if (state->why && (!state->reason || judged->tie_break < state->reason_order))
        keep_reason(run, state, judged);
    if (run->reports)
        judged->reason = wits_string_copy(run->places->scene->memory, state->why);
    return CANDIDATE_REJECTED;
}

/* Runs the candidate's next step, which may call a script or ask the game. */
static inline candidate_verdict run_step(query_run *run, step_state *state, candidate *judged)
{
    measure_type measure = state->step->measure;
    run->work += measure >= MEASURE_EXPOSURE ? ASKING_WORK : STEP_WORK;
    double number = state->measure(run, state, judged);
    if (has_stopped(run))
        return CANDIDATE_ABORTED;
    double factor = factor_for(state, number);
    if (run->reports)
        keep_reading(run, state, judged, number, factor);
    if (state->pending && (run->request.query->waits || measure == MEASURE_HIDDEN))
        return CANDIDATE_WAITING;
    judged->assumed |= state->pending;
    /* The more candidates that the game's answers have set back, the more are worth asking about at once. */
    bool is_setback = factor <= 0 || (measure == MEASURE_LINE && factor < 1);
    if (measure >= MEASURE_EXPOSURE && is_setback && run->how.spare < SPARE_POINTS)
        run->how.spare += 2;
    return apply_factor(run, state, judged, factor);
}

static candidate_verdict judge(void *user, found_place *ranked)
{
    query_run *run = user;
    candidate *judged = &run->candidates.items[ranked->index];
    while (judged->step < run->steps.count) {
        step_state *state = prepared(run, judged->step);
        /* A spare candidate has its raycasts sent together. Its path is expensive, so it is asked for only once some
         * other has failed. */
        if (state->step->measure >= MEASURE_REACHABLE && run->how.passed >= run->how.limit &&
            (judged->assumed || state->rejected == 0))
            return CANDIDATE_ASSUMED;
        if ((judged->verdict = run_step(run, state, judged)) != CANDIDATE_DEMOTED)
            return judged->verdict;
        double cost = state->step->is_score ? -best_possible(run, judged) : ranked->cost;
        if (cost > ranked->cost) {
            ranked->cost = cost;
            return CANDIDATE_DEMOTED;
        }
    }
    return judged->verdict = judged->assumed ? CANDIDATE_ASSUMED : CANDIDATE_PASSED;
}

/* Runs a step that needs neither a script nor the game, for each of the open candidates. Those that pass stay open. */
static void run_cheap_step(query_run *run, step_state *state)
{
    candidate *candidates = run->candidates.items;
    found_place *kept = run->open.items;
    run->work += (uint64_t)run->open.count * STEP_WORK;
    for (const found_place *each = kept, *end = kept + run->open.count; each < end; each++) {
        candidate *judged = &candidates[each->index];
        double number = state->measure(run, state, judged);
        double factor = factor_for(state, number);
        if (run->reports)
            keep_reading(run, state, judged, number, factor);
        if (apply_factor(run, state, judged, factor) == CANDIDATE_DEMOTED)
            kept++->index = each->index;
        else
            judged->verdict = CANDIDATE_REJECTED;
    }
    run->open.count = (uint32_t)(kept - run->open.items);
}

/* Runs the cheap steps for the candidates from `first` on, and queues those that are left. */
static void enqueue(query_run *run, uint32_t first)
{
    const query_def *query = run->request.query;
    heap *memory = run->places->scene->memory;
    uint32_t count = run->candidates.count;
    if (!array_reserve(memory, &run->open, count) ||
        (run->reports && (!array_reserve(memory, &run->readings, (size_t)count * query->step_count) ||
                          !array_reserve(memory, &run->passed, count)))) {
        run->out_of_memory = true;
        return;
    }
    wits_surroundings_reset(&run->around, run->centre.position, run->farthest, count - first);
    run->open.count = count - first;
    for (uint32_t i = first; i < count; i++) {
        run->open.items[i - first].index = i;
        table_prefetch_entries(run->candidates.items[i].known.props);
    }
    /* Scoring and queueing a candidate costs as much as validating it. Without scores, only the nearest need that. */
    measure_type deferred = query->has_scores ? MEASURE_FUNCTION : MEASURE_NEAREST;
    for (uint32_t i = 0; i < query->step_count && query->steps[i].measure < deferred && run->open.count > 0; i++)
        run_cheap_step(run, prepared(run, i));
    for (found_place *each = run->open.items, *end = each + run->open.count; each < end; each++) {
        const candidate *judged = &run->candidates.items[each->index];
        each->where = judged->where;
        each->cost = query->has_scores ? -best_possible(run, judged) : -1;
        each->tie_break = judged->tie_break;
    }
}

/* The functions that give anchors are called whether or not there are candidates, so that their errors show. */
static void begin_steps(query_run *run)
{
    const query_def *query = run->request.query;
    run->out_of_memory |= !array_reserve(run->places->scene->memory, &run->steps, query->step_count);
    run->steps.count = run->out_of_memory ? 0 : query->step_count;
    run->first_path = 0;
    for (uint32_t i = 0; i < run->steps.count; i++) {
        step_state *state = &run->steps.items[i];
        state->step = &query->steps[i];
        state->measure = NULL;
        state->rejected = 0;
        state->reason = NULL;
        if (state->step->to.type == ANCHOR_FUNCTION)
            state->has_anchor = wits_query_locate(run, &state->step->to, &state->anchor);
        if (state->step->measure != MEASURE_PATH_COST)
            run->first_path = i + 1;
    }
}

/* Leaves the best `wanted` in `passed`, or for a report all that pass. */
static void search(query_run *run, uint32_t wanted)
{
    const query_def *query = run->request.query;
    begin_steps(run);
    /* Without scores the nearest win, so the search can start close by. */
    run->sweep = (place_sweep){.kind = query->source.kind,
                               .centre = run->centre.position,
                               .radius = query_number(run, &query->source.radius),
                               .at_once = query->has_scores || run->reports};
    run->how = (selection){.judge = judge,
                           .user = run,
                           .limit = run->reports ? UINT32_MAX / 2 : wanted,
                           .spare = SPARE_PLACES,
                           .most_waiting = run->reports ? UINT32_MAX : SPARE_POINTS};
    run->out_of_memory |= !array_reserve(run->places->scene->memory, &run->passed, wanted);
    while (!has_stopped(run) && !run->sweep.finished && run->passed.count < wanted && run->open.count == 0) {
        uint32_t first = run->candidates.count;
        wits_query_gather(run);
        if (!has_stopped(run) && run->candidates.count > first)
            enqueue(run, first);
        if (!has_stopped(run) && run->open.count > 0)
            wits_places_select(run->places, &run->how, &run->open, &run->passed);
    }
}

static void pick(const query_run *run, uint32_t limit, uint32_t among, query_result *result)
{
    const found_place *best = run->passed.items;
    uint32_t few = among < run->passed.count ? among : run->passed.count;
    uint32_t picked = 0;
    while (picked < few && !wits_value_equal(located_value(best[picked].where), run->request.current))
        picked++;
    if (picked == few)
        picked = few > 1 ? random_below(run->request.random, few) : 0;
    if (few > 0)
        result->found[result->count++] = located_value(best[picked].where);
    for (uint32_t i = 0; i < run->passed.count && result->count < limit; i++)
        if (i != picked)
            result->found[result->count++] = located_value(best[i].where);
}

static const char *failure_of(query_run *run, bool has_centre)
{
    if (!has_centre)
        return run->request.query->source.around.type == ANCHOR_TARGET ? "the agent has no target to search round"
                                                                       : "there is nothing to search round";
    if (run->candidates.count == 0)
        return "there are no candidates";
    wits_text_clear(&run->reason);
    wits_query_write_failure(run, &run->reason);
    run->work += RUN_WORK * 2;
    return text_string(&run->reason);
}

static uint32_t questions_queued(const place_system *places)
{
    return places->lines.asked.waiting.count + places->paths.asked.waiting.count;
}

static void answer(query_run *run, query_result *result)
{
    const query_def *query = run->request.query;
    uint32_t limit = (uint32_t)query_number(run, &query->limit);
    uint32_t among = (uint32_t)query_number(run, &query->among);
    uint32_t queued = questions_queued(run->places);
    bool has_centre = wits_query_locate(run, &query->source.around, &run->centre);
    if (has_centre)
        search(run, limit > among ? limit : among);
    if (has_stopped(run))
        return;
    pick(run, limit, among, result);
    if (result->count > 0)
        return;
    result->reason = failure_of(run, has_centre);
    /* Even if every answer is as guessed, the agent has to think again to use it. */
    if (run->how.waiting > 0 && questions_queued(run->places) > queued)
        wits_questions_surprise(&run->places->lines.asked, run->request.agent);
}

static void begin(query_run *run, place_system *places, const query_request *request, bool reports)
{
    run->places = places;
    run->request = *request;
    run->body = objects_find(&places->scene->objects, request->agent);
    run->failed = run->out_of_memory = run->knows_target = false;
    run->farthest = 0;
    run->reports = reports;
    run->work = RUN_WORK + (uint64_t)request->query->step_count * 4;
    run->how.waiting = run->steps.count = run->candidates.count = run->open.count = run->passed.count = 0;
    run->reason.memory = places->scene->memory;
}

static void end(query_run *run)
{
    heap *memory = run->places->scene->memory;
    for (uint32_t i = 0; i < run->steps.count; i++)
        if (run->steps.items[i].reason && run->steps.items[i].step->measure == MEASURE_FUNCTION)
            wits_string_release(memory, run->steps.items[i].reason);
    for (uint32_t i = 0; run->reports && i < run->candidates.count; i++)
        wits_string_release(memory, run->candidates.items[i].reason);
    run->places->work += run->work;
}

bool wits_queries_run(query_system *queries, const query_request *request, query_result *result)
{
    scene_state *scene = queries->places->scene;
    const query_def *query = request->query;
    result->count = 0;
    result->reason = NULL;
    if (queries->depth == MAX_QUERY_DEPTH) {
        wits_scene_report_at(scene, request->agent, query->where,
                             "query \"%s\" is run from inside %d other queries, which is past the limit",
                             scene_name(scene, query->name), MAX_QUERY_DEPTH);
        return false;
    }
    if (!queries->runs[queries->depth])
        queries->runs[queries->depth] = wits_heap_zalloc(scene->memory, sizeof(query_run));
    query_run *run = queries->runs[queries->depth];
    if (run) {
        begin(run, queries->places, request, queries->reports && queries->depth == 0);
        WITS_ASSERT(!run->reports || scene->observing);
        queries->depth++;
        answer(run, result);
        queries->depth--;
        if (run->reports && !has_stopped(run))
            wits_query_report(run, result, queries->reports, queries->report_words);
        end(run);
    }
    if (!run || run->out_of_memory)
        wits_scene_report_at(scene, request->agent, query->where, "out of memory");
    return run && !has_stopped(run);
}

void wits_queries_dispose(query_system *queries)
{
    for (uint32_t i = 0; i < MAX_QUERY_DEPTH && queries->runs[i]; i++) {
        query_run *run = queries->runs[i];
        heap *memory = queries->places->scene->memory;
        for (uint32_t step = 0; step < run->steps.capacity; step++) {
            array_free(memory, &run->steps.items[step].others);
            wits_shots_dispose_survey(&run->steps.items[step].allies, memory);
        }
        array_free(memory, &run->steps);
        wits_surroundings_dispose(&run->around, memory);
        array_free(memory, &run->candidates);
        array_free(memory, &run->readings);
        array_free(memory, &run->listed);
        array_free(memory, &run->open);
        array_free(memory, &run->passed);
        wits_text_dispose(&run->reason);
        wits_heap_free(memory, run, sizeof *run);
    }
}
