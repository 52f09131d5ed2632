/* Loading under other scripts and settings, the files of saves, and commands that the game has forgotten. */
#include "core/base/archive.h"
#include "helpers/game.h"

#include <stdio.h>
#include <stdlib.h>

#define GOAL "wits.goal 'g' { wants = { done = true } }\n"
#define ACTION(name, cost)                                                                                             \
    "wits.action '" name "' { cost = " #cost ", effects = { done = true },\n"                                          \
    "  run = { function(a) a:animate('" name " one') end, function(a) a:animate('" name " two') end } }\n"
#define MAN(actions) "wits.character 'man' { goals = { 'g' }, actions = { " actions " } }\n"
#define FACTS                                                                                                          \
    "wits.facts { done = wits.outcome, ready = false, clips = wits.int(0, 9), mood = wits.enum { 'calm', 'cross' },\n" \
    "  spare = false }\n"
#define RULES FACTS GOAL ACTION("act", 1) ACTION("other", 2) MAN("'act', 'other'")

static test_game *start_acting(wits_id *man)
{
    test_game *game = game_start(RULES, NULL);
    *man = game_agent(game, "a", "man");
    game_set(game, *man, "ready", wits_boolean(true));
    game_set(game, *man, "spare", wits_boolean(true));
    game_set(game, *man, "clips", wits_integer(7));
    game_set(game, *man, "mood", wits_string("cross"));
    game_run(game, 0.2);
    assert_logged(game, "animate act one", 1);
    return game;
}

static wits_status carry(test_game *from, test_game *to)
{
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(from->ai, &bytes, &length), WITS_OK);
    return wits_load(to->ai, bytes, length);
}

TEST(facts_and_a_running_action_are_matched_by_name_whatever_their_order)
{
    wits_id man;
    test_game *old = start_acting(&man);
    test_game *game =
        game_start("wits.facts { added = true, spare = false, mood = wits.enum { 'cross', 'sad', 'calm' },"
                   "clips = wits.int(0, 20), ready = false, done = wits.outcome }\n" GOAL ACTION("other", 0.5)
                       ACTION("act", 1) MAN("'other', 'act'"),
                   NULL);
    assert_int_equal(carry(old, game), WITS_OK);
    wits_table *report = wits_load_report(game->ai);
    assert_true(table_at(report, "scripts_changed").as.boolean);
    assert_int_equal(wits_table_count(table_at(report, "dropped").as.table), 0);
    wits_table_release(report);
    assert_true(game_fact(game, man, "added").as.boolean && game_fact(game, man, "ready").as.boolean);
    assert_int_equal(game_fact(game, man, "clips").as.integer, 7);
    assert_string_equal(game_fact(game, man, "mood").as.string, "cross");

    assert_int_equal(wits_finish(game->ai, old->commands[0].id, true), WITS_OK);
    game->obliging = true;
    game_run(game, 0.5);
    assert_log(game, "animate act two", "action_stop act done", "animate other one");
    game_end(game);
    game_end(old);
}

TEST(what_the_scripts_no_longer_have_is_dropped_and_reported)
{
    wits_id man;
    test_game *old = start_acting(&man);
    game_agent(old, "b", "man");
    test_game *game = game_start("wits.facts { done = wits.outcome, ready = wits.int(0, 3, 2), clips = wits.int(0, 4),"
                                 "mood = wits.enum { 'calm', 'cross' } }\n" GOAL ACTION("other", 2) MAN("'other'"),
                                 NULL);
    assert_int_equal(carry(old, game), WITS_OK);
    wits_table *report = wits_load_report(game->ai);
    const char *text = text_at(report, "text");
    assert_contains(text, "fact \"spare\" is no longer defined");
    assert_contains(text, "fact \"ready\" is of another type now");
    assert_contains(text, "fact \"clips\" was outside its new range");
    assert_contains(text, "action \"act\" was running, and is no longer available");
    wits_table_release(report);
    assert_int_equal(game_fact(game, man, "ready").as.integer, 2);
    assert_int_equal(game_fact(game, man, "clips").as.integer, 4);
    game_run(game, 0.2);
    assert_log(game, "a cancel", "a action_stop act", "a animate other one");
    game_end(game);
    game_end(old);
}

static void assert_refused(test_game *old, test_game *game, wits_status status, const char *cause)
{
    wits_id crate = game_place(game, "crate", "box", 1, 2);
    assert_int_equal(carry(old, game), status);
    assert_contains(wits_last_error(game->ai), cause);
    assert_string_equal(wits_label(game->ai, WITS_NONE, wits_reference(crate)), "crate");
    game_end(game);
}

TEST(a_save_that_the_runtime_cannot_hold_is_refused_with_the_cause)
{
    wits_id man;
    test_game *old = start_acting(&man);
    assert_refused(old, game_start(FACTS, NULL), WITS_UNKNOWN_NAME, "the character \"man\", which is not defined");
    wits_config config = wits_default_config();
    config.turn_based = true;
    assert_refused(old, game_start(RULES, &config), WITS_INVALID, "was made by a runtime that is");
    config = wits_default_config();
    config.up = WITS_UP_Y;
    assert_refused(old, game_start(RULES, &config), WITS_INVALID, " up, and this runtime has ");
    game_end(old);
}

TEST(a_command_that_the_game_has_forgotten_is_given_again_under_its_id)
{
    wits_id man;
    test_game *old = start_acting(&man);
    test_game *game = game_start(RULES, NULL);
    assert_int_equal(carry(old, game), WITS_OK);
    game_run(game, 0.2);
    assert_int_equal(game->command_count, 0);
    assert_int_equal(wits_reissue_commands(game->ai), WITS_OK);
    game_read_events(game);
    assert_true(game->command_count == 1 && game->commands[0].id == old->commands[0].id);
    game_answer(game, true);
    game_ticks(game, 1);
    assert_log(game, "animate act one", "animate act two");
    game_end(game);
    game_end(old);
}

static long first_bytes(FILE *file, char *bytes, size_t size)
{
    assert_non_null(file);
    long length = (long)fread(bytes, 1, size, file);
    fclose(file);
    return length;
}

/* A file that is open keeps its contents only if the new save was written beside it and then took its name. */
TEST(saving_to_a_file_never_writes_into_the_old_one)
{
    static char before[16384];
    static char after[16384];
    char path[1024];
    wits_id man;
    test_game *game = start_acting(&man);
    snprintf(path, sizeof path, "%s", folder_path(&game->folder, "slot.sav"));
    assert_int_equal(wits_save_file(game->ai, path), WITS_OK);
    long length = first_bytes(fopen(path, "rb"), before, sizeof before);
    game_set(game, man, "clips", wits_integer(3));
#ifndef _WIN32 /* where an open file cannot be replaced */
    FILE *held = fopen(path, "rb");
    assert_int_equal(wits_save_file(game->ai, path), WITS_OK);
    assert_int_equal(first_bytes(held, after, sizeof after), length);
    assert_memory_equal(before, after, (size_t)length);
#endif
    assert_int_equal(wits_save_file(game->ai, path), WITS_OK);
    first_bytes(fopen(path, "rb"), after, sizeof after);
    assert_memory_not_equal(before, after, (size_t)length);
    game_set(game, man, "clips", wits_integer(0));
    assert_int_equal(wits_load_file(game->ai, path), WITS_OK);
    assert_int_equal(game_fact(game, man, "clips").as.integer, 3);
    game_end(game);
}

TEST(a_file_that_fails_is_named_with_the_cause)
{
    wits_id man;
    test_game *game = start_acting(&man);
    assert_int_equal(wits_save_file(game->ai, folder_path(&game->folder, "no/slot.sav")), WITS_FILE_ERROR);
    assert_contains(wits_last_error(game->ai), "slot.sav: the save cannot be written");
    assert_int_equal(wits_load_file(game->ai, folder_path(&game->folder, "lost.sav")), WITS_FILE_ERROR);
    assert_contains(wits_last_error(game->ai), "lost.sav: the save cannot be read");
    assert_int_equal(wits_load_file(game->ai, folder_path(&game->folder, "main.lua")), WITS_DAMAGED);
    assert_contains(wits_last_error(game->ai), "main.lua: this file is not a Wits save");
    game_end(game);
}

static double usual_after_keeping(double number, size_t *length)
{
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    archive out = archive_for_writing(&memory);
    wits_serialize_usually(&out, 25, &number, 1, 0.01, 10);
    wits_serialize_end(&out);
    *length = out.length - 1;
    archive in = archive_for_reading(&memory, archive_contents(&out));
    number = 5;
    wits_serialize_usually(&in, 25, &number, 1, 0.01, 10);
    wits_archive_dispose(&out);
    wits_heap_dispose(&memory);
    return archive_is_ok(&in) ? number : -1;
}

TEST(a_rate_that_a_save_lacks_is_the_usual_one)
{
    size_t length;
    assert_true(usual_after_keeping(1, &length) == 1 && length == 0);
    assert_true(usual_after_keeping(0.25, &length) == 0.25);
    assert_true(usual_after_keeping(11, &length) == -1);
    assert_true(usual_after_keeping(NAN, &length) == -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(facts_and_a_running_action_are_matched_by_name_whatever_their_order),
        cmocka_unit_test(what_the_scripts_no_longer_have_is_dropped_and_reported),
        cmocka_unit_test(a_save_that_the_runtime_cannot_hold_is_refused_with_the_cause),
        cmocka_unit_test(a_command_that_the_game_has_forgotten_is_given_again_under_its_id),
        cmocka_unit_test(saving_to_a_file_never_writes_into_the_old_one),
        cmocka_unit_test(a_file_that_fails_is_named_with_the_cause),
        cmocka_unit_test(a_rate_that_a_save_lacks_is_the_usual_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
