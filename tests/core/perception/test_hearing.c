/* Hearing and damage: reach, rank, rooms and doors. */
#include "core/perception/yard.h"

#include "support/hash.h"

static void connect(yard *here, uint32_t room_count, const wits_portal *portals, uint32_t count)
{
    acoustics *graph = wits_perception_acoustics(here->senses);
    assert_true(wits_acoustics_begin(graph, &here->memory, room_count, count));
    for (uint32_t i = 0; i < count; i++)
        wits_acoustics_add(graph, &portals[i]);
    wits_acoustics_link(graph);
}

/* Whether a fresh noise at (1, 0) reaches him. */
static bool hears(yard *here, wits_id listener, double radius)
{
    int before = yard_count(here, listener, "heard_noise");
    wits_perception_forget(here->senses, listener, WITS_NONE);
    yard_noise(here, "thud", 1, 0, radius, WITS_NONE);
    yard_tick(here, FRAME);
    return yard_count(here, listener, "heard_noise") > before;
}

TEST(a_noise_is_one_memory_for_all_within_its_radius_but_its_maker)
{
    yard here;
    yard_open(&here, 1024);
    const wits_id guards[] = {yard_guard(&here, 0, 0), yard_guard(&here, -5, 0), yard_guard(&here, 0, 20),
                              yard_guard(&here, 0, -20.1)};
    yard_noise(&here, "never declared", 0, 0, 20, guards[0]);
    yard_tick(&here, FRAME);
    const memory *loud = yard_recall(&here, guards[1], MEMORY_NOISE);
    const memory *faint = yard_recall(&here, guards[2], MEMORY_NOISE);
    assert_true(loud->id == faint->id && loud->source == guards[0] && vec_equal(loud->position, wits_vec(0, 0, 0)));
    assert_true(loud->strength == 0.75 && faint->strength == 0 && faint->confidence == 0.5);
    assert_true(!yard_recall(&here, guards[0], MEMORY_NOISE) && !yard_recall(&here, guards[3], MEMORY_NOISE));
    yard_close(&here);
}

TEST(distant_gunfire_outranks_any_number_of_nearby_teacups)
{
    yard here;
    yard_open(&here, 1024);
    stimulus_def *shot = yard_stimulus(&here, "shot");
    shot->given = IMPACT_PRIORITY;
    shot->effect.priority = 5;
    shot->radius = 60;
    wits_id guard = yard_guard(&here, 0, 0);
    for (int i = 0; i < 300; i++) {
        yard_noise(&here, i == 20 ? "shot" : "teacup", i == 20 ? 59 : 1, 0, 0, WITS_NONE);
        if (i % 50 == 49)
            yard_tick(&here, FRAME);
    }
    assert_int_equal(yard_recall(&here, guard, MEMORY_NOISE)->kind, shot->name);
    yard_close(&here);
}

TEST(a_burst_is_one_noise_and_a_later_shot_is_another)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id intruder = yard_intruder(&here, -9, 0);
    for (int i = 0; i < 11; i++) {
        yard_noise(&here, "shot", -9, 0, 30, intruder);
        yard_run(&here, i == 9 ? 1 : 0.1);
    }
    assert_int_equal(yard_count(&here, guard, "heard_noise"), 2);
    assert_int_equal(wits_perception_target(here.senses, guard), WITS_NONE);
    yard_close(&here);
}

TEST(sound_goes_round_by_the_door_which_muffles_it_and_is_where_it_seems_to_be)
{
    yard here;
    yard_open(&here, 1024);
    connect(&here, 3, &(wits_portal){0, 1, 2, {10, 12, 0}, 1, 1}, 1);
    wits_id guard = yard_guard(&here, 15, 0);
    wits_id walled_in = yard_guard(&here, 21, 0);
    assert_false(hears(&here, guard, 27.9));
    assert_true(hears(&here, guard, 28.1));
    assert_true(vec_equal(yard_recall(&here, guard, MEMORY_NOISE)->position, wits_vec(10, 12, 0)));
    wits_acoustics_set_openness(wits_perception_acoustics(here.senses), 1, 0);
    assert_false(hears(&here, guard, 55.9));
    assert_true(hears(&here, guard, 56.1));
    assert_false(hears(&here, walled_in, 1000));
    yard_move(&here, walled_in, 35, 0);
    assert_true(hears(&here, walled_in, 1000));
    assert_contains(here.scene.faults.items[0].message, "room_at");
    yard_close(&here);
}

enum {
    ROOMS = 8,
    PORTALS = 14
};

static bool touches(const wits_portal *portal, uint32_t room)
{
    return portal->room_a == room || portal->room_b == room;
}

/* Bellman and Ford's relaxation, over every pair of portals. */
static double shortest_way(const wits_portal *portals, wits_vec3 from, wits_vec3 to, uint32_t room, double muffling)
{
    double costs[PORTALS];
    double best = INFINITY;
    for (int i = 0; i < PORTALS; i++)
        costs[i] = touches(&portals[i], 1) ? vec_distance(from, portals[i].position) : INFINITY;
    for (int step = 0; step < PORTALS * PORTALS * PORTALS; step++) {
        const wits_portal *last = &portals[step % PORTALS];
        int next = step / PORTALS % PORTALS;
        double through = costs[step % PORTALS] + (1 - last->openness) * muffling;
        if (touches(&portals[next], last->room_a) || touches(&portals[next], last->room_b))
            costs[next] = fmin(costs[next], through + vec_distance(last->position, portals[next].position));
        if (touches(last, room))
            best = fmin(best, through + vec_distance(last->position, to));
    }
    return best;
}

TEST(sound_takes_the_shortest_way_through_random_rooms)
{
    int arrivals = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        random_stream random = random_start(seed, 3);
        wits_portal portals[PORTALS];
        for (int i = 0; i < PORTALS; i++) {
            portals[i] = (wits_portal){.room_a = 1 + random_below(&random, ROOMS), .width = 1};
            portals[i].room_b = 1 + random_below(&random, ROOMS);
            portals[i].position.x = random_fraction(&random) * 80;
            portals[i].position.y = random_fraction(&random) * 30;
            portals[i].openness = random_below(&random, 3) / 2.0;
        }
        yard here;
        yard_open(&here, 1024);
        connect(&here, ROOMS, portals, PORTALS);
        acoustics *graph = wits_perception_acoustics(here.senses);
        wits_acoustics_spread(graph, &here.scene, wits_vec(75, 0, 0), 1000, 0);
        wits_acoustics_spread(graph, &here.scene, wits_vec(5, 5, 0), 150, 20);
        for (uint32_t room = 2; room <= ROOMS; room++) {
            wits_vec3 listener = wits_vec(room * 10.0 - 5, 9, 0);
            double expected = shortest_way(portals, wits_vec(5, 5, 0), listener, room, 20);
            assert_near(fmin(wits_acoustics_arrival(graph, &here.scene, listener).distance, 150), fmin(expected, 150),
                        1e-9);
            arrivals += expected < 150;
        }
        yard_close(&here);
    }
    assert_in_range(arrivals, 200, 650);
}

TEST(hearing_is_scaled_by_the_screen_the_difficulty_and_the_senses)
{
    yard here;
    yard_open(&here, 1024);
    here.human->hearing.range = 2;
    wits_id guard = yard_guard(&here, 21, 0);
    assert_true(hears(&here, guard, 10) && !hears(&here, guard, 9.9));
    wits_perception_set_off_screen(here.senses, guard, true);
    assert_true(hears(&here, guard, 20) && !hears(&here, guard, 19.9));
    wits_perception_set_difficulty(here.senses, &(spelling){.typed = "hard"});
    assert_true(hears(&here, guard, 16) && !hears(&here, guard, 15.9));
    yard_close(&here);
}

TEST(damage_gives_away_an_attacker_only_where_the_game_says_that_it_came_from)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    wits_damage_def hit = {.kind = "bullet", .amount = 30, .source = yard_intruder(&here, -40, 3)};
    assert_int_equal(wits_perception_damage(here.senses, guard, &hit), WITS_OK);
    yard_tick(&here, FRAME);
    assert_true(yard_recall(&here, guard, MEMORY_DAMAGE)->strength == 30 && yard_count(&here, guard, "hurt") == 1);
    assert_int_equal(wits_perception_target(here.senses, guard), WITS_NONE);
    hit.from = &(wits_vec3){-10, 0, 0};
    assert_int_equal(wits_perception_damage(here.senses, guard, &hit), WITS_OK);
    yard_tick(&here, FRAME);
    belief attacker = yard_belief(&here, guard, wits_perception_target(here.senses, guard));
    assert_true(!attacker.visible && vec_equal(attacker.position, *hit.from));
    assert_near(attacker.confidence, 0.6, 0.01);
    assert_int_equal(yard_count(&here, guard, "saw_enemy"), 0);
    yard_close(&here);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_noise_is_one_memory_for_all_within_its_radius_but_its_maker),
        cmocka_unit_test(distant_gunfire_outranks_any_number_of_nearby_teacups),
        cmocka_unit_test(a_burst_is_one_noise_and_a_later_shot_is_another),
        cmocka_unit_test(sound_goes_round_by_the_door_which_muffles_it_and_is_where_it_seems_to_be),
        cmocka_unit_test(sound_takes_the_shortest_way_through_random_rooms),
        cmocka_unit_test(hearing_is_scaled_by_the_screen_the_difficulty_and_the_senses),
        cmocka_unit_test(damage_gives_away_an_attacker_only_where_the_game_says_that_it_came_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
