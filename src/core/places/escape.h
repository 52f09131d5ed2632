/* Escape: the route that keeps an agent ahead of its pursuers for longest, over the steps that the game's world
 * allows. */
#ifndef WITS_PLACES_ESCAPE_H
#define WITS_PLACES_ESCAPE_H

#include "core/base/scene.h"

enum {
    MAX_ESCAPE_POINTS = 64, /* threats, and spots that are taken */
    MAX_ESCAPE_STEPS = 64
};

typedef struct escape_request {
    wits_id agent;
    wits_vec3 threats[MAX_ESCAPE_POINTS];
    wits_vec3 taken[MAX_ESCAPE_POINTS]; /* where the agent's first step cannot go */
    uint32_t threat_count, taken_count;
    uint32_t horizon;   /* steps after which a route counts as open */
    uint64_t most_work; /* past which the search gives up, and its route means nothing */
} escape_request;

typedef struct escape_route {
    uint32_t steps; /* 0 when no route is better than standing still */
    wits_vec3 first, last;
    bool is_open;
    uint64_t work; /* that finding it took, in Lua instructions that take as long */
} escape_route;

/* False when out of memory. */
bool wits_escape_find(scene_state *scene, const escape_request *request, escape_route *route);

#endif
