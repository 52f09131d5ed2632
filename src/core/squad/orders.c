/* The squad's side of an order: giving it, and hearing how it went. */
#include "core/squad/state.h"

/* An order that repeats is given up after this many refusals or failures in a row. */
enum {
    MOST_REFUSALS = 3
};

/* Tells the game; and the member's barks and handlers, unless `topic` is 0. */
static void announce(squads *all, const squad *band, const agent_state *mind, wits_event event, symbol topic)
{
    scene *stage = all->stage;
    const squad_member *one = member_of(all, mind->id);
    const tactic_def *tactic = band->run.def;
    wits_table *values = wits_table_new(stage->memory);
    event.agent = mind->id;
    event.name = scene_name(stage, mind->order.goal);
    event.subject = mind->order.subject;
    event.values = values;
    wits_table_add(values, "order", wits_string(event.name));
    wits_table_add(values, "role", wits_string(scene_name(stage, tactic->roles[one->role - 1].name)));
    wits_table_add(values, "stage", wits_string(scene_name(stage, tactic->stages[one->stage].name)));
    wits_table_add(values, "tactic", wits_string(scene_name(stage, tactic->name)));
    wits_scene_emit(stage, event);
    if (topic)
        wits_scene_notify(stage, mind->id, topic, event.subject.type == WITS_ID ? event.subject.as.id : WITS_NONE,
                          false, values);
    wits_table_release(values);
}

void wits_squad_close_order(squads *all, const squad *band, wits_id agent, order_status status, const char *why)
{
    squad_member *one = member_of(all, agent);
    agent_state *mind = agents_find(all->minds, agent);
    if (!one->under_orders)
        return;
    if (order_is_open(&mind->order))
        agent_wake(all->minds, mind, all->ordered);
    wits_orders_settle(all->minds, mind, status, why);
    status = mind->order.status;
    one->under_orders = false;
    one->has_done |= status == ORDER_DONE;
    one->refusals = status == ORDER_DONE ? 0 : one->refusals + 1;
    announce(
        all, band, mind,
        (wits_event){.type = WITS_EVENT_ORDER_STOP, .reason = order_status_name(status), .message = mind->order.why},
        status == ORDER_REFUSED ? all->order_refused : 0);
}

/* Why the order has no subject, or NULL if all is well. */
static const char *find_subject(squads *all, const order_def *order, wits_id agent, wits_value *subject)
{
    script_answer answer;
    if (!wits_squad_call(all, &order->subject, agent, SCRIPT_WRITES, NULL, &answer))
        return text_string(&all->stage->last_fault);
    wits_value given = reference_from(answer.first);
    if (!value_is_reference(given) || (given.type == WITS_VECTOR && !vec_is_valid(given.as.vector))) {
        wits_scene_report_at(all->stage, agent, order->subject.where,
                             "an order's `subject` has to return a place, an entity, a memory, a finite point or nil");
        return text_string(&all->stage->last_fault);
    }
    *subject = given;
    return given.type == WITS_NIL && order->subject.handle ? wits_to_string(answer.second, "it has no subject") : NULL;
}

/* A repeat that finds no subject is no refusal: the work has run out. */
static void give(squads *all, squad *band, wits_id agent, bool is_repeat)
{
    squad_member *one = member_of(all, agent);
    agent_state *mind = agents_find(all->minds, agent);
    const order_def *order = order_def_of(band, one);
    wits_value subject = wits_nil();
    const char *objection = find_subject(all, order, agent, &subject);
    if (objection && is_repeat)
        return;
    wits_orders_give(all->minds, mind, order->goal, subject);
    agent_wake(all->minds, mind, all->ordered);
    one->under_orders = true;
    if (objection) {
        wits_orders_settle(all->minds, mind, ORDER_REFUSED, objection);
        one->refusals = MOST_REFUSALS;
    }
    announce(all, band, mind, (wits_event){.type = WITS_EVENT_ORDER}, objection ? 0 : all->ordered);
}

void wits_squad_order(squads *all, squad *band, wits_id agent, uint32_t order)
{
    squad_member *one = member_of(all, agent);
    wits_squad_close_order(all, band, agent, ORDER_CANCELLED, "he has a new order");
    one->stage = band->run.stage;
    one->order = order;
    one->refusals = 0;
    one->has_done = false;
    give(all, band, agent, false);
}

void wits_squad_follow_up(squads *all, squad *band, wits_id agent)
{
    const squad_member *one = member_of(all, agent);
    agent_state *mind = agents_find(all->minds, agent);
    if (!one->under_orders)
        return;
    const order_def *order = order_def_of(band, one);
    wits_orders_expire(all->minds, mind, order->patience);
    if (order_is_open(&mind->order))
        return;
    wits_squad_close_order(all, band, agent, mind->order.status, NULL);
    if (order->again && one->refusals < (order->required ? 1 : MOST_REFUSALS))
        give(all, band, agent, true);
}
