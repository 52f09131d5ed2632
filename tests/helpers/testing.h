/* cmocka, with the headers that it needs first, and assertions that it lacks. */
#ifndef WITS_TESTS_TESTING_H
#define WITS_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Declares a test that has no use for cmocka's state. */
#define TEST(name)                                                                                                     \
    static void name##_body(void);                                                                                     \
    static void name(void **state)                                                                                     \
    {                                                                                                                  \
        (void)state;                                                                                                   \
        name##_body();                                                                                                 \
    }                                                                                                                  \
    static void name##_body(void)

/* How many times its usual seeds a seeded test plays. */
static inline int test_rounds(void)
{
    const char *given = getenv("WITS_ROUNDS");
    return given ? (int)strtol(given, NULL, 10) : 1;
}

static inline void check_contains(const char *whole, const char *part, const char *file, int line)
{
    if (whole && strstr(whole, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", whole ? whole : "(null)", part);
    _fail(file, line);
}

static inline void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual == expected || fabs(actual - expected) <= tolerance)
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

#define assert_contains(whole, part) check_contains(whole, part, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)

#endif
