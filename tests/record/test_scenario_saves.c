/* Saving, loading, recording and rewinding every example scenario, against the same run without any of that.
 *
 * Given arguments, this program is the new process that loads a snapshot and plays on. */
#define _POSIX_C_SOURCE 200809L
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "record/trace.h"
#include "rewind/rewind.h"
#include "rewind/snapshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TICKS = 3000, /* of a run */
    FUTURE = 300,      /* ticks that are compared after a load */
    NEW_PROCESSES = 6,
    LOADS_IN_PLACE = 40
};

static const char *this_program;

typedef struct straight_run {
    int ticks;
    uint64_t hashes[MOST_TICKS + FUTURE]; /* of each tick's events */
} straight_run;

static straight_run straight;

static void play_straight(const char *example, uint64_t seed)
{
    game *play = trace_start(example, seed);
    straight.ticks = MOST_TICKS;
    for (int tick = 0; tick < straight.ticks + FUTURE; tick++) {
        straight.hashes[tick] = trace_step(TRACE_START, play);
        if (game_is_over(play) && tick < straight.ticks)
            straight.ticks = tick;
    }
    game_destroy(play);
}

static void step_as_straight(game *play, const char *example)
{
    int tick = (int)play->tick;
    if (trace_step(TRACE_START, play) != straight.hashes[tick])
        fail_msg("%s: tick %d has other events", example, tick + 1);
}

static int play_on_from(const char *example, const char *path)
{
    static char snapshot[16 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(snapshot, 1, sizeof snapshot, file) : 0;
    game *play = trace_start(example, 987654321);
    bool is_loaded = file && fclose(file) == 0 && snapshot_restore(play, snapshot, size);
    for (int i = 0; is_loaded && i < FUTURE; i++)
        printf("%" PRIu64 "\n", trace_step(TRACE_START, play));
    game_destroy(play);
    return !is_loaded;
}

/* What runs a program for another processor. Wine needs no help to start a child. */
static const char *emulator(void)
{
#ifdef _WIN32
    return "";
#else
    const char *wrapper = getenv("MESON_EXE_WRAPPER");
    return wrapper ? wrapper : "";
#endif
}

static void check_in_new_process(scratch_folder *folder, const char *example, game *play)
{
    size_t size;
    void *snapshot = snapshot_take(play, &size);
    assert_non_null(snapshot);
    folder_write_bytes(folder, "snapshot", snapshot, size);
    free(snapshot);
    char line[2048];
    snprintf(line, sizeof line, "%s%s%s %s \"%s\"", emulator(), *emulator() ? " " : "", this_program, example,
             folder_path(folder, "snapshot"));
    FILE *output = popen(line, "r"); /* NOLINT(cert-env33-c) */
    assert_non_null(output);
    for (int tick = (int)play->tick; tick < play->tick + FUTURE; tick++)
        if (!fgets(line, sizeof line, output) || strtoull(line, NULL, 10) != straight.hashes[tick])
            fail_msg("%s: after a load at tick %d, tick %d has other events", example, (int)play->tick, tick + 1);
    assert_int_equal(pclose(output), 0);
}

/* One random tick in each of `count` equal stretches of the run. */
static int random_tick(uint64_t *dice, int index, int count)
{
    int stretch = straight.ticks / count > 0 ? straight.ticks / count : 1;
    *dice = *dice * UINT64_C(6364136223846793005) + 1;
    return index * stretch + (int)(*dice >> 33) % stretch;
}

static void check_loads_in_new_processes(const char *example, uint64_t seed)
{
    scratch_folder folder;
    folder_create(&folder);
    uint64_t dice = seed;
    game *play = trace_start(example, seed);
    for (int i = 0; i < NEW_PROCESSES; i++) {
        for (int tick = random_tick(&dice, i, NEW_PROCESSES); play->tick < tick;)
            step_as_straight(play, example);
        check_in_new_process(&folder, example, play);
    }
    game_destroy(play);
    folder_delete(&folder);
}

static uint64_t explanations_of(game *play)
{
    uint64_t hash = TRACE_START;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        if (each->life == BODY_GONE || !each->is_agent)
            continue;
        wits_table *tables[] = {wits_describe(play->ai, each->id), wits_history(play->ai, each->id)};
        for (int i = 0; i < 2; wits_table_release(tables[i++]))
            hash = trace_value(hash, wits_nested(tables[i]));
    }
    wits_table *director = wits_describe_director(play->ai);
    hash = trace_value(hash, wits_nested(director));
    wits_table_release(director);
    return hash;
}

static void load_in_place(game *play)
{
    const void *bytes;
    size_t length;
    size_t first_length;
    uint64_t explanations = explanations_of(play);
    assert_int_equal(wits_save(play->ai, &bytes, &first_length), WITS_OK);
    void *first = memcpy(malloc(first_length), bytes, first_length);
    if (wits_load(play->ai, first, first_length) != WITS_OK)
        fail_msg("%s", wits_last_error(play->ai));
    assert_int_equal(wits_save(play->ai, &bytes, &length), WITS_OK);
    assert_int_equal(length, first_length);
    assert_true(memcmp(bytes, first, length) == 0);
    assert_true(explanations_of(play) == explanations);
    free(first);
}

/* Whatever a load lost would be lost for the rest of the run. */
static void check_loads_in_place(const char *example, uint64_t seed)
{
    uint64_t dice = ~seed;
    game *play = trace_start(example, seed);
    for (int i = 0; i < LOADS_IN_PLACE; i++) {
        for (int tick = random_tick(&dice, i, LOADS_IN_PLACE); play->tick < tick;)
            step_as_straight(play, example);
        load_in_place(play);
    }
    while (play->tick < straight.ticks + FUTURE)
        step_as_straight(play, example);
    game_destroy(play);
}

static wits_replay *open_replay(wits_recorder *recorder, const char *scripts)
{
    wits_replay_config config = wits_default_replay_config();
    wits_error error;
    config.scripts = scripts;
    assert_int_equal(wits_recorder_bytes(recorder, &config.bytes, &config.length), WITS_OK);
    wits_replay *replay = wits_replay_open(&config, &error);
    if (!replay)
        fail_msg("%s", error.message);
    return replay;
}

static void assert_faithful(wits_replay *replay)
{
    if (wits_replay_state(replay) == WITS_REPLAY_FAITHFUL)
        return;
    const wits_table *difference = wits_to_table(wits_table_get(wits_replay_describe(replay), "difference"));
    fail_msg("%s", wits_to_string(wits_table_get(difference, "text"), "it does not say why"));
}

static uint64_t history_of(wits_runtime *ai, wits_id agent)
{
    wits_table *history = wits_history(ai, agent);
    assert_true(wits_table_count(history) > 0);
    uint64_t hash = trace_value(TRACE_START, wits_nested(history));
    wits_table_release(history);
    return hash;
}

/* Under the scenario's own scripts as the edited ones, so that both reruns have to keep step. */
static void check_recording(const char *example, uint64_t seed)
{
    game *play = trace_start(example, seed);
    wits_recorder_config def = wits_default_recorder_config();
    wits_recorder *recorder = wits_record(play->ai, &def);
    uint64_t played = TRACE_START;
    uint64_t halfway = 0;
    double halfway_time = 0;
    wits_id someone = WITS_NONE;
    while (play->tick < straight.ticks) {
        step_as_straight(play, example);
        for (int i = 0; i < play->events.count; i++) {
            played = trace_event(played, play->ai, play->events.items[i]);
            if (!halfway && play->events.items[i]->type == WITS_EVENT_PLAN)
                someone = play->events.items[i]->agent;
        }
        if (!halfway && play->tick >= straight.ticks / 2 && wits_exists(play->ai, someone)) {
            halfway = history_of(play->ai, someone);
            halfway_time = wits_time(play->ai);
        }
    }
    wits_replay *replay = open_replay(recorder, play->scripts);
    uint64_t replayed = TRACE_START;
    while (wits_replay_step(replay))
        for (const wits_event *event; (event = wits_replay_next_event(replay));)
            replayed = trace_event(replayed, play->ai, event);
    assert_faithful(replay);
    assert_true(replayed == played);
    assert_int_equal(wits_replay_seek(replay, halfway_time), WITS_OK);
    assert_faithful(replay);
    assert_true(history_of(wits_replay_runtime(replay), someone) == halfway);
    wits_replay_close(replay);
    game_destroy(play);
}

static void check_rewinding(const char *example, uint64_t seed)
{
    game *play = trace_start(example, seed);
    rewinder *past = rewinder_create(1e9);
    for (int pass = 0; pass < 2; pass++) {
        assert_true(rewinder_note(past, play));
        while (play->tick < straight.ticks / 2) {
            step_as_straight(play, example);
            assert_true(rewinder_note(past, play));
        }
        double wanted = play->time * 0.6;
        assert_true(rewinder_go_back(past, play, wanted));
        assert_true(play->time <= wanted + 1e-3 && play->time > wanted - 1.01);
        assert_near(wits_time(play->ai), play->time, 1e-6);
    }
    rewinder_destroy(past);
    game_destroy(play);
}

static void check_scenario(const char *example)
{
    for (uint64_t seed = 1; seed <= (uint64_t)test_rounds(); seed++) {
        play_straight(example, seed);
        check_loads_in_new_processes(example, seed);
        check_loads_in_place(example, seed);
        check_recording(example, seed);
        check_rewinding(example, seed);
    }
}

TEST(the_warehouse_has_one_future_whether_saved_recorded_or_rewound)
{
    check_scenario("examples/warehouse");
}

TEST(the_depot_has_one_future_whether_saved_recorded_or_rewound)
{
    check_scenario("examples/stealth");
}

TEST(the_horde_has_one_future_whether_saved_recorded_or_rewound)
{
    check_scenario("examples/horde");
}

TEST(the_dungeon_has_one_future_whether_saved_recorded_or_rewound)
{
    check_scenario("examples/dungeon");
}

TEST(the_boss_has_one_future_whether_saved_recorded_or_rewound)
{
    check_scenario("examples/boss");
}

int main(int count, char **words)
{
    if (count == 3)
        return play_on_from(words[1], words[2]);
    this_program = words[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_warehouse_has_one_future_whether_saved_recorded_or_rewound),
        cmocka_unit_test(the_depot_has_one_future_whether_saved_recorded_or_rewound),
        cmocka_unit_test(the_horde_has_one_future_whether_saved_recorded_or_rewound),
        cmocka_unit_test(the_dungeon_has_one_future_whether_saved_recorded_or_rewound),
        cmocka_unit_test(the_boss_has_one_future_whether_saved_recorded_or_rewound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
