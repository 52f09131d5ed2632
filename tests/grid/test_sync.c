/* The grid serving a runtime: what a guard sees, hears and reckons as doors and walls change. */
#include "grid/maps.h"
#include "grid/state.h"
#include "helpers/game.h"

static const char script[] =
    "wits.facts {\n"
    "  heard = function(agent) return agent:recall('noise') ~= nil end,\n"
    "  sees = function(agent) return agent.target ~= nil and agent.target.visible end,\n"
    "  can_leave = function(agent) return agent:path_cost(agent:places('exit')[1]) < math.huge end,\n"
    "  gone = false,\n"
    "}\n"
    "wits.goal 'leave' {\n"
    "  wants = { gone = true },\n"
    "  priority = function(agent) return agent.facts.can_leave and 1 or 0 end,\n"
    "}\n"
    "wits.action 'go' { effects = { gone = true }, run = function(agent) agent:wait(999) end }\n"
    "wits.character 'guard' { goals = { 'leave' }, actions = { 'go' } }\n";

typedef struct post {
    wits_grid *grid;
    test_game *game;
    wits_id guard;
} post;

static void start_runtime(post *at)
{
    wits_config config = wits_default_config();
    config.world = wits_grid_world(at->grid);
    at->game = game_start(script, &config);
    game_place(at->game, "ladder", "exit", 11.9, 1.5);
    at->guard = game_agent(at->game, "guard", "guard");
    game_move(at->game, at->guard, 2.5, 1.5);
}

/* The guard faces a closed door at (5, 1), and the exit is a ladder on the wall beyond it. */
static void open_post(post *at)
{
    at->grid = drawn(".....#.....#\n.....+.....#\n.....#.....#\n");
    start_runtime(at);
}

static void close_post(post *at)
{
    game_end(at->game);
    wits_grid_destroy(at->grid);
}

static bool holds_after(post *at, double seconds, const char *fact)
{
    assert_int_equal(wits_grid_sync(at->grid, at->game->ai), WITS_OK);
    game_run(at->game, seconds);
    return game_fact(at->game, at->guard, fact).as.boolean;
}

/* The noise is 6 m away. */
static bool hears(post *at, double radius)
{
    wits_noise_def noise = wits_default_noise_def();
    noise.position = above(8, 1, 0);
    noise.radius = radius;
    assert_int_equal(wits_forget(at->game->ai, at->guard, WITS_NONE), WITS_OK);
    assert_int_equal(wits_noise(at->game->ai, &noise), WITS_OK);
    return holds_after(at, 0.3, "heard");
}

static bool is_audible_cell(post *at, double radius)
{
    const wits_area *area = NULL;
    assert_int_equal(wits_grid_audible_cells(at->grid, above(8, 1, 0), radius, 0.5, &area), WITS_OK);
    for (size_t i = 0; i < area->count; i++)
        if (area->cells[i].x == 2 && area->cells[i].y == 1)
            return true;
    return false;
}

TEST(a_guard_hears_as_the_audible_cells_say_while_a_doorway_changes)
{
    static const struct {
        wits_terrain terrain;
        double quietest; /* the least radius that is heard */
    } changes[] = {{WITS_TERRAIN_CLOSED_DOOR, 12}, {WITS_TERRAIN_OPEN_DOOR, 6}, {WITS_TERRAIN_LOCKED_DOOR, 12},
                   {WITS_TERRAIN_WALL, 99},        {WITS_TERRAIN_WINDOW, 8},    {WITS_TERRAIN_OPEN_WINDOW, 6}};
    post at;
    open_post(&at);
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        set_cell(at.grid, 5, 1, changes[i].terrain);
        for (int step = 0; step < 6; step++) {
            double radius = 5 + 2 * step;
            assert_int_equal(hears(&at, radius), radius > changes[i].quietest);
            assert_int_equal(is_audible_cell(&at, radius), radius > changes[i].quietest);
        }
    }
    close_post(&at);
}

TEST(a_guard_sees_through_a_door_only_while_it_is_open)
{
    post at;
    open_post(&at);
    game_entity(at.game, "intruder", "blue", 7.5, 1.5);
    assert_false(holds_after(&at, 3, "sees"));
    set_cell(at.grid, 5, 1, WITS_TERRAIN_OPEN_DOOR);
    assert_true(holds_after(&at, 3, "sees"));
    set_cell(at.grid, 5, 1, WITS_TERRAIN_CLOSED_DOOR);
    assert_false(holds_after(&at, 1, "sees"));
    close_post(&at);
}

TEST(path_costs_are_asked_again_when_a_door_locks)
{
    post at;
    open_post(&at);
    assert_true(holds_after(&at, 0.3, "can_leave"));
    set_cell(at.grid, 5, 1, WITS_TERRAIN_LOCKED_DOOR);
    assert_false(holds_after(&at, 0.3, "can_leave"));
    set_cell(at.grid, 5, 1, WITS_TERRAIN_CLOSED_DOOR);
    assert_true(holds_after(&at, 0.3, "can_leave"));
    close_post(&at);
}

TEST(a_second_runtime_is_told_of_the_rooms_after_a_reset)
{
    post at;
    open_post(&at);
    assert_true(hears(&at, 13));
    game_end(at.game);
    start_runtime(&at);
    wits_grid_reset_sync(at.grid);
    assert_true(hears(&at, 13));
    assert_false(hears(&at, 11));
    assert_int_equal(wits_grid_sync(at.grid, NULL), WITS_INVALID);
    close_post(&at);
}

TEST(every_changed_cell_is_in_a_box_however_many_there_are)
{
    random_stream random = random_start(1, 0);
    post at;
    open_post(&at);
    wits_grid *wide = random_grid(&random, 200, 200, 1, 0);
    assert_int_equal(wits_grid_sync(wide, at.game->ai), WITS_OK);
    assert_int_equal(wide->news.box_count, 0);
    for (int change = 0; change < 100; change++) {
        wits_cell cell = random_cell(&random, wide);
        set_cell(wide, cell.x, cell.y, WITS_TERRAIN_PIT);
        bool boxed = false;
        for (const cell_box *box = wide->news.boxes; box < wide->news.boxes + wide->news.box_count; box++)
            boxed = boxed ||
                    (cell.x >= box->low.x && cell.x <= box->high.x && cell.y >= box->low.y && cell.y <= box->high.y);
        assert_true(boxed);
    }
    assert_int_equal(wide->news.box_count, MAX_CHANGED_BOXES);
    assert_false(wide->news.rooms);
    wits_grid_destroy(wide);
    close_post(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_hears_as_the_audible_cells_say_while_a_doorway_changes),
        cmocka_unit_test(a_guard_sees_through_a_door_only_while_it_is_open),
        cmocka_unit_test(path_costs_are_asked_again_when_a_door_locks),
        cmocka_unit_test(a_second_runtime_is_told_of_the_rooms_after_a_reset),
        cmocka_unit_test(every_changed_cell_is_in_a_box_however_many_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
