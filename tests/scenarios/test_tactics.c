/* The stock tactics, each played out in the playground and asserted from the events. */
#include "scenarios/rehearsal.h"
#include "support/folder.h"
#include "support/testing.h"

#include <stdio.h>

static scratch_folder folder;
static rehearsal run;

static const char rules[] =
    "local game = require 'game.common'\n"
    "game.scenario { level = 'level.txt', cover = 'cover', rooms = 'room', chokepoints = 'chokepoint',\n"
    "  markers = { s = 'soldier', e = 'enemy' } }\n"
    "game.body 'dummy' { extends = 'human', health = math.huge }\n"
    "game.cast 'enemy' { body = 'dummy', team = 'blue', names = { 'Enemy' } }\n"
    "game.cast 'soldier' { character = 'drilled', body = 'human', team = 'red', facing = 'east', weapon = 'rifle',\n"
    "  items = { clips = 9, grenades = %d }, names = { 'A', 'B', 'C', 'D' } }\n";

static const char yard[] = "##############################\n"
                           "#............................#\n"
                           "#......=........=............#\n"
                           "#..s.........................#\n"
                           "#............................#\n"
                           "#..s...=........=.....=e.....#\n"
                           "#............................#\n"
                           "#..s.........................#\n"
                           "#......=........=............#\n"
                           "#............................#\n"
                           "##############################\n";

static const char hall[] = "........................................\n"
                           "........................................\n"
                           "..s.....................................\n"
                           ".s......................................\n"
                           "....s...................................\n"
                           "..s.....................................\n"
                           "........................................\n";

/* Four rooms in a row, and two closed cells that nobody can see into or reach. */
static const char offices[] = "#####################################\n"
                              "#........#........#........#........#\n"
                              "#.s......#........#........#........#\n"
                              "#.s......#........#........#........#\n"
                              "#............e......................#\n"
                              "#.s......#........#........#........#\n"
                              "#.s......#........#........#........#\n"
                              "#........#........#........#........#\n"
                              "#####################################\n"
                              "#.#################################.#\n"
                              "#####################################\n";

/* The soldiers know the one tactic, so that nothing else explains what they do. */
static void start(const char *level_text, const char *tactic, int grenades, uint64_t seed)
{
    char text[2048];
    folder_create(&folder);
    folder_write(&folder, "level.txt", level_text);
    snprintf(text, sizeof text, rules, grenades);
    folder_write(&folder, "scenario.lua", text);
    snprintf(text, sizeof text,
             "local wits = require 'wits'\nrequire 'wits.tactics'\n"
             "wits.character 'drilled' { extends = 'soldier', tactics = { '%s' }, goals = { 'squad_orders' },\n"
             "  actions = { 'squad_drills' }, barks = { 'squad' } }\n",
             tactic);
    folder_write(&folder, "ai/main.lua", text);
    run = rehearsal_start((game_options){.scenario = folder.path, .seed = seed});
}

static void finish(void)
{
    assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
    rehearsal_end(&run);
    folder_delete(&folder);
}

/* Plays until there is such an entry from `from` on, which has to be within a minute. */
static int play_until(int from, const char *who, const char *type, const char *name)
{
    for (int seen = from; run.play->time < 60 && rehearsal_find(&run, seen, who, type, name) == NO_INDEX;) {
        seen = run.count;
        rehearsal_step(&run);
    }
    return rehearsal_expect(&run, from, who, type, name);
}

static point position_of(const char *name)
{
    return rehearsal_body(&run, name)->position;
}

static void whisk_enemy_to(point hideout)
{
    body *enemy = rehearsal_body(&run, "Enemy");
    enemy->position = hideout;
    wits_set_pose(run.play->ai, enemy->id, point_raised(hideout, 0), wits_vec(1, 0, 0));
}

/* Plays a mover's order out, and holds that it was done while someone else, the gunner, fired. */
static const char *assert_moves_under_fire(int called, const char *order)
{
    const char *gunner = run.log[rehearsal_expect(&run, called, NULL, "order", "lay_fire")].who;
    int ordered = play_until(called, NULL, "order", order);
    const char *mover = run.log[ordered].who;
    int arrived = play_until(ordered, mover, "order_stop", order);
    assert_string_not_equal(mover, gunner);
    assert_string_equal(run.log[arrived].detail, "done");
    assert_in_range(rehearsal_expect(&run, ordered, gunner, "shot", NULL), ordered, arrived);
    return mover;
}

static bool is_hidden_when_crouching(const char *name)
{
    return !wits_grid_ray_is_clear(run.play->grid, WITS_RAY_SIGHT, point_raised(position_of("Enemy"), 1.5),
                                   point_raised(position_of(name), 0.9));
}

TEST(get_to_cover_has_one_fire_while_the_others_reach_cover_of_their_own)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        start(yard, "get_to_cover", 0, seed);
        int called = play_until(0, NULL, "tactic", "get_to_cover");
        assert_int_equal(rehearsal_count(&run, called, NULL, "order", "lay_fire"), 1);
        assert_moves_under_fire(called, "run_for_cover");
        assert_string_equal(run.log[play_until(called, NULL, "tactic_stop", NULL)].detail, "done");
        rehearsal_expect(&run, called, NULL, "bark", NULL);
        int first = rehearsal_expect(&run, called, NULL, "order", "run_for_cover");
        int second = rehearsal_expect(&run, first + 1, NULL, "order", "run_for_cover");
        assert_true(is_hidden_when_crouching(run.log[first].who) && is_hidden_when_crouching(run.log[second].who));
        assert_true(point_distance(position_of(run.log[first].who), position_of(run.log[second].who)) > 2);
        finish();
    }
}

TEST(advance_cover_has_one_fire_while_others_reach_cover_nearer_the_enemy)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        start(yard, "advance_cover", 0, seed);
        const char *mover = assert_moves_under_fire(play_until(0, NULL, "tactic", "advance_cover"), "move_up");
        assert_true(point_distance(position_of(mover), position_of("Enemy")) < 10);
        assert_true(is_hidden_when_crouching(mover));
        finish();
    }
}

TEST(a_gunner_dives_from_a_grenade_in_the_middle_of_his_order)
{
    start(yard, "base_of_fire", 0, 1);
    int firing = play_until(play_until(0, "B", "action_start", "covering_fire"), "B", "shot", NULL);
    point at = position_of("B");
    game_spawn_thing(run.play, scenario_find(run.play->rules, RULE_THING, "grenade"), (point){at.x + 1.5, at.y});
    int dived = play_until(firing, "B", "action_start", "dive");
    assert_true(run.log[dived].time - run.log[firing].time < 1);
    assert_contains(run.log[rehearsal_expect(&run, firing, "B", "goal_stop", "lay_fire")].detail, "avoid_danger");
    play_until(dived, "B", "action_start", "covering_fire");
    finish();
}

TEST(flush_out_throws_one_grenade_at_a_camper_while_the_rest_cover_it)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        start(yard, "flush_out", 1, seed);
        int called = play_until(0, NULL, "tactic", "flush_out");
        const char *thrower = run.log[rehearsal_expect(&run, called, NULL, "order", "flush")].who;
        assert_string_not_equal(run.log[rehearsal_expect(&run, called, NULL, "order", "lay_fire")].who, thrower);
        assert_string_equal(run.log[play_until(called, thrower, "order_stop", "flush")].detail, "done");
        assert_string_equal(run.log[play_until(called, "Enemy", "hit", "blast")].about, thrower);
        assert_int_equal(rehearsal_count(&run, 0, NULL, "landed", "throw_grenade"), 1);
        finish();
    }
}

TEST(orderly_advance_is_a_file_in_which_each_watches_a_different_side)
{
    static const char *const names[] = {"A", "B", "C", "D"};
    start(hall, "orderly_advance", 0, 1);
    wits_noise_def shot = wits_default_noise_def();
    shot.kind = "shot";
    shot.radius = 200;
    shot.position = wits_vec(34.5, 4.5, 0);
    wits_noise(run.play->ai, &shot);
    int called = play_until(0, NULL, "tactic", "orderly_advance");
    assert_int_equal(rehearsal_count(&run, called, NULL, "order", "lead_file"), 1);
    assert_int_equal(rehearsal_count(&run, called, NULL, "order", "keep_in_file"), 3);
    rehearsal_play(&run, 5.5);
    for (int i = 0; i < 4; i++) {
        const body *one = rehearsal_body(&run, names[i]);
        assert_near(one->position.y, 4.5, 1);
        assert_true(one->position.x > 10);
        for (int j = 0; j < i; j++) {
            assert_true(fabs(one->position.x - position_of(names[j]).x) > 1);
            assert_true(point_dot(one->facing, rehearsal_body(&run, names[j])->facing) < 0.5);
        }
    }
    assert_string_equal(run.log[play_until(called, NULL, "tactic_stop", NULL)].detail, "done");
    rehearsal_expect(&run, called, NULL, "bark", "moving_out");
    finish();
}

static bool someone_guards_a_doorway(void)
{
    bool found = false;
    for (int i = 0; i < run.play->events.count; i++) {
        const wits_event *event = run.play->events.items[i];
        const char *name = event->type == WITS_EVENT_MOVE ? game_name_of(run.play, event->object) : NULL;
        found |= name && strncmp(name, "chokepoint", strlen("chokepoint")) == 0;
    }
    return found;
}

/* The enemy is seen in the second room, and then is in `hideout`. Returns a digest of where the soldiers went. */
static double search_for_enemy_in(point hideout)
{
    start(offices, "search", 0, 1);
    point lost_at = position_of("Enemy");
    play_until(0, NULL, "bark", "saw_enemy");
    whisk_enemy_to(hideout);
    double digest = 0;
    double farthest = 0;
    int rooms = 0;
    bool guarded = false;
    while (run.play->time < 45) {
        rehearsal_step(&run);
        guarded |= someone_guards_a_doorway();
        for (int i = 0; i < run.play->events.count; i++) {
            const wits_event *event = run.play->events.items[i];
            digest += event->time * (event->position.x + 3 * event->position.y);
            if (event->type != WITS_EVENT_ORDER || strcmp(event->name, "clear_room") != 0)
                continue;
            double distance = point_distance(point_under(event->subject.as.vector), lost_at);
            assert_true(rooms++ == 0 ? distance < 0.5 : distance >= farthest);
            farthest = distance;
        }
    }
    int called = rehearsal_expect(&run, 0, NULL, "tactic", "search");
    int over = rehearsal_expect(&run, called, NULL, "tactic_stop", "search");
    int guard = rehearsal_expect(&run, called, NULL, "order", "guard_room");
    assert_string_not_equal(run.log[rehearsal_expect(&run, guard + 1, NULL, "order", "guard_room")].who,
                            run.log[guard].who);
    assert_true(guarded && rooms >= 4);
    assert_string_equal(run.log[over].detail, "done");
    assert_true(run.log[over].time - run.log[called].time < 26);
    rehearsal_expect(&run, called, NULL, "bark", "room_clear");
    rehearsal_expect(&run, over, NULL, "bark", "search_over");
    assert_int_equal(rehearsal_count(&run, 0, NULL, "tactic", "search"), 1);
    finish();
    return digest;
}

TEST(search_sweeps_outward_in_pairs_from_where_he_was_lost_wherever_he_is_and_gives_up)
{
    assert_near(search_for_enemy_in((point){1.5, 9.5}), search_for_enemy_in((point){35.5, 9.5}), 0);
}

TEST(the_warehouse_shows_every_stock_tactic_over_five_seeds)
{
    static const char *const tactics[] = {"get_to_cover", "advance_cover", "orderly_advance", "search", "flush_out"};
    int counts[sizeof tactics / sizeof *tactics] = {0};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        run = rehearsal_start((game_options){.scenario = "examples/warehouse", .seed = seed});
        rehearsal_play_out(&run);
        for (size_t i = 0; i < sizeof tactics / sizeof *tactics; i++)
            counts[i] += rehearsal_count(&run, 0, NULL, "tactic", tactics[i]);
        rehearsal_end(&run);
    }
    for (size_t i = 0; i < sizeof tactics / sizeof *tactics; i++)
        if (counts[i] == 0)
            fail_msg("no %s", tactics[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(get_to_cover_has_one_fire_while_the_others_reach_cover_of_their_own),
        cmocka_unit_test(advance_cover_has_one_fire_while_others_reach_cover_nearer_the_enemy),
        cmocka_unit_test(a_gunner_dives_from_a_grenade_in_the_middle_of_his_order),
        cmocka_unit_test(flush_out_throws_one_grenade_at_a_camper_while_the_rest_cover_it),
        cmocka_unit_test(orderly_advance_is_a_file_in_which_each_watches_a_different_side),
        cmocka_unit_test(search_sweeps_outward_in_pairs_from_where_he_was_lost_wherever_he_is_and_gives_up),
        cmocka_unit_test(the_warehouse_shows_every_stock_tactic_over_five_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
