/* The contract against what the examples really ask for in play, and `wits check` on a scenario. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "playground/game.h"
#include "tools/cli/console.h"

#include <stdio.h>
#include <string.h>

static const wits_table *part_of(const wits_table *table, const char *key)
{
    return wits_to_table(wits_table_get(table, key));
}

static void assert_listed(const wits_table *contract, const char *character, const char *section, const char *name)
{
    const wits_table *rows = part_of(part_of(part_of(contract, "characters"), character), section);
    for (size_t i = 0; i < wits_table_count(rows); i++)
        if (strcmp(wits_table_get(wits_to_table(wits_table_value(rows, i)), "name").as.string, name) == 0)
            return;
    fail_msg("the %s of %s lack \"%s\"", section, character, name);
}

/* Gives whether the event asked for something by name. */
static bool hold_event(const game *play, const wits_table *contract, const wits_event *event)
{
    int who = game_body_of(play, event->agent);
    const char *character = who == NO_INDEX ? NULL : cast_of(play, &play->bodies[who])->character.text;
    const char *used = wits_to_string(wits_table_get(event->values, "animation"), NULL);
    int place = event->type == WITS_EVENT_MOVE ? game_thing_of(play, event->object) : NO_INDEX;
    const thing_rule *rule = place == NO_INDEX ? NULL : rule_of(play, &play->things[place]);
    if (!character)
        return false;
    if (event->type == WITS_EVENT_ANIMATE)
        assert_listed(contract, character, "animations", event->name);
    else if (event->type == WITS_EVENT_USE && used)
        assert_listed(contract, character, "animations", used);
    else if (event->type == WITS_EVENT_CUSTOM)
        assert_listed(contract, character, "events", event->name);
    else if (rule && rule->role == THING_PLACE && !rule->light.radius && strcmp(rule->name.text, "dark_lamp") != 0)
        /* A guard goes to a lamp because it saw that change, whatever its kind. */
        assert_listed(contract, character, "places", rule->kind ? rule->kind : rule->name.text);
    else
        return false;
    return true;
}

static void examples_ask_only_for_what_the_contract_lists_and_misspell_nothing(void **state)
{
    static const char *const examples[] = {"examples/warehouse", "examples/stealth", "examples/horde",
                                           "examples/dungeon",   "examples/quarry",  "src/tools/cli/authoring/starter"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        wits_error error;
        game *play = game_create(&(game_options){.scenario = examples[i], .seed = 1}, &error);
        assert_non_null(play);
        wits_table *contract = wits_contract(play->ai);
        int held = 0;
        while (!game_is_over(play) && play->time < 60 && game_step(play))
            for (int k = 0; k < play->events.count; k++)
                held += hold_event(play, contract, play->events.items[k]);
        assert_true(held > 5);
        wits_table *warnings = game_warnings(play);
        assert_string_equal(wits_to_string(wits_table_value(warnings, 0), ""), "");
        wits_table_release(warnings);
        wits_table_release(contract);
        game_destroy(play);
        assert_int_equal(WITS("check", examples[i], "--strict").status, 0);
    }
}

static void assert_has(const char *whole, const char *part)
{
    if (!strstr(whole, part))
        fail_msg("\"%s\" is not in:\n%s", part, whole);
}

static void check_holds_a_scenario_and_its_level_against_the_scripts(void **state)
{
    (void)state;
    scratch_folder folder;
    char root[1024];
    folder_create(&folder);
    snprintf(root, sizeof root, "%s", folder_path(&folder, "."));
    folder_write(&folder, "level.txt", "g.c\n");
    folder_write(&folder, "ai/main.lua",
                 "local wits = require 'wits'; require 'wits.soldier'\n"
                 "wits.character 'worker' { extends = 'soldier', on = { rung = function(agent)\n"
                 "  agent:emit(wits.game.hour() and wits.game.minuet() and 'x') end } }\n"
                 "wits.action 'dodge' { extends = 'dodge', run = function(agent) agent:animate('dodeg') end }");
    folder_write(&folder, "scenario.lua",
                 "local game = require 'game'; require 'game.common'\n"
                 "game.scenario { level = 'level.txt', seconds = 1, markers = { g = 'one', c = 'spot' },\n"
                 "  functions = { hour = function() end, minute = function() end } }\n"
                 "game.cast 'one' { character = 'worker', body = 'human' }\n"
                 "game.cast 'two' { character = 'wroker', body = 'human' }\n"
                 "game.thing 'spot' { kind = 'ambsuh' }\n"
                 "game.animation 'ring' { seconds = 1,"
                 " effects = { { 'signal', name = 'rungg' }, { 'noise', kind = 'shto', radius = 5 } } }");
    printed said = WITS("check", root, "--contract");
    assert_string_equal(said.err, "");
    assert_has(said.out, "character \"worker\"\n  animations  beat_flames, ");
    assert_has(said.out, "\n  functions   hour, minuet\n");
    assert_has(said.out, "main.lua:2: warning: nothing has sent the signal or notice \"rung\" (did you mean \"rungg\"");
    assert_has(said.out, "main.lua:3: warning: wits.game.minuet is not among the scenario's `functions` (did you mean");
    assert_has(said.out, "main.lua:4: warning: unknown animation \"dodeg\" (did you mean \"dodge\"?)");
    assert_has(said.out, "scenario.lua:5: warning: unknown character \"wroker\" (did you mean \"worker\"?)");
    assert_has(said.out, "scenario.lua:6: warning: no script asks for places of the kind \"ambsuh\"");
    assert_has(said.out, "scenario.lua:7: warning: no script knows noises or memories of the kind \"shto\"");
    assert_has(WITS("run", root).out, "scenario.lua:6: warning: no script asks for places of the kind \"ambsuh\"");
    folder_write(&folder, "level.txt", "g.Q\n");
    said = WITS("check", root);
    assert_int_equal(said.status, 0);
    assert_has(said.out, "level.txt:1:");
    assert_has(said.out, "warning: the scenario cannot start");
    assert_int_equal(WITS("check", root, "--strict").status, 1);
    folder_delete(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_ask_only_for_what_the_contract_lists_and_misspell_nothing),
        cmocka_unit_test(check_holds_a_scenario_and_its_level_against_the_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
