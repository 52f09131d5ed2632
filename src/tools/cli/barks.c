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

static bool print_line(const wits_table *line, FILE *out)
{
    for (const char *const *column = columns; *column; column++) {
        wits_value cell = wits_table_get(line, *column);
        if (cell.type == WITS_STRING && !print_text(cell.as.string, out))
            return false;
        if (cell.type != WITS_STRING && cell.type != WITS_NIL)
            print(out, "%.10g", wits_to_number(cell, 0));
        fputc(column[1] ? ',' : '\n', out);
    }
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
    for (const char *const *column = columns; lines && *column; column++)
        print(call->out, column[1] ? "%s," : "%s\n", *column);
    for (size_t i = 0; status == EXIT_OK && i < wits_table_count(lines); i++)
        if (!print_line(wits_to_table(wits_table_value(lines, i)), call->out))
            status = report_fault(call, "wits barks: out of memory");
    wits_table_release(lines);
    wits_destroy(runtime);
    return status;
}

static const option options[] = {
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
