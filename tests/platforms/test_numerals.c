/* How the private Lua reads and writes numbers, against the C library in the "C" locale. */
#include "deps/packagefiles/wits-lua/numerals.h"
#include "helpers/testing.h"
#include "support/hash.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_reads_as_strtod(const char *text)
{
    char *ends[2];
    double numbers[2] = {wits_lua_read_decimal(text, &ends[0]), strtod(text, &ends[1])};
    if (ends[0] != ends[1] || numbers[0] != numbers[1] ||
        (ends[0] > text && !signbit(numbers[0]) != !signbit(numbers[1])))
        fail_msg("\"%s\" is read as %a, and not %a", text, numbers[0], numbers[1]);
}

TEST(any_text_is_read_as_strtod_reads_it)
{
    static const char alphabet[] = "00112599..eE+-, ";
    random_stream dice = random_start(1, 0);
    for (int round = 0; round < 50000; round++) {
        char text[24] = {0};
        for (uint64_t left = random_bits(&dice) % sizeof text; left > 0; left--)
            text[left - 1] = alphabet[random_bits(&dice) % (sizeof alphabet - 1)];
        assert_reads_as_strtod(text);
    }
    assert_reads_as_strtod("1e99999999999999999999999");
    assert_reads_as_strtod("4.9406564584124654e-324");
}

TEST(the_last_of_a_thousand_digits_decides_a_tie)
{
    char text[1200];
    snprintf(text, sizeof text, "9007199254740993.%01000d", 0);
    assert_true(wits_lua_read_decimal(text, &(char *){0}) == 9007199254740992.0);
    snprintf(text, sizeof text, "9007199254740993.%01000d", 1);
    assert_true(wits_lua_read_decimal(text, &(char *){0}) == 9007199254740994.0);
    snprintf(text, sizeof text, "0.%01000de1000", 7);
    assert_true(wits_lua_read_decimal(text, &(char *){0}) == 7);
}

TEST(numbers_are_written_as_snprintf_writes_them)
{
    static const char *const formats[] = {"%.14g", "%f", "%-12.3f", "%+012.1e", "%#.0f", "% G", "%8.0f"};
    const double numbers[] = {0, -0.0, 1.5, -1e100, 1e-7, 123456789, HUGE_VAL, -HUGE_VAL};
    char ours[400], theirs[400];
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
            assert_int_equal(wits_lua_format(ours, sizeof ours, formats[i], numbers[k]),
                             snprintf(theirs, sizeof theirs, formats[i], numbers[k]));
            assert_string_equal(ours, theirs);
        }
    }
    wits_lua_format(ours, sizeof ours, "%5s", "1,5");
    assert_string_equal(ours, "  1,5");
    wits_lua_format(ours, sizeof ours, "%g", copysign(NAN, -1));
    assert_string_equal(ours, "nan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_is_read_as_strtod_reads_it),
        cmocka_unit_test(the_last_of_a_thousand_digits_decides_a_tie),
        cmocka_unit_test(numbers_are_written_as_snprintf_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
