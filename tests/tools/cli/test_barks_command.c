/* `wits barks`. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <stdio.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_is_a_row_whose_text_is_quoted_whole),
        cmocka_unit_test(no_cell_becomes_a_formula),
        cmocka_unit_test(a_scenario_exports_the_stock_lines_that_it_loads_and_a_fault_exports_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
