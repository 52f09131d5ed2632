/* What every seed of a run plays, and playing one. Once it is made, any number of threads may use it. */
#ifndef WITS_CLI_BALANCE_SETUP_H
#define WITS_CLI_BALANCE_SETUP_H

#include "cli/balance/fight.h"
#include "cli/balance/record.h"
#include "cli/command.h"

/* A file or a folder, as it was when the run began. */
typedef struct source {
    const char *path; /* NULL when there is none */
    uint64_t hash;
} source;

typedef struct setup {
    source scenario, map, scripts[MOST_SIDES];
    double seconds; /* that were asked for, or negative */
    char level[MAX_SCENARIO_PATH], own_scripts[MAX_SCENARIO_PATH];
} setup;

/* Reads the options, and sets up a game of `seed` with each side's scripts. A fault has been reported on return. */
exit_status setup_read(setup *plan, const invocation *call, uint64_t seed);

/* The seed's record. NULL when it was stopped, when out of memory, or with `*changed` set to a source that is no longer
 * what it was. */
json_t *setup_play(const setup *plan, uint64_t seed, fight_stop_fn should_stop, void *user, const source **changed);

#endif
