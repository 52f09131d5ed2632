/* Saving and loading a search that did not fit in its tick.
 *
 * This alone goes by the numbers of facts and actions, so it is brought back only under the same ones. */
#include "core/agent/saving.h"
#include "core/agent/search.h"

static uint64_t numbering_of(const agents *minds, const character_def *character)
{
    const symbols *names = &minds->stage->names;
    uint64_t hash = 0;
    for (const fact_def *fact = minds->rules->facts; fact != END_OF(minds->rules->facts, minds->rules->fact_count);
         fact++) {
        hash = hash_combine(hash, symbol_hash(names, fact->name) + fact->type);
        for (int32_t i = 0; fact->type == FACT_ENUM && i <= fact->max; i++)
            hash = hash_combine(hash, symbol_hash(names, fact->labels[i]));
    }
    for (uint32_t i = 0; i < character->action_count; i++)
        hash = hash_combine(hash, symbol_hash(names, character->actions[i].name));
    return hash;
}

static void keep_reference_item(archive *io, wits_value *reference)
{
    wits_keep_reference(io, 1, reference);
}

static void keep_refusal(archive *io, refusal *refused)
{
    wits_keep_u32(io, 1, &refused->action);
    wits_keep_i32(io, 2, &refused->argument);
    refused->cause = (refusal_cause)wits_keep_count(io, 3, refused->cause, REFUSED_AS_GONE);
    wits_keep_text(io, 4, &refused->reason);
}

static void keep_sample(archive *io, sampled_fact *sampled)
{
    wits_keep_u32(io, 1, &sampled->fact);
    wits_keep_bool(io, 2, &sampled->holds);
}

static void keep_condition(archive *io, plan_condition *condition)
{
    condition->is_argument = false;
    wits_keep_u32(io, 1, &condition->fact);
    wits_keep_i32(io, 2, &condition->low);
    wits_keep_i32(io, 3, &condition->high);
}

static void keep_barred(archive *io, plan_step *barred)
{
    wits_keep_u32(io, 1, &barred->action);
    wits_keep_i32(io, 2, &barred->argument);
}

static void keep_number(archive *io, int32_t *number)
{
    wits_keep_i32(io, 1, number);
}

static void keep_answer(archive *io, search_answer *given)
{
    wits_keep_u64(io, 1, &given->question);
    wits_keep_number(io, 2, &given->answer);
}

static bool is_step(const search *work, uint32_t action, plan_reference argument)
{
    return action < work->mind->character->action_count && (uint32_t)argument <= work->references.count;
}

static bool is_condition(const search *work, const plan_condition *want)
{
    const agent_rules *rules = work->minds->rules;
    const fact_def *fact = want->fact < rules->fact_count ? &rules->facts[want->fact] : NULL;
    if (!fact || (fact->type != FACT_INTEGER && want->low != want->high))
        return false;
    if (fact_takes_reference(fact))
        return (uint32_t)want->low <= work->references.count && (want->low > 0 || fact->type != FACT_LOCATION);
    return want->low >= fact->min && want->high <= fact->max && want->low <= want->high;
}

static bool suits_the_rules(const search *work)
{
    const agent_rules *rules = work->minds->rules;
    bool suits = work->goal && work->start.count == rules->fact_count &&
                 work->request.budget <= work->minds->budgets.expansions_per_plan && work->spent < UINT32_MAX;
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

/* Gives whether it can be carried on with. */
static bool keep_search(archive *io, search *work)
{
    uint64_t numbering = numbering_of(work->minds, work->mind->character);
    symbol goal = io->reading ? 0 : work->goal->def->name;
    bool has_ended = work->status != PLAN_SEARCHING;
    bool is_numbered_alike = wits_keep_count(io, 1, numbering, UINT64_MAX) == numbering;
    if (io->reading)
        work->request = (search_request){.rolls = true};
    wits_keep_name(io, 2, &goal);
    if (io->reading)
        work->subject = wits_nil();
    wits_keep_reference(io, 3, &work->subject);
    wits_keep_u32(io, 4, &work->request.budget);
    wits_keep_bool(io, 5, &work->request.continues);
    wits_keep_u64(io, 6, &work->dice);
    wits_keep_bool(io, 7, &work->guessed);
    wits_keep_bool(io, 8, &has_ended);
    wits_keep_u32(io, 9, &work->spent);
    KEEP_EACH(io, 10, &work->references, INT32_MAX, keep_reference_item);
    KEEP_EACH(io, 11, &work->refusals, UINT32_MAX, keep_refusal);
    KEEP_EACH(io, 12, &work->samples, UINT32_MAX, keep_sample);
    KEEP_EACH(io, 13, &work->wants, MAX_WANTS, keep_condition);
    KEEP_EACH(io, 14, &work->barred, UINT32_MAX, keep_barred);
    KEEP_EACH(io, 15, &work->start, PLAN_MAX_FACTS, keep_number);
    KEEP_EACH(io, 16, &work->transcript, UINT32_MAX, keep_answer);
    if (!archive_is_loading(io))
        return false;
    work->goal = wits_rules_goal(work->mind->character, goal);
    return is_numbered_alike && suits_the_rules(work) && wits_search_retrace(work, has_ended);
}

void wits_keep_search(archive *io, unsigned field, agents *minds, agent_state *mind)
{
    if (!wits_keep_record(io, field, mind->pending != NULL))
        return;
    search *work = io->reading ? wits_search_blank(minds, mind) : mind->pending;
    if (wits_archive_afford(io, work != NULL) && work && keep_search(io, work))
        mind->pending = work;
    else if (io->reading)
        wits_search_end(work);
    wits_keep_end(io);
}
