/* Perception: the only path from the true state of the world to what an agent believes. */
#ifndef WITS_PERCEPTION_PERCEPTION_H
#define WITS_PERCEPTION_PERCEPTION_H

#include "core/base/scene.h"

#include <wits/perception.h>

typedef struct perception perception;
typedef struct perception_rules perception_rules; /* everything that one load of the scripts says about perceiving */
typedef struct senses_def senses_def;             /* one character's part of those rules */

/* NULL when out of memory. */
perception *wits_perception_create(scene_state *scene, uint32_t rays_per_tick);
void wits_perception_destroy(perception *senses);

/* Call these just after an agent, entity or place joins the scene and just before it leaves. Adding returns false when
 * out of memory, with nothing to undo. */
bool wits_perception_add(perception *senses, wits_id id);
void wits_perception_remove(perception *senses, wits_id id);

/* At a reload the rules are set, and then every agent's senses, while the old ones can still be read. Neither can
 * fail, and memories are kept. */
void wits_perception_set_rules(perception *senses, const perception_rules *rules);
void wits_perception_set_senses(perception *senses, wits_id agent, const senses_def *def);
/* At a reload, before that: parks what the agent would lose, and restores what earlier reloads parked. */
void wits_perception_reload_senses(perception *senses, wits_id agent, const senses_def *def);

/* The sense and remember stages of a tick; the scene's time has already advanced by `elapsed`. With zero elapsed, every
 * agent senses. New knowledge is announced through the scene's notices. It calls the game, but no script. */
void wits_perception_update(perception *senses, micros elapsed);
/* Follows each update: runs the scripts' sensors, and brings awareness and targets up to date. */
void wits_perception_upkeep(perception *senses);

/* Both of those for one agent that can perceive, with no time elapsed and no budget. In a turn-based scene this is the
 * only way that agents sense. */
void wits_perception_sense_now(perception *senses, wits_id agent);

/* Hints that most of an agent's beliefs are about to be read, or only one. The agent need not exist for the second. */
void wits_perception_prefetch(const perception *senses, wits_id agent);
void wits_perception_prefetch_lookup(const perception *senses, wits_id agent, wits_id about);

/* Whether moving so far in one call is a teleport. */
bool wits_perception_is_jump(const perception *senses, wits_vec3 from, wits_vec3 to);
/* An object's team has changed, or for WITS_NONE a relation. Those who know it revise their memories in the next
 * update: everyone knows a relation, but others have to perceive an object's new team. */
void wits_perception_sides_changed(perception *senses, wits_id id);
/* Overrides the teams' relation, for one agent toward another agent or an entity; WITS_INVALID for anything else. NULL
 * removes the override. The agent's memories are revised at once, so no look may be in progress. */
wits_status wits_perception_set_relation(perception *senses, wits_id agent, wits_id other,
                                         const wits_relation *relation);

/* The geometry in this box has changed. */
void wits_perception_invalidate(perception *senses, wits_vec3 low, wits_vec3 high);

/* Whether a voice that carries `earshot` metres reaches a point. It travels as a plain noise does, through rooms and
 * portals, so this may call the game's room_at. */
bool wits_perception_in_earshot(perception *senses, wits_vec3 voice, wits_vec3 listener, double earshot);

typedef struct belief {
    wits_vec3 position; /* last known */
    double confidence;  /* from 0 to 1 */
    micros age;         /* since it was last perceived or reported */
    bool visible;
    const wits_table *props; /* as last perceived, or a memory's own data; may be NULL */
} belief;

/* What an agent believes about itself, an object or a memory. False if it knows nothing of it. Cheap. */
bool wits_perception_recall(const perception *senses, wits_id agent, wits_id about, belief *known);

/* The enemy that the agent has picked, or WITS_NONE. */
wits_id wits_perception_target(const perception *senses, wits_id agent);

/* How alarmed the agent is, from 0 at the calmest level to 1 at the highest. */
double wits_perception_alarm(const perception *senses, wits_id agent);

/* Leaves a "failure" memory: `action` failed on `argument`, a reference, because of `why`, which may be NULL. */
void wits_perception_note_failure(perception *senses, wits_id agent, symbol action, wits_value argument,
                                  const char *why);

/* Puts a memory on an agent's blackboard, with the alarm and the notice that its type and kind call for. The numbers in
 * `def` must be valid. Its props are shared, so they must not be written again. `*id` is WITS_NONE if the board is full
 * of more important memories. Fails with WITS_UNKNOWN_NAME for the type, and WITS_INVALID for a contact, an ally or a
 * neutral that is about no other agent or entity. */
wits_status wits_perception_remember(perception *senses, wits_id agent, const wits_memory_def *def, wits_id *id);
/* WITS_NONE forgets everything, and resets the agent's alarm. */
void wits_perception_forget(perception *senses, wits_id agent, wits_id about);

/* Members of a group share a blackboard and notice each other's absence; 0 is no group. False when out of memory, with
 * no change. */
bool wits_perception_set_group(perception *senses, wits_id agent, uint64_t number);
uint64_t wits_perception_group(const perception *senses, wits_id agent);

/* Whether an object is really dead or unconscious, whatever agents believe. */
bool wits_perception_is_body(const perception *senses, wits_id id);

/* Adds the agent's awareness, detection meters and most important memories to wits_why; nothing while it is calm. */
void wits_perception_explain(const perception *senses, wits_id agent, text *words);

/* The answers of wits_explain_sight, wits_explain_hearing and wits_explain_noise; the scene is observing. In a replay
 * `has_game` is false, since the world then has no answer to a question that the game was never asked. */
void wits_perception_explain_sight(perception *senses, wits_id agent, wits_id subject, bool has_game, wits_table *out,
                                   text *words);
void wits_perception_explain_hearing(perception *senses, wits_id agent, wits_id source, bool has_game, wits_table *out,
                                     text *words);
void wits_perception_explain_noise(perception *senses, wits_id agent, const wits_noise_def *def, bool has_game,
                                   wits_table *out, text *words);

/* These add to the results of wits_describe and wits_statistics. */
void wits_perception_describe(const perception *senses, wits_id id, wits_table *out);
void wits_perception_statistics(const perception *senses, wits_table *out);

/* The one that the game chose, which the rules may lack; 0 if it has chosen none. */
symbol wits_perception_difficulty(const perception *senses);

#endif
