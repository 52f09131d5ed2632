/* Static findings, from the values that each fact could ever take. */
#include "core/planner/analysis.h"

#include "core/planner/domain.h"
#include "support/arena.h"
#include "support/array.h"
#include "support/map.h"

#include <math.h>

typedef struct fact_outlook {
    bool anything;
    int32_t low, high; /* every value that it can take lies between these */
    bool *possible;    /* by value, for a boolean or an enum */
    bool *wanted;      /* by slot: a goal needs it, or an action that serves one does */
} fact_outlook;

typedef struct analysis {
    const plan_subject *subject;
    ARRAY(fact_outlook) facts; /* only those that an action or a goal names */
    map places;                /* by fact, plus one: its place among those, plus one */
    bool *usable, *wanted;     /* by action */
    plan_finding_fn report;
    void *user;
} analysis;

static fact_outlook *outlook_of(const analysis *study, uint32_t fact)
{
    return &study->facts.items[wits_map_get(&study->places, (uint64_t)fact + 1) - 1];
}

static bool open_fact(analysis *study, arena *pool, uint32_t index)
{
    const plan_subject *subject = study->subject;
    const plan_fact *fact = &subject->facts[index];
    if (wits_map_get(&study->places, (uint64_t)index + 1))
        return true;
    if (!array_push(pool->memory, &study->facts, (fact_outlook){0}) ||
        !wits_map_put(pool->memory, &study->places, (uint64_t)index + 1, study->facts.count))
        return false;
    fact_outlook *outlook = outlook_of(study, index);
    size_t slot_count = fact->kind == PLAN_ENUM ? (size_t)fact->max + 1 : 2;
    outlook->possible = wits_arena_alloc(pool, slot_count, sizeof(bool));
    outlook->wanted = wits_arena_alloc(pool, slot_count, sizeof(bool));
    if (!outlook->possible || !outlook->wanted)
        return false;
    outlook->anything = fact->sampled || is_referential(fact->kind) || (subject->changes && subject->changes[index]);
    outlook->low = outlook->anything ? fact->min : subject->start[index];
    outlook->high = outlook->anything ? fact->max : subject->start[index];
    if (!outlook->anything && fact->kind != PLAN_INTEGER)
        outlook->possible[subject->start[index]] = true;
    return true;
}

static bool open_named_facts(analysis *study, arena *pool)
{
    const plan_subject *subject = study->subject;
    bool ok = true;
    for (const plan_action *action = subject->actions; action != END_OF(subject->actions, subject->action_count);
         action++) {
        for (uint32_t i = 0; ok && i < action->condition_count; i++)
            ok = open_fact(study, pool, action->conditions[i].fact);
        for (uint32_t i = 0; ok && i < action->effect_count; i++)
            ok = open_fact(study, pool, action->effects[i].fact);
    }
    for (const plan_goal *goal = subject->goals; goal != END_OF(subject->goals, subject->goal_count); goal++)
        for (uint32_t i = 0; ok && i < goal->condition_count; i++)
            ok = open_fact(study, pool, goal->conditions[i].fact);
    return ok;
}

static bool can_hold(const analysis *study, const plan_condition *condition)
{
    const fact_outlook *outlook = outlook_of(study, condition->fact);
    if (study->subject->facts[condition->fact].kind != PLAN_INTEGER)
        return outlook->anything || outlook->possible[condition->low];
    return condition->low <= condition->high && condition->low <= outlook->high && condition->high >= outlook->low;
}

static void allow_effect(analysis *study, const plan_effect *effect)
{
    const plan_fact *fact = &study->subject->facts[effect->fact];
    fact_outlook *outlook = outlook_of(study, effect->fact);
    if (outlook->anything || (effect->operation == PLAN_ADD && effect->amount == 0))
        return;
    int32_t value = effect->amount;
    if (effect->operation == PLAN_ADD)
        value = effect->amount > 0 ? fact->max : fact->min;
    if (fact->kind != PLAN_INTEGER)
        outlook->possible[value] = true;
    outlook->low = value < outlook->low ? value : outlook->low;
    outlook->high = value > outlook->high ? value : outlook->high;
}

static bool try_using(analysis *study, uint32_t index)
{
    const plan_action *action = &study->subject->actions[index];
    if (study->usable[index] || action->cost == INFINITY)
        return false;
    for (uint32_t i = 0; i < action->condition_count; i++)
        if (!can_hold(study, &action->conditions[i]))
            return false;
    for (uint32_t i = 0; i < action->effect_count; i++)
        allow_effect(study, &action->effects[i]);
    return study->usable[index] = true;
}

static void want_conditions(analysis *study, const plan_condition *conditions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t slots[2];
        uint32_t slot_count = slots_of_condition(&study->subject->facts[conditions[i].fact], &conditions[i], slots);
        for (uint32_t j = 0; j < slot_count; j++)
            outlook_of(study, conditions[i].fact)->wanted[slots[j]] = true;
    }
}

static bool try_wanting(analysis *study, uint32_t index)
{
    const plan_action *action = &study->subject->actions[index];
    if (study->wanted[index])
        return false;
    for (uint32_t i = 0; i < action->effect_count; i++) {
        const plan_effect *effect = &action->effects[i];
        int32_t slots[2];
        uint32_t slot_count = slots_of_effect(&study->subject->facts[effect->fact], effect, slots);
        for (uint32_t j = 0; j < slot_count; j++)
            study->wanted[index] |= outlook_of(study, effect->fact)->wanted[slots[j]];
    }
    if (study->wanted[index])
        want_conditions(study, action->conditions, action->condition_count);
    return study->wanted[index];
}

static void repeat_until_settled(analysis *study, bool (*attempt)(analysis *, uint32_t))
{
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < study->subject->action_count; i++)
            grew |= attempt(study, i);
    }
}

static bool would_meet(const analysis *study, const plan_effect *effect, const plan_condition *condition)
{
    const plan_fact *fact = &study->subject->facts[condition->fact];
    if (effect->fact != condition->fact)
        return false;
    if (effect->operation == PLAN_SET)
        return condition->low <= effect->amount && effect->amount <= condition->high;
    if (condition->low > condition->high || condition->low > fact->max || condition->high < fact->min)
        return false;
    return condition->low > outlook_of(study, condition->fact)->high ? effect->amount > 0 : effect->amount < 0;
}

static uint32_t provider_of(const analysis *study, const plan_condition *condition)
{
    for (uint32_t i = 0; i < study->subject->action_count; i++)
        for (uint32_t j = 0; j < study->subject->actions[i].effect_count; j++)
            if (would_meet(study, &study->subject->actions[i].effects[j], condition))
                return i;
    return PLAN_NO_ACTION;
}

static plan_finding finding_of(plan_finding_kind kind, uint32_t goal, uint32_t action)
{
    return (plan_finding){kind, goal, action, UINT32_MAX, UINT32_MAX, PLAN_NO_ACTION};
}

/* Whether there were any. */
static bool report_unmeetable(const analysis *study, plan_finding finding, const plan_condition *conditions,
                              uint32_t count)
{
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        if (can_hold(study, &conditions[i]))
            continue;
        finding.condition = i;
        finding.provider = provider_of(study, &conditions[i]);
        study->report(study->user, &finding);
        found = true;
    }
    return found;
}

static bool requires_at_least(const plan_action *action, const plan_condition *condition)
{
    for (uint32_t i = 0; i < action->condition_count; i++) {
        const plan_condition *own = &action->conditions[i];
        if (own->fact == condition->fact)
            return own->is_argument == condition->is_argument && own->low >= condition->low &&
                   own->high <= condition->high;
    }
    return false;
}

static bool has_effect(const plan_action *action, const plan_effect *effect)
{
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].fact == effect->fact)
            return action->effects[i].operation == effect->operation && action->effects[i].amount == effect->amount;
    return false;
}

static bool beats(const plan_action *rival, const plan_action *action)
{
    if (rival->asks || rival->chooses || rival->cost >= action->cost || rival->effect_count != action->effect_count)
        return false;
    for (uint32_t i = 0; i < rival->effect_count; i++)
        if (!has_effect(action, &rival->effects[i]))
            return false;
    for (uint32_t i = 0; i < rival->condition_count; i++)
        if (!requires_at_least(action, &rival->conditions[i]))
            return false;
    return true;
}

static void report_action(const analysis *study, uint32_t index, bool goals_are_known)
{
    const plan_action *action = &study->subject->actions[index];
    plan_finding finding = finding_of(PLAN_ACTION_UNUSABLE, UINT32_MAX, index);
    if (report_unmeetable(study, finding, action->conditions, action->condition_count))
        return;
    if (goals_are_known && !study->wanted[index]) {
        finding.kind = PLAN_ACTION_UNWANTED;
        study->report(study->user, &finding);
        return;
    }
    if (action->asks || action->chooses || action->cost == INFINITY)
        return;
    for (uint32_t rival = 0; rival < study->subject->action_count; rival++)
        if (beats(&study->subject->actions[rival], action)) {
            finding.kind = PLAN_ACTION_BEATEN;
            finding.rival = rival;
            study->report(study->user, &finding);
            return;
        }
}

static void report_findings(analysis *study)
{
    const plan_subject *subject = study->subject;
    bool goals_are_known = true;
    repeat_until_settled(study, try_using);
    for (uint32_t i = 0; i < subject->goal_count; i++) {
        const plan_goal *goal = &subject->goals[i];
        goals_are_known &= !goal->dynamic;
        want_conditions(study, goal->conditions, goal->condition_count);
        report_unmeetable(study, finding_of(PLAN_GOAL_UNREACHABLE, i, PLAN_NO_ACTION), goal->conditions,
                          goal->condition_count);
    }
    repeat_until_settled(study, try_wanting);
    for (uint32_t i = 0; i < subject->action_count; i++)
        report_action(study, i, goals_are_known);
}

bool wits_plan_analyse(heap *memory, const plan_subject *subject, plan_finding_fn report, void *user)
{
    arena pool = {.memory = memory};
    analysis study = {.subject = subject, .report = report, .user = user};
    study.usable = wits_arena_alloc(&pool, subject->action_count, sizeof(bool));
    study.wanted = wits_arena_alloc(&pool, subject->action_count, sizeof(bool));
    bool ok = study.usable && study.wanted && open_named_facts(&study, &pool);
    if (ok)
        report_findings(&study);
    array_free(memory, &study.facts);
    wits_map_dispose(memory, &study.places);
    wits_arena_dispose(&pool);
    return ok;
}
