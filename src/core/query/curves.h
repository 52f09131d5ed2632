/* Response curves, which turn an input into a factor of a goal's priority or of a candidate's score. */
#ifndef WITS_QUERY_CURVES_H
#define WITS_QUERY_CURVES_H

#include "core/base/tuning.h"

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
/* Whether a greater input never gives a greater factor. */
bool wits_curve_only_falls(const response_curve *curve, const tuning_view *tuning);

#endif
