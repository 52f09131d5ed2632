/* What the director's files have in common. */
#ifndef WITS_DIRECTOR_INTERNAL_H
#define WITS_DIRECTOR_INTERNAL_H

#include "core/director/director.h"

#define DIRECTOR_BEAT (MICROS_PER_SECOND / 10)

/* Never zero. */
static inline uint32_t director_next_serial(director_system *director)
{
    return director->serial = director->serial % (ID_SERIALS - 1) + 1;
}

/* NULL while he is suspended, or once he is gone. */
static inline const object *player_body(const director_system *director, const player_state *player)
{
    const object *body = objects_find(&director->scene->objects, player->id);
    return body && !body->suspended ? body : NULL;
}

static inline const population_def *population_rules(const director_system *director, const population_state *state)
{
    return &director->def->populations[state - director->populations.items];
}

/* True as well until the director has a phase. */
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

/* For running `def`. False when out of memory. */
bool wits_director_make_room(director_system *director, const director_def *def);
/* Sets the phase's index from its name. */
void wits_director_find_phase(director_system *director);

/* ---- players.c ---- */

/* Every tick: who is there, how far they have moved, and their decay. */
void wits_players_follow(director_system *director, micros elapsed);
/* Every beat: their progress, and who is beset by enemies. */
void wits_players_measure(director_system *director);
/* NULL when there is none. */
const object *wits_players_nearest(const director_system *director, wits_vec3 point);

/* ---- phases.c ---- */

void wits_phases_update(director_system *director);

/* ---- populations.c ---- */

population_state wits_populations_fresh(director_system *director, symbol name);
/* Every beat: begins the groups that are due. */
void wits_populations_update(director_system *director, micros elapsed);
/* Starts the wait for the next group. */
void wits_populations_end_group(director_system *director, population_state *state);
/* What is left of the wait for the next group. */
double wits_populations_seconds_left(const director_system *director, const population_state *state);
double wits_populations_metres_left(const director_system *director, const population_state *state);

/* ---- spawn_placement.c ---- */

/* Every tick: asks about the next points of each group. */
void wits_placing_seek(director_system *director);
/* `current` is false when the rays say nothing about the present. */
void wits_placing_hear_verdict(director_system *director, const sight_check *check, bool current);
/* Has a group that is being placed gather its points again. */
void wits_placing_restart(director_system *director, population_state *state);

/* ---- members.c ---- */

/* Emits the spawn event for the next member of the population's group. False when out of memory. */
bool wits_members_spawn(director_system *director, const population_state *state, const spawn_candidate *point);
/* Every beat: forgets the dead, tips off the hunters and looks for those to despawn. */
void wits_members_update(director_system *director);
void wits_members_hear_verdict(director_system *director, const sight_check *check, bool current);
uint32_t wits_members_count_thing(const director_system *director, symbol thing);
bool wits_members_occupy(const director_system *director, wits_vec3 point, double width);

/* ---- sightlines.c ---- */

/* Whether another check fits in this tick's rays. */
bool wits_sightlines_have_room(const director_system *director);
/* Queues the rays for a body of `shape`'s size at `wanted.point`. There is room. */
void wits_sightlines_ask(director_system *director, sight_check wanted, const population_def *shape);
void wits_sightlines_cast(director_system *director);
/* Takes out a check that is complete or overdue, if there is one. Its rays are `current` only while every eye is within
 * the margin of where it was. */
bool wits_sightlines_take(director_system *director, sight_check *check, bool *current);
uint32_t wits_sightlines_count(const director_system *director, uint32_t group);
void wits_sightlines_drop(director_system *director, uint32_t group);

/* ---- history.c ---- */

void wits_director_note(director_system *director, decision_type type, symbol name, source_line where,
                        const char *format, ...) PRINTF_LIKE(5, 6);
/* Writes a reason into REASON_SIZE bytes, cutting it between characters if it has to. */
void wits_director_phrase(char *reason, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
