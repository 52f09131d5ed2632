/* Integer facts in a search. */
#include "core/planner/integers.h"

#include <math.h>

static void put_range(const plan_task *task, uint64_t *subgoal, uint32_t index, integer_range range)
{
    const task_integer *integer = &task->integers.items[index];
    memcpy(&subgoal[task->words + index], &range, sizeof range);
    if (integer->floor != NO_BIT)
        bits_put(subgoal, integer->floor, range.low > integer->limits.low);
    if (integer->ceiling != NO_BIT)
        bits_put(subgoal, integer->ceiling, range.high < integer->limits.high);
    bits_put(subgoal, integer->above, range.low > integer->start);
    bits_put(subgoal, integer->below, range.high < integer->start);
}

static integer_range narrowed(integer_range range, int32_t low, int32_t high)
{
    return (integer_range){range.low > low ? range.low : low, range.high < high ? range.high : high};
}

static uint32_t integer_of(const plan_task *task, uint32_t fact)
{
    for (uint32_t i = 0; task->domain->types[fact].kind == PLAN_INTEGER && i < task->integers.count; i++)
        if (task->integers.items[i].fact == fact)
            return i;
    return NO_BIT;
}

/* The step's term for an integer, which is added if it has none. There is room for it. */
static task_term *term_for(plan_task *task, task_step *step, uint32_t integer)
{
    for (uint32_t i = step->first_term; i < task->terms.count; i++)
        if (task->terms.items[i].integer == integer)
            return &task->terms.items[i];
    step->term_count++;
    task_term *term = &task->terms.items[task->terms.count++];
    *term = (task_term){.integer = integer, .needs = task->integers.items[integer].limits};
    return term;
}

static bool add_terms(plan_task *task, task_step *step)
{
    const plan_action *action = &task->domain->actions[step->action];
    if (!array_reserve(task->memory, &task->terms, task->terms.count + action->condition_count + action->effect_count))
        return false;
    step->first_term = task->terms.count;
    for (uint32_t i = 0; i < action->condition_count; i++) {
        uint32_t integer = integer_of(task, action->conditions[i].fact);
        if (integer == NO_BIT)
            continue;
        task_term *term = term_for(task, step, integer);
        term->needs = narrowed(term->needs, action->conditions[i].low, action->conditions[i].high);
    }
    for (uint32_t i = 0; i < action->effect_count; i++) {
        uint32_t integer = integer_of(task, action->effects[i].fact);
        if (integer == NO_BIT)
            continue;
        task_term *term = term_for(task, step, integer);
        term->sets = action->effects[i].operation == PLAN_SET;
        term->amount = action->effects[i].amount;
    }
    return true;
}

static void rate_term(task_integer *integer, const task_term *term, double cost)
{
    if (term->sets) {
        integer->free.low = term->amount < integer->free.low ? term->amount : integer->free.low;
        integer->free.high = term->amount > integer->free.high ? term->amount : integer->free.high;
    } else if (term->amount != 0) {
        double *rate = term->amount > 0 ? &integer->rise : &integer->fall;
        double each = cost / fabs((double)term->amount);
        *rate = each < *rate ? each : *rate;
    }
}

/* With `regardless`, steps that are ruled out count too, as if they were free. */
static void rate_integers(plan_task *task, bool regardless)
{
    for (uint32_t i = 0; i < task->integers.count; i++) {
        task_integer *integer = &task->integers.items[i];
        integer->free = (integer_range){integer->start, integer->start};
        integer->rise = integer->fall = INFINITY;
    }
    for (uint32_t i = 0; i < task->steps.count; i++) {
        const task_step *step = &task->steps.items[i];
        for (uint32_t j = 0; (regardless || step->cost < INFINITY) && j < step->term_count; j++) {
            const task_term *term = &task->terms.items[step->first_term + j];
            rate_term(&task->integers.items[term->integer], term, regardless ? 0 : step->cost);
        }
    }
}

void wits_plan_integers_rate(plan_task *task)
{
    rate_integers(task, false);
}

static double cost_to_reach(const task_integer *integer, integer_range range)
{
    if (range.low > integer->free.high)
        return ((double)range.low - integer->free.high) * integer->rise;
    if (range.high < integer->free.low)
        return ((double)integer->free.low - range.high) * integer->fall;
    return 0;
}

static uint32_t atom_for(const plan_task *task, const task_integer *integer, integer_range range)
{
    if (range.low > range.high || range.low > integer->reach.high || range.high < integer->reach.low)
        return task->never;
    if (range.low > integer->start)
        return integer->above;
    return range.high < integer->start ? integer->below : NO_BIT;
}

uint32_t wits_plan_integers_atom(const plan_task *task, const plan_condition *condition)
{
    uint32_t index = integer_of(task, condition->fact);
    if (index == NO_BIT)
        return NO_BIT;
    const task_integer *integer = &task->integers.items[index];
    return atom_for(task, integer, narrowed(integer->limits, condition->low, condition->high));
}

static void write_term_atoms(plan_task *task, uint32_t step, const task_term *term)
{
    const task_integer *integer = &task->integers.items[term->integer];
    uint32_t needed = atom_for(task, integer, term->needs);
    if (needed != NO_BIT)
        bits_add(task_role(task, step, NEEDS, task->words), needed);
    int32_t level = term->sets ? integer->start : 0;
    if (term->amount != level)
        bits_add(task_role(task, step, ADDS, task->words), term->amount > level ? integer->above : integer->below);
}

static void write_goal_range(plan_task *task, uint32_t index)
{
    const task_integer *integer = &task->integers.items[index];
    integer_range range = integer->limits;
    for (uint32_t i = 0; i < task->wants.count; i++) {
        const plan_condition *want = &task->wants.items[i].condition;
        if (want->fact == integer->fact)
            range = narrowed(range, want->low, want->high);
    }
    put_range(task, task->goal, index, range);
    if (range.low > range.high)
        bits_add(task->goal, task->never);
}

static void settle_integer(plan_task *task, uint32_t index)
{
    task_integer *integer = &task->integers.items[index];
    const uint32_t *atoms = domain_fact_of(task->domain, integer->fact)->atoms;
    integer->floor = bits_has(task->scope.relevant_atoms, atoms[SLOT_FLOOR]) ? atoms[SLOT_FLOOR] : NO_BIT;
    integer->ceiling = bits_has(task->scope.relevant_atoms, atoms[SLOT_CEILING]) ? atoms[SLOT_CEILING] : NO_BIT;
    integer->above = task->first_binding + task->bindings.count + 2 * index;
    integer->below = integer->above + 1;
    integer->reach.low = integer->fall < INFINITY ? integer->limits.low : integer->free.low;
    integer->reach.high = integer->rise < INFINITY ? integer->limits.high : integer->free.high;
    write_goal_range(task, index);
}

bool wits_plan_integers_build(plan_task *task)
{
    task->terms.count = 0;
    for (uint32_t i = 0; i < task->steps.count; i++) {
        task_step *step = &task->steps.items[i];
        if (bits_has(task->domain->with_particulars, step->action) && !add_terms(task, step))
            return false;
    }
    rate_integers(task, true);
    for (uint32_t i = 0; i < task->integers.count; i++)
        settle_integer(task, i);
    for (uint32_t i = 0; i < task->steps.count; i++)
        for (uint32_t j = 0; j < task->steps.items[i].term_count; j++)
            write_term_atoms(task, i, &task->terms.items[task->steps.items[i].first_term + j]);
    return true;
}

bool wits_plan_integers_regress(const plan_task *task, const task_step *step, uint64_t *subgoal)
{
    for (uint32_t i = 0; i < step->term_count; i++) {
        const task_term *term = &task->terms.items[step->first_term + i];
        integer_range limits = task->integers.items[term->integer].limits;
        integer_range after = subgoal_range(task, subgoal, term->integer);
        int64_t low = term->needs.low;
        int64_t high = term->needs.high;
        if (term->sets && (term->amount < after.low || term->amount > after.high))
            return false;
        /* A sum is clamped, so a range that reaches a limit is met by any overshoot. */
        if (!term->sets && after.low > limits.low && (int64_t)after.low - term->amount > low)
            low = (int64_t)after.low - term->amount;
        if (!term->sets && after.high < limits.high && (int64_t)after.high - term->amount < high)
            high = (int64_t)after.high - term->amount;
        if (low > high)
            return false;
        put_range(task, subgoal, term->integer, (integer_range){(int32_t)low, (int32_t)high});
    }
    return true;
}

double wits_plan_integers_bound(const plan_task *task, const uint64_t *subgoal)
{
    double bound = 0;
    for (uint32_t i = 0; i < task->integers.count; i++) {
        double cost = cost_to_reach(&task->integers.items[i], subgoal_range(task, subgoal, i));
        bound = cost > bound ? cost : bound;
    }
    return bound;
}
