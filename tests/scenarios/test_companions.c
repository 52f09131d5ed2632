/* The stock companion: each behaviour in a small level of its own, and all of them in examples/horde. */
#include "scenarios/rehearsal.h"
#include "support/folder.h"
#include "support/testing.h"

#include <stdio.h>

/* A safe room, a street with a locked shed, and a walled-in spot. */
static const char street[] = "##############################################################\n"
                             "#.......#....................................................#\n"
                             "#.c.....#........a...........................................#\n"
                             "#h..p...+.b................................................f.#\n"
                             "#.c.....#....................................................#\n"
                             "#..c....#...##%##..###.......................................#\n"
                             "#.......#...#...#..#x#.......................................#\n"
                             "##############################################################\n";

static const char *const companions[] = {"Ash", "Bea", "Cal"};
enum {
    COMPANIONS = 3
};

/* `more` is further rules, in which `player` and `companion` are the two casts' tables. */
static rehearsal start(const char *steps, const char *more)
{
    char rules[4096];
    snprintf(
        rules, sizeof rules,
        "local game = require 'game'\nrequire 'game.common'\n"
        "game.scenario { level = 'level.txt', ticks_per_second = 20, markers = { p = 'player', c = 'companion',\n"
        "  a = 'waypoint', b = 'waypoint', f = 'waypoint', h = 'waypoint', x = 'waypoint' } }\n"
        "game.body 'human' { extends = 'human', downed = 'downed', downed_health = 60 }\n"
        "game.body 'quick' { extends = 'human', speed = 1.2 }\n"
        "game.body 'frail' { health = 20, stance = 'stand', pace = 'walk' }\n"
        "game.body 'immortal' { extends = 'frail', health = 1e9 }\n"
        "game.cast 'zombie' { body = 'frail', team = 'dead' }\n"
        "game.cast 'statue' { body = 'immortal', team = 'dead' }\n"
        "local player = { names = { 'Player' }, body = 'human', team = 'living', weapon = 'rifle', facing = 'east',\n"
        "  items = { clips = 3 }, props = { leader = true }, beacon = { memory = 'teammate' }, steps = { %s } }\n"
        "local companion = { names = { 'Ash', 'Bea', 'Cal' }, character = 'companion', body = 'quick',\n"
        "  team = 'living', weapon = 'rifle', items = { clips = 9 }, beacon = player.beacon }\n"
        "%s\ngame.cast 'player' (player)\ngame.cast 'companion' (companion)\n",
        steps, more);
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "level.txt", street);
    folder_write(&folder, "ai/main.lua", "require 'wits.companion'\n");
    folder_write(&folder, "scenario.lua", rules);
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .seed = 1});
    folder_delete(&folder);
    return run;
}

static void finish(rehearsal *run)
{
    int error = rehearsal_find(run, 0, NULL, "error", NULL);
    assert_string_equal(error == NO_INDEX ? "" : run->log[error].detail, "");
    rehearsal_end(run);
}

static double metres_to(const rehearsal *run, const char *name, point spot)
{
    return point_distance(rehearsal_body(run, name)->position, spot);
}

static void assert_all_are_with_the_player(const rehearsal *run)
{
    for (int i = 0; i < COMPANIONS; i++)
        assert_true(metres_to(run, companions[i], rehearsal_body(run, "Player")->position) <= 5);
}

static void spawn(rehearsal *run, const char *cast, point at)
{
    assert_int_not_equal(game_spawn_body(run->play, scenario_find(run->play->rules, RULE_CAST, cast), at, at),
                         NO_INDEX);
}

static void put(rehearsal *run, const char *name, point at)
{
    body *someone = rehearsal_body(run, name);
    someone->position = at;
    wits_set_pose(run->play->ai, someone->id, point_raised(at, 0), point_raised(someone->facing, 0));
}

static void hurt(rehearsal *run, const char *name, double amount)
{
    game_hurt(run->play, game_body_named(run->play, name), amount, NULL, NO_INDEX);
}

static int carried(const rehearsal *run, const char *name, const char *item)
{
    return rehearsal_body(run, name)->items[scenario_find(run->play->rules, RULE_ITEM, item)];
}

static void assert_they_kill_a_zombie_at(rehearsal *run, point at)
{
    int before = run->count;
    spawn(run, "zombie", at);
    rehearsal_play(run, 5);
    const char *killer = run->log[rehearsal_expect(run, before, NULL, "death", NULL)].about;
    rehearsal_expect(run, before, killer, "goal", "defend");
}

/* ---- Following and defending ---- */

TEST(they_defend_inside_the_safe_room_and_outside_it_however_the_player_left)
{
    static const char *const exits[] = {
        "{ 'wait', seconds = 6 }, { 'sneak', to = 'a' }",
        "{ 'wait', seconds = 6 }, { 'fire', at = 'b' }, { 'run', to = 'b' }, { 'fire', at = 'f' }, { 'run', to = 'a' }",
        "{ 'wait', seconds = 6 }, { 'run', to = 'b' }, { 'use', thing = 'door', animation = 'close_door' }, { 'run', "
        "to = 'a' }",
    };
    for (size_t i = 0; i < sizeof exits / sizeof *exits; i++) {
        rehearsal run = start(exits[i], "");
        assert_they_kill_a_zombie_at(&run, (point){7.5, 6.5});
        rehearsal_play(&run, 20);
        assert_true(metres_to(&run, "Player", (point){17.5, 2.5}) < 1.5);
        assert_all_are_with_the_player(&run);
        assert_they_kill_a_zombie_at(&run, (point){23.5, 1.5});
        finish(&run);
    }
}

TEST(they_follow_him_back_into_the_safe_room_and_out_again)
{
    rehearsal run = start("{ 'run', to = 'a' }, { 'wait', seconds = 4 }, { 'run', to = 'h' }, { 'wait', seconds = 12 },"
                          "{ 'run', to = 'f' }",
                          "");
    rehearsal_play(&run, 17);
    for (int i = 0; i < COMPANIONS; i++)
        assert_true(rehearsal_body(&run, companions[i])->position.x < 8);
    assert_they_kill_a_zombie_at(&run, (point){7.5, 6.5});
    rehearsal_play(&run, 20);
    assert_true(rehearsal_body(&run, "Player")->position.x > 55);
    assert_all_are_with_the_player(&run);
    finish(&run);
}

TEST(he_says_when_there_is_no_way_to_the_player)
{
    rehearsal run = start("", "");
    put(&run, "Ash", (point){20.5, 6.5});
    rehearsal_play(&run, 3);
    rehearsal_expect(&run, 0, "Ash", "bark", "cut_off");
    finish(&run);
}

TEST(by_sight_alone_they_follow_too)
{
    rehearsal run =
        start("{ 'wait', seconds = 1 }, { 'walk', to = 'f' }", "player.beacon, companion.beacon = nil, nil");
    rehearsal_play(&run, 45);
    assert_true(rehearsal_body(&run, "Player")->position.x > 55);
    assert_all_are_with_the_player(&run);
    finish(&run);
}

TEST(a_fight_that_cannot_be_won_does_not_keep_them_from_the_player)
{
    rehearsal run = start("{ 'wait', seconds = 3 }, { 'run', to = 'f' }", "");
    spawn(&run, "statue", (point){1.5, 1.5});
    rehearsal_play(&run, 25);
    rehearsal_expect(&run, rehearsal_expect(&run, 0, "Ash", "goal", "defend"), "Ash", "goal", "catch_up");
    assert_all_are_with_the_player(&run);
    finish(&run);
}

/* ---- Making way ---- */

TEST(he_steps_out_of_the_line_of_fire_and_stays_out)
{
    rehearsal run = start("", "");
    put(&run, "Ash", (point){6.5, 3.5});
    rehearsal_play(&run, 2);
    rehearsal_expect(&run, 0, "Ash", "goal", "make_way");
    int settled = run.count;
    rehearsal_play(&run, 10);
    point at = rehearsal_body(&run, "Ash")->position;
    assert_true(at.x < 4.5 || fabs(at.y - 3.5) >= 0.8);
    assert_int_equal(rehearsal_count(&run, settled, NULL, "move", NULL), 0);
    finish(&run);
}

TEST(he_leaves_a_doorway_that_the_player_is_near)
{
    const point doorway = {8.5, 3.5};
    rehearsal run = start("", "player.facing = 'north'");
    put(&run, "Ash", (point){7.6, 3.5});
    rehearsal_play(&run, 3);
    rehearsal_expect(&run, 0, "Ash", "goal", "make_way");
    assert_true(metres_to(&run, "Ash", doorway) > 1.2);
    finish(&run);
}

/* ---- Aid ---- */

TEST(one_of_them_revives_the_player_and_one_revives_a_companion_far_behind)
{
    rehearsal run = start("{ 'wait', seconds = 8 }, { 'run', to = 'f' }", "");
    hurt(&run, "Player", 100);
    rehearsal_play(&run, 6);
    assert_false(body_is_down(run.play, rehearsal_body(&run, "Player")));
    assert_int_equal(rehearsal_count(&run, 0, NULL, "animate", "revive"), 1);
    rehearsal_play(&run, 25);
    put(&run, "Cal", (point){2.5, 2.5});
    hurt(&run, "Cal", 100);
    rehearsal_play(&run, 35);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "landed", "revive"), 2);
    assert_all_are_with_the_player(&run);
    finish(&run);
}

TEST(two_who_fall_while_helping_each_other_are_revived_by_the_third)
{
    rehearsal run = start("{ 'order', what = 'hold' }", "");
    put(&run, "Ash", (point){20.5, 1.5});
    put(&run, "Bea", (point){21.2, 1.5});
    put(&run, "Cal", (point){2.5, 6.5});
    hurt(&run, "Cal", 100);
    hurt(&run, "Bea", 100);
    while (body_is_down(run.play, rehearsal_body(&run, "Bea")) && run.play->time < 5)
        rehearsal_step(&run);
    hurt(&run, "Ash", 100);
    rehearsal_play(&run, 1.5);
    hurt(&run, "Bea", 100);
    rehearsal_expect(&run, rehearsal_expect(&run, 0, "Ash", "landed", "revive"), "Bea", "animate", "revive");
    rehearsal_body(&run, "Cal")->condition[scenario_find(run.play->rules, RULE_CONDITION, "downed")].ends_at = 0;
    rehearsal_play(&run, 20);
    rehearsal_expect(&run, 0, "Cal", "action_start", "take_over_reviving");
    for (int i = 0; i < COMPANIONS; i++)
        assert_false(body_is_down(run.play, rehearsal_body(&run, companions[i])));
    finish(&run);
}

TEST(one_medkit_is_spent_on_the_hurt_player_and_one_on_himself)
{
    rehearsal run = start("", "companion.items.medkits = 1");
    hurt(&run, "Player", 70);
    rehearsal_play(&run, 10);
    assert_true(rehearsal_body(&run, "Player")->health == 90);
    assert_int_equal(
        carried(&run, "Ash", "medkits") + carried(&run, "Bea", "medkits") + carried(&run, "Cal", "medkits"), 2);
    const char *patient = carried(&run, "Ash", "medkits") ? "Ash" : "Bea";
    hurt(&run, patient, 70);
    rehearsal_play(&run, 10);
    assert_true(rehearsal_body(&run, patient)->health == 90);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "landed", "heal"), 2);
    finish(&run);
}

TEST(a_player_who_keeps_running_is_caught_up_with_and_healed)
{
    rehearsal run = start("{ 'run', to = 'f' }, { 'run', to = 'h' }, { 'repeat' }", "companion.items.medkits = 1");
    rehearsal_play(&run, 3);
    hurt(&run, "Player", 70);
    rehearsal_play(&run, 15);
    assert_true(rehearsal_body(&run, "Player")->health == 90);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "animate", "heal"), 1);
    finish(&run);
}

TEST(they_share_what_the_player_lacks_once_and_pass_nothing_back_and_forth)
{
    rehearsal run = start("", "player.items.clips, companion.items.pills = 0, 1");
    for (int i = 0; i < COMPANIONS; i++)
        hurt(&run, companions[i], 50);
    hurt(&run, "Player", 50);
    rehearsal_play(&run, 20);
    assert_int_equal(carried(&run, "Player", "clips"), 1);
    assert_int_equal(carried(&run, "Player", "pills"), 1);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "landed", "give_clips"), 1);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "landed", "give_pills"), 1);
    finish(&run);
}

TEST(a_medkit_on_the_floor_is_picked_up_by_one_of_them)
{
    rehearsal run = start("", "");
    game_spawn_thing(run.play, scenario_find(run.play->rules, RULE_THING, "medkit"), (point){6.5, 6.5});
    rehearsal_play(&run, 5);
    assert_int_equal(
        carried(&run, "Ash", "medkits") + carried(&run, "Bea", "medkits") + carried(&run, "Cal", "medkits"), 1);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "action_start", "collect"), 1);
    finish(&run);
}

/* ---- Orders ---- */

TEST(he_goes_where_he_is_sent_stays_there_and_comes_when_called)
{
    rehearsal run = start("{ 'order', what = 'go_there', who = 'Ash', at = 'a' }, { 'wait', seconds = 15 },"
                          "{ 'order', what = 'follow' }",
                          "");
    rehearsal_play(&run, 14);
    rehearsal_expect(&run, rehearsal_expect(&run, 0, "Ash", "bark", "will_do"), "Ash", "custom", "order_done");
    assert_true(metres_to(&run, "Ash", (point){17.5, 2.5}) < 1);
    assert_int_equal(rehearsal_count(&run, 0, "Bea", "custom", NULL), 0);
    rehearsal_play(&run, 8);
    assert_all_are_with_the_player(&run);
    finish(&run);
}

TEST(he_holds_and_defends_until_the_player_is_too_far_and_then_says_so_and_comes)
{
    rehearsal run = start("{ 'order', what = 'hold', who = 'Ash' }, { 'run', to = 'a' }, { 'wait', seconds = 10 },"
                          "{ 'run', to = 'f' }",
                          "");
    point post = rehearsal_body(&run, "Ash")->position;
    rehearsal_play(&run, 6);
    assert_they_kill_a_zombie_at(&run, (point){2.5, 6.5});
    assert_true(metres_to(&run, "Ash", post) < 1);
    rehearsal_play(&run, 25);
    assert_contains(run.log[rehearsal_expect(&run, 0, "Ash", "bark", "cannot")].detail, "Wait up");
    assert_all_are_with_the_player(&run);
    finish(&run);
}

#define AT_THE_SHED "{ 'run', to = 'a' }, { 'wait', seconds = 2 }, "
#define BREAK_IT "{ 'order', what = 'break_door', who = 'Bea', at = 'door@14,5' }, { 'wait', seconds = 6 }, "

TEST(he_breaks_the_locked_door_that_he_is_shown)
{
    rehearsal run = start(AT_THE_SHED BREAK_IT, "");
    rehearsal_play(&run, 12);
    rehearsal_expect(&run, rehearsal_expect(&run, 0, "Bea", "landed", "kick_door"), "Bea", "custom", "order_done");
    assert_int_equal(wits_grid_terrain(run.play->grid, wits_cell_of(14, 5)), WITS_TERRAIN_OPEN_DOOR);
    finish(&run);
}

TEST(he_says_why_he_cannot_and_goes_on_following)
{
    static const struct {
        const char *steps, *rules, *words;
    } cases[] = {
        {AT_THE_SHED "{ 'order', what = 'go_there', who = 'Bea', at = 'x' },", "", "I can't get there."},
        {"{ 'wait', seconds = 1 }, { 'order', what = 'go_there', who = 'Bea', at = 'f' },", "", "too far"},
        {"{ 'order', what = 'dance', who = 'Bea' },", "", "I can't do that."},
        {"{ 'order', what = 'break_door', who = 'Bea', at = 'a' },", "", "What door?"},
        {AT_THE_SHED BREAK_IT BREAK_IT, "", "already open"},
        {AT_THE_SHED BREAK_IT, "game.animation 'kick_door' { seconds = 1, effects = { { 'fail', reason = 'steel' } } }",
         "won't budge"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char steps[1024];
        snprintf(steps, sizeof steps, "%s { 'wait', seconds = 2 }, { 'run', to = 'f' }", cases[i].steps);
        rehearsal run = start(steps, cases[i].rules);
        rehearsal_play(&run, 40);
        assert_contains(run.log[rehearsal_expect(&run, 0, "Bea", "bark", "cannot")].detail, cases[i].words);
        assert_int_equal(rehearsal_count(&run, 0, "Bea", "custom", "order_refused"), 1);
        assert_all_are_with_the_player(&run);
        finish(&run);
    }
}

TEST(one_who_is_down_refuses_to_go_anywhere)
{
    rehearsal run = start("{ 'wait', seconds = 0.5 }, { 'order', what = 'go_there', who = 'Cal', at = 'a' }", "");
    hurt(&run, "Cal", 100);
    rehearsal_play(&run, 2);
    assert_contains(run.log[rehearsal_expect(&run, 0, "Cal", "bark", "cannot")].detail, "I'm down");
    finish(&run);
}

TEST(one_who_is_knocked_down_on_the_way_goes_on_when_he_is_up)
{
    rehearsal run = start("{ 'order', what = 'go_there', who = 'Ash', at = 'a' }", "");
    rehearsal_play(&run, 1);
    hurt(&run, "Ash", 100);
    rehearsal_play(&run, 12);
    rehearsal_expect(&run, rehearsal_expect(&run, 0, "Ash", "cured", "downed"), "Ash", "custom", "order_done");
    assert_int_equal(rehearsal_count(&run, 0, "Ash", "custom", "order_refused"), 0);
    finish(&run);
}

/* ---- The horde ---- */

/* The longest that any companion was over 15 m from the player on foot, while nobody was down. */
static double play_horde(game *play)
{
    const body *player = &play->bodies[game_body_named(play, "Player")];
    const body *friends[COMPANIONS];
    double near_at[COMPANIONS] = {0};
    double longest = 0;
    for (int i = 0; i < COMPANIONS; i++)
        friends[i] = &play->bodies[game_body_named(play, companions[i])];
    while (!game_is_over(play) && player->life == BODY_ALIVE) {
        assert_true(game_step(play));
        bool is_anyone_down = false;
        for (int i = 0; i < COMPANIONS; i++)
            is_anyone_down |= body_is_down(play, friends[i]);
        for (int i = 0; i < COMPANIONS && play->tick % 10 == 0; i++) {
            if (is_anyone_down || friends[i]->life != BODY_ALIVE ||
                wits_grid_path_cost(play->grid, point_raised(friends[i]->position, 0),
                                    point_raised(player->position, 0)) <= 15)
                near_at[i] = play->time;
            longest = fmax(longest, play->time - near_at[i]);
        }
    }
    return longest;
}

TEST(the_horde_ends_with_the_player_and_does_not_leave_them_waiting)
{
    rehearsal run = rehearsal_start((game_options){.scenario = "examples/horde", .seed = 1});
    hurt(&run, "Player", 100);
    hurt(&run, "Player", 100);
    rehearsal_play(&run, 2);
    assert_true(game_is_over(run.play));
    finish(&run);
}

TEST(in_the_horde_nobody_is_left_behind_on_any_seed)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        wits_error error;
        game *play = game_create(&(game_options){.scenario = "examples/horde", .seed = seed}, &error);
        assert_non_null(play);
        double longest = play_horde(play);
        int living = 0;
        for (int i = 0; i < play->body_count; i++)
            living += play->bodies[i].life == BODY_ALIVE && cast_of(play, &play->bodies[i])->player;
        if (longest > 20 || living == 0 || play->route.arrived != living)
            fail_msg("seed %d: %d of %d arrived, and one was away for %.1f s", (int)seed, play->route.arrived, living,
                     longest);
        game_destroy(play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_defend_inside_the_safe_room_and_outside_it_however_the_player_left),
        cmocka_unit_test(they_follow_him_back_into_the_safe_room_and_out_again),
        cmocka_unit_test(he_says_when_there_is_no_way_to_the_player),
        cmocka_unit_test(by_sight_alone_they_follow_too),
        cmocka_unit_test(a_fight_that_cannot_be_won_does_not_keep_them_from_the_player),
        cmocka_unit_test(he_steps_out_of_the_line_of_fire_and_stays_out),
        cmocka_unit_test(he_leaves_a_doorway_that_the_player_is_near),
        cmocka_unit_test(one_of_them_revives_the_player_and_one_revives_a_companion_far_behind),
        cmocka_unit_test(two_who_fall_while_helping_each_other_are_revived_by_the_third),
        cmocka_unit_test(one_medkit_is_spent_on_the_hurt_player_and_one_on_himself),
        cmocka_unit_test(a_player_who_keeps_running_is_caught_up_with_and_healed),
        cmocka_unit_test(they_share_what_the_player_lacks_once_and_pass_nothing_back_and_forth),
        cmocka_unit_test(a_medkit_on_the_floor_is_picked_up_by_one_of_them),
        cmocka_unit_test(he_goes_where_he_is_sent_stays_there_and_comes_when_called),
        cmocka_unit_test(he_holds_and_defends_until_the_player_is_too_far_and_then_says_so_and_comes),
        cmocka_unit_test(he_breaks_the_locked_door_that_he_is_shown),
        cmocka_unit_test(he_says_why_he_cannot_and_goes_on_following),
        cmocka_unit_test(one_who_is_down_refuses_to_go_anywhere),
        cmocka_unit_test(one_who_is_knocked_down_on_the_way_goes_on_when_he_is_up),
        cmocka_unit_test(the_horde_ends_with_the_player_and_does_not_leave_them_waiting),
        cmocka_unit_test(in_the_horde_nobody_is_left_behind_on_any_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
