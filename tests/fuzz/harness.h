/* What it takes to fuzz one parser. fuzz.c hands these to libFuzzer, and test_fuzzing.c keeps them working. */
#ifndef WITS_TESTS_FUZZ_HARNESS_H
#define WITS_TESTS_FUZZ_HARNESS_H

#include "helpers/testing.h"
#include "support/hash.h"

#include <stdbool.h>

#define ANY_OF(dice, list) (list)[random_below(dice, sizeof(list) / sizeof *(list))]

typedef void (*take_seed_fn)(void *user, const uint8_t *bytes, size_t length);

/* An input that is being changed in place. */
typedef struct draft {
    uint8_t *bytes;
    size_t length, capacity;
} draft;

typedef struct harness {
    const char *name;
    /* Reads the input, and uses whatever comes of it. Gives whether the parser took it. */
    bool (*try_input)(const uint8_t *bytes, size_t length);
    /* Makes the first inputs, each of which the parser takes. */
    void (*sow)(take_seed_fn take, void *user);
    /* Makes one change that keeps the input's structure. May be NULL. */
    void (*bend)(random_stream *dice, draft *input);
} harness;

extern const harness save_harness, recording_harness, level_harness, definition_harness, sheet_harness;

/* Puts `length` bytes, which may be the draft's own, in place of those from `start` to `end`, if there is room. */
void draft_replace(draft *input, size_t start, size_t end, const void *bytes, size_t length);

#endif
