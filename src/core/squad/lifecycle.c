/* Creates the squad system, and updates the squads within the tick's budget. */
#include "core/squad/squads.h"

#include "core/squad/tokens.h"

enum {
    FEWEST_TURNS = 16,    /* squad updates that a tick allows */
    MOST_PLACEMENTS = 128 /* agents placed in a squad in one tick */
};

static void order_settled(squad_system *all, wits_id agent)
{
    const squad_state *squad = active_squad_of(all, agent);
    if (squad)
        squad_wake(all, squad);
}

bool wits_squads_init(squad_system *all, scene_state *scene, perception *senses, agent_system *agents)
{
    *all = (squad_system){.scene = scene,
                          .senses = senses,
                          .agents = agents,
                          .ordered = wits_symbols_intern(&scene->names, "ordered"),
                          .order_refused = wits_symbols_intern(&scene->names, "order_refused"),
                          .meeting_ended = wits_symbols_intern(&scene->names, "meeting_ended")};
    wits_agents_connect_squads(agents, (teamwork_gate){all, order_settled, wits_tokens_is_free, wits_tokens_return});
    return all->ordered && all->order_refused && all->meeting_ended &&
           array_push(scene->memory, &all->slots, ((squad_slot){.due_at = MICROS_FOREVER}));
}

void wits_squads_dispose(squad_system *all)
{
    if (!all->scene)
        return;
    heap *memory = all->scene->memory;
    for (uint32_t slot = 0; slot < all->slots.count; slot++)
        wits_squad_discard(all, all->slots.items[slot].squad);
    for (uint32_t i = 0; i < all->parked.count; i++)
        wits_squad_discard(all, all->parked.items[i]);
    for (uint32_t i = 0; i < all->members.count; i++)
        options_free(memory, &all->members.items[i].options);
    wits_tokens_dispose(all);
    array_free(memory, &all->parked);
    array_free(memory, &all->members);
    array_free(memory, &all->slots);
    array_free(memory, &all->free_slots);
    array_free(memory, &all->nearby);
    wits_map_dispose(memory, &all->by_number);
}

bool wits_squads_add(squad_system *all, wits_id agent)
{
    if (!array_reserve(all->scene->memory, &all->members, id_slot(agent) + 1))
        return false;
    if (all->members.count <= id_slot(agent))
        all->members.count = id_slot(agent) + 1;
    all->unswept = all->members.count;
    return true;
}

void wits_squads_remove(squad_system *all, wits_id agent)
{
    wits_meeting_leave(all, agent, "the agent was removed");
    wits_squad_leave(all, agent, "the agent was removed");
    options_free(all->scene->memory, &member_of(all, agent)->options);
    *member_of(all, agent) = (squad_member){0};
}

void wits_squads_retire(squad_system *all, const squad_rules *rules)
{
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        squad_state *squad = all->slots.items[slot].squad;
        if (!squad || !squad->run.def)
            continue;
        const tactic_def *tactic = rules_tactic(rules, squad->run.def->name);
        if (!tactic || tactic->shape != squad->run.def->shape)
            wits_squad_end(all, squad, STOP_RELOAD, tactic ? "its roles, stages or orders changed" : "it was removed");
        if (squad->is_meeting && !squad->run.def)
            wits_meeting_dissolve(all, squad, WITS_NONE);
    }
}

void wits_squads_set_rules(squad_system *all, const squad_rules *rules)
{
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        squad_state *squad = all->slots.items[slot].squad;
        if (squad && squad->run.def)
            squad->run.def = rules_tactic(rules, squad->run.def->name);
    }
    all->rules = rules;
    all->unswept = all->members.count;
    wits_squad_update_parked(all);
}

/* How many of `count` one tick must visit, for all to be visited in SQUAD_INTERVAL. A tick of zero visits all. */
static uint32_t share_of(uint32_t count, micros elapsed)
{
    return elapsed == 0 || elapsed >= SQUAD_INTERVAL ? count : (uint32_t)(count * elapsed / SQUAD_INTERVAL) + 1;
}

/* One round-robin finds every agent that needs a squad, whether it is new, resumed or of another character. */
static void place_unassigned(squad_system *all, micros elapsed)
{
    if (all->members.count == 0 || (all->rules->tactic_count == all->rules->meeting_count && !all->has_fixed))
        return;
    uint32_t visits = share_of(all->members.count, elapsed);
    if (visits < all->unswept)
        visits = all->unswept;
    for (uint32_t placed = 0; visits > 0 && placed < MOST_PLACEMENTS; visits--) {
        all->next_member = (all->next_member + 1) % all->members.count;
        const squad_member *one = &all->members.items[all->next_member];
        const agent_state *agent = one->squad ? NULL : wits_agents_in_slot(all->agents, all->next_member);
        if (!agent)
            continue;
        wits_squad_place(all, wits_agent_id(agent));
        placed += one->squad != 0;
    }
    all->unswept = visits;
}

static void start_meetings(squad_system *all, micros elapsed)
{
    if (all->members.count == 0 || all->rules->meeting_count == 0)
        return;
    for (uint32_t visits = share_of(all->members.count, elapsed); visits > 0; visits--) {
        all->next_host = (all->next_host + 1) % all->members.count;
        const agent_state *agent = wits_agents_in_slot(all->agents, all->next_host);
        if (agent)
            wits_meeting_consider(all, wits_agent_id(agent));
    }
}

static void update_squad(squad_system *all, uint32_t slot)
{
    squad_state *squad = all->slots.items[slot].squad;
    all->slots.items[slot].due_at = staggered_time(all->scene->now, slot, SQUAD_INTERVAL);
    all->turns++;
    if (squad->is_meeting) {
        wits_meeting_update(all, squad);
        return;
    }
    if (!wits_squad_regroup(all, squad))
        return;
    wits_squad_run(all, squad);
    wits_squad_choose(all, squad);
}

/* The round-robin continues from where the last tick stopped, so a squad that is always awake starves no other. */
void wits_squads_update(squad_system *all, const bark_system *barks, micros elapsed)
{
    all->barks = barks;
    place_unassigned(all, elapsed);
    uint32_t budget = FEWEST_TURNS + 2 * share_of(all->count, elapsed);
    for (uint32_t left = all->slots.count; left > 0 && budget > 0; left--) {
        if (++all->next_turn >= all->slots.count)
            all->next_turn = 0;
        const squad_slot *slot = &all->slots.items[all->next_turn];
        if (slot->due_at <= all->scene->now || (elapsed == 0 && slot->squad)) {
            update_squad(all, all->next_turn);
            budget--;
        }
    }
    start_meetings(all, elapsed);
    wits_tokens_update(all);
}
