/* Acting: running the steps of a plan, stage by stage, through commands to the game. */
#include "core/agent/acting.h"

#include "core/agent/claiming.h"
#include "core/agent/facts.h"
#include "core/agent/goal_attempt.h"
#include "core/agent/history.h"
#include "core/agent/moves.h"
#include "core/agent/orders.h"
#include "core/agent/recent.h"
#include "core/agent/reservations.h"
#include "core/places/uses.h"

/* A move does not time out while the agent covers this much ground in each timeout. */
#define PROGRESS_METRES 1.0

/* How many steps in a row may succeed without their effect before the last is blacklisted. A walk that did not move the
 * agent is unlikely to do better, but a quick step may be making slow progress on its function fact. */
enum {
    STALLED_WALKS = 3,
    STALLED_STEPS = 10
};

static void cancel(agent_system *agents, agent_state *agent, uint32_t index)
{
    wits_id id = agent->activity.commands.items[index].id;
    wits_scene_emit(agents->scene, (wits_event){.type = WITS_EVENT_CANCEL, .agent = agent->id, .command = id});
    array_remove(&agent->activity.commands, index);
}

/* Sets when the agent's action next needs attention. */
static void schedule(agent_system *agents, agent_state *agent)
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

static void end_step(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    WITS_ASSERT(agent->activity.step.action && !agents->scene->observing);
    scene_state *scene = agents->scene;
    activity *doing = &agent->activity;
    step ended = doing->step;
    wits_recent_note_ending(agents, agent, reason);
    while (doing->commands.count > 0)
        cancel(agents, agent, 0);
    if (reason == STOP_DONE)
        wits_acting_commit(agents, agent);
    if (reason == STOP_FAILED || reason == STOP_ERROR) {
        agents->counts.failed_steps++;
        wits_attempt_blacklist(agents, agent, &ended, message);
        wits_perception_note_failure(agents->senses, agent->id, ended.action->name, ended.argument, message);
    }
    if (reason != STOP_DONE) {
        text *ending = &(text){.memory = scene->memory};
        wits_text_add(ending, "%s%s%s", scene_name(scene, ended.action->name), message ? ": " : "",
                      message ? message : "");
        wits_history_end(agents, agent, reason, text_string(ending));
        wits_text_dispose(ending);
        agent->attempt.plan.count = 0;
    }
    wits_scene_emit(scene, (wits_event){.type = WITS_EVENT_ACTION_STOP,
                                        .agent = agent->id,
                                        .name = scene_name(scene, ended.action->name),
                                        .subject = ended.argument,
                                        .reason = stop_reason_name(reason),
                                        .message = message});
    wits_claiming_end_step(agents, agent);
    wits_string_release(scene->memory, doing->failure);
    *doing = (activity){.commands = doing->commands};
    agent->attempt.keep_step = false;
    if (ended.action->token)
        agents->teamwork.token_returned(agents->teamwork.squads, agent->id, ended.action->token);
    schedule(agents, agent);
    if (ended.action->stop.handle) {
        wits_value args[] = {wits_string(stop_reason_name(reason)), ended.argument};
        script_call call = {&ended.action->stop, agent->id, SCRIPT_WRITES, args, 2};
        script_answer answer;
        scene->scripts.call(scene->scripts.user, &call, &answer);
    }
    facts_forget_samples(agents);
}

void wits_acting_stop(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    if (agent->activity.step.action)
        end_step(agents, agent, reason, message);
}

/* An effect of a finished step that has not come true, although the step did not move the agent or took almost no time.
 * A step that did either may fairly repeat: a follower catching up, or shots at an enemy that is still standing. */
static const plan_effect *unmet_effect(agent_system *agents, const agent_state *agent, const activity *done)
{
    const action_def *action = done->step.action;
    bool quick = agents->scene->now - done->began < agent->character->think_interval;
    bool still = vec_equal(agent_body(agents, agent)->position, done->began_at);
    for (const plan_effect *effect = action->effects; effect != END_OF(action->effects, action->effect_count);
         effect++) {
        fact_type type = agents->rules->facts[effect->fact].type;
        if (type == FACT_LOCATION && still && effect->operation == PLAN_SET_ARGUMENT &&
            !wits_facts_is_at(agents, agent, effect->fact, done->step.argument))
            return effect;
        if (type == FACT_FUNCTION && quick && wits_facts_sample(agents, agent, effect->fact) != effect->amount)
            return effect;
    }
    return NULL;
}

static void watch_for_stalling(agent_system *agents, agent_state *agent, const activity *done)
{
    const plan_effect *unmet = unmet_effect(agents, agent, done);
    bool walked = unmet && unmet->operation == PLAN_SET_ARGUMENT;
    agent->attempt.stalls = unmet ? agent->attempt.stalls + 1 : 0;
    if (!unmet || agent->attempt.stalls < (walked ? STALLED_WALKS : STALLED_STEPS))
        return;
    fact_want predicted = {unmet->fact, unmet->amount, unmet->amount, done->step.argument};
    text *why = agents_sentence(agents);
    wits_text_add(why, "it succeeded %u times in a row without bringing about ", (unsigned)agent->attempt.stalls);
    wits_rules_write_want(agents->rules, agents->scene, &predicted, why);
    wits_text_add(why, "%s", walked ? ", and the agent has not moved: is the game setting its pose?" : "");
    wits_attempt_blacklist(agents, agent, &done->step, text_string(why));
    agent->attempt.stalls = 0;
}

static void succeed(agent_system *agents, agent_state *agent)
{
    activity done = agent->activity;
    end_step(agents, agent, STOP_DONE, NULL);
    watch_for_stalling(agents, agent, &done);
    if (agent->attempt.plan.count > 0 || !agent->attempt.goal)
        return;
    if (wits_attempt_is_met(agents, agent))
        wits_attempt_end(agents, agent, STOP_DONE, NULL);
    else if (!agent->attempt.must_replan)
        wits_history_end(agents, agent, STOP_DONE, "every step succeeded, but the goal is still not met");
}

static void fail_on_error(agent_system *agents, agent_state *agent)
{
    end_step(agents, agent, STOP_ERROR, text_string(&agents->scene->last_fault));
}

/* Calls a stage or `update`, and acts on what it returns. False if that ended the step. */
static bool run_callback(agent_system *agents, agent_state *agent, const callback *function, bool is_stage)
{
    scene_state *scene = agents->scene;
    activity *doing = &agent->activity;
    script_answer answer;
    bool ran = scene_call(scene, function, agent->id, SCRIPT_ACTS, &doing->step.argument, &answer);
    facts_forget_samples(agents);
    const char *said = ran ? wits_to_string(answer.first, "") : "";
    if (!ran) {
        fail_on_error(agents, agent);
    } else if (strcmp(said, "done") == 0) {
        succeed(agents, agent);
    } else if (strcmp(said, "failed") == 0) {
        end_step(agents, agent, STOP_FAILED, wits_to_string(answer.second, NULL));
    } else if (is_stage && strcmp(said, "again") == 0) {
        doing->again = true;
    } else if (answer.first.type == WITS_STRING) {
        wits_scene_report_at(scene, agent->id, function->where,
                             "action \"%s\" returned \"%s\", but may only return \"done\", \"failed\"%s or nothing",
                             scene_name(scene, doing->step.action->name), said, is_stage ? ", \"again\"" : "");
        fail_on_error(agents, agent);
    }
    return doing->step.action != NULL;
}

static bool needs_argument(const activity *doing)
{
    return !doing->committed && !doing->used_argument;
}

/* The step is not blacklisted when the goal's own subject is lost, as when a glimpse becomes a contact. */
static void end_without_argument(agent_system *agents, agent_state *agent)
{
    if (wits_value_equal(agent->activity.step.argument, agent->attempt.subject))
        end_step(agents, agent, STOP_INTERRUPTED, "the goal's subject is gone");
    else
        end_step(agents, agent, STOP_FAILED, "its argument is gone");
}

static bool ends_without_argument(agent_system *agents, agent_state *agent)
{
    if (!needs_argument(&agent->activity) || !wits_facts_is_gone(agents, agent, agent->activity.step.argument))
        return false;
    end_without_argument(agents, agent);
    return true;
}

static bool ends_for_shortfall(agent_system *agents, agent_state *agent)
{
    const char *why = agent->attempt.displaced ? wits_reservations_shortfall(agents, agent) : NULL;
    if (why)
        end_step(agents, agent, STOP_INTERRUPTED, why);
    return why != NULL;
}

/* Runs stages from the current one until one has to be waited for, or the step ends. */
static void run_stages(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    for (; doing->stage < doing->step.action->stage_count; doing->stage++) {
        doing->again = true; /* until it has run, so that an interruption before that resumes at this stage */
        if (ends_without_argument(agents, agent) || ends_for_shortfall(agents, agent))
            return;
        doing->again = false;
        if (!run_callback(agents, agent, &doing->step.action->stages[doing->stage], true))
            return;
        doing->resumed = false;
        if (doing->again || doing->failure || activity_is_waiting(doing, agents->scene->now)) {
            schedule(agents, agent);
            return;
        }
    }
    if (!ends_for_shortfall(agents, agent))
        succeed(agents, agent);
}

static const char *unmet_sentence(agent_system *agents, const step *planned, const plan_condition *unmet,
                                  const char *verb)
{
    fact_want want = want_from(unmet, planned->argument);
    text *out = agents_sentence(agents);
    wits_text_add(out, "%s ", verb);
    wits_rules_write_want(agents->rules, agents->scene, &want, out);
    wits_text_add(out, ", which does not hold now");
    return text_string(out);
}

/* Why a step cannot start after all, or NULL. */
static const char *why_cannot_start(agent_system *agents, agent_state *agent, const step *next)
{
    if (wits_facts_is_gone(agents, agent, next->argument))
        return "its argument is gone";
    const plan_condition *unmet = wits_facts_first_unmet(agents, agent, next->action->requirements, next->argument);
    if (unmet)
        return unmet_sentence(agents, next, unmet, "it requires");
    const char *cooling = wits_cooldowns_objection(agents, agent, next->action);
    if (cooling)
        return cooling;
    const char *no_token = wits_tokens_objection(agents, agent, next->action);
    if (no_token)
        return no_token;
    script_answer answer;
    if (!next->action->check.handle)
        return NULL;
    if (!scene_call(agents->scene, &next->action->check, agent->id, SCRIPT_READS, &next->argument, &answer))
        return text_string(&agents->scene->last_fault);
    return value_is_true(answer.first) ? NULL : wits_to_string(answer.second, "its check refuses");
}

static void abandon_plan(agent_system *agents, agent_state *agent, const step *next, const char *objection)
{
    text ending = {.memory = agents->scene->memory};
    wits_text_add(&ending, "%s could not start: %s", scene_name(agents->scene, next->action->name), objection);
    wits_history_end(agents, agent, STOP_INTERRUPTED, text_string(&ending));
    wits_text_dispose(&ending);
    agent->attempt.plan.count = 0;
}

/* False while the agent has to queue for the step's claim. Of agents that would wait for each other, one gives up. */
static bool has_its_turn(agent_system *agents, agent_state *agent, const step *next)
{
    static const char deadlock[] = "those that hold it are waiting too, and this agent holds what another waits for";
    if (wits_claiming_begin_step(agents, agent, next))
        return true;
    if (wits_claiming_is_deadlocked(agents, agent, next->argument)) {
        wits_attempt_blacklist(agents, agent, next, deadlock);
        abandon_plan(agents, agent, next, deadlock);
    }
    return false;
}

void wits_acting_start(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    while (!doing->step.action && agent->attempt.plan.count > 0 && !agent->attempt.must_replan) {
        step next = agent->attempt.plan.items[0];
        const char *objection = why_cannot_start(agents, agent, &next);
        if (objection) {
            abandon_plan(agents, agent, &next, objection);
            break;
        }
        if (!has_its_turn(agents, agent, &next))
            break;
        array_remove(&agent->attempt.plan, 0);
        doing->step = next;
        wits_bookmarks_resume(agents, agent);
        doing->began = agents->scene->now;
        doing->began_at = agent_body(agents, agent)->position;
        object *argument =
            next.argument.type == WITS_ID ? objects_find(&agents->scene->objects, next.argument.as.id) : NULL;
        if (argument)
            argument->was_argument = true;
        agent_slot_of(agents, agent)->last_argument = argument ? argument->id : WITS_NONE;
        set_result(agents, agent, wits_nil());
        wits_scene_emit(agents->scene, (wits_event){.type = WITS_EVENT_ACTION_START,
                                                    .agent = agent->id,
                                                    .name = scene_name(agents->scene, next.action->name),
                                                    .subject = next.argument});
        run_stages(agents, agent);
    }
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

/* What the step has waited too long for, or NULL. */
static const char *overdue(agent_system *agents, agent_state *agent)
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

void wits_acting_advance(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    if (!doing->step.action)
        return;
    facts_forget_samples(agents);
    const char *failure = doing->failure ? doing->failure : overdue(agents, agent);
    if (failure) {
        end_step(agents, agent, STOP_FAILED, failure);
    } else if (activity_is_waiting(doing, agents->scene->now)) {
        schedule(agents, agent);
    } else {
        doing->stage += !doing->again;
        doing->again = true; /* as in run_stages */
        /* The next think would notice this, but a stage that reads agent.subject would run first. */
        if (doing->stage < doing->step.action->stage_count && doing->step.action->interruptible &&
            needs_argument(doing) && wits_facts_is_gone(agents, agent, agent->attempt.subject))
            end_step(agents, agent, STOP_INTERRUPTED, "the goal's subject is gone");
        else
            run_stages(agents, agent);
    }
    if (doing->step.action)
        return;
    agent_wake(agents, agent, agents->wake_causes[WAKE_STEP_ENDED]);
    wits_reservations_review(agents, agent, false);
}

void wits_acting_lose(agent_system *agents, const object *leaving)
{
    for (uint32_t slot = 0; leaving->was_argument && slot < agents->slots.count; slot++) {
        if (agents->slots.items[slot].last_argument != leaving->id)
            continue;
        agent_state *agent = agents->slots.items[slot].agent;
        const activity *doing = &agent->activity;
        if (doing->step.action && doing->step.action->interruptible && needs_argument(doing) &&
            wits_value_equal(doing->step.argument, wits_reference(leaving->id))) {
            end_without_argument(agents, agent);
            wits_reservations_review(agents, agent, false);
            agent_wake(agents, agent, agents->wake_causes[WAKE_STEP_ENDED]);
        }
    }
}

static bool changes_fact(const action_def *action, uint32_t fact)
{
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].fact == fact)
            return true;
    return false;
}

void wits_acting_update(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    const action_def *action = doing->step.action;
    if (!action || (action->interruptible && ends_without_argument(agents, agent)) || ends_for_shortfall(agents, agent))
        return;
    for (uint32_t i = 0; i < action->keep.count; i++) {
        const plan_condition *kept = &action->keep.items[i];
        fact_want want = want_from(kept, doing->step.argument);
        if (!(doing->committed && changes_fact(action, kept->fact)) && !wits_facts_hold(agents, agent, &want)) {
            end_step(agents, agent, STOP_INTERRUPTED, unmet_sentence(agents, &doing->step, kept, "it keeps"));
            return;
        }
    }
    if (action->update.handle && run_callback(agents, agent, &action->update, false))
        schedule(agents, agent);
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

bool wits_acting_hold_post(agent_system *agents, agent_state *agent, wits_vec3 centre, double radius)
{
    const activity *doing = &agent->activity;
    if (!wits_reach_set_post(&agents->places->reach, agent->id, centre, radius))
        return false;
    if (wits_moves_is_under_way(doing) && vec_distance(doing->destination, centre) > radius) {
        note_failure(agents, agent, wits_reach_reason(REACH_OFF_POST));
        schedule(agents, agent);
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

void wits_acting_commit(agent_system *agents, agent_state *agent)
{
    WITS_ASSERT(agent->activity.step.action);
    if (agent->activity.committed)
        return;
    wits_facts_apply(agents, agent, &agent->activity.step);
    agent->activity.committed = true;
    wits_reservations_review(agents, agent, false);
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
    schedule(agents, agent);
    return WITS_OK;
}

void wits_acting_signal(agent_system *agents, agent_state *agent, const notice *heard)
{
    if (agent->activity.awaited == heard->topic) {
        end_wait_for_signal(agents, agent, wits_table_share(heard->context));
        schedule(agents, agent);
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
    schedule(agents, agent);
    if (!paused)
        agent_wake(agents, agent, agents->wake_causes[WAKE_UNPAUSED]);
}
