/* A range of seeds, as it is typed and printed. */
#ifndef WITS_CLI_BALANCE_RANGE_H
#define WITS_CLI_BALANCE_RANGE_H

#include "cli/command.h"

/* Every reader of JSON keeps a number up to this exact. */
#define LAST_SEED ((UINT64_C(1) << 53) - 1)

typedef struct seed_range {
    uint64_t first, last;
} seed_range;

typedef struct range_words {
    char text[64];
} range_words;

/* Reads --seeds, which is "A..B" or "B" for 1..B. Wrong usage has been reported on return. */
exit_status range_read(const invocation *call, seed_range *range);
/* "seed 3" or "seeds 3..9". */
range_words range_describe(seed_range range);

#endif
