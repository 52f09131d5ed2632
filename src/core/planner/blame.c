/* Why there is no plan: a chain of conditions from the goal down to what stands in the way.
 *
 * Each atom gets a measure of the trouble that it would take, supposing that nothing is ever undone. The chain follows
 * the least troublesome way to each condition, so it ends at the smallest fault whose mending would help. */
#include "core/planner/search.h"

#include <math.h>

/* One fault of each kind outweighs any likely number of the kind before. */
#define RULED_OUT 1.0
#define UNCHOSEN 1e2
#define UNPROVIDED 1e4
#define CIRCULAR 1e8

typedef struct inquiry {
    const plan_task *task;
    atom_bound *atoms; /* borrowed from the finished search: `spare_cost` is the trouble */
    uint64_t *visited; /* the atoms of the chain so far */
    plan_blame *blame;
} inquiry;

static double own_trouble(const task_step *step)
{
    if (step->state == STEP_UNCHOSEN)
        return UNCHOSEN;
    return step->cost == INFINITY ? RULED_OUT : 0;
}

static double trouble_of_step(const inquiry *study, uint32_t step)
{
    const plan_task *task = study->task;
    double trouble = own_trouble(&task->steps.items[step]);
    EACH_BIT (atom, w, task->words, task_role(task, step, NEEDS, task->words)[w])
        trouble += study->atoms[atom].spare_cost;
    return trouble;
}

static void measure_trouble(inquiry *study)
{
    const plan_task *task = study->task;
    for (uint32_t atom = 0; atom < task->atom_count; atom++)
        study->atoms[atom].spare_cost = bits_has(task->start, atom) ? 0 : UNPROVIDED;
    for (uint32_t step = 0; step < task->steps.count; step++)
        EACH_BIT (atom, w, task->words, task_role(task, step, ADDS, task->words)[w] & ~task->start[w])
            study->atoms[atom].spare_cost = CIRCULAR;
    for (bool eased = true; eased;) {
        eased = false;
        for (uint32_t step = 0; step < task->steps.count; step++) {
            double trouble = trouble_of_step(study, step);
            EACH_BIT (atom, w, task->words, task_role(task, step, ADDS, task->words)[w])
                if (trouble < study->atoms[atom].spare_cost) {
                    study->atoms[atom].spare_cost = trouble;
                    eased = true;
                }
        }
    }
}

static double trouble_of_atom(const inquiry *study, uint32_t atom)
{
    return atom == NO_BIT ? 0 : study->atoms[atom].spare_cost;
}

/* The least troublesome step that adds an atom, preferring one that needs nothing on the chain; or NO_BIT. */
static uint32_t best_provider(const inquiry *study, uint32_t atom)
{
    const plan_task *task = study->task;
    uint32_t best = NO_BIT;
    double least = INFINITY;
    for (uint32_t step = 0; step < task->steps.count; step++) {
        if (!bits_has(task_role(task, step, ADDS, task->words), atom))
            continue;
        double trouble = trouble_of_step(study, step);
        if (bits_meet(task_role(task, step, NEEDS, task->words), study->visited, task->words))
            trouble += CIRCULAR * CIRCULAR;
        if (trouble < least) {
            least = trouble;
            best = step;
        }
    }
    return best;
}

static void add_link(plan_blame *blame, plan_condition condition, const task_step *step)
{
    if (blame->link_count == PLAN_MAX_LINKS) {
        plan_link *middle = &blame->links[PLAN_MAX_LINKS / 2];
        memmove(middle, middle + 1, (PLAN_MAX_LINKS / 2 - 1) * sizeof *middle);
        blame->link_count--;
    }
    blame->links[blame->link_count++] =
        (plan_link){condition, step ? step->action : PLAN_NO_ACTION, step ? step->argument : 0};
}

static plan_condition condition_of(const plan_task *task, const task_step *step, uint32_t index)
{
    plan_condition condition = task->domain->actions[step->action].conditions[index];
    if (condition.is_argument)
        condition = (plan_condition){condition.fact, false, step->argument, step->argument};
    return condition;
}

/* The atom of the step's most troublesome condition, which is written to `*worst`; NO_BIT if none gives trouble. */
static uint32_t worst_need(const inquiry *study, const task_step *step, plan_condition *worst)
{
    const plan_action *action = &study->task->domain->actions[step->action];
    uint32_t worst_atom = NO_BIT;
    for (uint32_t i = 0; i < action->condition_count; i++) {
        if (action->conditions[i].is_argument && !step->argument)
            continue;
        plan_condition condition = condition_of(study->task, step, i);
        uint32_t atom = wits_plan_task_atom(study->task, &condition);
        if (trouble_of_atom(study, atom) > trouble_of_atom(study, worst_atom)) {
            worst_atom = atom;
            *worst = condition;
        }
    }
    return worst_atom;
}

static plan_obstacle obstacle_at(const task_step *step)
{
    if (step->state == STEP_UNCHOSEN)
        return PLAN_NO_CHOICE;
    return step->state == STEP_BARRED ? PLAN_BARRED : PLAN_REFUSED;
}

/* Extends the chain from a step that gives trouble, and that is meant to meet `condition`. */
static plan_obstacle follow(inquiry *study, plan_condition condition, uint32_t index)
{
    const plan_task *task = study->task;
    while (index != NO_BIT) {
        const task_step *step = &task->steps.items[index];
        add_link(study->blame, condition, step);
        if (step->state == STEP_UNCHOSEN)
            return PLAN_NO_CHOICE;
        if (bits_meet(task_role(task, index, NEEDS, task->words), study->visited, task->words))
            return PLAN_CIRCULAR;
        uint32_t atom = worst_need(study, step, &condition);
        if (atom == NO_BIT)
            return obstacle_at(step);
        if (bits_has(study->visited, atom))
            return PLAN_CIRCULAR;
        bits_add(study->visited, atom);
        index = best_provider(study, atom);
    }
    add_link(study->blame, condition, NULL);
    return PLAN_NO_PROVIDER;
}

static bool serves_condition(const plan_task *task, uint32_t step, const plan_condition *condition)
{
    const domain_fact *fact = &task->domain->facts[condition->fact];
    const uint64_t *serves = task_role(task, step, SERVES, task->words);
    if (!fact->slot_count)
        return false;
    if (fact->type.kind != PLAN_INTEGER) {
        uint32_t atom = wits_plan_task_atom(task, condition);
        return atom != NO_BIT && bits_has(serves, atom);
    }
    int32_t slots[2];
    for (uint32_t i = slots_of_condition(&fact->type, condition, slots); i-- > 0;)
        if (bits_has(serves, fact->atoms[slots[i]]))
            return true;
    return false;
}

/* Finds a condition, of the goal or else of another step, that a step serves. */
static bool find_purpose(const plan_task *task, uint32_t step, plan_condition *purpose)
{
    for (uint32_t i = 0; i < task->wants.count; i++) {
        *purpose = task->wants.items[i].condition;
        if (serves_condition(task, step, purpose))
            return true;
    }
    for (uint32_t other = 0; other < task->steps.count; other++) {
        const task_step *user = &task->steps.items[other];
        const plan_action *action = &task->domain->actions[user->action];
        for (uint32_t i = 0; other != step && i < action->condition_count; i++) {
            *purpose = condition_of(task, user, i);
            if ((user->argument || !action->conditions[i].is_argument) && serves_condition(task, step, purpose))
                return true;
        }
    }
    return false;
}

static plan_obstacle find_obstacle(inquiry *study)
{
    const plan_task *task = study->task;
    const task_want *worst = NULL;
    uint32_t worst_atom = NO_BIT;
    for (uint32_t i = 0; i < task->wants.count; i++) {
        uint32_t atom = wits_plan_task_wanted_atom(task, &task->wants.items[i]);
        if (trouble_of_atom(study, atom) > trouble_of_atom(study, worst_atom)) {
            worst_atom = atom;
            worst = &task->wants.items[i];
        }
    }
    if (task->must_use != PLAN_NO_ACTION) {
        uint32_t step = best_provider(study, task->used);
        plan_condition purpose;
        if (step == NO_BIT || !find_purpose(task, step, &purpose))
            return PLAN_DOES_NOT_SERVE;
        if (trouble_of_step(study, step) > 0)
            return follow(study, purpose, step);
    }
    if (!worst)
        return PLAN_CONFLICT;
    bits_add(study->visited, worst_atom);
    return follow(study, worst->condition, best_provider(study, worst_atom));
}

void wits_plan_blame(plan_search *search, plan_blame *blame)
{
    blame->link_count = 0;
    blame->obstacle = PLAN_CONFLICT;
    if (search->status != PLAN_IMPOSSIBLE)
        return;
    inquiry study = {&search->task, search->bounds.atoms.items, search->bounds.scratch, blame};
    bits_clear(study.visited, search->task.words);
    measure_trouble(&study);
    blame->obstacle = find_obstacle(&study);
}
