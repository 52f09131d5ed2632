/* The report on many seeds. */
#ifndef WITS_CLI_BALANCE_REPORT_H
#define WITS_CLI_BALANCE_REPORT_H

#include "cli/balance/results_file.h"

/* Reports on a sorted ledger to `out`; with NULL, only script errors are told. Those go to `err`. False when there are
 * any, or when the ledger has failed. */
bool report_print(ledger *book, FILE *out, FILE *err);

#endif
