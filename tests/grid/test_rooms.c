/* Rooms, portals and cover, derived from the map. */
#include "grid/maps.h"
#include "grid/scenarios.h"
#include "grid/sets.h"

enum {
    MAX_ROOMS = 1024
};

static uint32_t room_of(wits_grid *grid, int32_t x, int32_t y)
{
    return wits_grid_room_at(grid, wits_grid_center(grid, wits_cell_of(x, y)));
}

TEST(a_gap_in_a_wall_is_a_chokepoint_between_two_rooms)
{
    wits_grid *grid = drawn("......#........\n"
                            "......#........\n"
                            "...............\n"
                            "...............\n"
                            "......#........\n"
                            "......#........\n");
    assert_int_equal(wits_grid_room_count(grid), 2);
    assert_int_equal(wits_grid_portal_count(grid), 1);
    const wits_portal_info *portal = wits_grid_portal(grid, 1);
    assert_true(portal->room_a == 1 && portal->room_b == 2 && portal->terrain == WITS_TERRAIN_FLOOR);
    assert_near(portal->position.x, 6.5, 0.5);
    assert_near(portal->position.y, 3, 0);
    assert_near(portal->width, 2, 0);
    assert_near(wits_grid_room(grid, 1)->area, 37, 1);
    assert_near(wits_grid_room(grid, 2)->center.x, 11, 0.5);
    assert_int_equal(room_of(grid, 6, 0), 0);
    for (int32_t y = 0; y < 6; y++)
        set_cell(grid, 6, y, WITS_TERRAIN_FLOOR);
    assert_int_equal(wits_grid_room_count(grid), 1);
    assert_near(wits_grid_room(grid, 1)->area, 90, 0);
    wits_grid_destroy(grid);
}

TEST(pillars_crates_and_pits_do_not_divide_a_hall)
{
    wits_grid *grid = drawn("..........=...~....\n"
                            "..........=...~....\n"
                            "....##....=...~..#.\n"
                            "....##....=...~....\n"
                            "..........=...~....\n"
                            "..........=...~....\n");
    assert_int_equal(wits_grid_room_count(grid), 1);
    assert_true(wits_grid_is_walkable(grid, wits_grid_cell_at(grid, wits_grid_room(grid, 1)->center)));
    wits_grid_destroy(grid);
}

TEST(a_long_corridor_is_a_room_with_a_portal_at_each_mouth)
{
    wits_grid *grid = drawn(".....##########.....\n"
                            ".....##########.....\n"
                            "....................\n"
                            ".....##########.....\n"
                            ".....##########.....\n");
    assert_int_equal(wits_grid_room_count(grid), 3);
    assert_int_equal(wits_grid_portal_count(grid), 2);
    assert_point(wits_grid_portal(grid, 1)->position, 5, 2.5);
    assert_point(wits_grid_portal(grid, 2)->position, 15, 2.5);
    wits_grid_destroy(grid);
}

TEST(a_double_door_is_one_portal_that_is_as_open_as_either_leaf)
{
    wits_grid *grid = drawn("......\n#++#|#\n......\n");
    assert_int_equal(wits_grid_portal_count(grid), 2);
    const wits_portal_info *door = wits_grid_portal(grid, 1);
    assert_point(door->position, 2, 1.5);
    assert_true(door->width == 2 && door->openness == 0 && door->terrain == WITS_TERRAIN_CLOSED_DOOR);
    const wits_portal_info *window = wits_grid_portal(grid, 2);
    assert_true(window->width == 1 && window->openness == 0.5 && window->terrain == WITS_TERRAIN_WINDOW);
    set_cell(grid, 2, 1, WITS_TERRAIN_OPEN_DOOR);
    door = wits_grid_portal(grid, 1);
    assert_true(door->openness == 1 && door->terrain == WITS_TERRAIN_OPEN_DOOR);
    wits_grid_destroy(grid);
}

TEST(two_doors_in_a_row_are_two_portals)
{
    wits_grid *grid = drawn("..+/..\n");
    assert_int_equal(wits_grid_room_count(grid), 3);
    assert_near(wits_grid_portal(grid, 1)->openness, 0, 0);
    assert_near(wits_grid_portal(grid, 2)->openness, 1, 0);
    wits_grid_destroy(grid);
}

TEST(a_door_that_can_be_walked_round_is_still_a_portal)
{
    wits_grid *grid = drawn("...\n.+.\n...\n");
    assert_int_equal(wits_grid_portal_count(grid), 1);
    assert_point(wits_grid_portal(grid, 1)->position, 1.5, 1.5);
    assert_near(wits_grid_portal(grid, 1)->width, 1, 0);
    wits_grid_destroy(grid);
}

TEST(a_map_of_solid_wall_has_nothing)
{
    wits_grid *grid = drawn("##\n##\n");
    assert_int_equal(wits_grid_prepare(grid), WITS_OK);
    assert_int_equal(wits_grid_room_count(grid) + wits_grid_portal_count(grid) + wits_grid_cover_count(grid), 0);
    assert_near(wits_grid_path_cost(grid, above(0, 0, 0), above(1, 1, 0)), INFINITY, 0);
    wits_grid_destroy(grid);
}

static bool has_portal(wits_grid *grid, uint32_t a, uint32_t b)
{
    for (uint32_t i = 1; i <= wits_grid_portal_count(grid); i++) {
        const wits_portal_info *portal = wits_grid_portal(grid, i);
        if ((portal->room_a == a && portal->room_b == b) || (portal->room_a == b && portal->room_b == a))
            return true;
    }
    return false;
}

/* The rooms cover all that is not wall, and two that touch have a portal. */
static void check_partition(wits_grid *grid)
{
    double areas[MAX_ROOMS] = {0};
    assert_true(wits_grid_room_count(grid) < MAX_ROOMS);
    for (int32_t y = 0; y < wits_grid_height(grid); y++)
        for (int32_t x = 0; x < wits_grid_width(grid); x++) {
            uint32_t room = room_of(grid, x, y);
            assert_int_equal(room == 0, wits_grid_terrain(grid, wits_cell_of(x, y)) == WITS_TERRAIN_WALL);
            areas[room] += wits_grid_cell_size(grid) * wits_grid_cell_size(grid);
            for (int32_t side = 0; side < 2 && room; side++) {
                uint32_t next = room_of(grid, x + side, y + 1 - side);
                assert_true(!next || next == room || has_portal(grid, room, next));
            }
        }
    for (uint32_t room = 1; room <= wits_grid_room_count(grid); room++) {
        assert_near(wits_grid_room(grid, room)->area, areas[room], 1e-6);
        assert_int_equal(wits_grid_room_at(grid, wits_grid_room(grid, room)->center), room);
    }
    for (uint32_t i = 1; i <= wits_grid_portal_count(grid); i++) {
        const wits_portal_info *portal = wits_grid_portal(grid, i);
        assert_true(portal->room_a >= 1 && portal->room_a < portal->room_b);
        assert_true(portal->room_b <= wits_grid_room_count(grid) && portal->width >= wits_grid_cell_size(grid));
        assert_int_not_equal(wits_grid_room_at(grid, portal->position), 0);
    }
}

static void check_same_derivations(wits_grid *a, wits_grid *b)
{
    assert_int_equal(wits_grid_room_count(a), wits_grid_room_count(b));
    assert_int_equal(wits_grid_portal_count(a), wits_grid_portal_count(b));
    assert_int_equal(wits_grid_cover_count(a), wits_grid_cover_count(b));
    for (uint32_t i = 1; i <= wits_grid_room_count(a); i++)
        assert_point(wits_grid_room(a, i)->center, wits_grid_room(b, i)->center.x, wits_grid_room(b, i)->center.y);
    for (uint32_t i = 1; i <= wits_grid_portal_count(a); i++) {
        assert_near(wits_grid_portal(a, i)->openness, wits_grid_portal(b, i)->openness, 0);
        assert_int_equal(wits_grid_portal(a, i)->terrain, wits_grid_portal(b, i)->terrain);
    }
}

TEST(rooms_partition_any_map_and_do_not_depend_on_how_it_came_to_be)
{
    random_stream random = random_start(1, 0);
    for (int map = 0; map < 200; map++) {
        int32_t width = 1 + map % 29;
        int32_t height = 1 + map % 17;
        wits_grid *grid = random_grid(&random, width, height, 0.5, 0.1 * (map % 10));
        for (int change = 0; change < 10; change++) {
            check_partition(grid);
            assert_int_equal(wits_grid_prepare(grid), WITS_OK);
            wits_cell cell = random_cell(&random, grid);
            set_cell(grid, cell.x, cell.y, (wits_terrain)random_below(&random, WITS_TERRAIN_LOCKED_DOOR + 1));
        }
        wits_grid *fresh = random_grid(&random, width, height, 0.5, 0);
        for (int32_t i = 0; i < width * height; i++)
            set_cell(fresh, i % width, i / width, wits_grid_terrain(grid, wits_cell_of(i % width, i / width)));
        check_same_derivations(grid, fresh);
        wits_grid_destroy(fresh);
        wits_grid_destroy(grid);
    }
}

TEST(a_shut_door_leaves_no_open_way_in_the_graph_that_the_cells_lack)
{
    wits_grid *grid = drawn("....#....#....\n"
                            "....+....%....\n"
                            "....#....#....\n"
                            "##/####+######\n"
                            "....#.........\n");
    uint32_t linked[MAX_ROOMS];
    for (uint32_t i = 0; i < MAX_ROOMS; i++)
        linked[i] = i;
    for (uint32_t i = 1; i <= wits_grid_portal_count(grid); i++)
        if (wits_grid_portal(grid, i)->openness > 0)
            set_join(linked, wits_grid_portal(grid, i)->room_a, wits_grid_portal(grid, i)->room_b);
    assert_int_equal(wits_grid_portal_count(grid), 4);
    for (uint32_t room = 1; room <= wits_grid_room_count(grid); room++)
        assert_int_equal(set_root(linked, room), room == room_of(grid, 0, 4) ? 1 : room);
    wits_grid_destroy(grid);
}

TEST(game_maps_without_doors_have_rooms)
{
    for (size_t map = 0; map < sizeof scenario_maps / sizeof *scenario_maps; map++) {
        wits_grid *grid = game_map(scenario_maps[map]);
        check_partition(grid);
        if (strcmp(scenario_maps[map], "arena") == 0)
            assert_int_equal(wits_grid_room_count(grid), 1);
        else
            assert_in_range(wits_grid_room_count(grid), 10, 200);
        wits_grid_destroy(grid);
    }
}

TEST(a_pillar_and_a_crate_give_cover_on_each_side_and_a_flat_wall_gives_none)
{
    wits_grid *grid = drawn(".....\n.....\n..#..\n.....\n.....\n");
    assert_int_equal(wits_grid_cover_count(grid), 4);
    const wits_cover_info *north = wits_grid_cover(grid, 1);
    assert_point(north->position, 2.5, 1.5);
    assert_point(north->direction, 0, 1);
    assert_point(north->peek, 1.5, 1.5);
    assert_false(north->low);
    set_cell(grid, 2, 2, WITS_TERRAIN_LOW_COVER);
    assert_int_equal(wits_grid_cover_count(grid), 4);
    assert_true(wits_grid_cover(grid, 1)->low);
    for (int32_t x = 0; x < 5; x++)
        set_cell(grid, x, 2, WITS_TERRAIN_WALL);
    assert_int_equal(wits_grid_cover_count(grid), 0);
    set_cell(grid, 2, 2, WITS_TERRAIN_WINDOW);
    assert_int_equal(wits_grid_cover_count(grid), 4);
    wits_grid_destroy(grid);
}

static wits_vec3 ahead_of(wits_vec3 point, wits_vec3 direction, double metres, double height)
{
    return wits_vec(point.x + direction.x * metres, point.y + direction.y * metres, height);
}

TEST(cover_stops_a_shot_from_its_direction_and_can_be_shot_from)
{
    random_stream random = random_start(2, 0);
    wits_grid *grid = random_grid(&random, 40, 40, 1, 0.2);
    for (int32_t i = 0; i < 40 * 40; i++)
        if (wits_grid_terrain(grid, wits_cell_of(i % 40, i / 40)) >= WITS_TERRAIN_CLOSED_DOOR)
            set_cell(grid, i % 40, i / 40, WITS_TERRAIN_OPEN_DOOR);
    assert_true(wits_grid_cover_count(grid) > 200);
    for (uint32_t i = 1; i <= wits_grid_cover_count(grid); i++) {
        const wits_cover_info *spot = wits_grid_cover(grid, i);
        wits_vec3 body = ahead_of(spot->position, spot->direction, 0, spot->low ? 0.9 : 1.7);
        assert_true(wits_grid_can_walk_straight(grid, spot->position, spot->peek, 0.35));
        assert_false(wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, ahead_of(body, spot->direction, 4, 1.5), body));
        assert_true(wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, ahead_of(spot->peek, spot->direction, 0, 1.5),
                                           ahead_of(spot->peek, spot->direction, 2, 1.5)));
    }
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_in_a_wall_is_a_chokepoint_between_two_rooms),
        cmocka_unit_test(pillars_crates_and_pits_do_not_divide_a_hall),
        cmocka_unit_test(a_long_corridor_is_a_room_with_a_portal_at_each_mouth),
        cmocka_unit_test(a_double_door_is_one_portal_that_is_as_open_as_either_leaf),
        cmocka_unit_test(two_doors_in_a_row_are_two_portals),
        cmocka_unit_test(a_door_that_can_be_walked_round_is_still_a_portal),
        cmocka_unit_test(a_map_of_solid_wall_has_nothing),
        cmocka_unit_test(rooms_partition_any_map_and_do_not_depend_on_how_it_came_to_be),
        cmocka_unit_test(a_shut_door_leaves_no_open_way_in_the_graph_that_the_cells_lack),
        cmocka_unit_test(game_maps_without_doors_have_rooms),
        cmocka_unit_test(a_pillar_and_a_crate_give_cover_on_each_side_and_a_flat_wall_gives_none),
        cmocka_unit_test(cover_stops_a_shot_from_its_direction_and_can_be_shot_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
