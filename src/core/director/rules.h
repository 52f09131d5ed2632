/* What one load of the scripts says about directing. */
#ifndef WITS_DIRECTOR_RULES_H
#define WITS_DIRECTOR_RULES_H

#include "core/base/micros.h"
#include "core/base/scripts.h"

#include <wits/director.h>

#define DEFAULT_SPAWN_POINTS "ground"

enum {
    MAX_PHASES = 32,
    MAX_POPULATIONS = 32,
    MAX_STRESSES = 64,
    MAX_SHARED_CAPS = 64,
    MAX_GROUP = 1000,
    MAX_SIGHT_CHECKS = 32, /* points whose raycasts are pending at once */
    RAYS_PER_PLAYER = 4,
    MAX_SIGHT_RAYS = RAYS_PER_PLAYER * WITS_MAX_PLAYERS /* for one point */
};

/* A range for a random value. State stores the roll and not the result, so a reload that changes the range applies at
 * once. */
typedef struct draw_range {
    double low, high;
} draw_range;

static inline double range_at(draw_range range, double roll)
{
    return range.high > range.low ? range.low + (range.high - range.low) * roll : range.low;
}

typedef struct stress_def {
    symbol name;
    double gain;   /* intensity for each unit of the amount */
    double radius; /* metres at which the gain falls to 0; with 0, only the player concerned gains */
} stress_def;

typedef struct phase_def {
    symbol name;
    source_line where;
    draw_range lasts; /* seconds; infinite for no limit */
    callback ends;
    uint32_t next;
} phase_def;

typedef enum route_side {
    SIDE_AHEAD,
    SIDE_BEHIND,
    SIDES
} route_side;

typedef struct population_def {
    symbol name;
    source_line where;
    const symbol *things; /* one is drawn for each group, unless there is a `chooser` */
    uint32_t thing_count;
    callback chooser, check;
    uint32_t during; /* a bit for each phase */
    draw_range size;
    draw_range first, every; /* seconds */
    draw_range spacing;      /* metres of progress */
    uint32_t cap;
    symbol points;
    bool has_side[SIDES];
    draw_range sides[SIDES]; /* metres of route beyond the first player, and before the last */
    double from_behind;
    double min_distance, despawn_behind; /* metres */
    double width, height;                /* metres: the body that has to be hidden */
    micros tip_off;                      /* 0 for never */
    bool withdraws;                      /* outside its phases */
} population_def;

typedef struct cap_def {
    symbol thing;
    uint32_t most;
} cap_def;

typedef struct director_def {
    symbol name;
    source_line where;
    double decay; /* intensity a second */
    micros calm_after;
    double combat_range, eye_height, sight_range, margin; /* metres */
    uint32_t rays_per_tick;
    const stress_def *stresses;
    const phase_def *phases;
    const population_def *populations; /* sorted by name */
    const cap_def *caps;
    uint32_t stress_count, phase_count, population_count, cap_count;
    uint32_t start; /* a phase */
} director_def;

typedef struct director_rules {
    const director_def *directors;
    uint32_t count;
} director_rules;

#endif
