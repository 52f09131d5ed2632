/* Definitions: everything that one load of the scripts declared, compiled to C tables. */
#ifndef WITS_DEFINITIONS_DEFINITIONS_H
#define WITS_DEFINITIONS_DEFINITIONS_H

#include "core/agent/rules.h"
#include "core/places/places.h"
#include "script/definitions/reader.h"

typedef struct definitions {
    arena memory;
    const perception_rules *perception;
    place_rules places;
    const bark_rules *barks;
    agent_rules agents;
} definitions;

/* The kinds that can be declared as `wits.KIND "name" { ... }`. Each list ends in NULL. */
extern const char *const wits_agent_kinds[];
extern const char *const wits_perception_kinds[];
extern const char *const wits_place_kinds[];
extern const char *const wits_bark_kinds[];

/* Runs the steps below in their order. Whatever it returns, `out` is to be disposed of. */
wits_status wits_definitions_compile(reader *in, definitions *out);
void wits_definitions_dispose(definitions *compiled);

void wits_define_facts(reader *in, definitions *out);
void wits_define_perception(reader *in, definitions *out);
void wits_define_places(reader *in, definitions *out);
void wits_define_barks(reader *in, definitions *out);
void wits_define_actions(reader *in, definitions *out);
void wits_define_goals(reader *in, definitions *out);
void wits_define_characters(reader *in, definitions *out);

/* A character's `senses`: a name or a table; NULL gives an ordinary human's. */
const senses_def *wits_define_senses(reader *in, definitions *out, const node *senses);

/* A character's `barks`, its ancestors' first: distinct indexes among the declarations of "barks". */
const voice_def *wits_define_voice(reader *in, definitions *out, const uint32_t *tables, uint32_t count);

/* A table such as { armed = true, clips = wits.at_least(1) }. `verb` leads up to an unknown fact: "requires". */
condition_list wits_read_conditions(reader *in, const definitions *out, const node *table, const char *verb,
                                    bool allows_argument);

#endif
