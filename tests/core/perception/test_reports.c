/* Reports between allies, shared boards, and members who go missing. */
#include "core/perception/yard.h"

/* The first faces the intruder and the others do not. The first two are a group. */
typedef struct patrol {
    yard here;
    wits_id lookout, mate, neighbour, stranger, intruder;
} patrol;

static yard *set_out(patrol *cast)
{
    yard *here = &cast->here;
    yard_open(here, 1024);
    cast->lookout = yard_guard(here, 0, 0);
    cast->mate = yard_guard(here, 0, 100);
    cast->neighbour = yard_guard(here, 0, 15);
    cast->stranger = yard_guard(here, 0, -100);
    cast->intruder = yard_intruder(here, 5, 0);
    assert_true(wits_perception_set_group(here->senses, cast->lookout, 7));
    assert_true(wits_perception_set_group(here->senses, cast->mate, 7));
    return here;
}

static uint32_t count_on(yard *here, wits_id reader, board_choice board)
{
    wits_id found[8];
    return wits_perception_list(here->senses, reader, &(memory_query){.board = board}, found, 8);
}

TEST(a_report_takes_time_loses_confidence_and_keeps_its_identity)
{
    patrol cast;
    yard *here = set_out(&cast);
    yard_time_to_detect(here, cast.lookout);
    assert_near(yard_time_to_detect(here, cast.mate), 0.5, 0.02);
    const memory *told = yard_recall(here, cast.mate, MEMORY_CONTACT);
    assert_true(told->id == cast.intruder && told->teller == cast.lookout && !told->visible);
    assert_near(memory_confidence(told, here->scene.now), 0.8 * (1 - 0.5 / 30), 0.001);
    yard_move(here, cast.intruder, 7, 0);
    yard_run(here, 1.7);
    assert_near(yard_belief(here, cast.mate, cast.intruder).position.x, 7, 0);
    assert_int_equal(yard_count(here, cast.mate, "told"), 1);
    assert_int_equal(yard_count(here, cast.mate, "saw_enemy") + yard_count(here, cast.neighbour, "told"), 0);
    yard_close(here);
}

TEST(each_audience_is_reached_and_no_other)
{
    patrol cast;
    yard *here = set_out(&cast);
    wits_id foe = yard_add(here, (object){.type = OBJECT_AGENT, .position = {-3, 0, 0}, .facing = {-1, 0, 0}});
    yard_run(here, 1);
    assert_true(wits_perception_report(here->senses, cast.lookout, cast.intruder, AUDIENCE_NEARBY));
    yard_run(here, 1);
    assert_true(yard_count(here, cast.neighbour, "told") == 1 && yard_count(here, cast.stranger, "told") == 0);
    assert_true(count_on(here, cast.mate, BOARD_SQUAD) == 1 && count_on(here, cast.mate, BOARD_TEAM) == 0);
    assert_true(wits_perception_report(here->senses, cast.lookout, cast.intruder, AUDIENCE_TEAM));
    yard_run(here, 1);
    assert_true(yard_count(here, cast.stranger, "told") == 1 && yard_count(here, foe, "told") == 0);
    wits_id recruit = yard_guard(here, 300, 0);
    assert_true(count_on(here, recruit, BOARD_TEAM) == 1 && count_on(here, recruit, BOARD_SQUAD) == 0);
    assert_near(yard_belief(here, recruit, cast.intruder).position.x, 5, 0);
    assert_false(wits_perception_report(here->senses, foe, cast.intruder, AUDIENCE_TEAM));
    yard_close(here);
}

TEST(two_allies_do_not_keep_each_other_alarmed_with_one_sighting)
{
    patrol cast;
    yard *here = set_out(&cast);
    yard_run(here, 1);
    yard_move(here, cast.intruder, -50, 0);
    for (int second = 0; second < 90; second++) {
        wits_perception_report(here->senses, cast.lookout, cast.intruder, AUDIENCE_SQUAD);
        wits_perception_report(here->senses, cast.mate, cast.intruder, AUDIENCE_SQUAD);
        yard_run(here, 1);
        if (second == 28)
            assert_near(yard_belief(here, cast.mate, cast.intruder).position.x, 5, 0);
        if (second == 30)
            assert_null(wits_perception_memory(here->senses, cast.mate, cast.intruder));
    }
    assert_string_equal(yard_level(here, cast.lookout), "wary");
    assert_string_equal(yard_level(here, cast.mate), "wary");
    yard_close(here);
}

TEST(a_guard_silenced_in_time_warns_nobody_and_is_missed_later)
{
    patrol cast;
    yard *here = set_out(&cast);
    yard_run(here, 0.3);
    wits_perception_set_aspect(here->senses, cast.lookout, WITS_ASPECT_BODY);
    yard_move(here, cast.lookout, -30, -30);
    yard_run(here, 19.9);
    assert_string_equal(yard_level(here, cast.mate), "calm");
    yard_run(here, 10);
    const memory *missed = yard_recall(here, cast.mate, MEMORY_MISSING);
    assert_true(missed->about == cast.lookout && vec_equal(missed->position, wits_vec(0, 0, 0)));
    assert_int_equal(yard_count(here, cast.mate, "ally_missing"), 1);
    assert_int_equal(yard_count(here, cast.stranger, "ally_missing"), 0);
    yard_close(here);
}

static int times_missed(void (*fate)(patrol *cast))
{
    patrol cast;
    yard *here = set_out(&cast);
    yard_remove(here, cast.intruder);
    yard_run(here, 1);
    fate(&cast);
    yard_run(here, 30);
    int times = yard_count(here, cast.mate, "ally_missing");
    yard_close(here);
    return times;
}

static void vanish(patrol *cast)
{
    yard_remove(&cast->here, cast->lookout);
}

static void leave_the_group_first(patrol *cast)
{
    wits_perception_set_group(cast->here.senses, cast->lookout, 0);
    vanish(cast);
}

static void come_round(patrol *cast)
{
    wits_perception_set_aspect(cast->here.senses, cast->lookout, WITS_ASPECT_BODY);
    yard_run(&cast->here, 10);
    wits_perception_set_aspect(cast->here.senses, cast->lookout, WITS_ASPECT_ORDINARY);
}

static void be_found_as_a_corpse(patrol *cast)
{
    vanish(cast);
    wits_id corpse = yard_add(&cast->here, (object){.type = OBJECT_ENTITY, .team = yard_name(&cast->here, "red")});
    wits_perception_set_aspect(cast->here.senses, corpse, WITS_ASPECT_BODY);
    yard_move(&cast->here, cast->mate, -5, 0);
}

TEST(a_member_is_missed_only_while_his_silence_is_unexplained)
{
    assert_int_equal(times_missed(vanish), 1);
    assert_int_equal(times_missed(leave_the_group_first), 0);
    assert_int_equal(times_missed(come_round), 0);
    assert_int_equal(times_missed(be_found_as_a_corpse), 0);
}

TEST(a_board_goes_with_its_last_member_and_leaves_the_others_in_place)
{
    patrol cast;
    yard *here = set_out(&cast);
    assert_true(wits_perception_set_group(here->senses, cast.stranger, 8));
    yard_run(here, 1);
    assert_true(wits_perception_set_group(here->senses, cast.lookout, 8));
    assert_true(wits_perception_set_group(here->senses, cast.mate, 9));
    assert_true(wits_perception_set_group(here->senses, cast.neighbour, 7));
    yard_run(here, 2);
    assert_true(count_on(here, cast.neighbour, BOARD_SQUAD) == 0 && count_on(here, cast.stranger, BOARD_SQUAD) == 1);
    yard_close(here);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_takes_time_loses_confidence_and_keeps_its_identity),
        cmocka_unit_test(each_audience_is_reached_and_no_other),
        cmocka_unit_test(two_allies_do_not_keep_each_other_alarmed_with_one_sighting),
        cmocka_unit_test(a_guard_silenced_in_time_warns_nobody_and_is_missed_later),
        cmocka_unit_test(a_member_is_missed_only_while_his_silence_is_unexplained),
        cmocka_unit_test(a_board_goes_with_its_last_member_and_leaves_the_others_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
