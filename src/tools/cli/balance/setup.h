/* What every seed of a run plays, and playing one. Once it is made, any number of threads may use it. */
#ifndef WITS_CLI_BALANCE_SETUP_H
#define WITS_CLI_BALANCE_SETUP_H

#include "cli/balance/fight.h"
#include "cli/balance/file_copies.h"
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
    char own_scripts[MAX_SCENARIO_PATH];
    copies files;             /* scenario.lua, the level, and then the map; each before what it refers to */
    size_t own_level;         /* where among those the scenario's level is */
    copies texts[MOST_SIDES]; /* of the scripts */
} setup;

/* Reads the options and the files, and sets up a game of `seed` with each side's scripts. A fault has been reported on
 * return. `plan` is to be disposed of either way. */
exit_status setup_read(setup *plan, const invocation *call, uint64_t seed);
void setup_dispose(setup *plan);

/* The seed's record. NULL when it was stopped, or when out of memory. */
json_t *setup_play(const setup *plan, uint64_t seed, fight_stop_fn should_stop, void *user);

#endif
