/* Asks a `choose` or a `subject`, and caches the result of a `choose` for the rest of the think. */
#include "core/agent/choices.h"

bool wits_agents_query(agent_system *agents, agent_state *agent, const query_def *query, wits_value subject,
                       wits_value current, query_result *result)
{
    random_stream copy = agent->random;
    query_request request = {
        query,   agent->id, wits_agent_tuning(agents, agent), agents->scene->observing ? &copy : &agent->random,
        subject, current};
    agents->queries.places = agents->places;
    return wits_queries_run(&agents->queries, &request, result);
}

bool wits_agents_select(agent_system *agents, agent_state *agent, const selector *asked, wits_value subject,
                        wits_value current, selected *out)
{
    scene_state *scene = agents->scene;
    if (!asked->query) {
        script_call call = {&asked->function, agent->id, SCRIPT_READS, NULL, 0};
        return scene->scripts.call_for_references(scene->scripts.user, &call, out->references, out->capacity,
                                                  &out->count, &out->reason);
    }
    query_result result;
    agents->places->work = 0;
    bool ran = wits_agents_query(agents, agent, asked->query, subject, current, &result);
    scene->budget.spent += scene->observing ? 0 : agents->places->work;
    agents->places->work = 0;
    out->reason = result.reason;
    for (out->count = 0; out->count < result.count && out->count < out->capacity; out->count++)
        out->references[out->count] = result.found[out->count];
    return ran;
}

static bool is_current(const agent_system *agents, const agent_state *agent)
{
    return agents->chosen.serial == agents->sample_serial && agents->chosen.agent == agent->id;
}

static void forget(agent_system *agents)
{
    cached_offers *kept = &agents->chosen;
    while (kept->offers.count > 0)
        wits_string_release(agents->scene->memory, kept->offers.items[--kept->offers.count].reason);
    kept->references.count = 0;
}

/* Without memory for the cache, the script is called again. */
static void keep(agent_system *agents, const agent_state *agent, uint32_t action, wits_value subject,
                 const selected *offered)
{
    heap *memory = agents->scene->memory;
    cached_offers *kept = &agents->chosen;
    if (!is_current(agents, agent)) {
        kept->serial = agents->sample_serial;
        kept->agent = agent->id;
        forget(agents);
    }
    if (!array_reserve(memory, &kept->references, kept->references.count + offered->count) ||
        !array_reserve(memory, &kept->offers, kept->offers.count + 1))
        return;
    kept->offers.items[kept->offers.count++] = (cached_offer){action, kept->references.count, offered->count, subject,
                                                              wits_string_copy(memory, offered->reason)};
    for (uint32_t i = 0; i < offered->count; i++)
        kept->references.items[kept->references.count++] = offered->references[i];
}

bool wits_offers_ask(agent_system *agents, agent_state *agent, uint32_t action, wits_value subject, selected *offered)
{
    const cached_offers *kept = &agents->chosen;
    const action_def *def = &agent->character->actions[action];
    for (uint32_t i = 0; is_current(agents, agent) && i < kept->offers.count; i++) {
        const cached_offer *offer = &kept->offers.items[i];
        if (offer->action != action || (def->choose.query && !wits_value_equal(offer->subject, subject)))
            continue;
        for (offered->count = 0; offered->count < offer->count; offered->count++)
            offered->references[offered->count] = kept->references.items[offer->first + offered->count];
        offered->reason = offer->reason;
        return true;
    }
    if (!wits_agents_select(agents, agent, &def->choose, subject, offers_current(agent, def), offered))
        return false;
    if (offered->count > PLAN_MAX_CHOICES)
        wits_scene_note_cut(agents->scene, def->choose.function.where,
                            "the `choose` of action \"%s\" gave more than %d results, and the rest are ignored",
                            scene_name(agents->scene, def->name), PLAN_MAX_CHOICES);
    keep(agents, agent, action, subject, offered);
    return true;
}

void wits_offers_dispose(agent_system *agents)
{
    forget(agents);
    array_free(agents->scene->memory, &agents->chosen.offers);
    array_free(agents->scene->memory, &agents->chosen.references);
    wits_queries_dispose(&agents->queries);
}
