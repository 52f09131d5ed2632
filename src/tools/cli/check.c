/* `wits check`: every load error and warning. */
#include "cli/commands.h"
#include "cli/scripts_runtime.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* The runtime's warnings only count these. */
static void print_translation_problems(const wits_table *scripts, FILE *out)
{
    const wits_table *languages = wits_to_table(wits_table_get(scripts, "languages"));
    for (size_t i = 0; i < wits_table_count(languages); i++) {
        const wits_table *language = wits_to_table(wits_table_value(languages, i));
        const wits_table *problems = wits_to_table(wits_table_get(language, "problems"));
        for (size_t k = 0; k < wits_table_count(problems); k++)
            print(out, "%s\n", wits_table_value(problems, k).as.string);
    }
}

static exit_status run_check(const invocation *call)
{
    wits_runtime *runtime = open_scripts(call, call->out);
    if (!runtime)
        return EXIT_FAULT;
    wits_table *warnings = wits_warnings(runtime);
    wits_table *scripts = wits_describe_scripts(runtime);
    exit_status status = warnings && scripts ? EXIT_OK : report_refusal(call, runtime, call->operand);
    print_translation_problems(scripts, call->out);
    size_t count = wits_table_count(warnings);
    for (size_t i = 0; i < count; i++)
        print(call->out, "%s\n", wits_table_value(warnings, i).as.string);
    size_t characters = wits_table_count(wits_to_table(wits_table_get(scripts, "characters")));
    if (status == EXIT_OK && count == 0)
        print(call->out, "ok: %zu character%s\n", characters, plural(characters));
    wits_table_release(warnings);
    wits_table_release(scripts);
    wits_destroy(runtime);
    return count > 0 && option_given(call, "strict") ? EXIT_FAULT : status;
}

static const option options[] = {
    {.name = "strict", .type = OPTION_FLAG, .help = "end with status 1 for a warning too"},
    {0},
};

const command check_command = {
    .name = "check",
    .operand = "SCRIPTS",
    .summary = "List every load error and warning, as file:line: message",
    .details =
        "SCRIPTS is a .lua file, a folder of them, or a scenario. A warning is about something that loads, but\n"
        "would leave a character standing still or an action unused. Missing and stale translations are listed too.",
    .options = options,
    .run = run_check,
};
