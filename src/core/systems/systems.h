/* The system set: one owner for the scene and for every system that works on it. It is all the state that a save
 * holds, so a load builds a second set and swaps a pointer. */
#ifndef WITS_SYSTEMS_SYSTEMS_H
#define WITS_SYSTEMS_SYSTEMS_H

#include "core/barks/barks.h"
#include "core/base/document.h"
#include "core/director/director.h"
#include "core/squad/squads.h"

/* A change that the game asked for from inside a callback. It waits for the next tick. */
typedef enum deferred_change {
    DEFERRED_REMOVE,
    DEFERRED_SUSPEND,
    DEFERRED_RESUME,
    DEFERRED_CHARACTER,
    DEFERRED_PAUSE,
    DEFERRED_UNPAUSE,
    DEFERRED_CHANGES
} deferred_change;

typedef struct deferred_request {
    deferred_change what;
    wits_id object;
    symbol character;
} deferred_request;

/* Each system uses only those above it. */
typedef struct system_set {
    scene_state *scene;
    perception *senses;
    place_system *places;
    bark_system *barks;
    agent_system *agents;
    squad_system *squads;
    director_system *director;
    ARRAY(deferred_request) deferred;
} system_set;

/* What one load of the scripts defines for each system. It must outlive its use by the set. */
typedef struct system_rules {
    const perception_rules *perception;
    const place_rules *places;
    const bark_rules *barks;
    const agent_rules *agents;
    const squad_rules *squads;
    const director_rules *directors;
} system_rules;

/* A set with an empty scene and no rules, or NULL when out of memory. Symbols outlive a load, so a set that is to
 * replace `previous` (which may be NULL) takes over its symbol table, and shares its callbacks to the game. */
system_set *wits_systems_create(heap *memory, const wits_config *config, system_set *previous);
/* Runs no script. The symbol table goes to `heir`, unless that is NULL. `systems` may be NULL. */
void wits_systems_destroy(system_set *systems, system_set *heir);

/* Gives an agent the senses and the voice of its character. */
void wits_systems_equip(system_set *systems, wits_id agent);

/* Sets an object's pose; a zero facing keeps the old one. A jump is a teleport, after which an agent plans again, and
 * may leave its squad. */
void wits_systems_move(system_set *systems, object *moved, wits_vec3 position, wits_vec3 facing);

/* Refuses rules that lack something in use, with a line in `errors`. Once it succeeds, setting them cannot fail. */
wits_status wits_systems_prepare_rules(system_set *systems, system_rules rules, text *errors);
/* At a reload, while the old scripts can still be called: stops what cannot continue under the new rules. */
void wits_systems_retire(system_set *systems, system_rules rules);
void wits_systems_set_rules(system_set *systems, system_rules rules, script_gate scripts);

/* Saves a set, or loads into a new one that has its rules. */
void wits_systems_serialize(system_set *systems, document *whole);

#endif
