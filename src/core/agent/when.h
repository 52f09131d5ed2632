/* A callback's `when`: tests that run in C, and that have to pass before the script is called. */
#ifndef WITS_AGENT_WHEN_H
#define WITS_AGENT_WHEN_H

#include "core/agent/agents.h"
#include "core/perception/beliefs.h"
#include "core/places/places.h"

enum {
    MAX_WHEN_TESTS = 64, /* in one `when`, with its lists */
    MAX_WHEN_DEPTH = 6,  /* of lists in lists, and of facts whose `when` reads another fact */
    MAX_WHEN_MARKS = 4
};

typedef enum when_input {
    WHEN_TARGET_DISTANCE,
    WHEN_TARGET_CONFIDENCE,
    WHEN_TARGET_AGE,
    WHEN_TARGET_VISIBLE,
    WHEN_AWARENESS_RANK,
    WHEN_POST,
    WHEN_FACT,
    WHEN_AT,
    WHEN_VAR,
    WHEN_SINCE,
    WHEN_GOAL,
    WHEN_ACTION,
    WHEN_MEMORIES,
    WHEN_CLEAR_SHOT,
    WHEN_ALL,
    WHEN_ANY
} when_input;

typedef struct prop_test {
    symbol name;
    wits_value is; /* true stands for any value but false, and false for none as well */
} prop_test;

/* Which memories a test counts. */
typedef struct memory_filter {
    memory_query query; /* without its numbers */
    tunable within, max_age, min_confidence;
    bool has_radius; /* `within` is then measured from the edge of a memory */
    tunable radius;  /* of one that has no such prop */
    bool has_height;
    tunable min_height, max_height; /* above the agent's feet */
    const prop_test *props;
    uint32_t prop_count;
    symbol unmarked[MAX_WHEN_MARKS];
} memory_filter;

/* One test, or a list. A list's tests follow it in the same array. */
struct when_test {
    when_input input;
    uint32_t size; /* 1, and for a list all that is in it */
    uint32_t fact;
    symbol name; /* of a var, a goal or an action; for a shot, of the var that it aims at, or 0 for the target */
    const memory_filter *filter;
    const shot_def *shot; /* for memories, one that has to be clear; may be NULL */
    bool allies_only, level_only;
    bool has_range; /* without one, it passes on true, or on a number other than 0 */
    bool is_inverted;
    tunable min, max;
    source_line where; /* for warnings; of a stock test, only the line of its definition */
    const char *why;   /* for when it fails; NULL for the reason of a list's test, or of a shot's obstacle */
};

/* Why the tests fail, or NULL if they pass. Their work is added to the place system's. */
const char *wits_when_objection(agent_system *agents, wits_id agent, const when_test *tests);

#endif
