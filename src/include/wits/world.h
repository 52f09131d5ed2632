/* The world interface: the raycasts and path queries that Wits asks of the game's physics and navmesh. */
#ifndef WITS_WORLD_H
#define WITS_WORLD_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wits_ray_kind {
    WITS_RAY_SIGHT = 0, /* can light pass? */
    WITS_RAY_FIRE       /* can a shot pass? */
} wits_ray_kind;

typedef enum wits_ray_answer {
    WITS_RAY_PENDING = 0, /* the game will call wits_answer_ray on a later frame */
    WITS_RAY_CLEAR,
    WITS_RAY_BLOCKED
} wits_ray_answer;

typedef struct wits_ray {
    wits_id ticket;         /* for wits_answer_ray */
    wits_id agent;          /* who is asking; its own body should not block the ray */
    wits_id target;         /* what it is looking at, whose body should not block the ray either; or WITS_NONE */
    wits_vec3 from, to;     /* metres */
    wits_ray_kind kind;     /* what has to pass */
    wits_ray_answer answer; /* the game writes this, or leaves it pending */
} wits_ray;

/* The cost of a query that the game will answer with wits_answer_path on a later frame. */
#define WITS_PATH_PENDING (-1.0)

/* The most hazards that one path query or move carries. */
#define WITS_MAX_HAZARDS 8

/* Somewhere that an agent believes to be dangerous, such as a fire. This struct never grows. */
typedef struct wits_hazard {
    wits_vec3 position; /* metres */
    double radius;      /* metres */
} wits_hazard;

typedef struct wits_path_query {
    wits_id ticket;        /* for wits_answer_path */
    wits_id agent;         /* who would walk it */
    wits_vec3 from, to;    /* of the feet, in metres */
    double cost;           /* the game writes metres, or INFINITY for no route, or leaves it at WITS_PATH_PENDING */
    wits_vec3 threat;      /* the eye of someone to stay hidden from */
    double threat_penalty; /* added to the cost for each metre in its view; 0 when there is no threat. May be ignored */
    const wits_hazard *hazards; /* for the route to keep out of if it can. May be ignored. Copy them to answer later */
    size_t hazard_count;        /* of `hazards` */
} wits_path_query;

/* The most points that find_steps is asked for, and so the `capacity` that it is given. */
#define WITS_MAX_STEPS 32

/* Every function may be NULL: rays are then clear, paths straight, everywhere fully lit, and there are no rooms.
 * Batches are arrays that carry a stride: read them with WITS_AT. They are the library's, and last for the call. */
typedef struct wits_world {
    size_t size;
    void *user; /* passed to each function */
    /* Sets the `answer` of each ray. */
    void (*cast_rays)(void *user, wits_ray *rays, size_t count, size_t stride);
    /* Sets the `cost` of each query. */
    void (*find_path_costs)(void *user, wits_path_query *queries, size_t count, size_t stride);
    double (*light_at)(void *user, wits_vec3 point);  /* from 0, dark, to 1, fully lit */
    uint32_t (*room_at)(void *user, wits_vec3 point); /* a room of wits_set_rooms, or 0 for none */
    /* For agent:find_escape. Writes the points that are one step from `from`, up to `capacity`, and returns how many.
     * `agent` is WITS_NONE for a pursuer. NULL is a metre's step along either axis of the ground, or both. */
    size_t (*find_steps)(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity);
} wits_world;

WITS_API void wits_init_world(wits_world *world, size_t size);
static inline wits_world wits_default_world(void)
{
    wits_world world;
    wits_init_world(&world, sizeof world);
    return world;
}

/* Late answers. One that is no longer wanted is dropped, with WITS_STALE_ID. */
WITS_API wits_status wits_answer_ray(wits_runtime *runtime, wits_id ticket, bool clear);
WITS_API wits_status wits_answer_path(wits_runtime *runtime, wits_id ticket, double cost);

/* Says that the geometry inside a box has changed, so that answers which may have crossed it are asked again. */
WITS_API wits_status wits_invalidate(wits_runtime *runtime, wits_vec3 low, wits_vec3 high);

/* An opening that sound passes through: a doorway, a window, the mouth of a corridor. */
typedef struct wits_portal {
    size_t size;
    uint32_t room_a, room_b; /* rooms count from 1 */
    wits_vec3 position;      /* the middle of the opening, on the floor: listeners walk there */
    double width;            /* metres; default 1 */
    double openness;         /* from 0, a shut door, to 1, the default */
} wits_portal;

WITS_API void wits_init_portal(wits_portal *portal, size_t size);
static inline wits_portal wits_default_portal(void)
{
    wits_portal portal;
    wits_init_portal(&portal, sizeof portal);
    return portal;
}

/* Replaces the graph that sound travels through. Portals count from 1, in the order given. Refused from inside
 * a callback. */
WITS_API wits_status wits_set_rooms(wits_runtime *runtime, uint32_t room_count, const wits_portal *portals,
                                    size_t portal_count, size_t stride);

/* From 0, a shut door, to 1. */
WITS_API wits_status wits_set_portal_openness(wits_runtime *runtime, uint32_t portal, double openness);

#ifdef __cplusplus
}
#endif

#endif
