/* Saving and loading a search that did not fit in its tick.
 *
 * Unlike the rest of a save, it refers to facts and actions by index, so it is restored only if those are unchanged. */
#include "core/agent/saving.h"
#include "core/agent/search.h"

static uint64_t numbering_of(const agent_system *agents, const character_def *character)
{
    const symbols *names = &agents->scene->names;
    uint64_t hash = 0;
    for (const fact_def *fact = agents->rules->facts; fact != END_OF(agents->rules->facts, agents->rules->fact_count);
         fact++) {
        hash = hash_combine(hash, symbol_hash(names, fact->name) + fact->type);
        for (int32_t i = 0; fact->type == FACT_ENUM && i <= fact->max; i++)
            hash = hash_combine(hash, symbol_hash(names, fact->labels[i]));
    }
    for (uint32_t i = 0; i < character->action_count; i++)
        hash = hash_combine(hash, symbol_hash(names, character->actions[i].name));
    return hash;
}

static void serialize_reference_item(archive *io, wits_value *reference)
{
    wits_serialize_reference(io, 1, reference);
}

static void serialize_refusal(archive *io, refusal *refused)
{
    wits_serialize_u32(io, 1, &refused->action);
    wits_serialize_i32(io, 2, &refused->argument);
    refused->cause = (refusal_cause)serialize_enum(io, 3, refused->cause, REFUSAL_CAUSE_COUNT);
    wits_serialize_text(io, 4, &refused->reason);
    wits_serialize_source(io, 5, &refused->where);
}

static void serialize_sample(archive *io, sampled_fact *sampled)
{
    wits_serialize_u32(io, 1, &sampled->fact);
    wits_serialize_bool(io, 2, &sampled->holds);
}

static void serialize_condition(archive *io, plan_condition *condition)
{
    condition->is_argument = false;
    wits_serialize_u32(io, 1, &condition->fact);
    wits_serialize_i32(io, 2, &condition->low);
    wits_serialize_i32(io, 3, &condition->high);
}

static void serialize_barred(archive *io, plan_step *barred)
{
    wits_serialize_u32(io, 1, &barred->action);
    wits_serialize_i32(io, 2, &barred->argument);
}

static void serialize_number(archive *io, int32_t *number)
{
    wits_serialize_i32(io, 1, number);
}

static void serialize_answer(archive *io, search_answer *given)
{
    wits_serialize_u64(io, 1, &given->question);
    wits_serialize_number(io, 2, &given->answer);
}

static bool is_step(const search *work, uint32_t action, plan_reference argument)
{
    return action < work->agent->character->action_count && (uint32_t)argument <= work->references.count;
}

static bool is_condition(const search *work, const plan_condition *want)
{
    const agent_rules *rules = work->agents->rules;
    const fact_def *fact = want->fact < rules->fact_count ? &rules->facts[want->fact] : NULL;
    if (!fact || (fact->type != FACT_INTEGER && want->low != want->high))
        return false;
    if (fact_takes_reference(fact))
        return (uint32_t)want->low <= work->references.count && (want->low > 0 || fact->type != FACT_LOCATION);
    return want->low >= fact->min && want->high <= fact->max && want->low <= want->high;
}

static bool suits_the_rules(const search *work)
{
    const agent_rules *rules = work->agents->rules;
    bool suits = work->goal && work->start.count == rules->fact_count &&
                 work->request.budget <= work->agents->budgets.expansions_per_plan && work->spent < UINT32_MAX &&
                 work->cut_choice <= work->agent->character->action_count;
    for (uint32_t i = 0; suits && i < work->start.count; i++) {
        const fact_def *fact = &rules->facts[i];
        int32_t number = work->start.items[i];
        suits = fact_is_stored(fact) && !fact_takes_reference(fact) ? number >= fact->min && number <= fact->max
                                                                    : number == 0;
    }
    for (uint32_t i = 0; suits && i < work->refusals.count; i++)
        suits = is_step(work, work->refusals.items[i].action, work->refusals.items[i].argument);
    for (uint32_t i = 0; suits && i < work->barred.count; i++)
        suits = is_step(work, work->barred.items[i].action, work->barred.items[i].argument);
    for (uint32_t i = 0; suits && i < work->samples.count; i++)
        suits = work->samples.items[i].fact < rules->fact_count &&
                rules->facts[work->samples.items[i].fact].type == FACT_FUNCTION;
    for (uint32_t i = 0; suits && i < work->wants.count; i++)
        suits = is_condition(work, &work->wants.items[i]);
    return suits;
}

/* Returns whether the search can continue. */
static bool serialize_search(archive *io, search *work)
{
    uint64_t numbering = numbering_of(work->agents, work->agent->character);
    symbol goal = io->reading ? 0 : work->goal->def->name;
    bool has_ended = work->status != PLAN_SEARCHING;
    bool is_numbered_alike = wits_serialize_count(io, 1, numbering, UINT64_MAX) == numbering;
    if (io->reading)
        work->request = (search_request){.rolls = true};
    wits_serialize_name(io, 2, &goal);
    if (io->reading)
        work->subject = wits_nil();
    wits_serialize_reference(io, 3, &work->subject);
    wits_serialize_u32(io, 4, &work->request.budget);
    wits_serialize_bool(io, 5, &work->request.continues);
    wits_serialize_u64(io, 6, &work->dice);
    wits_serialize_bool(io, 7, &work->guessed);
    wits_serialize_bool(io, 8, &has_ended);
    wits_serialize_u32(io, 9, &work->spent);
    SERIALIZE_EACH(io, 10, &work->references, INT32_MAX, serialize_reference_item);
    SERIALIZE_EACH(io, 11, &work->refusals, UINT32_MAX, serialize_refusal);
    SERIALIZE_EACH(io, 12, &work->samples, UINT32_MAX, serialize_sample);
    SERIALIZE_EACH(io, 13, &work->wants, MAX_WANTS, serialize_condition);
    SERIALIZE_EACH(io, 14, &work->barred, UINT32_MAX, serialize_barred);
    SERIALIZE_EACH(io, 15, &work->start, PLAN_MAX_FACTS, serialize_number);
    SERIALIZE_EACH(io, 16, &work->transcript, UINT32_MAX, serialize_answer);
    wits_serialize_u32(io, 17, &work->cut_choice);
    work->counts = work->counts && !io->reading;
    wits_serialize_bool(io, 18, &work->counts);
    wits_serialize_u32(io, 19, &work->request.batch);
    if (!archive_is_loading(io))
        return false;
    work->goal = wits_rules_goal(work->agent->character, goal);
    return is_numbered_alike && suits_the_rules(work) && wits_search_replay(work, has_ended);
}

void wits_serialize_search(archive *io, unsigned field, agent_system *agents, agent_state *agent)
{
    if (!wits_serialize_record(io, field, agent->pending != NULL))
        return;
    search *work = io->reading ? wits_search_blank(agents, agent) : agent->pending;
    if (wits_archive_afford(io, work != NULL) && work && serialize_search(io, work))
        agent->pending = work;
    else if (io->reading)
        wits_search_end(work);
    wits_serialize_end(io);
}
