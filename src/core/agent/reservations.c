/* Reservations: what each plan holds of the shared counts, and who gives way when a count falls. */
#include "core/agent/reservations.h"

#include "core/agent/search.h"

enum {
    MAX_NAMED_OWNERS = 8 /* of one count, in a message */
};

/* The shared fact at this index if it is a count, or else NULL. */
static const fact_def *shared_count_at(const agent_rules *rules, uint32_t index)
{
    const fact_def *fact = &rules->facts[rules->shared[index]];
    return fact->type == FACT_INTEGER ? fact : NULL;
}

static int32_t held_by(const fact_pool *pool, const agent_state *agent)
{
    const reservation *held = pool_reservation(pool, agent->id);
    return held ? held->amount : 0;
}

static int32_t real_count(const agent_system *agents, const agent_state *agent, const fact_def *fact)
{
    return agent->tables.facts[rules_fact_index(agents->rules, fact)];
}

/* The count without what others have reserved. */
static int32_t available_to(const agent_system *agents, const agent_state *agent, const fact_def *fact)
{
    const fact_pool *pool = pool_of(agents, agent, fact);
    int64_t rest = real_count(agents, agent, fact) - (pool->reserved - held_by(pool, agent));
    return rest < fact->min ? fact->min : (int32_t)rest;
}

/* ---- What a plan needs ---- */

/* One count, followed through the steps of a plan. */
typedef struct tally {
    const fact_def *fact;
    uint32_t index;
    int64_t count;
    int64_t change, deficit; /* the sum of the additions so far, and the furthest below zero that it has been */
    bool was_set;            /* so later steps no longer draw on the starting count */
    bool falls_short;        /* a step requires what it withdraws, and that is not there */
} tally;

static tally tally_from(const agent_system *agents, const fact_def *fact, int32_t count)
{
    return (tally){.fact = fact, .index = rules_fact_index(agents->rules, fact), .count = count};
}

static void tally_step(tally *sum, const action_def *action)
{
    for (uint32_t i = 0; i < action->effect_count && !sum->was_set; i++) {
        const plan_effect *effect = &action->effects[i];
        if (effect->fact != sum->index)
            continue;
        sum->was_set = effect->operation != PLAN_ADD;
        if (sum->was_set)
            return;
        for (uint32_t j = 0; j < action->requirements.count; j++) {
            const plan_condition *required = &action->requirements.items[j];
            sum->falls_short |= required->fact == sum->index && sum->count < required->low &&
                                sum->count + effect->amount < sum->fact->min;
        }
        sum->count = (int64_t)clamp((double)(sum->count + effect->amount), sum->fact->min, sum->fact->max);
        sum->change += effect->amount;
        if (-sum->change > sum->deficit)
            sum->deficit = -sum->change;
    }
}

static tally tally_running_step(const agent_system *agents, const agent_state *agent, const fact_def *fact,
                                int32_t count)
{
    tally sum = tally_from(agents, fact, count);
    if (agent->activity.step.action && !agent->activity.committed)
        tally_step(&sum, agent->activity.step.action);
    return sum;
}

static tally tally_plan(const agent_system *agents, const agent_state *agent, const fact_def *fact, int32_t count)
{
    tally sum = tally_running_step(agents, agent, fact, count);
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        tally_step(&sum, agent->attempt.plan.items[i].action);
    return sum;
}

/* ---- Planning ---- */

void wits_reservations_subtract(const agent_system *agents, const agent_state *agent, int32_t *facts)
{
    for (uint32_t i = 0; i < agents->rules->shared_count; i++) {
        const fact_def *fact = shared_count_at(agents->rules, i);
        if (fact)
            facts[agents->rules->shared[i]] = available_to(agents, agent, fact);
    }
}

bool wits_reservations_mislead(const agent_system *agents, const agent_state *agent, const action_def *action)
{
    for (uint32_t i = 0; i < action->requirements.count; i++) {
        const plan_condition *required = &action->requirements.items[i];
        const fact_def *fact = &agents->rules->facts[required->fact];
        if (fact->scope != SCOPE_AGENT && fact->type == FACT_INTEGER &&
            real_count(agents, agent, fact) > required->high && available_to(agents, agent, fact) <= required->high)
            return true;
    }
    return false;
}

bool wits_reservations_allow(const agent_system *agents, const agent_state *agent, const search *work)
{
    for (uint32_t i = 0; i < agents->rules->shared_count; i++) {
        const fact_def *fact = shared_count_at(agents->rules, i);
        if (!fact)
            continue;
        tally sum = tally_from(agents, fact, available_to(agents, agent, fact));
        for (uint32_t j = 0; j < search_step_count(work); j++)
            tally_step(&sum, search_step(work, j).action);
        if (sum.falls_short)
            return false;
    }
    return true;
}

/* ---- Saving up ---- */

/* The agent's best goal that has `save_up`, applies and has found no plan; or NULL. */
static const goal_def *goal_to_save_for(const agent_state *agent)
{
    const goal_def *best = NULL;
    double best_rank = 0;
    for (uint32_t i = 0; i < agent->character->goal_count; i++) {
        const goal_def *goal = agent->character->goals[i].def;
        if (agent->tables.goals[i].failures > 0 && goal->save_up.count > 0 && agent->tables.goals[i].rank > best_rank) {
            best = goal;
            best_rank = agent->tables.goals[i].rank;
        }
    }
    return best;
}

/* `goal` may be NULL. */
static int32_t amount_to_save(const agent_rules *rules, const goal_def *goal, const fact_def *fact)
{
    for (uint32_t i = 0; goal && i < goal->save_up.count; i++)
        if (&rules->facts[goal->save_up.items[i].fact] == fact)
            return goal->save_up.items[i].low - fact->min;
    return 0;
}

/* Whether `other` holds part of what it is saving up, and wants one of the counts that the agent's `goal` wants. */
static bool is_rival_saver(const agent_system *agents, const agent_state *agent, const goal_def *goal,
                           const agent_state *other)
{
    const goal_def *theirs = other == agent ? NULL : goal_to_save_for(other);
    bool has_begun = false, competes = false;
    for (uint32_t i = 0; theirs && i < theirs->save_up.count; i++) {
        const fact_def *fact = &agents->rules->facts[theirs->save_up.items[i].fact];
        const fact_pool *pool = pool_of(agents, other, fact);
        has_begun |= held_by(pool, other) > 0;
        competes |= amount_to_save(agents->rules, goal, fact) > 0 && pool_includes(agents, pool, agent);
    }
    return has_begun && competes;
}

/* The goal that the agent may save for now, or NULL. Only one agent saves up a count at a time, since two could each
 * hold for ever what the other lacks. */
static const goal_def *current_saving(const agent_system *agents, const agent_state *agent)
{
    const goal_def *goal = agents->rules->shared_count > 0 ? goal_to_save_for(agent) : NULL;
    for (uint32_t i = 0; goal && i < agents->pools.count; i++) {
        const fact_pool *pool = &agents->pools.items[i];
        for (uint32_t j = 0; j < pool->reservations.count; j++)
            if (is_rival_saver(agents, agent, goal, agents_find(agents, pool->reservations.items[j].agent)))
                return NULL;
    }
    return goal;
}

void wits_reservations_stop_saving(agent_state *agent, const character_goal *goal)
{
    if (goal->def->save_up.count > 0)
        goal_state_of(agent, goal)->failures = 0;
}

/* ---- Keeping them up to date ---- */

/* An agent is always woken if one of its goals has no plan. */
static void tell(agent_system *agents, agent_state *agent, bool wakes)
{
    agent->attempt.stale = true;
    for (uint32_t i = 0; !wakes && i < agent->character->goal_count; i++)
        wakes = agent->tables.goals[i].verdict == VERDICT_NO_PLAN;
    if (wakes)
        agent_wake(agents, agent, agents->wake_causes[WAKE_FACT_CHANGED]);
}

/* Agents think in the order in which they are woken. So that a scarce count goes round, those that have never reserved
 * from it come first, and then those that did so longest ago. */
void wits_reservations_announce(agent_system *agents, const fact_pool *pool, const agent_state *actor, bool wakes_all)
{
    for (uint32_t i = 0; i < pool->served.count; i++) {
        agent_state *agent = agents_find(agents, pool->served.items[i]);
        if (agent)
            agent->is_told_later = true;
    }
    for (uint32_t slot = 0; slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        if (agent && agent != actor && !agent->is_told_later && pool_includes(agents, pool, agent))
            tell(agents, agent, wakes_all);
    }
    for (uint32_t i = 0; i < pool->served.count; i++) {
        agent_state *agent = agents_find(agents, pool->served.items[i]);
        if (!agent)
            continue;
        agent->is_told_later = false;
        if (agent != actor && pool_includes(agents, pool, agent))
            tell(agents, agent, wakes_all);
    }
}

/* Without memory for it, the agent only keeps an early turn. */
static void note_served(agent_system *agents, fact_pool *pool, const agent_state *agent)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->served.count; i++)
        if (pool->served.items[i] != agent->id && agents_find(agents, pool->served.items[i]))
            pool->served.items[kept++] = pool->served.items[i];
    pool->served.count = kept;
    (void)array_push(agents->scene->memory, &pool->served, agent->id);
}

static void resize(fact_pool *pool, reservation *held, int32_t amount)
{
    pool->reserved += amount - held->amount;
    held->amount = amount;
    if (amount == 0)
        array_remove(&pool->reservations, (size_t)(held - pool->reservations.items));
}

/* False when out of memory, with nothing changed. Savings do not count as a turn until they are spent. */
static bool reserve(agent_system *agents, fact_pool *pool, const agent_state *agent, int32_t amount, bool is_new_plan)
{
    reservation *held = pool_reservation(pool, agent->id);
    int32_t old = held ? held->amount : 0;
    if (held && (amount <= old || !is_new_plan)) {
        resize(pool, held, amount);
    } else if (amount > 0) {
        if (held)
            resize(pool, held, 0);
        if (!array_push(agents->scene->memory, &pool->reservations, ((reservation){agent->id, amount})))
            return false;
        pool->reserved += amount;
        if (is_new_plan || !goal_to_save_for(agent))
            note_served(agents, pool, agent);
    }
    if (amount < old)
        wits_reservations_announce(agents, pool, agent, false);
    return true;
}

static void displace(agent_system *agents, agent_state *agent)
{
    agent->attempt.plan.count = 0;
    agent->attempt.displaced = agent->attempt.stale = agent->attempt.must_replan = true;
    agent_wake(agents, agent, agents->wake_causes[WAKE_FACT_CHANGED]);
}

/* An agent that is about to plan again keeps what it holds, so that the new plan can use it. */
void wits_reservations_review(agent_system *agents, agent_state *agent, bool is_new_plan)
{
    const goal_def *saving = current_saving(agents, agent);
    for (uint32_t i = 0; i < agents->rules->shared_count; i++) {
        const fact_def *fact = shared_count_at(agents->rules, i);
        if (!fact)
            continue;
        fact_pool *pool = pool_of(agents, agent, fact);
        int32_t available = available_to(agents, agent, fact);
        tally sum = tally_plan(agents, agent, fact, available);
        int32_t kept = agent->attempt.goal && agent->attempt.must_replan ? held_by(pool, agent) : 0;
        int64_t wanted = sum.deficit + amount_to_save(agents->rules, saving, fact);
        int32_t amount = (int32_t)clamp((double)wanted, kept, available - fact->min);
        if (!reserve(agents, pool, agent, amount, is_new_plan) || sum.falls_short)
            displace(agents, agent);
    }
}

void wits_reservations_catch_up(agent_system *agents, agent_state *agent)
{
    for (uint32_t i = 0; i < agents->rules->shared_count && !agent->attempt.displaced; i++) {
        const fact_def *fact = shared_count_at(agents->rules, i);
        if (fact &&
            tally_plan(agents, agent, fact, fact->min + held_by(pool_of(agents, agent, fact), agent)).falls_short)
            wits_reservations_review(agents, agent, false);
    }
}

void wits_reservations_leave_team(agent_system *agents, agent_state *agent)
{
    for (uint32_t i = 0; i < agents->rules->shared_count; i++) {
        const fact_def *fact = shared_count_at(agents->rules, i);
        if (fact && fact->scope == SCOPE_TEAM)
            reserve(agents, pool_of(agents, agent, fact), agent, 0, false);
    }
}

void wits_reservations_spend(agent_system *agents, fact_pool *pool, const agent_state *agent, int32_t amount)
{
    note_served(agents, pool, agent);
    reservation *held = pool_reservation(pool, agent->id);
    if (held)
        resize(pool, held, held->amount > amount ? held->amount - amount : 0);
}

void wits_reservations_fit(agent_system *agents, fact_pool *pool, const fact_def *fact, int32_t count)
{
    for (int64_t excess; pool->reserved > 0 && (excess = pool->reserved - (count - fact->min)) > 0;) {
        reservation *newest = &pool->reservations.items[pool->reservations.count - 1];
        displace(agents, agents_find(agents, newest->agent));
        resize(pool, newest, newest->amount > excess ? (int32_t)(newest->amount - excess) : 0);
    }
}

/* ---- Explaining ---- */

/* Writes "planks is 6, of which Ann has reserved 4". */
static void write_count(const agent_system *agents, const agent_state *agent, const fact_def *fact, text *out)
{
    const fact_pool *pool = pool_of(agents, agent, fact);
    uint32_t others = pool->reservations.count - (held_by(pool, agent) > 0);
    int64_t unnamed = pool->reserved - held_by(pool, agent);
    uint32_t named = 0;
    wits_text_add(out, "%s is %d", scene_name(agents->scene, fact->name), (int)real_count(agents, agent, fact));
    for (uint32_t i = 0; i < pool->reservations.count && named < MAX_NAMED_OWNERS; i++) {
        const reservation *held = &pool->reservations.items[i];
        if (held->agent == agent->id)
            continue;
        wits_text_add(out, "%s", named++ == 0 ? ", of which " : ", ");
        wits_scene_write_value(agents->scene, wits_reference(held->agent), out);
        wits_text_add(out, " has reserved %d", (int)held->amount);
        unnamed -= held->amount;
    }
    if (named < others)
        wits_text_add(out, ", and the other agents %d", (int)unnamed);
}

const char *wits_reservations_shortfall(agent_system *agents, const agent_state *agent)
{
    for (uint32_t i = 0; i < agents->rules->shared_count; i++) {
        const fact_def *fact = shared_count_at(agents->rules, i);
        if (!fact || !tally_running_step(agents, agent, fact, available_to(agents, agent, fact)).falls_short)
            continue;
        text *why = agents_sentence(agents);
        wits_text_add(why, "too little is left for it: ");
        write_count(agents, agent, fact, why);
        return text_string(why);
    }
    return NULL;
}

/* Marks the facts that the search wants, and those that the actions which change a marked fact require. */
static void mark_relevant(const search *work, bool *marked)
{
    const character_def *character = work->agent->character;
    for (uint32_t i = 0; i < work->wants.count; i++)
        marked[work->wants.items[i].fact] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < character->action_count; i++) {
            const action_def *action = &character->actions[i];
            bool serves = false;
            for (uint32_t j = 0; j < action->effect_count; j++)
                serves |= marked[action->effects[j].fact];
            for (uint32_t j = 0; serves && j < action->requirements.count; j++) {
                grew |= !marked[action->requirements.items[j].fact];
                marked[action->requirements.items[j].fact] = true;
            }
        }
    }
}

void wits_reservations_blame(const search *work, text *out)
{
    const agent_system *agents = work->agents;
    const agent_rules *rules = agents->rules;
    bool *relevant = NULL;
    for (uint32_t i = 0; i < rules->shared_count; i++) {
        const fact_def *fact = shared_count_at(rules, i);
        if (!fact || available_to(agents, work->agent, fact) == real_count(agents, work->agent, fact))
            continue;
        if (!relevant) {
            if (!(relevant = wits_heap_zalloc(agents->scene->memory, rules->fact_count)))
                return;
            mark_relevant(work, relevant);
        }
        if (relevant[rules->shared[i]]) {
            wits_text_add(out, "; ");
            write_count(agents, work->agent, fact, out);
        }
    }
    if (relevant)
        wits_heap_free(agents->scene->memory, relevant, rules->fact_count);
}

void wits_reservations_describe(const agent_system *agents, const agent_state *agent, wits_table *out)
{
    const agent_rules *rules = agents->rules;
    wits_table *all = rules->shared_count > 0 ? wits_table_add_table(out, "shared") : NULL;
    for (uint32_t i = 0; i < rules->shared_count; i++) {
        const fact_def *fact = &rules->facts[rules->shared[i]];
        const fact_pool *pool = pool_of(agents, agent, fact);
        wits_table *row = wits_table_add_table(all, scene_name(agents->scene, fact->name));
        wits_table_add(row, "scope", wits_string(fact_scope_name(fact->scope)));
        if (fact->type == FACT_INTEGER)
            wits_table_add(row, "available", wits_integer(available_to(agents, agent, fact)));
        wits_table *list = wits_table_add_table(row, "reservations");
        for (uint32_t j = 0; j < pool->reservations.count; j++) {
            wits_table *entry = wits_table_add_table(list, NULL);
            wits_table_add(entry, "agent", wits_reference(pool->reservations.items[j].agent));
            wits_table_add(entry, "amount", wits_integer(pool->reservations.items[j].amount));
        }
    }
}
