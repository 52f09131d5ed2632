/* Running a query.
 *
 * The cheap steps run for every candidate. The rest run best first: a candidate is ranked by the
 * highest score that it could still get, and goes back in the queue whenever a step lowers that. The first to finish
 * are therefore the best, and the game is asked only about candidates that could still win. */
#include "core/query/run.h"

enum {
    RUN_WORK = 40
};

static bool has_stopped(const query_run *run)
{
    return run->failed || run->out_of_memory;
}

static double factor_for(const query_run *run, const query_step *step, double number)
{
    return wits_curve_value(&step->curve, &run->request.tuning,
                            step->has_ideal ? fabs(number - query_number(run, &step->ideal)) : number);
}

static bool passes(const query_run *run, const query_step *step, double number)
{
    if (step->has_range)
        return number >= query_number(run, &step->min) && number <= query_number(run, &step->max);
    return !isnan(number) && (number != 0) == (step->is.type != WITS_BOOLEAN || step->is.as.boolean);
}

/* Whether a line is better clear than blocked. */
static bool favours_clear(const query_run *run, const query_step *step)
{
    return step->is_score ? factor_for(run, step, 1) >= factor_for(run, step, 0) : passes(run, step, 1);
}

/* No factor is above 1, and one that falls with the cost of a path is highest for the straight line. */
static double best_possible(const query_run *run, const candidate *judged)
{
    const query_def *query = run->request.query;
    double score = judged->score;
    uint32_t first = query->step_count;
    while (first > judged->step && query->steps[first - 1].measure == MEASURE_PATH_COST)
        first--;
    for (const query_step *step = query->steps + first; step < query->steps + query->step_count; step++)
        if (step->is_score && !step->has_ideal && wits_curve_only_falls(&step->curve, &run->request.tuning))
            score *= factor_for(run, step, vec_distance(run->body->position, judged->where.position));
    return score;
}

/* Of equal scores the nearer to the centre wins. Places are gathered in no set order, so their slots decide next. */
static uint64_t tie_break_of(const query_run *run, uint32_t index)
{
    located where = run->candidates.items[index].where;
    source_type source = run->request.query->source.type;
    bool keeps_order = source == SOURCE_FUNCTION;
    float distance = keeps_order ? 0 : (float)vec_distance(where.position, run->centre.position);
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (uint64_t)bits << 32 | (source == SOURCE_PLACES ? id_slot(where.id) : index);
}

static candidate_verdict reject(query_run *run, candidate *judged, const char *reason)
{
    heap *memory = run->places->scene->memory;
    step_state *state = &run->steps[judged->step];
    uint64_t order = reason ? tie_break_of(run, (uint32_t)(judged - run->candidates.items)) : 0;
    state->rejected++;
    if (reason && (!state->reason || order < state->reason_order)) {
        wits_string_release(memory, state->reason);
        state->reason = wits_string_copy(memory, reason);
        state->reason_order = order;
    }
    if (run->reports)
        judged->reason = wits_string_copy(memory, reason);
    return CANDIDATE_REJECTED;
}

/* Runs the candidate's next step. CANDIDATE_DEMOTED means that it goes on. */
static candidate_verdict run_step(query_run *run, candidate *judged)
{
    const query_def *query = run->request.query;
    const query_step *step = &query->steps[judged->step];
    bool hope = step->measure == MEASURE_LINE && favours_clear(run, step) != query->waits;
    reading result = wits_query_measure(run, judged->step, judged, hope);
    if (run->failed)
        return CANDIDATE_ABORTED;
    result.factor = step->is_score ? factor_for(run, step, result.number) : passes(run, step, result.number);
    if (run->reports)
        run->readings.items[(size_t)(judged - run->candidates.items) * query->step_count + judged->step] = result;
    if (result.pending && (query->waits || step->measure == MEASURE_HIDDEN))
        return CANDIDATE_WAITING;
    judged->assumed |= result.pending;
    /* The more candidates that the game's answers have set back, the more are worth asking about at once. */
    bool is_setback = result.factor <= 0 || (step->measure == MEASURE_LINE && result.factor < 1);
    if (step->measure >= MEASURE_EXPOSURE && is_setback && run->how.spare < SPARE_POINTS)
        run->how.spare += 2;
    if (result.factor <= 0)
        return reject(run, judged, result.reason);
    judged->score *= result.factor;
    judged->step++;
    return CANDIDATE_DEMOTED;
}

static candidate_verdict judge(void *user, found_place *ranked)
{
    query_run *run = user;
    candidate *judged = &run->candidates.items[ranked->index];
    while (judged->step < run->request.query->step_count) {
        const query_step *step = &run->request.query->steps[judged->step];
        /* A spare candidate has its raycasts sent together. Its path is expensive, so it is asked for only once some
         * other has failed. */
        if (run->how.passed >= run->how.limit && step->measure >= MEASURE_REACHABLE &&
            (judged->assumed || run->steps[judged->step].rejected == 0))
            return CANDIDATE_ASSUMED;
        if ((judged->verdict = run_step(run, judged)) != CANDIDATE_DEMOTED)
            return judged->verdict;
        double cost = step->is_score ? -best_possible(run, judged) : ranked->cost;
        if (cost > ranked->cost) {
            ranked->cost = cost;
            return CANDIDATE_DEMOTED;
        }
    }
    return judged->verdict = judged->assumed ? CANDIDATE_ASSUMED : CANDIDATE_PASSED;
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
    /* Scoring and queueing a candidate costs as much as validating it. Without scores, only the nearest need that. */
    measure_type deferred = query->has_scores ? MEASURE_FUNCTION : MEASURE_NEAREST;
    for (uint32_t i = first; i < count; i++) {
        candidate *each = &run->candidates.items[i];
        while (each->verdict == CANDIDATE_DEMOTED && each->step < query->step_count &&
               query->steps[each->step].measure < deferred)
            each->verdict = run_step(run, each);
        if (each->verdict == CANDIDATE_DEMOTED)
            run->open.items[run->open.count++] =
                (found_place){each->where, query->has_scores ? -best_possible(run, each) : -1, tie_break_of(run, i), i};
    }
}

/* Leaves the best `wanted` in `passed`, or for a report all that pass. */
static void search(query_run *run, uint32_t wanted)
{
    const query_def *query = run->request.query;
    for (uint32_t i = 0; i < query->step_count; i++)
        run->steps[i].has_anchor = wits_query_locate(run, &query->steps[i].to, &run->steps[i].anchor);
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
        if (!has_stopped(run))
            enqueue(run, first);
        if (!has_stopped(run))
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
    run->failed = run->out_of_memory = false;
    run->reports = reports;
    run->work = RUN_WORK + (uint64_t)request->query->step_count * 4;
    run->how.waiting = run->candidates.count = run->open.count = run->passed.count = 0;
    run->reason.memory = places->scene->memory;
    memset(run->steps, 0, request->query->step_count * sizeof *run->steps);
}

static void end(query_run *run)
{
    heap *memory = run->places->scene->memory;
    for (uint32_t i = 0; i < run->request.query->step_count; i++)
        wits_string_release(memory, run->steps[i].reason);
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
        array_free(memory, &run->candidates);
        array_free(memory, &run->readings);
        array_free(memory, &run->listed);
        array_free(memory, &run->open);
        array_free(memory, &run->passed);
        wits_text_dispose(&run->reason);
        wits_heap_free(memory, run, sizeof *run);
    }
}
