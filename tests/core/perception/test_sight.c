/* Sight: zones, sample points, the meter, targets, and what is taken in at a glance. */
#include "core/perception/yard.h"

#include "support/hash.h"

/* One guard at the origin, facing +x, and one intruder. */
typedef struct encounter {
    yard here;
    wits_id guard, intruder;
} encounter;

static yard *meet(encounter *pair, double x, double y)
{
    yard_open(&pair->here, 1024);
    pair->guard = yard_guard(&pair->here, 0, 0);
    pair->intruder = yard_intruder(&pair->here, x, y);
    return &pair->here;
}

/* Ends the encounter. */
static double time_taken(encounter *pair)
{
    double seconds = yard_time_to_detect(&pair->here, pair->guard);
    yard_close(&pair->here);
    return seconds;
}

static double time_at(double x, double y)
{
    encounter pair;
    meet(&pair, x, y);
    return time_taken(&pair);
}

static double meter(encounter *pair)
{
    return wits_perception_detection(pair->here.senses, pair->guard, pair->intruder).meter;
}

TEST(an_enemy_in_plain_view_is_seen_once_and_at_once)
{
    encounter pair;
    yard *here = meet(&pair, 5, 0);
    assert_true(yard_time_to_detect(here, pair.guard) < 0.15);
    yard_run(here, 5);
    belief known = yard_belief(here, pair.guard, pair.intruder);
    assert_true(known.visible && known.confidence == 1 && known.age == 0 && known.position.x == 5);
    assert_int_equal(yard_count(here, pair.guard, "saw_enemy"), 1);
    assert_near(wits_table_get(yard_latest(here, pair.guard, "saw_enemy")->what.context, "distance").as.number, 5, 0);
    yard_close(here);
}

TEST(seeing_an_enemy_again_renews_all_that_is_known_of_it)
{
    encounter pair;
    yard *here = meet(&pair, 5, 0);
    yard_run(here, 1);
    wits_perception_prolong(here->senses, pair.guard, pair.intruder, 100 * MICROS_PER_SECOND);
    yard_run(here, 0.2);
    assert_near(yard_recall(here, pair.guard, MEMORY_CONTACT)->lasts, 30, 0);

    object *intruder = yard_object(here, pair.intruder);
    assert_int_equal(wits_objects_set_prop(&here->scene.objects, intruder, "armed", wits_boolean(true)), WITS_OK);
    yard_move(here, pair.intruder, 6, 0);
    yard_run(here, 0.2);
    const memory *known = yard_recall(here, pair.guard, MEMORY_CONTACT);
    assert_true(known->position.x == 6 && here->scene.now - known->sensed_at <= here->human->every + FRAME);
    assert_true(value_is_true(wits_table_get(known->props, "armed")));

    intruder->team = yard_name(here, "smugglers");
    yard_run(here, 0.2);
    assert_int_equal(yard_recall(here, pair.guard, MEMORY_CONTACT)->team, intruder->team);
    yard_close(here);
}

TEST(an_enemy_behind_him_beyond_his_range_or_behind_a_wall_is_not_seen)
{
    assert_true(isinf(time_at(-1, 0)) && isinf(time_at(-0.5, 3)) && isinf(time_at(36, 0)));
    encounter pair;
    yard_wall(meet(&pair, 5, 0), (wall){3, -9, 9, 3});
    yard_run(&pair.here, 5);
    assert_int_equal(pair.here.log.count, 0);
    yard_close(&pair.here);
}

TEST(a_tick_of_zero_sees_what_is_near_and_fills_no_meter_twice)
{
    encounter pair;
    yard *here = meet(&pair, 25, 0);
    yard_tick(here, 0);
    double first = meter(&pair);
    yard_tick(here, 0);
    assert_true(first > 0 && first < 1 && meter(&pair) == first);
    wits_id other = yard_intruder(here, 5, 0);
    yard_tick(here, 0);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), other);
    yard_close(here);
}

TEST(detection_takes_the_time_that_the_zone_states)
{
    encounter pair;
    yard *here = meet(&pair, 10, 0);
    here->human->sight.zone_count = 1;
    here->human->sight.glimpse = 1;
    here->human->sight.zones[0].range = 20;
    here->human->sight.zones[0].seconds[0] = 1;
    here->human->sight.zones[0].seconds[1] = 5;
    assert_near(time_taken(&pair), 3, 0.11);
}

TEST(distance_angle_darkness_stance_cover_and_an_easy_game_each_slow_detection)
{
    double plain = time_at(20, 0);
    assert_true(time_at(10, 0) < plain && time_at(14, 14.2) > plain);
    encounter pair;
    meet(&pair, 20, 0)->light = 0.5;
    assert_true(time_taken(&pair) > plain);
    assert_true(wits_perception_set_stance(meet(&pair, 20, 0)->senses, 2, &(spelling){.typed = "prone"}));
    assert_true(time_taken(&pair) > 2 * plain);
    yard_wall(meet(&pair, 20, 0), (wall){19, -9, 9, 1.2});
    double covered = time_taken(&pair);
    assert_true(covered > plain && covered < 3);
    assert_true(wits_perception_set_difficulty(meet(&pair, 20, 0)->senses, &(spelling){.typed = "easy"}));
    assert_true(time_taken(&pair) > plain);
}

TEST(someone_who_runs_is_detected_sooner)
{
    encounter pair;
    yard *here = meet(&pair, 30, 0);
    int frames = 0;
    for (; !wits_perception_target(here->senses, pair.guard) && frames < 600; frames++) {
        yard_move(here, pair.intruder, 30, frames * 0.1);
        yard_tick(here, FRAME);
    }
    assert_true(frames / 60.0 < 0.7 * time_at(30, 0));
    assert_near(yard_recall(here, pair.guard, MEMORY_CONTACT)->velocity[1], 6, 0.01);
    yard_close(here);
}

TEST(darkness_hides_someone_far_off_but_not_someone_near)
{
    encounter pair;
    meet(&pair, 15, 0)->light = 0;
    assert_true(isinf(time_taken(&pair)));
    meet(&pair, 1.5, 0)->light = 0;
    assert_true(time_taken(&pair) < 0.5);
}

TEST(a_sliver_between_crates_is_not_seen_and_a_crouch_hides_behind_low_cover)
{
    encounter pair;
    yard *here = meet(&pair, 6, 0);
    yard_wall(here, (wall){5.5, -9, 0.1, 3});
    yard_wall(here, (wall){5.5, 0.3, 9, 3});
    yard_run(here, 5);
    assert_int_equal(here->log.count, 0);
    here->rules->stances[0].needed = 1;
    assert_true(time_taken(&pair) < 2);

    yard_wall(meet(&pair, 6, 0), (wall){5.5, -9, 9, 1.2});
    assert_true(wits_perception_set_stance(here->senses, pair.intruder, &(spelling){.typed = "crouch"}));
    assert_true(isinf(yard_time_to_detect(here, pair.guard)));
    const wits_vec3 raised_arms[] = {{0, -0.2, 1.5}, {0, 0.2, 1.5}, {0, 0, 0.5}};
    assert_true(wits_perception_set_points(here->senses, pair.intruder, raised_arms, 3));
    assert_true(time_taken(&pair) < 1);
}

/* The oracle is the coffin as a polygon, and the cone by its angle. */
TEST(zones_hold_exactly_the_points_of_their_shapes)
{
    sight_zone coffin = wits_perception_plain_zone;
    coffin.range = 30;
    wits_zones_set_angles(&coffin, 200, 120);
    sight_zone cone = coffin;
    coffin.shape = ZONE_COFFIN;
    coffin.width = 16;
    coffin.widest = 10;
    coffin.end_width = 4;
    const double corners[][2] = {{0, 0}, {10, -8}, {30, -2}, {30, 2}, {10, 8}, {0, 0}};
    random_stream random = random_start(2, 0);
    for (int trial = 0; trial < 20000; trial++) {
        bearing at = {random_fraction(&random) * 70 - 35, random_fraction(&random) * 70 - 35, 0};
        bool in_range = hypot(at.ahead, at.aside) <= 30;
        bool in_coffin = in_range;
        for (int i = 0; i < 5; i++)
            in_coffin &= (corners[i + 1][0] - corners[i][0]) * (at.aside - corners[i][1]) >=
                         (corners[i + 1][1] - corners[i][1]) * (at.ahead - corners[i][0]);
        assert_int_equal(wits_zones_speed(&coffin, at, 1, 1) > 0, in_coffin);
        assert_int_equal(wits_zones_hold(&coffin, 1, (bearing){2 * at.ahead, 2 * at.aside, 0}, 2, 1), in_coffin);
        assert_int_equal(wits_zones_speed(&cone, at, 1, 1) > 0,
                         in_range && fabs(atan2(at.aside, at.ahead)) <= acos(-1) * 100 / 180);
    }
    assert_true(wits_zones_speed(&cone, (bearing){1, 0, 6}, 1, 1) == 0);
    assert_true(wits_zones_speed(&cone, (bearing){0, 0, 0}, 1, 1) > 0);
}

TEST(a_glimpse_names_nobody_and_its_meter_drains)
{
    encounter pair;
    yard *here = meet(&pair, 30, 0);
    yard_run(here, 0.8);
    double filled = meter(&pair);
    assert_true(filled > 0.4 && filled < 1);
    const memory *glimpse = yard_recall(here, pair.guard, MEMORY_GLIMPSE);
    assert_true(id_is(glimpse->id, ID_MEMORY) && !glimpse->about && glimpse->position.x == 30);
    assert_null(wits_perception_memory(here->senses, pair.guard, pair.intruder));
    yard_move(here, pair.intruder, -30, 0);
    yard_run(here, 1.05);
    assert_near(meter(&pair), filled - 0.25, 0.04);
    yard_run(here, 3);
    assert_true(meter(&pair) == 0 && yard_count(here, pair.guard, "glimpsed") == 1);
    yard_close(here);
}

TEST(a_zone_with_a_limit_never_detects_by_itself)
{
    encounter pair;
    yard *here = meet(&pair, 1, 4);
    here->human->sight.zones[2].limit = 0.6;
    yard_run(here, 5);
    assert_near(meter(&pair), 0.6, 0);
    yard_face(here, pair.guard, 0, 1);
    assert_true(time_taken(&pair) < 0.15);
}

TEST(a_lost_enemy_is_remembered_where_he_was_seen_and_then_given_up)
{
    encounter pair;
    yard *here = meet(&pair, 5, 0);
    wits_objects_set_prop(&here->scene.objects, yard_object(here, pair.intruder), "armed", wits_boolean(true));
    yard_run(here, 1);
    yard_wall(here, (wall){3, -99, 99, 3});
    yard_move(here, pair.intruder, 9, 4);
    wits_objects_set_prop(&here->scene.objects, yard_object(here, pair.intruder), "armed", wits_boolean(false));
    yard_run(here, 0.12);
    assert_false(yard_belief(here, pair.guard, pair.intruder).visible);
    assert_int_equal(yard_count(here, pair.guard, "lost_enemy"), 0);
    yard_run(here, 14.88);
    belief known = yard_belief(here, pair.guard, pair.intruder);
    assert_true(vec_equal(known.position, wits_vec(5, 0, 0)) && wits_table_get(known.props, "armed").as.boolean);
    assert_near(known.confidence, 0.5, 0.01);
    assert_int_equal(yard_count(here, pair.guard, "lost_enemy"), 1);
    yard_run(here, 15.1);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), WITS_NONE);
    yard_close(here);
}

TEST(an_enemy_who_ducks_for_a_moment_is_not_announced_again)
{
    encounter pair;
    yard *here = meet(&pair, 25, 0);
    yard_run(here, 2);
    for (int duck = 0; duck < 5; duck++) {
        yard_wall(here, (wall){3, -9, 9, 3});
        yard_run(here, 0.4);
        here->wall_count = 0;
        yard_run(here, 0.4);
        assert_true(yard_belief(here, pair.guard, pair.intruder).visible);
    }
    assert_int_equal(yard_count(here, pair.guard, "saw_enemy"), 1);
    assert_int_equal(yard_count(here, pair.guard, "target_hid"), 5);
    assert_int_equal(yard_count(here, pair.guard, "lost_enemy"), 0);
    yard_close(here);
}

TEST(a_place_overrides_the_exposure_of_its_occupant)
{
    encounter pair;
    yard_place(meet(&pair, 5, 0), 5, 0.5, (object_traits){.radius = 1, .exposure = 0});
    assert_true(isinf(yard_time_to_detect(&pair.here, pair.guard)));
    yard_move(&pair.here, pair.intruder, 5, 2);
    assert_true(time_taken(&pair) < 0.3);
    yard_place(meet(&pair, 20, 0), 20, 0, (object_traits){.radius = 1, .exposure = 0.25});
    assert_near(time_taken(&pair), 4 * time_at(20, 0), 0.4);
}

TEST(the_target_is_sticky_and_the_same_whatever_sort_of_object_it_is)
{
    encounter pair;
    yard *here = meet(&pair, 6, 0);
    wits_id rival =
        yard_add(here, (object){.type = OBJECT_AGENT, .position = {7, 1, 0}, .team = yard_name(here, "blue")});
    yard_run(here, 1);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), pair.intruder);
    yard_move(here, rival, 5, 1);
    yard_run(here, 2);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), pair.intruder);
    yard_move(here, rival, 1, 0);
    yard_run(here, 1);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), rival);
    yard_remove(here, rival);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), WITS_NONE);
    yard_run(here, 0.12);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), pair.intruder);
    wits_objects_set_relation(&here->scene.objects, yard_name(here, "red"), yard_name(here, "blue"), WITS_ALLIED);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), WITS_NONE);
    yard_run(here, 1);
    assert_non_null(yard_recall(here, pair.guard, MEMORY_ALLY));
    yard_close(here);
}

TEST(in_a_crowd_he_watches_the_nearest)
{
    yard here;
    yard_open(&here, 1024);
    wits_id guard = yard_guard(&here, 0, 0);
    wits_id nearest = WITS_NONE;
    for (int i = 0; i < 60; i++)
        nearest = yard_intruder(&here, 33 - i * 0.5, 0);
    yard_run(&here, 2);
    assert_int_equal(wits_perception_target(here.senses, guard), nearest);
    uint32_t settled = here.log.count;
    yard_run(&here, 2);
    assert_int_equal(here.log.count, settled);
    wits_id seen[MAX_MEMORIES];
    assert_int_equal(wits_perception_list(here.senses, guard, &(memory_query){.by_visible = true, .visible = true},
                                          seen, MAX_MEMORIES),
                     8);
    yard_close(&here);
}

TEST(nothing_suspended_sees_or_is_seen)
{
    encounter pair;
    yard *here = meet(&pair, 5, 0);
    const wits_id ids[] = {pair.guard, pair.intruder};
    for (int i = 0; i < 2; i++) {
        yard_run(here, 1);
        assert_true(yard_belief(here, pair.guard, pair.intruder).visible);
        yard_object(here, ids[i])->suspended = true;
        yard_run(here, 0.2);
        assert_false(yard_belief(here, pair.guard, pair.intruder).visible);
        yard_object(here, ids[i])->suspended = false;
    }
    yard_close(here);
}

TEST(guard_does_not_know_of_a_grenade_behind_a_wall_until_he_hears_it)
{
    encounter pair;
    yard *here = meet(&pair, 4, 0);
    wits_perception_set_aspect(here->senses, pair.intruder, WITS_ASPECT_HAZARD);
    yard_wall(here, (wall){3, -9, 9, 3});
    yard_run(here, 2);
    assert_int_equal(here->log.count, 0);
    yard_noise(here, "clink", 4, 0, 6, pair.intruder);
    yard_tick(here, FRAME);
    const memory *danger = yard_recall(here, pair.guard, MEMORY_DANGER);
    assert_true(danger->id == pair.intruder && !danger->visible);
    here->wall_count = 0;
    yard_run(here, 0.12);
    assert_true(yard_belief(here, pair.guard, pair.intruder).visible);
    assert_int_equal(yard_count(here, pair.guard, "saw_danger"), 1);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), WITS_NONE);
    yard_close(here);
}

TEST(a_fall_is_told_from_a_find_and_a_dead_enemy_is_no_target)
{
    encounter pair;
    yard *here = meet(&pair, 5, 0);
    wits_id ahead = yard_guard(here, 7, 1);
    wits_id behind = yard_guard(here, -7, 1);
    yard_run(here, 1);
    const wits_id fallen[] = {pair.intruder, ahead, behind};
    for (int i = 0; i < 3; i++)
        wits_perception_set_aspect(here->senses, fallen[i], WITS_ASPECT_BODY);
    yard_run(here, 3);
    assert_int_equal(wits_perception_target(here->senses, pair.guard), WITS_NONE);
    assert_int_equal(yard_latest(here, pair.guard, "enemy_down")->what.about, pair.intruder);
    assert_int_equal(yard_latest(here, pair.guard, "ally_down")->what.about, ahead);
    assert_int_equal(yard_count(here, pair.guard, "found_body") + yard_count(here, pair.guard, "lost_enemy"), 0);
    yard_face(here, pair.guard, -1, 0);
    yard_run(here, 1);
    assert_int_equal(yard_latest(here, pair.guard, "found_body")->what.about, behind);
    for (int i = 0; i < 3; i++)
        wits_perception_dismiss(here->senses, pair.guard, fallen[i]);
    yard_face(here, pair.guard, 1, 0);
    yard_run(here, 2);
    assert_null(yard_recall(here, pair.guard, MEMORY_BODY));
    assert_int_equal(yard_count(here, pair.guard, "found_body"), 1);
    yard_close(here);
}

static int64_t believed_clips(encounter *pair, wits_id place)
{
    return (int64_t)wits_to_number(wits_table_get(yard_belief(&pair->here, pair->guard, place).props, "clips"), -1);
}

static void set_clips(yard *here, wits_id place, int clips)
{
    wits_objects_set_prop(&here->scene.objects, yard_object(here, place), "clips", wits_integer(clips));
}

TEST(the_props_of_a_place_are_learnt_by_seeing_it_or_being_at_it_and_never_unlearnt)
{
    encounter pair;
    yard *here = meet(&pair, -99, 0);
    wits_id rack = yard_place(here, -5, 0, (object_traits){.radius = 1, .exposure = -1});
    set_clips(here, rack, 4); /* before its first tick, and so common knowledge */
    yard_run(here, 1);
    set_clips(here, rack, 3);
    yard_run(here, 1);
    assert_int_equal(believed_clips(&pair, rack), 4);
    yard_face(here, pair.guard, -1, 0);
    yard_run(here, 1);
    yard_face(here, pair.guard, 1, 0);
    set_clips(here, rack, 2);
    yard_run(here, 100);
    assert_int_equal(believed_clips(&pair, rack), 3);

    here->latency = 60;
    yard_face(here, pair.guard, -1, 0);
    yard_run(here, 0.6);
    yard_move(here, pair.guard, -5.5, 0);
    set_clips(here, rack, 1);
    assert_int_equal(believed_clips(&pair, rack), 1);
    yard_move(here, pair.guard, -9, 0);
    yard_run(here, 2);
    assert_int_equal(believed_clips(&pair, rack), 1);
    yard_close(here);
}

TEST(a_secret_place_is_unknown_until_it_is_seen_and_a_question_teaches_nothing)
{
    encounter pair;
    yard *here = meet(&pair, -99, 0);
    wits_id cache = yard_place(here, -5, 0, (object_traits){1, -1, true});
    belief known;
    yard_run(here, 1);
    yard_move(here, pair.guard, -5, 0);
    here->scene.observing = true;
    assert_true(wits_perception_recall(here->senses, pair.guard, cache, &known));
    here->scene.observing = false;
    yard_move(here, pair.guard, 0, 0);
    assert_false(wits_perception_recall(here->senses, pair.guard, cache, &known));
    yard_face(here, pair.guard, -1, 0);
    yard_run(here, 2);
    assert_true(wits_perception_recall(here->senses, pair.guard, cache, &known));
    assert_int_equal(yard_count(here, pair.guard, "saw_place"), 1);
    yard_close(here);
}

TEST(only_a_recent_change_that_he_can_see_and_no_ally_made_is_suspicious)
{
    encounter pair;
    yard *here = meet(&pair, -99, 0);
    wits_id colleague = yard_guard(here, 0, 1);
    wits_id door = yard_place(here, -5, 0, (object_traits){1, -1, false});
    wits_perception_mark_change(here->senses, door, yard_name(here, "opened"), pair.intruder);
    yard_run(here, 31);
    yard_face(here, pair.guard, -1, 0);
    yard_run(here, 1);
    wits_perception_mark_change(here->senses, door, yard_name(here, "opened"), colleague);
    yard_run(here, 1);
    assert_int_equal(yard_count(here, pair.guard, "saw_change"), 0);
    wits_perception_mark_change(here->senses, door, yard_name(here, "opened"), pair.intruder);
    yard_run(here, 5);
    const memory *change = yard_recall(here, pair.guard, MEMORY_CHANGE);
    assert_true(change->about == door && !change->source && yard_count(here, pair.guard, "saw_change") == 1);
    assert_int_equal(yard_count(here, colleague, "saw_change"), 0);

    yard_stimulus(here, "light_off")->radius = 8;
    wits_perception_mark_change(here->senses, door, yard_name(here, "light_off"), WITS_NONE);
    here->light = 0;
    yard_run(here, 1);
    assert_int_equal(yard_latest(here, colleague, "saw_change")->what.about,
                     yard_latest(here, pair.guard, "saw_change")->what.about);
    yard_close(here);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_in_plain_view_is_seen_once_and_at_once),
        cmocka_unit_test(seeing_an_enemy_again_renews_all_that_is_known_of_it),
        cmocka_unit_test(an_enemy_behind_him_beyond_his_range_or_behind_a_wall_is_not_seen),
        cmocka_unit_test(a_tick_of_zero_sees_what_is_near_and_fills_no_meter_twice),
        cmocka_unit_test(detection_takes_the_time_that_the_zone_states),
        cmocka_unit_test(distance_angle_darkness_stance_cover_and_an_easy_game_each_slow_detection),
        cmocka_unit_test(someone_who_runs_is_detected_sooner),
        cmocka_unit_test(darkness_hides_someone_far_off_but_not_someone_near),
        cmocka_unit_test(a_sliver_between_crates_is_not_seen_and_a_crouch_hides_behind_low_cover),
        cmocka_unit_test(zones_hold_exactly_the_points_of_their_shapes),
        cmocka_unit_test(a_glimpse_names_nobody_and_its_meter_drains),
        cmocka_unit_test(a_zone_with_a_limit_never_detects_by_itself),
        cmocka_unit_test(a_lost_enemy_is_remembered_where_he_was_seen_and_then_given_up),
        cmocka_unit_test(an_enemy_who_ducks_for_a_moment_is_not_announced_again),
        cmocka_unit_test(a_place_overrides_the_exposure_of_its_occupant),
        cmocka_unit_test(the_target_is_sticky_and_the_same_whatever_sort_of_object_it_is),
        cmocka_unit_test(in_a_crowd_he_watches_the_nearest),
        cmocka_unit_test(nothing_suspended_sees_or_is_seen),
        cmocka_unit_test(guard_does_not_know_of_a_grenade_behind_a_wall_until_he_hears_it),
        cmocka_unit_test(a_fall_is_told_from_a_find_and_a_dead_enemy_is_no_target),
        cmocka_unit_test(the_props_of_a_place_are_learnt_by_seeing_it_or_being_at_it_and_never_unlearnt),
        cmocka_unit_test(a_secret_place_is_unknown_until_it_is_seen_and_a_question_teaches_nothing),
        cmocka_unit_test(only_a_recent_change_that_he_can_see_and_no_ally_made_is_suspicious),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
