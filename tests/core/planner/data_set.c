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

static void read_conditions(data_set *set, json_t *table, void (*add)(puzzle *, plan_condition))
{
    const char *name;
    json_t *value;
    json_object_foreach (table, name, value)
        add(set->game, (plan_condition){fact_named(set, name), false, json_is_true(value), json_is_true(value)});
}

static void read_action(data_set *set, const json_t *action)
{
    puzzle_add_action(set->game, json_number_value(json_object_get(action, "cost")));
    read_conditions(set, json_object_get(action, "pre"), puzzle_require);
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(action, "eff"), name, value)
        puzzle_affect(set->game, (plan_effect){fact_named(set, name), PLAN_SET, json_is_true(value)});
}

bool data_set_open(data_set *set, const char *name)
{
    const char *folder = getenv("WITS_DATA");
    char path[1024];
    if (!folder || snprintf(path, sizeof path, "%s/planning/%s.json", folder, name) >= (int)sizeof path)
        return false;
    json_t *file = json_load_file(path, 0, NULL);
    if (!file)
        return false;
    *set = (data_set){file, json_object(), puzzle_create(), json_array_size(json_object_get(file, "cases"))};
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(file, "atoms"), i, item) {
        uint32_t fact = puzzle_add_fact(set->game, (plan_fact){PLAN_BOOLEAN, 0, 1, false}, 0);
        json_object_set_new(set->fact_numbers, json_string_value(item), json_integer(fact));
    }
    json_array_foreach (json_object_get(file, "actions"), i, item)
        read_action(set, item);
    return true;
}

double data_set_pose(data_set *set, size_t index)
{
    const json_t *posed = json_array_get(json_object_get(set->file, "cases"), index);
    memset(set->game->start, 0, set->game->fact_count * sizeof *set->game->start);
    size_t i;
    json_t *name;
    json_array_foreach (json_object_get(posed, "start"), i, name)
        set->game->start[fact_named(set, json_string_value(name))] = 1;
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
