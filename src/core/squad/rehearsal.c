/* Rehearsal: before a tactic starts, each member that has been given a role plans for that role's first order. */
#include "core/squad/state.h"

#include "core/agent/inspection.h"

/* NULL if the role has none, or if it is not to be rehearsed. */
static const order_def *order_to_rehearse(const squad_system *all, const tactic_def *tactic, uint32_t role,
                                          wits_id agent)
{
    for (const stage_def *stage = tactic->stages; stage < tactic->stages + tactic->stage_count; stage++) {
        for (const order_def *order = stage->orders; order != END_OF(stage->orders, stage->order_count); order++) {
            if (order->role != role)
                continue;
            /* Any other order may rely on what the tactic has done by then. */
            bool stands_alone = stage == tactic->stages && !stage->start.handle && !selector_is_set(&order->subject);
            bool is_usual = order->rehearsal == REHEARSE_AS_USUAL && stands_alone && teamwork_of(all, agent)->rehearses;
            return is_usual || order->rehearsal == REHEARSE_ALWAYS ? order : NULL;
        }
    }
    return NULL;
}

static bool can_carry_out(squad_system *all, const squad_state *squad, wits_id agent, const order_def *order, text *why)
{
    wits_value subject = wits_nil();
    const char *objection = wits_squad_find_subject(all, order, agent, SCRIPT_READS, &subject);
    wits_text_add(why, "%s", objection ? objection : "");
    all->consulting = squad;
    bool can = !objection &&
               wits_orders_rehearse(all->agents, wits_agents_find(all->agents, agent), order->goal, subject, why);
    all->consulting = NULL;
    return can;
}

/* Trades the members' roles and ranks with those of the assignment. */
static void swap_roles(const squad_system *all, const squad_state *squad, role_assignment *cast)
{
    for (uint32_t i = 0; i < squad->count; i++) {
        squad_member *one = member_of(all, squad->members[i]);
        squad_member before = *one;
        one->role = cast->role[i];
        one->rank = cast->rank[i];
        cast->role[i] = before.role;
        cast->rank[i] = before.rank;
    }
}

/* Scripts see the tactic and the roles as they would be. */
bool wits_squad_rehearse(squad_system *all, squad_state *squad, const tactic_def *tactic, const role_assignment *cast,
                         uint32_t index, text *why)
{
    wits_id agent = squad->members[index];
    const order_def *order = order_to_rehearse(all, tactic, cast->role[index] - 1U, agent);
    if (!order)
        return true;
    tactic_run running = squad->run;
    role_assignment roles = *cast;
    squad->run = (tactic_run){.def = tactic, .since = all->scene->now, .stage_since = all->scene->now};
    swap_roles(all, squad, &roles);
    wits_scene_write_value(all->scene, wits_reference(agent), why);
    wits_text_add(why, " would refuse %s: ", scene_name(all->scene, order->goal));
    bool can = can_carry_out(all, squad, agent, order, why);
    swap_roles(all, squad, &roles);
    squad->run = running;
    return can;
}
