/* Squads. Allies whose characters have tactics form them automatically; docs/designers/squads.md is the manual. */
#ifndef WITS_SQUADS_H
#define WITS_SQUADS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most members of one squad. */
#define WITS_MAX_SQUAD 16

/* Puts the agent in the squad that the game calls `number`, which is below 2^53, wherever it goes and whether or not it
 * has tactics. 0, the default, returns it to automatic grouping. WITS_LIMIT when that squad is full. Refused from
 * inside a callback. */
WITS_API wits_status wits_set_squad(wits_runtime *runtime, wits_id agent, uint64_t number);

/* The id of the agent's squad, which lasts while the squad has members. WITS_NONE when the agent is in none, and for an
 * id that is not an agent's. */
WITS_API wits_id wits_squad_of(wits_runtime *runtime, wits_id agent);

/* A squad's members, roles and orders, its tactic, and why it follows no other. The caller releases it. NULL with the
 * cause in wits_last_error. */
WITS_API wits_table *wits_describe_squad(wits_runtime *runtime, wits_id squad);

/* A list of the id of every squad and meeting. The caller releases it. NULL when out of memory. */
WITS_API wits_table *wits_list_squads(wits_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
