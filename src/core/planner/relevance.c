/* Finding what could matter to a request, and reading that much of the present. */
#include "core/planner/task.h"

/* The first of the wants read so far that has asked this question, or NULL. */
static const task_want *earlier_answer(const plan_task *task, uint32_t fact, plan_reference reference)
{
    bool by_reference = task->domain->facts[fact].type.kind == PLAN_LOCATION;
    for (uint32_t i = 0; i < task->wants.count; i++) {
        const task_want *want = &task->wants.items[i];
        if (want->condition.fact == fact && (!by_reference || want->condition.low == reference))
            return want;
    }
    return NULL;
}

bool wits_plan_task_is_at(const plan_task *task, uint32_t fact, plan_reference reference)
{
    const task_want *answer = earlier_answer(task, fact, reference);
    return answer ? answer->value != 0 : task->advisor.is_at(task->advisor.user, fact, reference);
}

static int32_t value_of(const plan_task *task, const int32_t *start, uint32_t fact)
{
    if (!task->domain->facts[fact].type.sampled)
        return start[fact];
    const task_want *answer = earlier_answer(task, fact, 0);
    return answer ? answer->value : task->advisor.sample(task->advisor.user, fact);
}

bool wits_plan_task_open(plan_task *task, const plan_request *request, bool *met)
{
    task->domain = request->domain;
    task->advisor = request->advisor;
    task->must_use = request->must_use;
    task->wants.count = 0;
    if (!array_reserve(task->memory, &task->wants, request->want_count))
        return false;
    *met = true;
    for (uint32_t i = 0; i < request->want_count; i++) {
        const plan_condition *condition = &request->wants[i];
        int32_t value;
        if (task->domain->facts[condition->fact].type.kind == PLAN_LOCATION)
            value = wits_plan_task_is_at(task, condition->fact, condition->low) ? condition->low : 0;
        else
            value = value_of(task, request->start, condition->fact);
        task->wants.items[task->wants.count++] = (task_want){*condition, value};
        *met &= condition_admits(condition, value);
    }
    return true;
}

static void mark_wanted_atoms(plan_task *task)
{
    for (uint32_t i = 0; i < task->wants.count; i++) {
        const plan_condition *condition = &task->wants.items[i].condition;
        const domain_fact *fact = &task->domain->facts[condition->fact];
        int32_t slots[2];
        uint32_t count = fact->slot_count ? slots_of_condition(&fact->type, condition, slots) : 0;
        for (uint32_t j = 0; j < count; j++)
            bits_add(task->relevant_atoms, fact->atoms[slots[j]]);
    }
}

/* An action matters if it serves an atom that does, and then so does all that it needs. */
SPECIALISED void spread_relevance(plan_task *task, uint64_t *restrict seen_atoms, uint64_t *restrict seen_actions,
                                  size_t atom_words, size_t action_words)
{
    const uint64_t *providers = task->domain->providers;
    const uint64_t *roles = task->domain->roles;
    uint64_t *restrict atoms = task->relevant_atoms;
    uint64_t *restrict actions = task->relevant_actions;
    while (!bits_equal(atoms, seen_atoms, atom_words)) {
        EACH_BIT (atom, w, atom_words, atoms[w] & ~seen_atoms[w])
            bits_unite(actions, providers + atom * action_words, action_words);
        bits_copy(seen_atoms, atoms, atom_words);
        EACH_BIT (action, w, action_words, actions[w] & ~seen_actions[w])
            bits_unite(atoms, roles + (action * ROLE_COUNT + NEEDS) * atom_words, atom_words);
        bits_copy(seen_actions, actions, action_words);
    }
}

static void read_stored_facts(plan_task *task, const int32_t *start)
{
    const plan_domain *domain = task->domain;
    for (size_t w = 0; w < domain->atom_words; w++) {
        uint64_t holding = 0;
        for (uint64_t rest = task->relevant_atoms[w] & domain->stored[w]; rest; rest &= rest - 1) {
            const domain_atom *atom = &domain->atoms[member_at(w, rest)];
            holding |= (uint64_t)(start[atom->fact] == atom->slot) << lowest_bit(rest);
        }
        task->initial[w] = holding;
    }
}

static void mark_initial(plan_task *task, const domain_fact *fact, int32_t slot)
{
    if ((uint32_t)slot < fact->slot_count && bits_has(task->relevant_atoms, fact->atoms[slot]))
        bits_add(task->initial, fact->atoms[slot]);
}

static bool read_fact(plan_task *task, const int32_t *start, uint32_t index)
{
    const domain_fact *fact = &task->domain->facts[index];
    int32_t value = fact->type.kind == PLAN_LOCATION ? 0 : value_of(task, start, index);
    if (fact->type.kind == PLAN_INTEGER) {
        mark_initial(task, fact, SLOT_FLOOR);
        mark_initial(task, fact, SLOT_CEILING);
        task_integer integer = {.fact = index, .start = value, .limits = {fact->type.min, fact->type.max}};
        return array_push(task->memory, &task->integers, integer);
    }
    if (is_referential(fact->type.kind)) {
        mark_initial(task, fact, fact->type.kind == PLAN_LOCATION || value ? SLOT_SOME : SLOT_NONE);
        return array_push(task->memory, &task->holders, ((task_holder){index, value}));
    }
    mark_initial(task, fact, value);
    return true;
}

/* `unread` starts as the relevant atoms. */
static bool read_other_facts(plan_task *task, const int32_t *start, uint64_t *unread)
{
    const plan_domain *domain = task->domain;
    for (;;) {
        uint32_t atom = bits_first_outside(unread, domain->stored, domain->atom_words);
        if (atom == NO_BIT)
            return true;
        uint32_t index = domain->atoms[atom].fact;
        for (uint32_t slot = 0; slot < domain->facts[index].slot_count; slot++)
            bits_remove(unread, domain->facts[index].atoms[slot]);
        if (!read_fact(task, start, index))
            return false;
    }
}

bool wits_plan_task_survey(plan_task *task, const int32_t *start)
{
    size_t atom_words = task->domain->atom_words;
    size_t action_words = task->domain->action_words;
    size_t size = 3 * atom_words + 2 * action_words;
    if (!array_reserve(task->memory, &task->scope, size))
        return false;
    memset(task->scope.items, 0, size * sizeof(uint64_t));
    task->relevant_atoms = task->scope.items;
    task->initial = task->relevant_atoms + atom_words;
    task->relevant_actions = task->initial + atom_words;
    uint64_t *seen_actions = task->relevant_actions + action_words;
    uint64_t *seen_atoms = seen_actions + action_words;
    task->integers.count = task->holders.count = 0;

    mark_wanted_atoms(task);
    if (atom_words == 1 && action_words == 1)
        spread_relevance(task, seen_atoms, seen_actions, 1, 1);
    else
        spread_relevance(task, seen_atoms, seen_actions, atom_words, action_words);
    read_stored_facts(task, start);
    return read_other_facts(task, start, seen_atoms);
}
