/* The speak stage: taking turns, so that among those in earshot one voice is heard at a time. */
#include "core/barks/state.h"

enum {
    FEW_TALKERS = 128, /* up to this many, a linear scan is faster than a spatial query */
    FEW_REQUESTS = 2   /* an empty queue keeps room for this many */
};

/* The index of a request, or the count if it has gone. */
static uint32_t find_request(const speaker *asker, uint64_t serial)
{
    uint32_t index = 0;
    while (index < asker->requests.count && asker->requests.items[index].serial != serial)
        index++;
    return index;
}

static void settle(bark_system *barks, speaker *asker, uint64_t serial, bark_outcome outcome)
{
    uint32_t index = find_request(asker, serial);
    if (index < asker->requests.count)
        wits_barks_settle(barks, asker, index, outcome);
}

/* A copy that is safe while scripts run. The caller releases its context. */
static bark_request hold_request(const speaker *asker, uint32_t index)
{
    table_prefetch_entries(wits_table_share(asker->requests.items[index].context));
    return asker->requests.items[index];
}

static bool has_expired(const bark_system *barks, const bark_request *request)
{
    return request->blocker && barks->scene->now - request->asked > request->patience;
}

static inline bool is_still_behind_a_talker(const bark_system *barks, const bark_request *request)
{
    return speaker_is_talking(barks_speaker(barks, request->blocker)) && !has_expired(barks, request);
}

/* Drops a request that has expired or has no rule, and otherwise adds a bid for it. */
static void consider(bark_system *barks, speaker *asker, const bark_request *request)
{
    bark_choice choice = {0};
    if (barks_silenced_by(barks, asker->id))
        choice.why_not = BARK_CANNOT_SPEAK;
    else if (has_expired(barks, request))
        choice.why_not = BARK_EXPIRED;
    else if (wits_barks_is_outdated(barks, asker, request))
        choice.why_not = BARK_NO_LONGER_TRUE;
    else
        choice = wits_barks_choose(barks, asker->id, request);
    if (choice.rule && choice.rule->settings.ends_with_action && wits_barks_outlives_action(barks, asker, request))
        choice = (bark_choice){.why_not = BARK_NO_LONGER_TRUE};
    if (!choice.rule) {
        bool was_true = request->blocker && choice.why_not == BARK_NO_MATCH;
        settle(barks, asker, request->serial, was_true ? BARK_NO_LONGER_TRUE : choice.why_not);
        return;
    }
    bark_bid bid = {asker->id, request->serial, request->asked, choice.rule->specificity, request->depth > 0, choice};
    /* Between agents, the more specific rule wins. One agent's lines come in the order that it requested them. */
    bark_bid previous = barks->bids.count ? barks->bids.items[barks->bids.count - 1] : bid;
    if (previous.asker == asker->id && previous.specificity < bid.specificity)
        bid.specificity = previous.specificity;
    if (!array_push(barks->scene->memory, &barks->bids, bid))
        settle(barks, asker, request->serial, BARK_NO_MEMORY);
}

static speaker *queued_speaker(const bark_system *barks, uint32_t place)
{
    return &barks->speakers.items[id_slot(barks->queue.items[place])];
}

/* Each step reads what the step before it asked for, a few speakers earlier. */
static void prefetch_after(const bark_system *barks, uint32_t place)
{
    if (place + 12 >= barks->queue.count)
        return;
    prefetch_line(queued_speaker(barks, place + 12));
    if (!queued_speaker(barks, place + 8)->held_by)
        array_prefetch(&queued_speaker(barks, place + 8)->requests);
    const speaker *next = queued_speaker(barks, place + 3);
    if (next->held_by || next->requests.count == 0)
        return;
    const bark_request *newest = &next->requests.items[next->requests.count - 1];
    prefetch_line(newest->context);
    wits_perception_prefetch_lookup(barks->senses, next->id, newest->about);
}

/* Most requests in a crowd wait many ticks for one talker, and this spares those ticks from reading them. */
static void note_hold(speaker *asker)
{
    asker->held_by = asker->requests.count ? asker->requests.items[0].blocker : WITS_NONE;
    asker->held_until = MICROS_FOREVER;
    for (uint32_t i = 0; asker->held_by && i < asker->requests.count; i++) {
        const bark_request *waiting = &asker->requests.items[i];
        if (waiting->blocker != asker->held_by || waiting->is_new)
            asker->held_by = WITS_NONE;
        else if (waiting->patience < asker->held_until - waiting->asked)
            asker->held_until = waiting->asked + waiting->patience;
    }
}

static bool is_held(const bark_system *barks, const speaker *asker)
{
    bool holds = barks->scene->now <= asker->held_until && speaker_is_talking(barks_speaker(barks, asker->held_by));
    for (uint32_t i = 0; holds && i < asker->requests.count; i++)
        WITS_ASSERT(!asker->requests.items[i].is_new && is_still_behind_a_talker(barks, &asker->requests.items[i]));
    return holds;
}

/* Requests that are made meanwhile, by the game from inside a callback, wait for the next tick. */
static void collect_bids(bark_system *barks)
{
    uint64_t newest = barks->request_count;
    barks->bids.count = 0;
    for (uint32_t i = 0; i < barks->queue.count; i++) {
        prefetch_after(barks, i);
        speaker *asker = queued_speaker(barks, i);
        bool can_speak = !barks_silenced_by(barks, asker->id);
        if (can_speak && is_held(barks, asker))
            continue;
        for (uint32_t at = 0; at < asker->requests.count && asker->requests.items[at].serial <= newest;) {
            bark_request *waiting = &asker->requests.items[at];
            if (waiting->is_new)
                wits_barks_release_last_words(barks, asker, waiting);
            if (can_speak && is_still_behind_a_talker(barks, waiting)) {
                at++;
                continue;
            }
            bark_request request = hold_request(asker, at);
            consider(barks, asker, &request);
            wits_table_release(request.context);
            for (at = 0; at < asker->requests.count && asker->requests.items[at].serial <= request.serial;)
                at++;
        }
        note_hold(asker);
    }
}

static bool comes_before(const bark_bid *a, const bark_bid *b)
{
    if (a->choice.rule->settings.priority != b->choice.rule->settings.priority)
        return a->choice.rule->settings.priority > b->choice.rule->settings.priority;
    if (a->is_reply != b->is_reply)
        return a->is_reply;
    if (a->asked != b->asked)
        return a->asked < b->asked;
    return a->specificity != b->specificity ? a->specificity > b->specificity : a->serial < b->serial;
}

/* Shell's sort, because qsort may call malloc. */
static void sort_bids(bark_bid *bids, uint32_t count)
{
    for (uint32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t i = gap; i < count; i++) {
            bark_bid moved = bids[i];
            uint32_t at = i;
            for (; at >= gap && comes_before(&moved, &bids[at - gap]); at -= gap)
                bids[at] = bids[at - gap];
            bids[at] = moved;
        }
    }
}

/* A burst of noises leaves several memories, and is worth one line. */
static bool is_same_subject(wits_id a, wits_id b)
{
    return a == b || (id_is(a, ID_MEMORY) && id_is(b, ID_MEMORY));
}

/* Whether the talker's line makes the request redundant. */
static bool says_the_same(const bark_system *barks, const speaker *talker, const bark_request *request,
                          bark_choice choice)
{
    const utterance *line = talker->saying;
    if (line->cause.topic != request->topic || request->depth > 0 ||
        !is_same_subject(line->cause.about, request->about) || line->settings.priority < choice.rule->settings.priority)
        return false;
    if (talker->id == choice.speaker)
        return request->asked <= line->started;
    return wits_objects_relation(&barks->scene->objects, barks_body(barks, talker->id)->team,
                                 barks_body(barks, choice.speaker)->team) == WITS_ALLIED;
}

/* A search for the talkers whose lines overlap one that is said at `position`. */
typedef struct overlap_search {
    wits_vec3 position;
    double earshot;
    double reach;          /* no line overlaps from farther away */
    bool among_neighbours; /* otherwise among all the lines */
    uint32_t next;
} overlap_search;

static overlap_search search_overlaps(bark_system *barks, wits_vec3 position, double earshot)
{
    double reach = earshot > barks->widest_earshot ? earshot : barks->widest_earshot;
    bool is_listed = barks->talking.count > FEW_TALKERS &&
                     wits_objects_bodies_near(&barks->scene->objects, position, reach, &barks->neighbours);
    return (overlap_search){position, earshot, reach, is_listed, 0};
}

/* NULL when there are no more. */
static const speaker *next_overlap(const bark_system *barks, overlap_search *search)
{
    while (search->among_neighbours && search->next < barks->neighbours.count) {
        const object *body = &barks->scene->objects.slots.items[barks->neighbours.items[search->next++]];
        const speaker *who = barks_speaker(barks, body->id);
        if (!speaker_is_talking(who))
            continue;
        const active_line spot = {body->position, who->saying->settings.earshot, who->id};
        if (talk_overlaps(barks->senses, &spot, search->position, search->earshot))
            return who;
    }
    if (search->among_neighbours)
        return NULL;
    const active_line *end = END_OF(barks->talking.items, barks->talking.count);
    for (const active_line *spot = END_OF(barks->talking.items, search->next); spot != end; spot++) {
        if (fabs(spot->position.x - search->position.x) <= search->reach &&
            talk_overlaps(barks->senses, spot, search->position, search->earshot)) {
            search->next = (uint32_t)(spot - barks->talking.items) + 1;
            return barks_speaker(barks, spot->speaker);
        }
    }
    return NULL;
}

/* True if the choice may be spoken now. Otherwise the request is settled, or left waiting. */
static bool may_speak_now(bark_system *barks, speaker *asker, const bark_request *request, bark_choice choice)
{
    if (!choice.rule) {
        settle(barks, asker, request->serial, choice.why_not);
        return false;
    }
    const bark_settings *mine = &choice.rule->settings;
    wits_id blocker = WITS_NONE;
    overlap_search search = search_overlaps(barks, barks_body(barks, choice.speaker)->position, mine->earshot);
    for (const speaker *talker; (talker = next_overlap(barks, &search));) {
        if (says_the_same(barks, talker, request, choice)) {
            settle(barks, asker, request->serial, BARK_ALREADY_SAID);
            return false;
        }
        bool is_in_the_way =
            talker->saying->settings.priority >= mine->priority || !talker->saying->settings.interruptible;
        if (is_in_the_way && talker->id > blocker)
            blocker = talker->id;
    }
    uint32_t index = find_request(asker, request->serial);
    if (blocker && index < asker->requests.count) {
        asker->requests.items[index].blocker = blocker;
        asker->requests.items[index].patience = mine->expires;
        asker->requests.items[index].priority = mine->priority;
        note_hold(asker);
    }
    return !blocker;
}

/* `is_stale` says that a line has started since the bid, which may have changed a cooldown, a bag or a fact. */
static void take_turn(bark_system *barks, speaker *asker, const bark_request *request, bark_choice choice,
                      bool is_stale)
{
    if (!may_speak_now(barks, asker, request, choice))
        return;
    if (is_stale) {
        choice = wits_barks_choose(barks, asker->id, request);
        if (!may_speak_now(barks, asker, request, choice))
            return;
    }
    bool started = wits_barks_start_line(barks, asker->id, request, choice);
    settle(barks, asker, request->serial, started ? BARK_SPOKEN : BARK_NO_MEMORY);
    if (started && choice.rule->spoken.handle)
        wits_barks_call(barks, &choice.rule->spoken, SCRIPT_WRITES, choice.speaker, request);
}

static void grant_bids(bark_system *barks)
{
    uint64_t spoken = barks->outcomes[BARK_SPOKEN];
    for (uint32_t i = 0; i < barks->bids.count; i++) {
        const bark_bid *bid = &barks->bids.items[i];
        speaker *asker = barks_speaker(barks, bid->asker);
        uint32_t index = find_request(asker, bid->serial);
        if (index == asker->requests.count)
            continue;
        bark_request request = hold_request(asker, index);
        take_turn(barks, asker, &request, bid->choice, barks->outcomes[BARK_SPOKEN] != spoken);
        wits_table_release(request.context);
    }
}

static void shorten_queue(bark_system *barks)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < barks->queue.count; i++) {
        speaker *asker = queued_speaker(barks, i);
        asker->queued = asker->requests.count > 0;
        if (asker->queued)
            barks->queue.items[kept++] = asker->id;
        else if (asker->requests.capacity > FEW_REQUESTS)
            array_free(barks->scene->memory, &asker->requests);
    }
    barks->queue.count = kept;
}

void wits_barks_update(bark_system *barks)
{
    barks->past.round++;
    wits_barks_end_lines(barks);
    collect_bids(barks);
    sort_bids(barks->bids.items, barks->bids.count);
    grant_bids(barks);
    shorten_queue(barks);
}
