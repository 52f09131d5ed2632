/* Hashes of what a runtime says, made through the public API alone. */
#ifndef WITS_TESTS_TRACE_H
#define WITS_TESTS_TRACE_H

#include "playground/game.h"

#define TRACE_START UINT64_C(0xCBF29CE484222325)

/* Each adds to a hash, and gives the same on every platform. */
uint64_t trace_value(uint64_t hash, wits_value value);
uint64_t trace_event(uint64_t hash, wits_runtime *ai, const wits_event *event);
/* Takes one step of the game, and adds its events. */
uint64_t trace_step(uint64_t hash, game *play);

/* The example scenarios, ending in NULL. */
extern const char *const trace_scenarios[];

/* Fails the test if it does not load. */
game *trace_start(const char *example, uint64_t seed);

#endif
