/* The stock soldiers in the 3D host: y up, two storeys, a navigation mesh, and every ray answered a frame late. */
#include "recast/battle.h"

#include <set>

extern "C" {
#include "helpers/testing.h"
}

namespace
{

constexpr uint64_t seeds = 5;
constexpr double longest_battle = 180, longest_idle = 8; /* seconds */

const level &depot()
{
    static const level map = build_depot();
    return map;
}

const navigation &mesh()
{
    static const navigation floors(depot().solids);
    return floors;
}

/* 0 or 1, and -1 on the stairs. */
int storey_of(vec3 point)
{
    if (point.y < 0.2)
        return 0;
    return point.y > storey_height - 0.2 ? 1 : -1;
}

/* What was seen of the bodies themselves, whatever the scripts said that they were doing. */
struct tally {
    std::set<std::string> errors;
    int undecided = 0, kills[2][2] = {}, went_up = 0, went_down = 0, no_routes = 0;
    int hidden_in_cover[2] = {}, bare_in_cover = 0; /* times that someone crouched there, by storey */
    double longest_idle = 0;
    size_t late_rays = 0, unanswered_rays = 0;
};

struct track {
    int storey;
    vec3 spot;
    double busy_at;
};

void note_crouch(tally &seen, const soldier &man, vec3 enemy)
{
    const auto is_here = [&](const cover_spot &spot) { return length(spot.position - man.position) < 0.3; };
    if (std::none_of(depot().cover.begin(), depot().cover.end(), is_here))
        return;
    if (trace(depot().solids, above(enemy, 1.5), above(man.position, 0.85)) < 1)
        seen.hidden_in_cover[storey_of(man.position) == 1]++;
    else
        seen.bare_in_cover++;
}

void follow(tally &seen, track &trail, const soldier &man, double time)
{
    const int storey = storey_of(man.position);
    if (storey >= 0 && storey != trail.storey) {
        (storey == 1 ? seen.went_up : seen.went_down)++;
        trail.storey = storey;
    }
    if (man.health == 0 || man.playing.command || length(man.position - trail.spot) > 0.5)
        trail = {trail.storey, man.position, time};
    seen.longest_idle = std::max(seen.longest_idle, time - trail.busy_at);
}

void watch_battle(tally &seen, uint64_t seed)
{
    battle fight(depot(), mesh(), seed);
    const auto on_kill = [&](const soldier &killer, const soldier &victim) {
        seen.kills[storey_of(killer.position) == 1][storey_of(victim.position) == 1]++;
    };
    const auto on_event = [&](const wits_event &event, const soldier *man) {
        if (event.type == WITS_EVENT_ERROR)
            seen.errors.insert(event.message);
        if (event.type == WITS_EVENT_MOVE)
            seen.no_routes += mesh().route(man->position, event.position).empty();
        if (event.type == WITS_EVENT_ANIMATE && std::string(event.name) == "crouch")
            note_crouch(seen, *man, wits_to_vector(wits_table_get(event.values, "aim"), man->position));
    };
    fight.play_to({on_event, on_kill});
    std::vector<track> trails;
    for (const soldier &man : fight.soldiers())
        trails.push_back({storey_of(man.position), man.position, 0});
    while (fight.winner().empty() && wits_time(fight.ai()) < longest_battle) {
        fight.play_frame();
        for (size_t i = 0; i < trails.size(); i++)
            follow(seen, trails[i], fight.soldiers()[i], wits_time(fight.ai()));
    }
    seen.undecided += fight.winner().empty();
    seen.late_rays += fight.late_rays();
    wits_table *counts = wits_statistics(fight.ai());
    seen.unanswered_rays += size_t(wits_to_number(wits_table_get(counts, "unanswered_rays"), 1));
    wits_table_release(counts);
}

const tally &battles()
{
    static const tally all = [] {
        tally seen;
        for (uint64_t seed = 1; seed <= seeds; seed++)
            watch_battle(seen, seed);
        return seen;
    }();
    return all;
}

double cost_between(vec3 from, vec3 to)
{
    queries answers(depot(), mesh());
    const wits_world world = answers.world();
    wits_path_query query{};
    query.from = from;
    query.to = to;
    world.find_path_costs(world.user, &query, 1, sizeof query);
    return query.cost;
}

} // namespace

TEST(the_way_to_the_floor_above_is_by_the_stairs)
{
    const vec3 below = {21, 0, 15}, foot = {6, 0, 17};
    const double cost = cost_between(below, above(below, storey_height));
    assert_true(cost > 2 * length(below - foot) && cost < 2.4 * length(below - foot));
    assert_near(cost_between({14, 0, 5}, {14, 0, 12}), 7, 0.1);
    assert_true(std::isinf(cost_between(below, {10, storey_height, 10}))); /* in the air */
    assert_true(std::isinf(cost_between(below, {8, 0, 10})));              /* in a crate */
}

TEST(every_marked_place_can_be_walked_to)
{
    std::vector<vec3> spots = depot().patrol;
    spots.insert(spots.end(), {depot().ammunition, depot().spare_rifle});
    spots.insert(spots.end(), depot().room_middles.begin(), depot().room_middles.end());
    for (const cover_spot &spot : depot().cover)
        spots.insert(spots.end(), {spot.position, spot.peek});
    for (const vec3 spot : spots)
        assert_true(std::isfinite(cost_between({1, 0, 5}, spot)));
}

/* He is right over it, but it has to come out of the store room, up the hall and in at the office door. */
TEST(a_noise_downstairs_is_heard_by_way_of_the_portals)
{
    for (const double radius : {8.0, 30.0}) {
        battle fight(depot(), mesh(), 1);
        const soldier &cole = fight.soldiers()[2];
        wits_noise_def noise = wits_default_noise_def();
        noise.position = above(cole.position, -storey_height);
        noise.radius = radius;
        wits_noise(fight.ai(), &noise);
        fight.play_frame();
        fight.play_frame();
        const char *why = wits_why(fight.ai(), cole.id);
        if (radius < 10)
            assert_null(strstr(why, "  noise"));
        else
            assert_contains(why, "at (24.0, 3.5, 5.0)");
    }
}

TEST(every_battle_is_fought_to_the_end_on_late_rays)
{
    for (const std::string &error : battles().errors)
        fail_msg("%s", error.c_str());
    assert_int_equal(battles().undecided, 0);
    assert_true(battles().late_rays > 1000 * seeds);
    assert_int_equal(battles().unanswered_rays, 0);
    assert_true(battles().longest_idle < longest_idle);
    assert_true(battles().no_routes < int(seeds));
}

TEST(they_use_the_stairs_both_ways)
{
    assert_true(battles().went_up >= int(seeds));
    assert_true(battles().went_down >= int(seeds));
}

TEST(they_crouch_in_cover_that_hides_them_on_both_storeys)
{
    const tally &seen = battles();
    assert_true(seen.hidden_in_cover[0] > int(seeds) && seen.hidden_in_cover[1] > int(seeds));
    assert_true(4 * seen.bare_in_cover < seen.hidden_in_cover[0] + seen.hidden_in_cover[1]);
}

TEST(they_kill_and_die_on_both_storeys_and_between_them)
{
    const auto &kills = battles().kills;
    assert_true(kills[1][0] + kills[0][1] > 0);
    for (const int storey : {0, 1})
        assert_true(kills[storey][0] + kills[storey][1] > 0 && kills[0][storey] + kills[1][storey] > 0);
    assert_true(kills[0][0] + kills[0][1] + kills[1][0] + kills[1][1] >= 4 * int(seeds));
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_to_the_floor_above_is_by_the_stairs),
        cmocka_unit_test(every_marked_place_can_be_walked_to),
        cmocka_unit_test(a_noise_downstairs_is_heard_by_way_of_the_portals),
        cmocka_unit_test(every_battle_is_fought_to_the_end_on_late_rays),
        cmocka_unit_test(they_use_the_stairs_both_ways),
        cmocka_unit_test(they_crouch_in_cover_that_hides_them_on_both_storeys),
        cmocka_unit_test(they_kill_and_die_on_both_storeys_and_between_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
