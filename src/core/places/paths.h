/* Path costs: asked of the game in batches, and cached for each agent and destination. */
#ifndef WITS_PLACES_PATHS_H
#define WITS_PLACES_PATHS_H

#include "core/perception/perception.h"
#include "core/places/line_of_sight.h"

#define MAX_HAZARD_RADIUS 100.0

/* A character's `routes`. */
typedef struct route_rules {
    bool checked;         /* a move that is known to be in vain is not sent to the game */
    symbol hazard_type;   /* of the memories that routes keep away from; 0 for none */
    double hazard_radius; /* metres, of one that has no prop `radius` */
} route_rules;

typedef struct agent_system agent_system;

typedef struct path_costs {
    questions asked;
    const perception *senses;
    /* Agents are a higher layer. NULL for an agent that has been removed. */
    const route_rules *(*rules_of)(const agent_system *agents, wits_id agent);
    const agent_system *agents;
    uint32_t awaited; /* the entry, plus one, of this tick's latest guess that there is a route; or 0 */
    ARRAY(wits_path_query) batch;
    ARRAY(wits_hazard) hazards; /* of the batch */
} path_costs;

typedef struct path_request {
    wits_vec3 to;
    wits_vec3 threat; /* the eye of someone to stay hidden from */
    double penalty;   /* added for each metre in its view; 0 when there is no threat */
} path_request;

/* One walk of a plan. */
typedef struct path_leg {
    wits_vec3 from, to;
    bool is_first; /* it starts where the agent is, and so shares its answer with wits_paths_cost */
    bool has_origin;
    wits_vec3 origin; /* of a first leg: the place that the agent has reached, from which the leg was planned */
} path_leg;

void wits_paths_init(path_costs *paths, scene_state *scene, const perception *senses, uint32_t per_tick);
void wits_paths_dispose(path_costs *paths);

/* Metres from the agent's position, or INFINITY. Until the game has answered, this is the straight-line distance. Once
 * the agent has moved, it is that distance plus the last known detour. `*known` says whether the game has ever
 * answered. */
double wits_paths_cost(path_costs *paths, wits_id agent, const path_request *request, bool *known);
/* The same for a script that asks whether there is a route. The answer follows a destination that moves, wakes the
 * agent only if it changes that verdict, and is asked for again from time to time while it is no. */
double wits_paths_route(path_costs *paths, wits_id agent, located to, bool *known);
/* Whether the game has yet to answer the agent's latest wits_paths_route for the first time. */
bool wits_paths_awaits_route(const path_costs *paths, wits_id agent);
/* A leg's metres, without asking the game. An answer that is due to be asked for again counts as no more than the
 * straight line, so that a plan which it could now be part of finds that out. */
double wits_paths_held_leg(path_costs *paths, wits_id agent, const path_leg *leg);
/* A leg's metres as wits_paths_cost gives them, but the game is asked at once if the tick's budget allows. */
double wits_paths_ask_leg(path_costs *paths, wits_id agent, const path_leg *leg);
/* Whether the game's first answer for a leg can be expected soon. */
bool wits_paths_awaits_leg(const path_costs *paths, wits_id agent, const path_leg *leg);
/* Every route that wits_paths_route found missing is asked for again. */
void wits_paths_reopen(path_costs *paths);

/* Writes the most important hazards that the agent knows of, at most WITS_MAX_HAZARDS, and returns their count. */
uint32_t wits_paths_hazards(const path_costs *paths, wits_id agent, wits_hazard *hazards);

/* Sends the waiting queries, within the tick's budget. */
void wits_paths_send(path_costs *paths);
/* False for a ticket that is not awaited. */
bool wits_paths_answer(path_costs *paths, wits_id ticket, double cost);
void wits_paths_invalidate(path_costs *paths, wits_vec3 low, wits_vec3 high);

#endif
