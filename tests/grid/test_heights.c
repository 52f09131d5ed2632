/* Floor heights, wide bodies, and grids that are moved or have y up. */
#include "grid/maps.h"
#include "support/array.h"

enum {
    WIDTH = 17,
    HEIGHT = 13,
    CELLS = WIDTH * HEIGHT
};

#define SIZE 0.5
#define STEP 0.5

static wits_cell cell_numbered(int number)
{
    return wits_cell_of(number % WIDTH, number / WIDTH);
}

static wits_grid_config config_for(double body_radius)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = WIDTH;
    config.height = HEIGHT;
    config.cell_size = SIZE;
    config.body_radius = body_radius;
    config.ambient_light = 0;
    return config;
}

/* Changes a cell's terrain, or raises a block, which may be a flight of stairs. */
static void edit(random_stream *random, wits_grid *grid, bool is_flat)
{
    wits_cell corner = random_cell(random, grid);
    if (is_flat || random_below(random, 2)) {
        set_cell(grid, corner.x, corner.y, random_terrain(random));
        return;
    }
    double base = wits_grid_floor_height(grid, wits_cell_of(-1, -1));
    double lift = 0.25 * random_below(random, 6), slope = 0.25 * random_below(random, 3);
    int32_t width = 1 + (int32_t)random_below(random, 7), height = 1 + (int32_t)random_below(random, 7);
    for (int32_t y = corner.y; y < corner.y + height && y < HEIGHT; y++)
        for (int32_t x = corner.x; x < corner.x + width && x < WIDTH; x++)
            assert_int_equal(wits_grid_set_floor_height(grid, wits_cell_of(x, y), base + lift + slope * (x - corner.x)),
                             WITS_OK);
}

static wits_grid *seeded_grid(uint64_t seed, wits_grid_config config)
{
    random_stream random = {seed};
    wits_grid *grid = wits_grid_create(&config, NULL);
    assert_non_null(grid);
    for (int i = 0; i < 8; i++)
        edit(&random, grid, seed % 5 == 0);
    return grid;
}

/* ---- The oracle: every obstacle is a rectangle, and every step is checked against all of them ---- */

typedef struct rectangle {
    double left, top, right, bottom; /* in cells */
} rectangle;

typedef struct oracle {
    rectangle obstacles[3 * (WIDTH + 2) * (HEIGHT + 2)];
    int count;
    double radius; /* in cells */
} oracle;

static void survey(oracle *self, const wits_grid *grid, double radius)
{
    self->count = 0;
    self->radius = radius / SIZE;
    for (int y = -1; y <= HEIGHT; y++)
        for (int x = -1; x <= WIDTH; x++) {
            double height = wits_grid_floor_height(grid, wits_cell_of(x, y));
            if (!wits_grid_is_walkable(grid, wits_cell_of(x, y)))
                self->obstacles[self->count++] = (rectangle){x, y, x + 1, y + 1};
            if (fabs(height - wits_grid_floor_height(grid, wits_cell_of(x + 1, y))) > STEP)
                self->obstacles[self->count++] = (rectangle){x + 1, y, x + 1, y + 1};
            if (fabs(height - wits_grid_floor_height(grid, wits_cell_of(x, y + 1))) > STEP)
                self->obstacles[self->count++] = (rectangle){x, y + 1, x + 1, y + 1};
        }
}

/* Whether the body can be anywhere in a rectangle. */
static bool has_room(const oracle *self, rectangle area)
{
    for (const rectangle *each = self->obstacles; each < self->obstacles + self->count; each++) {
        double across = fmax(fmax(each->left - area.right, area.left - each->right), 0);
        double down = fmax(fmax(each->top - area.bottom, area.top - each->bottom), 0);
        if (across + down == 0 || sqrt(across * across + down * down) < self->radius - 1e-5)
            return false;
    }
    return true;
}

static bool can_step(const oracle *self, wits_cell a, wits_cell b)
{
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1 &&
           has_room(self, (rectangle){fmin(a.x, b.x) + 0.5, fmin(a.y, b.y) + 0.5, fmax(a.x, b.x) + 0.5,
                                      fmax(a.y, b.y) + 0.5});
}

/* Dijkstra's search, with no heap. */
static void find_distances(const oracle *self, int start, double distances[CELLS])
{
    bool is_done[CELLS] = {false};
    for (int i = 0; i < CELLS; i++)
        distances[i] = i == start ? 0 : INFINITY;
    for (int next = start; next >= 0;) {
        wits_cell from = cell_numbered(next);
        double so_far = distances[next];
        is_done[next] = true;
        next = -1;
        for (int i = 0; i < CELLS; i++) {
            wits_cell to = cell_numbered(i);
            if (!is_done[i] && can_step(self, from, to))
                distances[i] = fmin(distances[i], so_far + SIZE * hypot(to.x - from.x, to.y - from.y));
            if (!is_done[i] && distances[i] < (next < 0 ? INFINITY : distances[next]))
                next = i;
        }
    }
}

static void assert_same_distance(double actual, double expected)
{
    assert_true(actual == expected || fabs(actual - expected) < 1e-6);
}

static void check_route(const oracle *self, const wits_grid *grid, wits_vec3 from, const wits_path *path)
{
    for (size_t i = 1; i < path->cell_count; i++)
        assert_true(can_step(self, path->cells[i - 1], path->cells[i]));
    for (size_t i = 0; i < path->point_count; from = path->points[i++]) {
        wits_vec3 to = path->points[i];
        assert_near(to.z, wits_grid_floor_height(grid, wits_grid_cell_at(grid, to)), 0);
        for (int part = 0; part <= 40; part++) {
            double x = (from.x + (to.x - from.x) * part / 40) / SIZE, y = (from.y + (to.y - from.y) * part / 40) / SIZE;
            assert_true(has_room(self, (rectangle){x, y, x, y}));
        }
    }
}

typedef struct tally {
    int routes, detours, refusals;
} tally;

static void check_paths_from(wits_grid *grid, double own_radius, double asked_radius, int start, tally *seen)
{
    static oracle self;
    double distances[CELLS];
    survey(&self, grid, own_radius > 0 ? fmax(own_radius, asked_radius) : fmin(asked_radius, SIZE / 2));
    wits_cell first = cell_numbered(start);
    if (!can_step(&self, first, first))
        return;
    find_distances(&self, start, distances);
    wits_path_request request = wits_default_path_request();
    request.from = wits_grid_center(grid, first);
    request.body_radius = asked_radius;
    bool is_own_body = own_radius == 0 || asked_radius <= own_radius;
    size_t reachable = 0;
    for (int goal = 0; goal < CELLS; goal++) {
        wits_cell last = cell_numbered(goal);
        reachable += isfinite(distances[goal]) != 0;
        if (is_own_body)
            assert_int_equal(wits_grid_component(grid, last) == wits_grid_component(grid, first),
                             isfinite(distances[goal]) != 0);
        if (goal % 4 != start % 4 || !can_step(&self, last, last))
            continue;
        const wits_path *path;
        request.to = wits_grid_center(grid, last);
        assert_int_equal(wits_grid_find_path(grid, &request, &path), WITS_OK);
        assert_same_distance(path->length, distances[goal]);
        check_route(&self, grid, request.from, path);
        if (is_own_body)
            assert_same_distance(wits_grid_path_cost(grid, request.from, request.to), distances[goal]);
        seen->routes += path->cell_count > 0;
        seen->detours += path->point_count > 1;
        seen->refusals += path->cell_count == 0;
    }
    const wits_area *area;
    assert_int_equal(wits_grid_reachable_cells(grid, request.from, INFINITY, &area), WITS_OK);
    assert_true(!is_own_body || area->count == reachable);
}

TEST(paths_with_ledges_and_wide_bodies_match_brute_force_as_the_map_changes)
{
    static const double radii[] = {0, 0.2, 0.25, 0.3, 0.36, 0.6, 0.75, 0.8};
    tally seen = {0};
    for (uint64_t seed = 0; seed < 64; seed++) {
        random_stream random = {seed + 1000};
        double own_radius = radii[seed % COUNT_OF(radii)];
        wits_grid *grid = seeded_grid(seed, config_for(own_radius));
        for (int round = 0; round < 4; round++) {
            double asked_radius = round % 2 ? radii[random_below(&random, COUNT_OF(radii))] : own_radius;
            check_paths_from(grid, own_radius, asked_radius, (int)random_below(&random, CELLS), &seen);
            edit(&random, grid, seed % 5 == 0);
        }
        wits_grid_destroy(grid);
    }
    assert_true(seen.routes > 1000 && seen.detours > 500 && seen.refusals > 50);
}

/* Metres by which a ray clears the lowest thing between its end cells, from close samples. */
static double headroom(const wits_grid *grid, wits_vec3 from, wits_vec3 to)
{
    wits_cell ends[] = {wits_grid_cell_at(grid, from), wits_grid_cell_at(grid, to)};
    double least = INFINITY;
    for (int i = 0; i <= 4000; i++) {
        double t = i / 4000.0;
        wits_vec3 at = {from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t, from.z + (to.z - from.z) * t};
        wits_cell cell = wits_grid_cell_at(grid, at);
        wits_terrain terrain = wits_grid_terrain(grid, cell);
        bool is_opaque = terrain == WITS_TERRAIN_WALL || terrain >= WITS_TERRAIN_CLOSED_DOOR;
        double top =
            is_opaque ? INFINITY : wits_grid_floor_height(grid, cell) + (terrain == WITS_TERRAIN_LOW_COVER) * 1.2;
        if (memcmp(&cell, &ends[0], sizeof cell) != 0 && memcmp(&cell, &ends[1], sizeof cell) != 0)
            least = fmin(least, at.z - top);
    }
    return least;
}

TEST(rays_are_stopped_by_higher_floors_and_are_the_same_from_either_end)
{
    int stopped_by_height = 0;
    for (uint64_t seed = 1; seed < 30; seed++) {
        random_stream random = {seed};
        wits_grid *grid = seeded_grid(seed, config_for(0));
        for (int i = 0; i < 20; i++) {
            wits_vec3 a = random_point(&random, grid), b = random_point(&random, grid);
            bool is_clear = wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, a, b);
            double room = headroom(grid, a, b);
            assert_int_equal(is_clear, wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, b, a));
            assert_true(fabs(room) < 0.03 || is_clear == (room > 0));
            stopped_by_height += isfinite(room) && !is_clear;
        }
        wits_grid_destroy(grid);
    }
    assert_true(stopped_by_height > 30);
}

/* ---- Origin and up ---- */

/* Exact in binary, so that no comparison needs a tolerance for a point on a cell's side. */
static wits_vec3 moved(wits_vec3 point, wits_up_axis up)
{
    point = wits_vec(point.x - 96.5, point.y + 40.25, point.z - 7);
    return wits_y_is_up(up) ? wits_vec(point.x, point.z, point.y) : point;
}

static void assert_moved(wits_vec3 actual, wits_vec3 plain, wits_up_axis up)
{
    assert_point(actual, moved(plain, up).x, moved(plain, up).y);
    assert_near(actual.z, moved(plain, up).z, 1e-9);
}

static void compare_layouts(wits_grid *plain, wits_grid *other, wits_up_axis up)
{
    assert_int_equal(wits_grid_cover_count(other), wits_grid_cover_count(plain));
    for (uint32_t i = 1; i <= wits_grid_cover_count(plain); i++) {
        const wits_cover_info *ours = wits_grid_cover(plain, i), *theirs = wits_grid_cover(other, i);
        assert_moved(theirs->position, ours->position, up);
        assert_moved(theirs->peek, ours->peek, up);
        assert_near(wits_y_is_up(up) ? theirs->direction.z : theirs->direction.y, ours->direction.y, 0);
    }
    for (uint32_t i = 1; i <= wits_grid_room_count(plain); i++)
        assert_moved(wits_grid_room(other, i)->center, wits_grid_room(plain, i)->center, up);
    for (uint32_t i = 1; i <= wits_grid_portal_count(plain); i++)
        assert_moved(wits_grid_portal(other, i)->position, wits_grid_portal(plain, i)->position, up);
}

static void compare_paths(wits_grid *plain, wits_grid *other, wits_up_axis up, const wits_vec3 points[4])
{
    wits_hazard hazard = {points[3], 1};
    wits_path_request request = wits_default_path_request();
    request.from = points[0];
    request.to = points[1];
    request.threat = points[2];
    request.threat_penalty = 2;
    request.hazards = &hazard;
    request.hazard_count = 1;
    const wits_path *ours, *theirs;
    assert_int_equal(wits_grid_find_path(plain, &request, &ours), WITS_OK);
    request.from = moved(request.from, up);
    request.to = moved(request.to, up);
    request.threat = moved(request.threat, up);
    hazard.position = moved(hazard.position, up);
    assert_int_equal(wits_grid_find_path(other, &request, &theirs), WITS_OK);
    assert_true(ours->exposed_length == theirs->exposed_length && ours->hazard_length == theirs->hazard_length);
    assert_int_equal(ours->point_count, theirs->point_count);
    for (size_t i = 0; i < ours->point_count; i++)
        assert_moved(theirs->points[i], ours->points[i], up);
}

/* A sum of what the calls that give no point say about two points. */
static double answers_between(wits_grid *grid, wits_vec3 a, wits_vec3 b)
{
    const wits_area *area;
    wits_view view = wits_default_view();
    wits_light light = wits_default_light();
    view.eye = light.position = a;
    view.facing = wits_vec(b.x - a.x, b.y - a.y, b.z - a.z);
    view.field_of_view = 100;
    assert_int_equal(wits_grid_add_light(grid, &light, NULL), WITS_OK);
    assert_int_equal(wits_grid_cells_in_view(grid, WITS_RAY_SIGHT, &view, &area), WITS_OK);
    double sum = (double)area->count;
    assert_int_equal(wits_grid_reachable_cells(grid, a, 3, &area), WITS_OK);
    sum += (double)area->count;
    assert_int_equal(wits_grid_audible_cells(grid, a, 3, 0.5, &area), WITS_OK);
    sum += (double)area->count;
    wits_cell cell;
    wits_vec3 steps[WITS_MAX_STEPS];
    assert_true(wits_grid_nearest_walkable(grid, b, INFINITY, &cell));
    sum += (double)wits_grid_world(grid)->find_steps(grid, WITS_NONE, a, steps, WITS_MAX_STEPS);
    return sum + cell.y + fmin(wits_grid_path_cost(grid, a, b), 99) + wits_grid_light_at(grid, b) +
           wits_grid_room_at(grid, a) + wits_grid_cell_at(grid, a).y + wits_grid_can_walk_straight(grid, a, b, 0.1) +
           wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, a, b);
}

TEST(a_grid_that_is_moved_or_has_y_up_gives_the_same_answers_in_its_own_coordinates)
{
    for (uint64_t seed = 0; seed < 48; seed++) {
        random_stream random = {seed};
        wits_grid_config config = config_for(seed % 3 ? 0 : 0.4);
        config.low_cover_height = RANDOM_COVER_HEIGHT;
        wits_grid *plain = seeded_grid(seed, config);
        wits_up_axis up = config.up = (wits_up_axis)(seed % 4);
        config.origin = moved(config.origin, up);
        wits_grid *other = seeded_grid(seed, config);
        assert_moved(wits_grid_origin(other), wits_vec(0, 0, 0), wits_grid_up(other));
        for (int32_t y = 0; y < HEIGHT; y++) {
            set_cell(plain, 8, y, y == 6 ? WITS_TERRAIN_OPEN_DOOR : WITS_TERRAIN_WALL);
            set_cell(other, 8, y, y == 6 ? WITS_TERRAIN_OPEN_DOOR : WITS_TERRAIN_WALL);
        }
        compare_layouts(plain, other, up);
        for (int round = 0; round < 6; round++) {
            wits_vec3 points[4];
            for (int i = 0; i < 4; i++) {
                wits_vec3 point = random_point(&random, plain);
                points[i] = wits_vec(floor(point.x * 64) / 64, floor(point.y * 64) / 64, floor(point.z * 64) / 64);
            }
            wits_vec3 a = moved(points[0], up), b = moved(points[1], up);
            compare_paths(plain, other, up, points);
            assert_moved(wits_grid_trace(other, WITS_RAY_FIRE, a, b),
                         wits_grid_trace(plain, WITS_RAY_FIRE, points[0], points[1]), up);
            assert_near(answers_between(other, a, b), answers_between(plain, points[0], points[1]), 1e-9);
        }
        wits_grid_destroy(plain);
        wits_grid_destroy(other);
    }
}

TEST(a_save_holds_the_floors_and_moves_with_the_origin)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        wits_grid_config config = config_for(0.4);
        wits_grid *saved = seeded_grid(seed, config);
        config.up = WITS_UP_Y;
        config.origin = moved(config.origin, WITS_UP_Y);
        wits_grid *loaded = seeded_grid(seed + 1, config);
        const void *bytes;
        size_t length;
        assert_int_equal(wits_grid_prepare(loaded), WITS_OK);
        assert_int_equal(wits_grid_save(saved, &bytes, &length), WITS_OK);
        assert_int_equal(wits_grid_load(loaded, bytes, length), WITS_OK);
        for (int i = 0; i < CELLS; i++) {
            assert_moved(wits_grid_center(loaded, cell_numbered(i)), wits_grid_center(saved, cell_numbered(i)),
                         WITS_UP_Y);
            assert_int_equal(wits_grid_component(loaded, cell_numbered(i)),
                             wits_grid_component(saved, cell_numbered(i)));
        }
        compare_layouts(saved, loaded, WITS_UP_Y);
        wits_grid_destroy(saved);
        wits_grid_destroy(loaded);
    }
}

/* ---- Cases ---- */

static void raise_floor(wits_grid *grid, wits_cell low, wits_cell high, double height)
{
    for (int32_t y = low.y; y <= high.y; y++)
        for (int32_t x = low.x; x <= high.x; x++)
            assert_int_equal(wits_grid_set_floor_height(grid, wits_cell_of(x, y), height), WITS_OK);
}

TEST(someone_at_the_foot_of_a_ledge_is_not_taken_to_be_on_it)
{
    wits_grid *grid = drawn("......\n");
    raise_floor(grid, wits_cell_of(3, 0), wits_cell_of(5, 0), 2);
    assert_near(wits_grid_path_cost(grid, wits_vec(3.1, 0.5, 0), above(0, 0, 0)), 2, 1e-9);
    assert_true(isinf(wits_grid_path_cost(grid, wits_vec(3.1, 0.5, 2), above(0, 0, 0))));
    assert_near(wits_grid_trace(grid, WITS_RAY_FIRE, above(0, 0, 1), above(5, 0, 1)).x, 3, 0.01);
    wits_grid_destroy(grid);
}

TEST(a_wide_body_starts_from_a_corner_but_has_no_route_deep_into_a_gap)
{
    static const char map[] = ".....######\n...........\n.....######\n.....######\n";
    wits_grid_config config = wits_default_grid_config();
    config.body_radius = 1.2;
    wits_grid *wide = drawn_with(map, &config), *plain = drawn(map);
    assert_near(wits_grid_path_cost(wide, above(0, 0, 0), above(3, 1, 0)), 2, 1e-9);
    assert_true(isinf(wits_grid_path_cost(wide, above(1, 1, 0), above(9, 1, 0))));
    wits_path_request request = wits_default_path_request();
    request.to = above(9, 1, 0);
    request.body_radius = 17;
    const wits_path *path;
    assert_int_equal(wits_grid_find_path(wide, &request, &path), WITS_INVALID);
    assert_true(wits_grid_find_path(plain, &request, &path) == WITS_OK && path->cell_count == 10);
    wits_grid_destroy(wide);
    wits_grid_destroy(plain);
}

TEST(a_raised_block_is_low_or_tall_cover_by_its_height_for_a_body_of_any_width)
{
    static const double heights[] = {0.4, 0.7, 1.1, 3};
    for (size_t i = 0; i < 2 * COUNT_OF(heights); i++) {
        double height = heights[i / 2], radius = i % 2 ? 0.6 : 0;
        wits_grid_config config = config_for(radius);
        wits_grid *grid = wits_grid_create(&config, NULL);
        raise_floor(grid, wits_cell_of(0, 0), wits_cell_of(WIDTH - 1, HEIGHT - 1), 5);
        raise_floor(grid, wits_cell_of(7, 5), wits_cell_of(9, 7), 5 + height);
        assert_int_equal(wits_grid_cover_count(grid) >= 4, height > 1);
        for (uint32_t number = 1; number <= wits_grid_cover_count(grid); number++) {
            wits_cover_info cover = *wits_grid_cover(grid, number);
            wits_vec3 at = cover.position, peek = cover.peek, way = cover.direction;
            assert_true(at.z == 5 && peek.z == 5 && cover.low == (height < 2));
            assert_true(wits_grid_can_walk_straight(grid, at, peek, radius));
            assert_false(wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, wits_vec(at.x, at.y, 5.9),
                                                wits_vec(at.x + 3 * way.x, at.y + 3 * way.y, 5.9)));
            assert_true(wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, wits_vec(peek.x, peek.y, 6.5),
                                               wits_vec(peek.x + 3 * way.x, peek.y + 3 * way.y, 6.5)));
        }
        wits_grid_destroy(grid);
    }
}

TEST(rooms_and_portals_follow_the_floor)
{
    wits_grid *grid = drawn("...#...\n...+...\n...#...\n");
    assert_int_equal(wits_grid_prepare(grid), WITS_OK);
    raise_floor(grid, wits_cell_of(3, 0), wits_cell_of(6, 2), 0.25);
    assert_true(wits_grid_portal(grid, 1)->position.z == 0.25);
    assert_true(wits_grid_room(grid, 1)->center.z == 0 && wits_grid_room(grid, 2)->center.z == 0.25);
    assert_int_equal(wits_grid_set_floor_height(grid, wits_cell_of(0, 0), NAN), WITS_INVALID);
    assert_int_equal(wits_grid_set_floor_height(grid, wits_cell_of(7, 0), 1), WITS_INVALID);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_with_ledges_and_wide_bodies_match_brute_force_as_the_map_changes),
        cmocka_unit_test(rays_are_stopped_by_higher_floors_and_are_the_same_from_either_end),
        cmocka_unit_test(a_grid_that_is_moved_or_has_y_up_gives_the_same_answers_in_its_own_coordinates),
        cmocka_unit_test(a_save_holds_the_floors_and_moves_with_the_origin),
        cmocka_unit_test(someone_at_the_foot_of_a_ledge_is_not_taken_to_be_on_it),
        cmocka_unit_test(a_wide_body_starts_from_a_corner_but_has_no_route_deep_into_a_gap),
        cmocka_unit_test(a_raised_block_is_low_or_tall_cover_by_its_height_for_a_body_of_any_width),
        cmocka_unit_test(rooms_and_portals_follow_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
