/* Path costs, routes, components and distance fields. */
#include "grid/maps.h"
#include "grid/scenarios.h"
#include "grid/state.h"

enum {
    WIDTH = 34,
    HEIGHT = 21,
    CELLS = WIDTH * HEIGHT
};

static bool is_free(const wits_grid *grid, int32_t x, int32_t y)
{
    wits_terrain terrain = wits_grid_terrain(grid, wits_cell_of(x, y));
    return terrain == WITS_TERRAIN_FLOOR || terrain == WITS_TERRAIN_OPEN_WINDOW || terrain == WITS_TERRAIN_OPEN_DOOR ||
           terrain == WITS_TERRAIN_CLOSED_DOOR;
}

static wits_cell random_free_cell(random_stream *random, const wits_grid *grid)
{
    wits_cell cell = random_cell(random, grid);
    while (!is_free(grid, cell.x, cell.y))
        cell = random_cell(random, grid);
    return cell;
}

static double step_length(const wits_grid *grid, wits_cell from, wits_cell to)
{
    bool allowed = abs(to.x - from.x) <= 1 && abs(to.y - from.y) <= 1 && is_free(grid, to.x, to.y) &&
                   is_free(grid, from.x, to.y) && is_free(grid, to.x, from.y);
    return allowed ? hypot(to.x - from.x, to.y - from.y) * wits_grid_cell_size(grid) : INFINITY;
}

/* The oracle: Dijkstra with no heap. `weights` multiplies the step into each cell, and may be NULL. */
static void dijkstra(const wits_grid *grid, wits_cell start, const double *weights, double *costs)
{
    bool done[CELLS] = {0};
    for (int i = 0; i < CELLS; i++)
        costs[i] = INFINITY;
    costs[start.y * WIDTH + start.x] = 0;
    for (;;) {
        int best = -1;
        for (int i = 0; i < CELLS; i++)
            if (!done[i] && costs[i] < (best < 0 ? INFINITY : costs[best]))
                best = i;
        if (best < 0)
            return;
        done[best] = true;
        for (int way = 0; way < 9; way++) {
            wits_cell next = {best % WIDTH + way % 3 - 1, best / WIDTH + way / 3 - 1};
            double length = step_length(grid, wits_cell_of(best % WIDTH, best / WIDTH), next);
            int at = next.y * WIDTH + next.x;
            if (length < INFINITY)
                costs[at] = fmin(costs[at], costs[best] + length * (weights ? weights[at] : 1));
        }
    }
}

static double cost_between(wits_grid *grid, wits_cell from, wits_cell to)
{
    return wits_grid_path_cost(grid, wits_grid_center(grid, from), wits_grid_center(grid, to));
}

static wits_path_request request_between(wits_vec3 from, wits_vec3 to)
{
    wits_path_request request = wits_default_path_request();
    request.from = from;
    request.to = to;
    return request;
}

static const wits_path *found(wits_grid *grid, wits_path_request request)
{
    const wits_path *path = NULL;
    assert_int_equal(wits_grid_find_path(grid, &request, &path), WITS_OK);
    return path;
}

static double walked_length(const wits_grid *grid, const wits_path *path)
{
    double length = 0;
    for (size_t i = 1; i < path->cell_count; i++)
        length += step_length(grid, path->cells[i - 1], path->cells[i]);
    return length;
}

TEST(every_published_scenario_has_its_optimal_length)
{
    for (size_t map = 0; map < COUNT_OF(scenario_maps); map++) {
        wits_grid *grid = game_map(scenario_maps[map]);
        FILE *file = fopen(map_file(scenario_maps[map], ".map.scen"), "r");
        assert_non_null(file);
        int count = 0;
        for (path_scenario scenario; read_scenario(file, &scenario); count++) {
            assert_near(cost_between(grid, scenario.from, scenario.to), scenario.length, SCENARIO_TOLERANCE);
            if (count % 16)
                continue;
            wits_vec3 from = wits_grid_center(grid, scenario.from);
            const wits_path *path = found(grid, request_between(from, wits_grid_center(grid, scenario.to)));
            assert_near(walked_length(grid, path), scenario.length, SCENARIO_TOLERANCE);
        }
        assert_true(count >= 100);
        fclose(file);
        wits_grid_destroy(grid);
    }
}

static void check_against_dijkstra(wits_grid *grid, wits_cell start)
{
    double costs[CELLS];
    dijkstra(grid, start, NULL, costs);
    for (int i = 0; i < CELLS; i++) {
        wits_cell goal = {i % WIDTH, i / WIDTH};
        assert_int_equal(wits_grid_component(grid, goal) == wits_grid_component(grid, start), costs[i] < INFINITY);
        if (is_free(grid, goal.x, goal.y))
            assert_near(cost_between(grid, start, goal), costs[i], 1e-6);
    }
}

/* Locks or unlocks a door, or opens or shuts a window. */
static void toggle_an_opening(random_stream *random, wits_grid *grid)
{
    static const wits_terrain toggled[] = {[WITS_TERRAIN_WINDOW] = WITS_TERRAIN_OPEN_WINDOW,
                                           [WITS_TERRAIN_OPEN_WINDOW] = WITS_TERRAIN_WINDOW,
                                           [WITS_TERRAIN_OPEN_DOOR] = WITS_TERRAIN_LOCKED_DOOR,
                                           [WITS_TERRAIN_CLOSED_DOOR] = WITS_TERRAIN_LOCKED_DOOR,
                                           [WITS_TERRAIN_LOCKED_DOOR] = WITS_TERRAIN_CLOSED_DOOR};
    for (int tries = 0; tries < CELLS; tries++) {
        wits_cell cell = random_cell(random, grid);
        wits_terrain next = toggled[wits_grid_terrain(grid, cell)];
        if (next != WITS_TERRAIN_FLOOR) {
            set_cell(grid, cell.x, cell.y, next);
            return;
        }
    }
}

TEST(costs_and_components_stay_right_as_doors_and_walls_change)
{
    random_stream random = random_start(1, 0);
    for (int map = 0; map < 24; map++) {
        wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, map % 2 ? 1 : 0.75, 0.025 * map);
        for (int round = 0; round < 9; round++) {
            check_against_dijkstra(grid, random_free_cell(&random, grid));
            for (int change = 0; change < 8; change++) {
                wits_cell cell = random_cell(&random, grid);
                if (round % 3 == 2)
                    set_cell(grid, cell.x, cell.y, change % 2 ? random_terrain(&random) : WITS_TERRAIN_FLOOR);
                else
                    toggle_an_opening(&random, grid);
            }
        }
        wits_grid_destroy(grid);
    }
}

TEST(a_distance_field_lists_the_cells_in_range_nearest_first)
{
    random_stream random = random_start(2, 0);
    for (int map = 0; map < 12; map++) {
        wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, 0.5, 0.04 * map);
        wits_cell start = random_free_cell(&random, grid);
        double range = map % 3 ? 5 : INFINITY;
        double costs[CELLS];
        dijkstra(grid, start, NULL, costs);
        const wits_area *area = NULL;
        assert_int_equal(wits_grid_reachable_cells(grid, wits_grid_center(grid, start), range, &area), WITS_OK);
        for (size_t i = 0; i < area->count; i++) {
            double *cost = &costs[area->cells[i].y * WIDTH + area->cells[i].x];
            assert_near(area->distances[i], *cost, 1e-6);
            assert_true(*cost <= range && (i == 0 || area->distances[i - 1] <= area->distances[i]));
            *cost = INFINITY;
        }
        for (int i = 0; i < CELLS; i++)
            assert_true(costs[i] == INFINITY || costs[i] > range);
        wits_grid_destroy(grid);
    }
}

/* The oracle for a body: its least distance from any obstacle, at 200 places along a line. */
static double clearance_along(const wits_grid *grid, wits_vec3 from, wits_vec3 to)
{
    double least = 1;
    for (int sample = 0; sample <= 200; sample++) {
        double x = from.x + (to.x - from.x) * sample / 200;
        double y = from.y + (to.y - from.y) * sample / 200;
        for (int way = 0; way < 9; way++) {
            wits_cell cell = {(int32_t)x + way % 3 - 1, (int32_t)y + way / 3 - 1};
            if (!is_free(grid, cell.x, cell.y))
                least =
                    fmin(least, hypot(fmax(fabs(x - cell.x - 0.5) - 0.5, 0), fmax(fabs(y - cell.y - 0.5) - 0.5, 0)));
        }
    }
    return least;
}

TEST(a_body_walks_straight_exactly_where_it_fits)
{
    random_stream random = random_start(3, 0);
    wits_grid *grid = random_grid(&random, 9, 9, 1, 0.08);
    int fitted = 0;
    for (int i = 0; i < 3000; i++) {
        wits_vec3 from = random_point(&random, grid);
        wits_vec3 to = i % 10 ? random_point(&random, grid) : from;
        double radius = 0.05 + random_fraction(&random) * 0.8;
        double clearance = clearance_along(grid, from, to);
        bool fits = wits_grid_can_walk_straight(grid, from, to, radius);
        assert_true(fits ? clearance > radius - 1e-5 : clearance < radius + 0.04);
        fitted += fits;
    }
    assert_true(fitted > 300);
    wits_grid_destroy(grid);
}

static double from_middle(wits_vec3 point)
{
    return hypot(point.x - floor(point.x) - 0.5, point.y - floor(point.y) - 0.5);
}

TEST(a_straightened_route_can_be_walked_by_a_round_body)
{
    random_stream random = random_start(4, 0);
    double straightened = 0;
    double stepped = 0;
    wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, 1, 0.2);
    for (int i = 0; i < 1500; i++) {
        wits_path_request request = request_between(random_point(&random, grid), random_point(&random, grid));
        request.body_radius = i % 4 ? 0.35 : 0.5;
        const wits_path *path = found(grid, request);
        if (path->length == INFINITY ||
            !wits_grid_can_walk_straight(grid, request.from, request.from, request.body_radius))
            continue;
        assert_near(walked_length(grid, path), path->length, 1e-6);
        wits_vec3 here = request.from;
        for (size_t point = 0; point < path->point_count; here = path->points[point++]) {
            assert_true(clearance_along(grid, here, path->points[point]) > request.body_radius - 1e-5);
            straightened += hypot(path->points[point].x - here.x, path->points[point].y - here.y);
        }
        bool fits = wits_grid_can_walk_straight(grid, request.to, request.to, request.body_radius);
        wits_vec3 end = fits ? request.to : wits_grid_center(grid, path->cells[path->cell_count - 1]);
        assert_point(here, end.x, end.y);
        stepped += from_middle(request.from) + path->length + from_middle(end);
    }
    assert_true(stepped > 5000 && straightened < 0.97 * stepped);
    wits_grid_destroy(grid);
}

TEST(open_ground_is_crossed_in_one_leg)
{
    wits_grid *grid = drawn("........\n........\n........\n");
    const wits_path *path = found(grid, request_between(wits_vec(0.4, 0.6, 0), wits_vec(7.2, 2.4, 0)));
    assert_int_equal(path->cell_count, 8);
    assert_int_equal(path->point_count, 1);
    assert_point(path->points[0], 7.2, 2.4);
    path = found(grid, request_between(above(3, 1, 0), above(3, 1, 0)));
    assert_true(path->length == 0 && path->cell_count == 1 && path->point_count == 1);
    wits_grid_destroy(grid);
}

TEST(a_closed_door_is_walked_through_and_a_locked_one_is_not)
{
    wits_grid *grid = drawn(".+.\n");
    assert_near(wits_grid_path_cost(grid, above(0, 0, 0), above(2, 0, 0)), 2, 0);
    set_cell(grid, 1, 0, WITS_TERRAIN_LOCKED_DOOR);
    const wits_path *path = found(grid, request_between(above(0, 0, 0), above(2, 0, 0)));
    assert_true(path->length == INFINITY && path->cell_count == 0 && path->point_count == 0);
    wits_grid_destroy(grid);
}

TEST(a_window_is_reached_from_either_side_and_a_switch_from_its_own)
{
    wits_grid *grid = drawn("...|....\n...#....\n........\n");
    assert_near(wits_grid_path_cost(grid, above(0, 0, 0), above(3, 0, 0)), 2, 0);
    assert_near(wits_grid_path_cost(grid, above(7, 0, 0), above(3, 0, 0)), 3, 0);
    assert_near(wits_grid_path_cost(grid, above(3, 0, 0), above(7, 0, 0)), 3, 0);
    assert_point(found(grid, request_between(above(0, 0, 0), above(3, 0, 0)))->points[0], 2.5, 0.5);
    assert_point(found(grid, request_between(above(7, 0, 0), above(3, 0, 0)))->points[0], 4.5, 0.5);
    assert_near(wits_grid_path_cost(grid, above(2, 1, 0), wits_vec(3.9, 1.5, 1)), 4, 0);
    wits_grid_destroy(grid);
}

TEST(the_nearest_walkable_cell_is_the_nearest_of_all)
{
    random_stream random = random_start(5, 0);
    wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, 1, 0);
    for (int i = 0; i < CELLS; i++)
        set_cell(grid, i % WIDTH, i / WIDTH, random_below(&random, 60) ? WITS_TERRAIN_PIT : WITS_TERRAIN_FLOOR);
    for (int trial = 0; trial < 1000; trial++) {
        wits_vec3 point = random_point(&random, grid);
        point.x = point.x * 2 - 15;
        double least = INFINITY;
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                least = is_free(grid, x, y) ? fmin(least, hypot(x + 0.5 - point.x, y + 0.5 - point.y)) : least;
        wits_cell cell = {0, 0};
        assert_false(wits_grid_nearest_walkable(grid, point, least - 0.001, &cell));
        assert_true(wits_grid_nearest_walkable(grid, point, trial % 2 ? least : INFINITY, &cell));
        assert_near(hypot(cell.x + 0.5 - point.x, cell.y + 0.5 - point.y), least, 1e-5);
    }
    wits_grid_destroy(grid);
}

TEST(a_route_under_threat_is_the_cheapest_with_the_penalty_counted)
{
    random_stream random = random_start(6, 0);
    for (int map = 0; map < 12; map++) {
        wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, 1, 0.15);
        wits_cell start = random_free_cell(&random, grid);
        wits_path_request request = request_between(above(start.x, start.y, 0), above(0, 0, 0));
        request.threat = random_point(&random, grid);
        request.threat_penalty = 0.5 + map;
        double weights[CELLS];
        double costs[CELLS];
        for (int i = 0; i < CELLS; i++) {
            bool seen = wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, request.threat, above(i % WIDTH, i / WIDTH, 1.5));
            weights[i] = seen ? 1 + request.threat_penalty : 1;
        }
        dijkstra(grid, start, weights, costs);
        for (int trial = 0; trial < 40; trial++) {
            wits_cell goal = random_free_cell(&random, grid);
            request.to = above(goal.x, goal.y, 0);
            const wits_path *path = found(grid, request);
            assert_near(path->length + path->exposed_length * request.threat_penalty, costs[goal.y * WIDTH + goal.x],
                        1e-3);
        }
        wits_grid_destroy(grid);
    }
}

TEST(a_route_among_hazards_is_the_cheapest_with_the_penalty_counted)
{
    random_stream random = random_start(7, 0);
    for (int map = 0; map < 12; map++) {
        wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, 1, 0.15);
        wits_cell start = random_free_cell(&random, grid);
        wits_hazard fires[] = {{random_point(&random, grid), 1.2 + map}, {random_point(&random, grid), 3}};
        wits_path_request request = request_between(above(start.x, start.y, 0), above(0, 0, 0));
        request.hazards = fires;
        request.hazard_count = 2;
        double weights[CELLS];
        double costs[CELLS];
        for (int i = 0; i < CELLS; i++) {
            wits_vec3 middle = above(i % WIDTH, i / WIDTH, 0);
            weights[i] = 1;
            for (const wits_hazard *fire = fires; fire < fires + 2; fire++)
                if (hypot(middle.x - fire->position.x, middle.y - fire->position.y) < fire->radius + 0.35)
                    weights[i] = 21;
        }
        dijkstra(grid, start, weights, costs);
        for (int trial = 0; trial < 40; trial++) {
            wits_cell goal = random_free_cell(&random, grid);
            request.to = above(goal.x, goal.y, 0);
            const wits_path *path = found(grid, request);
            assert_near(path->length + path->hazard_length * 20, costs[goal.y * WIDTH + goal.x], 1e-3);
        }
        wits_grid_destroy(grid);
    }
}

TEST(the_worlds_path_cost_is_that_of_the_route_with_its_penalties)
{
    random_stream random = random_start(11, 0);
    for (int map = 0; map < 12; map++) {
        wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, map % 2 ? 1 : 0.8, 0.15);
        for (int bump = 0; bump < 40 * (map % 3); bump++)
            wits_grid_set_floor_height(grid, random_cell(&random, grid), random_fraction(&random));
        const wits_world *world = wits_grid_world(grid);
        for (int trial = 0; trial < 60; trial++) {
            wits_hazard fires[] = {{random_point(&random, grid), 1.2 + map}, {random_point(&random, grid), 3}};
            wits_path_query query = {.hazards = fires, .hazard_count = random_below(&random, 3)};
            wits_path_request request = wits_default_path_request();
            request.from = query.from = random_point(&random, grid);
            request.to = query.to = random_point(&random, grid);
            request.threat = query.threat = random_point(&random, grid);
            request.threat_penalty = query.threat_penalty = 1.5 * random_below(&random, 3);
            request.hazards = fires;
            request.hazard_count = query.hazard_count;
            world->find_path_costs(world->user, &query, 1, sizeof query);
            const wits_path *path = found(grid, request);
            double cost = path->length + request.threat_penalty * path->exposed_length + 20 * path->hazard_length;
            if (isinf(cost))
                assert_true(isinf(query.cost));
            else
                assert_near(query.cost, cost, 1e-3);
        }
        wits_grid_destroy(grid);
    }
}

TEST(straightening_does_not_lead_back_into_the_threats_view)
{
    wits_grid *grid = drawn("####.####\n"
                            "####.####\n"
                            ".........\n"
                            ".........\n"
                            "..#####..\n"
                            ".........\n");
    wits_path_request request = request_between(above(0, 2, 0), above(8, 2, 0));
    request.threat = above(4, 0, 1.6);
    assert_near(found(grid, request)->length, 8, 0);
    request.threat_penalty = 50;
    const wits_path *path = found(grid, request);
    assert_near(path->exposed_length, 0, 0);
    double farthest = 0;
    for (size_t i = 0; i < path->point_count; i++)
        farthest = fmax(farthest, path->points[i].y);
    assert_near(farthest, 5.5, 0);
    request.threat_range = 1.5;
    assert_int_equal(found(grid, request)->point_count, 1);
    wits_grid_destroy(grid);
}

TEST(searches_stay_right_when_their_counter_wraps)
{
    random_stream random = random_start(7, 0);
    wits_grid *grid = random_grid(&random, WIDTH, HEIGHT, 1, 0.2);
    grid->search.mark = 0U - 100 * MARK_NEXT_SEARCH;
    check_against_dijkstra(grid, random_free_cell(&random, grid));
    assert_true(grid->search.mark < CELLS * MARK_NEXT_SEARCH);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_published_scenario_has_its_optimal_length),
        cmocka_unit_test(costs_and_components_stay_right_as_doors_and_walls_change),
        cmocka_unit_test(a_distance_field_lists_the_cells_in_range_nearest_first),
        cmocka_unit_test(a_body_walks_straight_exactly_where_it_fits),
        cmocka_unit_test(a_straightened_route_can_be_walked_by_a_round_body),
        cmocka_unit_test(open_ground_is_crossed_in_one_leg),
        cmocka_unit_test(a_closed_door_is_walked_through_and_a_locked_one_is_not),
        cmocka_unit_test(a_window_is_reached_from_either_side_and_a_switch_from_its_own),
        cmocka_unit_test(the_nearest_walkable_cell_is_the_nearest_of_all),
        cmocka_unit_test(a_route_under_threat_is_the_cheapest_with_the_penalty_counted),
        cmocka_unit_test(a_route_among_hazards_is_the_cheapest_with_the_penalty_counted),
        cmocka_unit_test(the_worlds_path_cost_is_that_of_the_route_with_its_penalties),
        cmocka_unit_test(straightening_does_not_lead_back_into_the_threats_view),
        cmocka_unit_test(searches_stay_right_when_their_counter_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
