/* Elementary functions from Taylor series, using only operations that IEEE 754 rounds exactly. */
#include "support/portable_math.h"

#include "support/array.h"

#include <math.h>

#define HALF_PI 0x1.921fb54442d18p+0
#define HALF_PI_REST 0x1.1a62633145c07p-54
/* The head has 40 bits, so that its product with a binary exponent is exact. */
#define LOG_2_HEAD 0x1.62e42fefa2000p-1
#define LOG_2_REST 0x1.9ef35793c7673p-41

/* A number with twice the precision of a double: the unrounded sum of its parts. */
typedef struct wide {
    double head, rest;
} wide;

static double from_bits(uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Processors disagree on the sign of the NaN that arithmetic makes. */
static double not_a_number(void)
{
    return from_bits(UINT64_C(0x7FF8000000000000));
}

static double power_of_two(int exponent)
{
    return from_bits((uint64_t)(exponent + 1023) << 52);
}

static wide exact_sum(double a, double b)
{
    double sum = a + b;
    double from_b = sum - a;
    return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static wide halves_of(double number)
{
    double spread = number * (0x1p27 + 1);
    double head = spread - (spread - number);
    return (wide){head, number - head};
}

static wide exact_product(double a, double b)
{
    wide x = halves_of(a);
    wide y = halves_of(b);
    double product = a * b;
    return (wide){product, (x.head * y.head - product + x.head * y.rest + x.rest * y.head) + x.rest * y.rest};
}

static wide wide_product(wide a, wide b)
{
    wide product = exact_product(a.head, b.head);
    product.rest += a.head * b.rest + a.rest * b.head;
    return product;
}

/* terms[0] + terms[1] x + terms[2] x^2 + ... */
static double polynomial(const double *terms, size_t count, double x)
{
    double sum = terms[count - 1];
    for (size_t i = count - 1; i-- > 0;)
        sum = sum * x + terms[i];
    return sum;
}

/* An angle as whole quarter turns, modulo four, and what is left over, within an eighth of a turn of zero. */
typedef struct reduced_angle {
    unsigned quarters;
    double rest;
} reduced_angle;

/* 32 bits of the fraction 2/pi, starting `offset` bits after its point. The offset is at least -64. */
static uint64_t bits_of_two_over_pi(int offset)
{
    static const uint32_t words[] = {0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599,
                                     0x3C439041, 0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C,
                                     0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639,
                                     0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F,
                                     0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7,
                                     0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};
    unsigned at = (unsigned)(offset + 64);
    uint64_t pair = (uint64_t)words[at / 32] << 32 | words[at / 32 + 1];
    return (uint32_t)(pair >> (32 - at % 32));
}

/* Multiplies by 2/pi in integers, using only the 192 bits of it that do not make whole turns and are not negligible. */
static reduced_angle reduce_large(double angle)
{
    int exponent;
    uint64_t digits = (uint64_t)(frexp(angle, &exponent) * 0x1p53);
    uint32_t turns[6] = {0}; /* a fraction of a whole turn, most significant word first */
    for (int half = 0; half < 2; half++) {
        uint64_t factor = (uint32_t)(digits >> (32 * half));
        uint64_t carry = 0;
        for (int i = 5; i >= half; i--) {
            carry += factor * bits_of_two_over_pi(exponent - 55 + 32 * i) + turns[i - half];
            turns[i - half] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    unsigned quarters = (uint32_t)(turns[0] + (1U << 29)) >> 30;
    double first = (double)turns[0] - (double)quarters * 0x1p30;
    double sum = first >= 0x1p31 ? first - 0x1p32 : first;
    for (int i = 1; i < 6; i++)
        sum += (double)turns[i] * power_of_two(-32 * i);
    return (reduced_angle){quarters, sum * 0x1p-30 * HALF_PI};
}

/* The angle is finite and not negative. */
static reduced_angle reduce(double angle)
{
    if (angle > 0x1p20)
        return reduce_large(angle);
    /* Pi/2 in pieces of 33 bits, whose products with a count of quarters are exact. */
    unsigned quarters = (unsigned)(angle * (1 / HALF_PI) + 0.5);
    double count = quarters;
    wide rest = exact_sum(angle - count * 0x1.921fb54400000p+0, -count * 0x1.0b4611a600000p-34);
    return (reduced_angle){quarters % 4,
                           rest.head - count * 0x1.3198a2e000000p-69 + (rest.rest - count * 0x1.b839a252049c1p-104)};
}

static double small_sine(double angle)
{
    static const double terms[] = {-1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
                                   -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    double square = angle * angle;
    return angle + angle * square * polynomial(terms, COUNT_OF(terms), square);
}

static double small_cosine(double angle)
{
    static const double terms[] = {-1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
                                   -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    double square = angle * angle;
    return 1 + square * polynomial(terms, COUNT_OF(terms), square);
}

static double sine_of(unsigned quarters, double rest)
{
    double size = quarters & 1 ? small_cosine(rest) : small_sine(rest);
    return quarters & 2 ? -size : size;
}

double wits_math_sin(double angle)
{
    if (!isfinite(angle))
        return not_a_number();
    reduced_angle reduced = reduce(fabs(angle));
    double sine = sine_of(reduced.quarters, reduced.rest);
    return signbit(angle) ? -sine : sine;
}

double wits_math_cos(double angle)
{
    if (!isfinite(angle))
        return not_a_number();
    reduced_angle reduced = reduce(fabs(angle));
    return sine_of(reduced.quarters + 1, reduced.rest);
}

double wits_math_tan(double angle)
{
    if (!isfinite(angle))
        return not_a_number();
    reduced_angle reduced = reduce(fabs(angle));
    double tangent = sine_of(reduced.quarters, reduced.rest) / sine_of(reduced.quarters + 1, reduced.rest);
    return signbit(angle) ? -tangent : tangent;
}

/* For a slope from 0 to 1: the angle of the eighth below it, plus the small angle between the two. */
static double shallow_angle(double slope)
{
    static const double angles[] = {0,
                                    0x1.fd5ba9aac2f6ep-4,
                                    0x1.f5b75f92c80ddp-3,
                                    0x1.6f61941e4def1p-2,
                                    0x1.dac670561bb4fp-2,
                                    0x1.1e00babdefeb4p-1,
                                    0x1.4978fa3269ee1p-1,
                                    0x1.700a7c5784634p-1,
                                    0x1.921fb54442d18p-1};
    static const double terms[] = {-1 / 3.0, 1 / 5.0, -1 / 7.0, 1 / 9.0, -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0};
    int eighths = (int)(slope * 8);
    double known = eighths / 8.0;
    double between = (slope - known) / (1 + slope * known);
    double square = between * between;
    return angles[eighths] + (between + between * square * polynomial(terms, COUNT_OF(terms), square));
}

double wits_math_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return not_a_number();
    double rise = fabs(y);
    double run = fabs(x);
    double angle;
    if (rise > run) {
        double from_upright = shallow_angle(run / rise);
        angle = HALF_PI + (HALF_PI_REST + (signbit(x) ? from_upright : -from_upright));
    } else {
        angle = rise == 0 ? 0 : shallow_angle(rise == run ? 1 : rise / run);
        if (signbit(x))
            angle = 2 * HALF_PI + (2 * HALF_PI_REST - angle);
    }
    return signbit(y) ? -angle : angle;
}

double wits_math_asin(double sine)
{
    return fabs(sine) <= 1 ? wits_math_atan2(sine, sqrt((1 - sine) * (1 + sine))) : not_a_number();
}

double wits_math_acos(double cosine)
{
    return fabs(cosine) <= 1 ? wits_math_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine) : not_a_number();
}

/* The first terms are summed without rounding, so that a result which a double can hold, such as 3^2, is exact. */
static double wide_exp(wide x)
{
    static const double terms[] = {1 / 6.0,        1 / 24.0,        1 / 120.0,        1 / 720.0,
                                   1 / 5040.0,     1 / 40320.0,     1 / 362880.0,     1 / 3628800.0,
                                   1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0, 1 / 87178291200.0};
    if (x.head > 710)
        return HUGE_VAL;
    if (x.head < -746)
        return 0;
    int doublings = (int)(x.head * (1 / LOG_2_HEAD) + (x.head < 0 ? -0.5 : 0.5));
    wide small = exact_sum(x.head - doublings * LOG_2_HEAD, x.rest - doublings * LOG_2_REST);
    wide square = exact_product(small.head, small.head);
    wide linear = exact_sum(1, small.head);
    wide sum = exact_sum(linear.head, square.head / 2);
    double higher = square.head * small.head * polynomial(terms, COUNT_OF(terms), small.head);
    double result = sum.head + (higher + (sum.rest + linear.rest + square.rest / 2 + small.rest * sum.head));
    return result * power_of_two(doublings / 2) * power_of_two(doublings - doublings / 2);
}

double wits_math_exp(double x)
{
    return isnan(x) ? not_a_number() : wide_exp((wide){x, 0});
}

/* For a finite x above zero. With s = (m - 1) / (m + 1), log m = 2s + 2s^3/3 + 2s^5/5 + ... */
static wide wide_log(double x)
{
    static const double terms[] = {2 / 5.0,  2 / 7.0,  2 / 9.0,  2 / 11.0, 2 / 13.0, 2 / 15.0,
                                   2 / 17.0, 2 / 19.0, 2 / 21.0, 2 / 23.0, 2 / 25.0};
    int doublings;
    double near_one = frexp(x, &doublings);
    if (near_one < 0.7071) {
        near_one *= 2;
        doublings--;
    }
    wide divisor = exact_sum(near_one, 1);
    wide ratio = {(near_one - 1) / divisor.head, 0};
    wide undone = wide_product(ratio, divisor);
    ratio.rest = (near_one - 1 - undone.head - undone.rest) / divisor.head;

    double square = ratio.head * ratio.head;
    wide factor = exact_sum(2 / 3.0, square * polynomial(terms, COUNT_OF(terms), square));
    factor.rest += 0x1.5555555555555p-55; /* what 2 / 3.0 rounds away */
    wide higher = wide_product(wide_product(wide_product(ratio, ratio), ratio), factor);
    wide series = exact_sum(2 * ratio.head, higher.head);
    wide sum = exact_sum(doublings * LOG_2_HEAD, series.head);
    return exact_sum(sum.head, sum.rest + series.rest + (2 * ratio.rest + higher.rest + doublings * LOG_2_REST));
}

double wits_math_log(double x)
{
    if (x == 0)
        return -HUGE_VAL;
    if (!(x > 0))
        return not_a_number();
    return isinf(x) ? x : wide_log(x).head;
}

/* The base is not negative, and the exponent is not zero. */
static double unsigned_power(double base, double exponent)
{
    if (base == 1)
        return 1;
    if (base == 0 || isinf(base) || fabs(exponent) > 0x1p70)
        return (base > 1) == (exponent > 0) ? HUGE_VAL : 0;
    if (exponent == 0.5)
        return sqrt(base);
    return wide_exp(wide_product(wide_log(base), (wide){exponent, 0}));
}

double wits_math_pow(double base, double exponent)
{
    if (exponent == 0 || base == 1)
        return 1;
    bool whole = floor(exponent) == exponent;
    if (isnan(base) || isnan(exponent) || (base < 0 && isfinite(base) && !whole))
        return not_a_number();
    double size = unsigned_power(fabs(base), exponent);
    bool odd = whole && floor(exponent / 2) != exponent / 2;
    return odd && signbit(base) ? -size : size;
}
