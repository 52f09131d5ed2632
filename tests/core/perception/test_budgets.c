/* What perception costs, and the promise that those costs give nothing away. */
#include "core/perception/yard.h"

#include "support/hash.h"

static double between(random_stream *random, double low, double high)
{
    return low + (high - low) * random_fraction(random);
}

static uint64_t mix_in(uint64_t hash, double number)
{
    return hash_combine(hash, hash_bytes(&number, sizeof number));
}

static uint64_t hash_mind(yard *here, wits_id guard, uint64_t hash)
{
    wits_id found[MAX_MEMORIES];
    uint32_t count = wits_perception_list(here->senses, guard, &(memory_query){0}, found, MAX_MEMORIES);
    for (uint32_t i = 0; i < count; i++) {
        belief known = yard_belief(here, guard, found[i]);
        hash = mix_in(mix_in(hash_combine(hash, found[i]), known.confidence), known.position.y);
    }
    wits_detection reading = wits_perception_detection(here->senses, guard, WITS_NONE);
    hash = mix_in(mix_in(hash, reading.meter), reading.alarm);
    return hash_combine(hash, wits_perception_target(here->senses, guard));
}

/* Beyond the wall, where rays are spent on him, or right out of range, where none are. He is too quiet to be heard. */
static void prowl(yard *here, wits_id hidden, random_stream *secret)
{
    double x = random_below(secret, 3) ? between(secret, 21, 30) : 500;
    double y = between(secret, -15, 15);
    yard_move(here, hidden, x, y);
    if (random_below(secret, 4) == 0)
        yard_noise(here, "step", x, y, 0.9, hidden);
}

typedef struct trial {
    uint32_t budget, guards, intruders;
    uint64_t rays, notices, trace;
} trial;

/* Everything but the hidden one's movements comes from `seed`. */
static void play(trial *game, uint64_t seed, uint64_t secret_seed)
{
    random_stream random = random_start(seed, 0);
    random_stream secret = random_start(seed, secret_seed);
    yard here;
    yard_open(&here, game->budget);
    here.latency = seed % 3 == 0 ? 2 : 0;
    yard_wall(&here, (wall){20, -1000, 1000, 9});
    yard_wall(&here, (wall){10, -3, 3, 9});
    wits_id hidden = yard_intruder(&here, 500, 0);
    wits_id cast[32];
    uint32_t count = game->guards + game->intruders;
    for (uint32_t i = 0; i < count; i++) {
        cast[i] = i < game->guards ? yard_guard(&here, 0, i * 2.0 - game->guards) : yard_intruder(&here, -9, 0);
        if (i < game->guards)
            wits_perception_set_group(here.senses, cast[i], i % 3);
    }
    game->trace = 0;
    for (int frame = 0; frame < 400; frame++) {
        prowl(&here, hidden, &secret);
        wits_id intruder = cast[game->guards + random_below(&random, game->intruders)];
        wits_vec3 spot = wits_vec(between(&random, -10, 19), 0, 0);
        spot.y = between(&random, -12, 12);
        if (random_below(&random, 12) == 0)
            yard_move(&here, intruder, spot.x, spot.y);
        if (random_below(&random, 50) == 0)
            yard_noise(&here, "shot", spot.x, spot.y, 12, intruder);
        yard_tick(&here, FRAME);
        for (uint32_t i = 0; i < game->guards; i++)
            game->trace = hash_mind(&here, cast[i], game->trace);
    }
    for (uint32_t i = 0; i < here.log.count; i++) {
        const notice *what = &here.log.items[i].what;
        const uint64_t parts[] = {(uint64_t)here.log.items[i].at, what->agent, what->topic, what->about};
        game->trace = hash_combine(game->trace, hash_bytes(parts, sizeof parts));
    }
    assert_true(here.most_rays <= game->budget);
    game->rays = here.rays;
    game->notices = here.log.count;
    yard_close(&here);
}

TEST(moving_an_unperceived_target_changes_no_notice_and_no_belief_whatever_the_budget)
{
    const trial games[] = {{4, 2, 3, 0, 0, 0},   {5, 3, 3, 0, 0, 0},   {8, 8, 3, 0, 0, 0},
                           {20, 16, 3, 0, 0, 0}, {64, 24, 2, 0, 0, 0}, {1024, 12, 20, 0, 0, 0}};
    int rays_differed = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        trial first = games[seed / 10];
        trial second = first;
        play(&first, seed, 1);
        play(&second, seed, 2);
        assert_true(first.notices > 0);
        assert_int_equal(first.trace, second.trace);
        rays_differed += first.rays != second.rays;
    }
    assert_true(rays_differed > 40);
}

TEST(under_any_budget_everyone_sees_in_the_end_and_the_delay_is_reported)
{
    const uint32_t budgets[] = {1, 2, 5, 16, 1024};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        yard here;
        yard_open(&here, budgets[i]);
        wits_id guards[20];
        for (int n = 0; n < 20; n++) {
            guards[n] = yard_guard(&here, 0, n * 100);
            yard_intruder(&here, 4, n * 100);
        }
        yard_run(&here, 5);
        for (int n = 0; n < 20; n++)
            assert_true(yard_belief(&here, guards[n], wits_perception_target(here.senses, guards[n])).visible);
        assert_true(here.most_rays <= budgets[i]);
        /* Each of twenty looks is charged its share for strangers and the two points of the enemy that it sees. */
        double round = fmax(0.1, 20 * (fmin(budgets[i], 4) + 2) / budgets[i] / 60);
        double delay = yard_statistic(&here, "worst_sense_delay");
        assert_in_range(100 * delay / round, 99, 300);
        yard_close(&here);
    }
}

TEST(when_rays_are_short_the_alarmed_look_more_often)
{
    yard here;
    yard_open(&here, 8);
    wits_id alarmed = yard_guard(&here, 0, 0);
    wits_id runner = yard_intruder(&here, 4, 0);
    for (int n = 1; n < 60; n++)
        yard_guard(&here, 0, n * 100);
    yard_run(&here, 2);
    double before = yard_statistic(&here, "looks");
    int sightings = 0;
    for (int frame = 1; frame <= 600; frame++) {
        yard_move(&here, runner, 4, frame * 0.001);
        double believed = yard_belief(&here, alarmed, runner).position.y;
        yard_tick(&here, FRAME);
        sightings += yard_belief(&here, alarmed, runner).position.y != believed;
    }
    assert_true(sightings > 1.4 * (yard_statistic(&here, "looks") - before) / 60);
    yard_close(&here);
}

TEST(more_hidden_enemies_than_his_share_do_not_blind_him_to_one_in_view)
{
    yard here;
    yard_open(&here, 5);
    yard_wall(&here, (wall){10, -99, 99, 9});
    wits_id guard = yard_guard(&here, 0, 0);
    for (int i = 0; i < 20; i++)
        yard_intruder(&here, 12, i - 10);
    yard_intruder(&here, 4, 0);
    assert_true(yard_time_to_detect(&here, guard) < 2);
    assert_true(yard_statistic(&here, "skipped_rays") > 0 && here.most_rays == 5);
    yard_close(&here);
}

TEST(a_late_answer_shows_where_he_was_when_the_ray_left)
{
    yard here;
    yard_open(&here, 1024);
    here.latency = 30;
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id intruder = yard_intruder(&here, 5, 0);
    assert_near(yard_time_to_detect(&here, guard), 1.05, 0.07);
    yard_run(&here, 2);
    yard_wall(&here, (wall){3, -99, 99, 9});
    yard_move(&here, intruder, 9, 0);
    yard_run(&here, 0.4);
    assert_true(yard_belief(&here, guard, intruder).visible);
    yard_run(&here, 3);
    belief known = yard_belief(&here, guard, intruder);
    assert_true(!known.visible && known.position.x == 5);
    assert_int_equal(yard_count(&here, guard, "saw_enemy"), 1);
    yard_close(&here);
}

TEST(a_ticket_is_good_once_and_not_after_its_geometry_changes_or_its_time_is_up)
{
    yard here;
    yard_open(&here, 1024);
    here.latency = 100000;
    yard_guard(&here, 0, 0);
    yard_intruder(&here, 5, 0);
    yard_run(&here, 0.5);
    wits_perception_invalidate(here.senses, wits_vec(0, 50, 0), wits_vec(9, 60, 9));
    assert_true(wits_perception_answer_ray(here.senses, here.late.items[0].ticket, false));
    assert_false(wits_perception_answer_ray(here.senses, here.late.items[0].ticket, false));
    wits_perception_invalidate(here.senses, wits_vec(2, -1, 0), wits_vec(3, 1, 3));
    assert_false(wits_perception_answer_ray(here.senses, here.late.items[1].ticket, true));
    yard_run(&here, 10);
    size_t bytes = here.memory.live_bytes;
    yard_run(&here, 10);
    assert_false(wits_perception_answer_ray(here.senses, here.late.items[20].ticket, true));
    assert_true(here.memory.live_bytes == bytes && yard_statistic(&here, "unanswered_rays") > 100);
    yard_close(&here);
}

TEST(a_thousand_hear_one_shot_within_a_tenth_of_a_second_and_not_all_in_one_tick)
{
    yard here;
    yard_open(&here, 1024);
    here.human->sight.zone_count = 0;
    for (int i = 0; i < 1000; i++)
        yard_guard(&here, i % 40, i % 25);
    yard_noise(&here, "shot", 20, 10, 100, WITS_NONE);
    for (int frame = 0; frame < 6; frame++) {
        uint32_t before = here.log.count;
        yard_tick(&here, FRAME);
        assert_true(here.log.count - before < 250);
    }
    assert_int_equal(here.log.count, 1000);
    yard_close(&here);
}

/* Two ranks face each other, shoot, report and die. */
static void fight(yard *here, int pairs, int frames)
{
    wits_id last = WITS_NONE;
    for (int i = 0; i < 2 * pairs; i++) {
        object soldier = {.type = OBJECT_AGENT, .position = {i % 2 * 9, i, 0}, .facing = {1 - i % 2 * 2, 0, 0}};
        soldier.team = yard_name(here, i % 2 ? "red" : "blue");
        soldier.name = "soldier";
        wits_id added = yard_add(here, soldier);
        last = added ? added : last;
        if (added)
            wits_perception_set_group(here->senses, added, 1U + (unsigned)i % 2 + (unsigned)i / 8 * 2);
    }
    wits_id door = yard_place(here, 4, 0, (object_traits){1, 0.5, true});
    if (door)
        wits_perception_mark_change(here->senses, door, yard_name(here, "opened"), WITS_NONE);
    for (int frame = 0; frame < frames; frame++) {
        yard_noise(here, "shot", 4, frame % (2 * pairs), 30, WITS_NONE);
        if (frame == 4) {
            wits_perception_damage(here->senses, last, &(wits_damage_def){.kind = "bullet"});
            wits_perception_note_failure(here->senses, last, 1, wits_nil(), "jammed");
            wits_perception_report(here->senses, last, wits_perception_target(here->senses, last), AUDIENCE_TEAM);
        }
        if (frame == 12)
            yard_remove(here, last);
        yard_tick(here, 100000);
    }
}

TEST(an_agent_in_a_firefight_takes_under_five_kilobytes)
{
    yard here;
    yard_open(&here, 100000);
    fight(&here, 100, 200);
    for (; here.log.count > 0; here.log.count--)
        wits_table_release(here.log.items[here.log.count - 1].what.context);
    size_t with_them = here.memory.live_bytes;
    for (uint32_t slot = 1; slot < here.scene.objects.slots.count; slot++)
        if (here.scene.objects.slots.items[slot].id)
            yard_remove(&here, here.scene.objects.slots.items[slot].id);
    assert_in_range((with_them - here.memory.live_bytes) / 199, 2000, 5 * 1024);
    yard_close(&here);
}

TEST(any_allocation_may_fail_without_a_crash_or_a_leak)
{
    long nth = 1;
    for (bool failed = true; failed; nth++) {
        yard here;
        yard_open(&here, 1024);
        here.human->reports.missing_after = 0;
        here.allocations_left = nth;
        fight(&here, 2, 20);
        failed = here.allocations_left <= 0;
        yard_close(&here);
    }
    assert_true(nth > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_an_unperceived_target_changes_no_notice_and_no_belief_whatever_the_budget),
        cmocka_unit_test(under_any_budget_everyone_sees_in_the_end_and_the_delay_is_reported),
        cmocka_unit_test(when_rays_are_short_the_alarmed_look_more_often),
        cmocka_unit_test(more_hidden_enemies_than_his_share_do_not_blind_him_to_one_in_view),
        cmocka_unit_test(a_late_answer_shows_where_he_was_when_the_ray_left),
        cmocka_unit_test(a_ticket_is_good_once_and_not_after_its_geometry_changes_or_its_time_is_up),
        cmocka_unit_test(a_thousand_hear_one_shot_within_a_tenth_of_a_second_and_not_all_in_one_tick),
        cmocka_unit_test(an_agent_in_a_firefight_takes_under_five_kilobytes),
        cmocka_unit_test(any_allocation_may_fail_without_a_crash_or_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
