/* A textbook planner to hold the real one against: forward A* over whole states, sharing none of its code. */
#ifndef WITS_TESTS_ORACLE_H
#define WITS_TESTS_ORACLE_H

#include "puzzle.h"

/* The cost of the cheapest plan, or INFINITY if there is none. An action that binds its argument is tried with every
 * reference, and `must_use` has only to be taken, not to serve. */
double oracle_solve(const puzzle *game);

/* What some steps really cost, or INFINITY if one cannot be taken or they do not meet the wants. */
double oracle_follow(const puzzle *game, const plan_step *steps, uint32_t step_count);

#endif
