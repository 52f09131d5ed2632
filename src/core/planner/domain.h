/* A domain: one character's actions, as sets of atoms.
 *
 * An atom is a proposition about one fact. A boolean or an enum has one for each value. The other kinds have two, which
 * say only what sort of condition is on the fact; each search adds its own atoms for specific references and ranges. */
#ifndef WITS_PLANNER_DOMAIN_H
#define WITS_PLANNER_DOMAIN_H

#include "core/planner/bits.h"
#include "core/planner/planner.h"
#include "support/arena.h"

/* The two atoms of a reference or a location, and of an integer. */
enum {
    SLOT_NONE = 0,
    SLOT_SOME = 1,
    SLOT_FLOOR = 0,  /* it is required to be at least something */
    SLOT_CEILING = 1 /* it is required to be at most something */
};

/* The sets that describe an action, or one step of a search. */
typedef enum atom_role {
    NEEDS,   /* preconditions: true before it */
    ADDS,    /* effects: true after it */
    FORBIDS, /* false after it: undone, or in conflict with its preconditions */
    SERVES,  /* those of ADDS that can be the reason for taking it */
    ROLE_COUNT
} atom_role;

typedef struct domain_fact {
    uint32_t slot_count; /* zero if no action names the fact */
    uint32_t *atoms;     /* by slot */
} domain_fact;

/* A boolean or an enum that is read from the request's `start`. */
typedef struct stored_fact {
    uint32_t index;
    const uint32_t *atoms; /* by value */
} stored_fact;

typedef struct domain_atom {
    uint32_t fact;
    int32_t slot;
} domain_atom;

struct plan_domain {
    arena pool;
    const plan_fact *types; /* by fact */
    uint16_t *fact_places;  /* by fact: its place in `facts`, where the first stands for all that no action names */
    domain_fact *facts;
    plan_action *actions;
    domain_atom *atoms;        /* the likeliest to matter come first, so that most searches need few words */
    stored_fact *stored_facts; /* only those that an action names */
    uint32_t action_count, atom_count, stored_count, named_count;
    bool has_walks;
    size_t atom_words, action_words;
    uint64_t *roles;     /* by action, then by role: atoms */
    uint64_t *providers; /* by atom: the actions that serve it */
    uint64_t *users;     /* by atom: the actions that need it */

    /* Sets of atoms. */
    uint64_t *required;  /* by any action */
    uint64_t *stored;    /* of the stored facts */
    uint64_t *markers;   /* each SLOT_SOME, SLOT_FLOOR and SLOT_CEILING */
    uint64_t *shortened; /* the SLOT_SOME of each location that a shortcut sets, which any walk may need */

    /* Sets of actions. */
    uint64_t *movers; /* those that leave the agent at their argument */
    uint64_t *with_argument;
    uint64_t *setters;          /* those with a PLAN_SET_ARGUMENT effect */
    uint64_t *with_particulars; /* those that name an integer, a reference or a location */
};

static inline const domain_fact *domain_fact_of(const plan_domain *domain, uint32_t fact)
{
    return &domain->facts[domain->fact_places[fact]];
}

static inline const uint64_t *domain_role(const plan_domain *domain, size_t action, atom_role role)
{
    return domain->roles + (action * ROLE_COUNT + role) * domain->atom_words;
}

static inline bool is_referential(plan_fact_kind kind)
{
    return kind == PLAN_REFERENCE || kind == PLAN_LOCATION;
}

static inline bool plan_fact_is_sampled(const plan_fact *fact)
{
    return fact->sampled || is_referential(fact->kind);
}

/* Writes the slots of the atoms that a condition needs, and returns how many. */
static inline uint32_t slots_of_condition(const plan_fact *fact, const plan_condition *condition, int32_t slots[2])
{
    uint32_t count = 0;
    if (fact->kind == PLAN_INTEGER) {
        if (condition->low > fact->min)
            slots[count++] = SLOT_FLOOR;
        if (condition->high < fact->max)
            slots[count++] = SLOT_CEILING;
    } else if (is_referential(fact->kind))
        slots[count++] = condition->is_argument || condition->low ? SLOT_SOME : SLOT_NONE;
    else
        slots[count++] = condition->low;
    return count;
}

/* Writes the slots of the atoms that an effect adds, and returns how many. */
static inline uint32_t slots_of_effect(const plan_fact *fact, const plan_effect *effect, int32_t slots[2])
{
    uint32_t count = 0;
    if (fact->kind == PLAN_INTEGER) {
        if (effect->amount > (effect->operation == PLAN_ADD ? 0 : fact->min))
            slots[count++] = SLOT_FLOOR;
        if (effect->amount < (effect->operation == PLAN_ADD ? 0 : fact->max))
            slots[count++] = SLOT_CEILING;
    } else
        slots[count++] = effect->operation == PLAN_SET_ARGUMENT ? SLOT_SOME : effect->amount;
    return count;
}

#endif
