/* Sight and line of fire. */
#include "grid/maps.h"

static bool sees(const wits_grid *grid, wits_vec3 from, wits_vec3 to)
{
    return wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, from, to);
}

static bool shoots(const wits_grid *grid, wits_vec3 from, wits_vec3 to)
{
    return wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, from, to);
}

/* ---- An oracle that clips the ray to every cell in turn, in exact fractions. Lengths are eighths. ---- */

typedef struct fraction {
    int64_t top, bottom; /* the bottom is above 0 */
} fraction;

typedef struct eighths {
    int64_t x, y, z;
} eighths;

static int64_t compare(fraction a, fraction b)
{
    return a.top * b.bottom - b.top * a.bottom;
}

/* Narrows a span of the ray to where one coordinate is within a column or row. False if it never is. */
static bool narrow(fraction span[2], int64_t from, int64_t to, int64_t line)
{
    if (from == to)
        return from / 8 == line;
    fraction enters = to > from ? (fraction){line * 8 - from, to - from} : (fraction){from - line * 8 - 8, from - to};
    fraction leaves = {enters.top + 8, enters.bottom};
    if (compare(enters, span[0]) > 0)
        span[0] = enters;
    if (compare(leaves, span[1]) < 0)
        span[1] = leaves;
    return compare(span[0], span[1]) <= 0;
}

static bool is_below_cover(eighths a, eighths b, fraction share)
{
    return a.z * share.bottom + (b.z - a.z) * share.top < (int64_t)(RANDOM_COVER_HEIGHT * 8) * share.bottom;
}

static bool meets_solid(const wits_grid *grid, eighths a, eighths b, wits_cell cell, fraction span[2])
{
    bool holds_end = (a.x / 8 == cell.x && a.y / 8 == cell.y) || (b.x / 8 == cell.x && b.y / 8 == cell.y);
    if (holds_end || !narrow(span, a.x, b.x, cell.x) || !narrow(span, a.y, b.y, cell.y))
        return false;
    wits_terrain terrain = wits_grid_terrain(grid, cell);
    if (terrain == WITS_TERRAIN_LOW_COVER)
        return is_below_cover(a, b, span[0]) || is_below_cover(a, b, span[1]);
    return terrain == WITS_TERRAIN_WALL || terrain == WITS_TERRAIN_CLOSED_DOOR || terrain == WITS_TERRAIN_LOCKED_DOOR;
}

typedef enum verdict {
    CLEAR,
    GRAZES,
    BLOCKED
} verdict;

static verdict oracle(const wits_grid *grid, eighths a, eighths b)
{
    fraction touches[64];
    int count = 0;
    for (int32_t i = 0; i < wits_grid_width(grid) * wits_grid_height(grid); i++) {
        fraction span[2] = {{0, 1}, {1, 1}};
        if (!meets_solid(grid, a, b, wits_cell_of(i % wits_grid_width(grid), i / wits_grid_width(grid)), span))
            continue;
        if (compare(span[0], span[1]) < 0)
            return BLOCKED;
        for (int earlier = 0; earlier < count; earlier++)
            if (compare(touches[earlier], span[0]) == 0)
                return BLOCKED;
        touches[count++] = span[0];
    }
    return count ? GRAZES : CLEAR;
}

static eighths somewhere_in(random_stream *random, int32_t x, int32_t y, bool middle)
{
    eighths point = {x * 8 + 4, y * 8 + 4, random_below(random, 20)};
    if (!middle) {
        point.x += (int64_t)random_below(random, 7) - 3;
        point.y += (int64_t)random_below(random, 7) - 3;
    }
    return point;
}

static wits_vec3 in_metres(eighths point, double cell_size)
{
    return wits_vec((double)point.x / 8 * cell_size, (double)point.y / 8 * cell_size, (double)point.z / 8);
}

TEST(rays_agree_with_exact_geometry_for_all_pairs_of_cells)
{
    random_stream random = random_start(1, 0);
    int verdicts[3] = {0};
    for (int map = 0; map < 12; map++) {
        double size = map % 3 ? 1 : 0.3;
        wits_grid *grid = random_grid(&random, 11, 9, size, 0.1 + 0.03 * map);
        for (int32_t pair = 0; pair < 99 * 99; pair++) {
            eighths a = somewhere_in(&random, pair % 11, pair % 99 / 11, map % 2 == 0);
            eighths b = somewhere_in(&random, pair / 99 % 11, pair / 99 / 11, map % 2 == 0);
            verdict expected = oracle(grid, a, b);
            verdicts[expected]++;
            assert_int_equal(sees(grid, in_metres(a, size), in_metres(b, size)), expected != BLOCKED);
            assert_int_equal(shoots(grid, in_metres(a, size), in_metres(b, size)), expected == CLEAR);
        }
        wits_grid_destroy(grid);
    }
    for (int i = 0; i < 3; i++)
        assert_true(verdicts[i] > 1000);
}

/* Cells' middles, sides and corners are where rounding would show. */
static wits_vec3 awkward_point(random_stream *random, const wits_grid *grid)
{
    wits_vec3 point = random_point(random, grid);
    double half = wits_grid_cell_size(grid) / 2;
    if (random_below(random, 3))
        point.x = floor(point.x / half) * half;
    if (random_below(random, 3))
        point.y = floor(point.y / half) * half;
    if (random_below(random, 4) == 0)
        point.z = RANDOM_COVER_HEIGHT;
    return point;
}

TEST(rays_are_the_same_both_ways_and_what_can_be_shot_can_be_seen)
{
    random_stream random = random_start(2, 0);
    for (int map = 0; map < 16; map++) {
        wits_grid *grid = random_grid(&random, 20, 14, 0.1 + 0.3 * (map % 4), 0.05 + 0.02 * map);
        wits_vec3 points[300];
        for (int a = 0; a < 300; a++) {
            points[a] = awkward_point(&random, grid);
            for (int b = 0; b < a; b++) {
                bool seen = sees(grid, points[a], points[b]);
                bool shot = shoots(grid, points[a], points[b]);
                assert_int_equal(seen, sees(grid, points[b], points[a]));
                assert_int_equal(shot, shoots(grid, points[b], points[a]));
                assert_true(seen || !shot);
            }
        }
        wits_grid_destroy(grid);
    }
}

TEST(nothing_passes_between_walls_that_share_a_corner)
{
    wits_grid *grid = drawn("...#\n..#.\n.#..\n#...\n");
    random_stream random = random_start(3, 0);
    for (int i = 0; i < 50000; i++) {
        wits_vec3 a = awkward_point(&random, grid);
        wits_vec3 b = awkward_point(&random, grid);
        if (floor(a.x) + floor(a.y) < 3 && floor(b.x) + floor(b.y) > 3)
            assert_false(sees(grid, a, b) || wits_grid_can_walk_straight(grid, a, b, 0));
    }
    wits_grid_destroy(grid);
}

TEST(sight_passes_a_corner_that_stops_a_shot)
{
    wits_grid *grid = drawn(".#\n..\n");
    assert_true(sees(grid, above(0, 0, 1), above(1, 1, 1)));
    assert_false(shoots(grid, above(0, 0, 1), above(1, 1, 1)));
    wits_grid_destroy(grid);
}

TEST(low_cover_hides_a_crouching_body_and_not_a_standing_one)
{
    wits_grid *grid = drawn("......=.\n");
    assert_true(sees(grid, above(0, 0, 1.65), above(7, 0, 1.5)));
    assert_false(sees(grid, above(0, 0, 1.65), above(7, 0, 1.0)));
    assert_true(sees(grid, above(0, 0, 9), above(7, 0, 1.0)));
    wits_grid_destroy(grid);
}

TEST(a_shut_door_can_be_seen_but_not_seen_through)
{
    wits_grid *grid = drawn(".|~+.\n");
    assert_true(shoots(grid, above(0, 0, 0), above(3, 0, 0)));
    assert_false(sees(grid, above(0, 0, 1), above(4, 0, 1)));
    set_cell(grid, 3, 0, WITS_TERRAIN_OPEN_DOOR);
    assert_true(shoots(grid, above(0, 0, 1), above(4, 0, 1)));
    wits_grid_destroy(grid);
}

TEST(a_ray_across_the_largest_grid_is_still_exact)
{
    random_stream random = random_start(4, 0);
    wits_grid *grid = random_grid(&random, WITS_GRID_MAX_SIDE, 2, 1, 0);
    set_cell(grid, WITS_GRID_MAX_SIDE / 2, 0, WITS_TERRAIN_LOW_COVER);
    wits_vec3 start = above(0, 0, 0);
    assert_true(sees(grid, start, above(WITS_GRID_MAX_SIDE - 1, 1, 0)));
    assert_false(shoots(grid, start, above(WITS_GRID_MAX_SIDE - 1, 1, 0)));
    assert_true(shoots(grid, start, above(WITS_GRID_MAX_SIDE - 1, 0, 1e9)));
    assert_false(shoots(grid, above(0, 0, -1e9), above(WITS_GRID_MAX_SIDE - 1, 0, 0)));
    wits_grid_destroy(grid);
}

TEST(a_trace_stops_just_short_of_what_it_meets)
{
    wits_grid *grid = drawn("..=..#\n......\n");
    assert_near(wits_grid_trace(grid, WITS_RAY_FIRE, above(0, 0, 1), above(4, 0, 1)).x, 1.995, 0.004);
    assert_near(wits_grid_trace(grid, WITS_RAY_FIRE, above(0, 0, 2), above(5, 0, 2)).x, 4.995, 0.004);
    assert_near(wits_grid_trace(grid, WITS_RAY_FIRE, above(0, 1, 2), above(900000, 1, 2)).x, 5.995, 0.004);
    assert_near(wits_grid_trace(grid, WITS_RAY_FIRE, above(3, 1, 2), above(3, -50, 2)).y, 0.005, 0.004);
    wits_vec3 on_top = wits_grid_trace(grid, WITS_RAY_FIRE, above(0, 0, 2.4), above(4, 0, 0));
    assert_point(on_top, 2.5, 0.5);
    assert_near(on_top.z, 1.2, 1e-9);
    wits_grid_destroy(grid);
}

TEST(a_trace_goes_as_far_as_a_ray_is_clear)
{
    random_stream random = random_start(5, 0);
    wits_grid *grid = random_grid(&random, 30, 30, 0.7, 0.1);
    for (int i = 0; i < 20000; i++) {
        wits_vec3 from = random_point(&random, grid);
        wits_vec3 to = random_point(&random, grid);
        wits_vec3 end = wits_grid_trace(grid, WITS_RAY_FIRE, from, to);
        if (wits_grid_terrain(grid, wits_grid_cell_at(grid, to)) == WITS_TERRAIN_FLOOR)
            assert_int_equal(end.x == to.x && end.y == to.y, shoots(grid, from, to));
        end = wits_grid_trace(grid, WITS_RAY_FIRE, from, wits_vec(to.x * 99 - 999, to.y * 99 - 999, 1));
        assert_true(wits_grid_cell_at(grid, end).x >= 0);
    }
    wits_grid_destroy(grid);
}

TEST(a_batch_of_rays_is_answered_as_each_would_be_alone)
{
    random_stream random = random_start(12, 0);
    wits_grid *grid = random_grid(&random, 30, 20, 0.7, 0.1);
    wits_ray rays[2000] = {0};
    const size_t count = sizeof rays / sizeof *rays;
    for (size_t i = 0; i < count; i++) {
        /* Runs of rays share a start, or all of it but the height. Some starts are off the grid. */
        rays[i].from = i % 8 ? rays[i - 1].from : random_point(&random, grid);
        rays[i].from.x -= i % 8 ? 0 : 2;
        rays[i].from.z -= i % 8 == 4 ? 1 : 0;
        rays[i].to = random_point(&random, grid);
        rays[i].kind = (wits_ray_kind)random_below(&random, 2);
    }
    wits_grid_world(grid)->cast_rays(grid, rays, count, sizeof *rays);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(rays[i].answer, wits_grid_ray_is_clear(grid, rays[i].kind, rays[i].from, rays[i].to)
                                             ? WITS_RAY_CLEAR
                                             : WITS_RAY_BLOCKED);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_exact_geometry_for_all_pairs_of_cells),
        cmocka_unit_test(rays_are_the_same_both_ways_and_what_can_be_shot_can_be_seen),
        cmocka_unit_test(nothing_passes_between_walls_that_share_a_corner),
        cmocka_unit_test(sight_passes_a_corner_that_stops_a_shot),
        cmocka_unit_test(low_cover_hides_a_crouching_body_and_not_a_standing_one),
        cmocka_unit_test(a_shut_door_can_be_seen_but_not_seen_through),
        cmocka_unit_test(a_ray_across_the_largest_grid_is_still_exact),
        cmocka_unit_test(a_trace_stops_just_short_of_what_it_meets),
        cmocka_unit_test(a_trace_goes_as_far_as_a_ray_is_clear),
        cmocka_unit_test(a_batch_of_rays_is_answered_as_each_would_be_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
