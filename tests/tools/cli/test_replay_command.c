/* `wits replay`, and `wits run --record`. */
#include "common/picture.h"
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "tools/cli/console.h"

#include <wits/replay.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct playtest {
    scratch_folder folder;
    char recording[1024], trace[1024];
} playtest;

static void record(playtest *held)
{
    folder_create(&held->folder);
    snprintf(held->recording, sizeof held->recording, "%s", folder_path(&held->folder, "fight.wits"));
    snprintf(held->trace, sizeof held->trace, "%s", folder_path(&held->folder, "run.jsonl"));
    printed told =
        WITS("run", "examples/warehouse", "--seconds", "25", "--record", held->recording, "--trace", held->trace);
    assert_int_equal(told.status, 0);
}

TEST(a_replay_is_verified_and_has_the_trace_and_the_reasons_of_the_run)
{
    playtest held;
    record(&held);
    const char *again = folder_path(&held.folder, "replay.jsonl");
    printed told = WITS("replay", held.recording, "--trace", again, "--story");
    assert_int_equal(told.status, 0);
    assert_contains(told.out, "Verified");
    assert_contains(told.out, "Cole       kill_enemy: ");
    assert_contains(told.out, "Cole       goes from ");
    char *traces[] = {console_read_file(held.trace), console_read_file(again)};
    assert_true(strlen(traces[0]) > 10000 && strcmp(traces[0], traces[1]) == 0);
    free(traces[0]);
    free(traces[1]);

    static char reasons[65536];
    told = WITS("run", "examples/warehouse", "--seconds", "25", "--why", "Cole", "--at", "13", "--json");
    snprintf(reasons, sizeof reasons, "%s", strstr(told.out, "\"history\""));
    assert_contains(reasons, "kill_enemy");
    assert_contains(WITS("replay", held.recording, "--why", "Cole", "--at", "13", "--json").out, reasons);
    folder_delete(&held.folder);
}

static int shut_doors_at(wits_replay *replay, double time)
{
    const void *picture;
    size_t length;
    unsigned char *light;
    assert_int_equal(wits_replay_seek(replay, time), WITS_OK);
    assert_true(wits_replay_attachment(replay, PICTURE_ATTACHMENT, &picture, &length));
    wits_grid *grid = picture_rebuild(picture, length, &light);
    assert_non_null(grid);
    int doors = 0;
    for (int32_t y = 0; y < wits_grid_height(grid); y++)
        for (int32_t x = 0; x < wits_grid_width(grid); x++)
            doors += wits_grid_terrain(grid, wits_cell_of(x, y)) == WITS_TERRAIN_CLOSED_DOOR;
    wits_grid_destroy(grid);
    free(light);
    return doors;
}

TEST(a_recording_carries_the_level_as_it_was_at_each_moment)
{
    playtest held;
    record(&held);
    char *level = console_read_file("examples/warehouse/warehouse.txt");
    int drawn = 0;
    for (const char *cell = level; *cell; cell++)
        drawn += *cell == '+';
    free(level);
    wits_replay_config config = wits_default_replay_config();
    config.path = held.recording;
    wits_replay *replay = wits_replay_open(&config, NULL);
    assert_int_equal(shut_doors_at(replay, 0.1), drawn);
    assert_true(shut_doors_at(replay, 24) < drawn);
    wits_replay_close(replay);
    folder_delete(&held.folder);
}

static void overwrite(char *place, const char *words)
{
    while (*words)
        *place++ = *words++;
}

/* `to` is as long as `from`. The edit is undone afterwards. */
static printed what_if(playtest *held, const char *scripts, const char *from, const char *to)
{
    char *script = console_read_file(folder_path(&held->folder, "ai/characters.lua"));
    char *place = strstr(script, from);
    assert_non_null(place);
    overwrite(place, to);
    folder_write(&held->folder, "ai/characters.lua", script);
    printed told = WITS("replay", held->recording, "--scripts", scripts);
    overwrite(place, from);
    folder_write(&held->folder, "ai/characters.lua", script);
    free(script);
    return told;
}

TEST(the_recorded_scripts_can_be_taken_out_edited_and_asked_what_if)
{
    playtest held;
    char scripts[1024];
    record(&held);
    snprintf(scripts, sizeof scripts, "%s", folder_path(&held.folder, "ai"));
    assert_int_equal(WITS("replay", held.recording, "--extract", scripts).status, 0);
    assert_contains(WITS("replay", held.recording, "--scripts", scripts).out, "No decision differs, up to the end");
    assert_int_equal(WITS("replay", held.recording, "--extract", scripts).status, 1);

    printed told = what_if(&held, scripts, "shoot = 1.5", "shoot = 9.5");
    assert_contains(told.out, "the cost of shoot was 1.5 and is now 9.5");
    assert_contains(told.out, "the recorded world no longer applies");
    told = what_if(&held, scripts, "pick_up_weapon = 1, ", "pick_up_weapon = 50,");
    assert_contains(told.out, "was 1 and is now 50");

    folder_write(&held.folder, "ai/characters.lua", "\nlocal = 1");
    told = WITS("replay", held.recording, "--scripts", scripts);
    assert_int_equal(told.status, 1);
    assert_contains(told.err, "characters.lua:2:");
    folder_delete(&held.folder);
}

TEST(a_sheet_is_recorded_extracted_and_read_anew_for_a_what_if)
{
    scratch_folder folder;
    char recording[1024];
    char scripts[1024];
    folder_create(&folder);
    folder_write(&folder, "level.txt", "#####\n#.g.#\n#####\n");
    folder_write(&folder, "scenario.lua",
                 "local game = require 'game' require 'game.common'\n"
                 "game.scenario { level = 'level.txt', seconds = 1, markers = { g = 'guard' } }\n"
                 "game.cast 'guard' { character = 'guard', body = 'human' }\n");
    folder_write(&folder, "ai/main.lua",
                 "local wits = require 'wits' wits.facts { done = false }\n"
                 "for _, row in ipairs(wits.data('data/costs.v2.csv', { name = 'string', cost = 'number' })) do\n"
                 "  wits.action(row.name) { cost = row.cost, effects = { done = true } } end\n"
                 "wits.goal 'job' { wants = { done = true } }\n"
                 "wits.character 'guard' { goals = { 'job' }, actions = { 'push', 'pull' } }\n");
    folder_write(&folder, "ai/data/costs.v2.csv", "name;cost\npush;1,5\npull;2\n");
    snprintf(recording, sizeof recording, "%s", folder_path(&folder, "run.wits"));
    snprintf(scripts, sizeof scripts, "%s", folder_path(&folder, "out"));
    assert_contains(WITS("run", folder.path, "--trace", folder_path(&folder, "ai/data/costs.v2.csv")).err,
                    "would overwrite the input");
    assert_int_equal(WITS("run", folder.path, "--record", recording).status, 0);
    assert_int_equal(remove(folder_path(&folder, "ai/data/costs.v2.csv")), 0);

    assert_contains(WITS("replay", recording, "--extract", scripts).out, "out/data/costs.v2.csv\n");
    assert_contains(WITS("replay", recording, "--scripts", scripts).out, "No decision differs");
    folder_write(&folder, "out/data/costs.v2.csv", "name;cost\npush;3\npull;2\n");
    assert_contains(WITS("replay", recording, "--scripts", scripts).out, "the cost of push was 1.5 and is now 3");
    folder_delete(&folder);
}

TEST(the_story_tells_of_a_goal_or_an_action_that_an_error_stops)
{
    scratch_folder folder;
    char recording[1024];
    folder_create(&folder);
    folder_write(&folder, "level.txt", "#####\n#.g.#\n#####\n");
    folder_write(&folder, "scenario.lua",
                 "local game = require 'game' require 'game.common'\n"
                 "game.scenario { level = 'level.txt', seconds = 1, markers = { g = 'guard' } }\n"
                 "game.cast 'guard' { character = 'guard', body = 'human' }\n");
    folder_write(&folder, "ai/main.lua",
                 "local wits = require 'wits' wits.facts { done = false }\n"
                 "wits.action 'push' { effects = { done = true }, run = function() error('stuck', 0) end }\n"
                 "wits.goal 'job' { wants = { done = true } }\n"
                 "wits.character 'guard' { goals = { 'job' }, actions = { 'push' } }\n");
    snprintf(recording, sizeof recording, "%s", folder_path(&folder, "run.wits"));
    assert_int_equal(WITS("run", folder.path, "--record", recording).status, 1);
    assert_contains(WITS("replay", recording, "--story").out, " push error: ");
    folder_delete(&folder);
}

TEST(a_file_that_is_no_recording_or_cannot_be_written_is_named)
{
    printed told = WITS("replay", "README.md");
    assert_int_equal(told.status, 1);
    assert_contains(told.err, "README.md: this file is not a Wits recording");
    assert_contains(WITS("replay", "lost.wits").err, "lost.wits");
    told = WITS("run", "examples/warehouse", "--record", "no/such/folder.wits");
    assert_int_equal(told.status, 1);
    assert_contains(told.err, "no/such/folder.wits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_is_verified_and_has_the_trace_and_the_reasons_of_the_run),
        cmocka_unit_test(a_recording_carries_the_level_as_it_was_at_each_moment),
        cmocka_unit_test(the_recorded_scripts_can_be_taken_out_edited_and_asked_what_if),
        cmocka_unit_test(a_sheet_is_recorded_extracted_and_read_anew_for_a_what_if),
        cmocka_unit_test(the_story_tells_of_a_goal_or_an_action_that_an_error_stops),
        cmocka_unit_test(a_file_that_is_no_recording_or_cannot_be_written_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
