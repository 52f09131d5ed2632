/* `wits barks`. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <stdio.h>
#include <string.h>

static printed export_lines(const char *lines, const char *flag)
{
    char script[1024];
    scratch_folder folder;
    folder_create(&folder);
    snprintf(script, sizeof script,
             "local wits = require 'wits'\nwits.barks 'grunt' { { on = 'hello', say = { %s } } }", lines);
    folder_write(&folder, "ai.lua", script);
    printed result = WITS("barks", folder.path, flag);
    folder_delete(&folder);
    return result;
}

TEST(each_line_is_a_row_whose_text_is_quoted_whole)
{
    printed told = export_lines("{ 'Say \"hi\", Zo\\u{EB}\\n007', id = 'hi', duration = 1.25, note = 'warmly' }", NULL);
    assert_int_equal(told.status, 0);
    assert_contains(told.out, "id,text,table,concept,duration,note,file,line\n"
                              "\"hi\",\"Say \"\"hi\"\", Zo\xC3\xAB\n007\",\"grunt\",\"hello\",1.25,\"warmly\",\"");
    assert_contains(told.out, "ai.lua\",2\n");
    assert_memory_equal(export_lines("'Hi'", "--bom").out, "\xEF\xBB\xBFid,", 6);
}

TEST(no_cell_becomes_a_formula)
{
    printed told =
        export_lines("'=1+1', '+1', '- Who?', '  @all', \"'Tis I\", { 'a = b', id = '=id', note = '-n' }", NULL);
    static const char *const cells[] = {",\"'=1+1\",",   ",\"'+1\",",     ",\"'- Who?\",",
                                        ",\"'  @all\",", ",\"''Tis I\",", "\n\"'=id\",\"a = b\",",
                                        ",\"'-n\","};
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++)
        assert_contains(told.out, cells[i]);
}

TEST(a_scenario_exports_the_stock_lines_that_it_loads_and_a_fault_exports_nothing)
{
    printed told = WITS("barks", "examples/warehouse");
    assert_contains(told.out, "\"I've got nowhere to go!\",\"soldier\",\"no_cover\"");
    assert_contains(told.out, "\"Last clip!\",\"warehouse\"");
    told = export_lines("1 +", NULL);
    assert_int_equal(told.status, 1);
    assert_string_equal(told.out, "");
    assert_contains(told.err, "ai.lua:2:");
}

TEST(an_export_with_a_column_filled_in_is_a_translation)
{
    scratch_folder folder;
    char sheet[4096];
    folder_create(&folder);
    folder_write(&folder, "level.txt", "#####\n#g.i#\n#####\n");
    folder_write(&folder, "scenario.lua",
                 "local game = require 'game.common'\n"
                 "game.scenario { level = 'level.txt', seconds = 3, markers = { g = 'guard', i = 'thief' } }\n"
                 "game.cast 'guard' { character = 'guard', body = 'human', team = 'a', facing = 'east' }\n"
                 "game.cast 'thief' { body = 'human', team = 'b' }\n");
#define GUARD(words)                                                                                                   \
    "local wits = require 'wits' wits.character 'guard' { barks = { 'talk' } }\n"                                      \
    "wits.barks 'talk' { { on = 'saw_enemy', say = { { '" words "', id = 'halt' } } } }\n"
#define FRENCH "wits.language 'fr' { sheet = 'fr.csv' }"
    folder_write(&folder, "ai/main.lua", GUARD("- Halt, \"you\"!"));
    const char *exported = WITS("barks", folder.path, "--language", "fr", "--bom").out;
    snprintf(sheet, sizeof sheet, "%.*sHalte !,\n", (int)strlen(exported) - 2, exported);
    folder_write(&folder, "ai/fr.csv", sheet);
    folder_write(&folder, "ai/main.lua", GUARD("- Halt, \"you\"!") FRENCH);
    assert_null(strstr(WITS("check", folder.path).out, "language"));
    assert_contains(WITS("run", folder.path, "--language", "fr").out, "Halte !");
    assert_contains(WITS("run", folder.path, "--language", "de").err, "unknown language \"de\"");
    assert_contains(WITS("barks", folder.path, "--language", "fr").out, ",2,\"Halte !\",\n");

    folder_write(&folder, "ai/main.lua", GUARD("Stop!") FRENCH);
    assert_contains(WITS("check", folder.path).out, "fr.csv:2: warning: language \"fr\" has a stale translation");
    assert_contains(WITS("barks", folder.path, "--language", "fr").out, ",2,,\"Halte !\"\n");
    folder_delete(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_is_a_row_whose_text_is_quoted_whole),
        cmocka_unit_test(no_cell_becomes_a_formula),
        cmocka_unit_test(a_scenario_exports_the_stock_lines_that_it_loads_and_a_fault_exports_nothing),
        cmocka_unit_test(an_export_with_a_column_filled_in_is_a_translation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
