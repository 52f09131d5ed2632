/* Definitions: everything that one load of the scripts declared, compiled to C tables. */
#ifndef WITS_DEFINITIONS_DEFINITIONS_H
#define WITS_DEFINITIONS_DEFINITIONS_H

#include "core/agent/rules.h"
#include "core/director/rules.h"
#include "core/places/places.h"
#include "core/squad/rules.h"
#include "script/definitions/reader.h"

typedef struct definitions {
    arena memory;
    const perception_rules *perception;
    place_rules places;
    const bark_rules *barks;
    agent_rules agents;
    squad_rules squads;
    director_rules directors;
} definitions;

/* The kinds that can be declared as `wits.KIND "name" { ... }`. Each list ends in NULL. */
extern const char *const wits_agent_kinds[];
extern const char *const wits_perception_kinds[];
extern const char *const wits_place_kinds[];
extern const char *const wits_bark_kinds[];
extern const char *const wits_squad_kinds[];
extern const char *const wits_director_kinds[];

/* Runs the steps below in their order. Whatever it returns, `out` is to be disposed of. */
wits_status wits_definitions_compile(reader *in, definitions *out);
void wits_definitions_dispose(definitions *compiled);

void wits_define_tuning(reader *in, definitions *out);
void wits_define_facts(reader *in, definitions *out);
void wits_define_perception(reader *in, definitions *out);
void wits_define_places(reader *in, definitions *out);
void wits_define_barks(reader *in, definitions *out);
void wits_define_queries(reader *in, definitions *out);
/* Reads the facts that have a `when`, which may name any fact, memory type or shot. */
void wits_define_fact_tests(reader *in, definitions *out);
void wits_define_actions(reader *in, definitions *out);
void wits_define_goals(reader *in, definitions *out);
void wits_define_tactics(reader *in, definitions *out);
void wits_define_characters(reader *in, definitions *out);
void wits_define_directors(reader *in, definitions *out);
/* Reads the difficulties' factors, and checks each value against the definitions that name it. */
void wits_finish_tuning(reader *in, definitions *out);

/* As wits_read_number, but the node may also be the name of a tuning value, or { "name", plus = 1 }. */
tunable wits_read_tunable(reader *in, const node *at, double otherwise, double low, double high);
/* The same for seconds, from 0 to math.huge. */
tunable wits_read_tunable_duration(reader *in, const node *at, double otherwise);
/* A character's `tuning`, over what it inherits. */
const tuning_setting *wits_read_character_tuning(reader *in, const node *table, symbol character,
                                                 const tuning_setting *inherited);

/* A character's `senses`: a name or a table; NULL gives an ordinary human's. */
const senses_def *wits_define_senses(reader *in, definitions *out, const node *senses);

/* A character's `barks`, its ancestors' first: distinct indexes among the declarations of "barks". */
const voice_def *wits_define_voice(reader *in, definitions *out, const uint32_t *tables, uint32_t count);

/* Distinct indexes among the declarations of one kind, in the order that they were added. */
typedef struct member_list {
    uint32_t *items; /* scratch */
    uint32_t count, capacity;
    uint32_t number; /* with a member, the key to its place in the reader's `members`; 0 until one is added */
} member_list;

/* The member's place in the list, plus one; 0 if it is not there. */
uint32_t wits_members_find(const reader *in, const member_list *list, uint32_t member);
/* False if it was there already. A zeroed list is empty. */
bool wits_members_add(reader *in, member_list *list, uint32_t member);
void wits_members_remove(reader *in, member_list *list, const member_list *unwanted);

/* A role as a member of a list. */
static inline uint32_t role_member(uint32_t tactic, uint32_t role)
{
    return tactic * MAX_ROLES + role;
}

/* A character's `tactics`, the roles that it does without, and its `squad` settings over its parent's; `settings` and
 * `inherited` may be NULL. */
const teamwork_def *wits_define_teamwork(reader *in, const node *settings, const teamwork_def *inherited,
                                         const member_list *tactics, const member_list *declined_roles);

/* Adds what each of `names` stands for: a set's members, or itself. */
void wits_read_members(reader *in, const node *names, const char *kind, member_list *list);
/* Reports what is wrong in the sets of a kind, once, so that their users need not. */
void wits_define_sets(reader *in, const char *kind);

/* The fact that a field of a table is named for, or NULL; `verb` is as below. */
const fact_def *wits_read_fact(reader *in, const definitions *out, const node *field, const char *verb);
/* The number that stands for a node's value in a fact. */
bool wits_read_fact_value(reader *in, const fact_def *fact, const node *at, int32_t *number);
/* As wits_read_function, for an agent's function that may be written as { when = TESTS, FUNCTION }. */
callback wits_read_tested_function(reader *in, const definitions *out, const node *at);
/* The same, but the tests may stand alone. The callback then has no handle, and its result is that of the tests. */
callback wits_read_condition(reader *in, const definitions *out, const node *at);
/* A `choose` or a `subject`: a function, or the name of a query. */
selector wits_read_selector(reader *in, const definitions *out, const node *at);
/* The `from`, `to`, `floor` and `curve` of a consideration's table. */
response_curve wits_read_curve(reader *in, const node *table);
/* The symbol of a memory type. An unknown one is reported at `at`; `verb` leads up to it: "considers". */
symbol wits_read_memory_type(reader *in, const definitions *out, const node *at, const char *name, const char *verb);
/* The same for the type in "TYPE" or "TYPE.KIND". `*kind` is 0 for the first. */
symbol wits_read_memory_input(reader *in, const definitions *out, const node *at, const char *name, symbol *kind);
/* A cost, which is a tunable number or a function. */
void wits_read_cost(reader *in, const node *at, action_def *action);

/* A table such as { armed = true, clips = wits.at_least(1) }. `verb` leads up to an unknown fact: "requires". */
condition_list wits_read_conditions(reader *in, const definitions *out, const node *table, const char *verb,
                                    bool allows_argument);

#endif
