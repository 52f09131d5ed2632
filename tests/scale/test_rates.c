/* Lowering the think rate of a distant agent. */
#include "helpers/game.h"

static const char idler[] = "wits.facts { alarmed = false, done = wits.outcome }\n"
                            "wits.action 'run' { effects = { done = true }, run = function(a) a:animate('run') end }\n"
                            "wits.goal 'flee' { wants = { done = true }, priority = { { input = 'facts.alarmed' } } }\n"
                            "wits.character 'man' { goals = { 'flee' }, actions = { 'run' } }";

static double thinks_in(test_game *game, double seconds)
{
    double before = game_statistic(game, "thinks");
    game_run(game, seconds);
    return game_statistic(game, "thinks") - before;
}

static wits_id settled_man(test_game *game, double rate)
{
    wits_id man = game_agent(game, "a", "man");
    assert_int_equal(wits_set_think_rate(game->ai, man, rate), WITS_OK);
    game_run(game, 0.2);
    return man;
}

TEST(the_rate_scales_the_beat)
{
    static const double rates[] = {0.1, 0.25, 1, 3};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        test_game *game = game_start(idler, NULL);
        settled_man(game, rates[i]);
        assert_near(thinks_in(game, 10), 100 * rates[i], 1);
        game_end(game);
    }
}

TEST(a_slow_thinker_who_is_woken_decides_on_the_next_tick)
{
    test_game *game = game_start(idler, NULL);
    game_set(game, settled_man(game, 0.01), "alarmed", wits_boolean(true));
    game_ticks(game, 1);
    assert_log(game, "goal flee");
    game_end(game);
}

TEST(raising_the_rate_does_not_wait_for_the_slow_beat)
{
    test_game *game = game_start(idler, NULL);
    assert_int_equal(wits_set_think_rate(game->ai, settled_man(game, 0.01), 1), WITS_OK);
    assert_near(thinks_in(game, 0.5), 5, 1);
    game_end(game);
}

TEST(a_rate_that_is_set_on_every_frame_never_puts_the_beat_off)
{
    test_game *game = game_start(idler, NULL);
    wits_id man = settled_man(game, 0.5);
    double before = game_statistic(game, "thinks");
    for (int tick = 0; tick < 600; tick++) {
        assert_int_equal(wits_set_think_rate(game->ai, man, 0.5 + tick * 1e-4), WITS_OK);
        game_ticks(game, 1);
    }
    assert_true(game_statistic(game, "thinks") - before >= 50);
    game_end(game);
}

TEST(the_rate_outlasts_a_reload_and_comes_back_with_a_save)
{
    test_game *game = game_start(idler, NULL);
    wits_id man = settled_man(game, 0.2);
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    game_run(game, 0.2);
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(game->ai, &bytes, &length), WITS_OK);
    assert_int_equal(wits_set_think_rate(game->ai, man, 1), WITS_OK);
    assert_int_equal(wits_load(game->ai, bytes, length), WITS_OK);
    assert_near(thinks_in(game, 10), 20, 1);
    game_end(game);
}

TEST(a_bad_rate_or_id_is_refused)
{
    static const double rates[] = {0, 0.009, 10.1, -1, NAN, INFINITY};
    test_game *game = game_start(idler, NULL);
    wits_id man = settled_man(game, 1);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        assert_int_equal(wits_set_think_rate(game->ai, man, rates[i]), WITS_INVALID);
    assert_contains(wits_last_error(game->ai), "must be from 0.01 to 10");
    assert_near(thinks_in(game, 1), 10, 1);
    wits_remove(game->ai, man);
    assert_int_equal(wits_set_think_rate(game->ai, man, 1), WITS_STALE_ID);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_scales_the_beat),
        cmocka_unit_test(a_slow_thinker_who_is_woken_decides_on_the_next_tick),
        cmocka_unit_test(raising_the_rate_does_not_wait_for_the_slow_beat),
        cmocka_unit_test(a_rate_that_is_set_on_every_frame_never_puts_the_beat_off),
        cmocka_unit_test(the_rate_outlasts_a_reload_and_comes_back_with_a_save),
        cmocka_unit_test(a_bad_rate_or_id_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
