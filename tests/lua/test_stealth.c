/* examples/stealth: each scene of its story on several seeds, and that the guards never cheat. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"

#include <stdio.h>

enum {
    SEEDS = 8
};

static const char stealth[] = "examples/stealth";
static const char *const survivors[] = {"Adams", "Baker", "Cole"};
static const char *const maps[] = {"grids/AR0011SR.map", "grids/arena.map",        "grids/brc202d.map",
                                   "grids/den312d.map",  "grids/ht_mansion_n.map", "grids/orz900d.map"};

/* The story is played once for each seed, and every scene's test reads the same logs. */
static rehearsal stories[SEEDS];

static int play_stories(void **state)
{
    (void)state;
    for (int i = 0; i < SEEDS; i++) {
        stories[i] = rehearsal_start((game_options){.scenario = stealth, .seed = (uint64_t)i + 1});
        rehearsal_play_out(&stories[i]);
    }
    return 0;
}

static int end_stories(void **state)
{
    (void)state;
    for (int i = 0; i < SEEDS; i++)
        rehearsal_end(&stories[i]);
    return 0;
}

#define SCENE(name)                                                                                                    \
    static void name##_in(const rehearsal *run);                                                                       \
    TEST(name)                                                                                                         \
    {                                                                                                                  \
        for (int i = 0; i < SEEDS; i++)                                                                                \
            name##_in(&stories[i]);                                                                                    \
    }                                                                                                                  \
    static void name##_in(const rehearsal *run)

static bool is_between(const rehearsal *run, int from, int to, const char *who, const char *type, const char *name)
{
    int found = rehearsal_find(run, from, who, type, name);
    return found != NO_INDEX && found < to;
}

static double seconds_between(const rehearsal *run, int from, int to)
{
    return run->log[to].time - run->log[from].time;
}

/* ---- The scenes ---- */

SCENE(the_watchman_walks_his_ring_in_order_and_the_sentries_stand)
{
    int at = 0;
    for (int i = 0; i < 6; i++) {
        char point_name[NAME_SIZE];
        snprintf(point_name, sizeof point_name, "patrol_%d", i % 5 + 1);
        at = rehearsal_expect(run, at + 1, "Cole", "action_start", "walk_round");
        assert_string_equal(run->log[at].about, point_name);
    }
    int lure = rehearsal_expect(run, 0, "Intruder", "landed", "throw_lure");
    assert_false(is_between(run, 0, lure, "Adams", "move", NULL));
    assert_false(is_between(run, 0, lure, NULL, "awareness", NULL));
}

SCENE(two_guards_confer_about_a_noise_and_then_one_goes_while_the_other_waits)
{
    int lure = rehearsal_expect(run, 0, "Intruder", "landed", "throw_lure");
    int asked = rehearsal_expect(run, lure, NULL, "bark", "confer");
    const char *goer = run->log[asked].who;
    const char *waiter = strcmp(goer, "Adams") == 0 ? "Baker" : "Adams";
    int answered = rehearsal_expect(run, asked, waiter, "bark", "confer_answer");
    int agreed = rehearsal_expect(run, answered, goer, "bark", "confer_end");
    int went = rehearsal_expect(run, lure, goer, "move", NULL);
    int cleared = rehearsal_expect(run, went, goer, "bark", "found_nothing");
    assert_true(agreed < went);
    assert_true(seconds_between(run, lure, cleared) < 20);

    int waiting = rehearsal_expect(run, lure, waiter, "action_start", "stand_by");
    int relieved = rehearsal_expect(run, waiting, waiter, "action_stop", "stand_by");
    assert_true(waiting < answered && cleared < relieved && seconds_between(run, cleared, relieved) < 2);
    assert_false(is_between(run, lure, rehearsal_expect(run, 0, "Dunn", "death", NULL), waiter, "move", NULL));
}

SCENE(a_lure_draws_a_lone_sentry_from_his_post_and_he_calms_down_again)
{
    int first = rehearsal_expect(run, 0, "Intruder", "landed", "throw_lure");
    int lure = rehearsal_expect(run, first + 1, "Intruder", "landed", "throw_lure");
    int roused = rehearsal_expect(run, 0, "Dunn", "awareness", NULL);
    assert_true(roused > lure);
    assert_string_equal(run->log[roused].name, "suspicious");
    int went =
        rehearsal_expect(run, rehearsal_expect(run, roused, "Dunn", "bark", "going_to_look"), "Dunn", "move", NULL);
    int cleared = rehearsal_expect(run, went, "Dunn", "bark", "found_nothing");
    int back = rehearsal_expect(run, cleared, "Dunn", "action_start", "stand_post");
    rehearsal_expect(run, back, "Dunn", "move", NULL);
    assert_true(rehearsal_expect(run, roused, "Dunn", "awareness", "calm") > cleared);
}

SCENE(a_dark_lamp_is_noticed_named_and_switched_back_on)
{
    int off = rehearsal_expect(run, 0, "Intruder", "landed", "switch_off");
    int remark = rehearsal_expect(run, 0, NULL, "bark", "saw_change");
    assert_true(seconds_between(run, off, remark) > 3); /* not until he comes by */
    assert_contains(run->log[remark].detail, "office light");
    int on = rehearsal_expect(run, remark, "Cole", "landed", "switch_on");
    assert_string_equal(run->log[on].about, "office_lamp_1");
    assert_int_equal(rehearsal_count(run, 0, NULL, "action_start", "put_right"), 1);
}

SCENE(a_silent_colleague_is_missed_and_only_the_nearest_goes_to_look)
{
    int killed = rehearsal_expect(run, 0, "Dunn", "death", NULL);
    int missed = rehearsal_expect(run, killed, NULL, "bark", "ally_missing");
    assert_near(seconds_between(run, killed, missed), 20, 1);
    assert_contains(run->log[missed].detail, "Dunn");
    assert_false(is_between(run, killed, missed, NULL, "goal", "look_into"));
    int found = rehearsal_expect(run, missed, NULL, "bark", "found_body");
    assert_true(is_between(run, missed, found, "Cole", "action_start", "go_and_look"));
    assert_int_equal(rehearsal_count(run, missed, NULL, "bark", "going_to_look"), 1);
    assert_false(is_between(run, missed, found, "Adams", "move", NULL));
    assert_false(is_between(run, missed, found, "Baker", "move", NULL));
}

SCENE(the_body_is_found_and_examined_once_and_everyone_searches)
{
    int found = rehearsal_expect(run, 0, NULL, "bark", "found_body");
    int spotted = rehearsal_expect(run, 0, NULL, "awareness", "combat");
    assert_string_equal(run->log[found].about, "Dunn");
    assert_true(strstr(run->log[found].detail, "a body") || strstr(run->log[found].detail, "man down"));
    assert_true(rehearsal_expect(run, 0, NULL, "awareness", "alert") > found);
    assert_true(is_between(run, found, spotted, run->log[found].who, "bark", "examined_body"));
    assert_int_equal(rehearsal_count(run, 0, NULL, "bark", "examined_body"), 1);
    for (size_t i = 0; i < sizeof survivors / sizeof *survivors; i++) {
        assert_true(is_between(run, found, spotted, survivors[i], "awareness", "alert"));
        assert_true(is_between(run, found, spotted, survivors[i], "action_start", "try_hiding_place"));
    }
}

SCENE(stealth_turns_to_combat_and_then_to_a_search_and_a_wary_patrol)
{
    int evidence = rehearsal_expect(run, 0, NULL, "awareness", "alert");
    int spotted = rehearsal_expect(run, 0, NULL, "bark", "saw_enemy");
    int left = rehearsal_expect(run, spotted, "Intruder", "left", NULL);
    assert_true(spotted > evidence);
    assert_true(is_between(run, spotted, left, "Intruder", "hit", NULL));
    assert_true(is_between(run, evidence, left, NULL, "awareness", "combat"));
    for (size_t i = 0; i < sizeof survivors / sizeof *survivors; i++) {
        const char *who = survivors[i];
        int searched = rehearsal_expect(run, left, who, "action_start", "try_hiding_place");
        rehearsal_expect(run, searched, who, "goal", "keep_guard");
        int wary = rehearsal_expect(run, searched, who, "awareness", "wary");
        assert_int_equal(rehearsal_count(run, wary + 1, who, "awareness", NULL), 0);
        assert_int_equal(
            rehearsal_count(run, rehearsal_expect(run, 0, who, "awareness", "alert"), who, "awareness", "calm"), 0);
    }
    rehearsal_expect(run, left, NULL, "bark", "alarm_fell");
    rehearsal_expect(run, rehearsal_expect(run, left, "Cole", "awareness", "wary"), "Cole", "action_start",
                     "walk_round");
}

SCENE(there_is_no_error_and_no_warning)
{
    assert_int_equal(rehearsal_count(run, 0, NULL, "error", NULL), 0);
    wits_table *warnings = wits_warnings(run->play->ai);
    assert_non_null(warnings);
    assert_string_equal(wits_to_string(wits_table_value(warnings, 0), "none"), "none");
    wits_table_release(warnings);
}

TEST(it_plays_on_every_game_map)
{
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        rehearsal run = rehearsal_start((game_options){.scenario = stealth, .map = data_path(maps[i]), .seed = i + 1});
        rehearsal_play_out(&run);
        rehearsal_expect(&run, 0, "Cole", "action_start", "walk_round");
        rehearsal_expect(&run, 0, NULL, "awareness", "alert");
        assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
        rehearsal_end(&run);
    }
}

/* ---- Never cheating ---- */

/* By the level's geometry alone, with half a metre to spare at each end for shoulders and for a tick's walk. */
static bool could_see(const game *play, const body *guard, point spot)
{
    static const point spare[] = {{0, 0}, {0.5, 0.5}, {-0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}};
    if (point_distance(guard->position, spot) > 2 &&
        point_dot(guard->facing, point_direction(guard->position, spot, guard->facing)) < -0.5)
        return false;
    for (size_t i = 0; i < 25; i++)
        if (wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT,
                                   point_raised(point_along(guard->position, spare[i / 5], 1), 1.65),
                                   point_raised(point_along(spot, spare[i % 5], 1), 1.65)))
            return true;
    return false;
}

typedef enum whereabouts {
    FAR_AWAY,
    ANYWHERE_UNSEEN,
    BEFORE_COLE
} whereabouts;

static point next_spot(const rehearsal *run, whereabouts where, random_stream *random)
{
    const game *play = run->play;
    if (where == BEFORE_COLE)
        return point_along(rehearsal_body(run, "Cole")->position, rehearsal_body(run, "Cole")->facing, 0.5);
    for (int tries = 0; where == ANYWHERE_UNSEEN && tries < 100; tries++) {
        point spot = {random_fraction(random) * 46, 0};
        spot.y = random_fraction(random) * 18;
        bool is_unseen = wits_grid_is_walkable(play->grid, wits_cell_of((int)spot.x, (int)spot.y));
        for (const body *each = play->bodies; is_unseen && each < play->bodies + play->body_count; each++)
            is_unseen = each->life != BODY_ALIVE || !could_see(play, each, spot);
        if (is_unseen)
            return spot;
    }
    assert_int_equal(where, FAR_AWAY);
    return (point){-500, -500};
}

/* Plays up to a moment of the story. From there the game lets go of the intruder, and the test moves him every tick. */
static rehearsal play_with_intruder(uint64_t seed, const char *type, const char *name, whereabouts where)
{
    rehearsal run = rehearsal_start((game_options){.scenario = stealth, .seed = seed});
    for (int from = 0; rehearsal_find(&run, from, NULL, type, name) == NO_INDEX; rehearsal_step(&run)) {
        assert_false(game_is_over(run.play));
        from = run.count;
    }
    body *intruder = rehearsal_body(&run, "Intruder");
    intruder->life = BODY_GONE;
    random_stream random = {seed};
    for (double end = run.play->time + 45; run.play->time < end; rehearsal_step(&run)) {
        wits_vec3 spot = point_raised(next_spot(&run, where, &random), 0);
        assert_int_equal(wits_set_pose(run.play->ai, intruder->id, spot, wits_vec(1, 0, 0)), WITS_OK);
    }
    return run;
}

static bool are_alike(const rehearsal *a, const rehearsal *b)
{
    bool is_same = a->count == b->count;
    for (int i = 0; is_same && i < a->count; i++) {
        const log_entry *x = &a->log[i];
        const log_entry *y = &b->log[i];
        is_same = x->time == y->time && strcmp(x->type, y->type) == 0 && strcmp(x->who, y->who) == 0 &&
                  strcmp(x->name, y->name) == 0 && strcmp(x->about, y->about) == 0 && strcmp(x->detail, y->detail) == 0;
    }
    for (int i = 0; is_same && i < a->play->body_count; i++)
        is_same = point_distance(a->play->bodies[i].position, b->play->bodies[i].position) == 0;
    return is_same;
}

static bool moving_him_shows(uint64_t seed, const char *type, const char *name, whereabouts where)
{
    rehearsal still = play_with_intruder(seed, type, name, FAR_AWAY);
    rehearsal moved = play_with_intruder(seed, type, name, where);
    bool shows = !are_alike(&still, &moved);
    rehearsal_end(&still);
    rehearsal_end(&moved);
    return shows;
}

TEST(moving_the_intruder_while_nobody_perceives_him_changes_no_event)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_false(moving_him_shows(seed, "bark", "confer", ANYWHERE_UNSEEN));
        assert_false(moving_him_shows(seed, "bark", "ally_missing", ANYWHERE_UNSEEN));
        assert_false(moving_him_shows(seed, "awareness", "combat", ANYWHERE_UNSEEN));
    }
    assert_true(moving_him_shows(1, "bark", "confer", BEFORE_COLE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_watchman_walks_his_ring_in_order_and_the_sentries_stand),
        cmocka_unit_test(two_guards_confer_about_a_noise_and_then_one_goes_while_the_other_waits),
        cmocka_unit_test(a_lure_draws_a_lone_sentry_from_his_post_and_he_calms_down_again),
        cmocka_unit_test(a_dark_lamp_is_noticed_named_and_switched_back_on),
        cmocka_unit_test(a_silent_colleague_is_missed_and_only_the_nearest_goes_to_look),
        cmocka_unit_test(the_body_is_found_and_examined_once_and_everyone_searches),
        cmocka_unit_test(stealth_turns_to_combat_and_then_to_a_search_and_a_wary_patrol),
        cmocka_unit_test(there_is_no_error_and_no_warning),
        cmocka_unit_test(it_plays_on_every_game_map),
        cmocka_unit_test(moving_the_intruder_while_nobody_perceives_him_changes_no_event),
    };
    return cmocka_run_group_tests(tests, play_stories, end_stories);
}
