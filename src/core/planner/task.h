/* A task: the part of a domain that is relevant to one request, grounded with its arguments and the start state.
 *
 * A subgoal says what has to hold at some point of a plan. It is a set of atoms, followed by one word for the range of
 * each integer, and one for its open walk if the task has walks. It holds at the start exactly when all of its atoms
 * do. */
#ifndef WITS_PLANNER_TASK_H
#define WITS_PLANNER_TASK_H

#include "core/planner/domain.h"
#include "support/array.h"
#include "support/map.h"

typedef enum step_state {
    STEP_PRICED,
    STEP_UNPRICED, /* its cost is a lower bound until the advisor is asked */
    STEP_BARRED,
    STEP_UNCHOSEN /* `choose` did not offer the argument; only blame uses it */
} step_state;

/* An action with its argument. */
typedef struct task_step {
    double cost; /* INFINITY when it is ruled out */
    uint32_t action;
    plan_reference argument;
    step_state state;
    uint32_t first_term, term_count;
    uint32_t use; /* its index among the task's uses, plus one; 0 for none */
} task_step;

typedef struct task_want {
    plan_condition condition;
    int32_t value; /* of its fact at the start; for a location, the reference if it holds and otherwise 0 */
} task_want;

/* The atom "this reference or location fact holds for this reference". */
typedef struct task_binding {
    uint32_t fact;
    plan_reference reference;
    uint32_t next; /* the previous binding of the same reference, or NO_BIT */
} task_binding;

/* A relevant reference or location fact. */
typedef struct task_holder {
    uint32_t fact;
    plan_reference value; /* of a reference at the start */
} task_holder;

/* The advisor's choices for one action. */
typedef struct task_offer {
    uint32_t action, first, count;
} task_offer;

typedef struct integer_range {
    int32_t low, high;
} integer_range;

/* A relevant integer fact. A subgoal's atoms for it follow from its range. */
typedef struct task_integer {
    uint32_t fact;
    int32_t start;
    integer_range limits;
    uint32_t floor, ceiling; /* atoms: the range stops short of that limit */
    uint32_t above, below;   /* atoms: the range lies to that side of the start */
    integer_range reach;     /* it cannot leave this, even by steps that are ruled out */
    integer_range free;      /* spans the start and whatever a step sets it to */
    double rise, fall;       /* the least cost of each unit beyond `free`, or INFINITY */
} task_integer;

/* What a step needs of one integer, and does to it. */
typedef struct task_term {
    uint32_t integer;
    integer_range needs;
    bool sets; /* to the amount, instead of adding it */
    int32_t amount;
} task_term;

/* A step that uses a single-use reference. */
typedef struct task_use {
    uint32_t action;
    uint32_t previous; /* use of the same reference, or NO_BIT */
} task_use;

/* What is known of a reference that a plan might use twice. A line is a set of them that differ only in cost. */
typedef struct task_reference {
    bool was_asked, is_single_use;
    uint32_t last_use;             /* or NO_BIT */
    uint32_t steps[2], step_count; /* the first of its usable steps, and how many there are in all */
    uint32_t line;                 /* 0 for none */
    uint32_t use, use_ahead;       /* as in a step: its own, and that of the next cheaper one in its line */
    double cost;                   /* of its steps together */
} task_reference;

/* The way from one place to another. */
typedef struct task_leg {
    double metres;
    bool was_asked; /* or else this is only what the advisor held */
} task_leg;

/* See walks.h. The rest means nothing unless they `exist`. */
typedef struct task_walks {
    bool exist;
    bool are_chained; /* each is costed from the end of the one before */
    bool out_of_memory;
    bool has_shortcuts;
    bool has_shrunk;     /* a leg, since the bound on travel was computed */
    uint32_t holder;     /* of the location fact that all moving steps set, or NO_BIT */
    size_t word;         /* of a subgoal: its open walk, as a step plus one; 0 for none */
    ARRAY(double) rates; /* by action: the cost of a metre */
    ARRAY(task_leg) legs;
    map by_ends;          /* indices of legs, plus one */
    ARRAY(double) metres; /* by step of the plan that was found */
} task_walks;

typedef ARRAY(uint64_t) word_array;
typedef ARRAY(uint32_t) index_array;

/* The result of relevance analysis, as sets of the domain's atoms and actions. */
typedef struct task_scope {
    uint64_t *atoms;               /* all that the wants could depend on, or more */
    uint64_t *initial;             /* those that are known to hold at the start */
    uint64_t *maybe_true;          /* those that might come to hold, judging by the stored facts alone */
    uint64_t *unreachable_actions; /* actions in scope that need some other atom */
    uint64_t *relevant_atoms;
    uint64_t *relevant_actions;
} task_scope;

typedef struct plan_task {
    heap *memory;
    const plan_domain *domain;
    plan_advisor advisor;
    uint32_t must_use;
    plan_limit limit; /* that it has run into; memory unless another was noted */
    ARRAY(task_want) wants;

    task_scope scope;
    word_array scope_sets; /* holds those */

    ARRAY(task_step) steps;
    ARRAY(plan_step) barred; /* the request's, of lazy actions */
    ARRAY(task_holder) holders;
    ARRAY(task_binding) bindings;
    index_array latest_binding; /* by reference */
    ARRAY(task_offer) offers;
    ARRAY(plan_reference) choices;
    ARRAY(task_integer) integers;
    ARRAY(task_term) terms;
    ARRAY(task_reference) references;
    ARRAY(task_use) uses;
    size_t use_words; /* at the end of a subgoal, but not of `goal`; 0 unless uses are tracked */
    task_walks walks;

    /* The task's own atoms follow the last of the domain's that is in scope. */
    uint32_t never;         /* stands for any condition that cannot be met */
    uint32_t used;          /* `must_use` has been taken */
    uint32_t first_binding; /* then come two for each integer */
    uint32_t atom_count;

    size_t words;    /* of a set of atoms */
    size_t width;    /* of a subgoal */
    word_array sets; /* holds the rest */
    uint64_t *start;
    uint64_t *goal;     /* a subgoal */
    uint64_t *families; /* by holder: the atoms of its bindings */
    uint64_t *roles;    /* by step, then by role: atoms */
} plan_task;

SPECIALISED uint64_t *task_role(const plan_task *task, size_t step, atom_role role, size_t words)
{
    return task->roles + (step * ROLE_COUNT + role) * words;
}

static inline bool task_is_binding(const plan_task *task, size_t atom)
{
    return atom >= task->first_binding && atom - task->first_binding < task->bindings.count;
}

/* Whether a step sets a reference or a location, as `go_to` does, and names no integer. */
static inline bool step_only_binds(const plan_task *task, const task_step *step)
{
    return step->term_count == 0 && bits_has(task->domain->setters, step->action);
}

/* Whether the action is one step, which gets its argument when it is priced. */
static inline bool task_is_lazy(const plan_task *task, uint32_t action)
{
    return task->domain->actions[action].is_lazy && task->must_use == PLAN_NO_ACTION;
}

/* NO_BIT if the fact is not relevant. */
static inline uint32_t task_holder_of(const plan_task *task, uint32_t fact)
{
    for (uint32_t i = 0; i < task->holders.count; i++)
        if (task->holders.items[i].fact == fact)
            return i;
    return NO_BIT;
}

static inline bool condition_admits(const plan_condition *condition, int32_t value)
{
    return condition->low <= value && value <= condition->high;
}

/* Those that return bool are false when out of memory or over a limit, unless they say otherwise. */

/* relevance.c. Reads the wanted facts, and sets `*met` if all of them are as wanted. */
bool wits_plan_task_open(plan_task *task, const plan_request *request, bool *met);
/* Finds the relevant atoms and actions, and which of the atoms hold at the start. */
bool wits_plan_task_survey(plan_task *task, const int32_t *start);
/* Asks the advisor, unless it has been asked on behalf of a want. */
bool wits_plan_task_is_at(const plan_task *task, uint32_t fact, plan_reference reference);

/* arguments.c. Adds the steps of the relevant actions that take an argument, and the bindings that they need. */
bool wits_plan_task_bind(plan_task *task);
/* Whether an action provides something relevant, whatever its argument. */
bool wits_plan_task_serves_with_any_argument(const plan_task *task, uint32_t action);
/* Its index, or NO_BIT. */
uint32_t wits_plan_task_binding(const plan_task *task, uint32_t fact, plan_reference reference);

/* grounding.c. Lists the steps, and writes them, the start and the goal as sets of atoms. */
bool wits_plan_task_build(plan_task *task, const plan_request *request);
/* For blame: adds the unreachable actions that were left out, as steps without bindings or integer terms. Their room is
 * reserved. */
void wits_plan_task_add_unreachable(plan_task *task);
/* The most specific atom for a condition without `is_argument`, or NO_BIT if no action is needed to meet it. */
uint32_t wits_plan_task_atom(const plan_task *task, const plan_condition *condition);
uint32_t wits_plan_task_wanted_atom(const plan_task *task, const task_want *want);
/* Asks the advisor for the cost of a STEP_UNPRICED. */
void wits_plan_task_price(plan_task *task, task_step *step);
void wits_plan_task_dispose(plan_task *task);

static inline task_step task_step_of(const plan_task *task, size_t action, plan_reference argument)
{
    const plan_action *source = &task->domain->actions[action];
    return (task_step){source->cost, (uint32_t)action, argument, source->asks ? STEP_UNPRICED : STEP_PRICED, 0, 0, 0};
}

#endif
