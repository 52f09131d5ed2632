/* The Moving AI maps under WITS_DATA and their path scenarios, for the tests and the benchmark. */
#ifndef WITS_TESTS_GRID_SCENARIOS_H
#define WITS_TESTS_GRID_SCENARIOS_H

#include <wits/grid.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const scenario_maps[] = {"arena", "den312d", "ht_mansion_n", "AR0011SR", "brc202d", "orz900d"};

/* Published lengths are rounded. */
#define SCENARIO_TOLERANCE 0.01

typedef struct path_scenario {
    wits_cell from, to;
    double length;
} path_scenario;

/* A row is a bucket, a map's name, its width and height, the two ends and the length. False after the last. */
static inline bool read_scenario(FILE *file, path_scenario *scenario)
{
    char line[512];
    do {
        if (!fgets(line, sizeof line, file))
            return false;
    } while (line[0] < '0' || line[0] > '9');
    char *next = line + strcspn(line, " \t") + 1;
    next += strcspn(next, " \t");
    int32_t numbers[6];
    for (int i = 0; i < 6; i++)
        numbers[i] = (int32_t)strtol(next, &next, 10);
    *scenario = (path_scenario){{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, strtod(next, NULL)};
    return true;
}

#endif
