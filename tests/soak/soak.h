/* A soak: one scenario, played round after round in one runtime while its scripts keep changing. */
#ifndef WITS_TESTS_SOAK_H
#define WITS_TESTS_SOAK_H

#include "playground/game.h"

/* The counts are those of one stretch. */
typedef struct soak_reading {
    size_t resting;  /* bytes in use once everyone has been removed, and the first scripts are back */
    size_t peak;     /* the most bytes in use, looking after every sixteenth tick */
    size_t reserved; /* bytes held of the game's allocator, at the end */
    long spawns, deaths, actions, reloads, refusals;
} soak_reading;

typedef struct soak_plan {
    const char *scenario;
    int stretches;
    double seconds;       /* of each stretch, or its turns */
    int reloads;          /* in each stretch, of which every fifth is broken */
    double longest_round; /* seconds, after which those who are left are killed */
} soak_plan;

/* Fills a reading for each stretch. Fails the test at any error that it did not cause, and at a leak. */
void soak(const soak_plan *plan, soak_reading *readings);

#endif
