/* Saving and loading the squads. */
#include "core/squad/saving.h"

#include "core/base/scene_saving.h"
#include "core/squad/tokens.h"

/* A running tactic as saved: enough to tell whether it can continue, and to announce its end if not. */
typedef struct saved_tactic {
    symbol name;
    uint64_t shape;
    ARRAY(role_def) roles;
    ARRAY(stage_def) stages;
} saved_tactic;

static void serialize_option(archive *io, tactic_option *option)
{
    wits_serialize_required_name(io, 1, &option->name);
    option->verdict = (tactic_verdict)serialize_enum(io, 2, option->verdict, TACTIC_VERDICT_COUNT);
    wits_serialize_bits(io, 3, &option->priority);
    wits_serialize_time(io, 4, &option->cooldown_until);
    wits_serialize_text(io, 5, &option->why);
}

static void serialize_member(archive *io, squad_member *one)
{
    wits_serialize_id(io, 1, &one->fixed);
    wits_serialize_u8(io, 2, &one->role, MAX_ROLES);
    wits_serialize_u8(io, 3, &one->rank, WITS_MAX_SQUAD);
    wits_serialize_bool(io, 4, &one->under_orders);
    /* Field 5 is retired. */
    wits_serialize_u32(io, 6, &one->stage);
    wits_serialize_u32(io, 7, &one->order);
    wits_serialize_u32(io, 8, &one->refusals);
    wits_serialize_bool(io, 9, &one->has_done);
    wits_serialize_bool(io, 10, &one->teleported);
    wits_serialize_id(io, 11, &one->token_owner.id);
    wits_serialize_name(io, 12, &one->token_owner.team);
    wits_serialize_time(io, 13, &one->meet_at);
    SERIALIZE_EACH(io, 14, &one->options, UINT32_MAX, serialize_option);
}

static void serialize_resting(archive *io, cooling_token *token)
{
    wits_serialize_required_name(io, 1, &token->name);
    wits_serialize_time(io, 2, &token->until);
}

static void serialize_ticket(archive *io, token_ticket *ticket)
{
    wits_serialize_id(io, 1, &ticket->agent);
    ticket->state = (ticket_state)serialize_enum(io, 2, ticket->state, TICKET_STATE_COUNT);
    wits_serialize_time(io, 3, &ticket->since);
    wits_serialize_bool(io, 4, &ticket->refused);
    wits_serialize_u8(io, 5, &ticket->misses, MAX_OFFER_DOUBLINGS);
}

static void serialize_pool(archive *io, token_pool *pool)
{
    wits_serialize_required_name(io, 1, &pool->token);
    wits_serialize_id(io, 2, &pool->owner.id);
    wits_serialize_name(io, 3, &pool->owner.team);
    wits_serialize_time(io, 4, &pool->due_at);
    SERIALIZE_EACH(io, 5, &pool->tickets, ID_SLOTS, serialize_ticket);
    SERIALIZE_EACH(io, 6, &pool->cooling, UINT32_MAX, serialize_resting);
}

static void serialize_role(archive *io, role_def *role)
{
    wits_serialize_required_name(io, 1, &role->name);
}

static void serialize_stage(archive *io, stage_def *stage)
{
    wits_serialize_required_name(io, 1, &stage->name);
}

static void serialize_run(archive *io, unsigned field, tactic_run *run, saved_tactic *saved)
{
    if (!wits_serialize_record(io, field, run->def != NULL))
        return;
    const tactic_def *def = run->def;
    if (def)
        *saved = (saved_tactic){def->name,
                                def->shape,
                                {(role_def *)def->roles, def->role_count, 0},
                                {(stage_def *)def->stages, def->stage_count, 0}};
    wits_serialize_required_name(io, 1, &saved->name);
    wits_serialize_u64(io, 2, &saved->shape);
    SERIALIZE_EACH(io, 3, &saved->roles, MAX_ROLES, serialize_role);
    SERIALIZE_EACH(io, 4, &saved->stages, UINT32_MAX, serialize_stage);
    wits_serialize_bits(io, 5, &run->priority);
    wits_serialize_time(io, 6, &run->since);
    wits_serialize_time(io, 7, &run->stage_since);
    wits_serialize_u32(io, 8, &run->stage);
    wits_serialize_end(io);
}

static void serialize_roll(squad_system *all, archive *io, unsigned field, squad_state *squad)
{
    squad->count = wits_serialize_list(io, field, squad->count, WITS_MAX_SQUAD);
    wits_archive_require(io, squad->count > 0, "a squad is empty");
    for (uint32_t i = 0; i < squad->count; wits_serialize_end(io), i++) {
        wits_serialize_id(io, 1, &squad->members[i]);
        if (!archive_is_loading(io) ||
            !wits_archive_require(io, wits_agents_find(all->agents, squad->members[i]) != NULL,
                                  "a squad's member is no agent"))
            continue;
        squad_member *one = member_of(all, squad->members[i]);
        uint32_t *slot = squad->is_meeting ? &one->meeting : &one->squad;
        if (wits_archive_require(io, !*slot, "an agent is in two squads"))
            *slot = id_slot(squad->id);
    }
}

/* `orders_too` is false for a tactic of which only the names are left. */
static bool fits_tactic(const squad_system *all, const squad_state *squad, bool orders_too)
{
    const tactic_def *tactic = squad->run.def;
    if (!tactic)
        return !squad->is_meeting;
    bool fits = squad->run.stage < tactic->stage_count && options_find(&squad->options, tactic->name) &&
                (!orders_too || tactic_is_meeting(tactic) == squad->is_meeting) &&
                (!squad->is_meeting || (squad->count > 1 && !squad->fixed));
    for (uint32_t i = 0; fits && i < squad->count; i++) {
        const squad_member *one = member_of(all, squad->members[i]);
        fits = one->role <= tactic->role_count && (one->role || !squad->is_meeting);
        if (fits && one->under_orders)
            fits = one->stage < tactic->stage_count &&
                   wits_agent_order(wits_agents_find(all->agents, squad->members[i]))->goal &&
                   (!orders_too || one->order < tactic->stages[one->stage].order_count);
        fits = fits && (one->role || !one->under_orders);
    }
    return fits;
}

static void take_up(squad_system *all, archive *io, squad_state *squad, const saved_tactic *saved)
{
    const tactic_def *tactic = rules_tactic(all->rules, saved->name);
    const tactic_def remains = {.name = saved->name,
                                .roles = saved->roles.items,
                                .stages = saved->stages.items,
                                .role_count = saved->roles.count,
                                .stage_count = saved->stages.count};
    bool is_lost = saved->name && (!tactic || tactic->shape != saved->shape);
    squad->run.def = is_lost ? &remains : tactic;
    if (wits_archive_require(io, fits_tactic(all, squad, !is_lost), "a squad does not match its tactic") && is_lost) {
        wits_document_drop(io, "tactic", saved->name,
                           tactic ? "was running, and its roles, stages or orders have changed"
                                  : "was running, and is no longer defined");
        wits_squad_end(all, squad, STOP_RELOAD, tactic ? "its roles, stages or orders changed" : "it was removed");
    }
    if (is_lost)
        squad->run.def = NULL;
}

static void serialize_squad(squad_system *all, archive *io, squad_state *squad)
{
    saved_tactic saved = {0};
    wits_serialize_id(io, 1, &squad->fixed);
    serialize_roll(all, io, 2, squad);
    wits_serialize_time(io, 3, &squad->regroup_at);
    serialize_run(io, 4, &squad->run, &saved);
    wits_serialize_name(io, 5, &squad->last.name);
    squad->last.reason = (stop_reason)serialize_enum(io, 6, squad->last.reason, STOP_REASON_COUNT);
    wits_serialize_time(io, 7, &squad->last.time);
    wits_serialize_text(io, 8, &squad->last.message);
    SERIALIZE_EACH(io, 9, &squad->options, UINT32_MAX, serialize_option);
    SERIALIZE_EACH(io, 10, &squad->cooling, UINT32_MAX, serialize_resting);
    wits_serialize_entries(io, 11, squad->vars);
    if (!io->reading)
        return;
    if (squad->fixed &&
        wits_archive_require(io, !wits_map_get(&all->by_number, squad->fixed), "a squad is there twice"))
        wits_archive_afford(io, wits_map_put(io->memory, &all->by_number, squad->fixed, id_slot(squad->id)));
    if (archive_is_ok(io))
        take_up(all, io, squad, &saved);
    array_free(io->memory, &saved.roles);
    array_free(io->memory, &saved.stages);
}

static void serialize_slot(squad_system *all, archive *io, uint32_t index)
{
    squad_slot *slot = &all->slots.items[index];
    wits_serialize_u32(io, 1, &slot->serial);
    wits_serialize_time(io, 2, &slot->due_at);
    bool is_squad = wits_serialize_record(io, 3, slot->squad && !slot->squad->is_meeting);
    if (!is_squad && !wits_serialize_record(io, 4, slot->squad != NULL)) {
        slot->due_at = MICROS_FOREVER;
        return;
    }
    if (io->reading && wits_archive_require(io, index > 0, "a squad is in no slot") &&
        wits_archive_afford(io, (slot->squad = wits_squad_blank(all)) != NULL) && slot->squad) {
        slot->squad->id = id_make(ID_SQUAD, slot->serial, index);
        slot->squad->is_meeting = !is_squad;
        all->count++;
    }
    if (slot->squad)
        serialize_squad(all, io, slot->squad);
    wits_serialize_end(io);
}

/* Its roster is checked only when it forms again. */
static void serialize_parked(squad_system *all, archive *io, squad_state **parked)
{
    if (io->reading)
        wits_archive_afford(io, (*parked = wits_squad_blank(all)) != NULL);
    squad_state *squad = *parked;
    if (!squad)
        return;
    wits_serialize_id(io, 1, &squad->id);
    squad->count = wits_serialize_list(io, 2, squad->count, WITS_MAX_SQUAD);
    for (uint32_t i = 0; i < squad->count; wits_serialize_end(io), i++) {
        wits_serialize_id(io, 1, &squad->members[i]);
        for (uint32_t j = 0; j < i; j++)
            wits_archive_require(io, squad->members[j] != squad->members[i], "a squad has a member twice");
    }
    SERIALIZE_EACH(io, 3, &squad->options, UINT32_MAX, serialize_option);
    SERIALIZE_EACH(io, 4, &squad->cooling, UINT32_MAX, serialize_resting);
    wits_serialize_entries(io, 5, squad->vars);
}

static bool slot_is_free(const void *owner, uint32_t slot)
{
    return slot > 0 && !((const squad_system *)owner)->slots.items[slot].squad;
}

static bool role_has_one_source(const squad_system *all, const squad_member *one)
{
    bool from_squad = one->squad && all->slots.items[one->squad].squad->run.def;
    const squad_state *meeting = one->meeting ? all->slots.items[one->meeting].squad : NULL;
    if (meeting)
        return !from_squad && (one->role || !meeting->run.def);
    return from_squad || (!one->role && !one->under_orders);
}

void wits_squads_serialize(squad_system *all, archive *io)
{
    SERIALIZE_EACH(io, 1, &all->members, ID_SLOTS, serialize_member);
    for (uint32_t i = all->members.count; i < all->scene->objects.slots.count; i++)
        wits_archive_require(io, !wits_agents_in_slot(all->agents, i), "an agent is unknown to the squads");
    uint32_t count = serialize_array(io, 2, &all->slots, ID_SLOTS);
    wits_archive_require(io, count > 0, "the squads are missing");
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        serialize_slot(all, io, i);
    wits_serialize_slots(io, 3, &all->free_slots, count, slot_is_free, all);
    all->next_turn = (uint32_t)wits_serialize_count(io, 4, all->next_turn, count);
    all->next_member = (uint32_t)wits_serialize_count(io, 5, all->next_member, all->members.count);
    all->unswept = (uint32_t)wits_serialize_count(io, 6, all->unswept, all->members.count);
    wits_serialize_bool(io, 7, &all->has_fixed);
    wits_serialize_u64(io, 8, &all->turns);
    for (uint32_t i = 0, parked = serialize_array(io, 9, &all->parked, ID_SLOTS); i < parked;
         wits_serialize_end(io), i++)
        serialize_parked(all, io, &all->parked.items[i]);
    SERIALIZE_EACH(io, 10, &all->pools, UINT32_MAX, serialize_pool);
    for (uint32_t i = 0; i < all->pools.count && archive_is_loading(io); i++)
        if (wits_archive_afford(io, wits_tokens_index(all, i)))
            wits_archive_require(io, all->pool_index.count == i + 1, "a token's queue is there twice");
    all->next_host = (uint32_t)wits_serialize_count(io, 11, all->next_host, all->members.count);
    for (uint32_t i = 0; i < all->members.count && archive_is_loading(io); i++)
        wits_archive_require(io, role_has_one_source(all, &all->members.items[i]),
                             "a role belongs to no tactic, or to two");
    for (uint32_t i = 0; i < all->slots.count && archive_is_loading(io); i++) {
        squad_state *squad = all->slots.items[i].squad;
        if (squad && squad->is_meeting && !squad->run.def)
            wits_meeting_release_all(all, squad, WITS_NONE);
    }
}
