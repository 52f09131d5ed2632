/* Whether an agent can fire without hitting the level or an ally. A raycast answers for the level. Allies are judged
 * from the agent's memories, since the game's raycasts may ignore bodies. */
#ifndef WITS_PLACES_CLEAR_SHOT_H
#define WITS_PLACES_CLEAR_SHOT_H

#include "core/places/places.h"

#define LINE_OF_FIRE_BLOCKED "the line of fire is blocked"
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

/* Its two ends are left to the caller. */
static inline shot_request shot_request_of(const shot_def *shot, const tuning_view *tuning)
{
    return (shot_request){.line = {.from_height = tunable_value(&shot->eye, tuning),
                                   .to_height = tunable_value(&shot->height, tuning),
                                   .kind = WITS_RAY_FIRE,
                                   .guess = true},
                          .spread = tunable_value(&shot->spread, tuning),
                          .clearance = tunable_value(&shot->clearance, tuning),
                          .overshoot = tunable_value(&shot->overshoot, tuning),
                          .seconds = tunable_value(&shot->seconds, tuning),
                          .lead = tunable_value(&shot->lead, tuning)};
}

typedef struct shot_verdict {
    const char *obstacle; /* NULL for a clear shot */
    wits_id ally;         /* who is in the way, or WITS_NONE */
    bool pending;         /* the game has not answered the raycast */
} shot_verdict;

/* Asking about a shot from where the agent stands makes it watch that line: see wits_perception_watch_line. */
shot_verdict wits_shots_judge(place_system *places, wits_id agent, const shot_request *shot);

/* ---- Many shots at one target, from where the agent could stand ---- */

/* What those shots have in common. It starts zeroed, and holds until a memory changes. */
typedef struct shot_survey {
    ARRAY(wits_vec3) allies;  /* where they are expected to be now */
    ARRAY(struct cone) lanes; /* of the allies' own shots */
} shot_survey;

/* These read neither the shot's start nor its `seconds`, `lead` and `allies_only`. Each is false when out of memory,
 * and prepares for the function below it. */
bool wits_shots_survey_allies(place_system *places, wits_id agent, const shot_request *shot, shot_survey *survey);
/* How an ally is in the way, or NULL. */
const char *wits_shots_ally_obstacle(place_system *places, const shot_request *shot, const shot_survey *survey);
bool wits_shots_survey_lanes(place_system *places, wits_id agent, const shot_request *shot, shot_survey *survey);
/* Whether someone who stands here would block an ally's shot at the target. */
bool wits_shots_blocks_ally(place_system *places, const shot_survey *survey, wits_vec3 feet);
void wits_shots_dispose_survey(shot_survey *survey, heap *pool);

#endif
