/* "Why not this action?", answered by having the planner try it. */
#include "core/agent/search.h"

#include "core/agent/blame.h"
#include "core/agent/choices.h"
#include "core/agent/explain.h"
#include "core/agent/ranking.h"
#include "core/agent/recent.h"

static bool uses(const search *work, const action_def *action)
{
    for (uint32_t i = 0; i < search_step_count(work); i++)
        if (search_step(work, i).action == action)
            return true;
    return false;
}

static const char *compare(const search *best, search *forced, wits_table *out, text *words)
{
    if (forced->status == PLAN_IMPOSSIBLE) {
        wits_search_examine(forced, forced->request.must_use);
        bool is_elsewhere = wits_blame_lies_elsewhere(forced);
        wits_table_add(out, "elsewhere", wits_boolean(is_elsewhere));
        wits_text_add(words, "%s", is_elsewhere ? "the rest of its plan is blocked: " : "it is blocked: ");
        return "blocked";
    }
    if (forced->status != PLAN_FOUND)
        return "gave_up";
    if (best->status != PLAN_FOUND || forced == best) {
        wits_text_add(words, "it is in the best plan: ");
        return "in_best_plan";
    }
    if (search_step_count(best) == 0) {
        wits_text_add(words, "that already holds; otherwise its plan would be ");
        return "not_needed";
    }
    double extra = wits_plan_result(forced->planner)->cost - wits_plan_result(best->planner)->cost;
    wits_table_add(out, "extra_cost", wits_number(extra));
    if (extra > 0)
        wits_text_add(words, "its best plan costs %.6g more: ", extra);
    else
        wits_text_add(words, "its best plan costs the same, and loses the tie: ");
    return extra > 0 ? "dearer" : "tied";
}

static bool serves(const search *forced)
{
    plan_blame blame = {.obstacle = PLAN_CONFLICT};
    if (forced->status == PLAN_IMPOSSIBLE)
        wits_plan_blame(forced->planner, &blame);
    return blame.obstacle != PLAN_DOES_NOT_SERVE;
}

bool wits_why_not_for(agent_system *agents, agent_state *agent, const action_def *action, search_request request,
                      wits_table *out, text *words)
{
    search *best = wits_search_run(agents, agent, &request);
    request.must_use = action;
    request.batch = best ? best->request.batch : 0;
    search *forced = !best || uses(best, action) ? best : wits_search_run(agents, agent, &request);
    bool helps = forced && serves(forced);
    words->failed |= !forced;
    if (helps) {
        wits_table_add(out, "verdict", wits_string(compare(best, forced, out, words)));
        wits_describe_search(forced, out, words);
    } else {
        wits_table_add(out, "verdict", wits_string("does_not_serve"));
        wits_text_add(words, "it does nothing towards that");
    }
    if (helps && forced != best && forced->status == PLAN_FOUND && search_step_count(best) > 0) {
        wits_text_add(words, ", against ");
        wits_describe_search(best, wits_table_add_table(out, "best"), words);
    }
    if (forced != best)
        wits_search_end(forced);
    wits_search_end(best);
    return helps;
}

/* Appends to `list` and to `words` if the action could serve the goal, and then returns true with the goal's subject.
 */
static bool try_for_goal(agent_system *agents, agent_state *agent, const action_def *action, const decision *noted,
                         uint32_t index, wits_table *list, text *words, wits_value *served)
{
    const character_goal *goal = &agent->character->goals[index];
    wits_value subject = wits_ranking_subject(agents, agent, goal);
    fact_want wants[MAX_WANTS];
    search_request request = {.wants = wants,
                              .budget = agents->budgets.expansions_per_plan,
                              .continues = goal == agent->attempt.goal,
                              .subject = subject,
                              .batch = wits_batch_size(agents, agent, goal->def),
                              .keeps_batch = goal == agent->attempt.goal};
    if ((selector_is_set(&goal->def->subject) && subject.type == WITS_NIL) ||
        !wits_search_wants(agents, agent, goal->def, subject, wants, &request.want_count))
        return false;
    wits_table *row = wits_table_new(agents->scene->memory);
    text line = {.memory = agents->scene->memory};
    wits_text_add(&line, "for %s", scene_name(agents->scene, goal->def->name));
    if (goal != agent->attempt.goal) {
        wits_text_add(&line, ", which is not the current goal because ");
        option_score option = wits_decision_goal(noted, index);
        option.obstacle = NULL;
        wits_explain_verdict(agents->scene, noted, &option, &line);
    }
    wits_text_add(&line, ": ");
    bool helps = wits_why_not_for(agents, agent, action, request, row, &line);
    if (helps) {
        *served = subject;
        wits_table_add(row, "goal", wits_string(scene_name(agents->scene, goal->def->name)));
        wits_table_add_text(row, "text", &line);
        wits_table_add(list, NULL, wits_nested(row));
        wits_text_add(words, "\n  %s", text_string(&line));
    }
    words->failed |= line.failed || !wits_table_is_whole(row);
    wits_text_dispose(&line);
    wits_table_release(row);
    return helps;
}

static const char *standing_of(const agent_state *agent, const action_def *action, text *words)
{
    if (agent->activity.step.action == action) {
        wits_text_add(words, " is running now");
        return "running";
    }
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++) {
        if (agent->attempt.plan.items[i].action == action) {
            wits_text_add(words, " comes later in the plan");
            return "planned";
        }
    }
    wits_text_add(words, " is not in the plan");
    return "unused";
}

/* Returns the subject of the first goal that the action could serve, or else the current one. */
static wits_value try_for_goals(agent_system *agents, agent_state *agent, const action_def *action, wits_table *list,
                                text *words)
{
    wits_value first = agent->attempt.subject;
    wits_value later;
    wits_value *served = &first;
    decision *noted = wits_history_snapshot(agents, agent);
    words->failed |= !noted;
    /* The current goal comes first. */
    for (int pass = 0; noted && pass < 2; pass++)
        for (uint32_t i = 0; i < agent->character->goal_count; i++)
            if ((&agent->character->goals[i] == agent->attempt.goal) == (pass == 0) &&
                try_for_goal(agents, agent, action, noted, i, list, words, served))
                served = &later;
    if (wits_table_count(list) == 0)
        wits_text_add(words, ": it serves none of the goals that the agent could have now");
    else if (agent_number(agents, agent, &action->chance) < 1)
        wits_text_add(words, "\n  it is considered for only %.3g%% of plans",
                      agent_number(agents, agent, &action->chance) * 100);
    wits_decision_free(agents->scene->memory, noted);
    return first;
}

/* Adds `queries`, with a report on each that the selector runs. */
static void report_queries(agent_system *agents, agent_state *agent, const selector *asked, wits_value subject,
                           wits_value current, wits_table *out, text *words)
{
    wits_value first;
    agents->queries.reports = wits_table_add_table(out, "queries");
    agents->queries.report_words = words;
    if (!wits_agents_select(agents, agent, asked, subject, current, &(selected){.references = &first, .capacity = 1}) &&
        asked->query)
        wits_text_add(words, "%squery %s failed: %s", words->length > 0 ? "\n  " : "",
                      scene_name(agents->scene, asked->query->name), text_string(&agents->scene->last_fault));
    agents->queries.reports = NULL;
    agents->queries.report_words = NULL;
}

/* A fact that is a function may return a reason with its answer. */
static void report_fact_reasons(agent_system *agents, const agent_state *agent, const action_def *action, text *words)
{
    for (uint32_t i = 0; i < action->requirements.count; i++) {
        const fact_def *fact = &agents->rules->facts[action->requirements.items[i].fact];
        script_answer answer;
        if (fact->type == FACT_FUNCTION &&
            scene_call(agents->scene, &fact->sample, agent->id, SCRIPT_READS, NULL, &answer) &&
            !value_is_true(answer.first) && answer.second.type == WITS_STRING)
            wits_text_add(words, "\n  %s is false: %s", scene_name(agents->scene, fact->name),
                          wits_to_string(answer.second, ""));
    }
}

void wits_why_not_action(agent_system *agents, agent_state *agent, const action_def *action, wits_table *out,
                         text *words)
{
    wits_table_add(out, "action", wits_string(scene_name(agents->scene, action->name)));
    wits_describe_source(agents->scene, action->where, out);
    wits_text_add(words, "%s", scene_name(agents->scene, action->name));
    wits_write_source(agents->scene, action->where, words);
    const char *standing = standing_of(agent, action, words);
    wits_table_add(out, "status", wits_string(standing));
    wits_table *list = wits_table_add_table(out, "goals");
    wits_value subject =
        strcmp(standing, "unused") == 0 ? try_for_goals(agents, agent, action, list, words) : agent->attempt.subject;
    const char *cooling = wits_cooldowns_objection(agents, agent, action);
    if (cooling && !strstr(text_string(words), cooling))
        wits_text_add(words, "\n  %s", cooling);
    report_fact_reasons(agents, agent, action, words);
    if (selector_is_set(&action->choose))
        report_queries(agents, agent, &action->choose, subject, offers_current(agent, action), out, words);
}

void wits_why_not_query(agent_system *agents, agent_state *agent, const query_def *query, wits_table *out, text *words)
{
    wits_table_add(out, "query", wits_string(scene_name(agents->scene, query->name)));
    wits_describe_source(agents->scene, query->where, out);
    wits_table_add(out, "status", wits_string("query"));
    wits_table_add_table(out, "goals");
    wits_value subject = agent->attempt.subject;
    report_queries(agents, agent, &(selector){.query = query}, subject, subject, out, words);
}
