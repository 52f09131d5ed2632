/* Awareness, and the scripts' part in perceiving: sensors and the score of a target. */
#include "core/perception/yard.h"

TEST(a_noise_makes_him_suspicious_after_a_delay_and_he_calms_down_again)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    yard_noise(&here, "cough", 5, 0, 10, WITS_NONE);
    yard_run(&here, 0.39);
    assert_string_equal(yard_level(&here, guard), "calm");
    yard_run(&here, 0.15);
    assert_string_equal(yard_level(&here, guard), "suspicious");
    assert_near(wits_perception_alarm(here.senses, guard), 0.5, 0);
    yard_run(&here, 30);
    assert_string_equal(yard_level(&here, guard), "calm");
    assert_int_equal(yard_count(&here, guard, "alarm_rose") + yard_count(&here, guard, "alarm_fell"), 2);
    yard_close(&here);
}

TEST(an_alarm_that_wavers_about_a_threshold_changes_the_level_once)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    for (int i = 0; i < 20; i++) {
        wits_perception_raise_alarm(here.senses, guard, 0.21, false);
        yard_run(&here, 0.6);
        wits_perception_calm_down(here.senses, guard, 0.19);
        yard_run(&here, 0.6);
    }
    assert_int_equal(here.log.count, 1);
    yard_close(&here);
}

TEST(repeated_noises_build_up_but_never_to_combat)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    for (int i = 0; i < 50; i++) {
        yard_noise(&here, "teacup", 0, 0, 10, WITS_NONE);
        yard_run(&here, 1);
    }
    assert_string_equal(yard_level(&here, guard), "alert");
    assert_false(wits_perception_awareness(here.senses, guard).has_evidence);
    yard_close(&here);
}

TEST(after_combat_he_steps_down_to_wary_and_stays_there)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id intruder = yard_intruder(&here, 5, 0);
    yard_run(&here, 60);
    assert_string_equal(yard_level(&here, guard), "combat");
    assert_int_equal(yard_count(&here, guard, "alarm_rose"), 1);
    yard_move(&here, intruder, -50, 0);
    yard_run(&here, 20);
    assert_string_equal(yard_level(&here, guard), "alert");
    yard_tick(&here, 3600 * MICROS_PER_SECOND);
    assert_string_equal(yard_level(&here, guard), "wary");
    wits_perception_forget(here.senses, guard, WITS_NONE);
    assert_string_equal(yard_level(&here, guard), "calm");
    yard_close(&here);
}

TEST(a_reload_keeps_his_level_by_name_and_retunes_his_memories)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    yard_noise(&here, "cough", 0, 0, 10, WITS_NONE);
    yard_run(&here, 2);
    senses_def changed = *here.human;
    changed.awareness = (awareness_def){{changed.awareness.levels[0], changed.awareness.levels[2]}, 2, 0};
    here.rules->types[MEMORY_NOISE].effect.lasts = 4;
    wits_perception_set_rules(here.senses, here.rules);
    wits_perception_set_senses(here.senses, guard, &changed);
    assert_string_equal(yard_level(&here, guard), "suspicious");
    assert_near(memory_confidence(yard_recall(&here, guard, MEMORY_NOISE), here.scene.now), 0.5, 0.01);
    changed.awareness.levels[1].name = yard_name(&here, "uneasy");
    wits_perception_set_senses(here.senses, guard, &changed);
    assert_string_equal(yard_level(&here, guard), "uneasy");
    yard_close(&here);
}

static wits_value ring_for_sensor(yard *here, int handle, wits_id agent, wits_value argument)
{
    wits_scene_notify(&here->scene, agent, yard_name(here, handle == 1 ? "quick" : "slow"), WITS_NONE, false, NULL);
    return argument;
}

TEST(each_sensor_runs_at_its_own_rate_which_the_game_can_lower)
{
    yard here;
    yard_open(&here, 1024);
    const sensor_def sensors[] = {{1, 50000, {.handle = 1}}, {2, 2000000, {.handle = 2}}};
    here.human->sensors = sensors;
    here.human->sensor_count = 2;
    here.script = ring_for_sensor;
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id distant = yard_guard(&here, 500, 0);
    wits_perception_set_rate(here.senses, distant, 0.25);
    yard_run(&here, 16);
    assert_in_range(yard_count(&here, guard, "quick"), 318, 321);
    assert_int_equal(yard_count(&here, guard, "slow"), 8);
    assert_in_range(yard_count(&here, distant, "quick"), 79, 81);
    yard_close(&here);
}

static wits_value prefer_the_farthest(yard *here, int handle, wits_id agent, wits_value contact)
{
    double distance = yard_belief(here, agent, contact.as.id).position.x;
    return handle == 2 ? wits_string("near") : distance > 7.5 ? wits_nil() : wits_number(distance);
}

TEST(a_script_scores_targets_and_a_bad_score_leaves_the_built_in_one)
{
    yard here;
    yard_open(&here, 1024);
    here.human->target.score.handle = 1;
    here.script = prefer_the_farthest;
    wits_id guard = yard_guard(&here, 0, 0);
    const wits_id intruders[] = {yard_intruder(&here, 1, 0), yard_intruder(&here, 7, 0), yard_intruder(&here, 9, 0)};
    yard_run(&here, 1);
    assert_int_equal(wits_perception_target(here.senses, guard), intruders[1]);
    here.human->target.score.handle = 2;
    yard_run(&here, 1);
    assert_int_equal(wits_perception_target(here.senses, guard), intruders[0]);
    assert_contains(here.scene.faults.items[0].message, "must be a number or nil, not a string");
    yard_close(&here);
}

TEST(the_same_failure_is_one_memory_with_its_latest_reason)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id door = yard_place(&here, 4, 0, (object_traits){1, -1, false});
    wits_perception_note_failure(here.senses, guard, yard_name(&here, "open"), wits_reference(door), NULL);
    wits_perception_note_failure(here.senses, guard, yard_name(&here, "open"), wits_reference(door), "locked");
    wits_id found[4];
    assert_int_equal(wits_perception_list(here.senses, guard, &(memory_query){0}, found, 4), 1);
    belief failure = yard_belief(&here, guard, found[0]);
    assert_true(failure.position.x == 4 && here.scene.notices.count == 0);
    assert_string_equal(wits_table_get(failure.props, "why").as.string, "locked");
    yard_close(&here);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_noise_makes_him_suspicious_after_a_delay_and_he_calms_down_again),
        cmocka_unit_test(an_alarm_that_wavers_about_a_threshold_changes_the_level_once),
        cmocka_unit_test(repeated_noises_build_up_but_never_to_combat),
        cmocka_unit_test(after_combat_he_steps_down_to_wary_and_stays_there),
        cmocka_unit_test(a_reload_keeps_his_level_by_name_and_retunes_his_memories),
        cmocka_unit_test(each_sensor_runs_at_its_own_rate_which_the_game_can_lower),
        cmocka_unit_test(a_script_scores_targets_and_a_bad_score_leaves_the_built_in_one),
        cmocka_unit_test(the_same_failure_is_one_memory_with_its_latest_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
