/* Game time, in whole microseconds. */
#ifndef WITS_BASE_MICROS_H
#define WITS_BASE_MICROS_H

#include <stdint.h>

typedef int64_t micros;

#define MICROS_PER_SECOND INT64_C(1000000)
/* Later than any game lasts, yet safe to add to the present. */
#define MICROS_FOREVER (INT64_MAX / 4)

/* NaN and negative times are zero; infinity is MICROS_FOREVER. */
static inline micros micros_from(double seconds)
{
    if (!(seconds > 0))
        return 0;
    return seconds < 1e12 ? (micros)(seconds * 1e6 + 0.5) : MICROS_FOREVER;
}

static inline double seconds_from(micros time)
{
    return (double)time / 1e6;
}

#endif
