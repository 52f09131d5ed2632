/* The system's clock, which never goes back. Nothing that decides may read it. */
#ifndef WITS_SUPPORT_CLOCK_H
#define WITS_SUPPORT_CLOCK_H

#include <stdint.h>

/* Since some moment in the past. */
uint64_t wits_clock_nanoseconds(void);

/* The same as a wits_clock_fn. */
static inline uint64_t clock_callback(void *user)
{
    (void)user;
    return wits_clock_nanoseconds();
}

static inline double clock_seconds(void)
{
    return (double)wits_clock_nanoseconds() / 1e9;
}

/* Returns at once for zero or less. */
void wits_clock_sleep(double seconds);

#endif
