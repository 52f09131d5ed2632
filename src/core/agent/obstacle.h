/* An obstacle: the reason that a goal has no plan. It is reference-counted, and refers to definitions by name, so it
 * survives a reload. */
#ifndef WITS_AGENT_OBSTACLE_H
#define WITS_AGENT_OBSTACLE_H

#include "core/agent/inspection.h"

/* Saves and explanations hold these by name. */
typedef enum obstacle_kind {
    OBSTACLE_GAVE_UP,
    OBSTACLE_NO_PROVIDER,
    OBSTACLE_CIRCULAR,
    OBSTACLE_CONFLICT,
    OBSTACLE_DOES_NOT_SERVE,
    OBSTACLE_NO_CHOICE,
    OBSTACLE_BARRED,
    OBSTACLE_REFUSED,
    OBSTACLE_RULED_OUT,
    OBSTACLE_NO_ROUTE,
    OBSTACLE_CHANCE,
    OBSTACLE_CLAIMED,
    OBSTACLE_NO_TOKEN,
    OBSTACLE_ERROR,
    OBSTACLE_GONE,
    OBSTACLE_COOLDOWN,
    OBSTACLE_KIND_COUNT
} obstacle_kind;

extern const char *const wits_obstacle_names[OBSTACLE_KIND_COUNT];

/* Its strings are reference-counted. Every field but `kind` and `text` may be empty. */
typedef struct obstacle {
    uint32_t owners;
    obstacle_kind kind;
    symbol fact, action;
    source_line where;
    const char *reason; /* in the script's own words */
    const char *text;
    uint64_t hash; /* of its kind's name */
} obstacle;

/* Copies the model's strings. NULL when out of memory. */
obstacle *wits_obstacle_create(heap *memory, const obstacle *model);

/* These allow NULL. */
obstacle *wits_obstacle_share(obstacle *found);
void wits_obstacle_release(heap *memory, obstacle *found);
/* Gives `fresh` to `*kept`. An old one that says the same stays instead, since the history may share it. */
void wits_obstacle_replace(heap *memory, obstacle **kept, obstacle *fresh);
void wits_obstacle_describe(const scene_state *scene, const obstacle *found, wits_table *out);

#endif
