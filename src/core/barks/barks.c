/* The speakers, and the requests that wait for the speak stage. */
#include "core/barks/state.h"

enum {
    MAX_REQUESTS = 16 /* of one agent */
};

barks *wits_barks_create(scene *stage, perception *senses, bark_speakers speakers)
{
    symbol saw_enemy = wits_symbols_intern(&stage->names, "saw_enemy");
    symbol lost_enemy = wits_symbols_intern(&stage->names, "lost_enemy");
    barks *voices = saw_enemy && lost_enemy ? wits_heap_alloc(stage->memory, sizeof *voices) : NULL;
    if (voices)
        *voices = (barks){
            .stage = stage, .senses = senses, .minds = speakers, .saw_enemy = saw_enemy, .lost_enemy = lost_enemy};
    return voices;
}

static void clear_speaker(heap *memory, speaker *who)
{
    for (uint32_t i = 0; i < who->requests.count; i++)
        wits_table_release(who->requests.items[i].context);
    array_free(memory, &who->requests);
    wits_barks_release_line(memory, &who->saying);
    *who = (speaker){0};
}

void wits_barks_destroy(barks *voices)
{
    if (!voices)
        return;
    heap *memory = voices->stage->memory;
    for (uint32_t i = 0; i < voices->speakers.count; i++)
        clear_speaker(memory, &voices->speakers.items[i]);
    array_free(memory, &voices->speakers);
    array_free(memory, &voices->queue);
    array_free(memory, &voices->talking);
    array_free(memory, &voices->bids);
    array_free(memory, &voices->neighbours);
    wits_barks_history_dispose(memory, &voices->past);
    wits_heap_free(memory, voices, sizeof *voices);
}

bool wits_barks_add(barks *voices, wits_id agent)
{
    heap *memory = voices->stage->memory;
    uint32_t slots = id_slot(agent) + 1;
    if (!array_reserve(memory, &voices->speakers, slots) || !array_reserve(memory, &voices->queue, slots) ||
        !array_reserve(memory, &voices->talking, slots))
        return false;
    if (voices->speakers.count < slots)
        voices->speakers.count = slots;
    voices->speakers.items[id_slot(agent)].id = agent;
    return true;
}

void wits_barks_remove(barks *voices, wits_id agent)
{
    speaker *who = barks_speaker(voices, agent);
    if (!who)
        return;
    if (speaker_is_talking(who))
        wits_barks_cut_line(voices, who, "removed");
    for (uint32_t i = 0; who->queued && i < voices->queue.count; i++) {
        if (voices->queue.items[i] == agent) {
            array_remove(&voices->queue, i);
            break;
        }
    }
    clear_speaker(voices->stage->memory, who);
}

void wits_barks_set_rules(barks *voices, const bark_rules *rules)
{
    voices->rules = rules;
}

void wits_barks_set_voice(barks *voices, wits_id agent, const voice_def *def)
{
    speaker *who = barks_speaker(voices, agent);
    if (who)
        who->voice = def;
}

void wits_barks_settle(barks *voices, speaker *asker, uint32_t index, bark_outcome outcome)
{
    asker->latest.topic = asker->requests.items[index].topic;
    asker->latest.outcome = outcome;
    asker->latest.time = voices->stage->now;
    voices->outcomes[outcome]++;
    wits_table_release(asker->requests.items[index].context);
    array_remove(&asker->requests, index);
}

/* The oldest on the topic that he has asked for most, so that a flood drowns only itself; among equals, the one with
 * the lowest priority. */
static uint32_t least_needed(const speaker *asker)
{
    const bark_request *requests = asker->requests.items;
    uint32_t least = 0;
    uint32_t most_alike = 0;
    for (uint32_t i = 0; i < asker->requests.count; i++) {
        uint32_t alike = 0;
        for (uint32_t j = i; j < asker->requests.count; j++)
            alike += requests[j].topic == requests[i].topic;
        if (alike > most_alike || (alike == most_alike && requests[i].priority < requests[least].priority)) {
            least = i;
            most_alike = alike;
        }
    }
    return least;
}

bool wits_barks_enqueue(barks *voices, speaker *asker, bark_request request)
{
    if (asker->requests.count == MAX_REQUESTS)
        wits_barks_settle(voices, asker, least_needed(asker), BARK_CROWDED_OUT);
    request.serial = ++voices->request_count;
    request.asked = voices->stage->now;
    if (!array_push(voices->stage->memory, &asker->requests, request)) {
        voices->outcomes[BARK_NO_MEMORY]++;
        return false;
    }
    wits_table_share(request.context);
    if (!asker->queued)
        voices->queue.items[voices->queue.count++] = asker->id;
    asker->queued = true;
    return true;
}

bool wits_barks_request(barks *voices, wits_id agent, symbol topic, wits_id about, const wits_table *context)
{
    speaker *asker = barks_speaker(voices, agent);
    if (!asker || voices->stage->observing || !wits_barks_has_topic(asker, topic))
        return true;
    belief known = {0};
    bark_request request = {.topic = topic, .about = about, .context = (wits_table *)context};
    request.known = about && wits_perception_recall(voices->senses, agent, about, &known);
    request.visible = request.known && known.visible;
    /* Asking again for what is still waiting only renews it. */
    for (uint32_t i = 0; i < asker->requests.count; i++) {
        bark_request *waiting = &asker->requests.items[i];
        if (waiting->depth == 0 && waiting->topic == topic && waiting->about == about &&
            wits_value_equal(wits_nested(waiting->context), wits_nested(context))) {
            waiting->asked = voices->stage->now;
            waiting->known = request.known;
            waiting->visible = request.visible;
            return true;
        }
    }
    return wits_barks_enqueue(voices, asker, request);
}
