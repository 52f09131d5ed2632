/* Definitions: how names are resolved, and what a designer is told about a wrong one. */
#include "helpers/game.h"

#include "support/array.h"
#include "support/hash.h"
#include "support/text.h"

#include <stdio.h>

#define FACTS                                                                                                          \
    "wits.facts { armed = false, clips = wits.int(0, 5), stance = wits.enum { 'stand', 'crouch' }, at = "              \
    "wits.location }\n"

/* Scripts start on line 2, and FACTS takes one. */
TEST(every_fault_names_its_line_its_definition_and_the_nearest_spelling)
{
    static const char *const cases[][2] = {
        {FACTS
         "wits.action 'reload' {\n  cost = 2, -- }\n  check = function(a, b) if a then return '}', [[\n]] end end,\n"
         "  requires = {\n    armed = true,\n    clip = 1 },\n}",
         "main.lua:9: action \"reload\" requires unknown fact \"clip\" (did you mean \"clips\"?)"},
        {FACTS "wits.action 'a' {\n  ['efects'] = {} }",
         "main.lua:4: action \"a\" has unknown key `efects` (did you mean \"effects\"?)"},
        {FACTS "wits.goal 'g' { wants = {}, banana = 1 }", "has unknown key `banana`; it takes wants, priority,"},
        {FACTS "wits.action 'a' { cost = 'two' }", "main.lua:3: action \"a\" names unknown tuning value \"two\""},
        {FACTS "wits.action 'a' { cost = -1 }", "needs a number of 0 or more for `cost`, not -1"},
        {FACTS "wits.action 'a' { cost = 0/0 }", "for `cost`, not NaN"},
        {FACTS "wits.action 'a' { run = { print,\n 3 } }",
         "main.lua:4: action \"a\" needs a function for `run[2]`, not 3"},
        {FACTS "wits.action 'a' { run = { print, nil, print } }", "for `run`, not a list with a nil in it"},
        {FACTS "wits.action 'a' { requires = { 'armed' } }",
         "has an entry without a key in `requires`; write `name = value`"},
        {FACTS "wits.action 'a' { requires = { armed = 1 } }", "fact \"armed\" takes true or false, not 1"},
        {FACTS "wits.action 'a' { requires = { stance = 'crouhc' } }",
         "has no value \"crouhc\" (did you mean \"crouch\"?)"},
        {FACTS "wits.action 'a' { requires = { armed = wits.at_least(1) } }", "\"armed\" is not an integer"},
        {FACTS "wits.action 'a' { requires = { clips = wits.at_least(6) } }",
         "can never hold: fact \"clips\" is from 0 to 5"},
        {FACTS "wits.action 'a' { requires = { clips = wits.add(1) } }",
         "needs a whole number for `requires.clips`, not wits.add"},
        {FACTS "wits.action 'a' { effects = { clips = 6 } }",
         "needs a whole number from 0 to 5 for `effects.clips`, not 6"},
        {FACTS "wits.action 'a' { effects = { clips = wits.add(0.5) } }", "needs a whole number"},
        {FACTS "wits.action 'a' { effects = { armed = wits.add(1) } }",
         "needs true or false for `effects.armed`, not wits.add"},
        {FACTS "wits.action 'a' { effects = { at = true } }", "fact \"at\" takes a reference"},
        {FACTS "wits.action 'a' { requires = { at = wits.arg } }", "nothing gives it an argument"},
        {FACTS "wits.action 'a' { requires = { at = wits.none } }", "has to name somewhere"},
        {FACTS "wits.action 'a' { claim = true }", "has `claim`, but no argument to claim"},
        {FACTS "wits.action 'a' { requires = { armed = true }, keep = { armed = false } }",
         "contradicts what it requires"},
        {FACTS "wits.goal 'g' { priority = 1 }", "main.lua:3: goal \"g\" has no `wants`"},
        {FACTS "wits.goal 'g' { wants = {}, priority = { { input = 'target_distanse' } } }",
         "(did you mean \"target_distance\"?)"},
        {FACTS "wits.goal 'g' { wants = {}, priority = { { input = 'facts.clip' } } }",
         "considers unknown fact \"clip\""},
        {FACTS "wits.goal 'g' { wants = {}, priority = { { input = print } } }", "has no `name` in `priority[1]`"},
        {"wits.facts {\n  health = 100 }", "main.lua:3: wits.facts needs true, false, a function, wits.int"},
        {"wits.facts { n = wits.need { per_secnd = 1 } }", "has unknown key `n.per_secnd`"},
        {"wits.facts { n = wits.shared(5) }", "or wits.outcome for `n`, not 5"},
        {"wits.facts { n = wits.int(5, 0) }", "needs a whole number from 5 to"},
        {"wits.facts { e = wits.enum { 'a', 'a' } }", "lists the value \"a\" twice"},
        {"wits.facts { at = wits.locaton }", "main.lua:2: there is no wits.locaton (did you mean \"location\"?)"},
        {"wits.action { cost = 1 }", "main.lua:2: wits.action needs a name first"},
        {"wits.action 'a'", "main.lua:2: action \"a\" has no table after its name"},
        {"local t = {} t.run = t wits.action 'a' (t)", "main.lua:2: action \"a\" has the key `run` in `run`"},
        {"wits.action_set 'x' { 'y' } wits.action_set 'y' { 'x' }",
         "action_set \"x\" contains itself, by way of \"y\""},
        {"wits.action 'shoot' {} wits.action_set 's' {\n 'shoot',\n 'shot' }",
         "main.lua:4: action_set \"s\" names unknown action \"shot\" (did you mean \"shoot\"?)"},
        {"wits.character 'a' { extends = 'b' } wits.character 'b' { extends = 'a' }", "extends itself"},
        {"wits.character 'soldier' {} wits.character 'a' { extends = 'solder' }", "(did you mean \"soldier\"?)"},
        {"wits.action 'reload' {} wits.character 'a' { costs = { relaod = 1 } }",
         "unknown action \"relaod\" (did you mean \"reload\"?)"},
        {"wits.action 'reload' {} wits.character 'a' { without = { 'relaod' } }", "(did you mean \"reload\"?)"},
        {FACTS "wits.character 'a' { facts = { at = wits.none } }", "only booleans, integers and enums"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(game_load_errors(cases[i][0]), cases[i][1]);
}

TEST(one_load_reports_every_fault_once)
{
    assert_string_equal(game_load_errors("wits.action 'a' { cost = true }\n"
                                         "wits.action_set 's' { 'b' }\n"
                                         "wits.character 'c' { actions = { 's', 'a' }, costs = { a = {} } }\n"
                                         "wits.character 'd' { extends = 'c', actions = { 's' } }"),
                        "main.lua:2: action \"a\" needs a number or a function for `cost`, not true\n"
                        "main.lua:3: action_set \"s\" names unknown action \"b\" (did you mean \"a\"?)\n"
                        "main.lua:4: character \"c\" needs a number or a function for `costs.a`, not a table");
}

/* The writer counts the lines, with every way of ending one, and the tables' keys are in no order. */
TEST(a_fault_in_a_random_file_is_reported_on_the_line_that_it_was_written_on)
{
    static const char *const gaps[] = {" ", "\n", "\r\n", " -- }\n", " --[[ ,\n]] ", " \r "};
    random_stream dice = random_start(1, 0);
    for (int round = 0; round < 20 * test_rounds(); round++) {
        text script = {0};
        int line = 2;
        int lines[5] = {0};
        for (size_t table = 0; table < COUNT_OF(lines); table++, line++) {
            uint32_t count = 1 + random_below(&dice, 30);
            uint32_t wrong = random_below(&dice, count);
            wits_text_add(&script, "wits.facts {");
            for (uint32_t i = 0; i < count; i++) {
                uint32_t gap = random_below(&dice, COUNT_OF(gaps));
                line += gap > 0;
                lines[table] = i == wrong ? line : lines[table];
                wits_text_add(&script, i % 2 ? "%sf%u_%u = %s," : "%s['f%u_%u'] = %s;", gaps[gap], (unsigned)table,
                              i * 7 % 31, i == wrong ? "'text'" : "wits.enum { 'a', 'b' }");
            }
            wits_text_add(&script, "}\n");
        }
        const char *error = game_load_errors(text_string(&script));
        for (size_t table = 0; table < COUNT_OF(lines); table++, error++) {
            error = strstr(error, "main.lua:");
            assert_non_null(error);
            assert_int_equal(strtol(error + strlen("main.lua:"), NULL, 10), lines[table]);
        }
        wits_text_dispose(&script);
    }
}

static double memory_of_characters(int count)
{
    char script[256];
    snprintf(script, sizeof script,
             "for i = 1, %d do\n"
             "  wits.facts { ['f' .. i] = false } wits.action('a' .. i) { effects = { ['f' .. i] = true } }\n"
             "  wits.character('c' .. i) { actions = 'a' .. i }\n"
             "end",
             count);
    test_game *game = game_start(script, NULL);
    double bytes = game_statistic(game, "memory");
    game_end(game);
    return bytes;
}

TEST(a_character_takes_no_memory_for_the_definitions_of_others)
{
    assert_true(memory_of_characters(1000) < 11 * memory_of_characters(100));
}

TEST(the_limit_on_the_values_of_a_characters_facts_is_exact)
{
#define ENUMS(more)                                                                                                    \
    "local labels, effects = {}, { " more                                                                              \
    " } for i = 1, 1024 do labels[i] = 'v' .. i end wits.facts { flag = false }\n"                                     \
    "for i = 1, 64 do wits.facts { ['e' .. i] = wits.enum(labels) } effects['e' .. i] = 'v2' end\n"                    \
    "wits.action 'a' { effects = effects } wits.character 'c' { actions = { 'a' } }"
    assert_string_equal(game_load_errors(ENUMS("")), "");
    assert_contains(game_load_errors(ENUMS("flag = true")),
                    "main.lua:4: character \"c\" has actions whose facts have 65538");
}

TEST(a_table_that_contains_itself_many_times_over_is_refused_quickly)
{
    assert_contains(game_load_errors("local t = {} for i = 1, 50 do t[i] = t end wits.action 'a' { run = t }"),
                    "main.lua:2: action \"a\"");
}

TEST(names_resolve_across_files_in_any_order_and_a_duplicate_names_both)
{
    test_game *game = game_start("", NULL);
    const char *rules = "wits.facts { shared = wits.int(0, 2) }\n"
                        "wits.character 'man' { goals = { 'same' }, actions = { 'same' } }";
    folder_write(&game->folder, "z/late.lua",
                 "local wits = require 'wits'\n"
                 "wits.facts { shared = wits.int(0, 2) }\n"
                 "wits.action 'same' { effects = { shared = 2 } }\n"
                 "wits.goal 'same' { wants = { shared = 2 } }\n");
    assert_int_equal(game_reload(game, rules), WITS_OK);
    game_agent(game, "a", "man");
    game_ticks(game, 1);
    assert_log(game, "goal same", "action_start same");
    folder_write(&game->folder, "a.lua",
                 "local wits = require 'wits'\n"
                 "wits.action_set 'same' {}\n"
                 "wits.facts { shared = wits.int(0, 3) }\n");
    assert_int_equal(game_reload(game, rules), WITS_SCRIPT_ERROR);
    assert_log(game, "z/late.lua:3: action \"same\" has the same name as the action_set at a.lua:2",
               "main.lua:2: wits.facts declares \"shared\" differently from a.lua:3");
    game_end(game);
}

TEST(a_character_adds_to_its_parent_in_order)
{
    test_game *game = game_start(
        "wits.facts { armed = false, clips = wits.int(0, 5) }\n"
        "for _, name in ipairs { 'a', 'b', 'c', 'd' } do wits.action(name) { cost = 2 } end\n"
        "wits.action_set 'inner' { 'c', 'b' } wits.action_set 'outer' { 'inner', 'a', 'c' }\n"
        "wits.character 'base' { actions = { 'outer' }, costs = { a = 7 }, facts = { armed = true } }\n"
        "wits.character 'child' { extends = 'base', without = { 'inner' }, actions = { 'd' }, facts = { clips = 3 } }\n"
        "wits.character 'grandchild' { extends = 'child', actions = { 'b' }, costs = { d = print } }\n",
        NULL);
    wits_table *scripts = wits_describe_scripts(game->ai);
    static const char *const expected[][2] = {
        {"characters.1.actions.1.name", "c"}, {"characters.1.actions.3.name", "a"},
        {"characters.2.actions.1.name", "a"}, {"characters.2.actions.3.name", "(missing)"},
        {"characters.3.actions.2.name", "d"}, {"characters.3.actions.3.name", "b"}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_string_equal(text_at(scripts, expected[i][0]), expected[i][1]);
    assert_near(number_at(scripts, "characters.3.actions.1.cost"), 7, 0);
    assert_near(number_at(scripts, "characters.2.actions.2.cost"), 2, 0);
    assert_int_equal(table_at(scripts, "characters.3.actions.2.cost").type, WITS_NIL);
    wits_table_release(scripts);
    wits_id man = game_agent(game, "a", "grandchild");
    assert_true(game_fact(game, man, "armed").as.boolean);
    assert_int_equal(game_fact(game, man, "clips").as.integer, 3);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fault_names_its_line_its_definition_and_the_nearest_spelling),
        cmocka_unit_test(one_load_reports_every_fault_once),
        cmocka_unit_test(a_fault_in_a_random_file_is_reported_on_the_line_that_it_was_written_on),
        cmocka_unit_test(a_character_takes_no_memory_for_the_definitions_of_others),
        cmocka_unit_test(the_limit_on_the_values_of_a_characters_facts_is_exact),
        cmocka_unit_test(a_table_that_contains_itself_many_times_over_is_refused_quickly),
        cmocka_unit_test(names_resolve_across_files_in_any_order_and_a_duplicate_names_both),
        cmocka_unit_test(a_character_adds_to_its_parent_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
