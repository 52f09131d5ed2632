/* The planner on the outside data, by way of Lua definitions and the public API, beside a textbook forward A*.
 *
 * Usage: benchmark_planner [combat | checked | crafting | recipes | competition]. It fails if any cost is not the
 * optimal one. */
#include "../core/planner/data_set.h"
#include "../core/planner/oracle.h"
#include "helpers/system.h"
#include "support/text.h"

#include <wits/wits.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SKIPPED = 77,
    RAISED_BUDGET = 1000000,
    ROUNDS = 9
};

/* A data set, loaded into a runtime, with a problem for each case. */
typedef struct workload {
    data_set data;
    wits_runtime *runtime;
    wits_problem **problems;
    double *optima;
    uint32_t budget;
} workload;

static void require(bool ok, const char *complaint)
{
    if (ok)
        return;
    (void)fprintf(stderr, "%s\n", complaint);
    exit(1);
}

static double micros(void)
{
    return test_processor_seconds() * 1e6;
}

/* `count` is the function that gives a count its condition or effect. */
static void write_term(text *script, const puzzle *game, uint32_t fact, const char *count, int32_t number)
{
    if (game->facts[fact].kind == PLAN_INTEGER)
        wits_text_add(script, " f%u = wits.%s(%d),", fact, count, number);
    else
        wits_text_add(script, " f%u = %s,", fact, number ? "true" : "false");
}

static void write_action(text *script, const puzzle *game, uint32_t index, bool checked)
{
    const plan_action *action = &game->actions[index];
    wits_text_add(script, "wits.action 'a%u' { cost = %.0f, requires = {", index, action->cost);
    for (uint32_t i = 0; i < action->condition_count; i++)
        write_term(script, game, action->conditions[i].fact, "at_least", action->conditions[i].low);
    wits_text_add(script, " }, effects = {");
    for (uint32_t i = 0; i < action->effect_count; i++)
        write_term(script, game, action->effects[i].fact, "add", action->effects[i].amount);
    wits_text_add(script, " }%s }\n",
                  checked ? ", check = function(agent) return not agent.vars.burning, 'on fire' end" : "");
}

static void write_script(text *script, const puzzle *game, bool checked)
{
    wits_text_add(script, "local wits = require 'wits'\nwits.facts {");
    for (uint32_t i = 0; i < game->fact_count; i++)
        if (game->facts[i].kind == PLAN_INTEGER)
            wits_text_add(script, " f%u = wits.int(0, %d),", i, game->facts[i].max);
        else
            wits_text_add(script, " f%u = false,", i);
    wits_text_add(script, " }\n");
    for (uint32_t i = 0; i < game->action_count; i++)
        write_action(script, game, i, checked);
    wits_text_add(script, "wits.character 'solver' { actions = {");
    for (uint32_t i = 0; i < game->action_count; i++)
        wits_text_add(script, " 'a%u',", i);
    wits_text_add(script, " } }\n");
}

static bool read_script(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    (void)root;
    const text *script = user;
    add(scripts, "solver.lua", text_string(script), script->length);
    return true;
}

static wits_runtime *load(const puzzle *game, bool checked)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    text script = {.memory = &memory};
    write_script(&script, game, checked);
    wits_config config = wits_default_config();
    config.scripts = "generated";
    config.user = &script;
    config.read_scripts = read_script;
    wits_error error = {0};
    wits_runtime *runtime = wits_create(&config, &error);
    require(runtime != NULL, error.message);
    wits_text_dispose(&script);
    wits_heap_dispose(&memory);
    return runtime;
}

static wits_problem *pose(wits_runtime *runtime, wits_id agent, const puzzle *game)
{
    char name[16];
    wits_problem *problem = wits_problem_create(runtime, agent);
    bool ok = problem != NULL;
    for (uint32_t i = 0; ok && i < game->fact_count; i++) {
        (void)snprintf(name, sizeof name, "f%u", i);
        wits_value start = game->facts[i].kind == PLAN_INTEGER ? wits_integer(game->start[i]) : wits_boolean(true);
        ok = !game->start[i] || wits_problem_assume(problem, name, start) == WITS_OK;
    }
    for (uint32_t i = 0; ok && i < game->want_count; i++) {
        (void)snprintf(name, sizeof name, "f%u", game->wants[i].fact);
        ok = wits_problem_want(problem, name, WITS_EQUAL, wits_boolean(game->wants[i].low)) == WITS_OK;
    }
    require(ok, wits_last_error(runtime));
    return problem;
}

static workload make_workload(data_set data, bool checked, uint32_t budget)
{
    workload work = {.data = data, .budget = budget};
    work.runtime = load(work.data.game, checked);
    wits_object_def def = wits_default_object_def();
    def.character = "solver";
    wits_id agent = wits_add_agent(work.runtime, &def);
    work.problems = calloc(work.data.case_count, sizeof(wits_problem *));
    work.optima = calloc(work.data.case_count, sizeof *work.optima);
    require(work.problems && work.optima, "out of memory");
    for (size_t i = 0; i < work.data.case_count; i++) {
        work.optima[i] = data_set_pose(&work.data, i);
        work.problems[i] = pose(work.runtime, agent, work.data.game);
    }
    return work;
}

static workload open_workload(const char *name, bool checked, uint32_t budget)
{
    data_set data;
    require(data_set_open(&data, name), "a data set cannot be read");
    return make_workload(data, checked, budget);
}

static void close_workload(workload *work)
{
    for (size_t i = 0; i < work->data.case_count; i++)
        wits_problem_destroy(work->problems[i]);
    wits_destroy(work->runtime);
    free(work->problems);
    free(work->optima);
    data_set_close(&work->data);
}

/* Returns the expansions. */
static uint64_t solve(const workload *work, size_t index)
{
    const wits_solution *solution = wits_problem_solve(work->problems[index], work->budget);
    require(solution && solution->status != WITS_PLAN_GAVE_UP, "a case was not settled");
    require((solution->status == WITS_PLAN_FOUND ? solution->cost : INFINITY) == work->optima[index],
            "a cost is not the optimal one");
    return solution->expansions;
}

/* The best round's mean, in microseconds. */
static double time_all(const workload *work)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = micros();
        for (size_t i = 0; i < work->data.case_count; i++)
            solve(work, i);
        best = fmin(best, (micros() - start) / (double)work->data.case_count);
    }
    return best;
}

/* The slowest case's best time. All the others run in between, or the processor would learn its branches by heart. */
static double time_slowest(const workload *work)
{
    double slowest = 0;
    for (size_t timed = 0; timed < work->data.case_count; timed++) {
        double best = INFINITY;
        for (int round = 0; round < ROUNDS && best > slowest; round++) {
            for (size_t i = 1; i < work->data.case_count; i++)
                solve(work, (timed + i) % work->data.case_count);
            double start = micros();
            solve(work, timed);
            best = fmin(best, micros() - start);
        }
        slowest = fmax(slowest, best);
    }
    return slowest;
}

static double time_oracle(workload *work)
{
    double total = 0;
    for (size_t i = 0; i < work->data.case_count; i++) {
        double optimal = data_set_pose(&work->data, i);
        double start = micros();
        require(oracle_solve(work->data.game) == optimal, "the oracle's cost is not the optimal one");
        total += micros() - start;
    }
    return total / (double)work->data.case_count;
}

static double run_combat(bool checked)
{
    workload work = open_workload("combat-10k", checked, 0);
    double mean = time_all(&work);
    double baseline = time_oracle(&work);
    printf("combat-10k%s: %.2f us a plan, %.0f times as fast as forward A* at %.0f us\n",
           checked ? ", a check on every action" : "", mean, baseline / mean, baseline);
    close_workload(&work);
    return mean;
}

static void run_crafting(double combat_mean)
{
    workload work = open_workload("crafting", false, 0);
    double slowest = time_slowest(&work);
    printf("crafting: %zu optimal, %.0f us a plan; the slowest takes %.0f us, as long as %.0f combat plans\n",
           work.data.case_count, time_all(&work), slowest, slowest / combat_mean);
    close_workload(&work);
}

static void run_recipes(void)
{
    double total = 0;
    double slowest = 0;
    uint64_t most = 0;
    size_t count = 0;
    for (data_set data; data_set_open_recipe(&data, count); count++) {
        workload work = make_workload(data, false, 0);
        uint64_t expansions = solve(&work, 0);
        double time = time_all(&work);
        total += time;
        slowest = fmax(slowest, time);
        most = expansions > most ? expansions : most;
        close_workload(&work);
    }
    require(count > 0, "the recipes cannot be read");
    printf("recipes: %zu optimal, %.0f us a plan; the slowest takes %.0f us; at most %llu expansions\n", count,
           total / (double)count, slowest, (unsigned long long)most);
}

static void run_competition(void)
{
    for (size_t i = 0; competition_tasks[i]; i++) {
        workload work = open_workload(competition_tasks[i], false, RAISED_BUDGET);
        double start = micros();
        uint64_t expansions = solve(&work, 0);
        printf("%-30s optimal in %7.2f ms, %6llu expansions\n", competition_tasks[i], (micros() - start) / 1000,
               (unsigned long long)expansions);
        close_workload(&work);
    }
}

static bool is_chosen(const char *choice, const char *name)
{
    return !choice || strcmp(choice, name) == 0;
}

int main(int argc, char **argv)
{
    const char *choice = argc > 1 ? argv[1] : NULL;
    if (!getenv("WITS_DATA"))
        return SKIPPED;
    double combat_mean = is_chosen(choice, "combat") || is_chosen(choice, "crafting") ? run_combat(false) : 0;
    if (is_chosen(choice, "checked"))
        run_combat(true);
    if (is_chosen(choice, "crafting"))
        run_crafting(combat_mean);
    if (is_chosen(choice, "recipes"))
        run_recipes();
    if (is_chosen(choice, "competition"))
        run_competition();
    return 0;
}
