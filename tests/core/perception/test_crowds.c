/* Crowds: what a packed room and a din leave out, and what they must not. */
#include "core/perception/yard.h"

#include "support/hash.h"

static double between(random_stream *dice, double low, double high)
{
    return low + (high - low) * random_fraction(dice);
}

/* In front of a guard at the origin, and in one cell. */
static wits_id add_bystanders(yard *here, const char *team, int count)
{
    random_stream dice = random_start(1, 0);
    wits_id last = WITS_NONE;
    for (int i = 0; i < count; i++) {
        double x = between(&dice, 4, 7);
        last = yard_add(here, (object){.type = OBJECT_ENTITY,
                                       .position = {x, between(&dice, -2, 2), 0},
                                       .team = team ? yard_name(here, team) : 0});
    }
    return last;
}

static double time_to_detect_among(int bystanders, double *crowded_looks)
{
    yard here;
    yard_open(&here, 4096);
    wits_id guard = yard_guard(&here, 0, 0);
    yard_intruder(&here, 6, 0);
    add_bystanders(&here, NULL, bystanders);
    double seconds = yard_time_to_detect(&here, guard);
    *crowded_looks = yard_statistic(&here, "crowded_looks");
    assert_true(here.most_rays < 140);
    yard_close(&here);
    return seconds;
}

TEST(an_intruder_among_bystanders_is_seen_as_soon_as_alone)
{
    double crowded_looks;
    double alone = time_to_detect_among(0, &crowded_looks);
    assert_true(alone < 2);
    assert_near(time_to_detect_among(127 - 1, &crowded_looks), alone, 0);
    assert_near(crowded_looks, 0, 0);
    assert_near(time_to_detect_among(2000, &crowded_looks), alone, 0);
    assert_true(crowded_looks > 0);
}

TEST(a_grenade_in_a_crowd_of_its_own_team_is_seen_at_once)
{
    yard here;
    yard_open(&here, 4096);
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id grenade = add_bystanders(&here, NULL, 2000);
    wits_perception_set_aspect(here.senses, grenade, WITS_ASPECT_HAZARD);
    yard_tick(&here, FRAME);
    assert_true(yard_recall(&here, guard, MEMORY_DANGER)->id == grenade);
    yard_close(&here);
}

TEST(samples_get_round_to_everyone_and_a_tick_of_zero_takes_none)
{
    for (int is_sampled = 0; is_sampled < 2; is_sampled++) {
        yard here;
        yard_open(&here, 4096);
        wits_id guard = yard_guard(&here, 0, 0);
        wits_id crowd[300];
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            crowd[i] = yard_intruder(&here, -5, 0);
        for (size_t i = 0; i < COUNT_OF(crowd); i += 37) {
            yard_move(&here, crowd[i], 3, 0);
            for (int tick = 0; tick < (is_sampled ? 600 : 1); tick++)
                yard_tick(&here, is_sampled ? FRAME : 0);
            assert_true(wits_perception_detection(here.senses, guard, crowd[i]).meter > 0);
            yard_move(&here, crowd[i], -5, 0);
        }
        assert_int_equal(yard_statistic(&here, "crowded_looks") > 0, is_sampled);
        yard_close(&here);
    }
}

TEST(a_din_is_merged_without_losing_an_odd_noise_or_a_distant_one)
{
    yard here;
    yard_open(&here, 4096);
    here.human->sight.zone_count = 0;
    stimulus_def *scream = yard_stimulus(&here, "scream");
    scream->given = IMPACT_PRIORITY;
    scream->effect.priority = 5;
    random_stream dice = random_start(2, 0);
    wits_id guards[100];
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        guards[i] = yard_guard(&here, between(&dice, 0, 9), 0);
    wits_id hermit = yard_guard(&here, 500, 0);

    for (int i = 0; i < 80; i++)
        yard_noise(&here, "shot", between(&dice, 0, 9), 0, 50, WITS_NONE);
    yard_run(&here, 0.2);
    assert_near(yard_statistic(&here, "merged_noises"), 0, 0);

    for (int i = 0; i < 1000; i++)
        yard_noise(&here, "shot", between(&dice, 0, 9), 0, 50, WITS_NONE);
    yard_noise(&here, "scream", 5, 0, 50, WITS_NONE);
    yard_noise(&here, "shot", 510, 0, 50, WITS_NONE);
    yard_run(&here, 0.2);
    /* 82 noises use up the listeners, and the rest are made in two cubes. */
    assert_near(yard_statistic(&here, "merged_noises"), 1000 - 82 - 2, 0);
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        assert_int_equal(yard_recall(&here, guards[i], MEMORY_NOISE)->kind, scream->name);
    assert_near(yard_recall(&here, hermit, MEMORY_NOISE)->position.x, 510, 0);
    yard_close(&here);
}

TEST(a_whole_team_that_reports_at_once_still_tells_everyone)
{
    yard here;
    yard_open(&here, 4096);
    here.human->reports.to = AUDIENCE_TEAM;
    wits_id intruder = yard_intruder(&here, 5, 0);
    for (int i = 0; i < 120; i++)
        yard_guard(&here, 0, 0);
    wits_id hermit = yard_guard(&here, 500, 0);
    for (int i = 0; i < 4; i++)
        yard_tick(&here, MICROS_PER_SECOND);
    assert_true(yard_statistic(&here, "merged_reports") > 0);
    assert_true(yard_recall(&here, hermit, MEMORY_CONTACT)->id == intruder);
    yard_close(&here);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_intruder_among_bystanders_is_seen_as_soon_as_alone),
        cmocka_unit_test(a_grenade_in_a_crowd_of_its_own_team_is_seen_at_once),
        cmocka_unit_test(samples_get_round_to_everyone_and_a_tick_of_zero_takes_none),
        cmocka_unit_test(a_din_is_merged_without_losing_an_odd_noise_or_a_distant_one),
        cmocka_unit_test(a_whole_team_that_reports_at_once_still_tells_everyone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
