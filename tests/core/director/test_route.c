/* Progress along the route, against a scan of every segment. */
#include "helpers/testing.h"

#include "core/director/route.h"
#include "support/hash.h"

/* On whole metres, so that some corners are repeated. */
static wits_vec3 random_step(random_stream *dice, uint32_t most)
{
    double x = (double)random_below(dice, 2 * most + 1) - most;
    double y = (double)random_below(dice, 2 * most + 1) - most;
    return wits_vec(x, y, random_below(dice, 8) == 0);
}

/* The segments are taken one at a time, as routes by themselves, and the first of the nearest wins. */
static double scan(const level_route *route, wits_vec3 position, double before, double moved)
{
    double best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i + 1 < route->corners.count; i++) {
        route_point *ends = &route->corners.items[i];
        double progress = wits_route_progress(&(level_route){.corners = {ends, 2, 2}}, position, -1, 0);
        double length = ends[1].progress - ends[0].progress;
        double share = length > 0 ? (progress - ends[0].progress) / length : 0;
        wits_vec3 foot = vec_add(ends[0].position, vec_scale(vec_sub(ends[1].position, ends[0].position), share));
        double cost = vec_distance(foot, position);
        if (before >= 0)
            cost += clamp((fabs(progress - before) - 2 * moved) / 2, 0, 10);
        if (cost < least - 1e-9) {
            least = cost;
            best = progress;
        }
    }
    return best;
}

TEST(progress_agrees_with_a_scan_of_the_segments)
{
    random_stream dice = random_start(1, 0);
    for (int round = 0; round < 60 * test_rounds(); round++) {
        level_route route = {0};
        route_points corners = {0};
        wits_vec3 at = {0, 0, 0};
        for (uint32_t count = 2 + random_below(&dice, 300); corners.count < count;) {
            assert_true(array_push(NULL, &corners, ((route_point){.position = at})));
            at = vec_add(at, vec_add(random_step(&dice, 3), wits_vec(round % 3, 0, 0)));
        }
        wits_route_set_corners(NULL, &route, &corners);
        for (int i = 0; i < 50; i++) {
            const route_point *near = &route.corners.items[random_below(&dice, route.corners.count)];
            wits_vec3 position = vec_add(near->position, vec_scale(random_step(&dice, 900), 0.0137));
            double before = i % 2 ? near->progress : -1;
            assert_near(wits_route_progress(&route, position, before, 1), scan(&route, position, before, 1), 1e-6);
        }
        wits_route_dispose(NULL, &route);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_agrees_with_a_scan_of_the_segments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
