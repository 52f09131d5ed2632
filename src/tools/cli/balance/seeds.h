/* `wits run --seeds`: many fights, on all cores. */
#ifndef WITS_CLI_BALANCE_SEEDS_H
#define WITS_CLI_BALANCE_SEEDS_H

#include "cli/command.h"

enum {
    MOST_JOBS = 1024,
    MOST_SEEDS = 1000000 /* in one run */
};

exit_status seeds_run(const invocation *call);

#endif
