/* Saves and recordings of every example, as files that one platform writes and another reads.
 *
 * `write FOLDER` and `read FOLDER` each do one half. With no arguments it does both, in a scratch folder. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "record/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static scratch_folder folder;

/* The names are not ASCII, to try the paths of saves and recordings as well. */
static const char *file_of(const char *example, const char *ending)
{
    char name[64];
    snprintf(name, sizeof name, "%s 兵士.%s", strchr(example, '/') + 1, ending);
    return folder_path(&folder, name);
}

static const char *hashes_of(const char *example)
{
    return folder_path(&folder, strchr(example, '/') + 1);
}

/* A save has one such stretch before it, and one after. */
static uint64_t play_on(game *play)
{
    int ticks = play->rules->turns ? 60 : 600;
    uint64_t hash = TRACE_START;
    for (int tick = 0; tick < ticks; tick++)
        hash = trace_step(hash, play);
    assert_true(hash != TRACE_START);
    return hash;
}

/* The rerun has to stay faithful to the recording, whose events are hashed. */
static uint64_t replay_out(const char *example)
{
    wits_replay_config config = wits_default_replay_config();
    config.path = file_of(example, "recording");
    wits_error error;
    wits_replay *replay = wits_replay_open(&config, &error);
    if (!replay)
        fail_msg("%s", error.message);
    uint64_t hash = TRACE_START;
    int steps = 0;
    for (; wits_replay_step(replay); steps++) {
        assert_int_equal(wits_replay_state(replay), WITS_REPLAY_FAITHFUL);
        for (const wits_event *event; (event = wits_replay_next_event(replay));)
            hash = trace_event(hash, wits_replay_runtime(replay), event);
    }
    assert_true(steps > 100);
    wits_replay_close(replay);
    return hash;
}

TEST(each_example_is_saved_and_recorded)
{
    for (const char *const *example = trace_scenarios; *example; example++) {
        game *play = trace_start(*example, 1);
        wits_recorder_config def = wits_default_recorder_config();
        def.path = file_of(*example, "recording");
        wits_recorder *recorder = wits_record(play->ai, &def);
        assert_non_null(recorder);
        play_on(play);
        assert_int_equal(wits_save_file(play->ai, file_of(*example, "save")), WITS_OK);
        uint64_t future = play_on(play);
        assert_int_equal(wits_recorder_stop(recorder), WITS_OK);
        game_destroy(play);

        char hashes[64];
        snprintf(hashes, sizeof hashes, "%" PRIu64 " %" PRIu64, future, replay_out(*example));
        folder_write(&folder, strchr(*example, '/') + 1, hashes);
    }
}

TEST(each_save_has_the_same_future_and_each_recording_replays)
{
    for (const char *const *example = trace_scenarios; *example; example++) {
        char hashes[64];
        FILE *file = fopen(hashes_of(*example), "rb");
        assert_true(file && fgets(hashes, sizeof hashes, file));
        fclose(file);

        /* The bodies are the game's, and are brought to the same moment. The runtime is then put far from it. */
        game *play = trace_start(*example, 1);
        play_on(play);
        assert_int_equal(wits_tick(play->ai, 30), WITS_OK);
        if (wits_load_file(play->ai, file_of(*example, "save")) != WITS_OK)
            fail_msg("%s", wits_last_error(play->ai));
        char *rest;
        if (play_on(play) != strtoull(hashes, &rest, 10))
            fail_msg("%s has another future after the load", *example);
        game_destroy(play);
        if (replay_out(*example) != strtoull(rest, NULL, 10))
            fail_msg("%s replays with other events", *example);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest writing[] = {cmocka_unit_test(each_example_is_saved_and_recorded)};
    const struct CMUnitTest reading[] = {cmocka_unit_test(each_save_has_the_same_future_and_each_recording_replays)};
    if (argc == 3) {
        snprintf(folder.path, sizeof folder.path, "%s", argv[2]);
        return strcmp(argv[1], "write") == 0 ? cmocka_run_group_tests(writing, NULL, NULL)
                                             : cmocka_run_group_tests(reading, NULL, NULL);
    }
    const struct CMUnitTest both[] = {writing[0], reading[0]};
    folder_create(&folder);
    int failures = cmocka_run_group_tests(both, NULL, NULL);
    folder_delete(&folder);
    return failures;
}
