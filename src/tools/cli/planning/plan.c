/* `wits plan`: a plan and its reasons, for a state given on the command line. */
#include "cli/commands.h"
#include "cli/planning/plan_scene.h"
#include "cli/report.h"
#include "cli/script_output.h"
#include "common/json.h"

#include <string.h>

static const char *text_of(const wits_table *table, const char *name)
{
    return wits_to_string(wits_table_get(table, name), NULL);
}

static void print_steps(const wits_table *answer, FILE *out)
{
    const wits_table *steps = wits_to_table(wits_table_get(answer, "steps"));
    for (size_t i = 0; i < wits_table_count(steps); i++) {
        const wits_table *step = wits_to_table(wits_table_value(steps, i));
        print(out, "  %2zu. %-28s %8.6g   %s:%d", i + 1, text_of(step, "text"),
              wits_to_number(wits_table_get(step, "cost"), 0), text_of(step, "file"),
              (int)wits_to_number(wits_table_get(step, "line"), 0));
        double metres = wits_to_number(wits_table_get(step, "metres"), 0);
        if (metres > 0)
            print(out, "   %.1f m", metres);
        print(out, "\n");
    }
}

static void print_answer(const char *title, const wits_table *answer, FILE *out)
{
    const char *status = text_of(answer, "status");
    if (wits_table_count(wits_to_table(wits_table_get(answer, "steps"))) > 0)
        print(out, "%s: found, at a cost of %.6g\n", title, wits_to_number(wits_table_get(answer, "cost"), 0));
    else
        print(out, "%s: %s%s\n", title, strcmp(status, "impossible") == 0 ? "impossible: " : "",
              text_of(answer, "text"));
    print_steps(answer, out);
    if (text_of(answer, "error"))
        print(out, "  a callback failed, and so was taken to refuse: %s\n", text_of(answer, "error"));
    script_traceback_show(answer, "    from: ", out);
    const wits_table *others = wits_to_table(wits_table_get(answer, "why_not"));
    for (size_t i = 0; i < wits_table_count(others); i++) {
        const wits_table *other = wits_to_table(wits_table_value(others, i));
        print(out, "  why not %s? %s\n", text_of(other, "action"), text_of(other, "text"));
    }
}

static exit_status add_why_not(const planning_scene *scene, wits_problem *problem, wits_table *answer)
{
    wits_table *list = wits_table_create(scene->runtime);
    bool whole = list != NULL;
    const char *action;
    for (size_t i = 0; whole && (action = option_text_at(scene->call, "why-not", i)); i++) {
        wits_table *other = wits_problem_why_not(problem, action, scene->budget);
        whole = other && wits_table_put(list, wits_integer((int64_t)i + 1), wits_nested(other)) == WITS_OK;
        wits_table_release(other);
    }
    whole = whole && wits_table_set(answer, "why_not", wits_nested(list)) == WITS_OK;
    wits_table_release(list);
    return whole ? EXIT_OK : report_refusal(scene->call, scene->runtime, "--why-not");
}

static exit_status present(const planning_scene *scene, wits_problem *problem, const char *goal, wits_table *answer)
{
    exit_status status = add_why_not(scene, problem, answer);
    if (status != EXIT_OK)
        return status;
    if (!option_given(scene->call, "json"))
        print_answer(goal ? goal : "plan", answer, scene->call->out);
    else if ((goal && wits_table_set(answer, "goal", wits_string(goal)) != WITS_OK) ||
             !json_print(json_from_table(answer), 0, scene->call->out))
        return EXIT_FAULT;
    return text_of(answer, "error") ? EXIT_FAULT : EXIT_OK;
}

/* `goal` may be NULL. In a tour of every goal, one that has no subject here is only remarked on. */
static exit_status answer_for(const planning_scene *scene, const char *goal, bool touring)
{
    wits_problem *problem = wits_problem_create(scene->runtime, scene->agent);
    exit_status status =
        problem ? plan_read_facts(scene, "state", problem) : report_refusal(scene->call, scene->runtime, "wits plan");
    if (status == EXIT_OK)
        status = plan_read_facts(scene, "wants", problem);
    if (status == EXIT_OK && goal && wits_problem_want_goal(problem, goal) != WITS_OK)
        status = report_refusal(scene->call, scene->runtime, "--goal");
    wits_table *answer = status == EXIT_OK ? wits_problem_explain(problem, scene->budget) : NULL;
    if (answer)
        status = present(scene, problem, goal, answer);
    else if (status == EXIT_OK && report_refusal(scene->call, scene->runtime, goal ? goal : "wits plan") && !touring)
        status = EXIT_FAULT;
    wits_table_release(answer);
    wits_problem_destroy(problem);
    return status;
}

static exit_status answer_questions(const planning_scene *scene)
{
    if (option_given(scene->call, "goal") || option_given(scene->call, "wants"))
        return answer_for(scene, option_text(scene->call, "goal", NULL), false);
    const wits_table *goals = wits_to_table(wits_table_get(scene->character, "goals"));
    if (wits_table_count(goals) == 0)
        return report_usage(scene->call, "the character has no goals, so say what it --wants");
    exit_status status = EXIT_OK;
    for (size_t i = 0; status == EXIT_OK && i < wits_table_count(goals); i++)
        status = answer_for(scene, text_of(wits_to_table(wits_table_value(goals, i)), "name"), true);
    return status;
}

static exit_status draw_graph(const planning_scene *scene)
{
    json_t *given =
        json_pack("{so so}", "character", json_from_table(scene->character), "facts", json_from_table(scene->facts));
    return report_print(scene->call, (report_request){.name = "graph", .given = given});
}

static exit_status check_mode(const invocation *call)
{
    static const char *const questions[] = {"state", "wants", "goal", "why-not", "json"};
    const char *mode = option_given(call, "dot") ? "dot" : "cases";
    if (option_given(call, "dot") && option_given(call, "cases"))
        return report_usage(call, "--dot and --cases cannot be given together");
    if (option_given(call, "repeat") && !option_given(call, "cases"))
        return report_usage(call, "--repeat needs --cases");
    for (size_t i = 0; option_given(call, mode) && i < sizeof questions / sizeof *questions; i++)
        if (option_given(call, questions[i]))
            return report_usage(call, "--%s and --%s cannot be given together", mode, questions[i]);
    return EXIT_OK;
}

static exit_status run_plan(const invocation *call)
{
    if (check_mode(call) != EXIT_OK)
        return EXIT_USAGE;
    planning_scene scene = {.call = call, .runtime = open_scripts(call, call->err)};
    if (!scene.runtime)
        return EXIT_FAULT;
    wits_table *loading = wits_prints(scene.runtime, 0); /* which have been shown */
    uint64_t prints_shown = (uint64_t)wits_to_number(wits_table_get(loading, "latest"), 0);
    wits_table_release(loading);
    wits_table *scripts = wits_describe_scripts(scene.runtime);
    exit_status status = scripts ? plan_set_scene(&scene, scripts) : report_refusal(call, scene.runtime, call->operand);
    if (status == EXIT_OK && option_given(call, "dot"))
        status = draw_graph(&scene);
    else if (status == EXIT_OK)
        status =
            option_given(call, "cases") ? plan_cases(&scene, option_text(call, "cases", "")) : answer_questions(&scene);
    fflush(call->out);
    script_prints_list(scene.runtime, &prints_shown, call->err);
    wits_table_release(scripts);
    wits_destroy(scene.runtime);
    return status;
}

static const option options[] = {
    {.name = "character",
     .type = OPTION_TEXT,
     .value_name = "NAME",
     .help = "whose actions to plan with",
     .required = true},
    {.name = "state",
     .type = OPTION_TEXT,
     .value_name = "FACT=VALUE",
     .help = "suppose this; FACT alone is true; the rest keep their starting values",
     .repeats = true},
    {.name = "wants",
     .type = OPTION_TEXT,
     .value_name = "FACT=VALUE",
     .help = "plan for this; also FACT>=N and FACT<=N",
     .repeats = true},
    {.name = "goal",
     .type = OPTION_TEXT,
     .value_name = "NAME",
     .help = "plan for this goal; with neither this nor --wants, for each goal in turn"},
    {.name = "why-not",
     .type = OPTION_TEXT,
     .value_name = "ACTION",
     .help = "say what blocks this action, or how much more its best plan costs",
     .repeats = true},
    {.name = "place",
     .type = OPTION_TEXT,
     .value_name = "[NAME:]KIND@X,Y",
     .help = "add a place, which a VALUE can name; the agent is at 0,0",
     .repeats = true},
    {.name = "enemy", .type = OPTION_TEXT, .value_name = "X,Y", .help = "give the agent a target that it knows of"},
    {.name = "var", .type = OPTION_TEXT, .value_name = "NAME=VALUE", .help = "set one of agent.vars", .repeats = true},
    {.name = "budget",
     .type = OPTION_INTEGER,
     .value_name = "EXPANSIONS",
     .help = "give up after this many; default 20000",
     .low = 1,
     .high = UINT32_MAX},
    {.name = "json", .type = OPTION_FLAG, .help = "print each answer as one line of JSON"},
    {.name = "cases",
     .type = OPTION_TEXT,
     .value_name = "FILE",
     .help = "solve each line of FILE, {\"state\": {...}, \"wants\": {...}}, into a line of JSON"},
    {.name = "repeat",
     .type = OPTION_INTEGER,
     .value_name = "N",
     .help = "solve the cases afresh N times, for timing",
     .low = 1,
     .high = UINT32_MAX},
    {.name = "dot", .type = OPTION_FLAG, .help = "print the graph of goals, facts and actions, for Graphviz"},
    {0},
};

const command plan_command = {
    .name = "plan",
    .operand = "SCRIPTS",
    .summary = "Show a plan and its reasons, for a state that you give",
    .details = "SCRIPTS is a .lua file, a folder of them, or a scenario.",
    .options = options,
    .run = run_plan,
};
