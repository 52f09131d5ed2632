/* Offers: asking `choose`, and keeping its answer for the rest of the think. */
#include "core/agent/offers.h"

static bool is_current(const agents *minds, const agent_state *mind)
{
    return minds->chosen.serial == minds->sample_serial && minds->chosen.agent == mind->id;
}

/* Without the memory to keep it, the script is asked again. */
static void keep(agents *minds, const agent_state *mind, uint32_t action, const wits_value *offered, uint32_t count)
{
    cached_offers *kept = &minds->chosen;
    if (!is_current(minds, mind)) {
        kept->serial = minds->sample_serial;
        kept->agent = mind->id;
        kept->offers.count = kept->references.count = 0;
    }
    if (!array_reserve(minds->stage->memory, &kept->references, kept->references.count + count) ||
        !array_push(minds->stage->memory, &kept->offers, ((cached_offer){action, kept->references.count, count})))
        return;
    for (uint32_t i = 0; i < count; i++)
        kept->references.items[kept->references.count++] = offered[i];
}

bool wits_offers_ask(agents *minds, const agent_state *mind, uint32_t action, wits_value *offered, uint32_t *count)
{
    const cached_offers *kept = &minds->chosen;
    for (uint32_t i = 0; is_current(minds, mind) && i < kept->offers.count; i++) {
        const cached_offer *offer = &kept->offers.items[i];
        if (offer->action != action)
            continue;
        for (*count = 0; *count < offer->count; ++*count)
            offered[*count] = kept->references.items[offer->first + *count];
        return true;
    }
    script_gate *scripts = &minds->stage->scripts;
    script_call call = {&mind->character->actions[action].choose, mind->id, SCRIPT_READS, NULL, 0};
    if (!scripts->call_for_references(scripts->user, &call, offered, PLAN_MAX_CHOICES, count))
        return false;
    keep(minds, mind, action, offered, *count);
    return true;
}
