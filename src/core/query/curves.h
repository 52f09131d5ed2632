/* Response curves, which turn an input into a factor of a goal's priority or of a candidate's score. */
#ifndef WITS_QUERY_CURVES_H
#define WITS_QUERY_CURVES_H

#include "core/base/tuning.h"
#include "core/base/vector.h"

enum {
    MAX_CONSIDERATIONS = 16 /* of one priority, or of one query */
};

typedef enum curve_type {
    CURVE_LINEAR,
    CURVE_EASE_IN,
    CURVE_EASE_OUT,
    CURVE_SMOOTH,
    CURVE_BELL,
    CURVE_STEP,
    CURVE_POINTS
} curve_type;

/* The input is scaled from `from`..`to` to 0..1, and then passed through the shape. */
typedef struct response_curve {
    tunable from, to;
    tunable floor; /* the factor where the shape is 0 */
    curve_type shape;
    const double *points; /* evenly spaced heights, joined by straight lines */
    uint32_t point_count;
} response_curve;

/* From the floor to 1. NaN, which stands for no input, gives the floor. */
double wits_curve_value(const response_curve *curve, const tuning_view *tuning, double input);

/* A curve's numbers for one agent, for a caller with many inputs. */
typedef struct curve_numbers {
    double from, to, floor;
} curve_numbers;

static inline curve_numbers curve_numbers_of(const response_curve *curve, const tuning_view *tuning)
{
    return (curve_numbers){tunable_value(&curve->from, tuning), tunable_value(&curve->to, tuning),
                           tunable_value(&curve->floor, tuning)};
}

/* `x` is from 0 to 1, and so is the answer. */
double wits_curve_shape(const response_curve *curve, double x);

/* As wits_curve_value. */
static inline double curve_at(const response_curve *curve, const curve_numbers *numbers, double input)
{
    if (isnan(input))
        return numbers->floor;
    double from = numbers->from, to = numbers->to;
    double x = from == to ? input >= to : clamp((input - from) / (to - from), 0, 1); /* tuning can make them equal */
    return numbers->floor + (1 - numbers->floor) * (curve->shape == CURVE_LINEAR ? x : wits_curve_shape(curve, x));
}

/* Whether a greater input never gives a greater factor. */
static inline bool curve_only_falls(const response_curve *curve, const curve_numbers *numbers)
{
    return curve->shape != CURVE_BELL && curve->shape != CURVE_POINTS && numbers->from > numbers->to;
}

#endif
