/* Saving and loading the barks: who is waiting to speak, who is speaking, and what has been said. */
#include "core/barks/saving.h"

#include "core/barks/state.h"

static void keep_request(archive *io, bark_request *request)
{
    wits_keep_u64(io, 1, &request->serial);
    wits_keep_required_name(io, 2, &request->topic);
    wits_keep_id(io, 3, &request->about);
    wits_keep_share(io, 4, &request->context);
    wits_keep_time(io, 5, &request->asked);
    wits_keep_bool(io, 6, &request->known);
    wits_keep_bool(io, 7, &request->visible);
    wits_keep_u32(io, 8, &request->depth);
    wits_keep_number(io, 9, &request->earshot);
    wits_keep_id(io, 10, &request->blocker);
    wits_keep_time(io, 11, &request->patience);
    wits_keep_i32(io, 12, &request->priority);
}

static void keep_utterance(archive *io, utterance *line)
{
    bark_settings *settings = &line->settings;
    if (wits_keep_record(io, 1, true)) {
        keep_request(io, &line->cause);
        wits_keep_end(io);
    }
    wits_keep_text(io, 2, &line->text);
    wits_keep_share(io, 3, &line->values);
    wits_keep_name(io, 4, &line->reply);
    wits_keep_time(io, 5, &line->started);
    wits_keep_time(io, 6, &line->ends);
    wits_keep_time(io, 7, &settings->cooldown);
    wits_keep_time(io, 8, &settings->expires);
    wits_keep_number(io, 9, &settings->earshot);
    settings->scope = (bark_scope)wits_keep_count(io, 10, settings->scope, BARK_WORLD);
    wits_keep_i32(io, 11, &settings->priority);
    wits_keep_bool(io, 12, &settings->interruptible);
    wits_archive_require(io, line->cause.topic && line->text && line->values, "a line is not whole");
}

static void keep_speaker(archive *io, speaker *who)
{
    KEEP_EACH(io, 1, &who->requests, MAX_BARK_REQUESTS, keep_request);
    wits_keep_name(io, 2, &who->latest.topic);
    who->latest.outcome = (bark_outcome)wits_keep_count(io, 3, who->latest.outcome, BARK_OUTCOMES - 1);
    wits_keep_time(io, 4, &who->latest.time);
}

static void keep_speakers(barks *voices, archive *io, unsigned field)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < voices->speakers.count; slot++)
        count += voices->speakers.items[slot].id != WITS_NONE;
    if (!wits_archive_require(io, wits_keep_list(io, field, count, count) == count, "an agent has no speaker"))
        return;
    for (uint32_t slot = 0; slot < voices->speakers.count; slot++) {
        if (voices->speakers.items[slot].id) {
            keep_speaker(io, &voices->speakers.items[slot]);
            wits_keep_end(io);
        }
    }
}

static void keep_queue(barks *voices, archive *io, unsigned field)
{
    KEEP_EACH(io, field, &voices->queue, voices->speakers.count, keep_id_item);
    for (uint32_t i = 0; i < voices->queue.count && archive_is_loading(io); i++) {
        speaker *asker = barks_speaker(voices, voices->queue.items[i]);
        if (wits_archive_require(io, asker && !asker->queued, "a speaker is no agent, or is queued twice") && asker)
            asker->queued = true;
    }
}

static void keep_talkers(barks *voices, archive *io, unsigned field)
{
    uint32_t count = keep_array(io, field, &voices->talking, voices->speakers.count);
    for (uint32_t i = 0; i < count; wits_keep_end(io), i++) {
        talk_spot *spot = &voices->talking.items[i];
        wits_keep_id(io, 1, &spot->speaker);
        wits_keep_point(io, 2, &spot->position);
        wits_keep_number(io, 3, &spot->earshot);
        speaker *talker = barks_speaker(voices, spot->speaker);
        bool has_line = wits_keep_record(io, 4, true);
        if (wits_archive_require(io, talker && !talker->saying.values && has_line, "a line has no speaker") && talker) {
            keep_utterance(io, &talker->saying);
            wits_keep_end(io);
        }
    }
}

static void keep_occasion(archive *io, bark_occasion *then)
{
    wits_keep_id(io, 1, &then->speaker);
    wits_keep_u64(io, 2, &then->squad);
    wits_keep_name(io, 3, &then->team);
    wits_keep_point(io, 4, &then->position);
    wits_keep_time(io, 5, &then->time);
}

static void keep_rule_history(archive *io, rule_history *known)
{
    wits_keep_u64(io, 1, &known->key);
    wits_keep_u64(io, 2, &known->draws);
    wits_keep_u64(io, 3, &known->last_line);
    KEEP_EACH(io, 4, &known->cooling.occasions, UINT32_MAX, keep_occasion);
}

static void check_counts(archive *io, const map *counts)
{
    for (uint32_t i = 0; i < counts->capacity; i++)
        wits_archive_require(io, counts->entries[i].content <= UINT32_MAX, "a number is out of range");
}

static void keep_history(archive *io, unsigned field, bark_history *past)
{
    if (!wits_keep_record(io, field, true))
        return;
    KEEP_EACH(io, 1, &past->rules, UINT32_MAX, keep_rule_history);
    wits_keep_map(io, 2, &past->drawn);
    wits_keep_map(io, 3, &past->said);
    wits_keep_end(io);
    check_counts(io, &past->drawn);
    check_counts(io, &past->said);
    for (uint32_t i = 0; i < past->rules.count && archive_is_loading(io); i++)
        if (wits_archive_require(io, past->rules.items[i].key != 0, "a bark rule has no key"))
            wits_archive_afford(io, wits_map_put(io->memory, &past->rule_indexes, past->rules.items[i].key, i + 1));
}

static void keep_outcomes(barks *voices, archive *io, unsigned field)
{
    uint32_t count = wits_keep_list(io, field, BARK_OUTCOMES, BARK_OUTCOMES);
    for (uint32_t i = 0; i < count; wits_keep_end(io), i++)
        wits_keep_u64(io, 1, &voices->outcomes[i]);
}

void wits_barks_keep(barks *voices, archive *io)
{
    const objects *all = &voices->stage->objects;
    for (uint32_t slot = 0; slot < all->slots.count && archive_is_loading(io); slot++)
        if (all->slots.items[slot].id && all->slots.items[slot].type == OBJECT_AGENT)
            wits_archive_afford(io, wits_barks_add(voices, all->slots.items[slot].id));
    keep_speakers(voices, io, 1);
    keep_queue(voices, io, 2);
    keep_talkers(voices, io, 3);
    keep_history(io, 4, &voices->past);
    wits_keep_u64(io, 5, &voices->request_count);
    keep_outcomes(voices, io, 6);
    wits_keep_u64(io, 7, &voices->cut_count);
    wits_keep_u64(io, 8, &voices->rules_tried);
}
