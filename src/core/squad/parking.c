/* Parking: a squad breaks up when a reload leaves its members with no tactics. Its roster, vars and cooldowns are kept,
 * and it forms again when a reload gives the tactics back. An agent is in at most one parked squad, which bounds them.
 */
#include "core/squad/squads.h"

static bool lacks_tactics(const squad_system *all, const squad_state *squad)
{
    for (uint32_t i = 0; i < squad->count; i++)
        if (wits_agents_find(all->agents, squad->members[i]) && member_has_tactics(all, squad->members[i], false))
            return false;
    return true;
}

/* NULL when out of memory. */
static squad_state *copy_squad(const squad_system *all, const squad_state *squad)
{
    heap *memory = all->scene->memory;
    squad_state *copy = wits_heap_zalloc(memory, sizeof *copy);
    if (!copy || !(copy->vars = wits_table_copy(memory, squad->vars)) ||
        !array_reserve(memory, &copy->options, squad->options.count) ||
        !array_reserve(memory, &copy->cooling, squad->cooling.count)) {
        wits_squad_discard(all, copy);
        return NULL;
    }
    copy->id = squad->id;
    for (; copy->count < squad->count; copy->count++)
        copy->members[copy->count] = squad->members[copy->count];
    for (const tactic_option *option = squad->options.items; copy->options.count < squad->options.count; option++)
        copy->options.items[copy->options.count++] =
            (tactic_option){.name = option->name, .verdict = TACTIC_ENDED, .cooldown_until = option->cooldown_until};
    for (; copy->cooling.count < squad->cooling.count; copy->cooling.count++)
        copy->cooling.items[copy->cooling.count] = squad->cooling.items[copy->cooling.count];
    return copy;
}

/* Leaves on the roster those who exist and have been in no other squad since. */
static void drop_the_gone(const squad_system *all, squad_state *parked)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parked->count; i++) {
        wits_id agent = parked->members[i];
        if (wits_agents_find(all->agents, agent) && !member_of(all, agent)->squad && !member_of(all, agent)->fixed)
            parked->members[kept++] = agent;
    }
    parked->count = kept;
}

void wits_squad_update_parked(squad_system *all)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->parked.count; i++) {
        squad_state *parked = all->parked.items[i];
        drop_the_gone(all, parked);
        /* One that has not broken up yet needs no copy, or gets a fresh one below. */
        bool is_needed = parked->count > 0 && !wits_squads_find(all, parked->id);
        if (is_needed && (lacks_tactics(all, parked) || !wits_squad_form_again(all, parked)))
            all->parked.items[kept++] = parked;
        else
            wits_squad_discard(all, parked);
    }
    all->parked.count = kept;
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        const squad_state *squad = all->slots.items[slot].squad;
        if (!squad || squad->fixed || squad->is_meeting || !lacks_tactics(all, squad))
            continue;
        squad_state *copy = copy_squad(all, squad);
        if (copy && array_push(all->scene->memory, &all->parked, copy))
            continue;
        wits_squad_discard(all, copy);
        wits_scene_note_cut(all->scene, NOWHERE, "there was no memory to park a squad that lost its tactics");
    }
}
