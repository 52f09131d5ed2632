/* One run of the planner on a puzzle, with the checks that every run has to pass. */
#ifndef WITS_TESTS_TRIAL_H
#define WITS_TESTS_TRIAL_H

#include "puzzle.h"

enum {
    TRIAL_STEPS = 4096
};

typedef struct trial {
    plan_status status;
    double cost; /* INFINITY without a plan */
    uint32_t expansions, spent;
    uint32_t step_count;
    plan_step steps[TRIAL_STEPS];
    plan_blame blame; /* when it is impossible */
} trial;

/* Searches with an allowance of `slice` at a time. Asserts that any plan is valid and costs what it says, that no
 * question is asked twice, and that blame asks none. */
void trial_run(trial *outcome, puzzle *game, const plan_domain *domain, plan_search *search, uint32_t slice);

/* The same in one slice, with a domain and a search of its own, which must leak nothing. */
void trial_run_alone(trial *outcome, puzzle *game);

/* Asserts the plan, written as action numbers with any argument in brackets: "1(2) 0". */
void assert_plan(const trial *outcome, const char *expected);

#endif
