/* CSV as spreadsheets save it. */
#include "support/csv.h"

#include "support/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NUMBER_BYTES = 400, /* the largest double, written out, has 309 digits */
    MOST_SHOWN_BYTES = 60
};

static bool fail(csv_reader *csv, uint32_t line, const char *format, ...) PRINTF_LIKE(3, 4);

static bool fail(csv_reader *csv, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wits_format_list(csv->fault, sizeof csv->fault, format, arguments);
    va_end(arguments);
    csv->fault_line = line;
    return false;
}

bool wits_csv_refuse(csv_reader *csv, const csv_column *column, const char *format, ...)
{
    char shown[MOST_SHOWN_BYTES + 1];
    char message[sizeof csv->fault];
    csv_cell start = column->cell;
    bool is_cut = start.length > MOST_SHOWN_BYTES;
    if (is_cut)
        start.length = wits_utf8_whole(start.start, MOST_SHOWN_BYTES);
    wits_csv_copy(&start, shown);
    wits_utf8_clean(shown, "");
    va_list arguments;
    va_start(arguments, format);
    wits_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    return fail(csv, start.line, "column \"%.80s\" has \"%s%s\", %s", column->name, shown, is_cut ? "..." : "",
                message);
}

/* ---- Cells ---- */

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* The size of the white space character at `at`, or 0. Spreadsheets also write no-break, narrow and wide spaces. */
static size_t space_at(const char *at)
{
    if (*at == ' ' || *at == '\t' || is_line_end(*at))
        return 1;
    uint32_t code = 0;
    size_t size = *at & 0x80 ? wits_utf8_read(at, &code) : 0;
    return code == 0xA0 || code == 0x2009 || code == 0x202F || code == 0x3000 || code == 0xFEFF ? size : 0;
}

static csv_cell trimmed(const char *start, const char *end, uint32_t line, bool is_quoted)
{
    while (start < end && space_at(start))
        start += space_at(start);
    while (start < end) {
        const char *last = end - 1;
        while (last > start && utf8_continues(*last))
            last--;
        if (!space_at(last))
            break;
        end = last;
    }
    return (csv_cell){start, start < end ? (size_t)(end - start) : 0, line, is_quoted};
}

static bool ends_cell(const csv_reader *csv, const char *at)
{
    return at == csv->end || *at == csv->separator || is_line_end(*at);
}

static const char *skip_spaces(const csv_reader *csv, const char *at)
{
    while (!ends_cell(csv, at) && space_at(at))
        at += space_at(at);
    return at;
}

/* The quote that closes the one at `opening`, or the end of the text. Adds the line ends between them to `line`. */
static const char *find_closing_quote(const csv_reader *csv, const char *opening, uint32_t *line)
{
    const char *at = opening + 1;
    for (; at < csv->end && (*at != '"' || at[1] == '"'); at += 1 + (*at == '"'))
        *line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return at;
}

/* Leaves the reader on the separator or line end after the cell. On a fault it does not move. */
static bool read_cell(csv_reader *csv, csv_cell *cell)
{
    const char *start = skip_spaces(csv, csv->at);
    if (*start == '"') {
        uint32_t line = csv->line;
        const char *closing = find_closing_quote(csv, start, &line);
        const char *after = closing < csv->end ? skip_spaces(csv, closing + 1) : NULL;
        if (after && ends_cell(csv, after)) {
            *cell = trimmed(start + 1, closing, csv->line, true);
            csv->at = after;
            csv->line = line;
            return true;
        }
        /* Text such as `"Big" Joe` was typed by hand, and stands as it is. */
        if (!after || line != csv->line || memchr(start, csv->separator, (size_t)(closing - start)))
            return fail(
                csv, csv->line,
                "a cell starts with a quote, and does not end with one; a quote inside quotes is written twice");
    }
    csv->at = start;
    while (!ends_cell(csv, csv->at))
        csv->at++;
    *cell = trimmed(start, csv->at, csv->line, false);
    return true;
}

/* Steps over what ends a cell. False if that ends the row too. */
static bool row_goes_on(csv_reader *csv)
{
    if (csv->at == csv->end)
        return false;
    char ending = *csv->at++;
    if (!is_line_end(ending))
        return true;
    csv->at += ending == '\r' && *csv->at == '\n';
    csv->line++;
    return false;
}

size_t wits_csv_copy(const csv_cell *cell, char *out)
{
    size_t length = 0;
    for (size_t i = 0; i < cell->length; i++) {
        char character = cell->start[i];
        out[length++] = (char)(character == '\r' ? '\n' : character);
        i += (character == '"' && cell->is_quoted) || (character == '\r' && cell->start[i + 1] == '\n');
    }
    out[length] = '\0';
    return length;
}

/* Lower case, for the Latin, Greek and Cyrillic alphabets. */
static uint32_t fold_case(uint32_t code)
{
    if ((code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
        (code >= 0x391 && code <= 0x3AB) || (code >= 0x410 && code <= 0x42F))
        return code + 0x20;
    if (code >= 0x400 && code <= 0x40F)
        return code + 0x50;
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17E))
        return code + (code & 1);
    return (code >= 0x100 && code <= 0x137) || (code >= 0x14A && code <= 0x177) ? code | 1 : code;
}

/* Whether the cell is `word`, ignoring case. */
static bool cell_is(const csv_cell *cell, const char *word)
{
    size_t at = 0;
    while (at < cell->length && *word) {
        uint32_t have = 0;
        uint32_t wanted = 0;
        size_t size = wits_utf8_read(cell->start + at, &have);
        size_t wanted_size = wits_utf8_read(word, &wanted);
        if (!size || !wanted_size || fold_case(have) != fold_case(wanted))
            return false;
        at += size + (have == '"' && cell->is_quoted);
        word += wanted_size;
    }
    return at == cell->length && !*word;
}

/* ---- The header ---- */

/* A row, read as a header. */
typedef struct header_match {
    csv_reader before; /* on the row's first character */
    uint32_t found;    /* of the columns that are not optional */
    uint32_t width;
    const csv_column *repeated;
} header_match;

/* Reads a row and sets each column's position in it. A row with a stray quote ends with its line. */
static void match_row(csv_reader *csv, header_match *match)
{
    match->found = match->width = 0;
    match->repeated = NULL;
    for (uint32_t i = 0; i < csv->column_count; i++)
        csv->columns[i].position = CSV_ABSENT;
    do {
        csv_cell cell = {0};
        if (!read_cell(csv, &cell))
            csv->at += strcspn(csv->at, "\r\n");
        for (csv_column *column = csv->columns; cell.length && column < csv->columns + csv->column_count; column++) {
            if (!cell_is(&cell, column->name))
                continue;
            if (column->position != CSV_ABSENT)
                match->repeated = column;
            else
                match->found += !column->is_optional;
            column->position = match->width;
        }
        match->width++;
    } while (row_goes_on(csv));
}

/* Improves `best` with the rows of one separator: more columns win, then the earlier row, then the wider. */
static void seek_header(csv_reader csv, uint32_t wanted, header_match *best)
{
    while (csv.at < csv.end && (best->found < wanted || csv.line <= best->before.line)) {
        const char *start = csv.at;
        uint32_t line = csv.line;
        header_match row;
        match_row(&csv, &row);
        bool is_sooner = line < best->before.line || (line == best->before.line && row.width > best->width);
        if (row.found > best->found || (row.found > 0 && row.found == best->found && is_sooner)) {
            row.before = csv;
            row.before.at = start;
            row.before.line = line;
            *best = row;
        }
    }
}

static bool refuse_header(csv_reader *csv, bool has_some)
{
    char names[240] = "";
    size_t length = 0;
    uint32_t count = 0;
    for (const csv_column *column = csv->columns; column < csv->columns + csv->column_count; column++)
        if (!column->is_optional && (!has_some || column->position == CSV_ABSENT) && length < sizeof names)
            length += (size_t)wits_format(names + length, sizeof names - length, "%s\"%.80s\"", count++ ? ", " : "",
                                          column->name);
    const char *plural = count == 1 ? "" : "s";
    if (has_some)
        return fail(csv, csv->row_line, "the header has no column%s %s", plural, names);
    return fail(csv, 1, "there is no header: no row has the column%s %s, between commas, semicolons or tabs", plural,
                names);
}

bool wits_csv_open(csv_reader *csv, const char *characters, size_t length, csv_column *columns, uint32_t count)
{
    *csv = (csv_reader){characters, characters + length, 1, ',', columns, count, .fault = ""};
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < count; i++)
        wanted += !columns[i].is_optional;
    /* Excel's first line of "sep=;" may name any separator. */
    const char *first = characters + (*characters == '"');
    bool is_named = strncmp(first, "sep=", 4) == 0 && first[4] > '\0' && !is_line_end(first[4]) && first[4] != '"';
    const char separators[] = {(char)(is_named ? first[4] : ','), ',', ';', '\t'};
    header_match best = {.before = *csv};
    for (size_t i = !is_named; i < sizeof separators; i++) {
        csv->separator = separators[i];
        seek_header(*csv, wanted, &best);
    }
    *csv = best.before;
    csv->row_line = csv->line;
    match_row(csv, &best);
    csv->fault[0] = '\0';
    csv->width = best.width;
    if (best.found < wanted)
        return refuse_header(csv, best.found > 0);
    if (best.repeated)
        return fail(csv, csv->row_line, "column \"%.80s\" is in the header twice", best.repeated->name);
    if (best.width == 1 && !is_named)
        csv->separator = '\n';
    return true;
}

bool wits_csv_next_row(csv_reader *csv)
{
    for (bool has_content = false; csv->at < csv->end;) {
        csv->row_line = csv->line;
        csv->overflow = (csv_cell){.start = csv->at, .line = csv->line};
        for (uint32_t i = 0; i < csv->column_count; i++)
            csv->columns[i].cell = csv->overflow;
        uint32_t position = 0;
        do {
            csv_cell cell = {0};
            if (!read_cell(csv, &cell))
                return false;
            for (uint32_t i = 0; cell.length && i < csv->column_count; i++) {
                if (csv->columns[i].position == position) {
                    csv->columns[i].cell = cell;
                    has_content = true;
                }
            }
            if (position++ == csv->width)
                csv->overflow = cell;
        } while (row_goes_on(csv));
        if (has_content)
            return true;
    }
    return false;
}

/* ---- Numbers and booleans ---- */

/* A number taken apart. A mark is whatever stands between two runs of digits. */
typedef struct numeral {
    char digits[MOST_NUMBER_BYTES + 16]; /* with its sign, and room for an exponent */
    size_t length;
    uint32_t mark_count;
    char first_mark, last_mark;
    size_t first_run, last_run; /* digits before the first mark, and after the last */
    bool is_regular;            /* between marks there are three digits, and all but the last mark are alike */
    bool has_exponent;
    long exponent;
} numeral;

static const char *read_digits(const char *at, const char *end, numeral *out)
{
    for (size_t size = 1; at < end; at += size) {
        size = space_at(at) ? space_at(at) : 1;
        char mark = (char)(space_at(at) && *at != '\t' && !is_line_end(*at) ? ' ' : *at);
        if (is_digit(mark)) {
            out->digits[out->length++] = mark;
            out->last_run++;
            continue;
        }
        if (!strchr(".,' ", mark))
            break;
        if (out->mark_count++ == 0) {
            out->first_mark = mark;
            out->first_run = out->last_run;
        } else if (out->last_run != 3 || out->last_mark != out->first_mark) {
            out->is_regular = false;
        }
        out->last_mark = mark;
        out->last_run = 0;
    }
    return at;
}

static bool take_apart(const csv_cell *cell, numeral *out)
{
    const char *at = cell->start;
    const char *end = at + cell->length;
    *out = (numeral){.digits = "+", .length = 1, .is_regular = true};
    size_t minus = strncmp(at, "\xE2\x88\x92", 3) == 0 ? 3 : *at == '-';
    if (minus)
        out->digits[0] = '-';
    at = read_digits(at + minus + (*at == '+'), end, out);
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        long sign = at < end && *at == '-' ? -1 : 1;
        at += at < end && (*at == '-' || *at == '+');
        for (; at < end && is_digit(*at) && labs(out->exponent) < 100000; at++) {
            out->exponent = out->exponent * 10 + sign * (*at - '0');
            out->has_exponent = true;
        }
        if (!out->has_exponent)
            return false;
    }
    return at == end && out->length > 1 && out->is_regular;
}

static wits_value value_of(numeral *parts, long exponent)
{
    for (; exponent < 0 && parts->length > 2 && parts->digits[parts->length - 1] == '0'; exponent++)
        parts->length--;
    /* With no decimal mark in it, the text reads the same in every locale. */
    wits_format(parts->digits + parts->length, sizeof parts->digits - parts->length, "e%ld", exponent);
    double number = strtod(parts->digits, NULL);
    if (number != floor(number) || fabs(number) >= 0x1p63)
        return (wits_value){.type = WITS_NUMBER, .as.number = number};
    return (wits_value){.type = WITS_INTEGER,
                        .as.integer = exponent == 0 ? strtoll(parts->digits, NULL, 10) : (int64_t)number};
}

/* Whether a decimal comma outside quotes seems to have split the cell in two, and so made the row too long. */
static bool is_split(const csv_reader *csv, const csv_cell *cell, const numeral *parts)
{
    const char *end = cell->start + cell->length;
    return csv->separator == ',' && csv->overflow.length > 0 && parts->mark_count == 0 && end[0] == ',' &&
           is_digit(end[1]);
}

bool wits_csv_number(csv_reader *csv, const csv_column *column, wits_value *number)
{
    const csv_cell *cell = &column->cell;
    numeral parts;
    if (cell->length > MOST_NUMBER_BYTES || !take_apart(cell, &parts))
        return wits_csv_refuse(csv, column, "which is not a number%s",
                               cell->start[cell->length - 1] == '%' ? "; format the column as plain numbers" : "");
    char mark = parts.last_mark;
    bool has_fraction = (mark == '.' || mark == ',') && (parts.mark_count == 1 || mark != parts.first_mark);
    bool starts_group = parts.first_run >= 1 && parts.first_run <= 3 && parts.digits[1] != '0';
    bool ends_group = parts.last_run == 3 && mark == parts.first_mark;
    if (parts.mark_count > (uint32_t)has_fraction && !(starts_group && (has_fraction || ends_group)))
        return wits_csv_refuse(csv, column, "which is not a number");
    if (has_fraction && starts_group && ends_group && !parts.has_exponent && (mark == ',' || csv->separator == ';'))
        return wits_csv_refuse(csv, column, "which is ambiguous: write %s if it is whole, or else %.*s0",
                               parts.digits + (parts.digits[0] == '+'), (int)cell->length, cell->start);
    if (is_split(csv, cell, &parts))
        return wits_csv_refuse(csv, column,
                               "in a row that is longer than the header; put a number with a comma in quotes");
    *number = value_of(&parts, parts.exponent - (has_fraction ? (long)parts.last_run : 0));
    return number->type == WITS_INTEGER || isfinite(number->as.number) ||
           wits_csv_refuse(csv, column, "which is too large a number");
}

bool wits_csv_boolean(csv_reader *csv, const csv_column *column, wits_value *boolean)
{
    static const char *const words[] = {"false", "true", "no", "yes", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (cell_is(&column->cell, words[i])) {
            *boolean = (wits_value){.type = WITS_BOOLEAN, .as.boolean = i % 2 == 1};
            return true;
        }
    }
    return wits_csv_refuse(csv, column, "which is not true, false, yes, no, 1 or 0");
}

bool wits_csv_needs_apostrophe(const char *characters)
{
    const char *first = characters + strspn(characters, " ");
    return *characters == '\'' || (*first && strchr("=+-@\t\r\n", *first));
}

bool wits_csv_is_sheet_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    csv_cell ending = {.start = dot, .length = dot ? strlen(dot) : 0};
    return cell_is(&ending, ".csv") || cell_is(&ending, ".tsv");
}
