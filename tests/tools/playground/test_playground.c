/* The playground's game: walking, weapons, things, routines and staging. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"
#include "playground/internal.h"

#include <stdio.h>

static scratch_folder folder;
static rehearsal run;

static const char preamble[] =
    "local game = require 'game.common'\n"
    "game.scenario { level = 'level.txt', markers = { r = 'red', b = 'blue', a = 'actor', x = 'waypoint',\n"
    "  y = 'waypoint', w = 'rifle', l = 'lamp' }, ambient_light = 0.5 }\n"
    "game.weapon 'exact' { extends = 'rifle', spread = 0 }\n"
    "game.condition 'dazed' { lasts = 40, pauses = true }\n"
    "game.cast 'plain' { body = 'human', team = 'red', weapon = 'exact', items = { clips = 1, grenades = 1 } }\n"
    "game.cast 'blue' { extends = 'plain', team = 'blue', names = { 'Blue' } }\n"
    "game.cast 'actor' { extends = 'plain', character = 'actor', names = { 'Actor' } }\n";

/* An agent who runs `stage` once, and stands still afterwards. A signal interrupts him. */
static const char actor_script[] =
    "local wits = require 'wits'\n"
    "wits.facts { done = false, armed = false, clips = wits.int(0, 9) }\n"
    "wits.action 'act' { effects = { done = true %s }, run = function(agent) %s end, retry_after = 999 }\n"
    "wits.goal 'finish' { wants = { done = true }, priority = function(agent) return not agent.vars.stop and 1 or 0 "
    "end }\n"
    "wits.character 'actor' { goals = { 'finish' }, actions = { 'act' },\n"
    "  on = { stop = function(agent) agent.vars.stop = true end } }\n";

static void start_with(const char *level_text, const char *red, const char *more_effects, const char *stage)
{
    char text[4096];
    folder_create(&folder);
    folder_write(&folder, "level.txt", level_text);
    snprintf(text, sizeof text, "%sgame.cast 'red' { extends = 'plain', names = { 'Red' }, %s }", preamble, red);
    folder_write(&folder, "scenario.lua", text);
    snprintf(text, sizeof text, actor_script, more_effects, stage);
    folder_write(&folder, "ai/actor.lua", text);
    run = rehearsal_start((game_options){.scenario = folder.path, .seed = 1});
}

static void start(const char *level_text)
{
    start_with(level_text, "", "", "");
}

static int finish(void **state)
{
    (void)state;
    rehearsal_end(&run);
    run = (rehearsal){0};
    folder_delete(&folder);
    return 0;
}

static body *the(const char *name)
{
    return rehearsal_body(&run, name);
}

static void send(int who, point to, const char *pace)
{
    move_order order = game_move_order(to);
    order.pace = scenario_find(run.play->rules, RULE_PACE, pace);
    assert_null(game_walk(run.play, who, &order));
}

/* Has Red or Blue play an animation at a point. Returns the refusal, or NULL. */
static const char *play_at(const char *name, const char *animation, point aim)
{
    act_order order = game_act_order(scenario_find(run.play->rules, RULE_ANIMATION, animation));
    assert_int_not_equal(order.animation, NO_INDEX);
    order.aims = true;
    order.aim = aim;
    const char *refusal = game_act(run.play, game_body_named(run.play, name), &order);
    while (the(name)->act.active)
        rehearsal_step(&run);
    return refusal;
}

static const char *actors_ending(void)
{
    return run.log[rehearsal_expect(&run, 0, "Actor", "action_stop", "act")].detail;
}

static bool actor_remembers(const char *kind)
{
    wits_table *agent = wits_describe(run.play->ai, the("Actor")->id);
    const wits_table *memories = wits_to_table(wits_table_get(agent, "memories"));
    bool found = false;
    for (size_t i = 0; i < wits_table_count(memories); i++)
        found |=
            strcmp(wits_to_string(wits_table_get(wits_to_table(wits_table_value(memories, i)), "kind"), ""), kind) == 0;
    wits_table_release(agent);
    return found;
}

/* ---- Walking ---- */

TEST(a_body_walks_at_its_pace_and_the_move_is_answered_on_arrival)
{
    start_with("a....................", "", "", "agent:move_to(wits.vector(15.5, 0.5), { pace = 'walk' })");
    rehearsal_play(&run, 12);
    assert_string_equal(actors_ending(), "done");
    assert_near(run.log[rehearsal_expect(&run, 0, "Actor", "action_stop", NULL)].time, 15 / 1.5, 0.15);
    assert_near(the("Actor")->position.x, 15.5, 0.1);
}

TEST(a_cancelled_move_stops_the_body)
{
    start_with("a....................", "", "", "agent:move_to(wits.vector(19.5, 0.5))");
    rehearsal_play(&run, 2);
    wits_signal(run.play->ai, the("Actor")->id, "stop", NULL);
    rehearsal_play(&run, 5);
    rehearsal_expect(&run, 0, "Actor", "cancel", NULL);
    assert_near(the("Actor")->position.x, 3.5, 0.2);
}

TEST(a_cancelled_animation_has_no_effect)
{
    start_with("a..", "", "", "agent:animate('reload')");
    rehearsal_play(&run, 1);
    wits_signal(run.play->ai, the("Actor")->id, "stop", NULL);
    rehearsal_play(&run, 2);
    assert_int_equal(rehearsal_count(&run, 0, "Actor", "landed", NULL), 0);
    assert_int_equal(the("Actor")->items[0], 1);
}

TEST(a_move_with_no_route_fails_and_says_so)
{
    start_with("a.%..", "", "", "agent:move_to(wits.vector(4.5, 0.5))");
    rehearsal_play(&run, 1);
    assert_string_equal(actors_ending(), "failed: no route");
}

TEST(a_walker_opens_a_shut_door_and_approaches_a_locked_one_from_his_own_side)
{
    start_with("#######\n#..%.+a\n#######", "", "", "agent:move_to(wits.vector(3.5, 1.5))");
    rehearsal_play(&run, 4);
    assert_string_equal(actors_ending(), "done");
    assert_int_equal(wits_grid_terrain(run.play->grid, wits_cell_of(5, 1)), WITS_TERRAIN_OPEN_DOOR);
    assert_near(the("Actor")->position.x, 4.5, 0.2);
}

/* Every body is sent to the mirror image of where it stands. */
static void assert_all_change_sides(double width, double seconds)
{
    game *play = run.play;
    point goals[64];
    for (int i = 0; i < play->body_count; i++) {
        goals[i] = (point){width - play->bodies[i].position.x, play->bodies[i].position.y};
        send(i, goals[i], i % 3 ? "walk" : "run");
    }
    bool has_arrived[64] = {false};
    while (play->time < seconds) {
        rehearsal_step(&run);
        for (int i = 0; i < play->body_count; i++) {
            const body *each = &play->bodies[i];
            assert_true(
                wits_grid_is_walkable(play->grid, wits_grid_cell_at(play->grid, point_raised(each->position, 0))));
            has_arrived[i] |= !each->walk.active && point_distance(each->position, goals[i]) < 1;
        }
    }
    for (int i = 0; i < play->body_count; i++)
        assert_true(has_arrived[i] && !play->bodies[i].last_order_failed);
}

TEST(two_files_pass_each_other_in_a_corridor_one_cell_wide)
{
    start("######################\n#rrrr............bbbb#\n######################");
    assert_all_change_sides(22, 25);
}

TEST(two_crowds_pass_each_other_through_one_doorway)
{
    start("rrrr...#...bbbb\nrrrr...#...bbbb\nrrrr...+...bbbb\nrrrr...#...bbbb\nrrrr...#...bbbb");
    assert_all_change_sides(15, 30);
}

TEST(a_walker_gets_past_someone_who_stands_anywhere_in_a_doorway)
{
    start("#.#\n#.#\n#b#\n...\n...\n.r.");
    random_stream random = {1};
    for (int trial = 0; trial < 100; trial++) {
        the("Blue")->position.x = 1.2 + 0.6 * random_fraction(&random);
        the("Blue")->position.y = 2.2 + random_fraction(&random);
        the("Red")->position = (point){0.3 + 2.4 * random_fraction(&random), 5.5};
        send(game_body_named(run.play, "Red"), (point){1.5, 0.5}, "walk");
        rehearsal_play(&run, 6);
        assert_false(the("Red")->walk.active || the("Red")->last_order_failed);
    }
}

TEST(bodies_that_meet_in_the_open_do_not_touch)
{
    start("...........\nr.........b\n...........");
    send(0, the("Red")->position, "run");
    send(1, the("Blue")->position, "run");
    for (int i = 0; i < 200; i++) {
        rehearsal_step(&run);
        assert_true(point_distance(the("Red")->position, the("Blue")->position) > 0.55);
    }
    assert_near(the("Red")->position.x, 10.5, 0.2);
}

TEST(running_is_heard_and_sneaking_is_not)
{
    start("a#.....\n.#b....\n.......");
    send(game_body_named(run.play, "Blue"), (point){6.5, 0.5}, "sneak");
    rehearsal_play(&run, 5);
    assert_false(actor_remembers("footstep"));
    send(game_body_named(run.play, "Blue"), (point){2.5, 1.5}, "run");
    rehearsal_play(&run, 2);
    assert_true(actor_remembers("footstep"));
}

/* ---- Weapons ---- */

TEST(a_burst_goes_where_it_is_aimed_and_not_where_the_enemy_is)
{
    start("r.........\n..........\n.........b");
    assert_null(play_at("Red", "fire", (point){9.5, 0.5}));
    assert_near(the("Blue")->health, 100, 0);
    assert_null(play_at("Red", "fire", the("Blue")->position));
    assert_near(the("Blue")->health, 70, 0);
    assert_int_equal(the("Red")->rounds, 15 - 6);
}

TEST(low_cover_shelters_only_one_who_crouches)
{
    start("r.......=b");
    play_at("Blue", "crouch", the("Red")->position);
    play_at("Red", "fire", the("Blue")->position);
    assert_near(the("Blue")->health, 100, 0);
    play_at("Blue", "stand", the("Red")->position);
    play_at("Red", "fire", the("Blue")->position);
    assert_near(the("Blue")->health, 70, 0);
}

TEST(a_body_on_a_platform_stands_high_and_shoots_over_low_cover)
{
    start_with("r.......=b", "} game.thing 'tower' { height = 6", "", "");
    play_at("Blue", "crouch", the("Red")->position);
    game_spawn_thing(run.play, scenario_find(run.play->rules, RULE_THING, "tower"), (point){5.5, 0.5});
    for (int on_top = 1; on_top >= 0; on_top--) {
        send(game_body_named(run.play, "Red"), (point){on_top ? 5.5 : 2.5, 0.5}, "run");
        rehearsal_play(&run, 3);
        wits_table *described = wits_describe(run.play->ai, the("Red")->id);
        assert_near(wits_table_get(described, "position").as.vector.z, 6 * on_top, 0);
        wits_table_release(described);
        play_at("Red", "fire", the("Blue")->position);
        assert_near(the("Blue")->health, 70, 0);
    }
}

/* The slope of Blue's first shot, just after Red has fired at a point. */
static double blues_scatter_after(point reds_aim)
{
    start("r......=b.....\n..............");
    play_at("Blue", "crouch", the("Red")->position);
    play_at("Red", "fire", reds_aim);
    run.play->rules->weapons.items[the("Blue")->weapon].spread = 1;
    act_order order = game_act_order(scenario_find(run.play->rules, RULE_ANIMATION, "fire"));
    order.aims = true;
    order.aim = the("Red")->position;
    assert_null(game_act(run.play, game_body_named(run.play, "Blue"), &order));
    int before = run.count;
    while (the("Blue")->act.active && rehearsal_find(&run, before, "Blue", "shot", NULL) == NO_INDEX)
        rehearsal_step(&run);
    const happening *shot = &run.play->happenings.items[1]; /* after the animation's landing */
    assert_int_equal(shot->type, HAPPENING_SHOT);
    double scatter = (shot->to.y - shot->from.y) / (shot->to.x - shot->from.x);
    finish(NULL);
    return scatter;
}

TEST(a_near_miss_spoils_the_aim_of_a_man_behind_cover)
{
    assert_near(blues_scatter_after((point){8.5, 0.5}) / blues_scatter_after((point){1.5, 1.5}), 3, 0.01);
}

TEST(shots_pass_windows_and_friends_but_not_walls_or_their_range)
{
    start("r.r.|..b#b\n\n#\nr.........................................b");
    play_at("Red", "fire", the("Blue")->position);
    assert_near(the("Blue")->health, 70, 0);
    assert_near(the("red_2")->health, 100, 0);
    play_at("Blue", "fire", (point){20, 0.5});
    play_at("blue_2", "fire", the("Red")->position);
    play_at("red_3", "fire", the("blue_3")->position);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "shot", NULL), 12);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "hit", NULL), 3);
}

TEST(an_empty_weapon_is_refused_until_a_clip_is_spent)
{
    start("r...");
    for (int magazine = 0; magazine < 2; magazine++) {
        for (int burst = 0; burst < 5; burst++)
            assert_null(play_at("Red", "fire", (point){3, 0.5}));
        assert_string_equal(play_at("Red", "fire", (point){3, 0.5}), "the weapon is empty");
        assert_true((play_at("Red", "reload", (point){3, 0.5}) == NULL) == (magazine == 0));
    }
}

TEST(a_shot_finds_every_body_near_its_line_however_they_have_moved)
{
    start("r");
    game *play = run.play;
    random_stream draws = {7};
    for (int i = 0; i < 300; i++) {
        point at = {random_fraction(&draws) * 700 - 100, random_fraction(&draws) * 60 - 30};
        game_spawn_body(play, 0, at, (point){1, 0});
    }
    int near = 0, found = 0;
    for (int round = 0; round < 2000; round++) {
        crowd_index(play);
        for (int i = 0; round % 2 && i < play->body_count; i++)
            crowd_put(play, &play->bodies[i],
                      point_along(play->bodies[i].position, compass_point((i + round / 2) % 4), 2));
        point from = play->bodies[round % play->body_count].position;
        point direction = point_turned(compass_point(round / 2 % 4), random_fraction(&draws) * 2);
        double length = round % 100 ? random_fraction(&draws) * 80 : 900;
        if (round % 100 == 50)
            game_spawn_body(play, 0, point_along(from, direction, length / 2), direction);
        crowd_find_along(play, from, direction, length, 1.5);
        uint32_t next = 0;
        for (int i = 0; i < play->body_count; i++) {
            bool is_found = next < play->found.count && play->found.items[next] == i;
            double along = point_dot(point_offset(from, play->bodies[i].position), direction);
            point nearest = point_along(from, direction, fmax(0, fmin(along, length)));
            bool is_near = point_distance(nearest, play->bodies[i].position) <= 1.5;
            assert_true(is_found || !is_near);
            next += is_found;
            near += is_near;
        }
        assert_int_equal(next, play->found.count);
        found += (int)next;
    }
    assert_true(near > 2500 && found < 2000 * 20);
}

TEST(an_item_that_both_the_action_and_the_game_spend_is_spent_once)
{
    start_with("a..", "", ", clips = wits.add(-1)", "agent:animate('reload')");
    the("Actor")->items[0] = 5;
    the("Actor")->has_news = true;
    rehearsal_step(&run);
    wits_value clips;
    for (int i = 0; i < 150; i++) {
        rehearsal_step(&run);
        assert_int_equal(wits_get_fact(run.play->ai, the("Actor")->id, "clips", &clips), WITS_OK);
        assert_true(clips.as.integer != 3);
    }
    assert_int_equal(clips.as.integer, 4);
}

TEST(the_dead_drop_their_weapon_and_decide_nothing_more)
{
    start_with("a.........b", "", "", "agent:wait(0.2) return 'again'");
    rehearsal_play(&run, 1);
    game_hurt(run.play, game_body_named(run.play, "Actor"), 100, "test", game_body_named(run.play, "Blue"));
    rehearsal_play(&run, 3);
    assert_contains(actors_ending(), "dead");
    assert_int_equal(rehearsal_count(&run, 0, "Actor", "action_start", NULL), 1);
    assert_true(wits_exists(run.play->ai, the("Actor")->id));
    assert_string_equal(run.play->things[0].name, "rifle@0,0");
    assert_int_equal(run.play->things[0].rounds, 15);
    assert_false(game_is_over(run.play));
    rehearsal_play(&run, 2.1);
    assert_true(game_is_over(run.play));
}

TEST(a_blow_lands_only_within_reach)
{
    start("r.b\n.b.");
    play_at("Red", "melee", the("Blue")->position);
    assert_near(the("Blue")->health, 100, 0);
    assert_near(the("blue_2")->health, 80, 0);
}

TEST(a_dive_goes_away_from_the_aim_and_a_dodge_to_the_side_that_has_room)
{
    start("#######\n......r\n.......\n.......\n.......");
    play_at("Red", "dive", (point){9, 1.5});
    assert_near(the("Red")->position.x, 2.5, 1e-6);
    play_at("Red", "dodge", (point){9, 1.5});
    assert_near(the("Red")->position.y, 3.5, 1e-6);
}

/* ---- Things ---- */

TEST(a_grenade_hurts_less_with_distance_and_not_through_a_wall)
{
    start("r.........b.b\n..........###\n..........b..");
    assert_null(play_at("Red", "throw_grenade", (point){8.5, 0.5}));
    assert_string_equal(play_at("Red", "throw_grenade", (point){8.5, 0.5}), "none left");
    rehearsal_play(&run, 3);
    assert_near(the("Blue")->health, 100 - 140 * 0.6, 1e-6);
    assert_near(the("blue_2")->health, 100 - 140 * 0.2, 1e-6);
    assert_near(the("Red")->health, 100, 0);
    wits_grid_set_terrain(run.play->grid, wits_cell_of(9, 1), WITS_TERRAIN_WALL);
    double sheltered = the("blue_3")->health;
    game_spawn_thing(run.play, scenario_find(run.play->rules, RULE_THING, "grenade"), (point){8.5, 0.5});
    rehearsal_play(&run, 3.1);
    assert_near(the("blue_3")->health, sheltered, 0);
    assert_int_equal(the("Blue")->life, BODY_DEAD);
}

TEST(a_lure_falls_short_of_a_wall_and_is_heard_there)
{
    start("b.....#..\n.......a.");
    play_at("Blue", "throw_lure", (point){8.5, 0.5});
    rehearsal_play(&run, 1);
    assert_true(actor_remembers("clatter"));
    assert_false(run.play->things[0].exists);
    assert_near(run.play->things[0].position.x, 5.6, 0.05);
}

TEST(fire_sets_a_body_burning_until_he_is_patted_out)
{
    start("r.......b\n........b");
    play_at("Red", "throw_firebomb", (point){7.5, 0.5});
    rehearsal_play(&run, 7.5);
    rehearsal_expect(&run, 0, "Blue", "afflicted", "burning");
    act_order order = game_act_order(scenario_find(run.play->rules, RULE_ANIMATION, "pat_out"));
    order.target = game_body_named(run.play, "Blue");
    assert_null(game_act(run.play, game_body_named(run.play, "blue_2"), &order));
    rehearsal_play(&run, 1.5);
    double saved = the("Blue")->health;
    rehearsal_play(&run, 6);
    assert_true(saved > 0 && saved < 100);
    assert_near(the("Blue")->health, saved, 0);
    assert_true(the("blue_2")->health < saved);
}

TEST(a_condition_that_pauses_holds_a_walk_past_its_timeout_and_then_lets_it_finish)
{
    start_with("a..........", "", "", "agent:move_to(agent.position + wits.vector(9, 0))");
    rehearsal_play(&run, 1);
    body_set_condition(run.play, the("Actor"), scenario_find(run.play->rules, RULE_CONDITION, "dazed"), true);
    double reached = the("Actor")->position.x;
    rehearsal_play(&run, 39);
    assert_true(reached > 1 && reached < 9);
    assert_near(the("Actor")->position.x, reached, 0);
    assert_non_null(strstr(wits_why(run.play->ai, the("Actor")->id), "is paused"));
    rehearsal_play(&run, 10);
    assert_string_equal(actors_ending(), "done");
}

TEST(a_use_from_afar_or_of_the_wrong_sort_is_refused)
{
    start_with("a...w", "", "", "agent:use(agent:places('weapon')[1])");
    rehearsal_play(&run, 1);
    assert_string_equal(actors_ending(), "failed: too far away");
    finish(NULL);
    start_with("aw", "", "", "agent:use(agent:places('weapon')[1], { animation = 'kick_door' })");
    rehearsal_play(&run, 1);
    assert_string_equal(actors_ending(), "failed: it cannot be used that way");
}

TEST(a_kick_opens_a_locked_door)
{
    start_with("a%.", "", "", "agent:use(agent:places('door')[1], { animation = 'kick_door' })");
    rehearsal_play(&run, 2);
    assert_string_equal(actors_ending(), "done");
    assert_int_equal(wits_grid_terrain(run.play->grid, wits_cell_of(1, 0)), WITS_TERRAIN_OPEN_DOOR);
}

TEST(an_unknown_animation_is_reported_once_and_only_takes_time)
{
    start_with("a..", "", "", "agent:animate('relod') return agent.time < 2 and 'again' or nil");
    rehearsal_play(&run, 4);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 1);
    assert_contains(run.log[rehearsal_expect(&run, 0, NULL, "error", NULL)].detail,
                    "unknown animation \"relod\" (did you mean \"reload\"?)");
    assert_string_equal(actors_ending(), "done");
}

/* ---- Routines ---- */

TEST(a_routine_is_followed_step_by_step)
{
    start_with("r...x....l...y\n..#...........\n.............b",
               "steps = { { 'sneak', to = 'x' }, { 'throw_lure', at = 'y' }, { 'use', thing = 'light' },\n"
               "{ 'wait', seconds = 1 }, { 'run', to = 'Blue' }, { 'takedown', at = 'enemy' }, { 'leave' } }",
               "", "");
    assert_near(wits_grid_light_at(run.play->grid, wits_vec(9.5, 0.5, 1)), 1, 0);
    rehearsal_play(&run, 20);
    int at = rehearsal_expect(&run, 0, "Red", "landed", "throw_lure");
    assert_true(run.log[at].time > 4 / (1.6 * 0.7));
    at = rehearsal_expect(&run, at, "Red", "landed", "switch_off");
    at = rehearsal_expect(&run, at, "Blue", "death", NULL);
    rehearsal_expect(&run, at, "Red", "left", NULL);
    assert_near(wits_grid_light_at(run.play->grid, wits_vec(9.5, 0.5, 1)), 0.5, 0);
}

TEST(hiding_finds_a_spot_that_no_enemy_can_see)
{
    start_with("b........\n.........\n....##...\n....##..r\n.........", "steps = { { 'hide', seconds = 9 } }", "", "");
    wits_vec3 eye = point_raised(the("Blue")->position, 1.5);
    the("Red")->position = (point){8.5, 0.5};
    rehearsal_play(&run, 6);
    assert_false(wits_grid_ray_is_clear(run.play->grid, WITS_RAY_SIGHT, eye, point_raised(the("Red")->position, 1.5)));
}

TEST(he_fights_back_once_hurt_and_then_goes_on)
{
    start_with("b....r.............x", "fights = { attack = 'fire' }, steps = { { 'walk', to = 'x' } }", "", "");
    rehearsal_play(&run, 2);
    assert_int_equal(rehearsal_count(&run, 0, "Red", "shot", NULL), 0);
    play_at("Blue", "fire", the("Red")->position);
    rehearsal_play(&run, 20);
    assert_string_equal(run.log[rehearsal_expect(&run, 0, "Blue", "death", NULL)].about, "Red");
    assert_near(the("Red")->position.x, 19.5, 0.2);
}

/* ---- Staging ---- */

static const char two_regions[] = "...#....................\n...#....................\n...#.....####...........\n"
                                  "...#.....####......#....\n...#...............#....\n...#...............#....";

TEST(staging_keeps_everything_apart_in_the_largest_region_and_differs_by_seed)
{
    start(two_regions);
    double first = 0;
    bool differs = false;
    for (uint64_t seed = 0; seed < 20; seed++) {
        rehearsal staged = rehearsal_start(
            (game_options){.scenario = "examples/warehouse", .map = folder_path(&folder, "level.txt"), .seed = seed});
        const mark *marks = staged.play->marks;
        assert_true(staged.play->is_staged);
        for (int i = 0; i < staged.play->mark_count; i++) {
            assert_true(marks[i].position.x > 4);
            assert_true(wits_grid_is_walkable(
                staged.play->grid, wits_grid_cell_at(staged.play->grid, point_raised(marks[i].position, 0))));
            for (int k = 0; k < i; k++)
                assert_true(point_distance(marks[i].position, marks[k].position) >= 1);
        }
        first = seed ? first : marks[0].position.x;
        differs |= marks[0].position.x != first;
        rehearsal_end(&staged);
    }
    assert_true(differs);
}

TEST(a_map_that_is_marked_for_the_scenario_is_not_staged)
{
    start("r..b");
    folder_write(&folder, "other.txt", "b.....r.r");
    rehearsal other =
        rehearsal_start((game_options){.scenario = folder.path, .map = folder_path(&folder, "other.txt")});
    assert_int_equal(other.play->body_count, 3);
    assert_near(rehearsal_body(&other, "Red")->position.x, 6.5, 0);
    rehearsal_end(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_body_walks_at_its_pace_and_the_move_is_answered_on_arrival, finish),
        cmocka_unit_test_teardown(a_cancelled_move_stops_the_body, finish),
        cmocka_unit_test_teardown(a_cancelled_animation_has_no_effect, finish),
        cmocka_unit_test_teardown(a_move_with_no_route_fails_and_says_so, finish),
        cmocka_unit_test_teardown(a_walker_opens_a_shut_door_and_approaches_a_locked_one_from_his_own_side, finish),
        cmocka_unit_test_teardown(two_files_pass_each_other_in_a_corridor_one_cell_wide, finish),
        cmocka_unit_test_teardown(two_crowds_pass_each_other_through_one_doorway, finish),
        cmocka_unit_test_teardown(a_walker_gets_past_someone_who_stands_anywhere_in_a_doorway, finish),
        cmocka_unit_test_teardown(bodies_that_meet_in_the_open_do_not_touch, finish),
        cmocka_unit_test_teardown(running_is_heard_and_sneaking_is_not, finish),
        cmocka_unit_test_teardown(a_burst_goes_where_it_is_aimed_and_not_where_the_enemy_is, finish),
        cmocka_unit_test_teardown(low_cover_shelters_only_one_who_crouches, finish),
        cmocka_unit_test_teardown(a_body_on_a_platform_stands_high_and_shoots_over_low_cover, finish),
        cmocka_unit_test(a_near_miss_spoils_the_aim_of_a_man_behind_cover),
        cmocka_unit_test_teardown(shots_pass_windows_and_friends_but_not_walls_or_their_range, finish),
        cmocka_unit_test_teardown(an_empty_weapon_is_refused_until_a_clip_is_spent, finish),
        cmocka_unit_test_teardown(a_shot_finds_every_body_near_its_line_however_they_have_moved, finish),
        cmocka_unit_test_teardown(an_item_that_both_the_action_and_the_game_spend_is_spent_once, finish),
        cmocka_unit_test_teardown(the_dead_drop_their_weapon_and_decide_nothing_more, finish),
        cmocka_unit_test_teardown(a_blow_lands_only_within_reach, finish),
        cmocka_unit_test_teardown(a_dive_goes_away_from_the_aim_and_a_dodge_to_the_side_that_has_room, finish),
        cmocka_unit_test_teardown(a_grenade_hurts_less_with_distance_and_not_through_a_wall, finish),
        cmocka_unit_test_teardown(a_lure_falls_short_of_a_wall_and_is_heard_there, finish),
        cmocka_unit_test_teardown(fire_sets_a_body_burning_until_he_is_patted_out, finish),
        cmocka_unit_test_teardown(a_condition_that_pauses_holds_a_walk_past_its_timeout_and_then_lets_it_finish,
                                  finish),
        cmocka_unit_test_teardown(a_use_from_afar_or_of_the_wrong_sort_is_refused, finish),
        cmocka_unit_test_teardown(a_kick_opens_a_locked_door, finish),
        cmocka_unit_test_teardown(an_unknown_animation_is_reported_once_and_only_takes_time, finish),
        cmocka_unit_test_teardown(a_routine_is_followed_step_by_step, finish),
        cmocka_unit_test_teardown(hiding_finds_a_spot_that_no_enemy_can_see, finish),
        cmocka_unit_test_teardown(he_fights_back_once_hurt_and_then_goes_on, finish),
        cmocka_unit_test_teardown(staging_keeps_everything_apart_in_the_largest_region_and_differs_by_seed, finish),
        cmocka_unit_test_teardown(a_map_that_is_marked_for_the_scenario_is_not_staged, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
