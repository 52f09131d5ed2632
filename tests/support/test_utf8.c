/* UTF-8, with Lua's own decoder as the oracle. */
#include "helpers/testing.h"
#include "support/format.h"
#include "support/hash.h"
#include "support/utf8.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static lua_State *lua;

static bool is_valid(const char *characters)
{
    lua_getfield(lua, 1, "len");
    lua_pushstring(lua, characters);
    lua_call(lua, 1, 1);
    bool answer = !lua_isnil(lua, -1);
    lua_pop(lua, 1);
    return answer;
}

TEST(any_bytes_come_out_valid_and_valid_text_is_left_alone)
{
    static const char bytes[] = "a\n\033\177\x80\x9B\xA0\xBF\xC0\xC2\xE0\xED\xEF\xF0\x90\xF4\xF5";
    random_stream stream = random_start(1, 0);
    for (int round = 0; round < 50000; round++) {
        char given[6] = "";
        char mended[16];
        for (int i = 0; i <= round % 5; i++)
            given[i] = bytes[(size_t)(random_fraction(&stream) * (sizeof bytes - 1))];
        assert_true(is_valid(wits_utf8_mend(given, mended)));
        assert_int_equal(strcmp(given, mended) == 0, is_valid(given));
        size_t length = wits_utf8_clean(given, "");
        assert_true(is_valid(given) && length == strlen(given));
        assert_false(strpbrk(given, "\n\033\177") || strstr(given, "\xC2\x9B") || strstr(given, "\xC2\x80"));
    }
    char line[] = "a\tb\nc\xC2\x85\xC3\xA9\xE9";
    wits_utf8_clean(line, "\t");
    assert_string_equal(line, "a\tb c \xC3\xA9?");
}

TEST(a_cut_keeps_every_whole_character_that_fits)
{
    static const char whole[] = "a\xC3\xA9\xE6\x95\xB5\xF0\x9F\x99\x82z";
    static const size_t kept[] = {0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10, 11};
    char cut[32];
    for (size_t most = 0; most < sizeof whole; most++) {
        assert_int_equal(wits_format(cut, most + 1, "%s", whole), sizeof whole - 1);
        assert_int_equal(strlen(cut), kept[most]);
    }
    wits_format(cut, sizeof cut, "[%-5.5s|%zu|%*s|%.*f]", whole, (size_t)7, 2, "x", 1, 0.25 + 0.5 / 8);
    assert_string_equal(cut, "[a\xC3\xA9  |7| x|0.3]");
}

TEST(formatting_agrees_with_the_c_library_in_a_buffer_of_any_size)
{
#define SAMPLE "%u of %s%u%s: %.2f%% %u, %d %s", 0U, "", 4294967295U, "cover", 0.25, 10U, -3, "end"
    char whole[64];
    int length = snprintf(whole, sizeof whole, SAMPLE);
    assert_int_equal(wits_format(NULL, 0, SAMPLE), length);
    for (size_t size = 1; size < sizeof whole; size++) {
        char ours[sizeof whole];
        size_t kept = size - 1 < (size_t)length ? size - 1 : (size_t)length;
        memset(ours, '#', sizeof ours);
        assert_int_equal(wits_format(ours, size, SAMPLE), length);
        assert_memory_equal(ours, whole, kept);
        assert_int_equal(ours[kept], '\0');
        assert_int_equal(ours[size], '#');
    }
}

int main(void)
{
    lua = luaL_newstate();
    luaL_requiref(lua, "utf8", luaopen_utf8, 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_come_out_valid_and_valid_text_is_left_alone),
        cmocka_unit_test(a_cut_keeps_every_whole_character_that_fits),
        cmocka_unit_test(formatting_agrees_with_the_c_library_in_a_buffer_of_any_size),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    lua_close(lua);
    return failures;
}
