/* Runs a tactic, stage by stage. Every wait has a deadline, so no member can stall its squad. */
#include "core/squad/state.h"

/* The least cooldown after an error, so that a broken tactic does not flood the game with events. */
#define ERROR_COOLDOWN MICROS_PER_SECOND

static micros duration_of(const squad_system *all, const squad_state *squad, const tunable *seconds)
{
    return micros_from(tactic_number(all, squad, squad->run.def, seconds));
}

static void emit(squad_system *all, const squad_state *squad, wits_event event)
{
    const tactic_def *tactic = squad->run.def;
    wits_table *values = wits_table_new(all->scene->memory);
    wits_table_add(values, "squad", wits_reference(squad->id));
    wits_table *roles = wits_table_add_table(values, "roles");
    for (uint32_t role = 0; role < tactic->role_count; role++) {
        wits_table *list = wits_table_add_table(roles, scene_name(all->scene, tactic->roles[role].name));
        for (uint32_t i = 0; i < squad->count; i++)
            if (member_of(all, squad->members[i])->role == role + 1)
                wits_table_add(list, NULL, wits_reference(squad->members[i]));
    }
    event.agent = leader_for(all, squad, tactic);
    event.name = scene_name(all->scene, tactic->name);
    event.values = values;
    wits_scene_emit(all->scene, event);
    wits_table_release(values);
}

void wits_squad_end(squad_system *all, squad_state *squad, stop_reason reason, const char *message)
{
    const tactic_def *tactic = squad->run.def;
    if (!tactic)
        return;
    squad->last = (tactic_ending){tactic->name, reason, all->scene->now, squad->last.message};
    squad_note(all, &squad->last.message, message);
    for (uint32_t i = 0; i < squad->count; i++)
        wits_squad_close_order(all, squad, squad->members[i], ORDER_CANCELLED, "the tactic ended");
    emit(all, squad,
         (wits_event){
             .type = WITS_EVENT_TACTIC_STOP, .reason = stop_reason_name(reason), .message = squad->last.message});
    script_answer answer;
    wits_value argument = wits_string(stop_reason_name(reason));
    wits_squad_call(all, &tactic->stop, leader_for(all, squad, tactic), SCRIPT_WRITES, &argument, &answer);
    for (uint32_t i = 0; i < squad->count; i++) {
        squad_member *one = member_of(all, squad->members[i]);
        one->role = one->rank = 0;
    }
    tactic_option *option = options_find(&squad->options, tactic->name);
    micros cooldown = duration_of(all, squad, &tactic->cooldown);
    if (reason == STOP_ERROR && cooldown < ERROR_COOLDOWN)
        cooldown = ERROR_COOLDOWN;
    WITS_ASSERT(option);
    option->verdict = TACTIC_ENDED;
    option->cooldown_until = reason == STOP_RELOAD ? 0 : all->scene->now + cooldown;
    squad->run = (tactic_run){0};
}

/* Calls one of the running tactic's functions as its leader. False if that ended the tactic. */
static bool consult(squad_system *all, squad_state *squad, const callback *function, script_access access,
                    script_answer *answer)
{
    if (!wits_squad_call(all, function, leader_for(all, squad, squad->run.def), access, NULL, answer))
        wits_squad_end(all, squad, STOP_ERROR, text_string(&all->scene->last_fault));
    return squad->run.def != NULL;
}

/* Calls a stage's `start` or `finish`, and acts on its result. `again` is NULL where "again" is not allowed. False if
 * it ended the tactic. */
static bool run_hook(squad_system *all, squad_state *squad, const callback *function, bool *again)
{
    script_answer answer;
    if (!consult(all, squad, function, SCRIPT_WRITES, &answer))
        return false;
    const char *said = wits_to_string(answer.first, "");
    if (strcmp(said, "done") == 0 || strcmp(said, "failed") == 0) {
        wits_squad_end(all, squad, *said == 'd' ? STOP_DONE : STOP_FAILED, wits_to_string(answer.second, NULL));
    } else if (again && strcmp(said, "again") == 0) {
        *again = true;
    } else if (answer.first.type == WITS_STRING) {
        wits_scene_report_at(all->scene, squad->members[0], function->where,
                             "tactic \"%s\" returned \"%s\", but may only return \"done\", \"failed\"%s or nothing",
                             scene_name(all->scene, squad->run.def->name), said, again ? ", \"again\"" : "");
        wits_squad_end(all, squad, STOP_ERROR, text_string(&all->scene->last_fault));
    }
    return squad->run.def != NULL;
}

/* Orders go out as they are listed, and within a role by rank, so a later one can build on an earlier. */
static void begin_stage(squad_system *all, squad_state *squad, uint32_t index)
{
    WITS_ASSERT(index < squad->run.def->stage_count);
    const stage_def *stage = &squad->run.def->stages[index];
    squad->run.stage = index;
    squad->run.stage_since = all->scene->now;
    if (!run_hook(all, squad, &stage->start, NULL))
        return;
    for (uint32_t order = 0; order < stage->order_count; order++) {
        for (uint32_t rank = 1; rank <= WITS_MAX_SQUAD; rank++) {
            for (uint32_t i = 0; i < squad->count; i++) {
                const squad_member *one = member_of(all, squad->members[i]);
                if (one->role == stage->orders[order].role + 1 && one->rank == rank)
                    wits_squad_order(all, squad, squad->members[i], order);
            }
        }
    }
}

void wits_squad_begin(squad_system *all, squad_state *squad, const tactic_def *tactic, double priority,
                      const role_assignment *cast)
{
    WITS_ASSERT(!squad->run.def && squad->count > 0);
    squad->run = (tactic_run){.def = tactic, .priority = priority, .since = all->scene->now};
    for (uint32_t i = 0; i < squad->count; i++) {
        squad_member *one = member_of(all, squad->members[i]);
        member_clear_role(one);
        one->role = cast->role[i];
        one->rank = cast->rank[i];
    }
    emit(all, squad, (wits_event){.type = WITS_EVENT_TACTIC});
    begin_stage(all, squad, 0);
}

static void write_order_failure(const squad_system *all, wits_id agent, text *why)
{
    const agent_order *order = wits_agent_order(wits_agents_find(all->agents, agent));
    wits_scene_write_value(all->scene, wits_reference(agent), why);
    wits_text_add(why, " %s %s: %s", order_status_name(order->status), scene_name(all->scene, order->goal),
                  order->why ? order->why : "no reason given");
}

/* Checks every member's order. False, with the reason, if the tactic cannot continue. */
static bool check_orders(squad_system *all, squad_state *squad, text *why)
{
    const tactic_def *tactic = squad->run.def;
    uint32_t filled[MAX_ROLES + 1] = {0};
    for (uint32_t i = 0; i < squad->count; i++) {
        wits_id agent = squad->members[i];
        squad_member *one = member_of(all, agent);
        if (one->role && !member_knows(all, agent, tactic)) {
            wits_squad_close_order(all, squad, agent, ORDER_CANCELLED, "the agent no longer has the tactic");
            one->role = one->rank = 0;
        }
        filled[one->role]++;
        bool was_required = one->under_orders && order_def_of(squad, one)->required;
        wits_squad_follow_up(all, squad, agent);
        if (was_required && one->refusals > 0 && !one->under_orders) {
            write_order_failure(all, agent, why);
            return false;
        }
    }
    for (uint32_t role = 0; role < tactic->role_count; role++) {
        if (filled[role + 1] < tactic->roles[role].min || filled[0] == squad->count) {
            wits_text_add(why, "too few are left in the role %s", scene_name(all->scene, tactic->roles[role].name));
            return false;
        }
    }
    return true;
}

static bool is_awaited(const squad_state *squad, const squad_member *one)
{
    const order_def *order = stage_order_for(&squad->run.def->stages[squad->run.stage], one->role - 1U);
    return order && order->awaited;
}

static bool is_speaking(const squad_system *all, const squad_state *squad)
{
    for (uint32_t i = 0; i < squad->count; i++)
        if (wits_barks_has_line_from(all->barks, squad->members[i], squad->run.stage_since))
            return true;
    return false;
}

/* Whether the stage is over. If it waited for orders and none was carried out, `why` says what became of the first. */
static bool stage_is_over(squad_system *all, squad_state *squad, text *why)
{
    const stage_def *stage = &squad->run.def->stages[squad->run.stage];
    micros spent = all->scene->now - squad->run.stage_since;
    wits_id first = WITS_NONE;
    bool any_done = false;
    for (uint32_t i = 0; i < squad->count; i++) {
        const squad_member *one = member_of(all, squad->members[i]);
        if (!is_awaited(squad, one))
            continue;
        bool was_open = one->under_orders;
        if (was_open && spent < duration_of(all, squad, &stage->timeout))
            return false;
        wits_squad_close_order(all, squad, squad->members[i], ORDER_FAILED, "the stage timed out");
        if (was_open && order_def_of(squad, one)->required) {
            write_order_failure(all, squad->members[i], why);
            return true;
        }
        first = first ? first : squad->members[i];
        any_done |= one->has_done;
    }
    if (first && !any_done)
        write_order_failure(all, first, why);
    if (why->length == 0 && stage->waits_for_line && spent < duration_of(all, squad, &stage->timeout) &&
        is_speaking(all, squad))
        return false;
    return why->length > 0 || spent >= duration_of(all, squad, &stage->lasts);
}

static void next_stage(squad_system *all, squad_state *squad)
{
    bool again = false;
    if (!run_hook(all, squad, &squad->run.def->stages[squad->run.stage].finish, &again))
        return;
    if (again || squad->run.stage + 1 < squad->run.def->stage_count)
        begin_stage(all, squad, squad->run.stage + !again);
    else
        wits_squad_end(all, squad, STOP_DONE, NULL);
}

static bool is_kept(squad_system *all, squad_state *squad)
{
    const callback *keep = &squad->run.def->keep;
    script_answer answer;
    if (keep->handle && consult(all, squad, keep, SCRIPT_READS, &answer) && !value_is_true(answer.first))
        wits_squad_end(all, squad, STOP_INTERRUPTED, wits_to_string(answer.second, "its `keep` no longer holds"));
    return squad->run.def != NULL;
}

void wits_squad_run(squad_system *all, squad_state *squad)
{
    if (!squad->run.def || !is_kept(all, squad))
        return;
    text why = {.memory = all->scene->memory};
    micros timeout = duration_of(all, squad, &squad->run.def->timeout);
    if (all->scene->now - squad->run.since >= timeout)
        wits_text_add(&why, "it timed out after %g s", seconds_from(timeout));
    else if (check_orders(all, squad, &why) && stage_is_over(all, squad, &why) && why.length == 0)
        next_stage(all, squad);
    if (why.length > 0 || why.failed)
        wits_squad_end(all, squad, STOP_FAILED, text_string(&why));
    wits_text_dispose(&why);
}
