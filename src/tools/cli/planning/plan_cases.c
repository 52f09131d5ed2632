/* `wits plan --cases`: a file of problems in, a line of JSON for each out. */
#include "cli/planning/plan_scene.h"
#include "common/json.h"
#include "support/array.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LONGEST_LINE = 1 << 20
};

typedef struct case_file {
    const planning_scene *scene;
    const char *path;
    FILE *stream;
    char *line; /* with room for LONGEST_LINE bytes and a terminator */
    size_t line_length, line_number;
    char context[4200]; /* "path:line" */
    ARRAY(wits_problem *) problems;
} case_file;

/* False at the end of the file. A line that is too long comes back at LONGEST_LINE. */
static bool read_line(case_file *file)
{
    int byte = getc(file->stream);
    if (byte == EOF)
        return false;
    for (file->line_length = 0; byte != EOF && byte != '\n' && byte != '\r' && file->line_length < LONGEST_LINE;) {
        file->line[file->line_length++] = (char)byte;
        byte = getc(file->stream);
    }
    if (byte == '\r' && (byte = getc(file->stream)) != '\n' && byte != EOF)
        ungetc(byte, file->stream);
    file->line[file->line_length] = '\0';
    wits_format(file->context, sizeof file->context, "%s:%zu", file->path, ++file->line_number);
    return true;
}

/* False for JSON that no fact could hold. */
static bool to_value(const planning_scene *scene, const char *fact, const json_t *json, wits_value *value)
{
    *value = wits_nil();
    if (json_is_boolean(json))
        *value = wits_boolean(json_is_true(json));
    else if (json_is_number(json))
        *value = wits_number(json_number_value(json));
    else if (json_is_string(json))
        *value = plan_value_of_name(scene, fact, json_string_value(json));
    return !json_is_object(json) && !json_is_array(json);
}

static exit_status add_clause(const case_file *file, wits_problem *problem, const char *fact, const json_t *json,
                              bool wanted, wits_comparison comparison)
{
    const planning_scene *scene = file->scene;
    wits_value value;
    if (!to_value(scene, fact, json, &value))
        return report_fault(scene->call, "%s: fact \"%s\" needs a boolean, a number, a string or null%s", file->context,
                            fact, wanted ? ", or {\"at_least\": N, \"at_most\": N}" : "");
    wits_status status =
        wanted ? wits_problem_want(problem, fact, comparison, value) : wits_problem_assume(problem, fact, value);
    return status == WITS_OK ? EXIT_OK : report_refusal(scene->call, scene->runtime, file->context);
}

static exit_status add_clauses(const case_file *file, wits_problem *problem, json_t *facts, bool wanted)
{
    const char *fact;
    json_t *json;
    exit_status status = EXIT_OK;
    json_object_foreach (facts, fact, json) {
        const json_t *least = json_object_get(json, "at_least");
        const json_t *most = json_object_get(json, "at_most");
        size_t bounds = (size_t)(least != NULL) + (most != NULL);
        if (!wanted || bounds == 0 || bounds != json_object_size(json))
            status = add_clause(file, problem, fact, json, wanted, WITS_EQUAL);
        else if (least)
            status = add_clause(file, problem, fact, least, true, WITS_AT_LEAST);
        if (status == EXIT_OK && most)
            status = add_clause(file, problem, fact, most, true, WITS_AT_MOST);
        if (status != EXIT_OK)
            break;
    }
    return status;
}

static wits_problem *new_problem(case_file *file)
{
    if (!array_reserve(NULL, &file->problems, file->problems.count + 1))
        return NULL;
    return file->problems.items[file->problems.count++] = wits_problem_create(file->scene->runtime, file->scene->agent);
}

/* Some encoders cannot tell an empty object from an empty array. */
static bool is_facts(const json_t *json)
{
    return json_is_object(json) || (json_is_array(json) && json_array_size(json) == 0);
}

static exit_status add_case(case_file *file, json_t *json)
{
    json_t *state = json_object_get(json, "state");
    json_t *wants = json_object_get(json, "wants");
    /* Other keys are the file's own business, unless one of them may be a misspelt "state". */
    if (!is_facts(wants) || (state ? !is_facts(state) : json_object_size(json) > 1))
        return report_fault(file->scene->call, "%s: a case is {\"state\": {FACT: VALUE}, \"wants\": {FACT: VALUE}}",
                            file->context);
    wits_problem *problem = new_problem(file);
    if (!problem)
        return report_fault(file->scene->call, "%s: out of memory", file->context);
    exit_status status = add_clauses(file, problem, state, false);
    return status == EXIT_OK ? add_clauses(file, problem, wants, true) : status;
}

static exit_status read_case(case_file *file)
{
    const invocation *call = file->scene->call;
    size_t start = strncmp(file->line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (file->line_length == LONGEST_LINE)
        return report_fault(call, "%s: the line is longer than the limit of %d bytes", file->context, LONGEST_LINE - 1);
    if (strlen(file->line) != file->line_length)
        return report_fault(call, "%s: this is not UTF-8; if it was saved as UTF-16, save it as UTF-8", file->context);
    if (start + strspn(file->line + start, " \t") == file->line_length)
        return EXIT_OK;
    json_error_t error;
    json_t *json = json_loads(file->line + start, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        return report_fault(call, "%s: each line has to be one JSON object: %s, at column %d", file->context,
                            error.text, error.column);
    exit_status status = add_case(file, json);
    json_decref(json);
    return status;
}

static bool print_solution(const wits_problem *problem, const wits_solution *solution, FILE *out)
{
    static const char *const statuses[] = {"found", "impossible", "gave_up"};
    json_t *plan = json_array();
    for (size_t i = 0; i < solution->step_count; i++)
        json_array_append_new(plan, json_from_text(wits_problem_step(problem, i)));
    json_t *cost = solution->cost == floor(solution->cost) && solution->cost < 1e18
                       ? json_integer((json_int_t)solution->cost)
                       : json_from_number(solution->cost);
    if (solution->status != WITS_PLAN_FOUND) {
        json_decref(cost);
        cost = json_null();
    }
    return json_print(json_pack("{ss so so}", "status", statuses[solution->status], "cost", cost, "plan", plan), 0,
                      out);
}

static exit_status solve_all(const case_file *file, bool printing)
{
    const planning_scene *scene = file->scene;
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < file->problems.count; i++) {
        const wits_solution *solution = wits_problem_solve(file->problems.items[i], scene->budget);
        if (!solution)
            return report_refusal(scene->call, scene->runtime, file->path);
        if (printing && solution->error && status == EXIT_OK)
            status = report_fault(scene->call, "%s", solution->error);
        if (printing && !print_solution(file->problems.items[i], solution, scene->call->out))
            return EXIT_FAULT;
    }
    return status;
}

/* The last round prints, so only those before it are timed. */
static exit_status solve_repeatedly(const case_file *file)
{
    const invocation *call = file->scene->call;
    uint64_t silent_rounds = option_integer(call, "repeat", 1) - 1;
    clock_t start = clock();
    for (uint64_t round = 0; round < silent_rounds; round++)
        if (solve_all(file, false) != EXIT_OK)
            return EXIT_FAULT;
    double microseconds = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC;
    if (silent_rounds > 0 && file->problems.count > 0)
        print(call->err, "%.3f microseconds a plan\n",
              microseconds / (double)silent_rounds / (double)file->problems.count);
    return solve_all(file, true);
}

exit_status plan_cases(const planning_scene *scene, const char *path)
{
    case_file file = {.scene = scene, .path = path, .stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    if (!file.stream)
        return report_fault(scene->call, "%s: cannot be read: %s", path, strerror(errno));
    file.line = malloc(LONGEST_LINE + 1);
    exit_status status = file.line ? EXIT_OK : report_fault(scene->call, "%s: out of memory", path);
    while (status == EXIT_OK && file.line && read_line(&file))
        status = read_case(&file);
    if (status == EXIT_OK && ferror(file.stream))
        status = report_fault(scene->call, "%s: cannot be read: %s", path, strerror(errno));
    if (file.stream != stdin)
        fclose(file.stream);
    if (status == EXIT_OK)
        status = solve_repeatedly(&file);
    for (size_t i = 0; i < file.problems.count; i++)
        wits_problem_destroy(file.problems.items[i]);
    free((void *)file.problems.items);
    free(file.line);
    return status;
}
