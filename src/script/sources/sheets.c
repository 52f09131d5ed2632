/* The spreadsheets of one snapshot. */
#include "script/sources/sheets.h"

#include "support/csv.h"
#include "support/hash.h"

enum {
    MOST_BYTES_OF_SHEETS = 64 * 1024 * 1024,
    MOST_NAME_BYTES = 255
};

/* Eight bytes at a time, since a pack is hashed whole on every look. */
uint64_t wits_sheets_hash(const char *bytes, size_t length)
{
    uint64_t hash = length;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = hash_combine(hash, word);
    }
    return hash_combine(hash, hash_bytes(bytes + at, length - at)) | 1;
}

bool wits_sheets_set_folder(sheet_set *sheets, const char *path, size_t length)
{
    return (sheets->folder = wits_arena_copy_text(&sheets->pool, path, length)) != NULL;
}

static sheet_entry *new_sheet(sheet_set *sheets, const char *name)
{
    const char *folder = sheets->folder ? sheets->folder : "";
    size_t size = strlen(folder) + strlen(name) + 1;
    sheet_entry *made = wits_arena_alloc(&sheets->pool, 1, sizeof *made);
    char *path = made ? wits_arena_alloc(&sheets->pool, size, 1) : NULL;
    if (!path)
        return NULL;
    wits_format(path, size, "%s%s", folder, name);
    *made =
        (sheet_entry){.file = {.path = path, .module = path + strlen(folder), .sheet = true}, .next = sheets->known};
    return sheets->known = made;
}

static bool fill(sheet_set *sheets, sheet_entry *entry, disk_result result, const char *bytes, size_t length)
{
    entry->is_missing = result == DISK_MISSING;
    if (result == DISK_TOO_LARGE || (result == DISK_OK && length > MOST_SHEET_BYTES)) {
        entry->refusal = "it is larger than 8 MiB, the limit for one sheet";
    } else if (result != DISK_OK) {
        entry->refusal = disk_result_words(result);
    } else if (sheets->bytes + length > MOST_BYTES_OF_SHEETS) {
        entry->content = wits_sheets_hash(bytes, length);
        entry->refusal = "with it there are more than 64 MiB of sheets, which is the limit";
    } else {
        sheets->bytes += length;
        entry->content = wits_sheets_hash(bytes, length);
        entry->file.text = wits_arena_copy_text(&sheets->pool, bytes, length);
        entry->file.length = length;
        return entry->file.text != NULL;
    }
    return result != DISK_OUT_OF_MEMORY;
}

bool wits_sheets_add_bytes(sheet_set *sheets, const char *name, const char *bytes, size_t length)
{
    sheet_entry *added = new_sheet(sheets, name);
    return added && fill(sheets, added, DISK_OK, bytes, length);
}

bool wits_sheets_add(sheet_set *sheets, const script_file *file)
{
    return wits_sheets_add_bytes(sheets, file->module, file->text, file->length) &&
           (sheets->known->file.path = wits_arena_copy_text(&sheets->pool, file->path, strlen(file->path)));
}

static sheet_entry *find_known(const sheet_set *sheets, const char *name)
{
    sheet_entry *found = sheets->known;
    while (found && strcmp(found->file.module, name) != 0)
        found = found->next;
    return found;
}

static bool fetch(sheet_set *sheets, sheet_entry *entry)
{
    byte_array content = {0};
    const char *bytes = NULL;
    size_t length = 0;
    disk_result result = DISK_MISSING;
    if (sheets->read) {
        result = sheets->read(sheets->read_user, entry->file.path, &bytes, &length);
    } else if (sheets->is_on_disk) {
        result = wits_disk_read(sheets->pool.memory, entry->file.path, MOST_SHEET_BYTES, &content);
        bytes = content.items;
        length = content.count;
    }
    bool is_filled = fill(sheets, entry, result, bytes ? bytes : "", length);
    array_free(sheets->pool.memory, &content);
    return is_filled;
}

/* NULL when out of memory, and the set then does not know the sheet. */
static sheet_entry *find_or_fetch(sheet_set *sheets, const char *name)
{
    sheet_entry *found = find_known(sheets, name);
    if (found || !(found = new_sheet(sheets, name)))
        return found;
    if (fetch(sheets, found))
        return found;
    sheets->known = found->next;
    return NULL;
}

static sheet_entry *find(sheet_set *sheets, const char *name)
{
    if (!sheets->original || find_known(sheets, name))
        return find_or_fetch(sheets, name);
    const sheet_entry *source = find_or_fetch(sheets->original, name);
    sheet_entry *copy = source ? wits_arena_alloc(&sheets->pool, 1, sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    *copy = *source;
    copy->next = sheets->known;
    return sheets->known = copy;
}

typedef struct name_search {
    spelling guess;
    char nearest[MOST_NAME_BYTES + 1];
} name_search;

static bool offer_name(void *context, const char *name)
{
    name_search *search = context;
    if (wits_csv_is_sheet_name(name))
        wits_spelling_offer(&search->guess, name);
    if (search->guess.nearest == name) {
        wits_format(search->nearest, sizeof search->nearest, "%s", name);
        search->guess.nearest = search->nearest;
    }
    return true;
}

static void report_missing(const sheet_set *sheets, const char *name, const sheet_entry *missing, text *problem)
{
    const sheet_set *source = sheets->original ? sheets->original : sheets;
    name_search search = {.guess = {.typed = name}};
    for (const sheet_entry *other = source->known; other; other = other->next)
        if (!other->is_missing)
            wits_spelling_offer(&search.guess, other->file.module);
    if (source->is_on_disk)
        wits_disk_list(source->pool.memory, source->folder && *source->folder ? source->folder : ".", offer_name,
                       &search);
    wits_text_add(problem, "there is no sheet %s", missing->file.path);
    wits_spelling_suggest(&search.guess, problem);
}

static const char *objection_to_name(const char *name)
{
    if (strlen(name) > MOST_NAME_BYTES)
        return "is longer than 255 bytes";
    if (name[0] == '/' || name[0] == '.' || strstr(name, "/.") || strstr(name, "//") || strpbrk(name, "\\:\r\n"))
        return "has to be a path inside the folder, with forward slashes and no part that starts with a dot";
    return wits_csv_is_sheet_name(name) ? NULL : "has to end in .csv or .tsv; save the spreadsheet as CSV UTF-8";
}

static void mark_asked(sheet_set *sheets, sheet_entry *entry)
{
    if (entry->is_asked)
        return;
    entry->is_asked = true;
    *(sheets->asked ? &sheets->last_asked->next_asked : &sheets->asked) = entry;
    sheets->last_asked = entry;
    sheets->asked_count++;
}

static bool decode(sheet_set *sheets, sheet_entry *entry)
{
    if (!entry->refusal && !entry->is_decoded)
        entry->is_decoded =
            wits_encoding_decode(&sheets->pool, entry->file.text, entry->file.length, &entry->file, &entry->fault);
    return entry->refusal || entry->is_decoded;
}

const script_file *wits_sheets_open(sheet_set *sheets, const char *name, text *problem, bool *is_located)
{
    *is_located = false;
    while (name[0] == '.' && name[1] == '/')
        name += 2;
    if (objection_to_name(name)) {
        wits_text_add(problem, "the name of the sheet \"%.255s\" %s", name, objection_to_name(name));
        return NULL;
    }
    const sheet_entry *known = find_known(sheets, name);
    if (sheets->asked_count == MOST_SHEETS && !(known && known->is_asked)) {
        wits_text_add(problem, "one load may read %d sheets, and \"%s\" is one more", (int)MOST_SHEETS, name);
        return NULL;
    }
    sheet_entry *found = find(sheets, name);
    if (!found || !decode(sheets, found)) {
        problem->failed = true;
        return NULL;
    }
    mark_asked(sheets, found);
    *is_located = found->fault.reason != NULL;
    if (found->is_missing)
        report_missing(sheets, name, found, problem);
    else if (found->refusal)
        wits_text_add(problem, "the sheet %s cannot be read: %s", found->file.path, found->refusal);
    else if (found->fault.reason)
        wits_text_add(problem, "%s:%u: %s", found->file.path, (unsigned)found->fault.line, found->fault.reason);
    else
        return &found->file;
    return NULL;
}

const script_file *wits_sheets_next(const sheet_set *sheets, const script_file *file)
{
    const sheet_entry *next = file ? ((const sheet_entry *)file)->next_asked : sheets->asked;
    while (next && next->refusal)
        next = next->next_asked;
    return next ? &next->file : NULL;
}
