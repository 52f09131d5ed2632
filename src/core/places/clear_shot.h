/* Whether an agent can fire without hitting the level or an ally. A raycast answers for the level. Allies are judged
 * from the agent's memories, since the game's raycasts may ignore bodies. */
#ifndef WITS_PLACES_CLEAR_SHOT_H
#define WITS_PLACES_CLEAR_SHOT_H

#include "core/places/places.h"

#define MAX_SPREAD 60.0 /* degrees */

extern const shot_def wits_default_shot;

/* The space that a burst makes dangerous: a cone from the weapon, through the target and beyond. */
typedef struct shot_request {
    line_request line; /* its `guess` holds until the game has answered */
    double spread;     /* degrees to each side of the aim */
    double clearance;  /* metres from the cone to the middle of an ally */
    double overshoot;  /* metres beyond the target */
    double seconds;    /* until the burst is over; allies are expected to keep moving for that long */
    double lead;       /* seconds of a visible target's movement that the aim is ahead of it */
    bool allies_only;  /* no raycast is made */
} shot_request;

typedef struct shot_verdict {
    const char *obstacle; /* NULL for a clear shot */
    wits_id ally;         /* who is in the way, or WITS_NONE */
    bool pending;         /* the game has not answered the raycast */
} shot_verdict;

/* Asking about a shot from where the agent stands makes it watch that line: see wits_perception_watch_line. */
shot_verdict wits_shots_judge(place_system *places, wits_id agent, const shot_request *shot);

/* An ally whose shot at `shot->line.to` would be blocked by someone at `shot->line.from`, or WITS_NONE. */
wits_id wits_shots_blocked_ally(place_system *places, wits_id agent, const shot_request *shot);

#endif
