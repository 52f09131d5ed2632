/* History: snapshots of what an agent decided. */
#include "core/agent/history.h"

#include "core/agent/blame.h"

static noted_reference note_reference(agent_system *agents, const agent_state *agent, wits_value reference)
{
    if (reference.type == WITS_NIL)
        return (noted_reference){reference, NULL};
    const object *found = reference.type == WITS_ID ? objects_find(&agents->scene->objects, reference.as.id) : NULL;
    if (found && found->name)
        return (noted_reference){reference, wits_string_share(found->name)};
    text *label = agents_sentence(agents);
    wits_write_reference(agents, agent, reference, label);
    return (noted_reference){reference, wits_string_copy(agents->scene->memory, text_string(label))};
}

static void note_step(agent_system *agents, const agent_state *agent, const step *planned, decision *noted)
{
    noted->steps[noted->step_count++] = (noted_step){planned->action->name, planned->action->where, planned->cost,
                                                     planned->metres, note_reference(agents, agent, planned->argument)};
}

/* Records the priority's factors if they were evaluated, and advances `readings` past them either way. */
static uint8_t note_factors(const priority_def *priority, bool were_read, const factor_reading **readings,
                            noted_factor **out)
{
    uint32_t count = were_read ? priority->consideration_count : 0;
    for (uint32_t i = 0; i < count; i++)
        *(*out)++ = (noted_factor){priority->considerations[i].name, (*readings)[i]};
    *readings += priority->consideration_count;
    return (uint8_t)count;
}

/* An intent's priority is the rank of its goals, so one without goals has none to show. */
static float priority_of_intent(const agent_state *agent, uint32_t intent)
{
    for (uint32_t i = 0; i < agent->character->goal_count; i++)
        if (agent->character->goals[i].intent == intent)
            return (float)agent->tables.goals[i].rank;
    return 0;
}

/* False when out of memory. */
static bool note_options(heap *memory, const agent_state *agent, decision *noted)
{
    const character_def *character = agent->character;
    const factor_reading *readings = agent->tables.factors;
    noted_factor *factors = noted->factors;
    bool fits = true;
    for (uint32_t i = 0; fits && i < character->intent_count; i++) {
        const intent_def *intent = character->intents[i];
        noted_option option = {.name = intent->name,
                               .where = intent->where,
                               .priority = priority_of_intent(agent, i),
                               .factor_count = note_factors(&intent->priority, true, &readings, &factors)};
        fits = wits_decision_set_option(memory, noted, i, &option);
    }
    for (uint32_t i = 0; fits && i < character->goal_count; i++) {
        const character_goal *goal = &character->goals[i];
        const goal_state *state = &agent->tables.goals[i];
        bool rated = state->verdict != VERDICT_UNRANKED && state->verdict != VERDICT_IDLE_INTENT &&
                     state->verdict != VERDICT_NO_SUBJECT && state->verdict != VERDICT_COOLDOWN &&
                     state->verdict != VERDICT_ERROR && !goal_is_unrated(state);
        bool blocked = state->verdict == VERDICT_NO_PLAN || state->verdict == VERDICT_ERROR;
        noted_option option = {
            .name = goal->def->name,
            .intent = goal->intent == NO_INTENT ? 0 : character->intents[goal->intent]->name,
            .where = goal->def->where,
            .priority = (float)state->priority,
            .verdict = (uint8_t)state->verdict,
            .factor_count = note_factors(&goal->def->priority, rated, &readings, &factors),
            .obstacle = blocked || state->verdict == VERDICT_NO_SUBJECT ? state->obstacle : NULL,
        };
        fits = wits_decision_set_option(memory, noted, character->intent_count + i, &option);
    }
    return fits;
}

decision *wits_history_snapshot(agent_system *agents, const agent_state *agent)
{
    const character_def *character = agent->character;
    decision *noted =
        wits_decision_blank(agents->scene->memory, character->intent_count + character->goal_count,
                            character->factor_count, agent->attempt.plan.count + (agent->activity.step.action != NULL));
    if (!noted || !note_options(agents->scene->memory, agent, noted)) {
        wits_decision_free(agents->scene->memory, noted);
        return NULL;
    }
    noted->time = noted->last_time = agent->last_think;
    noted->woken_by = agent->last_woken_by;
    noted->goal = agent->attempt.goal ? agent->attempt.goal->def->name : 0;
    noted->subject = note_reference(agents, agent, agent->attempt.subject);
    noted->intent_count = character->intent_count;
    noted->step_count = 0;
    if (agent->activity.step.action)
        note_step(agents, agent, &agent->activity.step, noted);
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        note_step(agents, agent, &agent->attempt.plan.items[i], noted);
    return noted;
}

/* While there is a current goal, only the reasons against better goals count. The order of lower goals changes all the
 * time. */
static uint64_t signature_of(const symbols *names, const agent_state *agent)
{
    uint64_t signature = 0;
    for (uint32_t i = 0; i < agent->character->goal_count; i++) {
        const goal_state *state = &agent->tables.goals[i];
        bool blocked = state->verdict == VERDICT_NO_PLAN || state->verdict == VERDICT_ERROR;
        bool held_back = state->verdict > VERDICT_MARGIN;
        if (agent->attempt.goal && state->verdict != VERDICT_CHOSEN && !blocked && !held_back)
            continue;
        signature = hash_combine(signature, symbol_hash(names, agent->character->goals[i].def->name) + state->verdict);
        const obstacle *cause = blocked ? state->obstacle : NULL;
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

void wits_history_record(agent_system *agents, agent_state *agent, bool planned)
{
    heap *memory = agents->scene->memory;
    if (agents->budgets.history_length == 0)
        return;
    uint64_t signature = signature_of(&agents->scene->names, agent);
    decision *last = latest(agent);
    if (last && last->signature == signature && !planned)
        return;
    if (last && last->signature == signature && repeats_plan(agent, last)) {
        last->repeats++;
        last->last_time = agents->scene->now;
        last->ended = false;
        return;
    }
    decision *noted = wits_history_snapshot(agents, agent);
    if (noted && last)
        wits_decision_share_outline(memory, noted, last);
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
    last->ended = true;
    last->ending = reason;
    last->ended_at = agents->scene->now;
    wits_string_release(agents->scene->memory, last->ending_message);
    last->ending_message = wits_string_copy(agents->scene->memory, message);
}

void wits_history_dispose(heap *memory, agent_state *agent)
{
    for (uint32_t i = 0; i < agent->history.count; i++)
        wits_decision_free(memory, agent->history.items[i]);
    array_free(memory, &agent->history);
}
