/* Seeded random puzzles with every kind of fact, small enough for the oracle to exhaust. */
#ifndef WITS_TESTS_RANDOM_PUZZLE_H
#define WITS_TESTS_RANDOM_PUZZLE_H

#include "puzzle.h"

/* Replaces what `game` held. An action that binds its argument has no other effect that could help, since the oracle
 * would take it for that effect alone and the planner, by design, does not. */
void random_puzzle(puzzle *game, uint64_t seed);

#endif
