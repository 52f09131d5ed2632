/* Operator counting: writing the integer program, and solving it by branch and bound. */
#include "core/planner/counting.h"

#include "core/planner/integers.h"

#include <math.h>

enum {
    MOST_DEPTH = 24,           /* of branching */
    CELLS_PER_EXPANSION = 256, /* a pass over this many cells of a tableau takes about as long as an expansion */
    MOST_WORK = 1024,          /* for one bound, in expansions, since it is not time-sliced */
    SOLVES_PER_START = 64      /* after which the tableau is written again, so that rounding does not build up */
};

/* These keep the program's numbers within what a double can solve. A row with a greater weight is left out, and a
 * greater cost counts as this one. */
#define MOST_WEIGHT 1e5
#define MOST_COST 1e6

#define NEARLY_WHOLE 1e-6

/* What an action needs of a resource, and the most that it can raise it by. */
typedef struct resource_use {
    double needs, gain;
} resource_use;

static resource_use use_of(const plan_task *task, const count_resource *resource, uint32_t index)
{
    const task_step *step = &task->steps.items[index];
    if (!resource->sign) {
        bool needs = bits_has(domain_role(task->domain, step->action, NEEDS), resource->index);
        if (bits_has(domain_role(task->domain, step->action, ADDS), resource->index))
            return (resource_use){needs, !needs};
        bool undoes = bits_has(domain_role(task->domain, step->action, FORBIDS), resource->index);
        return (resource_use){needs, needs && undoes ? -1 : 0};
    }
    for (uint32_t i = 0; i < step->term_count; i++) {
        const task_term *term = &task->terms.items[step->first_term + i];
        if (term->integer != resource->index)
            continue;
        double needs = resource->sign > 0 ? term->needs.low : -(double)term->needs.high;
        double amount = (double)resource->sign * term->amount;
        /* A sum is clamped, so a step is only sure to use up as much as it needs. */
        return (resource_use){needs, term->sets ? amount - needs : fmax(amount, resource->least - needs)};
    }
    return (resource_use){resource->least, 0};
}

static double level_in(const plan_task *task, const count_resource *resource, const uint64_t *subgoal)
{
    if (!resource->sign)
        return bits_has(subgoal, resource->index);
    integer_range range = subgoal_range(task, subgoal, resource->index);
    return resource->sign > 0 ? range.low : -(double)range.high;
}

bool wits_plan_counts_matter(const plan_task *task)
{
    for (uint32_t i = 0; task->integers.count && i < task->terms.count; i++)
        if (!task->terms.items[i].sets && task->terms.items[i].amount)
            return true;
    return false;
}

/* False if there are too many. */
static bool list_columns(count_bounds *counts, const plan_bounds *bounds, const plan_task *task)
{
    for (uint32_t i = 0; i < bounds->usable.count; i++) {
        const task_step *step = &task->steps.items[bounds->usable.items[i]];
        uint32_t column = 0;
        while (column < counts->columns.count &&
               task->steps.items[counts->columns.items[column]].action != step->action)
            column++;
        if (column == SIMPLEX_MAX_COLUMNS)
            return false;
        if (column == counts->columns.count) {
            counts->columns.items[counts->columns.count++] = bounds->usable.items[i];
            counts->costs.items[column] = MOST_COST;
        }
        counts->costs.items[column] = step_only_binds(task, step) ? 0 : fmin(counts->costs.items[column], step->cost);
    }
    return true;
}

static double *weights_of(const count_bounds *counts, uint32_t row)
{
    return counts->weights.items + (size_t)row * counts->columns.count;
}

/* Adds a tool for the latest resource, unless there is one for this level. */
static bool add_tool(count_bounds *counts, heap *memory, const resource_use *uses, double level)
{
    count_tool tool = {.resource = counts->resources.count - 1, .level = level, .row = counts->rows};
    for (uint32_t i = 0; i < counts->tools.count; i++)
        if (counts->tools.items[i].resource == tool.resource && counts->tools.items[i].level == level)
            return true;
    bool differs = false;
    for (uint32_t j = 0; j < counts->columns.count; j++) {
        tool.users[j] = uses[j].needs >= level;
        weights_of(counts, tool.row)[j] = tool.users[j] ? 0 : fmax(uses[j].gain, 0);
        differs |= weights_of(counts, tool.row)[j] != uses[j].gain;
    }
    counts->rows += differs;
    tool.row = differs ? tool.row : counts->resources.items[tool.resource].row;
    return array_push(memory, &counts->tools, tool);
}

/* Leaving a row out only weakens the bound. */
static bool add_resource(count_bounds *counts, const plan_task *task, count_resource resource)
{
    resource_use uses[SIMPLEX_MAX_COLUMNS] = {0};
    bool can_lack = level_in(task, &resource, task->goal) > resource.start;
    for (uint32_t j = 0; j < counts->columns.count; j++) {
        uses[j] = use_of(task, &resource, counts->columns.items[j]);
        can_lack |= uses[j].gain < 0 || uses[j].needs > resource.start;
        if (fabs(uses[j].gain) > MOST_WEIGHT)
            return true;
    }
    if (!can_lack || counts->rows == SIMPLEX_MAX_ROWS)
        return true;
    resource.row = counts->rows++;
    for (uint32_t j = 0; j < counts->columns.count; j++)
        weights_of(counts, resource.row)[j] = uses[j].gain;
    bool ok = array_push(task->memory, &counts->resources, resource);
    for (uint32_t j = 0; ok && j < counts->columns.count && counts->rows < SIMPLEX_MAX_ROWS; j++)
        if (uses[j].needs > resource.start && uses[j].needs + uses[j].gain > resource.least)
            ok = add_tool(counts, task->memory, uses, uses[j].needs);
    return ok;
}

static bool add_resources(count_bounds *counts, const plan_task *task)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < task->integers.count; i++) {
        const task_integer *integer = &task->integers.items[i];
        count_resource rising = {i, 1, integer->limits.low, integer->start, 0};
        count_resource falling = {i, -1, -(double)integer->limits.high, -(double)integer->start, 0};
        ok = add_resource(counts, task, rising) && add_resource(counts, task, falling);
    }
    for (uint32_t atom = 0; ok && atom < task->never; atom++) {
        plan_fact_kind kind = task->domain->types[task->domain->atoms[atom].fact].kind;
        if ((kind == PLAN_BOOLEAN || kind == PLAN_ENUM) && bits_has(task->scope.relevant_atoms, atom))
            ok = add_resource(counts, task, (count_resource){atom, 0, 0, bits_has(task->start, atom), 0});
    }
    return ok;
}

static size_t program_words(const count_bounds *counts)
{
    return simplex_size(counts->rows, counts->columns.count) / sizeof(uint64_t);
}

static simplex *program_at(const count_bounds *counts, uint32_t depth)
{
    return (simplex *)(counts->programs.items + depth * program_words(counts));
}

bool wits_plan_counts_open(count_bounds *counts, const plan_bounds *bounds, const plan_task *task)
{
    heap *memory = task->memory;
    counts->columns.count = counts->resources.count = counts->tools.count = counts->rows = 0;
    counts->solves = counts->next_tool = counts->next_column = 0;
    if (!array_reserve(memory, &counts->columns, SIMPLEX_MAX_COLUMNS) ||
        !array_reserve(memory, &counts->costs, SIMPLEX_MAX_COLUMNS))
        return false;
    if (!list_columns(counts, bounds, task))
        return true;
    return array_reserve(memory, &counts->weights, (size_t)SIMPLEX_MAX_ROWS * counts->columns.count) &&
           add_resources(counts, task) &&
           array_reserve(memory, &counts->programs, (MOST_DEPTH + 1) * program_words(counts));
}

static void raise_low(simplex *program, uint32_t variable, double low)
{
    if (low > program->variables[variable].low)
        program->variables[variable].low = low;
}

static void make_tool(const count_bounds *counts, simplex *program, const count_tool *tool)
{
    raise_low(program, program->columns + tool->row, tool->level - counts->resources.items[tool->resource].start);
    for (uint32_t j = 0; j < program->columns; j++)
        raise_low(program, j, tool->takes[j]);
}

static void do_without(simplex *program, const count_tool *tool)
{
    for (uint32_t j = 0; j < program->columns; j++)
        if (tool->users[j])
            program->variables[j].high = 0;
}

/* The first tool that the solution uses without having to make it, or NULL. */
static const count_tool *unpaid_tool(const count_bounds *counts, const simplex *program)
{
    for (uint32_t i = 0; i < counts->tools.count; i++) {
        const count_tool *tool = &counts->tools.items[i];
        double made = program->variables[program->columns + tool->row].value;
        bool is_short = made < tool->level - counts->resources.items[tool->resource].start - NEARLY_WHOLE;
        bool is_used = false;
        for (uint32_t j = 0; j < program->columns; j++) {
            is_used |= tool->users[j] && program->variables[j].value > NEARLY_WHOLE;
            is_short |= program->variables[j].value < tool->takes[j] - NEARLY_WHOLE;
        }
        if (is_used && (is_short || tool->is_out_of_reach))
            return tool;
    }
    return NULL;
}

/* The column with the least value that is not whole, or NO_BIT. Rounding the rarest action changes the most. */
static uint32_t fractional_column(const simplex *program)
{
    uint32_t rarest = NO_BIT;
    for (uint32_t j = 0; j < program->columns; j++) {
        double value = program->variables[j].value;
        if (value - floor(value + NEARLY_WHOLE) > NEARLY_WHOLE &&
            (rarest == NO_BIT || value < program->variables[rarest].value))
            rarest = j;
    }
    return rarest;
}

typedef struct branching {
    count_bounds *counts;
    double known;    /* a bound that need not be proved again */
    double best;     /* the cost of the cheapest solution so far */
    uint32_t passes; /* that are left */
} branching;

/* A lower bound for the program at this depth. */
static double branch(branching *tree, uint32_t depth)
{
    simplex *program = program_at(tree->counts, depth);
    double bound = wits_simplex_solve(program, tree->best, &tree->passes);
    if (bound >= tree->best || tree->passes == 0)
        return bound;
    const count_tool *tool = unpaid_tool(tree->counts, program);
    uint32_t column = tool ? 0 : fractional_column(program);
    if (column == NO_BIT || depth == MOST_DEPTH)
        return tree->best = bound;
    simplex *child = program_at(tree->counts, depth + 1);
    size_t size = simplex_size(program->rows, program->columns);
    memcpy(child, program, size);
    if (tool)
        make_tool(tree->counts, child, tool);
    else
        child->variables[column].low = ceil(program->variables[column].value);
    double more = tool && tool->is_out_of_reach ? INFINITY : branch(tree, depth + 1);
    if (more <= bound || more <= tree->known || tree->passes == 0)
        return bound;
    memcpy(child, program, size);
    if (tool)
        do_without(child, tool);
    else
        child->variables[column].high = floor(program->variables[column].value);
    return fmin(more, branch(tree, depth + 1));
}

static double solve(count_bounds *counts, double known, uint32_t *owed)
{
    uint32_t cells = (counts->rows + 4) * (counts->columns.count + 4);
    uint32_t passes = MOST_WORK * CELLS_PER_EXPANSION / cells;
    branching tree = {counts, known, INFINITY, passes};
    double bound = branch(&tree, 0);
    *owed += 1 + (passes - tree.passes) * cells / CELLS_PER_EXPANSION;
    return bound;
}

static void want_level(simplex *program, const count_resource *resource, double level)
{
    program->variables[program->columns + resource->row].low = level - resource->start;
}

/* The least cost of making a tool without its users. */
static double cost_to_make(count_bounds *counts, const count_tool *tool, const double *costs, uint32_t *owed)
{
    simplex *program = program_at(counts, 0);
    wits_simplex_start(program, counts->rows, counts->columns.count, counts->weights.items, costs);
    for (uint32_t i = 0; i < counts->resources.count; i++) {
        const count_resource *resource = &counts->resources.items[i];
        want_level(program, resource, i == tool->resource ? tool->level : resource->least);
    }
    do_without(program, tool);
    return solve(counts, 0, owed);
}

bool wits_plan_counts_study(count_bounds *counts, uint32_t *owed)
{
    if (counts->next_tool == counts->tools.count)
        return false;
    count_tool *tool = &counts->tools.items[counts->next_tool];
    uint32_t column = counts->next_column++;
    double costs[SIMPLEX_MAX_COLUMNS] = {0};
    costs[column] = 1;
    double times = tool->users[column] ? 0 : cost_to_make(counts, tool, costs, owed);
    tool->is_out_of_reach = times == INFINITY;
    tool->takes[column] = (uint16_t)fmax(fmin(ceil(times - NEARLY_WHOLE), UINT16_MAX), 0);
    if (tool->is_out_of_reach || counts->next_column == counts->columns.count) {
        counts->next_tool++;
        counts->next_column = 0;
    }
    return true;
}

double wits_plan_counts_bound(count_bounds *counts, const plan_task *task, const uint64_t *subgoal, double known,
                              uint32_t *owed)
{
    simplex *program = program_at(counts, 0);
    if (counts->solves++ % SOLVES_PER_START == 0)
        wits_simplex_start(program, counts->rows, counts->columns.count, counts->weights.items, counts->costs.items);
    for (uint32_t i = 0; i < program->columns + program->rows; i++)
        program->variables[i].low = 0;
    for (uint32_t i = 0; i < counts->resources.count; i++)
        want_level(program, &counts->resources.items[i], level_in(task, &counts->resources.items[i], subgoal));
    for (uint32_t i = 0; i < counts->tools.count; i++) {
        const count_tool *tool = &counts->tools.items[i];
        if (level_in(task, &counts->resources.items[tool->resource], subgoal) < tool->level)
            continue;
        if (tool->is_out_of_reach)
            return INFINITY;
        make_tool(counts, program, tool);
    }
    return solve(counts, known, owed);
}

void wits_plan_counts_dispose(count_bounds *counts, heap *memory)
{
    array_free(memory, &counts->columns);
    array_free(memory, &counts->costs);
    array_free(memory, &counts->weights);
    array_free(memory, &counts->resources);
    array_free(memory, &counts->tools);
    array_free(memory, &counts->programs);
}
