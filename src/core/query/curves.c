/* Response curves. */
#include "core/query/curves.h"

double wits_curve_shape(const response_curve *curve, double x)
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
    curve_numbers numbers = curve_numbers_of(curve, tuning);
    return curve_at(curve, &numbers, input);
}
