/* examples/dungeon, and the stock monster's rules for fleeing. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"

#include <stdio.h>

static const char dungeon[] = "examples/dungeon";

enum {
    SIDE = 64,
    FAR_OFF = 9999,
    LOOKS_AHEAD = 24 /* steps, as in the stock monster */
};

/* ---- An oracle that shares nothing with the library's search: distances by relaxation over the cells ---- */

typedef struct field {
    int steps[SIDE][SIDE];
} field;

static wits_cell cell_of(const game *play, point at)
{
    return wits_grid_cell_at(play->grid, point_raised(at, 0));
}

static bool is_floor(const game *play, int x, int y)
{
    return wits_grid_is_walkable(play->grid, wits_cell_of(x, y));
}

static bool relax(const game *play, field *from, const field *pursuer, int x, int y)
{
    bool changed = false;
    for (int side = 0; side < 9 && from->steps[x][y] < FAR_OFF; side++) {
        int to_x = x + side % 3 - 1;
        int to_y = y + side / 3 - 1;
        int steps = from->steps[x][y] + 1;
        if (!is_floor(play, to_x, to_y) || !is_floor(play, x, to_y) || !is_floor(play, to_x, y) ||
            steps >= from->steps[to_x][to_y] || (pursuer && steps >= pursuer->steps[to_x][to_y]))
            continue;
        from->steps[to_x][to_y] = steps;
        changed = true;
    }
    return changed;
}

/* With a pursuer, only through the cells that are reached before he does. */
static void measure(const game *play, wits_cell start, int already, const field *pursuer, field *out)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        out->steps[i / SIDE][i % SIDE] = FAR_OFF;
    out->steps[start.x][start.y] = already;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE * SIDE; i++)
            changed |= relax(play, out, pursuer, i / SIDE, i % SIDE);
    }
}

static bool has_way_out(const game *play, wits_cell start, int already, const field *pursuer)
{
    field flight;
    measure(play, start, already, pursuer, &flight);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (flight.steps[i / SIDE][i % SIDE] == LOOKS_AHEAD)
            return true;
    return false;
}

/* ---- A hurt goblin and the hero, alone on a level ---- */

static rehearsal start_duel(scratch_folder *folder, const char *rows, uint64_t seed)
{
    folder_write(folder, "level.txt", rows);
    folder_write(folder, "ai/main.lua", "require 'wits.monster'\n");
    folder_write(
        folder, "scenario.lua",
        "local game = require 'game'\nrequire 'game.common'\n"
        "game.scenario { level = 'level.txt', turns = true, markers = { ['@'] = 'hero', g = 'goblin' } }\n"
        "game.animation 'wait' { seconds = 1 }\n"
        "game.animation 'rest' { seconds = 1, effects = { { 'heal', amount = 100 } } }\n"
        "game.animation 'strike' { seconds = 1, effects = { { 'hurt', to = 'target' } } }\n"
        "game.body 'human' { extends = 'human', health = 1000 }\n"
        "game.cast 'goblin' { character = 'monster', body = 'human', team = 'monsters', names = { 'Goblin' } }\n"
        "game.cast 'hero' { body = 'human', team = 'heroes', names = { 'Hero' },\n"
        "  fights = { when = 'sight', melee = 'strike', range = 1.5 },\n"
        "  steps = { { 'walk', to = 'enemy' }, { 'repeat' } } }\n");
    rehearsal run = rehearsal_start((game_options){.scenario = folder->path, .seed = seed});
    game_hurt(run.play, game_body_named(run.play, "Goblin"), 700, NULL, NO_INDEX);
    return run;
}

TEST(he_takes_the_side_passage_and_not_the_dead_end_that_lies_straight_away)
{
    scratch_folder folder;
    folder_create(&folder);
    rehearsal run = start_duel(&folder,
                               "########################################\n"
                               "#@.....g..........######################\n"
                               "######.#################################\n"
                               "######.................................#\n"
                               "########################################\n",
                               1);
    rehearsal_play(&run, 6);
    rehearsal_expect(&run, 0, "Goblin", "goal", "flee");
    assert_int_equal(cell_of(run.play, rehearsal_body(&run, "Goblin")->position).y, 3);
    assert_int_equal(rehearsal_count(&run, 0, "Hero", "landed", "strike"), 0);
    rehearsal_end(&run);
    folder_delete(&folder);
}

TEST(with_only_a_dead_end_he_backs_down_it_and_then_turns_to_fight)
{
    scratch_folder folder;
    folder_create(&folder);
    rehearsal run = start_duel(&folder, "############\n#@...g.....#\n############\n", 1);
    rehearsal_play(&run, 15);
    int turned =
        rehearsal_expect(&run, rehearsal_expect(&run, 0, "Goblin", "goal", "flee"), "Goblin", "goal", "last_stand");
    assert_true(rehearsal_expect(&run, 0, "Goblin", "landed", "strike") > turned);
    rehearsal_expect(&run, turned, "Goblin", "bark", "cornered");
    assert_int_equal(rehearsal_count(&run, turned, "Goblin", "move", NULL), 0);
    assert_int_equal(cell_of(run.play, rehearsal_body(&run, "Goblin")->position).x, 10);
    rehearsal_end(&run);
    folder_delete(&folder);
}

TEST(once_he_is_clear_he_rests_and_then_is_brave_again)
{
    scratch_folder folder;
    folder_create(&folder);
    rehearsal run = start_duel(&folder, "################\n#@#..g.........#\n################\n", 1);
    rehearsal_play(&run, 10);
    rehearsal_expect(&run, rehearsal_expect(&run, 0, "Goblin", "goal", "recover"), "Goblin", "goal", "roam");
    assert_int_equal(rehearsal_count(&run, 0, "Goblin", "landed", "rest"), 4);
    rehearsal_end(&run);
    folder_delete(&folder);
}

/* A cave of winding passages and dead ends, dug by a random walk. The two start within a few steps of each other. */
static void dig_cave(uint64_t seed, char *rows)
{
    enum {
        WIDTH = 48,
        HEIGHT = 32
    };
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        rows[i] = i % WIDTH == WIDTH - 1 ? '\n' : '#';
    rows[WIDTH * HEIGHT] = '\0';
    random_stream random = {seed};
    int x = WIDTH / 2;
    int y = HEIGHT / 2;
    for (int leg = 0; leg < 45; leg++) {
        int way = leg == 0 ? 0 : (int)(random_fraction(&random) * 4);
        for (int left = 4 + (int)(random_fraction(&random) * 6); left > 0; left--) {
            rows[y * WIDTH + x] = '.';
            x = (int)fmin(fmax(x + (way == 0) - (way == 1), 1), WIDTH - 3);
            y = (int)fmin(fmax(y + (way == 2) - (way == 3), 1), HEIGHT - 2);
        }
    }
    rows[HEIGHT / 2 * WIDTH + WIDTH / 2] = '@';
    rows[HEIGHT / 2 * WIDTH + WIDTH / 2 + 3] = 'g';
}

typedef struct tally {
    int open_steps, blows;
} tally;

/* The hero moves first, so where he stands after the turn is where the goblin saw him. */
static void check_turn(rehearsal *run, tally *seen)
{
    const game *play = run->play;
    const body *goblin = rehearsal_body(run, "Goblin");
    const body *hero = rehearsal_body(run, "Hero");
    point from = goblin->position;
    int first = run->count;
    rehearsal_step(run);
    if (point_distance(from, hero->position) > 8 ||
        !wits_grid_ray_is_clear(play->grid, WITS_RAY_FIRE, point_raised(from, 1.5), point_raised(hero->position, 1.5)))
        return;
    field pursuer;
    measure(play, cell_of(play, hero->position), 0, NULL, &pursuer);
    wits_cell before = cell_of(play, from);
    wits_cell after = cell_of(play, goblin->position);
    bool has_moved = before.x != after.x || before.y != after.y;
    if (has_moved)
        assert_true(pursuer.steps[after.x][after.y] > 1);
    if (has_way_out(play, before, 0, &pursuer)) {
        assert_true(has_moved && has_way_out(play, after, 1, &pursuer));
        seen->open_steps++;
    }
    if (!has_moved && pursuer.steps[before.x][before.y] == 1) {
        rehearsal_expect(run, first, "Goblin", "landed", "strike");
        seen->blows++;
    }
}

TEST(in_any_cave_he_keeps_a_way_out_while_there_is_one_and_fights_when_he_cannot_run)
{
    tally seen = {0};
    scratch_folder folder;
    folder_create(&folder);
    for (uint64_t seed = 1; seed <= 40; seed++) {
        char rows[SIDE * SIDE];
        dig_cave(seed, rows);
        rehearsal run = start_duel(&folder, rows, seed);
        for (int turn = 0; turn < 40 && rehearsal_count(&run, 0, "Goblin", "landed", "rest") == 0; turn++)
            check_turn(&run, &seen);
        assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
        rehearsal_end(&run);
    }
    assert_true(seen.open_steps > 100 && seen.blows > 100);
    folder_delete(&folder);
}

/* ---- The example ---- */

static void assert_one_command_each(const rehearsal *run, int from)
{
    for (int i = 0; i < run->play->body_count; i++) {
        const char *name = run->play->bodies[i].name;
        assert_true(
            rehearsal_count(run, from, name, "move", NULL) + rehearsal_count(run, from, name, "animate", NULL) <= 1);
    }
}

static void check_example(const char *map, uint64_t seed, double turns)
{
    rehearsal run = rehearsal_start((game_options){.scenario = dungeon, .map = map, .seed = seed});
    while (!game_is_over(run.play) && run.play->time < turns) {
        int first = run.count;
        rehearsal_step(&run);
        assert_one_command_each(&run, first);
    }
    rehearsal_expect(&run, rehearsal_expect(&run, 0, NULL, "goal", "kill_prey"), "Hero", "hit", "claw");
    rehearsal_expect(&run, 0, NULL, "goal", "flee");
    assert_int_equal(rehearsal_count(&run, 0, "Ogre", "goal", "flee") + rehearsal_count(&run, 0, NULL, "error", NULL),
                     0);
    wits_table *warnings = wits_warnings(run.play->ai);
    assert_string_equal(wits_to_string(wits_table_value(warnings, 0), "none"), "none");
    wits_table_release(warnings);
    rehearsal_end(&run);
}

TEST(the_dungeons_monsters_hunt_and_flee_with_one_command_a_turn)
{
    for (uint64_t seed = 1; seed <= 10; seed++)
        check_example(NULL, seed, INFINITY);
}

TEST(they_do_the_same_on_game_maps)
{
    check_example(data_path("grids/den312d.map"), 1, 60);
    check_example(data_path("grids/arena.map"), 2, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(he_takes_the_side_passage_and_not_the_dead_end_that_lies_straight_away),
        cmocka_unit_test(with_only_a_dead_end_he_backs_down_it_and_then_turns_to_fight),
        cmocka_unit_test(once_he_is_clear_he_rests_and_then_is_brave_again),
        cmocka_unit_test(in_any_cave_he_keeps_a_way_out_while_there_is_one_and_fights_when_he_cannot_run),
        cmocka_unit_test(the_dungeons_monsters_hunt_and_flee_with_one_command_a_turn),
        cmocka_unit_test(they_do_the_same_on_game_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
