/* Acting: running the steps of a plan, stage by stage, through commands to the game. */
#include "core/agent/acting.h"

#include "core/agent/attempt.h"
#include "core/agent/facts.h"
#include "core/agent/history.h"
#include "core/agent/tokens.h"
#include "core/places/uses.h"

/* A move does not time out while the agent covers this much ground in each timeout. */
#define PROGRESS_METRES 1.0

/* Steps in a row that may succeed in vain before the last is barred. A walk that got him nowhere will not do better
 * soon, but a quick step may be chipping away at its function fact. */
enum {
    STALLED_WALKS = 3,
    STALLED_STEPS = 10
};

static void cancel(agents *minds, agent_state *mind, uint32_t index)
{
    wits_id id = mind->activity.commands.items[index].id;
    wits_scene_emit(minds->stage, (wits_event){.type = WITS_EVENT_CANCEL, .agent = mind->id, .command = id});
    array_remove(&mind->activity.commands, index);
}

static bool is_waiting(const agents *minds, const activity *doing)
{
    return doing->commands.count > 0 || doing->awaited || doing->resume_at > minds->stage->now;
}

/* Sets when the agent's action next needs attention. */
static void schedule(agents *minds, agent_state *mind)
{
    const activity *doing = &mind->activity;
    micros next = doing->awaited ? doing->awaited_until : MICROS_FOREVER;
    if (doing->resume_at > minds->stage->now && doing->resume_at < next)
        next = doing->resume_at;
    for (uint32_t i = 0; i < doing->commands.count; i++)
        if (doing->commands.items[i].deadline < next)
            next = doing->commands.items[i].deadline;
    if (doing->failure || !is_waiting(minds, doing))
        next = 0;
    agent_slot_of(minds, mind)->act_at = doing->step.action ? next : MICROS_FOREVER;
}

static void set_result(agents *minds, agent_state *mind, wits_value owned)
{
    wits_value_release(minds->stage->memory, &mind->result);
    mind->result = owned;
}

static void end_step(agents *minds, agent_state *mind, stop_reason reason, const char *message)
{
    scene *stage = minds->stage;
    activity *doing = &mind->activity;
    step ended = doing->step;
    while (doing->commands.count > 0)
        cancel(minds, mind, 0);
    if (reason == STOP_DONE)
        wits_acting_commit(minds, mind);
    if (reason == STOP_FAILED || reason == STOP_ERROR) {
        minds->counts.failed_steps++;
        wits_attempt_bar(minds, mind, &ended, message);
        wits_perception_note_failure(minds->senses, mind->id, ended.action->name, ended.argument, message);
    }
    if (reason != STOP_DONE) {
        text *ending = &(text){.memory = stage->memory};
        wits_text_add(ending, "%s%s%s", scene_name(stage, ended.action->name), message ? ": " : "",
                      message ? message : "");
        wits_history_end(minds, mind, reason, text_string(ending));
        wits_text_dispose(ending);
        mind->attempt.plan.count = 0;
    }
    wits_scene_emit(stage, (wits_event){.type = WITS_EVENT_ACTION_STOP,
                                        .agent = mind->id,
                                        .name = scene_name(stage, ended.action->name),
                                        .subject = ended.argument,
                                        .reason = stop_reason_name(reason),
                                        .message = message});
    wits_string_release(stage->memory, doing->failure);
    *doing = (activity){.commands = doing->commands};
    mind->attempt.keep_step = false;
    if (ended.action->token)
        minds->teamwork.token_returned(minds->teamwork.user, mind->id, ended.action->token);
    schedule(minds, mind);
    if (ended.action->stop.handle) {
        wits_value args[] = {wits_string(stop_reason_name(reason)), ended.argument};
        script_call call = {&ended.action->stop, mind->id, SCRIPT_WRITES, args, 2};
        script_answer answer;
        stage->scripts.call(stage->scripts.user, &call, &answer);
    }
    facts_forget_samples(minds);
}

void wits_acting_stop(agents *minds, agent_state *mind, stop_reason reason, const char *message)
{
    if (mind->activity.step.action)
        end_step(minds, mind, reason, message);
}

/* A prediction of a finished step that has not come true, though the step went nowhere or took no time to speak of. One
 * that did either is fair to repeat: a follower catching up, say, or shots at an enemy who is still standing. */
static const plan_effect *vain_effect(agents *minds, const agent_state *mind, const activity *done)
{
    const action_def *action = done->step.action;
    bool quick = minds->stage->now - done->began < mind->character->beat;
    bool still = vec_equal(agent_body(minds, mind)->position, done->began_at);
    for (const plan_effect *effect = action->effects; effect != END_OF(action->effects, action->effect_count);
         effect++) {
        fact_type type = minds->rules->facts[effect->fact].type;
        if (type == FACT_LOCATION && still && effect->operation == PLAN_SET_ARGUMENT &&
            !wits_facts_is_at(minds, mind, effect->fact, done->step.argument))
            return effect;
        if (type == FACT_FUNCTION && quick && wits_facts_sample(minds, mind, effect->fact) != effect->amount)
            return effect;
    }
    return NULL;
}

static void watch_for_stalling(agents *minds, agent_state *mind, const activity *done)
{
    const plan_effect *vain = vain_effect(minds, mind, done);
    bool walked = vain && vain->operation == PLAN_SET_ARGUMENT;
    mind->attempt.stalls = vain ? mind->attempt.stalls + 1 : 0;
    if (!vain || mind->attempt.stalls < (walked ? STALLED_WALKS : STALLED_STEPS))
        return;
    fact_want predicted = {vain->fact, vain->amount, vain->amount, done->step.argument};
    text *why = agents_sentence(minds);
    wits_text_add(why, "it succeeded %u times in a row without bringing about ", (unsigned)mind->attempt.stalls);
    wits_rules_write_want(minds->rules, minds->stage, &predicted, why);
    wits_text_add(why, "%s", walked ? ", and he has not moved: is the game setting his pose?" : "");
    wits_attempt_bar(minds, mind, &done->step, text_string(why));
    mind->attempt.stalls = 0;
}

static void succeed(agents *minds, agent_state *mind)
{
    activity done = mind->activity;
    end_step(minds, mind, STOP_DONE, NULL);
    watch_for_stalling(minds, mind, &done);
    if (mind->attempt.plan.count > 0 || !mind->attempt.goal)
        return;
    if (wits_attempt_is_met(minds, mind))
        wits_attempt_end(minds, mind, STOP_DONE, NULL);
    else if (!mind->attempt.remake)
        wits_history_end(minds, mind, STOP_DONE, "every step succeeded, but the goal is still not met");
}

static void fail_on_error(agents *minds, agent_state *mind)
{
    end_step(minds, mind, STOP_ERROR, text_string(&minds->stage->last_fault));
}

/* Calls a stage or `update`, and acts on what it returns. False if that ended the step. */
static bool run_callback(agents *minds, agent_state *mind, const callback *function, bool is_stage)
{
    scene *stage = minds->stage;
    activity *doing = &mind->activity;
    script_answer answer;
    bool ran = scene_call(stage, function, mind->id, SCRIPT_ACTS, &doing->step.argument, &answer);
    facts_forget_samples(minds);
    const char *said = ran ? wits_to_string(answer.first, "") : "";
    if (!ran) {
        fail_on_error(minds, mind);
    } else if (strcmp(said, "done") == 0) {
        succeed(minds, mind);
    } else if (strcmp(said, "failed") == 0) {
        end_step(minds, mind, STOP_FAILED, wits_to_string(answer.second, NULL));
    } else if (is_stage && strcmp(said, "again") == 0) {
        doing->again = true;
    } else if (answer.first.type == WITS_STRING) {
        wits_scene_report_at(stage, mind->id, function->where,
                             "action \"%s\" returned \"%s\", but may only return \"done\", \"failed\"%s or nothing",
                             scene_name(stage, doing->step.action->name), said, is_stage ? ", \"again\"" : "");
        fail_on_error(minds, mind);
    }
    return doing->step.action != NULL;
}

static bool needs_argument(const activity *doing)
{
    return !doing->committed && !doing->used_argument;
}

/* Losing the goal's own subject is no fault of the step's: a glimpse has become a contact, say. */
static void end_without_argument(agents *minds, agent_state *mind)
{
    if (wits_value_equal(mind->activity.step.argument, mind->attempt.subject))
        end_step(minds, mind, STOP_INTERRUPTED, "the goal's subject is gone");
    else
        end_step(minds, mind, STOP_FAILED, "its argument is gone");
}

static bool ends_without_argument(agents *minds, agent_state *mind)
{
    if (!needs_argument(&mind->activity) || !wits_facts_is_gone(minds, mind, mind->activity.step.argument))
        return false;
    end_without_argument(minds, mind);
    return true;
}

/* Runs stages from the current one until one has to be waited for, or the step ends. */
static void run_stages(agents *minds, agent_state *mind)
{
    activity *doing = &mind->activity;
    for (; doing->stage < doing->step.action->stage_count; doing->stage++) {
        doing->again = false;
        if (ends_without_argument(minds, mind) ||
            !run_callback(minds, mind, &doing->step.action->stages[doing->stage], true))
            return;
        if (doing->again || doing->failure || is_waiting(minds, doing)) {
            schedule(minds, mind);
            return;
        }
    }
    succeed(minds, mind);
}

static const char *unmet_sentence(agents *minds, const step *planned, const plan_condition *unmet, const char *verb)
{
    fact_want want = want_from(unmet, planned->argument);
    text *out = agents_sentence(minds);
    wits_text_add(out, "%s ", verb);
    wits_rules_write_want(minds->rules, minds->stage, &want, out);
    wits_text_add(out, ", which does not hold now");
    return text_string(out);
}

/* Why a step cannot start after all, or NULL. */
static const char *objection_to(agents *minds, agent_state *mind, const step *next)
{
    if (wits_facts_is_gone(minds, mind, next->argument))
        return "its argument is gone";
    const plan_condition *unmet = wits_facts_first_unmet(minds, mind, next->action->requirements, next->argument);
    if (unmet)
        return unmet_sentence(minds, next, unmet, "it requires");
    const char *no_token = wits_tokens_objection(minds, mind, next->action);
    if (no_token)
        return no_token;
    script_answer answer;
    if (!next->action->check.handle)
        return NULL;
    if (!scene_call(minds->stage, &next->action->check, mind->id, SCRIPT_READS, &next->argument, &answer))
        return text_string(&minds->stage->last_fault);
    return value_is_true(answer.first) ? NULL : wits_to_string(answer.second, "its check refuses");
}

static void abandon_plan(agents *minds, agent_state *mind, const step *next, const char *objection)
{
    text ending = {.memory = minds->stage->memory};
    wits_text_add(&ending, "%s could not start: %s", scene_name(minds->stage, next->action->name), objection);
    wits_history_end(minds, mind, STOP_INTERRUPTED, text_string(&ending));
    wits_text_dispose(&ending);
    mind->attempt.plan.count = 0;
}

void wits_acting_start(agents *minds, agent_state *mind)
{
    activity *doing = &mind->activity;
    while (!doing->step.action && mind->attempt.plan.count > 0 && !mind->attempt.remake) {
        step next = mind->attempt.plan.items[0];
        const char *objection = objection_to(minds, mind, &next);
        if (objection) {
            abandon_plan(minds, mind, &next, objection);
            break;
        }
        array_remove(&mind->attempt.plan, 0);
        doing->step = next;
        doing->began = minds->stage->now;
        doing->began_at = agent_body(minds, mind)->position;
        object *argument =
            next.argument.type == WITS_ID ? objects_find(&minds->stage->objects, next.argument.as.id) : NULL;
        if (argument)
            argument->was_argument = true;
        agent_slot_of(minds, mind)->last_argument = argument ? argument->id : WITS_NONE;
        set_result(minds, mind, wits_nil());
        wits_scene_emit(minds->stage, (wits_event){.type = WITS_EVENT_ACTION_START,
                                                   .agent = mind->id,
                                                   .name = scene_name(minds->stage, next.action->name),
                                                   .subject = next.argument});
        run_stages(minds, mind);
    }
}

static void note_failure(agents *minds, agent_state *mind, const char *why)
{
    if (!mind->activity.failure)
        mind->activity.failure = wits_string_copy(minds->stage->memory, why);
}

/* What the step has waited too long for, or NULL. */
static const char *overdue(agents *minds, agent_state *mind)
{
    activity *doing = &mind->activity;
    micros now = minds->stage->now;
    wits_vec3 position = agent_body(minds, mind)->position;
    text *why = agents_sentence(minds);
    for (uint32_t i = 0; i < doing->commands.count; i++) {
        command *given = &doing->commands.items[i];
        if (given->deadline > now)
            continue;
        if (given->type != WITS_EVENT_MOVE || vec_distance(position, doing->progress) < PROGRESS_METRES) {
            wits_text_add(why, "timed out: the game did not answer its %s command within %g s",
                          command_name(given->type), seconds_from(doing->step.action->timeout));
            return text_string(why);
        }
        doing->progress = position;
        given->deadline = now + doing->step.action->timeout;
    }
    if (!doing->awaited || doing->awaited_until > now)
        return NULL;
    wits_text_add(why, "timed out: the signal \"%s\" did not come", scene_name(minds->stage, doing->awaited));
    return text_string(why);
}

void wits_acting_advance(agents *minds, agent_state *mind)
{
    activity *doing = &mind->activity;
    if (!doing->step.action)
        return;
    facts_forget_samples(minds);
    const char *failure = doing->failure ? doing->failure : overdue(minds, mind);
    if (failure) {
        end_step(minds, mind, STOP_FAILED, failure);
    } else if (is_waiting(minds, doing)) {
        schedule(minds, mind);
    } else {
        doing->stage += !doing->again;
        /* His next think would find this out, but a stage that reads agent.subject comes first. */
        if (doing->stage < doing->step.action->stage_count && doing->step.action->interruptible &&
            needs_argument(doing) && wits_facts_is_gone(minds, mind, mind->attempt.subject))
            end_step(minds, mind, STOP_INTERRUPTED, "the goal's subject is gone");
        else
            run_stages(minds, mind);
    }
    if (!doing->step.action)
        agent_wake(minds, mind, minds->wake_causes[WAKE_STEP_ENDED]);
}

void wits_acting_lose(agents *minds, const object *leaving)
{
    for (uint32_t slot = 0; leaving->was_argument && slot < minds->slots.count; slot++) {
        if (minds->slots.items[slot].last_argument != leaving->id)
            continue;
        agent_state *mind = minds->slots.items[slot].mind;
        const activity *doing = &mind->activity;
        if (doing->step.action && doing->step.action->interruptible && needs_argument(doing) &&
            wits_value_equal(doing->step.argument, wits_reference(leaving->id))) {
            end_without_argument(minds, mind);
            agent_wake(minds, mind, minds->wake_causes[WAKE_STEP_ENDED]);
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

void wits_acting_tend(agents *minds, agent_state *mind)
{
    activity *doing = &mind->activity;
    const action_def *action = doing->step.action;
    if (!action || (action->interruptible && ends_without_argument(minds, mind)))
        return;
    for (uint32_t i = 0; i < action->keep.count; i++) {
        const plan_condition *kept = &action->keep.items[i];
        fact_want want = want_from(kept, doing->step.argument);
        if (!(doing->committed && changes_fact(action, kept->fact)) && !wits_facts_hold(minds, mind, &want)) {
            end_step(minds, mind, STOP_INTERRUPTED, unmet_sentence(minds, &doing->step, kept, "it keeps"));
            return;
        }
    }
    if (action->update.handle && run_callback(minds, mind, &action->update, false))
        schedule(minds, mind);
}

wits_status wits_acting_command(agents *minds, agent_state *mind, wits_event order)
{
    activity *doing = &mind->activity;
    for (uint32_t i = doing->commands.count; order.type == WITS_EVENT_MOVE && i-- > 0;)
        if (doing->commands.items[i].type == WITS_EVENT_MOVE)
            cancel(minds, mind, i);
    if (doing->commands.count == MAX_COMMANDS)
        return WITS_LIMIT;
    order.agent = mind->id;
    order.command = id_make(ID_COMMAND, ++agent_slot_of(minds, mind)->command_serial, id_slot(mind->id));
    if (!array_reserve(minds->stage->memory, &doing->commands, doing->commands.count + 1) ||
        !wits_scene_emit(minds->stage, order))
        return WITS_OUT_OF_MEMORY;
    doing->commands.items[doing->commands.count++] =
        (command){order.command, order.type, minds->stage->now + doing->step.action->timeout, order.object};
    doing->used_argument |=
        order.type == WITS_EVENT_USE && wits_value_equal(wits_reference(order.object), doing->step.argument);
    if (order.type == WITS_EVENT_MOVE)
        doing->progress = agent_body(minds, mind)->position;
    return WITS_OK;
}

void wits_acting_wait(agents *minds, agent_state *mind, micros duration)
{
    if (mind->activity.resume_at < minds->stage->now + duration)
        mind->activity.resume_at = minds->stage->now + duration;
}

void wits_acting_await(agents *minds, agent_state *mind, symbol signal, micros timeout)
{
    mind->activity.awaited = signal;
    mind->activity.awaited_until = minds->stage->now + timeout;
}

void wits_acting_commit(agents *minds, agent_state *mind)
{
    if (!mind->activity.committed)
        wits_facts_apply(minds, mind, &mind->activity.step);
    mind->activity.committed = true;
}

wits_status wits_acting_finish(agents *minds, wits_id finished, bool succeeded, wits_value result)
{
    agent_state *mind = id_slot(finished) < minds->slots.count ? minds->slots.items[id_slot(finished)].mind : NULL;
    uint32_t index = 0;
    while (mind && index < mind->activity.commands.count && mind->activity.commands.items[index].id != finished)
        index++;
    if (!mind || index == mind->activity.commands.count)
        return WITS_STALE_ID;
    wits_value owned;
    wits_status status =
        wits_value_copy(minds->stage->memory, result.type == WITS_NIL ? wits_boolean(succeeded) : result, &owned);
    if (status != WITS_OK)
        return status;
    if (!succeeded) {
        static const char *const failures[] = {
            [WITS_EVENT_MOVE] = "the game said that its move command failed",
            [WITS_EVENT_ANIMATE] = "the game said that its animate command failed",
            [WITS_EVENT_USE] = "the game said that its use command failed",
        };
        note_failure(minds, mind, wits_to_string(result, failures[mind->activity.commands.items[index].type]));
        if (!mind->activity.failure) {
            wits_value_release(minds->stage->memory, &owned);
            return WITS_OUT_OF_MEMORY;
        }
    }
    const command *given = &mind->activity.commands.items[index];
    if (succeeded && given->type == WITS_EVENT_USE && !wits_uses_note(minds->spots, given->object)) {
        wits_value_release(minds->stage->memory, &owned);
        return WITS_OUT_OF_MEMORY;
    }
    set_result(minds, mind, owned);
    array_remove(&mind->activity.commands, index);
    schedule(minds, mind);
    return WITS_OK;
}

void wits_acting_signal(agents *minds, agent_state *mind, symbol signal, const wits_table *values)
{
    if (mind->activity.awaited != signal)
        return;
    mind->activity.awaited = 0;
    set_result(minds, mind, values ? wits_nested(wits_table_share(values)) : wits_boolean(true));
    schedule(minds, mind);
}
