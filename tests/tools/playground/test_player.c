/* The designer as the player of each example, and as its stage hand. */
#include "helpers/rehearsal.h"
#include "helpers/testing.h"
#include "playground/player.h"

#define EXAMPLE(name) "examples/" name

static rehearsal take_over(const char *folder)
{
    rehearsal run = rehearsal_start((game_options){.scenario = folder, .seed = 1});
    assert_null(player_take(run.play, player_default_body(run.play)));
    return run;
}

static body *hero(const rehearsal *run)
{
    return &run->play->bodies[run->play->player.body];
}

static const char *tap(rehearsal *run, const char *name)
{
    int control = player_control_named(run->play, name);
    const char *refusal = player_press(run->play, control);
    player_release(run->play, control);
    return refusal;
}

static wits_terrain terrain_at(const rehearsal *run, int x, int y)
{
    return wits_grid_terrain(run->play->grid, wits_cell_of(x, y));
}

TEST(his_routine_stops_while_he_is_played_and_goes_on_afterwards)
{
    rehearsal run = take_over(EXAMPLE("warehouse"));
    body *intruder = hero(&run);
    point start = intruder->position;
    rehearsal_play(&run, 9);
    assert_near(point_distance(start, intruder->position), 0, 0);
    assert_non_null(player_take(run.play, game_body_named(run.play, "Adams")));
    player_hand_back(run.play);
    rehearsal_play(&run, 9);
    assert_true(point_distance(start, intruder->position) > 2);
    rehearsal_end(&run);
}

TEST(he_moves_at_his_pace_through_doors_and_not_through_walls)
{
    rehearsal run = take_over(EXAMPLE("warehouse"));
    player_move(run.play, (point){0, 7});
    rehearsal_play(&run, 1);
    assert_near(hero(&run)->position.y, 2.5 + 1.5, 1e-6);
    assert_null(tap(&run, "crouch"));
    player_move(run.play, (point){-1, 0});
    rehearsal_play(&run, 4);
    assert_int_equal(hero(&run)->stance, scenario_find(run.play->rules, RULE_STANCE, "crouch"));
    assert_near(hero(&run)->position.x, 1.2, 0.1);
    assert_null(arrange_move_body(run.play, run.play->player.body, (point){5.5, 4.5}));
    player_press(run.play, player_control_named(run.play, "run"));
    player_move(run.play, (point){1, 0});
    rehearsal_play(&run, 1.4);
    assert_int_equal(terrain_at(&run, 7, 4), WITS_TERRAIN_OPEN_DOOR);
    assert_near(hero(&run)->position.x, 5.5 + 4.2, 0.2);
    rehearsal_end(&run);
}

TEST(he_shoots_while_the_button_is_held_reloads_and_throws)
{
    rehearsal run = take_over(EXAMPLE("warehouse"));
    int shoot = player_control_named(run.play, "shoot");
    player_aim(run.play, (point){3.5, 5});
    assert_null(player_press(run.play, shoot));
    rehearsal_play(&run, 4);
    player_release(run.play, shoot);
    assert_int_equal(rehearsal_count(&run, 0, "Intruder", "shot", NULL), 8);
    assert_string_equal(player_obstacle(run.play, shoot), "the weapon is empty");
    assert_null(tap(&run, "reload"));
    assert_string_equal(tap(&run, "grenade"), "busy");
    rehearsal_play(&run, 1.7);
    assert_int_equal(hero(&run)->rounds, 8);
    assert_null(tap(&run, "grenade"));
    rehearsal_play(&run, 4);
    rehearsal_expect(&run, 0, NULL, "ending", "grenade");
    rehearsal_end(&run);
}

TEST(he_uses_the_nearest_light_and_lures_the_guards)
{
    rehearsal run = take_over(EXAMPLE("stealth"));
    assert_string_equal(tap(&run, "use"), "nothing is within reach");
    assert_false(player_is_offered(run.play, player_control_named(run.play, "hold")));
    player_aim(run.play, (point){2.5, 2.5});
    assert_null(tap(&run, "lure"));
    rehearsal_play(&run, 3);
    rehearsal_expect(&run, 0, NULL, "bark", NULL);
    arrange_move_body(run.play, run.play->player.body, (point){21.5, 10.5});
    assert_null(tap(&run, "use"));
    rehearsal_play(&run, 1.5);
    rehearsal_expect(&run, 0, "Intruder", "landed", "switch_off");
    rehearsal_end(&run);
}

TEST(he_orders_one_companion_or_all)
{
    rehearsal run = take_over(EXAMPLE("horde"));
    rehearsal_play(&run, 0.5);
    int hold = player_control_named(run.play, "hold");
    assert_null(player_order(run.play, hold, game_body_named(run.play, "Bea")));
    assert_non_null(player_order(run.play, hold, run.play->player.body));
    rehearsal_play(&run, 0.5);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "custom", "order_taken"), 1);
    assert_null(tap(&run, "break_door"));
    rehearsal_play(&run, 6);
    rehearsal_expect(&run, 0, NULL, "landed", "kick_door");
    rehearsal_end(&run);
}

TEST(a_turn_waits_for_him_and_a_step_into_a_monster_is_a_blow)
{
    rehearsal run = take_over(EXAMPLE("dungeon"));
    assert_true(player_is_awaited(run.play));
    assert_null(player_move(run.play, (point){1, -1}));
    player_move(run.play, (point){0, 0});
    assert_false(player_is_awaited(run.play));
    rehearsal_step(&run);
    assert_near(point_distance(hero(&run)->position, (point){4.5, 1.5}), 0, 0);
    assert_string_equal(player_move(run.play, (point){0, -1}), "the way is blocked");
    assert_true(player_is_awaited(run.play));
    assert_null(tap(&run, "wait"));
    assert_false(player_is_awaited(run.play));
    rehearsal_step(&run);
    int ogre = game_body_named(run.play, "Ogre");
    assert_non_null(arrange_move_body(run.play, ogre, hero(&run)->position));
    assert_null(arrange_move_body(run.play, ogre, (point){5.2, 1.9}));
    assert_null(player_move(run.play, (point){1, 0}));
    rehearsal_step(&run);
    rehearsal_expect(&run, 0, "Ogre", "hit", "sword");
    assert_true(player_is_awaited(run.play));
    rehearsal_end(&run);
}

TEST(a_dodge_goes_to_the_side_that_the_player_moves_to)
{
    rehearsal run = take_over(EXAMPLE("boss"));
    for (int i = 0; i < 6; i++) {
        double side = i < 3 ? 1 : -1;
        assert_null(arrange_move_body(run.play, run.play->player.body, (point){2.5, 10.5}));
        player_aim(run.play, (point){20, 10.5});
        player_move(run.play, (point){0, side});
        assert_null(tap(&run, "dodge"));
        rehearsal_play(&run, 0.75);
        assert_true((hero(&run)->position.y - 10.5) * side > 3);
    }
    rehearsal_end(&run);
}

TEST(a_door_takes_its_terrain_with_it)
{
    rehearsal run = take_over(EXAMPLE("warehouse"));
    int door = NO_INDEX;
    int rule = scenario_find(run.play->rules, RULE_THING, "closed_door");
    assert_non_null(arrange_place(run.play, RULE_THING, rule, (point){0.5, 0.5}, &door));
    assert_null(arrange_place(run.play, RULE_THING, rule, (point){1.2, 1.2}, &door));
    assert_null(arrange_move_thing(run.play, door, (point){2.2, 1.2}));
    assert_int_equal(terrain_at(&run, 1, 1), WITS_TERRAIN_FLOOR);
    assert_int_equal(terrain_at(&run, 2, 1), WITS_TERRAIN_CLOSED_DOOR);
    assert_null(arrange_remove_thing(run.play, door));
    assert_int_equal(terrain_at(&run, 2, 1), WITS_TERRAIN_FLOOR);
    assert_non_null(arrange_remove_thing(run.play, door));
    assert_null(arrange_remove_body(run.play, run.play->player.body));
    assert_int_equal(run.play->player.body, NO_INDEX);
    rehearsal_end(&run);
}

static void meddle(game *play, random_stream *random)
{
    point at = {random_fraction(random) * 50 - 2, 0};
    at.y = random_below(random, 40) ? random_fraction(random) * 20 - 2 : NAN;
    int index = (int)random_below(random, 20) - 1;
    int what = (int)random_below(random, (uint32_t)play->thing_count + 1);
    placeable item;
    if (play->player.body == NO_INDEX || play->bodies[play->player.body].life != BODY_ALIVE)
        player_take(play, player_default_body(play));
    size_t choice = random_below(random, 40);
    if (choice < 8)
        player_move(play, point_offset((point){23, 8}, at));
    else if (choice < 12)
        player_aim(play, at);
    else if (choice < 22)
        player_press(play, index);
    else if (choice < 30)
        player_release(play, index);
    else if (choice < 34 && arrange_placeable(play, (int)random_below(random, 40), &item))
        arrange_place(play, item.kind, item.rule, at, NULL);
    else if (choice < 36)
        arrange_move_body(play, index, at);
    else if (choice < 38)
        arrange_move_thing(play, what, at);
    else if (choice < 39)
        arrange_remove_thing(play, what);
    else
        arrange_remove_body(play, index);
}

TEST(random_meddling_raises_no_error_and_leaves_nobody_in_a_wall)
{
    const char *folders[] = {EXAMPLE("warehouse"), EXAMPLE("stealth"), EXAMPLE("horde"), EXAMPLE("dungeon")};
    for (uint64_t i = 0; i < 4; i++) {
        rehearsal run = take_over(folders[i]);
        random_stream random = {i};
        for (int tick = 0; tick < 800; tick++) {
            meddle(run.play, &random);
            rehearsal_step(&run);
        }
        int error = rehearsal_find(&run, 0, NULL, "error", NULL);
        if (error != NO_INDEX)
            fail_msg("%s: %s", folders[i], run.log[error].detail);
        for (const body *each = run.play->bodies; each < run.play->bodies + run.play->body_count; each++)
            assert_int_not_equal(terrain_at(&run, (int)each->position.x, (int)each->position.y), WITS_TERRAIN_WALL);
        rehearsal_end(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(his_routine_stops_while_he_is_played_and_goes_on_afterwards),
        cmocka_unit_test(he_moves_at_his_pace_through_doors_and_not_through_walls),
        cmocka_unit_test(he_shoots_while_the_button_is_held_reloads_and_throws),
        cmocka_unit_test(he_uses_the_nearest_light_and_lures_the_guards),
        cmocka_unit_test(he_orders_one_companion_or_all),
        cmocka_unit_test(a_turn_waits_for_him_and_a_step_into_a_monster_is_a_blow),
        cmocka_unit_test(a_dodge_goes_to_the_side_that_the_player_moves_to),
        cmocka_unit_test(a_door_takes_its_terrain_with_it),
        cmocka_unit_test(random_meddling_raises_no_error_and_leaves_nobody_in_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
