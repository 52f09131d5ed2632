/* CSV as spreadsheets save it: finding the header, splitting rows, and reading numbers and booleans. Nothing here
 * allocates. */
#ifndef WITS_SUPPORT_CSV_H
#define WITS_SUPPORT_CSV_H

#include "support/format.h"

#include <stdbool.h>
#include <stdint.h>
#include <wits/wits.h>

#define CSV_ABSENT UINT32_MAX

/* A trimmed part of the file's text. wits_csv_copy gives what it stands for. */
typedef struct csv_cell {
    const char *start;
    size_t length; /* 0 for an empty cell */
    uint32_t line; /* the physical line that it starts on */
    bool is_quoted;
} csv_cell;

/* The caller sets the first two fields. */
typedef struct csv_column {
    const char *name;
    bool is_optional;  /* the header need not have it */
    uint32_t position; /* in a row, from 0; or CSV_ABSENT */
    csv_cell cell;     /* in the latest row */
} csv_column;

typedef struct csv_reader {
    const char *at, *end;
    uint32_t line;
    char separator; /* '\n' in a file of one column */
    csv_column *columns;
    uint32_t column_count;
    uint32_t width;    /* of the header */
    uint32_t row_line; /* where the latest row starts */
    csv_cell overflow; /* that row's first cell beyond the header's width */
    char fault[400];   /* empty until something is wrong */
    uint32_t fault_line;
} csv_reader;

/* Finds the header: the first row that has every column which is not optional. `characters` is terminated UTF-8, and
 * it and `columns` outlast the reader. Each function here that returns false, but for the end of the rows, has set
 * `fault`. */
bool wits_csv_open(csv_reader *csv, const char *characters, size_t length, csv_column *columns, uint32_t count);
/* Moves to the next row that has something in one of the columns, and sets each column's cell. */
bool wits_csv_next_row(csv_reader *csv);

/* Writes the cell's text, terminated, with "\n" for each line end. `out` has room for cell->length + 1. */
size_t wits_csv_copy(const csv_cell *cell, char *out);
/* For a cell that is not empty. A whole number is an integer. */
bool wits_csv_number(csv_reader *csv, const csv_column *column, wits_value *number);
bool wits_csv_boolean(csv_reader *csv, const csv_column *column, wits_value *boolean);

/* Sets the fault to `column "NAME" has "CELL", ` and the message. Returns false. */
bool wits_csv_refuse(csv_reader *csv, const csv_column *column, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether a spreadsheet would run the text as a formula, or take its apostrophe for the mark that prevents that. */
bool wits_csv_needs_apostrophe(const char *characters);

/* Whether the name ends in .csv or .tsv, in either case. */
bool wits_csv_is_sheet_name(const char *name);

#endif
