/* A small game for a director to run: a winding street on a grid, players who walk it, and a record of what spawns.
 * Every spawn is checked against the grid, and fails the test if a player can see it. */
#ifndef WITS_TESTS_DIRECTED_H
#define WITS_TESTS_DIRECTED_H

#include "helpers/game.h"

enum {
    DIRECTED_PLAYERS = 2,
    DIRECTED_RECORDS = 4096
};

typedef struct spawn_record {
    wits_id command, object;
    double time, progress;
    wits_vec3 position;
    char name[32], population[32];
    int group, index, size;
    bool behind, despawned;
} spawn_record;

typedef struct phase_record {
    double time, intensity, progress;
    char name[32], why[256];
} phase_record;

typedef struct late_ray {
    wits_id ticket;
    int due; /* tick */
    bool clear;
} late_ray;

typedef struct directed_options {
    uint64_t seed;
    bool y_up, open_ground, no_route, no_points;
    int ray_delay;        /* ticks; negative for rays that are never answered */
    const char *director; /* default "test" */
} directed_options;

typedef struct directed {
    directed_options options;
    test_game *game;
    wits_runtime *ai;
    wits_grid *grid;
    wits_id players[DIRECTED_PLAYERS];
    wits_vec3 positions[DIRECTED_PLAYERS]; /* on the grid, where z is up */
    double walked, speed;                  /* metres along the street of the first player, and metres a second */
    bool ignores_spawns;
    int tick, cancels;
    size_t most_rays; /* in one batch */
    char errors[2048];
    spawn_record spawns[DIRECTED_RECORDS];
    phase_record phases[DIRECTED_RECORDS];
    late_ray late[DIRECTED_RECORDS];
    int spawn_count, phase_count, late_count;
} directed;

/* The players stand 100 m along the street. */
directed *directed_start(const char *script, directed_options options);
void directed_end(directed *level);
/* Puts the first player this far along the street, and the second 2 m behind him. */
void directed_place(directed *level, double metres);
/* Ticks at 20 Hz. */
void directed_run(directed *level, double seconds);

/* NULL counts every population. */
int directed_alive(const directed *level, const char *population);
const char *directed_phase(const directed *level);
/* The director's description in sentences. Lasts until the next call. */
const char *directed_why(const directed *level);

#endif
