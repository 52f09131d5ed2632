/* A battle that never ends: squads of stock soldiers, of two teams, mixed over a map that grows with their number. */
#ifndef WITS_TESTS_BATTLE_H
#define WITS_TESTS_BATTLE_H

#include "helpers/folder.h"
#include "playground/game.h"

enum {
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
    post *posts; /* one for each soldier, where he and those who replace him come in */
    int soldiers;
    bool is_generated; /* the map, for want of WITS_DATA */
    double rate;       /* at which they think and sense */
    long shots, deaths;
} battle;

/* These two say why they fail. */
bool battle_start(battle *fight, int soldiers);
/* One step of the game, after replacing the fallen. */
bool battle_step(battle *fight);
void battle_set_rate(battle *fight, double rate);
void battle_end(battle *fight);

#endif
