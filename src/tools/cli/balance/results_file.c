/* Keeping records in a file. */
#include "cli/balance/results_file.h"

#include "cli/report.h"
#include "common/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail(ledger *book)
{
    if (!book->failure)
        book->failure = strerror(errno ? errno : EIO);
    return false;
}

static bool check(ledger *book, disk_result result)
{
    if (!book->failure && result != DISK_OK)
        book->failure = disk_result_words(result);
    return result == DISK_OK;
}

bool ledger_open(ledger *book, const char *path)
{
    *book = (ledger){.path = path};
    return check(book, wits_disk_create_stream(NULL, path, &book->file));
}

bool ledger_add(ledger *book, const json_t *record, record_origin origin)
{
    char *line = array_reserve(NULL, book, (size_t)book->count + 1)
                     ? json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(15))
                     : NULL;
    if (!line)
        return fail(book);
    ledger_entry entry = {
        .seed = record_seed(record), .origin = origin, .arrival = book->count, .length = strlen(line) + 1};
    line[entry.length - 1] = '\n';
    bool is_written = fseek(book->file, 0, SEEK_END) == 0 && fgetpos(book->file, &entry.position) == 0 &&
                      fwrite(line, 1, entry.length, book->file) == entry.length && fflush(book->file) == 0;
    if (is_written)
        book->items[book->count++] = entry;
    else
        fail(book);
    free(line);
    return is_written;
}

static int compare_entries(const void *first, const void *second)
{
    const ledger_entry *a = first;
    const ledger_entry *b = second;
    if (a->seed != b->seed)
        return a->seed < b->seed ? -1 : 1;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

void ledger_sort(ledger *book, size_t start)
{
    if (start < book->count)
        qsort(book->items + start, book->count - start, sizeof *book->items, compare_entries);
}

/* For the caller to free. It is not terminated. */
static char *read_line(ledger *book, const ledger_entry *entry)
{
    errno = 0;
    char *line = malloc(entry->length);
    if (line && fsetpos(book->file, &entry->position) == 0 &&
        fread(line, 1, entry->length, book->file) == entry->length)
        return line;
    fail(book);
    free(line);
    return NULL;
}

json_t *ledger_read(ledger *book, size_t index)
{
    char *line = read_line(book, &book->items[index]);
    json_t *record = line ? json_loadb(line, book->items[index].length, 0, NULL) : NULL;
    free(line);
    /* Another program may have written to the file. */
    if (!record_flaw(record) && record_seed(record) == book->items[index].seed)
        return record;
    fail(book);
    json_decref(record);
    return NULL;
}

bool ledger_copy(ledger *book, size_t index, FILE *out)
{
    json_t *record = ledger_read(book, index);
    json_print(record, 0, out);
    return !book->failure;
}

static json_t *read_item(void *book, size_t index)
{
    return ledger_read(book, index);
}

exit_status ledger_report(ledger *book, const invocation *call)
{
    if (book->count == 0 || book->failure)
        return EXIT_FAULT;
    json_t *given = json_pack("{sI sb}", "seeds", (json_int_t)book->count, "only_errors", option_given(call, "json"));
    return report_print(call, (report_request){"balance", given, read_item, book});
}

static bool is_in_order(const ledger *book)
{
    for (size_t i = 0; i < book->count; i++)
        if (book->items[i].arrival != i)
            return false;
    return true;
}

static bool close_file(ledger *book)
{
    bool is_closed = !book->file || fclose(book->file) == 0;
    book->file = NULL;
    return is_closed || fail(book);
}

/* It closes the old file, which Windows would otherwise refuse to replace. */
static disk_result write_in_order(void *context, disk_file out)
{
    ledger *book = context;
    disk_result result = DISK_OK;
    uint64_t offset = 0;
    for (size_t i = 0; result == DISK_OK && i < book->count; offset += book->items[i++].length) {
        char *line = read_line(book, &book->items[i]);
        result = line ? wits_disk_write(out, offset, line, book->items[i].length) : DISK_FAILED;
        free(line);
    }
    return close_file(book) ? result : DISK_FAILED;
}

bool ledger_close(ledger *book)
{
    if (book->path && !book->failure && !is_in_order(book))
        check(book, wits_disk_replace_with(NULL, book->path, write_in_order, book, NULL));
    close_file(book);
    array_free(NULL, book);
    *book = (ledger){.path = book->path, .failure = book->failure};
    return !book->failure;
}
