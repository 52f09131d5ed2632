/* Operator counting: a lower bound that understands counts.
 *
 * It ignores the order of a plan, and asks only how often each action is taken. Whatever the actions use up, they have
 * to make or find at the start, and enough has to be left for the subgoal. The cheapest whole numbers that do so are an
 * integer program, which is solved by branch and bound.
 *
 * Something that an action needs but does not use up, such as an axe, is a *tool*. Either no action that needs the tool
 * is taken, or the tool is first made without them.
 *
 * The bound is admissible, but not consistent, since a program that takes too long is left partly solved. */
#ifndef WITS_PLANNER_COUNTING_H
#define WITS_PLANNER_COUNTING_H

#include "core/planner/bounds.h"
#include "core/planner/simplex.h"

/* A quantity of which more is better: an integer, minus an integer, or an atom as 0 or 1. */
typedef struct count_resource {
    uint32_t index; /* of the task's integer, or of the atom */
    int32_t sign;   /* 1 or -1 for an integer, and 0 for an atom */
    double least, start;
    uint32_t row; /* of its net change */
} count_resource;

typedef struct count_tool {
    uint32_t resource;
    double level;                        /* that its users need, which is more than the start has */
    uint32_t row;                        /* of how much of the resource the other actions make */
    bool is_out_of_reach;                /* it cannot be made without its users */
    bool users[SIMPLEX_MAX_COLUMNS];     /* by column */
    uint16_t takes[SIMPLEX_MAX_COLUMNS]; /* by column: the fewest times that making it takes the action */
} count_tool;

/* The program has a column for each action, which stands for all of its steps. */
typedef struct count_bounds {
    index_array columns; /* a step of each */
    ARRAY(double) costs; /* by column */
    ARRAY(double) weights;
    ARRAY(count_resource) resources;
    ARRAY(count_tool) tools;
    uint32_t rows;
    word_array programs;             /* a simplex for each depth of branching */
    uint32_t solves;                 /* since the first of those was last started afresh */
    uint32_t next_tool, next_column; /* to be studied */
} count_bounds;

/* Whether the task has any count that a step adds to. */
bool wits_plan_counts_matter(const plan_task *task);
/* Writes the program, once all costs are known. It has no rows if the task is too large. False when out of memory. */
bool wits_plan_counts_open(count_bounds *counts, const plan_bounds *bounds, const plan_task *task);

/* These two add their work to `*owed`, in expansions. A bound costs at least one. */

/* Learns one more thing about what the tools take to make. False once there is no more. */
bool wits_plan_counts_study(count_bounds *counts, uint32_t *owed);
/* A lower bound on the cost of the steps that reach a subgoal, leaving out the steps that only bind. It may stop as
 * soon as it knows that the bound is no more than `known`. */
double wits_plan_counts_bound(count_bounds *counts, const plan_task *task, const uint64_t *subgoal, double known,
                              uint32_t *owed);
void wits_plan_counts_dispose(count_bounds *counts, heap *memory);

#endif
