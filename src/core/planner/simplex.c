/* The dual simplex method, with bounded variables. */
#include "core/planner/simplex.h"

#include <math.h>
#include <string.h>

/* A sum that is this much smaller than its terms is zero, apart from rounding. */
#define ROUNDING 1e-10

enum {
    NONE = UINT8_MAX
};

static double *row_of(simplex *program, size_t row)
{
    return (double *)(program->variables + program->rows + program->columns) + row * program->columns;
}

void wits_simplex_start(simplex *program, uint32_t rows, uint32_t columns, const double *weights, const double *costs)
{
    program->rows = rows;
    program->columns = columns;
    for (uint32_t i = 0; i < rows + columns; i++)
        program->variables[i] = (simplex_variable){0, INFINITY, 0};
    for (uint32_t i = 0; i < rows; i++)
        program->basic[i] = (uint8_t)(columns + i);
    for (uint32_t j = 0; j < columns; j++) {
        program->nonbasic[j] = (uint8_t)j;
        program->is_high[j] = false;
    }
    memcpy(row_of(program, 0), weights, (size_t)rows * columns * sizeof *weights);
    memcpy(row_of(program, rows), costs, columns * sizeof *costs);
}

/* Sets every value, and `*cost`. Returns the row whose variable is furthest outside its range, or NONE. */
static uint32_t evaluate(simplex *program, double *cost)
{
    double values[SIMPLEX_MAX_COLUMNS];
    uint8_t places[SIMPLEX_MAX_COLUMNS];
    uint32_t count = 0;
    *cost = 0;
    for (uint32_t j = 0; j < program->columns; j++) {
        simplex_variable *variable = &program->variables[program->nonbasic[j]];
        variable->value = program->is_high[j] ? variable->high : variable->low;
        if (variable->value == 0)
            continue;
        values[count] = variable->value;
        places[count++] = (uint8_t)j;
        *cost += row_of(program, program->rows)[j] * variable->value;
    }
    uint32_t worst = NONE;
    double furthest = 0;
    for (uint32_t i = 0; i < program->rows; i++) {
        const double *row = row_of(program, i);
        simplex_variable *variable = &program->variables[program->basic[i]];
        double sum = 0;
        double scale = 1;
        for (uint32_t k = 0; k < count; k++) {
            sum += row[places[k]] * values[k];
            scale += fabs(row[places[k]] * values[k]);
        }
        variable->value = sum;
        double outside = sum < variable->low ? variable->low - sum : sum - variable->high;
        if (outside > furthest && outside > 10 * ROUNDING * scale) {
            furthest = outside;
            worst = i;
        }
    }
    return worst;
}

/* The column that moves a row's variable toward its range for the least cost, or NONE. */
static uint32_t cheapest_column(simplex *program, uint32_t leaving, bool must_fall)
{
    const double *row = row_of(program, leaving);
    const double *costs = row_of(program, program->rows);
    uint32_t best = NONE;
    double least = INFINITY;
    for (uint32_t j = 0; j < program->columns; j++) {
        const simplex_variable *variable = &program->variables[program->nonbasic[j]];
        double slope = program->is_high[j] == must_fall ? row[j] : -row[j];
        if (slope > 0 && variable->low < variable->high && fabs(costs[j]) / slope < least) {
            least = fabs(costs[j]) / slope;
            best = j;
        }
    }
    return best;
}

static void pivot(simplex *program, uint32_t leaving, uint32_t entering)
{
    double *source = row_of(program, leaving);
    double inverse = 1 / source[entering];
    source[entering] = -1;
    for (uint32_t j = 0; j < program->columns; j++)
        source[j] *= -inverse;
    for (uint32_t i = 0; i <= program->rows; i++) {
        double *row = row_of(program, i);
        double factor = row[entering];
        if (i == leaving || factor == 0)
            continue;
        row[entering] = 0;
        for (uint32_t j = 0; j < program->columns; j++) {
            double sum = row[j] + factor * source[j];
            row[j] = fabs(sum) > ROUNDING * fabs(row[j]) ? sum : 0;
        }
    }
    uint8_t variable = program->basic[leaving];
    program->basic[leaving] = program->nonbasic[entering];
    program->nonbasic[entering] = variable;
}

double wits_simplex_solve(simplex *program, double cutoff, uint32_t *passes)
{
    for (uint32_t i = 0; i < program->rows + program->columns; i++)
        if (program->variables[i].low > program->variables[i].high)
            return INFINITY;
    for (;;) {
        double cost;
        uint32_t leaving = evaluate(program, &cost);
        *passes -= *passes > 0;
        if (leaving == NONE || cost >= cutoff || *passes == 0)
            return cost;
        const simplex_variable *variable = &program->variables[program->basic[leaving]];
        bool must_fall = variable->value > variable->high;
        uint32_t entering = cheapest_column(program, leaving, must_fall);
        if (entering == NONE)
            return INFINITY;
        pivot(program, leaving, entering);
        program->is_high[entering] = must_fall;
    }
}
