/* The requests that wait for the speak stage. */
#include "core/barks/state.h"

void wits_barks_settle(bark_system *barks, speaker *asker, uint32_t index, bark_outcome outcome)
{
    asker->latest.topic = asker->requests.items[index].topic;
    asker->latest.outcome = outcome;
    asker->latest.time = barks->scene->now;
    barks->outcomes[outcome]++;
    wits_table_release(asker->requests.items[index].context);
    array_remove(&asker->requests, index);
}

/* The request to drop from a full queue: the oldest on the topic with the most requests, so that a flood of one topic
 * cannot push out the others. Ties go to the lowest priority. */
static uint32_t request_to_drop(const speaker *asker)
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

bool wits_barks_enqueue(bark_system *barks, speaker *asker, bark_request request)
{
    if (asker->requests.count == MAX_BARK_REQUESTS) {
        wits_scene_note_cut(barks->scene, NOWHERE,
                            "an agent has more than %d bark requests waiting, and some were dropped",
                            MAX_BARK_REQUESTS);
        wits_barks_settle(barks, asker, request_to_drop(asker), BARK_CROWDED_OUT);
    }
    request.serial = ++barks->request_count;
    request.asked = barks->scene->now;
    if (!array_push(barks->scene->memory, &asker->requests, request)) {
        barks->outcomes[BARK_NO_MEMORY]++;
        return false;
    }
    wits_table_share(request.context);
    if (!asker->queued)
        barks->queue.items[barks->queue.count++] = asker->id;
    asker->queued = true;
    return true;
}

bool wits_barks_request(bark_system *barks, wits_id agent, symbol topic, wits_id about, const wits_table *context)
{
    speaker *asker = barks_speaker(barks, agent);
    if (!asker || barks->scene->observing || !wits_barks_has_topic(asker, topic))
        return true;
    belief known = {0};
    bark_request request = {.topic = topic, .about = about, .context = (wits_table *)context};
    request.known = about && wits_perception_recall(barks->senses, agent, about, &known);
    request.visible = request.known && known.visible;
    /* Repeating a request that is still waiting only refreshes it. */
    for (uint32_t i = 0; i < asker->requests.count; i++) {
        bark_request *waiting = &asker->requests.items[i];
        if (waiting->depth == 0 && waiting->topic == topic && waiting->about == about &&
            wits_value_equal(wits_nested(waiting->context), wits_nested(context))) {
            waiting->asked = barks->scene->now;
            waiting->known = request.known;
            waiting->visible = request.visible;
            return true;
        }
    }
    return wits_barks_enqueue(barks, asker, request);
}
