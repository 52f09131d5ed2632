/* History: snapshots of what an agent decided. */
#include "core/agent/history.h"

#include "core/agent/blame.h"
#include "core/base/document.h"

static noted_reference note_reference(agent_system *agents, const agent_state *agent, wits_value reference)
{
    if (reference.type == WITS_NIL)
        return (noted_reference){reference, NULL};
    const object *found = reference.type == WITS_ID ? objects_find(&agents->scene->objects, reference.as.id) : NULL;
    if (found && found->name)
        return (noted_reference){reference, wits_string_share(found->name)};
    text *label = agents_sentence(agents);
    wits_write_reference(agents, agent, reference, label);
    return (noted_reference){reference, wits_string_name(agents->scene->memory, text_string(label))};
}

static noted_step note_step(agent_system *agents, const agent_state *agent, const step *planned)
{
    return (noted_step){planned->action->name, planned->action->where, planned->cost, planned->metres,
                        note_reference(agents, agent, planned->argument)};
}

/* An intent's priority is the rank of its goals, so one without goals has none to show. */
static float priority_of_intent(const agent_state *agent, uint32_t intent)
{
    for (uint32_t i = 0; i < agent->character->goal_count; i++)
        if (agent->character->goals[i].intent == intent)
            return (float)agent->tables.goals[i].rank;
    return 0;
}

static bool is_among(verdict given, unsigned set)
{
    return set >> given & 1;
}

/* Sets of verdicts. */
enum {
    BLOCKED = 1 << VERDICT_NO_PLAN | 1 << VERDICT_ERROR,
    HELD_BACK = 1 << VERDICT_COMMITTED | 1 << VERDICT_LESSER_INTERRUPT | 1 << VERDICT_UNINTERRUPTIBLE,
    WITHOUT_READINGS = 1 << VERDICT_UNRANKED | 1 << VERDICT_IDLE_INTENT | 1 << VERDICT_NO_SUBJECT |
                       1 << VERDICT_COOLDOWN | 1 << VERDICT_ERROR
};

static bool has_readings(const goal_state *state)
{
    return !is_among(state->verdict, WITHOUT_READINGS) && !goal_is_unrated(state);
}

static void pack_scores(score_packer *packer, const agent_state *agent)
{
    const character_def *character = agent->character;
    const goal_state *states = agent->tables.goals;
    for (uint32_t i = 0; i < character->intent_count; i++)
        wits_scores_add_option(packer, (option_score){.priority = priority_of_intent(agent, i), .has_readings = true});
    for (const goal_state *state = states; state < states + character->goal_count; state++) {
        bool has_cause = is_among(state->verdict, BLOCKED | 1 << VERDICT_NO_SUBJECT);
        wits_scores_add_option(packer, (option_score){(float)state->priority, state->verdict, has_readings(state),
                                                      has_cause ? state->obstacle : NULL});
    }
    const character_goal *goals = character->goals;
    wits_scores_add_readings(packer, agent->tables.factors,
                             character->goal_count ? goals[0].first_factor : character->factor_count);
    for (uint32_t i = 0; i < character->goal_count; i++)
        if (has_readings(&states[i]))
            wits_scores_add_readings(packer, agent->tables.factors + goals[i].first_factor,
                                     goals[i].def->priority.consideration_count);
}

/* What is kept from one snapshot to the next. */
struct history_cache {
    ARRAY(outline *) outlines; /* by character, under the present rules; NULL until one is needed */
    score_packer packer;
};

outline *wits_history_outline(agent_system *agents, const character_def *character)
{
    heap *memory = agents->scene->memory;
    if (!agents->history && !(agents->history = wits_heap_zalloc(memory, sizeof *agents->history)))
        return NULL;
    struct history_cache *cache = agents->history;
    size_t index = (size_t)(character - agents->rules->characters);
    WITS_ASSERT(index < agents->rules->character_count);
    while (cache->outlines.count <= index)
        if (!array_push(memory, &cache->outlines, NULL))
            return NULL;
    if (!cache->outlines.items[index])
        cache->outlines.items[index] = wits_outline_of(memory, character);
    return cache->outlines.items[index];
}

void wits_history_forget_rules(agent_system *agents)
{
    heap *memory = agents->scene->memory;
    struct history_cache *cache = agents->history;
    if (!cache)
        return;
    for (uint32_t i = 0; i < cache->outlines.count; i++)
        wits_outline_release(memory, cache->outlines.items[i]);
    array_free(memory, &cache->outlines);
    wits_scores_dispose(memory, &cache->packer);
    wits_heap_free(memory, cache, sizeof *cache);
    agents->history = NULL;
}

decision *wits_history_snapshot(agent_system *agents, const agent_state *agent)
{
    heap *memory = agents->scene->memory;
    outline *names = wits_history_outline(agents, agent->character);
    if (!names || !wits_scores_begin(memory, &agents->history->packer, names))
        return NULL;
    pack_scores(&agents->history->packer, agent);
    uint32_t running = agent->activity.step.action != NULL;
    decision *noted =
        wits_decision_create(memory, names, &agents->history->packer, running + agent->attempt.plan.count);
    if (!noted)
        return NULL;
    noted->time = noted->last_time = agent->last_think;
    noted->woken_by = agent->last_woken_by;
    noted->goal = agent->attempt.goal ? agent->attempt.goal->def->name : 0;
    noted->subject = note_reference(agents, agent, agent->attempt.subject);
    if (running)
        noted->steps[0] = note_step(agents, agent, &agent->activity.step);
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        noted->steps[running + i] = note_step(agents, agent, &agent->attempt.plan.items[i]);
    return noted;
}

/* While there is a current goal, only the reasons against better goals count. The order of lower goals changes all the
 * time. */
static uint64_t signature_of(const symbols *names, const agent_state *agent)
{
    uint64_t signature = 0;
    unsigned counted = agent->attempt.goal ? 1 << VERDICT_CHOSEN | BLOCKED | HELD_BACK : UINT32_MAX;
    const goal_state *states = agent->tables.goals;
    for (const goal_state *state = states, *end = states + agent->character->goal_count; state < end; state++) {
        if (!is_among(state->verdict, counted))
            continue;
        symbol name = agent->character->goals[state - states].def->name;
        signature = hash_combine(signature, symbol_hash(names, name) + state->verdict);
        const obstacle *cause = is_among(state->verdict, BLOCKED) ? state->obstacle : NULL;
        if (cause)
            signature = hash_combine(hash_combine(signature + cause->hash, symbol_hash(names, cause->fact)),
                                     symbol_hash(names, cause->action));
    }
    return signature;
}

static bool repeats_plan(const agent_state *agent, const decision *last)
{
    if (!last->ended || last->ending != STOP_DONE || agent->activity.step.action ||
        last->step_count != agent->attempt.plan.count || !wits_value_equal(last->subject.value, agent->attempt.subject))
        return false;
    for (uint32_t i = 0; i < last->step_count; i++) {
        const step *planned = &agent->attempt.plan.items[i];
        if (last->steps[i].name != planned->action->name ||
            !wits_value_equal(last->steps[i].argument.value, planned->argument))
            return false;
    }
    return true;
}

static decision *latest(const agent_state *agent)
{
    return agent->history.count ? agent->history.items[agent->history.count - 1] : NULL;
}

void wits_history_prefetch(const agent_state *agent)
{
    prefetch(latest(agent), sizeof(decision));
}

static void before_change(const agent_state *agent)
{
    if (agent->unsaved_history)
        wits_document_catch_up(agent->unsaved_history);
}

void wits_history_record(agent_system *agents, agent_state *agent, bool planned)
{
    heap *memory = agents->scene->memory;
    if (agents->budgets.history_length == 0)
        return;
    uint64_t signature = signature_of(&agents->scene->names, agent);
    decision *last = latest(agent);
    if (last && last->signature == signature && !planned)
        return;
    before_change(agent);
    if (last && last->signature == signature && repeats_plan(agent, last)) {
        last->repeats++;
        last->last_time = agents->scene->now;
        last->ended = false;
        return;
    }
    if (last)
        prefetch(agent->history.items[0], sizeof(decision) + 2 * sizeof(noted_step));
    decision *noted = wits_history_snapshot(agents, agent);
    if (agent->history.count == agents->budgets.history_length) {
        wits_decision_free(memory, agent->history.items[0]);
        array_remove(&agent->history, 0);
    }
    if (noted && array_push(memory, &agent->history, noted))
        noted->signature = signature;
    else
        wits_decision_free(memory, noted);
}

void wits_history_end(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    decision *last = latest(agent);
    if (!last || last->ended || !last->goal)
        return;
    before_change(agent);
    last->ended = true;
    last->ending = (uint8_t)reason;
    last->ended_at = agents->scene->now;
    wits_string_release(agents->scene->memory, last->ending_message);
    last->ending_message = wits_string_name(agents->scene->memory, message);
}

void wits_history_dispose(heap *memory, agent_state *agent)
{
    before_change(agent);
    for (uint32_t i = 0; i < agent->history.count; i++)
        wits_decision_free(memory, agent->history.items[i]);
    array_free(memory, &agent->history);
}
