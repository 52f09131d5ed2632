/* What the thief and the guards have in common: they bump into things, open doors, shoot and bleed. */
#ifndef HEIST_BODIES_H
#define HEIST_BODIES_H

#include "state.h"

/* Steps along a direction of unit length. Walls and other bodies push back, and a shut door opens. */
void body_step(game *play, body *mover, wits_vec3 way, double metres);

void body_crouch(game *play, body *mover, bool crouched);

/* One round. `spread` is metres to either side for each metre of flight. */
void body_shoot(game *play, body *shooter, wits_vec3 aim, double spread);

void body_hurt(game *play, body *victim, const body *attacker, int amount);

void make_noise(game *play, const char *kind, wits_vec3 position, double radius, const body *source);

/* False if that is no door, or someone is in the way. */
bool shut_door(game *play, wits_id id);

#endif
