/* Counting instructions: by the processor's own counter where the system allows it, or else under callgrind. */
#ifndef WITS_TESTS_COUNTING_H
#define WITS_TESTS_COUNTING_H

#include <stdbool.h>
#include <stdint.h>

/* Whether this program is running under valgrind. */
bool counting_is_watched(void);

/* False if there is no counter and callgrind is not watching. Nothing is counted until it is switched on. */
bool counting_begin(void);
void counting_switch(bool on);
/* The counter's total; 0 under callgrind, which writes its own. */
uint64_t counting_end(void);

/* Runs this program again under callgrind, with two arguments, and returns what it counted; or 0. */
uint64_t counting_by_callgrind(const char *first, const char *second);

#endif
