/* Perception: telling the runtime what there is to see and hear, and reading how close anyone is to being detected.
 *
 * Sight needs no call: agents look at the poses that the game sets. docs/designers/perception.md is the manual. */
#ifndef WITS_PERCEPTION_H
#define WITS_PERCEPTION_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Things that happen ---- */

typedef struct wits_noise_def {
    size_t size;
    const char *kind;        /* such as "shot"; it need not be a wits.stimulus of the scripts. NULL is "noise" */
    wits_vec3 position;      /* where it was made */
    double radius;           /* its loudness, as the metres that it carries; default 0: its kind's, or 10 */
    double priority;         /* how it ranks among memories; default 0: its kind's, or 1 */
    const wits_table *props; /* what a listener learns with it; copied; may be NULL */
    wits_id source;          /* the object that made it, which does not hear it; or WITS_NONE */
} wits_noise_def;

WITS_API void wits_init_noise_def(wits_noise_def *def, size_t size);
static inline wits_noise_def wits_default_noise_def(void)
{
    wits_noise_def def;
    wits_init_noise_def(&def, sizeof def);
    return def;
}

/* Makes a noise, which sounds at the start of the next tick. */
WITS_API wits_status wits_noise(wits_runtime *runtime, const wits_noise_def *def);

typedef struct wits_damage_def {
    size_t size;
    const char *kind;        /* such as "bullet"; may be NULL */
    double amount;           /* in the game's own unit, 0 or more; default 1 */
    const wits_vec3 *from;   /* where the victim believes the attacker is; NULL if it cannot tell */
    const wits_table *props; /* what the victim learns with it; copied; may be NULL */
    wits_id source;          /* who dealt it, or WITS_NONE */
} wits_damage_def;

WITS_API void wits_init_damage_def(wits_damage_def *def, size_t size);
static inline wits_damage_def wits_default_damage_def(void)
{
    wits_damage_def def;
    wits_init_damage_def(&def, sizeof def);
    return def;
}

/* Tells an agent that it was hurt, which it notices on the next tick. The game keeps track of health. */
WITS_API wits_status wits_damage(wits_runtime *runtime, wits_id agent, const wits_damage_def *def);

/* Records that a place or an entity has just changed: `kind` is, for example, "door_opened" or "light_off". An agent
 * that sees it while the change is recent finds it suspicious, unless `by`, which may be WITS_NONE, is that agent or an
 * ally. For a kind that the scripts declare `witnessed`, an ally's change counts too, and agents that see it made know
 * who made it. A NULL kind says that the object is back to normal. */
WITS_API wits_status wits_mark_change(wits_runtime *runtime, wits_id object, const char *kind, wits_id by);

/* ---- Writing memories ---- */

typedef struct wits_memory_def {
    size_t size;
    const char *type;        /* required: "contact", "order", another built-in type, or a wits.memory of the scripts */
    const char *kind;        /* a finer name within the type; may be NULL */
    const wits_table *props; /* what the agent knows of it; copied; may be NULL */
    wits_id about;           /* the object that it concerns, or WITS_NONE; a contact needs one */
    wits_id source;          /* who caused it, or WITS_NONE */
    wits_vec3 position;      /* where the agent believes it is */
    double confidence;       /* from 0, which is not kept, to 1, the default */
    double strength;         /* any measure of the game's, 0 or more; default 1 */
    double priority;         /* default 0: its kind's or its type's */
    double lasts;            /* seconds until it has faded away, or INFINITY; default 0: its kind's or its type's */
} wits_memory_def;

WITS_API void wits_init_memory_def(wits_memory_def *def, size_t size);
static inline wits_memory_def wits_default_memory_def(void)
{
    wits_memory_def def;
    wits_init_memory_def(&def, sizeof def);
    return def;
}

/* Puts a memory on an agent's blackboard now. `id`, which may be NULL, gets the memory's id, or WITS_NONE if the
 * blackboard is full of more important memories. */
WITS_API wits_status wits_remember(wits_runtime *runtime, wits_id agent, const wits_memory_def *def, wits_id *id);

/* Drops what an agent remembers of an object or a memory. WITS_NONE drops everything, and calms the agent
 * completely. */
WITS_API wits_status wits_forget(wits_runtime *runtime, wits_id agent, wits_id about);

/* ---- How an agent or an entity looks ---- */

typedef enum wits_aspect {
    WITS_ASPECT_ORDINARY = 0, /* an enemy, an ally or a bystander, by its team */
    WITS_ASPECT_BODY,  /* dead or unconscious: never a target; an agent stops sensing, and acting by its next think */
    WITS_ASPECT_HAZARD /* a grenade, a fire: remembered as a danger, whatever its team */
} wits_aspect;

/* Says what an agent or an entity is to those who perceive it. */
WITS_API wits_status wits_set_aspect(wits_runtime *runtime, wits_id object, wits_aspect aspect);

/* "stand", which is the default, "crouch", "prone", or a wits.stance of the scripts. A stance gives the points that
 * observers look at, how many of them they must see, and the height of an agent's own eyes. */
WITS_API wits_status wits_set_stance(wits_runtime *runtime, wits_id object, const char *stance);

/* Replaces the stance's points with the game's own, such as bones: offsets in metres from the object's position, along
 * the world's axes, the likeliest to be seen first. A count of zero goes back to the stance's. */
#define WITS_MAX_SAMPLE_POINTS 8
WITS_API wits_status wits_set_sample_points(wits_runtime *runtime, wits_id object, const wits_vec3 *offsets,
                                            size_t count, size_t stride);

/* Scales how fast an object is detected, from 0, which cannot be seen, through 1, the default, to 100. */
WITS_API wits_status wits_set_visibility(wits_runtime *runtime, wits_id object, double visibility);

/* ---- How an agent perceives ---- */

/* An agent that is off screen hears less far, by its senses' hearing.off_screen. Agents start on screen. */
WITS_API wits_status wits_set_off_screen(wits_runtime *runtime, wits_id agent, bool off_screen);

/* Agents with the same number, below 2^53, share a blackboard, hear each other's reports, and notice when a member is
 * removed or becomes a body. 0, the default, is no group. */
WITS_API wits_status wits_set_group(wits_runtime *runtime, wits_id agent, uint64_t group);

/* For every agent: "easy", "normal", which is the default, "hard", or a wits.difficulty of the scripts. */
WITS_API wits_status wits_set_difficulty(wits_runtime *runtime, const char *difficulty);

/* ---- For the HUD ---- */

typedef struct wits_detection {
    size_t size;
    wits_id observer;      /* whose meter this is, or WITS_NONE when nobody's has begun to fill */
    double meter;          /* from 0, unnoticed, to 1, detected */
    bool in_sight;         /* the meter is filling or full, rather than draining */
    const char *awareness; /* the name of the observer's level, which lasts as long as the runtime; or NULL */
    double alarm;          /* the observer's, from 0 to 1 */
} wits_detection;

WITS_API void wits_init_detection(wits_detection *detection, size_t size);
static inline wits_detection wits_default_detection(void)
{
    wits_detection detection;
    wits_init_detection(&detection, sizeof detection);
    return detection;
}

/* Reads one observer's meter for `subject`. With WITS_NONE as the observer it reads the fullest of anyone's, and with
 * WITS_NONE as the subject, the observer's fullest. */
WITS_API wits_status wits_get_detection(wits_runtime *runtime, wits_id observer, wits_id subject,
                                        wits_detection *detection);

#ifdef __cplusplus
}
#endif

#endif
