/* Saving and loading the barks: who is waiting to speak, who is speaking, and what has been said. */
#include "core/barks/saving.h"

#include "core/barks/state.h"

static void serialize_request(archive *io, bark_request *request)
{
    wits_serialize_u64(io, 1, &request->serial);
    wits_serialize_required_name(io, 2, &request->topic);
    wits_serialize_id(io, 3, &request->about);
    wits_serialize_share(io, 4, &request->context);
    wits_serialize_time(io, 5, &request->asked);
    wits_serialize_bool(io, 6, &request->known);
    wits_serialize_bool(io, 7, &request->visible);
    wits_serialize_u32(io, 8, &request->depth);
    wits_serialize_number(io, 9, &request->earshot);
    wits_serialize_id(io, 10, &request->blocker);
    wits_serialize_time(io, 11, &request->patience);
    wits_serialize_i32(io, 12, &request->priority);
    wits_serialize_name(io, 13, &request->type);
    wits_serialize_name(io, 14, &request->action);
    wits_serialize_name(io, 15, &request->order);
    wits_serialize_name(io, 16, &request->tactic);
    wits_serialize_bool(io, 17, &request->is_notice);
    wits_serialize_bool(io, 18, &request->is_new);
}

static void serialize_utterance(archive *io, utterance *line)
{
    bark_settings *settings = &line->settings;
    if (wits_serialize_record(io, 1, true)) {
        serialize_request(io, &line->cause);
        wits_serialize_end(io);
    }
    wits_serialize_text(io, 2, &line->text);
    wits_serialize_share(io, 3, &line->values);
    wits_serialize_name(io, 4, &line->reply);
    wits_serialize_time(io, 5, &line->started);
    wits_serialize_time(io, 6, &line->ends);
    wits_serialize_time(io, 7, &settings->cooldown);
    wits_serialize_time(io, 8, &settings->expires);
    wits_serialize_number(io, 9, &settings->earshot);
    settings->scope = (bark_scope)serialize_enum(io, 10, settings->scope, BARK_SCOPE_COUNT);
    wits_serialize_i32(io, 11, &settings->priority);
    wits_serialize_bool(io, 12, &settings->interruptible);
    wits_archive_require(io, line->cause.topic && line->text && line->values, "a line is not whole");
}

static void serialize_speaker(archive *io, speaker *who)
{
    SERIALIZE_EACH(io, 1, &who->requests, MAX_BARK_REQUESTS, serialize_request);
    wits_serialize_name(io, 2, &who->latest.topic);
    who->latest.outcome = (bark_outcome)serialize_enum(io, 3, who->latest.outcome, BARK_OUTCOMES);
    wits_serialize_time(io, 4, &who->latest.time);
}

static void serialize_speakers(bark_system *barks, archive *io, unsigned field)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < barks->speakers.count; slot++)
        count += barks->speakers.items[slot].id != WITS_NONE;
    if (!wits_archive_require(io, wits_serialize_list(io, field, count, count) == count, "an agent has no speaker"))
        return;
    for (uint32_t slot = 0; slot < barks->speakers.count; slot++) {
        if (barks->speakers.items[slot].id) {
            serialize_speaker(io, &barks->speakers.items[slot]);
            wits_serialize_end(io);
        }
    }
}

static void serialize_queue(bark_system *barks, archive *io, unsigned field)
{
    SERIALIZE_EACH(io, field, &barks->queue, barks->speakers.count, serialize_id_item);
    for (uint32_t i = 0; i < barks->queue.count && archive_is_loading(io); i++) {
        speaker *asker = barks_speaker(barks, barks->queue.items[i]);
        if (wits_archive_require(io, asker && !asker->queued, "a speaker is no agent, or is queued twice") && asker)
            asker->queued = true;
    }
}

static void serialize_talkers(bark_system *barks, archive *io, unsigned field)
{
    uint32_t count = serialize_array(io, field, &barks->talking, barks->speakers.count);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        active_line *spot = &barks->talking.items[i];
        wits_serialize_id(io, 1, &spot->speaker);
        wits_serialize_point(io, 2, &spot->position);
        wits_serialize_number(io, 3, &spot->earshot);
        speaker *talker = barks_speaker(barks, spot->speaker);
        bool has_line = wits_serialize_record(io, 4, true);
        if (!wits_archive_require(io, talker && !talker->saying && has_line, "a line has no speaker") || !talker)
            continue;
        if (!talker->saying)
            talker->saying = wits_heap_zalloc(io->memory, sizeof *talker->saying);
        if (wits_archive_afford(io, talker->saying != NULL) && talker->saying) {
            serialize_utterance(io, talker->saying);
            wits_serialize_end(io);
        }
    }
}

static void serialize_occasion(archive *io, bark_occasion *then)
{
    wits_serialize_id(io, 1, &then->speaker);
    wits_serialize_u64(io, 2, &then->squad);
    wits_serialize_name(io, 3, &then->team);
    wits_serialize_point(io, 4, &then->position);
    wits_serialize_time(io, 5, &then->time);
}

static void serialize_rule_history(archive *io, rule_history *known)
{
    wits_serialize_u64(io, 1, &known->key);
    wits_serialize_u64(io, 2, &known->draws);
    wits_serialize_u64(io, 3, &known->last_line);
    SERIALIZE_EACH(io, 4, &known->cooling.occasions, UINT32_MAX, serialize_occasion);
}

static void check_counts(archive *io, const map *counts)
{
    for (uint32_t i = 0; i < counts->capacity; i++)
        wits_archive_require(io, counts->entries[i].content <= UINT32_MAX, "a number is out of range");
}

static void serialize_history(archive *io, unsigned field, bark_history *past)
{
    if (!wits_serialize_record(io, field, true))
        return;
    SERIALIZE_EACH(io, 1, &past->rules, UINT32_MAX, serialize_rule_history);
    wits_serialize_map(io, 2, &past->drawn);
    wits_serialize_map(io, 3, &past->said);
    wits_serialize_end(io);
    check_counts(io, &past->drawn);
    check_counts(io, &past->said);
    for (uint32_t i = 0; i < past->rules.count && archive_is_loading(io); i++)
        if (wits_archive_require(io, past->rules.items[i].key != 0, "a bark rule has no key"))
            wits_archive_afford(io, wits_map_put(io->memory, &past->rule_indexes, past->rules.items[i].key, i + 1));
}

static void serialize_outcomes(bark_system *barks, archive *io, unsigned field)
{
    uint32_t count = wits_serialize_list(io, field, BARK_OUTCOMES, BARK_OUTCOMES);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        wits_serialize_u64(io, 1, &barks->outcomes[i]);
}

void wits_barks_serialize(bark_system *barks, archive *io)
{
    const objects *all = &barks->scene->objects;
    for (uint32_t slot = 0; slot < all->slots.count && archive_is_loading(io); slot++)
        if (all->slots.items[slot].id && all->slots.items[slot].type == OBJECT_AGENT)
            wits_archive_afford(io, wits_barks_add(barks, all->slots.items[slot].id));
    serialize_speakers(barks, io, 1);
    serialize_queue(barks, io, 2);
    serialize_talkers(barks, io, 3);
    serialize_history(io, 4, &barks->past);
    wits_serialize_u64(io, 5, &barks->request_count);
    serialize_outcomes(barks, io, 6);
    wits_serialize_u64(io, 7, &barks->cut_count);
    wits_serialize_u64(io, 8, &barks->rules_tried);
    wits_serialize_name(io, 9, &barks->language);
}
