/* Calls an action's `choose`, and caches its result for the rest of the think. */
#include "core/agent/choices.h"

static bool is_current(const agent_system *agents, const agent_state *agent)
{
    return agents->chosen.serial == agents->sample_serial && agents->chosen.agent == agent->id;
}

/* Without memory for the cache, the script is called again. */
static void keep(agent_system *agents, const agent_state *agent, uint32_t action, const wits_value *offered,
                 uint32_t count)
{
    cached_offers *kept = &agents->chosen;
    if (!is_current(agents, agent)) {
        kept->serial = agents->sample_serial;
        kept->agent = agent->id;
        kept->offers.count = kept->references.count = 0;
    }
    if (!array_reserve(agents->scene->memory, &kept->references, kept->references.count + count) ||
        !array_push(agents->scene->memory, &kept->offers, ((cached_offer){action, kept->references.count, count})))
        return;
    for (uint32_t i = 0; i < count; i++)
        kept->references.items[kept->references.count++] = offered[i];
}

bool wits_offers_ask(agent_system *agents, const agent_state *agent, uint32_t action, wits_value *offered,
                     uint32_t *count)
{
    const cached_offers *kept = &agents->chosen;
    for (uint32_t i = 0; is_current(agents, agent) && i < kept->offers.count; i++) {
        const cached_offer *offer = &kept->offers.items[i];
        if (offer->action != action)
            continue;
        for (*count = 0; *count < offer->count; ++*count)
            offered[*count] = kept->references.items[offer->first + *count];
        return true;
    }
    script_gate *scripts = &agents->scene->scripts;
    script_call call = {&agent->character->actions[action].choose, agent->id, SCRIPT_READS, NULL, 0};
    if (!scripts->call_for_references(scripts->user, &call, offered, OFFER_ROOM, count))
        return false;
    if (*count > PLAN_MAX_CHOICES)
        wits_scene_note_cut(agents->scene, call.function->where,
                            "the `choose` of action \"%s\" gave more than %d results, and the rest are ignored",
                            scene_name(agents->scene, agent->character->actions[action].name), PLAN_MAX_CHOICES);
    keep(agents, agent, action, offered, *count);
    return true;
}
