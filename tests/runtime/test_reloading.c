/* Reloading: what carries over, what is stopped, and what is refused. */
#include "helpers/game.h"
#include "runtime/runtime.h"

#include <stdio.h>

#define FACTS "wits.facts { done = wits.outcome, ready = false }\n"
#define GOAL "wits.goal 'g' { wants = { done = true }, stop = function(a, reason) a:emit('goal ' .. reason) end }\n"
#define MAN(actions) "wits.character 'man' { goals = { 'g' }, actions = { " actions " } }\n"
#define TWO_STAGES(tag, keys)                                                                                          \
    "wits.action 'act' { effects = { done = true }, " keys "\n"                                                        \
    "  run = { function(a) a:animate('one') end, function(a) a:animate('two " tag "') end },\n"                        \
    "  stop = function(a, reason) a:emit('" tag " ' .. reason) end }\n"
#define OTHER(cost)                                                                                                    \
    "wits.action 'other' { cost = " #cost ", effects = { done = true }, run = function(a) a:animate('other') end }\n"

static const char *const first_rules =
    FACTS GOAL TWO_STAGES("old", "interruptible = false,") OTHER(5) MAN("'act', 'other'");

static test_game *start_acting(wits_id *man)
{
    test_game *game = game_start(first_rules, NULL);
    *man = game_agent(game, "a", "man");
    game_run(game, 0.2);
    assert_logged(game, "animate one", 1);
    return game;
}

TEST(a_running_action_carries_on_with_the_new_code_and_the_next_plan_has_the_new_costs)
{
    wits_id man;
    test_game *game = start_acting(&man);
    assert_int_equal(game_reload(game, FACTS GOAL TWO_STAGES("new", "") OTHER(0.5) MAN("'other', 'act'")), WITS_OK);
    game_run(game, 0.5);
    assert_logged(game, "cancel", 0);
    game->obliging = true;
    game_run(game, 0.2);
    assert_log(game, "reload ok", "animate two new", "custom new done", "custom goal done", "animate other");
    assert_logged(game, "action_start act", 1);
    game_end(game);
}

TEST(an_action_that_is_deleted_or_reshaped_is_stopped_by_its_old_code_before_the_swap)
{
    static const char *const edits[] = {
        FACTS GOAL OTHER(5) MAN("'other'"),
        FACTS GOAL TWO_STAGES("new", "") OTHER(5) MAN("'other'"),
        FACTS GOAL "wits.action 'act' { cost = 9, effects = { done = true }, run = function() end }\n" OTHER(5)
            MAN("'act', 'other'"),
        FACTS GOAL TWO_STAGES("new", "choose = function() end,") OTHER(5) MAN("'act', 'other'"),
    };
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        wits_id man;
        test_game *game = start_acting(&man);
        assert_int_equal(game_reload(game, edits[i]), WITS_OK);
        game_ticks(game, 1);
        assert_log(game, "cancel", "action_stop act reload", "custom old reload", "reload ok", "animate other");
        assert_logged(game, "custom", 1);
        game_end(game);
    }
}

TEST(a_goal_that_is_deleted_hears_reload_and_its_step_is_let_go)
{
    wits_id man;
    test_game *game = start_acting(&man);
    assert_int_equal(game_reload(game, FACTS TWO_STAGES("new", "") "wits.character 'man' { actions = { 'act' } }"),
                     WITS_OK);
    game_ticks(game, 1);
    assert_log(game, "custom goal reload", "reload ok", "custom new interrupted");
    game_end(game);
}

TEST(a_broken_save_is_refused_with_its_line_and_the_old_rules_run_on)
{
    static const char *const edits[][2] = {
        {FACTS "wits.goal 'g' { wants = {", "main.lua:3: "},
        {FACTS GOAL "error('not yet')", "main.lua:4: not yet"},
        {FACTS GOAL MAN("'act'"), "main.lua:4: character \"man\" names unknown action \"act\""},
        {FACTS GOAL, "main.lua:8: character \"man\" is no longer defined, but 1 agent is using it"},
        {"while true do end", "main.lua:2: "},
    };
    wits_id man;
    test_game *game = start_acting(&man);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        game_clear_log(game);
        assert_int_equal(game_reload(game, edits[i][0]), WITS_SCRIPT_ERROR);
        assert_log(game, "reload failed: ", edits[i][1]);
        assert_contains(wits_last_error(game->ai), edits[i][1]);
        assert_logged(game, "a ", 0);
    }
    game->obliging = true;
    game_ticks(game, 3);
    assert_log(game, "animate two old", "custom old done");
    game_end(game);
}

TEST(facts_keep_their_values_by_name_unless_they_are_retyped)
{
    test_game *game = game_start(
        "wits.facts { kept = false, retyped = false, dropped = false, clips = wits.int(0, 9), held = wits.ref,\n"
        "  stance = wits.enum { 'stand', 'crouch' }, mood = wits.enum { 'calm', 'angry' } }\n"
        "wits.character 'man' {}",
        NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_id box = game_place(game, "box", "box", 1, 1);
    game_set(game, man, "kept", wits_boolean(true));
    game_set(game, man, "retyped", wits_boolean(true));
    game_set(game, man, "clips", wits_integer(99));
    game_set(game, man, "held", wits_reference(box));
    game_set(game, man, "stance", wits_string("crouch"));
    game_set(game, man, "mood", wits_string("angry"));
    assert_int_equal(game_fact(game, man, "clips").as.integer, 9);
    assert_int_equal(
        game_reload(
            game,
            "wits.facts { added = true, a_ref = wits.ref, held = wits.ref, kept = false, retyped = wits.int(4, 8),\n"
            "  clips = wits.int(0, 3), stance = wits.enum { 'crouch', 'prone', 'stand' }, mood = wits.enum { 'calm', "
            "'sad' } }\n"
            "wits.character 'man' {}"),
        WITS_OK);
    assert_true(game_fact(game, man, "kept").as.boolean && game_fact(game, man, "added").as.boolean);
    assert_int_equal(game_fact(game, man, "retyped").as.integer, 4);
    assert_int_equal(game_fact(game, man, "clips").as.integer, 3);
    assert_int_equal(game_fact(game, man, "held").as.id, box);
    assert_int_equal(game_fact(game, man, "a_ref").type, WITS_NIL);
    assert_string_equal(game_fact(game, man, "stance").as.string, "crouch");
    assert_string_equal(game_fact(game, man, "mood").as.string, "calm");
    assert_int_equal(wits_get_fact(game->ai, man, "dropped", &(wits_value){0}), WITS_UNKNOWN_NAME);
    game_end(game);
}

TEST(vars_and_memories_survive)
{
    const char *source =
        "wits.character 'man' { on = {\n"
        "  store = function(a) a.vars.notes = { seen = a.target, where = a.target.position, list = { 1, 2 } } end,\n"
        "  tell = function(a) local n = a.vars.notes\n"
        "    a:emit(('%s %s %d %s'):format(n.seen == a.target, n.where.x, #n.list, a.target.name)) end } }";
    test_game *game = game_start(source, NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_id enemy = game_entity(game, "spy", "blue", 5, 0);
    game_run(game, 1);
    wits_signal(game->ai, man, "store", NULL);
    game_move(game, enemy, -50, 0);
    game_ticks(game, 1);
    assert_int_equal(game_reload(game, source), WITS_OK);
    wits_signal(game->ai, man, "tell", NULL);
    game_ticks(game, 1);
    assert_log(game, "custom true 5.0 2 spy");
    game_end(game);
}

TEST(saving_a_helper_or_adding_or_deleting_a_file_takes_effect_within_200_ms)
{
    wits_config config = wits_default_config();
    config.watch = true;
    test_game *game = game_start("local found, tuning = pcall(require, 'tuning')\n"
                                 "wits.facts { done = wits.outcome }\n"
                                 "wits.action 'act' { effects = { done = true }, run = function(a) a:emit(found and "
                                 "tuning.word or 'none') end }\n"
                                 "wits.goal 'g' { wants = { done = true } }\n" MAN("'act'"),
                                 &config);
    game_agent(game, "a", "man");
    static const char *const saves[][2] = {
        {"return { word = 'aaa' }", "custom aaa"}, {"return { word = 'bbb' }", "custom bbb"},
        {"", "reload failed: tuning.lua:1: "},     {"return { word = 'c", "reload failed: tuning.lua:1: "},
        {"return { word = 'ccc' }", "custom ccc"}, {NULL, "custom none"}};
    for (size_t i = 0; i < sizeof saves / sizeof *saves; i++) {
        game_run(game, 0.1);
        game_clear_log(game);
        if (saves[i][0])
            folder_write(&game->folder, "tuning.lua", saves[i][0]);
        else
            assert_int_equal(remove(folder_path(&game->folder, "tuning.lua")), 0);
        game_run(game, 0.2);
        assert_log(game, saves[i][1]);
        assert_logged(game, "reload ", 1);
    }
    game_end(game);
}

static void count_print(void *count, wits_log_level level, const char *message)
{
    *(int *)count += level == WITS_LOG_PRINT && strstr(message, "loading") != NULL;
}

static void write_word(test_game *game, int number, bool prints)
{
    char source[512];
    snprintf(source, sizeof source,
             FACTS GOAL "wits.action 'act' { effects = { done = true }, run = function(a) a:emit('word %d.') end }\n"
                        "%s\n" MAN("'act'"),
             number, prints ? "print('loading')" : "");
    game_write(game, source);
}

/* The stages run between the watch's two looks. Each round interrupts them in another tick, or in another way. */
TEST(a_script_that_is_loaded_in_stages_runs_as_last_saved_prints_once_and_is_replayed)
{
    int prints = 0;
    wits_config config = wits_default_config();
    config.watch = true;
    config.log = count_print;
    config.user = &prints;
    test_game *game = game_start(first_rules, &config);
    game_agent(game, "a", "man");
    wits_recorder_config recording = wits_default_recorder_config();
    wits_recorder *recorder = wits_record(game->ai, &recording);
    for (int round = 0; round < 24; round++) {
        const void *save;
        size_t length;
        char expected[32];
        write_word(game, round % 4 == 0 ? 99 : round, round % 4 == 1);
        game_ticks(game, 1 + round / 4);
        if (round % 4 == 0)
            write_word(game, round, false);
        if (round % 4 == 2)
            assert_true(wits_save(game->ai, &save, &length) == WITS_OK && wits_load(game->ai, save, length) == WITS_OK);
        game_run(game, 0.2);
        game_clear_log(game);
        game_run(game, 0.3);
        snprintf(expected, sizeof expected, "word %d.", round);
        assert_true(game_count(game, expected) > 0 && game_count(game, expected) == game_count(game, "custom word"));
        assert_int_equal(prints, (round + 3) / 4);
    }
    wits_replay_config replaying = wits_default_replay_config();
    assert_int_equal(wits_recorder_bytes(recorder, &replaying.bytes, &replaying.length), WITS_OK);
    wits_replay *replay = wits_replay_open(&replaying, NULL);
    while (wits_replay_step(replay))
        assert_int_equal(wits_replay_state(replay), WITS_REPLAY_FAITHFUL);
    wits_replay_close(replay);
    game_end(game);
}

TEST(a_file_that_is_not_compiled_again_fails_in_the_same_words)
{
    test_game *game = game_start("local function weigh(load) return load.kilos end\n"
                                 "wits.character 'man' { on = { go = function() return 1 + weigh(nil) end } }",
                                 NULL);
    game->expects_errors = true;
    wits_id man = game_agent(game, "a", "man");
    for (int reloads = 0; reloads < 3; reloads++) {
        const script_sources *running = game->ai->scripts->sources;
        script_sources *next;
        text errors = {0};
        assert_int_equal(wits_sources_read(&game->ai->memory, &game->ai->origin, running, &next, &errors), WITS_OK);
        assert_non_null(wits_sources_bytecode(next, wits_sources_file(next, 0)));
        wits_sources_destroy(next);
        game_clear_log(game);
        wits_signal(game->ai, man, "go", NULL);
        game_ticks(game, 1);
        assert_log(game, "main.lua:2: attempt to index a nil value (local 'load')");
        assert_int_equal(wits_reload(game->ai), WITS_OK);
    }
    game_end(game);
}

TEST(bytecode_that_is_many_times_the_size_of_its_file_is_not_kept)
{
    text source = {0};
    wits_text_add(&source, "local long <const> = '%03000d'\nlocal f\n", 0);
    for (int i = 0; i < 100; i++)
        wits_text_add(&source, "f = function() return long end\n");
    test_game *game = game_start(text_string(&source), NULL);
    wits_text_dispose(&source);
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    const script_sources *running = game->ai->scripts->sources;
    assert_null(wits_sources_bytecode(running, wits_sources_file(running, 0)));
    game_end(game);
}

TEST(a_thousand_reloads_neither_grow_nor_double_anything)
{
    wits_id man;
    test_game *game = start_acting(&man);
    game->obliging = true;
    double memory[2] = {0};
    for (int reload = 0; reload < 1000; reload++) {
        assert_int_equal(wits_reload(game->ai), WITS_OK);
        game_ticks(game, 1);
        game_clear_log(game);
        memory[reload >= 100] = fmax(memory[reload >= 100], game_statistic(game, "memory"));
    }
    assert_true(memory[1] <= memory[0]);
    wits_table *scripts = wits_describe_scripts(game->ai);
    assert_int_equal(wits_table_count(wits_to_table(table_at(scripts, "characters.1.actions"))), 2);
    wits_table_release(scripts);
    game_end(game);
}

TEST(mending_a_broken_action_lifts_its_bar_and_a_fault_is_reported_afresh)
{
    test_game *game = game_start(
        FACTS GOAL
        "wits.action 'act' { effects = { done = true }, run = function(a) a:animat('x') end }\n" MAN("'act'"),
        NULL);
    game->expects_errors = true;
    game_agent(game, "a", "man");
    game_run(game, 0.5);
    assert_log(game, "error: main.lua:4: the agent has no `animat` (did you mean \"animate\"?)");
    game_reload(game, FACTS GOAL
                "wits.action 'act' { effects = { done = true }, run = function(a) a.animate('x') end }\n" MAN("'act'"));
    game_ticks(game, 1);
    assert_log(game, "reload ok", "error: main.lua:4: agent:animate is called with a colon, not a dot");
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_action_carries_on_with_the_new_code_and_the_next_plan_has_the_new_costs),
        cmocka_unit_test(an_action_that_is_deleted_or_reshaped_is_stopped_by_its_old_code_before_the_swap),
        cmocka_unit_test(a_goal_that_is_deleted_hears_reload_and_its_step_is_let_go),
        cmocka_unit_test(a_broken_save_is_refused_with_its_line_and_the_old_rules_run_on),
        cmocka_unit_test(facts_keep_their_values_by_name_unless_they_are_retyped),
        cmocka_unit_test(vars_and_memories_survive),
        cmocka_unit_test(saving_a_helper_or_adding_or_deleting_a_file_takes_effect_within_200_ms),
        cmocka_unit_test(a_script_that_is_loaded_in_stages_runs_as_last_saved_prints_once_and_is_replayed),
        cmocka_unit_test(a_file_that_is_not_compiled_again_fails_in_the_same_words),
        cmocka_unit_test(bytecode_that_is_many_times_the_size_of_its_file_is_not_kept),
        cmocka_unit_test(a_thousand_reloads_neither_grow_nor_double_anything),
        cmocka_unit_test(mending_a_broken_action_lifts_its_bar_and_a_fault_is_reported_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
