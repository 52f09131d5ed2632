/* Spatial queries, as one load of the scripts defined them. */
#ifndef WITS_QUERY_RULES_H
#define WITS_QUERY_RULES_H

#include "core/base/scripts.h"
#include "core/query/curves.h"

#include <wits/world.h>

enum {
    MAX_QUERY_TESTS = 16,
    MAX_QUERY_STEPS = 2 * MAX_QUERY_TESTS + MAX_CONSIDERATIONS, /* some tests are two steps */
    MAX_QUERY_RESULTS = 64,
    MAX_RING_POINTS = 256,
    MAX_LISTED_CANDIDATES = 256 /* that a function gives */
};

typedef enum anchor_type {
    ANCHOR_AGENT,
    ANCHOR_TARGET,
    ANCHOR_SUBJECT,
    ANCHOR_CENTRE,
    ANCHOR_FUNCTION,
    ANCHOR_NONE
} anchor_type;

/* Something that candidates are gathered round, or measured against. */
typedef struct anchor {
    anchor_type type;
    callback function;
} anchor;

typedef enum source_type {
    SOURCE_PLACES,
    SOURCE_MEMORIES,
    SOURCE_RING,
    SOURCE_GRID,
    SOURCE_FUNCTION
} source_type;

/* Where the candidates come from. */
typedef struct query_source {
    source_type type;
    anchor around;
    symbol memory_type, kind; /* 0 for any */
    tunable radius;           /* metres: a ring's own, or else how far out candidates lie */
    tunable step;             /* metres between the lattice's points; for a ring 0 is none, and below 0 the default */
    tunable count;            /* of a ring's points */
    tunable max_age;          /* seconds, of a memory */
    callback function;
} query_source;

/* What a step reads about a candidate, in the order that steps run: the cheapest first. */
typedef enum measure_type {
    MEASURE_DISTANCE,
    MEASURE_HEIGHT,
    MEASURE_APPROACH,
    MEASURE_RETREAT,
    MEASURE_CONFIDENCE,
    MEASURE_AGE,
    MEASURE_VISIBLE,
    MEASURE_PROP,
    MEASURE_ANGLE,
    MEASURE_BEARING,
    MEASURE_FACING,
    MEASURE_NEAREST, /* from here on, more than arithmetic */
    MEASURE_SLOT_ANGLE,
    MEASURE_CLAIMED,
    MEASURE_MARK,
    MEASURE_BLOCKS_ALLY,
    MEASURE_MISSES_ALLIES, /* the part of MEASURE_CLEAR_SHOT that needs no raycast */
    MEASURE_USABLE,
    MEASURE_FUNCTION, /* from here on, only for candidates that could still win */
    MEASURE_EXPOSURE, /* the raycast of MEASURE_USABLE; from here on, the game is asked */
    MEASURE_HIDDEN,
    MEASURE_LINE,
    MEASURE_CLEAR_SHOT,
    MEASURE_REACHABLE,
    MEASURE_PATH_COST
} measure_type;

/* One test or one score. */
typedef struct query_step {
    symbol name;
    measure_type measure;
    anchor to;  /* for a path, what it keeps out of sight of */
    symbol key; /* a prop, a mark, a memory type or a kind of place; for a line, the prop that it starts at, or 0 */
    callback function;
    wits_ray_kind ray;
    tunable eye, height, width, spacing, penalty;
    tunable spread, clearance, overshoot; /* of a shot */
    symbol ally_kind;                     /* of those that a slot is shared out with, or 0 for any */
    tunable within, max_age;              /* of the same: metres from the anchor, and seconds */
    bool allies_tested;                   /* of a shot: by an earlier step */
    bool is_score;
    /* A test passes between `min` and `max` if it has a range, else on equal to `is`, and else on true. */
    bool has_range;
    tunable min, max;
    wits_value is; /* nil for none; false also matches a missing prop */
    /* A score. With an ideal, its input is how far the measure is from that. */
    bool has_ideal;
    tunable ideal;
    response_curve curve;
} query_step;

typedef struct query_def {
    symbol name;
    source_line where;
    query_source source;
    const query_step *steps;
    uint32_t step_count;
    tunable limit, among;
    bool has_scores;
    bool waits; /* a candidate is left out until the game has answered, instead of passing on a guess */
} query_def;

/* A `choose` or a `subject`: a function, a query, or neither. The function's `where` is set for a query too. */
typedef struct selector {
    callback function;
    const query_def *query;
} selector;

static inline bool selector_is_set(const selector *given)
{
    return given->function.handle || given->query;
}

#endif
