/* Filling a grid from a game's collision, and adding its places to a runtime. */
#include "grid/maps.h"
#include "helpers/game.h"

/* A game's level with y up: a closed yard from (-4, -3) to (4, 3), whose eastern half is a ramp, and a crate. The
 * collision has no floor north of z = 4, and says that the rest of the outside is open. */
typedef struct yard {
    int floors_asked;
    bool is_broken;
} yard;

static double yard_floor(void *user, wits_vec3 point)
{
    ((yard *)user)->floors_asked++;
    return point.z > 4 ? NAN : 10 + fmax(point.x, 0) / 4;
}

static wits_terrain yard_terrain(void *user, wits_vec3 point)
{
    assert_near(point.y, 10 + fmax(point.x, 0) / 4, 0);
    if (((yard *)user)->is_broken && point.x > 2)
        return (wits_terrain)15;
    if (fmax(fabs(point.x) - 3.5, fabs(point.z) - 2.5) == 0)
        return WITS_TERRAIN_WALL;
    return point.x == -1.5 && point.z == 0.5 ? WITS_TERRAIN_LOW_COVER : WITS_TERRAIN_FLOOR;
}

static wits_grid *grid_over_yard(yard *scene, wits_grid_sampler *sampler)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = config.height = 12;
    config.up = WITS_UP_Y;
    config.origin = wits_vec(-6, 0, -6);
    *sampler = wits_default_grid_sampler();
    sampler->user = scene;
    sampler->floor_at = yard_floor;
    sampler->terrain_at = yard_terrain;
    return wits_grid_create(&config, NULL);
}

TEST(sampling_spreads_from_the_starts_and_the_outside_becomes_wall)
{
    yard scene = {0};
    wits_grid_sampler sampler;
    wits_grid *grid = grid_over_yard(&scene, &sampler);
    assert_int_equal(wits_grid_fill(grid, &sampler), WITS_OK);
    assert_int_equal(scene.floors_asked, 144);
    assert_int_equal(wits_grid_terrain(grid, wits_cell_of(0, 0)), WITS_TERRAIN_FLOOR);
    assert_int_equal(wits_grid_terrain(grid, wits_cell_of(0, 11)), WITS_TERRAIN_WALL);

    wits_vec3 starts[] = {{-2.5, 10, -1.5}, {2.5, 10.625, -1.5}};
    sampler.starts = starts;
    sampler.start_count = 2;
    scene.floors_asked = 0;
    assert_int_equal(wits_grid_fill(grid, &sampler), WITS_OK);
    assert_int_equal(scene.floors_asked, 8 * 6 - 4);
    assert_int_equal(wits_grid_terrain(grid, wits_cell_of(0, 0)), WITS_TERRAIN_WALL);
    assert_int_equal(wits_grid_terrain(grid, wits_cell_of(4, 6)), WITS_TERRAIN_LOW_COVER);
    assert_near(wits_grid_center(grid, wits_grid_cell_at(grid, starts[1])).y, 10.625, 0);
    assert_near(wits_grid_path_cost(grid, starts[0], starts[1]), 5, 1e-9);
    wits_grid_destroy(grid);
}

TEST(a_fill_that_fails_says_why_and_changes_nothing)
{
    yard scene = {.is_broken = true};
    wits_grid_sampler sampler;
    wits_grid *grid = grid_over_yard(&scene, &sampler);
    static const wits_vec3 starts[] = {{0, 0, 0}, {99, 0, 0}, {NAN, 0, 0}, {-3.5, 0, 0}};
    static const char *const causes[] = {"no wits_terrain for cell (8, 6)", "on the grid", "on the grid", "in a wall"};
    sampler.start_count = 1;
    for (size_t i = 0; i < 4; i++) {
        sampler.starts = &starts[i];
        assert_int_equal(wits_grid_fill(grid, &sampler), WITS_INVALID);
        assert_contains(wits_grid_last_error(grid), causes[i]);
    }
    assert_int_equal(wits_grid_fill(grid, NULL), WITS_INVALID);
    for (int32_t i = 0; i < 144; i++)
        assert_true(wits_grid_is_walkable(grid, wits_cell_of(i % 12, i / 12)) &&
                    wits_grid_floor_height(grid, wits_cell_of(i % 12, i / 12)) == 0);
    wits_grid_destroy(grid);
}

/* The prop is neither a string nor a table, so it outlasts the description. */
static wits_value prop_of(wits_runtime *ai, wits_id place, const char *name)
{
    wits_table *described = wits_describe(ai, place);
    wits_value value = wits_table_get(wits_to_table(wits_table_get(described, "props")), name);
    wits_table_release(described);
    assert_int_not_equal(value.type, WITS_NIL);
    return value;
}

TEST(places_have_the_props_that_the_stock_cast_reads)
{
    wits_grid *grid = drawn(".....#.....#...\n..=..+.....|...\n.....#.....#...\n");
    test_game *game = game_start("", NULL);
    const wits_place_list *added;
    assert_int_equal(wits_grid_add_places(grid, game->ai, NULL, &added), WITS_OK);
    uint32_t covers = wits_grid_cover_count(grid);
    assert_int_equal(added->count, covers + 3 + 1); /* the window is no chokepoint */
    for (uint32_t i = 0; i < covers; i++) {
        const wits_cover_info *cover = wits_grid_cover(grid, i + 1);
        assert_int_equal(prop_of(game->ai, added->ids[i], "low").as.boolean, cover->low);
        assert_point(prop_of(game->ai, added->ids[i], "peek").as.vector, cover->peek.x, cover->peek.y);
        wits_table *place = wits_describe(game->ai, added->ids[i]);
        assert_string_equal(wits_to_string(wits_table_get(place, "kind"), ""), "cover");
        assert_point(wits_table_get(place, "facing").as.vector, cover->direction.x, cover->direction.y);
        wits_table_release(place);
    }
    assert_near(wits_to_number(prop_of(game->ai, added->ids[covers], "area"), 0), wits_grid_room(grid, 1)->area, 0);
    assert_near(wits_to_number(prop_of(game->ai, added->ids[covers + 3], "width"), 0), 1, 0);

    wits_place_options options = wits_default_place_options();
    options.cover = options.chokepoints = false;
    options.min_room_area = 12;
    assert_true(wits_grid_add_places(grid, game->ai, &options, &added) == WITS_OK && added->count == 2);
    options.min_room_area = NAN;
    assert_true(wits_grid_add_places(grid, game->ai, &options, &added) == WITS_INVALID && added->count == 0);
    assert_int_equal(wits_grid_add_places(grid, NULL, NULL, NULL), WITS_INVALID);
    game_end(game);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_spreads_from_the_starts_and_the_outside_becomes_wall),
        cmocka_unit_test(a_fill_that_fails_says_why_and_changes_nothing),
        cmocka_unit_test(places_have_the_props_that_the_stock_cast_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
