/* A planning problem written out in full, with an advisor that answers from it and counts what it is asked. */
#ifndef WITS_TESTS_PUZZLE_H
#define WITS_TESTS_PUZZLE_H

#include "core/planner/planner.h"

enum {
    PUZZLE_TERMS = 32768,  /* conditions, and effects, in all */
    PUZZLE_REFERENCES = 24 /* counting none */
};

typedef struct puzzle {
    uint32_t fact_count, action_count, condition_count, effect_count, want_count, barred_count;
    uint32_t reference_count; /* they are numbered from 1 */
    uint32_t must_use, budget, count_after;
    uint32_t single_use; /* a bit for each reference */

    plan_fact facts[PLAN_MAX_FACTS + 1];
    int32_t start[PLAN_MAX_FACTS + 1]; /* for a location, a bit for each reference that it holds for */
    plan_action actions[PLAN_MAX_ACTIONS + 1];
    uint32_t choices[PLAN_MAX_ACTIONS + 1];                /* a bit for each reference */
    double costs[PLAN_MAX_ACTIONS + 1][PUZZLE_REFERENCES]; /* by argument, for an action that asks */
    plan_condition conditions[PUZZLE_TERMS];
    plan_effect effects[PUZZLE_TERMS];
    plan_condition wants[PLAN_MAX_FACTS];
    plan_step barred[16];

    /* What the advisor has been asked since the latest puzzle_request. */
    uint32_t questions, repeats;
    uint32_t single_use_asked;
    uint64_t transcript;                       /* a hash of the questions, in order */
    uint32_t fact_asked[PLAN_MAX_FACTS + 1];   /* a bit for each reference; bit 0 for `sample` */
    uint32_t cost_asked[PLAN_MAX_ACTIONS + 1]; /* a bit for each argument */
    uint32_t choose_asked[PLAN_MAX_ACTIONS + 1];
    int32_t stored[PLAN_MAX_FACTS + 1]; /* `start`, with wrong values for the facts that are to be sampled */
} puzzle;

/* Release it with free. */
puzzle *puzzle_create(void);
void puzzle_clear(puzzle *game);

uint32_t puzzle_add_fact(puzzle *game, plan_fact fact, int32_t start);
uint32_t puzzle_add_action(puzzle *game, double cost);
/* These two add to the latest action. */
void puzzle_require(puzzle *game, plan_condition condition);
void puzzle_affect(puzzle *game, plan_effect effect);
void puzzle_want(puzzle *game, plan_condition condition);
/* Has an action ask, and be told this cost for every argument. */
void puzzle_answer(puzzle *game, uint32_t action, double cost);

/* Facts as letters. This clears the puzzle and adds 26 false booleans, for the test to retype. */
void puzzle_use_letters(puzzle *game);
#define LETTER(letter) ((uint32_t)((letter) - 'a'))
/* Terms are separated by spaces: a, !a, a=2, a=? for the argument; a>2 and a<2, which include 2; a+2, a-2. */
uint32_t puzzle_write_action(puzzle *game, double cost, const char *conditions, const char *effects);
/* Replaces the wants. */
void puzzle_write_wants(puzzle *game, const char *conditions);

plan_domain *puzzle_compile(const puzzle *game, heap *memory);
plan_request puzzle_request(puzzle *game, const plan_domain *domain);

#endif
