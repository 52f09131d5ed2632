/* The spikes: the longest frames that a reload, a recorder, a save and a start all at once cause. */
#ifndef WITS_TESTS_SPIKES_H
#define WITS_TESTS_SPIKES_H

#include "benchmarks/tick/battle.h"

/* Each prints its lines, and is false if the battle failed. The first takes a battle that is under way. */
bool spikes_in_battle(battle *fight);
bool spikes_at_start(int soldiers);

#endif
