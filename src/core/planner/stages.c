/* A search from beginning to end: its stages, its budget and its slices. */
#include "core/planner/integers.h"
#include "core/planner/search.h"
#include "core/planner/single_use.h"

enum {
    QUICK_EXPANSIONS = 24,    /* and one for each usable step */
    STEPS_PER_EXPANSION = 16, /* a pass over this many steps takes about as long as an expansion */
    PASSES_PER_CUT = 4,       /* for a landmark, and for wits_plan_begin */
    MOST_RESTARTS = 64,       /* after which a plan is accepted although its routes differ from what was held */
    FEWEST_RIVALS = 3,        /* bindings, for STAGE_RIVALS to be worth starting afresh */
    CREDIT_IN_BUDGETS = 2,    /* the work that a round may do with the bound on counts */
    MOST_ATOMS_TO_PAIR = 2048 /* beyond this, the table of mutexes costs more than it saves */
};

plan_search *wits_plan_search_create(heap *memory)
{
    plan_search *search = wits_heap_alloc(memory, sizeof *search);
    if (search)
        *search = (plan_search){.task.memory = memory, .status = PLAN_GAVE_UP};
    return search;
}

void wits_plan_search_destroy(plan_search *search)
{
    if (!search)
        return;
    heap *memory = search->task.memory;
    wits_plan_task_dispose(&search->task);
    wits_plan_bounds_dispose(&search->bounds, memory);
    array_free(memory, &search->nodes);
    array_free(memory, &search->subgoals);
    array_free(memory, &search->open);
    array_free(memory, &search->table);
    array_free(memory, &search->servers);
    array_free(memory, &search->candidates);
    wits_plan_rivals_dispose(&search->rivals, memory);
    array_free(memory, &search->travel.costs);
    array_free(memory, &search->travel.held);
    wits_plan_counts_dispose(&search->counts, memory);
    array_free(memory, &search->plan);
    wits_heap_free(memory, search, sizeof *search);
}

static void charge_passes(plan_search *search, uint32_t passes)
{
    search->owed += passes * search->bounds.usable.count / STEPS_PER_EXPANSION;
}

/* False if that shows the goal to be out of reach. */
static bool measure(plan_search *search)
{
    plan_task *task = &search->task;
    wits_plan_bounds_measure(&search->bounds, task);
    if (task->integers.count)
        wits_plan_integers_rate(task);
    charge_passes(search, PASSES_PER_CUT);
    return bits_within(task->goal, search->bounds.reached, task->words);
}

static plan_status start_quick_stage(plan_search *search)
{
    if (!measure(search))
        return PLAN_IMPOSSIBLE;
    search->stage = STAGE_QUICK;
    search->priced = 0;
    search->counting = COUNTING_UNTRIED;
    search->stage_limit = search->result.expansions + QUICK_EXPANSIONS + search->bounds.usable.count;
    return wits_plan_astar_start(search);
}

/* Places are not interchangeable while the walks between them count. */
static bool has_rivals(const plan_task *task)
{
    uint32_t count = task->bindings.count;
    for (uint32_t i = 0; task->walks.are_chained && i < task->bindings.count; i++)
        count -= task->domain->types[task->bindings.items[i].fact].kind == PLAN_LOCATION;
    return count >= FEWEST_RIVALS;
}

plan_status wits_plan_search_task(plan_search *search, uint32_t budget, uint32_t count_after)
{
    search->count_after = count_after;
    search->budget = budget;
    search->owed = search->rounds = search->round_began = 0;
    search->has_rivals = has_rivals(&search->task);
    return wits_plan_bounds_open(&search->bounds, &search->task) ? start_quick_stage(search) : PLAN_GAVE_UP;
}

static plan_status begin(plan_search *search, const plan_request *request)
{
    plan_task *task = &search->task;
    bool met;
    if (!wits_plan_task_open(task, request, &met))
        return PLAN_GAVE_UP;
    if (met && request->must_use == PLAN_NO_ACTION)
        return PLAN_FOUND;
    if (!wits_plan_task_survey(task, request->start) || !wits_plan_task_build(task, request))
        return PLAN_GAVE_UP;
    return wits_plan_search_task(search, request->budget, request->count_after);
}

plan_status wits_plan_begin(plan_search *search, const plan_request *request)
{
    search->result = (plan_result){0};
    return search->status = begin(search, request);
}

/* Accepts the best plan if it uses each single-use reference once. Otherwise all pruning and inference is undone. */
static plan_status check_uses(plan_search *search)
{
    plan_task *task = &search->task;
    bool broken = false;
    if (task->advisor.is_single_use && !task->use_words && !wits_plan_uses_check(task, &search->result, &broken))
        return PLAN_GAVE_UP;
    if (!broken)
        return PLAN_FOUND;
    search->result = (plan_result){.expansions = search->result.expansions};
    wits_plan_mutexes_undo(&search->bounds, task);
    if (!wits_plan_uses_track(task) || !wits_plan_bounds_open(&search->bounds, task))
        return PLAN_GAVE_UP;
    search->has_rivals = has_rivals(task);
    search->stage = STAGE_USES;
    search->priced = 0;
    return measure(search) ? PLAN_SEARCHING : PLAN_IMPOSSIBLE;
}

static plan_status start_thorough_stage(plan_search *search)
{
    bool may_count =
        search->count_after && search->counting == COUNTING_UNTRIED && wits_plan_counts_matter(&search->task);
    search->stage = STAGE_THOROUGH;
    search->credit = (int64_t)CREDIT_IN_BUDGETS * search->budget;
    search->stage_limit = may_count ? search->result.expansions + search->count_after : UINT32_MAX;
    return wits_plan_astar_start(search);
}

static plan_status start_counts_stage(plan_search *search)
{
    search->stage_limit = UINT32_MAX;
    if (!wits_plan_counts_open(&search->counts, &search->bounds, &search->task))
        return PLAN_GAVE_UP;
    charge_passes(search, search->counts.rows);
    search->stage = search->counts.rows ? STAGE_COUNTS : STAGE_THOROUGH;
    return PLAN_SEARCHING;
}

/* The bound on counts does not suit every task. The search then starts again without it, and with the whole budget, so
 * the bound never loses a plan. */
static plan_status drop_counts(plan_search *search)
{
    search->counting = COUNTING_DROPPED;
    search->task.limit = PLAN_LIMIT_MEMORY;
    search->round_began = search->result.expansions;
    return start_thorough_stage(search);
}

static plan_status start_travel_stage(plan_search *search)
{
    search->stage = STAGE_TRAVEL;
    search->task.walks.has_shrunk = false;
    return wits_plan_travel_open(&search->travel, &search->bounds, &search->task) ? PLAN_SEARCHING : PLAN_GAVE_UP;
}

/* Accepts the best plan if its routes are as long as was held. Otherwise the stage starts again. */
static plan_status check_walks(plan_search *search)
{
    walks_verdict verdict = wits_plan_walks_confirm(&search->task, search->plan.items, search->plan.count);
    bool is_last_round = search->rounds >= MOST_RESTARTS || !search->task.walks.are_chained;
    if (verdict == WALKS_AS_HELD || (verdict == WALKS_DIFFER && is_last_round)) {
        search->result.is_approximate = verdict == WALKS_DIFFER || !search->task.walks.are_chained;
        search->result.cost = 0;
        for (uint32_t i = 0; i < search->plan.count; i++)
            search->result.cost += search->plan.items[i].cost;
        return PLAN_FOUND;
    }
    search->result = (plan_result){.expansions = search->result.expansions};
    if (!search->task.walks.are_chained)
        return PLAN_IMPOSSIBLE;
    search->rounds++;
    search->round_began = search->result.expansions;
    if (search->stage == STAGE_QUICK)
        return start_quick_stage(search);
    return search->task.walks.has_shrunk ? start_travel_stage(search) : start_thorough_stage(search);
}

static plan_status explore(plan_search *search, uint32_t *allowance)
{
    uint32_t before = search->result.expansions;
    uint32_t last =
        search->budget > UINT32_MAX - search->round_began ? UINT32_MAX : search->round_began + search->budget;
    uint32_t limit = search->stage_limit < last ? search->stage_limit : last;
    plan_status status = wits_plan_astar_run(search, limit - before > *allowance ? before + *allowance : limit);
    *allowance -= search->result.expansions - before;
    if (status == PLAN_FOUND) {
        status = check_uses(search);
        return status == PLAN_FOUND && search->task.walks.exist ? check_walks(search) : status;
    }
    if (search->counting == COUNTING_IN_USE && status != PLAN_IMPOSSIBLE) {
        search->credit -= search->result.expansions - before + search->owed;
        bool is_spent = search->owed ? search->credit <= 0 : search->result.expansions == last;
        if (status == PLAN_GAVE_UP ? search->task.limit == PLAN_LIMIT_SUBGOALS : is_spent)
            return drop_counts(search);
    }
    if (status != PLAN_SEARCHING || search->stage == STAGE_RIVALS || search->result.expansions < limit || search->owed)
        return status;
    if (limit == last) {
        search->task.limit = PLAN_LIMIT_EXPANSIONS;
        return PLAN_GAVE_UP;
    }
    if (search->stage == STAGE_THOROUGH)
        return start_counts_stage(search);
    search->stage = STAGE_PRICING;
    return PLAN_SEARCHING;
}

static bool stage_needs_cost(const plan_search *search, const task_step *step)
{
    if (search->stage == STAGE_RIVALS)
        return bits_has(search->task.domain->setters, step->action);
    return search->stage != STAGE_USES || task_is_single_use(&search->task, step->argument);
}

/* Asks for one more cost that the stage needs. False if there are no more. */
static bool price_next_step(plan_search *search)
{
    plan_task *task = &search->task;
    while (search->priced < search->bounds.usable.count) {
        task_step *step = &task->steps.items[search->bounds.usable.items[search->priced++]];
        if (step->state != STEP_UNPRICED || !stage_needs_cost(search, step))
            continue;
        wits_plan_task_price(task, step);
        search->owed++;
        return true;
    }
    return false;
}

static plan_status thin_rivals(plan_search *search)
{
    if (price_next_step(search))
        return PLAN_SEARCHING;
    search->has_rivals = false;
    charge_passes(search, PASSES_PER_CUT);
    if (!wits_plan_rivals_thin(&search->rivals, &search->bounds, &search->task, &search->owed))
        return PLAN_GAVE_UP;
    return start_quick_stage(search);
}

static plan_status order_uses(plan_search *search)
{
    if (price_next_step(search))
        return PLAN_SEARCHING;
    charge_passes(search, PASSES_PER_CUT);
    wits_plan_uses_order(&search->task, &search->bounds);
    return start_quick_stage(search);
}

static plan_status unchain_walks(plan_search *search)
{
    plan_task *task = &search->task;
    if (search->priced < search->bounds.usable.count) {
        task_step *step = &task->steps.items[search->bounds.usable.items[search->priced++]];
        if (step->state == STEP_UNPRICED)
            wits_plan_task_price(task, step);
        wits_plan_walks_unchain(task, step);
        search->owed++;
        return PLAN_SEARCHING;
    }
    search->has_rivals = has_rivals(task);
    if (task->use_words)
        wits_plan_uses_order(task, &search->bounds);
    return start_quick_stage(search);
}

/* What a search with walks makes of a status. Unchained walks prove nothing, since a place that has no route from the
 * start may have one from elsewhere. */
static plan_status review_walks(plan_search *search, plan_status status)
{
    plan_task *task = &search->task;
    if (task->walks.out_of_memory) {
        task->limit = PLAN_LIMIT_MEMORY;
        return PLAN_GAVE_UP;
    }
    if (status == PLAN_IMPOSSIBLE && !task->walks.are_chained) {
        task->limit = PLAN_LIMIT_EXPANSIONS;
        return PLAN_GAVE_UP;
    }
    if (status != PLAN_GAVE_UP || !task->walks.are_chained || task->limit == PLAN_LIMIT_MEMORY)
        return status;
    task->walks.are_chained = false;
    task->limit = PLAN_LIMIT_MEMORY;
    wits_plan_mutexes_undo(&search->bounds, task);
    search->stage = STAGE_UNCHAIN;
    search->priced = 0;
    search->round_began = search->result.expansions;
    return wits_plan_bounds_open(&search->bounds, task) ? PLAN_SEARCHING : PLAN_GAVE_UP;
}

static plan_status price_the_rest(plan_search *search)
{
    plan_task *task = &search->task;
    if (price_next_step(search))
        return PLAN_SEARCHING;
    if (!measure(search))
        return PLAN_IMPOSSIBLE;
    search->stage = task->atom_count > MOST_ATOMS_TO_PAIR ? STAGE_LANDMARKS : STAGE_MUTEXES;
    if (search->stage == STAGE_MUTEXES && !wits_plan_mutexes_open(&search->bounds, task))
        return PLAN_GAVE_UP;
    return PLAN_SEARCHING;
}

static plan_status find_more_mutexes(plan_search *search)
{
    charge_passes(search, 2);
    if (wits_plan_mutexes_spread(&search->bounds, &search->task))
        return PLAN_SEARCHING;
    search->stage = STAGE_LANDMARKS;
    bool possible = wits_plan_mutexes_apply(&search->bounds, &search->task) && measure(search);
    return possible ? PLAN_SEARCHING : PLAN_IMPOSSIBLE;
}

static plan_status find_next_landmark(plan_search *search)
{
    charge_passes(search, PASSES_PER_CUT);
    if (wits_plan_landmarks_cut(&search->bounds, &search->task))
        return PLAN_SEARCHING;
    if (search->task.walks.are_chained)
        return start_travel_stage(search);
    return start_thorough_stage(search);
}

static plan_status bound_travel(plan_search *search)
{
    if (wits_plan_travel_spread(&search->travel, &search->bounds, &search->task, &search->owed))
        return PLAN_SEARCHING;
    return start_thorough_stage(search);
}

/* Half of the credit may go on the tools. The search starts again, unless it has got as far without the bound. */
static plan_status study_counts(plan_search *search)
{
    if (search->credit > search->budget && wits_plan_counts_study(&search->counts, &search->owed)) {
        search->credit -= search->owed;
        return PLAN_SEARCHING;
    }
    search->counting = COUNTING_IN_USE;
    search->stage = STAGE_THOROUGH;
    const plan_task *task = &search->task;
    double bound = wits_plan_counts_bound(&search->counts, task, task->goal, search->frontier, &search->owed);
    return bound > search->frontier || task->bindings.count ? wits_plan_astar_start(search) : PLAN_SEARCHING;
}

static plan_status work(plan_search *search, uint32_t *allowance)
{
    switch (search->stage) {
    case STAGE_RIVALS:
        return thin_rivals(search);
    case STAGE_USES:
        return order_uses(search);
    case STAGE_UNCHAIN:
        return unchain_walks(search);
    case STAGE_PRICING:
        return price_the_rest(search);
    case STAGE_MUTEXES:
        return find_more_mutexes(search);
    case STAGE_LANDMARKS:
        return find_next_landmark(search);
    case STAGE_TRAVEL:
        return bound_travel(search);
    case STAGE_COUNTS:
        return study_counts(search);
    default:
        return explore(search, allowance);
    }
}

plan_status wits_plan_continue(plan_search *search, uint32_t *allowance)
{
    while (search->status == PLAN_SEARCHING) {
        uint32_t paid = search->owed < *allowance ? search->owed : *allowance;
        search->owed -= paid;
        *allowance -= paid;
        if (*allowance == 0)
            break;
        search->status = work(search, allowance);
        if (search->task.walks.exist)
            search->status = review_walks(search, search->status);
    }
    return search->status;
}

const plan_result *wits_plan_result(const plan_search *search)
{
    return &search->result;
}

double wits_plan_metres(const plan_search *search, uint32_t step)
{
    return search->task.walks.exist ? search->task.walks.metres.items[step] : 0;
}

plan_limit wits_plan_limit(const plan_search *search)
{
    return search->task.limit;
}
