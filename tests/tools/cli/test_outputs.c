/* No command writes over a file that it reads, or writes two outputs to one file. */
#include "helpers/folder.h"
#include "helpers/system.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <stdio.h>

static scratch_folder folder;

/* A path in the scratch folder, which lasts for the next seven calls. */
static const char *at(const char *name)
{
    static char paths[8][1024];
    static size_t next;
    char *path = paths[next++ % 8];
    snprintf(path, sizeof *paths, "%s", folder_path(&folder, name));
    return path;
}

static int make_starter(void **state)
{
    (void)state;
    folder_create(&folder);
    folder_write(&folder, "spare/ai.lua", "require 'wits.soldier'");
    folder_write(&folder, "spare.txt", "g..@\n");
    return WITS("new", at("yard")).status + WITS("run", at("yard"), "--seconds=0.1", "--record", at("take")).status;
}

static int delete_starter(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

#define assert_spares(name, ...)                                                                                       \
    do {                                                                                                               \
        char *before = console_read_file(at(name));                                                                    \
        printed result = WITS(__VA_ARGS__);                                                                            \
        char *after = console_read_file(at(name));                                                                     \
        assert_contains(result.err, "would overwrite the input");                                                      \
        assert_int_equal(result.status, 2);                                                                            \
        assert_string_equal(before, after);                                                                            \
        free(before);                                                                                                  \
        free(after);                                                                                                   \
    } while (0)

TEST(no_output_may_be_a_file_of_the_scenario)
{
    static const char *const files[] = {"yard/scenario.lua", "yard/level.txt", "yard/ai/guard.lua",
                                        "yard/ai/../tests/./guard.lua"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_spares(files[i], "run", at("yard"), "--trace", at(files[i]));
        assert_spares(files[i], "run", at("yard/"), "--record", at(files[i]));
        assert_spares(files[i], "run", at("yard"), "--seeds=1", "--results", at(files[i]));
        assert_spares(files[i], "test", at("yard"), "--junit", at(files[i]));
        assert_spares(files[i], "test", folder.path, "--junit", at(files[i]));
        assert_spares(files[i], "test", at("yard/tests/guard.lua"), "--junit", at(files[i]));
#ifdef WITS_WITH_PLAY
        assert_spares(files[i], "play", at("yard"), "--seconds=0", "--record", at(files[i]));
#endif
    }
    assert_int_equal(WITS("run", at("yard"), "--trace", at("yard/ai/new.lua")).status, 2);
}

TEST(no_output_may_be_a_file_that_an_option_or_a_test_names)
{
    assert_spares("take", "replay", at("take"), "--trace", at("yard/../take"));
    assert_spares("spare/ai.lua", "replay", at("take"), "--scripts", at("spare"), "--trace", at("spare/ai.lua"));
    assert_spares("spare/ai.lua", "run", at("yard"), "--scripts", at("spare/ai.lua"), "--trace", at("spare/ai.lua"));
    assert_spares("spare/ai.lua", "run", at("yard"), "--seeds=1", "--against", at("spare"), "--results",
                  at("spare/ai.lua"));
    assert_spares("spare.txt", "run", at("yard"), "--map", at("spare.txt"), "--record", at("spare.txt"));
    folder_write(&folder, "yard/tests/away.lua",
                 "local test = require 'wits.test'\n"
                 "test.case('away', function() test.given { level = '../spare.txt' }; test.check(true) end)");
    assert_spares("spare.txt", "test", at("yard"), "--only=away", "--junit", at("spare.txt"));
    folder_write(&folder, "tiles.tsj", "{\"type\": \"tileset\"}");
    folder_write(&folder, "map.tmj",
                 "{\"width\": 4, \"height\": 4, \"tilewidth\": 8, \"tileheight\": 8, \"layers\": [],"
                 " \"tilesets\": [{\"firstgid\": 1, \"source\": \"tiles.tsj\"}]}");
    assert_spares("tiles.tsj", "run", at("yard"), "--map", at("map.tmj"), "--trace", at("tiles.tsj"));
}

TEST(a_link_is_the_file_that_it_leads_to)
{
    if (test_link(at("yard/level.txt"), at("hard"), false))
        assert_spares("yard/level.txt", "run", at("yard"), "--trace", at("hard"));
    if (!test_link("yard/ai", at("soft"), true))
        skip();
    assert_spares("yard/ai/guard.lua", "run", at("yard"), "--trace", at("soft/guard.lua"));
    assert_true(test_link("unmade", at("ahead"), true));
    assert_contains(WITS("run", at("yard"), "--trace", at("ahead"), "--record", at("unmade")).err, "the same file");
}

TEST(two_outputs_need_two_files_and_may_replace_earlier_ones)
{
    printed result = WITS("run", at("yard"), "--trace", at("both"), "--record", at("yard/../both"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "are the same file");
    assert_null(fopen(at("both"), "rb"));
    for (int i = 0; i < 2; i++) {
        result = WITS("run", at("yard"), "--seconds=0.1", "--trace", at("yard/ai/log"), "--record", at("yard/ai/take"));
        assert_int_equal(result.status, 0);
    }
    assert_int_equal(WITS("replay", at("yard/ai/take")).status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_output_may_be_a_file_of_the_scenario),
        cmocka_unit_test(no_output_may_be_a_file_that_an_option_or_a_test_names),
        cmocka_unit_test(a_link_is_the_file_that_it_leads_to),
        cmocka_unit_test(two_outputs_need_two_files_and_may_replace_earlier_ones),
    };
    return cmocka_run_group_tests(tests, make_starter, delete_starter);
}
