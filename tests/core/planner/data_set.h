/* The outside planning data: one domain of booleans in a JSON file, with cases and their optimal costs. */
#ifndef WITS_TESTS_DATA_SET_H
#define WITS_TESTS_DATA_SET_H

#include "puzzle.h"

#include <jansson.h>

typedef struct data_set {
    json_t *file;
    json_t *fact_numbers; /* by name */
    puzzle *game;
    size_t case_count;
} data_set;

/* The names of the competition's tasks, ending with NULL. */
extern const char *const competition_tasks[];

/* `name` is a path under $WITS_DATA/planning, without ".json". False if it cannot be read. */
bool data_set_open(data_set *set, const char *name);
/* The same for one of the crafting tasks with counts, each of which has one case. False after the last. */
bool data_set_open_recipe(data_set *set, size_t index);
/* Gives `game` a case's start and wants, and returns its optimal cost, or INFINITY if it has no plan. */
double data_set_pose(data_set *set, size_t index);
void data_set_close(data_set *set);

#endif
