/* Squads: who fights together, which tactic they follow, and what each is ordered to do. */
#ifndef WITS_SQUAD_SQUADS_H
#define WITS_SQUAD_SQUADS_H

#include "core/squad/state.h"

/* False when out of memory. Dispose of it either way. */
bool wits_squads_init(squad_system *all, scene_state *scene, perception *senses, agent_system *agents);
/* Runs no script. A zeroed one is allowed. */
void wits_squads_dispose(squad_system *all);

/* For every agent. Adding is false when out of memory, and leaves nothing to undo. */
bool wits_squads_add(squad_system *all, wits_id agent);
void wits_squads_remove(squad_system *all, wits_id agent);

/* Puts the agent in the game's squad of this number; 0 returns it to automatic grouping. WITS_LIMIT when that squad is
 * full. */
wits_status wits_squads_fix(squad_system *all, wits_id agent, uint64_t number);

/* Has the agent's squad check, in its next update, whether the agent is still with it. */
void wits_squads_note_teleport(squad_system *all, wits_id agent);

/* At a reload, the first stops the tactics that cannot continue, while the old scripts still run. Neither can fail. */
void wits_squads_retire(squad_system *all, const squad_rules *rules);
void wits_squads_set_rules(squad_system *all, const squad_rules *rules);

/* The squads stage of a tick. The scene's time has already advanced by `elapsed`. */
void wits_squads_update(squad_system *all, const bark_system *barks, micros elapsed);

/* NULL for an id that is stale or not a squad's. */
const squad_state *wits_squads_find(const squad_system *all, wits_id id);

/* Adds `tactics`, as the scripts define them. */
void wits_squads_describe_rules(const squad_system *all, wits_table *out);

/* Each adds to a table, which may be NULL, and says the same in sentences. While the scene is observing, scripts may
 * run. */
void wits_squads_describe(squad_system *all, const squad_state *squad, wits_table *out, text *words);
/* Adds the agent's squad and its meeting, or why it is in no meeting. */
void wits_squads_describe_member(squad_system *all, wits_id agent, wits_table *out, text *words);

#endif
