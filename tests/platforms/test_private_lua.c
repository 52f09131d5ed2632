/* What the private Lua adds: scripts that do the same whatever the C library, the processor and the locale. */
#include "script/sandbox_fixture.h"

#include <locale.h>

TEST(a_power_is_the_portable_one)
{
    assert_runs("for i = 1, 3000 do\n"
                "  local base, exponent = math.random() * 50, math.random() * 20 - 10\n"
                "  assert(base ^ exponent == math.pow(base, exponent) and base ^ 2 == base * base)\n"
                "end\n"
                "assert(2 ^ 53 == 1 << 53 and 10 ^ 3 == 1000 and 7.3 ^ 1.9 == math.pow(7.3, 1.9))");
}

static void assert_text_is_plain(void)
{
    assert_runs("assert(1.5 .. '' == '1.5' and tostring(2.0) == '2.0' and ('%6.2f'):format(2.5) == '  2.50')\n"
                "assert(tonumber '2.25' == 9 / 4 and tonumber '2,25' == nil and '0.5' + 1 == 3 / 2)\n"
                "assert(0x1.8p1 == 3 and ('%a'):format(3) == '0x1.8p+1' and ('%q'):format(0.75) == '0x1.8p-1')\n"
                "assert(0 / 0 .. '' == 'nan' and -(0 / 0) .. '' == 'nan' and 1e300 * 1e300 .. '' == 'inf')\n"
                "assert('B' < 'a' and 'z' < 'é' and tonumber('i', 36) == 18 and #('%q'):format('\\x85') == 3)");
}

TEST(text_is_the_same_on_every_platform)
{
    assert_text_is_plain();
}

TEST(text_is_the_same_in_a_locale_with_a_decimal_comma)
{
    if (!setlocale(LC_ALL, "tr_TR.ISO-8859-9") && !setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "German"))
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_text_is_plain();
    setlocale(LC_ALL, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_is_the_portable_one),
        cmocka_unit_test(text_is_the_same_on_every_platform),
        cmocka_unit_test(text_is_the_same_in_a_locale_with_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
