/* The intervals and verdicts of the report, held against simulations whose truth is known. */
#include "cli/balance/statistics.h"
#include "helpers/testing.h"
#include "support/hash.h"

#include <stdbool.h>

enum {
    TRIALS = 4000
};

static bool holds(interval range, double truth)
{
    return range.low <= truth && truth <= range.high;
}

/* Near enough normal, about 10. */
static double bell(random_stream *stream)
{
    double sum = 4;
    for (int i = 0; i < 12; i++)
        sum += random_fraction(stream);
    return sum;
}

TEST(an_interval_holds_the_truth_nineteen_times_in_twenty)
{
    static const size_t sizes[] = {2, 3, 4, 10, 100};
    random_stream stream = random_start(1, 0);
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        int means = 0;
        int shares = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            sample values = {0};
            size_t wins = 0;
            double chance = random_fraction(&stream);
            for (size_t i = 0; i < sizes[size]; i++) {
                sample_add(&values, bell(&stream));
                wins += random_fraction(&stream) < chance;
            }
            means += holds(interval_of_mean(&values, sizes[size]), 10);
            shares += holds(interval_of_share(wins, sizes[size]), chance);
        }
        assert_near((double)means / TRIALS, 0.95, 0.015);
        assert_near((double)shares / TRIALS, 0.95, 0.02);
    }
}

typedef struct findings {
    double flagged, clear, held; /* shares of the trials */
} findings;

/* Two sets of scripts whose fights are won independently, with these chances. */
static findings compare(double before, double after, size_t seeds)
{
    random_stream stream = random_start(2, seeds);
    findings found = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        sample differences = {0};
        for (size_t i = 0; i < seeds; i++) {
            int first = random_fraction(&stream) < before;
            sample_add(&differences, (random_fraction(&stream) < after) - first);
        }
        interval range = interval_of_difference(&differences, seeds);
        assert_int_equal(verdict_on(&differences) >= VERDICT_MAYBE, !holds(range, 0));
        found.flagged += !holds(range, 0) / (double)TRIALS;
        found.clear += (verdict_on(&differences) == VERDICT_CLEAR) / (double)TRIALS;
        found.held += holds(range, after - before) / (double)TRIALS;
    }
    return found;
}

TEST(chance_is_seldom_taken_for_a_difference_however_few_the_seeds)
{
    static const size_t sizes[] = {1, 2, 4, 8, 20, 200};
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        findings even = compare(0.5, 0.5, sizes[size]);
        findings rare = compare(0.03, 0.03, sizes[size]);
        assert_true(even.flagged < 0.06 && rare.flagged < 0.06);
        assert_true(even.clear < 0.002 && rare.clear < 0.002);
    }
}

TEST(two_hundred_seeds_find_a_win_rate_that_moves_fifteen_points)
{
    findings found = compare(0.5, 0.65, 200);
    assert_true(found.flagged > 0.8);
    assert_true(found.held > 0.94);
    assert_true(compare(0.5, 0.8, 200).clear > 0.95);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interval_holds_the_truth_nineteen_times_in_twenty),
        cmocka_unit_test(chance_is_seldom_taken_for_a_difference_however_few_the_seeds),
        cmocka_unit_test(two_hundred_seeds_find_a_win_rate_that_moves_fifteen_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
