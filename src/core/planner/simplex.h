/* A small linear program, solved by the dual simplex method on a dense tableau.
 *
 * Its variables are the columns, followed by the rows. A row's value is a weighted sum of the columns. Every variable
 * has a range, and the program finds the values within those ranges whose cost is least.
 *
 * A solved program can be solved again in a few pivots after any `low` has changed, or a `high` has been lowered. */
#ifndef WITS_PLANNER_SIMPLEX_H
#define WITS_PLANNER_SIMPLEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SIMPLEX_MAX_ROWS = 96,
    SIMPLEX_MAX_COLUMNS = 96
};

typedef struct simplex_variable {
    double low, high; /* only `high` may be infinite */
    double value;
} simplex_variable;

/* It holds no pointers, so memcpy copies it. */
typedef struct simplex {
    uint32_t rows, columns;
    uint8_t basic[SIMPLEX_MAX_ROWS];       /* by row of the tableau: the variable that it defines */
    uint8_t nonbasic[SIMPLEX_MAX_COLUMNS]; /* by column of the tableau: a variable that is at one end of its range */
    bool is_high[SIMPLEX_MAX_COLUMNS];     /* which end */
    simplex_variable variables[];          /* followed by the tableau, whose last row is the costs */
} simplex;

/* In bytes, and a multiple of 8. */
static inline size_t simplex_size(size_t rows, size_t columns)
{
    return sizeof(simplex) + (rows + columns) * sizeof(simplex_variable) + (rows + 1) * columns * sizeof(double);
}

/* `weights` is by row, then by column. No cost is negative. Every range starts as 0 to INFINITY. */
void wits_simplex_start(simplex *program, uint32_t rows, uint32_t columns, const double *weights, const double *costs);

/* Returns a lower bound on the cost, or INFINITY if no values fit the ranges. It subtracts from `*passes` one for each
 * pass over the tableau, and stops early if that reaches 0 or the bound reaches `cutoff`. If neither happens, the bound
 * is the least cost, and each `value` is set. */
double wits_simplex_solve(simplex *program, double cutoff, uint32_t *passes);

#endif
