/* Saves and recordings that are cut off, damaged, tampered with or too new. */
#include "helpers/game.h"
#include "record/tampering.h"
#include "support/hash.h"

#include <stdlib.h>

typedef struct blob {
    uint8_t *bytes;
    size_t length;
} blob;

/* In a block of just that size, so that a sanitizer sees any read past its end. */
static blob copy_of(const void *bytes, size_t length)
{
    return (blob){memcpy(calloc(length + !length, 1), bytes, length), length};
}

static blob save_of(monkey *ape)
{
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(ape->ai, &bytes, &length), WITS_OK);
    return copy_of(bytes, length);
}

static void play(monkey *ape, uint64_t seed, int steps)
{
    assert_true(monkey_start(ape, seed, NULL));
    for (int i = 0; i < steps; i++)
        monkey_step(ape);
}

static void assert_unchanged(monkey *ape, blob before)
{
    blob after = save_of(ape);
    assert_true(after.length == before.length && memcmp(after.bytes, before.bytes, before.length) == 0);
    free(after.bytes);
}

TEST(a_save_that_is_cut_off_or_has_any_byte_changed_is_refused_and_the_runtime_is_as_it_was)
{
    monkey ape;
    play(&ape, 2, 40);
    blob save = save_of(&ape);
    for (int i = 0; i < 20; i++)
        monkey_step(&ape);
    blob present = save_of(&ape);
    for (size_t length = 1; length < save.length; length += length < 64 ? 1 : 97) {
        blob part = copy_of(save.bytes, length);
        assert_int_equal(wits_load(ape.ai, part.bytes, length), WITS_DAMAGED);
        assert_contains(wits_last_error(ape.ai), "is cut off");
        free(part.bytes);
    }
    for (size_t at = 0; at < save.length; at += at < 64 ? 1 : 31) {
        save.bytes[at] ^= (uint8_t)(1U << at % 8);
        wits_status status = wits_load(ape.ai, save.bytes, save.length);
        assert_true(status == WITS_DAMAGED || (status == WITS_TOO_NEW && at >= 8 && at < 12));
        save.bytes[at] ^= (uint8_t)(1U << at % 8);
    }
    assert_contains(wits_last_error(ape.ai), "is damaged: its checksum does not match");
    assert_int_equal(wits_load(ape.ai, NULL, 0), WITS_DAMAGED);
    assert_contains(wits_last_error(ape.ai), "is empty");
    assert_int_equal(wits_load(ape.ai, "local wits = require 'wits' -- and so on", 40), WITS_DAMAGED);
    assert_contains(wits_last_error(ape.ai), "is not a Wits save");
    save.bytes[8] = 3;
    assert_int_equal(wits_load(ape.ai, save.bytes, save.length), WITS_TOO_NEW);
    assert_contains(wits_last_error(ape.ai), "is a save of format 3, from a later Wits: this one reads up to 2");
    assert_unchanged(&ape, present);
    free(save.bytes);
    free(present.bytes);
    monkey_end(&ape);
}

/* Changes a byte or two from `from` on, mostly by a little, which keeps the structure and bends the meaning. */
static void tamper(random_stream *dice, blob victim, size_t from)
{
    for (uint32_t left = 1 + random_below(dice, 3); left > 0; left--) {
        uint8_t *byte = &victim.bytes[from + random_below(dice, (uint32_t)(victim.length - from))];
        uint32_t how = random_below(dice, 4);
        uint32_t by = random_below(dice, 256);
        *byte = (uint8_t)(how == 0 ? by : how == 1 ? *byte ^ 1U << by % 8 : how == 2 ? *byte + 1U : *byte - 8U);
    }
}

TEST(a_save_that_is_wrong_under_a_right_checksum_is_refused_whole_or_is_safe_to_play_on_from)
{
    int loaded = 0;
    int refused = 0;
    for (int seed = 1; seed <= 3 * test_rounds(); seed++) {
        monkey ape;
        random_stream dice = random_start((uint64_t)seed, 0);
        play(&ape, (uint64_t)seed, 120);
        blob save = save_of(&ape);
        blob present = save_of(&ape);
        monkey_mind then = ape.mind;
        for (int i = 0; i < 300; i++) {
            blob bent = copy_of(save.bytes, save.length);
            tamper(&dice, bent, 28);
            seal_save(bent.bytes, bent.length);
            then.edition = ape.mind.edition;
            ape.mind = then;
            if (try_save(&ape, bent.bytes, bent.length) == WITS_OK) {
                free(present.bytes);
                present = save_of(&ape);
                loaded++;
            } else {
                assert_unchanged(&ape, present);
                refused++;
            }
            free(bent.bytes);
        }
        free(save.bytes);
        free(present.bytes);
        monkey_end(&ape);
    }
    assert_true(loaded > 100 && refused > 100);
}

static blob recording_of(uint64_t seed, int steps, double snapshot_every)
{
    monkey ape;
    const void *bytes;
    size_t length;
    play(&ape, seed, 30);
    wits_recorder_config def = wits_default_recorder_config();
    def.snapshot_every = snapshot_every;
    wits_recorder *recorder = wits_record(ape.ai, &def);
    for (int i = 0; i < steps; i++)
        monkey_step(&ape);
    assert_int_equal(wits_recorder_bytes(recorder, &bytes, &length), WITS_OK);
    blob recording = copy_of(bytes, length);
    monkey_end(&ape);
    return recording;
}

TEST(a_recording_that_is_wrong_under_right_checksums_is_safe_to_replay)
{
    int opened = 0;
    for (int seed = 1; seed <= 2 * test_rounds(); seed++) {
        random_stream dice = random_start((uint64_t)seed, 1);
        blob recording = recording_of((uint64_t)seed, 25, 1e9);
        for (int i = 0; i < 40; i++) {
            blob bent = copy_of(recording.bytes, recording.length);
            tamper(&dice, bent, i % 8 ? bent.length - 15000 : 12);
            seal_recording(bent.bytes, bent.length);
            opened += try_recording(bent.bytes, bent.length, NULL);
            free(bent.bytes);
        }
        free(recording.bytes);
    }
    assert_true(opened > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_that_is_cut_off_or_has_any_byte_changed_is_refused_and_the_runtime_is_as_it_was),
        cmocka_unit_test(a_save_that_is_wrong_under_a_right_checksum_is_refused_whole_or_is_safe_to_play_on_from),
        cmocka_unit_test(a_recording_that_is_wrong_under_right_checksums_is_safe_to_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
