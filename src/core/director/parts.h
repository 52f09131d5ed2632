/* What the director's files have in common. */
#ifndef WITS_DIRECTOR_PARTS_H
#define WITS_DIRECTOR_PARTS_H

#include "core/director/director.h"

#define DIRECTOR_BEAT (MICROS_PER_SECOND / 10)

/* Never zero. */
static inline uint32_t director_next_serial(director *pacing)
{
    return pacing->serial = pacing->serial % (ID_SERIALS - 1) + 1;
}

/* NULL while he is suspended, or once he is gone. */
static inline const object *player_body(const director *pacing, const player_state *player)
{
    const object *body = objects_find(&pacing->stage->objects, player->id);
    return body && !body->suspended ? body : NULL;
}

static inline const population_def *population_rules(const director *pacing, const population_state *state)
{
    return &pacing->def->populations[state - pacing->populations.items];
}

/* True as well until the director has a phase. */
static inline bool population_is_in_phase(const director *pacing, const population_def *def)
{
    return !pacing->phase.name || pacing->phase.index == pacing->def->phase_count ||
           (def->during >> pacing->phase.index & 1);
}

/* The director's callbacks belong to no agent, and only read. */
static inline bool director_call(director *pacing, const callback *function, script_answer *answer)
{
    return scene_call(pacing->stage, function, WITS_NONE, SCRIPT_READS, NULL, answer);
}

/* ---- lifecycle.c ---- */

/* For running `def`. False when out of memory. */
bool wits_director_make_room(director *pacing, const director_def *def);
/* Sets the phase's index from its name. */
void wits_director_find_phase(director *pacing);

/* ---- players.c ---- */

/* Every tick: who is there, how far they have moved, and their decay. */
void wits_players_follow(director *pacing, micros elapsed);
/* Every beat: their progress, and who is beset by enemies. */
void wits_players_measure(director *pacing);
/* NULL when there is none. */
const object *wits_players_nearest(const director *pacing, wits_vec3 point);

/* ---- phases.c ---- */

void wits_phases_update(director *pacing);

/* ---- populations.c ---- */

population_state wits_populations_fresh(director *pacing, symbol name);
/* Every beat: begins the groups that are due. */
void wits_populations_update(director *pacing, micros elapsed);
/* Starts the wait for the next group. */
void wits_populations_end_group(director *pacing, population_state *state);
/* What is left of the wait for the next group. */
double wits_populations_seconds_left(const director *pacing, const population_state *state);
double wits_populations_metres_left(const director *pacing, const population_state *state);

/* ---- placing.c ---- */

/* Every tick: asks about the next points of each group. */
void wits_placing_seek(director *pacing);
/* `current` is false when the rays say nothing about the present. */
void wits_placing_hear_verdict(director *pacing, const sight_check *check, bool current);
/* Has a group that is being placed gather its points again. */
void wits_placing_restart(director *pacing, population_state *state);

/* ---- members.c ---- */

/* Emits the spawn event for the next member of the population's group. False when out of memory. */
bool wits_members_spawn(director *pacing, const population_state *state, const spawn_candidate *point);
/* Every beat: forgets the dead, tips off the hunters and looks for those to despawn. */
void wits_members_update(director *pacing);
void wits_members_hear_verdict(director *pacing, const sight_check *check, bool current);
uint32_t wits_members_count_thing(const director *pacing, symbol thing);
bool wits_members_occupy(const director *pacing, wits_vec3 point, double width);

/* ---- sightlines.c ---- */

/* Whether another check fits in this tick's rays. */
bool wits_sightlines_have_room(const director *pacing);
/* Queues the rays for a body of `shape`'s size at `wanted.point`. There is room. */
void wits_sightlines_ask(director *pacing, sight_check wanted, const population_def *shape);
void wits_sightlines_cast(director *pacing);
/* Takes out a check that is complete or overdue, if there is one. Its rays are `current` only while every eye is within
 * the margin of where it was. */
bool wits_sightlines_take(director *pacing, sight_check *check, bool *current);
uint32_t wits_sightlines_count(const director *pacing, uint32_t group);
void wits_sightlines_drop(director *pacing, uint32_t group);

/* ---- history.c ---- */

void wits_director_note(director *pacing, decision_type type, symbol name, source_line where, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* Writes a reason into REASON_SIZE bytes, cutting it between characters if it has to. */
void wits_director_phrase(char *reason, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
