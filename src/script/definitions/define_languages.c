/* Compiling `wits.language`: matching a sheet's translations to the lines, and checking their placeholders. */
#include "script/definitions/bark_sheets.h"
#include "support/hash.h"
#include "support/sort.h"
#include "support/utf8.h"

enum {
    MOST_LANGUAGES = 64
};

enum {
    COLUMN_TRANSLATION,
    COLUMN_ID,
    COLUMN_TEXT,
    COLUMN_CONCEPT,
    COLUMN_COUNT
};

typedef struct translated_row {
    struct translated_row *next;
    uint64_t key;
    uint32_t line;
    const char *id, *original; /* either may be NULL */
    const char *words;
    bool is_used;
} translated_row;

typedef struct language_reading {
    sheet_reading sheet;
    bark_language *language;
    const bark_problem **end_of_problems;
    translated_row *rows; /* sorted by key */
    uint32_t row_count;
} language_reading;

/* ---- Placeholders ---- */

bool wits_check_braces(reader *in, const node *at, const char *words)
{
    line_piece piece;
    for (const char *rest = words; wits_barks_next_piece(&rest, &piece);) {
        if (piece.kind == PIECE_STRAY_BRACE) {
            wits_read_error(
                in, at, "has a stray brace in \"%.80s\": a placeholder is {name}, and a plain brace is written twice",
                words);
            return false;
        }
    }
    return true;
}

/* Finds a placeholder that `words` has and `other` lacks. */
static bool find_unmatched(const char *words, const char *other, line_piece *piece)
{
    while (wits_barks_next_piece(&words, piece)) {
        bool is_matched = piece->kind != PIECE_PLACEHOLDER;
        line_piece match;
        for (const char *rest = other; !is_matched && wits_barks_next_piece(&rest, &match);)
            is_matched = match.kind == PIECE_PLACEHOLDER && match.length == piece->length &&
                         memcmp(match.start, piece->start, match.length) == 0;
        if (!is_matched)
            return true;
    }
    return false;
}

/* ---- Rows ---- */

/* Without white space, which a spreadsheet trims and whose line ends it changes. NULL is as "". */
static uint64_t hash_words(const char *words)
{
    uint64_t hash = HASH_START;
    for (; words && *words; words++)
        hash = (unsigned char)*words > ' ' ? hash_byte(hash, (unsigned char)*words) : hash;
    return hash;
}

static uint64_t key_of_id(const char *id)
{
    return hash_mix(hash_bytes(id, strlen(id)));
}

static uint64_t key_of_words(const char *words, const char *topic)
{
    return hash_combine(hash_words(words), hash_words(topic));
}

static int compare_rows(const void *first, const void *second)
{
    const translated_row *a = first;
    const translated_row *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static int compare_lines(const void *first, const void *second)
{
    return (int)((const translated_row *)first)->line - (int)((const translated_row *)second)->line;
}

static translated_row *read_row(const sheet_reading *sheet)
{
    const csv_column *columns = sheet->csv.columns;
    if (columns[COLUMN_TRANSLATION].cell.length == 0)
        return NULL;
    translated_row *row = wits_read_scratch(sheet->in, 1, sizeof *row);
    *row = (translated_row){.line = sheet->csv.row_line,
                            .id = wits_sheet_text(sheet, &columns[COLUMN_ID]),
                            .words = wits_sheet_text(sheet, &columns[COLUMN_TRANSLATION])};
    if (columns[COLUMN_TEXT].position != columns[COLUMN_TRANSLATION].position)
        row->original = wits_sheet_text(sheet, &columns[COLUMN_TEXT]);
    row->key =
        row->id ? key_of_id(row->id) : key_of_words(row->original, wits_sheet_text(sheet, &columns[COLUMN_CONCEPT]));
    if (row->id || row->original)
        return row;
    wits_read_error(sheet->in, wits_sheet_node(sheet, row->line),
                    "has a translation with neither the `id` nor the `text` of its line");
    return NULL;
}

static void read_rows(language_reading *reading)
{
    sheet_reading *sheet = &reading->sheet;
    translated_row *latest = NULL;
    uint32_t count = 0;
    while (wits_sheet_next_row(sheet)) {
        translated_row *row = read_row(sheet);
        if (!row)
            continue;
        wits_sheet_digest_row(sheet);
        if (++count > MOST_SHEET_LINES) {
            wits_read_error(sheet->in, wits_sheet_node(sheet, row->line),
                            "has more than %d lines in its sheet, which is the limit", MOST_SHEET_LINES);
            return;
        }
        row->next = latest;
        latest = row;
    }
    translated_row *rows = reading->rows = wits_read_scratch(sheet->in, count, sizeof *rows);
    for (uint32_t i = 0; latest; latest = latest->next)
        rows[i++] = *latest;
    wits_sort(rows, count, sizeof *rows, compare_rows);
    for (uint32_t i = 0; i < count; i++) {
        const translated_row *before = reading->row_count ? &rows[reading->row_count - 1] : NULL;
        if (!before || before->key != rows[i].key)
            rows[reading->row_count++] = rows[i];
        else if (strcmp(before->words, rows[i].words) != 0)
            wits_read_error(sheet->in, wits_sheet_node(sheet, rows[i].line),
                            "translates \"%.80s\" here, and in other words on line %u",
                            before->id ? before->id : before->original, (unsigned)before->line);
    }
}

static translated_row *find_row(const language_reading *reading, uint64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = reading->row_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (reading->rows[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < reading->row_count && reading->rows[low].key == key ? &reading->rows[low] : NULL;
}

/* ---- Lines ---- */

static void add_problem(language_reading *reading, const char *file, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);

static void add_problem(language_reading *reading, const char *file, uint32_t line, const char *format, ...)
{
    reader *in = reading->sheet.in;
    text *message = &in->message;
    wits_text_clear(message);
    wits_text_add(message, "%s:%u: warning: language \"%s\" ", file, (unsigned)line,
                  symbol_name(in->names, reading->language->name));
    va_list arguments;
    va_start(arguments, format);
    wits_text_add_list(message, format, arguments);
    va_end(arguments);
    if (message->failed)
        longjmp(in->out_of_memory, 1);
    wits_utf8_clean(message->characters, "");
    bark_problem *problem = wits_read_alloc(in, 1, sizeof *problem);
    problem->message = wits_read_keep(in, message->characters);
    *reading->end_of_problems = problem;
    reading->end_of_problems = &problem->next;
}

static void check_placeholders(language_reading *reading, const bark_line *line, const translated_row *row)
{
    const sheet_reading *sheet = &reading->sheet;
    line_piece piece;
    if (!strpbrk(row->words, "{}") && !strchr(line->text, '{'))
        return;
    const node *at = wits_sheet_node(sheet, row->line);
    if (!wits_check_braces(sheet->in, at, row->words))
        return;
    if (find_unmatched(row->words, line->text, &piece)) {
        wits_read_error(sheet->in, at, "has the placeholder {%.*s}, which is not in the line \"%.80s\"",
                        (int)piece.length, piece.start, line->text);
    } else if (find_unmatched(line->text, row->words, &piece)) {
        reading->language->incomplete++;
        add_problem(reading, sheet->file->path, row->line, "leaves out the placeholder {%.*s} of \"%.80s\"",
                    (int)piece.length, piece.start, line->text);
    }
}

static bark_translation translate(language_reading *reading, const bark_rule *rule, const bark_line *line)
{
    reader *in = reading->sheet.in;
    translated_row *row = find_row(reading, key_of_id(line->id));
    row = row ? row : find_row(reading, key_of_words(line->text, symbol_name(in->names, rule->topic)));
    row = row ? row : find_row(reading, key_of_words(line->text, NULL));
    if (!row && !line->repeated) {
        reading->language->missing++;
        add_problem(reading, symbol_name(in->names, rule->where.file), rule->where.line,
                    "is missing the line %s, \"%.80s\"", line->id, line->text);
    }
    if (!row)
        return (bark_translation){0};
    bool is_stale = row->original && hash_words(row->original) != hash_words(line->text);
    if (is_stale && !row->is_used) {
        reading->language->stale++;
        add_problem(reading, reading->sheet.file->path, row->line,
                    "has a stale translation: %s was \"%.80s\", and is now \"%.80s\"", line->id, row->original,
                    line->text);
    }
    if (!is_stale && rule->settings.has_placeholders && !(row->is_used && line->repeated))
        check_placeholders(reading, line, row);
    row->is_used = true;
    return (bark_translation){wits_read_keep(in, row->words), is_stale};
}

static void report_unused(language_reading *reading)
{
    wits_sort(reading->rows, reading->row_count, sizeof *reading->rows, compare_lines);
    for (const translated_row *row = reading->rows; row != END_OF(reading->rows, reading->row_count); row++) {
        if (row->is_used)
            continue;
        reading->language->stale++;
        add_problem(reading, reading->sheet.file->path, row->line,
                    "has a stale translation: no line has the %s \"%.80s\"", row->id ? "id" : "words",
                    row->id ? row->id : row->original);
    }
}

static void read_language(reader *in, const declaration *declared, const bark_rules *rules, bark_language *language)
{
    static const char *const keys[] = {"sheet", "column", NULL};
    const node *body = &declared->body;
    *language = (bark_language){.name = wits_read_symbol(in, declared->name), .where = declared->where};
    wits_read_record(in, body, keys);
    const node *column = wits_read_field(body, "column");
    csv_column columns[] = {[COLUMN_TRANSLATION] = {.name = wits_read_string(in, column, declared->name)},
                            [COLUMN_ID] = {.name = "id", .is_optional = true},
                            [COLUMN_TEXT] = {.name = "text", .is_optional = true},
                            [COLUMN_CONCEPT] = {.name = "concept", .is_optional = true}};
    language_reading reading = {.language = language, .end_of_problems = &language->problems};
    const node *name = column ? wits_read_required(in, body, "sheet") : wits_read_field(body, "sheet");
    if (!wits_sheet_open(&reading.sheet, in, name, columns, COLUMN_COUNT))
        return;
    if (columns[COLUMN_TRANSLATION].position == columns[COLUMN_ID].position) {
        wits_read_error(in, body, "cannot have its words in the column of the ids; name another with `column`");
        return;
    }
    read_rows(&reading);
    size_t index = (size_t)(language - rules->languages);
    for (const bark_table *table = rules->tables; table != END_OF(rules->tables, rules->table_count); table++)
        for (const bark_rule *rule = table->rules; rule != END_OF(table->rules, table->rule_count); rule++)
            for (bark_line *line = rule->lines; rule->topic && line != END_OF(rule->lines, rule->line_count); line++)
                line->translations[index] = translate(&reading, rule, line);
    report_unused(&reading);
}

void wits_define_languages(reader *in, bark_rules *rules)
{
    const declarations *declared = wits_read_kind(in, "language");
    if (declared->count > MOST_LANGUAGES) {
        wits_read_error(in, &declared->items[MOST_LANGUAGES].body, "is past the limit of %d languages", MOST_LANGUAGES);
        return;
    }
    bark_language *languages = wits_read_alloc(in, declared->count, sizeof *languages);
    rules->languages = languages;
    rules->language_count = declared->count;
    for (uint32_t i = 0; declared->count > 0 && i < rules->table_count; i++) {
        const bark_table *table = &rules->tables[i];
        for (const bark_rule *rule = table->rules; rule != END_OF(table->rules, table->rule_count); rule++)
            for (bark_line *line = rule->lines; line != END_OF(rule->lines, rule->line_count); line++)
                line->translations = wits_read_alloc(in, declared->count, sizeof *line->translations);
    }
    for (uint32_t i = 0; i < declared->count; i++)
        read_language(in, &declared->items[i], rules, &languages[i]);
}
