/* A save and a recording of each format, which every later release has to open. Their files are never changed.
 *
 * `test_released FOLDER` writes those of the present format, and prints their row for the table here. */
#include "helpers/game.h"
#include "record/monkey.h"
#include "record/trace_hash.h"
#include "replay/comparing.h"

#include <wits/grid.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct specimen {
    const char *folder;
    int steps, events, objects;
    uint64_t trace;     /* of each event's type, time, agent and name */
    uint64_t histories; /* of the decisions in its save, as the release that wrote it gave them */
    long bytes_spared;  /* from its save, by fields that are written more compactly today */
} specimen;

static const specimen specimens[] = {
    {"tests/record/released/1", 147, 407, 26, UINT64_C(0x66E5BAA17508A89F), UINT64_C(0xA861E3AC2F0D0629), 6000},
};

static const char *path_of(const specimen *kept, const char *name)
{
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s", kept->folder, name);
    return path;
}

static wits_replay *play_through(const specimen *kept, specimen *found)
{
    wits_error error;
    wits_replay_config config = wits_default_replay_config();
    config.path = path_of(kept, "game.wits");
    wits_replay *replay = wits_replay_open(&config, &error);
    if (!replay)
        fail_msg("%s", error.message);
    *found = (specimen){.trace = TRACE_START};
    for (; wits_replay_step(replay); found->steps++) {
        for (const wits_event *event; (event = wits_replay_next_event(replay)); found->events++) {
            const wits_value parts[] = {wits_integer(event->type), wits_number(event->time),
                                        wits_reference(event->agent), wits_string(event->name ? event->name : "")};
            for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
                found->trace = trace_value(found->trace, parts[i]);
        }
    }
    return replay;
}

static int count_objects(wits_runtime *ai)
{
    wits_table *listed = wits_list_objects(ai);
    int count = (int)wits_table_count(listed);
    wits_table_release(listed);
    return count;
}

TEST(a_released_recording_gives_all_its_events)
{
    for (size_t i = 0; i < sizeof specimens / sizeof *specimens; i++) {
        specimen found;
        wits_replay *replay = play_through(&specimens[i], &found);
        assert_int_equal(found.steps, specimens[i].steps);
        assert_int_equal(found.events, specimens[i].events);
        assert_true(found.trace == specimens[i].trace);
        assert_int_equal(wits_replay_seek(replay, INFINITY), WITS_OK);
        wits_replay_close(replay);
    }
}

TEST(a_reworded_message_does_not_send_a_replay_astray)
{
    wits_event was = {.type = WITS_EVENT_ACTION_STOP, .reason = "interrupted", .message = "as it was released"};
    wits_event now = was;
    wits_event *produced = &now;
    recorded_step taken = {.events = {.items = &was, .count = 1}};
    rerun run = {.produced.events = {.items = &produced, .count = 1}};
    parting found;
    now.message = "in other words";
    assert_false(wits_compare_exactly(&taken, &run, &found));
    now.reason = "failed";
    assert_true(wits_compare_exactly(&taken, &run, &found));
}

/* Gives whether the load took the scripts for changed. */
static bool load_save(wits_runtime *ai, const specimen *kept)
{
    if (wits_load_file(ai, path_of(kept, "game.sav")) != WITS_OK)
        fail_msg("%s", wits_last_error(ai));
    assert_int_equal(count_objects(ai), kept->objects);
    wits_table *report = wits_load_report(ai);
    assert_int_equal(wits_table_count(table_at(report, "dropped").as.table), 0);
    bool scripts_changed = wits_to_boolean(table_at(report, "scripts_changed"), true);
    wits_table_release(report);
    return scripts_changed;
}

/* A field that was no longer read would be missing from a second save. Under changed scripts a load lets go of searches
 * and errors, so this borrows the runtime of a finished replay, which has the stock cast as it was released. */
TEST(a_released_save_loads_whole_under_its_own_scripts)
{
    for (size_t i = 0; i < sizeof specimens / sizeof *specimens; i++) {
        specimen found;
        const void *bytes;
        size_t length;
        wits_replay *replay = play_through(&specimens[i], &found);
        assert_int_equal(wits_replay_seek(replay, INFINITY), WITS_OK);
        wits_runtime *ai = wits_replay_runtime(replay);
        assert_false(load_save(ai, &specimens[i]));
        FILE *file = fopen(path_of(&specimens[i], "game.sav"), "rb");
        assert_true(file && fseek(file, 0, SEEK_END) == 0);
        assert_int_equal(wits_save(ai, &bytes, &length), WITS_OK);
        assert_true((long)length + specimens[i].bytes_spared >= ftell(file));
        fclose(file);
        wits_replay_close(replay);
    }
}

/* Sentences and labels are left out, since they may be reworded. */
static uint64_t trace_unworded(uint64_t hash, const wits_table *table)
{
    for (size_t i = 0; i < wits_table_count(table); i++) {
        const char *key = wits_to_string(wits_table_key(table, i), "");
        wits_value value = wits_table_value(table, i);
        if (value.type == WITS_TABLE)
            hash = trace_unworded(hash, value.as.table);
        else if (strcmp(key, "text") != 0 && !strstr(key, "_label"))
            hash = trace_value(hash, value);
    }
    return hash;
}

static uint64_t trace_histories(wits_runtime *ai)
{
    uint64_t hash = TRACE_START;
    wits_table *listed = wits_list_objects(ai);
    for (size_t i = 0; i < wits_table_count(listed); i++) {
        wits_table *history = wits_history(ai, wits_table_value(listed, i).as.id);
        hash = history ? trace_unworded(hash, history) : hash;
        wits_table_release(history);
    }
    wits_table_release(listed);
    return hash;
}

TEST(a_released_save_keeps_its_decisions_through_another_save)
{
    for (size_t i = 0; i < sizeof specimens / sizeof *specimens; i++) {
        const void *bytes;
        size_t length;
        wits_config config = wits_default_config();
        config.scripts = path_of(&specimens[i], "monkey.lua");
        wits_runtime *ai = wits_create(&config, NULL);
        assert_non_null(ai);
        load_save(ai, &specimens[i]);
        assert_int_equal(trace_histories(ai), specimens[i].histories);
        assert_int_equal(wits_save(ai, &bytes, &length), WITS_OK);
        assert_int_equal(wits_load(ai, bytes, length), WITS_OK);
        assert_int_equal(trace_histories(ai), specimens[i].histories);
        wits_destroy(ai);
    }
}

TEST(a_released_save_plays_on_under_the_present_stock_cast)
{
    for (size_t i = 0; i < sizeof specimens / sizeof *specimens; i++) {
        wits_config config = wits_default_config();
        config.scripts = path_of(&specimens[i], "monkey.lua");
        wits_runtime *ai = wits_create(&config, NULL);
        assert_non_null(ai);
        load_save(ai, &specimens[i]);
        int plans = 0;
        for (int tick = 0; tick < 100; tick++) {
            assert_int_equal(wits_tick(ai, 0.1), WITS_OK);
            for (const wits_event *event; (event = wits_next_event(ai));)
                plans += event->type == WITS_EVENT_PLAN;
        }
        assert_true(plans > 0);
        wits_destroy(ai);
    }
}

static wits_grid *make_grid(void)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = WITS_TERRAIN_LOCKED_DOOR + 1;
    config.height = 3;
    return wits_grid_create(&config, NULL);
}

/* Its middle row has each terrain. Of its two lights the first is off. */
static void write_grid(const char *path)
{
    wits_grid *grid = make_grid();
    wits_light lamp = wits_default_light();
    uint32_t numbers[2];
    const void *bytes;
    size_t length;
    lamp.position = wits_vec(0.5, 0.5, 2);
    lamp.brightness = 0.5;
    for (int x = 0; x <= WITS_TERRAIN_LOCKED_DOOR; x++)
        wits_grid_set_terrain(grid, wits_cell_of(x, 1), (wits_terrain)x);
    for (int i = 0; i < 2; i++)
        assert_int_equal(wits_grid_add_light(grid, &lamp, &numbers[i]), WITS_OK);
    wits_grid_switch_light(grid, numbers[0], false);
    wits_grid_set_ambient_light(grid, 0.25);
    assert_int_equal(wits_grid_save(grid, &bytes, &length), WITS_OK);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    wits_grid_destroy(grid);
}

TEST(a_released_grid_has_its_terrain_and_its_lights)
{
    for (size_t i = 0; i < sizeof specimens / sizeof *specimens; i++) {
        char bytes[1024];
        wits_grid *grid = make_grid();
        FILE *file = fopen(path_of(&specimens[i], "grid.sav"), "rb");
        assert_non_null(file);
        assert_int_equal(wits_grid_load(grid, bytes, fread(bytes, 1, sizeof bytes, file)), WITS_OK);
        fclose(file);
        for (int x = 0; x <= WITS_TERRAIN_LOCKED_DOOR; x++)
            assert_int_equal(wits_grid_terrain(grid, wits_cell_of(x, 1)), x);
        assert_true(!wits_grid_light_is_on(grid, 1) && wits_grid_light_is_on(grid, 2));
        assert_near(wits_grid_light_at(grid, wits_vec(0.5, 0.5, 0)), 0.75, 1e-6);
        wits_grid_destroy(grid);
    }
}

static int write_specimen(const char *folder, uint64_t seed)
{
    specimen made = {.folder = folder};
    monkey ape;
    assert_true(monkey_start(&ape, seed, NULL));
    wits_recorder_config def = wits_default_recorder_config();
    def.path = path_of(&made, "game.wits");
    wits_recorder *recorder = wits_record(ape.ai, &def);
    for (int i = 0; i < 150 || ape.mind.is_broken; i++)
        monkey_step(&ape);
    assert_true(recorder && wits_recorder_stop(recorder) == WITS_OK);
    assert_int_equal(wits_save_file(ape.ai, path_of(&made, "game.sav")), WITS_OK);
    FILE *rules = fopen(path_of(&made, "monkey.lua"), "wb");
    assert_true(rules && fputs(monkey_script(ape.mind.edition), rules) >= 0 && fclose(rules) == 0);
    write_grid(path_of(&made, "grid.sav"));
    specimen found;
    wits_replay_close(play_through(&made, &found));
    printf("{\"%s\", %d, %d, %d, UINT64_C(0x%016llX), UINT64_C(0x%016llX), 0},\n", folder, found.steps, found.events,
           count_objects(ape.ai), (unsigned long long)found.trace, (unsigned long long)trace_histories(ape.ai));
    monkey_end(&ape);
    return EXIT_SUCCESS;
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_recording_gives_all_its_events),
        cmocka_unit_test(a_reworded_message_does_not_send_a_replay_astray),
        cmocka_unit_test(a_released_save_loads_whole_under_its_own_scripts),
        cmocka_unit_test(a_released_save_keeps_its_decisions_through_another_save),
        cmocka_unit_test(a_released_save_plays_on_under_the_present_stock_cast),
        cmocka_unit_test(a_released_grid_has_its_terrain_and_its_lights),
    };
    return count > 1 ? write_specimen(words[1], 2) : cmocka_run_group_tests(tests, NULL, NULL);
}
