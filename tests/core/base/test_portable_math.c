/* The portable functions, against the C library's. */
#include "helpers/testing.h"
#include "support/array.h"
#include "support/hash.h"
#include "support/portable_math.h"

#include <float.h>

enum {
    SAMPLES = 40000
};

typedef struct unary {
    const char *name;
    double (*ours)(double);
    double (*reference)(double);
    double range; /* of everyday arguments, either side of zero */
} unary;

static const unary unaries[] = {
    {"sin", wits_math_sin, sin, 20},   {"cos", wits_math_cos, cos, 20},   {"tan", wits_math_tan, tan, 20},
    {"asin", wits_math_asin, asin, 1}, {"acos", wits_math_acos, acos, 1}, {"exp", wits_math_exp, exp, 750},
    {"log", wits_math_log, log, 4},
};

static uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static double any_double(random_stream *stream)
{
    uint64_t bits = random_bits(stream);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static double within(random_stream *stream, double range)
{
    return (random_fraction(stream) * 2 - 1) * range;
}

static void check_close(const char *name, double x, double y, double ours, double reference, uint64_t allowed_ulps)
{
#ifdef __MINGW32__
    skip(); /* its functions are too rough to be a reference; the last test holds ours there */
#endif
    if (isnan(ours) && isnan(reference))
        return;
    uint64_t a = bits_of(ours);
    uint64_t b = bits_of(reference);
    if ((a > b ? a - b : b - a) > allowed_ulps)
        fail_msg("%s(%a, %a) is %a, not %a", name, x, y, ours, reference);
}

static void check_unaries(double x)
{
    for (size_t i = 0; i < COUNT_OF(unaries); i++)
        check_close(unaries[i].name, x, 0, unaries[i].ours(x), unaries[i].reference(x), 5);
}

static void check_binaries(double x, double y)
{
    check_close("atan2", x, y, wits_math_atan2(x, y), atan2(x, y), 3);
    check_close("pow", x, y, wits_math_pow(x, y), pow(x, y), 2);
}

TEST(results_are_within_a_few_ulps_over_every_magnitude)
{
    random_stream stream = random_start(1, 0);
    for (int i = 0; i < SAMPLES; i++) {
        check_unaries(any_double(&stream));
        check_unaries(within(&stream, unaries[(size_t)i % COUNT_OF(unaries)].range));
        check_unaries(within(&stream, 3e6));
        check_unaries(1 + within(&stream, 1e-6));
        check_binaries(any_double(&stream), any_double(&stream));
        check_binaries(any_double(&stream), within(&stream, 1));
        check_binaries(within(&stream, 10), within(&stream, 10));
        check_binaries(1 + within(&stream, 0.4), floor(within(&stream, 2000)));
    }
}

TEST(angles_next_to_a_quarter_turn_keep_their_precision)
{
    for (int quarters = 1; quarters < 2000000; quarters += 1 + quarters / 300)
        check_unaries(quarters * 0x1.921fb54442d18p+0);
    /* No double is nearer to a multiple of pi/2. The distance comes from exact arithmetic. */
    assert_near(wits_math_cos(6381956970095103.0 * 0x1p797), -0x1.14ae72e6ba22fp-61, 0x1p-112);
}

TEST(special_values_are_treated_as_in_c)
{
    const double sizes[] = {0, DBL_TRUE_MIN, DBL_MIN, 0.5, 1, 2, 3, 709.7, 745, 0x1p53, DBL_MAX, INFINITY, NAN};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        double x = i % 2 ? -sizes[i / 2] : sizes[i / 2];
        check_unaries(x);
        for (size_t j = 0; j < 2 * COUNT_OF(sizes); j++)
            check_binaries(x, j % 2 ? -sizes[j / 2] : sizes[j / 2]);
    }
}

TEST(powers_that_a_double_can_hold_are_exact)
{
    for (int64_t base = 2; base < 300; base++) {
        int exponent = 1;
        for (int64_t power = base; power < INT64_C(1) << 53; power *= base)
            assert_near(wits_math_pow((double)base, exponent++), (double)power, 0);
    }
    assert_near(wits_math_pow(2, -1074), DBL_TRUE_MIN, 0);
    assert_near(wits_math_exp(0), 1, 0);
    assert_near(wits_math_log(1), 0, 0);
}

TEST(every_platform_gives_the_same_bits)
{
    random_stream stream = random_start(2, 0);
    uint64_t hash = 0;
    for (int i = 0; i < 2000; i++) {
        double x = i % 2 ? any_double(&stream) : within(&stream, 2);
        double y = within(&stream, 50);
        for (size_t j = 0; j < COUNT_OF(unaries); j++)
            hash = hash_combine(hash, bits_of(unaries[j].ours(x)));
        hash = hash_combine(hash, bits_of(wits_math_atan2(x, y)));
        hash = hash_combine(hash, bits_of(wits_math_pow(x, y)));
    }
    assert_int_equal(hash, UINT64_C(0x98A05E602770EFA));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_within_a_few_ulps_over_every_magnitude),
        cmocka_unit_test(angles_next_to_a_quarter_turn_keep_their_precision),
        cmocka_unit_test(special_values_are_treated_as_in_c),
        cmocka_unit_test(powers_that_a_double_can_hold_are_exact),
        cmocka_unit_test(every_platform_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
