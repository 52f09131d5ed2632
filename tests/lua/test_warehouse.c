/* examples/warehouse, on its own level and staged on each of the game maps. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"

#include <stdio.h>

static const char warehouse[] = "examples/warehouse";
static const char *const guards[] = {"Adams", "Baker", "Cole"};
static const char *const maps[] = {"grids/AR0011SR.map", "grids/arena.map",        "grids/brc202d.map",
                                   "grids/den312d.map",  "grids/ht_mansion_n.map", "grids/orz900d.map"};

static void assert_they_patrol_notice_call_out_and_fight(const rehearsal *run)
{
    int noticed = rehearsal_expect(run, 0, NULL, "goal", "kill_enemy");
    for (size_t i = 0; i < sizeof guards / sizeof *guards; i++) {
        int patrol = rehearsal_expect(run, 0, guards[i], "goal", "patrol");
        assert_true(rehearsal_expect(run, patrol, guards[i], "move", NULL) < noticed);
        rehearsal_expect(run, noticed, guards[i], "goal", "kill_enemy");
    }
    rehearsal_expect(run, 0, NULL, "bark", "saw_enemy");
    rehearsal_expect(run, rehearsal_expect(run, noticed, NULL, "shot", NULL), "Intruder", "hit", "bullet");
    rehearsal_expect(run, noticed, "Intruder", "shot", NULL);
    rehearsal_expect(run, noticed, "Intruder", "death", NULL);
    assert_int_equal(rehearsal_count(run, 0, NULL, "error", NULL), 0);
}

static void assert_the_recruit_arms_himself(const rehearsal *run)
{
    int fighting = rehearsal_expect(run, 0, "Cole", "goal", "kill_enemy");
    int walked = rehearsal_expect(run, fighting, "Cole", "action_start", "go_to");
    int took = rehearsal_expect(run, fighting, "Cole", "landed", "pick_up");
    int loaded = rehearsal_expect(run, took, "Cole", "landed", "reload");
    assert_true(walked < took || run->log[took].time - run->log[fighting].time < 1.5); /* or he stood at it */
    assert_true(rehearsal_expect(run, 0, "Cole", "shot", NULL) > loaded);
    assert_string_equal(run->log[took].about, "rifle_1");
}

static void check_seeds(const char *map, uint64_t last_seed)
{
    for (uint64_t seed = 1; seed <= last_seed; seed++) {
        rehearsal run = rehearsal_start((game_options){.scenario = warehouse, .map = map, .seed = seed});
        rehearsal_play_out(&run);
        assert_they_patrol_notice_call_out_and_fight(&run);
        assert_the_recruit_arms_himself(&run);
        rehearsal_end(&run);
    }
}

TEST(guards_patrol_notice_call_out_arm_themselves_and_fight)
{
    check_seeds(NULL, 5);
}

TEST(they_do_the_same_on_every_game_map)
{
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        check_seeds(data_path(maps[i]), 3);
}

TEST(the_scripts_load_without_a_warning_and_change_no_file_local)
{
    rehearsal run = rehearsal_start((game_options){.scenario = warehouse, .seed = 1});
    rehearsal_play_out(&run);
    wits_table *warnings = wits_warnings(run.play->ai);
    assert_non_null(warnings);
    assert_string_equal(wits_to_string(wits_table_value(warnings, 0), "none"), "none");
    wits_table_release(warnings);
    rehearsal_end(&run);
}

/* ---- Editing during a run ---- */

/* Copies one of the warehouse's scripts, with the first `old` in it replaced. */
static void copy_script(scratch_folder *folder, const char *name, const char *old, const char *replacement)
{
    char path[128];
    char text[8192] = "";
    char edited[sizeof text + 64];
    snprintf(path, sizeof path, "%s/ai/%s", warehouse, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    assert_contains(text, old);
    const char *at = strstr(text, old);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    folder_write(folder, name, edited);
}

static int aimed_bursts(const rehearsal *run, int from)
{
    return rehearsal_count(run, from, NULL, "action_start", "shoot") +
           rehearsal_count(run, from, NULL, "action_start", "fire_from_cover");
}

static void check_cost_change(const char *map, uint64_t seed)
{
    scratch_folder folder;
    folder_create(&folder);
    copy_script(&folder, "actions.lua", "POINT_BLANK = 4", "POINT_BLANK = 0; wits.tuning { wild_fire_factor = 1 }");
    copy_script(&folder, "characters.lua", "", "");
    copy_script(&folder, "barks.lua", "", "");
    rehearsal run =
        rehearsal_start((game_options){.scenario = warehouse, .map = map, .scripts = folder.path, .seed = seed});
    while (aimed_bursts(&run, 0) < 3 && !game_is_over(run.play))
        rehearsal_play(&run, 1);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "action_start", "spray"), 0);

    int edited = run.count;
    copy_script(&folder, "characters.lua", "fire_from_cover = 1, shoot = 1.5,", "fire_from_cover = 9, shoot = 9,");
    assert_int_equal(wits_reload(run.play->ai), WITS_OK);
    rehearsal_play(&run, 8);
    /* The intruder may have slipped out of sight for a while. */
    while (rehearsal_find(&run, edited, NULL, "action_start", "spray") == NO_INDEX && !game_is_over(run.play))
        rehearsal_play(&run, 1);
    rehearsal_expect(&run, edited, NULL, "action_start", "spray");
    assert_int_equal(aimed_bursts(&run, edited), 0);
    /* A shot that ends just after the reload does not let a lesser goal in. */
    int lapse = rehearsal_find(&run, edited, NULL, "goal", "search");
    assert_true(lapse == NO_INDEX || run.log[lapse].time > run.log[edited].time + 1.5);
    rehearsal_end(&run);
    folder_delete(&folder);
}

TEST(a_cost_changed_during_the_fight_changes_what_they_do)
{
    for (uint64_t seed = 1; seed <= 3; seed++)
        check_cost_change(NULL, seed);
}

TEST(it_does_so_on_every_game_map)
{
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        check_cost_change(data_path(maps[i]), 4);
}

/* ---- Searching ---- */

TEST(guards_search_where_the_intruder_was_last_known_and_then_give_up)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        rehearsal run = rehearsal_start((game_options){.scenario = warehouse, .seed = seed});
        while (rehearsal_find(&run, 0, "Intruder", "hit", NULL) == NO_INDEX)
            rehearsal_play(&run, 0.2);
        /* He is whisked out of the world, unharmed, and leaves no body to find. */
        body *intruder = rehearsal_body(&run, "Intruder");
        point last_seen = intruder->position;
        int vanished = run.count;
        intruder->life = BODY_GONE;
        wits_set_pose(run.play->ai, intruder->id, wits_vec(-500, -500, 0), wits_vec(1, 0, 0));
        while (rehearsal_find(&run, vanished, NULL, "goal", "search") == NO_INDEX && run.play->time < 60)
            rehearsal_step(&run);
        int searched = rehearsal_expect(&run, vanished, NULL, "goal", "search");
        assert_true(point_distance(rehearsal_body(&run, run.log[searched].who)->position, last_seen) < 3);
        rehearsal_play(&run, 60);
        for (size_t i = 0; i < sizeof guards / sizeof *guards; i++)
            rehearsal_expect(&run, searched, guards[i], "goal", "patrol");
        assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
        rehearsal_end(&run);
    }
}

/* ---- Agents on both sides ---- */

TEST(two_teams_of_stock_soldiers_fight_until_one_is_left)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "ai/cast.lua", "require 'wits.soldier'");
    folder_write(&folder, "hall.txt", "r....#.......b\nr....#..p....b\n..............\nr..p.....#...b");
    folder_write(
        &folder, "scenario.lua",
        "local game = require 'game.common'\n"
        "game.scenario { level = 'hall.txt', markers = { r = 'red', b = 'blue', p = 'patrol' } }\n"
        "game.cast 'red' { character = 'soldier', body = 'human', team = 'red', weapon = 'rifle', group = 1 }\n"
        "game.cast 'blue' { extends = 'red', team = 'blue', group = 2 }");
    for (uint64_t seed = 1; seed <= 5; seed++) {
        rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .seed = seed});
        rehearsal_play_out(&run);
        assert_in_range(rehearsal_count(&run, 0, NULL, "death", NULL), 3, 6);
        assert_true(run.play->decided_at < run.play->time);
        assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
        rehearsal_end(&run);
    }
    folder_delete(&folder);
}

TEST(the_warehouse_shows_every_stock_tactic)
{
    static const char *const tactics[] = {"get_to_cover", "advance_cover", "orderly_advance", "search", "flush_out"};
    int counts[sizeof tactics / sizeof *tactics] = {0};
    bool lacks_one = true;
    for (uint64_t seed = 1; seed <= 20 && lacks_one; seed++) {
        rehearsal run = rehearsal_start((game_options){.scenario = "examples/warehouse", .seed = seed});
        rehearsal_play_out(&run);
        lacks_one = false;
        for (size_t i = 0; i < sizeof tactics / sizeof *tactics; i++) {
            counts[i] += rehearsal_count(&run, 0, NULL, "tactic", tactics[i]);
            lacks_one |= counts[i] == 0;
        }
        rehearsal_end(&run);
    }
    for (size_t i = 0; i < sizeof tactics / sizeof *tactics; i++)
        if (counts[i] == 0)
            fail_msg("no %s", tactics[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_patrol_notice_call_out_arm_themselves_and_fight),
        cmocka_unit_test(they_do_the_same_on_every_game_map),
        cmocka_unit_test(the_scripts_load_without_a_warning_and_change_no_file_local),
        cmocka_unit_test(a_cost_changed_during_the_fight_changes_what_they_do),
        cmocka_unit_test(it_does_so_on_every_game_map),
        cmocka_unit_test(guards_search_where_the_intruder_was_last_known_and_then_give_up),
        cmocka_unit_test(two_teams_of_stock_soldiers_fight_until_one_is_left),
        cmocka_unit_test(the_warehouse_shows_every_stock_tactic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
