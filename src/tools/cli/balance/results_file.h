/* A ledger: records written to a file as they come, and read back in the order of their seeds. Whatever is made from
 * it is therefore the same however the work was shared out, and memory holds only an index. */
#ifndef WITS_CLI_BALANCE_RESULTS_FILE_H
#define WITS_CLI_BALANCE_RESULTS_FILE_H

#include "cli/balance/record.h"
#include "cli/command.h"
#include "support/disk.h"

#include <stdio.h>

/* Where a record was read from. */
typedef struct record_origin {
    const char *file;
    size_t line;
} record_origin;

typedef struct ledger_entry {
    uint64_t seed;
    record_origin origin;
    size_t arrival; /* how many came before it */
    size_t length;  /* with its newline */
    fpos_t position;
} ledger_entry;

typedef struct ledger {
    const char *path; /* NULL for a scratch file */
    FILE *file;
    ledger_entry *items;
    uint32_t count, capacity;
    const char *failure; /* the cause of the first thing that failed, or NULL */
} ledger;

/* Each function that gives false or NULL has set `failure`. The ledger is to be closed either way. */
bool ledger_open(ledger *book, const char *path);
/* The record is with the system on return, so that the process may die without losing it. */
bool ledger_add(ledger *book, const json_t *record, record_origin origin);
/* Sorts the entries from `start` on, by seed and then by arrival. */
void ledger_sort(ledger *book, size_t start);
/* A new reference. */
json_t *ledger_read(ledger *book, size_t index);
/* Whether `out` took the line is for the caller to ask. */
bool ledger_copy(ledger *book, size_t index, FILE *out);
/* Prints the report on a sorted ledger; with --json, only its script errors. A fault if there are any of those. */
exit_status ledger_report(ledger *book, const invocation *call);
/* Leaves a named file in the order of the entries; should that fail, it stays as it was. */
bool ledger_close(ledger *book);

#endif
