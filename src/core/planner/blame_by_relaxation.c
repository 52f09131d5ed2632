/* Blame in the delete relaxation: following the least trouble from the goal.
 *
 * Each atom gets a measure of how much would have to be fixed to reach it, assuming that nothing is ever undone. The
 * chain follows the easiest way to each condition, so it ends at the smallest fault whose fix would help. */
#include "core/planner/blame_links.h"

/* The bounds of the finished search are borrowed, with `spare_cost` as the trouble. */
typedef struct blame_context {
    const plan_task *task;
    atom_bound *atoms;
    step_bound *steps; /* kept only for those with terms */
    uint64_t *visited; /* the atoms of the chain so far */
    plan_blame *blame;
} blame_context;

typedef struct need {
    plan_condition condition;
    uint32_t atom;
    double trouble;
} need;

static bool is_integer(const plan_task *task, const plan_condition *condition)
{
    return task->domain->types[condition->fact].kind == PLAN_INTEGER;
}

/* An integer's atom says only which way it has to go, so a step that sets it has also to go far enough. */
static bool provides(const plan_task *task, uint32_t index, const need *needed)
{
    const task_step *step = &task->steps.items[index];
    if (!bits_has(task_role(task, index, ADDS, task->words), needed->atom))
        return false;
    for (uint32_t i = 0; i < step->term_count; i++) {
        const task_term *term = &task->terms.items[step->first_term + i];
        const task_integer *integer = &task->integers.items[term->integer];
        if (term->sets && needed->atom == integer->above)
            return term->amount >= needed->condition.low;
        if (term->sets && needed->atom == integer->below)
            return term->amount <= needed->condition.high;
    }
    return true;
}

static need need_of(const blame_context *study, plan_condition condition, uint32_t atom)
{
    const plan_task *task = study->task;
    need needed = {condition, atom, atom == NO_BIT ? 0 : study->atoms[atom].spare_cost};
    if (atom == NO_BIT || atom == task->never || !is_integer(task, &condition))
        return needed;
    needed.trouble = TROUBLE_CIRCULAR;
    for (uint32_t step = 0; step < task->steps.count; step++)
        if (provides(task, step, &needed) && study->steps[step].spare_cost < needed.trouble)
            needed.trouble = study->steps[step].spare_cost;
    return needed;
}

/* The precondition with the most trouble, which is zero if none has any. */
static need worst_need(const blame_context *study, const task_step *step)
{
    need worst = {.trouble = 0};
    for (uint32_t i = 0; i < study->task->domain->actions[step->action].condition_count; i++) {
        plan_condition condition;
        if (!wits_plan_blame_condition(study->task, step, i, &condition))
            continue;
        need needed = need_of(study, condition, wits_plan_task_atom(study->task, &condition));
        if (needed.trouble > worst.trouble)
            worst = needed;
    }
    return worst;
}

static double trouble_of_step(const blame_context *study, uint32_t index)
{
    const plan_task *task = study->task;
    const task_step *step = &task->steps.items[index];
    double trouble = 0;
    EACH_BIT (atom, w, task->words, task_role(task, index, NEEDS, task->words)[w] & ~task->start[w])
        trouble += study->atoms[atom].spare_cost;
    double worst = step->term_count ? worst_need(study, step).trouble : 0;
    return own_trouble(step) + (worst > trouble ? worst : trouble);
}

static bool ease(double *trouble, double lesser)
{
    if (lesser >= *trouble)
        return false;
    *trouble = lesser;
    return true;
}

static void measure_trouble(blame_context *study)
{
    const plan_task *task = study->task;
    for (uint32_t atom = 0; atom < task->atom_count; atom++)
        study->atoms[atom].spare_cost = bits_has(task->start, atom) ? 0 : TROUBLE_UNPROVIDED;
    for (uint32_t step = 0; step < task->steps.count; step++) {
        EACH_BIT (atom, w, task->words, task_role(task, step, ADDS, task->words)[w] & ~task->start[w])
            study->atoms[atom].spare_cost = TROUBLE_CIRCULAR;
        if (task->steps.items[step].term_count)
            study->steps[step].spare_cost = TROUBLE_CIRCULAR;
    }
    for (bool eased = true; eased;) {
        eased = false;
        for (uint32_t step = 0; step < task->steps.count; step++) {
            double trouble = trouble_of_step(study, step);
            EACH_BIT (atom, w, task->words, task_role(task, step, ADDS, task->words)[w] & ~task->start[w])
                eased |= ease(&study->atoms[atom].spare_cost, trouble);
            if (task->steps.items[step].term_count)
                eased |= ease(&study->steps[step].spare_cost, trouble);
        }
    }
}

static bool closes_circle(const blame_context *study, uint32_t step)
{
    return bits_meet(task_role(study->task, step, NEEDS, study->task->words), study->visited, study->task->words);
}

/* The least troublesome one, preferring any that needs nothing on the chain; or NO_BIT. */
static uint32_t best_provider(const blame_context *study, const need *needed)
{
    uint32_t best = NO_BIT;
    double least = INFINITY;
    for (uint32_t step = 0; step < study->task->steps.count; step++) {
        if (!provides(study->task, step, needed))
            continue;
        double penalty = closes_circle(study, step) ? TROUBLE_CIRCULAR * TROUBLE_CIRCULAR : 0;
        if (ease(&least, trouble_of_step(study, step) + penalty))
            best = step;
    }
    return best;
}

/* An integer's atom may come up again for a smaller amount, which is not a cycle. */
static bool is_on_chain(const blame_context *study, const need *needed)
{
    if (!is_integer(study->task, &needed->condition))
        return bits_has(study->visited, needed->atom);
    for (uint32_t i = 0; i < study->blame->link_count; i++) {
        const plan_condition *earlier = &study->blame->links[i].condition;
        if (earlier->fact == needed->condition.fact && earlier->low == needed->condition.low &&
            earlier->high == needed->condition.high)
            return true;
    }
    return false;
}

/* Extends the chain from a step that gives trouble, and that is meant to meet `condition`. */
static plan_obstacle follow(blame_context *study, plan_condition condition, uint32_t index)
{
    for (uint32_t length = 1; index != NO_BIT; length++) {
        const task_step *step = &study->task->steps.items[index];
        wits_plan_blame_link(study->blame, condition, step);
        need next = worst_need(study, step);
        if (step->state == STEP_UNCHOSEN || next.trouble == 0)
            return obstacle_at(step);
        if (is_on_chain(study, &next) || length > study->task->steps.count)
            return PLAN_CIRCULAR;
        bits_add(study->visited, next.atom);
        condition = next.condition;
        index = best_provider(study, &next);
    }
    wits_plan_blame_link(study->blame, condition, NULL);
    return PLAN_NO_PROVIDER;
}

/* Finds a condition, of the goal or else of another step, that a step serves. */
static bool find_purpose(const plan_task *task, uint32_t step, plan_condition *purpose)
{
    bool found = wits_plan_blame_served_want(task, step, purpose);
    for (uint32_t user = 0; !found && user < task->steps.count; user++)
        found = user != step && wits_plan_blame_served_need(task, step, user, purpose);
    return found;
}

static plan_obstacle find_obstacle(blame_context *study)
{
    const plan_task *task = study->task;
    if (task->must_use != PLAN_NO_ACTION) {
        uint32_t step = best_provider(study, &(need){.atom = task->used});
        plan_condition purpose;
        if (step == NO_BIT || !find_purpose(task, step, &purpose))
            return PLAN_DOES_NOT_SERVE;
        if (trouble_of_step(study, step) > 0)
            return follow(study, purpose, step);
    }
    need worst = {.trouble = 0};
    for (uint32_t i = 0; i < task->wants.count; i++) {
        const task_want *want = &task->wants.items[i];
        need needed = need_of(study, want->condition, wits_plan_task_wanted_atom(task, want));
        if (needed.trouble > worst.trouble)
            worst = needed;
    }
    if (worst.trouble == 0)
        return PLAN_CONFLICT;
    bits_add(study->visited, worst.atom);
    return follow(study, worst.condition, best_provider(study, &worst));
}

plan_obstacle wits_plan_blame_trouble(plan_search *search, plan_blame *blame)
{
    plan_task task = search->task;
    wits_plan_task_add_unreachable(&task);
    blame_context study = {&task, search->bounds.atoms.items, search->bounds.steps.items, search->bounds.scratch,
                           blame};
    bits_clear(study.visited, task.words);
    measure_trouble(&study);
    return find_obstacle(&study);
}
