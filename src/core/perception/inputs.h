/* What the game tells perception. Ids are live and of the right sort, and numbers are in range: callers check. */
#ifndef WITS_PERCEPTION_INPUTS_H
#define WITS_PERCEPTION_INPUTS_H

#include "core/perception/acoustics.h"
#include "core/perception/perception.h"

#define MAX_NOISE_RADIUS 1e6
#define MAX_PRIORITY 1e6
#define MAX_STRENGTH 1e30
#define MIN_SENSE_RATE 0.01
#define MAX_SENSE_RATE 10.0

enum {
    MAX_WAITING_NOISES = 65536
};

/* These two share the props, and take effect in the next update. */
wits_status wits_perception_noise(perception *senses, const wits_noise_def *def);
wits_status wits_perception_damage(perception *senses, wits_id agent, const wits_damage_def *def);

/* A kind of 0 withdraws the change. */
void wits_perception_mark_change(perception *senses, wits_id id, symbol kind, wits_id by);

void wits_perception_set_aspect(perception *senses, wits_id id, wits_aspect aspect);
void wits_perception_set_visibility(perception *senses, wits_id id, double visibility);
void wits_perception_set_off_screen(perception *senses, wits_id agent, bool off_screen);
void wits_perception_set_rate(perception *senses, wits_id agent, double rate);
/* False when out of memory. */
bool wits_perception_set_points(perception *senses, wits_id id, const wits_vec3 *offsets, uint32_t count);

/* These return false for a name that the rules lack. `guess`, whose `typed` is the name, then has the nearest
 * spelling. */
bool wits_perception_set_stance(perception *senses, wits_id id, spelling *guess);
bool wits_perception_set_difficulty(perception *senses, spelling *guess);

/* Whether a ticket is of a ray that was cast only for an explanation. */
bool wits_perception_is_question(wits_id ticket);
/* False for a ticket that is not pending. */
bool wits_perception_answer_ray(perception *senses, wits_id ticket, bool clear);

/* The graph that sound travels through, for the game to replace or change. */
acoustics *wits_perception_acoustics(perception *senses);

#endif
