/* Squads: their life, and giving each its turn within the tick's budget. */
#include "core/squad/squads.h"

enum {
    FEWEST_TURNS = 16,    /* that a tick allows */
    MOST_PLACEMENTS = 128 /* agents who find a squad in one tick */
};

static void order_settled(void *user, wits_id agent)
{
    const squad *band = squad_of(user, agent);
    if (band)
        squad_wake(user, band);
}

bool wits_squads_init(squads *all, scene *stage, agents *minds)
{
    *all = (squads){.stage = stage,
                    .minds = minds,
                    .ordered = wits_symbols_intern(&stage->names, "ordered"),
                    .order_refused = wits_symbols_intern(&stage->names, "order_refused")};
    minds->teamwork = (teamwork_gate){all, order_settled, wits_squad_token_is_free, wits_squad_token_returned};
    return all->ordered && all->order_refused &&
           array_push(stage->memory, &all->slots, ((squad_slot){.due_at = MICROS_FOREVER}));
}

void wits_squads_dispose(squads *all)
{
    if (!all->stage)
        return;
    heap *memory = all->stage->memory;
    for (uint32_t slot = 0; slot < all->slots.count; slot++)
        wits_squad_discard(all, all->slots.items[slot].band);
    array_free(memory, &all->members);
    array_free(memory, &all->slots);
    array_free(memory, &all->free_slots);
    array_free(memory, &all->nearby);
    wits_map_dispose(memory, &all->by_number);
}

bool wits_squads_add(squads *all, wits_id agent)
{
    if (!array_reserve(all->stage->memory, &all->members, id_slot(agent) + 1))
        return false;
    if (all->members.count <= id_slot(agent))
        all->members.count = id_slot(agent) + 1;
    all->unswept = all->members.count;
    return true;
}

void wits_squads_remove(squads *all, wits_id agent)
{
    wits_squad_leave(all, agent, "he was removed");
    *member_of(all, agent) = (squad_member){0};
}

void wits_squads_retire(squads *all, const squad_rules *rules)
{
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        squad *band = all->slots.items[slot].band;
        if (!band || !band->run.def)
            continue;
        const tactic_def *tactic = rules_tactic(rules, band->run.def->name);
        if (!tactic || tactic->shape != band->run.def->shape)
            wits_squad_end(all, band, STOP_RELOAD, tactic ? "its roles, stages or orders changed" : "it was removed");
    }
}

void wits_squads_set_rules(squads *all, const squad_rules *rules)
{
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        squad *band = all->slots.items[slot].band;
        if (band && band->run.def)
            band->run.def = rules_tactic(rules, band->run.def->name);
    }
    all->rules = rules;
    all->unswept = all->members.count;
}

/* How many of `count` a tick has to reach, for all to be reached in one beat. A tick of no time reaches all. */
static uint32_t share_of(uint32_t count, micros elapsed)
{
    return elapsed == 0 || elapsed >= SQUAD_BEAT ? count : (uint32_t)(count * elapsed / SQUAD_BEAT) + 1;
}

/* One round finds everyone who needs a squad, whether he is new, awake again or of another character. */
static void place_the_loose(squads *all, micros elapsed)
{
    if (all->members.count == 0 || (all->rules->tactic_count == 0 && !all->has_fixed))
        return;
    uint32_t visits = share_of(all->members.count, elapsed);
    if (visits < all->unswept)
        visits = all->unswept;
    for (uint32_t placed = 0; visits > 0 && placed < MOST_PLACEMENTS; visits--) {
        all->next_member = (all->next_member + 1) % all->members.count;
        const squad_member *one = &all->members.items[all->next_member];
        if (one->squad || all->next_member >= all->minds->slots.count ||
            !all->minds->slots.items[all->next_member].mind)
            continue;
        wits_squad_place(all, all->minds->slots.items[all->next_member].mind->id);
        placed += one->squad != 0;
    }
    all->unswept = visits;
}

static void take_turn(squads *all, uint32_t slot)
{
    micros now = all->stage->now;
    micros offset = (micros)((uint64_t)(uint32_t)(slot * 0x9E3779B9U) * (uint64_t)SQUAD_BEAT >> 32);
    squad *band = all->slots.items[slot].band;
    all->slots.items[slot].due_at = now + SQUAD_BEAT - (now + offset) % SQUAD_BEAT;
    all->turns++;
    if (!wits_squad_regroup(all, band))
        return;
    wits_squad_run(all, band);
    wits_squad_choose(all, band);
}

/* Turns go round from where the last tick stopped, so a squad that is always awake starves no other. */
void wits_squads_update(squads *all, micros elapsed)
{
    place_the_loose(all, elapsed);
    uint32_t budget = FEWEST_TURNS + 2 * share_of(all->count, elapsed);
    for (uint32_t left = all->slots.count; left > 0 && budget > 0; left--) {
        if (++all->next_turn >= all->slots.count)
            all->next_turn = 0;
        const squad_slot *slot = &all->slots.items[all->next_turn];
        if (slot->due_at <= all->stage->now || (elapsed == 0 && slot->band)) {
            take_turn(all, all->next_turn);
            budget--;
        }
    }
}
