/* What the game is made of. The ground is x and y, in metres, and a cell of the level is a metre across. */
#ifndef HEIST_STATE_H
#define HEIST_STATE_H

#include <wits/wits.h>

#include <math.h>

enum {
    LEVEL_WIDTH = 40,
    LEVEL_HEIGHT = 22,
    MOST_BODIES = 8,
    MOST_DOORS = 16,
    MOST_CORNERS = 64,
    MOST_TRACERS = 16,
    MAGAZINE = 9,
    THIEF = 0 /* among the bodies; the others are guards */
};

#define BODY_RADIUS 0.3
#define STEP_SECONDS (1.0 / 60)

/* A guard runs at most one move and one animation at a time. `command` is WITS_NONE when there is none. */
typedef struct walk {
    wits_id command;
    wits_vec3 corners[MOST_CORNERS];
    size_t next, count;
    double speed, within;
    bool faces; /* the guard looks at `face` instead of along the path */
    wits_vec3 face;
} walk;

typedef struct animation {
    wits_id command;
    char name[32];
    double seconds_left;
    wits_vec3 aim;
    wits_id object; /* the object that is being used */
} animation;

typedef struct body {
    wits_id id; /* its key is its index plus 1 */
    wits_vec3 position, facing;
    int health, rounds;
    bool crouched;
    walk walking;
    animation playing;
} body;

typedef struct door {
    wits_id id;
    wits_cell cell;
} door;

typedef struct tracer {
    wits_vec3 from, to;
    double until; /* game time */
} tracer;

/* All that changes in play, apart from Wits and the grid. It has no pointers, so it is saved as it is. */
typedef struct game_state {
    body bodies[MOST_BODIES];
    door doors[MOST_DOORS];
    tracer tracers[MOST_TRACERS];
    size_t body_count, door_count, next_tracer;
    wits_vec3 ledger, way_out;
    bool has_ledger, escaped;
    double stride;   /* metres since the thief's last footstep */
    double ready_at; /* the game time at which the thief can shoot or throw again */
    uint32_t dice;
} game_state;

typedef struct game {
    wits_runtime *ai;
    wits_grid *grid;
    game_state now;
} game;

static inline wits_vec3 between(wits_vec3 from, wits_vec3 to)
{
    return wits_vec(to.x - from.x, to.y - from.y, 0);
}

static inline double distance(wits_vec3 from, wits_vec3 to)
{
    wits_vec3 way = between(from, to);
    return sqrt(way.x * way.x + way.y * way.y);
}

/* Of unit length, or zero when the points are the same. */
static inline wits_vec3 direction(wits_vec3 from, wits_vec3 to)
{
    double metres = distance(from, to);
    return metres > 0 ? wits_vec((to.x - from.x) / metres, (to.y - from.y) / metres, 0) : wits_vec(0, 0, 0);
}

static inline wits_vec3 along(wits_vec3 from, wits_vec3 way, double metres)
{
    return wits_vec(from.x + way.x * metres, from.y + way.y * metres, from.z);
}

#endif
