/* The director, through the public API. The game in directed.c fails any test in which something spawns in view. */
#include "directed.h"

#include <stdio.h>
#include <stdlib.h>

#define STOCK "require 'wits.director'\n"
/* A director with one phase, whose populations start on line 3. */
#define WITH(populations) "wits.director 'test' { phases = { on = {} }, populations = {\n" populations "} }"
#define PACKS WITH("packs = { spawn = 'wolf', size = 5, every = 1, cap = 1000, ahead = { 5, 30 }, behind = { 5, 30 } }")

static directed *start(const char *script)
{
    return directed_start(script, (directed_options){0});
}

static directed *start_stock(uint64_t seed)
{
    return directed_start(STOCK, (directed_options){.seed = seed, .director = "standard"});
}

static void stress(directed *level, wits_id object, const char *cause, double amount)
{
    assert_int_equal(wits_stress(level->ai, object, cause, amount), WITS_OK);
}

TEST(damage_and_being_downed_raise_only_the_victims_intensity)
{
    directed *level = start_stock(1);
    stress(level, level->players[0], "damage", 20);
    assert_near(wits_intensity(level->ai, level->players[0]), 0.3, 1e-9);
    assert_near(wits_intensity(level->ai, level->players[1]), 0, 0);
    stress(level, level->players[1], "downed", 1);
    stress(level, level->players[1], "damage", 50);
    assert_near(wits_intensity(level->ai, WITS_NONE), 1, 0);
    wits_remove(level->ai, level->players[1]);
    directed_run(level, 0.05);
    assert_near(wits_intensity(level->ai, WITS_NONE), 0.3, 1e-9);
    directed_end(level);
}

TEST(a_kill_counts_for_less_the_further_off_it_is)
{
    directed *level = start_stock(1);
    directed_place(level, 10);
    wits_vec3 ann = level->positions[0];
    stress(level, game_entity(level->game, "far", "red", ann.x + 9, ann.y), "kill", 1);
    assert_near(wits_intensity(level->ai, WITS_NONE), 0, 0);
    stress(level, game_entity(level->game, "close", "red", ann.x + 2, ann.y), "kill", 1);
    assert_near(wits_intensity(level->ai, level->players[0]), 0.06 * 0.75, 1e-9);
    assert_near(wits_intensity(level->ai, level->players[1]), 0.06 * 0.5, 1e-9);
    directed_end(level);
}

TEST(intensity_decays_only_out_of_combat)
{
    directed *level = start("wits.character 'hunter' {}\n"
                            "wits.director 'test' { phases = { on = {} }, stress = { hit = {} }, decay = 0.1 }");
    directed_place(level, 1);
    stress(level, level->players[0], "hit", 0.8);
    directed_run(level, 3);
    assert_near(wits_intensity(level->ai, WITS_NONE), 0.8, 1e-9);
    directed_run(level, 2);
    assert_near(wits_intensity(level->ai, WITS_NONE), 0.6, 1e-9);

    wits_remove(level->ai, level->players[1]);
    wits_id hunter = game_agent(level->game, "hunter", "hunter");
    game_move(level->game, hunter, 1, 2.5);
    directed_run(level, 2);
    double beset = wits_intensity(level->ai, WITS_NONE);
    directed_run(level, 20);
    assert_true(beset > 0.4);
    assert_near(wits_intensity(level->ai, WITS_NONE), beset, 0);
    wits_set_aspect(level->ai, hunter, WITS_ASPECT_BODY);
    directed_run(level, 10);
    assert_near(wits_intensity(level->ai, WITS_NONE), 0, 0);
    directed_end(level);
}

TEST(progress_follows_the_route_and_does_not_leap_a_wall)
{
    directed *level = start("wits.director 'test' { phases = { on = {} } }");
    directed_place(level, 10);
    directed_run(level, 0.2);
    assert_near(wits_progress(level->ai, WITS_NONE), 10, 1e-9);
    assert_near(wits_progress(level->ai, level->players[1]), 8, 1e-9);
    /* This is nearer to the next lane's stretch of the route than to his own. */
    game_move(level->game, level->players[0], 13, 6);
    directed_run(level, 0.2);
    assert_near(wits_progress(level->ai, WITS_NONE), 10, 1e-9);
    directed_place(level, 500);
    directed_run(level, 0.2);
    assert_near(wits_progress(level->ai, WITS_NONE), 500, 1e-9);
    directed_end(level);
}

TEST(a_group_spawns_together_within_its_range)
{
    directed *level = start(PACKS);
    directed_run(level, 6);
    assert_in_range(level->spawn_count, 20, 30);
    for (int i = 0; i < level->spawn_count; i++) {
        const spawn_record *made = &level->spawns[i];
        const spawn_record *first = &level->spawns[i - i % 5];
        assert_int_equal(made->index, i % 5 + 1);
        assert_near(made->progress, made->behind ? 98 - 17.5 : 100 + 17.5, 12.5);
        assert_true(hypot(made->position.x - first->position.x, made->position.y - first->position.y) < 10);
        for (int other = 0; other < i; other++)
            assert_true(made->position.x != level->spawns[other].position.x ||
                        made->position.y != level->spawns[other].position.y);
    }
    directed_end(level);
}

TEST(nothing_spawns_in_view_however_late_the_rays_are_answered)
{
    static const int delays[] = {0, 1, 2, 8};
    for (int run = 0; run < 24; run++) {
        directed *level = directed_start(
            PACKS, (directed_options){.seed = (uint64_t)run, .ray_delay = delays[run % 4], .y_up = run / 4 % 2});
        for (int leg = 0; leg < 12; leg++) {
            level->speed = leg % 3 * 4.5;
            directed_run(level, 2.5);
        }
        assert_true(level->spawn_count >= 10);
        assert_true(level->most_rays <= 256);
        directed_end(level);
    }
}

TEST(an_answer_from_before_a_teleport_or_a_change_of_geometry_is_not_trusted)
{
    for (int teleports = 0; teleports < 2; teleports++) {
        directed *level =
            directed_start(WITH("one = { spawn = 'wolf', cap = 1, ahead = { 28, 34 }, min_distance = 0 }"),
                           (directed_options){.ray_delay = 4});
        directed_run(level, 0.1);
        assert_true(level->late_count > 0);
        if (teleports)
            directed_place(level, 130);
        for (int x = 0; !teleports && x < wits_grid_width(level->grid); x++)
            wits_grid_set_terrain(level->grid, wits_cell_of(x, 23), WITS_TERRAIN_FLOOR);
        if (!teleports)
            wits_invalidate(level->ai, wits_vec(0, 23, 0), wits_vec(30, 24, 3));
        directed_run(level, 0.25);
        assert_int_equal(level->spawn_count, 0);
        directed_end(level);
    }
}

TEST(caps_hold_across_populations_and_free_up_as_members_die)
{
    directed *level = start("wits.director 'test' { phases = { on = {} }, caps = { wolf = 14 }, populations = {\n"
                            "a = { spawn = 'wolf', size = { 3, 6 }, cap = 8, ahead = { 10, 60 } },\n"
                            "b = { spawn = 'wolf', size = { 3, 6 }, cap = 12, behind = { 10, 60 } } } }");
    for (int i = 0; i < 400; i++) {
        directed_run(level, 0.05);
        assert_true(directed_alive(level, "a") <= 8 && directed_alive(level, "b") <= 12);
        assert_true(directed_alive(level, NULL) <= 14);
        if (i % 10 == 9)
            wits_remove(level->ai, level->spawns[i / 10].object);
    }
    assert_true(level->spawn_count > 45);
    assert_contains(directed_why(level), "the caps leave no room");
    directed_end(level);
}

TEST(an_unanswered_spawn_counts_until_it_is_cancelled)
{
    directed *level = start(WITH("one = { spawn = 'wolf', cap = 1, ahead = { 10, 60 } }"));
    level->ignores_spawns = true;
    directed_run(level, 9);
    assert_int_equal(level->spawn_count, 1);
    directed_run(level, 2);
    assert_int_equal(level->cancels, 1);
    assert_int_equal(level->spawn_count, 2);
    assert_int_equal(wits_finish(level->ai, level->spawns[0].command, true), WITS_STALE_ID);
    assert_int_equal(wits_finish(level->ai, level->spawns[1].command, false), WITS_OK);
    directed_run(level, 1);
    assert_int_equal(level->spawn_count, 3);
    directed_end(level);
}

TEST(those_left_far_behind_are_despawned_and_spacing_follows_progress)
{
    directed *level = start(WITH("loot = { spawn = 'box', spacing = 20, cap = 50, ahead = { 10, 30 }, "
                                 "despawn_behind = 25 }"));
    directed_run(level, 30);
    assert_int_equal(level->spawn_count, 0);
    level->speed = 5;
    directed_run(level, 30);
    level->speed = 0;
    directed_run(level, 2);
    assert_int_equal(level->spawn_count, 7);
    for (int i = 0; i < level->spawn_count; i++)
        assert_int_equal(level->spawns[i].despawned, level->spawns[i].progress < 248 - 25);
    directed_end(level);
}

TEST(a_population_withdraws_outside_its_phases_except_for_those_in_a_fight)
{
    directed *level = start("wits.character 'hunter' {}\n"
                            "local function of(tip_off) return { spawn = 'hunter', cap = 3, ahead = { 30, 60 },\n"
                            "  during = 'day', withdraws = true, tip_off = tip_off } end\n"
                            "wits.director 'test' { start = 'day', populations = { idle = of(nil), busy = of(1) },\n"
                            "  phases = { day = { lasts = 5, next = 'night' }, night = {} } }");
    directed_run(level, 5);
    assert_int_equal(directed_alive(level, "idle"), 3);
    directed_run(level, 2);
    assert_int_equal(directed_alive(level, "idle"), 0);
    assert_int_equal(directed_alive(level, "busy"), 3);
    directed_end(level);
}

TEST(only_a_population_that_is_tipped_off_knows_where_the_players_are)
{
    directed *level = start(
        "wits.facts { knows = function(agent) return agent.target ~= nil end }\n"
        "wits.character 'hunter' {}\n" WITH("told = { spawn = 'hunter', cap = 1, ahead = { 40, 60 }, tip_off = 1 },\n"
                                            "untold = { spawn = 'hunter', cap = 1, behind = { 40, 60 } }"));
    directed_run(level, 2);
    assert_int_equal(level->spawn_count, 2);
    for (int i = 0; i < 2; i++)
        assert_int_equal(game_fact(level->game, level->spawns[i].object, "knows").as.boolean, !level->spawns[i].behind);
    directed_end(level);
}

/* Whatever is not an item fights the players once it is close, or at once if it hunts them, and then dies. */
static void play_stock(directed *level, double seconds)
{
    for (int step = 0; step < seconds * 4; step++) {
        level->speed = 2;
        for (int i = 0; i < level->spawn_count; i++) {
            const spawn_record *foe = &level->spawns[i];
            bool hunts = strcmp(foe->population, "wanderers") != 0 && wits_time(level->ai) > foe->time + 5;
            if (!wits_exists(level->ai, foe->object) || strcmp(foe->population, "items") == 0 ||
                !(hunts || fabs(foe->progress - level->walked) < 3))
                continue;
            stress(level, level->players[i % 2], "damage", hunts ? 4 : 0.5);
            wits_remove(level->ai, foe->object);
            level->speed = 0;
            break;
        }
        directed_run(level, 0.25);
    }
}

static void assert_lull(const directed *level, const phase_record *peak)
{
    const phase_record *fade = peak + 1;
    const phase_record *relax = peak + 2;
    const phase_record *next = peak + 3;
    assert_true(peak->intensity >= 0.9);
    assert_string_equal(fade->name, "fade");
    assert_near(fade->time - peak->time, 4.05, 1.05);
    assert_string_equal(relax->name, "relax");
    assert_true(relax->intensity < 0.6);
    assert_string_equal(next->name, "build_up");
    assert_true(next->time - relax->time <= 45.1);
    assert_true(next->time - relax->time >= 30 || next->progress - relax->progress >= 60);
    for (const spawn_record *made = level->spawns; made < level->spawns + level->spawn_count; made++)
        if (made->time > fade->time && made->time < next->time && made->index == 1)
            assert_string_equal(made->population, "items");
}

TEST(the_stock_director_follows_every_peak_with_a_lull_and_sends_mobs_mostly_from_behind)
{
    int peaks = 0;
    int mobs = 0;
    int from_behind = 0;
    for (uint64_t seed = 1; seed <= 16; seed++) {
        directed *level = start_stock(seed);
        play_stock(level, 400);
        assert_string_equal(level->errors, "");
        for (int i = 1; i + 3 < level->phase_count; i += 4, peaks++)
            assert_lull(level, &level->phases[i]);
        int owed = 0;
        for (const spawn_record *made = level->spawns; made < level->spawns + level->spawn_count; made++) {
            if (strcmp(made->population, "mob") != 0)
                continue;
            if (made->index == 1) {
                assert_int_equal(owed, 0);
                assert_in_range(owed = made->size, 20, 30);
                mobs++;
                from_behind += made->behind;
            }
            owed--;
        }
        directed_end(level);
    }
    assert_true(peaks >= 32 && mobs >= 48);
    assert_near((double)from_behind / mobs, 0.75, 0.15);
}

static double placement_of(uint64_t seed)
{
    directed *level = start_stock(seed);
    play_stock(level, 45);
    double sum = 0;
    for (int i = 0; i < level->spawn_count; i++)
        sum += (i + 1) * (level->spawns[i].position.x + 31 * level->spawns[i].position.y + level->spawns[i].time);
    directed_end(level);
    return sum;
}

TEST(a_seed_repeats_and_seeds_differ)
{
    double placements[8];
    for (uint64_t seed = 0; seed < 8; seed++) {
        placements[seed] = placement_of(seed);
        for (uint64_t other = 0; other < seed; other++)
            assert_true(placements[seed] != placements[other]);
    }
    assert_near(placement_of(3), placements[3], 0);
}

TEST(a_level_that_cannot_be_populated_is_reported_once)
{
    static const struct {
        directed_options options;
        const char *message;
    } cases[] = {
        {{.no_route = true}, "main.lua:2: director \"test\" can place nothing, because the level has no route"},
        {{.no_points = true}, "main.lua:3: population \"packs\" cannot be placed: the level has no \"ground\" spawn"},
        {{.open_ground = true}, "main.lua:3: population \"packs\" cannot be placed: there is no hidden spawn point"},
        {{.ray_delay = -1}, "cannot be placed: the answers to its rays did not come"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        directed *level = directed_start(PACKS, cases[i].options);
        directed_run(level, 30);
        assert_int_equal(level->spawn_count, 0);
        assert_contains(level->errors, cases[i].message);
        assert_string_equal(strchr(level->errors, '\n'), "\n");
        directed_end(level);
    }
}

TEST(a_reload_keeps_the_phase_the_clocks_and_the_counts)
{
    const char *shape = "wits.director 'test' { start = 'b', stress = { hit = {} }, decay = 0,\n"
                        "phases = { %s b = { lasts = %d, next = 'c' }, c = {} }, populations = { %s\n"
                        "wolves = { spawn = 'wolf', cap = %d, ahead = { 10, 60 } } } }";
    char script[512];
    snprintf(script, sizeof script, shape, "", 100, "", 3);
    directed *level = start(script);
    stress(level, level->players[0], "hit", 0.5);
    directed_run(level, 10);
    snprintf(script, sizeof script, shape, "a = {},", 12, "bats = { spawn = 'bat', cap = 1, ahead = { 10, 60 } },", 5);
    assert_int_equal(game_reload(level->game, script), WITS_OK);
    directed_run(level, 1.9);
    assert_int_equal(level->phase_count, 1);
    assert_int_equal(directed_alive(level, "wolves"), 5);
    assert_int_equal(directed_alive(level, "bats"), 1);
    assert_near(wits_intensity(level->ai, WITS_NONE), 0.5, 0);
    directed_run(level, 0.3);
    assert_string_equal(directed_phase(level), "c");

    assert_int_equal(game_reload(level->game, "wits.director 'other' { phases = { a = {} } }"), WITS_SCRIPT_ERROR);
    assert_contains(wits_last_error(level->ai), "main.lua:2: director \"test\" is running, so it cannot be removed");
    assert_int_equal(game_reload(level->game, WITH("")), WITS_OK);
    assert_contains(directed_why(level), "has no phase yet");
    directed_run(level, 0.2);
    assert_string_equal(level->phases[2].why, "a reload removed c");
    directed_end(level);
}

TEST(a_mob_that_a_reload_interrupts_is_completed)
{
    const char *script = WITH("mob = { spawn = 'wolf', size = 30, cap = 30, ahead = { 20, 60 } }");
    directed *level = directed_start(script, (directed_options){.ray_delay = 2});
    while (level->spawn_count == 0)
        directed_run(level, 0.05);
    assert_int_equal(game_reload(level->game, script), WITS_OK);
    directed_run(level, 3);
    assert_int_equal(level->spawn_count, 30);
    assert_int_equal(level->spawns[29].index, 30);
    directed_end(level);
}

TEST(extending_changes_one_number_and_takes_things_back)
{
    directed *level = start(STOCK "wits.director 'test' { extends = 'standard', populations = {\n"
                                  "mob = { size = 7, first = 1, behind = false }, wanderers = false } }");
    directed_run(level, 5);
    assert_int_equal(level->spawn_count, 7);
    assert_string_equal(level->spawns[0].name, "infected");
    assert_false(level->spawns[0].behind);
    directed_end(level);
}

TEST(callbacks_read_the_truth_and_their_reasons_are_kept)
{
    directed *level = start(WITH("held = { spawn = 'bat', cap = 1, ahead = { 10, 60 }, check = function(d)\n"
                                 "  local bob = d.players[2]\n"
                                 "  return false, ('%s %s %.0f %d'):format(d.phase, bob.name, bob.progress, "
                                 "d:alive('loot')) end },\n"
                                 "loot = { spawn = function(d) return d.players[1].props.wants end, cap = 99,\n"
                                 "  ahead = { 10, 60 } },\n"
                                 "slip = { spawn = 'bat', cap = 1, ahead = { 10, 60 },\n"
                                 "  check = function(d) return d.intensty > 0 end },\n"));
    directed_run(level, 1);
    assert_contains(directed_why(level), "loot: 0 alive; its `spawn` chose nothing.");
    assert_contains(level->errors, "main.lua:9: the director has no `intensty` (did you mean \"intensity\"?)");
    wits_set_prop(level->ai, level->players[0], "wants", wits_string("rope"));
    directed_run(level, 30);
    assert_string_equal(level->spawns[0].name, "rope");
    assert_contains(directed_why(level), "held: 0 alive; on Bob 98 99.");

    wits_table *described = wits_describe_director(level->ai);
    assert_string_equal(text_at(described, "populations.held.waiting_for"), "check");
    assert_near(number_at(described, "populations.loot.line"), 6, 0);
    assert_string_equal(text_at(described, "history.1.reason"), "the director has started");
    assert_string_equal(text_at(described, "history.4.type"), "spawn");
    assert_contains(text_at(described, "history.4.file"), "main.lua");
    assert_int_equal(wits_table_length(wits_to_table(table_at(described, "history"))), 3 + 6);
    wits_table_release(described);
    directed_end(level);
}

TEST(what_only_an_agent_can_know_is_nothing_or_an_error_to_the_director)
{
    directed *level = start("wits.character 'hunter' {}\n" WITH(
        "probe = { spawn = 'bat', cap = 1, ahead = { 10, 60 }, check = function(d)\n"
        "  local foe = d.players[1].props.foe\n"
        "  for name in ([[position velocity visible confidence age props type kind team about source teller\n"
        "      relation strength importance dismissed detection facing radius exists claimant facts vars character\n"
        "      goal subject action result time target awareness alarm has_evidence group squad order]])\n"
        "      :gmatch '%S+' do pcall(function() return foe[name] end) end\n"
        "  return false, ('%s %s %s'):format(foe.name, foe.visible, (pcall(foe.say, foe, 'hello'))) end }"));
    wits_set_prop(level->ai, level->players[0], "foe", wits_reference(game_agent(level->game, "Rex", "hunter")));
    directed_run(level, 0.5);
    assert_string_equal(level->errors, "");
    assert_contains(directed_why(level), "Rex false false");
    directed_end(level);
}

TEST(a_faulty_definition_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {WITH("a = { spawn = 'x', cap = 1 }"), ":3: director \"test\" has a population \"a\" with neither `ahead`"},
        {WITH("a = { spawn = 'x', ahead = { 1, 2 } }"), "has a population \"a\" with no `cap`"},
        {WITH("a = { spawn = 'x', cap = 3, size = 5, ahead = { 1, 2 } }"), "never fit its cap of 3"},
        {WITH("a = { spawn = 'x', cap = 1, ahead = { 9, 2 } }"), "`ahead` from 9 down to 2"},
        {WITH("a = { spawn = 'x', cap = 1, ahead = 9 }"), "a range of metres"},
        {WITH("a = { spawn = 'x', cap = 1, ahead = { 1, 2 }, evry = 1 }"), "(did you mean \"every\"?)"},
        {WITH("a = { spawn = 'x', cap = 1, ahead = { 1, 2 }, during = 'onn' }"), "no phase \"onn\" (did you mean"},
        {WITH("a = { spawn = 'x', cap = 1, behind = { 1, 20 }, despawn_behind = 5 }"), "further `behind`"},
        {WITH("a = 5"), "main.lua:3:"},
        {"wits.director 'test' {}", "has no `phases`"},
        {"wits.director 'test' { phases = { a = {}, b = {} } }", "has no `start`"},
        {"wits.director 'test' { phases = { a = { lasts = 1 } } }", "has no `next`"},
        {"wits.director 'test' { extends = 'test' }", "extends itself"},
        {"local p = {} for i = 1, 33 do p['p' .. i] = {} end wits.director 'test' { start = 'p1', phases = p }",
         "more than the limit of 32 phases"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(game_load_errors(cases[i][0]), cases[i][1]);
}

TEST(bad_calls_are_refused_and_change_nothing)
{
    directed *level = start_stock(1);
    wits_runtime *ai = level->ai;
    wits_vec3 points[] = {{0, 0, 0}, {NAN, 0, 0}};
    assert_int_equal(wits_set_director(ai, "standerd"), WITS_UNKNOWN_NAME);
    assert_contains(wits_last_error(ai), "did you mean \"standard\"");
    assert_int_equal(wits_stress(ai, level->players[0], "damag", 1), WITS_UNKNOWN_NAME);
    assert_int_equal(wits_stress(ai, level->players[0], "damage", NAN), WITS_INVALID);
    assert_int_equal(wits_set_route(ai, points, 1, sizeof *points), WITS_INVALID);
    assert_int_equal(wits_set_route(ai, points, 2, sizeof *points), WITS_INVALID);
    assert_contains(wits_last_error(ai), "point 2");
    assert_int_equal(wits_set_spawn_points(ai, NULL, points, WITS_MAX_SPAWN_POINTS + 1, 0, NULL, 0), WITS_LIMIT);
    assert_int_equal(wits_set_player(ai, game_place(level->game, "rack", "rack", 0, 0), true), WITS_STALE_ID);
    for (int count = DIRECTED_PLAYERS; count <= WITS_MAX_PLAYERS; count++)
        assert_int_equal(
            wits_set_player(ai, game_entity(level->game, "extra", "blue", level->positions[0].x, level->positions[0].y),
                            true),
            count < WITS_MAX_PLAYERS ? WITS_OK : WITS_LIMIT);
    directed_run(level, 2);
    assert_true(level->spawn_count > 0);
    assert_int_equal(wits_set_director(ai, NULL), WITS_OK);
    int spawned = level->spawn_count;
    directed_run(level, 60);
    assert_int_equal(level->spawn_count, spawned);
    assert_contains(directed_why(level), "No director is running");
    directed_end(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_and_being_downed_raise_only_the_victims_intensity),
        cmocka_unit_test(a_kill_counts_for_less_the_further_off_it_is),
        cmocka_unit_test(intensity_decays_only_out_of_combat),
        cmocka_unit_test(progress_follows_the_route_and_does_not_leap_a_wall),
        cmocka_unit_test(a_group_spawns_together_within_its_range),
        cmocka_unit_test(nothing_spawns_in_view_however_late_the_rays_are_answered),
        cmocka_unit_test(an_answer_from_before_a_teleport_or_a_change_of_geometry_is_not_trusted),
        cmocka_unit_test(caps_hold_across_populations_and_free_up_as_members_die),
        cmocka_unit_test(an_unanswered_spawn_counts_until_it_is_cancelled),
        cmocka_unit_test(those_left_far_behind_are_despawned_and_spacing_follows_progress),
        cmocka_unit_test(a_population_withdraws_outside_its_phases_except_for_those_in_a_fight),
        cmocka_unit_test(only_a_population_that_is_tipped_off_knows_where_the_players_are),
        cmocka_unit_test(the_stock_director_follows_every_peak_with_a_lull_and_sends_mobs_mostly_from_behind),
        cmocka_unit_test(a_seed_repeats_and_seeds_differ),
        cmocka_unit_test(a_level_that_cannot_be_populated_is_reported_once),
        cmocka_unit_test(a_reload_keeps_the_phase_the_clocks_and_the_counts),
        cmocka_unit_test(a_mob_that_a_reload_interrupts_is_completed),
        cmocka_unit_test(extending_changes_one_number_and_takes_things_back),
        cmocka_unit_test(callbacks_read_the_truth_and_their_reasons_are_kept),
        cmocka_unit_test(what_only_an_agent_can_know_is_nothing_or_an_error_to_the_director),
        cmocka_unit_test(a_faulty_definition_is_refused_with_its_line),
        cmocka_unit_test(bad_calls_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
