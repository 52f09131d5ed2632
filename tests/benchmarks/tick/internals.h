/* What the benchmark needs of the runtime, and the public API does not offer. */
#ifndef WITS_TESTS_INTERNALS_H
#define WITS_TESTS_INTERNALS_H

#include <wits/wits.h>

/* Milliseconds. */
double internals_longest_collection_step(wits_runtime *runtime);
/* Changes config.watch in a running game. False when out of memory. */
bool internals_set_watch(wits_runtime *runtime, bool watches);

#endif
