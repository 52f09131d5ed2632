/* What the playground makes of a Tiled map's objects, and of a level that is saved while it plays. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"

#include <stdio.h>

static scratch_folder folder;

static void write_scenario(const char *settings)
{
    char text[1024];
    snprintf(text, sizeof text,
             "local game = require 'game.common'\ngame.scenario { cover = 'cover', %s }\n"
             "game.cast 'guard' { character = 'guard', body = 'human', team = 'red', weapon = 'rifle' }\n",
             settings);
    folder_write(&folder, "scenario.lua", text);
}

static int set_up(void **state)
{
    (void)state;
    folder_create(&folder);
    folder_write(&folder, "ai/main.lua", "require('wits').facts { brave = false }\nrequire 'wits.guard'");
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

/* Six cells by two, of 10 pixels, with a tile in the top right one. The objects are on line 4. */
static void write_map(const char *objects)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='6' height='2' tilewidth='10' tileheight='10'>\n"
             "<tileset firstgid='1' source='tiles.tsx'/>\n"
             "<layer name='Stone' width='6' height='2'><data encoding='csv'>0,0,0,0,0,1,0,0,0,0,0,0</data></layer>\n"
             "<objectgroup name='Things'>%s</objectgroup></map>\n",
             objects);
    folder_write(&folder, "map.tmx", text);
    folder_write(&folder, "tiles.tsx", "<tileset name='t' tilewidth='10' tileheight='10' tilecount='1' columns='1'/>");
    write_scenario("level = 'map.tmx', layers = { Stone = 'wall' }, ignore = { 'tree', 'tint' }");
}

#define OBJECT(attributes, properties) "<object " attributes "><properties>" properties "</properties><point/></object>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define GUARD(properties) OBJECT("id='1' type='guard' x='5' y='5'", properties)

static wits_value prop_of(const game *play, const char *name, const char *key, char *text)
{
    wits_value value = wits_nil();
    for (int i = 0; i < play->thing_count; i++) {
        wits_table *described = strcmp(play->things[i].name, name) ? NULL : wits_describe(play->ai, play->things[i].id);
        if (described)
            value = wits_table_get(wits_to_table(wits_table_get(described, "props")), key);
        if (described && value.type == WITS_STRING)
            snprintf(text, NAME_SIZE, "%s", value.as.string);
        wits_table_release(described);
    }
    return value;
}

TEST(objects_become_agents_things_and_routes_with_their_own_properties)
{
    write_map(OBJECT("id='1' name='Ada' type='guard' x='5' y='5'",
                     PROPERTY("team", "string", "blue") PROPERTY("facts.brave", "bool", "true")
                         PROPERTY("route", "object", "3") PROPERTY("items.clips", "int", "2")
                             PROPERTY("tint", "string", "red") PROPERTY("facing", "string", "west"))
                  OBJECT("id='2' type='guard' x='15' y='5' rotation='90'",
                         "") "<object id='3' name='ring' type='patrol' x='5' y='15'><polyline points='30,0 "
                             "0,0'/></object>" OBJECT("id='4' type='lamp' x='5' y='15'",
                                                      PROPERTY("light_radius", "float", "3"))
                                 OBJECT("id='5' name='gate' type='door' x='45' y='15'",
                                        PROPERTY("locked", "bool", "true") PROPERTY("props.floor", "int", "7"))
                                     OBJECT("id='6' type='tree' x='-50' y='5'", "")
                                         OBJECT("id='7' name='a note' x='5' y='5'", ""));
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path});
    const body *ada = rehearsal_body(&run, "Ada");
    const body *other = rehearsal_body(&run, "guard_1");
    wits_value value;
    char text[NAME_SIZE] = "";
    assert_string_equal(cast_of(run.play, ada)->team, "blue");
    assert_string_equal(cast_of(run.play, other)->team, "red");
    assert_int_equal(ada->items[scenario_find(run.play->rules, RULE_ITEM, "clips")], 2);
    assert_near(ada->facing.x, -1, 0);
    assert_near(other->facing.y, 1, 1e-9);
    assert_true(wits_get_fact(run.play->ai, ada->id, "brave", &value) == WITS_OK && value.as.boolean);
    wits_get_var(run.play->ai, ada->id, "route", &value);
    assert_string_equal(wits_to_string(value, ""), "ring");
    prop_of(run.play, "patrol_2", "route", text);
    assert_string_equal(text, "ring");
    assert_true(prop_of(run.play, "gate", "locked", text).as.boolean);
    assert_int_equal(prop_of(run.play, "gate", "floor", text).as.integer, 7);
    assert_int_equal(wits_grid_terrain(run.play->grid, wits_cell_of(5, 0)), WITS_TERRAIN_WALL);
    for (const thing *each = run.play->things; each < run.play->things + run.play->thing_count; each++) {
        assert_near(each->shine.radius, strcmp(each->name, "lamp_1") == 0 ? 3 : 0, 0);
        assert_true(strcmp(each->name, "patrol_1") != 0 || each->position.x == 3.5);
    }
    rehearsal_end(&run);
}

TEST(a_wrong_class_or_property_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {OBJECT("type='Guard' x='5' y='5'", ""),
         "the class \"Guard\" is no cast member, thing or terrain (did you mean \"guard\"?)"},
        {GUARD(PROPERTY("taem", "string", "x")), "guard: property \"taem\" has no meaning (did you mean \"team\"?)"},
        {GUARD(PROPERTY("fact.brave", "bool", "true")), "(did you mean \"facts.\"?)"},
        {GUARD(PROPERTY("facts.bravo", "bool", "true")), "unknown fact \"bravo\""},
        {GUARD(PROPERTY("weapon", "string", "rifel")), "unknown weapon \"rifel\" (did you mean \"rifle\"?)"},
        {GUARD(PROPERTY("character", "string", "gaurd")), "gaurd"},
        {GUARD(PROPERTY("group", "float", "1.5")), "takes a whole number"},
        {GUARD(PROPERTY("facing", "string", "up")), "takes north"},
        {GUARD(PROPERTY("route", "object", "9")), "an object that has a name"},
        {OBJECT("type='guard' x='55' y='5'", ""), "is in a wall"},
        {OBJECT("type='lamp' x='-5' y='5'", ""), "off the map"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wits_error error;
        write_map(cases[i][0]);
        assert_null(game_create(&(game_options){.scenario = folder.path}, &error));
        assert_contains(error.message, "map.tmx:4: ");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(another_tiled_map_is_used_as_it_is_if_it_has_the_cast_and_staged_if_not)
{
    char map[1024];
    snprintf(map, sizeof map, "%s", folder_path(&folder, "map.tmx"));
    folder_write(&folder, "home.txt", "g.g");
    for (int has_cast = 0; has_cast < 2; has_cast++) {
        write_map(has_cast ? GUARD("") : OBJECT("type='coin' x='5' y='5'", ""));
        write_scenario("level = 'home.txt', markers = { g = 'guard' }, layers = { Elsewhere = 'wall' }");
        rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .map = map});
        assert_int_equal(run.play->is_staged, !has_cast);
        assert_int_equal(run.play->body_count, has_cast ? 1 : 2);
        rehearsal_end(&run);
    }
}

/* ---- Saving ---- */

static const char *save(rehearsal *run, const char *name, const char *text, news_kind expected)
{
    int before = run->count;
    folder_write(&folder, name, text);
    rehearsal_play(run, 1);
    assert_int_equal(rehearsal_count(run, before, NULL, "level", NULL), 1);
    assert_int_equal(run->play->news.kind, expected);
    return run->play->news.text;
}

static int count_cover(const game *play)
{
    int count = 0;
    for (int i = 0; i < play->thing_count; i++)
        count += play->things[i].exists && play->things[i].rule == play->rules->cover;
    return count;
}

TEST(new_walls_are_taken_up_in_play_and_a_broken_level_changes_nothing)
{
    write_scenario("level = 'level.txt', markers = { g = 'guard', p = 'patrol' }");
    folder_write(&folder, "level.txt", "g..........p\n............\n............\n");
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .watch = true});
    rehearsal_play(&run, 1);
    assert_int_equal(run.play->news.kind, NEWS_NONE);
    assert_int_equal(count_cover(run.play), 0);
    assert_contains(save(&run, "level.txt", "g.......=..p\n........=...\n............\n", NEWS_CHANGED), "2 cells");
    assert_true(count_cover(run.play) > 0);
    assert_contains(save(&run, "level.txt", "g..........p\n...?........\n............\n", NEWS_BROKEN),
                    "level.txt:2: ");
    assert_int_equal(wits_grid_terrain(run.play->grid, wits_cell_of(8, 0)), WITS_TERRAIN_LOW_COVER);
    rehearsal_play(&run, 9);
    assert_true(point_distance(run.play->bodies[0].position, (point){11.5, 0.5}) < 1);
    save(&run, "level.txt", "g..........p\n............\n............\n", NEWS_CHANGED);
    assert_int_equal(count_cover(run.play), 0);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
    rehearsal_end(&run);
}

TEST(a_fact_that_a_reload_declares_has_its_value_before_anyone_decides)
{
    static const char scripts[] =
        "local wits = require 'wits'\n"
        "wits.facts { done = false, %s }\n"
        "wits.action 'work' { effects = { done = true }, run = function(agent) agent:wait(9) end }\n"
        "wits.goal 'work' { wants = { done = true }, priority = function(agent) %s return 1 end }\n"
        "wits.character 'worker' { goals = { 'work' }, actions = { 'work' } }\n";
    for (int turns = 0; turns < 2; turns++) {
        char text[1024];
        snprintf(text, sizeof text,
                 "local game = require 'game.common'\n"
                 "game.scenario { level = 'level.txt', markers = { w = 'worker' }, turns = %s }\n"
                 "game.cast 'worker' { character = 'worker', body = 'human', items = { clips = 3 } }\n",
                 turns ? "true" : "false");
        folder_write(&folder, "work/scenario.lua", text);
        folder_write(&folder, "work/level.txt", "w...");
        snprintf(text, sizeof text, scripts, "", "");
        folder_write(&folder, "work/ai/worker.lua", text);
        rehearsal run = rehearsal_start((game_options){.scenario = folder_path(&folder, "work"), .watch = true});
        rehearsal_play(&run, 2);
        snprintf(text, sizeof text, scripts, "clips = wits.int(0, 9)", "print(agent.facts.clips)");
        folder_write(&folder, "work/ai/worker.lua", text);
        rehearsal_play(&run, 4);
        assert_int_equal(rehearsal_count(&run, 0, NULL, "reload", NULL), 1);
        wits_table *answer = wits_prints(run.play->ai, 0);
        const wits_table *first = wits_to_table(wits_table_value(wits_to_table(wits_table_get(answer, "prints")), 0));
        assert_string_equal(wits_to_string(wits_table_get(first, "text"), "nothing"), "3");
        wits_table_release(answer);
        rehearsal_end(&run);
    }
}

TEST(any_other_change_asks_for_a_restart)
{
    write_scenario("level = 'level.txt', markers = { g = 'guard' }");
    folder_write(&folder, "level.txt", "g...");
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .watch = true});
    assert_contains(save(&run, "level.txt", ".g..", NEWS_RESTART), "who or what");
    assert_contains(save(&run, "level.txt", "g....", NEWS_RESTART), "size");
    assert_contains(save(&run, "level.txt", "g.+.", NEWS_RESTART), "door");
    run.play->bodies[0].position.x = 2.5;
    assert_contains(save(&run, "level.txt", "g.#.", NEWS_RESTART), "someone stands");
    assert_contains(save(&run, "scenario.lua", "\n\nerror 'no'", NEWS_BROKEN), "scenario.lua:3: no");
    write_scenario("level = 'level.txt', markers = { g = 'guard' }, seconds = 9, ambient_light = 0.5");
    game_idle(run.play);
    assert_int_equal(run.play->happenings.count, 0);
    game_idle(run.play);
    assert_int_equal(run.play->happenings.count, 1);
    assert_contains(run.play->news.text, "`ambient_light` of game.scenario has changed");
    rehearsal_end(&run);
}

TEST(a_saved_sheet_or_module_changes_numbers_in_play_and_anything_else_restarts)
{
    write_scenario("level = 'level.txt', markers = { g = 'guard' }, seconds = require 'arms'");
    folder_write(&folder, "level.txt", "g...");
    folder_write(&folder, "arms.lua",
                 "local game = require 'game'\n"
                 "local row = game.data('ai/arms.csv', { rounds = 'number', health = 'number', radius = 'number',\n"
                 "                                       noise = 'string' })[1]\n"
                 "game.weapon 'rifle' { extends = 'rifle', magazine = row.rounds, noise = { kind = row.noise } }\n"
                 "game.body 'human' { extends = 'human', health = row.health, radius = row.radius }\n"
                 "return 60\n");
#define ARMS(row) "rounds;health;radius;noise\n" row "\n"
    folder_write(&folder, "ai/arms.csv", ARMS("30;100;0,3;shot"));
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .watch = true});
    body *guard = &run.play->bodies[0];
    guard->health = 50;
    assert_contains(save(&run, "ai/arms.csv", ARMS("8;300;0,3;shot"), NEWS_CHANGED), "2 numbers changed");
    assert_int_equal(run.play->rules->weapons.items[guard->weapon].magazine, 8);
    assert_int_equal(guard->rounds, 8);
    assert_near(guard->health, 150, 0);
    assert_contains(save(&run, "ai/arms.csv", ARMS("many;300;0,3;shot"), NEWS_BROKEN), "arms.csv:2: column \"rounds\"");
    save(&run, "ai/arms.csv", ARMS("9;300;0,3;bang"), NEWS_RESTART);
    save(&run, "ai/arms.csv", ARMS("9;300;0,4;shot"), NEWS_RESTART);
    assert_int_equal(run.play->rules->weapons.items[guard->weapon].magazine, 8);
    assert_contains(save(&run, "arms.lua", "return 60", NEWS_CHANGED), "numbers changed");
    assert_near(guard->health, 50, 0);
    rehearsal_end(&run);
}

TEST(a_tileset_is_watched_too)
{
    write_map(GUARD(""));
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .watch = true});
    assert_contains(save(&run, "tiles.tsx", "<tileset", NEWS_BROKEN), "tiles.tsx:1");
    save(&run, "tiles.tsx",
         "<tileset name='t' tilewidth='10' tileheight='10' tilecount='1' columns='1'><tile id='0' "
         "type='pit'/></tileset>",
         NEWS_CHANGED);
    assert_int_equal(wits_grid_terrain(run.play->grid, wits_cell_of(5, 0)), WITS_TERRAIN_PIT);
    rehearsal_end(&run);
}

TEST(a_save_leaves_the_recording_whole)
{
    char path[1024];
    wits_error error;
    wits_recorder_config record = wits_default_recorder_config();
    record.path = path;
    write_scenario("level = 'level.txt', markers = { g = 'guard' }");
    folder_write(&folder, "level.txt", "g...");
    game_options options = {.scenario = folder.path, .watch = true, .record = &record};
    snprintf(path, sizeof path, "%s", folder_path(&folder, "missing/game.wits"));
    assert_null(game_create(&options, &error));
    assert_contains(error.message, "missing/game.wits");
    snprintf(path, sizeof path, "%s", folder_path(&folder, "game.wits"));
    rehearsal run = rehearsal_start(options);
    snprintf(path, sizeof path, "%s", folder_path(&folder, "missing/game.wits")); /* a second recorder would fail */
    save(&run, "level.txt", "g..#", NEWS_CHANGED);
    assert_non_null(run.play->recorder);
    assert_int_equal(wits_recorder_stop(run.play->recorder), WITS_OK);
    rehearsal_end(&run);
}

#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(objects_become_agents_things_and_routes_with_their_own_properties),
        IN_FOLDER(a_wrong_class_or_property_is_refused_with_its_line),
        IN_FOLDER(another_tiled_map_is_used_as_it_is_if_it_has_the_cast_and_staged_if_not),
        IN_FOLDER(new_walls_are_taken_up_in_play_and_a_broken_level_changes_nothing),
        IN_FOLDER(a_fact_that_a_reload_declares_has_its_value_before_anyone_decides),
        IN_FOLDER(any_other_change_asks_for_a_restart),
        IN_FOLDER(a_saved_sheet_or_module_changes_numbers_in_play_and_anything_else_restarts),
        IN_FOLDER(a_tileset_is_watched_too),
        IN_FOLDER(a_save_leaves_the_recording_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
