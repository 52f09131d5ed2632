/* `wits show`. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <jansson.h>

static printed show(const char *name, const char *flag)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "base.lua",
                 "local wits = require 'wits' print('loading')\nwits.facts { lit = false, fuel = wits.int(0, 3) }\n"
                 "wits.action 'light' {\n  cost = 2,\n  effects = { lit = true },\n  check = function() end,\n}\n"
                 "wits.goal 'light' { wants = { lit = true } }\n"
                 "wits.barks 'chat' { { on = 'hi', say = 'a\\27[2J\\n\"b' } }");
    folder_write(&folder, "a_patch.lua",
                 "local wits = require 'wits'\nwits.action 'light' {\n  extends = 'light',\n"
                 "  effects = { fuel = wits.add(-1) },\n  check = function() end,\n}");
    printed result = WITS("show", name, folder.path, flag);
    folder_delete(&folder);
    return result;
}

/* The line that has `code` ends with `place`. */
static void assert_line(const char *out, const char *code, const char *place)
{
    assert_contains(out, code);
    const char *end = strchr(strstr(out, code), '\n');
    assert_memory_equal(end - strlen(place), place, strlen(place));
}

TEST(every_kind_of_a_name_is_shown_with_the_line_of_each_key)
{
    printed told = show("light", NULL);
    assert_int_equal(told.status, 0);
    assert_line(told.out, "wits.action \"light\" {", "a_patch.lua:2");
    assert_line(told.out, "-- patches \"light\" at", "base.lua:3");
    assert_line(told.out, "cost = 2,", "base.lua:4");
    assert_line(told.out, "lit = true,", "base.lua:5");
    assert_line(told.out, "fuel = wits.add(-1),", "a_patch.lua:4");
    assert_line(told.out, "check = <function, after ", "a_patch.lua:5");
    assert_line(told.out, "wits.goal \"light\" {", "base.lua:8");
    assert_null(strstr(told.out, "installed"));
    assert_line(show("fuel", NULL).out, "fuel = wits.int(0, 3),", "base.lua:2");
    assert_contains(show("chat", NULL).out, "say = \"a\\027[2J\\010\\\"b\"");
}

TEST(json_has_the_same)
{
    json_t *all = json_loads(show("light", "--json").out, 0, NULL);
    const char *kind, *key, *file;
    int parent_line, cost, line;
    assert_int_equal(json_unpack(all, "{s:[{s:s, s:[{s:i}], s:[{}, {s:s, s:i, s:s, s:i}]}, {}!]}", "definitions",
                                 "kind", &kind, "ancestors", "line", &parent_line, "entries", "key", &key, "value",
                                 &cost, "file", &file, "line", &line),
                     0);
    assert_string_equal(kind, "action");
    assert_string_equal(key, "cost");
    assert_contains(file, "base.lua");
    assert_true(parent_line == 3 && cost == 2 && line == 4);
    json_decref(all);
}

TEST(a_misspelt_name_gets_the_nearest)
{
    printed told = show("ligth", NULL);
    assert_int_equal(told.status, 1);
    assert_contains(told.err, "nothing named \"ligth\" (did you mean \"light\"?)");
    assert_int_equal(show("light", "extra").status, 2);
}

TEST(with_no_scripts_it_shows_the_stock_cast_and_where_to_read_it)
{
    printed told = WITS("show", "sentry");
    assert_contains(told.out, "-- extends \"guard\" at wits/guard.lua:");
    assert_contains(told.out, "share/wits/lua\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_a_name_is_shown_with_the_line_of_each_key),
        cmocka_unit_test(json_has_the_same),
        cmocka_unit_test(a_misspelt_name_gets_the_nearest),
        cmocka_unit_test(with_no_scripts_it_shows_the_stock_cast_and_where_to_read_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
