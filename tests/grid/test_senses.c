/* The cells that are seen, shot and heard, and light. */
#include "grid/maps.h"

#include <stdlib.h>

/* INFINITY for a cell that is not in the area. */
static double distance_in(const wits_area *area, wits_cell cell)
{
    for (size_t i = 0; i < area->count; i++)
        if (area->cells[i].x == cell.x && area->cells[i].y == cell.y)
            return area->distances[i];
    return INFINITY;
}

static double heard_at(wits_grid *grid, wits_cell source, wits_cell listener, double range)
{
    const wits_area *area = NULL;
    assert_int_equal(wits_grid_audible_cells(grid, wits_grid_center(grid, source), range, 0.5, &area), WITS_OK);
    return distance_in(area, listener);
}

TEST(the_cells_in_view_are_those_in_the_cone_with_a_clear_ray)
{
    random_stream random = random_start(1, 0);
    wits_grid *grid = random_grid(&random, 20, 20, 0.5, 0.08);
    size_t total = 0;
    for (int trial = 0; trial < 100; trial++) {
        double heading = random_fraction(&random) * 7;
        wits_ray_kind kind = trial % 2 ? WITS_RAY_SIGHT : WITS_RAY_FIRE;
        wits_view view = wits_default_view();
        view.eye = random_point(&random, grid);
        view.facing = wits_vec(3 * cos(heading), 3 * sin(heading), 1);
        view.field_of_view = trial % 5 ? random_fraction(&random) * 360 : 360;
        view.range = trial % 7 ? random_fraction(&random) * 9 : INFINITY;
        const wits_area *area = NULL;
        assert_int_equal(wits_grid_cells_in_view(grid, kind, &view, &area), WITS_OK);
        for (int32_t i = 0; i < 400; i++) {
            wits_vec3 target = wits_grid_center(grid, wits_cell_of(i % 20, i / 20));
            target.z = view.target_height;
            double distance = hypot(target.x - view.eye.x, target.y - view.eye.y);
            double turn =
                remainder((atan2(target.y - view.eye.y, target.x - view.eye.x) - heading) * 45 / atan(1), 360);
            bool inside = distance <= view.range && fabs(turn) <= view.field_of_view / 2 &&
                          wits_grid_ray_is_clear(grid, kind, view.eye, target);
            assert_near(distance_in(area, wits_cell_of(i % 20, i / 20)), inside ? distance : INFINITY, 1e-9);
        }
        total += area->count;
    }
    assert_true(total > 3000);
    wits_grid_destroy(grid);
}

TEST(a_view_includes_the_cells_on_both_its_edges)
{
    wits_grid *grid = drawn("...\n...\n...\n...\n...\n");
    wits_view view = wits_default_view();
    view.eye = above(0, 2, 1);
    view.field_of_view = 90;
    const wits_area *area = NULL;
    assert_int_equal(wits_grid_cells_in_view(grid, WITS_RAY_SIGHT, &view, &area), WITS_OK);
    assert_int_equal(area->count, 1 + 3 + 5);
    wits_grid_destroy(grid);
}

TEST(shut_doors_and_windows_muffle_sound_and_walls_stop_it)
{
    wits_grid *grid = drawn(".~=+.\n");
    wits_cell west = {0, 0};
    wits_cell east = {4, 0};
    assert_near(heard_at(grid, west, east, 8), 8, 1e-4);
    assert_near(heard_at(grid, west, east, 7.9), INFINITY, 0);
    set_cell(grid, 3, 0, WITS_TERRAIN_WINDOW);
    assert_near(heard_at(grid, west, east, 8), 6, 1e-4);
    set_cell(grid, 3, 0, WITS_TERRAIN_OPEN_DOOR);
    assert_near(heard_at(grid, west, east, 8), 4, 0);
    set_cell(grid, 3, 0, WITS_TERRAIN_WALL);
    assert_near(heard_at(grid, west, east, 999), INFINITY, 0);
    assert_near(heard_at(grid, wits_cell_of(3, 0), east, 1), 0, 0);
    wits_grid_destroy(grid);
}

TEST(sound_is_the_same_both_ways_and_takes_no_detour_to_what_can_be_seen)
{
    random_stream random = random_start(2, 0);
    wits_grid *grid = random_grid(&random, 14, 14, 1, 0.25);
    for (int32_t i = 0; i < 14 * 14; i++)
        if (wits_grid_terrain(grid, wits_cell_of(i % 14, i / 14)) == WITS_TERRAIN_WINDOW)
            set_cell(grid, i % 14, i / 14, WITS_TERRAIN_PIT);
    for (int trial = 0; trial < 1000; trial++) {
        wits_cell a = random_cell(&random, grid);
        wits_cell b = random_cell(&random, grid);
        if (wits_grid_terrain(grid, a) == WITS_TERRAIN_WALL || wits_grid_terrain(grid, b) == WITS_TERRAIN_WALL)
            continue;
        double distance = heard_at(grid, a, b, 999);
        assert_near(heard_at(grid, b, a, 999), distance, 0);
        bool at_door = wits_grid_terrain(grid, a) >= WITS_TERRAIN_CLOSED_DOOR ||
                       wits_grid_terrain(grid, b) >= WITS_TERRAIN_CLOSED_DOOR;
        assert_true(at_door || distance <= abs(a.x - b.x) + abs(a.y - b.y) ||
                    !wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, above(a.x, a.y, 2), above(b.x, b.y, 2)));
    }
    wits_grid_destroy(grid);
}

static wits_light lamp(wits_vec3 position, double radius, double brightness)
{
    wits_light light = wits_default_light();
    light.position = position;
    light.radius = radius;
    light.brightness = brightness;
    return light;
}

TEST(a_light_fades_is_shadowed_and_can_be_switched_off)
{
    wits_grid *grid = drawn("....+....\n");
    assert_near(wits_grid_light_at(grid, above(2, 0, 1)), 1, 0);
    assert_int_equal(wits_grid_set_ambient_light(grid, 0.1), WITS_OK);
    wits_light light = lamp(above(0, 0, 2), 8, 1);
    uint32_t number = 0;
    assert_int_equal(wits_grid_add_light(grid, &light, &number), WITS_OK);
    assert_near(wits_grid_light_at(grid, above(0, 0, 1)), 1, 0);
    assert_near(wits_grid_light_at(grid, above(2, 0, 1)), 0.85, 1e-9);
    assert_near(wits_grid_light_at(grid, above(6, 0, 1)), 0.1, 0);
    set_cell(grid, 4, 0, WITS_TERRAIN_OPEN_DOOR);
    assert_near(wits_grid_light_at(grid, above(6, 0, 1)), 0.35, 1e-9);
    assert_true(wits_grid_light_is_on(grid, number));
    assert_int_equal(wits_grid_switch_light(grid, number, false), WITS_OK);
    assert_int_equal(wits_grid_set_light(grid, number, &light), WITS_OK);
    assert_false(wits_grid_light_is_on(grid, number));
    assert_near(wits_grid_light_at(grid, above(2, 0, 1)), 0.1, 0);
    wits_grid_destroy(grid);
}

TEST(light_is_the_sum_of_all_lights_wherever_they_have_moved)
{
    random_stream random = random_start(3, 0);
    wits_grid *grid = random_grid(&random, 64, 50, 0.5, 0.02);
    assert_int_equal(wits_grid_set_ambient_light(grid, 0), WITS_OK);
    wits_light lights[20];
    for (uint32_t round = 0; round < 300; round++) {
        uint32_t moved = round < 20 ? round : random_below(&random, 20);
        wits_vec3 position = random_point(&random, grid);
        lights[moved] = lamp(position, random_fraction(&random) * 20, 0.05);
        assert_int_equal(round < 20 ? wits_grid_add_light(grid, &lights[moved], NULL)
                                    : wits_grid_set_light(grid, moved + 1, &lights[moved]),
                         WITS_OK);
        wits_vec3 point = random_point(&random, grid);
        double expected = 0;
        for (uint32_t i = 0; i < 20 && i <= round; i++) {
            double distance = hypot(point.x - lights[i].position.x, point.y - lights[i].position.y);
            if (wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, lights[i].position, point))
                expected += 0.05 * fmax(1 - distance / lights[i].radius, 0);
        }
        assert_near(wits_grid_light_at(grid, point), expected, 1e-9);
    }
    wits_grid_destroy(grid);
}

TEST(only_the_light_past_the_limit_is_refused)
{
    wits_grid *grid = drawn("..\n");
    wits_light light = lamp(above(0, 0, 2), 8, 1);
    for (int i = 0; i < WITS_GRID_MAX_LIGHTS; i++)
        assert_int_equal(wits_grid_add_light(grid, &light, NULL), WITS_OK);
    assert_int_equal(wits_grid_add_light(grid, &light, NULL), WITS_LIMIT);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cells_in_view_are_those_in_the_cone_with_a_clear_ray),
        cmocka_unit_test(a_view_includes_the_cells_on_both_its_edges),
        cmocka_unit_test(shut_doors_and_windows_muffle_sound_and_walls_stop_it),
        cmocka_unit_test(sound_is_the_same_both_ways_and_takes_no_detour_to_what_can_be_seen),
        cmocka_unit_test(a_light_fades_is_shadowed_and_can_be_switched_off),
        cmocka_unit_test(light_is_the_sum_of_all_lights_wherever_they_have_moved),
        cmocka_unit_test(only_the_light_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
