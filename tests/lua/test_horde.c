/* examples/horde as a whole, and the stock infected in it. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"

#include <stdio.h>

static const char *const horde = "examples/horde";

/* ---- The level, played through ---- */

typedef struct tally {
    int most_infected, mobs, from_behind, owed, peaks, lulls, specials, items;
    double placement;       /* a sum that any change of a spawn's place or time changes */
    char phase[32];         /* the present one */
    double began, began_at; /* its time and progress */
    double quiet_since;     /* when a player was last hit */
    double longest_quiet;   /* since the last peak */
} tally;

static void assert_unseen(const game *play, wits_vec3 feet)
{
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE && cast_of(play, each)->player)
            assert_false(wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, point_raised(each->position, 1.7),
                                                wits_vec(feet.x, feet.y, 0.3)));
}

static void count_spawn(tally *seen, const game *play, const wits_event *event)
{
    const char *population = wits_to_string(wits_table_get(event->values, "population"), "");
    bool is_first = wits_to_number(wits_table_get(event->values, "index"), 0) == 1;
    bool is_item = strcmp(population, "items") == 0;
    assert_unseen(play, event->position);
    assert_true(wits_grid_is_walkable(play->grid, wits_grid_cell_at(play->grid, event->position)));
    assert_true(point_distance(point_under(event->position), play->route.start) > 6);
    assert_true(point_distance(point_under(event->position), play->route.finish) > 6);
    assert_true(is_item || strcmp(seen->phase, "relax") != 0);
    seen->placement += event->time * event->position.x + event->position.y;
    seen->items += is_item;
    seen->specials += strcmp(population, "specials") == 0;
    if (strcmp(population, "mob") != 0)
        return;
    if (is_first) {
        assert_int_equal(seen->owed, 0);
        seen->owed = (int)wits_to_number(wits_table_get(event->values, "size"), 0);
        assert_in_range(seen->owed, 20, 30);
        seen->mobs++;
        seen->from_behind += strcmp(wits_to_string(wits_table_get(event->values, "side"), ""), "behind") == 0;
    }
    seen->owed--;
}

/* A lull is what the players feel: a good while, after the peak, in which nobody is hit. */
static void count_phase(tally *seen, const game *play, const wits_event *event)
{
    double progress = wits_progress(play->ai, WITS_NONE);
    if (strcmp(event->name, "sustain") == 0) {
        assert_int_equal(seen->lulls, seen->peaks++);
        seen->longest_quiet = 0;
    }
    if (strcmp(seen->phase, "relax") == 0) {
        assert_true(play->time - seen->began >= 30 || progress - seen->began_at >= 60);
        assert_true(seen->longest_quiet >= 20);
        seen->lulls++;
    }
    snprintf(seen->phase, sizeof seen->phase, "%s", event->name);
    seen->began = play->time;
    seen->began_at = progress;
}

static void count_step(tally *seen, const game *play)
{
    int infected = 0;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        infected += each->life == BODY_ALIVE && strcmp(cast_of(play, each)->name.text, "infected") == 0;
    assert_true(infected <= 150);
    seen->most_infected = infected > seen->most_infected ? infected : seen->most_infected;
    for (const happening *each = play->happenings.items; each < play->happenings.items + play->happenings.count; each++)
        if (each->type == HAPPENING_HIT && cast_of(play, &play->bodies[each->body])->player)
            seen->quiet_since = play->time;
    seen->longest_quiet = fmax(seen->longest_quiet, play->time - seen->quiet_since);
    for (int i = 0; i < play->events.count; i++) {
        const wits_event *event = play->events.items[i];
        if (event->type == WITS_EVENT_ERROR)
            fail_msg("%s", event->message);
        if (event->type == WITS_EVENT_SPAWN)
            count_spawn(seen, play, event);
        if (event->type == WITS_EVENT_PHASE)
            count_phase(seen, play, event);
    }
}

static tally play_through(const char *map, uint64_t seed, int *arrived)
{
    tally seen = {0};
    rehearsal run = rehearsal_start((game_options){.scenario = horde, .map = map, .seed = seed});
    while (!game_is_over(run.play)) {
        assert_true(game_step(run.play));
        count_step(&seen, run.play);
    }
    assert_true(run.play->decided_at < run.play->time);
    wits_table *warnings = wits_warnings(run.play->ai);
    assert_string_equal(wits_to_string(wits_table_value(warnings, 0), "none"), "none");
    wits_table_release(warnings);
    *arrived = run.play->route.arrived;
    rehearsal_end(&run);
    return seen;
}

TEST(the_town_is_crossed_through_peaks_and_lulls_with_nothing_spawning_in_view)
{
    enum {
        SEEDS = 8
    };
    tally all = {0};
    double placements[SEEDS];
    int survivors = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        int arrived;
        tally seen = play_through(NULL, (uint64_t)seed + 1, &arrived);
        assert_true(seen.most_infected >= 100);
        assert_true(seen.peaks >= 1 && seen.lulls >= 1 && seen.specials >= 1 && seen.items >= 3);
        placements[seed] = seen.placement;
        for (int other = 0; other < seed; other++)
            assert_true(placements[other] != seen.placement);
        all.mobs += seen.mobs;
        all.from_behind += seen.from_behind;
        survivors += arrived;
    }
    assert_true(all.mobs >= SEEDS && 2 * all.from_behind > all.mobs);
    assert_true(survivors >= 3 * SEEDS);
}

TEST(the_same_holds_on_game_maps)
{
    static const char *const maps[] = {"grids/brc202d.map", "grids/den312d.map", "grids/ht_mansion_n.map"};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        int arrived;
        assert_true(play_through(data_path(maps[i]), 1, &arrived).most_infected >= 100);
    }
}

/* ---- Other levels ---- */

static game *start_on(const char *level_text, wits_error *error)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "level.txt", level_text);
    const char *path = folder_path(&folder, "level.txt");
    game *play = game_create(&(game_options){.scenario = horde, .map = path, .seed = 1}, error);
    folder_delete(&folder);
    return play;
}

static void play_for(game *play, double seconds)
{
    for (double until = play->time + seconds; play->time < until;)
        assert_true(game_step(play));
}

TEST(a_level_with_no_route_is_refused)
{
    wits_error error;
    assert_null(start_on("Spc.#...F\n", &error));
    assert_contains(error.message, "scenario.lua:");
    assert_contains(error.message, "the level has no route from \"start\" to \"finish\"");
}

TEST(a_level_with_nowhere_to_hide_says_so)
{
    char corridor[160];
    wits_error error;
    snprintf(corridor, sizeof corridor, "Spc%150sF", "");
    game *play = start_on(corridor, &error);
    play_for(play, 25);
    wits_table *errors = wits_errors(play->ai);
    assert_contains(wits_to_string(wits_table_get(wits_to_table(wits_table_value(errors, 0)), "message"), ""),
                    "population \"wanderers\" cannot be placed: there is no hidden spawn point");
    wits_table_release(errors);
    game_destroy(play);
}

/* ---- The infected ---- */

/* The survivors are shut away at the top, where they have arrived already, and so the director has stopped. */
static game *start_yard(void)
{
    wits_error error;
    game *play = start_on("Spc.F#######################################\n"
                          "############################################\n"
                          "............................................\n"
                          "............................................\n"
                          "............................................\n"
                          "#########################################..#\n"
                          "............................................\n"
                          "............................................\n",
                          &error);
    assert_non_null(play);
    return play;
}

static body *add(game *play, const char *cast, double x, double y)
{
    int made = game_spawn_body(play, scenario_find(play->rules, RULE_CAST, cast), (point){x, y}, (point){1, 0});
    assert_int_not_equal(made, NO_INDEX);
    return &play->bodies[made];
}

static const char *doing(const game *play, const body *someone)
{
    if (someone->walk.active)
        return play->rules->paces.items[someone->walk.order.pace].name.text;
    return someone->act.active ? play->rules->animations.items[someone->act.order.animation].name.text : "";
}

/* What one who stands at `x, y` makes of a noise at the yard's west end. */
static const char *answer_to_noise(double radius, double x, double y, double *delay)
{
    game *play = start_yard();
    const body *listener = add(play, "infected", x, y);
    wits_noise_def noise = wits_default_noise_def();
    noise.kind = "crash";
    noise.radius = radius;
    noise.position = wits_vec(0.5, 3.5, 0);
    assert_int_equal(wits_noise(play->ai, &noise), WITS_OK);
    play_for(play, 0.3);
    const char *answer = strcmp(doing(play, listener), "stir") == 0 ? "looks" : "nothing";
    while (strcmp(doing(play, listener), "stir") == 0)
        play_for(play, 0.01);
    if (listener->walk.active && point_distance(listener->walk.order.to, point_under(noise.position)) < 1)
        answer = strcmp(doing(play, listener), "sprint") == 0 ? "runs" : "shambles";
    *delay = play->time;
    game_destroy(play);
    return answer;
}

TEST(the_infected_wake_by_how_loud_a_noise_is_and_how_far_it_has_come)
{
    double soon;
    double later;
    assert_string_equal(answer_to_noise(30, 6, 3.5, &soon), "runs");
    assert_string_equal(answer_to_noise(30, 13, 3.5, &later), "shambles");
    assert_true(later > soon);
    assert_string_equal(answer_to_noise(30, 19, 3.5, &later), "looks");
    assert_string_equal(answer_to_noise(30, 26, 3.5, &later), "nothing");
    assert_string_equal(answer_to_noise(100, 26, 3.5, &later), "runs");
    /* As near as the first, but the sound has to go all the way round the wall. */
    assert_string_equal(answer_to_noise(30, 4, 6.5, &later), "nothing");
}

TEST(a_crowd_left_alone_idles_in_several_ways_and_out_of_step)
{
    static const char *const idles[] = {"shamble", "sway", "slump"};
    game *play = start_yard();
    const body *first = add(play, "infected", 2, 3.5);
    for (int i = 1; i < 20; i++)
        add(play, "infected", 2 + 2 * i, 3.5);
    int counts[3] = {0};
    for (int second = 0; second < 60; second++) {
        int now[3] = {0};
        play_for(play, 1);
        for (const body *each = first; each < first + 20; each++)
            for (int idle = 0; idle < 3; idle++)
                now[idle] += strcmp(doing(play, each), idles[idle]) == 0;
        assert_true(now[0] + now[1] + now[2] >= 15);
        for (int idle = 0; idle < 3; idle++) {
            assert_true(now[idle] < 18);
            counts[idle] += now[idle];
        }
    }
    assert_true(counts[0] > 150 && counts[1] > 150 && counts[2] > 150);
    game_destroy(play);
}

TEST(a_survivor_goes_down_before_he_dies_and_either_is_felt)
{
    wits_error error;
    game *play = game_create(&(game_options){.scenario = horde, .seed = 1}, &error);
    int who = game_body_named(play, "Player");
    const body *player = &play->bodies[who];
    play_for(play, 6);
    game_hurt(play, who, 1000, "fall", NO_INDEX);
    point fell_at = player->position;
    assert_true(body_is_down(play, player));
    play_for(play, 1);
    assert_int_equal(player->life, BODY_ALIVE);
    assert_near(point_distance(player->position, fell_at), 0, 0.5);
    assert_near(wits_intensity(play->ai, player->id), 1, 0);
    game_hurt(play, who, 1000, "fall", NO_INDEX);
    assert_int_equal(player->life, BODY_DEAD);
    play_for(play, 0.2);
    assert_near(wits_intensity(play->ai, player->id), 0, 0);
    assert_true(wits_intensity(play->ai, WITS_NONE) > 0.6);
    game_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_town_is_crossed_through_peaks_and_lulls_with_nothing_spawning_in_view),
        cmocka_unit_test(the_same_holds_on_game_maps),
        cmocka_unit_test(a_level_with_no_route_is_refused),
        cmocka_unit_test(a_level_with_nowhere_to_hide_says_so),
        cmocka_unit_test(the_infected_wake_by_how_loud_a_noise_is_and_how_far_it_has_come),
        cmocka_unit_test(a_crowd_left_alone_idles_in_several_ways_and_out_of_step),
        cmocka_unit_test(a_survivor_goes_down_before_he_dies_and_either_is_felt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
