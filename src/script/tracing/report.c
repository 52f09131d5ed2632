/* A traced call's functions, as a table and as a listing of their source. */
#include "script/tracing/run.h"

#include "support/utf8.h"

enum {
    SHOWN_SOURCE = 240 /* bytes of a line */
};

/* As Lua reads them, a line ends in either character, or in one of each. */
static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return !*line ? line : line + 1 + (line[1] == (*line == '\n' ? '\r' : '\n'));
}

/* One line for each pass that was kept. */
static void write_passes(const traced_line *line, text *out)
{
    wits_text_clear(out);
    wits_text_add(out, "%s", text_string(&line->earlier));
    if (line->count > TRACED_PASSES + 1 && line->earlier.length + line->latest.length > 0)
        wits_text_add(out, "...\n");
    if (line->latest.length > 0)
        wits_text_add(out, "%s\n", text_string(&line->latest));
}

static void report_line(const traced_line *line, uint32_t number, const text *source, text *passes, wits_table *row,
                        text *words)
{
    wits_table_add(row, "line", wits_integer(number));
    wits_table_add_text(row, "source", source);
    wits_table_add(row, "count", wits_integer(line->count));
    char count[16] = "";
    if (line->count > 0)
        wits_format(count, sizeof count, line->count > 1 ? "%ux" : ">", (unsigned)line->count);
    wits_text_add(words, "%4u %5s %s\n", (unsigned)number, count, text_string(source));
    write_passes(line, passes);
    int indent = (int)strspn(text_string(source), " \t");
    for (const char *pass = text_string(passes); *pass; pass += strcspn(pass, "\n") + 1)
        wits_text_add(words, "%*s-- %.*s\n", 13 + indent, "", (int)strcspn(pass, "\n"), pass);
    if (passes->length == 0)
        return;
    passes->characters[--passes->length] = '\0';
    wits_table_add_text(row, "values", passes);
}

static void report_function(const traced_run *run, const traced_function *function, wits_table *out, text *words)
{
    wits_table_add(out, "name", value_from_string(*function->name ? function->name : NULL));
    wits_table_add(out, "file", wits_string(function->file->path));
    wits_table_add(out, "line", wits_integer(function->first));
    wits_text_add(words, "%s:%u%s%s\n", function->file->path, (unsigned)function->first,
                  *function->name ? ", function " : "", function->name);
    wits_table *lines = wits_table_add_table(out, "lines");
    text source = {.memory = run->memory};
    text passes = {.memory = run->memory};
    const char *at = function->file->text;
    for (uint32_t number = 1; number < function->first; number++)
        at = next_line(at);
    for (uint32_t i = 0; i < function->lines.count; i++, at = next_line(at)) {
        size_t length = strcspn(at, "\r\n");
        size_t shown = length <= SHOWN_SOURCE ? length : wits_utf8_whole(at, SHOWN_SOURCE);
        wits_text_clear(&source);
        wits_text_add(&source, "%.*s%s", (int)shown, at, shown < length ? "..." : "");
        report_line(&function->lines.items[i], function->first + i, &source, &passes, wits_table_add_table(lines, NULL),
                    words);
        words->failed |= passes.failed;
    }
    wits_text_dispose(&source);
    wits_text_dispose(&passes);
}

void wits_trace_report(const traced_run *run, wits_table *out, text *words)
{
    wits_table *functions = wits_table_add_table(out, "functions");
    for (uint32_t i = 0; i < run->function_count; i++)
        report_function(run, &run->functions[i], wits_table_add_table(functions, NULL), words);
    wits_table_add(out, "cut", wits_boolean(run->is_cut));
    if (run->is_cut)
        wits_text_add(words, "The call passed a limit of tracing, so some of what it ran is not shown.\n");
    words->failed |= run->failed;
}
