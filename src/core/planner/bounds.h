/* The search's heuristic: lower bounds on the cost of reaching a subgoal from the start, and the steps that are
 * reachable.
 *
 * A backward search always measures from the same start, so everything here is computed once and then looked up. */
#ifndef WITS_PLANNER_BOUNDS_H
#define WITS_PLANNER_BOUNDS_H

#include "core/planner/queue.h"
#include "core/planner/task.h"

enum {
    MAX_LANDMARKS = 64
};

typedef struct atom_bound {
    double cost;        /* h-max: of its most expensive chain of steps, if nothing is ever undone */
    double spare_cost;  /* the same, counting only the share of each step's cost that no landmark has taken */
    uint64_t landmarks; /* those that it cannot be reached without */
    uint32_t waiting;   /* while measuring: the first step that waits for it, or NO_BIT */
} atom_bound;

typedef struct step_bound {
    double spare_cost;
    uint32_t next_waiting;
    uint32_t last_need; /* its most expensive precondition, or NO_BIT if they all hold at the start */
} step_bound;

typedef struct plan_bounds {
    ARRAY(atom_bound) atoms;
    ARRAY(step_bound) steps;
    index_array usable; /* the steps that are neither ruled out nor out of reach, in order */
    plan_queue queue;
    word_array sets; /* holds the next two */
    uint64_t *reached;
    uint64_t *scratch;

    word_array partners;  /* by atom: those that can hold together with it */
    word_array forbidden; /* by step: what it forbade before there were mutexes; empty until then */

    /* A landmark is a set of steps of which one has to be taken. It has an equal share of the cost of each. */
    uint32_t landmark_count;
    double landmark_costs[MAX_LANDMARKS];
    uint64_t binding_landmarks; /* those whose steps all only bind; the bits from `landmark_count` on mean nothing */
} plan_bounds;

/* Those that return bool are false when out of memory, unless they say otherwise. */

/* bounds.c. Makes room for a new task, all of whose steps start as usable. */
bool wits_plan_bounds_open(plan_bounds *bounds, const plan_task *task);
/* Computes `reached` and each atom's `cost` and `spare_cost` from the costs that are known now, and narrows
 * `usable`. */
void wits_plan_bounds_measure(plan_bounds *bounds, const plan_task *task);
/* Computes each atom's `spare_cost` and each step's `last_need`. Leaves in `scratch` the atoms that steps waited
 * for. */
void wits_plan_bounds_measure_spare(plan_bounds *bounds, const plan_task *task);
void wits_plan_bounds_dispose(plan_bounds *bounds, heap *memory);

/* mutexes.c. Starts looking for the pairs of atoms that can hold together. */
bool wits_plan_mutexes_open(plan_bounds *bounds, const plan_task *task);
/* One pass over the steps. False once it finds no more. */
bool wits_plan_mutexes_spread(plan_bounds *bounds, const plan_task *task);
/* Makes each step forbid the atoms that are mutex with its preconditions. False if the goal's own atoms are mutex. */
bool wits_plan_mutexes_apply(plan_bounds *bounds, plan_task *task);
/* Gives a copy of the task the steps that it had before any mutexes. */
void wits_plan_mutexes_undo(const plan_bounds *bounds, plan_task *copy);

/* landmarks.c. Finds one more landmark, after wits_plan_bounds_measure. False when there are no more. */
bool wits_plan_landmarks_cut(plan_bounds *bounds, const plan_task *task);

#endif
