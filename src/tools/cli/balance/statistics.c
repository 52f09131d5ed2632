/* Confidence intervals. Only arithmetic and square roots are used, which every machine rounds alike. */
#include "cli/balance/statistics.h"

#include <math.h>

static const double normal_95 = 1.959964, clear_score = 3.5; /* standard errors */

void sample_add(sample *values, double value)
{
    values->sum += value;
    values->squares += value * value;
    values->nonzero += value != 0;
}

/* From three degrees of freedom on, the Cornish-Fisher expansion is within 0.2%. */
static double student_95(size_t freedom)
{
    if (freedom <= 2)
        return freedom == 2 ? 4.3027 : 12.7062;
    double n = (double)freedom;
    return normal_95 + (2.37227 + (2.82250 + (2.55585 + 1.58953 / n) / n) / n) / n;
}

interval interval_of_share(size_t count, size_t seeds)
{
    double z_squared = normal_95 * normal_95;
    double hits = (double)count;
    double n = (double)seeds;
    double middle = hits + z_squared / 2;
    double reach = normal_95 * sqrt(hits * (n - hits) / n + z_squared / 4);
    return (interval){fmax((middle - reach) / (n + z_squared), 0), fmin((middle + reach) / (n + z_squared), 1)};
}

interval interval_of_mean(const sample *values, size_t seeds)
{
    double n = (double)seeds;
    double mean = values->sum / n;
    double reach = student_95(seeds - 1) * sqrt(fmax(values->squares - mean * values->sum, 0) / (n - 1) / n);
    return (interval){fmax(mean - reach, 0), mean + reach};
}

/* If the scripts make no difference, each seed's difference is as likely to have the other sign, and their sum has the
 * sum of their squares as its variance. Unlike the spread about their mean, that is not zero when a few seeds happen to
 * agree. For outcomes this is McNemar's test. Only the seeds that differ are evidence, so they set the freedom. */
static double reach_of_sum(const sample *differences)
{
    return student_95(differences->nonzero) * sqrt(differences->squares);
}

interval interval_of_difference(const sample *differences, size_t seeds)
{
    double reach = reach_of_sum(differences);
    return (interval){(differences->sum - reach) / (double)seeds, (differences->sum + reach) / (double)seeds};
}

verdict verdict_on(const sample *differences)
{
    if (differences->nonzero == 0)
        return VERDICT_SAME;
    if (fabs(differences->sum) <= reach_of_sum(differences))
        return VERDICT_NOISE;
    return fabs(differences->sum) < clear_score * sqrt(differences->squares) ? VERDICT_MAYBE : VERDICT_CLEAR;
}
