/* Rehearsal: before a tactic starts, each member that has been given a role plans for that role's first order.
 * For a meeting, each also says whether it is willing. */
#include "core/squad/state.h"

#include "core/agent/inspection.h"

/* NULL if the role has none. */
static const order_def *first_order(const tactic_def *tactic, uint32_t role, const stage_def **stage)
{
    for (*stage = tactic->stages; *stage < tactic->stages + tactic->stage_count; ++*stage)
        if (stage_order_for(*stage, role))
            return stage_order_for(*stage, role);
    return NULL;
}

static bool needs_plan(const squad_system *all, const tactic_def *tactic, const stage_def *stage,
                       const order_def *order, wits_id agent)
{
    /* Any other order may rely on what the tactic has done by then. */
    bool stands_alone = stage == tactic->stages && !stage->start.handle && !selector_is_set(&order->subject);
    return order->rehearsal == REHEARSE_ALWAYS ||
           (order->rehearsal == REHEARSE_AS_USUAL && stands_alone && teamwork_of(all, agent)->rehearses);
}

static bool can_carry_out(squad_system *all, const tactic_def *tactic, const stage_def *stage, const order_def *order,
                          wits_id agent, text *why)
{
    agent_state *state = wits_agents_find(all->agents, agent);
    wits_value subject = wits_nil();
    bool plans = needs_plan(all, tactic, stage, order, agent);
    bool has_subject = plans || (!stage->start.handle && order->rehearsal != REHEARSE_NEVER);
    const char *objection = has_subject ? wits_squad_find_subject(all, order, agent, SCRIPT_READS, &subject) : NULL;
    wits_text_add(why, "%s", objection ? objection : "");
    all->consulting = true;
    bool can = !objection &&
               (!tactic_is_meeting(tactic) || wits_orders_is_willing(all->agents, state, order->goal, subject, why)) &&
               (!plans || wits_orders_rehearse(all->agents, state, order->goal, subject, why));
    all->consulting = false;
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
    const stage_def *stage;
    const order_def *order = first_order(tactic, cast->role[index] - 1U, &stage);
    if (!order || !(squad->is_meeting || needs_plan(all, tactic, stage, order, agent)))
        return true;
    tactic_run running = squad->run;
    role_assignment roles = *cast;
    squad->run = (tactic_run){.def = tactic, .since = all->scene->now, .stage_since = all->scene->now};
    swap_roles(all, squad, &roles);
    wits_scene_write_value(all->scene, wits_reference(agent), why);
    wits_text_add(why, " would refuse %s: ", scene_name(all->scene, order->goal));
    bool can = can_carry_out(all, tactic, stage, order, agent, why);
    swap_roles(all, squad, &roles);
    squad->run = running;
    return can;
}
