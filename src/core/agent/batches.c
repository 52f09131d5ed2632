/* Planning for a part of what a goal wants. */
#include "core/agent/batches.h"

#include "core/agent/needs.h"

#include <stdlib.h>

uint32_t wits_batch_size(const agent_system *agents, const agent_state *agent, const goal_def *goal)
{
    return (uint32_t)agent_number(agents, agent, &goal->batch);
}

static bool is_count(const agent_system *agents, uint32_t fact)
{
    return agents->rules->facts[fact].type == FACT_INTEGER;
}

static int32_t count_in(const agent_system *agents, const agent_state *agent, const int32_t *facts, uint32_t fact)
{
    const fact_def *def = &agents->rules->facts[fact];
    return def->need_number ? wits_needs_value(agents, agent, def) : facts[fact];
}

static int32_t count_at_start(const search *work, uint32_t fact)
{
    return count_in(work->agents, work->agent, work->start.count > 0 ? work->start.items : work->agent->tables.facts,
                    fact);
}

/* How much has to be added to the start to meet a want. It is negative if the count has to fall. */
static int64_t gap_of(const search *work, const plan_condition *want)
{
    if (!is_count(work->agents, want->fact))
        return 0;
    int64_t count = count_at_start(work, want->fact);
    return count < want->low ? want->low - count : count > want->high ? want->high - count : 0;
}

static int64_t count_after(const fact_def *def, uint32_t fact, int64_t count, const action_def *action)
{
    for (const plan_effect *effect = action->effects; effect != END_OF(action->effects, action->effect_count); effect++)
        if (effect->fact == fact)
            count = effect->operation == PLAN_ADD ? count + effect->amount : effect->amount;
    return (int64_t)clamp((double)count, def->min, def->max);
}

/* How much nearer the rest of the agent's plan would bring a want that is not met. */
static int64_t planned_progress(const search *work, const plan_condition *want)
{
    const agent_state *agent = work->agent;
    const fact_def *def = &work->agents->rules->facts[want->fact];
    int64_t start = count_at_start(work, want->fact);
    int64_t count = start;
    if (agent->activity.step.action && !agent->activity.committed)
        count = count_after(def, want->fact, count, agent->activity.step.action);
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        count = count_after(def, want->fact, count, agent->attempt.plan.items[i].action);
    return start < want->low ? count - start : start - count;
}

static void narrow(const search *work, plan_condition *want, int64_t progress)
{
    int64_t gap = gap_of(work, want);
    if (gap > 0 && gap > progress)
        want->low = (int32_t)(want->low - gap + progress);
    else if (gap < 0 && -gap > progress)
        want->high = (int32_t)(want->high - gap - progress);
}

void wits_batch_narrow(search *work)
{
    plan_condition *wants = work->wants.items;
    bool is_under_way = false;
    for (uint32_t i = 0; work->request.keeps_batch && i < work->wants.count; i++)
        is_under_way |= gap_of(work, &wants[i]) != 0 && planned_progress(work, &wants[i]) > 0;
    for (uint32_t i = 0; i < work->wants.count; i++) {
        int64_t planned = is_under_way && gap_of(work, &wants[i]) ? planned_progress(work, &wants[i]) : INT64_MAX;
        narrow(work, &wants[i], planned < work->request.batch ? planned : work->request.batch);
    }
}

bool wits_batch_halve(search *work)
{
    int64_t widest = 0;
    for (uint32_t i = 0; i < work->wants.count; i++) {
        int64_t gap = llabs(gap_of(work, &work->wants.items[i]));
        widest = gap > widest ? gap : widest;
    }
    /* A need may have drifted since the search began. */
    widest = widest < work->request.batch ? widest : work->request.batch;
    if (widest <= 1)
        return false;
    work->request.batch = (uint32_t)(widest / 2);
    for (uint32_t i = 0; i < work->wants.count; i++)
        narrow(work, &work->wants.items[i], work->request.batch);
    return true;
}

void wits_batch_explain(const agent_system *agents, const agent_state *agent, wits_table *out, text *words)
{
    const attempt *current = &agent->attempt;
    uint32_t size = current->goal ? wits_batch_size(agents, agent, current->goal->def) : 0;
    if (size == 0)
        return;
    wits_table_add(out, "batch", wits_integer(size));
    wits_text_add(words, "It works toward %s in batches of %u", scene_name(agents->scene, current->goal->def->name),
                  (unsigned)size);
    const char *separator = ": ";
    for (uint32_t i = 0; i < current->wants.count; i++) {
        const fact_want *want = &current->wants.items[i];
        if (!is_count(agents, want->fact))
            continue;
        wits_text_add(words, "%sit wants ", separator);
        wits_rules_write_want(agents->rules, agents->scene, want, words);
        wits_text_add(words, " and has %d", (int)count_in(agents, agent, agent->tables.facts, want->fact));
        separator = "; ";
    }
    wits_text_add(words, ".\n");
}
