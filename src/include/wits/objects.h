/* Objects: the agents that think, the entities they perceive and the places they use. */
#ifndef WITS_OBJECTS_H
#define WITS_OBJECTS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Describes a new agent, entity or place. Everything in it is copied. */
typedef struct wits_object_def {
    size_t size;
    const char *character;   /* agents only: a wits.character of the scripts */
    const char *kind;        /* what it is, such as "weapon"; a place needs one */
    const char *name;        /* for explanations; may be NULL */
    const char *team;        /* NULL is on nobody's side */
    wits_vec3 position;      /* of the feet, in metres */
    wits_vec3 facing;        /* need not be of unit length; default +x */
    double radius;           /* metres within which an agent is at it; default 0, which takes its kind's, or 1 */
    const wits_table *props; /* what can be perceived about it; may be NULL */
    uint64_t key;            /* the game's own handle, repeated in events */
} wits_object_def;

WITS_API void wits_init_object_def(wits_object_def *def, size_t size);
static inline wits_object_def wits_default_object_def(void)
{
    wits_object_def def;
    wits_init_object_def(&def, sizeof def);
    return def;
}

/* Each returns the new id, or WITS_NONE with the cause in wits_last_error. Refused from inside a callback. */
WITS_API wits_id wits_add_agent(wits_runtime *runtime, const wits_object_def *def);
WITS_API wits_id wits_add_entity(wits_runtime *runtime, const wits_object_def *def);
WITS_API wits_id wits_add_place(wits_runtime *runtime, const wits_object_def *def);

/* From inside a callback the next two wait for the start of the next tick. They are refused in a callback of a
 * read-only call, such as wits_why_not, wits_describe or wits_draw. */

/* Removes an object and every memory of it. An agent's action and goal stop with "removed". */
WITS_API wits_status wits_remove(wits_runtime *runtime, wits_id object);

/* A suspended object keeps its id and memories, but does not think, perceive, get perceived or get used. Suspending
 * an agent interrupts its action. */
WITS_API wits_status wits_suspend(wits_runtime *runtime, wits_id object, bool suspended);

/* Whether the id names an agent, an entity or a place, suspended or not. */
WITS_API bool wits_exists(const wits_runtime *runtime, wits_id object);

/* The key that the object was added with; 0 for a stale id. */
WITS_API uint64_t wits_key(const wits_runtime *runtime, wits_id object);

/* A list of the id of every agent, entity and place. The caller releases it. NULL when out of memory. */
WITS_API wits_table *wits_list_objects(wits_runtime *runtime);

/* Coordinates are finite and at most WITS_MAX_COORDINATE in size. A zero facing keeps the old one. */
#define WITS_MAX_COORDINATE 1e9
WITS_API wits_status wits_set_pose(wits_runtime *runtime, wits_id object, wits_vec3 position, wits_vec3 facing);

/* Sets `count` poses from three strided arrays; `facings` may be NULL. A bad element is skipped, the rest are set, and
 * the first error is returned. */
WITS_API wits_status wits_set_poses(wits_runtime *runtime, const wits_id *ids, size_t count, size_t id_stride,
                                    const wits_vec3 *positions, size_t position_stride, const wits_vec3 *facings,
                                    size_t facing_stride);

/* Changes one prop; nil removes it. An agent learns of the change when it next perceives the object. */
WITS_API wits_status wits_set_prop(wits_runtime *runtime, wits_id object, const char *name, wits_value value);

typedef enum wits_relation {
    WITS_NEUTRAL = 0,
    WITS_ALLIED,
    WITS_HOSTILE
} wits_relation;

/* A team is allied with itself and hostile to every other, until this says otherwise. The relation is symmetric. */
WITS_API wits_status wits_set_relation(wits_runtime *runtime, const char *team, const char *other,
                                       wits_relation relation);

/* Overrides the teams' relation, for one agent toward one other agent or entity, as agent:set_relation does. It is not
 * symmetric. The agent's memories follow at once. The second call removes the override. Both are refused from inside a
 * callback. */
WITS_API wits_status wits_set_agent_relation(wits_runtime *runtime, wits_id agent, wits_id other,
                                             wits_relation relation);
WITS_API wits_status wits_clear_agent_relation(wits_runtime *runtime, wits_id agent, wits_id other);

/* NULL is on nobody's side. */
WITS_API wits_status wits_set_team(wits_runtime *runtime, wits_id object, const char *team);

#ifdef __cplusplus
}
#endif

#endif
