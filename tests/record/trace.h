/* Playing the example scenarios for the hashes of their events. */
#ifndef WITS_TESTS_TRACE_H
#define WITS_TESTS_TRACE_H

#include "playground/game.h"
#include "record/trace_hash.h"

/* Takes one step of the game, and adds its events. */
uint64_t trace_step(uint64_t hash, game *play);

/* The example scenarios, ending in NULL. */
extern const char *const trace_scenarios[];

/* Fails the test if it does not load. */
game *trace_start(const char *example, uint64_t seed);

#endif
