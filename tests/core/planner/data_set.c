/* Reading the outside planning data. */
#include "data_set.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const competition_tasks[] = {"competition/airport-p03",
                                         "competition/airport-p05",
                                         "competition/blocks-4-0",
                                         "competition/blocks-5-2",
                                         "competition/blocks-7-1",
                                         "competition/depot-pfile1",
                                         "competition/driverlog-pfile1",
                                         "competition/driverlog-pfile2",
                                         "competition/elevators-p01",
                                         "competition/gripper-prob01",
                                         "competition/gripper-prob02",
                                         "competition/gripper-prob04",
                                         "competition/logistics-4-2",
                                         "competition/logistics-5-2",
                                         "competition/miconic-s2-0",
                                         "competition/miconic-s4-0",
                                         "competition/miconic-s6-0",
                                         "competition/movie-prob01",
                                         "competition/parcprinter-p01",
                                         "competition/parcprinter-p03",
                                         "competition/rovers-pfile1",
                                         "competition/rovers-pfile2",
                                         "competition/satellite-p01",
                                         "competition/sokoban-p01",
                                         "competition/tpp-p03",
                                         "competition/transport-p01",
                                         "competition/transport-p02",
                                         "competition/woodworking-p01",
                                         "competition/zenotravel-pfile2",
                                         "competition/zenotravel-pfile5",
                                         NULL};

static uint32_t fact_named(const data_set *set, const char *name)
{
    return (uint32_t)json_integer_value(json_object_get(set->fact_numbers, name));
}

/* A count's condition is [">=", n], and its effect ["+", n]. */
static int32_t number_in(const json_t *value)
{
    return json_is_array(value) ? (int32_t)json_integer_value(json_array_get(value, 1)) : json_is_true(value);
}

static void read_conditions(data_set *set, json_t *table, void (*add)(puzzle *, plan_condition))
{
    const char *name;
    json_t *value;
    json_object_foreach (table, name, value) {
        uint32_t fact = fact_named(set, name);
        int32_t high = json_is_array(value) ? set->game->facts[fact].max : number_in(value);
        add(set->game, (plan_condition){fact, false, number_in(value), high});
    }
}

static void read_action(data_set *set, const json_t *action)
{
    puzzle_add_action(set->game, json_number_value(json_object_get(action, "cost")));
    read_conditions(set, json_object_get(action, "pre"), puzzle_require);
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(action, "eff"), name, value) {
        plan_operation operation = json_is_array(value) ? PLAN_ADD : PLAN_SET;
        puzzle_affect(set->game, (plan_effect){fact_named(set, name), operation, number_in(value)});
    }
}

static void add_fact(data_set *set, const char *name, plan_fact fact)
{
    json_object_set_new(set->fact_numbers, name, json_integer(puzzle_add_fact(set->game, fact, 0)));
}

/* Reads the task at this place in a file, which may hold several. */
static bool open_task(data_set *set, const char *name, const char *extension, size_t index)
{
    const char *folder = getenv("WITS_DATA");
    char path[1024];
    if (!folder || snprintf(path, sizeof path, "%s/planning/%s.%s", folder, name, extension) >= (int)sizeof path)
        return false;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    json_t *file = NULL;
    for (size_t i = 0; i <= index; i++) {
        json_decref(file);
        file = json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL);
    }
    (void)fclose(stream);
    if (!file)
        return false;
    *set = (data_set){file, json_object(), puzzle_create(), json_array_size(json_object_get(file, "cases"))};
    size_t i;
    const char *count;
    json_t *item;
    json_array_foreach (json_object_get(file, "atoms"), i, item)
        add_fact(set, json_string_value(item), (plan_fact){PLAN_BOOLEAN, 0, 1, false});
    json_object_foreach (json_object_get(file, "ints"), count, item)
        add_fact(set, count, (plan_fact){PLAN_INTEGER, 0, (int32_t)json_integer_value(item), false});
    json_array_foreach (json_object_get(file, "actions"), i, item)
        read_action(set, item);
    return true;
}

bool data_set_open(data_set *set, const char *name)
{
    return open_task(set, name, "json", 0);
}

bool data_set_open_recipe(data_set *set, size_t index)
{
    return open_task(set, "recipes", "jsonl", index);
}

double data_set_pose(data_set *set, size_t index)
{
    const json_t *posed = json_array_get(json_object_get(set->file, "cases"), index);
    memset(set->game->start, 0, set->game->fact_count * sizeof *set->game->start);
    size_t i;
    json_t *name;
    json_array_foreach (json_object_get(posed, "start"), i, name)
        set->game->start[fact_named(set, json_string_value(name))] = 1;
    const char *count;
    json_t *amount;
    json_object_foreach (json_object_get(posed, "start"), count, amount)
        set->game->start[fact_named(set, count)] = (int32_t)json_integer_value(amount) + json_is_true(amount);
    set->game->want_count = 0;
    read_conditions(set, json_object_get(posed, "goal"), puzzle_want);
    const json_t *optimal = json_object_get(posed, "optimal");
    return json_is_number(optimal) ? json_number_value(optimal) : INFINITY;
}

void data_set_close(data_set *set)
{
    json_decref(set->file);
    json_decref(set->fact_numbers);
    free(set->game);
}
