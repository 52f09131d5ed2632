/* The program that growth.lua runs under Callgrind: `benchmark_growth [SCENE [FUNCTION]]`. With no scene it lists them.
 */
#include "benchmarks/growth/rows.h"

#include "core/base/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <valgrind/callgrind.h>

static const char *only; /* the one function to count, or NULL */
static uint32_t present_scale;
static wits_table *stages; /* a profile, for their names, while they are being counted */

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

static void write_count(const char *label)
{
    char line[512];
    snprintf(line, sizeof line, "%u %s", (unsigned)present_scale, label);
    CALLGRIND_DUMP_STATS_AT(line);
}

/* Instrumenting is slow, and so is switching it, so it stays on from a scene's first row. */
void row_begin(const char *label)
{
    if (only && !strstr(label, only))
        return;
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_TOGGLE_COLLECT;
}

void row_end(const char *label)
{
    if (only && !strstr(label, only))
        return;
    CALLGRIND_TOGGLE_COLLECT;
    write_count(label);
}

void stages_begin(wits_runtime *ai)
{
    stages = wits_take_profile(ai);
    require(stages, "a profile");
    CALLGRIND_START_INSTRUMENTATION;
}

void stages_end(void)
{
    wits_table_release(stages);
    stages = NULL;
}

/* The linker sends the tick's calls of the profiler here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
void __wrap_wits_profile_begin(profile *timing);
void __wrap_wits_profile_lap(profile *timing, profile_system system);
void __wrap_wits_profile_end(profile *timing);

void __wrap_wits_profile_begin(profile *timing)
{
    (void)timing;
    if (stages)
        CALLGRIND_TOGGLE_COLLECT;
}

void __wrap_wits_profile_lap(profile *timing, profile_system system)
{
    (void)timing;
    if (!stages)
        return;
    CALLGRIND_TOGGLE_COLLECT;
    wits_value stage = wits_table_value(wits_to_table(wits_table_get(stages, "systems")), system);
    write_count(wits_to_string(wits_table_get(wits_to_table(stage), "name"), "?"));
    CALLGRIND_TOGGLE_COLLECT;
}

void __wrap_wits_profile_end(profile *timing)
{
    __wrap_wits_profile_begin(timing);
    if (stages)
        CALLGRIND_ZERO_STATS;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

int main(int count, char **words)
{
    const growth_scene *const lists[] = {call_scenes, script_scenes, tick_scenes};
    only = count > 2 ? words[2] : NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const growth_scene *scene = lists[i]; scene->name; scene++) {
            if (count == 1)
                printf("%s %s\n", scene->name, lists[i] == tick_scenes ? "stages" : "calls");
            if (count == 1 || strcmp(scene->name, words[1]) != 0)
                continue;
            for (present_scale = 1; present_scale <= 10; present_scale *= 10) {
                scene->play(present_scale);
                CALLGRIND_STOP_INSTRUMENTATION;
            }
            return EXIT_SUCCESS;
        }
    }
    require(count == 1, "there is no such scene");
    return EXIT_SUCCESS;
}
