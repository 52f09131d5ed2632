/* The meter stands between the playground and the library, and adds up what the library costs. */
#ifndef WITS_TESTS_METER_H
#define WITS_TESTS_METER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum meter_mode {
    METER_OFF,
    METER_TIMING,
    METER_COUNTING /* switches counting.h on for each call */
} meter_mode;

/* Times are nanoseconds, and only grow. */
typedef struct meter_state {
    meter_mode mode;
    uint32_t budget_factor; /* on the default budgets of a runtime that is made next */
    int64_t library;        /* in all calls */
    int64_t rays, paths;    /* of that, in the grid's answers */
    int64_t overhead;       /* the meter's own, outside `library` */
    uint64_t allocations;   /* calls to the game's allocator */
} meter_state;

extern meter_state meter;

/* Nanoseconds for which this thread has run. */
int64_t meter_thread_time(void);
/* The same as a wits_clock_fn, less what its own readings take. */
uint64_t meter_profile_clock(void *unused);

#endif
