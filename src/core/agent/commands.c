/* What a running step waits for: commands to the game, timers and signals. */
#include "core/agent/commands.h"

#include "core/agent/claiming.h"
#include "core/agent/moves.h"
#include "core/agent/recent.h"
#include "core/places/uses.h"

/* A move does not time out while the agent covers this much ground in each timeout. */
#define PROGRESS_METRES 1.0

static void cancel(agent_system *agents, agent_state *agent, uint32_t index)
{
    wits_id id = agent->activity.commands.items[index].id;
    wits_scene_emit(agents->scene, (wits_event){.type = WITS_EVENT_CANCEL, .agent = agent->id, .command = id});
    array_remove(&agent->activity.commands, index);
}

void wits_commands_cancel_all(agent_system *agents, agent_state *agent)
{
    while (agent->activity.commands.count > 0)
        cancel(agents, agent, 0);
    wits_moves_follow(&agent->activity, NULL);
}

void wits_commands_schedule(agent_system *agents, agent_state *agent)
{
    const activity *doing = &agent->activity;
    micros next = doing->awaited ? doing->awaited_until : MICROS_FOREVER;
    if (doing->resume_at > agents->scene->now && doing->resume_at < next)
        next = doing->resume_at;
    for (uint32_t i = 0; i < doing->commands.count; i++)
        if (doing->commands.items[i].deadline < next)
            next = doing->commands.items[i].deadline;
    if (doing->failure || !activity_is_waiting(doing, agents->scene->now))
        next = 0;
    agent_slot_of(agents, agent)->act_at = doing->step.action && !agent->paused ? next : MICROS_FOREVER;
}

static void set_result(agent_system *agents, agent_state *agent, wits_value owned)
{
    wits_value_release(agents->scene->memory, &agent->result);
    agent->result = owned;
}

static void note_failure(agent_system *agents, agent_state *agent, const char *why)
{
    if (!agent->activity.failure)
        agent->activity.failure = wits_string_copy(agents->scene->memory, why);
}

static void note_failed_move(agent_system *agents, const agent_state *agent, const command *move, const char *why)
{
    located to = {move->object, agent->activity.destination};
    wits_reach_note_failure(&agents->places->reach, agent->id, to, why);
}

const char *wits_commands_overdue(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    micros now = agents->scene->now;
    wits_vec3 position = agent_body(agents, agent)->position;
    text *why = agents_sentence(agents);
    for (uint32_t i = 0; i < doing->commands.count; i++) {
        command *given = &doing->commands.items[i];
        if (given->deadline > now)
            continue;
        if (given->type != WITS_EVENT_MOVE || vec_distance(position, doing->progress) < PROGRESS_METRES) {
            if (given->type == WITS_EVENT_MOVE)
                note_failed_move(agents, agent, given, "it timed out");
            wits_text_add(why, "timed out: the game did not answer its %s command within %g s",
                          command_name(given->type),
                          seconds_from(agent_duration(agents, agent, &doing->step.action->timeout)));
            return text_string(why);
        }
        doing->progress = position;
        given->deadline = now + agent_duration(agents, agent, &doing->step.action->timeout);
    }
    if (!doing->awaited || doing->awaited_until > now)
        return NULL;
    wits_text_add(why, "timed out: the signal \"%s\" did not come", scene_name(agents->scene, doing->awaited));
    return text_string(why);
}

void wits_acting_stop_animations(agent_system *agents, agent_state *agent)
{
    for (uint32_t i = agent->activity.commands.count; i-- > 0;)
        if (agent->activity.commands.items[i].type == WITS_EVENT_ANIMATE)
            cancel(agents, agent, i);
}

wits_status wits_acting_command(agent_system *agents, agent_state *agent, wits_event order)
{
    WITS_ASSERT(agent->activity.step.action && order.type <= WITS_EVENT_USE);
    activity *doing = &agent->activity;
    const char *objection = order.type == WITS_EVENT_MOVE ? wits_moves_objection(agents, agent, &order) : NULL;
    if (objection) {
        note_failure(agents, agent, objection);
        return doing->failure ? WITS_OK : WITS_OUT_OF_MEMORY;
    }
    for (uint32_t i = doing->commands.count; order.type == WITS_EVENT_MOVE && i-- > 0;)
        if (doing->commands.items[i].type == WITS_EVENT_MOVE)
            cancel(agents, agent, i);
    if (doing->commands.count == MAX_COMMANDS)
        return WITS_LIMIT;
    if (order.type == WITS_EVENT_MOVE)
        wits_moves_follow(doing, &order);
    order.subject = wits_nil();
    order.agent = agent->id;
    order.command = id_make(ID_COMMAND, ++agent_slot_of(agents, agent)->command_serial, id_slot(agent->id));
    wits_table *extended = order.type == WITS_EVENT_MOVE ? wits_moves_add_hazards(agents, agent, order.values) : NULL;
    order.values = extended ? extended : order.values;
    bool is_sent = array_reserve(agents->scene->memory, &doing->commands, doing->commands.count + 1) &&
                   wits_scene_emit(agents->scene, order);
    wits_table_release(extended);
    if (!is_sent)
        return WITS_OUT_OF_MEMORY;
    doing->commands.items[doing->commands.count++] =
        (command){order.command, order.type,
                  agents->scene->now + agent_duration(agents, agent, &doing->step.action->timeout), order.object};
    doing->used_argument |=
        order.type == WITS_EVENT_USE && wits_value_equal(wits_reference(order.object), doing->step.argument);
    if (order.type == WITS_EVENT_MOVE) {
        doing->progress = agent_body(agents, agent)->position;
        doing->destination = order.position;
    }
    return WITS_OK;
}

/* The move is simply given again, as any game understands that. Its timeout keeps running. */
void wits_commands_follow(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    wits_event move = {
        .type = WITS_EVENT_MOVE, .subject = wits_reference(doing->followed), .values = doing->move_values};
    if (!wits_moves_has_fallen_behind(agents, agent, &move.position))
        return;
    move.object = id_is(doing->followed, ID_OBJECT) ? doing->followed : WITS_NONE;
    wits_vec3 progress = doing->progress;
    micros deadline = 0;
    for (uint32_t i = 0; i < doing->commands.count; i++)
        if (doing->commands.items[i].type == WITS_EVENT_MOVE)
            deadline = doing->commands.items[i].deadline;
    if (wits_acting_command(agents, agent, move) != WITS_OK) {
        note_failure(agents, agent, "its move could not be given again");
    } else if (deadline && !doing->failure) {
        doing->commands.items[doing->commands.count - 1].deadline = deadline;
        doing->progress = progress;
    }
    wits_commands_schedule(agents, agent);
}

bool wits_acting_hold_post(agent_system *agents, agent_state *agent, wits_vec3 centre, double radius)
{
    const activity *doing = &agent->activity;
    if (!wits_reach_set_post(&agents->places->reach, agent->id, centre, radius))
        return false;
    if (wits_moves_is_under_way(doing) && vec_distance(doing->destination, centre) > radius) {
        note_failure(agents, agent, wits_reach_reason(REACH_OFF_POST));
        wits_commands_schedule(agents, agent);
    }
    return true;
}

void wits_acting_wait(agent_system *agents, agent_state *agent, micros duration)
{
    WITS_ASSERT(agent->activity.step.action);
    if (agent->activity.resume_at < agents->scene->now + duration)
        agent->activity.resume_at = agents->scene->now + duration;
}

/* Takes over the caller's reference to `values`, which may be NULL. */
static void end_wait_for_signal(agent_system *agents, agent_state *agent, wits_table *values)
{
    agent->activity.awaited = 0;
    set_result(agents, agent, values ? wits_nested(values) : wits_boolean(true));
}

void wits_acting_await(agent_system *agents, agent_state *agent, symbol signal, micros timeout, micros max_age)
{
    WITS_ASSERT(agent->activity.step.action);
    wits_table *values;
    if (wits_signals_take(agents, agent, signal, max_age, &values)) {
        end_wait_for_signal(agents, agent, values);
        return;
    }
    agent->activity.awaited = signal;
    agent->activity.awaited_until = agents->scene->now + timeout;
}

wits_status wits_acting_finish(agent_system *agents, wits_id finished, bool succeeded, wits_value result)
{
    agent_state *agent = id_slot(finished) < agents->slots.count ? agents->slots.items[id_slot(finished)].agent : NULL;
    uint32_t index = 0;
    while (agent && index < agent->activity.commands.count && agent->activity.commands.items[index].id != finished)
        index++;
    if (!agent || index == agent->activity.commands.count)
        return WITS_STALE_ID;
    wits_value owned;
    wits_status status =
        wits_value_copy(agents->scene->memory, result.type == WITS_NIL ? wits_boolean(succeeded) : result, &owned);
    if (status != WITS_OK)
        return status;
    if (!succeeded) {
        static const char *const failures[] = {
            [WITS_EVENT_MOVE] = "the game said that its move command failed",
            [WITS_EVENT_ANIMATE] = "the game said that its animate command failed",
            [WITS_EVENT_USE] = "the game said that its use command failed",
        };
        note_failure(agents, agent, wits_to_string(result, failures[agent->activity.commands.items[index].type]));
        if (!agent->activity.failure) {
            wits_value_release(agents->scene->memory, &owned);
            return WITS_OUT_OF_MEMORY;
        }
    }
    const command *given = &agent->activity.commands.items[index];
    if (succeeded && given->type == WITS_EVENT_USE && !wits_uses_note(agents->places, given->object)) {
        wits_value_release(agents->scene->memory, &owned);
        return WITS_OUT_OF_MEMORY;
    }
    if (given->type == WITS_EVENT_MOVE && succeeded)
        wits_reach_note_arrival(&agents->places->reach, agent->id, agent->activity.destination);
    else if (given->type == WITS_EVENT_MOVE)
        note_failed_move(agents, agent, given, wits_to_string(result, NULL));
    set_result(agents, agent, owned);
    array_remove(&agent->activity.commands, index);
    wits_commands_schedule(agents, agent);
    return WITS_OK;
}

void wits_acting_signal(agent_system *agents, agent_state *agent, const notice *heard)
{
    if (agent->activity.awaited == heard->topic) {
        end_wait_for_signal(agents, agent, wits_table_share(heard->context));
        wits_commands_schedule(agents, agent);
    } else if (heard->is_signal) {
        wits_signals_keep(agents, agent, heard->topic, heard->context);
    }
}

/* A time that never comes stays so. */
static void put_off(micros *time, micros delay)
{
    *time = *time + delay < MICROS_FOREVER ? *time + delay : MICROS_FOREVER;
}

void wits_acting_pause(agent_system *agents, agent_state *agent, bool paused)
{
    activity *doing = &agent->activity;
    if (paused == agent->paused)
        return;
    micros lasted = agents->scene->now - agent_clock(agents, agent);
    agent->paused = paused;
    agent->paused_at = paused ? agents->scene->now : 0;
    if (doing->step.action) {
        put_off(&doing->began, lasted);
        put_off(&doing->resume_at, lasted);
        put_off(&doing->awaited_until, lasted);
    }
    for (uint32_t i = 0; i < doing->commands.count; i++)
        put_off(&doing->commands.items[i].deadline, lasted);
    put_off(&agent->attempt.since, lasted);
    wits_claiming_pause(agents, agent);
    wits_commands_schedule(agents, agent);
    if (!paused)
        agent_wake(agents, agent, agents->wake_causes[WAKE_UNPAUSED]);
}
