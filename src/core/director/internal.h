/* What the director's files have in common. */
#ifndef WITS_DIRECTOR_INTERNAL_H
#define WITS_DIRECTOR_INTERNAL_H

#include "core/director/director.h"

#define DIRECTOR_THINK_INTERVAL (MICROS_PER_SECOND / 10)

/* Never zero. */
static inline uint32_t director_next_serial(director_system *director)
{
    return director->serial = director->serial % (ID_SERIALS - 1) + 1;
}

/* NULL while the player is suspended, or after it is removed. */
static inline const object *player_body(const director_system *director, const player_state *player)
{
    const object *body = objects_find(&director->scene->objects, player->id);
    return body && !body->suspended ? body : NULL;
}

static inline const population_def *population_rules(const director_system *director, const population_state *state)
{
    return &director->def->populations[state - director->populations.items];
}

/* Also true before the director's first phase. */
static inline bool population_is_in_phase(const director_system *director, const population_def *def)
{
    return !director->phase.name || director->phase.index == director->def->phase_count ||
           (def->during >> director->phase.index & 1);
}

/* The director's callbacks belong to no agent, and only read. */
static inline bool director_call(director_system *director, const callback *function, script_answer *answer)
{
    return scene_call(director->scene, function, WITS_NONE, SCRIPT_READS, NULL, answer);
}

/* ---- lifecycle.c ---- */

/* Reserves the memory for running `def`. False when out of memory. */
bool wits_director_make_room(director_system *director, const director_def *def);
/* Sets the phase's index from its name. */
void wits_director_find_phase(director_system *director);

/* ---- players.c ---- */

/* Every tick: which players are present, how far they have moved, and the decay of their intensity. */
void wits_players_follow(director_system *director, micros elapsed);
/* Every think: the players' progress, and which of them are in combat. */
void wits_players_measure(director_system *director);
/* NULL when there is none. */
const object *wits_players_nearest(const director_system *director, wits_vec3 point);

/* ---- phases.c ---- */

void wits_phases_update(director_system *director);

/* ---- populations.c ---- */

population_state wits_populations_fresh(director_system *director, symbol name);
/* Every think: begins the groups that are due. */
void wits_populations_update(director_system *director, micros elapsed);
/* Starts the wait for the next group. */
void wits_populations_end_group(director_system *director, population_state *state);
/* What is left of the wait for the next group. */
double wits_populations_seconds_left(const director_system *director, const population_state *state);
double wits_populations_metres_left(const director_system *director, const population_state *state);

/* ---- spawn_placement.c ---- */

/* Every tick: starts visibility checks for the next candidate points of each group. */
void wits_placing_seek(director_system *director);
/* `current` is false when the raycasts' results are stale. */
void wits_placing_on_sight_result(director_system *director, const sight_check *check, bool current);
/* Makes a group that is being placed collect its candidate points again. */
void wits_placing_restart(director_system *director, population_state *state);

/* ---- members.c ---- */

/* Emits the spawn event for the next member of the population's group. False when out of memory. */
bool wits_members_spawn(director_system *director, const population_state *state, const spawn_candidate *point);
/* Every think: forgets dead members, tells hunters where the players are, and looks for members to despawn. */
void wits_members_update(director_system *director);
void wits_members_on_sight_result(director_system *director, const sight_check *check, bool current);
uint32_t wits_members_count_thing(const director_system *director, symbol thing);
bool wits_members_occupy(const director_system *director, wits_vec3 point, double width);

/* ---- sightlines.c ---- */

/* Whether another check fits in this tick's rays. */
bool wits_sightlines_have_room(const director_system *director);
/* Queues the rays for a body of `shape`'s size at `wanted.point`. The caller has checked that there is room. */
void wits_sightlines_ask(director_system *director, sight_check wanted, const population_def *shape);
void wits_sightlines_cast(director_system *director);
/* Removes a check that is complete or overdue, if there is one. Its results are `current` only while every player's eye
 * is within the margin of where it was. */
bool wits_sightlines_take(director_system *director, sight_check *check, bool *current);
uint32_t wits_sightlines_count(const director_system *director, uint32_t group);
void wits_sightlines_drop(director_system *director, uint32_t group);

/* ---- history.c ---- */

void wits_director_note(director_system *director, decision_type type, symbol name, source_line where,
                        const char *format, ...) PRINTF_LIKE(5, 6);
/* Formats a reason into REASON_SIZE bytes, truncating at a UTF-8 character boundary. */
void wits_director_phrase(char *reason, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
