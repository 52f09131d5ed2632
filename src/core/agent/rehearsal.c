/* Tries an order before it is given: the agent plans for the goal, and keeps nothing of the plan. */
#include "core/agent/blame.h"
#include "core/agent/deciding.h"
#include "core/agent/facts.h"
#include "core/agent/ranking.h"
#include "core/agent/search.h"

enum {
    REHEARSAL_EXPANSIONS = 256, /* a search that needs more is taken to succeed */
    MOST_ROUNDS = 4             /* of planning and then asking the game what the plan guessed */
};

static uint64_t questions_sent(const place_system *places)
{
    return places->paths.asked.sent + places->lines.asked.sent;
}

uint64_t wits_agents_guesses(const agent_system *agents)
{
    return places_guesses(agents->places);
}

bool wits_agents_settle_guesses(agent_system *agents, uint64_t since)
{
    uint64_t sent = questions_sent(agents->places);
    if (places_guesses(agents->places) != since)
        wits_places_ask_game(agents->places);
    return questions_sent(agents->places) != sent;
}

bool wits_agents_awaits_route(const agent_system *agents, wits_id agent, text *why)
{
    bool awaits = wits_paths_awaits_route(&agents->places->paths, agent);
    wits_text_add(why, "%s", awaits ? "the game has yet to say whether there is a route" : "");
    return awaits;
}

/* NULL when out of memory. */
static search *search_with_answers(agent_system *agents, agent_state *agent, const search_request *request)
{
    for (int round = 1;; round++) {
        facts_forget_samples(agents);
        uint64_t guesses = places_guesses(agents->places);
        search *work = wits_search_run(agents, agent, request);
        if (!work)
            return NULL;
        agents->counts.searches++;
        agents->counts.expansions += work->spent;
        if (!wits_agents_settle_guesses(agents, guesses) || round == MOST_ROUNDS)
            return work;
        wits_search_end(work);
    }
}

static bool has_plan(agent_system *agents, agent_state *agent, const character_goal *goal, text *why)
{
    fact_want wants[MAX_WANTS];
    facts_forget_samples(agents);
    wits_value subject = wits_ranking_fresh_subject(agents, agent, goal);
    search_request request = {.wants = wants,
                              .budget = REHEARSAL_EXPANSIONS,
                              .subject = subject,
                              .batch = wits_batch_size(agents, agent, goal->def)};
    if (selector_is_set(&goal->def->subject) && subject.type == WITS_NIL) {
        wits_text_add(why, "the goal has no subject");
        return false;
    }
    if (!wits_search_wants(agents, agent, goal->def, subject, wants, &request.want_count)) {
        wits_text_add(why, "%s", text_string(&agents->scene->last_fault));
        return false;
    }
    search *work = search_with_answers(agents, agent, &request);
    bool is_impossible = work && work->status == PLAN_IMPOSSIBLE;
    bool is_unsure = !is_impossible && wits_agents_awaits_route(agents, agent->id, why);
    obstacle *found = is_impossible ? wits_blame_search(work) : NULL;
    wits_text_add(why, "%s", found ? found->text : "");
    wits_obstacle_release(agents->scene->memory, found);
    wits_search_end(work);
    return !is_impossible && !is_unsure;
}

static bool would_pursue(agent_system *agents, agent_state *agent, const character_goal *goal, text *why)
{
    goal_state *state = goal_state_of(agent, goal);
    goal_state preview = *state;
    facts_forget_samples(agents);
    bool is_scored = wits_ranking_preview(agents, agent, goal, &preview);
    if (preview.rank <= 0) {
        wits_text_add(why, "%s", is_scored ? "the goal's priority is 0" : text_string(&agents->scene->last_fault));
        return false;
    }
    goal_state before = *state;
    *state = preview;
    bool switches = wits_deciding_would_switch(agents, agent, goal);
    *state = before;
    if (!switches)
        wits_text_add(why, "it is busy with %s",
                      agent->attempt.goal ? scene_name(agents->scene, agent->attempt.goal->def->name) : "an action");
    else if (!agent->attempt.goal && (agent->woken_by || agent->pending))
        wits_text_add(why, "it has yet to decide what to do");
    return switches && (agent->attempt.goal || !(agent->woken_by || agent->pending));
}

typedef bool (*order_test)(agent_system *agents, agent_state *agent, const character_goal *goal, text *why);

/* Runs the test as if the agent had the order. */
static bool suppose(agent_system *agents, agent_state *agent, symbol goal, wits_value subject, order_test test,
                    text *why)
{
    const character_goal *known = wits_rules_goal(agent->character, goal);
    if (!known || (goal_state_of(agent, known)->cooldown_until > agents->scene->now && known != agent->attempt.goal)) {
        wits_text_add(why, "%s", known ? "the goal is cooling down" : "the agent's character does not have that goal");
        return false;
    }
    agent_order before = agent->order;
    agent->order =
        (agent_order){.goal = goal, .status = ORDER_WAITING, .subject = subject, .since = agents->scene->now};
    bool can = test(agents, agent, known, why);
    agent->order = before;
    facts_forget_samples(agents);
    return can;
}

bool wits_orders_rehearse(agent_system *agents, agent_state *agent, symbol goal, wits_value subject, text *why)
{
    return suppose(agents, agent, goal, subject, has_plan, why);
}

bool wits_orders_is_willing(agent_system *agents, agent_state *agent, symbol goal, wits_value subject, text *why)
{
    return suppose(agents, agent, goal, subject, would_pursue, why);
}
