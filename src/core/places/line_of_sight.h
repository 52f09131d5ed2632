/* Lines of sight and of fire that scripts ask about: raycasts, sent in batches and cached for each agent. */
#ifndef WITS_PLACES_LINE_OF_SIGHT_H
#define WITS_PLACES_LINE_OF_SIGHT_H

#include "core/places/world_queries.h"

typedef struct sight_lines {
    questions asked;
    ARRAY(wits_ray) batch;
} sight_lines;

/* Where an agent believes something to be. A line to something with an id is cached by that id, so it keeps its last
 * answer while the target moves, until the next answer comes. */
typedef struct located {
    wits_id id; /* WITS_NONE for a bare point */
    wits_vec3 position;
} located;

typedef struct line_request {
    located from, to;
    double from_height, to_height; /* metres above the positions */
    double aside;                  /* metres to the left of `to`, as seen from `from` */
    wits_ray_kind kind;
    bool guess; /* whether to assume that it is clear until the game has answered */
} line_request;

void wits_lines_init(sight_lines *lines, scene_state *scene, uint32_t per_tick);
void wits_lines_dispose(sight_lines *lines);

/* `*known` says whether the game has ever answered. */
bool wits_lines_is_clear(sight_lines *lines, wits_id agent, const line_request *request, bool *known);

/* Sends the waiting raycasts, within the tick's budget. */
void wits_lines_send(sight_lines *lines);
/* False for a ticket that is not awaited. */
bool wits_lines_answer(sight_lines *lines, wits_id ticket, bool clear);
void wits_lines_invalidate(sight_lines *lines, wits_vec3 low, wits_vec3 high);

#endif
