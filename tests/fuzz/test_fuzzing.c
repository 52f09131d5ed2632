/* Each fuzzing harness on its seeds, and on a few changes to them. */
#include "fuzz/harness.h"

#include <stdlib.h>

typedef struct trial {
    const harness *tried;
    int changes; /* of each seed */
    random_stream dice;
    int seeds, taken, refused;
} trial;

static void try_seed(void *user, const uint8_t *bytes, size_t length)
{
    trial *run = user;
    if (!run->tried->try_input(bytes, length))
        fail_msg("seed %d of the %s is refused", run->seeds, run->tried->name);
    run->seeds++;
    draft input = {malloc(2 * length), length, 2 * length};
    assert_non_null(input.bytes);
    for (int i = 0; i < run->changes; i++) {
        memcpy(input.bytes, bytes, input.length = length);
        if (run->tried->bend)
            run->tried->bend(&run->dice, &input);
        else
            input.bytes[random_below(&run->dice, (uint32_t)length)] ^= 1;
        if (input.length != length || memcmp(input.bytes, bytes, length) != 0)
            *(run->tried->try_input(input.bytes, input.length) ? &run->taken : &run->refused) += 1;
    }
    free(input.bytes);
}

static trial try_harness(const harness *tried, int changes)
{
    trial run = {.tried = tried, .changes = changes, .dice = random_start(1, 0)};
    tried->sow(try_seed, &run);
    assert_true(run.taken > 0);
    return run;
}

TEST(changed_saves_are_refused_or_played_on_from)
{
    assert_true(try_harness(&save_harness, 4).refused > 0);
}

/* Damage after the first snapshot ends a replay, and does not keep it from opening. */
TEST(changed_recordings_are_replayed)
{
    try_harness(&recording_harness, 4);
}

TEST(changed_levels_are_refused_or_sound)
{
    assert_true(try_harness(&level_harness, 20).refused > 0);
}

TEST(changed_definitions_are_refused_or_played_with)
{
    assert_true(try_harness(&definition_harness, 30).refused > 0);
}

TEST(changed_sheets_are_refused_or_read)
{
    assert_true(try_harness(&sheet_harness, 200).refused > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changed_saves_are_refused_or_played_on_from),
        cmocka_unit_test(changed_recordings_are_replayed),
        cmocka_unit_test(changed_levels_are_refused_or_sound),
        cmocka_unit_test(changed_definitions_are_refused_or_played_with),
        cmocka_unit_test(changed_sheets_are_refused_or_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
