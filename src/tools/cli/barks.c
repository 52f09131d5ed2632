/* `wits barks`: every line of the scripts as CSV, for recording and translation. */
#include "cli/commands.h"
#include "cli/scripts_runtime.h"
#include "cli/system/terminal.h"
#include "support/csv.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

static const char *const columns[] = {"id", "text", "table", "concept", "duration", "note", "file", "line", NULL};

/* A line break or a tab is part of the text in a file, but not on a terminal. False when out of memory. */
static bool print_text(const char *given, FILE *out)
{
    char *cell = malloc(strlen(given) * 3 + 1);
    if (!cell)
        return false;
    wits_utf8_clean(wits_utf8_mend(given, cell), is_terminal(out) ? "" : "\t\r\n");
    fputs(wits_csv_needs_apostrophe(cell) ? "\"'" : "\"", out);
    for (const char *each = cell; *each; each++) {
        if (*each == '"')
            fputc('"', out);
        fputc(*each, out);
    }
    fputc('"', out);
    free(cell);
    return true;
}

static bool print_cell(wits_value cell, const char *before, FILE *out)
{
    fputs(before, out);
    if (cell.type == WITS_STRING)
        return print_text(cell.as.string, out);
    if (cell.type != WITS_NIL)
        print(out, "%.10g", wits_to_number(cell, 0));
    return true;
}

/* Here and below, `language` may be NULL, and the result is false when out of memory. */
static bool print_header(const char *language, FILE *out)
{
    for (const char *const *column = columns; *column; column++)
        print(out, column == columns ? "%s" : ",%s", *column);
    if (language && !print_cell(wits_string(language), ",", out))
        return false;
    fputs(language ? ",stale\n" : "\n", out);
    return true;
}

static bool print_line(const wits_table *line, const char *language, FILE *out)
{
    static const char *const by_language[] = {"translations", "stale", NULL};
    for (const char *const *column = columns; *column; column++)
        if (!print_cell(wits_table_get(line, *column), column == columns ? "" : ",", out))
            return false;
    for (const char *const *list = by_language; language && *list; list++)
        if (!print_cell(wits_table_get(wits_to_table(wits_table_get(line, *list)), language), ",", out))
            return false;
    fputc('\n', out);
    return true;
}

static exit_status run_barks(const invocation *call)
{
    wits_runtime *runtime = open_scripts(call, call->err);
    if (!runtime)
        return EXIT_FAULT;
    wits_table *lines = wits_list_barks(runtime);
    exit_status status = lines ? EXIT_OK : report_refusal(call, runtime, call->operand);
    if (lines && option_given(call, "bom"))
        fputs("\xEF\xBB\xBF", call->out);
    const char *language = option_text(call, "language", NULL);
    if (lines && !print_header(language, call->out))
        status = report_fault(call, "wits barks: out of memory");
    for (size_t i = 0; status == EXIT_OK && i < wits_table_count(lines); i++)
        if (!print_line(wits_to_table(wits_table_value(lines, i)), language, call->out))
            status = report_fault(call, "wits barks: out of memory");
    wits_table_release(lines);
    wits_destroy(runtime);
    return status;
}

static const option options[] = {
    {.name = "language",
     .type = OPTION_TEXT,
     .value_name = "NAME",
     .help = "add a column for it, with the translations that there are"},
    {.name = "bom", .type = OPTION_FLAG, .help = "start with a byte order mark, which Excel needs to read UTF-8"},
    {0},
};

const command barks_command = {
    .name = "barks",
    .operand = "SCRIPTS",
    .summary = "Export every spoken line as CSV, for recording and translation",
    .details =
        "SCRIPTS is a .lua file, a folder of them, or a scenario. Text that a spreadsheet would run as a formula\n"
        "gets an apostrophe in front.",
    .options = options,
    .run = run_barks,
};
