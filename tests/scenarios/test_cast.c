/* The stock cast: each behaviour, on a small level of its own, asserted from the events. */
#include "scenarios/rehearsal.h"
#include "support/folder.h"
#include "support/testing.h"

#include <stdio.h>

/* Sam and Pat are soldiers who face east. Foe stands where he is put, takes any amount of fire and returns none. */
static const char rules[] =
    "local game = require 'game.common'\n"
    "game.scenario { level = 'level.txt', cover = 'cover', seconds = 600, linger = 600, markers = {\n"
    "  s = 'soldier', f = 'foe', a = 'ambush', b = 'blocked_door', T = 'table', t = 'table_cover', w = 'rifle',\n"
    "  ['1'] = 'patrol', ['2'] = 'patrol' } }\n"
    "game.body 'dummy' { extends = 'human', health = 100000 }\n"
    "game.cast 'base' { character = 'soldier', names = { 'Sam', 'Pat', 'Max', 'Kim' }, body = 'human', team = 'red',\n"
    "  group = 1, facing = 'east', weapon = 'rifle', items = { clips = 9 } }\n"
    "game.cast 'soldier' { extends = 'base', %s }\n"
    "game.cast 'foe' { names = { 'Foe' }, body = 'dummy', team = 'blue', weapon = 'pistol', facing = 'west' }\n";

static const char open_ground[] = "........................\n"
                                  "........................\n"
                                  "........................\n"
                                  "........................\n"
                                  "........................\n"
                                  "........s.........f.....\n"
                                  "........................\n"
                                  "........................\n"
                                  "........................\n"
                                  "........................\n"
                                  "........................\n";

static const char crates[] = "..........................\n"
                             "..........................\n"
                             "..........................\n"
                             "..........................\n"
                             "........s.................\n"
                             "..=.......=.........f.....\n"
                             "..........................\n"
                             "..........................\n"
                             "..........................\n"
                             ".................=........\n"
                             "..........................\n";

static rehearsal run;

/* `soldier` changes the soldiers' cast. */
static void stage(const char *map, const char *soldier)
{
    char text[2048];
    scratch_folder folder;
    folder_create(&folder);
    snprintf(text, sizeof text, rules, soldier);
    folder_write(&folder, "scenario.lua", text);
    folder_write(&folder, "level.txt", map);
    folder_write(&folder, "ai/cast.lua", "require 'wits.soldier'\nrequire 'wits.assassin'\nrequire 'wits.rat'");
    run = rehearsal_start((game_options){.scenario = folder.path, .seed = 1});
    folder_delete(&folder);
}

static void finish(void)
{
    int error = rehearsal_find(&run, 0, NULL, "error", NULL);
    assert_string_equal(error == NO_INDEX ? "" : run.log[error].detail, "");
    wits_table *warnings = wits_warnings(run.play->ai);
    assert_string_equal(wits_to_string(wits_table_value(warnings, 0), ""), "");
    wits_table_release(warnings);
    rehearsal_end(&run);
}

/* Plays until such an entry follows index `from`, and returns its index. */
static int await(int from, const char *who, const char *type, const char *name)
{
    double deadline = run.play->time + 30;
    while (rehearsal_find(&run, from, who, type, name) == NO_INDEX && run.play->time < deadline)
        rehearsal_step(&run);
    return rehearsal_expect(&run, from, who, type, name);
}

static int starts(int from, const char *action)
{
    return await(from, "Sam", "action_start", action);
}

static point spot_of(const char *name)
{
    return rehearsal_body(&run, name)->position;
}

static double range_to_foe(void)
{
    return point_distance(spot_of("Sam"), spot_of("Foe"));
}

static void put_foe(double x, double y)
{
    body *foe = rehearsal_body(&run, "Foe");
    foe->position = (point){x, y};
    wits_set_pose(run.play->ai, foe->id, wits_vec(x, y, 0), wits_vec(0, 0, 0));
}

/* Nobody sees him again. */
static void hide_foe(void)
{
    wits_set_visibility(run.play->ai, rehearsal_body(&run, "Foe")->id, 0);
    put_foe(-50, -50);
}

static void hurt(const char *name, double amount)
{
    game_hurt(run.play, game_body_named(run.play, name), amount, "bullet", game_body_named(run.play, "Foe"));
}

static void drop_by_sam(const char *name, double east)
{
    point at = {spot_of("Sam").x + east, spot_of("Sam").y};
    game_spawn_thing(run.play, scenario_find(run.play->rules, RULE_THING, name), at);
}

/* ---- Cover ---- */

TEST(he_takes_cover_fires_from_it_ducks_and_reloads_there)
{
    stage(crates, "");
    int covered = starts(0, "take_cover");
    assert_string_equal(run.log[covered].about, "cover@9,5");
    int fired = await(starts(covered, "fire_from_cover"), "Foe", "hit", NULL);
    await(fired, "Sam", "animate", "crouch");
    await(starts(fired, "reload"), "Sam", "bark", "reloading");
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "action_start", "take_cover"), 1);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "action_start", "shoot"), 0);
    finish();
}

TEST(he_steps_out_from_high_cover_to_fire_and_back_again)
{
    stage("....................\n"
          "....s...............\n"
          "......#.........f...\n"
          "......#.............\n"
          "......#.............\n",
          "");
    await(starts(0, "fire_from_cover"), "Foe", "hit", NULL);
    assert_true(spot_of("Sam").y < 2);
    await(run.count, "Sam", "action_stop", "fire_from_cover");
    assert_true(spot_of("Sam").y > 2.2);
    finish();
}

TEST(flanked_he_says_so_and_finds_cover_that_faces_the_new_way)
{
    stage("..................\n"
          "....s.............\n"
          "......=.........f.\n"
          "..................\n"
          "..===.............\n"
          "..................\n"
          "..................\n"
          "..................\n"
          "..................\n"
          "..................\n"
          "..................\n"
          "..................\n",
          "");
    await(0, "Sam", "action_stop", "fire_from_cover");
    rehearsal_play(&run, 3);
    int moved = run.count;
    put_foe(4.5, 11.5);
    hurt("Sam", 1);
    const char *line = run.log[await(moved, "Sam", "bark", "left_cover")].detail;
    assert_true(strstr(line, "flanking") || strstr(line, "round the side"));
    assert_contains(run.log[starts(moved, "take_cover")].about, ",3");
    await(run.count, "Foe", "hit", NULL);
    finish();
}

TEST(with_nowhere_to_go_he_says_so_and_shoots_where_he_stands)
{
    stage(open_ground, "");
    await(starts(0, "shoot"), "Foe", "hit", NULL);
    await(0, "Sam", "bark", "no_cover");
    finish();
}

TEST(four_soldiers_share_out_three_covers_and_the_fourth_fights_in_the_open)
{
    stage("..s...~=............\n"
          "......~~............\n"
          "..s.....=...........\n"
          "....................\n"
          "....................\n"
          "..s.....=.......f...\n"
          "....................\n"
          "....................\n"
          "..s.....=...........\n",
          "");
    rehearsal_play(&run, 8);
    static const char *const names[] = {"Sam", "Pat", "Max", "Kim"};
    int covered = 0;
    for (int i = 0; i < 4; i++) {
        await(0, names[i], "shot", NULL);
        covered += rehearsal_count(&run, 0, names[i], "action_start", "fire_from_cover") > 0;
        for (int j = 0; j < i; j++)
            assert_true(point_distance(spot_of(names[i]), spot_of(names[j])) > 1);
    }
    assert_int_equal(covered, 3);
    finish();
}

TEST(he_flips_a_table_and_then_fires_from_behind_it)
{
    stage("....................\n"
          "..s.................\n"
          ".....tT.........f...\n"
          "....................\n",
          "");
    int flipped = await(starts(0, "take_cover"), "Sam", "use", "flip_table");
    await(starts(flipped, "fire_from_cover"), "Foe", "hit", NULL);
    rehearsal_play(&run, 5);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "use", NULL), 1);
    finish();
}

TEST(hit_in_cover_he_cowers_and_fires_blind_and_hit_again_he_moves)
{
    stage(crates, "");
    await(0, "Sam", "action_stop", "fire_from_cover");
    int hit = run.count;
    hurt("Sam", 5);
    await(await(hit, "Sam", "animate", "cower"), "Sam", "landed", "blind_fire");
    rehearsal_play(&run, 1.5);
    hit = run.count;
    hurt("Sam", 5);
    assert_string_not_equal(run.log[starts(hit, "take_cover")].about, "cover@9,5");
    assert_contains(run.log[await(hit, "Sam", "bark", "left_cover")].detail, "zeroed");
    finish();
}

TEST(badly_wounded_he_falls_back_to_cover_farther_off)
{
    stage(crates, "");
    await(0, "Sam", "action_stop", "fire_from_cover");
    double before = range_to_foe();
    hurt("Sam", 70);
    starts(await(0, "Sam", "action_stop", "fall_back"), "fire_from_cover");
    assert_true(range_to_foe() > before + 5);
    await(0, "Sam", "bark", "falling_back");
    finish();
}

TEST(where_no_cover_is_marked_he_falls_back_out_of_sight)
{
    stage(open_ground, "");
    for (int y = 1; y < 4; y++)
        wits_grid_set_terrain(run.play->grid, wits_cell_of(7, y), WITS_TERRAIN_WALL);
    starts(0, "shoot");
    hurt("Sam", 70);
    await(0, "Sam", "action_stop", "get_out_of_sight");
    assert_false(wits_grid_ray_is_clear(run.play->grid, WITS_RAY_SIGHT, point_raised(spot_of("Foe"), 1.5),
                                        point_raised(spot_of("Sam"), 1)));
    finish();
}

/* ---- A target who hides ---- */

TEST(he_suppresses_a_hidden_target_throws_a_grenade_and_goes_in_only_after_it)
{
    stage(crates, "items = { clips = 9, grenades = 2 }");
    await(0, "Foe", "hit", NULL);
    point last_seen = spot_of("Foe");
    int hid = run.count;
    hide_foe();
    await(hid, "Sam", "landed", "suppress");
    int thrown = await(hid, "Sam", "landed", "throw_grenade");
    await(hid, "Sam", "bark", "grenade_out");
    await(thrown, NULL, "ending", "grenade");
    assert_true(point_distance(spot_of("Sam"), last_seen) > 5);
    await(starts(thrown, "chase"), "Sam", "goal", "search");
    assert_true(point_distance(spot_of("Sam"), last_seen) < 2);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "landed", "throw_grenade"), 1);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "goal", "avoid_danger"), 0);
    finish();
}

TEST(having_lost_the_target_he_lies_in_wait_and_opens_fire_when_he_returns)
{
    stage("....................\n"
          "..a=................\n"
          "....................\n"
          "....s...........f...\n",
          "");
    await(0, "Foe", "hit", NULL);
    hide_foe();
    int waiting = starts(0, "lie_in_wait");
    rehearsal_play(&run, 3);
    assert_int_equal(rehearsal_count(&run, waiting, "Sam", "move", NULL), 0);
    int returned = run.count;
    double returned_at = run.play->time;
    wits_set_visibility(run.play->ai, rehearsal_body(&run, "Foe")->id, 1);
    put_foe(7.5, 3.5);
    await(returned, "Foe", "hit", NULL);
    assert_true(run.play->time < returned_at + 3);
    finish();
}

/* ---- In the open ---- */

TEST(shot_at_in_the_open_he_dodges_aside)
{
    stage(open_ground, "");
    starts(0, "shoot");
    act_order shot = game_act_order(scenario_find(run.play->rules, RULE_ANIMATION, "fire"));
    shot.aims = true;
    shot.aim = (point){0, 0};
    game_act(run.play, game_body_named(run.play, "Foe"), &shot);
    await(0, "Sam", "action_stop", "dodge");
    assert_true(fabs(spot_of("Sam").y - 5.5) > 1.5);
    finish();
}

TEST(he_strikes_a_target_at_arms_length_and_charges_one_when_he_has_no_weapon)
{
    stage(open_ground, "");
    put_foe(9.7, 5.5);
    await(starts(0, "melee"), "Foe", "hit", "blow");
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "shot", NULL), 0);
    finish();
    stage(open_ground, "weapon = false");
    await(starts(0, "charge"), "Foe", "hit", "blow");
    finish();
}

TEST(he_dives_from_a_near_grenade_even_while_firing_and_lives)
{
    stage(open_ground, "");
    starts(0, "shoot");
    double dropped_at = run.play->time;
    drop_by_sam("grenade", 1);
    assert_true(run.log[starts(0, "dive")].time < dropped_at + 0.6);
    await(0, NULL, "ending", "grenade");
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "hit", NULL), 0);
    await(0, "Sam", "bark", "danger");
    finish();
}

TEST(he_only_looks_at_a_far_grenade_and_knows_nothing_of_one_behind_him)
{
    stage(open_ground, "");
    starts(0, "shoot");
    drop_by_sam("grenade", 8);
    await(0, NULL, "ending", "grenade");
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "action_start", "look_at_danger"), 1);
    int second = run.count;
    drop_by_sam("grenade", -4.5);
    await(second, NULL, "ending", "grenade");
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "goal", "avoid_danger"), 1);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "move", NULL), 0);
    finish();
}

/* ---- Fire ---- */

TEST(he_backs_away_from_a_fire_and_does_not_run_back_into_it)
{
    stage(open_ground, "weapon = false");
    starts(0, "charge");
    drop_by_sam("fire", 2.2);
    await(starts(0, "run_clear"), "Foe", "hit", "blow");
    assert_in_range(rehearsal_count(&run, 0, "Sam", "action_start", "run_clear"), 1, 3);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "afflicted", NULL), 0);
    finish();
}

TEST(on_fire_he_drops_his_weapon_and_later_picks_it_up_with_or_without_an_enemy)
{
    for (int alone = 0; alone < 2; alone++) {
        stage(open_ground, "");
        if (alone)
            hide_foe();
        rehearsal_play(&run, 1.5);
        drop_by_sam("fire", 0.1);
        int dropped = await(0, "Sam", "landed", "drop");
        int out = await(starts(dropped, "beat_flames"), "Sam", "cured", "burning");
        await(out, "Sam", "landed", "pick_up");
        assert_int_not_equal(rehearsal_body(&run, "Sam")->weapon, NO_INDEX);
        assert_int_equal(rehearsal_count(&run, 0, "Sam", "afflicted", "burning"), 1);
        finish();
    }
}

TEST(one_ally_runs_over_and_pats_out_a_burning_man)
{
    stage("....................\n"
          "........s...........\n"
          "....................\n"
          "....................\n"
          "....................\n"
          "....s.......s.......\n",
          "");
    drop_by_sam("fire", 1.5);
    int lit = await(0, "Sam", "afflicted", "burning");
    int patted = await(lit, NULL, "landed", "pat_out");
    assert_string_equal(run.log[patted].about, "Sam");
    assert_true(run.log[await(lit, "Sam", "cured", "burning")].time < run.log[lit].time + 5);
    rehearsal_play(&run, 3);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "landed", "pat_out"), 1);
    finish();
}

/* ---- Doors ---- */

static void tell_sam_where_foe_is(void)
{
    wits_memory_def contact = wits_default_memory_def();
    contact.type = "contact";
    contact.about = rehearsal_body(&run, "Foe")->id;
    contact.position = point_raised(spot_of("Foe"), 0);
    wits_remember(run.play->ai, rehearsal_body(&run, "Sam")->id, &contact, NULL);
}

TEST(finding_a_door_blocked_he_kicks_it_and_then_takes_the_window)
{
    stage("........#...........\n"
          "..s.....b.......f...\n"
          "........#...........\n"
          "........#...........\n"
          "........#.####......\n"
          "........|...........\n"
          "........#...........\n",
          "");
    tell_sam_where_foe_is();
    int pushed = await(0, "Sam", "landed", "push_door");
    int kicked = await(pushed, "Sam", "action_stop", "kick_door");
    assert_contains(run.log[kicked].detail, "failed: it holds");
    await(kicked, "Sam", "bark", "door_holds");
    await(await(kicked, "Sam", "landed", "break_window"), "Foe", "hit", NULL);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "action_start", "kick_door"), 1);
    finish();
}

TEST(a_door_that_is_merely_locked_gives_way_to_the_kick)
{
    stage("........#...........\n"
          "..s.....%.......f...\n"
          "........#...........\n"
          "........#####.......\n"
          "........|...#.......\n"
          "........#...........\n",
          "");
    tell_sam_where_foe_is();
    await(await(0, "Sam", "landed", "kick_door"), "Foe", "hit", NULL);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "action_start", "take_window"), 0);
    finish();
}

/* ---- Hits and deaths ---- */

TEST(how_he_takes_a_hit_and_how_he_dies_depend_on_what_he_was_doing)
{
    static const struct {
        const char *level, *doing, *hit, *death;
    } cases[] = {
        {"..s.....\n", NULL, "startle", "crumple"},
        {"s.........=.........f\n.....................\n", "take_cover", "stumble", "tumble"},
        {crates, "fire_from_cover", "cower", "slump"},
        {open_ground, "shoot", "flinch", "fall_backward"},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        bool fatal = i % 2;
        stage(cases[i / 2].level, "");
        if (cases[i / 2].doing)
            starts(0, cases[i / 2].doing);
        rehearsal_play(&run, 0.6);
        hurt("Sam", fatal ? 100 : 5);
        await(0, "Sam", fatal ? "custom" : "animate", fatal ? cases[i / 2].death : cases[i / 2].hit);
        finish();
    }
}

TEST(only_the_last_survivor_calls_for_reinforcements)
{
    stage("s...................\n"
          "....s...............\n"
          ".....s..........f...\n",
          "");
    rehearsal_play(&run, 3);
    hurt("Max", 100);
    await(0, NULL, "bark", "ally_down");
    rehearsal_play(&run, 3);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "custom", "reinforcements"), 0);
    hurt("Pat", 100);
    await(0, "Sam", "custom", "reinforcements");
    finish();
}

/* ---- The others ---- */

TEST(the_assassin_cloaks_lunges_runs_for_hiding_and_comes_again)
{
    stage("......................\n"
          "..s...............f...\n"
          "......................\n"
          "......................\n"
          "...........##.........\n"
          "...........##.........\n"
          "......................\n"
          "......................\n"
          "......................\n",
          "character = 'assassin', weapon = false");
    int stalked = starts(await(0, "Sam", "afflicted", "cloaked"), "stalk");
    int struck = await(stalked, "Foe", "hit", "blade");
    await(struck, "Sam", "animate", "crouch");
    assert_false(wits_grid_ray_is_clear(run.play->grid, WITS_RAY_SIGHT, point_raised(spot_of("Foe"), 1.5),
                                        point_raised(spot_of("Sam"), 0.9)));
    await(await(run.count, "Sam", "afflicted", "cloaked"), "Foe", "hit", "blade");
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "goal", NULL),
                     rehearsal_count(&run, 0, "Sam", "goal", "kill_enemy"));
    finish();
}

TEST(the_rat_would_like_to_kill_but_can_only_patrol)
{
    stage("1..s.......2....f...\n", "character = 'rat', body = 'rat', weapon = false");
    rehearsal_play(&run, 25);
    assert_contains(run.log[await(0, "Sam", "goal_stop", "kill_enemy")].detail, "no_plan");
    assert_in_range(rehearsal_count(&run, 0, "Sam", "action_start", "keep_watch"), 3, 10);
    assert_int_equal(rehearsal_count(&run, 0, "Sam", "goal", NULL), rehearsal_count(&run, 0, "Sam", "goal", "patrol"));
    finish();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(he_takes_cover_fires_from_it_ducks_and_reloads_there),
        cmocka_unit_test(he_steps_out_from_high_cover_to_fire_and_back_again),
        cmocka_unit_test(flanked_he_says_so_and_finds_cover_that_faces_the_new_way),
        cmocka_unit_test(with_nowhere_to_go_he_says_so_and_shoots_where_he_stands),
        cmocka_unit_test(four_soldiers_share_out_three_covers_and_the_fourth_fights_in_the_open),
        cmocka_unit_test(he_flips_a_table_and_then_fires_from_behind_it),
        cmocka_unit_test(hit_in_cover_he_cowers_and_fires_blind_and_hit_again_he_moves),
        cmocka_unit_test(badly_wounded_he_falls_back_to_cover_farther_off),
        cmocka_unit_test(where_no_cover_is_marked_he_falls_back_out_of_sight),
        cmocka_unit_test(he_suppresses_a_hidden_target_throws_a_grenade_and_goes_in_only_after_it),
        cmocka_unit_test(having_lost_the_target_he_lies_in_wait_and_opens_fire_when_he_returns),
        cmocka_unit_test(shot_at_in_the_open_he_dodges_aside),
        cmocka_unit_test(he_strikes_a_target_at_arms_length_and_charges_one_when_he_has_no_weapon),
        cmocka_unit_test(he_dives_from_a_near_grenade_even_while_firing_and_lives),
        cmocka_unit_test(he_only_looks_at_a_far_grenade_and_knows_nothing_of_one_behind_him),
        cmocka_unit_test(he_backs_away_from_a_fire_and_does_not_run_back_into_it),
        cmocka_unit_test(on_fire_he_drops_his_weapon_and_later_picks_it_up_with_or_without_an_enemy),
        cmocka_unit_test(one_ally_runs_over_and_pats_out_a_burning_man),
        cmocka_unit_test(finding_a_door_blocked_he_kicks_it_and_then_takes_the_window),
        cmocka_unit_test(a_door_that_is_merely_locked_gives_way_to_the_kick),
        cmocka_unit_test(how_he_takes_a_hit_and_how_he_dies_depend_on_what_he_was_doing),
        cmocka_unit_test(only_the_last_survivor_calls_for_reinforcements),
        cmocka_unit_test(the_assassin_cloaks_lunges_runs_for_hiding_and_comes_again),
        cmocka_unit_test(the_rat_would_like_to_kill_but_can_only_patrol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
