/* Adds and removes agents, and schedules their thinks and actions within the tick's budgets. */
#include "core/agent/acting.h"
#include "core/agent/choices.h"
#include "core/agent/claiming.h"
#include "core/agent/commands.h"
#include "core/agent/deciding.h"
#include "core/agent/fact_tables.h"
#include "core/agent/facts.h"
#include "core/agent/goal_attempt.h"
#include "core/agent/history.h"
#include "core/agent/moves.h"
#include "core/agent/needs.h"
#include "core/agent/recent.h"
#include "core/agent/shared_facts.h"

enum {
    FIRST_SLICE = 256,  /* expansions that a new search gets before it has to queue behind the long ones */
    FEWEST_THINKS = 64, /* per tick, when the game has set no budget */
};

static tuning_view tuning_of(const agent_system *agents, wits_id id)
{
    const agent_state *agent = agents_find(agents, id);
    WITS_ASSERT(agent);
    return wits_agent_tuning(agents, agent);
}

agent_system *wits_agents_create(scene_state *scene, perception *senses, place_system *places, agent_budgets budgets)
{
    static const char *const causes[WAKE_CAUSES] = {"start",      "step_ended",   "fact_changed", "path_cost",
                                                    "ray",        "search_ended", "reload",       "asked",
                                                    "place_free", "cooldown",     "unpaused"};
    agent_system *agents = wits_heap_alloc(scene->memory, sizeof *agents);
    if (!agents)
        return NULL;
    *agents = (agent_system){.scene = scene,
                             .senses = senses,
                             .places = places,
                             .budgets = budgets,
                             .sample_serial = 1,
                             .sentence = {.memory = scene->memory}};
    places->paths.rules_of = wits_moves_rules;
    places->paths.agents = agents;
    for (int i = 0; i < WAKE_CAUSES; i++) {
        if (!(agents->wake_causes[i] = wits_symbols_intern(&scene->names, causes[i]))) {
            wits_agents_destroy(agents);
            return NULL;
        }
    }
    places->tuning_of = tuning_of;
    places->agents = agents;
    return agents;
}

void wits_agents_remove(agent_system *agents, agent_state *agent)
{
    heap *memory = agents->scene->memory;
    agent_slot *slot = agent_slot_of(agents, agent);
    *slot = (agent_slot){MICROS_FOREVER, MICROS_FOREVER, NULL, WITS_NONE, slot->command_serial, QUEUED_NOWHERE};
    wits_deciding_drop_search(agents, agent);
    wits_claiming_release(agents, agent, true);
    wits_attempt_prune_blacklist(agents, agent, true);
    wits_reach_remove(&agents->places->reach, agent->id);
    wits_history_dispose(memory, agent);
    wits_recent_dispose(memory, agent);
    wits_tables_dispose(memory, agent->character, &agent->tables);
    wits_table_release(agent->vars);
    wits_value_release(memory, &agent->result);
    wits_string_release(memory, agent->activity.failure);
    wits_table_release(agent->activity.move_values);
    wits_string_release(memory, agent->order.why);
    array_free(memory, &agent->activity.commands);
    array_free(memory, &agent->attempt.wants);
    array_free(memory, &agent->attempt.plan);
    array_free(memory, &agent->attempt.relied);
    array_free(memory, &agent->blacklist);
    array_free(memory, &agent->parked);
    array_free(memory, &agent->overrides);
    array_free(memory, &agent->claims);
    wits_heap_free(memory, agent, sizeof *agent);
}

void wits_agents_destroy(agent_system *agents)
{
    if (!agents)
        return;
    heap *memory = agents->scene->memory;
    for (uint32_t slot = 0; slot < agents->slots.count; slot++)
        if (agents->slots.items[slot].agent)
            wits_agents_remove(agents, agents->slots.items[slot].agent);
    wits_search_dispose_spares(agents);
    wits_history_forget_rules(agents);
    wits_shared_dispose(agents);
    array_free(memory, &agents->slots);
    array_free(memory, &agents->urgent);
    array_free(memory, &agents->routine);
    array_free(memory, &agents->searching);
    array_free(memory, &agents->samples);
    wits_offers_dispose(agents);
    array_free(memory, &agents->order);
    array_free(memory, &agents->next_waiting);
    array_free(memory, &agents->intents);
    array_free(memory, &agents->assumed_facts);
    array_free(memory, &agents->assumed_references);
    wits_text_dispose(&agents->sentence);
    wits_heap_free(memory, agents, sizeof *agents);
}

/* Each agent has its own offset within the think interval, so that thinks spread evenly over the ticks. */
static micros next_think_time(const agent_system *agents, const agent_state *agent)
{
    micros think_interval = (micros)((double)agent->character->think_interval / agent->think_rate);
    micros offset = (micros)((double)think_interval * (uint32_t)(id_slot(agent->id) * 0x9E3779B9U) * 0x1p-32);
    return agents->scene->now + think_interval - (agents->scene->now + offset) % think_interval;
}

agent_state *wits_agents_make(agent_system *agents, wits_id id, const character_def *character)
{
    heap *memory = agents->scene->memory;
    WITS_ASSERT(!agents->slots.items[id_slot(id)].agent);
    agent_state *agent = wits_heap_zalloc(memory, sizeof *agent);
    if (!agent)
        return NULL;
    agent->id = id;
    agent->character = character;
    agent->think_rate = 1;
    agent->random = random_start(agents->scene->seed, id);
    if (!(agent->vars = wits_table_new(memory)) ||
        !wits_tables_create(memory, agents->rules, character, &agent->tables)) {
        wits_agents_remove(agents, agent);
        return NULL;
    }
    return agent_slot_of(agents, agent)->agent = agent;
}

agent_state *wits_agents_add(agent_system *agents, wits_id id, const character_def *character)
{
    if (!array_reserve(agents->scene->memory, &agents->slots, id_slot(id) + 1) ||
        !wits_shared_prepare(agents, agents->rules, objects_find(&agents->scene->objects, id)->team))
        return NULL;
    for (; agents->slots.count <= id_slot(id); agents->slots.count++)
        agents->slots.items[agents->slots.count] = (agent_slot){.think_at = MICROS_FOREVER, .act_at = MICROS_FOREVER};
    agent_state *agent = wits_agents_make(agents, id, character);
    if (!agent)
        return NULL;
    agent_slot_of(agents, agent)->think_at = next_think_time(agents, agent);
    wits_needs_start(agents, agent, agents->rules, NULL);
    wits_agents_start(agents, agent);
    wits_shared_join(agents, agent);
    return agent;
}

void wits_agents_start(agent_system *agents, agent_state *agent)
{
    agent_wake(agents, agent, agents->wake_causes[WAKE_START]);
}

void wits_agents_wake(agent_system *agents, agent_state *agent, symbol cause, bool replan)
{
    agent->attempt.stale |= replan;
    agent_wake(agents, agent, cause);
}

void wits_agents_stop(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    facts_forget_samples(agents);
    wits_deciding_halt(agents, agent, reason, message);
}

bool wits_agents_set_character(agent_system *agents, agent_state *agent, const character_def *character)
{
    if (!wits_tables_create(agents->scene->memory, agents->rules, character, &agent->next_tables))
        return false;
    wits_agents_stop(agents, agent, STOP_INTERRUPTED, "the agent's character was changed");
    wits_tables_switch(agents, agent, agents->rules, character);
    wits_agents_start(agents, agent);
    return true;
}

/* A think that is already scheduled sooner is kept, so a game that changes the rate on every frame cannot delay it. */
void wits_agents_set_think_rate(agent_system *agents, agent_state *agent, double rate)
{
    WITS_ASSERT(rate >= MIN_THINK_RATE && rate <= MAX_THINK_RATE);
    agent_slot *slot = agent_slot_of(agents, agent);
    bool is_faster = rate > agent->think_rate;
    agent->think_rate = rate;
    if (is_faster && next_think_time(agents, agent) < slot->think_at)
        slot->think_at = next_think_time(agents, agent);
}

void wits_agents_hear(agent_system *agents, agent_state *agent, const notice *heard)
{
    script_gate *scripts = &agents->scene->scripts;
    if (heard->wakes)
        agent_wake(agents, agent, heard->topic);
    wits_acting_signal(agents, agent, heard);
    for (uint32_t i = 0; i < agent->character->handler_count; i++) {
        const signal_handler *handler = &agent->character->handlers[i];
        if (handler->name != heard->topic)
            continue;
        wits_value args[] = {wits_nested(heard->context), value_from_id(heard->about)};
        script_answer answer;
        agents->scene->hops = heard->hops;
        scripts->call(scripts->user, &(script_call){&handler->function, agent->id, SCRIPT_WRITES, args, 2}, &answer);
        agents->scene->hops = 0;
        facts_forget_samples(agents);
    }
}

static void wake_contradicted(agent_system *agents, questions *asked, wake_cause cause)
{
    for (uint32_t i = 0; i < asked->contradicted.count; i++) {
        agent_state *agent = agents_find(agents, asked->contradicted.items[i]);
        if (agent)
            wits_agents_wake(agents, agent, agents->wake_causes[cause], true);
    }
    asked->contradicted.count = 0;
}

void wits_agents_wake_contradicted(agent_system *agents)
{
    wake_contradicted(agents, &agents->places->paths.asked, WAKE_PATH_COST);
    wake_contradicted(agents, &agents->places->lines.asked, WAKE_RAY);
}

/* Advances the actions that are due, and queues the agents whose scheduled think is due. Returns how many those are. */
static uint32_t gather(agent_system *agents, bool everyone)
{
    micros now = agents->scene->now;
    uint32_t due = 0;
    for (uint32_t index = 0; index < agents->slots.count; index++) {
        agent_slot *slot = &agents->slots.items[index];
        if (slot->act_at <= now && !wits_perception_is_body(agents->senses, slot->agent->id))
            wits_acting_advance(agents, slot->agent);
        if (slot->think_at > now && !(everyone && slot->agent))
            continue;
        due++;
        slot->think_at = next_think_time(agents, slot->agent);
        if (slot->queued == QUEUED_NOWHERE &&
            array_push(agents->scene->memory, &agents->routine, ((queued_think){slot->agent->id, now})))
            slot->queued = QUEUED_ROUTINE;
    }
    return due;
}

static bool may_run_scripts(const agent_system *agents)
{
    return script_budget_has_room(&agents->scene->budget);
}

/* Long searches take turns, oldest first. */
static void search_on(agent_system *agents, uint32_t share)
{
    WITS_ASSERT(share <= agents->allowance);
    uint32_t keep = agents->allowance - share;
    for (uint32_t turns = agents->searching.count; turns > 0 && agents->allowance > keep && may_run_scripts(agents);
         turns--) {
        wits_id id = agents->searching.items[0];
        if (!wits_deciding_search_on(agents, agents_find(agents, id), agents->allowance - keep))
            return;
        array_remove(&agents->searching, 0);
    }
}

/* In a crowd, nothing of an agent is left in the cache from its last think. */
static void prefetch_think(const agent_system *agents, const agent_state *agent)
{
    prefetch_line(agent->vars);
    array_prefetch(&agent->history);
    prefetch(agent->tables.references, agent->tables.size);
    array_prefetch(&agent->attempt.wants);
    array_prefetch(&agent->attempt.plan);
    array_prefetch(&agent->activity.commands);
    wits_perception_prefetch(agents->senses, agent->id);
    table_prefetch_entries(agent->vars);
    wits_history_prefetch(agent);
}

/* Of the first `*waiting` agents in the queue, lets up to `most` think. Returns how many did. */
static uint32_t serve(agent_system *agents, think_queue *queue, queue_place place, uint32_t *waiting, uint32_t most)
{
    WITS_ASSERT(*waiting <= queue->count);
    uint32_t served = 0;
    uint32_t taken = 0;
    for (; taken < *waiting && served < most && agents->allowance > 0 && agents->places->allowance > 0 &&
           may_run_scripts(agents);
         taken++) {
        queued_think next = queue->items[taken];
        if (taken + 1 < *waiting) {
            wits_id coming = queue->items[taken + 1].agent;
            prefetch(wits_agents_in_slot(agents, id_slot(coming)), sizeof(agent_state));
            wits_perception_prefetch_lookup(agents->senses, coming, WITS_NONE);
        }
        agent_state *agent = agents_find(agents, next.agent);
        if (!agent || agent_slot_of(agents, agent)->queued != place)
            continue;
        agent_slot_of(agents, agent)->queued = QUEUED_NOWHERE;
        bool is_body = wits_perception_is_body(agents->senses, agent->id);
        if (is_body)
            wits_agents_stop(agents, agent, STOP_INTERRUPTED, "the agent is dead or unconscious");
        if (is_body || agent_body(agents, agent)->suspended || agent->paused)
            continue;
        if (agents->scene->now - next.since > agents->counts.worst_delay)
            agents->counts.worst_delay = agents->scene->now - next.since;
        prefetch_think(agents, agent);
        wits_deciding_think(agents, agent, FIRST_SLICE);
        served++;
    }
    *waiting -= taken;
    queue->count -= taken;
    if (taken > 0)
        memmove(queue->items, queue->items + taken, queue->count * sizeof *queue->items);
    return served;
}

/* Agents woken by an event think first, but a quarter of the budget is kept for scheduled thinks, so that neither
 * starves. An agent that these thinks wake waits for the next tick. */
static void think_within(agent_system *agents, uint32_t budget)
{
    uint32_t urgent = agents->urgent.count;
    uint32_t routine = agents->routine.count;
    budget -= serve(agents, &agents->routine, QUEUED_ROUTINE, &routine, budget / 4);
    wits_script_budget_begin_stage(&agents->scene->budget);
    budget -= serve(agents, &agents->urgent, QUEUED_URGENT, &urgent, budget);
    serve(agents, &agents->routine, QUEUED_ROUTINE, &routine, budget);
}

void wits_agents_update(agent_system *agents, micros elapsed)
{
    agents->allowance = agents->budgets.expansions_per_tick;
    wits_places_begin_tick(agents->places);
    wits_agents_wake_contradicted(agents);
    uint32_t due = gather(agents, elapsed == 0);
    uint32_t budget = due + due / 2 < FEWEST_THINKS ? FEWEST_THINKS : due + due / 2;
    wits_script_budget_begin_stage(&agents->scene->budget);
    search_on(agents, agents->allowance / 2);
    wits_script_budget_begin_stage(&agents->scene->budget);
    think_within(agents, agents->budgets.thinks_per_tick ? agents->budgets.thinks_per_tick : budget);
    search_on(agents, agents->allowance);
    wits_places_ask_game(agents->places);
    facts_forget_samples(agents);
}

void wits_agents_think_now(agent_system *agents, agent_state *agent)
{
    place_system *places = agents->places;
    wits_deciding_drop_search(agents, agent);
    if (!agent->woken_by)
        agent->woken_by = agents->wake_causes[WAKE_ASKED];
    int thinks = 0;
    do {
        agents->allowance = places->paths.asked.allowance = places->lines.asked.allowance = UINT32_MAX;
        wits_deciding_think(agents, agent, UINT32_MAX);
    } while (agent->postponements > 0 && ++thinks <= MAX_POSTPONEMENTS);
    wits_places_ask_game(places);
}
