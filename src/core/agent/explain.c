/* Explains an agent and its decisions, as tables and as text. */
#include "core/agent/explain.h"

#include "core/agent/batches.h"
#include "core/agent/blame.h"
#include "core/agent/claiming.h"
#include "core/agent/facts.h"
#include "core/agent/recent.h"
#include "core/agent/reservations.h"

static const struct {
    const char *name;
    const char *words; /* from VERDICT_OUTRANKED on, the current goal's name follows */
} verdicts[] = {
    [VERDICT_UNRANKED] = {"unranked", "the agent has not thought about it yet"},
    [VERDICT_CHOSEN] = {"chosen", "it is the current goal"},
    [VERDICT_IRRELEVANT] = {"irrelevant", "it is irrelevant"},
    [VERDICT_IDLE_INTENT] = {"idle_intent", "its intent is irrelevant"},
    [VERDICT_NO_ORDER] = {"no_order", "the agent has no order for it"},
    [VERDICT_NO_SUBJECT] = {"no_subject", "it has no subject"},
    [VERDICT_ERROR] = {"error", "its script failed"},
    [VERDICT_COOLDOWN] = {"cooldown", "it is cooling down"},
    [VERDICT_MET] = {"met", "it is already met"},
    [VERDICT_NO_PLAN] = {"no_plan", "it has no plan"},
    [VERDICT_SEARCHING] = {"searching", "the agent is still searching for a plan"},
    [VERDICT_OUTRANKED] = {"outranked", "it ranks below "},
    [VERDICT_MARGIN] = {"margin", "its lead is within the margin of "},
    [VERDICT_COMMITTED] = {"committed", "the agent is still committed to "},
    [VERDICT_LESSER_INTERRUPT] = {"lesser_interrupt", "its `interrupt` is too low to break in on "},
    [VERDICT_UNINTERRUPTIBLE] = {"uninterruptible", "it has to wait for an uninterruptible step of "},
};

/* As goal_is_unrated: its priority of 0 has no meaning. */
static bool was_passed_over(const option_score *option)
{
    return option->verdict == VERDICT_OUTRANKED && option->priority == 0;
}

void wits_explain_verdict(const scene_state *scene, const decision *noted, const option_score *option, text *words)
{
    wits_text_add(words, "%s", verdicts[option->verdict].words);
    if (option->verdict >= VERDICT_OUTRANKED)
        wits_text_add(words, "%s", noted->goal ? scene_name(scene, noted->goal) : "its current action");
    if (option->obstacle)
        wits_text_add(words, ": %s", option->obstacle->text);
}

static void explain_factors(const scene_state *scene, const noted_option *option, wits_table *row, text *words)
{
    uint32_t count = option->score.has_readings ? option->label.factor_count : 0;
    wits_table *list = count > 0 ? wits_table_add_table(row, "factors") : NULL;
    for (uint32_t i = 0; i < count; i++) {
        wits_table *entry = wits_table_add_table(list, NULL);
        const char *name = scene_name(scene, option->factor_names[i]);
        factor_reading reading = option->readings[i];
        bool has_input = !isnan(reading.input);
        wits_table_add(entry, "name", wits_string(name));
        wits_table_add(entry, "input", has_input ? wits_number(reading.input) : wits_nil());
        wits_table_add(entry, "value", wits_number(reading.output));
        wits_text_add(words, "%s%s %.3g", i == 0 ? " [" : ", ", name, reading.output);
        if (has_input)
            wits_text_add(words, " from %.3g", reading.input);
    }
    wits_text_add(words, "%s", count > 0 ? "]" : "");
}

static void explain_options(const scene_state *scene, const decision *noted, wits_table *out, text *words)
{
    wits_table *intents = wits_table_add_table(out, "intents");
    wits_table *goals = wits_table_add_table(out, "goals");
    noted_option option;
    const option_label *label = &option.label;
    const option_score *score = &option.score;
    for (option_reader reader = wits_decision_read(noted); wits_decision_next(&reader, &option);) {
        bool is_goal = reader.option > noted->outline->intent_count;
        wits_table *row = wits_table_add_table(is_goal ? goals : intents, NULL);
        wits_table_add(row, "name", wits_string(scene_name(scene, label->name)));
        wits_table_add(row, "intent", value_from_string(scene_name(scene, label->intent)));
        wits_table_add(row, "priority", wits_number(score->priority));
        wits_describe_source(scene, label->where, row);
        wits_text_add(words, "\n  %s %s", is_goal ? "goal" : "intent", scene_name(scene, label->name));
        wits_write_source(scene, label->where, words);
        if (label->intent)
            wits_text_add(words, " under %s", scene_name(scene, label->intent));
        if (was_passed_over(score)) {
            wits_table_add(row, "unrated", wits_boolean(true));
            wits_text_add(words, ", not rated");
        } else {
            wits_text_add(words, ", priority %.3g", score->priority);
        }
        explain_factors(scene, &option, row, words);
        if (!is_goal)
            continue;
        wits_text_add(words, ": ");
        size_t start = words->length;
        wits_explain_verdict(scene, noted, score, words);
        wits_table_add(row, "verdict", wits_string(verdicts[score->verdict].name));
        wits_table_add(row, "text", wits_string(text_string(words) + start));
        wits_obstacle_describe(scene, score->obstacle, row);
    }
}

static void write_named(const scene_state *scene, symbol name, const noted_reference *reference, text *words)
{
    wits_text_add(words, "%s", scene_name(scene, name));
    if (reference->label)
        wits_text_add(words, "(%s)", reference->label);
}

static void explain_steps(const scene_state *scene, const decision *noted, wits_table *out, text *words)
{
    wits_table *steps = wits_table_add_table(out, "steps");
    double cost = 0;
    for (const noted_step *each = noted->steps; each != END_OF(noted->steps, noted->step_count); each++) {
        wits_table *row = wits_table_add_table(steps, NULL);
        wits_table_add(row, "name", wits_string(scene_name(scene, each->name)));
        wits_table_add(row, "arg", each->argument.value);
        wits_table_add(row, "arg_label", value_from_string(each->argument.label));
        wits_describe_source(scene, each->where, row);
        wits_text_add(words, "%s", each == noted->steps ? "\n  plan: " : ", ");
        write_named(scene, each->name, &each->argument, words);
        wits_describe_cost(each->cost, each->metres, row, words);
        cost += each->cost;
    }
    wits_table_add(out, "cost", wits_number(cost));
    if (noted->step_count > 0)
        wits_text_add(words, "; cost %.6g in all", cost);
}

static void explain_ending(const decision *noted, wits_table *out, text *words)
{
    wits_table *ending = wits_table_add_table(out, "ending");
    wits_table_add(ending, "time", wits_number(seconds_from(noted->ended_at)));
    wits_table_add(ending, "reason", wits_string(stop_reason_name((stop_reason)noted->ending)));
    wits_table_add(ending, "message", value_from_string(noted->ending_message));
    wits_text_add(words, " ended at %.2f s: %s", seconds_from(noted->ended_at),
                  stop_reason_name((stop_reason)noted->ending));
    if (noted->ending_message)
        wits_text_add(words, " (%s)", noted->ending_message);
}

static void explain_decision(const scene_state *scene, const decision *noted, wits_table *out, text *words)
{
    const char *woken_by = noted->woken_by ? scene_name(scene, noted->woken_by) : "beat";
    wits_table_add(out, "time", wits_number(seconds_from(noted->time)));
    wits_table_add(out, "woken_by", wits_string(woken_by));
    wits_table_add(out, "goal", value_from_string(scene_name(scene, noted->goal)));
    wits_table_add(out, "subject", noted->subject.value);
    wits_table_add(out, "subject_label", value_from_string(noted->subject.label));
    wits_text_add(words, "At %.2f s, %s %s, the agent chose ", seconds_from(noted->time),
                  noted->woken_by ? "woken by" : "on a", noted->woken_by ? woken_by : "scheduled think");
    if (noted->goal)
        write_named(scene, noted->goal, &noted->subject, words);
    wits_text_add(words, "%s", noted->goal ? "." : "nothing.");
    explain_steps(scene, noted, out, words);
    if (noted->repeats > 0) {
        wits_table_add(out, "repeats", wits_integer(noted->repeats));
        wits_table_add(out, "last_time", wits_number(seconds_from(noted->last_time)));
        wits_text_add(words, "\n  the agent did the same %u more time%s, most recently at %.2f s",
                      (unsigned)noted->repeats, noted->repeats == 1 ? "" : "s", seconds_from(noted->last_time));
    }
    if (noted->ended) {
        wits_text_add(words, "\n  it");
        explain_ending(noted, out, words);
    }
    explain_options(scene, noted, out, words);
}

void wits_explain_history(agent_system *agents, const agent_state *agent, wits_table *list)
{
    for (uint32_t i = 0; i < agent->history.count; i++) {
        wits_table *row = wits_table_add_table(list, NULL);
        text *words = agents_sentence(agents);
        explain_decision(agents->scene, agent->history.items[i], row, words);
        wits_table_add_text(row, "text", words);
    }
}

static void explain_activity(const agent_system *agents, const agent_state *agent, wits_table *out, text *words)
{
    const scene_state *scene = agents->scene;
    const activity *doing = &agent->activity;
    wits_table_add(out, "action", wits_string(scene_name(scene, doing->step.action->name)));
    wits_table_add(out, "arg", doing->step.argument);
    wits_table_add(out, "stage", wits_integer(doing->stage + 1));
    wits_table_add(out, "stages", wits_integer(doing->step.action->stage_count));
    wits_text_add(words, " is running ");
    wits_write_step(agents, agent, doing->step.action, doing->step.argument, words);
    wits_write_source(scene, doing->step.action->where, words);
    wits_text_add(words, ", stage %u of %u", (unsigned)doing->stage + 1, (unsigned)doing->step.action->stage_count);
    if (doing->followed) {
        wits_table_add(out, "following", wits_reference(doing->followed));
        wits_text_add(words, ", follows ");
        wits_write_reference(agents, agent, wits_reference(doing->followed), words);
    }
    if (doing->commands.count > 0)
        wits_text_add(words, ", and waits for the game to answer its %s command",
                      command_name(doing->commands.items[0].type));
    else if (doing->awaited)
        wits_text_add(words, ", and waits for the signal \"%s\"", scene_name(scene, doing->awaited));
    else if (doing->resume_at >= MICROS_FOREVER)
        wits_text_add(words, ", and waits to be interrupted");
    else if (doing->resume_at > agent_clock(agents, agent))
        wits_text_add(words, ", and waits another %.2f s", seconds_from(doing->resume_at - agent_clock(agents, agent)));
}

static const char *idle_words(const agent_system *agents, const agent_state *agent)
{
    if (agent_body(agents, agent)->suspended)
        return "is suspended";
    if (wits_perception_is_body(agents->senses, agent->id))
        return "is dead or unconscious";
    if (agent->pending)
        return "is still searching for a plan";
    if (agent->character->goal_count == 0)
        return "stands still, because its character has no goals";
    if (agent->tables.goals[0].verdict == VERDICT_UNRANKED)
        return "has yet to think";
    for (uint32_t i = 0; i < agent->character->goal_count; i++)
        if (agent->tables.goals[i].verdict == VERDICT_CHOSEN)
            return "is between plans";
    if (agent->order.binding)
        return "stands by for its next order in a meeting";
    return "stands still, because there is no goal that it can pursue";
}

void wits_explain_present(agent_system *agents, const agent_state *agent, wits_table *out, text *words)
{
    wits_scene_write_value(agents->scene, wits_reference(agent->id), words);
    if (agent->paused) {
        wits_table_add(out, "paused", wits_boolean(true));
        wits_text_add(words, " is paused by the game, since %.2f s. It", seconds_from(agent->paused_at));
    }
    if (agent->activity.step.action)
        explain_activity(agents, agent, out, words);
    else if (!wits_claiming_explain(agents, agent, out, words))
        wits_text_add(words, " %s", idle_words(agents, agent));
    wits_text_add(words, ".\n");
    wits_batch_explain(agents, agent, out, words);
    for (uint32_t i = agent->history.count; !agent->activity.step.action && i-- > 0;) {
        if (agent->history.items[i]->ended) {
            wits_text_add(words, "Its last plan, for %s,", scene_name(agents->scene, agent->history.items[i]->goal));
            explain_ending(agent->history.items[i], NULL, words);
            wits_text_add(words, ".\n");
            break;
        }
    }
    decision *noted = wits_history_snapshot(agents, agent);
    words->failed |= !noted;
    if (noted)
        explain_decision(agents->scene, noted, out, words);
    wits_decision_free(agents->scene->memory, noted);
}

void wits_explain_state(agent_system *agents, const agent_state *agent, wits_table *out)
{
    const scene_state *scene = agents->scene;
    wits_table_add(out, "character", wits_string(scene_name(scene, agent->character->name)));
    wits_table_add(out, "vars", wits_nested(agent->vars));
    wits_table *facts = wits_table_add_table(out, "facts");
    for (const fact_def *fact = agents->rules->facts; fact != END_OF(agents->rules->facts, agents->rules->fact_count);
         fact++)
        wits_table_add(facts, scene_name(scene, fact->name), wits_facts_get(agents, agent, fact));
    wits_reservations_describe(agents, agent, out);
    tuning_view tuning = wits_agent_tuning(agents, agent);
    wits_tuning_describe(&tuning, &scene->names, out);
    wits_table *held = wits_table_add_table(out, "claims");
    for (uint32_t i = 0; i < agent->claims.count; i++)
        wits_table_add(held, NULL, agent->claims.items[i]);
    wits_cooldowns_describe(agents, agent, out);
    wits_bookmarks_describe(agents, agent, out);
    wits_reach_describe(&agents->places->reach, agent->id, out);
    wits_table *blacklist = wits_table_add_table(out, "barred");
    for (uint32_t i = 0; i < agent->blacklist.count; i++) {
        wits_table *row = wits_table_add_table(blacklist, NULL);
        wits_table_add(row, "name", wits_string(scene_name(scene, agent->blacklist.items[i].action)));
        wits_table_add(row, "arg", agent->blacklist.items[i].argument);
        wits_table_add(row, "until", wits_number(seconds_from(agent->blacklist.items[i].until)));
        wits_table_add(row, "reason", value_from_string(agent->blacklist.items[i].why));
    }
}

goal_rating wits_explain_goal(agent_system *agents, const agent_state *agent, const character_goal *goal, text *why)
{
    const goal_state *state = goal_state_of(agent, goal);
    decision *noted = why && state->verdict != VERDICT_CHOSEN ? wits_history_snapshot(agents, agent) : NULL;
    if (noted) {
        option_score option = wits_decision_goal(noted, (uint32_t)(goal - agent->character->goals));
        wits_explain_verdict(agents->scene, noted, &option, why);
        wits_decision_free(agents->scene->memory, noted);
    }
    return (goal_rating){state->priority, state->rank};
}
