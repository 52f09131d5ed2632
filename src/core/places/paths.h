/* Path costs: asked of the game in batches, and cached for each agent and destination. */
#ifndef WITS_PLACES_PATHS_H
#define WITS_PLACES_PATHS_H

#include "core/places/world_queries.h"

typedef struct path_costs {
    questions asked;
    ARRAY(wits_path_query) batch;
} path_costs;

typedef struct path_request {
    wits_vec3 to;
    wits_vec3 threat; /* the eye of someone to stay hidden from */
    double penalty;   /* added for each metre in its view; 0 when there is no threat */
} path_request;

void wits_paths_init(path_costs *paths, scene_state *scene, uint32_t per_tick);
void wits_paths_dispose(path_costs *paths);

/* Metres from the agent's position, or INFINITY. Until the game has answered, this is the straight-line distance. Once
 * the agent has moved, it is that distance plus the last known detour. `*known` says whether the game has ever
 * answered. */
double wits_paths_cost(path_costs *paths, wits_id agent, const path_request *request, bool *known);

/* Sends the waiting queries, within the tick's budget. */
void wits_paths_send(path_costs *paths);
/* False for a ticket that is not awaited. */
bool wits_paths_answer(path_costs *paths, wits_id ticket, double cost);
void wits_paths_invalidate(path_costs *paths, wits_vec3 low, wits_vec3 high);

#endif
