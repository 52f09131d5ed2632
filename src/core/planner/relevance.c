/* Relevance analysis: finding what could matter to a request, and reading only that much of the start state.
 *
 * A pass forward from the stored facts finds the actions that could ever be taken. A pass back from the wants keeps
 * those that could help, and samples each fact when it is first needed. */
#include "core/planner/task.h"

/* The first of the wants read so far that has asked this question, or NULL. */
static const task_want *earlier_answer(const plan_task *task, uint32_t fact, plan_reference reference)
{
    bool by_reference = task->domain->types[fact].kind == PLAN_LOCATION;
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

static int32_t sample(const plan_task *task, uint32_t fact)
{
    const task_want *answer = earlier_answer(task, fact, 0);
    return answer ? answer->value : task->advisor.sample(task->advisor.user, fact);
}

bool wits_plan_task_open(plan_task *task, const plan_request *request, bool *met)
{
    task->domain = request->domain;
    task->advisor = request->advisor;
    task->must_use = request->must_use;
    task->wants.count = 0;
    task->use_words = 0;
    task->walks.exist = task->walks.are_chained = task->walks.out_of_memory = false;
    task->limit = PLAN_LIMIT_MEMORY;
    if (!array_reserve(task->memory, &task->wants, request->want_count))
        return false;
    *met = true;
    for (uint32_t i = 0; i < request->want_count; i++) {
        const plan_condition *condition = &request->wants[i];
        const plan_fact *fact = &task->domain->types[condition->fact];
        int32_t value;
        if (fact->kind == PLAN_LOCATION)
            value = wits_plan_task_is_at(task, condition->fact, condition->low) ? condition->low : 0;
        else
            value = plan_fact_is_sampled(fact) ? sample(task, condition->fact) : request->start[condition->fact];
        task->wants.items[task->wants.count++] = (task_want){*condition, value};
        *met &= condition_admits(condition, value);
    }
    return true;
}

/* The sets of one survey. Those of atoms are `words` wide, and those of actions `action_words`. */
typedef struct survey {
    size_t words, action_words;
    uint64_t *restrict needed;    /* by a want or by a relevant action */
    uint64_t *restrict forbidden; /* by a relevant action */
    uint64_t *restrict read;      /* atoms whose facts have been sampled */
    uint64_t *restrict allowed;   /* actions that may yet turn out to be relevant */
    uint64_t *restrict called;    /* actions that serve a relevant atom */
} survey;

SPECIALISED void mark_wanted_atoms(const plan_task *task, uint64_t *restrict atoms, size_t words)
{
    bits_copy(atoms, task->domain->shortened, words);
    for (uint32_t i = 0; i < task->wants.count; i++) {
        const plan_condition *condition = &task->wants.items[i].condition;
        const domain_fact *fact = domain_fact_of(task->domain, condition->fact);
        int32_t slots[2];
        uint32_t count =
            fact->slot_count ? slots_of_condition(&task->domain->types[condition->fact], condition, slots) : 0;
        for (uint32_t j = 0; j < count; j++)
            bits_add_within(atoms, fact->atoms[slots[j]], words);
    }
}

/* Finds all that the wants could depend on, whatever the start. It keeps the later passes, and the task's sets, from
 * growing with the parts of a large domain that have nothing to do with this goal. */
static void find_scope(plan_task *task, const survey *sets)
{
    const plan_domain *domain = task->domain;
    uint64_t *atoms = task->scope.atoms;
    uint64_t *seen = sets->read;
    bits_copy(atoms, sets->needed, sets->words);
    while (!bits_equal(atoms, seen, sets->words)) {
        EACH_BIT (atom, w, sets->words, atoms[w] & ~seen[w])
            bits_unite(sets->called, domain->providers + atom * sets->action_words, sets->action_words);
        bits_copy(seen, atoms, sets->words);
        EACH_BIT (action, w, sets->action_words, sets->called[w] & ~sets->allowed[w])
            bits_unite(atoms, domain_role(domain, action, NEEDS), sets->words);
        bits_copy(sets->allowed, sets->called, sets->action_words);
    }
    bits_clear(sets->called, sets->action_words);
}

SPECIALISED void read_stored_facts(const plan_domain *domain, const int32_t *start, uint64_t *restrict holding,
                                   size_t words)
{
    for (size_t i = 0, count = domain->stored_count; i < count; i++) {
        const stored_fact *fact = &domain->stored_facts[i];
        bits_add_within(holding, fact->atoms[start[fact->index]], words);
    }
}

/* Assumes that every other fact has whatever value is needed, and that nothing is ever undone. */
SPECIALISED void find_unreachable_actions(const plan_task *task, uint64_t *restrict maybe_true,
                                          uint64_t *restrict unreachable_actions, const survey *sets)
{
    const plan_domain *domain = task->domain;
    size_t words = sets->words;
    size_t action_words = sets->action_words;
    uint64_t *restrict blocked = sets->called;
    for (size_t w = 0; w < words; w++)
        maybe_true[w] = task->scope.initial[w] | ~domain->stored[w];
    bits_copy(unreachable_actions, sets->allowed, action_words);
    for (bool gained = true; gained;) {
        EACH_BIT (atom, w, words, domain->required[w] & task->scope.atoms[w] & ~maybe_true[w])
            bits_unite(blocked, domain->users + atom * action_words, action_words);
        gained = !bits_within(unreachable_actions, blocked, action_words);
        EACH_BIT (action, w, action_words, unreachable_actions[w] & ~blocked[w])
            bits_unite(maybe_true, domain->roles + (action * ROLE_COUNT + ADDS) * words, words);
        for (size_t w = 0; w < action_words; w++)
            unreachable_actions[w] &= blocked[w];
        bits_clear(blocked, action_words);
    }
}

static bool read_fact(plan_task *task, const int32_t *start, uint32_t index)
{
    const domain_fact *fact = domain_fact_of(task->domain, index);
    const plan_fact *type = &task->domain->types[index];
    uint64_t *initial = task->scope.initial;
    int32_t value = 0;
    if (type->kind != PLAN_LOCATION)
        value = plan_fact_is_sampled(type) ? sample(task, index) : start[index];
    if (type->kind == PLAN_INTEGER) {
        bits_add(initial, fact->atoms[SLOT_FLOOR]);
        bits_add(initial, fact->atoms[SLOT_CEILING]);
        task_integer integer = {.fact = index, .start = value, .limits = {type->min, type->max}};
        return array_push(task->memory, &task->integers, integer);
    }
    if (is_referential(type->kind)) {
        bits_add(initial, fact->atoms[type->kind == PLAN_LOCATION || value ? SLOT_SOME : SLOT_NONE]);
        return array_push(task->memory, &task->holders, ((task_holder){index, value}));
    }
    bits_add(initial, fact->atoms[value]);
    return true;
}

SPECIALISED bool read_needed_facts(plan_task *task, const int32_t *start, const survey *sets)
{
    for (uint32_t atom; (atom = bits_first_outside(sets->needed, sets->read, sets->words)) != NO_BIT;) {
        uint32_t index = task->domain->atoms[atom].fact;
        for (uint32_t slot = 0; slot < domain_fact_of(task->domain, index)->slot_count; slot++)
            bits_add_within(sets->read, domain_fact_of(task->domain, index)->atoms[slot], sets->words);
        if (!read_fact(task, start, index))
            return false;
    }
    return true;
}

/* An atom is relevant if it is needed, unless it holds at the start and no relevant action forbids it. An action is
 * relevant if it serves a relevant atom. */
SPECIALISED bool spread_relevance(plan_task *task, const int32_t *start, const survey *sets)
{
    const plan_domain *domain = task->domain;
    task_scope scope = task->scope;
    size_t words = sets->words;
    for (;;) {
        if (!read_needed_facts(task, start, sets))
            return false;
        for (size_t w = 0; w < words; w++) {
            uint64_t relevant = sets->needed[w] & (~scope.initial[w] | sets->forbidden[w]);
            for (uint64_t rest = relevant & ~scope.relevant_atoms[w]; rest; rest &= rest - 1)
                bits_unite(sets->called, domain->providers + member_at(w, rest) * sets->action_words,
                           sets->action_words);
            scope.relevant_atoms[w] = relevant;
        }
        if (!bits_meet(sets->called, sets->allowed, sets->action_words))
            return true;
        for (size_t w = 0; w < sets->action_words; w++) {
            uint64_t fresh = sets->called[w] & sets->allowed[w];
            scope.relevant_actions[w] |= fresh;
            sets->allowed[w] &= ~fresh;
            for (; fresh; fresh &= fresh - 1) {
                const uint64_t *roles = domain->roles + member_at(w, fresh) * ROLE_COUNT * words;
                bits_unite(sets->needed, roles + NEEDS * words, words);
                bits_unite(sets->forbidden, roles + FORBIDS * words, words);
            }
        }
    }
}

SPECIALISED bool narrow(plan_task *task, const int32_t *start, const survey *sets)
{
    const plan_domain *domain = task->domain;
    task_scope *scope = &task->scope;
    read_stored_facts(domain, start, scope->initial, sets->words);
    find_unreachable_actions(task, scope->maybe_true, scope->unreachable_actions, sets);
    /* An action that has to be used may serve what is true already, or be unreachable. Blame needs to see that. It also
     * needs the steps of any action that names an integer, a reference or a location, since it cannot compute those
     * later. */
    bool insists = task->must_use != PLAN_NO_ACTION;
    for (size_t w = 0; w < sets->words; w++) {
        sets->read[w] = domain->stored[w];
        sets->forbidden[w] = insists ? UINT64_MAX : domain->markers[w];
    }
    for (size_t w = 0; !insists && w < sets->action_words; w++)
        sets->allowed[w] &= ~scope->unreachable_actions[w] | domain->with_particulars[w];
    return spread_relevance(task, start, sets);
}

/* Hands out the next set from zeroed room. */
static uint64_t *take(uint64_t **room, size_t words)
{
    *room += words;
    return *room - words;
}

/* Returns the zeroed memory that follows, enough for a survey; or NULL when out of memory. */
SPECIALISED uint64_t *open_scope(plan_task *task, size_t words, size_t action_words)
{
    task_scope *scope = &task->scope;
    size_t size = 7 * words + 4 * action_words;
    if (!array_reserve(task->memory, &task->scope_sets, size))
        return NULL;
    uint64_t *room = memset(task->scope_sets.items, 0, size * sizeof(uint64_t));
    scope->atoms = take(&room, words);
    scope->initial = take(&room, words);
    scope->maybe_true = take(&room, words);
    scope->relevant_atoms = take(&room, words);
    scope->unreachable_actions = take(&room, action_words);
    scope->relevant_actions = take(&room, action_words);
    task->integers.count = task->holders.count = 0;
    return room;
}

/* With one word for each set, the survey stays in registers and the scope is simply everything. */
static bool survey_small_domain(plan_task *task, const int32_t *start)
{
    if (!open_scope(task, 1, 1))
        return false;
    uint64_t needed = 0;
    uint64_t forbidden = 0;
    uint64_t read = 0;
    uint64_t allowed = first_bits(task->domain->action_count);
    uint64_t called = 0;
    survey sets = {1, 1, &needed, &forbidden, &read, &allowed, &called};
    *task->scope.atoms = first_bits(task->domain->atom_count);
    mark_wanted_atoms(task, &needed, 1);
    return narrow(task, start, &sets);
}

bool wits_plan_task_survey(plan_task *task, const int32_t *start)
{
    survey sets = {.words = task->domain->atom_words, .action_words = task->domain->action_words};
    if (sets.words == 1 && sets.action_words == 1)
        return survey_small_domain(task, start);
    uint64_t *room = open_scope(task, sets.words, sets.action_words);
    if (!room)
        return false;
    sets.needed = take(&room, sets.words);
    sets.forbidden = take(&room, sets.words);
    sets.read = take(&room, sets.words);
    sets.allowed = take(&room, sets.action_words);
    sets.called = take(&room, sets.action_words);
    mark_wanted_atoms(task, sets.needed, sets.words);
    find_scope(task, &sets);
    return narrow(task, start, &sets);
}
