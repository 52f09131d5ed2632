/* An agent's action cooldowns, bookmarks in interrupted actions, and latest signals. */
#include "core/agent/recent.h"

#include "core/base/document.h"

enum {
    MAX_KEPT_SIGNALS = 16 /* of one agent */
};

/* ---- Cooldowns ---- */

static action_cooldown *find_cooldown(const agent_state *agent, symbol action)
{
    for (uint32_t i = 0; i < agent->recent.cooldowns.count; i++)
        if (agent->recent.cooldowns.items[i].action == action)
            return &agent->recent.cooldowns.items[i];
    return NULL;
}

/* It uses the present length, so a reload or a change of tuning applies to a cooldown that is running. */
static micros time_left(const agent_system *agents, const agent_state *agent, const action_cooldown *cooling)
{
    const action_def *action = wits_rules_action(agent->character, cooling->action);
    micros length = action ? agent_duration(agents, agent, &action->cooldown) : 0;
    return length >= MICROS_FOREVER ? length : cooling->since + length - agents->scene->now;
}

static void start_cooldown(agent_system *agents, agent_state *agent, const action_def *action)
{
    micros length = agent_duration(agents, agent, &action->cooldown);
    action_cooldown started = {action->name, length > 0, agents->scene->now, length};
    action_cooldown *earlier = find_cooldown(agent, action->name);
    if (earlier)
        *earlier = started;
    else if (length > 0)
        (void)array_push(agents->scene->memory, &agent->recent.cooldowns, started);
}

const char *wits_cooldowns_objection(agent_system *agents, const agent_state *agent, const action_def *action)
{
    const action_cooldown *cooling = find_cooldown(agent, action->name);
    micros left = cooling ? time_left(agents, agent, cooling) : 0;
    if (left <= 0)
        return NULL;
    text *why = agents_sentence(agents);
    if (left >= MICROS_FOREVER)
        wits_text_add(why, "its cooldown never ends");
    else
        wits_text_add(why, "its cooldown has %.2f s left", seconds_from(left));
    return text_string(why);
}

void wits_cooldowns_expire(agent_system *agents, agent_state *agent)
{
    for (uint32_t i = agent->recent.cooldowns.count; i-- > 0;) {
        action_cooldown *cooling = &agent->recent.cooldowns.items[i];
        bool is_running = time_left(agents, agent, cooling) > 0;
        if (cooling->was_running && !is_running) {
            agent->attempt.stale = true;
            agent->woken_by = agent->woken_by ? agent->woken_by : agents->wake_causes[WAKE_COOLDOWN];
        }
        cooling->was_running = is_running;
        if (!is_running && agents->scene->now - cooling->since >= cooling->first_length)
            array_remove(&agent->recent.cooldowns, i);
    }
}

void wits_cooldowns_schedule(agent_system *agents, const agent_state *agent)
{
    agent_slot *slot = agent_slot_of(agents, agent);
    for (uint32_t i = 0; i < agent->recent.cooldowns.count; i++) {
        micros left = time_left(agents, agent, &agent->recent.cooldowns.items[i]);
        if (left > 0 && agents->scene->now + left < slot->think_at)
            slot->think_at = agents->scene->now + left;
    }
}

void wits_cooldowns_describe(const agent_system *agents, const agent_state *agent, wits_table *out)
{
    wits_table *table = wits_table_add_table(out, "cooldowns");
    for (uint32_t i = 0; i < agent->recent.cooldowns.count; i++) {
        const action_cooldown *cooling = &agent->recent.cooldowns.items[i];
        micros left = time_left(agents, agent, cooling);
        if (left > 0)
            wits_table_add(table, scene_name(agents->scene, cooling->action),
                           wits_number(left >= MICROS_FOREVER ? INFINITY : seconds_from(left)));
    }
}

/* ---- Bookmarks ---- */

/* A step without an argument may depend on the goal's subject. */
static wits_value topic_of_step(const agent_state *agent)
{
    const step *running = &agent->activity.step;
    return running->action->argument ? running->argument : agent->attempt.subject;
}

/* Removes the action's bookmark, and returns it. Without one, the result has no action. */
static bookmark take_bookmark(agent_state *agent, symbol action)
{
    for (uint32_t i = 0; i < agent->recent.bookmarks.count; i++) {
        bookmark found = agent->recent.bookmarks.items[i];
        if (found.action == action) {
            array_remove(&agent->recent.bookmarks, i);
            return found;
        }
    }
    return (bookmark){0};
}

static bool can_resume(const agent_system *agents, const agent_state *agent, const bookmark *mark)
{
    const action_def *action = wits_rules_action(agent->character, mark->action);
    return action && action->stage_count == mark->stage_count && mark->stage <= mark->stage_count &&
           agents->scene->now - mark->since < agent_duration(agents, agent, &action->resume);
}

void wits_bookmarks_resume(const agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    bookmark mark = take_bookmark(agent, doing->step.action->name);
    doing->resumed =
        mark.action && can_resume(agents, agent, &mark) && wits_value_equal(mark.about, topic_of_step(agent));
    doing->stage = doing->resumed ? mark.stage : 0;
}

void wits_bookmarks_describe(const agent_system *agents, const agent_state *agent, wits_table *out)
{
    wits_table *table = wits_table_add_table(out, "resumable");
    for (uint32_t i = 0; i < agent->recent.bookmarks.count; i++) {
        const bookmark *mark = &agent->recent.bookmarks.items[i];
        if (can_resume(agents, agent, mark))
            wits_table_add(table, scene_name(agents->scene, mark->action), wits_integer(mark->stage + 1));
    }
}

/* A step that has committed has had its effects, so it is over. */
void wits_recent_note_ending(agent_system *agents, agent_state *agent, stop_reason reason)
{
    const activity *doing = &agent->activity;
    const action_def *action = doing->step.action;
    if (reason != STOP_INTERRUPTED || doing->committed || agent_duration(agents, agent, &action->resume) == 0) {
        start_cooldown(agents, agent, action);
        return;
    }
    bool stage_is_over = !activity_is_waiting(doing, agent_clock(agents, agent)) && !doing->again && !doing->failure;
    bookmark mark = {action->name, doing->stage + stage_is_over, action->stage_count, agents->scene->now,
                     topic_of_step(agent)};
    (void)array_push(agents->scene->memory, &agent->recent.bookmarks, mark);
}

/* ---- Signals ---- */

bool wits_signals_take(const agent_system *agents, agent_state *agent, symbol name, micros max_age, wits_table **values)
{
    for (uint32_t i = 0; i < agent->recent.signals.count; i++) {
        kept_signal found = agent->recent.signals.items[i];
        if (found.name != name)
            continue;
        array_remove(&agent->recent.signals, i);
        if (agents->scene->now - found.arrived > max_age) {
            wits_table_release(found.values);
            return false;
        }
        *values = found.values;
        return true;
    }
    return false;
}

static void forget_signal(const agent_system *agents, agent_state *agent, symbol name)
{
    wits_table *values = NULL;
    wits_signals_take(agents, agent, name, MICROS_FOREVER, &values);
    wits_table_release(values);
}

void wits_signals_keep(agent_system *agents, agent_state *agent, symbol name, const wits_table *values)
{
    forget_signal(agents, agent, name);
    if (agent->recent.signals.count == MAX_KEPT_SIGNALS)
        forget_signal(agents, agent, agent->recent.signals.items[0].name);
    if (array_reserve(agents->scene->memory, &agent->recent.signals, agent->recent.signals.count + 1))
        agent->recent.signals.items[agent->recent.signals.count++] =
            (kept_signal){name, agents->scene->now, wits_table_share(values)};
}

/* ---- All three ---- */

void wits_recent_dispose(heap *memory, agent_state *agent)
{
    for (uint32_t i = 0; i < agent->recent.signals.count; i++)
        wits_table_release(agent->recent.signals.items[i].values);
    array_free(memory, &agent->recent.cooldowns);
    array_free(memory, &agent->recent.bookmarks);
    array_free(memory, &agent->recent.signals);
}

static void serialize_cooldown(archive *io, action_cooldown *cooling)
{
    wits_serialize_required_name(io, 1, &cooling->action);
    wits_serialize_bool(io, 2, &cooling->was_running);
    wits_serialize_time(io, 3, &cooling->since);
    wits_serialize_time(io, 4, &cooling->first_length);
}

static void serialize_bookmark(archive *io, bookmark *mark)
{
    wits_serialize_required_name(io, 1, &mark->action);
    wits_serialize_u32(io, 2, &mark->stage);
    wits_serialize_u32(io, 3, &mark->stage_count);
    wits_serialize_time(io, 4, &mark->since);
    wits_serialize_reference(io, 5, &mark->about);
}

static void serialize_signal(archive *io, kept_signal *kept)
{
    wits_serialize_required_name(io, 1, &kept->name);
    wits_serialize_time(io, 2, &kept->arrived);
    wits_serialize_share(io, 3, &kept->values);
}

void wits_serialize_recent(archive *io, unsigned field, agent_state *agent)
{
    recent_past *recent = &agent->recent;
    if (!wits_serialize_record(io, field, recent->cooldowns.count || recent->bookmarks.count || recent->signals.count))
        return;
    SERIALIZE_EACH(io, 1, &recent->cooldowns, UINT32_MAX, serialize_cooldown);
    SERIALIZE_EACH(io, 2, &recent->bookmarks, UINT32_MAX, serialize_bookmark);
    SERIALIZE_EACH(io, 3, &recent->signals, MAX_KEPT_SIGNALS, serialize_signal);
    wits_serialize_end(io);
}
