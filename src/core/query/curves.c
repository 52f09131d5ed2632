/* Response curves. */
#include "core/query/curves.h"

#include "core/base/vector.h"

/* `x` is from 0 to 1, and so is the answer. */
static double follow_shape(const response_curve *curve, double x)
{
    switch (curve->shape) {
    case CURVE_EASE_IN:
        return x * x;
    case CURVE_EASE_OUT:
        return x * (2 - x);
    case CURVE_SMOOTH:
        return x * x * (3 - 2 * x);
    case CURVE_BELL:
        return 16 * (x * (1 - x)) * (x * (1 - x));
    case CURVE_STEP:
        return x >= 1;
    case CURVE_POINTS: {
        double along = x * (curve->point_count - 1);
        uint32_t before = (uint32_t)fmin(along, curve->point_count - 2);
        return curve->points[before] + (curve->points[before + 1] - curve->points[before]) * (along - before);
    }
    default:
        return x;
    }
}

double wits_curve_value(const response_curve *curve, const tuning_view *tuning, double input)
{
    double least = tunable_value(&curve->floor, tuning);
    if (isnan(input))
        return least;
    double from = tunable_value(&curve->from, tuning);
    double to = tunable_value(&curve->to, tuning);
    double x = from == to ? input >= to : clamp((input - from) / (to - from), 0, 1); /* tuning can make them equal */
    return least + (1 - least) * follow_shape(curve, x);
}

bool wits_curve_only_falls(const response_curve *curve, const tuning_view *tuning)
{
    return curve->shape != CURVE_BELL && curve->shape != CURVE_POINTS &&
           tunable_value(&curve->from, tuning) > tunable_value(&curve->to, tuning);
}
