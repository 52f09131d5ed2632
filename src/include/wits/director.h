/* The AI director, which controls pacing. The game says who the players are, what happens to them and how the level
 * runs; the director answers with WITS_EVENT_PHASE, WITS_EVENT_SPAWN and WITS_EVENT_DESPAWN.
 *
 * A spawn is a command. Create the object, and answer with wits_finish_with(runtime, event->command, true,
 * wits_reference(id)): it then counts toward the caps until it is removed or becomes a body. */
#ifndef WITS_DIRECTOR_H
#define WITS_DIRECTOR_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Past these a call gives WITS_LIMIT. */
#define WITS_MAX_PLAYERS 32
#define WITS_MAX_ROUTE_POINTS 4096
#define WITS_MAX_SPAWN_POINTS 65536 /* of one kind */

/* Each call that returns a status is refused from inside a callback. */

/* Starts a wits.director of the scripts from its first phase, in place of any other. NULL stops directing. */
WITS_API wits_status wits_set_director(wits_runtime *runtime, const char *name);

/* Says whether an agent or entity is a player. The director tracks each player's intensity, and spawns nothing in a
 * player's sight. */
WITS_API wits_status wits_set_player(wits_runtime *runtime, wits_id object, bool is_player);

/* Replaces the way through the level, from start to end: at least two points, or none. */
WITS_API wits_status wits_set_route(wits_runtime *runtime, const wits_vec3 *points, size_t count, size_t stride);

/* Replaces the spawn points of one kind; NULL is "ground". `progress` is each point's metres along the route; if it is
 * NULL each takes that of the nearest part of the route, even through a wall. */
WITS_API wits_status wits_set_spawn_points(wits_runtime *runtime, const char *kind, const wits_vec3 *positions,
                                           size_t count, size_t position_stride, const double *progress,
                                           size_t progress_stride);

/* Reports that something happened to an object, such as "damage" to a player or the "kill" of an enemy. The running
 * director's `stress` table says whose intensity that raises, and by how much for each unit of `amount`. A cause that
 * it does not list gives WITS_UNKNOWN_NAME. With no director running nothing happens. */
WITS_API wits_status wits_stress(wits_runtime *runtime, wits_id object, const char *cause, double amount);

/* A player's intensity, from 0 to 1, and its progress in metres along the route. WITS_NONE gives the highest of all
 * players, and any other object that is not a player gives 0. */
WITS_API double wits_intensity(const wits_runtime *runtime, wits_id player);
WITS_API double wits_progress(const wits_runtime *runtime, wits_id player);

/* The phase, the players, what each population is waiting for and the recent decisions, with `text` holding the same in
 * sentences. The caller releases it. NULL when out of memory. */
WITS_API wits_table *wits_describe_director(wits_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
