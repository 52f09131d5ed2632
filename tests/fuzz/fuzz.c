/* The harnesses, as libFuzzer wants them. WITS_FUZZ names one, whose seeds are first written to the folder WITS_CORPUS.
 */
#include "fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t capacity);

static const harness *chosen;
static unsigned long taken;

static void write_seed(void *folder, const uint8_t *bytes, size_t length)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/seed-%016llx", (const char *)folder, (unsigned long long)hash_bytes(bytes, length));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    fclose(file);
}

static void tell_taken(void)
{
    fprintf(stderr, "stat::inputs_that_loaded:       %lu\n", taken);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) /* NOLINT(readability-non-const-parameter): libFuzzer's */
{
    const harness *const all[] = {&save_harness, &recording_harness, &level_harness, &definition_harness,
                                  &sheet_harness};
    const char *name = getenv("WITS_FUZZ");
    char *corpus = getenv("WITS_CORPUS");
    (void)count, (void)arguments;
    for (size_t i = 0; name && i < sizeof all / sizeof(void *); i++)
        chosen = strcmp(all[i]->name, name) == 0 ? all[i] : chosen;
    if (!chosen) {
        fputs("WITS_FUZZ has to be saves, recordings, levels or definitions\n", stderr);
        exit(2);
    }
    if (corpus)
        chosen->sow(write_seed, corpus);
    return atexit(tell_taken);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    taken += chosen->try_input(bytes, length);
    return 0;
}

/* One change in eight pays no heed to structure, so that the checks of structure are tried too. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed)
{
    random_stream dice = random_start(seed, 0);
    draft input = {bytes, length, capacity};
    if (!chosen->bend || length > capacity || random_below(&dice, 8) == 0)
        return LLVMFuzzerMutate(bytes, length, capacity);
    chosen->bend(&dice, &input);
    return input.length;
}
