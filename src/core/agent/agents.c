/* Agents: adding and removing them, and giving each his turn to think and act within the tick's budgets. */
#include "core/agent/agents.h"

#include "core/agent/acting.h"
#include "core/agent/attempt.h"
#include "core/agent/deciding.h"
#include "core/agent/facts.h"
#include "core/agent/history.h"
#include "core/agent/tables.h"

enum {
    FIRST_SLICE = 256,  /* expansions that a new search gets before it has to queue behind the long ones */
    FEWEST_THINKS = 64, /* that a tick allows, when the game has set no budget */
};

bool wits_agents_init(agents *minds, scene *stage, perception *senses, places *spots, agent_budgets budgets)
{
    static const char *const causes[WAKE_CAUSES] = {"start", "step_ended",   "fact_changed", "path_cost",
                                                    "ray",   "search_ended", "reload",       "asked"};
    *minds = (agents){.stage = stage,
                      .senses = senses,
                      .spots = spots,
                      .budgets = budgets,
                      .sample_serial = 1,
                      .sentence = {.memory = stage->memory}};
    for (int i = 0; i < WAKE_CAUSES; i++)
        if (!(minds->wake_causes[i] = wits_symbols_intern(&stage->names, causes[i])))
            return false;
    return true;
}

void wits_agents_remove(agents *minds, agent_state *mind)
{
    heap *memory = minds->stage->memory;
    agent_slot *slot = agent_slot_of(minds, mind);
    *slot = (agent_slot){MICROS_FOREVER, MICROS_FOREVER, NULL, WITS_NONE, slot->command_serial, QUEUED_NOWHERE};
    wits_deciding_drop_search(minds, mind);
    wits_attempt_release_claims(minds, mind, true);
    wits_attempt_lift_bars(minds, mind, true);
    wits_history_dispose(memory, mind);
    wits_tables_dispose(memory, mind->character, &mind->tables);
    wits_table_release(mind->vars);
    wits_value_release(memory, &mind->result);
    wits_string_release(memory, mind->activity.failure);
    wits_string_release(memory, mind->order.why);
    array_free(memory, &mind->activity.commands);
    array_free(memory, &mind->attempt.wants);
    array_free(memory, &mind->attempt.plan);
    array_free(memory, &mind->attempt.relied);
    array_free(memory, &mind->bars);
    array_free(memory, &mind->claims);
    wits_heap_free(memory, mind, sizeof *mind);
}

void wits_agents_dispose(agents *minds)
{
    heap *memory = minds->stage->memory;
    for (uint32_t slot = 0; slot < minds->slots.count; slot++)
        if (minds->slots.items[slot].mind)
            wits_agents_remove(minds, minds->slots.items[slot].mind);
    wits_search_dispose_spares(minds);
    array_free(memory, &minds->slots);
    array_free(memory, &minds->urgent);
    array_free(memory, &minds->routine);
    array_free(memory, &minds->searching);
    array_free(memory, &minds->samples);
    array_free(memory, &minds->chosen.offers);
    array_free(memory, &minds->chosen.references);
    array_free(memory, &minds->order);
    array_free(memory, &minds->intent_ranks);
    wits_text_dispose(&minds->sentence);
}

/* Each agent has his own offset within the beat, so that thinks spread evenly over the ticks. */
static micros next_beat(const agents *minds, const agent_state *mind)
{
    micros beat = (micros)((double)mind->character->beat / mind->think_rate);
    micros offset = (micros)((double)beat * (uint32_t)(id_slot(mind->id) * 0x9E3779B9U) * 0x1p-32);
    return minds->stage->now + beat - (minds->stage->now + offset) % beat;
}

agent_state *wits_agents_make(agents *minds, wits_id id, const character_def *character)
{
    heap *memory = minds->stage->memory;
    agent_state *mind = wits_heap_zalloc(memory, sizeof *mind);
    if (!mind)
        return NULL;
    mind->id = id;
    mind->character = character;
    mind->think_rate = 1;
    mind->random = random_start(minds->stage->seed, id);
    if (!(mind->vars = wits_table_new(memory)) || !wits_tables_create(memory, minds->rules, character, &mind->tables)) {
        wits_agents_remove(minds, mind);
        return NULL;
    }
    return agent_slot_of(minds, mind)->mind = mind;
}

agent_state *wits_agents_add(agents *minds, wits_id id, const character_def *character)
{
    if (!array_reserve(minds->stage->memory, &minds->slots, id_slot(id) + 1))
        return NULL;
    for (; minds->slots.count <= id_slot(id); minds->slots.count++)
        minds->slots.items[minds->slots.count] = (agent_slot){.think_at = MICROS_FOREVER, .act_at = MICROS_FOREVER};
    agent_state *mind = wits_agents_make(minds, id, character);
    if (!mind)
        return NULL;
    agent_slot_of(minds, mind)->think_at = next_beat(minds, mind);
    agent_wake(minds, mind, minds->wake_causes[WAKE_START]);
    return mind;
}

void wits_agents_stop(agents *minds, agent_state *mind, stop_reason reason, const char *message)
{
    facts_forget_samples(minds);
    wits_deciding_halt(minds, mind, reason, message);
}

bool wits_agents_set_character(agents *minds, agent_state *mind, const character_def *character)
{
    if (!wits_tables_create(minds->stage->memory, minds->rules, character, &mind->next_tables))
        return false;
    wits_agents_stop(minds, mind, STOP_INTERRUPTED, "his character was changed");
    wits_tables_switch(minds, mind, minds->rules, character);
    agent_wake(minds, mind, minds->wake_causes[WAKE_START]);
    return true;
}

/* A beat that is already due sooner stands, so a game that sets a wavering rate on every frame cannot put it off. */
void wits_agents_set_think_rate(agents *minds, agent_state *mind, double rate)
{
    agent_slot *slot = agent_slot_of(minds, mind);
    bool is_faster = rate > mind->think_rate;
    mind->think_rate = rate;
    if (is_faster && next_beat(minds, mind) < slot->think_at)
        slot->think_at = next_beat(minds, mind);
}

void wits_agents_hear(agents *minds, agent_state *mind, const notice *heard)
{
    script_gate *scripts = &minds->stage->scripts;
    if (heard->wakes)
        agent_wake(minds, mind, heard->topic);
    wits_acting_signal(minds, mind, heard->topic, heard->context);
    for (uint32_t i = 0; i < mind->character->handler_count; i++) {
        const signal_handler *handler = &mind->character->handlers[i];
        if (handler->name != heard->topic)
            continue;
        wits_value args[] = {wits_nested(heard->context), value_from_id(heard->about)};
        script_answer answer;
        scripts->call(scripts->user, &(script_call){&handler->function, mind->id, SCRIPT_WRITES, args, 2}, &answer);
        facts_forget_samples(minds);
    }
}

static void wake_the_surprised(agents *minds, questions *asked, wake_cause cause)
{
    for (uint32_t i = 0; i < asked->surprised.count; i++) {
        agent_state *mind = agents_find(minds, asked->surprised.items[i]);
        if (mind) {
            mind->attempt.stale = true;
            agent_wake(minds, mind, minds->wake_causes[cause]);
        }
    }
    asked->surprised.count = 0;
}

void wits_agents_wake_the_surprised(agents *minds)
{
    wake_the_surprised(minds, &minds->spots->paths.asked, WAKE_PATH_COST);
    wake_the_surprised(minds, &minds->spots->lines.asked, WAKE_RAY);
}

/* Moves actions on, and queues those whose beat has come. Returns how many beats came. */
static uint32_t gather(agents *minds, bool everyone)
{
    micros now = minds->stage->now;
    uint32_t beats = 0;
    for (uint32_t index = 0; index < minds->slots.count; index++) {
        agent_slot *slot = &minds->slots.items[index];
        if (slot->act_at <= now && !wits_perception_is_body(minds->senses, slot->mind->id))
            wits_acting_advance(minds, slot->mind);
        if (slot->think_at > now && !(everyone && slot->mind))
            continue;
        beats++;
        slot->think_at = next_beat(minds, slot->mind);
        if (slot->queued == QUEUED_NOWHERE &&
            array_push(minds->stage->memory, &minds->routine, ((queued_think){slot->mind->id, now})))
            slot->queued = QUEUED_ROUTINE;
    }
    return beats;
}

/* Long searches take turns, oldest first. */
static void search_on(agents *minds, uint32_t share)
{
    uint32_t keep = minds->allowance - share;
    for (uint32_t turns = minds->searching.count; turns > 0 && minds->allowance > keep; turns--) {
        wits_id id = minds->searching.items[0];
        if (!wits_deciding_search_on(minds, agents_find(minds, id), minds->allowance - keep))
            return;
        array_remove(&minds->searching, 0);
    }
}

/* Lets up to `most` of the queue's first `waiting` think, and returns how many did. */
static uint32_t serve(agents *minds, think_queue *queue, queue_place place, uint32_t *waiting, uint32_t most)
{
    uint32_t served = 0;
    uint32_t taken = 0;
    for (; taken < *waiting && served < most && minds->allowance > 0 && minds->spots->allowance > 0; taken++) {
        queued_think next = queue->items[taken];
        agent_state *mind = agents_find(minds, next.agent);
        if (!mind || agent_slot_of(minds, mind)->queued != place)
            continue;
        agent_slot_of(minds, mind)->queued = QUEUED_NOWHERE;
        bool is_body = wits_perception_is_body(minds->senses, mind->id);
        if (is_body)
            wits_agents_stop(minds, mind, STOP_INTERRUPTED, "he is dead or unconscious");
        if (is_body || agent_body(minds, mind)->suspended)
            continue;
        if (minds->stage->now - next.since > minds->counts.worst_delay)
            minds->counts.worst_delay = minds->stage->now - next.since;
        wits_deciding_think(minds, mind, FIRST_SLICE);
        served++;
    }
    *waiting -= taken;
    queue->count -= taken;
    if (taken > 0)
        memmove(queue->items, queue->items + taken, queue->count * sizeof *queue->items);
    return served;
}

/* The woken go first, but the beat keeps a quarter of the budget, so that neither starves the other. Whoever is woken
 * by these thinks waits for the next tick. */
static void think_within(agents *minds, uint32_t budget)
{
    uint32_t urgent = minds->urgent.count;
    uint32_t routine = minds->routine.count;
    budget -= serve(minds, &minds->routine, QUEUED_ROUTINE, &routine, budget / 4);
    budget -= serve(minds, &minds->urgent, QUEUED_URGENT, &urgent, budget);
    serve(minds, &minds->routine, QUEUED_ROUTINE, &routine, budget);
}

void wits_agents_update(agents *minds, micros elapsed)
{
    minds->allowance = minds->budgets.expansions_per_tick;
    wits_places_begin_tick(minds->spots);
    wits_agents_wake_the_surprised(minds);
    uint32_t beats = gather(minds, elapsed == 0);
    uint32_t budget = beats + beats / 2 < FEWEST_THINKS ? FEWEST_THINKS : beats + beats / 2;
    search_on(minds, minds->allowance / 2);
    think_within(minds, minds->budgets.thinks_per_tick ? minds->budgets.thinks_per_tick : budget);
    search_on(minds, minds->allowance);
    wits_places_ask_game(minds->spots);
    facts_forget_samples(minds);
}

void wits_agents_think_now(agents *minds, agent_state *mind)
{
    places *spots = minds->spots;
    wits_deciding_drop_search(minds, mind);
    if (!mind->woken_by)
        mind->woken_by = minds->wake_causes[WAKE_ASKED];
    int thinks = 0;
    do {
        minds->allowance = spots->paths.asked.allowance = spots->lines.asked.allowance = UINT32_MAX;
        wits_deciding_think(minds, mind, UINT32_MAX);
    } while (mind->looks > 0 && ++thinks <= MAX_LOOKS);
    wits_places_ask_game(spots);
}
