/* Explaining a squad, from what its decisions recorded, and from the functions that they had no need to call. */
#include "core/squad/squads.h"

#include "core/agent/inspection.h"

static const struct {
    const char *name, *words;
} verdicts[] = {
    [TACTIC_RUNNING] = {"running", "it is running"},
    [TACTIC_ENDED] = {"ended", "it has just ended"},
    [TACTIC_COOLDOWN] = {"cooldown", "it is cooling down"},
    [TACTIC_TOO_FEW] = {"too_few", "too few members know it"},
    [TACTIC_IRRELEVANT] = {"irrelevant", "it is irrelevant"},
    [TACTIC_OUTRANKED] = {"outranked", "it does not outrank the running tactic"},
    [TACTIC_UNMANNED] = {"unmanned", "its roles cannot be filled"},
    [TACTIC_ERROR] = {"error", "its script failed"},
    [TACTIC_COMMITTED] = {"committed", "the squad is still committed to the running tactic"},
};

static void describe_order(const squad_system *all, const agent_order *order, wits_table *out, text *words)
{
    const char *goal = scene_name(all->scene, order->goal);
    wits_table_add(out, "name", wits_string(goal));
    wits_table_add(out, "subject", order->subject);
    wits_table_add(out, "status", wits_string(order_status_name(order->status)));
    wits_table_add(out, "reason", value_from_string(order->why));
    wits_text_add(words, ", ordered to %s", goal);
    if (order->subject.type != WITS_NIL) {
        wits_text_add(words, "(");
        wits_scene_write_value(all->scene, order->subject, words);
        wits_text_add(words, ")");
    }
    wits_text_add(words, ": %s", order_status_name(order->status));
    if (order->why)
        wits_text_add(words, " (%s)", order->why);
}

static void describe_members(const squad_system *all, const squad_state *squad, wits_table *list, text *words)
{
    const tactic_run *run = &squad->run;
    for (uint32_t i = 0; i < squad->count; i++) {
        const squad_member *one = member_of(all, squad->members[i]);
        const agent_order *order = wits_agent_order(wits_agents_find(all->agents, squad->members[i]));
        const char *role = run->def && one->role ? scene_name(all->scene, run->def->roles[one->role - 1].name) : NULL;
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "agent", wits_reference(squad->members[i]));
        wits_table_add(row, "role", value_from_string(role));
        wits_text_add(words, "\n  member ");
        wits_scene_write_value(all->scene, wits_reference(squad->members[i]), words);
        if (role)
            wits_text_add(words, " as %s", role);
        for (uint32_t each = 0; run->def && each < run->def->role_count; each++)
            if (member_declines(all, squad->members[i], run->def, each))
                wits_text_add(words, ", never as %s (`without`)", scene_name(all->scene, run->def->roles[each].name));
        if (role && order->goal && order->since >= squad->run.since)
            describe_order(all, order, wits_table_add_table(row, "order"), words);
        if (role && !one->under_orders && one->refusals >= MAX_ORDER_REFUSALS)
            wits_text_add(
                words, "; it is not given again, being impossible or having been refused or failed %d times in a row",
                MAX_ORDER_REFUSALS);
    }
}

static void describe_option(const squad_system *all, const tactic_def *tactic, const tactic_option *option,
                            wits_table *list, text *words)
{
    wits_table *row = wits_table_add_table(list, NULL);
    wits_table_add(row, "name", wits_string(scene_name(all->scene, tactic->name)));
    wits_table_add(row, "priority", wits_number(option->priority));
    wits_table_add(row, "verdict", wits_string(verdicts[option->verdict].name));
    wits_table_add(row, "reason", value_from_string(option->why));
    wits_describe_source(all->scene, tactic->where, row);
    wits_text_add(words, "\n  tactic %s", scene_name(all->scene, tactic->name));
    wits_write_source(all->scene, tactic->where, words);
    wits_text_add(words, ", priority %.3g: %s", option->priority, verdicts[option->verdict].words);
    if (option->why)
        wits_text_add(words, ": %s", option->why);
}

static void describe_tactics(squad_system *all, const squad_state *squad, wits_table *list, text *words)
{
    for (uint32_t i = 0; i < all->rules->tactic_count; i++) {
        const tactic_def *tactic = &all->rules->tactics[i];
        if (tactic_is_meeting(tactic) || !options_find(&squad->options, tactic->name))
            continue;
        tactic_option option = wits_squad_whole_option(all, squad, tactic);
        describe_option(all, tactic, &option, list, words);
        wits_string_release(all->scene->memory, option.why);
    }
}

static void describe_meetings(const squad_system *all, wits_id agent, wits_table *list, text *words)
{
    for (uint32_t i = 0; i < all->rules->tactic_count; i++) {
        const tactic_def *tactic = &all->rules->tactics[i];
        const tactic_option *option = options_find(&member_of(all, agent)->options, tactic->name);
        if (option && tactic_is_meeting(tactic) && member_knows(all, agent, tactic))
            describe_option(all, tactic, option, list, words);
    }
}

static void describe_ending(const squad_system *all, const tactic_ending *last, wits_table *out, text *words)
{
    wits_table_add(out, "name", wits_string(scene_name(all->scene, last->name)));
    wits_table_add(out, "time", wits_number(seconds_from(last->time)));
    wits_table_add(out, "reason", wits_string(stop_reason_name(last->reason)));
    wits_table_add(out, "message", value_from_string(last->message));
    wits_text_add(words, " Its last, %s, ended at %.2f s: %s", scene_name(all->scene, last->name),
                  seconds_from(last->time), stop_reason_name(last->reason));
    if (last->message)
        wits_text_add(words, " (%s)", last->message);
    wits_text_add(words, ".");
}

void wits_squads_describe(squad_system *all, const squad_state *squad, wits_table *out, text *words)
{
    const tactic_run *run = &squad->run;
    wits_table_add(out, "id", wits_reference(squad->id));
    wits_table_add(out, "number", squad->fixed ? wits_integer((int64_t)squad->fixed) : wits_nil());
    wits_table_add(out, "vars", wits_nested(squad->vars));
    wits_table_add(out, "is_meeting", squad->is_meeting ? wits_boolean(true) : wits_nil());
    wits_text_add(words, "The %s of %u ", squad->is_meeting ? "meeting" : "squad", (unsigned)squad->count);
    if (run->def) {
        const char *tactic = scene_name(all->scene, run->def->name);
        const char *stage = scene_name(all->scene, run->def->stages[run->stage].name);
        wits_table_add(out, "tactic", wits_string(tactic));
        wits_table_add(out, "stage", wits_string(stage));
        wits_table_add(out, "since", wits_number(seconds_from(run->since)));
        wits_text_add(words, "has followed %s since %.2f s, and is at stage %s.", tactic, seconds_from(run->since),
                      stage);
    } else {
        wits_text_add(words, "has no tactic.");
    }
    if (squad->last.name)
        describe_ending(all, &squad->last, wits_table_add_table(out, "last"), words);
    describe_members(all, squad, wits_table_add_table(out, "members"), words);
    describe_tactics(all, squad, wits_table_add_table(out, "tactics"), words);
}

void wits_squads_describe_member(squad_system *all, wits_id agent, wits_table *out, text *words)
{
    const squad_state *squad = squad_of(all, agent);
    const squad_member *one = member_of(all, agent);
    if (squad) {
        wits_text_add(words, "\n");
        wits_squads_describe(all, squad, wits_table_add_table(out, "squad"), words);
    }
    if (one->meeting) {
        wits_text_add(words, "\n");
        wits_squads_describe(all, meeting_of(all, agent), wits_table_add_table(out, "meeting"), words);
    } else if (member_has_tactics(all, agent, true)) {
        wits_text_add(words, "\nIt is in no meeting%s.",
                      squad && squad->run.def ? ", because its squad's tactic comes first" : "");
        describe_meetings(all, agent, wits_table_add_table(out, "meetings"), words);
    }
}

static void describe_tactic(const squad_system *all, uint32_t index, wits_table *row)
{
    const tactic_def *tactic = &all->rules->tactics[index];
    const agent_rules *cast = wits_agents_rules(all->agents);
    wits_table_add(row, "name", wits_string(scene_name(all->scene, tactic->name)));
    wits_describe_source(all->scene, tactic->where, row);
    wits_table *roles = wits_table_add_table(row, "roles");
    for (uint32_t i = 0; i < tactic->role_count; i++)
        wits_table_add(roles, NULL, wits_string(scene_name(all->scene, tactic->roles[i].name)));
    wits_table *stages = wits_table_add_table(row, "stages");
    for (uint32_t i = 0; i < tactic->stage_count; i++)
        wits_table_add(stages, NULL, wits_string(scene_name(all->scene, tactic->stages[i].name)));
    wits_table *characters = wits_table_add_table(row, "characters");
    for (uint32_t i = 0; i < cast->character_count; i++) {
        const teamwork_def *teamwork = cast->characters[i].teamwork;
        for (uint32_t known = 0; known < teamwork->tactic_count; known++)
            if (teamwork->tactics[known] == index)
                wits_table_add(characters, NULL, wits_string(scene_name(all->scene, cast->characters[i].name)));
    }
}

void wits_squads_describe_rules(const squad_system *all, wits_table *out)
{
    wits_table *tactics = wits_table_add_table(out, "tactics");
    for (uint32_t i = 0; i < all->rules->tactic_count; i++)
        describe_tactic(all, i, wits_table_add_table(tactics, NULL));
}
