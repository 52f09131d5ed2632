/* The planner by itself: problems, which give an agent assumed facts for one search. */
#include "runtime/runtime.h"

#include "core/agent/inspection.h"
#include "support/enum_counts.h"

/* An assumption or a want as the game gave it: by name, so that it can be read again under new rules. */
typedef struct clause {
    symbol fact;
    bool assumed;
    wits_comparison comparison;
    wits_value value; /* owned */
} clause;

struct wits_problem {
    wits_runtime *runtime;
    wits_id agent;
    symbol goal;
    uint64_t load; /* of the scripts, that the two arrays below were made under */
    ARRAY(fact_want) assumed;
    ARRAY(fact_want) wants;
    ARRAY(clause) clauses;
    ARRAY(symbol) steps;
    wits_solution solution;
};

wits_problem *wits_problem_create(wits_runtime *runtime, wits_id id)
{
    if (!wits_runtime_agent(runtime, id, "wits_problem_create"))
        return NULL;
    wits_problem *problem = wits_heap_alloc(&runtime->memory, sizeof *problem);
    if (problem)
        *problem = (wits_problem){.runtime = runtime, .agent = id, .load = runtime->loads};
    else
        wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_problem_create");
    return problem;
}

void wits_problem_destroy(wits_problem *problem)
{
    if (!problem)
        return;
    heap *memory = &problem->runtime->memory;
    for (uint32_t i = 0; i < problem->clauses.count; i++)
        wits_value_release(memory, &problem->clauses.items[i].value);
    array_free(memory, &problem->clauses);
    array_free(memory, &problem->assumed);
    array_free(memory, &problem->wants);
    array_free(memory, &problem->steps);
    wits_heap_free(memory, problem, sizeof *problem);
}

static wits_status encode(wits_problem *problem, const fact_def *fact, const clause *given, const char *call)
{
    wits_runtime *runtime = problem->runtime;
    const agent_rules *rules = wits_agents_rules(runtime->systems->agents);
    heap *memory = &runtime->memory;
    text *objection = wits_runtime_problem(runtime);
    wits_value value = wits_runtime_fact_value(fact, given->value);
    fact_want want = {.fact = rules_fact_index(rules, fact), .reference = reference_from(value)};
    if (given->assumed ? !wits_rules_encode(fact, &runtime->systems->scene->names, value, &want.low, objection)
                       : !wits_rules_make_want(rules, &runtime->systems->scene->names, fact, given->comparison, value,
                                               &want, objection))
        return wits_runtime_refuse(runtime, WITS_INVALID, call);
    if (given->assumed && fact->type == FACT_INTEGER && wits_to_number(value, 0) != want.low)
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: fact \"%s\" is from %d to %d, so it cannot be %g", call,
                                 scene_name(runtime->systems->scene, fact->name), (int)fact->min, (int)fact->max,
                                 wits_to_number(value, 0));
    bool fits =
        given->assumed ? array_push(memory, &problem->assumed, want) : array_push(memory, &problem->wants, want);
    return wits_runtime_check(runtime, fits ? WITS_OK : WITS_OUT_OF_MEMORY, call);
}

static wits_status follow_reload(wits_problem *problem, const char *call)
{
    wits_runtime *runtime = problem->runtime;
    if (problem->load == runtime->loads)
        return WITS_OK;
    problem->assumed.count = problem->wants.count = 0;
    for (uint32_t i = 0; i < problem->clauses.count; i++) {
        const clause *given = &problem->clauses.items[i];
        const fact_def *fact = wits_runtime_fact(runtime, scene_name(runtime->systems->scene, given->fact), call);
        wits_status status = fact ? encode(problem, fact, given, call) : WITS_UNKNOWN_NAME;
        if (status != WITS_OK)
            return status;
    }
    problem->load = runtime->loads;
    return WITS_OK;
}

static wits_status add_clause(wits_problem *problem, const char *name, clause given, const char *call)
{
    wits_runtime *runtime = problem->runtime;
    const fact_def *fact = wits_runtime_fact(runtime, name, call);
    if (!fact)
        return WITS_UNKNOWN_NAME;
    if ((unsigned)given.comparison >= COMPARISON_COUNT)
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: comparison is not a wits_comparison", call);
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, call);
    if (!array_reserve(&runtime->memory, &problem->clauses, problem->clauses.count + 1))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call);
    given.fact = fact->name;
    wits_status status =
        wits_runtime_check(runtime, wits_value_copy(&runtime->memory, given.value, &given.value), call);
    if (status == WITS_OK)
        status = encode(problem, fact, &given, call);
    if (status == WITS_OK)
        problem->clauses.items[problem->clauses.count++] = given;
    else
        wits_value_release(&runtime->memory, &given.value);
    return status;
}

wits_status wits_problem_assume(wits_problem *problem, const char *fact, wits_value value)
{
    return add_clause(problem, fact, (clause){0, true, WITS_EQUAL, value}, "wits_problem_assume");
}

wits_status wits_problem_want(wits_problem *problem, const char *fact, wits_comparison comparison, wits_value value)
{
    return add_clause(problem, fact, (clause){0, false, comparison, value}, "wits_problem_want");
}

static const goal_def *find_goal(wits_runtime *runtime, const agent_state *agent, const char *name, const char *call)
{
    const character_goal *goal = wits_rules_find_goal(wits_agent_character(agent), &runtime->systems->scene->names,
                                                      name, wits_runtime_problem(runtime));
    if (!goal)
        wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
    return goal ? goal->def : NULL;
}

wits_status wits_problem_want_goal(wits_problem *problem, const char *name)
{
    const agent_state *agent = wits_runtime_agent(problem->runtime, problem->agent, "wits_problem_want_goal");
    if (!agent)
        return WITS_STALE_ID;
    const goal_def *goal = find_goal(problem->runtime, agent, name, "wits_problem_want_goal");
    if (goal)
        problem->goal = goal->name;
    return goal ? WITS_OK : WITS_UNKNOWN_NAME;
}

/* A problem's search, while its agent has the assumed facts. */
typedef struct trial {
    agent_state *agent;
    search_request request;
} trial;

/* Puts what the goal wants in the spare room after the problem's own wants. */
static bool add_goal_wants(wits_problem *problem, trial *run, const char *call)
{
    wits_runtime *runtime = problem->runtime;
    const char *name = scene_name(runtime->systems->scene, problem->goal);
    const goal_def *goal = find_goal(runtime, run->agent, name, call);
    if (!goal)
        return false;
    if (!array_reserve(&runtime->memory, &problem->wants, problem->wants.count + MAX_WANTS))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call) == WITS_OK;
    wits_value subject = wits_nil();
    uint32_t count = 0;
    selected found = {.references = &subject, .capacity = 1, .count = 1};
    bool ran = !selector_is_set(&goal->subject) ||
               wits_agents_select(runtime->systems->agents, run->agent, &goal->subject, wits_nil(), wits_nil(), &found);
    if (ran && found.count == 0)
        wits_runtime_fail(runtime, WITS_INVALID, "%s: goal \"%s\" has no subject now", call, name);
    else if (!ran || !wits_search_wants(runtime->systems->agents, run->agent, goal, subject,
                                        problem->wants.items + problem->wants.count, &count))
        wits_runtime_fail(runtime, WITS_SCRIPT_ERROR, "%s", text_string(&runtime->systems->scene->last_fault));
    else {
        run->request.wants = problem->wants.items;
        run->request.want_count += count;
        run->request.subject = subject;
        if (problem->wants.count == 0)
            run->request.batch = wits_batch_size(runtime->systems->agents, run->agent, goal);
        return true;
    }
    return false;
}

static void end_trial(const wits_problem *problem, const trial *run)
{
    wits_facts_stop_assuming(problem->runtime->systems->agents, run->agent);
    wits_runtime_find_refusals(problem->runtime, false);
    problem->runtime->game.prints.hears_questions = false;
    wits_runtime_leave(problem->runtime);
}

static bool begin_trial(wits_problem *problem, uint32_t budget, trial *run, const char *call)
{
    wits_runtime *runtime = problem->runtime;
    run->agent = wits_runtime_agent(runtime, problem->agent, call);
    if (!run->agent || follow_reload(problem, call) != WITS_OK || wits_runtime_enter(runtime, true, call) != WITS_OK)
        return false;
    wits_text_clear(&runtime->systems->scene->last_fault);
    run->request = (search_request){.wants = problem->wants.items,
                                    .want_count = problem->wants.count,
                                    .budget = budget ? budget : runtime->config.expansions_per_plan,
                                    .continues = true,
                                    .subject = wits_nil()};
    if (!wits_facts_assume(runtime->systems->agents, run->agent, problem->assumed.items, problem->assumed.count)) {
        wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call);
        wits_runtime_leave(runtime);
        return false;
    }
    runtime->game.prints.hears_questions = true;
    if (!problem->goal || add_goal_wants(problem, run, call))
        return true;
    end_trial(problem, run);
    return false;
}

static bool keep_solution(wits_problem *problem, const agent_state *agent, const search *work)
{
    static const wits_plan_status statuses[] = {
        [PLAN_FOUND] = WITS_PLAN_FOUND, [PLAN_IMPOSSIBLE] = WITS_PLAN_IMPOSSIBLE, [PLAN_GAVE_UP] = WITS_PLAN_GAVE_UP};
    plan_status status;
    const plan_result *result = wits_search_result(work, &status);
    const text *error = &problem->runtime->systems->scene->last_fault;
    uint32_t count = status == PLAN_FOUND ? result->step_count : 0;
    if (!array_reserve(&problem->runtime->memory, &problem->steps, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        problem->steps.items[i] = wits_agent_character(agent)->actions[result->steps[i].action].name;
    problem->steps.count = count;
    problem->solution = (wits_solution){statuses[status], count, count ? result->cost : 0, result->expansions,
                                        error->length > 0 ? text_string(error) : NULL};
    return true;
}

const wits_solution *wits_problem_solve(wits_problem *problem, uint32_t budget)
{
    trial run;
    if (!begin_trial(problem, budget, &run, "wits_problem_solve"))
        return NULL;
    search *work = wits_search_run(problem->runtime->systems->agents, run.agent, &run.request);
    bool solved = work && keep_solution(problem, run.agent, work);
    wits_search_end(work);
    end_trial(problem, &run);
    if (!solved)
        wits_runtime_check(problem->runtime, WITS_OUT_OF_MEMORY, "wits_problem_solve");
    return solved ? &problem->solution : NULL;
}

const char *wits_problem_step(const wits_problem *problem, size_t index)
{
    return index < problem->steps.count ? scene_name(problem->runtime->systems->scene, problem->steps.items[index])
                                        : NULL;
}

wits_table *wits_problem_explain(wits_problem *problem, uint32_t budget)
{
    wits_runtime *runtime = problem->runtime;
    trial run;
    if (!begin_trial(problem, budget, &run, "wits_problem_explain"))
        return NULL;
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_runtime_find_refusals(runtime, true);
    search *work = wits_search_run(runtime->systems->agents, run.agent, &run.request);
    words.failed = !work || !keep_solution(problem, run.agent, work);
    if (!words.failed) {
        wits_table_add(out, "error", value_from_string(problem->solution.error));
        if (problem->solution.error && runtime->systems->scene->last_traceback.length > 0)
            wits_table_add_text(out, "traceback", &runtime->systems->scene->last_traceback);
        wits_describe_search(work, out, &words);
    }
    wits_search_end(work);
    end_trial(problem, &run);
    return wits_runtime_finish_words(runtime, out, &words, "wits_problem_explain");
}

wits_table *wits_problem_why_not(wits_problem *problem, const char *name, uint32_t budget)
{
    wits_runtime *runtime = problem->runtime;
    const agent_state *agent = wits_runtime_agent(runtime, problem->agent, "wits_problem_why_not");
    const action_def *action = agent ? wits_runtime_action(runtime, agent, name, "wits_problem_why_not") : NULL;
    trial run;
    if (!action || !begin_trial(problem, budget, &run, "wits_problem_why_not"))
        return NULL;
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    wits_table_add(out, "action", wits_string(name));
    wits_describe_source(runtime->systems->scene, action->where, out);
    wits_runtime_find_refusals(runtime, true);
    wits_why_not_for(runtime->systems->agents, run.agent, action, run.request, out, &words);
    end_trial(problem, &run);
    return wits_runtime_finish_words(runtime, out, &words, "wits_problem_why_not");
}
