/* An obstacle: why a goal has no plan, kept for as long as anything explains it. It is keyed by name, so it outlives
 * a reload. */
#ifndef WITS_AGENT_OBSTACLE_H
#define WITS_AGENT_OBSTACLE_H

#include "core/agent/inspection.h"

/* Its strings are counted, and all but `kind` and `text` may be missing. */
typedef struct obstacle {
    uint32_t owners;
    const char *kind; /* lasts as long as the runtime: "no_provider", "refused", "gave_up" and so on */
    symbol fact, action;
    source_line where;
    const char *reason; /* in the script's own words */
    const char *text;
    uint64_t hash; /* of its kind */
} obstacle;

/* Copies the model's strings. NULL when out of memory. */
obstacle *wits_obstacle_create(heap *memory, const obstacle *model);

/* These allow NULL. */
obstacle *wits_obstacle_share(obstacle *found);
void wits_obstacle_release(heap *memory, obstacle *found);
void wits_obstacle_describe(const scene_state *scene, const obstacle *found, wits_table *out);

#endif
