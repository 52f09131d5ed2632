/* Saving and loading the scene. */
#include "core/base/scene_saving.h"

void wits_serialize_slots(archive *io, unsigned field, slot_list *slots, uint32_t count,
                          bool (*belongs)(const void *owner, uint32_t slot), const void *owner)
{
    SERIALIZE_EACH(io, field, slots, count, serialize_u32_item);
    if (!archive_is_loading(io))
        return;
    ARRAY(bool) listed = {0};
    wits_archive_afford(io, array_reserve(io->memory, &listed, count) && array_reserve(io->memory, slots, count));
    for (uint32_t i = 0; i < slots->count && archive_is_ok(io); i++) {
        uint32_t slot = slots->items[i];
        bool is_right = slot < count && listed.items && !listed.items[slot] && belongs(owner, slot);
        if (wits_archive_require(io, is_right, "a slot is listed wrongly") && is_right)
            listed.items[slot] = true;
    }
    array_free(io->memory, &listed);
}

static void serialize_object(archive *io, object *kept)
{
    wits_serialize_id(io, 1, &kept->id);
    kept->serial = (uint32_t)wits_serialize_count(io, 2, kept->serial, ID_SERIALS);
    if (!kept->id)
        return;
    kept->type = (object_type)serialize_enum(io, 3, kept->type, OBJECT_TYPE_COUNT);
    wits_serialize_point(io, 4, &kept->position);
    wits_serialize_point(io, 5, &kept->facing);
    wits_serialize_name(io, 6, &kept->kind);
    wits_serialize_name(io, 7, &kept->team);
    wits_serialize_bool(io, 8, &kept->suspended);
    wits_serialize_bool(io, 9, &kept->was_argument);
    wits_serialize_within(io, 10, &kept->radius, 0, WITS_MAX_COORDINATE);
    wits_serialize_text(io, 11, &kept->name);
    wits_serialize_u64(io, 12, &kept->key);
    wits_serialize_share(io, 13, &kept->props);
    wits_serialize_u8(io, 14, &kept->teleports, UINT8_MAX);
}

static void serialize_relation(archive *io, team_pair *pair)
{
    wits_serialize_name(io, 1, &pair->a);
    wits_serialize_name(io, 2, &pair->b);
    pair->relation = (wits_relation)serialize_enum(io, 3, pair->relation, RELATION_COUNT);
}

static bool object_slot_is_free(const void *owner, uint32_t slot)
{
    const object *found = &((const objects *)owner)->slots.items[slot];
    return slot > 0 && !found->id && found->serial < ID_SERIALS;
}

static void file_objects(archive *io, objects *all)
{
    for (uint32_t slot = 0; slot < all->slots.count && archive_is_loading(io); slot++) {
        const object *each = &all->slots.items[slot];
        bool is_its_own = slot > 0 && each->id == id_make(ID_OBJECT, each->serial, slot);
        if (each->id && wits_archive_require(io, is_its_own, "an object is in the wrong slot"))
            wits_archive_afford(io, wits_objects_index(all, each));
    }
    for (uint32_t i = 0; i < all->relations.count && archive_is_loading(io); i++)
        wits_archive_afford(io, wits_objects_index_relation(all, i));
}

static void serialize_notice(archive *io, notice *kept)
{
    wits_serialize_id(io, 1, &kept->agent);
    wits_serialize_required_name(io, 2, &kept->topic);
    wits_serialize_id(io, 3, &kept->about);
    wits_serialize_bool(io, 4, &kept->wakes);
    wits_serialize_share(io, 5, &kept->context);
    wits_serialize_u8(io, 6, &kept->hops, MAX_SIGNAL_HOPS);
    wits_serialize_bool(io, 7, &kept->is_signal);
}

static void serialize_fault(archive *io, fault *kept)
{
    wits_serialize_u64(io, 1, &kept->key);
    wits_serialize_text(io, 2, &kept->message);
    wits_serialize_u64(io, 3, &kept->count);
    wits_serialize_text(io, 4, &kept->traceback);
    wits_archive_require(io, kept->message != NULL, "an error has no message");
}

static void serialize_cuts(archive *io, unsigned field, scene_state *scene)
{
    scene->cut_count = wits_serialize_list(io, field, scene->cut_count, MAX_CUTS);
    for (uint32_t i = 0; i < scene->cut_count; wits_serialize_end(io), i++) {
        wits_serialize_u64(io, 1, &scene->cuts[i].key);
        wits_serialize_source(io, 2, &scene->cuts[i].where);
        wits_serialize_buffer(io, 3, scene->cuts[i].text, sizeof scene->cuts[i].text);
    }
    scene->cuts_logged = (uint32_t)wits_serialize_count(io, field + 1, scene->cuts_logged, scene->cut_count);
}

static void serialize_runaway(archive *io, runaway *kept)
{
    wits_serialize_u64(io, 1, &kept->key);
    wits_serialize_id(io, 2, &kept->agent);
    wits_serialize_time(io, 3, &kept->retry_at);
    wits_serialize_text(io, 4, &kept->message);
}

static void serialize_script_budget(archive *io, unsigned field, script_budget *budget)
{
    if (!wits_serialize_record(io, field, true))
        return;
    wits_serialize_u64(io, 1, &budget->spent);
    wits_serialize_time(io, 2, &budget->next_retry);
    SERIALIZE_EACH(io, 3, &budget->runaways, UINT32_MAX, serialize_runaway);
    wits_serialize_end(io);
    for (uint32_t i = 0; i < budget->runaways.count && archive_is_loading(io); i++) {
        const runaway *each = &budget->runaways.items[i];
        bool is_valid = each->key && each->message && !wits_runaways_find(budget, each->key);
        if (wits_archive_require(io, is_valid, "a callback that ran away is listed wrongly"))
            wits_archive_afford(io, wits_map_put(io->memory, &budget->by_key, each->key, i + 1));
    }
}

/* `add` takes each event that is read. */
static void serialize_events(archive *io, unsigned field, event_queue *queue, wits_event *const *events, uint32_t count,
                             bool (*add)(event_queue *queue, const wits_event *event))
{
    count = wits_serialize_list(io, field, count, UINT32_MAX);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        wits_event event = io->reading || !events ? (wits_event){0} : *events[i];
        wits_serialize_event(io, &event);
        if (archive_is_loading(io))
            wits_archive_afford(io, add(queue, &event));
        if (io->reading)
            wits_loaded_event_release(io->memory, &event);
    }
}

static void serialize_queue(archive *io, event_queue *queue)
{
    uint32_t unread = queue->events.count - queue->read;
    uint32_t offered = queue->offered > queue->read ? queue->offered - queue->read : 0;
    serialize_events(io, 1, queue, queue->awaited.items, queue->awaited.count, wits_events_await);
    serialize_events(io, 2, queue, unread ? queue->events.items + queue->read : NULL, unread, wits_events_append);
    offered = (uint32_t)wits_serialize_count(io, 3, offered, queue->events.count);
    if (io->reading)
        queue->offered = offered;
    wits_serialize_u64(io, 4, &queue->overflow);
}

void wits_scene_serialize(scene_state *scene, archive *io)
{
    objects *all = &scene->objects;
    wits_serialize_time(io, 1, &scene->now);
    wits_archive_require(io, scene->now >= 0 && scene->now < MICROS_FOREVER / 4, "the time is out of range");
    SERIALIZE_EACH(io, 2, &all->slots, ID_SLOTS, serialize_object);
    wits_serialize_slots(io, 3, &all->free_slots, all->slots.count, object_slot_is_free, all);
    SERIALIZE_EACH(io, 4, &all->relations, UINT32_MAX, serialize_relation);
    SERIALIZE_EACH(io, 5, &scene->notices, UINT32_MAX, serialize_notice);
    SERIALIZE_EACH(io, 6, &scene->faults, MAX_FAULTS, serialize_fault);
    if (wits_serialize_record(io, 7, true)) {
        serialize_queue(io, &scene->events);
        wits_serialize_end(io);
    }
    serialize_cuts(io, 8, scene);
    serialize_script_budget(io, 10, &scene->budget);
    wits_serialize_u32(io, 11, &scene->signals_sent);
    file_objects(io, all);
}
