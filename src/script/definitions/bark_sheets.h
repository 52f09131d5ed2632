/* Barks in spreadsheets: tables that a writer authors, and translations. */
#ifndef WITS_DEFINITIONS_BARK_SHEETS_H
#define WITS_DEFINITIONS_BARK_SHEETS_H

#include "core/barks/rules.h"
#include "script/definitions/reader.h"
#include "support/csv.h"
#include "support/hash.h"

enum {
    MOST_SHEET_LINES = 100000 /* of one bark table, or of one language */
};

typedef struct sheet_reading {
    reader *in;
    const script_file *file;
    const declaration *owner; /* that names the sheet */
    uint64_t *digest;         /* of the definition that is being read, which may have inherited the name */
    csv_reader csv;
} sheet_reading;

/* Opens the sheet that the node names, and finds its header. False for no node, or after reporting a fault. */
bool wits_sheet_open(sheet_reading *out, reader *in, const node *name, csv_column *columns, uint32_t count);
/* False at the end, or after reporting a fault. */
bool wits_sheet_next_row(sheet_reading *sheet);
/* Counts the row as part of the definition, so that a reload reports a change to it. */
void wits_sheet_digest_row(const sheet_reading *sheet);
/* The cell's text without the apostrophe that guards a formula, in scratch memory; NULL if it is empty. */
const char *wits_sheet_text(const sheet_reading *sheet, const csv_column *column);
/* A node for wits_read_error that stands at this line of the sheet. */
node *wits_sheet_node(const sheet_reading *sheet, uint32_t line);

static inline uint64_t hash_text(const char *characters)
{
    return characters ? hash_bytes(characters, strlen(characters)) : 0;
}

/* Of what is written, with every function alike. `at` may be NULL. */
uint64_t wits_read_hash(uint64_t hash, const node *at);

/* The rules in the sheet that a bark table's `sheet` names, as if they were written in Lua. Returns their number. */
uint32_t wits_read_bark_sheet(reader *in, const node *name, const node **rules);

/* Reports a brace that is no part of a placeholder. False if there is one. */
bool wits_check_braces(reader *in, const node *at, const char *words);
/* Reads every wits.language, and gives the rules' lines their translations. */
void wits_define_languages(reader *in, bark_rules *rules);

#endif
