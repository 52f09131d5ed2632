/* The GOAP planner by itself: "what would this agent do, if these facts held?" Solving changes nothing in the runtime.
 *
 * A failure's cause is in the runtime's wits_last_error. Assuming, wanting a fact, solving, explaining and asking why
 * not are refused from inside a callback. */
#ifndef WITS_PLANNING_H
#define WITS_PLANNING_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A question for the planner. It can be solved any number of times, also after a reload. */
typedef struct wits_problem wits_problem;

typedef enum wits_comparison {
    WITS_EQUAL = 0,
    WITS_AT_LEAST,
    WITS_AT_MOST
} wits_comparison;

typedef enum wits_plan_status {
    WITS_PLAN_FOUND = 0,
    WITS_PLAN_IMPOSSIBLE, /* proved: no plan exists */
    WITS_PLAN_GAVE_UP     /* the budget ran out first */
} wits_plan_status;

/* The struct may grow, so it is only ever handed out by pointer. */
typedef struct wits_solution {
    wits_plan_status status;
    uint32_t step_count; /* for wits_problem_step; 0 unless a plan was found */
    double cost;         /* the sum of the steps' costs */
    uint64_t expansions; /* the work that it took, in the unit of `budget` */
    const char *error;   /* "file:line: message" if a callback failed, which counts as refusing; until the next call */
} wits_solution;

/* A problem for an agent. It uses the agent's actions, its beliefs and every fact that is not assumed. NULL on failure.
 * Destroy it before the runtime. */
WITS_API wits_problem *wits_problem_create(wits_runtime *runtime, wits_id agent);
WITS_API void wits_problem_destroy(wits_problem *problem);

/* Assumes that a fact, even a function fact, has this value. Callbacks see it too. */
WITS_API wits_status wits_problem_assume(wits_problem *problem, const char *fact, wits_value value);

/* Adds a condition for the plan to meet. */
WITS_API wits_status wits_problem_want(wits_problem *problem, const char *fact, wits_comparison comparison,
                                       wits_value value);

/* Also wants the conditions of one of the character's goals, as they are at the time of solving. */
WITS_API wits_status wits_problem_want_goal(wits_problem *problem, const char *goal);

/* Searches, for at most `budget` expansions; 0 is config.expansions_per_plan. An action's `chance` is not rolled. The
 * solution lasts until the problem is next solved. NULL on failure. */
WITS_API const wits_solution *wits_problem_solve(wits_problem *problem, uint32_t budget);

/* The action at step `index`, from 0, of the latest solution; NULL past its end. */
WITS_API const char *wits_problem_step(const wits_problem *problem, size_t index);

/* Solves, and returns the plan with each step's cost, or the cause of there being none. As in explain.h. */
WITS_API wits_table *wits_problem_explain(wits_problem *problem, uint32_t budget);

/* As wits_why_not, for this problem. */
WITS_API wits_table *wits_problem_why_not(wits_problem *problem, const char *action, uint32_t budget);

#ifdef __cplusplus
}
#endif

#endif
