/* Path costs: asked of the game in batches, and remembered for each agent and destination. */
#ifndef WITS_PLACES_PATHS_H
#define WITS_PLACES_PATHS_H

#include "core/base/scene.h"

typedef struct path_costs {
    scene *stage;
    ARRAY(struct path_entry) entries;
    map by_key;
    slot_list free_entries;
    slot_list waiting; /* entries to ask about, oldest first */
    ARRAY(wits_path_query) batch;
    ARRAY(wits_id) surprised; /* agents for whom an answer has changed the picture; the reader empties it */
    uint32_t per_tick, allowance;
    uint32_t swept;     /* the entry that the sweep for unused ones has reached */
    uint64_t guesses;   /* how often wits_paths_cost has had no current answer to give */
    uint64_t questions; /* how many have gone to the game */
} path_costs;

void wits_paths_dispose(path_costs *paths);

/* Metres from where the agent stands, or INFINITY. Until the game has answered this is the straight line, and once he
 * has moved on it is the old answer corrected by that. */
double wits_paths_cost(path_costs *paths, wits_id agent, wits_vec3 to);

/* Renews the allowance and forgets answers that nobody reads. */
void wits_paths_begin_tick(path_costs *paths);
/* Sends the waiting questions, as far as the allowance goes. */
void wits_paths_send(path_costs *paths);
/* False for a ticket that is not awaited. */
bool wits_paths_answer(path_costs *paths, wits_id ticket, double cost);
void wits_paths_invalidate(path_costs *paths, wits_vec3 low, wits_vec3 high);

#endif
