/* The squad's side of an order: giving it, and handling its outcome. */
#include "core/squad/state.h"

bool wits_squad_call(squad_system *all, const callback *function, wits_id agent, script_access access,
                     const wits_value *argument, script_answer *answer)
{
    *answer = (script_answer){.first = wits_nil(), .second = wits_nil()};
    if (!function->handle && !function->when)
        return true;
    all->consulting = true;
    wits_facts_forget_samples(all->agents);
    bool ran = scene_call(all->scene, function, agent, access, argument, answer);
    all->consulting = false;
    return ran;
}

/* Emits the event. Unless `topic` is 0, also notifies the barks and handlers of a squad's member. */
static void announce(squad_system *all, const squad_state *squad, const agent_state *agent, wits_event event,
                     symbol topic)
{
    scene_state *scene = all->scene;
    const squad_member *one = member_of(all, wits_agent_id(agent));
    const tactic_def *tactic = squad->run.def;
    WITS_ASSERT(tactic && one->role > 0);
    wits_table *values = wits_table_new(scene->memory);
    event.agent = wits_agent_id(agent);
    event.name = scene_name(scene, wits_agent_order(agent)->goal);
    event.subject = wits_agent_order(agent)->subject;
    event.values = values;
    wits_table_add(values, "order", wits_string(event.name));
    wits_table_add(values, "role", wits_string(scene_name(scene, tactic->roles[one->role - 1].name)));
    wits_table_add(values, "stage", wits_string(scene_name(scene, tactic->stages[one->stage].name)));
    wits_table_add(values, "tactic", wits_string(scene_name(scene, tactic->name)));
    wits_scene_emit(scene, event);
    if (topic && !squad->is_meeting)
        wits_scene_notify(scene, wits_agent_id(agent), topic,
                          event.subject.type == WITS_ID ? event.subject.as.id : WITS_NONE, false, values);
    wits_table_release(values);
}

void wits_squad_close_order(squad_system *all, const squad_state *squad, wits_id agent, order_status status,
                            const char *why)
{
    squad_member *one = member_of(all, agent);
    agent_state *state = wits_agents_find(all->agents, agent);
    if (!one->under_orders)
        return;
    if (order_is_open(wits_agent_order(state)))
        wits_agents_wake(all->agents, state, all->ordered, false);
    wits_orders_settle(all->agents, state, status, why);
    status = wits_agent_order(state)->status;
    one->under_orders = false;
    one->has_done |= status == ORDER_DONE;
    one->refusals = status == ORDER_DONE ? 0 : one->refusals + 1;
    announce(all, squad, state,
             (wits_event){.type = WITS_EVENT_ORDER_STOP,
                          .reason = order_status_name(status),
                          .message = wits_agent_order(state)->why},
             status == ORDER_REFUSED ? all->order_refused : 0);
}

const char *wits_squad_find_subject(squad_system *all, const order_def *order, wits_id agent, script_access access,
                                    wits_value *subject)
{
    script_answer answer;
    if (order->subject.query) {
        selected found = {.references = subject, .capacity = 1};
        agent_state *state = wits_agents_find(all->agents, agent);
        wits_facts_forget_samples(all->agents);
        if (!wits_agents_select(all->agents, state, &order->subject, wits_agent_subject(state), wits_nil(), &found))
            return text_string(&all->scene->last_fault);
        return found.reason;
    }
    if (!wits_squad_call(all, &order->subject.function, agent, access, NULL, &answer))
        return text_string(&all->scene->last_fault);
    wits_value given = reference_from(answer.first);
    if (!value_is_reference(given) || (given.type == WITS_VECTOR && !vec_is_valid(given.as.vector))) {
        wits_scene_report_at(all->scene, agent, order->subject.function.where,
                             "an order's `subject` has to return a place, an entity, a memory, a finite point or nil");
        return text_string(&all->scene->last_fault);
    }
    *subject = given;
    return given.type == WITS_NIL && order->subject.function.handle ? wits_to_string(answer.second, "it has no subject")
                                                                    : NULL;
}

/* A repeating order that finds no subject is not refused: its work is finished. */
static void give(squad_system *all, squad_state *squad, wits_id agent, bool is_repeat)
{
    squad_member *one = member_of(all, agent);
    agent_state *state = wits_agents_find(all->agents, agent);
    const order_def *order = order_def_of(squad, one);
    wits_value subject = wits_nil();
    const char *objection = wits_squad_find_subject(all, order, agent, SCRIPT_WRITES, &subject);
    if (objection && is_repeat)
        return;
    wits_orders_give(all->agents, state, order->goal, subject);
    wits_agents_wake(all->agents, state, all->ordered, false);
    one->under_orders = true;
    if (objection) {
        wits_orders_settle(all->agents, state, ORDER_REFUSED, objection);
        one->refusals = MAX_ORDER_REFUSALS;
    }
    announce(all, squad, state, (wits_event){.type = WITS_EVENT_ORDER}, objection ? 0 : all->ordered);
}

void wits_squad_order(squad_system *all, squad_state *squad, wits_id agent, uint32_t order)
{
    squad_member *one = member_of(all, agent);
    wits_squad_close_order(all, squad, agent, ORDER_CANCELLED, "the agent has a new order");
    one->stage = squad->run.stage;
    one->order = order;
    one->refusals = 0;
    one->has_done = false;
    give(all, squad, agent, false);
}

void wits_squad_follow_up(squad_system *all, squad_state *squad, wits_id agent)
{
    const squad_member *one = member_of(all, agent);
    agent_state *state = wits_agents_find(all->agents, agent);
    if (!one->under_orders)
        return;
    const order_def *order = order_def_of(squad, one);
    wits_orders_expire(all->agents, state, agent_duration(all->agents, state, &order->patience));
    if (order_is_open(wits_agent_order(state)))
        return;
    wits_squad_close_order(all, squad, agent, wits_agent_order(state)->status, NULL);
    if (order->again && one->refusals < (order->required ? 1 : MAX_ORDER_REFUSALS))
        give(all, squad, agent, true);
}
