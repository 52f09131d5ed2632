/* Saves, of a runtime and of a grid. An input is a save whose length and checksum may be wrong. */
#include "fuzz/fields.h"
#include "record/tampering.h"

#include <wits/grid.h>

#include <stdlib.h>

/* A monkey's setting decides its budgets, and whether time is in turns. */
enum {
    TIGHT = 1,
    ROOMY = 2,
    IN_TURNS = 4
};

static wits_grid *make_grid(void)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = config.height = 9;
    wits_grid *grid = wits_grid_create(&config, NULL);
    for (int y = 0; y < config.height; y++)
        wits_grid_set_terrain(grid, wits_cell_of(4, y), y == 4 ? WITS_TERRAIN_CLOSED_DOOR : WITS_TERRAIN_WALL);
    return grid;
}

static bool try_grid(const uint8_t *bytes, size_t length)
{
    monkey ape;
    wits_grid *grid = make_grid();
    bool is_taken = wits_grid_load(grid, bytes, length) == WITS_OK;
    if (is_taken) {
        assert_true(monkey_start_with(&ape, ROOMY, NULL, every_kind_script()));
        wits_grid_sync(grid, ape.ai);
        assert_true(wits_grid_path_cost(grid, wits_vec(1, 1, 0), wits_vec(7, 7, 0)) >= 0);
        assert_true(wits_grid_light_at(grid, wits_vec(2, 2, 0)) >= 0);
        monkey_end(&ape);
    }
    wits_grid_destroy(grid);
    return is_taken;
}

/* All have one seed, since a save of another makes the scripts run again. Each starts with the mind of a monkey that
 * has made its objects, or else makes them. */
static void start(monkey *ape, uint64_t setting, bool has_begun)
{
    static monkey model;
    if (!model.mind.has_begun) {
        assert_true(monkey_start_with(&model, ROOMY, NULL, every_kind_script()));
        monkey_step(&model);
        monkey_end(&model);
    }
    model.setting = setting;
    assert_true(monkey_copy(ape, &model, ROOMY));
    ape->mind.has_begun = has_begun;
    if (!has_begun)
        memset(ape->mind.objects, 0, sizeof ape->mind.objects);
}

static wits_status try_runtime(const uint8_t *bytes, size_t length, uint64_t setting)
{
    monkey ape;
    start(&ape, setting, true);
    wits_status status = try_save(&ape, bytes, length);
    monkey_end(&ape);
    return status;
}

static bool try_any_save(const uint8_t *bytes, size_t length)
{
    uint8_t *sealed = malloc(length + !length);
    assert_non_null(sealed);
    seal_save(memcpy(sealed, bytes, length), length);
    bool is_taken;
    if (length >= 8 && memcmp(bytes, "WITSGRID", 8) == 0) {
        is_taken = try_grid(sealed, length);
    } else {
        wits_status status = try_runtime(sealed, length, length % 2 ? TIGHT : ROOMY);
        is_taken = (status == WITS_INVALID ? try_runtime(sealed, length, IN_TURNS) : status) == WITS_OK;
    }
    free(sealed);
    return is_taken;
}

static void sow_saves(take_seed_fn take, void *user)
{
    static const uint64_t settings[] = {TIGHT, ROOMY, IN_TURNS};
    const void *bytes;
    size_t length;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        monkey ape;
        start(&ape, settings[i], false);
        for (int step = 1; step <= 120; step++) {
            monkey_step(&ape);
            if (step % 30 != 10)
                continue;
            wits_remove(ape.ai, ape.mind.objects[MONKEY_OBJECTS - 1]); /* so that a slot is free */
            assert_int_equal(wits_save(ape.ai, &bytes, &length), WITS_OK);
            take(user, bytes, length);
        }
        monkey_end(&ape);
    }
    wits_grid *grid = make_grid();
    wits_light lamp = wits_default_light();
    uint32_t number;
    lamp.position = wits_vec(2, 2, 2);
    assert_int_equal(wits_grid_add_light(grid, &lamp, &number), WITS_OK);
    assert_int_equal(wits_grid_save(grid, &bytes, &length), WITS_OK);
    take(user, bytes, length);
    wits_grid_destroy(grid);
}

static void bend_whole_save(random_stream *dice, draft *input)
{
    bend_save(dice, input, 0, input->length);
}

const harness save_harness = {"saves", try_any_save, sow_saves, bend_whole_save};
