/* Elementary functions that give the same bits on every platform, which those of C libraries do not.
 *
 * Each is within a few units in the last place, and treats zeros, infinities and NaN as its namesake in C does. Angles
 * are in radians. */
#ifndef WITS_SUPPORT_PORTABLE_MATH_H
#define WITS_SUPPORT_PORTABLE_MATH_H

#define RADIANS_PER_DEGREE 0.017453292519943295
#define DEGREES_PER_RADIAN 57.29577951308232

double wits_math_sin(double angle);
double wits_math_cos(double angle);
double wits_math_tan(double angle);
double wits_math_asin(double sine);
double wits_math_acos(double cosine);
double wits_math_atan2(double y, double x);
double wits_math_exp(double x);
double wits_math_log(double x);
double wits_math_pow(double base, double exponent);

#endif
