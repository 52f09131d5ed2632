/* A yard for perception to be tested in: a scene with walls, a light, rooms, and a log of its notices. */
#ifndef WITS_TESTS_YARD_H
#define WITS_TESTS_YARD_H

#include "helpers/testing.h"

#include "core/perception/beliefs.h"
#include "core/perception/inputs.h"

#define FRAME 16667 /* microseconds */

/* A wall across the x axis. */
typedef struct wall {
    double x, low_y, high_y, height;
} wall;

typedef struct logged_notice {
    micros at;
    notice what;
} logged_notice;

typedef struct late_answer {
    wits_id ticket;
    uint64_t frame;
    bool clear;
} late_answer;

typedef struct yard {
    heap memory;
    heap own_memory; /* for the logs, so that they neither count nor fail */
    arena kept;
    scene_state scene;
    perception *senses;
    perception_rules *rules;
    senses_def *human; /* everyone's senses; a test changes them before it adds agents */
    stimulus_def stimuli[4];
    wall walls[16];
    uint32_t wall_count;
    double light;
    double room_length; /* room n is from (n - 1) times this to n times this, along x */
    uint32_t latency;   /* frames before a ray is answered */
    uint64_t frame;
    uint32_t rays_this_frame, most_rays;
    uint64_t rays;
    long allocations_left; /* the one that takes this to zero fails */
    ARRAY(late_answer) late;
    ARRAY(logged_notice) log;
    /* Stands in for the scripts; `handle` is the callback's. */
    wits_value (*script)(struct yard *here, int handle, wits_id agent, wits_value argument);
} yard;

void yard_open(yard *here, uint32_t rays_per_tick);
/* Asserts that nothing has leaked. */
void yard_close(yard *here);

/* Each faces +x. They give WITS_NONE when out of memory. */
wits_id yard_add(yard *here, object model);
wits_id yard_guard(yard *here, double x, double y);
wits_id yard_intruder(yard *here, double x, double y);
wits_id yard_place(yard *here, double x, double y, object_traits traits);
void yard_remove(yard *here, wits_id id);
object *yard_object(yard *here, wits_id id);
void yard_move(yard *here, wits_id id, double x, double y);
void yard_face(yard *here, wits_id id, double x, double y);
void yard_wall(yard *here, wall built);
symbol yard_name(yard *here, const char *name);
stimulus_def *yard_stimulus(yard *here, const char *name);
void yard_noise(yard *here, const char *kind, double x, double y, double radius, wits_id source);

void yard_tick(yard *here, micros elapsed);
void yard_run(yard *here, double seconds);
/* Seconds until the agent has a target, or INFINITY if he has none in ten. */
double yard_time_to_detect(yard *here, wits_id agent);

/* How often a topic has been raised for an agent, and the latest time that it was. */
int yard_count(yard *here, wits_id agent, const char *topic);
const logged_notice *yard_latest(yard *here, wits_id agent, const char *topic);
/* His most important memory of a class, or NULL. */
const memory *yard_recall(yard *here, wits_id agent, memory_class category);
/* Asserts that he knows of it. */
belief yard_belief(yard *here, wits_id agent, wits_id about);
const char *yard_level(yard *here, wits_id agent);
double yard_statistic(yard *here, const char *name);

#endif
