/* How far a figure from some seeds may be from the truth. Every interval is a 95% one. */
#ifndef WITS_CLI_BALANCE_STATISTICS_H
#define WITS_CLI_BALANCE_STATISTICS_H

#include <stddef.h>

/* Of a number that each seed has. Seeds in which it is zero need not be added. Starts zeroed. */
typedef struct sample {
    double sum, squares;
    size_t nonzero;
} sample;

typedef struct interval {
    double low, high;
} interval;

typedef enum verdict {
    VERDICT_SAME,  /* in every seed */
    VERDICT_NOISE, /* the interval holds zero */
    VERDICT_MAYBE, /* it does not, as happens by chance to one row in twenty */
    VERDICT_CLEAR  /* as happens by chance to one in two thousand */
} verdict;

void sample_add(sample *values, double value);

/* Wilson's, for something that happened in `count` of `seeds`. */
interval interval_of_share(size_t count, size_t seeds);
/* Student's, for what is never negative. It needs two seeds. */
interval interval_of_mean(const sample *values, size_t seeds);
/* For the mean of the differences between two fights of the same seed. */
interval interval_of_difference(const sample *differences, size_t seeds);
verdict verdict_on(const sample *differences);

#endif
