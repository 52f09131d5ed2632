/* Timing the collector of a runtime's Lua state, which the public API does not show. */
#ifndef WITS_TESTS_COLLECTOR_H
#define WITS_TESTS_COLLECTOR_H

#include <wits/wits.h>

/* Milliseconds. */
double collector_longest_step(wits_runtime *runtime);

#endif
