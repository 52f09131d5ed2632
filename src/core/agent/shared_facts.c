/* Shared facts: their pools, and keeping each agent's copy up to date. */
#include "core/agent/shared_facts.h"

#include "core/agent/parking.h"
#include "core/agent/reservations.h"
#include "core/base/archive_values.h"

/* NULL when out of memory. Adding a pool may move the others. */
static fact_pool *make_pool(agent_system *agents, const fact_def *fact, symbol team)
{
    heap *memory = agents->scene->memory;
    fact_pool *found = pool_for(agents, fact, team);
    if (found)
        return found;
    fact_pool made = {.value.name = fact->name, .scope = fact->scope, .team = fact->scope == SCOPE_TEAM ? team : 0};
    if (!array_reserve(memory, &agents->pools, agents->pools.count + 1) ||
        !wits_map_put(memory, &agents->pool_index, pool_key(fact->name, fact->scope, team), agents->pools.count + 1))
        return NULL;
    agents->pools.items[agents->pools.count] = made;
    return &agents->pools.items[agents->pools.count++];
}

bool wits_shared_prepare(agent_system *agents, const agent_rules *rules, symbol team)
{
    for (uint32_t i = 0; i < rules->shared_count; i++)
        if (!make_pool(agents, &rules->facts[rules->shared[i]], team))
            return false;
    return true;
}

void wits_shared_dispose(agent_system *agents)
{
    for (uint32_t i = 0; i < agents->pools.count; i++) {
        array_free(agents->scene->memory, &agents->pools.items[i].reservations);
        array_free(agents->scene->memory, &agents->pools.items[i].served);
    }
    array_free(agents->scene->memory, &agents->pools);
    wits_map_dispose(agents->scene->memory, &agents->pool_index);
}

/* ---- Reading ---- */

/* A pool keeps the value as it was written, so rules that cannot hold it for a while lose nothing. */
static int32_t number_in(const fact_pool *pool, const fact_def *fact)
{
    int32_t number = fact->start;
    if (pool && pool->has_value)
        wits_parking_fit(fact, &pool->value, &number);
    return number;
}

static wits_value unless_removed(const agent_system *agents, wits_value reference)
{
    bool is_removed = reference.type == WITS_ID && id_is(reference.as.id, ID_OBJECT) &&
                      !objects_find(&agents->scene->objects, reference.as.id);
    return is_removed ? wits_nil() : reference;
}

static wits_value reference_in(const agent_system *agents, const fact_pool *pool)
{
    return pool && pool->has_value ? unless_removed(agents, pool->value.reference) : wits_nil();
}

wits_value wits_shared_get(const agent_system *agents, const fact_def *fact, symbol team)
{
    const fact_pool *pool = pool_for(agents, fact, team);
    return fact->type == FACT_REFERENCE ? reference_in(agents, pool)
                                        : wits_rules_decode(fact, &agents->scene->names, number_in(pool, fact));
}

/* True if that changed the agent's copy. */
static bool copy_to(const agent_system *agents, const fact_pool *pool, const fact_def *fact, agent_state *agent)
{
    wits_parking_discard(agent, fact->name, false);
    if (fact->type == FACT_REFERENCE) {
        wits_value *copy = &agent->tables.references[fact->reference_slot];
        if (wits_value_equal(unless_removed(agents, *copy), reference_in(agents, pool)))
            return false;
        *copy = reference_in(agents, pool);
        return true;
    }
    int32_t *copy = &agent->tables.facts[rules_fact_index(agents->rules, fact)];
    int32_t old = *copy;
    *copy = number_in(pool, fact);
    return *copy != old;
}

/* ---- Writing ---- */

static void put(fact_pool *pool, const fact_def *fact, int32_t number, wits_value reference)
{
    pool->value = wits_parking_value(fact, number, reference);
    pool->has_value = true;
}

static void write_pool(agent_system *agents, fact_pool *pool, const fact_def *fact, int32_t number,
                       wits_value reference, const agent_state *actor, bool is_addition)
{
    int32_t old = number_in(pool, fact);
    bool is_same =
        fact->type == FACT_REFERENCE ? wits_value_equal(reference_in(agents, pool), reference) : number == old;
    put(pool, fact, number, reference);
    if (is_same)
        return;
    for (uint32_t slot = 0; slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        if (agent && pool_includes(agents, pool, agent))
            copy_to(agents, pool, fact, agent);
    }
    /* Steps change a count often, so an addition wakes few, and a withdrawal, which was reserved, wakes nobody. */
    if (!is_addition || number > old)
        wits_reservations_announce(agents, pool, actor, !is_addition);
    agents->sample_serial++;
    if (is_addition && number < old)
        wits_reservations_spend(agents, pool, actor, old - number);
    wits_reservations_fit(agents, pool, fact, number);
}

void wits_shared_store(agent_system *agents, const agent_state *agent, const fact_def *fact, int32_t number,
                       wits_value reference, const plan_effect *effect)
{
    write_pool(agents, pool_of(agents, agent, fact), fact, number, reference, effect ? agent : NULL,
               effect && effect->operation == PLAN_ADD);
}

wits_status wits_shared_set(agent_system *agents, const fact_def *fact, symbol team, wits_value value, text *problem)
{
    int32_t number;
    if (!wits_rules_encode(fact, &agents->scene->names, value, &number, problem))
        return WITS_INVALID;
    fact_pool *pool = make_pool(agents, fact, team);
    if (pool)
        write_pool(agents, pool, fact, number, reference_from(value), NULL, false);
    return pool ? WITS_OK : WITS_OUT_OF_MEMORY;
}

/* ---- Agents and rules that change ---- */

void wits_shared_join(agent_system *agents, agent_state *agent)
{
    for (uint32_t i = 0; i < agents->rules->shared_count; i++) {
        const fact_def *fact = &agents->rules->facts[agents->rules->shared[i]];
        fact_pool *pool = pool_of(agents, agent, fact);
        if (!pool->has_value)
            put(pool, fact, fact->start, wits_nil());
        if (copy_to(agents, pool, fact, agent)) {
            agent->attempt.stale = true;
            agent_wake(agents, agent, agents->wake_causes[WAKE_FACT_CHANGED]);
        }
    }
}

bool wits_agents_set_team(agent_system *agents, agent_state *agent, symbol team)
{
    object *body = agent_body(agents, agent);
    if (body->team == team)
        return true;
    if (!wits_shared_prepare(agents, agents->rules, team) ||
        (agents->next_rules && !wits_shared_prepare(agents, agents->next_rules, team)))
        return false;
    wits_reservations_leave_team(agents, agent);
    body->team = team;
    wits_shared_join(agents, agent);
    wits_reservations_review(agents, agent, false);
    agents->sample_serial++;
    return true;
}

/* A pool whose fact is shared differently now, or not at all, has handed its value on to the agents' copies. */
static void retire_unused(const agent_system *agents, fact_pool *pool)
{
    const fact_def *fact = rules_fact(agents->rules, pool->value.name);
    if (fact && fact->scope != pool->scope && fact->type == pool->value.type)
        pool->has_value = false;
    if (!fact || fact->scope != pool->scope || fact->type != FACT_INTEGER) {
        pool->reservations.count = 0;
        pool->reserved = 0;
    }
}

void wits_shared_settle(agent_system *agents)
{
    const agent_rules *rules = agents->rules;
    for (uint32_t i = 0; i < agents->pools.count; i++)
        retire_unused(agents, &agents->pools.items[i]);
    for (uint32_t slot = 0; rules->shared_count > 0 && slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        for (uint32_t i = 0; agent && i < rules->shared_count; i++) {
            const fact_def *fact = &rules->facts[rules->shared[i]];
            fact_pool *pool = pool_of(agents, agent, fact);
            if (!pool->has_value)
                pool->value = wits_parking_fact(rules, &agent->tables, fact);
            pool->has_value = true;
        }
        if (agent)
            wits_shared_join(agents, agent);
    }
    for (uint32_t i = 0; i < agents->pools.count; i++) {
        fact_pool *pool = &agents->pools.items[i];
        const fact_def *fact = rules_fact(rules, pool->value.name);
        if (pool->reserved > 0)
            wits_reservations_fit(agents, pool, fact, number_in(pool, fact));
    }
    for (uint32_t slot = 0; rules->shared_count > 0 && slot < agents->slots.count; slot++)
        if (agents->slots.items[slot].agent)
            wits_reservations_catch_up(agents, agents->slots.items[slot].agent);
}

/* ---- Saving ---- */

static void serialize_reservation(archive *io, reservation *held)
{
    wits_serialize_id(io, 1, &held->agent);
    held->amount = (int32_t)wits_serialize_count(io, 2, (uint64_t)held->amount, 2 * (uint64_t)PLAN_MAX_INTEGER);
}

static void serialize_pool(archive *io, fact_pool *pool)
{
    wits_serialize_carried_fact(io, &pool->value);
    pool->scope = (fact_scope)serialize_enum(io, 6, pool->scope, SCOPE_COUNT);
    wits_serialize_name(io, 7, &pool->team);
    wits_serialize_bool(io, 8, &pool->has_value);
    SERIALIZE_EACH(io, 9, &pool->reservations, ID_SLOTS, serialize_reservation);
    SERIALIZE_EACH(io, 10, &pool->served, ID_SLOTS, serialize_id_item);
}

static void index_pool(agent_system *agents, archive *io, uint32_t index)
{
    fact_pool *pool = &agents->pools.items[index];
    uint64_t key = pool_key(pool->value.name, pool->scope, pool->team);
    if (wits_archive_require(io, pool->scope != SCOPE_AGENT && !wits_map_get(&agents->pool_index, key),
                             "a shared fact is there twice"))
        wits_archive_afford(io, wits_map_put(io->memory, &agents->pool_index, key, index + 1));
    for (uint32_t i = 0; i < pool->reservations.count; i++) {
        const reservation *held = &pool->reservations.items[i];
        const agent_state *owner = agents_find(agents, held->agent);
        wits_archive_require(io,
                             owner && pool_includes(agents, pool, owner) && held->amount > 0 &&
                                 pool_reservation(pool, held->agent) == held,
                             "a reservation does not match its agent");
        pool->reserved += held->amount;
    }
}

void wits_shared_serialize(agent_system *agents, archive *io, unsigned field)
{
    SERIALIZE_EACH(io, field, &agents->pools, UINT32_MAX, serialize_pool);
    for (uint32_t i = 0; i < agents->pools.count && archive_is_loading(io); i++)
        index_pool(agents, io, i);
    for (uint32_t slot = 0; slot < agents->slots.count && archive_is_loading(io); slot++) {
        const agent_state *agent = agents->slots.items[slot].agent;
        wits_archive_afford(io, !agent || wits_shared_prepare(agents, agents->rules, agent_body(agents, agent)->team));
    }
    if (archive_is_loading(io))
        wits_shared_settle(agents);
}
