/* Ranking: scores the utility (`priority`) of each of an agent's goals. */
#include "core/agent/ranking.h"

#include "core/agent/facts.h"
#include "core/agent/obstacle.h"
#include "core/agent/orders.h"
#include "core/perception/beliefs.h"
#include "support/specialised.h"

#define MAX_SCORE 1e30

/* The goal or intent being scored, and its subject. */
typedef struct rating {
    ranking *ranks;
    const char *kind; /* these two are for messages */
    symbol name;
    bool failed;
    wits_value subject;
} rating;

static void begin(ranking *ranks, agent_system *agents, agent_state *agent)
{
    ranks->agents = agents;
    ranks->agent = agent;
    ranks->tuning = wits_agent_tuning(agents, agent);
    ranks->target_serial = 0;
}

static rating rating_of(ranking *ranks, const char *kind, symbol name)
{
    return (rating){.ranks = ranks, .kind = kind, .name = name};
}

static double number_from(wits_value value)
{
    return value.type == WITS_BOOLEAN ? value.as.boolean : wits_to_number(value, value.type == WITS_NIL ? 0 : NAN);
}

/* Nil and false count as 0, so that `return agent.target and 0.6` works. */
static double ask(rating *rated, const callback *function)
{
    scene_state *scene = rated->ranks->agents->scene;
    wits_id agent = rated->ranks->agent->id;
    script_answer answer;
    if (!scene_call(scene, function, agent, SCRIPT_READS, &rated->subject, &answer)) {
        rated->failed = true;
        return 0;
    }
    double number = number_from(answer.first);
    if (!isnan(number))
        return number;
    wits_scene_report_at(scene, agent, function->where, "the priority of %s \"%s\" needs a number, not %s", rated->kind,
                         scene_name(scene, rated->name),
                         answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
    rated->failed = true;
    return 0;
}

/* Fills `inputs` in the order of the four INPUT_TARGET_ values. They are NaN when there is no target or subject. */
static void read_belief(const ranking *ranks, wits_value about, double *inputs)
{
    belief known = {.confidence = 1};
    if (about.type == WITS_VECTOR) {
        known.position = about.as.vector;
    } else if (about.type != WITS_ID ||
               !wits_perception_recall(ranks->agents->senses, ranks->agent->id, about.as.id, &known)) {
        for (int input = 0; input <= INPUT_TARGET_VISIBLE; input++)
            inputs[input] = NAN;
        return;
    }
    inputs[INPUT_TARGET_DISTANCE] = vec_distance(agent_body(ranks->agents, ranks->agent)->position, known.position);
    inputs[INPUT_TARGET_CONFIDENCE] = known.confidence;
    inputs[INPUT_TARGET_AGE] = seconds_from(known.age);
    inputs[INPUT_TARGET_VISIBLE] = known.visible;
}

static double read_subject(const rating *rated, input_type input)
{
    double inputs[INPUT_TARGET_VISIBLE + 1];
    read_belief(rated->ranks, rated->subject, inputs);
    return inputs[input - INPUT_SUBJECT_DISTANCE];
}

static double read_target(ranking *ranks, input_type input)
{
    const agent_system *agents = ranks->agents;
    if (ranks->target_serial != agents->sample_serial)
        read_belief(ranks, value_from_id(wits_perception_target(agents->senses, ranks->agent->id)), ranks->target);
    ranks->target_serial = agents->sample_serial;
    return ranks->target[input];
}

static double read_fact(const ranking *ranks, uint32_t index, bool may_call)
{
    const fact_def *fact = &ranks->agents->rules->facts[index];
    if (fact->type == FACT_FUNCTION)
        return may_call ? (double)wits_facts_sample(ranks->agents, ranks->agent, index) : NAN;
    if (fact_takes_reference(fact))
        return wits_facts_get(ranks->agents, ranks->agent, fact).type != WITS_NIL;
    return ranks->agent->tables.facts[index];
}

/* Without `may_call`, an input that needs a script is NaN. */
SPECIALISED double read_input(rating *rated, const consideration *considered, bool may_call)
{
    const agent_system *agents = rated->ranks->agents;
    const agent_state *agent = rated->ranks->agent;
    switch (considered->input) {
    case INPUT_SUBJECT_DISTANCE:
    case INPUT_SUBJECT_CONFIDENCE:
    case INPUT_SUBJECT_AGE:
    case INPUT_SUBJECT_VISIBLE:
        return read_subject(rated, considered->input);
    case INPUT_AWARENESS_RANK:
        return wits_perception_alarm(agents->senses, agent->id);
    case INPUT_POST:
        return wits_reach_post(&agents->places->reach, agent->id) != NULL;
    case INPUT_FACT:
        return read_fact(rated->ranks, considered->fact, may_call);
    case INPUT_VAR:
        return number_from(wits_table_get(agent->vars, scene_name(agents->scene, considered->var)));
    case INPUT_MEMORIES:
        return wits_perception_count(agents->senses, agent->id, considered->memory_type, considered->memory_kind);
    case INPUT_FUNCTION:
        return may_call ? ask(rated, &considered->function) : NAN;
    default:
        return read_target(rated->ranks, considered->input);
    }
}

/* Once a factor is 0, the later factors' scripts are not called. */
static double weigh(rating *rated, const priority_def *priority, double product, factor_reading *readings)
{
    const consideration *considered = priority->considerations;
    for (uint32_t left = priority->consideration_count; left > 0; left--, considered++) {
        double input = read_input(rated, considered, product != 0);
        curve_numbers numbers = curve_numbers_of(&considered->curve, &rated->ranks->tuning);
        double output = curve_at(&considered->curve, &numbers, input);
        *readings++ =
            (factor_reading){(float)(fabs(input) > MAX_SCORE ? copysign(MAX_SCORE, input) : input), (float)output};
        product *= output;
    }
    return product;
}

SPECIALISED double rate(rating *rated, const priority_def *priority, factor_reading *readings)
{
    double score = priority->function.handle ? ask(rated, &priority->function)
                                             : tunable_value(&priority->weight, &rated->ranks->tuning);
    if (priority->consideration_count > 0)
        score = weigh(rated, priority, score, readings);
    return rated->failed ? 0 : clamp(score, 0, MAX_SCORE);
}

/* A NULL message leaves the goal without one. */
static void set_obstacle(agent_system *agents, goal_state *state, obstacle_kind kind, const char *message)
{
    if (state->obstacle && message && strcmp(state->obstacle->text, message) == 0)
        return;
    wits_obstacle_release(agents->scene->memory, state->obstacle);
    state->obstacle =
        message ? wits_obstacle_create(agents->scene->memory, &(obstacle){.kind = kind, .text = message}) : NULL;
    state->failures = 0;
}

void wits_ranking_blame_script(agent_system *agents, goal_state *state)
{
    state->verdict = VERDICT_ERROR;
    set_obstacle(agents, state, OBSTACLE_ERROR, text_string(&agents->scene->last_fault));
}

static bool select_subject(rating *rated, const goal_def *goal, const char **reason)
{
    agent_state *agent = rated->ranks->agent;
    const attempt *current = &agent->attempt;
    selected found = {.references = &rated->subject, .capacity = 1};
    rated->failed = !wits_agents_select(
        rated->ranks->agents, agent, &goal->subject, goal->ordered ? agent->order.subject : wits_nil(),
        current->goal && current->goal->def == goal ? current->subject : wits_nil(), &found);
    if (rated->failed || found.count == 0)
        rated->subject = wits_nil();
    *reason = found.reason;
    return rated->subject.type != WITS_NIL;
}

/* Leaves the subject in `rated`. False if there is none, and `*reason` may then say why. */
SPECIALISED bool find_subject(rating *rated, const goal_def *goal, const char **reason)
{
    if (selector_is_set(&goal->subject))
        return select_subject(rated, goal, reason);
    if (goal->ordered)
        rated->subject = rated->ranks->agent->order.subject;
    return true;
}

/* Why a goal whose intent is relevant is excluded before any script is called, or VERDICT_UNRANKED. */
SPECIALISED verdict exclusion_of(const agent_state *agent, const character_goal *goal, const goal_state *state,
                                 micros now)
{
    bool is_named = agent->order.goal == goal->def->name;
    if (is_named && !order_is_open(&agent->order) && agent->order.binding)
        return VERDICT_UNRANKED;
    if (goal->def->ordered && !(is_named && order_is_open(&agent->order)))
        return VERDICT_NO_ORDER;
    return state->cooldown_until > now && goal != agent->attempt.goal ? VERDICT_COOLDOWN : VERDICT_UNRANKED;
}

static bool outranks(const agent_state *agent, uint32_t challenger, uint32_t other)
{
    const goal_state *a = &agent->tables.goals[challenger];
    const goal_state *b = &agent->tables.goals[other];
    if (a->rank != b->rank)
        return a->rank > b->rank;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    const character_goal *held = agent->attempt.goal;
    return held == &agent->character->goals[challenger] ||
           (held != &agent->character->goals[other] && challenger < other);
}

static void enlist(agent_system *agents, const agent_state *agent, uint32_t goal)
{
    uint32_t *order = agents->order.items;
    uint32_t at = agents->order.count++;
    for (; at > 0 && outranks(agent, goal, order[at - 1]); at--)
        order[at] = order[at - 1];
    order[at] = goal;
}

/* The backoff is reset for a goal that has another subject. A point that only drifts is not another subject, or the
 * goal would never back off. */
static bool is_same_subject(wits_value a, wits_value b)
{
    return (a.type == WITS_VECTOR && b.type == WITS_VECTOR) || wits_value_equal(a, b);
}

/* Scores a goal, and enlists it if it is a candidate. */
static void rate_goal(ranking *ranks, uint32_t index)
{
    agent_state *agent = ranks->agent;
    const character_goal *goal = &agent->character->goals[index];
    goal_state *state = &agent->tables.goals[index];
    rating rated = rating_of(ranks, "goal", goal->def->name);
    const char *reason = NULL;
    if (find_subject(&rated, goal->def, &reason)) {
        state->priority = rate(&rated, &goal->def->priority, agent->tables.factors + goal->first_factor);
        state->verdict = state->priority > 0 ? VERDICT_UNRANKED : VERDICT_IRRELEVANT;
    } else {
        state->priority = 0;
        state->verdict = VERDICT_NO_SUBJECT;
        if (!rated.failed && (reason || state->obstacle))
            set_obstacle(ranks->agents, state, OBSTACLE_NO_CHOICE, reason);
    }
    if (rated.failed)
        wits_ranking_blame_script(ranks->agents, state);
    if (goal->intent == NO_INTENT)
        state->rank = state->priority;
    if (state->failures > 0 &&
        (state->verdict != VERDICT_UNRANKED || !is_same_subject(rated.subject, goal_subject(agent, goal))))
        state->failures = 0;
    goal_set_subject(agent, goal, &rated.subject);
    if (state->verdict == VERDICT_UNRANKED)
        enlist(ranks->agents, agent, index);
}

static void leave_unrated(goal_state *state, verdict given)
{
    state->verdict = (uint8_t)given;
    state->failures = 0;
    state->priority = 0;
    state->has_subject = false;
}

static void blame_intent(agent_system *agents, agent_state *agent, uint32_t intent)
{
    for (uint32_t i = 0; i < agent->character->goal_count; i++) {
        if (agent->character->goals[i].intent == intent) {
            agent->tables.goals[i].priority = 0;
            wits_ranking_blame_script(agents, &agent->tables.goals[i]);
        }
    }
}

/* An intent's goals take its priority as their rank, or share its error. */
static void rate_intents(ranking *ranks)
{
    const character_def *character = ranks->agent->character;
    factor_reading *readings = ranks->agent->tables.factors;
    ranked_intent *all = ranks->agents->intents.items;
    rating rated = rating_of(ranks, "intent", 0);
    for (uint32_t i = 0; i < character->intent_count; i++) {
        const intent_def *intent = character->intents[i];
        rated.name = intent->name;
        double rank = rate(&rated, &intent->priority, readings);
        readings += intent->priority.consideration_count;
        ranked_intent *leader = all;
        all[i].rank = rank > 0 ? rank : 0;
        while (leader->rank != all[i].rank)
            leader++;
        verdict given = rank > 0 ? VERDICT_OUTRANKED : rated.failed ? VERDICT_ERROR : VERDICT_IDLE_INTENT;
        all[i] = (ranked_intent){all[i].rank, given, NO_GOAL, leader, &all[i].first};
        if (rated.failed)
            blame_intent(ranks->agents, ranks->agent, i);
        rated.failed = false;
    }
}

static void find_waiting(ranking *ranks)
{
    ranked_intent *all = ranks->agents->intents.items;
    ranked_intent *best = NULL;
    for (uint32_t i = 0, count = ranks->agent->character->intent_count; i < count; i++)
        if (all[i].first != NO_GOAL && (!best || all[i].rank > best->rank))
            best = &all[i];
    ranks->waiting = best;
}

/* A goal of an intent is scored lazily, since it matters only if all goals of better intents fail. But the current goal
 * and an ordered goal always need verdicts, and a goal that is backing off must be seen to become irrelevant. */
void wits_ranking_rank(ranking *ranks, agent_system *agents, agent_state *agent)
{
    static const ranked_intent no_intent = {.given = VERDICT_UNRANKED};
    begin(ranks, agents, agent);
    rate_intents(ranks);
    agents->order.count = 0;
    const micros now = agents->scene->now;
    const ranked_intent *intents = agents->intents.items;
    const character_goal *goal = agent->character->goals;
    goal_state *state = agent->tables.goals;
    for (uint32_t i = 0, count = agent->character->goal_count; i < count; i++, goal++, state++) {
        const ranked_intent *intent = goal->intent == NO_INTENT ? &no_intent : &intents[goal->intent];
        verdict given = intent->given;
        state->rank = intent->rank;
        if (given == VERDICT_ERROR)
            continue;
        verdict excluded = given == VERDICT_IDLE_INTENT ? given : exclusion_of(agent, goal, state, now);
        if (excluded != VERDICT_UNRANKED) {
            leave_unrated(state, excluded);
        } else if (given == VERDICT_UNRANKED || goal == agent->attempt.goal || goal->def->ordered || state->failures) {
            rate_goal(ranks, i);
        } else {
            leave_unrated(state, given);
            *intent->leader->last_link = i;
            intent->leader->last_link = &agents->next_waiting.items[i];
            *intent->leader->last_link = NO_GOAL;
        }
    }
    find_waiting(ranks);
}

/* A goal that is not yet scored may turn out to be the best of its rank. */
const character_goal *wits_ranking_at(ranking *ranks, uint32_t place)
{
    const agent_system *agents = ranks->agents;
    const agent_state *agent = ranks->agent;
    const uint32_t *order = agents->order.items;
    while (ranks->waiting &&
           (place == agents->order.count || agent->tables.goals[order[place]].rank <= ranks->waiting->rank)) {
        for (uint32_t i = ranks->waiting->first; i != NO_GOAL; i = agents->next_waiting.items[i])
            rate_goal(ranks, i);
        ranks->waiting->first = NO_GOAL;
        find_waiting(ranks);
    }
    return place < agents->order.count ? &agent->character->goals[order[place]] : NULL;
}

wits_value wits_ranking_fresh_subject(agent_system *agents, agent_state *agent, const character_goal *goal)
{
    ranking ranks;
    begin(&ranks, agents, agent);
    rating rated = rating_of(&ranks, "goal", goal->def->name);
    const char *reason;
    find_subject(&rated, goal->def, &reason);
    return rated.subject;
}

double wits_ranking_rate_again(agent_system *agents, agent_state *agent, const character_goal *goal,
                               const priority_def *priority, wits_value *subject)
{
    ranking ranks;
    begin(&ranks, agents, agent);
    /* The name is only for an error that nobody is told of. */
    rating rated = rating_of(&ranks, "goal", goal ? goal->def->name : agent->character->name);
    const char *reason;
    factor_reading readings[MAX_CONSIDERATIONS];
    const goal_state *state = goal ? goal_state_of(agent, goal) : NULL;
    bool is_scored = !goal || ((goal->intent == NO_INTENT || state->rank > 0) &&
                               exclusion_of(agent, goal, state, agents->scene->now) == VERDICT_UNRANKED &&
                               find_subject(&rated, goal->def, &reason));
    double score = is_scored ? rate(&rated, priority, readings) : 0;
    *subject = rated.subject;
    return score;
}

wits_value wits_ranking_subject(agent_system *agents, agent_state *agent, const character_goal *goal)
{
    const goal_state *state = goal_state_of(agent, goal);
    return goal_is_unrated(state) ? wits_ranking_fresh_subject(agents, agent, goal) : goal_subject(agent, goal);
}

bool wits_ranking_preview(agent_system *agents, agent_state *agent, const character_goal *goal, goal_state *state)
{
    const character_def *character = agent->character;
    ranking ranks;
    begin(&ranks, agents, agent);
    rating rated = rating_of(&ranks, "goal", goal->def->name);
    const char *reason;
    state->rank = state->priority = find_subject(&rated, goal->def, &reason)
                                        ? rate(&rated, &goal->def->priority, agent->tables.factors + goal->first_factor)
                                        : 0;
    if (goal->intent == NO_INTENT || state->priority == 0)
        return !rated.failed;
    factor_reading *readings = agent->tables.factors;
    for (uint32_t i = 0; i < goal->intent; i++)
        readings += character->intents[i]->priority.consideration_count;
    rated = rating_of(&ranks, "intent", character->intents[goal->intent]->name);
    state->rank = rate(&rated, &character->intents[goal->intent]->priority, readings);
    return !rated.failed;
}
