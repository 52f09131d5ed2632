/* The fixture of the suites that write small puzzles, with letters for facts. List each test with LETTERED. */
#ifndef WITS_TESTS_LETTERS_H
#define WITS_TESTS_LETTERS_H

#include "helpers/testing.h"
#include "trial.h"

#include <stdlib.h>

static puzzle *game;
static trial outcome;

static inline int open_letters(void **state)
{
    (void)state;
    game = puzzle_create();
    puzzle_use_letters(game);
    return 0;
}

static inline int close_letters(void **state)
{
    (void)state;
    free(game);
    return 0;
}

#define LETTERED(test) cmocka_unit_test_setup_teardown(test, open_letters, close_letters)

static inline void retype(char letter, plan_fact_kind kind, int32_t max, int32_t start)
{
    game->facts[LETTER(letter)] = (plan_fact){kind, 0, max, kind >= PLAN_REFERENCE};
    game->start[LETTER(letter)] = start;
}

static inline uint32_t action(double cost, const char *conditions, const char *effects)
{
    return puzzle_write_action(game, cost, conditions, effects);
}

static inline void solve(const char *wants)
{
    puzzle_write_wants(game, wants);
    trial_run_alone(&outcome, game);
}

#endif
