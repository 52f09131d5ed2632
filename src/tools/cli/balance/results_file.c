/* Keeping records in a file. */
#include "cli/balance/results_file.h"

#include "cli/system/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail(ledger *book)
{
    if (!book->failure)
        book->failure = errno ? errno : EIO;
    return false;
}

bool ledger_open(ledger *book, const char *path)
{
    *book = (ledger){.path = path, .file = path ? fopen(path, "w+b") : file_open_scratch()};
    return book->file || fail(book);
}

static bool make_room(ledger *book)
{
    if (book->count < book->capacity)
        return true;
    size_t capacity = book->capacity * 2 + 256;
    ledger_entry *entries = realloc(book->entries, capacity * sizeof *entries);
    if (!entries)
        return false;
    book->entries = entries;
    book->capacity = capacity;
    return true;
}

bool ledger_add(ledger *book, const json_t *record, record_origin origin)
{
    char *line = make_room(book) ? json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(15)) : NULL;
    if (!line)
        return fail(book);
    ledger_entry entry = {
        .seed = record_seed(record), .origin = origin, .arrival = book->count, .length = strlen(line) + 1};
    line[entry.length - 1] = '\n';
    bool is_written = fseek(book->file, 0, SEEK_END) == 0 && fgetpos(book->file, &entry.position) == 0 &&
                      fwrite(line, 1, entry.length, book->file) == entry.length && fflush(book->file) == 0;
    if (is_written)
        book->entries[book->count++] = entry;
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
        qsort(book->entries + start, book->count - start, sizeof *book->entries, compare_entries);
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
    char *line = read_line(book, &book->entries[index]);
    json_t *record = line ? json_loadb(line, book->entries[index].length, 0, NULL) : NULL;
    free(line);
    /* Another process may have been given the same file. */
    if (!record_flaw(record) && record_seed(record) == book->entries[index].seed)
        return record;
    fail(book);
    json_decref(record);
    return NULL;
}

bool ledger_copy(ledger *book, size_t index, FILE *out)
{
    char *line = read_line(book, &book->entries[index]);
    if (!line)
        return false;
    fwrite(line, 1, book->entries[index].length, out);
    free(line);
    return true;
}

static bool is_in_order(const ledger *book)
{
    for (size_t i = 0; i < book->count; i++)
        if (book->entries[i].arrival != i)
            return false;
    return true;
}

static bool write_in_order(ledger *book, const char *path)
{
    FILE *out = fopen(path, "wb");
    if (!out)
        return fail(book);
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < book->count; i++)
        is_whole = ledger_copy(book, i, out) && !ferror(out);
    return (fclose(out) == 0 && is_whole) || fail(book);
}

bool ledger_close(ledger *book)
{
    char sorted[MOST_PATH];
    bool needs_sorting = book->path && !book->failure && !is_in_order(book);
    if (needs_sorting) {
        snprintf(sorted, sizeof sorted, "%s.sorting", book->path);
        write_in_order(book, sorted);
    }
    if (book->file && fclose(book->file) != 0)
        fail(book);
    if (needs_sorting && (book->failure || !file_replace(sorted, book->path))) {
        fail(book);
        remove(sorted);
    }
    free(book->entries);
    *book = (ledger){.path = book->path, .failure = book->failure};
    return !book->failure;
}
