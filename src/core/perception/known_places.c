/* Known objects: what an agent has learnt about places, and which changes it has noticed. Unlike memories, these do not
 * fade. */
#include "core/perception/state.h"

/* The index at which an object is in the sorted list, or would be inserted. */
static uint32_t known_object_index(const observer *self, wits_id id)
{
    uint32_t first = 0;
    for (uint32_t span = self->known_objects.count; span > 0;) {
        bool is_later = self->known_objects.items[first + span / 2].id < id;
        first += is_later ? span / 2 + 1 : 0;
        span = is_later ? span - span / 2 - 1 : span / 2;
    }
    return first;
}

known_object *wits_known_objects_find(const observer *self, wits_id id)
{
    uint32_t index = known_object_index(self, id);
    return index < self->known_objects.count && self->known_objects.items[index].id == id
               ? &self->known_objects.items[index]
               : NULL;
}

static void drop_the_removed(const perception *senses, observer *self)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->known_objects.count; i++) {
        known_object known = self->known_objects.items[i];
        if (objects_find(&senses->scene->objects, known.id))
            self->known_objects.items[kept++] = known;
        else
            wits_table_release(known.props);
    }
    self->known_objects.count = kept;
}

known_object *wits_known_objects_make(const perception *senses, observer *self, wits_id id)
{
    known_object *known = wits_known_objects_find(self, id);
    if (known)
        return known;
    if (self->known_objects.count == self->known_objects.capacity)
        drop_the_removed(senses, self);
    if (!array_reserve(senses->scene->memory, &self->known_objects, self->known_objects.count + 1))
        return NULL;
    uint32_t index = known_object_index(self, id);
    known = &self->known_objects.items[index];
    memmove(known + 1, known, (self->known_objects.count++ - index) * sizeof *known);
    *known = (known_object){.id = id};
    return known;
}

unsigned wits_known_objects_relation(const observer *self, wits_id id)
{
    const known_object *known = self->has_own_relations ? wits_known_objects_find(self, id) : NULL;
    return known ? known->relation : 0;
}

void wits_known_objects_forget_all(perception *senses, observer *self)
{
    for (uint32_t i = 0; i < self->known_objects.count; i++)
        wits_table_release(self->known_objects.items[i].props);
    array_free(senses->scene->memory, &self->known_objects);
    self->has_own_relations = false;
}

bool wits_known_objects_place_props(const perception *senses, const observer *self, const object *place,
                                    const wits_table **props)
{
    const known_object *known = wits_known_objects_find(self, place->id);
    bool seen = known && known->seen;
    *props = seen ? known->props : presence_of(senses, place->id)->first_props;
    return seen || !place->traits.must_be_seen;
}

/* Shared props are replaced rather than modified, so comparing pointers is enough. */
bool wits_known_objects_place_is_news(const perception *senses, const observer *self, const object *place)
{
    const wits_table *props = presence_of(senses, place->id)->first_props;
    if (props == place->props && !place->traits.must_be_seen)
        return false;
    return !wits_known_objects_place_props(senses, self, place, &props) || props != place->props;
}

void wits_known_objects_learn_place(const perception *senses, observer *self, const object *place,
                                    const wits_table *props, uint64_t as_of)
{
    const wits_table *before;
    bool is_news = !wits_known_objects_place_props(senses, self, place, &before) ||
                   (before != props && !wits_value_equal(wits_nested(before), wits_nested(props)));
    known_object *known = wits_known_objects_make(senses, self, place->id);
    if (!known || as_of < known->as_of)
        return;
    wits_table *shared = wits_table_share(props);
    wits_table_release(known->props);
    known->props = shared;
    known->as_of = as_of;
    known->seen = true;
    if (is_news)
        wits_scene_notify(senses->scene, self->id, senses->topics[TOPIC_SAW_PLACE], place->id, true, NULL);
}

bool wits_known_objects_touch(const perception *senses, observer *self, const object *place)
{
    double radius = radius_of(place);
    if (vec_distance_squared(body_of(senses, self)->position, place->position) > radius * radius || place->suspended ||
        !can_perceive(senses, self))
        return false;
    if (!senses->scene->observing && wits_known_objects_place_is_news(senses, self, place))
        wits_known_objects_learn_place(senses, self, place, place->props, senses->rays.next_number);
    return true;
}

/* The spatial index has no fixed order, so the changed places are processed in order of slot. */
void wits_known_objects_touch_all(perception *senses, observer *self)
{
    const objects *all = &senses->scene->objects;
    if (senses->widest_place < 0)
        return;
    wits_objects_notable_places_near(all, body_of(senses, self)->position, senses->widest_place, &senses->nearby);
    senses->strangers.count = 0;
    for (uint32_t i = 0; i < senses->nearby.count; i++)
        if (wits_known_objects_place_is_news(senses, self, &all->slots.items[senses->nearby.items[i]]))
            (void)array_push(senses->scene->memory, &senses->strangers, senses->nearby.items[i]);
    wits_keys_sort(&senses->strangers);
    for (uint32_t i = 0; i < senses->strangers.count; i++)
        wits_known_objects_touch(senses, self, &all->slots.items[senses->strangers.items[i]]);
}

/* A game may add a place and then set its props one by one. */
static void settle_place(perception *senses, const object *place)
{
    presence *look = presence_of(senses, place->id);
    if (look->is_settled)
        return;
    wits_table_release(look->first_props);
    look->first_props = wits_table_share(place->props);
    look->is_settled = true;
}

void wits_known_objects_measure_places(perception *senses)
{
    const objects *all = &senses->scene->objects;
    senses->widest_place = senses->widest_hiding_place = -1;
    for (uint32_t slot = 1; slot < all->slots.count; slot++) {
        const object *place = &all->slots.items[slot];
        if (!place->id || place->type != OBJECT_PLACE)
            continue;
        settle_place(senses, place);
        if (radius_of(place) > senses->widest_place)
            senses->widest_place = radius_of(place);
        if (place->traits.exposure >= 0 && radius_of(place) > senses->widest_hiding_place)
            senses->widest_hiding_place = radius_of(place);
    }
    senses->places_changed = senses->places_sorted = false;
}

void wits_known_objects_sort_places(perception *senses)
{
    objects *all = &senses->scene->objects;
    for (uint32_t slot = 1; slot < all->slots.count; slot++) {
        const object *place = &all->slots.items[slot];
        const presence *look = place->id ? presence_of(senses, place->id) : NULL;
        if (look)
            wits_objects_set_notable(
                all, place, place->traits.must_be_seen || look->first_props != place->props || look->change.kind);
    }
    senses->places_sorted = true;
}
