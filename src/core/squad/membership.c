/* Membership: creating, joining, leaving, splitting and merging squads, and leaving meetings.
 *
 * Allies join within one distance and leave beyond a greater one. This hysteresis stops flickering at the edge. */
#include "core/squad/squads.h"

#define REGROUP_EVERY MICROS_PER_SECOND

void wits_squad_discard(const squad_system *all, squad_state *squad)
{
    heap *memory = all->scene->memory;
    if (!squad)
        return;
    options_free(memory, &squad->options);
    array_free(memory, &squad->cooling);
    wits_string_release(memory, squad->last.message);
    wits_table_release(squad->vars);
    wits_heap_free(memory, squad, sizeof *squad);
}

squad_state *wits_squad_blank(const squad_system *all)
{
    squad_state *squad = wits_heap_zalloc(all->scene->memory, sizeof *squad);
    if (squad && !(squad->vars = wits_table_new(all->scene->memory))) {
        wits_squad_discard(all, squad);
        return NULL;
    }
    return squad;
}

bool wits_squad_install(squad_system *all, squad_state *squad)
{
    heap *memory = all->scene->memory;
    uint32_t slot = all->free_slots.count ? all->free_slots.items[all->free_slots.count - 1] : all->slots.count;
    if (!array_reserve(memory, &all->slots, slot + 1) || !array_reserve(memory, &all->free_slots, slot + 1) ||
        (squad->fixed && !wits_map_put(memory, &all->by_number, squad->fixed, slot)))
        return false;
    if (slot == all->slots.count)
        all->slots.count++;
    else
        all->free_slots.count--;
    squad->id = id_make(ID_SQUAD, ++all->slots.items[slot].serial, slot);
    all->slots.items[slot].squad = squad;
    all->count++;
    squad_wake(all, squad);
    return true;
}

/* NULL when out of memory. The caller adds a member at once. */
static squad_state *found(squad_system *all, uint64_t number)
{
    squad_state *squad = wits_squad_blank(all);
    if (!squad)
        return NULL;
    squad->fixed = number;
    if (wits_squad_install(all, squad))
        return squad;
    wits_squad_discard(all, squad);
    return NULL;
}

static void free_squad(squad_system *all, squad_state *squad)
{
    WITS_ASSERT(all->free_slots.count < all->free_slots.capacity);
    squad_slot *slot = &all->slots.items[id_slot(squad->id)];
    *slot = (squad_slot){MICROS_FOREVER, NULL, slot->serial};
    all->free_slots.items[all->free_slots.count++] = id_slot(squad->id);
    all->count--;
    if (squad->fixed)
        wits_map_remove(&all->by_number, squad->fixed);
    wits_squad_discard(all, squad);
}

static void remove_member(squad_state *squad, wits_id agent)
{
    uint32_t index = 0;
    while (squad->members[index] != agent)
        index++;
    memmove(&squad->members[index], &squad->members[index + 1], (--squad->count - index) * sizeof agent);
}

/* ---- Meetings ---- */

/* Frees the agent for its own goals, starts its cooldown, and tells it why. */
static void release(squad_system *all, const squad_state *meeting, wits_id id, const tactic_ending *ending,
                    micros cooldown_until, wits_id leaver)
{
    scene_state *scene = all->scene;
    squad_member *one = member_of(all, id);
    tactic_option *option = options_find(&one->options, ending->name);
    member_clear_role(one);
    one->meeting = 0;
    wits_orders_bind(wits_agents_find(all->agents, id), false);
    wits_agents_wake(all->agents, wits_agents_find(all->agents, id), all->meeting_ended, false);
    if (option) {
        option->verdict = TACTIC_ENDED;
        option->cooldown_until = cooldown_until;
        squad_note(all, &option->why, ending->message);
    }
    wits_table *values = wits_table_new(scene->memory);
    wits_table_add(values, "tactic", wits_string(scene_name(scene, ending->name)));
    wits_table_add(values, "reason", wits_string(stop_reason_name(ending->reason)));
    wits_table_add(values, "message", value_from_string(ending->message));
    wits_table_add(values, "left", wits_boolean(id == leaver));
    wits_scene_notify(scene, id, all->meeting_ended, meeting->members[id == meeting->members[0]], false, values);
    wits_table_release(values);
}

/* Stops an ordered action while its scripts can still read the meeting. */
static void stop_ordered(squad_system *all, wits_id id)
{
    agent_state *agent = wits_agents_find(all->agents, id);
    const action_def *action = wits_agent_step(agent, 0)->action;
    if (wits_agent_goal(agent) && wits_agent_goal(agent)->ordered && (!action || action->interruptible))
        wits_agents_stop(all->agents, agent, STOP_INTERRUPTED, "the meeting ended");
}

void wits_meeting_dissolve(squad_system *all, squad_state *meeting, wits_id leaver)
{
    for (uint32_t i = 0; i < meeting->count; i++)
        stop_ordered(all, meeting->members[i]);
    wits_meeting_release_all(all, meeting, leaver);
}

void wits_meeting_release_all(squad_system *all, squad_state *meeting, wits_id leaver)
{
    WITS_ASSERT(meeting->is_meeting && !meeting->run.def);
    micros cooldown_until = options_find(&meeting->options, meeting->last.name)->cooldown_until;
    for (uint32_t i = 0; i < meeting->count; i++)
        release(all, meeting, meeting->members[i], &meeting->last, cooldown_until, leaver);
    free_squad(all, meeting);
}

static bool can_spare(const squad_system *all, const squad_state *meeting, wits_id agent)
{
    uint32_t role = member_of(all, agent)->role;
    uint32_t filled = 0;
    for (uint32_t i = 0; i < meeting->count; i++)
        filled += member_of(all, meeting->members[i])->role == role;
    return agent != meeting->members[0] && meeting->count > 2 && filled > meeting->run.def->roles[role - 1].min;
}

bool wits_meeting_leave(squad_system *all, wits_id agent, const char *why)
{
    if (!member_of(all, agent)->meeting)
        return false;
    squad_state *meeting = meeting_of(all, agent);
    const tactic_def *tactic = meeting->run.def;
    text message = {.memory = all->scene->memory};
    wits_scene_write_value(all->scene, wits_reference(agent), &message);
    wits_text_add(&message, " left: %s", why);
    bool goes_on = can_spare(all, meeting, agent);
    if (goes_on) {
        tactic_ending ending = {tactic->name, STOP_INTERRUPTED, all->scene->now, text_string(&message)};
        wits_squad_close_order(all, meeting, agent, ORDER_CANCELLED, why);
        stop_ordered(all, agent);
        release(all, meeting, agent, &ending,
                all->scene->now + micros_from(tactic_number(all, meeting, tactic, &tactic->cooldown)), agent);
        remove_member(meeting, agent);
        squad_wake(all, meeting);
    } else {
        wits_squad_end(all, meeting, STOP_INTERRUPTED, text_string(&message));
        wits_meeting_dissolve(all, meeting, agent);
    }
    wits_text_dispose(&message);
    return goes_on;
}

/* ---- Squads ---- */

/* A member's perception group is its squad, unless the game has set one. */
static void follow_with_group(const squad_system *all, wits_id agent, wits_id group)
{
    uint64_t present = wits_perception_group(all->senses, agent);
    if (!present || id_is(present, ID_SQUAD))
        wits_perception_set_group(all->senses, agent, group);
}

static void join(squad_system *all, squad_state *squad, wits_id agent)
{
    WITS_ASSERT(squad->count < WITS_MAX_SQUAD && squad_of(all, agent) != squad);
    if (squad->run.def)
        wits_meeting_leave(all, agent, "its squad is following a tactic");
    squad->members[squad->count++] = agent;
    member_of(all, agent)->squad = id_slot(squad->id);
    follow_with_group(all, agent, squad->id);
}

/* The agent keeps its perception group, so that the other members notice that it is missing. */
void wits_squad_leave(squad_system *all, wits_id agent, const char *why)
{
    squad_state *squad = squad_of(all, agent);
    if (!squad)
        return;
    bool is_in_meeting = member_of(all, agent)->meeting != 0;
    if (!is_in_meeting)
        wits_squad_close_order(all, squad, agent, ORDER_FAILED, why);
    if (squad->count == 1)
        wits_squad_end(all, squad, STOP_REMOVED, "the squad is no more");
    remove_member(squad, agent);
    if (!is_in_meeting)
        member_clear_role(member_of(all, agent));
    member_of(all, agent)->squad = 0;
    if (squad->count == 0)
        free_squad(all, squad);
    else
        squad_wake(all, squad);
}

/* Only allies form a squad by themselves. One that the game has fixed may hold any agents that are not enemies. */
static bool get_along(const squad_system *all, const squad_state *squad, wits_id a, wits_id b)
{
    const objects *world = &all->scene->objects;
    wits_relation relation = wits_objects_relation(world, objects_find(world, a)->team, objects_find(world, b)->team);
    return squad->fixed ? relation != WITS_HOSTILE : relation == WITS_ALLIED;
}

static bool is_divided(const squad_system *all, const squad_state *squad)
{
    for (uint32_t i = 1; i < squad->count; i++)
        if (!get_along(all, squad, squad->members[0], squad->members[i]))
            return true;
    return false;
}

/* Whether the agent is at odds with most of the other members. So the one who changes sides leaves, even if it leads.
 */
static bool is_outsider(const squad_system *all, const squad_state *squad, wits_id agent)
{
    int balance = 0;
    for (uint32_t i = 0; i < squad->count; i++)
        if (squad->members[i] != agent)
            balance += get_along(all, squad, agent, squad->members[i]) ? 1 : -1;
    return balance < 0;
}

/* The nearest other clustered squad that `agent` and the rest of `own`, which may be NULL, could form one with. */
static squad_state *nearest_with_room(squad_system *all, wits_id agent, const squad_state *own)
{
    const teamwork_def *teamwork = teamwork_of(all, agent);
    wits_vec3 position = member_position(all, agent);
    uint32_t coming = own ? own->count : 1;
    if (coming >= teamwork->size ||
        !wits_objects_bodies_near(&all->scene->objects, position, teamwork->join, &all->nearby))
        return NULL;
    squad_state *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < all->nearby.count; i++) {
        const object *other = &all->scene->objects.slots.items[all->nearby.items[i]];
        squad_state *squad = other->type == OBJECT_AGENT ? squad_of(all, other->id) : NULL;
        if (!squad || squad == own || squad->fixed || squad->count + coming > teamwork->size ||
            (own && own->run.def && squad->run.def) ||
            squad->count + coming > teamwork_of(all, squad->members[0])->size ||
            !get_along(all, squad, agent, squad->members[0]) ||
            !wits_perception_in_earshot(all->senses, position, other->position, teamwork->join))
            continue;
        double distance = vec_distance_squared(position, other->position);
        if (distance < least || (best && distance == least && squad->id < best->id)) {
            best = squad;
            least = distance;
        }
    }
    return best;
}

static squad_state *fixed_squad(const squad_system *all, uint64_t number)
{
    return number ? all->slots.items[wits_map_get(&all->by_number, number)].squad : NULL;
}

void wits_squad_place(squad_system *all, wits_id agent)
{
    uint64_t number = member_of(all, agent)->fixed;
    if ((!number && !member_has_tactics(all, agent, false)) || why_unavailable(all, agent))
        return;
    squad_state *squad = number ? fixed_squad(all, number) : nearest_with_room(all, agent, NULL);
    if (!squad)
        squad = found(all, number);
    else if (number && is_outsider(all, squad, agent))
        return;
    if (squad && squad->count < WITS_MAX_SQUAD)
        join(all, squad, agent);
    else if (squad)
        wits_scene_note_cut(all->scene, NOWHERE,
                            "an agent could not return to its squad, which has the limit of %d members",
                            WITS_MAX_SQUAD);
}

bool wits_squad_form_again(squad_system *all, squad_state *parked)
{
    squad_state *squad = found(all, 0);
    if (!squad)
        return false;
    squad_state blank = *squad;
    squad->vars = parked->vars;
    squad->options = parked->options;
    squad->cooling = parked->cooling;
    for (uint32_t i = 0; i < parked->count; i++)
        join(all, squad, parked->members[i]);
    *parked = blank;
    return true;
}

static void dismiss(squad_system *all, wits_id agent, const char *why)
{
    wits_squad_leave(all, agent, why);
    follow_with_group(all, agent, 0);
}

wits_status wits_squads_fix(squad_system *all, wits_id agent, uint64_t number)
{
    const squad_state *squad = fixed_squad(all, number);
    if (member_of(all, agent)->fixed == number)
        return WITS_OK;
    if (squad && squad->count == WITS_MAX_SQUAD)
        return WITS_LIMIT;
    dismiss(all, agent, "the game moved the agent to another squad");
    member_of(all, agent)->fixed = number;
    all->has_fixed = true;
    wits_squad_place(all, agent);
    return WITS_OK;
}

static void drop_the_unfit(squad_system *all, squad_state *squad)
{
    bool has_rift = is_divided(all, squad);
    for (uint32_t i = squad->count; i-- > 0;) {
        wits_id agent = squad->members[i];
        if (why_unavailable(all, agent))
            wits_squad_leave(all, agent, why_unavailable(all, agent));
        else if (!squad->fixed && !member_has_tactics(all, agent, false))
            dismiss(all, agent, "the agent no longer has any tactics");
        else if (has_rift && is_outsider(all, squad, agent))
            dismiss(all, agent, "the agent is no longer an ally");
        else
            follow_with_group(all, agent, squad->id);
    }
}

/* A tactic may spread its members out, so they stay in the squad at any distance, unless a teleport took them there. */
static bool is_held_by_tactic(const squad_member *one)
{
    return one->role && !one->meeting && !one->teleported;
}

static bool are_linked(const squad_system *all, wits_id a, wits_id b)
{
    return (is_held_by_tactic(member_of(all, a)) && is_held_by_tactic(member_of(all, b))) ||
           wits_perception_in_earshot(all->senses, member_position(all, a), member_position(all, b),
                                      fmax(teamwork_of(all, a)->leave, teamwork_of(all, b)->leave));
}

/* Finds connected components: labels each member with the first member that it is linked to, directly or not. */
static void label_parts(const squad_system *all, const squad_state *squad, uint32_t *parts)
{
    for (uint32_t i = 0; i < squad->count; i++) {
        parts[i] = i;
        for (uint32_t j = 0; j < i; j++) {
            if (parts[i] == parts[j] || !are_linked(all, squad->members[i], squad->members[j]))
                continue;
            uint32_t kept = parts[i] < parts[j] ? parts[i] : parts[j];
            uint32_t lost = parts[i] + parts[j] - kept;
            for (uint32_t k = 0; k <= i; k++)
                parts[k] = parts[k] == lost ? kept : parts[k];
        }
    }
}

/* The part with the tactic keeps the id, or else the largest. The other members are placed again. */
static void split(squad_system *all, squad_state *squad)
{
    uint32_t parts[WITS_MAX_SQUAD];
    uint32_t weights[WITS_MAX_SQUAD] = {0};
    uint32_t staying = 0;
    label_parts(all, squad, parts);
    for (uint32_t i = 0; i < squad->count; i++) {
        squad_member *one = member_of(all, squad->members[i]);
        weights[parts[i]] += is_held_by_tactic(one) ? WITS_MAX_SQUAD : 1;
        one->teleported = one->teleported && one->meeting;
    }
    for (uint32_t i = 0; i < squad->count; i++)
        staying = weights[i] > weights[staying] ? i : staying;
    for (uint32_t i = squad->count; i-- > 0;) {
        if (parts[i] == staying)
            continue;
        dismiss(all, squad->members[i], "the agent strayed from the squad");
        all->unswept = all->members.count;
    }
}

/* The one with a tactic keeps its id, or else the larger, or else the one with the lower id. */
static bool outlives(const squad_state *a, const squad_state *b)
{
    if (a->run.def || b->run.def)
        return a->run.def != NULL;
    return a->count != b->count ? a->count > b->count : a->id < b->id;
}

/* False if `squad` was merged into another. */
static bool merge(squad_system *all, squad_state *squad)
{
    squad_state *other = NULL;
    for (uint32_t i = 0; !other && i < squad->count; i++)
        other = nearest_with_room(all, squad->members[i], squad);
    if (!other)
        return true;
    bool stays = outlives(squad, other);
    squad_state *absorbed = stays ? other : squad;
    for (uint32_t i = 0; i < absorbed->count; i++)
        join(all, stays ? squad : other, absorbed->members[i]);
    free_squad(all, absorbed);
    return stays;
}

bool wits_squad_regroup(squad_system *all, squad_state *squad)
{
    wits_id id = squad->id;
    drop_the_unfit(all, squad);
    if (!wits_squads_find(all, id))
        return false;
    if (squad->fixed || all->scene->now < squad->regroup_at)
        return true;
    squad->regroup_at = all->scene->now + REGROUP_EVERY;
    split(all, squad);
    return merge(all, squad);
}

void wits_squads_note_teleport(squad_system *all, wits_id agent)
{
    squad_state *squad = active_squad_of(all, agent);
    if (!squad || squad->fixed)
        return;
    member_of(all, agent)->teleported = true;
    squad->regroup_at = 0;
    squad_wake(all, squad);
}

const squad_state *wits_squads_find(const squad_system *all, wits_id id)
{
    const squad_state *squad = id_slot(id) < all->slots.count ? all->slots.items[id_slot(id)].squad : NULL;
    return squad && squad->id == id ? squad : NULL;
}
