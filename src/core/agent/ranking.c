/* Ranking: scores the utility (`priority`) of each of an agent's goals. */
#include "core/agent/ranking.h"

#include "core/agent/facts.h"
#include "core/agent/obstacle.h"
#include "core/agent/orders.h"
#include "core/perception/beliefs.h"

/* Stands for the rank of an intent whose script failed. */
#define FAULTY_INTENT (-1.0)

/* The goal or intent being scored, for messages, and its subject. */
typedef struct rating {
    agent_system *agents;
    agent_state *agent;
    const char *kind;
    symbol name;
    wits_value subject;
    bool failed;
} rating;

static double number_from(wits_value value)
{
    return value.type == WITS_BOOLEAN ? value.as.boolean : wits_to_number(value, value.type == WITS_NIL ? 0 : NAN);
}

/* Nil and false count as 0, so that `return agent.target and 0.6` works. */
static double ask(rating *rated, const callback *function)
{
    scene_state *scene = rated->agents->scene;
    script_answer answer;
    if (!scene_call(scene, function, rated->agent->id, SCRIPT_READS, &rated->subject, &answer)) {
        rated->failed = true;
        return 0;
    }
    double number = number_from(answer.first);
    if (!isnan(number))
        return number;
    wits_scene_report_at(scene, rated->agent->id, function->where, "the priority of %s \"%s\" needs a number, not %s",
                         rated->kind, scene_name(scene, rated->name),
                         answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
    rated->failed = true;
    return 0;
}

/* `input` is one of the four INPUT_TARGET_ values. NaN when there is no target or subject. */
static double read_belief(const rating *rated, input_type input, wits_value about)
{
    belief known = {.confidence = 1};
    if (about.type == WITS_VECTOR)
        known.position = about.as.vector;
    else if (about.type != WITS_ID ||
             !wits_perception_recall(rated->agents->senses, rated->agent->id, about.as.id, &known))
        return NAN;
    if (input == INPUT_TARGET_DISTANCE)
        return vec_distance(agent_body(rated->agents, rated->agent)->position, known.position);
    if (input == INPUT_TARGET_AGE)
        return seconds_from(known.age);
    return input == INPUT_TARGET_CONFIDENCE ? known.confidence : known.visible;
}

static double read_fact(const rating *rated, uint32_t index)
{
    const fact_def *fact = &rated->agents->rules->facts[index];
    if (fact->type == FACT_FUNCTION)
        return wits_facts_sample(rated->agents, rated->agent, index);
    if (fact_takes_reference(fact))
        return wits_facts_get(rated->agents, rated->agent, fact).type != WITS_NIL;
    return rated->agent->tables.facts[index];
}

static double read_input(rating *rated, const consideration *considered)
{
    const agent_system *agents = rated->agents;
    switch (considered->input) {
    case INPUT_SUBJECT_DISTANCE:
    case INPUT_SUBJECT_CONFIDENCE:
    case INPUT_SUBJECT_AGE:
    case INPUT_SUBJECT_VISIBLE:
        return read_belief(rated, (input_type)(considered->input - INPUT_SUBJECT_DISTANCE), rated->subject);
    case INPUT_AWARENESS_RANK:
        return wits_perception_alarm(agents->senses, rated->agent->id);
    case INPUT_POST:
        return wits_reach_post(&agents->places->reach, rated->agent->id) != NULL;
    case INPUT_FACT:
        return read_fact(rated, considered->fact);
    case INPUT_VAR:
        return number_from(wits_table_get(rated->agent->vars, scene_name(agents->scene, considered->var)));
    case INPUT_MEMORIES:
        return wits_perception_count(agents->senses, rated->agent->id, considered->memory_type,
                                     considered->memory_kind);
    case INPUT_FUNCTION:
        return ask(rated, &considered->function);
    default:
        return read_belief(rated, considered->input,
                           value_from_id(wits_perception_target(agents->senses, rated->agent->id)));
    }
}

static bool calls_a_script(const agent_system *agents, const consideration *considered)
{
    return considered->input == INPUT_FUNCTION ||
           (considered->input == INPUT_FACT && agents->rules->facts[considered->fact].type == FACT_FUNCTION);
}

/* Once a factor is 0, the later factors' scripts are not called. */
static double rate(rating *rated, const priority_def *priority, factor_reading *readings)
{
    tuning_view tuning = wits_agent_tuning(rated->agents, rated->agent);
    double product =
        priority->function.handle ? ask(rated, &priority->function) : tunable_value(&priority->weight, &tuning);
    for (uint32_t i = 0; i < priority->consideration_count; i++) {
        const consideration *considered = &priority->considerations[i];
        double input = product == 0 && calls_a_script(rated->agents, considered) ? NAN : read_input(rated, considered);
        double output = wits_curve_value(&considered->curve, &tuning, input);
        readings[i] = (factor_reading){(float)(isnan(input) ? input : clamp(input, -1e30, 1e30)), (float)output};
        product *= output;
    }
    return rated->failed ? 0 : clamp(product, 0, 1e30);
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

/* Leaves the subject in `rated`. False if there is none, and `*reason` may then say why. */
static bool find_subject(rating *rated, const goal_def *goal, const char **reason)
{
    const attempt *current = &rated->agent->attempt;
    if (!selector_is_set(&goal->subject)) {
        rated->subject = goal->ordered ? rated->agent->order.subject : rated->subject;
        return true;
    }
    selected found = {.references = &rated->subject, .capacity = 1};
    rated->failed = !wits_agents_select(
        rated->agents, rated->agent, &goal->subject, goal->ordered ? rated->agent->order.subject : wits_nil(),
        current->goal && current->goal->def == goal ? current->subject : wits_nil(), &found);
    if (rated->failed || found.count == 0)
        rated->subject = wits_nil();
    *reason = found.reason;
    return rated->subject.type != WITS_NIL;
}

/* Why a goal is excluded before any script is called, or VERDICT_UNRANKED. */
static verdict exclusion_of(const agent_system *agents, const agent_state *agent, const character_goal *goal)
{
    const goal_state *state = goal_state_of(agent, goal);
    if (goal->intent != NO_INTENT && state->rank <= 0)
        return VERDICT_IDLE_INTENT;
    if (order_binds_to(&agent->order, goal) && !order_is_open(&agent->order))
        return VERDICT_UNRANKED;
    if (goal->def->ordered && !(order_is_open(&agent->order) && agent->order.goal == goal->def->name))
        return VERDICT_NO_ORDER;
    if (state->cooldown_until > agents->scene->now && goal != agent->attempt.goal)
        return VERDICT_COOLDOWN;
    return VERDICT_UNRANKED;
}

static void rate_goal(agent_system *agents, agent_state *agent, const character_goal *goal, factor_reading *readings)
{
    goal_state *state = goal_state_of(agent, goal);
    rating rated = {agents, agent, "goal", goal->def->name, wits_nil(), false};
    state->priority = 0;
    const char *reason = NULL;
    if (find_subject(&rated, goal->def, &reason)) {
        state->priority = rate(&rated, &goal->def->priority, readings);
        state->verdict = state->priority > 0 ? VERDICT_UNRANKED : VERDICT_IRRELEVANT;
    } else {
        state->verdict = VERDICT_NO_SUBJECT;
        if (!rated.failed && (reason || state->obstacle))
            set_obstacle(agents, state, OBSTACLE_NO_CHOICE, reason);
    }
    if (rated.failed)
        wits_ranking_blame_script(agents, state);
    if (goal->intent == NO_INTENT)
        state->rank = state->priority;
    /* The backoff is reset for a goal that becomes relevant again or has another subject. A point that only drifts is
     * not another subject, or the goal would never back off. */
    bool drifted = rated.subject.type == WITS_VECTOR && state->subject.type == WITS_VECTOR;
    if (state->verdict != VERDICT_UNRANKED || (!drifted && !wits_value_equal(rated.subject, state->subject)))
        state->failures = 0;
    state->subject = rated.subject;
}

static void leave_unrated(goal_state *state, verdict given, bool has_intent)
{
    state->verdict = given;
    state->priority = 0;
    state->rank = has_intent ? state->rank : 0;
    state->failures = 0;
    state->subject.type = WITS_NIL;
}

/* Whether the goal can be scored lazily. The current goal and an ordered goal always need verdicts, and a goal that is
 * backing off must be seen to become irrelevant. Any other goal matters only if all goals of better intents fail. */
static bool can_wait(const agent_state *agent, const character_goal *goal)
{
    return goal->intent != NO_INTENT && goal != agent->attempt.goal && !goal->def->ordered &&
           goal_state_of(agent, goal)->failures == 0;
}

/* A goal that is not yet scored may turn out to be the best of its rank. */
static bool outranks(const agent_state *agent, uint32_t challenger, uint32_t other)
{
    const goal_state *a = &agent->tables.goals[challenger];
    const goal_state *b = &agent->tables.goals[other];
    if (a->rank != b->rank)
        return a->rank > b->rank;
    if (a->priority != b->priority)
        return a->priority == 0 || (b->priority > 0 && a->priority > b->priority);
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

static void rank_goal(agent_system *agents, agent_state *agent, uint32_t index, factor_reading *readings)
{
    const character_goal *goal = &agent->character->goals[index];
    goal_state *state = &agent->tables.goals[index];
    verdict excluded = exclusion_of(agents, agent, goal);
    if (excluded != VERDICT_UNRANKED)
        leave_unrated(state, excluded, goal->intent != NO_INTENT);
    else if (can_wait(agent, goal))
        leave_unrated(state, VERDICT_OUTRANKED, true);
    else
        rate_goal(agents, agent, goal, readings);
    if (state->verdict == VERDICT_UNRANKED || state->verdict == VERDICT_OUTRANKED)
        enlist(agents, agent, index);
}

/* The intent's goals take its priority as their rank, or share its error. */
static void rate_intent(agent_system *agents, agent_state *agent, uint32_t index, factor_reading *readings)
{
    const character_def *character = agent->character;
    const intent_def *intent = character->intents[index];
    rating rated = {agents, agent, "intent", intent->name, wits_nil(), false};
    agents->intent_ranks.items[index] = rate(&rated, &intent->priority, readings);
    if (!rated.failed)
        return;
    agents->intent_ranks.items[index] = FAULTY_INTENT;
    for (uint32_t i = 0; i < character->goal_count; i++) {
        if (character->goals[i].intent == index) {
            agent->tables.goals[i].priority = 0;
            wits_ranking_blame_script(agents, &agent->tables.goals[i]);
        }
    }
}

void wits_ranking_rank(agent_system *agents, agent_state *agent)
{
    const character_def *character = agent->character;
    factor_reading *readings = agent->tables.factors;
    for (uint32_t i = 0; i < character->intent_count; i++) {
        rate_intent(agents, agent, i, readings);
        readings += character->intents[i]->priority.consideration_count;
    }
    agents->order.count = 0;
    for (uint32_t i = 0; i < character->goal_count; i++) {
        const character_goal *goal = &character->goals[i];
        double rank = goal->intent == NO_INTENT ? 0 : agents->intent_ranks.items[goal->intent];
        agent->tables.goals[i].rank = rank > 0 ? rank : 0;
        if (rank != FAULTY_INTENT)
            rank_goal(agents, agent, i, readings);
        readings += goal->def->priority.consideration_count;
    }
}

static factor_reading *readings_of(const agent_state *agent, uint32_t goal)
{
    const character_def *character = agent->character;
    factor_reading *readings = agent->tables.factors + character->factor_count;
    for (uint32_t i = goal; i < character->goal_count; i++)
        readings -= character->goals[i].def->priority.consideration_count;
    return readings;
}

const character_goal *wits_ranking_at(agent_system *agents, agent_state *agent, uint32_t place)
{
    while (place < agents->order.count) {
        uint32_t index = agents->order.items[place];
        const character_goal *goal = &agent->character->goals[index];
        if (!goal_is_unrated(&agent->tables.goals[index]))
            return goal;
        array_remove(&agents->order, place);
        rate_goal(agents, agent, goal, readings_of(agent, index));
        if (agent->tables.goals[index].verdict == VERDICT_UNRANKED)
            enlist(agents, agent, index);
    }
    return NULL;
}

wits_value wits_ranking_fresh_subject(agent_system *agents, agent_state *agent, const character_goal *goal)
{
    rating rated = {agents, agent, "goal", goal->def->name, wits_nil(), false};
    const char *reason;
    find_subject(&rated, goal->def, &reason);
    return rated.subject;
}

double wits_ranking_rate_again(agent_system *agents, agent_state *agent, const character_goal *goal,
                               const priority_def *priority, wits_value *subject)
{
    rating rated = {.agents = agents, .agent = agent, .kind = "goal"};
    rated.name = goal ? goal->def->name : agent->character->name; /* only for an error that nobody is told of */
    const char *reason;
    size_t size = ((size_t)priority->consideration_count + 1) * sizeof(factor_reading);
    factor_reading *readings = wits_heap_alloc(agents->scene->memory, size);
    bool is_scored =
        readings &&
        (!goal || (exclusion_of(agents, agent, goal) == VERDICT_UNRANKED && find_subject(&rated, goal->def, &reason)));
    double score = is_scored ? rate(&rated, priority, readings) : 0;
    wits_heap_free(agents->scene->memory, readings, size);
    *subject = rated.subject;
    return score;
}

wits_value wits_ranking_subject(agent_system *agents, agent_state *agent, const character_goal *goal)
{
    const goal_state *state = goal_state_of(agent, goal);
    return goal_is_unrated(state) ? wits_ranking_fresh_subject(agents, agent, goal) : state->subject;
}

bool wits_ranking_preview(agent_system *agents, agent_state *agent, const character_goal *goal, goal_state *state)
{
    const character_def *character = agent->character;
    rating rated = {agents, agent, "goal", goal->def->name, wits_nil(), false};
    const char *reason;
    state->rank = state->priority =
        find_subject(&rated, goal->def, &reason)
            ? rate(&rated, &goal->def->priority, readings_of(agent, (uint32_t)(goal - character->goals)))
            : 0;
    if (goal->intent == NO_INTENT || state->priority == 0)
        return !rated.failed;
    factor_reading *readings = agent->tables.factors;
    for (uint32_t i = 0; i < goal->intent; i++)
        readings += character->intents[i]->priority.consideration_count;
    rated = (rating){agents, agent, "intent", character->intents[goal->intent]->name, wits_nil(), false};
    state->rank = rate(&rated, &character->intents[goal->intent]->priority, readings);
    return !rated.failed;
}
