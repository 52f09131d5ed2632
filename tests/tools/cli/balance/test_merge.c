/* `wits merge`, and the figures of the report. */
#include "tools/cli/balance/fixture.h"

static const char *lines_of(const char *seeds)
{
    return output_of(WITS("run", DUNGEON, "--seconds=30", "--json", "--seeds", seeds));
}

static const char *report_of(const char *seeds)
{
    return output_of(WITS("run", DUNGEON, "--seconds=30", "--seeds", seeds));
}

static const char *replaced(const char *text, const char *part, const char *with)
{
    assert_contains(text, part);
    const char *at = strstr(text, part);
    return TEXT("%.*s%s%s", (int)(at - text), text, with, at + strlen(part));
}

TEST(any_order_of_files_gives_the_report_and_lines_of_one_run)
{
    const char *files[] = {written("a", lines_of("1..2")),
                           written("b", TEXT("%s%s", lines_of("6..6"), lines_of("3..3"))),
                           written("c", lines_of("4..5"))};
    const char *report = report_of("1..6");
    const char *lines = lines_of("1..6");
    for (int order = 0; order < 6; order++) {
        int first = order / 2;
        int second = (first + 1 + order % 2) % 3;
        int third = 3 - first - second;
        assert_string_equal(output_of(WITS("merge", files[first], files[second], files[third])), report);
        assert_string_equal(output_of(WITS("merge", files[first], "--json", files[second], files[third])), lines);
    }
}

TEST(files_merge_as_they_are_saved_and_joined)
{
    const char *text = TEXT("\xEF\xBB\xBF%s \r\n\xEF\xBB\xBF%s%s", replaced(lines_of("2..2"), "\n", "\r\n"),
                            replaced(lines_of("3..3"), "\n", "\r"), replaced(lines_of("1..1"), "\n", ""));
    assert_string_equal(output_of(WITS("merge", written("saved", text), "--json")), lines_of("1..3"));
    assert_fails(WITS("merge", written("saved", TEXT("%s\r\n{", text))), 1, "saved:5: the line is cut off");
    folder_write_bytes(&folder, "wide", "\xFF\xFE{\0}\0", 6);
    assert_fails(WITS("merge", path_of("wide")), 1, "wide:1: this is UTF-16");
}

TEST(a_seed_that_comes_twice_is_named_and_counted_once)
{
    const char *report = report_of("1..4");
    const char *first = written("first", lines_of("1..3"));
    printed result = WITS("merge", first, written("second", lines_of("3..4")));
    assert_fails(result, 1, TEXT("second:1: seed 3 is also at %s:3, and is counted once", first));
    assert_string_equal(result.out, report);
    result = WITS("merge", first, written("second", replaced(lines_of("3..3"), "\"turns\":30", "\"turns\":31")));
    assert_fails(result, 1, "with other results");
    assert_string_equal(result.out, "");
}

TEST(missing_seeds_are_named)
{
    const char *low = written("low", lines_of("2..3"));
    printed result = WITS("merge", written("high", lines_of("7..7")), low);
    assert_fails(result, 1, "low:2: seeds 4..6 are missing after this line");
    assert_contains(result.out, "3 of seeds 2..7");
    output_of(WITS("merge", low, "--seeds=2..3"));
    assert_fails(WITS("merge", low, "--seeds=1..3"), 1, "low:1: seed 1 is missing before this line");
    assert_fails(WITS("merge", low, "--seeds=2..9"), 1, "low:2: seeds 4..9 are missing after this line");
    assert_fails(WITS("merge", low, "--seeds=2..2"), 1, "low:2: seed 3 is outside --seeds");
    assert_fails(WITS("merge", low, written("empty", "")), 1, "empty: holds no results");
    assert_fails(WITS("merge", low, path_of("absent")), 1, "absent: cannot be read");
}

TEST(a_line_that_is_cut_off_anywhere_is_named_and_the_rest_are_kept)
{
    const char *whole = lines_of("1..1");
    const char *next = lines_of("2..2");
    for (int length = (int)strlen(next) - 2; length > 0; length -= 13) {
        printed result = WITS("merge", "--json", written("cut", TEXT("%s%.*s", whole, length, next)));
        assert_fails(result, 1, "cut:2: the line is cut off");
        assert_string_equal(result.out, whole);
    }
}

TEST(a_line_of_another_kind_is_named_with_its_flaw)
{
    static const char *const flaws[][3] = {{"\"format\":1", "\"format\":2", "format 2, which needs a newer Wits"},
                                           {"\"seed\":1", "\"seed\":-1", "\"seed\" is missing or wrong"},
                                           {"\"scenario\"", "\"scene\"", "\"scenario\" is missing"},
                                           {"\"scripts\"", "\"script\"", "\"scripts\" is missing"},
                                           {"\"fights\":[", "\"fights\":[1,", "\"outcome\" is missing"},
                                           {"\"turns\":30", "\"turns\":\"30\"", "\"measures\" is missing"},
                                           {"\"errors\":[]", "\"errors\":[1]", "\"errors\" is missing"},
                                           {"{", "Outcomes ", "odd:1: the line is not JSON"}};
    const char *line = lines_of("1..1");
    for (size_t i = 0; i < sizeof flaws / sizeof *flaws; i++)
        assert_fails(WITS("merge", written("odd", replaced(line, flaws[i][0], flaws[i][1]))), 1, flaws[i][2]);
}

static const char *play_copy(const char *name, const char *changed, const char *option)
{
    static const char *const files[] = {"scenario.lua", "dungeon.txt", "ai/monsters.lua"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        const char *text = content_of(TEXT(DUNGEON "/%s", files[i]));
        if (strcmp(files[i], changed) == 0)
            text = strstr(changed, ".lua") ? TEXT("%s-- edited\n", text) : replaced(text, "..", ".=");
        written(TEXT("%s/%s", name, files[i]), text);
    }
    return output_of(WITS("run", path_of(name), "--seeds=2..2", "--json", option));
}

TEST(results_belong_together_by_what_was_played_and_not_by_where_it_lay)
{
    static const char *const others[][3] = {{"ai/monsters.lua", "--", "other scripts"},
                                            {"scenario.lua", "--", "another scenario or level"},
                                            {"dungeon.txt", "--", "another scenario or level"},
                                            {"", "--seconds=5", "another --seconds"},
                                            {"", "--map=" DUNGEON "/dungeon.txt", "another --map"},
                                            {"", "--against=" DUNGEON "/ai", "another --against"}};
    const char *first = written("first", play_copy("copy", "", "--"));
    const char *original = output_of(WITS("run", DUNGEON, "--seeds=1", "--json"));
    assert_contains(output_of(WITS("merge", first, written("original", original))), DUNGEON ", seeds 1..2");
    assert_fails(WITS("merge", first, written("old", replaced(original, "\"wits\":\"", "\"wits\":\"x"))), 1,
                 "another version of Wits");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        printed result = WITS("merge", first, written("other", play_copy("copy", others[i][0], others[i][1])));
        assert_fails(result, 1, TEXT("other:1: seed 2 was played with %s than %s:1", others[i][2], first));
        assert_string_equal(result.out, "");
    }
}

static const char *fight_of(const char *outcome, int seconds, int shots)
{
    return TEXT("{\"scripts\":{\"path\":\"ai\",\"hash\":\"1\"},\"outcome\":\"%s\",\"measures\":{\"seconds\":%d},"
                "\"goals\":{},\"actions\":{\"shoot\":%d},\"tactics\":{},\"barks\":{},\"lines\":{},\"warnings\":[],"
                "\"errors\":[]}",
                outcome, seconds, shots);
}

/* Of ten seeds, the first two are won; each lasts as many seconds as its number, and has 3 shots if that is even. */
static const char *report_on_ten(const char *second_fight)
{
    const char *text = "";
    for (int seed = 1; seed <= 10; seed++)
        text = TEXT("%s{\"format\":1,\"seed\":%d,\"wits\":\"1\",\"scenario\":{\"path\":\"s\",\"hash\":\"2\"},"
                    "\"fights\":[%s%s]}\n",
                    text, seed, fight_of(seed <= 2 ? "won" : "lost", seed, seed % 2 ? 0 : 3), second_fight);
    char *report = console_read_file(written("report", output_of(WITS("merge", written("ten", text)))));
    size_t length = 0;
    for (const char *each = report; *each; each++)
        if (*each != ' ' || each[1] != ' ')
            report[length++] = *each;
    const char *squeezed = TEXT("%.*s", (int)length, report);
    free(report);
    return squeezed;
}

TEST(the_report_has_the_figures_that_the_formulas_give)
{
    const char *report = report_on_ten("");
    assert_contains(report, "\n lost 8 80.0% 49.0% to 94.3% 3\n won 2 20.0% 5.7% to 51.0% 1\n");
    assert_contains(report, "\n seconds 5.50 1.00 10.00 3.33 to 7.67\n");
    assert_contains(report, "\n shoot 15 1.50 50.0%\n\nEverything was used.\n");
    report = report_on_ten(TEXT(",%s", fight_of("won", 5, 0)));
    assert_contains(report, "\n won 20.0% 100.0% +80.0% 14.8% to 100.0% maybe\n");
    assert_contains(report, "\n seconds 5.50 5.00 -0.50 -2.59 to 1.59 noise\n");
    assert_contains(report, "\nNever used by B alone\n Actions shoot\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_of_files_gives_the_report_and_lines_of_one_run),
        cmocka_unit_test(files_merge_as_they_are_saved_and_joined),
        cmocka_unit_test(a_seed_that_comes_twice_is_named_and_counted_once),
        cmocka_unit_test(missing_seeds_are_named),
        cmocka_unit_test(a_line_that_is_cut_off_anywhere_is_named_and_the_rest_are_kept),
        cmocka_unit_test(a_line_of_another_kind_is_named_with_its_flaw),
        cmocka_unit_test(results_belong_together_by_what_was_played_and_not_by_where_it_lay),
        cmocka_unit_test(the_report_has_the_figures_that_the_formulas_give),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
