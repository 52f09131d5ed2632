/* Barks among several speakers: taking turns, cutting in and replying. */
#include "bark_game.h"

TEST(five_agents_who_spot_the_player_say_one_line_from_the_best_rule)
{
    start("{ on = 'saw_enemy', say = { 'Contact!', 'There he is!' } }");
    for (int i = 0; i < 5; i++)
        grunt_at(i * 0.5);
    add(NULL, "blue", 5, 1);
    const char *words = heard(10);
    assert_true(strcmp(words, "Contact!") == 0 || strcmp(words, "There he is!") == 0);

    start("{ on = 'x', say = 'plain' }, { on = 'x', when = { hurt = true }, say = 'hurt' }");
    for (int i = 0; i < 5; i++) {
        wits_id guard = grunt_at(i);
        set_hurt(guard, i == 3);
        say(guard, "x");
    }
    assert_heard(10, "hurt");
}

TEST(a_notice_is_barked_on_its_own_tick)
{
    start("{ on = 'heard_noise', about = true, say = 'What was that?' }");
    grunt_at(0);
    wits_noise_def noise = wits_default_noise_def();
    noise.position = wits_vec(-2, 0, 0);
    wits_noise(game.ai, &noise);
    assert_heard(0.1, "What was that?");
}

TEST(those_in_earshot_take_turns_and_those_out_of_it_do_not)
{
    start("{ on = 'a', say = { { 'a', duration = 1 } } }, { on = 'b', when = { hurt = false }, say = 'b' },"
          "{ on = 'c', say = 'c' }");
    wits_id first = grunt_at(0);
    say(first, "a");
    say(first, "b");
    say(grunt_at(100), "c");
    assert_heard(1, "ac");
    say(add("grunt", "blue", -10, 0), "c");
    assert_heard(0.1, "b");
    assert_heard(1, "c");
}

TEST(so_do_they_while_hundreds_are_talking)
{
    enum {
        POSTS = 200
    };
    start("cooldown = 0, { on = 'hum', say = { { 'm', duration = 9 } } },"
          "{ on = 'call', say = { { 'c', duration = 9 } }, earshot = 45 }");
    for (int i = 0; i < POSTS; i++)
        say(grunt_at(100.0 * i), i % 2 ? "call" : "hum");
    assert_int_equal(strlen(heard(0.1)), POSTS);
    static const struct {
        double y;
        const char *topic, *words;
    } latecomers[] = {{15, "hum", ""}, {225, "hum", "m"}, {340, "hum", ""}, {440, "call", ""}, {650, "call", "c"}};
    for (size_t i = 0; i < sizeof latecomers / sizeof *latecomers; i++) {
        say(grunt_at(latecomers[i].y), latecomers[i].topic);
        assert_heard(0.1, latecomers[i].words);
    }
}

TEST(a_higher_priority_cuts_in_unless_the_line_is_uninterruptible)
{
    start("{ on = 'chat', say = { { 'chat', duration = 2 } }, reply = 'ok' }, { on = 'ok', say = 'ok' },"
          "{ on = 'plot', say = { { 'plot', duration = 2 } }, interruptible = false },"
          "{ on = 'grenade', say = 'down', priority = 5 }");
    wits_id talker = grunt_at(0);
    wits_id other = grunt_at(1);
    assert_string_equal(answer(talker, "chat"), "chat");
    say(other, "grenade");
    assert_heard(5, "(chat interrupted)down");
    assert_string_equal(answer(talker, "plot"), "plot");
    assert_string_equal(answer(other, "grenade"), "");
    assert_heard(1, "down");
}

/* Leaves the agent that it returns with "x" waiting behind a line that has a second to run. */
static wits_id queue_a_line(void)
{
    start("{ on = 'long', say = { { 'long', duration = 2 } } }, { on = 'x', when = { hurt = false }, say = 'fine' }");
    wits_id waiter = grunt_at(1);
    say(grunt_at(0), "long");
    run(0.1);
    assert_string_equal(answer(waiter, "x"), "long");
    return waiter;
}

TEST(a_queued_line_dies_with_its_speaker_or_when_no_longer_true)
{
    queue_a_line();
    assert_heard(3, "fine");
    wits_remove(game.ai, queue_a_line());
    wits_id heir = grunt_at(1);
    assert_heard(3, "");
    assert_string_equal(outcome(heir), "none");
    wits_suspend(game.ai, queue_a_line(), true);
    assert_heard(3, "");
    wits_set_aspect(game.ai, queue_a_line(), WITS_ASPECT_BODY);
    assert_heard(3, "");
    wits_id waiter = queue_a_line();
    set_hurt(waiter, true);
    assert_heard(3, "");
    assert_string_equal(outcome(waiter), "no_longer_true");
}

TEST(a_queued_sighting_dies_when_the_enemy_is_out_of_sight_or_gone)
{
    for (int ending = 0; ending < 3; ending++) {
        start("{ on = 'long', say = { { 'long', duration = 5 } } }, { on = 'saw_enemy', say = 'there', expires = 9 }");
        say(grunt_at(0), "long");
        wits_id intruder = add(NULL, "blue", 4, 0);
        assert_heard(3, "long");
        if (ending == 1)
            move(intruder, -100, 0);
        if (ending == 2)
            wits_remove(game.ai, intruder);
        assert_heard(5, ending == 0 ? "there" : "");
    }
}

TEST(a_line_is_cut_off_when_its_speaker_goes)
{
    start("{ on = 'x', say = { { 'x', duration = 5 } }, reply = 'ok' }, { on = 'ok', say = 'ok' }");
    wits_id cast[] = {grunt_at(0), grunt_at(1), grunt_at(2), grunt_at(3)};
    answer(cast[0], "x");
    wits_remove(game.ai, cast[0]);
    assert_heard(9, "(x removed)");
    answer(cast[1], "x");
    wits_suspend(game.ai, cast[1], true);
    assert_heard(9, "(x suspended)");
    answer(cast[2], "x");
    wits_set_aspect(game.ai, cast[2], WITS_ASPECT_BODY);
    assert_heard(9, "(x died)");
    say(cast[3], "x");
    assert_heard(9, "x");
}

TEST(the_reply_is_chosen_when_it_is_due_from_the_best_placed_ally)
{
    start("{ on = 'ask', say = { { 'ask', duration = 2 } }, reply = 'ok' }, { on = 'ok', say = 'ok' },"
          "{ on = 'ok', when = { hurt = true }, say = 'ouch' }");
    wits_id asker = grunt_at(0);
    add("grunt", "blue", 0, 0.5);
    wits_id nearest = grunt_at(2);
    wits_id further = grunt_at(9);
    set_hurt(grunt_at(30), true);
    assert_string_equal(answer(asker, "ask"), "ask");
    move(nearest, 0, 15);
    assert_heard(3, "ok");
    assert_int_equal(game.speaker, further);
    answer(asker, "ask");
    set_hurt(nearest, true);
    assert_heard(3, "ouch");
    assert_int_equal(game.speaker, nearest);
}

TEST(rules_that_answer_each_other_fall_silent)
{
    start("{ on = 'a', say = 'a', reply = 'b' }, { on = 'b', say = 'b', reply = 'a' }");
    grunt_at(1);
    say(grunt_at(0), "a");
    assert_heard(30, "abababab");
}

TEST(a_flood_of_requests_keeps_the_urgent_one)
{
    start("{ on = 'long', say = { { 'long', duration = 2 } }, interruptible = false },"
          "{ on = 'x', say = 'x' }, { on = 'urgent', say = 'urgent', priority = 1 }");
    wits_id guard = grunt_at(0);
    answer(guard, "long");
    say(guard, "urgent");
    wits_table *context = wits_table_create(game.ai);
    for (int i = 0; i < 100; i++) {
        wits_table_set(context, "n", wits_integer(i));
        wits_say(game.ai, guard, "x", WITS_NONE, context);
        run(i == 0 ? 0.1 : 0);
    }
    wits_table_release(context);
    assert_string_equal(outcome(guard), "crowded_out");
    assert_heard(9, "urgentx");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_agents_who_spot_the_player_say_one_line_from_the_best_rule),
        cmocka_unit_test(a_notice_is_barked_on_its_own_tick),
        cmocka_unit_test(those_in_earshot_take_turns_and_those_out_of_it_do_not),
        cmocka_unit_test(so_do_they_while_hundreds_are_talking),
        cmocka_unit_test(a_higher_priority_cuts_in_unless_the_line_is_uninterruptible),
        cmocka_unit_test(a_queued_line_dies_with_its_speaker_or_when_no_longer_true),
        cmocka_unit_test(a_queued_sighting_dies_when_the_enemy_is_out_of_sight_or_gone),
        cmocka_unit_test(a_line_is_cut_off_when_its_speaker_goes),
        cmocka_unit_test(the_reply_is_chosen_when_it_is_due_from_the_best_placed_ally),
        cmocka_unit_test(rules_that_answer_each_other_fall_silent),
        cmocka_unit_test(a_flood_of_requests_keeps_the_urgent_one),
    };
    return cmocka_run_group_tests(tests, NULL, stop);
}
