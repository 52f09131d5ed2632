/* What recording adds to a step of the examples, and what a save and a load cost. */
#include "helpers/folder.h"
#include "helpers/system.h"
#include "playground/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = 3000,
    ROUNDS = 7
};

typedef struct timing {
    double step, tick, save, load; /* seconds for each */
    size_t save_bytes, recorded_bytes;
} timing;

static uint64_t nanoseconds(void *user)
{
    (void)user;
    return (uint64_t)(test_seconds() * 1e9);
}

static double seconds_since(uint64_t start)
{
    return (double)(nanoseconds(NULL) - start) / 1e9;
}

static void require(bool holds)
{
    if (!holds)
        exit(EXIT_FAILURE);
}

/* Keeps the least of each time, since whatever else the machine does only adds to it. */
static void play(const char *example, const wits_recorder_config *def, bool is_profiled, timing *best)
{
    wits_error error;
    game *run = game_create(&(game_options){.scenario = example, .seed = 1, .record = def}, &error);
    require(run);
    wits_set_clock(run->ai, is_profiled ? nanoseconds : NULL, NULL);
    uint64_t start = nanoseconds(NULL);
    for (int i = 0; i < STEPS; i++)
        require(game_step(run));
    best->step = is_profiled ? best->step : fmin(best->step, seconds_since(start) / STEPS);
    wits_table *profile = wits_take_profile(run->ai);
    if (is_profiled)
        best->tick = fmin(best->tick, wits_to_number(wits_table_get(profile, "seconds"), 0) / STEPS);
    wits_table_release(profile);

    const void *bytes;
    require(!def || wits_recorder_bytes(run->recorder, &bytes, &best->recorded_bytes) == WITS_OK);
    start = nanoseconds(NULL);
    require(wits_save(run->ai, &bytes, &best->save_bytes) == WITS_OK);
    best->save = fmin(best->save, seconds_since(start));
    start = nanoseconds(NULL);
    require(wits_load(run->ai, bytes, best->save_bytes) == WITS_OK);
    best->load = fmin(best->load, seconds_since(start));
    game_destroy(run);
}

int main(void)
{
    static const char *const examples[] = {"examples/warehouse", "examples/stealth", "examples/horde"};
    scratch_folder folder;
    folder_create(&folder);
    wits_recorder_config in_memory = wits_default_recorder_config();
    wits_recorder_config in_file = in_memory;
    in_file.path = folder_path(&folder, "fight.wits");
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        timing plain = {INFINITY, INFINITY, INFINITY, INFINITY, 0, 0};
        timing memory = plain;
        timing file = plain;
        for (int round = 0; round < ROUNDS; round++) {
            play(examples[i], NULL, true, &plain);
            play(examples[i], NULL, false, &plain);
            play(examples[i], &in_memory, false, &memory);
            play(examples[i], &in_file, false, &file);
        }
        printf("%s: tick %.1f us; recording adds %.1f us (%.0f%%) in memory, %.1f us (%.0f%%) to a file; %.0f bytes a "
               "tick; a save of %lu bytes takes %.2f ms, and its load %.2f ms\n",
               examples[i], plain.tick * 1e6, (memory.step - plain.step) * 1e6,
               100 * (memory.step - plain.step) / plain.tick, (file.step - plain.step) * 1e6,
               100 * (file.step - plain.step) / plain.tick, (double)file.recorded_bytes / STEPS,
               (unsigned long)plain.save_bytes, plain.save * 1e3, plain.load * 1e3);
    }
    folder_delete(&folder);
    return EXIT_SUCCESS;
}
