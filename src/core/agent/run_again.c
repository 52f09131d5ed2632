/* Runs one of an agent's deciding callbacks for a tool, with the arguments that a think would give it now. It goes
 * through the code that decides, so a callback that a think would not reach, such as the cost of an action whose check
 * refuses, does not run here either. */
#include "core/agent/choices.h"
#include "core/agent/inspection.h"
#include "core/agent/ranking.h"

static bool is_in_priority(const priority_def *priority, symbol name)
{
    for (uint32_t i = 0; i < priority->consideration_count; i++)
        if (priority->considerations[i].function.name == name)
            return true;
    return priority->function.name == name;
}

static void price(agent_system *agents, agent_state *agent, const action_def *action, wits_value argument)
{
    text ignored = {.memory = agents->scene->memory};
    wits_search_price(agents, agent, action, argument, &ignored);
    wits_text_dispose(&ignored);
}

/* Only the planner knows which arguments it would bind. */
static void plan_with(agent_system *agents, agent_state *agent, const action_def *action, const character_goal *goal)
{
    fact_want wants[MAX_WANTS];
    search_request request = {.wants = wants,
                              .must_use = action,
                              .budget = agents->budgets.expansions_per_plan,
                              .continues = goal == agent->attempt.goal,
                              .batch = wits_batch_size(agents, agent, goal->def)};
    if (wits_ranking_rate_again(agents, agent, goal, &goal->def->priority, &request.subject) > 0 &&
        wits_search_wants(agents, agent, goal->def, request.subject, wants, &request.want_count))
        wits_search_end(wits_search_run(agents, agent, &request));
}

static void run_action(agent_system *agents, agent_state *agent, const action_def *action)
{
    if (!action->argument) {
        price(agents, agent, action, wits_nil());
        return;
    }
    if (agent->activity.step.action == action)
        price(agents, agent, action, agent->activity.step.argument);
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        if (agent->attempt.plan.items[i].action == action)
            price(agents, agent, action, agent->attempt.plan.items[i].argument);
    for (uint32_t i = 0; (action->argument & ARGUMENT_BOUND) && i < agent->character->goal_count; i++)
        plan_with(agents, agent, action, &agent->character->goals[i]);
    wits_value choices[PLAN_MAX_CHOICES];
    selected offer = {.references = choices, .capacity = PLAN_MAX_CHOICES};
    if (selector_is_set(&action->choose) && wits_agents_select(agents, agent, &action->choose, agent->attempt.subject,
                                                               offers_current(agent, action), &offer))
        for (uint32_t i = 0; i < offer.count; i++)
            price(agents, agent, action, choices[i]);
}

static void run_goal(agent_system *agents, agent_state *agent, const character_goal *goal, symbol name)
{
    wits_value subject;
    fact_want wants[MAX_WANTS];
    uint32_t count;
    if (wits_ranking_rate_again(agents, agent, goal, &goal->def->priority, &subject) > 0 &&
        goal->def->wants_function.name == name)
        wits_search_wants(agents, agent, goal->def, subject, wants, &count);
}

void wits_agent_run_again(agent_system *agents, agent_state *agent, symbol name)
{
    const character_def *character = agent->character;
    for (const fact_def *fact = agents->rules->facts; fact != END_OF(agents->rules->facts, agents->rules->fact_count);
         fact++)
        if (fact->sample.name == name)
            scene_call(agents->scene, &fact->sample, agent->id, SCRIPT_READS, NULL, &(script_answer){0});
    for (uint32_t i = 0; i < character->action_count; i++) {
        const action_def *action = &character->actions[i];
        if (action->check.name == name || action->cost_function.name == name || action->choose.function.name == name)
            run_action(agents, agent, action);
    }
    for (uint32_t i = 0; i < character->goal_count; i++) {
        const goal_def *goal = character->goals[i].def;
        if (is_in_priority(&goal->priority, name) || goal->subject.function.name == name ||
            goal->wants_function.name == name)
            run_goal(agents, agent, &character->goals[i], name);
    }
    for (uint32_t i = 0; i < character->intent_count; i++)
        if (is_in_priority(&character->intents[i]->priority, name))
            wits_ranking_rate_again(agents, agent, NULL, &character->intents[i]->priority, &(wits_value){0});
}
