/* Work that is left undone because it could change nothing, and that it is done as soon as it could. */
#include "support/game.h"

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
    assert_contains(text_at(answer, "text"), "for enter, which is not his goal because it ranks below urgent");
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
