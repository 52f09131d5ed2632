/* Reach: whether an agent should set out for a destination, given its post, its failed moves and the game's routes. */
#ifndef WITS_PLACES_REACH_H
#define WITS_PLACES_REACH_H

#include "core/places/paths.h"
#include "support/text.h"

#define MAX_POST_RADIUS 1000.0
#define MAX_DEAD_END_RADIUS 5.0

enum {
    MAX_DEAD_ENDS = 8, /* of one agent; a new one replaces the one that failed longest ago */
    MAX_DEAD_END_FAILURES = 6
};

/* The surroundings of a destination that a move failed to reach. */
typedef struct dead_end {
    wits_vec3 position;
    double radius;
    micros failed_at, retry_at;
    const char *why;  /* reference-counted: the game's reason; may be NULL */
    uint8_t failures; /* in a row, up to MAX_DEAD_END_FAILURES */
    bool reopened;    /* the level has changed since the latest failure */
    bool misled;      /* a move failed even so, and so changes count for less */
} dead_end;

/* What limits one agent's moves. Only an agent that has held a post, or failed a move, has one. */
typedef struct walker {
    wits_id agent;
    wits_vec3 post;
    double post_radius; /* 0 when it has no post */
    micros rested_at;   /* when its allowance of failed moves will be whole again */
    ARRAY(dead_end) dead_ends;
} walker;

typedef struct reach_memory {
    path_costs *paths;
    ARRAY(walker) walkers;
    map by_agent;  /* indices, plus one */
    text sentence; /* scratch */
} reach_memory;

typedef enum reach_verdict {
    REACH_OPEN,
    REACH_OFF_POST,
    REACH_DEAD_END,
    REACH_RESTING,
    REACH_NO_ROUTE
} reach_verdict;

typedef enum reach_test {
    REACH_ASKING, /* everything counts */
    REACH_SILENT, /* the game is not asked */
    REACH_FORCED  /* nor does the post count, nor a failure that was only nearby */
} reach_test;

typedef struct reach_answer {
    reach_verdict verdict;
    bool known;  /* false while it is open only because the game has yet to answer */
    double cost; /* metres on foot, as far as is known */
} reach_answer;

void wits_reach_dispose(reach_memory *reach);
/* NULL for an agent that has none. It lasts until a walker is added or removed. */
walker *wits_reach_walker(const reach_memory *reach, wits_id agent);
/* The same, if the agent holds a post. */
const walker *wits_reach_post(const reach_memory *reach, wits_id agent);
void wits_reach_remove(reach_memory *reach, wits_id agent);

reach_answer wits_reach_judge(reach_memory *reach, wits_id agent, located to, reach_test test);
/* A verdict as a clause for the designer; NULL for REACH_OPEN. The second adds the game's reason for a failed move,
 * and lasts until it is called again. */
const char *wits_reach_reason(reach_verdict verdict);
const char *wits_reach_explain(reach_memory *reach, wits_id agent, wits_vec3 to, reach_verdict verdict);
/* Adds `post` and `dead_ends`, each only if the agent has any. */
void wits_reach_describe(const reach_memory *reach, wits_id agent, wits_table *out);

/* A radius of 0 leaves the post. False when out of memory. */
bool wits_reach_set_post(reach_memory *reach, wits_id agent, wits_vec3 centre, double radius);
/* Without memory, the failure is not remembered. */
void wits_reach_note_failure(reach_memory *reach, wits_id agent, located to, const char *why);
void wits_reach_note_arrival(reach_memory *reach, wits_id agent, wits_vec3 at);
/* The agent has been teleported, so its dead ends no longer apply. Its post and its allowance stay. */
void wits_reach_forget(reach_memory *reach, wits_id agent);
/* A door or other geometry has changed. A new route could lead anywhere, so every dead end may be tried again. */
void wits_reach_reopen(reach_memory *reach);

#endif
