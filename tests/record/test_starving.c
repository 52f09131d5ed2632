/* Every allocation of a save, a load, a recording and a replay fails in turn. */
#include "helpers/game.h"
#include "record/monkey.h"

#include "runtime/runtime.h"

#include <stdlib.h>

static long allowed = -1; /* before the one that is refused */
static long live;
static uint64_t odds, dice; /* one in so many is refused as well */

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user, (void)old_size;
    if (new_size == 0) {
        live -= block != NULL;
        free(block);
        return NULL;
    }
    if ((allowed >= 0 && allowed-- == 0) || (odds > 0 && hash_mix(++dice) % odds == 0))
        return NULL;
    live += block == NULL;
    return realloc(block, new_size);
}

/* Whether the turn came; once it does not, every allocation has had one. */
static bool was_refused(void)
{
    bool met = allowed < 0;
    allowed = -1;
    return met;
}

/* Under AddressSanitizer the heap keeps no blocks, so there are thousands of allocations, and past the first hundreds
 * only some have a turn. With WITS_ROUNDS set all do, which takes minutes. */
static long after(long turn)
{
    return turn + 1 + (getenv("WITS_ROUNDS") || turn < 400 ? 0 : turn / 40);
}

static void play(monkey *ape, int steps)
{
    for (int i = 0; i < steps; i++)
        monkey_step(ape);
}

static uint64_t state_of(wits_runtime *ai)
{
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(ai, &bytes, &length), WITS_OK);
    return hash_bytes(bytes, length);
}

/* The heap keeps freed blocks, so each round has a new runtime. */
TEST(a_load_or_a_save_without_memory_changes_nothing_and_leaks_nothing)
{
    monkey model;
    const void *bytes;
    size_t length;
    int failures = 0;
    assert_true(monkey_start(&model, 3, NULL));
    play(&model, 25);
    uint64_t saved = state_of(model.ai);
    assert_int_equal(wits_save(model.ai, &bytes, &length), WITS_OK);
    model.allocate = allocate;
    for (long turn = 0, more = true; more; turn = after(turn)) {
        monkey ape;
        const void *again;
        size_t size;
        assert_true(monkey_copy(&ape, &model, 3));
        uint64_t empty = state_of(ape.ai);
        ape.ai->memory.spare_size = 0; /* or the whole load may fit in what the heap already has */
        allowed = turn;
        wits_status loading = wits_load(ape.ai, bytes, length);
        wits_status saving = wits_save(ape.ai, &again, &size);
        more = was_refused();
        assert_true(loading == WITS_OK || loading == WITS_OUT_OF_MEMORY);
        assert_true(saving == WITS_OK || saving == WITS_OUT_OF_MEMORY);
        assert_true(state_of(ape.ai) == (loading == WITS_OK ? saved : empty));
        failures += loading != WITS_OK;
        play(&ape, 2);
        monkey_end(&ape);
        assert_int_equal(live, 0);
    }
    assert_true(failures > 0);
    monkey_end(&model);
}

TEST(a_recording_or_a_replay_without_memory_fails_cleanly)
{
    for (long turn = 0, more = true; more; turn = after(turn)) {
        monkey ape;
        assert_true(monkey_start(&ape, 2, allocate));
        wits_recorder_config def = wits_default_recorder_config();
        wits_replay_config config = wits_default_replay_config();
        config.allocate = allocate;
        allowed = turn;
        wits_recorder *recorder = wits_record(ape.ai, &def);
        play(&ape, 4);
        bool is_recorded = recorder && wits_recorder_bytes(recorder, &config.bytes, &config.length) == WITS_OK;
        wits_replay *replay = is_recorded ? wits_replay_open(&config, NULL) : NULL;
        while (replay && wits_replay_step(replay))
            continue;
        more = was_refused();
        assert_true(more || (replay && wits_replay_state(replay) == WITS_REPLAY_FAITHFUL));
        if (replay)
            wits_table_release(wits_replay_trace(replay, WITS_NONE, "go_to.run", 0, INFINITY));
        wits_replay_close(replay);
        play(&ape, 2);
        monkey_end(&ape);
        assert_int_equal(live, 0);
    }
}

TEST(a_gradual_snapshot_without_memory_ends_its_recording_and_leaks_nothing)
{
    bool more = true;
    for (long turn = 0; more; turn = after(turn + turn / 8)) {
        monkey ape;
        assert_true(monkey_start_with(&ape, 2, allocate, every_kind_script()));
        play(&ape, 20);
        wits_recorder_config def = wits_default_recorder_config();
        def.snapshot_every = 1e-3;
        ape.ai->snapshot.step_bytes = 1000;
        wits_recorder *recorder = wits_record(ape.ai, &def);
        allowed = turn;
        wits_tick(ape.ai, 0.1);
        bool was_begun = ape.ai->snapshot.recorder != NULL;
        for (int i = 0; i < 30; i++)
            wits_tick(ape.ai, 0.1);
        more = was_refused();
        wits_status status = wits_recorder_stop(recorder);
        assert_true(more ? status == WITS_OK || status == WITS_OUT_OF_MEMORY : was_begun && status == WITS_OK);
        monkey_end(&ape);
        assert_int_equal(live, 0);
    }
}

/* Refusals at random meet each other, and states that no short game reaches. A load checks every field of a save. */
TEST(a_long_game_that_is_short_of_memory_keeps_a_sound_state)
{
    uint32_t refusals = 0;
    for (uint64_t seed = 1; seed <= 6 * (uint64_t)test_rounds(); seed++) {
        monkey ape;
        assert_true(monkey_start(&ape, seed, allocate));
        dice = seed << 32;
        for (uint64_t stretch = 0; stretch < 6; stretch++) {
            uint64_t rarity = UINT64_C(1) << 2 * ((seed + stretch) % 6);
            const void *bytes;
            size_t length;
            odds = rarity;
            play(&ape, 60);
            odds = 0;
            assert_int_equal(wits_save(ape.ai, &bytes, &length), WITS_OK);
            if (wits_load(ape.ai, bytes, length) != WITS_OK)
                fail_msg("seed %d, one in %d: %s", (int)seed, (int)rarity, wits_last_error(ape.ai));
        }
        refusals += ape.ai->memory.refusals;
        monkey_end(&ape);
        assert_int_equal(live, 0);
    }
    assert_true(refusals > 0);
}

TEST(a_replay_that_seeks_again_and_again_does_not_grow)
{
    monkey ape;
    double held[2];
    wits_recorder_config recording = wits_default_recorder_config();
    wits_replay_config config = wits_default_replay_config();
    assert_true(monkey_start_with(&ape, 2, NULL, every_kind_script()));
    wits_recorder *recorder = wits_record(ape.ai, &recording);
    wits_tick(ape.ai, 1); /* with nobody in it, so that Lua makes no garbage */
    assert_int_equal(wits_recorder_bytes(recorder, &config.bytes, &config.length), WITS_OK);
    wits_replay *replay = wits_replay_open(&config, NULL);
    assert_non_null(replay);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 10; i++)
            assert_int_equal(wits_replay_seek(replay, i % 2 ? 0 : INFINITY), WITS_OK);
        wits_table *figures = wits_statistics(wits_replay_runtime(replay));
        held[round] = number_at(figures, "memory");
        wits_table_release(figures);
    }
    assert_true(held[0] == held[1]);
    wits_replay_close(replay);
    monkey_end(&ape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_or_a_save_without_memory_changes_nothing_and_leaks_nothing),
        cmocka_unit_test(a_recording_or_a_replay_without_memory_fails_cleanly),
        cmocka_unit_test(a_gradual_snapshot_without_memory_ends_its_recording_and_leaks_nothing),
        cmocka_unit_test(a_long_game_that_is_short_of_memory_keeps_a_sound_state),
        cmocka_unit_test(a_replay_that_seeks_again_and_again_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
