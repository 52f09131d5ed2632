/* Printing a tally: the figures of one set of scripts, or of two side by side. */
#include "cli/balance/report.h"

#include "cli/balance/tally.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    NAME_WIDTH = 30,
    LINE_WIDTH = 100,
    MOST_MESSAGES = 20 /* of one kind */
};

static const char *const titles[SECTION_COUNT] = {"Outcomes", "Measures", "Goals",    "Actions",      "Tactics",
                                                  "Barks",    "Lines",    "Warnings", "Script errors"};

/* A script's text must not be able to steer the terminal. Returns the width in characters. */
static int print_text(const char *text, FILE *out)
{
    int width = 0;
    for (const unsigned char *each = (const unsigned char *)text; *each; each++) {
        fputc(*each < ' ' || *each == 0x7F ? ' ' : *each, out);
        width += (*each & 0xC0) != 0x80;
    }
    return width;
}

static void print_name(const char *name, FILE *out)
{
    fputs("  ", out);
    int width = print_text(name, out);
    fprintf(out, "%*s", width < NAME_WIDTH ? NAME_WIDTH - width : 0, "");
}

static const char *scripts_of(const tally *sums, size_t side, const char *field)
{
    return record_source(record_fight(sums->first, side), "scripts", field);
}

static void print_heading(const tally *sums, FILE *out)
{
    const json_t *seconds = json_object_get(sums->first, "seconds");
    const char *map = record_source(sums->first, "map", "path");
    print_text(record_source(sums->first, "scenario", "path"), out);
    if (map) {
        fputs(" on ", out);
        print_text(map, out);
    }
    fputs(", ", out);
    if (sums->seeds - 1 != sums->range.last - sums->range.first)
        fprintf(out, "%zu of ", sums->seeds);
    fputs(range_describe(sums->range).text, out);
    if (seconds)
        fprintf(out, ", for %.15g s each", json_number_value(seconds));
    for (size_t side = 0; side < sums->sides; side++) {
        fputs(sums->sides == 1 ? "\nScripts: " : side == 0 ? "\nA: " : "\nB: ", out);
        print_text(scripts_of(sums, side, "path"), out);
        fputs(" (", out);
        print_text(scripts_of(sums, side, "hash"), out);
        fputc(')', out);
    }
    fputc('\n', out);
}

/* ---- Tables ---- */

static double percent(const tally *sums, double count)
{
    return 100 * count / (double)sums->seeds;
}

static void print_columns(const tally *sums, section part, FILE *out)
{
    fprintf(out, "\n%-*s", NAME_WIDTH + 2, titles[part]);
    if (sums->sides > 1)
        fprintf(out, " %9s %9s %9s %22s\n", "A", "B", "B - A", "95% interval");
    else if (part == SECTION_OUTCOME)
        fprintf(out, " %9s %9s %22s  %s\n", "fights", "share", "95% interval", "first seed");
    else if (part == SECTION_MEASURES)
        fprintf(out, " %9s %9s %9s %22s\n", "mean", "least", "most", "95% interval of mean");
    else
        fprintf(out, " %9s %9s %9s\n", "times", "a fight", "in fights");
}

static void print_interval(interval range, double scale, const char *unit, FILE *out)
{
    char words[256];
    int decimals = *unit ? 1 : 2;
    snprintf(words, sizeof words, "%.*f%s to %.*f%s", decimals, range.low * scale, unit, decimals, range.high * scale,
             unit);
    fprintf(out, " %22s", words);
}

static void print_figures(const tally *sums, section part, const struct tally_side *own, FILE *out)
{
    const sample *values = &own->values;
    double mean = values->sum / (double)sums->seeds;
    if (part == SECTION_OUTCOME) {
        fprintf(out, " %9zu %8.1f%%", values->nonzero, percent(sums, values->sum));
        print_interval(interval_of_share(values->nonzero, sums->seeds), 100, "%", out);
        fprintf(out, "  %" PRIu64, own->first_seed);
    } else if (part == SECTION_MEASURES) {
        fprintf(out, " %9.2f %9.2f %9.2f", mean, own->least, own->most);
        if (sums->seeds > 1)
            print_interval(interval_of_mean(values, sums->seeds), 1, "", out);
    } else {
        fprintf(out, " %9.0f %9.2f %8.1f%%", values->sum, mean, percent(sums, (double)values->nonzero));
    }
}

static void print_comparison(const tally *sums, section part, const tally_row *row, FILE *out)
{
    static const char *const verdicts[] = {"same", "noise", "maybe", "CLEAR"};
    bool is_share = part == SECTION_OUTCOME;
    for (const struct tally_side *own = row->sides; own < row->sides + MOST_SIDES; own++) {
        if (is_share)
            fprintf(out, " %8.1f%%", percent(sums, own->values.sum));
        else if (own->is_known)
            fprintf(out, " %9.2f", own->values.sum / (double)sums->seeds);
        else
            fprintf(out, " %9s", "-");
    }
    verdict finding = verdict_on(&row->differences);
    if (finding == VERDICT_SAME)
        fprintf(out, " %32s", "");
    else if (is_share)
        fprintf(out, " %+8.1f%%", percent(sums, row->differences.sum));
    else
        fprintf(out, " %+9.2f", row->differences.sum / (double)sums->seeds);
    interval range = interval_of_difference(&row->differences, sums->seeds);
    if (finding != VERDICT_SAME && is_share)
        print_interval((interval){fmax(range.low, -1), fmin(range.high, 1)}, 100, "%", out);
    else if (finding != VERDICT_SAME)
        print_interval(range, 1, "", out);
    fprintf(out, "  %s", verdicts[finding]);
}

static bool is_used(const tally_row *row)
{
    return row->sides[0].values.nonzero > 0 || row->sides[1].values.nonzero > 0;
}

static void print_table(const tally *sums, section part, FILE *out)
{
    const tally_table *table = &sums->tables[part];
    size_t printed = 0;
    for (size_t i = 0; i < table->count; i++) {
        const tally_row *row = &table->rows[i];
        if (!is_used(row))
            continue;
        if (printed++ == 0)
            print_columns(sums, part, out);
        print_name(row->name, out);
        if (sums->sides > 1)
            print_comparison(sums, part, row, out);
        else
            print_figures(sums, part, &row->sides[0], out);
        fputc('\n', out);
    }
}

/* ---- What never was ---- */

/* A bit for each side that has it and never used it; with both bits when nobody did. */
static unsigned unused_by(const tally_row *row)
{
    if (!is_used(row))
        return 3;
    unsigned sides = 0;
    for (unsigned side = 0; side < MOST_SIDES; side++)
        sides |= (unsigned)(row->sides[side].is_known && row->sides[side].values.nonzero == 0) << side;
    return sides;
}

/* A bark that never came up stands for all of its lines, which are named "CONCEPT: WORDS". */
static bool is_of_unused_bark(const tally *sums, const char *line, unsigned sides)
{
    const tally_table *barks = &sums->tables[SECTION_BARKS];
    for (size_t i = 0; i < barks->count; i++) {
        size_t length = strlen(barks->rows[i].name);
        if (strncmp(line, barks->rows[i].name, length) == 0 && line[length] == ':')
            return unused_by(&barks->rows[i]) == sides;
    }
    return false;
}

/* Returns how many there are. `heading` is printed before the first, unless it is NULL. */
static size_t print_unused_of(const tally *sums, section part, unsigned sides, const char *heading, FILE *out)
{
    const tally_table *table = &sums->tables[part];
    size_t count = 0;
    int column = 0;
    for (size_t i = 0; i < table->count; i++) {
        const char *name = table->rows[i].name;
        if (unused_by(&table->rows[i]) != sides || (part == SECTION_LINES && is_of_unused_bark(sums, name, sides)))
            continue;
        if (count == 0 && heading)
            fprintf(out, "\n%s\n", heading);
        if (count++ == 0)
            column = fprintf(out, "  %-9s", titles[part]);
        else if (part == SECTION_LINES || column + (int)strlen(name) > LINE_WIDTH)
            column = fprintf(out, "%s\n%11s", part == SECTION_LINES ? "" : ",", "");
        else
            column += fprintf(out, ", ");
        column += print_text(name, out);
    }
    if (count > 0)
        fputc('\n', out);
    return count;
}

static size_t print_unused(const tally *sums, unsigned sides, const char *heading, FILE *out)
{
    size_t count = 0;
    for (section part = SECTION_GOALS; part <= SECTION_LINES; part++)
        count += print_unused_of(sums, part, sides, count == 0 ? heading : NULL, out);
    return count;
}

/* ---- Messages ---- */

/* So that the line can be pasted into a shell. */
static void print_argument(const char *before, const char *path, FILE *out)
{
    bool is_plain = !path[strcspn(path, " \t\n\"'$&()*;<>?[]`{|}~#!\\")];
    fprintf(out, is_plain ? "%s" : "%s'", before);
    for (const char *each = path; *each; each++)
        print_text(*each == '\'' ? "'\\''" : (char[]){*each, '\0'}, out);
    fputs(is_plain ? "" : "'", out);
}

static void print_reproduction(const tally *sums, size_t side, const struct tally_side *own, FILE *out)
{
    const json_t *seconds = json_object_get(sums->first, "seconds");
    const char *map = record_source(sums->first, "map", "path");
    fprintf(out, "    in %zu of %zu fights: ", own->values.nonzero, sums->seeds);
    print_argument("wits run ", record_source(sums->first, "scenario", "path"), out);
    print_argument(" --scripts ", scripts_of(sums, side, "path"), out);
    if (map)
        print_argument(" --map ", map, out);
    if (seconds)
        fprintf(out, " --seconds %.15g", json_number_value(seconds));
    fprintf(out, " --seed %" PRIu64 "\n", own->first_seed);
}

static void print_messages(const tally *sums, section part, FILE *out)
{
    const tally_table *table = &sums->tables[part];
    if (table->count > 0)
        fprintf(out, "\n%s:\n", titles[part]);
    for (size_t i = 0; i < table->count && i < MOST_MESSAGES; i++) {
        const tally_row *row = &table->rows[i];
        fputs("  ", out);
        print_text(row->name, out);
        fputc('\n', out);
        for (size_t side = 0; side < sums->sides; side++)
            if (row->sides[side].is_known)
                print_reproduction(sums, side, &row->sides[side], out);
    }
    if (table->count > MOST_MESSAGES)
        fprintf(out, "  and %zu more, which the JSON Lines hold\n", table->count - MOST_MESSAGES);
}

static void print_tally(const tally *sums, FILE *out)
{
    print_heading(sums, out);
    if (sums->sides > 1)
        fputs(
            "Figures are for one fight. A difference is noise while its interval holds 0. Chance alone makes one row\n"
            "in 20 a \"maybe\", and one in 2,000 \"CLEAR\".\n",
            out);
    for (section part = 0; part <= SECTION_BARKS; part++)
        print_table(sums, part, out);
    size_t unused = print_unused(sums, 3, sums->sides > 1 ? "Never used by either" : "Never used", out);
    unused += print_unused(sums, 1, "Never used by A alone", out);
    unused += print_unused(sums, 2, "Never used by B alone", out);
    if (unused == 0)
        fputs("\nEverything was used.\n", out);
    print_messages(sums, SECTION_WARNINGS, out);
    fflush(out);
}

bool report_print(ledger *book, FILE *out, FILE *err)
{
    if (book->count == 0)
        return true;
    tally sums;
    bool is_made = tally_make(&sums, book);
    if (is_made && out)
        print_tally(&sums, out);
    if (is_made)
        print_messages(&sums, SECTION_ERRORS, err);
    bool is_clean = is_made && sums.tables[SECTION_ERRORS].count == 0;
    tally_dispose(&sums);
    return is_clean;
}
