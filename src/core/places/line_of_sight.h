/* Lines of sight and of fire that scripts ask about: rays, sent in batches and remembered for each agent. */
#ifndef WITS_PLACES_LINE_OF_SIGHT_H
#define WITS_PLACES_LINE_OF_SIGHT_H

#include "core/places/world_queries.h"

typedef struct sight_lines {
    questions asked;
    ARRAY(wits_ray) batch;
} sight_lines;

/* Where an agent believes something to be. A line to what has an id is the same line wherever that goes, so it keeps
 * its last answer until the next one comes. */
typedef struct located {
    wits_id id; /* WITS_NONE for a bare point */
    wits_vec3 position;
} located;

typedef struct line_request {
    located from, to;
    double from_height, to_height; /* metres above the positions */
    double aside;                  /* metres to the left of `to`, as seen from `from` */
    wits_ray_kind kind;
    bool guess; /* whether to take it for clear until the game has answered */
} line_request;

void wits_lines_init(sight_lines *lines, scene_state *scene, uint32_t per_tick);
void wits_lines_dispose(sight_lines *lines);

/* `*known` says whether the game has ever answered. */
bool wits_lines_is_clear(sight_lines *lines, wits_id agent, const line_request *request, bool *known);

/* Sends the waiting rays, as far as the allowance goes. */
void wits_lines_send(sight_lines *lines);
/* False for a ticket that is not awaited. */
bool wits_lines_answer(sight_lines *lines, wits_id ticket, bool clear);
void wits_lines_invalidate(sight_lines *lines, wits_vec3 low, wits_vec3 high);

#endif
