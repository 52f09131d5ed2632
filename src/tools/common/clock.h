/* The system's clock, which never goes back. */
#ifndef WITS_COMMON_CLOCK_H
#define WITS_COMMON_CLOCK_H

#include <stdint.h>

/* Since some moment in the past. */
uint64_t clock_nanoseconds(void);

static inline double clock_seconds(void)
{
    return (double)clock_nanoseconds() / 1e9;
}

/* Returns at once for zero or less. */
void clock_sleep(double seconds);

#endif
