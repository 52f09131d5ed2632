/* Compiling actions into a domain. */
#include "core/planner/domain.h"

#include <string.h>

static void *copy_of(arena *pool, const void *items, size_t count, size_t item_size)
{
    void *copy = wits_arena_alloc(pool, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

static bool give_slots(plan_domain *domain, uint32_t index, size_t *total)
{
    if (domain->fact_places[index])
        return true;
    const plan_fact *type = &domain->types[index];
    domain->fact_places[index] = (uint16_t)++domain->named_count;
    domain_fact *fact = &domain->facts[domain->named_count];
    fact->slot_count = type->kind == PLAN_ENUM ? (uint32_t)type->max + 1 : 2;
    fact->atoms = wits_arena_alloc(&domain->pool, fact->slot_count, sizeof *fact->atoms);
    if (!fact->atoms)
        return false;
    for (uint32_t slot = 0; slot < fact->slot_count; slot++)
        fact->atoms[slot] = NO_BIT;
    if (type->kind <= PLAN_ENUM && !type->sampled)
        domain->stored_facts[domain->stored_count++] = (stored_fact){index, fact->atoms};
    *total += fact->slot_count;
    return true;
}

static bool copy_action(plan_domain *domain, plan_action *action, size_t *slot_total)
{
    action->conditions = copy_of(&domain->pool, action->conditions, action->condition_count, sizeof(plan_condition));
    action->effects = copy_of(&domain->pool, action->effects, action->effect_count, sizeof(plan_effect));
    bool ok = action->conditions && action->effects;
    for (uint32_t i = 0; ok && i < action->condition_count; i++)
        ok = give_slots(domain, action->conditions[i].fact, slot_total);
    for (uint32_t i = 0; ok && i < action->effect_count; i++)
        ok = give_slots(domain, action->effects[i].fact, slot_total);
    return ok;
}

static uint64_t *new_sets(plan_domain *domain, size_t count, size_t words)
{
    return wits_arena_alloc(&domain->pool, count, words * sizeof(uint64_t));
}

static bool allocate_sets(plan_domain *domain, size_t atom_count)
{
    domain->atom_words = words_for(atom_count ? atom_count : 1);
    domain->action_words = words_for(domain->action_count ? domain->action_count : 1);
    domain->atoms = wits_arena_alloc(&domain->pool, atom_count, sizeof *domain->atoms);
    domain->roles = new_sets(domain, (size_t)domain->action_count * ROLE_COUNT, domain->atom_words);
    domain->providers = new_sets(domain, atom_count, domain->action_words);
    domain->users = new_sets(domain, atom_count, domain->action_words);
    domain->required = new_sets(domain, 1, domain->atom_words);
    domain->stored = new_sets(domain, 1, domain->atom_words);
    domain->markers = new_sets(domain, 1, domain->atom_words);
    domain->shortened = new_sets(domain, 1, domain->atom_words);
    domain->movers = new_sets(domain, 1, domain->action_words);
    domain->setters = new_sets(domain, 1, domain->action_words);
    domain->with_argument = new_sets(domain, 1, domain->action_words);
    domain->with_particulars = new_sets(domain, 1, domain->action_words);
    return domain->atoms && domain->roles && domain->providers && domain->users && domain->required && domain->stored &&
           domain->markers && domain->shortened && domain->movers && domain->setters && domain->with_argument &&
           domain->with_particulars;
}

/* Atoms are numbered as they are first asked for. */
static uint32_t atom_of(plan_domain *domain, uint32_t index, int32_t slot)
{
    const domain_fact *fact = domain_fact_of(domain, index);
    const plan_fact *type = &domain->types[index];
    if (fact->atoms[slot] != NO_BIT)
        return fact->atoms[slot];
    uint32_t atom = fact->atoms[slot] = domain->atom_count++;
    domain->atoms[atom] = (domain_atom){index, slot};
    if (type->kind == PLAN_INTEGER || (is_referential(type->kind) && slot == SLOT_SOME))
        bits_add(domain->markers, atom);
    else if (!is_referential(type->kind) && !type->sampled)
        bits_add(domain->stored, atom);
    return atom;
}

static uint64_t *role_of(plan_domain *domain, uint32_t action, atom_role role)
{
    return domain->roles + ((size_t)action * ROLE_COUNT + role) * domain->atom_words;
}

static void compile_needs(plan_domain *domain, uint32_t index)
{
    const plan_action *action = &domain->actions[index];
    for (uint32_t i = 0; i < action->condition_count; i++) {
        const plan_condition *condition = &action->conditions[i];
        int32_t slots[2];
        uint32_t count = slots_of_condition(&domain->types[condition->fact], condition, slots);
        for (uint32_t j = 0; j < count; j++) {
            uint32_t atom = atom_of(domain, condition->fact, slots[j]);
            bits_add(role_of(domain, index, NEEDS), atom);
            bits_add(domain->required, atom);
            bits_add(domain->users + atom * domain->action_words, index);
        }
    }
}

/* Goals mostly want things to be true, so those atoms are numbered before the ones that make something false. */
static void number_wantable_atoms(plan_domain *domain, uint32_t index)
{
    const plan_action *action = &domain->actions[index];
    for (uint32_t i = 0; i < action->effect_count; i++) {
        const plan_effect *effect = &action->effects[i];
        if (domain->types[effect->fact].kind <= PLAN_ENUM && effect->amount != 0)
            atom_of(domain, effect->fact, effect->amount);
    }
}

/* Numbers the rest of a fact's atoms. Unless it is an integer, all but the one in `slots` become forbidden. */
static void forbid_other_slots(plan_domain *domain, uint32_t action, uint32_t fact, const int32_t *slots)
{
    for (int32_t other = 0; other < (int32_t)domain_fact_of(domain, fact)->slot_count; other++) {
        uint32_t atom = atom_of(domain, fact, other);
        if (domain->types[fact].kind != PLAN_INTEGER)
            bits_put(role_of(domain, action, FORBIDS), atom, other != slots[0]);
    }
}

static void compile_effect(plan_domain *domain, uint32_t action, const plan_effect *effect, bool serves)
{
    int32_t slots[2] = {0};
    uint32_t count = slots_of_effect(&domain->types[effect->fact], effect, slots);
    forbid_other_slots(domain, action, effect->fact, slots);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t atom = atom_of(domain, effect->fact, slots[i]);
        bits_add(role_of(domain, action, ADDS), atom);
        bits_put(role_of(domain, action, SERVES), atom, serves);
        bits_put(domain->providers + atom * domain->action_words, action, serves);
    }
}

static bool sets_argument(const plan_action *action)
{
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].operation == PLAN_SET_ARGUMENT)
            return true;
    return false;
}

static void compile_outcome(plan_domain *domain, uint32_t index)
{
    const plan_action *action = &domain->actions[index];
    bool particular = false;
    for (uint32_t i = 0; i < action->condition_count; i++) {
        const plan_condition *condition = &action->conditions[i];
        int32_t slots[2] = {0};
        slots_of_condition(&domain->types[condition->fact], condition, slots);
        forbid_other_slots(domain, index, condition->fact, slots);
        particular |= domain->types[condition->fact].kind > PLAN_ENUM;
    }
    /* Without `choose`, only an effect that binds the argument can be the reason for taking the action. */
    bool binds = sets_argument(action) && !action->chooses;
    for (uint32_t i = 0; i < action->effect_count; i++) {
        const plan_effect *effect = &action->effects[i];
        particular |= domain->types[effect->fact].kind > PLAN_ENUM;
        compile_effect(domain, index, effect, !binds || effect->operation == PLAN_SET_ARGUMENT);
        if (!effect_moves(domain->types, effect))
            continue;
        bits_add(domain->movers, index);
        if (action->is_shortcut)
            bits_add(domain->shortened, atom_of(domain, effect->fact, SLOT_SOME));
    }
    domain->has_walks |= action->walks;
    bits_put(domain->setters, index, sets_argument(action));
    bits_put(domain->with_argument, index, binds || action->chooses);
    bits_put(domain->with_particulars, index, particular);
}

static bool compile(plan_domain *domain, const plan_fact *facts, uint32_t fact_count, const plan_action *actions)
{
    size_t most = 0; /* facts that can be named */
    for (uint32_t i = 0; i < domain->action_count && most < fact_count; i++)
        most += (size_t)actions[i].condition_count + actions[i].effect_count;
    most = most < fact_count ? most : fact_count;
    domain->types = facts;
    domain->fact_places = wits_arena_alloc(&domain->pool, fact_count, sizeof *domain->fact_places);
    domain->facts = wits_arena_alloc(&domain->pool, most + 1, sizeof *domain->facts);
    domain->actions = copy_of(&domain->pool, actions, domain->action_count, sizeof *actions);
    domain->stored_facts = wits_arena_alloc(&domain->pool, most, sizeof *domain->stored_facts);
    if (!domain->fact_places || !domain->facts || !domain->actions || !domain->stored_facts)
        return false;
    size_t slot_total = 0;
    for (uint32_t i = 0; i < domain->action_count; i++)
        if (!copy_action(domain, &domain->actions[i], &slot_total))
            return false;
    if (slot_total > PLAN_MAX_VALUES || !allocate_sets(domain, slot_total))
        return false;
    for (uint32_t i = 0; i < domain->action_count; i++)
        compile_needs(domain, i);
    for (uint32_t i = 0; i < domain->action_count; i++)
        number_wantable_atoms(domain, i);
    for (uint32_t i = 0; i < domain->action_count; i++)
        compile_outcome(domain, i);
    return true;
}

plan_domain *wits_plan_domain_create(heap *memory, const plan_fact *facts, uint32_t fact_count,
                                     const plan_action *actions, uint32_t action_count)
{
    if (fact_count > PLAN_MAX_FACTS + PLAN_MAX_ACTIONS || action_count > PLAN_MAX_ACTIONS)
        return NULL;
    plan_domain *domain = wits_heap_alloc(memory, sizeof *domain);
    if (!domain)
        return NULL;
    *domain = (plan_domain){.pool = {.memory = memory}, .action_count = action_count};
    if (compile(domain, facts, fact_count, actions))
        return domain;
    wits_plan_domain_destroy(domain);
    return NULL;
}

void wits_plan_domain_destroy(plan_domain *domain)
{
    if (!domain)
        return;
    heap *memory = domain->pool.memory;
    wits_arena_dispose(&domain->pool);
    wits_heap_free(memory, domain, sizeof *domain);
}
