/* Perception's life cycle: creating it, adding and removing objects, and the order of an update. */
#include "core/perception/state.h"

/* Carries noises and reports to the inboxes of those whom they reach. */
static void spread_news(perception *senses, micros elapsed)
{
    senses->elapsed = elapsed;
    if (senses->relations_changed)
        wits_memories_revise_all(senses);
    if (senses->places_changed)
        wits_known_objects_measure_places(senses);
    if (!senses->places_sorted)
        wits_known_objects_sort_places(senses);
    wits_hearing_update(senses);
    wits_reports_update(senses);
}

void wits_perception_sense_now(perception *senses, wits_id agent)
{
    observer *self = observer_of(senses, agent);
    spread_news(senses, 0);
    wits_sight_look_now(senses, self);
    wits_inbox_read(senses, self);
    wits_upkeep_run(senses, self);
}

void wits_perception_update(perception *senses, micros elapsed)
{
    spread_news(senses, elapsed);
    if (senses->scene->turn_based)
        return;
    wits_sight_update(senses);
    wits_inbox_read_all(senses);
}

void wits_perception_upkeep(perception *senses)
{
    if (senses->scene->turn_based)
        wits_upkeep_inactive_agents(senses);
    else
        wits_upkeep_update(senses);
}

perception *wits_perception_create(scene_state *scene, uint32_t rays_per_tick)
{
    static const char *const topic_names[TOPIC_COUNT] = {
        "lost_enemy",     "sensed_enemy", "enemy_down",    "ally_down", "told",       "alarm_rose", "alarm_fell",
        "target_changed", "target_hid",   "target_showed", "saw_place", "remembered", "threat_over"};
    static const char *const key_names[KEY_COUNT] = {"again",    "allied", "distance", "kind",   "object",
                                                     "strength", "teller", "type",     "visible"};
    symbol topics[TOPIC_COUNT];
    for (size_t i = 0; i < TOPIC_COUNT; i++) {
        topics[i] = wits_symbols_intern(&scene->names, topic_names[i]);
        if (!topics[i])
            return NULL;
    }
    wits_table *keys = wits_table_new(scene->memory);
    for (size_t i = 0; i < KEY_COUNT; i++)
        wits_table_add(keys, key_names[i], wits_boolean(true));
    perception *senses = wits_table_is_whole(keys) ? wits_heap_zalloc(scene->memory, sizeof *senses) : NULL;
    if (!senses) {
        wits_table_release(keys);
        return NULL;
    }
    senses->scene = scene;
    senses->context_keys = keys;
    senses->places_changed = true;
    senses->rays = (ray_queue){.per_tick = rays_per_tick, .next_number = 1};
    memcpy(senses->topics, topics, sizeof topics);
    return senses;
}

static void release_presence(perception *senses, presence *gone)
{
    heap *pool = senses->scene->memory;
    if (gone->mind) {
        wits_inbox_empty(senses, gone->mind);
        wits_known_objects_forget_all(senses, gone->mind);
        wits_blackboard_dispose(pool, &gone->mind->board);
        array_free(pool, &gone->mind->sightings);
        wits_heap_free(pool, gone->mind, sizeof *gone->mind);
    }
    array_free(pool, &gone->points);
    wits_table_release(gone->first_props);
    *gone = (presence){0};
}

void wits_perception_destroy(perception *senses)
{
    if (!senses)
        return;
    heap *pool = senses->scene->memory;
    for (uint32_t slot = 0; slot < senses->presences.count; slot++)
        release_presence(senses, &senses->presences.items[slot]);
    for (uint32_t i = 0; i < senses->noises.count; i++)
        wits_table_release(senses->noises.items[i].heard.props);
    for (uint32_t i = 0; i < senses->reports.count; i++)
        wits_table_release(senses->reports.items[i].content.props);
    wits_table_release(senses->context_keys);
    wits_rays_dispose(senses);
    wits_crowds_dispose(senses);
    wits_groups_dispose(senses);
    wits_acoustics_dispose(&senses->sound, pool);
    array_free(pool, &senses->presences);
    array_free(pool, &senses->roster);
    array_free(pool, &senses->noises);
    array_free(pool, &senses->reports);
    array_free(pool, &senses->nearby);
    array_free(pool, &senses->queue);
    array_free(pool, &senses->strangers);
    wits_heap_free(pool, senses, sizeof *senses);
}

/* The index at which an agent is in the roster, or would be inserted. */
static uint32_t roster_index(const perception *senses, wits_id agent)
{
    uint32_t low = 0;
    for (uint32_t high = senses->roster.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (id_slot(senses->roster.items[middle]->id) < id_slot(agent))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static observer *enrol(perception *senses, const object *agent)
{
    heap *pool = senses->scene->memory;
    micros now = senses->scene->now;
    observer *self =
        array_reserve(pool, &senses->roster, senses->roster.count + 1) ? wits_heap_alloc(pool, sizeof *self) : NULL;
    if (!self)
        return NULL;
    *self = (observer){.id = agent->id,
                       .look_at = MICROS_FOREVER,
                       .upkeep_at = MICROS_FOREVER,
                       .looked_at = now,
                       .swept_at = now,
                       .sensors_ran_at = now,
                       .rate = 1,
                       .checked_in = agent->position,
                       .aware = {.updated_at = now, .rising_since = MICROS_FOREVER}};
    uint32_t index = roster_index(senses, agent->id);
    observer **gap = &senses->roster.items[index];
    memmove(gap + 1, gap, (senses->roster.count++ - index) * sizeof *gap);
    *gap = self;
    return self;
}

bool wits_perception_add(perception *senses, wits_id id)
{
    const object *added = objects_find(&senses->scene->objects, id);
    uint32_t slot = id_slot(id);
    if (!array_reserve(senses->scene->memory, &senses->presences, slot + 1))
        return false;
    if (senses->presences.count <= slot)
        senses->presences.count = slot + 1;
    presence *look = presence_of(senses, id);
    *look = (presence){.visibility = 1, .aspect_since = senses->scene->now};
    if (added->type == OBJECT_PLACE) {
        look->first_props = wits_table_share(added->props);
        senses->places_changed = true;
    } else if (added->type == OBJECT_AGENT) {
        look->mind = enrol(senses, added);
        return look->mind != NULL;
    }
    return true;
}

bool wits_perception_is_body(const perception *senses, wits_id id)
{
    return presence_of(senses, id)->aspect == WITS_ASPECT_BODY;
}

/* Other agents' memories of the object are not searched for here. They become invalid at once, and a later sweep frees
 * them. */
void wits_perception_remove(perception *senses, wits_id id)
{
    presence *look = presence_of(senses, id);
    if (look->mind) {
        if (look->aspect != WITS_ASPECT_BODY)
            wits_absences_set_silent(senses, look->mind, true);
        wits_groups_leave(senses, look->mind);
        uint32_t index = roster_index(senses, id);
        array_remove(&senses->roster, index);
    }
    release_presence(senses, look);
}

/* Dismissing, prolonging and forgetting memories. */

void wits_perception_prolong(perception *senses, wits_id agent, wits_id about, micros time)
{
    memory *known = find_valid_memory(senses, &observer_of(senses, agent)->board, about);
    if (!known || senses->scene->observing)
        return;
    float lasts = (float)seconds_from(senses->scene->now - known->sensed_at + time);
    if (lasts > known->lasts) {
        known->lasts = lasts;
        known->own_lasts = true;
    }
}

void wits_perception_dismiss(perception *senses, wits_id agent, wits_id about)
{
    observer *self = observer_of(senses, agent);
    memory *known = wits_blackboard_find(&self->board, about);
    if (!known || senses->scene->observing)
        return;
    known->dismissed = true;
    wits_blackboard_unpark(&self->board, about);
    self->must_choose = true;
    request_upkeep(self);
}

static void forget_everything(perception *senses, observer *self)
{
    wits_blackboard_dispose(senses->scene->memory, &self->board);
    wits_inbox_empty(senses, self);
    wits_known_objects_forget_all(senses, self);
    self->sightings.count = 0;
    self->aware = (awareness){.updated_at = senses->scene->now, .rising_since = MICROS_FOREVER};
    wits_awareness_adopt(self);
}

void wits_perception_forget(perception *senses, wits_id agent, wits_id about)
{
    observer *self = observer_of(senses, agent);
    if (!self || senses->scene->observing)
        return;
    memory *known = wits_blackboard_find(&self->board, about);
    if (known)
        wits_blackboard_remove(&self->board, known);
    wits_blackboard_unpark(&self->board, about);
    wits_sight_drop(self, about);
    if (!about)
        forget_everything(senses, self);
    self->must_choose = true;
    request_upkeep(self);
}
