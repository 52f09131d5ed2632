/* A battle that never ends: squads of stock soldiers, of two teams, mixed over a map that grows with their number. */
#ifndef WITS_TESTS_BATTLE_H
#define WITS_TESTS_BATTLE_H

#include "helpers/folder.h"
#include "playground/game.h"

#define BATTLE_SCRIPT "require 'wits.tactics'"

enum {
    TICKS_PER_SECOND = 60,
    BUDGETED_FOR = 1000, /* soldiers, by the default budgets */
    SQUAD_SIZE = 4,
    FLOOR_PER_SOLDIER = 43, /* square metres: a thousand fill brc202d */
    MUSTER_TICKS = 60       /* over which the squads arrive */
};

typedef struct post {
    point position;
    wits_id soldier; /* WITS_NONE until the first has arrived */
    int body;
} post;

typedef struct battle {
    game *play;
    scratch_folder files;
    post *posts; /* one for each soldier, where it and its replacements come in */
    int soldiers;
    bool is_generated;  /* the map, for want of WITS_DATA */
    double rate;        /* at which they think and sense */
    double *last_shots; /* by body: the time of its latest round */
    long shots, bursts, deaths;
} battle;

/* These three say why they fail. */
bool battle_start(battle *fight, int soldiers);
/* Puts a living soldier at each of the first `count` posts. */
bool battle_muster(battle *fight, int count);
/* One step of the game, after replacing the fallen. */
bool battle_step(battle *fight);
/* The same. Returns the library's milliseconds, or NaN. */
double battle_time_step(battle *fight);
double battle_statistic(const battle *fight, const char *name);
void battle_set_rate(battle *fight, double rate);
void battle_end(battle *fight);

#endif
