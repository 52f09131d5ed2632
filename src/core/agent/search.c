/* A search: runs the planner for one agent, and answers its questions from the agent's scripts and beliefs. */
#include "core/agent/search.h"

#include "core/agent/batches.h"
#include "core/agent/choices.h"
#include "core/agent/claiming.h"
#include "core/agent/facts.h"
#include "core/agent/legs.h"
#include "core/agent/needs.h"
#include "core/agent/recent.h"
#include "core/agent/reservations.h"
#include "core/agent/transcript.h"
#include "core/places/uses.h"

enum {
    MAX_SPARES = 4
};

static heap *memory_of(const search *work)
{
    return work->agents->scene->memory;
}

static plan_reference number_of(search *work, wits_value reference)
{
    if (reference.type == WITS_NIL)
        return 0;
    for (uint32_t i = 0; i < work->references.count; i++)
        if (wits_value_equal(work->references.items[i], reference))
            return (plan_reference)i + 1;
    if (array_push(memory_of(work), &work->references, reference))
        return (plan_reference)work->references.count;
    work->out_of_memory = true;
    return 0;
}

static int32_t sample(search *work, uint32_t fact)
{
    const fact_def *def = &work->agents->rules->facts[fact];
    if (def->type == FACT_REFERENCE)
        return number_of(work, work->agent->tables.references[def->reference_slot]);
    if (def->need_number)
        return wits_needs_value(work->agents, work->agent, def);
    bool holds = wits_facts_sample(work->agents, work->agent, fact);
    work->out_of_memory |= !array_push(memory_of(work), &work->samples, ((sampled_fact){fact, holds}));
    return holds;
}

static int32_t advise_uses(search *work, uint64_t asked, const action_def *action)
{
    int32_t most = action->cooldown.source ? UNLIMITED_USES : 1;
    int32_t uses = agent_duration(work->agents, work->agent, &action->cooldown) > 0 ? 1 : most;
    uses =
        (int32_t)(work->replaying ? wits_transcript_recall(work, asked, 1, most) : transcript_note(work, asked, uses));
    if (uses == 1 && !work->limited)
        work->limited = action;
    return uses;
}

static int32_t advise_sample(void *user, uint32_t fact)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_SAMPLE, fact, 0);
    const action_def *limited = rules_limited_action(work->agents->rules, work->agent->character, fact);
    if (limited)
        return advise_uses(work, asked, limited);
    const fact_def *def = &work->agents->rules->facts[fact];
    if (work->replaying)
        return (int32_t)wits_transcript_recall(work, asked, def->min,
                                               def->type == FACT_REFERENCE ? (double)work->references.count : def->max);
    return (int32_t)transcript_note(work, asked, sample(work, fact));
}

static bool advise_is_at(void *user, uint32_t fact, plan_reference reference)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_IS_AT, fact, reference);
    if (work->replaying)
        return wits_transcript_recall(work, asked, 0, 1) != 0;
    bool is_at = wits_facts_is_at(work->agents, work->agent, fact, search_reference(work, reference));
    return transcript_note(work, asked, is_at) != 0;
}

/* A transcript records this as a question about a fact index that no script can have. */
static bool advise_is_single_use(void *user, plan_reference reference)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_IS_AT, PLAN_MAX_FACTS, reference);
    if (work->replaying)
        return wits_transcript_recall(work, asked, 0, 1) != 0;
    wits_value value = search_reference(work, reference);
    bool is_once = value.type == WITS_ID && wits_uses_is_once(work->agents->places, value.as.id);
    return transcript_note(work, asked, is_once) != 0;
}

/* Keeps a copy of the reason. */
static double note_refusal(search *work, refusal refused)
{
    if (array_reserve(memory_of(work), &work->refusals, work->refusals.count + 1)) {
        refused.reason = wits_string_copy(memory_of(work), refused.reason);
        work->refusals.items[work->refusals.count++] = refused;
    }
    return INFINITY;
}

static double refuse(search *work, uint32_t action, plan_reference argument, refusal_cause cause, const char *reason)
{
    return note_refusal(work, (refusal){.action = action, .argument = argument, .cause = cause, .reason = reason});
}

static double refuse_for_error(search *work, uint32_t action, plan_reference argument)
{
    return refuse(work, action, argument, REFUSED_BY_ERROR, text_string(&work->agents->scene->last_fault));
}

static uint32_t choose(search *work, uint32_t action, plan_reference *choices)
{
    wits_value offered[OFFER_ROOM];
    selected offer = {.references = offered, .capacity = OFFER_ROOM};
    if (!wits_offers_ask(work->agents, work->agent, action, work->subject, &offer)) {
        refuse_for_error(work, action, 0);
        return 0;
    }
    if (offer.reason)
        refuse(work, action, 0, REFUSED_BY_CHOOSE, offer.reason);
    if (offer.count > PLAN_MAX_CHOICES)
        work->cut_choice = action + 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < offer.count && i < PLAN_MAX_CHOICES; i++) {
        plan_reference choice = number_of(work, offered[i]);
        uint32_t seen = 0;
        while (seen < count && choices[seen] != choice)
            seen++;
        if (choice && seen == count)
            choices[count++] = choice;
    }
    return count;
}

static uint32_t advise_choose(void *user, uint32_t action, plan_reference *choices)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_CHOICES, action, 0);
    if (work->replaying)
        return wits_transcript_recall_choices(work, asked, choices);
    uint32_t count = choose(work, action, choices);
    transcript_note(work, asked, count);
    for (uint32_t i = 0; i < count; i++)
        transcript_note(work, asked, choices[i]);
    return count;
}

/* The running action has already won its roll. */
static bool loses_roll(const search *work, uint32_t action)
{
    const action_def *def = &work->agent->character->actions[action];
    double chance = agent_number(work->agents, work->agent, &def->chance);
    if (chance >= 1 || !work->request.rolls || def == work->agent->activity.step.action)
        return false;
    random_stream roll = random_start(work->dice, action);
    return random_fraction(&roll) >= chance;
}

static double ask_cost(search *work, uint32_t action, plan_reference number, const wits_value *argument)
{
    scene_state *scene = work->agents->scene;
    const action_def *def = &work->agent->character->actions[action];
    script_answer answer;
    if (!scene_call(scene, &def->cost_function, work->agent->id, SCRIPT_READS, argument, &answer))
        return refuse_for_error(work, action, number);
    double cost = wits_to_number(answer.first, NAN);
    if (cost == INFINITY)
        return note_refusal(
            work, (refusal){action, number, REFUSED_BY_COST, wits_to_string(answer.second, NULL), answer.where});
    if (cost > MAX_COST)
        wits_scene_note_cut(scene, def->cost_function.where, "the cost of action \"%s\" is over %g, and counts as that",
                            scene_name(scene, def->name), MAX_COST);
    if (cost >= 0 && cost < def->cost.number)
        wits_scene_note_cut(scene, def->cost_function.where,
                            "the cost of action \"%s\" is under its `min_cost` of %g, and counts as that",
                            scene_name(scene, def->name), def->cost.number);
    if (cost >= 0)
        return clamp(cost, def->cost.number, MAX_COST);
    text *given = agents_sentence(work->agents);
    if (answer.first.type == WITS_NIL || (answer.first.type == WITS_NUMBER && isnan(cost)))
        wits_text_add(given, "%s", answer.first.type == WITS_NIL ? "nil" : "NaN");
    else
        wits_scene_write_value(scene, answer.first, given);
    wits_scene_report_at(scene, work->agent->id, def->cost_function.where,
                         "the cost of action \"%s\" is %s, but has to be a number from 0 to math.huge",
                         scene_name(scene, def->name), text_string(given));
    return refuse_for_error(work, action, number);
}

static double price(search *work, uint32_t action, plan_reference number)
{
    agent_state *agent = work->agent;
    const action_def *def = &agent->character->actions[action];
    const wits_value *argument = number ? &work->references.items[number - 1] : NULL;
    const char *cooling = wits_cooldowns_objection(work->agents, agent, def);
    if (cooling)
        return refuse(work, action, number, REFUSED_BY_COOLDOWN, cooling);
    if (loses_roll(work, action))
        return refuse(work, action, number, REFUSED_BY_CHANCE, NULL);
    if (argument && wits_facts_is_gone(work->agents, agent, *argument))
        return refuse(work, action, number, REFUSED_AS_GONE, NULL);
    if (argument && def->claim == CLAIM_FOR_PLAN && wits_places_rival(work->agents->places, agent->id, *argument))
        return refuse(work, action, number, REFUSED_BY_CLAIM, NULL);
    if (work->agents->rules->shared_count > 0 && wits_reservations_mislead(work->agents, agent, def))
        return refuse(work, action, number, REFUSED_BY_RESERVATION, NULL);
    const char *no_token = wits_tokens_objection(work->agents, agent, def);
    if (no_token)
        return refuse(work, action, number, REFUSED_BY_TOKEN, no_token);
    if (def->check.handle || def->check.when) {
        script_answer answer;
        if (!scene_call(work->agents->scene, &def->check, agent->id, SCRIPT_READS, argument, &answer))
            return refuse_for_error(work, action, number);
        if (!value_is_true(answer.first))
            return note_refusal(
                work, (refusal){action, number, REFUSED_BY_CHECK, wits_to_string(answer.second, NULL), answer.where});
    }
    if (def->cost_function.handle)
        return ask_cost(work, action, number, argument);
    double cost = agent_number(work->agents, agent, &def->cost);
    return def->cost.source && cost == INFINITY ? refuse(work, action, number, REFUSED_BY_COST, NULL)
                                                : capped_cost(cost);
}

/* Each agent that is ahead at a full place adds the action's cost. */
static double price_with_queue(search *work, uint32_t action, plan_reference number)
{
    double cost = price(work, action, number);
    const step visit = {.action = &work->agent->character->actions[action], .argument = search_reference(work, number)};
    if (visit.action->claim != CLAIM_FOR_STEP)
        return cost;
    return capped_cost(cost * (1 + wits_claiming_ahead(work->agents, work->agent, &visit, work->request.continues)));
}

static double advise_cost(void *user, uint32_t action, plan_reference number)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_COST, action, number);
    if (work->replaying)
        return wits_transcript_recall(work, asked, work->agent->character->planning[action].cost, INFINITY);
    return transcript_note(work, asked, price_with_queue(work, action, number));
}

static search *take_workspace(agent_system *agents)
{
    search *work = agents->spare_searches;
    if (work) {
        agents->spare_searches = work->next_spare;
        return work;
    }
    work = wits_heap_zalloc(agents->scene->memory, sizeof *work);
    if (work && !(work->planner = wits_plan_search_create(agents->scene->memory))) {
        wits_heap_free(agents->scene->memory, work, sizeof *work);
        return NULL;
    }
    return work;
}

static void gather_wants(search *work, const search_request *request)
{
    if (!array_reserve(memory_of(work), &work->wants, request->want_count)) {
        work->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < request->want_count; i++) {
        const fact_want *want = &request->wants[i];
        plan_condition condition = {want->fact, false, want->low, want->high};
        if (want->reference.type != WITS_NIL)
            condition.low = condition.high = number_of(work, want->reference);
        work->wants.items[work->wants.count++] = condition;
    }
}

static void gather_bars(search *work)
{
    const agent_state *agent = work->agent;
    for (uint32_t i = 0; i < agent->blacklist.count; i++) {
        const action_def *action = wits_rules_action(agent->character, agent->blacklist.items[i].action);
        if (!action)
            continue;
        plan_step barred = {(uint32_t)(action - agent->character->actions),
                            number_of(work, agent->blacklist.items[i].argument), 0};
        work->out_of_memory |= !array_push(memory_of(work), &work->barred, barred);
    }
}

static bool copy_facts(search *work)
{
    uint32_t count = work->agents->rules->fact_count;
    if (!array_reserve(memory_of(work), &work->start, count + 1))
        return false;
    memcpy(work->start.items, work->agent->tables.facts, count * sizeof(int32_t));
    work->start.count = count;
    return true;
}

/* A new goal starts with the current goal's outcome facts cleared. No search starts with what others have reserved. */
static void gather_facts(search *work)
{
    bool clears = !work->request.continues && work->agent->has_outcomes;
    if (!clears && work->agents->rules->shared_count == 0)
        return;
    if (!copy_facts(work)) {
        work->out_of_memory = true;
        return;
    }
    if (clears)
        wits_facts_clear_outcomes(work->agents->rules, work->start.items);
    wits_reservations_subtract(work->agents, work->agent, work->start.items);
}

bool wits_search_suspend(search *work)
{
    return work->start.count > 0 || copy_facts(work);
}

static void note_progress(search *work, plan_status status, uint64_t guesses_before)
{
    work->status = work->out_of_memory ? PLAN_GAVE_UP : status;
    work->guessed |= places_guesses(work->agents->places) != guesses_before;
}

search *wits_search_blank(agent_system *agents, agent_state *agent)
{
    search *work = take_workspace(agents);
    if (!work)
        return NULL;
    work->agents = agents;
    work->agent = agent;
    work->guessed = work->out_of_memory = false;
    work->counts = true;
    work->limited = NULL;
    work->references.count = work->samples.count = work->wants.count = work->barred.count = 0;
    work->start.count = work->transcript.count = work->spent = work->cut_choice = 0;
    return work;
}

static void start_planner(search *work)
{
    const character_def *character = work->agent->character;
    const action_def *must_use = work->request.must_use;
    plan_request planning = {
        .domain = character->domain,
        .start = work->start.count > 0 ? work->start.items : work->agent->tables.facts,
        .wants = work->wants.items,
        .want_count = work->wants.count,
        .barred = work->barred.items,
        .barred_count = work->barred.count,
        .must_use = must_use ? (uint32_t)(must_use - character->actions) : PLAN_NO_ACTION,
        .budget = work->request.budget,
        .advisor = {work, advise_sample, advise_is_at, advise_choose, advise_cost, advise_is_single_use, wits_legs_rate,
                    wits_legs_metres},
        .count_after = work->counts ? PLAN_COUNT_AFTER : 0,
    };
    uint64_t guesses = places_guesses(work->agents->places);
    note_progress(work, wits_plan_begin(work->planner, &planning), guesses);
}

static void forget_refusals(search *work)
{
    while (work->refusals.count > 0)
        wits_string_release(memory_of(work), work->refusals.items[--work->refusals.count].reason);
}

/* Starts a search that has failed again with a smaller batch, as often as that fails at once. */
static void retry_smaller(search *work)
{
    while (work->request.batch > 0 && (work->status == PLAN_IMPOSSIBLE || work->status == PLAN_GAVE_UP) &&
           !work->replaying && !work->request.must_use && wits_batch_halve(work)) {
        forget_refusals(work);
        work->samples.count = work->transcript.count = work->spent = 0;
        start_planner(work);
    }
}

search *wits_search_begin(agent_system *agents, agent_state *agent, const search_request *request)
{
    search *work = wits_search_blank(agents, agent);
    if (!work)
        return NULL;
    work->request = *request;
    work->request.wants = NULL;
    work->subject = request->subject;
    work->dice = request->rolls ? random_bits(&agent->random) : 0;
    gather_wants(work, request);
    gather_bars(work);
    gather_facts(work);
    if (work->out_of_memory) {
        wits_search_end(work);
        return NULL;
    }
    if (request->batch > 0)
        wits_batch_narrow(work);
    start_planner(work);
    retry_smaller(work);
    return work;
}

plan_status wits_search_continue(search *work, uint32_t *allowance)
{
    while (work->status == PLAN_SEARCHING && *allowance > 0) {
        uint64_t guesses = places_guesses(work->agents->places);
        uint32_t given = *allowance;
        note_progress(work, wits_plan_continue(work->planner, allowance), guesses);
        work->spent += given - *allowance;
        retry_smaller(work);
    }
    return work->status;
}

/* The last step of a finished search may have cost no expansion, so the replay is given one more than was spent. */
bool wits_search_replay(search *work, bool had_ended)
{
    uint32_t spent = work->spent;
    uint32_t allowance = spent + had_ended;
    work->replaying = true;
    work->diverged = false;
    work->replayed = 0;
    start_planner(work);
    wits_search_continue(work, &allowance);
    work->replaying = false;
    work->spent = spent;
    return !work->diverged && work->replayed == work->transcript.count && had_ended == (work->status != PLAN_SEARCHING);
}

const plan_result *wits_search_result(const search *work, plan_status *status)
{
    *status = work->status;
    return wits_plan_result(work->planner);
}

search *wits_search_run(agent_system *agents, agent_state *agent, const search_request *request)
{
    search *work = wits_search_begin(agents, agent, request);
    while (work && work->status == PLAN_SEARCHING) {
        uint32_t allowance = UINT32_MAX;
        wits_search_continue(work, &allowance);
    }
    return work;
}

void wits_search_examine(search *work, const action_def *action)
{
    if (!action->argument && !wits_search_refusal(work, action, wits_nil()))
        price(work, (uint32_t)(action - work->agent->character->actions), 0);
}

double wits_search_price(agent_system *agents, agent_state *agent, const action_def *action, wits_value argument,
                         text *why)
{
    search *work = wits_search_blank(agents, agent);
    if (!work)
        return NAN;
    work->request = (search_request){0};
    double cost = price_with_queue(work, (uint32_t)(action - agent->character->actions), number_of(work, argument));
    if (work->refusals.count > 0 && work->refusals.items[0].reason)
        wits_text_add(why, "%s", work->refusals.items[0].reason);
    wits_search_end(work);
    return cost;
}

static void destroy(search *work)
{
    heap *memory = memory_of(work);
    wits_plan_search_destroy(work->planner);
    array_free(memory, &work->references);
    array_free(memory, &work->refusals);
    array_free(memory, &work->samples);
    array_free(memory, &work->wants);
    array_free(memory, &work->barred);
    array_free(memory, &work->start);
    array_free(memory, &work->transcript);
    wits_heap_free(memory, work, sizeof *work);
}

void wits_search_end(search *work)
{
    if (!work)
        return;
    forget_refusals(work);
    uint32_t spares = 0;
    for (const search *spare = work->agents->spare_searches; spare; spare = spare->next_spare)
        spares++;
    if (spares == MAX_SPARES) {
        destroy(work);
        return;
    }
    work->next_spare = work->agents->spare_searches;
    work->agents->spare_searches = work;
}

void wits_search_dispose_spares(agent_system *agents)
{
    while (agents->spare_searches) {
        search *work = agents->spare_searches;
        agents->spare_searches = work->next_spare;
        destroy(work);
    }
}

const refusal *wits_search_refusal(const search *work, const action_def *action, wits_value argument)
{
    for (uint32_t i = 0; i < work->refusals.count; i++) {
        const refusal *refused = &work->refusals.items[i];
        if (&work->agent->character->actions[refused->action] == action &&
            wits_value_equal(search_reference(work, refused->argument), argument))
            return refused;
    }
    return NULL;
}

bool wits_search_wants(agent_system *agents, const agent_state *agent, const goal_def *goal, wits_value subject,
                       fact_want *wants, uint32_t *count)
{
    script_gate *scripts = &agents->scene->scripts;
    if (goal->wants_function.handle) {
        script_call call = {&goal->wants_function, agent->id, SCRIPT_READS, &subject, 1};
        return scripts->call_for_wants(scripts->user, &call, wants, MAX_WANTS, count);
    }
    for (*count = 0; *count < goal->wants.count; ++*count)
        wants[*count] = want_from(&goal->wants.items[*count], subject);
    return true;
}

const char *wits_tokens_objection(agent_system *agents, const agent_state *agent, const action_def *action)
{
    if (!action->token)
        return NULL;
    text *why = agents_sentence(agents);
    return agents->teamwork.token_is_free(agents->teamwork.squads, agent->id, action->token, why) ? NULL
                                                                                                  : text_string(why);
}
