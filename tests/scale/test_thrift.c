/* Work that is left undone because it could change nothing, and that it is done as soon as it could. */
#include "helpers/game.h"

/* Each goal tells the game whenever it is rated, and has the var of its name as its priority. */
#define CHORES                                                                                                         \
    "wits.facts { done = wits.outcome, key = false, opened = wits.outcome }\n"                                         \
    "wits.action 'work' { effects = { done = true }, run = function(agent) agent:animate('work') end }\n"              \
    "wits.action 'unlock' { requires = { key = true }, effects = { opened = true } }\n"                                \
    "local function asked(agent) wits.game.asked() return 1 end\n"                                                     \
    "local function goal(name, fact, priority)\n"                                                                      \
    "  wits.goal(name) { wants = { [fact] = true }, priority = priority or { { input = 'vars.' .. name } } }\n"        \
    "end\n"

static bool count_call(void *calls, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)agent, (void)args, (void)count;
    ++*(int *)calls;
    *result = wits_nil();
    return true;
}

static wits_id start_man(test_game *game, int *calls)
{
    assert_int_equal(wits_register(game->ai, "asked", count_call, calls), WITS_OK);
    return game_agent(game, "a", "man");
}

static void set_number(test_game *game, wits_id agent, const char *var, double number)
{
    assert_int_equal(wits_set_var(game->ai, agent, var, wits_number(number)), WITS_OK);
}

TEST(a_lesser_intent_is_rated_only_in_the_think_in_which_the_better_one_falls_through)
{
    test_game *game = game_start(CHORES "goal('urgent', 'done') goal('enter', 'opened') goal('idle', 'done', asked)\n"
                                        "wits.intent 'high' { priority = 0.9, goals = { 'urgent', 'enter' } }\n"
                                        "wits.intent 'low' { priority = 0.1, goals = { 'idle' } }\n"
                                        "wits.character 'man' { intents = { 'low', 'high' },\n"
                                        "  actions = { 'work', 'unlock' } }",
                                 NULL);
    int calls = 0;
    wits_id man = start_man(game, &calls);
    set_number(game, man, "urgent", 1);
    game_run(game, 1);
    assert_log(game, "goal urgent");
    assert_int_equal(calls, 0);
    set_number(game, man, "urgent", 0);
    set_number(game, man, "enter", 1);
    assert_int_equal(wits_think(game->ai, man), WITS_OK);
    game_read_events(game);
    assert_log(game, "goal urgent", "goal idle");
    assert_int_equal(calls, 1);
    game_end(game);
}

TEST(goals_of_intents_that_tie_are_ordered_by_priority_and_then_as_the_character_lists_them)
{
    static const char *const winners[] = {"goal first", "goal second", "goal third"};
    for (int draw = 0; draw < 27; draw++) {
        test_game *game = game_start(CHORES "goal('first', 'done') goal('second', 'done') goal('third', 'done')\n"
                                            "wits.intent 'one' { priority = 0.5, goals = { 'first', 'second' } }\n"
                                            "wits.intent 'two' { priority = 0.5, goals = { 'third' } }\n"
                                            "wits.character 'man' { intents = { 'one', 'two' }, actions = { 'work' } }",
                                     NULL);
        wits_id man = game_agent(game, "a", "man");
        int thirds[] = {1 + draw % 3, 1 + draw / 3 % 3, 1 + draw / 9};
        int best = 0;
        for (int i = 0; i < 3; i++) {
            set_number(game, man, winners[i] + strlen("goal "), thirds[i] / 3.0);
            best = thirds[i] > thirds[best] ? i : best;
        }
        game_ticks(game, 1);
        assert_logged(game, winners[best], 1);
        game_end(game);
    }
}

TEST(why_not_considers_a_goal_that_was_not_rated)
{
    test_game *game = game_start(CHORES "goal('urgent', 'done')\n"
                                        "wits.goal 'enter' { wants = { opened = true },\n"
                                        "  subject = function(agent) return agent.position end }\n"
                                        "wits.intent 'high' { priority = 0.9, goals = { 'urgent' } }\n"
                                        "wits.intent 'low' { priority = 0.1, goals = { 'enter' } }\n"
                                        "wits.character 'man' { intents = { 'low', 'high' },\n"
                                        "  actions = { 'work', 'unlock' } }",
                                 NULL);
    wits_id man = game_agent(game, "a", "man");
    set_number(game, man, "urgent", 1);
    game_run(game, 0.5);
    wits_table *answer = wits_why_not(game->ai, man, "unlock");
    assert_contains(text_at(answer, "text"), "for enter, which is not the current goal because it ranks below urgent");
    wits_table_release(answer);
    game_end(game);
}

TEST(no_function_is_asked_after_a_factor_of_zero)
{
    test_game *game =
        game_start(CHORES "goal('tidy', 'done', { { input = 'vars.mess' }, { name = 'asked', input = asked } })\n"
                          "wits.character 'man' { goals = { 'tidy' }, actions = { 'work' } }",
                   NULL);
    int calls = 0;
    wits_id man = start_man(game, &calls);
    game_run(game, 1);
    assert_int_equal(calls, 0);
    set_number(game, man, "mess", 0.5);
    game_run(game, 0.2);
    assert_log(game, "goal tidy");
    assert_true(calls > 0);
    game_end(game);
}

static void make_noise(test_game *game, const char *kind)
{
    wits_noise_def noise = wits_default_noise_def();
    noise.kind = kind;
    assert_int_equal(wits_noise(game->ai, &noise), WITS_OK);
    game_run(game, 0.2);
}

TEST(a_consideration_counts_the_memories_of_a_type_or_a_kind_until_they_fade)
{
    test_game *game = game_start(
        CHORES "goal('listen', 'done', { weight = 0.5, { input = 'memories.noise', to = 2, curve = 'step' } })\n"
               "goal('answer', 'done', { { input = 'memories.noise.bell' } })\n"
               "wits.character 'man' { goals = { 'listen', 'answer' }, actions = { 'work' } }",
        NULL);
    game_agent(game, "a", "man");
    make_noise(game, "cough");
    assert_logged(game, "a goal ", 0);
    make_noise(game, "cough");
    assert_logged(game, "goal listen", 1);
    assert_logged(game, "goal answer", 0);
    make_noise(game, "bell");
    assert_logged(game, "goal answer", 1);
    game_run(game, 21);
    assert_logged(game, "goal_stop answer interrupted: the goal no longer matters", 1);
    game_end(game);
}

TEST(a_misspelt_memory_type_in_a_consideration_is_a_load_error)
{
    const char *errors = game_load_errors(CHORES "goal('listen', 'done', { { input = 'memories.nois.bell' } })");
    assert_contains(errors, "considers unknown memory type \"nois\" (did you mean \"noise\"?)");
}

TEST(options_may_be_inherited_through_a_metatable)
{
    test_game *game =
        game_start(CHORES "local BELL = setmetatable({ max_age = 5 }, { __index = { kind = 'bell' } })\n"
                          "goal('answer', 'done', function(a) return a:recall('noise', BELL) ~= nil end)\n"
                          "wits.character 'man' { goals = { 'answer' }, actions = { 'work' } }",
                   NULL);
    game_agent(game, "a", "man");
    make_noise(game, "cough");
    assert_logged(game, "goal answer", 0);
    make_noise(game, "bell");
    assert_logged(game, "goal answer", 1);
    game_end(game);
}

TEST(choose_is_asked_once_in_a_think_that_plans_for_two_goals)
{
    test_game *game = game_start(CHORES "wits.action 'fetch' { effects = { key = true },\n"
                                        "  choose = function() wits.game.asked() end }\n"
                                        "goal('enter', 'opened', 0.9) goal('hoard', 'key', 0.5)\n"
                                        "wits.character 'man' { goals = { 'enter', 'hoard' },\n"
                                        "  actions = { 'fetch', 'unlock' } }",
                                 NULL);
    int calls = 0;
    wits_id man = start_man(game, &calls);
    for (int think = 1; think <= 2; think++) {
        assert_int_equal(wits_think(game->ai, man), WITS_OK);
        assert_int_equal(game_statistic(game, "searches"), 2 * think);
        assert_int_equal(calls, think);
    }
    game_end(game);
}

static void find_detours(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        WITS_AT(wits_path_query, queries, stride, i)->cost = 100;
}

TEST(a_plan_that_is_put_off_for_a_path_cost_does_not_retry_the_goal_that_failed_before_it)
{
    wits_world world = wits_default_world();
    world.find_path_costs = find_detours;
    wits_config config = wits_default_config();
    config.world = &world;
    test_game *game = game_start(CHORES "wits.action 'pick' { effects = { opened = true },\n"
                                        "  check = function() wits.game.asked() end }\n"
                                        "wits.action 'walk' { effects = { done = true },\n"
                                        "  cost = function(a) return a:path_cost { 5, 0, 0 } end }\n"
                                        "goal('enter', 'opened', 0.9) goal('stroll', 'done', 0.5)\n"
                                        "wits.character 'man' { goals = { 'enter', 'stroll' },\n"
                                        "  actions = { 'pick', 'walk' } }",
                                 &config);
    int calls = 0;
    start_man(game, &calls);
    game_ticks(game, 1);
    assert_logged(game, "goal stroll", 0);
    int first_calls = calls;
    game_ticks(game, 1);
    assert_log(game, "goal stroll");
    assert_true(first_calls > 0);
    assert_int_equal(calls, first_calls);
    game_end(game);
}

TEST(nobody_is_tried_for_later_roles_while_an_earlier_one_cannot_be_filled)
{
    test_game *game =
        game_start(CHORES "goal('idle', 'done', 0.1)\n"
                          "wits.tactic 'raid' { priority = 1, stages = { { name = 'go', lasts = 9 } }, roles = {\n"
                          "  { name = 'extra', min = 0, suits = asked },\n"
                          "  { name = 'opener', suits = function(a) return a.facts.key end },\n"
                          "  { name = 'looter', suits = asked } } }\n"
                          "wits.character 'man' { goals = { 'idle' }, actions = { 'work' },\n"
                          "  tactics = { 'raid' } }",
                   NULL);
    int calls = 0;
    wits_id opener = start_man(game, &calls);
    game_agent(game, "b", "man");
    game_run(game, 1);
    assert_int_equal(calls, 0);
    game_set(game, opener, "key", wits_boolean(true));
    game_run(game, 1);
    assert_log(game, "tactic raid");
    assert_int_equal(calls, 4);
    game_end(game);
}

/* He thinks only when he is woken. */
#define WATCHER                                                                                                        \
    "wits.character 'man' { think_every = 3600,\n"                                                                     \
    "  on = { saw_enemy = function(a, _, enemy) a:emit('saw_' .. enemy.name) end,\n"                                   \
    "    look = function(a) a.vars.seen = #a:memories('contact', { visible = true }) end } }"

static double thinks_after_showing(test_game *game, const char *name, double distance)
{
    double before = game_statistic(game, "thinks");
    game_entity(game, name, "blue", distance, 0);
    game_run(game, 1);
    return game_statistic(game, "thinks") - before;
}

TEST(a_second_enemy_wakes_him_only_by_becoming_his_target)
{
    test_game *game = game_start(WATCHER, NULL);
    game_agent(game, "a", "man");
    game_ticks(game, 1);
    assert_true(thinks_after_showing(game, "first", 6) > 0);
    assert_int_equal(thinks_after_showing(game, "farther", 7), 0);
    assert_log(game, "saw_first", "saw_farther");
    assert_true(thinks_after_showing(game, "nearer", 1) > 0);
    game_end(game);
}

TEST(an_enemy_who_is_not_the_target_costs_half_the_rays_and_is_missed_within_two_looks)
{
    test_game *game = game_start(WATCHER, NULL);
    wits_id man = game_agent(game, "a", "man");
    game_entity(game, "target", "blue", 2, 0);
    game_run(game, 1);
    double before = game_statistic(game, "rays");
    game_run(game, 2);
    double for_the_target = game_statistic(game, "rays") - before;
    wits_id other = game_entity(game, "other", "blue", 7, 0);
    game_run(game, 1);
    before = game_statistic(game, "rays");
    game_run(game, 2);
    assert_near(game_statistic(game, "rays") - before, 1.5 * for_the_target, 0);
    for (int ticks = 0; ticks < 12; ticks++) {
        game_move(game, other, 7, 0);
        game_ticks(game, 60 + ticks);
        game_move(game, other, -7, 0);
        game_ticks(game, 12);
        assert_int_equal(wits_signal(game->ai, man, "look", NULL), WITS_OK);
        game_ticks(game, 1);
        assert_int_equal(wits_to_number(game_var(game, man, "seen"), NAN), 1);
    }
    game_end(game);
}

TEST(a_board_that_is_full_of_weightier_things_casts_no_ray_at_a_friend)
{
    test_game *game = game_start("wits.character 'man' { senses = { capacity = 1 } }", NULL);
    wits_id man = game_agent(game, "a", "man");
    make_noise(game, "cough");
    game_entity(game, "friend", "red", 3, 0);
    game_run(game, 2);
    assert_int_equal(game_statistic(game, "rays"), 0);
    assert_int_equal(wits_forget(game->ai, man, WITS_NONE), WITS_OK);
    game_run(game, 1);
    assert_true(game_statistic(game, "rays") > 0);
    game_end(game);
}

TEST(props_that_are_read_again_show_a_change_and_those_held_do_not)
{
    test_game *game = game_start("local held\n"
                                 "wits.character 'man' { on = { look = function(a)\n"
                                 "  held = held or a.props\n"
                                 "  a.vars.now, a.vars.before = a.props.health, held.health\n"
                                 "end } }",
                                 NULL);
    wits_id man = game_agent(game, "a", "man");
    for (int health = 3; health > 0; health--) {
        assert_int_equal(wits_set_prop(game->ai, man, "health", wits_integer(health)), WITS_OK);
        assert_int_equal(wits_signal(game->ai, man, "look", NULL), WITS_OK);
        game_ticks(game, 1);
        assert_int_equal(wits_to_number(game_var(game, man, "now"), NAN), health);
        assert_int_equal(wits_to_number(game_var(game, man, "before"), NAN), 3);
    }
    game_end(game);
}

TEST(height_is_measured_along_the_games_up_axis)
{
    for (wits_up_axis up = WITS_UP_Z; up <= WITS_UP_Y; up++) {
        wits_config config = wits_default_config();
        config.up = up;
        test_game *game = game_start(
            "wits.character 'man' { on = { look = function(a) a.vars.height = a:height_of { 9, 5, -4 } end } }",
            &config);
        wits_id man = game_agent(game, "a", "man");
        game_move(game, man, 1, 2);
        assert_int_equal(wits_signal(game->ai, man, "look", NULL), WITS_OK);
        game_ticks(game, 1);
        assert_near(wits_to_number(game_var(game, man, "height"), NAN), up == WITS_UP_Y ? 3 : -4, 0);
        game_end(game);
    }
}

/* A full board may push a body out of his mind while the body itself still exists. */
TEST(the_stock_cast_lets_go_of_a_body_that_it_forgets_while_looking_into_it)
{
    static const char *const casts[][2] = {{"soldier", "goal investigate"}, {"guard", "goal look_into"}};
    for (size_t i = 0; i < sizeof casts / sizeof *casts; i++) {
        test_game *game = game_start("require 'wits.guard'", NULL);
        wits_id man = game_agent(game, "a", casts[i][0]);
        wits_id fallen = game_entity(game, "fallen", "red", 5, 0);
        assert_int_equal(wits_set_aspect(game->ai, fallen, WITS_ASPECT_BODY), WITS_OK);
        game_run(game, 2);
        assert_log(game, casts[i][1]);
        game_clear_log(game);
        make_noise(game, "cough");
        game_move(game, fallen, -500, 0);
        assert_int_equal(wits_forget(game->ai, man, fallen), WITS_OK);
        game_run(game, 1);
        assert_log(game, "goal_stop");
        game_end(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesser_intent_is_rated_only_in_the_think_in_which_the_better_one_falls_through),
        cmocka_unit_test(goals_of_intents_that_tie_are_ordered_by_priority_and_then_as_the_character_lists_them),
        cmocka_unit_test(why_not_considers_a_goal_that_was_not_rated),
        cmocka_unit_test(no_function_is_asked_after_a_factor_of_zero),
        cmocka_unit_test(a_consideration_counts_the_memories_of_a_type_or_a_kind_until_they_fade),
        cmocka_unit_test(a_misspelt_memory_type_in_a_consideration_is_a_load_error),
        cmocka_unit_test(options_may_be_inherited_through_a_metatable),
        cmocka_unit_test(choose_is_asked_once_in_a_think_that_plans_for_two_goals),
        cmocka_unit_test(a_plan_that_is_put_off_for_a_path_cost_does_not_retry_the_goal_that_failed_before_it),
        cmocka_unit_test(nobody_is_tried_for_later_roles_while_an_earlier_one_cannot_be_filled),
        cmocka_unit_test(a_second_enemy_wakes_him_only_by_becoming_his_target),
        cmocka_unit_test(an_enemy_who_is_not_the_target_costs_half_the_rays_and_is_missed_within_two_looks),
        cmocka_unit_test(a_board_that_is_full_of_weightier_things_casts_no_ray_at_a_friend),
        cmocka_unit_test(props_that_are_read_again_show_a_change_and_those_held_do_not),
        cmocka_unit_test(height_is_measured_along_the_games_up_axis),
        cmocka_unit_test(the_stock_cast_lets_go_of_a_body_that_it_forgets_while_looking_into_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
