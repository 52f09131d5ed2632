/* The GOAP planner: a backward (regressive) A* search for the cheapest sequence of actions that meets some conditions.
 *
 * It knows facts and actions only as numbers. It gets whatever depends on the game's state from the callbacks of an
 * advisor. */
#ifndef WITS_PLANNER_PLANNER_H
#define WITS_PLANNER_PLANNER_H

#include "support/heap.h"

enum {
    PLAN_MAX_FACTS = 4096,   /* in all the scripts */
    PLAN_MAX_ACTIONS = 4096, /* of one character */
    PLAN_MAX_CHOICES = 64,   /* results of one `choose` */
    PLAN_MAX_VALUES = 65536, /* in the facts that one character's actions name: an enum's own, and two for any other */
    PLAN_MAX_INTEGER = 1000000000,

    /* A search that would pass one of these gives up. */
    PLAN_MAX_STEPS = 16384,          /* relevant actions, counted once for each argument */
    PLAN_MAX_BINDINGS = 4096,        /* relevant pairs of a reference or location fact and a reference */
    PLAN_SUBGOALS_PER_EXPANSION = 32 /* kept in memory, for each expansion of the budget */
};

/* Stands for a reference during one search. The advisor numbers them from 1, without gaps, as they appear. 0 is
 * none. */
typedef int32_t plan_reference;

typedef enum plan_fact_kind {
    PLAN_BOOLEAN,   /* 0 or 1 */
    PLAN_ENUM,      /* 0 to max; conditions name one value, and effects set one */
    PLAN_INTEGER,   /* min to max; sums are clamped to that range */
    PLAN_REFERENCE, /* one plan_reference; always sampled */
    PLAN_LOCATION   /* at the start it may hold for several references; after an effect, for that one alone */
} plan_fact_kind;

typedef struct plan_fact {
    plan_fact_kind kind;
    int32_t min, max;
    bool sampled; /* its value comes from the advisor, not from the request's `start` */
} plan_fact;

/* low <= fact <= high. For a reference or a location both are the plan_reference, which in an action is 0 unless
 * `is_argument` puts the action's argument in its place. A location is never required to be none. */
typedef struct plan_condition {
    uint32_t fact;
    bool is_argument;
    int32_t low, high;
} plan_condition;

typedef enum plan_operation {
    PLAN_SET,         /* to `amount`; a reference or a location only to 0, none */
    PLAN_ADD,         /* integers only */
    PLAN_SET_ARGUMENT /* references and locations only */
} plan_operation;

typedef struct plan_effect {
    uint32_t fact;
    plan_operation operation;
    int32_t amount;
} plan_effect;

/* Whether an effect leaves the agent at the action's argument. */
static inline bool effect_moves(const plan_fact *facts, const plan_effect *effect)
{
    return effect->operation == PLAN_SET_ARGUMENT && facts[effect->fact].kind == PLAN_LOCATION;
}

/* An action names each fact at most once in its preconditions and once in its effects.
 *
 * A PLAN_SET_ARGUMENT effect takes its argument from the precondition that it satisfies: if `pick_up` requires `at =
 * rifle` and `go_to` has the effect `at = argument`, then `go_to` is tried with the rifle. That argument is never none.
 * An action that `chooses` is instead tried with each of the advisor's choices, and with nothing else. */
typedef struct plan_action {
    const plan_condition *conditions;
    const plan_effect *effects;
    uint32_t condition_count, effect_count;
    double cost;  /* from 0 to INFINITY, which rules it out; if it `asks`, the least that the advisor will answer */
    bool asks;    /* the advisor gives the cost */
    bool chooses; /* the advisor gives the arguments */
    bool walks;   /* it moves the agent, and the advisor gives a cost for each metre as well; see walks.h */
    /* It walks and chooses, and is also tried just to shorten a later walk whose metres cost more. */
    bool is_shortcut;
    /* It chooses and asks, and no condition or effect names its argument, so its steps differ only in cost. It is one
     * step, which takes the cheapest choice when it is priced. A request with `must_use` ignores this. */
    bool is_lazy;
} plan_action;

/* One character's actions, compiled for searching. Immutable, so any number of searches share it. */
typedef struct plan_domain plan_domain;

/* Copies the actions; `facts` has to outlast it. NULL when out of memory or over a limit. */
plan_domain *wits_plan_domain_create(heap *memory, const plan_fact *facts, uint32_t fact_count,
                                     const plan_action *actions, uint32_t action_count);
void wits_plan_domain_destroy(plan_domain *domain);

/* Each question is asked at most once per search, and only about what could matter to the goal. Everything but
 * `cost`, `is_single_use`, `metres` and a lazy action's `choose` is asked during wits_plan_begin. */
typedef struct plan_advisor {
    void *user;
    int32_t (*sample)(void *user, uint32_t fact);
    bool (*is_at)(void *user, uint32_t fact, plan_reference reference);
    /* Writes up to PLAN_MAX_CHOICES distinct references, none of them 0, and returns how many. */
    uint32_t (*choose)(void *user, uint32_t action, plan_reference *choices);
    /* At least the action's own `cost`, and never NaN. INFINITY rules the step out. */
    double (*cost)(void *user, uint32_t action, plan_reference argument);
    /* Whether using a reference uses it up; single_use.h gives the rule. NULL if none is like that. */
    bool (*is_single_use)(void *user, plan_reference reference);
    /* These two may be NULL if no action walks. What each metre of an action costs: finite, and at least 0. */
    double (*rate)(void *user, uint32_t action);
    /* The length of a leg, or INFINITY; `from` is 0 for where the agent starts. Without `asks` it is what the advisor
     * holds already, or its guess. With it, the leg is part of a plan, and is worth finding out. */
    double (*metres)(void *user, plan_reference from, plan_reference to, bool asks);
} plan_advisor;

typedef struct plan_step {
    uint32_t action;
    plan_reference argument;
    double cost;
} plan_step;

#define PLAN_NO_ACTION UINT32_MAX

enum {
    PLAN_COUNT_AFTER = 1000 /* a search that ends sooner would gain little from the bound on counts */
};

/* Its arrays are read only during wits_plan_begin. */
typedef struct plan_request {
    const plan_domain *domain;
    const int32_t *start;        /* by fact */
    const plan_condition *wants; /* may name any fact, also more than once */
    uint32_t want_count;
    const plan_step *barred; /* blacklisted steps, ruled out without asking; their costs are not read */
    uint32_t barred_count;
    uint32_t must_use; /* an action that has to serve the plan, or PLAN_NO_ACTION */
    uint32_t budget;   /* expansions after which to give up */
    plan_advisor advisor;
    uint32_t count_after; /* expansions of the thorough stage after which to try the bound on counts; 0 for never */
} plan_request;

typedef enum plan_status {
    PLAN_SEARCHING,
    PLAN_FOUND,
    PLAN_IMPOSSIBLE, /* proved */
    PLAN_GAVE_UP     /* out of budget or of memory */
} plan_status;

typedef struct plan_result {
    const plan_step *steps; /* first to last; none when the conditions are already met */
    uint32_t step_count;
    double cost;
    uint32_t expansions; /* so far, whatever the status */
    bool is_approximate; /* there were too many orders of walks to compare, so a cheaper plan may exist */
} plan_result;

/* The working memory of one search at a time. Once it has grown, it allocates nothing. */
typedef struct plan_search plan_search;

plan_search *wits_plan_search_create(heap *memory);
void wits_plan_search_destroy(plan_search *search);

/* Starts a new search, abandoning any in progress. It may finish without expanding anything. */
plan_status wits_plan_begin(plan_search *search, const plan_request *request);

/* Continues the search, subtracting its work from `*allowance`, until that is zero or the search ends. How a search is
 * time-sliced changes neither its result nor the questions that it asks. An expansion costs one. Preparation, which
 * includes the work of wits_plan_begin, is charged to the allowance as the equivalent number of expansions, but not to
 * the budget. */
plan_status wits_plan_continue(plan_search *search, uint32_t *allowance);

/* Lasts until the next wits_plan_begin. */
const plan_result *wits_plan_result(const plan_search *search);

/* How far a step of the plan that was found walks; 0 if it does not. */
double wits_plan_metres(const plan_search *search, uint32_t step);

typedef enum plan_limit {
    PLAN_LIMIT_MEMORY,
    PLAN_LIMIT_EXPANSIONS,
    PLAN_LIMIT_SUBGOALS,
    PLAN_LIMIT_STEPS,
    PLAN_LIMIT_BINDINGS
} plan_limit;

/* What a search that ended as PLAN_GAVE_UP ran into. */
plan_limit wits_plan_limit(const plan_search *search);

typedef enum plan_obstacle {
    PLAN_NO_PROVIDER,    /* no action can meet the last link's condition */
    PLAN_NO_CHOICE,      /* the last link's action would, but `choose` offered nothing that fits */
    PLAN_REFUSED,        /* the last link's action would, but its cost is infinite */
    PLAN_BARRED,         /* the last link's action would, but it is blacklisted */
    PLAN_CIRCULAR,       /* every action that meets the last link's condition needs an earlier link's first */
    PLAN_CONFLICT,       /* each condition can be met, but not all of them together; there are no links */
    PLAN_DOES_NOT_SERVE, /* `must_use` contributes nothing to the goal; there are no links */
    PLAN_NO_ROUTE        /* the last link's action would, but there is no route to its argument from `origin` */
} plan_obstacle;

/* `condition` cannot be met; `action` with `argument` is the most promising way to meet it, or PLAN_NO_ACTION. The
 * condition has no `is_argument`. */
typedef struct plan_link {
    plan_condition condition;
    uint32_t action;
    plan_reference argument;
} plan_link;

enum {
    PLAN_MAX_LINKS = 16
};

/* The first link's condition is one of the goal's, or one that `must_use` serves. Each later link's is a precondition
 * of the action before it. A longer chain loses links from its middle. */
typedef struct plan_blame {
    plan_obstacle obstacle;
    plan_link links[PLAN_MAX_LINKS];
    uint32_t link_count, links_left_out;
    plan_reference origin; /* for PLAN_NO_ROUTE; 0 is where the agent starts */
    bool ran_out;          /* there would be a plan if single-use references could be used again */
} plan_blame;

/* Why a search ended as PLAN_IMPOSSIBLE. It asks the advisor nothing and changes nothing. Without the memory to analyse
 * a PLAN_CONFLICT further, it reports only that. */
void wits_plan_blame(plan_search *search, plan_blame *blame);

#endif
