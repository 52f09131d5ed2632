/* The stock guard in small rooms: what a player can and cannot get away with. */
#include "scenarios/rehearsal.h"
#include "support/folder.h"
#include "support/testing.h"

#include <stdio.h>

/* A sentry `s` who faces east, perhaps a second `t` who faces him, a guard `g`, and an intruder `i`. */
typedef struct scene {
    const char *level;
    const char *steps;    /* the intruder's */
    const char *settings; /* of game.scenario */
    const char *guard;    /* more keys of his game.cast */
} scene;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static rehearsal play(scene staged, double seconds)
{
    char text[2048];
    snprintf(text, sizeof text,
             "local game = require 'game'\n"
             "require 'game.common'\n"
             "game.scenario { level = 'level.txt', %s markers = { s = 'sentry', t = 'partner', g = 'guard',\n"
             "  i = 'intruder', x = 'waypoint', y = 'waypoint', ['*'] = 'lamp', ['1'] = 'patrol', ['2'] = 'patrol',\n"
             "  ['3'] = 'patrol', ['4'] = 'outer', ['5'] = 'outer' } }\n"
             "game.thing 'outer' { extends = 'patrol', kind = 'patrol', props = { route = 'outer' } }\n"
             "game.cast 'sentry' { character = 'sentry', names = { 'Sentry' }, body = 'human', team = 'guards',\n"
             "  group = 1, weapon = 'rifle', facing = 'east' }\n"
             "game.cast 'partner' { extends = 'sentry', names = { 'Partner' }, facing = 'west' }\n"
             "game.cast 'guard' { extends = 'sentry', character = 'guard', names = { 'Guard' }, %s }\n"
             "game.cast 'intruder' { names = { 'Intruder' }, body = 'human', team = 'intruders',\n"
             "  items = { grenades = 1 }, fights = { when = 'never' }, steps = { %s } }\n",
             or_empty(staged.settings), or_empty(staged.guard), or_empty(staged.steps));
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "scenario.lua", text);
    folder_write(&folder, "level.txt", staged.level);
    folder_write(&folder, "ai/cast.lua", "require 'wits.guard'\n");
    rehearsal run = rehearsal_start((game_options){.scenario = folder.path, .seed = 1});
    folder_delete(&folder);
    rehearsal_play(&run, seconds);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
    return run;
}

/* Seconds until the sentry reaches a level, or any level for NULL; INFINITY if he does not in half a minute. */
static double time_to(const char *awareness, scene staged)
{
    rehearsal run = play(staged, 30);
    int found = rehearsal_find(&run, 0, "Sentry", "awareness", awareness);
    double time = found == NO_INDEX ? INFINITY : run.log[found].time;
    rehearsal_end(&run);
    return time;
}

static const char crouches[] = "{ 'wait', seconds = 99, stance = 'crouch' }";

/* ---- Sight ---- */

TEST(he_takes_longer_over_someone_farther_off_or_crouching)
{
    double close_by = time_to("combat", (scene){.level = "s.....i"});
    double distant = time_to("combat", (scene){.level = "s...............i"});
    double crouching = time_to("combat", (scene){.level = "s...............i", .steps = crouches});
    assert_true(close_by > 0.5 && close_by + 0.5 < distant && distant + 0.5 < crouching && crouching < 6);
}

TEST(low_cover_hides_someone_who_crouches_and_not_someone_who_stands)
{
    assert_true(isinf(time_to(NULL, (scene){.level = "s.......=i", .steps = crouches})));
    assert_true(time_to("combat", (scene){.level = "s.......=i"}) < 5);
}

TEST(darkness_hides_someone_until_he_is_lit_or_at_arms_length)
{
    const char *night = "ambient_light = 0,";
    assert_true(isinf(time_to(NULL, (scene){.level = "s.......i", .settings = night})));
    assert_true(time_to("combat", (scene){.level = "s.......i*", .settings = night}) < 4);
    assert_true(time_to("combat", (scene){.level = "s.i", .settings = night}) < 2);
}

TEST(the_corner_of_his_eye_makes_him_turn_and_his_back_is_blind)
{
    assert_true(time_to("suspicious", (scene){.level = "s..\n.\n.\n.\n.i"}) < 4);
    assert_true(isinf(time_to(NULL, (scene){.level = "is.."})));
}

TEST(a_harder_difficulty_sees_sooner_and_farther)
{
    const char *settings[] = {"difficulty = 'hard',", "difficulty = 'normal',", "difficulty = 'easy',"};
    double times[3];
    for (int i = 0; i < 3; i++)
        times[i] = time_to("combat", (scene){.level = "s...........i", .settings = settings[i]});
    assert_true(times[0] + 0.3 < times[1] && times[1] + 0.3 < times[2] && times[2] < 6);
    const char *distant = "s...........................i";
    assert_true(time_to("combat", (scene){.level = distant, .settings = settings[0]}) < 6);
    assert_true(isinf(time_to(NULL, (scene){.level = distant, .settings = settings[1]})));
}

TEST(asked_why_he_gives_his_meter_his_awareness_and_what_he_half_saw)
{
    rehearsal run = play((scene){.level = "is.."}, 1);
    assert_null(strstr(wits_why(run.play->ai, rehearsal_body(&run, "Sentry")->id), "awareness"));
    rehearsal_end(&run);
    run = play((scene){.level = "s...............i"}, 1.6);
    const char *why = wits_why(run.play->ai, rehearsal_body(&run, "Sentry")->id);
    assert_contains(why, "His awareness is suspicious, with the alarm at ");
    assert_contains(why, "meter for Intruder: ");
    assert_contains(why, "glimpse at (16.5, 0.5, 0.0): ");
    rehearsal_end(&run);
}

/* ---- Hearing ---- */

#define NEXT_ROOM(door)                                                                                                \
    "........#.......\n"                                                                                               \
    "..x....." door "....s..\n"                                                                                        \
    "........#.......\n"                                                                                               \
    "i.......#.......\n"

TEST(a_closed_door_muffles_a_lure_that_an_open_one_lets_through)
{
    const char *lure = "{ 'throw_lure', at = 'x' }, { 'leave' }";
    assert_true(time_to("suspicious", (scene){.level = NEXT_ROOM("/"), .steps = lure}) < 2);
    assert_true(isinf(time_to(NULL, (scene){.level = NEXT_ROOM("+"), .steps = lure})));
}

TEST(a_grenade_behind_a_wall_means_nothing_to_him_until_it_goes_off)
{
    const char *grenade = "{ 'throw_grenade', at = 'x' }, { 'leave' }";
    rehearsal run = play((scene){.level = "......./...\n.......#...\n.......#...\n.......#...\n.......#...\n"
                                          "i.....x#s..\n",
                                 .steps = grenade},
                         10);
    int blast = rehearsal_expect(&run, 0, NULL, "ending", "grenade");
    assert_true(rehearsal_expect(&run, 0, "Sentry", "awareness", NULL) > blast);
    assert_true(rehearsal_expect(&run, 0, "Sentry", "move", NULL) > blast);
    rehearsal_expect(&run, blast, "Sentry", "awareness", "alert");
    rehearsal_end(&run);
}

/* ---- Clues ---- */

TEST(he_shuts_a_door_that_the_intruder_left_open)
{
    rehearsal run = play((scene){.level = "...................#....\n"
                                          "s..................+...i\n"
                                          "...................#....\n",
                                 .steps = "{ 'use', thing = 'door' }, { 'leave' }",
                                 .settings = "ambient_light = 0.1,"},
                         40);
    int remark = rehearsal_expect(&run, 0, "Sentry", "bark", "saw_change");
    rehearsal_expect(&run, remark, "Sentry", "landed", "close_door");
    assert_true(point_distance(rehearsal_body(&run, "Sentry")->position, (point){0.5, 1.5}) < 0.5);
    rehearsal_end(&run);
}

TEST(he_gives_up_on_a_noise_that_he_cannot_reach)
{
    rehearsal run =
        play((scene){.level = "i..x.~..s..\n.....~.....\n", .steps = "{ 'throw_lure', at = 'x' }, { 'leave' }"}, 30);
    int roused = rehearsal_expect(&run, 0, "Sentry", "goal", "look_into");
    rehearsal_expect(&run, roused, "Sentry", "awareness", "calm");
    assert_int_equal(rehearsal_count(&run, 0, "Sentry", "goal", "look_into"), 1);
    rehearsal_end(&run);
}

TEST(he_who_waits_does_not_know_that_his_colleague_was_taken_down_out_of_sight)
{
    rehearsal run = play((scene){.level = "s..t......#....\n"
                                          "..........#....\n"
                                          "........../....\n"
                                          "..........#....\n"
                                          "..........#x..i\n",
                                 .steps = "{ 'wait', seconds = 1 }, { 'throw_lure', at = 'x' }, { 'leave' }"},
                         9);
    int asked = rehearsal_expect(&run, 0, NULL, "bark", "confer");
    const char *waiter = run.log[rehearsal_expect(&run, 0, NULL, "action_start", "stand_by")].who;
    body *goer = rehearsal_body(&run, run.log[asked].who);
    goer->position = (point){14.5, 0.5};
    int killed = run.count;
    game_hurt(run.play, (int)(goer - run.play->bodies), 1000, NULL, NO_INDEX);
    rehearsal_play(&run, 60);
    int missed = rehearsal_expect(&run, killed, waiter, "bark", "ally_missing");
    assert_true(rehearsal_expect(&run, killed, waiter, "move", NULL) > missed);
    rehearsal_end(&run);
}

/* ---- Duty ---- */

TEST(he_keeps_to_his_own_route_and_passes_over_a_point_that_he_cannot_reach)
{
    const char *yard = "g.1....3..#2\n..4....5..##\n";
    rehearsal run = play((scene){.level = yard}, 40);
    assert_true(rehearsal_count(&run, 0, "Guard", "action_start", "walk_round") >= 6);
    for (int i = 0, at = 0; i < 6; i++) {
        char point_name[NAME_SIZE];
        snprintf(point_name, sizeof point_name, "patrol_%d", i % 3 + 1);
        at = rehearsal_expect(&run, at + 1, "Guard", "action_start", "walk_round");
        assert_string_equal(run.log[at].about, point_name);
    }
    rehearsal_end(&run);

    run = play((scene){.level = yard, .guard = "vars = { route = 'outer' }"}, 30);
    for (int i = 0, at = 0; i < 4; i++) {
        at = rehearsal_expect(&run, at + 1, "Guard", "action_start", "walk_round");
        assert_string_equal(run.log[at].about, i % 2 ? "outer_2" : "outer_1");
    }
    rehearsal_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(he_takes_longer_over_someone_farther_off_or_crouching),
        cmocka_unit_test(low_cover_hides_someone_who_crouches_and_not_someone_who_stands),
        cmocka_unit_test(darkness_hides_someone_until_he_is_lit_or_at_arms_length),
        cmocka_unit_test(the_corner_of_his_eye_makes_him_turn_and_his_back_is_blind),
        cmocka_unit_test(a_harder_difficulty_sees_sooner_and_farther),
        cmocka_unit_test(asked_why_he_gives_his_meter_his_awareness_and_what_he_half_saw),
        cmocka_unit_test(a_closed_door_muffles_a_lure_that_an_open_one_lets_through),
        cmocka_unit_test(a_grenade_behind_a_wall_means_nothing_to_him_until_it_goes_off),
        cmocka_unit_test(he_shuts_a_door_that_the_intruder_left_open),
        cmocka_unit_test(he_gives_up_on_a_noise_that_he_cannot_reach),
        cmocka_unit_test(he_who_waits_does_not_know_that_his_colleague_was_taken_down_out_of_sight),
        cmocka_unit_test(he_keeps_to_his_own_route_and_passes_over_a_point_that_he_cannot_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
