/* Reading a spreadsheet for a definition, and turning a writer's rows into the nodes of bark rules. */
#include "script/definitions/bark_sheets.h"

#include "script/sources/sheets.h"
#include "support/hash.h"
#include "support/sort.h"

/* ---- Any sheet ---- */

node *wits_sheet_node(const sheet_reading *sheet, uint32_t line)
{
    declaration *row = wits_read_scratch(sheet->in, 1, sizeof *row);
    row->kind = sheet->owner->kind;
    row->name = sheet->owner->name;
    row->where = (source_line){wits_read_symbol(sheet->in, sheet->file->path), line};
    row->body = (node){.type = NODE_TABLE, .owner = row};
    return &row->body;
}

static bool report_fault(sheet_reading *sheet)
{
    if (sheet->csv.fault[0])
        wits_read_error(sheet->in, wits_sheet_node(sheet, sheet->csv.fault_line), "cannot be read: %s",
                        sheet->csv.fault);
    sheet->csv.fault[0] = '\0';
    return false;
}

bool wits_sheet_open(sheet_reading *out, reader *in, const node *name, csv_column *columns, uint32_t count)
{
    const char *path = wits_read_string(in, name, NULL);
    if (!path)
        return false;
    *out = (sheet_reading){
        .in = in, .owner = node_as_written(name)->owner, .digest = &((declaration *)name->owner)->sheet_digest};
    bool is_located;
    wits_text_clear(&in->message);
    out->file = wits_sheets_open(wits_sources_sheets(in->sources), path, &in->message, &is_located);
    if (in->message.failed)
        longjmp(in->out_of_memory, 1);
    if (!out->file) {
        wits_read_error(in, name, "cannot be read: %s", wits_read_keep(in, text_string(&in->message)));
        return false;
    }
    return wits_csv_open(&out->csv, out->file->text, out->file->length, columns, count) || report_fault(out);
}

bool wits_sheet_next_row(sheet_reading *sheet)
{
    csv_reader *csv = &sheet->csv;
    if (!wits_csv_next_row(csv))
        return report_fault(sheet);
    /* Otherwise the words after the separator would be lost without a sign. */
    if (csv->overflow.length > 0)
        wits_read_error(sheet->in, wits_sheet_node(sheet, csv->row_line),
                        "has a row that is longer than the header; name the column, or put text that holds a '%c' in "
                        "quotes",
                        csv->separator);
    return true;
}

void wits_sheet_digest_row(const sheet_reading *sheet)
{
    for (const csv_column *at = sheet->csv.columns; at != sheet->csv.columns + sheet->csv.column_count; at++)
        *sheet->digest = hash_combine(*sheet->digest, hash_bytes(at->cell.start, at->cell.length));
}

const char *wits_sheet_text(const sheet_reading *sheet, const csv_column *column)
{
    if (column->cell.length == 0)
        return NULL;
    char *copy = wits_read_scratch(sheet->in, column->cell.length + 1, 1);
    wits_csv_copy(&column->cell, copy);
    return copy + (copy[0] == '\'' && wits_csv_needs_apostrophe(copy + 1));
}

/* ---- A writer's sheet ---- */

uint64_t wits_read_hash(uint64_t hash, const node *at)
{
    if (!at)
        return hash_combine(hash, 0);
    hash = hash_combine(hash_combine(hash, (uint64_t)at->type + 1), hash_text(at->key));
    hash = hash_combine(hash_combine(hash, at->boolean), hash_text(at->string));
    hash = hash_combine(hash, wits_barks_value_key(wits_number(at->number)));
    for (uint32_t i = 0; i < at->field_count; i++)
        hash = wits_read_hash(hash, &at->fields[i]);
    for (uint32_t i = 0; i < at->item_count; i++)
        hash = wits_read_hash(hash, &at->items[i]);
    return hash;
}

typedef enum cell_type {
    CELL_TEXT,
    CELL_NUMBER,
    CELL_BOOLEAN,
    CELL_CONDITIONS
} cell_type;

/* Rows that agree in the columns of a rule's identity are the lines of one rule. */
typedef enum column_use {
    OF_IDENTITY,
    OF_RULE,
    OF_LINE,
    OF_ROW
} column_use;

enum {
    COLUMN_CONCEPT,
    COLUMN_TEXT,
    COLUMN_TABLE
};

static const struct bark_column {
    const char *name;
    cell_type type;
    column_use use;
} bark_columns[] = {
    [COLUMN_CONCEPT] = {"concept", CELL_TEXT, OF_IDENTITY},
    [COLUMN_TEXT] = {"text", CELL_TEXT, OF_ROW},
    [COLUMN_TABLE] = {"table", CELL_TEXT, OF_ROW},
    {"when", CELL_CONDITIONS, OF_IDENTITY},
    {"context", CELL_CONDITIONS, OF_IDENTITY},
    {"about", CELL_CONDITIONS, OF_IDENTITY},
    {"target", CELL_CONDITIONS, OF_IDENTITY},
    {"chance", CELL_NUMBER, OF_RULE},
    {"reply", CELL_TEXT, OF_RULE},
    {"cooldown", CELL_NUMBER, OF_RULE},
    {"scope", CELL_TEXT, OF_RULE},
    {"earshot", CELL_NUMBER, OF_RULE},
    {"priority", CELL_NUMBER, OF_RULE},
    {"interruptible", CELL_BOOLEAN, OF_RULE},
    {"expires", CELL_NUMBER, OF_RULE},
    {"ends_with_action", CELL_BOOLEAN, OF_RULE},
    {"placeholders", CELL_BOOLEAN, OF_RULE},
    {"id", CELL_TEXT, OF_LINE},
    {"weight", CELL_NUMBER, OF_LINE},
    {"once", CELL_BOOLEAN, OF_LINE},
    {"duration", CELL_NUMBER, OF_LINE},
    {"note", CELL_TEXT, OF_LINE},
};

enum {
    COLUMN_COUNT = COUNT_OF(bark_columns)
};

typedef struct bark_row {
    struct bark_row *next;
    uint64_t identity;
    uint32_t line, rule_line; /* the second is that of its rule's first row */
    const node *at;
    const node *cells[COLUMN_COUNT]; /* NULL for an empty one */
} bark_row;

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const node *)a)->key, ((const node *)b)->key);
}

/* Gives a table its fields, whose own children follow them to their new places. */
static void set_fields(node *table, node *fields, uint32_t count)
{
    wits_sort(fields, count, sizeof *fields, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        fields[i].parent = table;
        for (uint32_t k = 0; k < fields[i].field_count; k++)
            ((node *)fields[i].fields)[k].parent = &fields[i];
        for (uint32_t k = 0; k < fields[i].item_count; k++)
            ((node *)fields[i].items)[k].parent = &fields[i];
    }
    table->fields = fields;
    table->field_count = count;
}

static bool read_plain(csv_reader *csv, const csv_column *column, cell_type type, node *out)
{
    wits_value value;
    if (!(type == CELL_NUMBER ? wits_csv_number : wits_csv_boolean)(csv, column, &value))
        return false;
    out->type = type == CELL_NUMBER ? NODE_NUMBER : NODE_BOOLEAN;
    out->number = wits_to_number(value, 0);
    out->boolean = type == CELL_BOOLEAN && value.as.boolean;
    return true;
}

static char *trim(char *words)
{
    words += strspn(words, " \t");
    size_t length = strlen(words);
    while (length > 0 && strchr(" \t", words[length - 1]))
        length--;
    words[length] = '\0';
    return words;
}

/* A number, a boolean, or else a string, which may be in quotes. */
static void read_operand(char *words, node *out)
{
    csv_reader unused = {0};
    size_t length = strlen(words);
    csv_column column = {.name = "", .cell = {.start = words, .length = length}};
    if (read_plain(&unused, &column, CELL_NUMBER, out) || read_plain(&unused, &column, CELL_BOOLEAN, out))
        return;
    bool is_quoted = length >= 2 && strchr("\"'", words[0]) && words[length - 1] == words[0];
    words[length - is_quoted] = '\0';
    out->type = NODE_STRING;
    out->string = words + is_quoted;
}

/* `name`, `not name`, `name = value`, `name >= number` or `name <= number`. `out` has room for a bound after it. */
static bool read_condition(char *words, node *out, node *bound)
{
    char *sign = words + strcspn(words, "=<>!~");
    char first = *sign;
    if (!first) {
        out->type = NODE_BOOLEAN;
        out->boolean = strncmp(words, "not ", 4) != 0;
        out->key = trim(words + (out->boolean ? 0 : 4));
        return !strchr(out->key, ' ');
    }
    if (first != '=' && (sign[1] != '=' || !strchr("<>", first)))
        return false;
    char *value = trim(sign + 1 + (sign[1] == '='));
    *sign = '\0';
    out->key = trim(words);
    if (!*value || !*out->key || strchr(out->key, ' ') || strpbrk(value, "=<>"))
        return false;
    read_operand(value, first == '=' ? out : bound);
    if (first != '=') {
        out->type = NODE_MARKER;
        out->string = first == '>' ? "at_least" : "at_most";
        out->items = bound;
        out->item_count = bound->position = 1;
    }
    return true;
}

static bool read_conditions(sheet_reading *sheet, const csv_column *column, node *table)
{
    char *words = wits_read_scratch(sheet->in, column->cell.length + 1, 1);
    size_t length = wits_csv_copy(&column->cell, words);
    size_t most = 1;
    for (size_t i = 0; i < length; i++)
        most += strchr(",;\n", words[i]) != NULL;
    if (most > BARK_MAX_TESTS)
        return wits_csv_refuse(&sheet->csv, column, "which is more than %d conditions", BARK_MAX_TESTS);
    node *fields = wits_read_scratch(sheet->in, 2 * most, sizeof *fields);
    uint32_t count = 0;
    for (char *part = words, *end; part < words + length; part = end + 1) {
        *(end = part + strcspn(part, ",;\n")) = '\0';
        if (!*(part = trim(part)))
            continue;
        fields[count].owner = fields[most + count].owner = table->owner;
        if ((*part >= '0' && *part <= '9') || !read_condition(part, &fields[count], &fields[most + count]))
            return wits_csv_refuse(&sheet->csv, column,
                                   "but conditions are written as in: stance = crouch, health <= 0.5, not armed");
        count++;
    }
    set_fields(table, fields, count);
    for (uint32_t i = 1; i < count; i++)
        if (compare_keys(&fields[i - 1], &fields[i]) == 0)
            return wits_csv_refuse(&sheet->csv, column, "which tests %.80s twice", fields[i].key);
    return true;
}

static const node *read_cell(sheet_reading *sheet, const bark_row *row, uint32_t index)
{
    const csv_column *column = &sheet->csv.columns[index];
    cell_type type = bark_columns[index].type;
    if (column->cell.length == 0)
        return NULL;
    node *cell = wits_read_scratch(sheet->in, 1, sizeof *cell);
    *cell = (node){.type = NODE_TABLE, .key = index == COLUMN_CONCEPT ? "on" : column->name, .owner = row->at->owner};
    if (type == CELL_TEXT) {
        cell->type = NODE_STRING;
        cell->string = wits_sheet_text(sheet, column);
    } else if (type == CELL_CONDITIONS ? !read_conditions(sheet, column, cell)
                                       : !read_plain(&sheet->csv, column, type, cell)) {
        report_fault(sheet);
        return NULL;
    }
    return cell;
}

/* NULL for a row with no words, such as a heading, and for another table's. */
static bark_row *read_row(sheet_reading *sheet)
{
    const csv_column *columns = sheet->csv.columns;
    const char *table = wits_sheet_text(sheet, &columns[COLUMN_TABLE]);
    if (columns[COLUMN_TEXT].cell.length == 0 || (table && strcmp(table, sheet->owner->name) != 0))
        return NULL;
    wits_sheet_digest_row(sheet);
    bark_row *row = wits_read_scratch(sheet->in, 1, sizeof *row);
    row->line = sheet->csv.row_line;
    row->at = wits_sheet_node(sheet, row->line);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        row->cells[i] = read_cell(sheet, row, i);
        if (bark_columns[i].use == OF_IDENTITY)
            row->identity = wits_read_hash(row->identity, row->cells[i]);
    }
    if (row->cells[COLUMN_CONCEPT])
        return row;
    wits_read_error(sheet->in, row->at, "has a line with no concept");
    return NULL;
}

static int compare_identities(const void *first, const void *second)
{
    const bark_row *a = first;
    const bark_row *b = second;
    if (a->identity != b->identity)
        return a->identity < b->identity ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static int compare_rule_lines(const void *first, const void *second)
{
    const bark_row *a = first;
    const bark_row *b = second;
    return a->rule_line != b->rule_line ? (a->rule_line < b->rule_line ? -1 : 1) : compare_identities(a, b);
}

static void make_line(reader *in, const bark_row *row, node *line)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < COLUMN_COUNT; i++)
        count += row->cells[i] && bark_columns[i].use == OF_LINE;
    node *parts = wits_read_scratch(in, count + 1, sizeof *parts);
    *line = (node){.type = NODE_TABLE, .owner = row->at->owner, .items = parts, .item_count = 1};
    parts[0] = *row->cells[COLUMN_TEXT];
    parts[0].parent = line;
    for (uint32_t i = 0, made = 0; i < COLUMN_COUNT; i++)
        if (row->cells[i] && bark_columns[i].use == OF_LINE)
            parts[++made] = *row->cells[i];
    set_fields(line, parts + 1, count);
}

/* Any one of a rule's rows may give a setting. */
static const node *agreed_cell(reader *in, const bark_row *rows, uint32_t count, uint32_t column)
{
    const node *first = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const node *cell = rows[i].cells[column];
        if (first && cell && wits_read_hash(0, first) != wits_read_hash(0, cell))
            wits_read_error(in, cell, "has another %s here than on line %u, which has the same concept and conditions",
                            cell->key, (unsigned)first->owner->where.line);
        first = first ? first : cell;
    }
    return first;
}

static void make_rule(reader *in, const bark_row *rows, uint32_t count, node *rule)
{
    node *lines = wits_read_scratch(in, count, sizeof *lines);
    for (uint32_t i = 0; i < count; i++) {
        make_line(in, &rows[i], &lines[i]);
        lines[i].position = i + 1;
    }
    node fields[COLUMN_COUNT + 1] = {
        {.type = NODE_TABLE, .key = "say", .owner = rows->at->owner, .items = lines, .item_count = count}};
    uint32_t field_count = 1;
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        const node *cell = bark_columns[i].use <= OF_RULE ? agreed_cell(in, rows, count, i) : NULL;
        if (cell)
            fields[field_count++] = *cell;
    }
    *rule = *rows->at;
    node *kept = wits_read_scratch(in, field_count, sizeof *kept);
    set_fields(rule, memcpy(kept, fields, field_count * sizeof *kept), field_count);
}

uint32_t wits_read_bark_sheet(reader *in, const node *name, const node **rules)
{
    csv_column columns[COLUMN_COUNT];
    for (uint32_t i = 0; i < COLUMN_COUNT; i++)
        columns[i] = (csv_column){.name = bark_columns[i].name, .is_optional = i > COLUMN_TEXT};
    sheet_reading sheet;
    if (!wits_sheet_open(&sheet, in, name, columns, COLUMN_COUNT))
        return 0;
    bark_row *latest = NULL;
    uint32_t count = 0;
    while (wits_sheet_next_row(&sheet)) {
        bark_row *row = read_row(&sheet);
        if (!row)
            continue;
        if (++count > MOST_SHEET_LINES) {
            wits_read_error(in, row->at, "has more than %d lines in its sheet, which is the limit", MOST_SHEET_LINES);
            return 0;
        }
        row->next = latest;
        latest = row;
    }
    bark_row *rows = wits_read_scratch(in, count, sizeof *rows);
    for (uint32_t i = 0; latest; latest = latest->next)
        rows[i++] = *latest;
    wits_sort(rows, count, sizeof *rows, compare_identities);
    uint32_t rule_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_first = i == 0 || rows[i].identity != rows[i - 1].identity;
        rows[i].rule_line = is_first ? rows[i].line : rows[i - 1].rule_line;
        rule_count += is_first;
    }
    wits_sort(rows, count, sizeof *rows, compare_rule_lines);
    node *made = wits_read_scratch(in, rule_count, sizeof *made);
    *rules = made;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rows[end].rule_line == rows[first].rule_line)
            end++;
        make_rule(in, &rows[first], end - first, made++);
    }
    return rule_count;
}
