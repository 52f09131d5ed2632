/* Acting: running the steps of a plan, stage by stage. */
#include "core/agent/acting.h"

#include "core/agent/claiming.h"
#include "core/agent/commands.h"
#include "core/agent/facts.h"
#include "core/agent/goal_attempt.h"
#include "core/agent/history.h"
#include "core/agent/orders.h"
#include "core/agent/recent.h"
#include "core/agent/reservations.h"

/* How many steps in a row may succeed without their effect before the last is blacklisted. A walk that did not move the
 * agent is unlikely to do better, but a quick step may be making slow progress on its function fact. */
enum {
    STALLED_WALKS = 3,
    STALLED_STEPS = 10
};

static void end_step(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    WITS_ASSERT(agent->activity.step.action && !agents->scene->observing);
    scene_state *scene = agents->scene;
    activity *doing = &agent->activity;
    step ended = doing->step;
    wits_recent_note_ending(agents, agent, reason);
    wits_commands_cancel_all(agents, agent);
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
    wits_commands_schedule(agents, agent);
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
        wits_history_end(agents, agent, STOP_DONE,
                         tunable_is(&agent->attempt.goal->def->batch, 0)
                             ? "every step succeeded, but the goal is still not met"
                             : "the batch is done");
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
            wits_commands_schedule(agents, agent);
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
    if (!next->action->check.handle && !next->action->check.when)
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
        wits_value_release(agents->scene->memory, &agent->result);
        agent->result = wits_nil();
        wits_scene_emit(agents->scene, (wits_event){.type = WITS_EVENT_ACTION_START,
                                                    .agent = agent->id,
                                                    .name = scene_name(agents->scene, next.action->name),
                                                    .subject = next.argument});
        run_stages(agents, agent);
    }
}

void wits_acting_advance(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    if (!doing->step.action)
        return;
    facts_forget_samples(agents);
    if (doing->followed)
        wits_commands_follow(agents, agent);
    const char *failure = doing->failure ? doing->failure : wits_commands_overdue(agents, agent);
    if (failure) {
        end_step(agents, agent, STOP_FAILED, failure);
    } else if (activity_is_waiting(doing, agents->scene->now)) {
        wits_commands_schedule(agents, agent);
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
        wits_commands_schedule(agents, agent);
    if (doing->followed)
        wits_commands_follow(agents, agent);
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
