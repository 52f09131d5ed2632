/* A tally: the records of a ledger, added up by name. */
#ifndef WITS_CLI_BALANCE_TALLY_H
#define WITS_CLI_BALANCE_TALLY_H

#include "cli/balance/range.h"
#include "cli/balance/results_file.h"
#include "cli/balance/statistics.h"

/* An outcome or a message counts as 1 in each fight that has it. */
typedef struct tally_row {
    const char *name;
    struct tally_side {
        bool is_known; /* a record names it, if only with a zero */
        sample values;
        double least, most;
        uint64_t first_seed;
        double in_this_seed;
    } sides[MOST_SIDES];
    sample differences; /* the second side's less the first's */
} tally_row;

typedef struct tally_table {
    json_t *index;   /* while adding, each name's row; it owns the names */
    tally_row *rows; /* the most used first; measures and messages by name */
    size_t count, capacity;
} tally_table;

typedef struct tally {
    json_t *first; /* the lowest seed's record, which says what was played */
    size_t sides, seeds;
    seed_range range;
    tally_table tables[SECTION_COUNT];
} tally;

/* The ledger is sorted, and holds at least one record. False when it cannot be read or when out of memory, with its
 * `failure` set. The tally is to be disposed of either way. */
bool tally_make(tally *sums, ledger *book);
void tally_dispose(tally *sums);

#endif
