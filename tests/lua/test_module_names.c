/* Every stock module that release 1.0.0 could require still loads under that name. */
#include "helpers/game.h"
#include "script/sources/stock.h"

#include <stdio.h>

TEST(each_released_name_loads_the_same_module_as_its_present_name)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    text errors = {.memory = &memory};
    script_sources *released;
    script_origin origin = {.root = "tests/record/released/1/wits"};
    assert_int_equal(wits_sources_read(&memory, &origin, NULL, &released, &errors), WITS_OK);
    assert_int_equal(wits_sources_count(released), 51);
    for (uint32_t i = 0; i < wits_sources_count(released); i++) {
        char name[64];
        char script[256];
        snprintf(name, sizeof name, "wits.%s", wits_sources_file(released, i)->module);
        /* A module that ran twice would define its actions twice, which is an error. */
        snprintf(script, sizeof script, "assert(rawequal(require '%s', require '%s'))", name, wits_stock_alias(name));
        assert_string_equal(game_load_errors(script), "");
    }
    wits_sources_destroy(released);
    wits_text_dispose(&errors);
    wits_heap_dispose(&memory);
}

TEST(a_moved_module_gives_its_own_functions)
{
    assert_string_equal(game_load_errors("assert(require('wits.cover').find == require('wits.common.cover').find)\n"
                                         "assert(require('wits.squad_fire').is_able)"),
                        "");
}

static bool read_project_copy(void *user, const char *root, wits_add_script_fn add, void *list)
{
    (void)user, (void)root;
    const char *main_text = "require 'wits.soldier' assert(require 'wits.soldier.grenades' == 'mine')";
    const char *copy = "local wits = require 'wits' wits.action 'throw_grenade' { run = print } return 'mine'";
    add(list, "main.lua", main_text, strlen(main_text));
    add(list, "wits/grenades.lua", copy, strlen(copy));
    return true;
}

TEST(a_projects_copy_under_a_released_name_still_replaces_the_stock_module)
{
    wits_error error;
    wits_config config = wits_default_config();
    config.scripts = "ai";
    config.read_scripts = read_project_copy;
    wits_runtime *ai = wits_create(&config, &error);
    if (!ai)
        fail_msg("%s", error.message);
    wits_destroy(ai);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_released_name_loads_the_same_module_as_its_present_name),
        cmocka_unit_test(a_moved_module_gives_its_own_functions),
        cmocka_unit_test(a_projects_copy_under_a_released_name_still_replaces_the_stock_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
