/* `wits merge`: one report from the results of several runs. */
#include "cli/balance/range.h"
#include "cli/balance/results_file.h"
#include "cli/commands.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LINE = 16 * 1024 * 1024,
    MOST_COMPLAINTS = 10 /* in one file, and about the seeds as a whole */
};

typedef struct merging {
    const invocation *call;
    ledger book;
    json_t *model; /* the first record, which the others have to match */
    record_origin model_origin;
    bool has_range;
    seed_range range;
    char *line; /* with room for LONGEST_LINE bytes and a terminator */
    size_t complaints;
    bool has_faults;
    bool is_refused; /* the records contradict each other, so no report would be true */
} merging;

static void complain(merging *all, record_origin where, const char *format, ...) PRINTF_LIKE(3, 4);
static void complain(merging *all, record_origin where, const char *format, ...)
{
    FILE *err = all->call->err;
    all->has_faults = true;
    if (++all->complaints > MOST_COMPLAINTS)
        return;
    if (where.line > 0)
        print(err, "%s:%zu: ", where.file, where.line);
    else
        print(err, "%s: ", where.file);
    va_list details;
    va_start(details, format);
    print_list(err, format, details);
    va_end(details);
    fputc('\n', err);
}

static void end_complaints(merging *all, const char *subject)
{
    if (all->complaints > MOST_COMPLAINTS)
        report_fault(all->call, "%s: and %zu more faults", subject, all->complaints - MOST_COMPLAINTS);
    all->complaints = 0;
}

/* ---- Reading ---- */

static void take_record(merging *all, json_t *record, record_origin where)
{
    const char *flaw = record_flaw(record);
    json_int_t format = json_integer_value(json_object_get(record, "format"));
    if (format > RECORD_FORMAT) {
        complain(all, where, "this is format %lld, which needs a newer Wits", (long long)format);
        return;
    }
    if (flaw) {
        complain(all, where, "this is no result of wits run --seeds: \"%s\" is missing or wrong", flaw);
        return;
    }
    uint64_t seed = record_seed(record);
    if (all->has_range && (seed < all->range.first || seed > all->range.last)) {
        complain(all, where, "seed %" PRIu64 " is outside --seeds, and is left out", seed);
        return;
    }
    if (!all->model) {
        all->model = json_incref(record);
        all->model_origin = where;
    }
    const char *mismatch = record_mismatch(record, all->model);
    all->is_refused |= mismatch != NULL;
    if (mismatch)
        complain(all, where, "seed %" PRIu64 " was played with %s than %s:%zu", seed, mismatch, all->model_origin.file,
                 all->model_origin.line);
    else
        ledger_add(&all->book, record, where);
}

/* Files that were joined may have a byte order mark before any line. */
static void take_line(merging *all, size_t length, record_origin where)
{
    const char *text = all->line + (strncmp(all->line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    text += strspn(text, " \t");
    length -= (size_t)(text - all->line);
    if (length == 0)
        return;
    json_error_t error;
    json_t *record = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (record)
        take_record(all, record, where);
    else if (*text == '{')
        complain(all, where, "the line is cut off or damaged at column %d, and is left out", error.column);
    else
        complain(all, where, "the line is not JSON; results are written by wits run --seeds with --results or --json");
    json_decref(record);
}

/* LF, CRLF and CR each end a line, and so does the end of the file. */
static void take_lines(merging *all, FILE *file, const char *name)
{
    record_origin where = {name, 1};
    size_t length = 0;
    for (int last = 0, byte = 0; byte != EOF && !all->book.failure; last = byte) {
        byte = getc(file);
        if (where.line == 1 && length == 1 && ((last == 0xFF && byte == 0xFE) || (last == 0xFE && byte == 0xFF))) {
            complain(all, where, "this is UTF-16, as PowerShell's > writes; save it as UTF-8, or use --results");
            return;
        }
        if (byte == EOF || byte == '\r' || (byte == '\n' && last != '\r')) {
            all->line[length] = '\0';
            take_line(all, length, where);
            length = 0;
            where.line++;
        } else if (length == LONGEST_LINE) {
            complain(all, where, "the line is longer than the limit of 16 MiB, so the rest of the file is left out");
            return;
        } else if (byte != '\n') {
            all->line[length++] = (char)byte;
        }
    }
}

static void take_file(merging *all, const char *path)
{
    bool is_input = strcmp(path, "-") == 0;
    record_origin whole = {is_input ? "(standard input)" : path, 0};
    FILE *file = is_input ? stdin : fopen(path, "rb");
    size_t before = all->book.count;
    if (file)
        take_lines(all, file, whole.file);
    if (!file || ferror(file))
        complain(all, whole, "cannot be read: %s", strerror(errno));
    else if (all->book.count == before && all->complaints == 0 && !all->book.failure)
        complain(all, whole, "holds no results");
    if (file && !is_input)
        fclose(file);
    end_complaints(all, whole.file);
}

/* ---- The seeds as a whole ---- */

static void note_duplicate(merging *all, size_t kept, size_t again)
{
    const ledger_entry *entries = all->book.items;
    json_t *first = ledger_read(&all->book, kept);
    json_t *second = ledger_read(&all->book, again);
    bool agrees = record_agrees(first, second);
    /* The reason for refusing is never among the faults that are only counted. */
    if (!agrees && !all->is_refused)
        end_complaints(all, "wits merge");
    all->is_refused |= !agrees;
    complain(all, entries[again].origin, "seed %" PRIu64 " is also at %s:%zu, %s", entries[again].seed,
             entries[kept].origin.file, entries[kept].origin.line,
             agrees ? "and is counted once" : "with other results; were both played by the same build of Wits?");
    json_decref(first);
    json_decref(second);
}

static void drop_duplicates(merging *all)
{
    ledger *book = &all->book;
    size_t kept = 0;
    for (size_t i = 1; i < book->count; i++) {
        if (book->items[i].seed == book->items[kept].seed)
            note_duplicate(all, kept, i);
        else
            book->items[++kept] = book->items[i];
    }
    book->count = (uint32_t)kept + 1;
    end_complaints(all, "wits merge");
}

static void note_gap(merging *all, const ledger_entry *neighbour, const char *side, seed_range gap)
{
    complain(all, neighbour->origin, "%s %s missing %s this line", range_describe(gap).text,
             gap.first == gap.last ? "is" : "are", side);
}

static void find_gaps(merging *all)
{
    const ledger_entry *first = all->book.items;
    const ledger_entry *last = first + all->book.count - 1;
    if (all->has_range && first->seed > all->range.first)
        note_gap(all, first, "before", (seed_range){all->range.first, first->seed - 1});
    for (const ledger_entry *each = first; each < last; each++)
        if (each[1].seed > each->seed + 1)
            note_gap(all, each, "after", (seed_range){each->seed + 1, each[1].seed - 1});
    if (all->has_range && last->seed < all->range.last)
        note_gap(all, last, "after", (seed_range){last->seed + 1, all->range.last});
    end_complaints(all, "wits merge");
}

static exit_status merge_files(merging *all, const char *const *paths, size_t count)
{
    const invocation *call = all->call;
    ledger *book = &all->book;
    for (size_t i = 0; i < count; i++)
        take_file(all, paths[i]);
    if (book->count == 0 || book->failure)
        return EXIT_FAULT;
    ledger_sort(book, 0);
    drop_duplicates(all);
    if (all->is_refused)
        return report_fault(call, "wits merge: these results do not belong together, so there is no report");
    find_gaps(all);
    bool wants_lines = option_given(call, "json");
    for (size_t i = 0; wants_lines && i < book->count; i++)
        ledger_copy(book, i, call->out);
    return ledger_report(book, call) == EXIT_OK && !all->has_faults ? EXIT_OK : EXIT_FAULT;
}

static exit_status run_merge(const invocation *call)
{
    merging all = {.call = call, .has_range = option_given(call, "seeds")};
    if (all.has_range && range_read(call, &all.range) != EXIT_OK)
        return EXIT_USAGE;
    const char **paths = calloc((size_t)call->word_count, sizeof *paths);
    all.line = malloc(LONGEST_LINE + 1);
    exit_status status = EXIT_FAULT;
    if (!paths || !all.line)
        report_fault(call, "wits merge: out of memory");
    else if (ledger_open(&all.book, NULL))
        status = merge_files(&all, paths, command_operands(call, paths));
    if (!ledger_close(&all.book))
        status = report_fault(call, "wits merge: a scratch file cannot be written: %s", all.book.failure);
    json_decref(all.model);
    free(all.line);
    free((void *)paths);
    return status;
}

static const option options[] = {
    {.name = "seeds", .type = OPTION_TEXT, .value_name = "A..B", .help = "expect exactly these seeds; B alone is 1..B"},
    {.name = "json", .type = OPTION_FLAG, .help = "print the valid lines in order, in place of the report"},
    {0},
};

const command merge_command = {
    .name = "merge",
    .operand = "FILE...",
    .summary = "Report on the results of several runs of many seeds",
    .details =
        "Each FILE holds JSON Lines from wits run --seeds, with --results or --json; - is the standard input.\n"
        "The report is the one that a single run of all their seeds would print. Seeds that are missing or come\n"
        "twice, lines that are cut off, and lines from other scripts are named, and give status 1.",
    .options = options,
    .run = run_merge,
    .takes_many = true,
};
