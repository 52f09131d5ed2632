/* Bad arguments, limits and a failing allocator. */
#include "grid/maps.h"
#include "support/array.h"

#include <stdlib.h>

static const char house[] = "......#..............\n"
                            "..=...+....#...##....\n"
                            "......|........##....\n"
                            "###.#######...###+###\n"
                            "###..............+...\n";

static const double bad_numbers[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300};

static void check_refused_config(wits_grid_config config, wits_status status, const char *cause)
{
    wits_error error;
    assert_null(wits_grid_create(&config, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, cause);
}

static wits_grid_config sized(int32_t width, int32_t height)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = width;
    config.height = height;
    return config;
}

TEST(a_bad_config_is_refused_with_its_field_named)
{
    check_refused_config((wits_grid_config){0}, WITS_INVALID, "wits_default_grid_config");
    check_refused_config(sized(0, 5), WITS_INVALID, "width");
    check_refused_config(sized(5, INT32_MIN), WITS_INVALID, "height");
    check_refused_config(sized(WITS_GRID_MAX_SIDE + 1, 1), WITS_LIMIT, "4096 a side");
    check_refused_config(sized(2048, 2049), WITS_LIMIT, "4194304 in all");
    check_refused_config(sized(INT32_MAX, INT32_MAX), WITS_LIMIT, "limit");
    for (size_t i = 0; i < COUNT_OF(bad_numbers); i++) {
        wits_grid_config config = sized(2, 2);
        config.origin.y = bad_numbers[i];
        check_refused_config(config, WITS_INVALID, "origin");
        config = sized(2, 2);
        config.step_height = bad_numbers[i];
        check_refused_config(config, WITS_INVALID, "step_height");
        config = sized(2, 2);
        config.body_radius = bad_numbers[i];
        check_refused_config(config, WITS_INVALID, "body_radius");
        config = sized(2, 2);
        config.ambient_light = bad_numbers[i];
        check_refused_config(config, WITS_INVALID, "ambient_light");
        config.low_cover_height = bad_numbers[i];
        check_refused_config(config, WITS_INVALID, "low_cover_height");
        config.cell_size = bad_numbers[i];
        check_refused_config(config, WITS_INVALID, "cell_size");
    }
    assert_null(wits_grid_create(NULL, NULL));
}

TEST(the_largest_grid_is_crossed_from_corner_to_corner)
{
    wits_grid_config config = sized(WITS_GRID_MAX_SIDE, WITS_GRID_MAX_CELLS / WITS_GRID_MAX_SIDE);
    wits_grid *grid = wits_grid_create(&config, NULL);
    set_cell(grid, 1, 1, WITS_TERRAIN_WALL);
    assert_near(wits_grid_path_cost(grid, above(0, 0, 0), above(4095, 1023, 0)), 3072 + 1023 * sqrt(2), 1e-6);
    wits_grid_destroy(grid);
}

static void check_answers_as_off_the_grid(wits_grid *grid, wits_vec3 bad)
{
    wits_vec3 good = above(0, 0, 1);
    assert_int_equal(wits_grid_cell_at(grid, bad).x, -1);
    assert_false(wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, good, bad));
    assert_false(wits_grid_ray_is_clear(grid, WITS_RAY_FIRE, bad, good));
    assert_false(wits_grid_can_walk_straight(grid, good, bad, 0.1));
    assert_near(wits_grid_path_cost(grid, good, bad), INFINITY, 0);
    assert_near(wits_grid_path_cost(grid, bad, good), INFINITY, 0);
    assert_near(wits_grid_light_at(grid, bad), 0, 0);
    assert_int_equal(wits_grid_room_at(grid, bad), 0);
}

TEST(a_point_that_is_not_finite_is_answered_as_one_off_the_grid)
{
    wits_grid *grid = drawn(house);
    check_answers_as_off_the_grid(grid, wits_vec(-0.01, 1, 0));
    check_answers_as_off_the_grid(grid, wits_vec(1, 5, 0));
    check_answers_as_off_the_grid(NULL, above(1, 1, 0));
    for (size_t i = 0; i < COUNT_OF(bad_numbers); i++) {
        wits_vec3 good = above(0, 0, 1);
        check_answers_as_off_the_grid(grid, wits_vec(bad_numbers[i], 1, 0));
        check_answers_as_off_the_grid(grid, wits_vec(1, bad_numbers[i], 0));
        assert_false(wits_grid_ray_is_clear(grid, WITS_RAY_SIGHT, good, above(1, 0, bad_numbers[i])));
        assert_point(wits_grid_trace(grid, WITS_RAY_FIRE, good, wits_vec(bad_numbers[i], 1, 0)), 0.5, 0.5);
        assert_false(wits_grid_can_walk_straight(grid, good, good, bad_numbers[i]));
        assert_false(wits_grid_nearest_walkable(grid, wits_vec(bad_numbers[i], 1, 0), INFINITY, NULL));
        assert_near(wits_grid_path_cost(grid, good, above(2, 1, bad_numbers[i])), sqrt(2), 1e-9);
    }
    assert_int_equal(wits_grid_terrain(grid, wits_cell_of(INT32_MAX, INT32_MIN)), WITS_TERRAIN_WALL);
    assert_int_equal(wits_grid_component(grid, wits_cell_of(-1, 0)), 0);
    assert_true(!wits_grid_room(grid, 0) && !wits_grid_portal(grid, 99) && !wits_grid_cover(grid, 999));
    wits_grid_destroy(grid);
}

#define assert_refused(call, cause)                                                                                    \
    (assert_int_equal(call, WITS_INVALID), assert_contains(wits_grid_last_error(grid), cause))

/* Spoils one field of a default struct, and passes that as `spoiled`. */
#define assert_field_refused(type, make, field, call)                                                                  \
    do {                                                                                                               \
        type spoiled = make();                                                                                         \
        spoiled.field = NAN;                                                                                           \
        assert_int_equal(call, WITS_INVALID);                                                                          \
        assert_names_field(wits_grid_last_error(grid), #field);                                                        \
    } while (0)

static void assert_names_field(const char *message, const char *field)
{
    char name[32];
    snprintf(name, sizeof name, ".%.*s ", (int)strcspn(field, "."), field);
    assert_contains(message, name);
}

#define assert_request_refused(field)                                                                                  \
    assert_field_refused(wits_path_request, wits_default_path_request, field,                                          \
                         wits_grid_find_path(grid, &spoiled, &path))
#define assert_view_refused(field)                                                                                     \
    assert_field_refused(wits_view, wits_default_view, field,                                                          \
                         wits_grid_cells_in_view(grid, WITS_RAY_SIGHT, &spoiled, &area))
#define assert_light_refused(field)                                                                                    \
    assert_field_refused(wits_light, wits_default_light, field, wits_grid_add_light(grid, &spoiled, NULL))

TEST(a_refusal_names_the_field_and_leaves_an_empty_answer)
{
    wits_grid *grid = drawn(house);
    const wits_path *path = NULL;
    const wits_area *area = NULL;
    assert_request_refused(from.x);
    assert_request_refused(to.y);
    assert_request_refused(threat.z);
    assert_request_refused(body_radius);
    assert_request_refused(threat_penalty);
    assert_request_refused(threat_range);
    assert_request_refused(body_height);
    assert_view_refused(eye.x);
    assert_view_refused(facing.y);
    assert_view_refused(field_of_view);
    assert_view_refused(range);
    assert_view_refused(target_height);
    assert_light_refused(position.z);
    assert_light_refused(radius);
    assert_light_refused(brightness);
    assert_refused(wits_grid_find_path(grid, NULL, &path), "wits_default_path_request");
    assert_refused(wits_grid_reachable_cells(grid, above(0, 0, 0), -1, &area), "range");
    assert_refused(wits_grid_audible_cells(grid, above(0, 0, NAN), 1, 0, &area), "from");
    assert_refused(wits_grid_audible_cells(grid, above(0, 0, 0), INFINITY, 0, &area), "range");
    assert_refused(wits_grid_audible_cells(grid, above(0, 0, 0), 1, NAN, &area), "muffle");
    assert_refused(wits_grid_audible_cells(grid, above(0, 0, 0), 1, 0, NULL), "area");
    assert_refused(wits_grid_set_terrain(grid, wits_cell_of(21, 0), WITS_TERRAIN_WALL), "cell");
    assert_refused(wits_grid_set_terrain(grid, wits_cell_of(0, 0), (wits_terrain)9), "terrain");
    assert_refused(wits_grid_switch_light(grid, 1, true), "number");
    assert_refused(wits_grid_set_ambient_light(grid, 1.5), "level");
    assert_true(path->cell_count == 0 && area->count == 0);
    wits_grid_destroy(grid);
}

typedef struct ledger {
    size_t calls, live_bytes;
    size_t failing_call; /* from 1; 0 for none */
} ledger;

static void *counting_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    ledger *book = user;
    if (new_size > 0 && ++book->calls == book->failing_call)
        return NULL;
    book->live_bytes += new_size - old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

/* Uses everything that allocates, and sums up the answers; NaN if anything is refused. */
static double exercise(wits_grid *grid)
{
    wits_path_request request = wits_default_path_request();
    request.to = above(20, 4, 0);
    wits_view view = wits_default_view();
    wits_light light = wits_default_light();
    const wits_path *path = NULL;
    const wits_area *area = NULL;
    if (wits_grid_find_path(grid, &request, &path) || wits_grid_prepare(grid))
        return NAN;
    double sum = path->length + wits_grid_portal_count(grid) + wits_grid_cover_count(grid);
    request.threat_penalty = 3;
    if (wits_grid_find_path(grid, &request, &path) || wits_grid_audible_cells(grid, request.from, 99, 0.5, &area) ||
        wits_grid_cells_in_view(grid, WITS_RAY_SIGHT, &view, &area) ||
        (!wits_grid_light_is_on(grid, 1) && wits_grid_add_light(grid, &light, NULL)))
        return NAN;
    light.position = request.to;
    if (wits_grid_set_light(grid, 1, &light))
        return NAN;
    return sum + path->exposed_length + (double)area->count + wits_grid_light_at(grid, above(19, 4, 0));
}

static wits_grid_config counted_by(ledger *book)
{
    wits_grid_config config = sized(21, 5);
    config.ambient_light = 0;
    config.user = book;
    config.allocate = counting_allocate;
    return config;
}

/* False once there is no such call left to fail. A build with AddressSanitizer pools nothing, so it fails every block.
 */
static bool survives_failure(size_t failing_call, double expected)
{
    ledger book = {.failing_call = failing_call};
    wits_grid_config config = counted_by(&book);
    level loaded;
    wits_error error;
    if (level_parse(&loaded, "house", house, strlen(house), &config, &error)) {
        double sum = exercise(loaded.grid);
        if (isnan(sum)) {
            assert_string_equal(wits_grid_last_error(loaded.grid), "out of memory");
            sum = exercise(loaded.grid);
        }
        assert_near(sum, expected, 0);
        level_dispose(&loaded);
    } else
        assert_int_equal(error.status, WITS_OUT_OF_MEMORY);
    assert_int_equal(book.live_bytes, 0);
    return book.calls >= failing_call;
}

TEST(each_allocation_may_fail_with_no_leak_and_no_lasting_harm)
{
    ledger book = {0};
    wits_grid_config config = counted_by(&book);
    wits_grid *grid = drawn_with(house, &config);
    double expected = exercise(grid);
    wits_grid_destroy(grid);
    size_t failing_call = 1;
    while (survives_failure(failing_call, expected))
        failing_call++;
    assert_int_equal(failing_call, book.calls + 1);
}

static double slope_at(void *user, wits_vec3 point)
{
    (void)user;
    return point.x / 4;
}

static double exercise_slope(wits_grid *grid)
{
    wits_grid_sampler sampler = wits_default_grid_sampler();
    sampler.floor_at = slope_at;
    return wits_grid_fill(grid, &sampler) ? NAN : exercise(grid);
}

TEST(each_allocation_for_heights_and_a_wide_body_may_fail)
{
    double expected = NAN;
    for (size_t failing_call = 0, calls = 1; failing_call <= calls; failing_call++) {
        ledger book = {.failing_call = failing_call};
        wits_grid_config config = counted_by(&book);
        config.body_radius = 0.3;
        wits_grid *grid = wits_grid_create(&config, NULL);
        double sum = grid ? exercise_slope(grid) : expected;
        expected = failing_call == 0 ? sum : expected;
        calls = failing_call == 0 ? book.calls : calls;
        assert_near(isnan(sum) ? exercise_slope(grid) : sum, expected, 0);
        wits_grid_destroy(grid);
        assert_int_equal(book.live_bytes, 0);
    }
}

TEST(a_warm_grid_allocates_nothing_while_doors_lock_and_unlock)
{
    ledger book = {0};
    wits_grid_config config = counted_by(&book);
    wits_grid *grid = drawn_with(house, &config);
    size_t warm_calls = 0;
    for (int round = 0; round < 20; round++) {
        warm_calls = round == 2 ? book.calls : warm_calls;
        set_cell(grid, 6, 1, round % 2 ? WITS_TERRAIN_LOCKED_DOOR : WITS_TERRAIN_OPEN_DOOR);
        assert_true(exercise(grid) > 0);
    }
    assert_int_equal(book.calls, warm_calls);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_config_is_refused_with_its_field_named),
        cmocka_unit_test(the_largest_grid_is_crossed_from_corner_to_corner),
        cmocka_unit_test(a_point_that_is_not_finite_is_answered_as_one_off_the_grid),
        cmocka_unit_test(a_refusal_names_the_field_and_leaves_an_empty_answer),
        cmocka_unit_test(each_allocation_may_fail_with_no_leak_and_no_lasting_harm),
        cmocka_unit_test(each_allocation_for_heights_and_a_wide_body_may_fail),
        cmocka_unit_test(a_warm_grid_allocates_nothing_while_doors_lock_and_unlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
