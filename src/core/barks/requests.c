/* The requests that wait for the speak stage, and what ends them early. */
#include "core/barks/state.h"

#include "core/perception/beliefs.h"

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
    asker->held_by = WITS_NONE;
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

static bool would_speak(const bark_system *barks, wits_id agent, symbol topic)
{
    const speaker *asker = barks_speaker(barks, agent);
    return asker && !barks->scene->observing && wits_barks_has_topic(asker, topic);
}

static bool ask(bark_system *barks, wits_id agent, bark_request request)
{
    speaker *asker = barks_speaker(barks, agent);
    belief known = {0};
    request.known = request.about && wits_perception_recall(barks->senses, agent, request.about, &known);
    request.visible = request.known && known.visible;
    /* Repeating a request that is still waiting only refreshes it. */
    for (uint32_t i = 0; i < asker->requests.count; i++) {
        bark_request *waiting = &asker->requests.items[i];
        if (waiting->depth == 0 && waiting->topic == request.topic && waiting->about == request.about &&
            wits_value_equal(wits_nested(waiting->context), wits_nested(request.context))) {
            request.serial = waiting->serial;
            request.context = waiting->context;
            request.asked = barks->scene->now;
            request.blocker = waiting->blocker;
            request.patience = waiting->patience;
            request.priority = waiting->priority;
            *waiting = request;
            asker->held_by = WITS_NONE;
            return true;
        }
    }
    return wits_barks_enqueue(barks, asker, request);
}

static bark_activity activity_of(const bark_system *barks, wits_id agent)
{
    return barks->agents.activity_of(barks->agents.user, agent);
}

bool wits_barks_request(bark_system *barks, wits_id agent, symbol topic, wits_id about, const wits_table *context,
                        bark_origin origin)
{
    if (!would_speak(barks, agent, topic))
        return true;
    bark_request request = {
        .topic = topic, .about = about, .context = (wits_table *)context, .is_new = origin != BARK_FROM_NOTHING};
    if (origin == BARK_FROM_TACTIC) {
        request.tactic = activity_of(barks, agent).tactic;
    } else if (origin == BARK_FROM_ACTION) {
        const bark_activity doing = activity_of(barks, agent);
        request.action = doing.action;
        request.order = doing.is_obeying ? doing.order : 0;
    }
    return ask(barks, agent, request);
}

static symbol name_in(const bark_system *barks, const wits_table *context, const char *key)
{
    const char *name = wits_to_string(wits_table_get(context, key), NULL);
    return name ? wits_symbols_find(&barks->scene->names, name) : 0;
}

void wits_barks_hear(bark_system *barks, const notice *heard)
{
    if (!would_speak(barks, heard->agent, heard->topic))
        return;
    const memory *known = wits_perception_memory(barks->senses, heard->agent, heard->about);
    bark_request request = {.topic = heard->topic,
                            .about = heard->about,
                            .context = heard->context,
                            .type = known ? known->type : 0,
                            .is_notice = true};
    if (heard->topic == barks->ordered && (request.tactic = name_in(barks, heard->context, "tactic")))
        request.order = name_in(barks, heard->context, "order");
    ask(barks, heard->agent, request);
}

/* ---- What a request dies with ---- */

static bool belief_has_changed(const bark_system *barks, wits_id agent, const bark_request *request)
{
    const memory *held = request->type ? wits_perception_memory(barks->senses, agent, request->about) : NULL;
    if (held && held->type != request->type)
        return true;
    if (!request->blocker)
        return false;
    if (request->is_notice &&
        !wits_perception_notice_holds(barks->senses, agent, request->topic, request->about, request->context))
        return true;
    belief known;
    if (!request->known)
        return false;
    if (!wits_perception_recall(barks->senses, agent, request->about, &known))
        return true;
    return known.visible != request->visible &&
           (request->topic == barks->saw_enemy || request->topic == barks->lost_enemy);
}

/* A script's line is always spoken if it need not wait. A squad's notice arrives a tick late, so even then its order
 * may be over; one that was carried out at once still gets its line. */
static bool activity_has_ended(const bark_system *barks, wits_id agent, const bark_request *request)
{
    if (!(request->blocker || request->is_notice) || !(request->order || request->tactic))
        return false;
    const bark_activity doing = activity_of(barks, agent);
    return (request->tactic && request->tactic != doing.tactic) ||
           (request->order && (request->order != doing.order || (doing.order_is_done && request->blocker)));
}

bool wits_barks_is_outdated(const bark_system *barks, const speaker *asker, const bark_request *request)
{
    return belief_has_changed(barks, asker->id, request) || activity_has_ended(barks, asker->id, request);
}

bool wits_barks_outlives_action(const bark_system *barks, const speaker *asker, const bark_request *request)
{
    return request->blocker && request->action && request->action != activity_of(barks, asker->id).action;
}

void wits_barks_release_last_words(const bark_system *barks, speaker *asker, bark_request *request)
{
    request->is_new = false;
    const bark_activity doing = activity_of(barks, asker->id);
    if (request->action != doing.action)
        request->action = request->order = 0;
    if (request->tactic != doing.tactic)
        request->tactic = 0;
}
