/* `wits plan`: what its three ways of working have in common. */
#ifndef WITS_CLI_PLANNING_PLAN_SCENE_H
#define WITS_CLI_PLANNING_PLAN_SCENE_H

#include "cli/scripts_runtime.h"

enum {
    MOST_NAMED_PLACES = 256
};

/* One agent at the origin, with the objects that the command line has put around it. */
typedef struct planning_scene {
    const invocation *call;
    wits_runtime *runtime;
    wits_id agent;
    const wits_table *character; /* as wits_describe_scripts has it */
    uint32_t budget;
    struct named_place {
        char name[64];
        wits_id id;
    } places[MOST_NAMED_PLACES];
    size_t place_count;
    const wits_table *facts; /* as wits_describe_scripts has them */
} planning_scene;

/* Fills in a scene that has its call and its runtime. `scripts` is from wits_describe_scripts, and outlives it. */
exit_status plan_set_scene(planning_scene *scene, const wits_table *scripts);
/* Adds what each use of the option "state" or "wants" says. */
exit_status plan_read_facts(const planning_scene *scene, const char *name, wits_problem *problem);

/* A string as a value of `fact`: for a fact that takes a reference, the name of a place stands for the place. */
wits_value plan_value_of_name(const planning_scene *scene, const char *fact, const char *name);

exit_status plan_cases(const planning_scene *scene, const char *path);

#endif
